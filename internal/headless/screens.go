package headless

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/player"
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
	game *runner.Game
}

func (h host) Screen(name string) *story.Screen { return player.ScreenOf(h.game, name) }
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
	return screen.Summarize(host{s.view, s.Game()}, instances)
}

// ObjectTexts is [runner.View.ObjectTexts] for the present state.
func (s *Session) ObjectTexts() []string {
	if len(s.Game().Objects) > 0 {
		s.view.Refresh(s.Runner)
	}
	return s.view.ObjectTexts()
}

// Settled returns what Screens did once the last answer had taken effect, or nothing
// if the screens are only displays.
func (s *Session) Settled() screen.Summary { return s.settled }

// Labels returns the label of each offer.
func Labels(screens screen.Summary) []string {
	labels := make([]string, len(screens.Offers))
	for i, offer := range screens.Offers {
		labels[i] = offer.Label
	}
	return labels
}

// Steering returns the first offer that may change where the story goes, or nil.
func Steering(screens screen.Summary) *screen.Offer {
	for i, offer := range screens.Offers {
		if slices.ContainsFunc(offer.Trigger.Actions, steersStory) {
			return &screens.Offers[i]
		}
	}
	return nil
}

// steersStory reports whether an action may change where the story goes.
func steersStory(action value.Value) bool {
	record, ok := action.(*value.Record)
	if !ok {
		return true
	}
	switch record.Kind {
	case "Jump", "Call", "Function", "Run", "ObjectEvent", "Show", "ShowTransient", "Confirm", "Start", "AddToSet", "RemoveFromSet":
		return true
	}
	return strings.HasPrefix(record.Kind, "Set") || strings.HasPrefix(record.Kind, "Toggle") || strings.HasPrefix(record.Kind, "Increment")
}

// Take does what an offer of the last call of Screens stands for.
func (s *Session) Take(offer screen.Offer) {
	s.SetTime(s.State().Clock + readingTime)
	s.carryOut(offer.Trigger, true)
	s.settle()
}

func (s *Session) carryOut(t screen.Trigger, step bool) {
	deed := runner.Deed{Screen: t.Scope.Key, Actions: s.confirmed(t.Actions), Variable: t.Scope.Variable, Step: step}
	if s.atMenu {
		s.actOnMenu(deed)
	} else {
		s.follow(s.Act(s.view, deed))
	}
}

// follow runs the actions that the story leaves to whatever is playing it.
func (s *Session) follow(actions []*value.Record) {
	for _, action := range actions {
		switch action.Kind {
		case "Start":
			s.Start(action.Text("label", s.Game().Config.StartLabel))
		case "Language":
			s.SetLanguage(action.Text("language", ""))
		case "MainMenu", "Quit":
			s.atMenu = false
			s.End()
		}
	}
}

// maxQuestions ends a list of actions whose Confirm holds the list.
const maxQuestions = 100

// confirmed answers yes to each Confirm among some actions, and to those that it leads to.
func (s *Session) confirmed(actions []value.Value) []value.Value {
	var result []value.Value
	asked := 0
	var answer func([]value.Value)
	answer = func(actions []value.Value) {
		for _, action := range actions {
			if record, ok := action.(*value.Record); !ok || record.Kind != "Confirm" {
				result = append(result, action)
			} else if asked++; asked <= maxQuestions {
				answer(screen.Actions(s.view.Thread().Heap, record.Get("yes")))
			}
		}
	}
	answer(actions)
	return result
}

// filled is the screen variable that says its input has been answered. Being in the
// state, it keeps a load or a rollback from asking again.
const filled = "input filled"

// Field returns the input among some screens if it is to be asked for now: once,
// and again only while there is nothing else to do.
func (s *Session) Field(screens screen.Summary) *screen.Field {
	asked := slices.ContainsFunc(s.State().Screens, func(up runner.Screen) bool {
		return (&value.Record{Fields: up.Variables}).Get(filled) != nil
	})
	if asked && len(screens.Offers) > 0 {
		return nil
	}
	return screens.Input
}

// Fill types in a field and presses Enter.
func (s *Session) Fill(field *screen.Field, text string) {
	up := s.State().Screens
	all := screen.Trigger{Scope: screen.Scope{Key: up[len(up)-1].Name}}
	all.Actions = append(all.Actions, value.NewRecord("SetScreenVariable",
		value.Field{Name: "name", Value: value.Str(filled)}, value.Field{Name: "value", Value: value.Bool(true)}))
	for _, t := range field.Answer(text) {
		all.Scope, all.Actions = t.Scope, append(all.Actions, t.Actions...)
		if t.Kind == screen.Enter {
			all.Actions = append(all.Actions, value.NewRecord("Return", value.Field{Name: "value", Value: value.Str(t.Text)}))
		}
	}
	s.Take(screen.Offer{Trigger: all})
}

// mayAct reports whether a screen is more than a display, which need not be worked
// out on every line.
func (s *Session) mayAct(up runner.Screen) bool {
	acts, known := s.acting[up.Name]
	if !known {
		definition := player.ScreenOf(s.Game(), up.Name)
		acts = definition == nil || holdsControls(definition.Body)
		s.acting[up.Name] = acts
	}
	return acts
}

var displayElements = strings.Fields("text label add null bar vbar frame window hbox vbox fixed grid side transform")

func holdsControls(block story.ScreenBlock) bool {
	for node := range block.All() {
		switch n := node.(type) {
		case *story.Element:
			if !slices.Contains(displayElements, n.Kind) {
				return true
			}
		case *story.Use, *story.Transclude:
			return true
		}
	}
	return false
}

// maxGreetings ends a ring of screens that each show the next at once.
const maxGreetings = 1000

// settle runs the `on "show"` actions of the screens that have just come up.
func (s *Session) settle() {
	if s.settled = (screen.Summary{}); s.Interaction().Kind != runner.CallScreen && !slices.ContainsFunc(s.State().Screens, s.mayAct) {
		return
	}
	for range maxGreetings {
		s.settled = s.Screens()
		pending := s.settled.OnShow
		if len(pending) == 0 || s.Over() {
			return
		}
		s.carryOut(pending[0], false)
	}
}
