package script_test

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/storygen"
)

func allLowerings() []lowering {
	return slices.Concat(dialogue, control, staging, definitions, novellaOnly, timelines, screens)
}

func TestHowAFileIsSavedChangesNothing(t *testing.T) {
	indentation := regexp.MustCompile(`(?m)^ +`)
	for name, save := range map[string]func(string) string{
		"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
		"CR":              strings.NewReplacer("\n", "\r").Replace,
		"trailing spaces": strings.NewReplacer("\n", " \t\n").Replace,
		"final newline":   func(s string) string { return s + "\n" },
		"tabs": func(s string) string {
			return indentation.ReplaceAllStringFunc(s, strings.NewReplacer(" ", "\t").Replace)
		},
	} {
		for _, c := range allLowerings() {
			d := dumper{ids: true}
			if got, want := d.script(parse(t, "a.novella", save(c.text))), d.script(parse(t, "a.novella", c.text)); got != want {
				t.Errorf("with %s:\n got %s\nwant %s", name, got, want)
			}
		}
	}
}

func TestOutline(t *testing.T) {
	o, faults := script.ParseOutline(diag.NewSource("a", "# top\r\nlabel a:  # why\r\n\n  $ f(1, # one\n 2)\n\n# end"))
	var got []string
	var walk func(script.Lines, string)
	walk = func(lines script.Lines, depth string) {
		for l, block := range lines.All() {
			got = append(got, depth+o.Indentation(l)+"|"+o.Statement(l)+"|"+o.Comment(l))
			walk(block, depth+">")
		}
	}
	walk(o.Lines, "")
	want := []string{"||# top", "|label a:|# why", ">||", ">  |$ f(1, # one\n 2)|", "||", "||# end"}
	if len(faults) > 0 || !slices.Equal(got, want) {
		t.Errorf("got %q and %v, want %q", got, faults, want)
	}
}

func TestParseFiles(t *testing.T) {
	files := fstest.MapFS{
		"a.novella": {Data: []byte("\xEF\xBB\xBFjmup a")},
		"b.novella": {Data: []byte("caf\xE9")},
		"d.rpy":     {Data: []byte("\xFF\xFEp\x00a\x00s\x00s\x00")},
	}
	scripts, faults := script.ParseFiles(files, []string{"d.rpy", "a.novella", "b.novella", "c.novella"})
	if len(scripts) != 2 || scripts[0].Name != "d.rpy" || len(scripts[0].Body) != 1 || scripts[1].Name != "a.novella" {
		t.Errorf("the scripts are %v", scripts)
	}
	if want := "1:1 unknown-statement, 1:4 encoding, 0:0 unreadable"; summary(faults) != want {
		t.Errorf("got %s, want %s", summary(faults), want)
	}
}

func TestSyntaxThatAGameRegisters(t *testing.T) {
	files := fstest.MapFS{
		"a.rpy": {Data: []byte("dice 2d6:\n  ?\naside:\n  pass\nshow map now\nshow a:\n  wobble 1 xpos 2\nscreen s:\n  dial 3:\n    ?")},
		"z.rpy": {Data: []byte(`python early:
  renpy.register_statement("dice", parse=f(), block=True)
  renpy.register_statement(name='aside', parse=f(), block="script")
  renpy.register_statement("show map")
  renpy.register_sl_displayable("dial", Dial, "dial")
  @renpy.atl_warper
  def wobble(t):
    return t`)},
	}
	scripts, faults := script.ParseFiles(files, []string{"a.rpy", "z.rpy"})
	if len(faults) != 2 || faults.HasErrors() {
		t.Errorf("want two warnings, got:\n%s", faults.Report())
	}
	got := regexp.MustCompile(`Message:.*?block runs`).ReplaceAllString(new(dumper).script(scripts[0]), "")
	want := `Screen{Priority:-500 Name:s} Python{Code:<_picked = _run_statement('dice', ('2d6:', (('?', ()), )))>} ` +
		`Unsupported{ Decoration} Pass{} Python{Code:<_picked = _run_statement('show map', ('now', ()))>} ` +
		`Show{Image:ImageSpec{Name:[a] Timeline:Timeline{Captures:[wobble] Body:[Change{WarpExpr:<wobble> Duration:<1> Properties:[xpos<2>]}]}}}`
	if got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestRealScripts(t *testing.T) {
	for name, folder := range map[string]func(testing.TB) string{
		"question": need.Question,
		"tutorial": need.Demo,
		"cases":    func(t testing.TB) string { return filepath.Join(need.Shared(t), "cases") },
	} {
		t.Run(name, func(t *testing.T) {
			files := os.DirFS(folder(t))
			var paths []string
			err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
				if path.Ext(name) == ".rpy" {
					paths = append(paths, name)
				}
				return err
			})
			if err != nil || len(paths) == 0 {
				t.Fatalf("found %d scripts: %v", len(paths), err)
			}
			_, faults := script.ParseFiles(files, paths)
			for _, d := range faults {
				if d.Severity == diag.Error || d.Code != "unsupported" {
					t.Error(d.Report())
				}
			}
		})
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range allLowerings() {
		f.Add(c.text)
	}
	for _, c := range mistakes {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if outline, _ := script.ParseOutline(diag.NewSource("a", text)); outline.String() != text {
			t.Fatalf("the outline prints as %q", outline)
		}
		for _, name := range []string{"a.novella", "a.rpy"} {
			s, faults := script.Parse(diag.NewSource(name, text))
			var d dumper
			d.script(s)
			for _, fault := range faults {
				d.spans = append(d.spans, fault.Span)
				if fault.Fix != nil {
					d.spans = append(d.spans, fault.Fix.Span)
				}
			}
			for _, span := range d.spans {
				if span.Start < 0 || span.Start > span.End || int(span.End) > len(text) {
					t.Fatalf("a span runs from %d to %d of %d", span.Start, span.End, len(text))
				}
			}
		}
	})
}

func BenchmarkParseFiles(b *testing.B) {
	files, size := fstest.MapFS{}, 0
	for name, data := range storygen.Story(100_000) {
		files[name] = &fstest.MapFile{Data: data}
		size += len(data)
	}
	paths := slices.Sorted(maps.Keys(files))
	b.SetBytes(int64(size))
	b.ReportAllocs()
	for b.Loop() {
		if _, faults := script.ParseFiles(files, paths); len(faults) > 0 {
			b.Fatal(faults.Report())
		}
	}
}
