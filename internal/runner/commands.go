package runner

import (
	"fmt"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// Command is Go code that a `run` statement calls. It reaches the story's
// variables through the thread's Host. Its result, of which nil means None, is
// left in _return.
type Command func(t *expr.Thread, args expr.Arguments) (value.Value, error)

// Commands returns the names that `run` knows, sorted.
func (g *Game) Commands() []string { return sortedKeys(g.source.Commands) }

// eventCommand is the command that send_event calls, if Go has registered it.
const eventCommand = "event"

func (t functionTable) addEvents() {
	t.do("send_event", "name", func(m *machine, c call) error {
		if _, heard := m.game.source.Commands[eventCommand]; !heard || m.scratch {
			return nil
		}
		return m.callCommand(eventCommand, expr.Arguments{Positional: []value.Value{c.Get("name")}})
	})
}

func (m *machine) runCommand(s *story.Run) error {
	if _, ok := m.game.source.Commands[s.Command]; !ok {
		return diag.Errorf(s.Span, "unknown-command", "no command %q is registered from Go", s.Command).
			Suggest(s.Command, m.game.Commands())
	}
	args, err := m.thread.EvalArgs(s.Args, nil)
	if err != nil {
		return err
	}
	return m.callCommand(s.Command, args)
}

func (m *machine) callCommand(name string, args expr.Arguments) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the command %q panicked: %v", name, cause)
		}
	}()
	result, err := m.game.source.Commands[name](&m.thread, args)
	if err != nil {
		return err
	}
	if result == nil {
		result = value.None
	}
	return m.Set("_return", result)
}
