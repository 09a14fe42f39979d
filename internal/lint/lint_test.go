package lint_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/lint"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/storygen"
)

const mp4Header = "\x00\x00\x00\x20ftypisom\x00\x00\x02\x00isomiso2avc1mp41"

func load(t testing.TB, contents map[string][]byte) (*runner.Game, diag.List) {
	t.Helper()
	files := assets.New()
	if err := files.Add(assets.Memory(contents)); err != nil {
		t.Fatal(err)
	}
	paths := game.Scripts(files)
	if g, faults := game.Load(files, paths, "Test"); g != nil || len(faults) != 1 || faults[0].Code != "python-unsupported" {
		return g, faults
	}
	return game.Build(runner.Source{Assets: files, CPython: runner.CPython{Withheld: true}}, &story.Script{})
}

// filesOf reads a script, followed by other files that each begin "-- NAME".
func filesOf(name, text string) map[string][]byte {
	files := map[string][]byte{}
	for line := range strings.Lines(text) {
		if next, ok := strings.CutPrefix(line, "-- "); ok {
			name, line = strings.TrimSpace(next), ""
		}
		files[name] = append(files[name], line...)
	}
	return files
}

var expectation = regexp.MustCompile(`#! (error|warning) ([a-z-]+)(?: «(.*?)»)?`)

// TestStories holds each story in testdata to its comments: `#! SEVERITY CODE`,
// with a part of the message between « and », on the line of each finding. In a
// file that is no script, the comment stands for a finding about the whole file.
func TestStories(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, section := range strings.Split("\n"+string(data), "\n#### ")[1:] {
			title, text, _ := strings.Cut(section, "\n")
			t.Run(filepath.Base(path)+"/"+title, func(t *testing.T) { checkStory(t, filesOf("a"+filepath.Ext(path), text)) })
		}
	}
}

func checkStory(t *testing.T, files map[string][]byte) {
	findings := lint.Game(load(t, files))
	for name, data := range files {
		for i, line := range strings.Split(string(data), "\n") {
			for _, want := range expectation.FindAllStringSubmatch(line, -1) {
				found := slices.IndexFunc(findings, func(d *diag.Diagnostic) bool {
					at := d.Span.Position()
					return at.File == name && (at.Line == i+1 || at.Line == 0) &&
						d.Severity.String() == want[1] && d.Code == want[2] && strings.Contains(d.Message, want[3])
				})
				if found < 0 {
					t.Errorf("%s:%d: nothing was found for %s", name, i+1, strings.TrimSpace(line))
				} else {
					findings = slices.Delete(findings, found, found+1)
				}
			}
		}
	}
	for _, d := range findings {
		t.Errorf("unexpected %s: %s", d.Code, d.Report())
	}
}

func TestManual(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(need.Root(), "docs", "lint.md"))
	if err != nil {
		t.Fatal(err)
	}
	example := regexp.MustCompile("(?s)```(novella|renpy)\n(.*?)```")
	sections := strings.Split(strings.ReplaceAll(string(page), "\r\n", "\n"), "\n### ")
	if m := example.FindStringSubmatch(sections[0]); m == nil {
		t.Error("silencing has no example")
	} else {
		checkStory(t, filesOf("a.novella", m[2]+"-- images/spare/a.png\n"))
	}
	var documented []string
	for _, section := range sections[1:] {
		code, _, _ := strings.Cut(section, "\n")
		documented = append(documented, code)
		files := filesOf("a.novella", "label start:\n-- images/spare.png\n")
		if m := example.FindStringSubmatch(section); m != nil {
			files = filesOf(map[string]string{"novella": "a.novella", "renpy": "a.rpy"}[m[1]], m[2])
			if strings.Contains(m[2], "opening.mp4") {
				files["opening.mp4"] = []byte(mp4Header)
			}
		}
		findings := lint.Game(load(t, files))
		if len(findings) == 0 || slices.ContainsFunc(findings, func(d *diag.Diagnostic) bool { return d.Code != code }) {
			t.Errorf("the example of %s gives:\n%s", code, findings.Report())
		}
	}
	if !slices.Equal(documented, lint.Codes()) {
		t.Errorf("the page has the codes\n%v, want\n%v", documented, lint.Codes())
	}
}

func TestExamplesAreClean(t *testing.T) {
	games, _ := filepath.Glob(filepath.Join(need.Root(), "examples", "*"))
	for _, folder := range append(games, filepath.Join(need.Root(), "cmd", "novella", "template")) {
		if programs, _ := filepath.Glob(filepath.Join(folder, "*.go")); len(programs) > 0 {
			continue // A game written in Go lints itself in its own test.
		}
		if findings := lint.Open(folder); len(findings) > 0 {
			t.Errorf("%s:\n%s", folder, findings.Report())
		}
	}
}

func TestTheQuestionIsClean(t *testing.T) {
	for _, d := range lint.Open(need.Question(t)) {
		if d.Severity == diag.Error || d.Code != "unsupported" {
			t.Error(d.Report())
		}
	}
}

func TestPlacesAndFixes(t *testing.T) {
	for text, want := range map[string]string{
		"default oil = 1\nlabel start:\n  \"Né [1 + oill]\"":     "3:12 oill oil",
		"label start:\n  jump strat":                             "2:8 strat start",
		"image a smile = \"#fff\"\nlabel start:\n  show a smlie": "3:10 smlie smile",
		"define n = 0\nlabel start:\n  $ n += 1":                 "1:1 define n default n",
	} {
		findings := lint.Game(load(t, filesOf("a.novella", text)))
		if len(findings) != 1 || findings[0].Fix == nil {
			t.Errorf("%q gives:\n%s", text, findings.Report())
			continue
		}
		at, fix := findings[0].Span.Position(), findings[0].Fix
		if got := fmt.Sprintf("%d:%d %s %s", at.Line, at.Column, fix.Span.Content(), fix.Text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestFilesBesideALoneScriptAreNotItsOwn(t *testing.T) {
	folder := t.TempDir()
	for name, data := range filesOf("a.novella", "label start:\n-- holiday.png\n") {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if alone, whole := lint.Open(filepath.Join(folder, "a.novella")), lint.Open(folder); len(alone) != 0 || len(whole) != 1 {
		t.Errorf("the script gives %v, and its folder %v", alone, whole)
	}
}

func TestAGameWithNoStart(t *testing.T) {
	folder := need.Folder(t, map[string]string{"a.novella": "label a:\n  $ n = 1\n  \"[n]\"\n"})
	if findings := lint.Open(folder); len(findings) != 1 || !strings.Contains(findings[0].Message, "label start:") {
		t.Error(findings.Report())
	}
}

func TestRepeatedLinesAreEachReported(t *testing.T) {
	text := "label start:\n" + strings.Repeat("  show ghost\n  who \"Once\"\n  \"Fine {b}so{/b}\"\n  \"Odd {q} [gone]\"\n  pass\n", 3)
	if findings := lint.Game(load(t, filesOf("a.novella", text))); len(findings) != 4*3 {
		t.Error(findings.Report())
	}
}

func FuzzLint(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*")
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		for section := range strings.SplitSeq(string(data), "\n#### ") {
			f.Add("#" + section)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.novella", "a.rpy"} {
			first := lint.Game(load(t, map[string][]byte{name: []byte(text)})).Report()
			if again := lint.Game(load(t, map[string][]byte{name: []byte(text)})).Report(); again != first {
				t.Fatalf("one run gives\n%s\nand the next\n%s", first, again)
			}
		}
	})
}

// BenchmarkOpen is the whole of `novella lint`: reading, parsing, defining and checking.
func BenchmarkOpen(b *testing.B) {
	folder := b.TempDir()
	for name, data := range storygen.Story(100_000) {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o666); err != nil {
			b.Fatal(err)
		}
	}
	for b.Loop() {
		if errors := lint.Open(folder).Errors(); len(errors) > 0 {
			b.Fatal(errors[:1].Report())
		}
	}
}

func BenchmarkGame(b *testing.B) {
	g, faults := load(b, storygen.Story(100_000))
	b.ReportAllocs()
	for b.Loop() {
		if errors := lint.Game(g, faults).Errors(); len(errors) > 0 {
			b.Fatal(errors[:1].Report())
		}
	}
}
