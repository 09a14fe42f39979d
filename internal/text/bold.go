//go:build !js

package text

import "github.com/go-fonts/dejavu/dejavusansbold"

func boldFont() []byte { return dejavusansbold.TTF }
