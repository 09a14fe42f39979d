package transition_test

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/paint"
	"github.com/novella-vn/novella/internal/transition"
	"github.com/novella-vn/novella/internal/value"
)

var (
	screen   = display.Size{W: 200, H: 100}
	oldScene = &display.Fill{Rect: screen.Rect()}
	newScene = &display.Fill{Rect: screen.Rect()}
)

// readyMade is a story with no names of its own.
type readyMade struct{ expr.Host }

func (readyMade) Get(name string) (value.Value, bool) { return builtin.Lookup(name) }
func (readyMade) Names() []string                     { return nil }

func evaluate(t *testing.T, source string) (value.Value, error) {
	t.Helper()
	e, fault := expr.Dialect{}.ParseExpr(diag.NewSource("test", source).Whole())
	if fault != nil {
		t.Fatal(fault)
	}
	return (&expr.Thread{Heap: &value.Heap{}, Host: readyMade{}}).Eval(e, nil)
}

func mustEvaluate(t *testing.T, source string) value.Value {
	t.Helper()
	v, err := evaluate(t, source)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return v
}

// draw stands in for the painter with images that are colours, and a move that
// is a mosaic whose cell tells the progress.
func draw(v value.Value, elapsed time.Duration) display.Node {
	return transition.Draw(v, oldScene, newScene, screen, elapsed, transition.Env{
		Warp: paint.Warp,
		Image: func(source value.Value, _ time.Duration) display.Node {
			c, _ := builtin.ColorOf(source)
			return &display.Fill{Rect: screen.Rect(), Color: c}
		},
		Move: func(_ *value.Record, progress float64) display.Node {
			return &display.Mosaic{Child: newScene, Cell: progress}
		},
	})
}

// describe lists what shows, from the back. A picture that is not simply in
// place has its corner after "@", and the part of the screen it covers in brackets.
func describe(n display.Node, m display.Matrix, clip display.Rect) string {
	tidy := func(x float64) float64 { return math.Round(x*1000)/1000 + 0 }
	switch n := n.(type) {
	case *display.Group:
		if m = n.Matrix.Then(m); n.Clip != nil {
			clip = clip.Intersect(m.Bounds(*n.Clip))
		}
		var parts []string
		for _, child := range n.Children {
			if part := describe(child, m, clip); part != "" && n.Alpha > 0 {
				parts = append(parts, part)
			}
		}
		return strings.Join(parts, " ")
	case *display.Blend:
		s := fmt.Sprintf("blend(%s, %s, %g", describe(n.From, m, clip), describe(n.To, m, clip), tidy(n.Amount))
		if n.Control != nil {
			s += fmt.Sprintf(", ramp %g", n.Ramp*256)
		}
		if n.Reverse {
			s += ", reverse"
		}
		return s + ")"
	case *display.Mosaic:
		return fmt.Sprintf("mosaic(%s, %g)", describe(n.Child, m, clip), n.Cell)
	case *display.Fill:
		name := map[*display.Fill]string{oldScene: "old", newScene: "new"}[n]
		if name == "" {
			name = hex(n.Color)
		}
		if tidy(m.X) != 0 || tidy(m.Y) != 0 {
			name += fmt.Sprintf("@%g,%g", tidy(m.X), tidy(m.Y))
		}
		if r := m.Bounds(n.Rect).Intersect(clip); r != screen.Rect() {
			name += fmt.Sprintf("[%g %g %g %g]", tidy(r.X), tidy(r.Y), tidy(r.W), tidy(r.H))
		}
		return name
	}
	return ""
}

func hex(c color.NRGBA) string { return fmt.Sprintf("#%x%x%x", c.R>>4, c.G>>4, c.B>>4) }

func TestMoments(t *testing.T) {
	for _, c := range []struct {
		source  string
		seconds float64
		want    string
	}{
		{"dissolve", 0.125, "blend(old, new, 0.25)"},
		{"dissolve", -1, "blend(old, new, 0)"},
		{"Dissolve(2, time_warp=_warper.easeout_quad)", 1, "blend(old, new, 0.25)"},
		{"Dissolve(3, time_warp=_ease_in_time_warp)", 1, "blend(old, new, 0.5)"},
		{"Dissolve(2, time_warp=lambda t: t * t)", 1, "blend(old, new, 0.5)"},
		{"Dissolve(0)", 0, "new"},
		{"Dissolve(-1)", 0, "new"},
		{"None", 0, "new"},
		{"Pause(1)", 0.5, "new"},

		{"fade", 0.125, "blend(old, #000, 0.25)"},
		{"fade", 0.5, "#000"},
		{"fade", 0.875, "blend(new, #000, 0.25)"},
		{"Fade(1, 2, 4, color='#f00')", 2.9, "#f00"},
		{"Fade(1, 2, 4, widget='#0f0')", 4, "blend(new, #0f0, 0.75)"},
		{"Fade(0, 0, 1)", 0, "#000"},
		{"flash", 0.05, "blend(old, #fff, 0.5)"},
		{"Flash(1.2, '#f00')", 0.45, "blend(new, #f00, 0.75)"},

		{"pixellate", 0, "mosaic(old, 2)"},
		{"pixellate", 0.45, "mosaic(old, 32)"},
		{"pixellate", 0.55, "mosaic(new, 32)"},
		{"Pixellate(2, 2)", 1.9, "mosaic(new, 2)"},

		{"wiperight", 0.25, "old new[0 0 50 100]"},
		{"wipeleft", 0.25, "old new[150 0 50 100]"},
		{"wipedown", 0.25, "old new[0 0 200 25]"},
		{"wipeup", 0.25, "old new[0 75 200 25]"},
		{"slideright", 0.25, "old new@-150,0[0 0 50 100]"},
		{"slideleft", 0.25, "old new@150,0[150 0 50 100]"},
		{"slidedown", 0.25, "old new@0,-75[0 0 200 25]"},
		{"slideup", 0.25, "old new@0,75[0 75 200 25]"},
		{"slideawayright", 0.25, "new old@50,0[50 0 150 100]"},
		{"slideawayup", 0.25, "new old@0,-25[0 0 200 75]"},
		{"pushright", 0.25, "old@50,0[50 0 150 100] new@-150,0[0 0 50 100]"},
		{"PushMove(2, 'pushup')", 0.5, "old@0,-25[0 0 200 75] new@0,75[0 75 200 25]"},
		{"irisout", 0.2, "old new[80 40 40 20]"},
		{"irisin", 0.2, "new old[20 10 160 80]"},
		{"Wipe(2, 'down', time_warp='easeout_quad')", 1, "old new[0 0 200 25]"},
		{"CropMove(2)", 0.5, "old new@-150,0[0 0 50 100]"},
		{"CropMove(2, 'custom')", 0.5, "old new[0 0 50 100]"},
		{"CropMove(1, 'custom', (0, 0, 1, 1), (0, 0), (1, 0, 0, 1), (0, 0), False)", 0.25, "new old@-50,0[0 0 150 100]"},

		{"ImageDissolve('#888', 2)", 0.5, "blend(old, new, 0.25, ramp 8)"},
		{"ImageDissolve('#888', 1, 0, reverse=True)", 0.5, "blend(old, new, 0.5, ramp 1, reverse)"},
		{"AlphaDissolve('#888', delay=1)", 0.1, "blend(old, new, 0.5, ramp 256)"},
		{"blinds", 0.25, "blend(old, new, 0.25, ramp 8)"},
		{"squares", 0.25, "blend(old, new, 0.25, ramp 256)"},

		{"vpunch", 0, "new@0,10[0 10 200 90]"},
		{"vpunch", 0.025, "new"},
		{"vpunch", 0.15, "new@0,-10[0 0 200 90]"},
		{"hpunch", 0.05, "new@-15,0[0 0 185 100]"},
		{"Punch(1, x=4, y=2)", 0.9, "new@4,2[4 2 196 98]"},
		{"Move((0.5, 0), (0, 20), 1)", 0.5, "new@50,10[50 10 150 90]"},
		{"Move((0.5, 1.0), (0.5, 0.0), 1, xanchor='center', yanchor='bottom')", 0.25, "new@0,-25[0 0 200 75]"},

		{"Swing(3)", 1, "#000 old@50,0[50 0 100 100]"},
		{"Swing(3, True, background='#00f')", 2, "#00f new@0,25[0 25 200 50]"},

		{"move", 0.125, "mosaic(new, 0.25)"},
		{"Zoom(2, 'in')", 1, "mosaic(new, 0.5)"},
		{"ComposeTransition(dissolve, after=moveinleft)", 0.25, "blend(old, mosaic(new, 0.5), 0.5)"},
		{"MultipleTransition([False, dissolve, '#f00', Pause(1), '#f00', wipeup, True])", 0.25, "blend(old, #f00, 0.5)"},
		{"MultipleTransition([False, dissolve, '#f00', Pause(1), '#f00', wipeup, True])", 1, "#f00"},
		{"MultipleTransition([False, dissolve, '#f00', Pause(1), '#f00', wipeup, True])", 2, "#f00 new[0 50 200 50]"},
	} {
		n := draw(mustEvaluate(t, c.source), time.Duration(math.Round(c.seconds*float64(time.Second))))
		if got := describe(n, display.Identity(), screen.Rect()); got != c.want {
			t.Errorf("%s at %g s:\n got %s\nwant %s", c.source, c.seconds, got, c.want)
		}
	}
}

func TestReadyMadeNames(t *testing.T) {
	want := map[string]time.Duration{}
	for milliseconds, names := range map[time.Duration]string{
		275: "vpunch hpunch",
		500: `dissolve move ease zoomin zoomout zoominout
			moveinleft moveinright moveintop moveinbottom moveoutleft moveoutright moveouttop moveoutbottom
			easeinleft easeinright easeintop easeinbottom easeoutleft easeoutright easeouttop easeoutbottom`,
		600: "flash",
		1000: `fade pixellate blinds squares swing irisin irisout wipeleft wiperight wipeup wipedown
			slideleft slideright slideup slidedown slideawayleft slideawayright slideawayup slideawaydown
			pushleft pushright pushup pushdown`,
	} {
		for name := range strings.FieldsSeq(names) {
			want[name] = milliseconds * time.Millisecond
		}
	}
	for _, name := range builtin.Names() {
		v, _ := builtin.Lookup(name)
		length, ok := builtin.TransitionDuration(v)
		if length != want[name] {
			t.Errorf("%s lasts %v, want %v", name, length, want[name])
		}
		if ok && (draw(v, length) != newScene || draw(v, length-10*time.Millisecond) == newScene) {
			t.Errorf("%s does not end on the new picture at %v", name, length)
		}
		delete(want, name)
	}
	if len(want) > 0 {
		t.Errorf("missing: %v", want)
	}
}

func TestBadArguments(t *testing.T) {
	for source, want := range map[string]string{
		"Dissolve()":                                "Dissolve() missing required argument 'time'",
		"Dissolve('slow')":                          "Dissolve() argument 'time' must be a number, not str",
		"Dissolve(1, time_warp='eese')":             `argument 'time_warp' must be a warper such as "ease", not "eese"`,
		"Fade(1, 0, 1, color='bluish')":             "argument 'color' must be a colour",
		"Wipe(1, 'sideways')":                       "argument 'direction' must be one of right, left, up, down",
		"PushMove(1, 'wipeleft')":                   "must be one of pushright, pushleft, pushup, pushdown",
		"CropMove(1, 'custom', (0, 0))":             "argument 'startcrop' must be a tuple of 4 numbers",
		"Move(0, (1, 1), 1)":                        "argument 'startpos' must be a tuple of 2 numbers",
		"Move((0, 0), (1, 1), 1, xanchor='bottom')": "argument 'xanchor' must be one of left, center, right",
		"ComposeTransition(dissolve, before=3)":     "needs a transition, not int",
		"MultipleTransition([False, dissolve])":     "needs a list of scenes with a transition between each pair",
	} {
		if _, err := evaluate(t, source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", source, err, want)
		}
	}
}

func count(n display.Node) (nodes int) {
	switch n := n.(type) {
	case *display.Group:
		for _, child := range n.Children {
			nodes += count(child)
		}
	case *display.Blend:
		nodes = count(n.From) + count(n.To) + count(n.Control)
	}
	return nodes + 1
}

func TestAbsurdTransitionsStaySmall(t *testing.T) {
	nested := mustEvaluate(t, "dissolve")
	for range 1000 {
		nested = value.NewRecord("ComposeTransition").With("time", value.Float(1)).
			With("trans", nested).With("before", nested).With("after", nested)
	}
	for i, v := range []value.Value{
		nested,
		mustEvaluate(t, "Blinds(1, 0)"),
		mustEvaluate(t, "Squares(1e300, -1e-9)"),
		mustEvaluate(t, "Blinds(1, float('nan'))"),
		mustEvaluate(t, "Pixellate(float('inf'), 1e9)"),
	} {
		if nodes := count(draw(v, time.Millisecond)); nodes > 2000 {
			t.Errorf("case %d draws %d nodes", i, nodes)
		}
	}
}
