package runner

import (
	"fmt"
	"slices"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// Command is code that a `run` statement calls. It reaches the story's
// variables through the thread's Host. Its result, of which nil means None, is
// left in _return.
type Command func(t *expr.Thread, args expr.Arguments) (value.Value, error)

// Commands returns the names that `run` knows, sorted.
func (g *Game) Commands() []string {
	return slices.Compact(slices.Sorted(slices.Values(append(sortedKeys(g.source.Commands), sortedKeys(g.Scripts().Functions)...))))
}

// UnknownCommand returns the error for running a name at some place, or nil if `run` knows it.
func (g *Game) UnknownCommand(span diag.Span, name string) *diag.Diagnostic {
	if g.command(name) != nil {
		return nil
	}
	return diag.Errorf(span, "unknown-command", "%q is neither a function of an object script nor a command registered from Go", name).
		Suggest(name, g.Commands())
}

func (g *Game) command(name string) Command {
	if command, ok := g.source.Commands[name]; ok {
		return command
	}
	return g.Scripts().Functions[name].Call
}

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
	if unknown := m.game.UnknownCommand(s.Span, s.Command); unknown != nil {
		return unknown
	}
	args, err := m.thread.EvalArgs(s.Args, nil)
	if err != nil {
		return err
	}
	return m.callCommand(s.Command, args)
}

// runAction leaves _return alone, which the story may be about to read.
func (m *machine) runAction(a *value.Record, _ Deed) error {
	name := a.Text("function", "")
	if unknown := m.game.UnknownCommand(diag.Span{}, name); unknown != nil {
		return unknown
	}
	_, err := m.resultOf(name, passedOn(a, "function"))
	return err
}

func (m *machine) callCommand(name string, args expr.Arguments) error {
	result, err := m.resultOf(name, args)
	if err != nil {
		return err
	}
	return m.Set("_return", orNone(result))
}

func (m *machine) resultOf(name string, args expr.Arguments) (_ value.Value, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the command %q panicked: %v", name, cause)
		}
	}()
	return m.game.command(name)(&m.thread, args)
}
