package screen_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/media/picture"
	"github.com/novella-vn/novella/internal/paint"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/text"
	"github.com/novella-vn/novella/internal/value"
)

var stageSize = display.Size{W: 400, H: 300}

// rig is the least of a player: it lays out a story's screens and carries out
// what they ask. What is not the story's to do goes in log.
type rig struct {
	*runner.View
	t      testing.TB
	runner *runner.Runner
	engine *screen.Engine
	frame  *screen.Frame
	now    time.Duration
	x, y   float64
	log    []string
	volume float64
	adjust func(*screen.Instance)
	faulty bool // Faults are expected.
}

// open plays a script. One with no labels calls its screen s, and then says what that returned.
func open(t testing.TB, script string) *rig {
	t.Helper()
	r := load(t, map[string]string{"a.novella": script})
	r.layout()
	return r
}

func define(t testing.TB, files map[string]string) *runner.Game {
	t.Helper()
	if !strings.Contains(fmt.Sprint(files), "label start:") {
		files["start.novella"] = "label start:\n  call screen s\n  \"[_return]\"\n"
	}
	g, faults := game.FromScripts(files)
	if len(faults) > 0 {
		t.Fatal(faults)
	}
	return g
}

func load(t testing.TB, files map[string]string) *rig {
	t.Helper()
	g, persistent := define(t, files), runner.NewPersistent()
	r := &rig{t: t, runner: runner.New(g, persistent, 1), View: runner.NewView(g, persistent, nil)}
	styles, faults := screen.NewStyles(story.Defined[*story.Style](g.Story), r.Thread())
	if len(faults) > 0 {
		t.Fatal(faults)
	}
	warn := func(message string) { t.Errorf("warning: %s", message) }
	fonts := text.NewFonts(g.Assets, nil, warn)
	painter := paint.New(picture.NewCache(g.Assets, 1<<24, warn), fonts, stageSize, warn)
	r.engine = screen.New(styles, painter, fonts, stageSize)
	r.runner.Start("start")
	return r
}

func (r *rig) Screen(name string) *story.Screen { return r.runner.Game().Story.Screens[name] }
func (r *rig) Sensitive(a *value.Record) bool   { return a.Kind != "QuickLoad" }
func (r *rig) Selected(a *value.Record) bool    { return a.Kind == "Skip" }
func (r *rig) Reveal(*text.Layout) text.Reveal  { return text.Reveal{} }
func (r *rig) Bar(v *value.Record) (screen.Bar, bool) {
	return screen.Bar{Value: r.volume, Range: 1, Adjustable: true}, v.Kind == "Preference"
}

func (r *rig) instances() (instances []screen.Instance) {
	r.Refresh(r.runner)
	for _, s := range r.runner.State().Screens {
		instance := screen.Instance{Key: s.Name, Name: s.Name, ShownAt: s.ShownAt, Args: s.Args, Variables: map[string]value.Value{}}
		for _, f := range s.Variables {
			instance.Variables[f.Name] = f.Value
		}
		if r.adjust != nil {
			r.adjust(&instance)
		}
		instances = append(instances, instance)
	}
	return instances
}

func (r *rig) layout() {
	r.t.Helper()
	for range 10 {
		if fault := r.runner.Interaction().Fault; fault != nil {
			r.t.Fatal(fault)
		}
		r.frame = r.engine.Layout(r, r.instances(), r.now)
		if len(r.frame.Faults) > 0 && !r.faulty {
			r.t.Fatal(r.frame.Faults)
		}
		if len(r.frame.Triggers) == 0 {
			return
		}
		r.carryOut(r.frame.Triggers)
	}
	r.t.Fatal("the screens do not come to rest")
}

func (r *rig) carryOut(triggers []screen.Trigger) {
	r.runner.SetTime(r.now)
	for _, t := range triggers {
		switch t.Kind {
		case screen.Run:
			deed := runner.Deed{Screen: t.Scope.Key, Actions: t.Actions, Variable: t.Scope.Variable, Step: true}
			for _, other := range r.runner.Act(r.View, deed) {
				r.log = append(r.log, other.Kind)
			}
			for _, notice := range r.runner.Notices() {
				r.log = append(r.log, notice.Text)
			}
		case screen.Adjust:
			r.volume = t.Number
		default:
			r.log = append(r.log, map[screen.TriggerKind]string{screen.Enter: "enter ", screen.Link: "link ", screen.Sound: "sound "}[t.Kind]+t.Text)
		}
	}
}

// send lays out again only when the outcome says to, as a player does.
func (r *rig) send(event input.Event) screen.Outcome {
	r.t.Helper()
	event.X, event.Y = r.x, r.y
	outcome := r.engine.Handle(event)
	if r.carryOut(outcome.Triggers); outcome.Changed || len(outcome.Triggers) > 0 {
		r.layout()
	}
	return outcome
}

// wait lets time pass, laying out only when the frame asks.
func (r *rig) wait(seconds float64) {
	r.t.Helper()
	end := r.now + time.Duration(seconds*float64(time.Second))
	for r.frame.Next <= end && r.now < end {
		if r.frame.Next > r.now {
			r.now = r.frame.Next
		} else {
			r.now = min(r.now+20*time.Millisecond, end)
		}
		r.layout()
	}
	r.now = end
}

// keys presses and releases each key, and returns the outcome of the last press.
func (r *rig) keys(keys ...input.Key) (outcome screen.Outcome) {
	r.t.Helper()
	for _, key := range keys {
		outcome = r.send(input.Event{Kind: input.Press, Key: key})
		r.send(input.Event{Kind: input.Release, Key: key})
	}
	return outcome
}

func (r *rig) move(x, y float64) {
	r.t.Helper()
	r.x, r.y = x, y
	r.send(input.Event{Kind: input.Move})
}

func (r *rig) clickAt(x, y float64) screen.Outcome {
	r.t.Helper()
	r.move(x, y)
	r.send(input.Event{Kind: input.Press, Key: input.MouseLeft})
	return r.send(input.Event{Kind: input.Release, Key: input.MouseLeft})
}

func (r *rig) click(label string) {
	r.t.Helper()
	r.clickAt(r.region(label).Box.Center())
}

// drag presses at the first point and lets go at the second.
func (r *rig) drag(touch bool, x, y, toX, toY float64) {
	r.t.Helper()
	r.x, r.y = x, y
	r.send(input.Event{Kind: input.Move, Touch: touch})
	r.send(input.Event{Kind: input.Press, Key: input.MouseLeft, Touch: touch})
	for _, share := range []float64{0.5, 1} {
		r.x, r.y = x+(toX-x)*share, y+(toY-y)*share
		r.send(input.Event{Kind: input.Move, Touch: touch})
	}
	r.send(input.Event{Kind: input.Release, Key: input.MouseLeft, Touch: touch})
}

func (r *rig) typeIn(s string) { r.t.Helper(); r.send(input.Event{Kind: input.Type, Text: s}) }

func (r *rig) region(label string) screen.Region {
	r.t.Helper()
	i := slices.IndexFunc(r.frame.Regions, func(region screen.Region) bool { return region.Text == label })
	if i < 0 {
		r.t.Fatalf("no region %q among %v", label, r.frame.Regions)
	}
	return r.frame.Regions[i]
}

// labels joins the text of the regions that pass a test.
func (r *rig) labels(test func(screen.Region) bool) string {
	var labels []string
	for _, region := range r.frame.Regions {
		if test(region) && region.Text == "" {
			labels = append(labels, region.Kind)
		} else if test(region) {
			labels = append(labels, region.Text)
		}
	}
	return strings.Join(labels, "|")
}

func (r *rig) enabled() string  { return r.labels(func(screen.Region) bool { return true }) }
func (r *rig) focused() string  { return r.labels(func(g screen.Region) bool { return g.Focused }) }
func (r *rig) selected() string { return r.labels(func(g screen.Region) bool { return g.Selected }) }

// logged returns the log since it was last asked for.
func (r *rig) logged() string {
	log := strings.Join(r.log, "|")
	r.log = nil
	return log
}

// said returns the line that the story waits on.
func (r *rig) said() string {
	if line := r.runner.Interaction().Line; line != nil {
		return markup.Plain(line.Text)
	}
	return ""
}

// eval returns the repr of an expression over the story's variables.
func (r *rig) eval(code string) string {
	r.t.Helper()
	source := diag.NewSource("test", code)
	e, err := expr.Dialect{}.ParseExpr(diag.Span{Source: source, End: int32(len(code))})
	if err != nil {
		r.t.Fatal(err)
	}
	view := runner.NewView(r.runner.Game(), runner.NewPersistent(), nil)
	view.Refresh(r.runner)
	v, evalErr := view.Thread().Eval(e, nil)
	if evalErr != nil {
		r.t.Fatal(evalErr)
	}
	return view.Thread().Heap.Repr(v)
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
