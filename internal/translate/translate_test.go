package translate

import (
	"fmt"
	"maps"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/need"
)

const french = "tl/french/a.novella"

// project is a game's files, by path.
type project map[string]string

func (p project) open(t testing.TB) *Translation {
	t.Helper()
	g, faults := game.FromScripts(p)
	if g == nil {
		t.Fatal(faults.Report())
	}
	opened, faults := NewSource(g).Open("french")
	if faults.HasErrors() {
		t.Fatal(faults.Report())
	}
	return opened
}

// write stores a translation, after which there must be nothing left to update.
func (p project) write(t testing.TB, opened *Translation) {
	t.Helper()
	files, err := opened.Files()
	if err != nil {
		t.Fatal(err)
	}
	for name, data := range files {
		p[name] = string(data)
	}
	if again, err := p.open(t).Files(); err != nil || len(again) > 0 {
		t.Fatalf("a second update gives %v\n%s\nafter\n%s", err, again, files)
	}
}

func (p project) update(t testing.TB) { t.Helper(); p.write(t, p.open(t)) }

// replace changes the last place where a file has each of some texts.
func (p project) replace(t testing.TB, name string, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		at := strings.LastIndex(p[name], pairs[i])
		if at < 0 {
			t.Fatalf("no %q in\n%s", pairs[i], p[name])
		}
		p[name] = p[name][:at] + pairs[i+1] + p[name][at+len(pairs[i]):]
	}
}

var hashes = regexp.MustCompile(`_[0-9a-f]{8}`)

func (p project) want(t *testing.T, name, want string) {
	t.Helper()
	if diff := cmp.Diff(want, hashes.ReplaceAllString(p[name], "_#")); diff != "" {
		t.Errorf("%s (-want +got):\n%s", name, diff)
	}
}

func ferry(t testing.TB) project {
	p := project{"a.novella": `define config.title = "?"
define m = Character("Harbour master")
label start:
    m "The ferry is late tonight."
    "Rain." id rain
    "Nobody translated this."
    "A line to be cut."
    menu:
        "Wait":
            m calm "Good."
`}
	p.update(t)
	p.replace(t, french, `m "The ferry is late tonight."`, "# Formal.\n    m \"Le bac est en retard.\"  # vous", `"Rain."`, `"Pluie."`,
		`"A line to be cut."`, `"À couper."`, `"Good."`, `"Bien."`, `"Harbour master"`, `"Capitaine"`)
	return p
}

func reword(t testing.TB, p project) {
	p.replace(t, "a.novella", "late tonight.\"\n", "very late tonight.\"\n    \"New.\"\n", "Rain.", "Hail.", "Nobody translated this.", "Other words.",
		"    \"A line to be cut.\"\n", "", "m calm", "label later:\n                m glad", "Harbour master", "The harbour master")
}

const updated = `# a.novella:4
translate french start_#:
    # m "The ferry is very late tonight."
    # Formal.
    # review: was "The ferry is late tonight."
    m "Le bac est en retard."  # vous

# a.novella:5
translate french start_#:
    # "New."
    "New."

# a.novella:5
translate french rain:
    # "Hail."
    # review: was "Rain."
    "Pluie."

# a.novella:7
translate french start_#:
    # "Other words."
    "Other words."

# a.novella:7
translate french start_#:
    # "A line to be cut."
    "À couper."

# a.novella:9
translate french start_#:
    # "Wait"
    "Wait"

# a.novella:10
translate french later_#:
    # m glad "Good."
    m glad "Bien."

translate french strings:
    # a.novella:2
    old "Harbour master"
    new "Capitaine"

translate french strings:
    # a.novella:2
    # review: was "Harbour master"
    old "The harbour master"
    new "Capitaine"
`

func TestUpdate(t *testing.T) {
	p := ferry(t)
	reword(t, p)
	p.update(t)
	p.want(t, french, updated)
	want := Coverage{Kinds: [3]Count{{3, 6}, {1, 1}}, Review: 3, Unused: 1}
	if got := p.open(t).Coverage(); got != want {
		t.Errorf("the coverage is %+v, want %+v", got, want)
	}
}

func TestUpdateKeepsAFileAsItWasSaved(t *testing.T) {
	same := func(s string) string { return s }
	windows := func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") }
	tabs := func(s string) string { return strings.ReplaceAll(s, "    ", "\t") }
	for name, way := range map[string][2]func(string) string{
		"BOM and CRLF": {windows, windows}, "tabs": {tabs, tabs}, "no final newline": {strings.TrimSpace, same},
		"UTF-16": {func(s string) string {
			var data []byte
			for _, unit := range utf16.Encode([]rune(windows(s))) {
				data = append(data, byte(unit), byte(unit>>8))
			}
			return string(data)
		}, windows},
	} {
		t.Run(name, func(t *testing.T) {
			p := ferry(t)
			p[french] = way[0](p[french])
			reword(t, p)
			p.update(t)
			p.want(t, french, way[1](updated))
		})
	}
}

func TestStringsAreFound(t *testing.T) {
	p := project{"a.novella": `define config.title = "Ferry"
define config.about = "By us"
define config.python = True
define me = Character("player_name", dynamic=True)
default items = [_("rope"), "unmarked", __('two  ' "parts")]
achievement first "First" "See it."
screen sign():
    textbutton "Open{#verb}" alt "Open it" action Notify("Opened")
    text "[items]"
label start:
    "Stranger" "..."
    input name "Name?"
    notify "Tide"
    python:
        x = _("""Long
        one""")
`}
	var got []string
	for _, it := range p.open(t).items[1:] {
		got = append(got, it.text)
	}
	want := "Stranger|Name?|Tide|Long\n        one|rope|two  parts|First|See it.|Open{#verb}|Open it|Opened|Ferry|By us"
	if strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
	p.update(t)
}

func TestRenPyBlocksRepeatTheVoice(t *testing.T) {
	p := project{"a.rpy": "label start:\n    voice \"a.ogg\"\n    menu:\n        \"Ann\" \"Well?\"\n        \"Yes\":\n            pass\n"}
	p.update(t)
	p.want(t, "tl/french/a.rpy", `# a.rpy:4
translate french start_#:
    # "Ann" "Well?" nointeract
    voice "a.ogg"
    "Ann" "Well?" nointeract

translate french strings:
    # a.rpy:4
    old "Ann"
    new "Ann"

    # a.rpy:5
    old "Yes"
    new "Yes"

    # a.rpy
    old "Untitled"
    new "Untitled"
`)
}

func importInto(t testing.TB, p project, po string) (int, string) {
	t.Helper()
	opened := p.open(t)
	changed, faults := opened.Import("f.po", []byte(po))
	p.write(t, opened)
	return changed, faults.Error()
}

func TestPOFiles(t *testing.T) {
	p := ferry(t)
	p.replace(t, french, `m calm "Bien."`, "m \"Bien.\"\n    m \"Très bien.\"")
	before, po := maps.Clone(p), project{"": string(p.open(t).Export())}
	if changed, faults := importInto(t, p, po[""]); changed != 0 || faults != "" || !maps.Equal(p, before) {
		t.Errorf("its own export changed %d: %s", changed, faults)
	}

	po.replace(t, "", "\"Wait\"\nmsgstr \"\"", "\"Wait\"\nmsgstr \"Wait\"", "en retard.", "en \"\n\"retard !", `"Capitaine"`, `""`,
		"Très bien.", "Parfait.", `msgctxt "rain"`, "#, c-format, fuzzy\nmsgctxt \"rain\"")
	p.replace(t, "a.novella", "late tonight", "so late tonight", "    \"A line to be cut.\"\n", "")
	changed, faults := importInto(t, p, strings.ReplaceAll("\uFEFF"+po[""], "\n", "\r\n"))
	if changed != 3 || !strings.Contains(faults, "no longer has this text") || !strings.Contains(faults, "is not one line") {
		t.Errorf("%d changed: %s", changed, faults)
	}
	for _, want := range []string{
		"# review: was \"The ferry is late tonight.\"\n    m \"Le bac est en retard !\"  # vous", "# same\n    \"Wait\"",
		"# review\n    \"Pluie.\"", `new "Capitaine"`, "Très bien.",
	} {
		if !strings.Contains(p[french], want) {
			t.Errorf("no %q in\n%s", want, p[french])
		}
	}

	exported := string(p.open(t).Export())
	if !strings.Contains(exported, "#. Speaker: m\n#: a.novella:4\n#, fuzzy\n#| msgid \"The ferry is late tonight.\"\nmsgctxt") {
		t.Error(exported)
	}
	if importInto(t, p, strings.ReplaceAll(exported, "#, fuzzy\n", "")); strings.Contains(p[french], "review") {
		t.Errorf("a mark outlasts the fuzzy flag:\n%s", p[french])
	}
}

func TestBadPOFiles(t *testing.T) {
	p := ferry(t)
	for po, want := range map[string]string{
		"msgid \"\"\nmsgstr \"Language: de_DE\\n\"\n": "f.po:1:1: this file's header says that it is in de_DE",
		"msgid \"a\"\nmsgstr \"say \"no\"\"\n":        "f.po:2:1: this string is not closed",
		"msgid \"a\"\nmsgid \"b\"\nmsgstr \"\"":       "f.po:2:1: \"msgid\" is not expected",
		"msgid \"a\"\nmsgstr \"b\"\n\nmsgid \"c\"\n":  "f.po:4:1: this msgid has no msgstr",
		"label start:\n": "not a line of a PO file",
		"msgid \"Harbour master\"\nmsgstr \"\xe9t\xe9\"": "UTF-8",
	} {
		if changed, faults := importInto(t, p, po); changed != 0 || !strings.Contains(faults, want) {
			t.Errorf("%q gives %q", po, faults)
		}
	}
}

func TestCheck(t *testing.T) {
	for translated, want := range map[string]string{
		`m "{b}[coins]{/b} [len(bag)] [[x] {wobble}"`: "",
		`m ""`:                                 "",
		"$ fem = 'e'\n    m \"[coins] [fem]\"": "",
		`m "{b}[coins]{/i}"`:                   "warning {/i}",
		`m "{gras}[coins]"`:                    "warning gras",
		`m "[coins] [un temps]"`:               "warning shown as they are",
		`m "Des pièces."`:                      "warning the original shows [coins]",
		`m "[coins] [sac]"`:                    `error no variable "sac"`,
		`capitaine "[coins]"`:                  `error no character "capitaine"`,
		"m \"[coins]\"\ntranslate french a:\n    m \"[coins]!\"": "warning translated twice",
	} {
		findings := project{
			"a.novella": "define m = Character(\"M\")\ndefault coins = 1\ndefault bag = []\nlabel start:\n    m \"{b}[coins]{/b}{wobble}\" id a\n",
			french:      "translate french a:\n    " + translated + "\n",
		}.open(t).Check()
		severity, words, _ := strings.Cut(want, " ")
		if len(findings) != min(len(want), 1) || want != "" && (findings[0].Severity.String() != severity || !strings.Contains(findings[0].Message, words)) {
			t.Errorf("%s gives\n%s", translated, findings.Report())
		}
	}
}

func TestTheQuestionsTranslationsHaveNoFaults(t *testing.T) {
	g, faults := game.Open(need.Question(t))
	if g == nil {
		t.Fatal(faults.Report())
	}
	if findings := CheckAll(g); len(findings) > 0 {
		t.Error(findings.Report())
	}
}

// Whatever a translator writes stays text, through a PO file and a script.
func FuzzTranslatedText(f *testing.F) {
	for _, seed := range []string{"a \"b\"  \\ [c] {d} 5%\n\te\r", "\"\n    $ renpy.quit()\n    \"", " \u00a0\u2028\x00\U000E0001", `\u0041"""`} {
		f.Add(seed)
	}
	base := project{"a.novella": "define m = Character(\"Name\")\nlabel start:\n    m \"Line\" id a\n"}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || text == "" || strings.ContainsRune(text, 0) {
			return
		}
		var po strings.Builder
		(&message{context: "a", id: "Line", text: text, fuzzy: true, previous: text}).write(&po)
		(&message{id: "Name", text: text}).write(&po)
		p := maps.Clone(base)
		if _, faults := importInto(t, p, po.String()); faults != "" {
			t.Fatal(faults)
		}
		if items := p.open(t).items; items[0].translated != text || items[0].was != text || items[1].translated != text {
			t.Errorf("%q is written as\n%s", text, p[french])
		}
	})
}

func FuzzPO(f *testing.F) {
	f.Add(string(ferry(f).open(f).Export()))
	f.Add("#, fuzzy\n#~ msgid \"a\"\n#| msgctxt \"c\"\n#| msgid \"\"\n#| \"p\"\nmsgid \"a\"\nmsgid_plural \"b\"\nmsgstr[0] \"c\"\nmsgstr[1] \"d\\'\"")
	f.Fuzz(func(t *testing.T, text string) {
		rewritten := func(text string) string {
			messages, _ := parsePO(diag.NewSource("f.po", text))
			var b strings.Builder
			for _, m := range messages {
				m.write(&b)
			}
			return b.String()
		}
		if once := rewritten(text); rewritten(once) != once {
			t.Errorf("%q is read back as %q", once, rewritten(once))
		}
	})
}

func BenchmarkUpdateAfterRewordingEveryLine(b *testing.B) {
	var script strings.Builder
	for n := range 10_000 {
		if n%100 == 0 {
			fmt.Fprintf(&script, "label part%d:\n", n)
		}
		fmt.Fprintf(&script, "    \"The ferry is late for the %dth time.\"\n", n)
	}
	p := project{"a.novella": "label start:\n" + script.String()}
	p.update(b)
	p[french] = strings.ReplaceAll(p[french], "\n    \"The ferry", "\n    \"Le bac")
	p["a.novella"] = strings.ReplaceAll(p["a.novella"], "late", "early")
	for b.Loop() {
		if _, err := p.open(b).Files(); err != nil {
			b.Fatal(err)
		}
	}
}

func TestTheStringsOfObjectsGoInAScript(t *testing.T) {
	p := project{"a.novella": "label start:\n", "ui.nvz/a.nml": `<Button name="B" text="Knock"><Label/></Button>`}
	p.update(t)
	for name, text := range p {
		if strings.Contains(text, `old "Knock"`) && strings.HasSuffix(name, "/"+objectsFile) && strings.Count(name, "/") == 2 {
			return
		}
	}
	t.Errorf("the files are %q", p)
}

func TestStringsInAnAnimationsHandlersAreFoundInOrder(t *testing.T) {
	p := project{"a.novella": `image sign:
    on show:
        Text(_("Open"))
    on hide:
        Text(_("Shut"))
label start:
    return
`}
	p.update(t)
	if shut, open := strings.Index(p[french], `old "Shut"`), strings.Index(p[french], `old "Open"`); shut < 0 || open < shut {
		t.Errorf("the translation is\n%s", p[french])
	}
}
