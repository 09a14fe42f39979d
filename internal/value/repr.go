package value

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Str returns Python's str(v), ending in "..." if v is past the limits.
func (h *Heap) Str(v Value) string { return orCutShort(h.StrWithin(v, new(ampleBudget))) }

// Repr returns Python's repr(v), ending in "..." if v is past the limits.
func (h *Heap) Repr(v Value) string { return orCutShort(h.ReprWithin(v, new(ampleBudget))) }

func orCutShort(s string, err error) string {
	if err != nil {
		return s + "..."
	}
	return s
}

// StrWithin is Str with a budget, and an error for a value past the limits.
func (h *Heap) StrWithin(v Value, budget *Budget) (string, error) {
	switch v := v.(type) {
	case Str:
		return string(v), nil
	case Int:
		return strconv.FormatInt(int64(v), 10), nil
	case *Record:
		if name, ok := v.Get("name").(Str); ok {
			return string(name), nil
		}
	}
	return h.ReprWithin(v, budget)
}

// ReprWithin is Repr with a budget, and an error for a value past the limits.
func (h *Heap) ReprWithin(v Value, budget *Budget) (string, error) {
	p := printer{walk: walk{heap: h, budget: budget}}
	p.print(v, 0)
	return string(p.out), p.err
}

type printer struct {
	walk
	out  []byte
	open []Object // The objects being printed, to notice a cycle.
}

func (p *printer) write(s string) {
	if len(p.out)+len(s) > MaxText {
		p.fail(ErrTooLarge)
	}
	if p.step(0, len(s)/BytesPerStep) {
		p.out = append(p.out, s...)
	}
}

func (p *printer) print(v Value, depth int) {
	if !p.step(depth, 1) {
		return
	}
	switch v := v.(type) {
	case Tuple:
		if len(v) == 1 {
			p.items("(", v, ",)", depth)
		} else {
			p.items("(", v, ")", depth)
		}
	case *Record:
		p.record(v, depth)
	case Object:
		p.object(v, depth)
	default:
		p.write(scalarRepr(v))
	}
}

func scalarRepr(v Value) string {
	switch v := v.(type) {
	case nil, NoneType:
		return "None"
	case Bool:
		if v {
			return "True"
		}
		return "False"
	case Int:
		return strconv.FormatInt(int64(v), 10)
	case Float:
		return v.repr()
	case Str:
		return v.repr()
	case Range:
		if v.Step == 1 {
			return fmt.Sprintf("range(%d, %d)", v.Start, v.Stop)
		}
		return fmt.Sprintf("range(%d, %d, %d)", v.Start, v.Stop, v.Step)
	case Namespace:
		return "<module '" + string(v) + "'>"
	case *Foreign:
	case Function:
		if v.Type() == "type" {
			return "<class '" + v.Reference().Name + "'>"
		}
		return "<function " + v.Reference().Name + ">"
	}
	return "<" + v.Type() + " object>"
}

// each prints n things with commas between them.
func (p *printer) each(open string, n int, closing string, thing func(i int)) {
	p.write(open)
	for i := 0; i < n && p.err == nil; i++ {
		if i > 0 {
			p.write(", ")
		}
		thing(i)
	}
	p.write(closing)
}

func (p *printer) items(open string, items []Value, closing string, depth int) {
	p.each(open, len(items), closing, func(i int) { p.print(items[i], depth+1) })
}

func (p *printer) record(r *Record, depth int) {
	if r == nil {
		p.write("None")
		return
	}
	p.each(r.Kind+"(", len(r.Fields), ")", func(i int) {
		p.write(r.Fields[i].Name + "=")
		p.print(r.Fields[i].Value, depth+1)
	})
}

func (p *printer) object(o Object, depth int) {
	open, closing := "{", "}"
	switch o.(type) {
	case List:
		open, closing = "[", "]"
	case FrozenSet:
		open, closing = "frozenset({", "})"
	case Iterator, Cell:
		p.write(scalarRepr(o))
		return
	}
	if slices.Contains(p.open, o) {
		p.write(open + "..." + closing)
		return
	}
	p.open = append(p.open, o)
	if d, ok := o.(Dict); ok {
		keys, values := p.heap.Entries(d)
		p.each(open, len(keys), closing, func(i int) {
			p.print(keys[i], depth+1)
			p.write(": ")
			p.print(values[i], depth+1)
		})
	} else if items, _ := p.heap.Items(o); len(items) > 0 || open == "[" {
		p.items(open, items, closing, depth)
	} else {
		p.write(o.Type() + "()")
	}
	p.open = p.open[:len(p.open)-1]
}

func (f Float) repr() string {
	x := float64(f)
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return "nan"
	case math.IsInf(x, 1):
		return "inf"
	case math.IsInf(x, -1):
		return "-inf"
	case size >= 1e16 || size < 1e-4 && size > 0:
		return strconv.FormatFloat(x, 'e', -1, 64)
	case x == math.Trunc(x):
		return strconv.FormatFloat(x, 'f', 1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

func (s Str) repr() string {
	quote := '\''
	if strings.Contains(string(s), "'") && !strings.Contains(string(s), `"`) {
		quote = '"'
	}
	var b strings.Builder
	b.WriteRune(quote)
	for _, r := range s {
		switch {
		case r == quote || r == '\\':
			b.WriteByte('\\')
			b.WriteRune(r)
		case unicode.IsPrint(r):
			b.WriteRune(r)
		default:
			b.WriteString(Escape(r))
		}
	}
	b.WriteRune(quote)
	return b.String()
}

// Escape returns r as a backslash escape in a Python string.
func Escape(r rune) string {
	switch {
	case r == '\n':
		return `\n`
	case r == '\r':
		return `\r`
	case r == '\t':
		return `\t`
	case r <= 0xff:
		return fmt.Sprintf(`\x%02x`, r)
	case r <= 0xffff:
		return fmt.Sprintf(`\u%04x`, r)
	}
	return fmt.Sprintf(`\U%08x`, r)
}
