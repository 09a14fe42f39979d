package story_test

import (
	"fmt"
	"testing"

	"github.com/novella-vn/novella/internal/game"
)

func TestALaterScriptReplacesAnExtraOfTheSameName(t *testing.T) {
	g, faults := game.FromScripts(map[string]string{
		"a.novella": `label start:
    return
achievement dawn "Old" "."
achievement dusk "Dusk" "."
gallery "Quay" black
gallery "Sketch" black
gallery "Sketch" white
track "Tide" "old.ogg"
`,
		"b.novella": `achievement dawn "New" "."
gallery "Quay" white
track "Tide" "new.ogg"
`,
	})
	if g == nil {
		t.Fatal(faults.Report())
	}
	got := ""
	for _, a := range g.Story.Achievements() {
		got += a.Title + " "
	}
	for _, entry := range g.Story.Gallery() {
		got += fmt.Sprint(entry.Title, entry.Images, " ")
	}
	for _, track := range g.Story.Tracks() {
		got += track.File
	}
	if want := "New Dusk Quay[[white]] Sketch[[black]] Sketch[[white]] new.ogg"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
