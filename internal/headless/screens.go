package headless

import (
	"slices"

	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/text"
	"github.com/novella-vn/novella/internal/value"
)

// host shows the story to screens. With no menus or preferences to ask, every
// action is enabled and none is selected.
type host struct {
	*runner.View
	screens map[string]*story.Screen
}

func (h host) Screen(name string) *story.Screen { return h.screens[name] }
func (host) Sensitive(*value.Record) bool       { return true }
func (host) Selected(*value.Record) bool        { return false }
func (host) Reveal(*text.Layout) text.Reveal    { return text.Reveal{} }

func (host) Bar(v *value.Record) (screen.Bar, bool) {
	return screen.Bar{Range: 1}, v.Kind == "Preference"
}

// Screens returns what the screens that are up show and offer.
func (s *Session) Screens() screen.Summary {
	up := s.State().Screens
	if len(up) == 0 {
		return screen.Summary{}
	}
	instances := make([]screen.Instance, len(up))
	for i, shown := range up {
		variables := map[string]value.Value{}
		for _, f := range shown.Variables {
			variables[f.Name] = f.Value
		}
		instances[i] = screen.Instance{
			Key: shown.Name, Name: shown.Name, ShownAt: shown.ShownAt, Args: shown.Args, Variables: variables,
		}
	}
	s.view.Refresh(s.Runner)
	return screen.Summarize(host{s.view, s.Game().Story.Screens}, instances)
}

// Take does what an offer of the last call of Screens stands for.
func (s *Session) Take(offer screen.Offer) {
	s.SetTime(s.State().Clock + readingTime)
	s.carryOut(offer.Trigger, true)
	s.settle()
}

func (s *Session) carryOut(t screen.Trigger, step bool) {
	deed := runner.Deed{Screen: t.Scope.Key, Actions: s.confirmed(t.Actions), Variable: t.Scope.Variable, Step: step}
	for _, action := range s.Act(s.view, deed) {
		switch action.Kind {
		case "Start":
			s.Start(action.Text("label", s.Game().Config.StartLabel))
		case "MainMenu", "Quit":
			s.End()
		}
	}
}

// confirmed answers yes to each Confirm among some actions.
func (s *Session) confirmed(actions []value.Value) []value.Value {
	var result []value.Value
	for _, action := range actions {
		if record, ok := action.(*value.Record); ok && record.Kind == "Confirm" {
			result = append(result, screen.Actions(s.view.Thread().Heap, record.Get("yes"))...)
		} else {
			result = append(result, action)
		}
	}
	return result
}

// greeted is the screen variable that says a screen's `on "show"` has run. Being
// in the state, it keeps a load or a rollback from running it again.
const greeted = "on show"

// maxGreetings ends a ring of screens that each show the next at once.
const maxGreetings = 1000

// settle runs the `on "show"` actions of the screens that have just come up.
func (s *Session) settle() {
	isNew := func(up runner.Screen) bool { return (&value.Record{Fields: up.Variables}).Get(greeted) == nil }
	for range maxGreetings {
		i := slices.IndexFunc(s.State().Screens, isNew)
		if i < 0 || s.Over() {
			return
		}
		name := s.State().Screens[i].Name
		trigger := screen.Trigger{Scope: screen.Scope{Key: name}, Actions: []value.Value{value.NewRecord("SetScreenVariable",
			value.Field{Name: "name", Value: value.Str(greeted)}, value.Field{Name: "value", Value: value.Bool(true)})}}
		for _, t := range s.Screens().OnShow {
			if t.Scope.Key == name {
				trigger.Scope, trigger.Actions = t.Scope, append(trigger.Actions, t.Actions...)
			}
		}
		s.carryOut(trigger, false)
	}
}
