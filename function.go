package novella

import (
	"fmt"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// Command registers a command for [Run], and for the run statement of scripts.
// Parameters follow the name, as in "roll(count, sides=6)", and are read from v.
// The result is left in the variable _return; an error is a story error.
func (g *Game) Command(signature string, command func(v *Vars) (any, error)) {
	s := parseSignature("a command", signature)
	if !g.register("command", s, command == nil) {
		return
	}
	if g.commands == nil {
		g.commands = map[string]runner.Command{}
	}
	g.commands[s.name] = func(t *expr.Thread, args expr.Arguments) (result value.Value, err error) {
		if err := t.Fits(s.name, s.params, args); err != nil {
			return nil, err
		}
		params, err := t.Bind(s.params, args, nil)
		if err != nil {
			return nil, err
		}
		v := &Vars{params: localsOf(params)}
		err = v.run(t, func() error {
			returned, err := command(v)
			if err != nil {
				return fmt.Errorf("the command %q failed: %w", s.name, err)
			}
			result = v.storyValue(returned)
			return nil
		})
		return result, err
	}
}

// Condition returns a condition that Go decides. Its name stands for it in saves
// and in the printed script. It should depend on v alone, or rollback and loading
// will not give what the player saw.
func (g *Game) Condition(name string, holds func(v *Vars) bool) Expr {
	return Expr(g.function(name, holds == nil, "a condition", func(v *Vars) value.Value { return value.Bool(holds(v)) }))
}

// Effect returns a statement that changes the story's variables from Go. Its name
// stands for it in saves and in the printed script.
func (g *Game) Effect(name string, effect func(v *Vars)) Statement {
	return statement("$", g.function(name, effect == nil, "", func(v *Vars) value.Value {
		effect(v)
		return value.None
	}))
}

// function registers a condition or an effect, and returns the call of it.
func (g *Game) function(name string, isNil bool, readOnly string, code func(*Vars) value.Value) string {
	if !g.register("function", signature{name: name, text: word("a condition or an effect", name)}, isNil) {
		return "None"
	}
	return g.addFunction(story.GoNamespace+"."+name, readOnly, code) + "()"
}

// word is identifier for a name with no dots.
func word(what, name string) string {
	if strings.Contains(name, ".") {
		return mistake("%q cannot name %s: it has a dot", name, what)
	}
	return identifier(what, name)
}

// addFunction lets the story call code by a name, which it returns. Keyword
// arguments are its parameters.
func (g *Game) addFunction(name, readOnly string, code func(*Vars) value.Value) string {
	if g.functions == nil {
		g.functions = map[string]value.Value{story.GoNamespace: value.Namespace(story.GoNamespace)}
	}
	g.functions[name] = &expr.Builtin{Name: name, Func: func(t *expr.Thread, args expr.Arguments) (value.Value, error) {
		return (&Vars{params: localsOf(args.Keywords), readOnly: readOnly}).call(t, code)
	}}
	return name
}

// call is run for code that gives a value.
func (v *Vars) call(t *expr.Thread, code func(*Vars) value.Value) (result value.Value, err error) {
	err = v.run(t, func() error {
		result = code(v)
		return nil
	})
	return result, err
}

// register claims a name for some Go code, and reports whether all is well.
func (g *Game) register(kind string, s signature, isNil bool) bool {
	at, key := here(), kind+" "+s.name
	first, taken := g.places[key]
	switch message := mistakeIn(s.text); {
	case message != "":
		g.faults.Add(at.errorf("%s", message))
	case isNil:
		g.faults.Add(at.errorf("the function for %q is nil", s.name))
	case taken:
		g.faults.Add(at.errorf("the %s %q is registered twice: here and at %s", kind, s.name, first.position()))
	default:
		if g.places == nil {
			g.places = map[string]site{}
		}
		g.places[key] = at
		return true
	}
	return false
}

func localsOf(fields []value.Field) expr.Locals {
	locals := make(expr.Locals, len(fields))
	for _, f := range fields {
		locals[f.Name] = f.Value
	}
	return locals
}
