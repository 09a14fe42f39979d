package main

import (
	"os"
	"strings"
	"testing"
)

func TestATwineStoryIsTranslatedAndConverted(t *testing.T) {
	inFolderWith(t, map[string]string{"g/tale.twee": ":: Start\nThe ferry is late.\n"})
	const translation = "g/tl/esperanto/tale.novella"
	expect(t, "translate g --language esperanto", 0, "tale.novella")
	text, _ := os.ReadFile(translation)
	if err := os.WriteFile(translation, []byte(strings.ReplaceAll(string(text), "The ferry is late", "La pramo malfruas")), 0o644); err != nil {
		t.Fatal(err)
	}
	expect(t, "trace g --language esperanto", 0, "La pramo malfruas.")
	expect(t, "convert g", statusWrongCall, "needs --out")
	expect(t, "convert g --out new", 0, "tale.novella")
	expect(t, "trace new --language esperanto", 0, "La pramo malfruas.")
	expect(t, "convert g --out new", statusFault, "not empty")
}

func TestTheTerminalShowsWhatIsLogged(t *testing.T) {
	inFolderWith(t, map[string]string{"a.novella": "label start:\n    $ log_line(None, 'Received Oar')\n    'Done.'\n"})
	if got := invoke("play a.novella --text --save-dir s", "\n"); !strings.Contains(got.stdout, "Received Oar") {
		t.Errorf("%+v", got)
	}
}
