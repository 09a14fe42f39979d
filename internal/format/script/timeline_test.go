package script_test

import (
	"slices"
	"strings"
	"testing"
)

// under returns cases with their lines indented under a header.
func under(header, before, after string, cases []lowering) []lowering {
	var wrapped []lowering
	for _, c := range cases {
		wrapped = append(wrapped, lowering{header + strings.ReplaceAll("\n"+c.text, "\n", "\n  "), before + c.want + after})
	}
	return wrapped
}

var timelines = under("transform t(a=1):", "Transform{Name:t Timeline:Timeline{Params:<a=1> Body:[", "]}}", []lowering{
	{`xpos -1 pos (1, 2) u_glow .5`, `Change{Properties:[xpos<-1> pos<(1, 2)> u_glow<.5>]}`},
	{`ease_back a * 2 alpha 1., pause .5, repeat 2`, `Change{Warper:ease_back Duration:<a * 2> Properties:[alpha<1.>]} Change{Warper:pause Duration:<.5>} Repeat{Count:<2>}`},
	{"linear 1:\n  xpos 1\n  ypos 2", `Change{Warper:linear Duration:<1> Properties:[xpos<1> ypos<2>]}`},
	{`warp f 1 xpos 9 knot 1 knot 2 clockwise circles 3`, `Change{WarpExpr:<f> Duration:<1> Properties:[xpos<9>] Knots:{xpos:[<1> <2>]} Revolution:clockwise Circles:<3>}`},
	{"animation\n\"a.png\" with dissolve\n0.5\nleft pass right zoom 2\na - 1", `Change{Exprs:[<"a.png">] With:<dissolve>} Change{Exprs:[<0.5>]} Change{Properties:[zoom<2>] Exprs:[<left> <right>]} Change{Exprs:[<a - 1>]}`},
	{"block:\n  time 1\n  event e\n  function f\n  repeat", `Sequence{Body:[Time{Seconds:<1>} Event{Name:e} Function{Func:<f>} Repeat{}]}`},
	{"parallel:\n  pass\nparallel:\n  pass\npass\nparallel:\n  pass", `Parallel{Bodies:[[] []]} Parallel{Bodies:[[]]}`},
	{"choice:\n  pass\nchoice 2:\n  pass", `Pick{Weights:[nil <2>] Bodies:[[] []]}`},
	{"on show, hide:\n  repeat\non idle:\n  pass", `On{Handlers:{hide:[Repeat{}] idle:[] show:[Repeat{}]}}`},
	{"contains a\ncontains:\n  repeat", `Contains{Bodies:[[Change{Exprs:[<a>]}] [Repeat{}]]}`},
})

func TestTimelines(t *testing.T) { checkLowerings(t, "a.novella", timelines) }

func TestTimelineIDs(t *testing.T) {
	s := parse(t, "a.novella", `
transform t:
    pass
image a b:
    pass
show a:
    block:
        xpos 1
    repeat
scene b:
  block: # The same words.

    xpos   1
  repeat
show a:
    block:
        xpos 1
        repeat
`)
	var ids []string
	for _, timeline := range s.Timelines {
		ids = append(ids, timeline.ID)
	}
	if len(ids) != 5 || ids[0] != "transform t" || ids[1] != "image a b" || ids[2] != ids[3] || ids[3] == ids[4] {
		t.Errorf("the ids are %q", ids)
	}
}

func TestCaptures(t *testing.T) {
	const block = "\n    xpos x\n    block:\n      linear t ypos x + y"
	all := []string{"t", "x", "y"}
	for _, c := range []struct {
		name, header string
		want         []string
	}{
		{"a.rpy", "show a at z:", all},
		{"a.novella", "show a:", nil},
		{"a.rpy", "transform a:", nil},
		{"a.novella", "screen s:\n add z:\n  at transform:", all},
	} {
		if got := parse(t, c.name, c.header+block).Timelines[0].Captures; !slices.Equal(got, c.want) {
			t.Errorf("%s in %s captures %q, want %q", c.header, c.name, got, c.want)
		}
	}
}
