package runner

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/python"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// CPython says what may be done for a game whose blocks need real Python.
type CPython struct {
	Allowed     bool   // Even if the game does not set config.python.
	Interpreter string // Empty for the machine's own.
	// Withheld defines the game without it, as far as that goes, for tools that run nothing.
	Withheld bool
}

// UsesCPython reports whether the game's blocks need real Python.
func (g *Game) UsesCPython() bool { return g.needsCPython != nil }

// StopCPython ends the game's real Python, which fails the statement that it is running.
// It starts again when it is next needed. Any goroutine may call this.
func (g *Game) StopCPython() {
	if g.cpython != nil {
		g.cpython.Close()
	}
}

// MayUseCPython reports whether the game, or whoever runs it, has opted into real Python.
func (g *Game) MayUseCPython() bool {
	return g.source.CPython.Allowed || slices.ContainsFunc(g.source.Story.Definitions, func(d story.Definition) bool {
		def, ok := d.(*story.Define)
		if !ok || def.Name != "config.python" {
			return false
		}
		v, _ := def.Value.Literal()
		return v == value.Value(value.Bool(true))
	})
}

// pythonOf yields each python block and $ line outside screens.
func pythonOf(s *story.Story) iter.Seq[*story.Python] {
	return func(yield func(*story.Python) bool) {
		var bodies []story.Block
		for _, d := range s.Definitions {
			if init, ok := d.(*story.InitBlock); ok {
				bodies = append(bodies, init.Body)
			}
		}
		for _, script := range s.Scripts {
			bodies = append(bodies, script.Body)
		}
		for _, body := range bodies {
			for statement := range body.All() {
				if p, ok := statement.(*story.Python); ok && !yield(p) {
					return
				}
			}
		}
	}
}

// firstNeed returns the first thing in a story that needs CPython, or nil.
func firstNeed(s *story.Story) *diag.Diagnostic {
	var own map[string]bool
	defined := func(name string) bool {
		if own == nil {
			own = ownNames(s)
		}
		return own[name]
	}
	for p := range pythonOf(s) {
		if need := cmp.Or(p.Code.Unsupported(), p.Code.Lacks(defined)); need != nil {
			return need
		}
	}
	for _, d := range s.Definitions {
		var need *diag.Diagnostic
		switch d := d.(type) {
		case *story.Define:
			need = d.Value.Lacks(defined)
		case *story.Default:
			need = d.Value.Lacks(defined)
		}
		if need != nil {
			return need
		}
	}
	for _, script := range s.Scripts {
		if len(script.ScreenNeeds) > 0 {
			return script.ScreenNeeds[0]
		}
	}
	return nil
}

// ownNames returns the variables that a story defines or assigns.
func ownNames(s *story.Story) map[string]bool {
	names := map[string]bool{}
	for p := range pythonOf(s) {
		for _, name := range p.Code.Assigned() {
			names[name] = true
		}
	}
	for _, d := range s.Definitions {
		switch d := d.(type) {
		case *story.Define:
			names[d.Name] = true
		case *story.Default:
			names[d.Name] = true
		}
	}
	return names
}

// startCPython starts real Python if the game needs it, or says why it cannot.
func (g *Game) startCPython() *diag.Diagnostic {
	need := firstNeed(g.Story)
	if g.needsCPython = need; need == nil {
		return nil
	}
	if !g.MayUseCPython() {
		return diag.Errorf(need.Span, need.Code, "%s. CPython can reach your files and the network, so the game has to opt in: "+
			"add `define config.python = True`, or run it with --python", need.Message)
	}
	var blocks []*story.Python
	for p := range pythonOf(g.Story) {
		if needsWorker(p) {
			blocks = append(blocks, p)
		}
	}
	var unreadable *diag.Diagnostic
	if g.PythonModules, unreadable = python.Modules(g.Assets, blocks); unreadable != nil || g.source.CPython.Withheld {
		return unreadable
	}
	var err error
	g.cpython, err = python.Open(g.source.CPython.Interpreter, blocks, g.PythonModules, g.resolver)
	if _, inScript := errors.AsType[*expr.Error](err); inScript {
		return diagnose(err, need.Span, "failed-definition")
	} else if err != nil {
		return diag.Errorf(need.Span, "no-python", "this game needs CPython, but %v", err)
	}
	return nil
}

// needsWorker reports whether a game that uses CPython runs a statement there.
func needsWorker(s *story.Python) bool { return s.Block || s.Code.Unsupported() != nil }

// sealCPython ends the definitions for real Python.
func (d *definer) sealCPython() {
	switch g := d.game; {
	case g.cpython != nil && !g.cpython.Lost():
		if err := g.cpython.Seal(); err != nil {
			d.faults.Add(diagnose(err, g.needsCPython.Span, "no-python"))
		}
		if d.faults.HasErrors() {
			g.cpython.Close()
		}
	case g.cpython == nil && g.UsesCPython(): // Any definition may have failed for want of it.
		d.faults = slices.DeleteFunc(d.faults, func(f *diag.Diagnostic) bool { return f.Code == "failed-definition" })
	}
}

// connect gives a machine the game's real Python, if it has any.
func (m *machine) connect(link *python.Link) {
	if m.cpython, m.thread.CPython = link, nil; link != nil {
		m.thread.CPython = link
	}
}

// print shows what Python prints, once: not for each layout, nor when a statement runs again.
func (m *machine) print(line string) {
	if !m.scratch && m.replied == len(m.replies) && !m.game.source.CPython.Withheld {
		fmt.Fprintln(os.Stderr, diag.Printable(line))
	}
}

func (m *machine) python(s *story.Python) error {
	if s.Store != "" {
		m.declareNamespace(s.Store + ".")
	}
	if m.cpython != nil && needsWorker(s) {
		return m.cpython.Run(&m.thread, s)
	}
	var locals expr.Locals
	if s.Hide {
		locals = expr.Locals{}
	}
	return m.thread.Exec(s.Code, locals)
}

// Resolver returns what finds the functions that a save names among the game's own,
// and refuses a Python object that is not of an allowed type.
func (g *Game) Resolver() value.Resolver {
	return func(r *value.Reference) (value.Value, bool) {
		if r.Kind != value.ForeignKind {
			return g.resolver(r)
		}
		if g.cpython == nil {
			return value.Refusal{Reason: errors.New("it holds a Python object, and the game does not use CPython")}, true
		}
		if err := g.cpython.Check(r.Name); err != nil {
			return value.Refusal{Reason: fmt.Errorf("its %s is refused: %w", value.ForeignKind, err)}, true
		}
		return nil, false
	}
}
