package showpony_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/convert"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/showpony"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/headless"
	"github.com/novella-vn/novella/internal/lint"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/trace"
	"github.com/novella-vn/novella/internal/value"
)

// filesOf returns a story's files. In a script, → is a tab and ¶ the end of a line.
func filesOf(t testing.TB, script string, others ...string) *assets.Assets {
	t.Helper()
	contents, spell := map[string][]byte{}, strings.NewReplacer("→", "\t", "¶", "\n")
	for others = append(others, "en/a.vn", script); len(others) > 0; others = others[2:] {
		contents[others[0]] = []byte(spell.Replace(others[1]))
	}
	files := assets.New()
	if err := files.Add(assets.Memory(contents)); err != nil {
		t.Fatal(err)
	}
	return files
}

func load(t *testing.T, script string, others ...string) *runner.Game {
	t.Helper()
	files := filesOf(t, script, others...)
	g, faults := game.Load(files, game.Scripts(files), "Test")
	if g == nil {
		t.Fatal(faults.Report())
	}
	return g
}

func begin(t *testing.T, script string, others ...string) *headless.Session {
	t.Helper()
	s := headless.New(load(t, script, others...), runner.NewPersistent(), 1)
	s.Begin()
	return s
}

func next(t *testing.T, s *headless.Session) {
	t.Helper()
	if err := s.Reply(value.None); err != nil || s.Interaction().Fault != nil {
		t.Fatal(err, s.Interaction().Fault)
	}
}

func transcript(g *runner.Game, o trace.Options) string {
	var out []string
	_, _ = trace.Run(g, o, func(r trace.Record) error {
		switch {
		case r.Line != nil:
			out = append(out, strings.TrimPrefix(r.Who+": ", ": ")+strings.TrimSpace(r.Text))
		case r.Choice != nil:
			out = append(out, fmt.Sprint(r.Choices))
		case r.Question != nil:
			out = append(out, r.Prompt+"?")
		case r.Message != "":
			out = append(out, r.Message)
		}
		return nil
	})
	return strings.Join(out, "|")
}

func TestStories(t *testing.T) {
	for name, c := range map[string]struct{ script, want string }{
		"names":          {"→Oar.¶→→<b>A</b>::B::Tar.¶→a\\::b", "Oar.|A::B: Tar.|a::b"},
		"append":         {"→Io::Hold>¶wait→1s¶→+ fast::¶//X¶→+!¶x==→1→//X", "Io: Hold|Io: Hold fast::|Io: Hold fast::!"},
		"escapes":        {`→\<p> \[x\] {y} 5%s &amp; \\ é\`, `<p> [x] {y} 5%s &amp; \ é\`},
		"comments":       {"→A/* x¶y */B¶/*¶→no¶*/¶// no¶→C // yes", "AB|C // yes"},
		"go":             {"go→// P¶//P¶→no¶// P¶→yes¶engine.go→//End¶→no¶//End", "yes"},
		"end":            {"→A¶engine.end¶→no", "A"},
		"event":          {"engine.runEvent→ping¶→A", "A"},
		"spaces":         {"x=   4¶    It is   [x].", "It is 4."},
		"saved on DOS":   {"\uFEFFx=→4\r\n→[x]\r\n\r\n→B\r\n", "4|B"},
		"old Mac ends":   {"x=→4\r→[x]\r→B", "4|B"},
		"arithmetic":     {"n=→1.5¶n+=→1.5¶→[n]¶n-→4¶n+→.5¶→[n]¶n+→x¶→[n]", "3|-0.5|-0.5x"},
		"jump if":        {"n=→9¶n+→1¶n>→9→//A¶→no¶//A¶s=→b¶s<→a→//B¶→yes¶//B", "yes"},
		"skip if":        {"n=→2¶n>=→3¶→no¶n!→3¶→a¶n!=→2¶//c¶→b¶n==→1¶n==→1¶→c¶n<=→1¶→no", "a|b|c"},
		"late binding":   {"hail=→Ho, [who]!¶who=→Io¶→[hail]¶who=→Bo¶→[hail]", "Ho, Io!|Ho, Bo!"},
		"early binding":  {"who=→Io¶hail=→Ho, [who]!¶who=→Bo¶→[hail]", "Ho, Io!"},
		"set on a route": {"n=→1¶n==→1→//T¶who=→Io¶//T¶hail=→Ho, [who]!¶who=→Bo¶→[hail]", "Ho, Bo!"},
		"set if":         {"n=→1¶n==→2¶who=→Io¶hail=→Ho, [who]!¶who=→Bo¶→[hail]", "Ho, Bo!"},
		"space before +": {"→I ¶x=→1 ¶→+<b>row</b> ¶→+on> ¶→+ward ¶→[x].", "I|I row|I row on|I row onward|1."},
		"HTML comment":   {"→a<!-- <b> -->b", "ab"},
		"computed name":  {"door1=→red¶door2=→blue¶n=→1¶n+→1¶→[door[n]]¶door[n]=→green¶→[door2]", "blue|green"},
		"undefined":      {"→[x]¶x=→1¶→[x][y]", "undefined|1undefined"},
		"markup":         {"b=→<b>¶/b=→</b>¶io=→Io::¶→[io][b]Ho[/b]", "Io: Ho"},
		"late command":   {"do=→go→//A¶→a¶do=→go→//B¶[do]¶//A¶→no¶//B¶→b", "a|b"},
		"late skip":      {"n=→1¶n+→1¶op=→n==→1¶op=→n==→3¶[op]¶→no¶→yes", "yes"},
		"two boxes": {
			`engine.textbox→tag¶tag.class→name¶tag→<speed rate="0">Io</speed>>¶→A::B¶engine.textbox→log¶log→L¶→+C`,
			"Io: A::B|Io: L|Io: A::BC",
		},
		"field": {`→Who? <input data-var="who" placeholder="Name"> <input type="submit" value="OK">¶→Ho, [who].`, "Who?|Name?|[OK]|Ho, Alex."},
		"buttons": {
			`→Io::Which? <input type=button value='A' data-var="b" data-val="7" data-go="//A"><input type="button" value="B">¶→no¶//A¶→[b]`,
			"Io: Which?|[A B]|7",
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := load(t, c.script)
			if got := transcript(g, trace.Options{}); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
			if faults := lint.Game(g, nil).Errors(); len(faults) > 0 {
				t.Error(faults.Report())
			}
		})
	}
}

func TestTypedTextStaysText(t *testing.T) {
	const ask = `→<input data-var="x" required>¶`
	for _, typed := range []string{"[x]", "[1/0]", "A::B", "+<b>c</b>>", `a\`, "go   //Z", `"><input type=button value=no>`} {
		for _, use := range []string{"→[x]", "y=→[x]¶→[y]", "y=→<b>[x]</b>¶→[y]", "→[x]¶x=→<i></i>", "c=→<b>[x]</b>¶→[x]::>¶→[c]"} {
			got := transcript(load(t, ask+use+"¶//Z"), trace.Options{Inputs: []string{"", typed}})
			if !strings.HasSuffix(got, "|"+strings.Join(strings.Fields(typed), " ")) && !strings.HasSuffix(got, "|"+typed) {
				t.Errorf("%q in %q gave %s", typed, use, got)
			}
		}
	}
	if got := transcript(load(t, ask+"[x]¶→after"), trace.Options{Inputs: []string{"engine.end"}}); !strings.Contains(got, "what the player typed") {
		t.Errorf("a typed command gave %s", got)
	}
}

func TestMarkup(t *testing.T) {
	for source, want := range map[string]string{
		`Aye. No, "so!" 3.5`:                             `Aye.{cps=*0.05} {/cps}No,{cps=*0.1} {/cps}"so!"{cps=*0.05} {/cps}3.5`,
		`<speed rate=2 constant>a. <speed rate=".5">b. `: `{cps=*0.5}a. {/cps}b.`,
		`<speed basetime=".01">a<speed basetime=default>b</speed></speed><speed rate=0>c</speed>`: `{cps=*3}a{/cps}b{cps=*0}c{/cps}`,
		`<shout>a</shout><sing>b</sing><shake>c</shake><fade>d</fade>`:                            `{shout}a{/shout}{wave}b{/wave}{shake}c{/shake}{fade}d{/fade}`,
		`<span class="sing"><animation offset="9">a</animation></span>`:                           `{wave}{lag=0.1111}a{/lag}{/wave}`,
		`<em>a</em>>`: `{i}a{/i}{nw}`,
		`<span style="color:teal;font-size:.5em">a</span><br>b<div>c</div>d`: "{color=#008080ff}{size=*0.5}a{/size}{/color}\nb\nc\nd",
		`<a href="https://example.org/">a</a><img src="x/resources/i.png">`:  `{a=https://example.org/}a{/a}{image=resources/i.png}`,
	} {
		s := begin(t, "→first¶→"+source)
		if next(t, s); s.Interaction().Line.Text != want {
			t.Errorf("%s\ngot  %q\nwant %q", source, s.Interaction().Line.Text, want)
		}
	}
}

func TestAudio(t *testing.T) {
	s := begin(t, "hum.loop¶hum.play¶pop.play¶→a¶hum.volume→.5¶hum.speed→2¶hum.pause¶pop#2.play¶→b¶"+
		"hum.play¶pop→pop.wav¶pop.time→3¶pop.play¶pop#2.remove¶→c¶hum.stop¶→d")
	for _, want := range []string{
		"hum.mp3 loop=true 1 1 false|-|-",
		"hum.mp3 loop=true 0.5 2 true|-|pop.mp3 loop=false 1 1 false",
		"hum.mp3 loop=true 0.5 2 false|<from 3 loop 0>pop.wav loop=false 1 1 false|-",
		"-|<from 3 loop 0>pop.wav loop=false 1 1 false|-",
	} {
		got := []string{"-", "-", "-"}
		for i := range got {
			channel, _ := s.Game().Channel(fmt.Sprint("vn_", i))
			if file, ok := s.State().Sound.Playing(channel.Name); ok {
				c := s.State().Sound.State(channel)
				got[i] = fmt.Sprintf("%s loop=%v %v %v %v", strings.Replace(file, "resources/audio/", "", 1), c.Last().Loop, c.Volume.Value, c.Speed.Value, c.Paused)
			}
		}
		if strings.Join(got, "|") != want {
			t.Errorf("got  %s\nwant %s", strings.Join(got, "|"), want)
		}
		next(t, s)
	}
}

func TestSubtitleClock(t *testing.T) {
	s := begin(t, "→a>¶→b¶bell#1.play¶wait¶→c¶→d", "subtitles/en/0001.vtt", "")
	for range 3 {
		next(t, s)
	}
	var got []string
	for _, name := range []string{"file", "clock", "channels"} {
		v, _ := s.Get("subtitles." + name)
		got = append(got, s.State().Heap.Str(v))
	}
	if want := "0001 5.0 {'bell#1': 'vn_0'}"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestChaptersAndLanguages(t *testing.T) {
	g := load(t, `n=→1¶n+→1¶io=→Keeper::¶→[io]One <input type="button" value="Go">¶m=→<b>[n]</b>¶→Late [m]`,
		"en/b (Part)/1.vn", "→Two [n]", "en/b.html", "<p>A &amp;\nB</p>", "en/~draft.vn", "→no", "en/c 2999-01-01.vn", "→no",
		"fr/a.vn", `n=→1¶n+→1¶io=→Gardien::¶→[io]Un <input type="button" value="Va">¶m=→<b>[n]</b>¶→Tard [m]`)
	if got, want := transcript(g, trace.Options{}), "Keeper: One|[Go]|Late 2|Two 2|A & B"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	s := headless.New(g, runner.NewPersistent(), 1)
	s.Begin()
	s.SetLanguage("fr")
	in := s.Interaction()
	got := in.Line.Who + " " + in.Line.Text + in.Choices[0].Text
	if err := s.Reply(value.Int(0)); err != nil || got != "Gardien Un Va" || s.Interaction().Line.Text != "Tard {b}2{/b}" {
		t.Errorf("in French: %q, then %q (%v)", got, s.Interaction().Line.Text, err)
	}
}

func TestLanguagesMayBeNamedInTheirOwnLetters(t *testing.T) {
	g := load(t, "→One", "日本語/a.vn", "→一", "Русский/a.vn", "→Один", "हिन्दी/a.vn", "→एक")
	for language, want := range map[string]string{"日本語": "一", "русский": "Один"} {
		s := headless.New(g, runner.NewPersistent(), 1)
		s.Begin()
		if s.SetLanguage(language); s.Interaction().Line.Text != want {
			t.Errorf("in %s: %q, want %q", language, s.Interaction().Line.Text, want)
		}
	}
}

func TestFaults(t *testing.T) {
	for script, want := range map[string]string{
		"→a¶go→//Nowhere":          "2 error unknown-label",
		"→a¶io.jump→high":          "2 error unknown-command",
		"→a¶→b <em c":              "2 error unclosed-tag",
		"→a¶→b <em>c":              "2 warning unclosed-tag",
		"→a¶/* b¶→c":               "2 error unclosed-comment",
		"→a¶→b<!-- c":              "2 error unclosed-comment",
		"x=→a[x]¶→[x]":             "2 error endless-variable",
		"→a¶  Hello there.":        "2 error missing-tab",
		"→a¶io.style left:1%":      "2 error missing-tab",
		"→a¶coins= 4":              "2 error missing-tab",
		"→a¶wait→soon":             "2 error bad-number",
		"→a¶io.style→float:left":   "2 warning unsupported-css",
		"→a¶io→calm":               "2 warning missing-file",
		"→a¶→<marquee>b</marquee>": "2 warning unsupported-html",
	} {
		files := filesOf(t, script)
		_, faults := game.Load(files, game.Scripts(files), "Test")
		if len(faults) != 1 || describe(faults[0]) != want {
			t.Errorf("%s: want %s, got\n%s", script, want, faults.Report())
		}
	}
	s := begin(t, "x=→<b></b>¶x=→[y][y]¶y=→[x]¶→[x]")
	if fault := s.Interaction().Fault; fault == nil || describe(fault) != "4 error endless-variable" {
		t.Errorf("in play: %v", fault)
	}
}

func describe(d *diag.Diagnostic) string {
	return fmt.Sprint(d.Span.Position().Line, " ", d.Severity, " ", d.Code)
}

func TestConvert(t *testing.T) {
	g, _ := game.Open("../../../examples/showpony")
	dir := t.TempDir()
	if _, err := convert.Write(g, false, dir); err != nil {
		t.Fatal(err)
	}
	converted, faults := game.Open(dir)
	if converted == nil || transcript(converted, trace.Options{}) != transcript(g, trace.Options{}) {
		t.Errorf("the converted story differs\n%s", faults.Report())
	}
	_, err := convert.Write(load(t, "c=→wait¶c=→engine.end¶[c]"), false, t.TempDir())
	if err == nil || !strings.Contains(err.Error(), "en/a.vn:3:1") {
		t.Errorf("a late line gave %v", err)
	}
}

// Whatever is wrong with a story is told in its own terms, never as a fault of the
// script that it becomes.
func FuzzLower(f *testing.F) {
	f.Add("x=→<b>[y]</b>¶//A¶→Io::[x] \\< >¶y<→2→//A¶y>→1¶io.style→time:1s;left:2em", ".a:not(.b){top:1%}@media (min-width:1px){.c{color:red}}")
	f.Add(`→+<input data-var="a" required><input type="button" value="b" data-go="//C"><img src="d" width=9>¶//C¶e.play¶[a]`, "/*")
	const own = "unknown-label unknown-command unclosed-tag unclosed-comment endless-variable missing-tab bad-number bad-input typed-command"
	f.Fuzz(func(t *testing.T, script, sheet string) {
		files := filesOf(t, script, showpony.StyleSheet, sheet)
		_, faults := showpony.Lower(files, []string{"en/a.vn"}, nil)
		for _, d := range faults.Errors() {
			if !strings.Contains(own, d.Code) && d.Span.Source != nil && d.Span.Source.Origins != nil {
				t.Fatalf("%v: %s", d, d.Span.Content())
			}
		}
	})
}
