package paint

import (
	"slices"
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// branch returns the first image of a switch whose condition holds.
func (j *job) branch(r *value.Record, c Context) value.Value {
	parts := items(r, "parts")
	for i := 0; i+1 < len(parts); i += 2 {
		condition, isText := parts[i].(value.Str)
		var chosen bool
		switch {
		case !isText:
			chosen = parts[i] == value.None || (*value.Heap)(nil).Truth(parts[i])
		case r.Kind == "ShowingSwitch":
			chosen = j.stage.Showing(strings.Fields(string(condition)), r.Text("layer", ""))
		default:
			chosen = j.holds(j.condition(string(condition)), c.Locals)
		}
		if chosen {
			return parts[i+1]
		}
	}
	return nil
}

// condition returns the expression that a string holds, or nil.
func (j *job) condition(code string) *expr.Expr {
	return j.conditions.get(code, func() *expr.Expr {
		e, fault := expr.Dialect{LowercaseConstants: true}.ParseExpr(diag.NewSource("ConditionSwitch", code).Whole())
		if fault != nil {
			j.warnf("in the condition %q: %s", code, fault.Message)
			return nil
		}
		return e
	})
}

func (j *job) holds(condition *expr.Expr, locals expr.Locals) bool {
	if condition == nil {
		return false
	}
	thread := j.world.Thread()
	v, err := thread.Eval(condition, locals)
	if err != nil {
		j.warnf("%s: in the condition %q: %v", condition.Span().Position(), condition, err)
		return false
	}
	return thread.Heap.Truth(v)
}

// computed draws a DynamicDisplayable: an expression that gives an image, or a
// function of the time that gives one and how soon to ask again.
func (j *job) computed(r *value.Record, c Context) Drawing {
	thread := j.world.Thread()
	var result value.Value
	var err error
	if code, ok := r.Get("function").(value.Str); ok {
		if e := j.condition(string(code)); e != nil {
			result, err = thread.Eval(e, c.Locals)
			result = value.Tuple{result, value.None}
		}
	} else if f := r.Get("function"); f != nil {
		now := value.Float(c.Time.Seconds())
		result, err = thread.Call(f, expr.Arguments{
			Positional: slices.Concat(value.Tuple{now, now}, items(r, "arguments")),
			Keywords: slices.DeleteFunc(slices.Clone(r.Fields), func(f value.Field) bool {
				return f.Name == "function" || f.Name == "arguments"
			}),
		})
	}
	if err != nil {
		j.warnf("in a DynamicDisplayable: %v", err)
		return nothing
	}
	pair, _ := thread.Heap.Freeze(result).(value.Tuple)
	if len(pair) != 2 {
		j.warnf("the function of a DynamicDisplayable must return an image and a delay")
		return nothing
	}
	d := j.draw(pair[0], c)
	if delay, ok := value.Number(pair[1]); ok {
		d.Next = min(d.Next, c.Time+timeline.Seconds(delay))
	}
	return d
}

// animation draws images that each stay for the time after it. They repeat
// unless the last has no time.
func (j *job) animation(r *value.Record, c Context) Drawing {
	parts := items(r, "parts")
	stay := func(i int) time.Duration {
		seconds, _ := value.Number(parts[i+1])
		return timeline.Seconds(seconds)
	}
	var start, length time.Duration
	for i := 0; i+1 < len(parts); i += 2 {
		length = delayed(length, stay(i))
	}
	if len(parts)%2 == 0 && length > 0 {
		start = c.Time - c.Time%length
	}
	for i := 0; i < len(parts); i += 2 {
		end := display.Never
		if i+1 < len(parts) && length > 0 {
			end = delayed(start, stay(i))
		}
		if c.Time < end {
			d := j.draw(parts[i], c.later(start))
			d.Next = min(delayed(d.Next, start), end)
			return d
		}
		start = end
	}
	return nothing
}
