package player

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/runner"
)

func bilingual(t *testing.T) *runner.Game {
	t.Helper()
	g, faults := game.FromScripts(map[string]string{
		"script.novella": "define config.text_speed = 0\nlabel start:\n    \"One\" id one\n    \"Two{w} halves\" id two\n",
		"voice.opus":     "English", "tl/french/voice.opus": "French", "tl/klingon/notes.txt": "",
		"tl/french/script.novella": `translate french one:
    "Un"
translate french two:
    "Deux"
translate french strings:
    old "Return"
    new "Retour"
    old "Quit the game?"
    new "Quitter ?"
    old "Start"
    new "Commencer"
`})
	if g == nil {
		t.Fatal(faults.Report())
	}
	return g
}

func TestChangingLanguageInMidLine(t *testing.T) {
	var files *assets.Assets
	dir := t.TempDir()
	r := openGame(t, bilingual(t), savesIn(dir), func(o *Options) { o.Files = func(now *assets.Assets) { files = now } })
	r.press("Start")
	r.keys(input.Enter)
	r.press("Preferences")
	if !r.offers("English") || !r.offers("Klingon") {
		t.Fatalf("the row offers %v", r.Status().Regions)
	}
	english, _ := r.region("English")
	x, y := english.Box.Center()
	r.send(input.Event{Kind: input.Move, X: x, Y: y})
	r.keys(input.Right)
	r.keys(input.Enter)
	r.wantLine("Deux")
	if focus := r.Status().Focus; !strings.HasPrefix(focus, "Français") || !r.look.host.Selected(record("Language", field("language", r.variable("preferences.language")))) {
		t.Errorf("the focus is on %q", focus)
	}
	if voice, _ := fs.ReadFile(files, "voice.opus"); string(voice) != "French" || r.runner.History()[0].Text != "Un" {
		t.Errorf("the voice is %q, and History begins %q", voice, r.runner.History()[0].Text)
	}
	r.press("Quit")
	if want := "Quitter ?\nYour place will be saved."; r.message() != want {
		t.Errorf("the question is %q", r.message())
	}
	r.press("No")
	r.press("Retour")
	if err := r.Close(); err != nil || len(r.warnings) > 0 {
		t.Fatal(err, r.warnings)
	}

	again := openGame(t, bilingual(t), savesIn(dir))
	again.press("Commencer")
	again.wantLine("Un")
}

func TestAGameInOneLanguageHasNoLanguageRow(t *testing.T) {
	r := open(t, "label start:\n    \"One\"\n")
	if r.press("Preferences"); r.offers("English") {
		t.Error("it has one")
	}
}

// Each message that the code hands on must be among ownWords, and each of those in the code.
func TestOwnWordsAreThoseOfTheCode(t *testing.T) {
	names, _ := filepath.Glob("*.go")
	var written []string
	for _, name := range append(names, "../save/load.go") {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		if strings.HasSuffix(name, "_test.go") || name == "develop.go" || name == "recording.go" { // Developer mode speaks English.
			continue
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if spec, ok := node.(*ast.ValueSpec); ok && spec.Names[0].Name == "ownWords" {
				return false
			}
			written = append(written, linesOfLiteral(node)...)
			for _, line := range messagesOf(node) {
				if !slices.Contains(ownWords, line) {
					t.Errorf("%s: ownWords lacks %q", name, line)
				}
			}
			return true
		})
	}
	for _, word := range ownWords {
		if !slices.Contains(written, strings.TrimPrefix(word, "The story has changed since this save. ")) {
			t.Errorf("nothing says %q", word)
		}
	}
}

func linesOfLiteral(node ast.Node) []string {
	if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
		text, _ := strconv.Unquote(literal.Value)
		return strings.FieldsFunc(text, func(c rune) bool { return c == '\n' })
	}
	return nil
}

func messagesOf(node ast.Node) (lines []string) {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return nil
	}
	method, ok := call.Fun.(*ast.SelectorExpr)
	if ok && slices.Contains([]string{"notify", "inform", "confirm", "confirmIf", "leavingQuestion", "Translate"}, method.Sel.Name) {
		for _, argument := range call.Args {
			lines = append(lines, linesOfLiteral(argument)...)
		}
	}
	return lines
}
