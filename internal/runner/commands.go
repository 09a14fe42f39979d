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

func (m *machine) runCommand(s *story.Run) (err error) {
	command, ok := m.game.source.Commands[s.Command]
	if !ok {
		return diag.Errorf(s.Span, "unknown-command", "no command %q is registered from Go", s.Command).
			Suggest(s.Command, m.game.Commands())
	}
	args, err := m.thread.EvalArgs(s.Args, nil)
	if err != nil {
		return err
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the command %q panicked: %v", s.Command, cause)
		}
	}()
	result, err := command(&m.thread, args)
	if err != nil {
		return err
	}
	if result == nil {
		result = value.None
	}
	return m.Set("_return", result)
}
