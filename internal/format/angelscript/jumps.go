package angelscript

import (
	"slices"

	"github.com/novella-vn/novella/internal/runner"
)

// findJumps gives each routine a way to find the labels that it may go to.
func (c *compiler) findJumps() {
	functions, handlers := c.functions, c.handlers
	named := func(name string) []*function {
		if handler := handlers[name]; handler != nil {
			return []*function{handler}
		}
		return functions[name]
	}
	for _, routines := range [...]map[string]runner.Routine{c.scripts.Functions, c.scripts.Handlers} {
		for name, routine := range routines {
			routine.Jumps = func() []runner.Mention { return jumpsFrom(named(name), named) }
			routines[name] = routine
		}
	}
}

func jumpsFrom(first []*function, named func(string) []*function) (jumps []runner.Mention) {
	met := map[*function]bool{}
	for pending := slices.Clone(first); len(pending) > 0; pending = pending[1:] {
		fn := pending[0]
		if met[fn] {
			continue
		}
		met[fn], pending = true, append(pending, fn.calls...)
		for _, m := range fn.mentions {
			if m.Of == runner.ALabel {
				jumps = append(jumps, m)
			}
			if m.Of == runner.AHandler {
				pending = append(pending, named(m.Name)...)
			}
		}
	}
	return jumps
}
