//go:build !js

package render

import "github.com/atotto/clipboard"

func clipboardText() string {
	text, _ := clipboard.ReadAll() // It fails when there is no text to paste.
	return text
}
