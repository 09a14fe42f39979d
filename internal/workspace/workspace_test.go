package workspace_test

import (
	"cmp"
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/lint"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/workspace"
)

func square(width int, fill string) string {
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="600" height="300"><rect width="%d" height="300" fill="%s"/></svg>`, width, fill)
}

var gameFiles = map[string]string{
	"cast.novella": `# Keeps the light.
define m = Character("Maud", image="maud")
define you = Character("[name]")
default name = "Ash"
default oil = 2
default persistent.wins = 0
define config.title = "Light"
transform sway:
    xpos 3
layeredimage pim:
    always "body.svg"
    group hat:
        attribute cap "cap.svg"
        attribute hood null
screen gauge(size=1):
    text "[oil] [size]"
    textbutton "Go" action [SetVariable("oil", 0), Jump("quay")]
`,
	"images/maud calm.svg": square(600, "#0f0"), "images/maud sad wet.svg": square(600, "#00f"),
	"body.svg": square(600, "#f00"), "cap.svg": square(300, "#00f"), "audio/tide.ogg": "", "lamp.as": "void trim() {}",
	"quay.novella": "label quay:\n    m \"The quay.\"\n    jump .night\nlabel .night:\n    return\n",
}

func open(t testing.TB, folder string) *workspace.Project {
	t.Helper()
	p := workspace.Open(folder)
	if err := p.Rescan(); err != nil {
		t.Fatal(err)
	}
	return p
}

const edited = "a.novella"

// typeIn gives the edited script some text, and returns where its ‸ was.
func typeIn(p *workspace.Project, text string) int {
	p.Edit(edited, strings.Replace(text, "‸", "", 1))
	return strings.Index(text, "‸")
}

func symbolAt(t *testing.T, p *workspace.Project, text string) workspace.Symbol {
	t.Helper()
	use, ok := p.At(edited, typeIn(p, text))
	if !ok {
		t.Fatalf("there is no symbol at %q", text)
	}
	return use.Symbol
}

func apply(p *workspace.Project, fixes ...diag.Fix) {
	slices.SortStableFunc(fixes, func(a, b diag.Fix) int { return cmp.Compare(b.Span.Start, a.Span.Start) })
	for _, fix := range fixes {
		text := p.Source(fix.Span.Source.Name).Text
		p.Edit(fix.Span.Source.Name, text[:fix.Span.Start]+fix.Text+text[fix.Span.End:])
	}
}

func TestCompletion(t *testing.T) {
	folder := need.Folder(t, gameFiles)
	// Each case lists some of what is offered and, after a minus sign, of what is not.
	for line, want := range map[string]string{
		"‸":                        "m you jump storylet -oil",
		"jump q‸":                  "quay quay.night .local -oil -start.local",
		"call screen ‸":            "gauge -quay",
		"call any ‸":               "dusk",
		"show ‸":                   "maud pim -calm",
		"show maud ‸":              "calm sad wet at -cap",
		"show maud sad ‸":          "wet -calm -sad",
		"show pim ‸":               "cap hood",
		"show pim cap ‸":           "with -hood",
		"show maud at left, ‸":     "sway right -oil -dissolve",
		"show maud at left ‸":      "with -right",
		"scene black with d‸":      "dissolve -left",
		"m ‸":                      "calm sad -oil",
		"m @ ‸":                    "calm",
		`m "It's [o‸`:              "oil name",
		`m "Plain o‸`:              "-oil",
		`m "[[o‸`:                  "-oil",
		`m "A {‸`:                  "b color",
		"$ persistent.‸":           "persistent.wins",
		"if oil > le‸":             "len oil visited -jump",
		`if visited("‸`:            "quay -oil",
		"define config.‸":          "config.title theme.accent -oil",
		"play ‸":                   "music",
		"play music ‸":             "tide",
		"run ‸":                    "trim",
		`play music "audio/‸`:      "audio/tide.ogg -cap.svg",
		"# o‸":                     "-oil",
		"# lint: ignore unused-‸":  "unused-file",
		"screen s:\n        t‸":    "textbutton -m",
		"python:\n        jump ‸":  "oil -quay",
		"label ‸":                  "-quay -oil",
		"\"Choice\" if ‸":          "oil",
		"$ x = Jump('quay') or o‸": "oil",
	} {
		p := open(t, folder) // Afresh, so that no earlier version of the script has been read.
		_, found := p.Complete(edited, typeIn(p, "storylet chat in dusk:\n    pass\nlabel start:\n    "+line+"\nlabel .local:\n"))
		for _, name := range strings.Fields(want) {
			name, absent := strings.CutPrefix(name, "-")
			if slices.ContainsFunc(found, func(c workspace.Completion) bool { return c.Name == name }) == absent {
				t.Errorf("%q: offering %q is %v", line, name, absent)
			}
		}
	}
}

func places(spans ...diag.Span) string {
	var all []string
	for _, span := range spans {
		all = append(all, strings.ReplaceAll(span.Position().String(), ".novella", ""))
	}
	return strings.Join(all, " ")
}

func TestDefinitions(t *testing.T) {
	p := open(t, need.Folder(t, gameFiles))
	for line, want := range map[string]string{
		"jump qu‸ay.night":               "quay:1:7",
		"jump quay.ni‸ght":               "quay:4:8",
		"$ renpy.call('qu‸ay')":          "quay:1:7",
		"m‸ \"Hello\"":                   "cast:2:8",
		"m \"\\\"Né\\\" [1 + o‸il]\"":    "cast:5:9",
		"$ persistent.wi‸ns += 1":        "cast:6:20",
		"$ fresh = 1\n    $ fre‸sh += 1": "a:2:7",
		"show maud at sw‸ay":             "cast:8:11",
		"show ma‸ud sad":                 "images/maud sad wet.svg",
		"m ca‸lm \"Hello\"":              "images/maud calm.svg",
		"show pim c‸ap":                  "cast:10:14",
		"show screen ga‸uge(2)":          "cast:15:8",
		"play music ti‸de":               "audio/tide.ogg",
		"play music \"ti‸de.ogg\"":       "audio/tide.ogg",
	} {
		if got := places(p.Definitions(symbolAt(t, p, "label start:\n    "+line))...); got != want {
			t.Errorf("%q is defined at %q, want %q", line, got, want)
		}
	}
}

func TestUses(t *testing.T) {
	p := open(t, need.Folder(t, gameFiles))
	text := "label start:\n    $ o‸il += 1\n    \"oil, \\[oil] [[oil] [oil]\"\n    menu:\n        \"[oil]\" if oil:\n            $ f = lambda oil: oil + x.oil\n"
	var spans []diag.Span
	for _, use := range p.Uses(symbolAt(t, p, text)) {
		spans = append(spans, use.Span)
	}
	if got, want := places(spans...), "a:2:7 a:3:26 a:5:11 a:5:20 cast:5:9 cast:16:12 cast:17:42"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDescriptions(t *testing.T) {
	p := open(t, need.Folder(t, gameFiles))
	red, green, blue := color.RGBA{R: 255, A: 255}, color.RGBA{G: 255, A: 255}, color.RGBA{B: 255, A: 255}
	for line, want := range map[string][2]color.RGBA{"show p‸im cap": {blue, red}, "show p‸im": {red, red}, "m‸ \"Hello\"": {green, green}} {
		picture := p.Describe(symbolAt(t, p, "label start:\n    "+line)).Picture
		if picture == nil || picture.Rect.Dx() != workspace.ThumbnailSide || picture.Rect.Dy() != workspace.ThumbnailSide/2 {
			t.Fatalf("%q has no picture of the right size", line)
		}
		if got := [2]color.RGBA{picture.RGBAAt(20, 20), picture.RGBAAt(220, 20)}; got != want {
			t.Errorf("%q is coloured %v, want %v", line, got, want)
		}
	}
	for line, want := range map[string]string{
		"m‸ \"Hello\"":    `define m = Character("Maud", image="maud")|Keeps the light.|cast.novella:2`,
		"jump qu‸ay":      "label quay:|m “The quay.”|quay.novella:1",
		"$ config.wi‸dth": "|The width of the stage, in pixels.|Takes ",
	} {
		d := p.Describe(symbolAt(t, p, "label start:\n    "+line))
		if got := d.Code + "|" + strings.Join(d.Notes, "|"); !strings.HasPrefix(got, want) {
			t.Errorf("%q is described as %q, want %q", line, got, want)
		}
	}
}

func TestRename(t *testing.T) {
	for _, c := range []struct{ before, name, after string }{
		{
			"label pi‸er(n=f(1)):\n  jump .x\nlabel .x was .y:\n  call pier.x\n  $ a = visited('pier') and 'pier'\n  menu .ask:\n    'A':\n      jump pier\n", "dock",
			"label dock(n=f(1)) was pier:\n  jump .x\nlabel .x was pier.y, pier.x:\n  call dock.x\n  $ a = visited('dock') and 'pier'\n  menu .ask was pier.ask:\n    'A':\n      jump dock\n",
		},
		{"label a:\n  jump .x‸\nlabel a.x:\n", "y", "label a:\n  jump .y\nlabel a.y was a.x:\n"},
		{"label b‸ was a, c:\n", "a", "label a was c, b:\n"},
		{"storylet a‸ in dusk once if f(1):\n  pass\n", "b", "storylet b in dusk was a once if f(1):\n  pass\n"},
		{
			"default n‸ = 0\ninit python:\n  def f():\n    global k, n\n    n += 1\nlabel a:\n  input n \"n [n]?\"\n", "count",
			"default count = 0\ninit python:\n  def f():\n    global k, count\n    count += 1\nlabel a:\n  input count \"n [count]?\"\n",
		},
		{"init python:\n  def f():\n    pass\nlabel a:\n  $ f‸()\n", "g", "init python:\n  def g():\n    pass\nlabel a:\n  $ g()\n"},
		{"label a‸:\n  '{a=jump:a}a{/a} {a=a}a{/a} {a=show:a}a{/a}'\n", "b", "label b was a:\n  '{a=jump:b}a{/a} {a=b}a{/a} {a=show:a}a{/a}'\n"},
		{
			"default n‸ = 0\nimage a = ConditionSwitch('n > 1', 'n', 'True', 'n')\ndefine c = Character('n', dynamic=True, condition='not n')\n" +
				"define d = Character('n')\ndefine e = SetField(store, 'n', 'n')\nlabel a:\n  '%(n)s'\n", "k",
			"default k = 0\nimage a = ConditionSwitch('k > 1', 'n', 'True', 'n')\ndefine c = Character('k', dynamic=True, condition='not k')\n" +
				"define d = Character('n')\ndefine e = SetField(store, 'k', 'n')\nlabel a:\n  '%(k)s'\n",
		},
		{"default persistent.n‸ = 0\ndefine e = ToggleField(persistent, 'n')\n", "k", "default persistent.k = 0\ndefine e = ToggleField(persistent, 'k')\n"},
		{"screen s‸():\n  key 'x' action Hide('s')\nlabel a:\n  show screen s\n", "t", "screen t():\n  key 'x' action Hide('t')\nlabel a:\n  show screen t\n"},
	} {
		p := workspace.Open(t.TempDir())
		edits, _, err := p.Rename(symbolAt(t, p, c.before), c.name)
		if apply(p, edits...); err != nil || p.Source(edited).Text != c.after {
			t.Errorf("%q became %q (%v), want %q", c.before, p.Source(edited).Text, err, c.after)
		}
	}
}

func TestRenameRefuses(t *testing.T) {
	p := open(t, need.Folder(t, gameFiles))
	for _, c := range [][3]string{
		{"jump qu‸ay", "two words", "not a name"},
		{"jump qu‸ay", "start", "taken"},
		{"jump st‸art", "begin", "the engine"},
		{"jump now‸here", "x", "no script defines"},
		{"$ o‸il = 1", "name", "taken"},
		{"$ o‸il = 1", "len", "taken"},
		{"$ o‸il = 1", "size", "taken"},
		{"m‸ 'Hello'", "jump", "script language"},
		{"$ si‸ze = 1", "x", "also a parameter"},
		{"show ma‸ud", "x", "not pictures"},
		{"$ o‸il = 1\n    jmup x", "x", "a.novella:3"},
		{"$ o‸il = 1\n    python:\n        with open('f') as f:\n            oil = 2", "x", "by hand"},
		{"$ o‸il = 1\nimage a = ConditionSwitch('oil == \\'low\\'', 'b')", "x", "by hand"},
	} {
		if _, _, err := p.Rename(symbolAt(t, p, "label start:\n    "+c[0]), c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("renaming %q to %q gives %v", c[0], c[1], err)
		}
	}
}

// Renaming everything in a whole game finds any use that the index misses.
func TestRenamingEverythingKeepsAGameClean(t *testing.T) {
	for _, game := range []string{"lantern", "screens"} {
		folder := filepath.Join(need.Root(), "examples", game)
		p, renamed := open(t, folder), 0
		names, _ := filepath.Glob(filepath.Join(folder, "*.novella"))
		deeper, _ := filepath.Glob(filepath.Join(folder, "*", "*.novella"))
		for _, name := range append(names, deeper...) {
			name, _ = filepath.Rel(folder, name)
			for _, heading := range p.Outline(filepath.ToSlash(name)) {
				if heading.Kind != workspace.Label && heading.Kind != workspace.Screen {
					heading.Kind = workspace.Variable
				}
				if edits, _, err := p.Rename(heading.Symbol, fmt.Sprint("renamed_", renamed)); err == nil {
					apply(p, edits...)
					renamed++
				}
			}
		}
		if findings := p.Diagnostics(); renamed < 15 || len(findings) > 0 {
			t.Errorf("%s, after %d renames:\n%s", game, renamed, findings.Report())
		}
	}
}

func TestQuickFixes(t *testing.T) {
	for text, want := range map[string][]string{
		"label start:\n\tjump strat":        {"Change to start", "Add the label strat"},
		"label start:\r\n  call far\r\n":    {"Add the label far"},
		"label start:\n  bess \"Hello\"\n":  {"Define the character bess"},
		"label start:\n  $ score += 1\n":    {"Give score a default"},
		"label start:\n  score = 1\n":       {"Insert $"},
		"label start:\n  \"{odd}Hello\"\n":  {"Silence bad-text-tag here"},
		"label start:\n    pass\n   pass\n": {"Mend the indentation"},
	} {
		p := workspace.Open(t.TempDir())
		for i, title := range want {
			p.Edit(edited, text)
			d := p.Diagnostics()[0]
			fixes := p.QuickFixes(d)
			if len(fixes) != len(want) || fixes[i].Title != title {
				t.Fatalf("%q offers %v, want %q", text, fixes, want)
			}
			if apply(p, fixes[i].Fix); slices.ContainsFunc(p.Diagnostics(), func(left *diag.Diagnostic) bool { return left.Code != "endless-loop" }) {
				t.Errorf("%q leaves\n%s", title, p.Diagnostics().Report())
			}
		}
	}
}

func TestOutline(t *testing.T) {
	p := workspace.Open(t.TempDir())
	p.Edit(edited, "define m = Character()\nlabel start:\n  call start from back\n  if True:\n    menu ask:\n      '{i}Go{/i}':\n        pass\n\n# End\nimage a b = '#fff'")
	var describe func([]workspace.Heading) string
	describe = func(headings []workspace.Heading) (s string) {
		for _, h := range headings {
			s += fmt.Sprintf("%s:%d(%s)", h.Name, strings.Count(h.Whole.Content(), "\n")+1, describe(h.Children))
		}
		return s
	}
	if got, want := describe(p.Outline(edited)), "m:1()start:6(ask:3(Go:2()))a b:1()"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDiagnosticsFollowEditsAsLintWould(t *testing.T) {
	folder := need.Folder(t, gameFiles)
	p := open(t, folder)
	for _, change := range [][2]string{
		{edited, "label start:\n    jump quay\n"},
		{"cast.novella", ""},
		{edited, "define m = Character()\nlabel start:\n    return\n"},
		{"b.rpy", "label b:\n    sing loudly\n"},
		{"c.rpy", "python early:\n    renpy.register_statement('sing', execute=len)\n"},
		{"quay.novella", "label start:\n"},
	} {
		need.Write(t, filepath.Join(folder, change[0]), change[1])
		if err := p.Rescan(); err != nil {
			t.Fatal(err)
		}
		got, want := p.Diagnostics(), lint.Open(folder)
		if want[0].Code == "unknown-statement" || want[0].Code == "duplicate-label" {
			if len(got) <= len(want) {
				t.Errorf("an error in %s hid what was known of the other files", change[0])
			}
			got = got[:len(want)]
		}
		if got.Report() != want.Report() {
			t.Errorf("after %s changed:\n%s\nwant\n%s", change[0], got.Report(), want.Report())
		}
	}
}

func TestCPythonNeverRuns(t *testing.T) {
	p := workspace.Open(t.TempDir())
	witness := filepath.Join(p.Folder, "ran")
	p.Edit(edited, fmt.Sprintf("define config.python = True\ninit python:\n    import os\n    os.mkdir(%q)\nlabel start:\n", witness))
	if findings := p.Diagnostics(); len(findings) > 0 {
		t.Error(findings.Report())
	}
	if _, err := os.Stat(witness); err == nil {
		t.Error("the block ran")
	}
}

func TestFolderOf(t *testing.T) {
	root := need.Folder(t, map[string]string{
		"one/options.novella": "", "one/acts/a.novella": "", "one/tl/french/images/a.png": "", "two/game/a.rpy": "", "loose/a.novella": "",
	})
	for file, want := range map[string]string{
		"one/acts/a.novella": "one", "one/tl/french/a.novella": "one", "two/game/a.rpy": "two/game", "loose/a.novella": ".",
	} {
		if got := workspace.FolderOf(filepath.Join(root, file), root); got != filepath.Join(root, want) {
			t.Errorf("%s belongs to %s, want %s", file, got, want)
		}
	}
}

// FuzzTyping asks everything at a place in a script that may be half typed.
func FuzzTyping(f *testing.F) {
	for _, text := range gameFiles {
		f.Add("label start:\n  m -a @ b \"[oil]\"\n  show pim cap\n"+text, uint(len(text)/2))
	}
	f.Fuzz(func(t *testing.T, text string, at uint) {
		if src, _ := diag.Decode(edited, []byte(text)); src == nil || src.Text != text {
			t.Skip()
		}
		p := workspace.Open("nowhere")
		p.Edit(edited, text)
		offset := int(at % uint(len(text)+1))
		if span, _ := p.Complete(edited, offset); int(span.End) != offset {
			t.Errorf("a completion at %d ends at %d", offset, span.End)
		}
		for _, d := range p.Diagnostics() {
			p.QuickFixes(d)
		}
		p.Outline(edited)
		if use, ok := p.At(edited, offset); ok {
			p.Describe(use.Symbol)
			edits, _, _ := p.Rename(use.Symbol, "renamed")
			apply(p, edits...)
			if _, faults := script.Parse(p.Source(edited)); edits != nil && faults.HasErrors() {
				t.Errorf("renaming %s gives %q", use.Name, p.Source(edited).Text)
			}
		}
	})
}
