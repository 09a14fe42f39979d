package builtin

import (
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

func (t table) addTransforms() {
	for name, p := range map[string][4]float64{ // The position, then the anchor.
		"left": {0, 1, 0, 1}, "center": {0.5, 1, 0.5, 1}, "right": {1, 1, 1, 1},
		"midleft": {0.25, 1, 0.5, 1}, "midright": {0.75, 1, 0.5, 1}, "truecenter": {0.5, 0.5, 0.5, 0.5},
		"topleft": {0, 0, 0, 0}, "top": {0.5, 0, 0.5, 0}, "topright": {1, 0, 1, 0},
		"offscreenleft": {0, 1, 1, 1}, "offscreenright": {1, 1, 0, 1},
	} {
		t[name] = placedAt(p)
	}
	t["fullscreen"] = placedAt([4]float64{0.5, 0.5, 0.5, 0.5}).With("fit", value.Str("cover"))
	t["reset"] = resetting(placedAt([4]float64{}))
	t["default"] = resetting(placedAt([4]float64{0.5, 1, 0.5, 1}))

	t.constructor("Transform", "Transform", "child? function?")
	t.constructor("Position", "Position", "")
	t.constructor("At", "At", "child *transforms")
	t.constructor("position", "position", "absolute? relative?")
	t.derive("absolute", "absolute", func(args *value.Record) (value.Value, error) {
		// A whole number of pixels stays a number, so that sums work.
		if n := args.Number("absolute", 0); n == float64(int32(n)) {
			return value.Int(n), nil
		}
		return value.NewRecord("position", args.Fields...), nil
	})
	t.derive("Pan", "startpos endpos time child? repeat? bounce?", makePan)
	t.addMatrices()
}

// makePan gives the Move that takes the view, not the picture, between two points.
func makePan(args *value.Record) (value.Value, error) {
	pan := value.NewRecord("Motion", args.Fields...).With("period", args.Get("time"))
	for _, name := range [...]string{"startpos", "endpos"} {
		n, _ := Numbers(args.Get(name))
		if len(n) != 2 {
			return nil, expr.Errorf("TypeError", "Pan() argument '%s' must be a tuple of 2 numbers", name)
		}
		pan = pan.With(name, value.Tuple{value.Int(-n[0]), value.Int(-n[1]), value.Int(0), value.Int(0)})
	}
	return pan, nil
}

func placedAt(p [4]float64) *value.Record {
	r := value.NewRecord("Transform")
	for i, name := range [...]string{"xpos", "ypos", "xanchor", "yanchor"} {
		r = r.With(name, value.Float(p[i]))
	}
	return r
}

// resetting makes a transform also undo what earlier ones have left behind.
func resetting(r *value.Record) *value.Record {
	for _, name := range [...]string{"alpha", "zoom", "xzoom", "yzoom"} {
		r = r.With(name, value.Float(1))
	}
	for _, name := range [...]string{"xoffset", "yoffset", "additive", "blur"} {
		r = r.With(name, value.Float(0))
	}
	for _, name := range [...]string{"rotate", "xysize", "fit", "crop", "matrixcolor", "subpixel"} {
		r = r.With(name, value.None)
	}
	return r
}
