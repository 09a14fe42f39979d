package expr

import (
	"math"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/value"
)

// Core is a Thread as code compiled from another language sees it. Such code shares the
// thread's heap, host, budget and call stack, and never reaches CPython. A method that
// fails does not return: it unwinds to [Thread.Run].
type Core Thread

// Run runs compiled code.
func (t *Thread) Run(code func(*Core) value.Value) (_ value.Value, err error) {
	defer t.leave(t.enter(), &err)
	t.at = nil
	return code((*Core)(t)), nil
}

// At says where a failure would be from now on.
func (c *Core) At(span *diag.Span) { c.at = span }

// Spend takes steps from the budget.
func (c *Core) Spend(steps int) { (*Thread)(c).spend(steps) }

// Check fails with err, unless it is nil.
func (c *Core) Check(err error) { (*Thread)(c).pass(err) }

// Grow pays for adding n items to a list of some length.
func (c *Core) Grow(length, n int) { (*Thread)(c).grow(length, n) }

// NewList pays for a list and returns it.
func (c *Core) NewList(items []value.Value) value.List { return (*Thread)(c).newList(items) }

// Write pays for adding s to b, and adds it.
func (c *Core) Write(b *strings.Builder, s string) { (*Thread)(c).write(b, s) }

// Call runs the body of a function, which is called from depth levels within its caller.
func (c *Core) Call(function string, depth int, body func()) {
	t, at := (*Thread)(c), c.at
	if t.depth += depth; len(t.calls) >= maxCallDepth || t.depth > maxEvalDepth {
		t.fail("RecursionError", "maximum recursion depth exceeded")
	}
	t.calls = append(t.calls, Frame{function, t.place()})
	body()
	t.at, t.depth, t.calls = at, t.depth-depth, t.calls[:len(t.calls)-1]
}

// Reals returns the functions of one float that give the same bits on every platform.
// Outside its domain each gives NaN or an infinity.
func Reals() map[string]func(float64) float64 {
	logarithm := func(of func(float64) float64) func(float64) float64 {
		return func(x float64) float64 {
			if x == 0 {
				return math.Inf(-1)
			}
			return of(x)
		}
	}
	return map[string]func(float64) float64{
		"sqrt": math.Sqrt, "exp": exp, "log": logarithm(log), "log10": logarithm(func(x float64) float64 { return logIn(x, 10) }),
		"sin": sin, "cos": cos, "tan": tan, "asin": asin, "acos": acos, "atan": func(x float64) float64 { return atan2(x, 1) },
	}
}

// Pow is [math.Pow], with the same bits on every platform.
func Pow(x, y float64) float64 { return pow(x, y) }

// Atan2 is [math.Atan2], with the same bits on every platform.
func Atan2(y, x float64) float64 { return atan2(y, x) }
