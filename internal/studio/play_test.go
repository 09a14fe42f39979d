package studio

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/player"
)

func TestPlayStartsAtAnyLine(t *testing.T) {
	p := projectWith(t, map[string]string{mainScript: `default gold = 0
label start:
    $ gold += 1
    menu:
        "Dig":
            $ gold += 10
            "Found."
        "Rest":
            pass
label home:
    $ gold += 100
    "Home."
    return
label lost:
    "Lost."
`})
	g, _ := p.snapshot().playable()
	for _, c := range []struct {
		from    place
		line    int
		gold    []string
		guessed bool
	}{
		{from: place{Label: "start"}, line: 4, gold: []string{"1"}},
		{from: place{File: mainScript, Line: 6}, line: 7, gold: []string{"11"}},
		{from: place{File: mainScript, Line: 7}, line: 7, gold: []string{"11"}},
		{from: place{Label: "home"}, line: 12, gold: []string{"101", "111"}},
		{from: place{Label: "lost"}, line: 15, gold: []string{"0"}, guessed: true},
	} {
		start, guessed, err := startAt(g, c.from)
		game := player.New(g, player.Options{})
		if start.New {
			game.Begin()
		} else if err == nil {
			err = game.BeginAt(start.Save)
		}
		got := game.Inspect()
		if err != nil || guessed != c.guessed || got.Line != c.line || len(got.Variables) != 1 || !slices.Contains(c.gold, got.Variables[0][1]) {
			t.Errorf("from %+v: %+v, guessed %v, %v", c.from, got, guessed, err)
		}
		if err := game.Assign("gold = 7"); err != nil || game.Inspect().Variables[0] != [2]string{"gold", "7"} {
			t.Errorf("after assigning: %+v, %v", game.Inspect(), err)
		}
	}
}

func TestWhatCannotBePlayedIsNotBuilt(t *testing.T) {
	for text, want := range map[string]string{
		"label start:\n    \"Open\n":                                "closed",
		"init python:\n    import os\nlabel start:\n    \"One.\"\n": "config.python",
	} {
		p := projectWith(t, map[string]string{mainScript: text})
		for route, problems := range map[string][]problem{
			"play":  ask[played](t, p, "play.start", place{}).Problems,
			"build": ask[buildResult](t, p, "build.run", map[string]any{"targets": []string{"web"}}).Problems,
		} {
			if len(problems) == 0 || !strings.Contains(problems[0].Message, want) {
				t.Errorf("%s of %q: %+v", route, text, problems)
			}
		}
	}
}

func TestConvert(t *testing.T) {
	const story = ":: Start\nHello.\n\n[[Next]]\n\n:: Next\nGoodbye.\n"
	for _, location := range []string{".", "tale.twee"} {
		p := projectAt(t, filepath.Join(need.Folder(t, map[string]string{"tale.twee": story}), location))
		if at := ask[place](t, p, "project.locate", place{File: "tale.twee", Line: 7}); !p.foreign() || at.Label != "passage_next" {
			t.Errorf("%s: line 7 is %+v", location, at)
		}
		ask[conversion](t, p, "convert.run", none{})
		if faults := p.workspace.Diagnostics(); p.foreign() || len(faults) > 0 || !strings.Contains(onDisk(p, "tale.novella"), "Goodbye.") {
			t.Errorf("%s: the scripts are %q: %v", location, p.workspace.ScriptNames(), faults)
		}
		wantOnDisk(t, p, "tale.twee.orig", story)
		if ask[stepTaken](t, p, "history.undo", none{}); !p.foreign() || len(p.workspace.Files().Paths()) != 1 {
			t.Errorf("%s: undo left %q", location, p.workspace.Files().Paths())
		}
	}
}

func TestLocate(t *testing.T) {
	p := projectWith(t, map[string]string{mainScript: "# Top\n" + twoScenes + "menu asked:\n    \"Yes\":\n        call ending from back\n        return\n"})
	for from, want := range map[place]place{
		{}:                        {mainScript, 2, "start"},
		{Label: "ending"}:         {mainScript, 6, "ending"},
		{mainScript, 12, ""}:      {mainScript, 12, "asked"},
		{mainScript, 1, ""}:       {mainScript, 1, ""},
		{mainScript, 7, ""}:       {mainScript, 7, "ending"},
		{mainScript, 7, "ending"}: {mainScript, 7, "ending"},
		{mainScript, 7, "start"}:  {mainScript, 2, "start"},  // The scene has moved.
		{mainScript, 7, "old"}:    {mainScript, 7, "ending"}, // It has been renamed.
	} {
		if got := ask[place](t, p, "project.locate", from); got != want {
			t.Errorf("%+v: got %+v, want %+v", from, got, want)
		}
	}
}

func TestPointsCountAsThePageDoes(t *testing.T) {
	p := projectWith(t, map[string]string{mainScript: "label start:\r\n    \"😀 [golt]\"\r\ndefault gold = 0\r\n"})
	marks := ask[markedText](t, p, "script.read", oneFile{mainScript}).Marks
	if want := (textRange{textPoint{2, 9}, textPoint{2, 13}}); len(marks) == 0 || marks[0].Range != want {
		t.Errorf("the marks are %+v", marks)
	}
	if found := ask[completions](t, p, "script.complete", filePoint{mainScript, textPoint{2, 11}}); found.Column != 9 || len(found.Options) == 0 {
		t.Errorf("the completions are %+v", found)
	}
}

func TestOtherFormatsKeepTheirTitles(t *testing.T) {
	for file, c := range map[string]struct {
		text string
		want []string
	}{
		"tale.twee":        {":: Start\n[[Mrs O'Dea]]\n\n:: Mrs O'Dea [kind]\nHello.\n", []string{"Mrs O'Dea", "Start"}},
		"en/(The Bell).vn": {"go\t//Far Shore\n//Far Shore\n\tHello.\n", []string{"Far Shore", "The Bell"}},
	} {
		titles := ask[overview](t, projectWith(t, map[string]string{file: c.text}), "project.overview", none{}).Titles
		if got := slices.Sorted(maps.Values(titles)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q", file, titles)
		}
	}
}

func TestTheBuildsFolderIsShown(t *testing.T) {
	p := projectWith(t, map[string]string{mainScript: twoScenes})
	var shown string
	p.options.ShowFolder = func(folder string) error { shown = folder; return nil }
	if ask[none](t, p, "build.show", none{}); shown != filepath.Join(p.workspace.Folder, "dist") {
		t.Errorf("%q was shown", shown)
	}
}
