package style

import (
	"errors"
	"image/color"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/paint"
	"github.com/novella-vn/novella/internal/text"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// Each error completes the sentence "xpos must be ...".
var (
	errNumber   = errors.New("a number")
	errText     = errors.New("a string")
	errPair     = errors.New("two numbers, as in (10, 20)")
	errSides    = errors.New("two or four numbers")
	errArea     = errors.New("four numbers: x, y, width and height")
	errColor    = errors.New(`a colour, such as "#fa0"`)
	errOutlines = errors.New(`a list such as [(2, "#000", 0, 0)]`)
)

// toNumber reads None as 0, which is how a game's gui variables say "unset".
func toNumber(v value.Value) (float64, error) {
	length, err := toLength(v)
	return length.In(1), err
}

func toLength(v value.Value) (timeline.Length, error) {
	length, ok := timeline.LengthOf(v)
	if !ok && v != value.None {
		return length, errNumber
	}
	return length, nil
}

func toFlag(v value.Value) (bool, error) { return (*value.Heap)(nil).Truth(v), nil }

func toText(v value.Value) (string, error) {
	s, ok := v.(value.Str)
	if !ok && v != value.None {
		return "", errText
	}
	return string(s), nil
}

func toPicture(v value.Value) (value.Value, error) {
	if v == value.None || v == value.Bool(false) {
		return nil, nil
	}
	return v, nil
}

func toColor(v value.Value) (color.NRGBA, error) {
	if c, ok := builtin.ColorOf(v); ok {
		return c, nil
	}
	return color.NRGBA{}, errColor
}

func toOutlines(v value.Value) ([]text.Outline, error) {
	items, ok := v.(value.Tuple)
	if !ok && v != value.None {
		return nil, errOutlines
	}
	return paint.Outlines(items), nil
}
