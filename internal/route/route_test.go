package route

import (
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/diag"
)

const every = `seed 7
start cellar
choose "Say \"no\" # twice"
choose 2
press "key -> door"
type ""
read
set coins = 3
jump attic
expect line "Hello"
expect line "Ada" "Hello"
expect picture ada calm
expect choice "Stay"
expect no choice "Go"
expect line == 3
expect ended
expect end
restart
expect end attic
`

func printed(steps []Step) string {
	var b strings.Builder
	for _, s := range steps {
		b.WriteString(s.String() + "\n")
	}
	return b.String()
}

func TestStepsReadBackHoweverTheFileIsSaved(t *testing.T) {
	for _, text := range []string{
		every, strings.ReplaceAll(every, "\n", "\r\n"), strings.ReplaceAll(every, "\n", "\r"),
		"# Note.\n\n" + strings.ReplaceAll(every, "\n", " \t\n\t"), strings.Replace(every, "ada calm", "ada\tcalm  # Why.", 1),
	} {
		if steps, faults := Parse(diag.NewSource("a.route", text)); len(faults) > 0 || printed(steps) != every {
			t.Errorf("%q gives %v and\n%s", text, faults, printed(steps))
		}
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"chose 1":            `1:1: a route has no step "chose"; did you mean "choose"?`,
		"choose Stay":        "1:8: `choose` takes a text in straight double quotes",
		"choose 0":           "or a number from 1",
		"type “Ash”":         "1:6: expected a text in straight",
		`type "Ash`:          "expected a text",
		"expect line":        "something must follow",
		"read on":            "1:6: `read` does not take this",
		"read\nseed 3":       "2:1: the seed must come first",
		"seed -1":            "whole number",
		"read\nexpect 1 +":   "a.route:2:",
		`choose "a" "b"`:     "does not take this",
		`jump "attic"`:       "does not take this",
		`expect picture "a"`: "does not take this",
	} {
		if _, faults := Parse(diag.NewSource("a.route", text)); len(faults) != 1 || !strings.Contains(faults.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, faults, want)
		}
	}
}

func TestAnyWhiteSpaceSeparatesWords(t *testing.T) {
	steps, faults := Parse(diag.NewSource("a.route", "\u3000choose\u00a02\u00a0\n\f\n"))
	if got := printed(steps); got != "choose 2\n" || len(faults) > 0 {
		t.Errorf("got %q and %v", got, faults)
	}
}

func FuzzParse(f *testing.F) {
	for line := range strings.Lines(every) {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, text string) {
		steps, faults := Parse(diag.NewSource("a.route", text))
		if _ = faults.Report(); len(faults) > 0 {
			return
		}
		if again, faults := Parse(diag.NewSource("a.route", printed(steps))); len(faults) > 0 || printed(again) != printed(steps) {
			t.Errorf("%q is printed as %q, which gives %v", text, printed(steps), faults)
		}
	})
}
