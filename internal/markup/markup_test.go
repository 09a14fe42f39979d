package markup

import (
	"image/color"
	"strings"
	"testing"
	"time"
)

func TestFlattening(t *testing.T) {
	for _, c := range []struct{ source, plain, shown, spoken string }{
		{"{b}Bold {i}both{/i}{/b}", "Bold both", "Bold both", "Bold both"},
		{"Wait{w} for{#note} it{nw}", "Wait for it", "Wait for it", "Wait for it"},
		{"one{p}two\nthree", "onetwo\nthree", "one\ntwo\nthree", "one\ntwo\nthree"},
		{"a{space=30}b", "ab", "a b", "a b"},
		{"{rb}東{/rb}{rt}とう{/rt}", "東とう", "東(とう)", "東(とう)"},
		{"I {noalt}<3{/noalt}{alt}love{/alt}", "I <3love", "I <3", "I love"},
		{"now{done} later", "now later", "now", "now"},
		{"{{b} } {} {open {{", "{b} } {} {open {", "{b} } {} {open {", "{b} } {} {open {"},
		{"{unknown=1}x{/unknown}", "x", "x", "x"},
	} {
		got := [...]string{Plain(c.source), Shown(c.source), Spoken(c.source)}
		if want := [...]string{c.plain, c.shown, c.spoken}; got != want {
			t.Errorf("%q: plain, shown, spoken = %q, want %q", c.source, got, want)
		}
	}
}

func TestPlainAllocations(t *testing.T) {
	for source, want := range map[string]float64{"No tags here.": 0, "{b}Some{/b} tags{w} here.": 1} {
		if got := testing.AllocsPerRun(10, func() { Plain(source) }); got != want {
			t.Errorf("Plain(%q) allocates %v times, want %v", source, got, want)
		}
	}
}

func TestNoWait(t *testing.T) {
	for _, c := range []struct {
		source string
		after  time.Duration
		ok     bool
	}{
		{"Hello.", 0, false},
		{"Hello.{nw}", 0, true},
		{"Hello.{nw=1.5}", 1500 * time.Millisecond, true},
		{"Hello.{nw}{fast} Again.", 0, false},
		{"Hello.{done}{nw}", 0, false},
		{"{{nw}", 0, false},
	} {
		if after, ok := NoWait(c.source); after != c.after || ok != c.ok {
			t.Errorf("NoWait(%q) = %v, %v; want %v, %v", c.source, after, ok, c.after, c.ok)
		}
	}
}

func TestParseColor(t *testing.T) {
	for source, want := range map[string]color.NRGBA{
		"#f80": {0xff, 0x88, 0, 0xff}, "f808": {0xff, 0x88, 0, 0x88}, "#C8ffc8": {0xc8, 0xff, 0xc8, 0xff}, "01020304": {1, 2, 3, 4},
	} {
		if got, ok := ParseColor(source); !ok || got != want {
			t.Errorf("ParseColor(%q) = %v, %v; want %v", source, got, ok, want)
		}
	}
	for _, source := range []string{"", "#", "red", "#12345", "#+1+2+3", "##fff"} {
		if got, ok := ParseColor(source); ok {
			t.Errorf("ParseColor(%q) = %v, want no colour", source, got)
		}
	}
}

func TestAdjust(t *testing.T) {
	for value, want := range map[string]float64{"+4": 24, "-4": 16, "*1.5": 30, "12": 12, "": 20, "*": 20, "nan": 20, "1e99": 20} {
		if got, _ := Adjust(20, value); got != want {
			t.Errorf("Adjust(20, %q) = %v, want %v", value, got, want)
		}
	}
}

func TestProblems(t *testing.T) {
	for source, want := range map[string]string{
		"{b}never closed {{ {#note}{w}{w=1}{=loud}x{/}": "",
		"{color=[hue]}x{/color}{[tag]}":                 "",
		"{colour=#f00}":                                 "{colour=#f00}: unknown text tag {colour}; did you mean {color}?",
		"x{/blink}":                                     "{/blink}: unknown text tag {/blink}",
		"x{/b}":                                         "{/b}: {/b} closes a text tag that is not open",
		"{b}{i}x{/b}":                                   "{/b}: {/b} closes {i}, the innermost open text tag",
		"{w}{/w}":                                       "{/w}: the text tag {w} takes no closing tag",
		"{color=red}":                                   "{color=red}: the text tag {color} takes a colour such as #f80 or #ff8800",
		"{w=soon}":                                      "{w=soon}: the text tag {w} takes a number of seconds",
		"{b=1}":                                         "{b=1}: the text tag {b} takes no value",
		"a {b":                                          `{: this "{" starts no text tag; write "{{" to show a brace`,
		strings.Repeat("{b}", MaxDepth+1):               "{b}: more than 64 text tags are open at once",
	} {
		var got []string
		for _, p := range Problems(source) {
			got = append(got, source[p.Start:p.End]+": "+p.Message)
		}
		if strings.Join(got, "\n") != want {
			t.Errorf("Problems(%q) = %q, want %q", source, got, want)
		}
	}
}

func FuzzMarkup(f *testing.F) {
	for _, seed := range []string{"{b}a{/b}", "{{{", "{}{", "{size=*}{w=-1}{/}", "{rt}a{alt}{/rt}{nw=2}", "\xff{#"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if got := Plain(Escape(s)); got != s || len(Problems(Escape(s))) > 0 {
			t.Errorf("escaping %q shows %q, with problems %v", s, got, Problems(Escape(s)))
		}
		end := 0
		for token := range Tokens(s) {
			if token.Start < end || token.End <= token.Start || token.End > len(s) {
				t.Fatalf("token %+v is out of place after byte %d", token, end)
			}
			end = token.End
		}
		if after, _ := NoWait(s); after < 0 || len(Problems(s)) > maxProblems || max(len(Shown(s)), len(Spoken(s))) > len(s) {
			t.Errorf("%q gives a result out of bounds", s)
		}
	})
}

func BenchmarkPlain(b *testing.B) {
	for b.Loop() {
		Plain("{b}Wait{/b}{w=0.5} for the {color=#ff0000}ferry{/color}, it is never this late.")
	}
}
