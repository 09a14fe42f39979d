package text

import (
	"math"
	"strings"
	"testing"
)

// The sizes and line breaks were measured in Ren'Py 8.0. Its width also counts
// ink that overhangs the last letter.
func TestAgreesWithRenPy(t *testing.T) {
	f := newFonts()
	for _, c := range []struct {
		size, room, width, height float64
		lines                     string
	}{
		{22, 744, 742, 54, "The ferry was late again, and nobody on the quay seemed to mind,|least of all the keeper of the light."},
		{22, 744, 671, 54, "You told me the tide would turn before midnight. We waited,|Tamsin and I, until the lamps went out one by one."},
		{22, 744, 736, 81, "“Take the lantern,” she said — “it remembers the way better than|either of us.” I never asked her what she meant by that, and now|there is nobody left to ask."},
		{22, 744, 720, 54, "Seventeen steps, three doors, one key… Every evening the same|sum, and every evening a different answer."},
		{33, 1116, 1116, 78, "The ferry was late again, and nobody on the quay seemed to mind,|least of all the keeper of the light."},
		{33, 1116, 999, 78, "You told me the tide would turn before midnight. We waited,|Tamsin and I, until the lamps went out one by one."},
		{33, 1116, 1097, 117, "“Take the lantern,” she said — “it remembers the way better than|either of us.” I never asked her what she meant by that, and now|there is nobody left to ask."},
		{33, 1116, 1094, 78, "Seventeen steps, three doors, one key… Every evening the same|sum, and every evening a different answer."},
	} {
		source := strings.ReplaceAll(c.lines, "|", " ")
		l := f.Layout(source, Style{Size: c.size}, c.room)
		if got := strings.Join(linesOf(l, source), "|"); got != c.lines || math.Abs(l.Width-c.width) > 1 || l.Height != c.height {
			t.Errorf("at size %v: %q is %v by %v, want %q, %v by %v", c.size, got, l.Width, l.Height, c.lines, c.width, c.height)
		}
	}
}
