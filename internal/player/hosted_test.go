package player

import (
	"slices"
	"testing"

	"github.com/novella-vn/novella/internal/input"
)

func TestKeepSavesEachLineOnce(t *testing.T) {
	const script = "label start:\n    \"One.\"\n    \"Two.\"\n"
	dir := t.TempDir()
	r := begin(t, script, savesIn(dir))
	r.keys(input.Space)
	for range 2 {
		if inPlay, err := r.Keep(); !inPlay || err != nil {
			t.Fatal(inPlay, err)
		}
	}
	if slots := r.files.store.Slots(); len(slots) != 1 {
		t.Errorf("the saves are %v", slots)
	}
	next := open(t, script, savesIn(dir))
	next.Continue()
	next.wantLine("Two.")
}

func TestSoundsAreAnnouncedAhead(t *testing.T) {
	var ahead []string
	begin(t, `define audio.theme = "<from 2>theme.ogg"
label start:
    "One."
    menu:
        "Stay":
            play music theme
        "Go":
            voice "go.ogg"
            "Two."
`, func(o *Options) { o.Ahead = func(files []string) { ahead = files } })
	if slices.Sort(ahead); !slices.Equal(ahead, []string{"go.ogg", "theme.ogg"}) {
		t.Errorf("ahead are %q", ahead)
	}
}
