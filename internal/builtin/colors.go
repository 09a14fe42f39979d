package builtin

import (
	"fmt"
	"image/color"
	"math"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/value"
)

// ColorOf reads a colour: text such as "#e8b45a", or a tuple of red, green, blue
// and perhaps alpha from 0 to 255.
func ColorOf(v value.Value) (color.NRGBA, bool) {
	switch v := v.(type) {
	case value.Str:
		return markup.ParseColor(string(v))
	case value.Tuple:
		if c, ok := Numbers(v); ok && (len(c) == 3 || len(c) == 4) {
			c = append(c, 255)
			return color.NRGBA{channel(c[0]), channel(c[1]), channel(c[2]), channel(c[3])}, true
		}
	}
	return color.NRGBA{}, false
}

func channel(n float64) uint8 { return uint8(min(max(math.Round(n), 0), 255)) }

// maxMagnitude bounds what Numbers gives, so that no product of a few is infinite.
const maxMagnitude = 1e9

// Numbers reads a tuple of finite numbers.
func Numbers(v value.Value) ([]float64, bool) {
	items, ok := v.(value.Tuple)
	numbers := make([]float64, len(items))
	for i := 0; i < len(items) && ok; i++ {
		numbers[i], ok = value.Number(items[i])
		ok = ok && !math.IsNaN(numbers[i]) && !math.IsInf(numbers[i], 0)
		numbers[i] = min(max(numbers[i], -maxMagnitude), maxMagnitude)
	}
	if !ok {
		return nil, false
	}
	return numbers, true
}

// derive adds a function of the fields that its arguments give, as [table.constructor] reads them.
func (t table) derive(name, signature string, f func(args *value.Record) (value.Value, error)) {
	t.function(name, func(thread *expr.Thread, args expr.Arguments) (value.Value, error) {
		fields, err := bindFields(name, signature, args)
		if err != nil {
			return nil, err
		}
		return f(thread.Heap.Freeze(value.NewRecord(name, fields...)).(*value.Record))
	})
}

// colorArgument reads a field that must be a colour.
func colorArgument(args *value.Record, name string, fallback value.Value) (color.NRGBA, error) {
	v := args.Get(name)
	if v == nil {
		v = fallback
	}
	c, ok := ColorOf(v)
	if !ok {
		return c, expr.Errorf("ValueError", "%s(): %s is not a colour", args.Kind, (*value.Heap)(nil).Repr(v))
	}
	return c, nil
}

// makeColor is Color(), which gives the text that stands for the colour.
func makeColor(args *value.Record) (value.Value, error) {
	if rgb, _ := Numbers(args.Get("rgb")); len(rgb) == 3 {
		args = args.With("color", value.Tuple{value.Float(255 * rgb[0]), value.Float(255 * rgb[1]), value.Float(255 * rgb[2])})
	}
	c, err := colorArgument(args, "color", value.None)
	if err != nil {
		return nil, err
	}
	alpha := channel(float64(c.A) * args.Number("alpha", 1))
	return value.Str(fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, alpha)), nil
}
