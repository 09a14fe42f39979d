//go:build !novella_export

package window

import "github.com/novella-vn/novella"

func exportInstead(*novella.Game) {}
