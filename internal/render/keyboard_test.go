package render

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/novella-vn/novella/internal/input"
)

func TestKeysAreNamedByThePlayersLayout(t *testing.T) {
	for _, c := range []struct {
		why     string
		key     ebiten.Key
		label   string
		numLock bool
		want    input.Key
	}{
		{"AZERTY letter", ebiten.KeyQ, "a", false, "a"},
		{"AZERTY digit", ebiten.KeyDigit2, "é", false, "2"},
		{"Dvorak letter on a punctuation key", ebiten.KeySemicolon, "S", false, "s"},
		{"Cyrillic", ebiten.KeyS, "ы", false, "s"},
		{"no label", ebiten.KeyH, "", false, "h"},
		{"keypad", ebiten.KeyNumpad8, "8", true, "8"},
		{"keypad without Num Lock", ebiten.KeyNumpad8, "8", false, input.Up},
		{"keypad Enter", ebiten.KeyNumpadEnter, "", false, input.Enter},
		{"modifier", ebiten.KeyShiftLeft, "", false, ""},
	} {
		if got := keyName(c.key, c.label, c.numLock); got != c.want {
			t.Errorf("%s: got %q, want %q", c.why, got, c.want)
		}
	}
}
