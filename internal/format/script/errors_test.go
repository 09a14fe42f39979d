package script_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/story"
)

// mistakes lists every diagnostic that each script gives. Where fixed is set,
// it is the script after the first one's fix.
var mistakes = []struct{ text, want, fixed string }{
	// Quotation marks and brackets.
	{"e \"One\ne \"Two\"\n\"Three\"", "1:3 unclosed-string", "e \"One\"\ne \"Two\"\n\"Three\""},
	{"\"One\n\n$ x = 1\nextend \" two\"\njmup a", "1:1 unclosed-string, 5:1 unknown-statement", ""},
	{"e \"One\ne \"Two\ne \"Three\"", "1:3 unclosed-string, 2:3 unclosed-string", ""},
	{"e One\"\ne \"Two\"", "1:6 unclosed-string", ""},
	{"e It's late\ne \"Don't go\"", "1:5 unclosed-string", ""},
	{"e \"\"\"One\n\nTwo", "1:3 unclosed-string", ""},
	{"menu:\n  \"Go:\n    jmup a\n  \"Stay\":\n    pass", "2:3 unclosed-string, 3:5 unknown-statement", ""},
	{"define a = [\n  1,\n  2\nlabel b:\n  \"Hi\"\n  jmup c", "1:12 unclosed-bracket, 6:3 unknown-statement", ""},
	{"define a = [\n  f(1,\n]\npass", "2:4 unclosed-bracket", ""},
	{"if (a:\n  pass\nelse:\n  e \"Hi\npass", "1:4 unclosed-bracket, 4:5 unclosed-string", ""},
	{"python:\n  x = (1\n  y = 2\npass", "2:7 unclosed-bracket", ""},
	{"e \\\n\"Hi\npass", "2:1 unclosed-string", ""},
	{"noun = f\"{a}s\n\nreturn f\"{b}\"", "1:9 unclosed-string", ""},
	{"define a = \"1\ndefine b = \"\"\"\nIt's\n\"\"\"", "1:12 unclosed-string", ""},
	{"define a = dict\n  b=1,\n  c=2)\njmup d", "2:3 unexpected-indentation, 4:1 unknown-statement", ""},
	{"define a = \"1\n# As in \"b\" or \"c\n# d\".\npass", "1:12 unclosed-string", ""},
	{"\x1b[34mlabel\x1b[0m a:\n  \x1b[33m\"Hi.\"\x1b[0m", "1:1 terminal-codes", ""},
	{"screen a():\n  break", "2:3 misplaced-element", ""},
	{"screen a():\n  for b in c:\n    vbox:\n      continue", "4:7 misplaced-element", ""},
	{"jump a)", "1:7 unexpected-text", ""},
	{"e “It’s (late”\npass", "1:3 curly-quotes", "e \"It’s (late\"\npass"},
	{"e \"Late”\ne \"Yes\"", "1:8 curly-quotes", "e \"Late\"\ne \"Yes\""},
	{`e "She said "no" twice"`, "1:13 unescaped-quote", ""},
	{`"She said "no" twice"`, "1:11 unescaped-quote", ""},

	// Indentation.
	{"label a:\n    \"Fine.\"\n\t\"Not fine.\"\n\t\"Nor this.\"\n    pass\n    pass", "3:1 mixed-indentation", ""},
	{"label a:\n\tpass\n    pass\n    pass", "2:1 mixed-indentation", ""},
	{"label a:\n\tpass\n\t pass", "3:2 mixed-indentation", ""},
	{"label a:\n  pass\n\u00A0 pass", "3:1 no-break-space", ""},
	{"label a:\n\u3000pass", "2:1 no-break-space", ""},
	{"label a:\n    pass\n   pass\n    pass", "3:4 bad-indentation", "label a:\n    pass\n    pass\n    pass"},
	{"label a:\n     pass\n    pass\n    pass", "3:5 bad-indentation", ""},
	{"label a:\n    pass\n   if b:\n       pass\n    pass", "3:4 bad-indentation", ""},
	{"label a:\n  pass\n label b:\n  pass", "3:2 bad-indentation", "label a:\n  pass\nlabel b:\n  pass"},
	{"style a is b\n style c is d", "2:2 unexpected-indentation", ""},
	{"menu:\n  \"Well?\"\n   \"Go\":\n    pass", "3:4 unexpected-indentation", ""},
	{"screen s:\n  text a\n   text b", "3:4 unexpected-indentation", ""},
	{"fi a:\n  pass\nelse:\n  pass", "1:1 unknown-statement", ""},
	{"  pass\n  pass\npass", "1:3 bad-indentation", ""},
	{"\"Hi\"\n  \"Ho\"\n  jmup a", "2:3 unexpected-indentation, 3:3 unknown-statement", ""},
	{"show a\n  \"Hi\"", "2:3 unexpected-indentation", ""},
	{"if a:\npass", "1:1 empty-block", ""},
	{"if a:\n  pass\n  else:\n    pass", "3:3 missing-if", ""},
	{"elif a:\n  pass\nelse:\n  pass", "1:1 missing-if", ""},

	// Statements.
	{"label a\n  jmup b", "1:8 missing-colon, 2:3 unknown-statement", "label a:\n  jmup b"},
	{"if a # note\n  pass\nelse\n  pass", "1:5 missing-colon, 3:5 missing-colon", ""},
	{"show a\n  xpos 1", "1:7 missing-colon", "show a:\n  xpos 1"},
	{"menu:\n  \"Go\"\n    pass", "2:7 missing-colon", "menu:\n  \"Go\":\n    pass"},
	{"if a: jump b", "1:7 expected-end", ""},
	{"if a:\n  pass\nelse if b:\n  pass\nelse:\n  pass", "3:1 unknown-statement", "if a:\n  pass\nelif b:\n  pass\nelse:\n  pass"},
	{"if a:\n  pass\nesle:\n  pass", "3:1 unknown-statement", "if a:\n  pass\nelse:\n  pass"},
	{"jmup end", "1:1 unknown-statement", "jump end"},
	{"Return", "1:1 unknown-statement", "return"},
	{"lable a:\n  jump .b", "1:1 unknown-statement", "label a:\n  jump .b"},
	{"scren s:\n  text a", "1:1 unknown-statement", "screen s:\n  text a"},
	{`paly music "a" loop`, "1:1 unknown-statement", `play music "a" loop`},
	{`defin e = Character("E")`, "1:1 unknown-statement", `define e = Character("E")`},
	{`inti a "b" c`, "1:1 unknown-statement", ""},
	{"Once upon a time", "1:1 unknown-statement", ""},
	{"coins += 1", "1:1 missing-dollar", "$ coins += 1"},
	{"track = 1\nrenpy.pause(1)", "1:1 missing-dollar, 2:1 missing-dollar", ""},
	{"show a att left", "1:8 misspelt-clause (warning)", "show a at left"},
	{"show a wiht Fade(1, 0, 1)", "1:8 misspelt-clause", "show a with Fade(1, 0, 1)"},
	{"show a at left wiht fade", "1:16 unexpected-text", "show a at left with fade"},
	{`play music "a" fadin 1`, "1:16 unexpected-text", `play music "a" fadein 1`},
	{`"Hi" wiht fade`, "1:6 unexpected-text", `"Hi" with fade`},
	{"window hdie", "1:8 unexpected-text", "window hide"},
	{"show a at b at c", "1:13 repeated-clause", ""},
	{`show "a.png"`, "1:6 unexpected-text", ""},
	{`play "a.ogg"`, "1:6 unexpected-text", ""},
	{"jump\njump a:", "1:5 incomplete-statement, 2:7 unexpected-text", ""},
	{"jump .a", "1:6 local-label", ""},
	{"label my scene:\nlabel 1st:", "1:10 unexpected-text, 2:7 unexpected-text", ""},
	{"\"Go\":\n  pass", "1:5 choice-outside-menu", ""},
	{"menu:\n  \"Well?\"", "1:1 empty-menu", ""},
	{"menu:\n  jump a", "2:3 expected-choice", ""},
	{"menu:\n  e \"A\"\n  e \"B\"\n  \"Go\":\n    pass", "3:3 repeated-caption", ""},
	{"init:\n  \"Hi\"\n  if a:\n    jump b", "2:3 story-in-init, 4:5 story-in-init", ""},
	{"init 99999999999 $ a", "1:6 unexpected-text", ""},
	{"image a -b = c\ndefine a 1", "1:7 unexpected-text, 2:10 unexpected-text", ""},
	{"storylet a:\n  jmup b", "1:11 unexpected-text, 2:3 unknown-statement", ""},
	{"storylet a in b priority high:\n  pass", "1:26 unexpected-text", ""},
	{"storylet a in b onec:\n  pass", "1:17 unexpected-text", "storylet a in b once:\n  pass"},
	{"cutscene\n  pass", "1:9 missing-colon", "cutscene:\n  pass"},
	{"translate french a.b:\n  if x:\n    jump c\n  \"Un\"", "3:5 unsupported", ""},
	{"translate french strings:\n  old _(\"a\")\n  new \"b\"\n  old \"c\"\n  old 1\n  new \"d\"", "4:3 unexpected-text, 5:7 unexpected-text", ""},
	{"translate french python:\n  x = 1\ntranslate None style a:\n  size 1\ntranslate french:\n  \"Un\"", "5:17 unexpected-text", ""},
	{"testcase a:\n  ?\ntestcase b:\n  ?", "1:1 unsupported (warning)", ""},

	// Animations, layered images, styles and screens.
	{"transform t:\n  xalgin 0.5", "2:3 unknown-property", "transform t:\n  xalign 0.5"},
	{"transform t:\n  liner 1 ofset (1, 2)", "2:3 unknown-property", "transform t:\n  linear 1 ofset (1, 2)"},
	{"transform t:\n  ofset (1, 2)", "2:3 unknown-property", "transform t:\n  offset (1, 2)"},
	{"transform t:\n  paralel:\n    xpos", "2:3 unknown-statement, 3:9 incomplete-statement", "transform t:\n  parallel:\n    xpos"},
	{"transform t:\n  xpos = 1", "2:8 unexpected-text", "transform t:\n  xpos 1"},
	{"transform t:\n  \"a\" 1", "2:7 unexpected-text", ""},
	{"layeredimage a:\n  atribute b", "2:3 unknown-property", "layeredimage a:\n  attribute b"},
	{"layeredimage a:\n  attribute b \"b\" defualt\n  always", "2:19 unknown-property, 3:3 incomplete-statement", ""},
	{"style a:\n  hover_colr 1", "2:3 unknown-property", "style a:\n  hover_color 1"},
	{"screen s:\n  vbxo:\n    txet a", "2:3 unknown-element, 3:5 unknown-element", "screen s:\n  vbox:\n    txet a"},
	{"screen s:\n  panel:\n    text a", "2:3 unknown-element", ""},
	{"screen s:\n  textbutton a text_szie 1", "2:16 unknown-property", "screen s:\n  textbutton a text_size 1"},
	{"screen s:\n  text a:\n    text b", "3:5 misplaced-element", ""},
	{"screen s:\n  text a size 1 size 2\n  text", "2:17 repeated-clause, 3:7 incomplete-statement", ""},
	{"screen s:\n  frame:\n    has text", "3:5 unknown-element", ""},
	{"screen s:\n  vbox\n    null", "2:7 missing-colon", ""},
}

func summary(faults diag.List) string {
	var parts []string
	for _, d := range faults {
		at := d.Span.Position()
		part := fmt.Sprintf("%d:%d %s", at.Line, at.Column, d.Code)
		if d.Severity == diag.Warning {
			part += " (warning)"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

func TestMistakes(t *testing.T) {
	for _, c := range mistakes {
		t.Run(c.text, func(t *testing.T) {
			_, faults := script.Parse(diag.NewSource("a.novella", c.text))
			if got := summary(faults); got != c.want {
				t.Fatalf("got %s, want %s\n%s", got, c.want, faults.Report())
			}
			if fix := faults[0].Fix; c.fixed != "" && (fix == nil || c.text[:fix.Span.Start]+fix.Text+c.text[fix.Span.End:] != c.fixed) {
				t.Errorf("the fix is %+v, want one that gives %q", fix, c.fixed)
			}
		})
	}
}

func TestRenPyFilesGetWarningsForWhatTheySurvive(t *testing.T) {
	s, faults := script.Parse(diag.NewSource("a.rpy", "screen s:\n  text a glow 1 size 2\ninit:\n  scene black\nshow screen s onlayer l"))
	if want := "2:10 unknown-property (warning), 4:3 story-in-init (warning), 5:15 unsupported (warning)"; summary(faults) != want {
		t.Errorf("got %s, want %s", summary(faults), want)
	}
	if got := new(dumper).script(s); !strings.Contains(got, "Properties:[size<2>]") {
		t.Errorf("the known property is lost: %s", got)
	}
}

func TestPythonErrorsKeepTheirPlace(t *testing.T) {
	_, faults := script.Parse(diag.NewSource("a.novella", "if a ? b:\n  python:\n    x = 1\n    y = = 2"))
	if len(faults) != 2 || faults[0].Span.Position().Line != 1 || faults[1].Span.Position().Line != 4 {
		t.Errorf("got:\n%s", faults.Report())
	}
}

func TestLabelsSurviveErrors(t *testing.T) {
	s, _ := script.Parse(diag.NewSource("a.novella", "label a\n  if (:\n    lable b:\n      jump\nmenu c\n  \"Go\"\n    label d:"))
	merged, _ := story.Merge([]*story.Script{s})
	if len(merged.Labels) != 4 {
		t.Errorf("the labels are %v", merged.Labels)
	}
}

func TestLimits(t *testing.T) {
	var deep strings.Builder
	for depth := range 500 {
		deep.WriteString(strings.Repeat(" ", depth) + "if a:\n")
	}
	if _, faults := script.Parse(diag.NewSource("a.novella", deep.String())); summary(faults) != "102:102 too-deep" {
		t.Errorf("deep blocks give %.200s", summary(faults))
	}
	for _, line := range []string{"(\n", "?\n"} {
		_, faults := script.Parse(diag.NewSource("a.novella", strings.Repeat(line, 5000)))
		if len(faults) > 1000 || faults[len(faults)-1].Code != "too-many-errors" {
			t.Errorf("%q repeated gives %d errors", line, len(faults))
		}
	}
}
