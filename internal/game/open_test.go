package game_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/runner"
)

const tide = "label start:\n    \"Tide's out.\"\n"

type files map[string]string

func (f files) source() fstest.MapFS {
	source := fstest.MapFS{}
	for name, text := range f {
		source[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return source
}

func (f files) write(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "my story")
	if err := os.CopyFS(dir, f.source()); err != nil {
		t.Fatal(err)
	}
	return dir
}

func (f files) zipped(t *testing.T) string {
	t.Helper()
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	if err := errors.Join(w.AddFS(f.source()), w.Close()); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func firstLine(t *testing.T, location string) (*runner.Game, *runner.Line) {
	t.Helper()
	g, faults := game.Open(location)
	if g == nil {
		t.Fatal(faults.Report())
	}
	r := runner.New(g, runner.NewPersistent(), 1)
	r.Start(g.Config.StartLabel)
	if r.Interaction().Line == nil {
		t.Fatalf("there is no first line: %v", r.Interaction().Fault)
	}
	return g, r.Interaction().Line
}

func TestEveryKindOfGameOpens(t *testing.T) {
	project := files{"game/script.rpy": tide, "game/bg.png": "", "renpy/common/x.rpy": "not a script"}
	wrapped := files{"pier/a.novella": tide, "pier/bg.png": "", "__MACOSX/pier/._a.novella": "\x00"}
	for name, c := range map[string]struct {
		files       files
		path, title string
	}{
		"a folder":          {files{"acts/ONE.NOVELLA": tide, "bg.png": ""}, "", "my story"},
		"a project":         {project, "", "my story"},
		"a stray script":    {files{"old.rpy": tide, "game/options.rpy": tide, "game/bg.png": ""}, "", "my story"},
		"a game in a game":  {files{"options.rpy": tide, "game/options.rpy": "", "bg.png": ""}, "", "my story"},
		"its game folder":   {project, "game", "my story"},
		"a lone script":     {files{"one.novella": tide, "two.novella": tide, "bg.png": ""}, "one.novella", "one"},
		"a zipped project":  {files{"quay.nvz": project.zipped(t)}, "quay.nvz", "quay"},
		"a zip of a folder": {files{"quay.ZIP": wrapped.zipped(t)}, "quay.ZIP", "quay"},
		"path order":        {files{"B.novella": "define config.title = 'B'", "a.novella": "define config.title = 'A'\n" + tide, "bg.png": ""}, "", "B"},
		"another start":     {files{"a.novella": "define config.start_label = 'dawn'\nlabel dawn:\n    \"Tide's out.\"", "bg.png": ""}, "", "my story"},
	} {
		t.Run(name, func(t *testing.T) {
			g, line := firstLine(t, filepath.Join(c.files.write(t), c.path))
			if _, found := g.Assets.Find("bg.png"); !found || line.Text != "Tide's out." || g.Config.Title != c.title {
				t.Errorf("the picture is found: %v; the line is %q; the title is %q", found, line.Text, g.Config.Title)
			}
		})
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	wide := "\xFF\xFE"
	for _, unit := range utf16.Encode([]rune(strings.ReplaceAll(tide, "\n", "\r\n"))) {
		wide += string([]byte{byte(unit), byte(unit >> 8)})
	}
	_, want := firstLine(t, files{"a.rpy": tide}.write(t))
	for name, text := range map[string]string{
		"a mark, CRLF and no last newline": "\uFEFFlabel start:\r\n    \"Tide's out.\"",
		"UTF-16":                           wide,
		"tabs":                             strings.ReplaceAll(tide, "    ", "\t"),
		"trailing spaces":                  strings.ReplaceAll(tide, "\n", "  \n \n"),
	} {
		if _, got := firstLine(t, files{"a.rpy": text}.write(t)); got.Text != want.Text || got.ID != want.ID {
			t.Errorf("%s: got %q with the id %s, want %s", name, got.Text, got.ID, want.ID)
		}
	}
}

func TestRefusals(t *testing.T) {
	for name, c := range map[string]struct {
		files      files
		path, want string
	}{
		"another kind of file": {files{"a.txt": tide}, "a.txt", "this is not a game"},
		"a hidden .txt":        {files{"a.novella.txt": tide}, "", "take .txt off its name"},
		"a compiled project":   {files{"game/a.rpyc": "x"}, "", "a.rpyc"},
		"a broken archive":     {files{"a.zip": "PK"}, "a.zip", "the archive cannot be read"},
		"no start":             {files{"a.novella": "label strat:\n    pass"}, "", `a.novella: a game begins at ` + "`label start:`" + `, but there is no label "start"; did you mean "strat"?`},
		"a tab among spaces":   {files{"a.rpy": tide + "\t\"Not fine.\""}, "", "a.rpy:3:1:"},
		"an unknown setting":   {files{"a.novella": "define config.tilte = 'A'\n" + tide}, "", `did you mean "config.title"?`},
		"a setting's type":     {files{"a.novella": "define config.width = 'wide'\n" + tide}, "", "a.novella:1:1: config.width"},
		"a default setting":    {files{"a.novella": "default config.title = 'A'\n" + tide}, "", "write define, not default"},
		"python unasked":       {files{"a.novella": "init python:\n    n = 1\n" + tide}, "", "a.novella:1:1: python blocks need `define config.python = True`"},
		"a failing default":    {files{"a.novella": "default n = 1 / 0\n" + tide}, "", "a.novella:1:13: ZeroDivisionError"},
		"a jump while loading": {files{"a.novella": "define n = renpy.jump('start')\n" + tide}, "", "cannot jump, call or end from a definition"},
		"a wait while loading": {files{"a.novella": "define n = renpy.input('?')\n" + tide}, "", "cannot wait for the player here"},
		"every definition":     {files{"a.novella": "define a = b\n" + tide, "b.novella": "define c = d"}, "", "'b' is not defined\nb.novella:1:12: NameError"},
	} {
		t.Run(name, func(t *testing.T) {
			g, faults := game.Open(filepath.Join(c.files.write(t), c.path))
			if g != nil || !strings.Contains(faults.Error(), c.want) {
				t.Errorf("got %q, want a refusal with %q", faults.Error(), c.want)
			}
		})
	}
}

func TestInspectKeepsAGameWhoseDefinitionsFail(t *testing.T) {
	g, faults := game.Inspect(files{"a.novella": "define a = b\n" + tide}.write(t))
	if g == nil || !g.HasLabel("start") || len(faults) != 1 {
		t.Errorf("there is a game: %v; the faults are %v", g != nil, faults)
	}
}
