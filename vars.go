package novella

import (
	"fmt"
	"reflect"
	"runtime"

	"github.com/novella-vn/novella/internal/bridge"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// Vars is the story's variables, and the parameters of the function that it was
// given to, until that function returns. What is set here saves and rolls back;
// what the function changes elsewhere does not.
//
// A wrong use, such as reading a variable that is not set or has another type,
// ends the function with a story error at that line.
type Vars struct {
	thread   *expr.Thread // Nil once the function has returned.
	params   expr.Locals
	readOnly string // What the function is, if it may only read.
}

// Get returns a copy of a variable.
func (v *Vars) Get(name string) any { return v.goValue(v.get(name)) }

// Bool reports whether a variable is true, as a condition would.
func (v *Vars) Bool(name string) bool {
	found := v.get(name)
	return v.thread.Heap.Truth(found)
}

// Int returns a variable that holds a whole number.
func (v *Vars) Int(name string) int { return int(typed[value.Int](v, name, "a whole number")) }

// Float returns a variable that holds any number.
func (v *Vars) Float(name string) float64 {
	if n, ok := v.get(name).(value.Int); ok {
		return float64(n)
	}
	return float64(typed[value.Float](v, name, "a number"))
}

// String returns a variable that holds text.
func (v *Vars) String(name string) string { return string(typed[value.Str](v, name, "text")) }

// Set gives a variable a value. A condition and the layout of a screen, which run
// any number of times, may not.
func (v *Vars) Set(name string, to any) {
	x := v.storyValue(to)
	if v.readOnly != "" {
		panic(misuse(fmt.Sprintf("%s cannot set %s, because it runs any number of times", v.readOnly, name)))
	}
	if _, ok := v.params[name]; ok {
		v.params[name] = x
		return
	}
	target, fault := dialect.ParseTarget(diag.NewSource("", valid(string(Var(name)))).Whole())
	if fault != nil {
		panic(misuse(fault.Message))
	}
	check(v.thread.Assign(target, x, nil))
}

// Eval returns the value of an expression. Draw chances with it, as in
// Eval("random(1, 6)"), so that rolling back does not draw again.
func (v *Vars) Eval(e Expr) any { return v.goValue(v.eval(e)) }

func typed[T value.Value](v *Vars, name, want string) T {
	found := v.get(name)
	x, ok := found.(T)
	if !ok {
		panic(misuse(fmt.Sprintf("%s is %s, not %s", name, v.thread.Heap.Repr(found), want)))
	}
	return x
}

func (v *Vars) inUse() *expr.Thread {
	if v.thread == nil {
		panic(misuse("novella: Vars or Live used outside the function that it was given to"))
	}
	return v.thread
}

func (v *Vars) get(name string) value.Value {
	host := v.inUse().Host
	if x, ok := v.params[name]; ok {
		return x
	}
	if x, ok := host.Get(name); ok {
		return x
	}
	return v.eval(Var(name)) // It may be a field; if not, the error suggests a spelling.
}

func (v *Vars) eval(e Expr) value.Value {
	parsed, problem := e.parse()
	valid(problem)
	x, err := v.inUse().Eval(parsed, v.params)
	check(err)
	return x
}

func (v *Vars) storyValue(of any) value.Value {
	v.inUse()
	if x, ok := scalar(reflect.ValueOf(of)); ok {
		return x
	}
	return v.eval(Value(of))
}

func (v *Vars) goValue(x value.Value) any {
	copied, err := bridge.GoValue(v.thread.Heap, x)
	check(err)
	return copied
}

// misuse is the panic that ends the author's function when it uses Vars wrongly.
type misuse string

func (m misuse) Error() string { return string(m) }

func check(err error) {
	if err != nil {
		panic(misuse(err.Error()))
	}
}

// valid returns text unless it holds a mistake.
func valid(text string) string {
	if message := mistakeIn(text); message != "" {
		panic(misuse(message))
	}
	return text
}

// maxFrames is how much of the stack of a panic is read.
const maxFrames = 16

// run calls the author's code, and makes a story error of a panic in it.
func (v *Vars) run(t *expr.Thread, code func() error) (err error) {
	v.thread = t
	defer func() {
		v.thread = nil
		switch cause := recover().(type) {
		case nil:
		case *diag.Diagnostic:
			err = cause
		case misuse:
			err = errorOnStack(string(cause))
		default:
			err = errorOnStack(fmt.Sprintf("panic: %v", cause))
		}
	}()
	return code()
}

// errorOnStack returns an error at the author's line that is panicking. It has no
// place, and so takes the statement's, if the author's function had returned.
func errorOnStack(message string) error {
	d := diag.Errorf(diag.Span{}, "story-error", "%s", message)
	stack := make([]uintptr, maxFrames)
	for i, place := range authorFrames(stack[:runtime.Callers(1, stack)]) {
		if i == 0 {
			d.Span = spanAt(place)
		} else {
			d = d.Note(spanAt(place), "called from here")
		}
	}
	return d
}
