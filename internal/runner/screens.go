package runner

import (
	"cmp"
	"slices"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

func (r *Runner) useScreen(s *story.UseScreen) error {
	if i := r.calledScreen(); i >= 0 && s.Verb == story.CallScreen {
		return r.waitOnScreen(r.state.Screens[i].Name, s.With)
	}
	v, err := r.eval(s.Name)
	if err != nil {
		return err
	}
	name, err := asText("a screen's name", v)
	if err != nil {
		return err
	}
	if s.Verb == story.HideScreen {
		r.hideScreen(name)
		return nil
	}
	args, err := r.thread.EvalArgs(s.Args, nil)
	if err == nil {
		err = r.showScreen(name, args, s.Verb == story.CallScreen)
	}
	if err == nil && s.Verb == story.CallScreen {
		// Running the statement again puts the open screen in its checkpoint.
		return errMoved
	}
	return err
}

func (r *Runner) waitOnScreen(name string, with *expr.Expr) error {
	in := Interaction{Kind: CallScreen, Screen: name}
	transition, err := r.eval(with)
	if err != nil {
		return err
	}
	in.Duration, _ = builtin.TransitionDuration(r.state.Heap.Freeze(transition))
	return r.wait(in)
}

// tagOf returns the tag of a screen. One screen of each tag is up at a time.
func (g *Game) tagOf(name string) string {
	if screen := g.Story.Screens[name]; screen != nil {
		return cmp.Or(screen.Tag, name)
	}
	return name
}

func (m *machine) screenIndex(name string) int {
	tag := m.game.tagOf(name)
	return slices.IndexFunc(m.state.Screens, func(s Screen) bool { return m.game.tagOf(s.Name) == tag })
}

func (m *machine) calledScreen() int {
	return slices.IndexFunc(m.state.Screens, func(s Screen) bool { return s.Called })
}

func (m *machine) showScreen(name string, args expr.Arguments, called bool) error {
	definition := m.game.Story.Screens[name]
	if definition == nil && !story.IsBuiltinScreen(name) {
		return diag.Errorf(diag.Span{}, "unknown-screen", "there is no screen %q", name).
			Suggest(name, sortedKeys(m.game.Story.Screens))
	}
	screen := Screen{Name: name, Args: args, ShownAt: m.state.Clock, Called: called}
	if i := m.screenIndex(name); i >= 0 && !called {
		old := m.state.Screens[i]
		screen.Called = old.Called // What replaces a called screen answers for it.
		if old.Name == name {
			screen.Variables, screen.ShownAt = old.Variables, old.ShownAt
		}
	}
	if screen.Variables == nil && definition != nil {
		var err error
		if screen.Variables, err = m.screenDefaults(definition, args); err != nil {
			return err
		}
	}
	if called && m.state.Window == story.WindowAuto {
		m.state.WindowShown = false
	}
	m.hideScreen(name)
	m.state.Screens = append(slices.Clip(m.state.Screens), screen)
	return nil
}

// screenDefaults evaluates a screen's variables once, so that a random draw or a
// list in one belongs to the state. One that needs the screen's own `$` lines
// fails here and is left to the layout.
func (m *machine) screenDefaults(screen *story.Screen, args expr.Arguments) ([]value.Field, error) {
	params := args.Keywords
	if screen.Params != nil {
		var err error
		if params, err = m.thread.Bind(screen.Params, args, nil); err != nil {
			return nil, wrongCall("screen", screen.Name, err)
		}
	}
	locals := expr.Locals{}
	for _, p := range params {
		locals[p.Name] = p.Value
	}
	var variables []value.Field
	for _, node := range screen.Body.Children {
		if d, ok := node.(*story.ScreenDefault); ok {
			if v, err := m.thread.Eval(d.Value, locals); err == nil {
				locals[d.Name] = v
				variables = append(variables, value.Field{Name: d.Name, Value: v})
			}
		}
	}
	return variables, nil
}

func (m *machine) hideScreen(name string) { m.removeScreen(m.screenIndex(name)) }

// handOver makes the story wait on the screen that was shown in place of the one it
// called, and reports whether there is one. up is the screens as they were.
func (m *machine) handOver(up []Screen) bool {
	n := len(m.state.Screens)
	if n == 0 || slices.ContainsFunc(up, func(s Screen) bool { return !s.Called && s.Name == m.state.Screens[n-1].Name }) {
		return false
	}
	m.state.Screens = slices.Clone(m.state.Screens)
	m.state.Screens[n-1].Called = true
	return true
}

func (m *machine) closeCalledScreen() { m.removeScreen(m.calledScreen()) }

func (m *machine) removeScreen(i int) {
	if i >= 0 {
		m.state.Screens = slices.Delete(slices.Clone(m.state.Screens), i, i+1)
	}
}

func (m *machine) setScreenVariable(screen, name string, v value.Value) {
	i := m.screenIndex(screen)
	if i < 0 {
		return
	}
	screens := slices.Clone(m.state.Screens)
	screens[i].Variables = (&value.Record{Fields: screens[i].Variables}).With(name, v).Fields
	m.state.Screens = screens
}
