package builtin

import (
	"slices"
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// maxTransitionSeconds keeps a duration far from overflowing.
const maxTransitionSeconds = 24 * 60 * 60

const warperPrefix = "_warper."

// TransitionDuration returns how long v lasts, and whether it is a transition.
// Every transition is a record with its whole length in the field "time".
func TransitionDuration(v value.Value) (time.Duration, bool) {
	r, _ := v.(*value.Record)
	switch r.Type() {
	case "Dissolve", "Fade", "Pixellate", "Pause", "ImageDissolve", "AlphaDissolve", "Blinds", "Squares",
		"CropMove", "PushMove", "Move", "Motion", "Swing", "MultipleTransition", "ComposeTransition":
		if seconds := r.Number("time", 0); seconds > 0 {
			return time.Duration(min(seconds, maxTransitionSeconds)*float64(time.Second) + 0.5), true
		}
		return 0, true
	}
	return 0, false
}

func (t table) addTransitions() {
	t.addBlendTransitions()
	t.addSlidingTransitions()
	t.addMoveTransitions()
	t.addWarpers()
	t["swing"] = newTransition("Swing", 1)
	t.transition("Swing", "delay? vertical? reverse? background? flatten?", func(a *transitionArgs) *value.Record {
		return newTransition("Swing", a.number("delay", 1), a.keep("vertical", "background")...)
	})
	t.transition("Pause", "delay", func(a *transitionArgs) *value.Record {
		return newTransition("Pause", a.number("delay", 0))
	})
	t.transition("MultipleTransition", "args", multipleTransition)
	t.transition("ComposeTransition", "trans before? after?", func(a *transitionArgs) *value.Record {
		for _, name := range []string{"before", "after"} {
			if part := a.given(name); part != nil {
				a.seconds(part)
			}
		}
		return newTransition("ComposeTransition", a.seconds(a.Get("trans")), a.keep("trans", "before", "after")...)
	})
}

func (t table) addBlendTransitions() {
	t["dissolve"] = newTransition("Dissolve", 0.5)
	t.transition("Dissolve", "time alpha? time_warp?", func(a *transitionArgs) *value.Record {
		return newTransition("Dissolve", a.number("time", 0)).With("warper", a.warper("time_warp"))
	})

	t["fade"] = fadeTransition(0.5, 0, 0.5, value.Str("#000"))
	t["flash"] = flashTransition(0.6, value.Str("#fff"))
	t.transition("Fade", "out_time hold_time in_time", func(a *transitionArgs) *value.Record {
		fade := fadeTransition(a.number("out_time", 0), a.number("hold_time", 0), a.number("in_time", 0), a.color("#000"))
		return fade.With("widget", a.given("widget"))
	})
	t.transition("Flash", "time? color?", func(a *transitionArgs) *value.Record {
		return flashTransition(a.number("time", 0.6), a.color("#fff"))
	})

	t["pixellate"] = newTransition("Pixellate", 1).With("steps", value.Float(5))
	t.transition("Pixellate", "time steps", func(a *transitionArgs) *value.Record {
		return newTransition("Pixellate", a.number("time", 0)).With("steps", value.Float(a.number("steps", 5)))
	})

	t.transition("ImageDissolve", "image time ramplen? ramptype? ramp? reverse? alpha?", func(a *transitionArgs) *value.Record {
		return newTransition("ImageDissolve", a.number("time", 0), a.keep("image", "reverse")...).
			With("ramplen", value.Float(a.number("ramplen", 8))).With("warper", a.warper("time_warp"))
	})
	t.transition("AlphaDissolve", "control delay?", func(a *transitionArgs) *value.Record {
		return newTransition("AlphaDissolve", a.number("delay", 0), a.keep("control", "reverse")...)
	})
	for _, kind := range []string{"Blinds", "Squares"} {
		t[strings.ToLower(kind)] = newTransition(kind, 1).With("size", value.Float(50))
		t.transition(kind, "time? size?", func(a *transitionArgs) *value.Record {
			return newTransition(kind, a.number("time", 1), a.keep("vertical", "reverse")...).
				With("size", value.Float(a.number("size", 50)))
		})
	}
}

func fadeTransition(out, hold, in float64, color value.Value) *value.Record {
	return newTransition("Fade", out+hold+in).
		With("out_time", value.Float(out)).With("in_time", value.Float(in)).With("color", color)
}

// flashTransition is a fade that comes much faster than it goes.
func flashTransition(seconds float64, color value.Value) *value.Record {
	return fadeTransition(seconds/6, 0, seconds*5/6, color)
}

// addSlidingTransitions adds those that move or crop the whole picture.
func (t table) addSlidingTransitions() {
	sides := []string{"right", "left", "up", "down"}
	sliding := func(kind string, seconds float64, effect, direction string) *value.Record {
		return newTransition(kind, seconds).With("effect", value.Str(effect)).With("direction", value.Str(direction))
	}
	modes := map[string][]string{}
	for _, family := range []struct {
		name, kind string
		directions []string
	}{
		{"Slide", "CropMove", sides},
		{"SlideAway", "CropMove", sides},
		{"Wipe", "CropMove", sides},
		{"Iris", "CropMove", []string{"out", "in"}},
		{"Push", "PushMove", sides},
	} {
		effect := strings.ToLower(family.name)
		for _, direction := range family.directions {
			t[effect+direction] = sliding(family.kind, 1, effect, direction)
			modes[family.kind] = append(modes[family.kind], effect+direction)
		}
		t.transition(family.name, "time? direction?", func(a *transitionArgs) *value.Record {
			return sliding(family.kind, a.number("time", 1), effect, a.choice("direction", family.directions...)).
				With("warper", a.warper("time_warp"))
		})
	}
	t.transition("PushMove", "time mode?", func(a *transitionArgs) *value.Record {
		return t.retimed(a.choice("mode", modes["PushMove"]...), a)
	})
	t.transition("CropMove", "time mode? startcrop? startpos? endcrop? endpos? topnew?", func(a *transitionArgs) *value.Record {
		if mode := a.choice("mode", slices.Concat(modes["CropMove"], []string{"custom"})...); mode != "custom" {
			return t.retimed(mode, a)
		}
		a.tuples(4, "startcrop", "endcrop")
		a.tuples(2, "startpos", "endpos")
		return newTransition("CropMove", a.number("time", 0), a.keep("startcrop", "startpos", "endcrop", "endpos", "topnew")...)
	})

	t["vpunch"] = punchTransition(0.275, 0, 10)
	t["hpunch"] = punchTransition(0.275, 15, 0)
	t.transition("Punch", "time? x? y?", func(a *transitionArgs) *value.Record {
		if a.given("x") == nil && a.given("y") == nil {
			return punchTransition(a.number("time", 0.275), 0, 10)
		}
		return punchTransition(a.number("time", 0.275), a.number("x", 0), a.number("y", 0))
	})
	t.transition("Move", "startpos endpos time child? repeat? bounce?", func(a *transitionArgs) *value.Record {
		a.tuples(2, "startpos", "endpos")
		period := a.number("time", 0)
		return newTransition("Motion", a.number("delay", period), a.keep("child", "repeat", "bounce")...).
			With("startpos", a.anchored("startpos")).With("endpos", a.anchored("endpos")).
			With("period", value.Float(period)).With("warper", a.warper("time_warp"))
	})
}

// addWarpers names the curves of package timeline, for the argument time_warp.
func (t table) addWarpers() {
	for _, name := range story.Warpers() {
		t[warperPrefix+name] = value.Str(name)
	}
	t["_ease_time_warp"] = value.Str("ease")
	t["_ease_in_time_warp"] = value.Str("easein")
	t["_ease_out_time_warp"] = value.Str("easeout")
}

// retimed returns a ready-made transition with the time that a gives.
func (t table) retimed(name string, a *transitionArgs) *value.Record {
	return t[name].(*value.Record).With("time", value.Float(a.number("time", 0)))
}

func punchTransition(seconds, x, y float64) *value.Record {
	return newTransition("Motion", seconds).With("period", value.Float(0.1)).
		With("startpos", value.Tuple{value.Int(x), value.Int(y)}).With("endpos", value.Tuple{value.Int(-x), value.Int(-y)}).
		With("repeat", value.Bool(true)).With("bounce", value.Bool(true))
}

// addMoveTransitions adds those that move each image on the stage.
func (t table) addMoveTransitions() {
	beyond := func(axis string, edge float64) value.Value {
		return value.NewRecord("Transform").With(axis+"pos", value.Float(edge)).With(axis+"anchor", value.Float(1-edge))
	}
	move := newTransition("Move", 0.5)
	ease := move.With("warper", value.Str("ease"))
	t["move"], t["ease"] = move, ease
	for side, place := range map[string]value.Value{
		"left": beyond("x", 0), "right": beyond("x", 1), "top": beyond("y", 0), "bottom": beyond("y", 1),
	} {
		t["movein"+side] = move.With("enter", place)
		t["moveout"+side] = move.With("leave", place)
		t["easein"+side] = ease.With("enter", place).With("enter_warper", value.Str("easein"))
		t["easeout"+side] = ease.With("leave", place).With("leave_warper", value.Str("easeout"))
	}
	t.transition("MoveTransition", "delay enter? leave?", func(a *transitionArgs) *value.Record {
		return newTransition("Move", a.number("delay", 0), a.keep("enter", "leave")...).
			With("warper", a.warper("time_warp")).
			With("enter_warper", a.warper("enter_time_warp")).With("leave_warper", a.warper("leave_time_warp"))
	})

	point := value.NewRecord("Transform").With("zoom", value.Float(0))
	t["zoomin"] = move.With("enter", point)
	t["zoomout"] = move.With("leave", point)
	t["zoominout"] = move.With("enter", point).With("leave", point)
	t.transition("Zoom", "time? direction?", func(a *transitionArgs) *value.Record {
		zoom := t["zoom"+a.choice("direction", "inout", "in", "out")].(*value.Record)
		return zoom.With("time", value.Float(a.number("time", 0.5))).With("warper", a.warper("time_warp"))
	})
}

// multipleTransition takes scenes and the transitions between them, in turn.
func multipleTransition(a *transitionArgs) *value.Record {
	steps, _ := a.Get("args").(value.Tuple)
	if len(steps) < 3 || len(steps)%2 == 0 {
		a.fail("ValueError", "needs a list of scenes with a transition between each pair")
	}
	var seconds float64
	for i := 1; i < len(steps); i += 2 {
		seconds += a.seconds(steps[i])
	}
	return newTransition("MultipleTransition", seconds).With("steps", steps)
}

func newTransition(kind string, seconds float64, fields ...value.Field) *value.Record {
	return value.NewRecord(kind, fields...).With("time", value.Float(seconds))
}

// transition adds a constructor that checks its arguments as it reads them.
func (t table) transition(name, signature string, build func(*transitionArgs) *value.Record) {
	t.derive(name, signature, func(args *value.Record) (value.Value, error) {
		a := &transitionArgs{Record: args, names: t}
		if made := build(a); a.err == nil {
			return made, nil
		}
		return nil, a.err
	})
}

// transitionArgs holds the arguments of a call, and the first fault found in them.
type transitionArgs struct {
	*value.Record
	names table
	err   error
}

func (a *transitionArgs) fail(kind, format string, args ...any) {
	if a.err == nil {
		a.err = expr.Errorf(kind, a.Kind+"() "+format, args...)
	}
}

// given returns an argument, or nil if it is absent or None.
func (a *transitionArgs) given(name string) value.Value {
	if v := a.Get(name); v != value.None {
		return v
	}
	return nil
}

// keep returns some arguments as they were given.
func (a *transitionArgs) keep(names ...string) []value.Field {
	fields := make([]value.Field, len(names))
	for i, name := range names {
		fields[i] = value.Field{Name: name, Value: a.given(name)}
	}
	return fields
}

func (a *transitionArgs) number(name string, fallback float64) float64 {
	if v := a.given(name); v != nil {
		if _, ok := value.Number(v); !ok {
			a.fail("TypeError", "argument '%s' must be a number, not %s", name, v.Type())
		}
	}
	return a.Number(name, fallback)
}

// tuples checks that arguments, where given, hold at least n numbers.
func (a *transitionArgs) tuples(n int, names ...string) {
	for _, name := range names {
		if v := a.given(name); v != nil && !holdsNumbers(v, n) {
			a.fail("TypeError", "argument '%s' must be a tuple of %d numbers", name, n)
		}
	}
}

func holdsNumbers(v value.Value, atLeast int) bool {
	items, _ := v.(value.Tuple)
	return len(items) >= atLeast && !slices.ContainsFunc(items, func(item value.Value) bool {
		_, ok := value.Number(item)
		return !ok
	})
}

// choice returns an argument that is one of some words, by default the first.
func (a *transitionArgs) choice(name string, words ...string) string {
	if word := a.Text(name, ""); slices.Contains(words, word) {
		return word
	}
	if a.given(name) != nil {
		a.fail("ValueError", "argument '%s' must be one of %s", name, strings.Join(words, ", "))
	}
	return words[0]
}

func (a *transitionArgs) color(fallback value.Str) value.Value {
	v := a.given("color")
	if v == nil {
		return fallback
	}
	if _, ok := ColorOf(v); !ok {
		a.fail("ValueError", `argument 'color' must be a colour such as "#fff"`)
	}
	return v
}

// warper returns the name of a warper, given as text or as in _warper.easein.
// A function of the story's own gives nil, and so a steady pace.
func (a *transitionArgs) warper(name string) value.Value {
	word, ok := a.Get(name).(value.Str)
	if !ok {
		return nil
	}
	if a.names[warperPrefix+string(word)] == nil {
		a.fail("ValueError", "argument '%s' must be a warper such as \"ease\", not %q", name, string(word))
	}
	return word
}

// anchored returns a place of Move(), with the anchor that keywords give if it has none.
func (a *transitionArgs) anchored(name string) value.Value {
	place, _ := a.Get(name).(value.Tuple)
	if len(place) != 2 || a.given("xanchor") == nil && a.given("yanchor") == nil {
		return place
	}
	anchor := func(name, start, end string) value.Value {
		switch v := a.given(name); v.(type) {
		case value.Int, value.Float:
			return v
		}
		return map[string]value.Float{"center": 0.5, end: 1}[a.choice(name, start, "center", end)]
	}
	return value.Tuple{place[0], place[1], anchor("xanchor", "left", "right"), anchor("yanchor", "top", "bottom")}
}

// seconds returns the length of a transition that is part of another.
func (a *transitionArgs) seconds(v value.Value) float64 {
	d, ok := TransitionDuration(v)
	if !ok {
		a.fail("TypeError", "needs a transition, not %s", v.Type())
	}
	return d.Seconds()
}
