package game_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
)

// watched notes which files are opened.
type watched struct {
	fs.FS
	opened chan string
}

func (w watched) Open(name string) (fs.File, error) {
	if game.LanguageOf(name) != "" && strings.Contains(name, ".") {
		w.opened <- name
	}
	return w.FS.Open(name)
}

func loadWatched(t *testing.T, texts map[string]string) (*runner.Game, chan string) {
	t.Helper()
	contents := map[string][]byte{}
	for name, text := range texts {
		contents[name] = []byte(text)
	}
	files, source := assets.New(), watched{assets.Memory(contents), make(chan string, 100)}
	if err := files.Add(source); err != nil {
		t.Fatal(err)
	}
	g, faults := game.Load(files, game.Scripts(files), "Ferry")
	if len(faults) > 0 {
		t.Fatal(faults.Report())
	}
	return g, source.opened
}

func TestOnlyTheActiveLanguageIsRead(t *testing.T) {
	g, opened := loadWatched(t, map[string]string{
		"a.novella":           "define config.default_language = \"french\"\nlabel start:\n    \"A\"\n",
		"tl/french/a.novella": "translate french strings:\n    old \"Ferry\"\n    new \"Bac\"\n",
		"tl/German/a.novella": "translate german strings:\n    old \"A\"\n    new \"B\"\n    what is this\n",
	})
	g, _ = g.For(runner.NewPersistent())
	if len(opened) != 1 || <-opened != "tl/french/a.novella" || !slices.Equal(g.Languages(), []string{"french", "German"}) {
		t.Errorf("%d more files were read, of the languages %v", len(opened), g.Languages())
	}
	if g.Config.Title != "Bac" || g.Config.ID != "Ferry" {
		t.Errorf("the title is %q and the id %q", g.Config.Title, g.Config.ID)
	}
	if german := g.In("german"); len(german.TranslationFaults.Errors()) != 1 || german.Translate("A") != "B" {
		t.Errorf("a broken translation gives %q and\n%s", german.Translate("A"), german.TranslationFaults.Report())
	}
}

func TestALanguageHasItsOwnFilesSettingsAndStyles(t *testing.T) {
	g, _ := loadWatched(t, map[string]string{
		"a.rpy": "define gui.text_size = 20\ndefine gui.text_font = \"a.ttf\"\nstyle sign:\n    size 1\nlabel start:\n    \"A\"\n",
		"tl/japanese/a.rpy": "translate japanese python:\n    gui.text_font = \"b.ttf\"\n    style.sign.kerning = 2\n    config.width = 99\n" +
			"translate japanese style sign:\n    size 3\n",
		"images/Sign.png": "Ferry", "tl/japanese/Images/sign.png": "渡し", "tl/japanese/b.ttf": "font",
	})
	for language, want := range map[string]struct {
		font, sign string
		styles     int
	}{"japanese": {"b.ttf", "渡し", 3}, "": {"a.ttf", "Ferry", 1}} {
		in := g.In("japanese").In(language)
		sign, _ := fs.ReadFile(in.Assets, "sign.png")
		_, hasFont := in.Assets.Find("b.ttf")
		styles := len(story.Defined[*story.Style](in.Story))
		if in.Theme.Font != want.font || string(sign) != want.sign || styles != want.styles || hasFont != (language != "") ||
			in.Theme.TextSize != 20 || in.Config.Width != 1280 {
			t.Errorf("in %q: font %q, sign %q, %d styles, text size %v, width %d", language, in.Theme.Font, sign, styles, in.Theme.TextSize, in.Config.Width)
		}
		if script, _ := fs.ReadFile(in.Assets, "a.rpy"); !strings.HasPrefix(string(script), "define") {
			t.Errorf("in %q a translation's script hides the game's", language)
		}
	}
}

func TestWhatATranslationCannotHoldIsReported(t *testing.T) {
	for text, want := range map[string]string{
		"translate french a:\n    jump start\n":           "this statement is left out",
		"translate german a:\n    \"Eins\"\n":             "only for the language french",
		"label more:\n    \"Plus\"\n":                     "labels and lines outside",
		"default x = 1\n":                                 "may define constants",
		"translate french python:\n    names = {1: 2}\n":  "cannot set a dict",
		"translate french python:\n    x = 1 / 0\n":       "division by zero",
		"translate french strings:\n    old \"A\"\n":      "no `new` line",
		"translate french strings:\n    old A\n    new B": "expected a string",
	} {
		g, _ := loadWatched(t, map[string]string{"a.rpy": "label start:\n    \"A\" id a\n", "tl/french/a.rpy": text})
		if got := g.In("french").TranslationFaults.Report(); !strings.Contains(got, want) {
			t.Errorf("%q gives\n%s", text, got)
		}
	}
}

func TestARenamedLabelKeepsItsTranslations(t *testing.T) {
	before, _ := loadWatched(t, map[string]string{"a.novella": "label start:\nlabel harbour:\n    \"Late.\"\n"})
	g, _ := loadWatched(t, map[string]string{
		"a.novella":           "label start:\nlabel quay was harbour:\n    \"Late.\"\n",
		"tl/french/a.novella": "translate french " + game.Units(before.Story)[0].ID + ":\n    \"En retard.\"\n",
	})
	r := runner.New(g.In("french"), runner.NewPersistent(), 1)
	if r.Start("start"); r.Interaction().Line.Text != "En retard." {
		t.Errorf("the line is %q", r.Interaction().Line.Text)
	}
}

func TestEveryLineOfTheQuestionFindsItsBlocks(t *testing.T) {
	g, faults := game.Open(need.Question(t))
	if g == nil || len(g.Languages()) != 9 || g.Config.SourceLanguage != "English" {
		t.Fatal(faults.Report(), g.Languages(), g.Config.SourceLanguage)
	}
	for _, language := range g.Languages() {
		folder, _ := game.ReadTranslation(g.Assets, language)
		blocks := map[string]*story.Translate{}
		for _, block := range game.Blocks(g.Story, folder, language) {
			blocks[block.ID] = block
		}
		for _, unit := range game.Units(g.Story) {
			if game.BlockOf(unit, blocks) == nil {
				t.Errorf("%s has no block %s", language, unit.ID)
			}
		}
		if in := g.In(language); len(in.TranslationFaults) > 0 || in.Translate("Text speed") == "Text speed" {
			t.Errorf("%s: %q\n%s", language, in.Translate("Text speed"), in.TranslationFaults.Report())
		}
	}
}
