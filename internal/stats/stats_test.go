package stats_test

import (
	"fmt"
	"testing"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/stats"
)

func TestOf(t *testing.T) {
	g, faults := game.FromScripts(map[string]string{"a.novella": `define m = Character("{b}Maud{/b}")
label start:
    m "One two."
    extend " Three."
    if chance(0.5):
        "Perhaps this."
    call aside
    menu ask:
        "Which?"
        "Again":
            "Once more round the loop."
            jump ask
        "Short":
            return
        "Long":
            jump long
label aside:
    if chance(0.1):
        "Sunk."
        $ renpy.full_restart()
    "An aside of five words."
    return
label long:
    m "Six words to end it on."
    return
label lost:
    "Never."
`})
	if g == nil {
		t.Fatal(faults.Report())
	}
	s := stats.Of(g, faults)
	for _, c := range [][2]string{
		{fmt.Sprint(s.Count, s.Menus, s.Choices), "{9 24} 1 3"},
		{fmt.Sprint(s.Speakers), "[{narrator  {6 15}} {m Maud {3 9}}]"},
		{fmt.Sprint(s.Labels), "[{start {3 5}} {ask {2 6}} {aside {2 6}} {long {1 6}} {lost {1 1}}]"},
		{fmt.Sprint(s.Routes), "[{ask 9 11} {aside 4 6} {long 15 17}]"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}
