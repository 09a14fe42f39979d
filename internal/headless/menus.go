package headless

import (
	"fmt"
	"slices"

	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/value"
)

// BeginAtMenu opens a menu screen of the game's own, before the story. The story
// begins when the menu starts it or is closed.
func (s *Session) BeginAtMenu(name string) error {
	own := s.ownMenu(name)
	if own == "" {
		return fmt.Errorf("the game has no screen of its own named %q", name)
	}
	if s.Interaction().Kind != runner.Failed {
		s.atMenu = true
		s.view.Refresh(s.Runner)
		s.carryOut(screen.Trigger{Actions: []value.Value{onScreen("Show", own)}}, false)
		s.settle()
	}
	return nil
}

// AtMenu reports whether the story is waiting to be begun from a menu.
func (s *Session) AtMenu() bool { return s.atMenu }

// ownMenu returns the name of the game's version of a menu, or "" if it has none.
func (s *Session) ownMenu(name string) string {
	for _, own := range []string{name, "more_" + name} {
		if s.Game().Story.Screens[own] != nil {
			return own
		}
	}
	return ""
}

// actOnMenu runs actions with the meanings that they have before the story.
func (s *Session) actOnMenu(deed runner.Deed) {
	up := s.State().Screens
	var actions []value.Value
	for _, action := range deed.Actions {
		if record, ok := action.(*value.Record); ok {
			switch record.Kind {
			case "Return", "MainMenu":
				action = value.NewRecord("Start")
			case "Jump", "Call":
				action = value.NewRecord("Start", value.Field{Name: "label", Value: record.Get("label")})
			case "ShowMenu":
				name := record.Text("screen", "")
				if own := s.ownMenu(name); own != "" {
					actions, action = append(actions, hiding(up)...), onScreen("Show", own)
				} else if name == "main_menu" {
					action = value.NewRecord("Start")
				}
			}
		}
		actions = append(actions, action)
	}
	deed.Actions = actions
	others := s.Act(s.view, deed)
	if len(others) == 0 && len(s.State().Screens) == 0 && s.Interaction().Kind == runner.Ended {
		others = append(others, value.NewRecord("Start"))
	}
	if kind := s.Interaction().Kind; kind != runner.Ended {
		// A function has jumped into the story, which keeps the variables that it set.
		if s.atMenu = false; kind != runner.Failed {
			s.view.Refresh(s.Runner)
			s.Act(s.view, runner.Deed{Actions: hiding(up)})
		}
	} else if slices.ContainsFunc(others, func(a *value.Record) bool { return a.Kind == "Start" }) {
		s.atMenu = false
		s.Renew(s.State().Random)
	}
	s.follow(others)
}

func onScreen(action, name string) value.Value {
	return value.NewRecord(action, value.Field{Name: "screen", Value: value.Str(name)})
}

func hiding(up []runner.Screen) []value.Value {
	actions := make([]value.Value, len(up))
	for i, shown := range up {
		actions[i] = onScreen("Hide", shown.Name)
	}
	return actions
}
