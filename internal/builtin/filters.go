package builtin

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// filter turns the arguments of a call into transform properties.
type filter func(args *value.Record) ([]value.Field, error)

// addFilters adds the functions that give a picture changed in one way, under
// their plain names and under Ren'Py's.
func (t table) addFilters() {
	for _, prefix := range [...]string{"", "im."} {
		t.filter(prefix+"Scale", "child width height", func(args *value.Record) ([]value.Field, error) {
			return []value.Field{{Name: "size", Value: value.Tuple{args.Get("width"), args.Get("height")}}}, nil
		})
		t.filter(prefix+"Blur", "child radius yradius?", func(args *value.Record) ([]value.Field, error) {
			return []value.Field{{Name: "blur", Value: args.Get("radius")}}, nil
		})
		t.colorFilter(prefix+"Grayscale", greyRecipe())
	}
	t.filter("Flip", "child horizontal? vertical?", flipFilter(true))
	t.filter("im.Flip", "child horizontal? vertical?", flipFilter(false))
	t.filter("Crop", "rect child", cropFilter)
	t.filter("LiveCrop", "rect child", cropFilter)
	t.filter("Flatten", "child", func(*value.Record) ([]value.Field, error) { return nil, nil })
	t.filter("im.Crop", "child rect y? w? h?", cropFilter)
	t.filter("im.FactorScale", "child width height?", func(args *value.Record) ([]value.Field, error) {
		x := args.Number("width", 1)
		return []value.Field{{Name: "xzoom", Value: value.Float(x)}, {Name: "yzoom", Value: value.Float(args.Number("height", x))}}, nil
	})
	t.filter("im.MatrixColor", "child matrix", func(args *value.Record) ([]value.Field, error) {
		if _, ok := ColorMatrix(args.Get("matrix")); !ok {
			return nil, expr.Errorf("TypeError", "im.MatrixColor() takes a colour matrix, not %s", args.Get("matrix").Type())
		}
		return []value.Field{{Name: "matrixcolor", Value: args.Get("matrix")}}, nil
	})
	t.colorFilter("Greyscale", greyRecipe())
	t.colorFilter("Sepia", sepiaRecipe())
	t.colorFilter("Tint", tintRecipe())
	t.colorFilter("im.Color", tintRecipe())
	t.colorFilter("Brightness", brightnessRecipe())
	t.colorFilter("im.Alpha", recipe{"alpha", func(args *value.Record) (Matrix, error) {
		return diagonal(1, 1, 1, args.Number("alpha", 1)), nil
	}})
	t.colorFilter("im.Recolor", recipe{"rmul? gmul? bmul? amul?", func(args *value.Record) (Matrix, error) {
		factor := func(name string) float64 { return args.Number(name, 255) / 255 }
		return diagonal(factor("rmul"), factor("gmul"), factor("bmul"), factor("amul")), nil
	}})
	t.colorFilter("im.Sepia", recipe{"tint? desat?", func(args *value.Record) (Matrix, error) {
		tint := triple(args, "tint", [3]float64{1, 0.94, 0.76})
		return saturation(0, triple(args, "desat", luma)).then(diagonal(tint[0], tint[1], tint[2], 1)), nil
	}})
	t.derive("im.AlphaMask", "child mask", func(args *value.Record) (value.Value, error) {
		return value.NewRecord("AlphaMask", args.Fields...).With("by_red", value.Bool(true)), nil
	})
}

// filter adds a function that gives its child with the properties that f returns
// and the keywords that are not in the signature.
func (t table) filter(name, signature string, f filter) {
	consumed := append(strings.Fields(strings.ReplaceAll(signature, "?", "")), "bilinear")
	t.derive(name, signature, func(args *value.Record) (value.Value, error) {
		properties, err := f(args)
		if err != nil {
			return nil, err
		}
		rest := slices.DeleteFunc(slices.Clone(args.Fields), func(f value.Field) bool {
			return slices.Contains(consumed, f.Name)
		})
		return filtered(args.Get("child"), append(rest, properties...)...), nil
	})
}

// filtered returns a picture changed by transform properties. It is no transform
// itself, so that `show expression` gives it the default position.
func filtered(child value.Value, properties ...value.Field) *value.Record {
	return value.NewRecord("Filter", value.Field{Name: "child", Value: child},
		value.Field{Name: "transforms", Value: value.Tuple{value.NewRecord("Transform", properties...)}})
}

func (t table) colorFilter(name string, r recipe) {
	t.filter(name, "child "+r.signature, func(args *value.Record) ([]value.Field, error) {
		m, err := r.make(args)
		return []value.Field{{Name: "matrixcolor", Value: m.record(matrixKind)}}, err
	})
}

// flipFilter mirrors a picture. With no direction given it does so from left to
// right if sideways holds, and otherwise not at all.
func flipFilter(sideways bool) filter {
	return func(args *value.Record) ([]value.Field, error) {
		var properties []value.Field
		vertical := args.Flag("vertical", false)
		if args.Flag("horizontal", sideways && !vertical) {
			properties = append(properties, value.Field{Name: "xzoom", Value: value.Float(-1)})
		}
		if vertical {
			properties = append(properties, value.Field{Name: "yzoom", Value: value.Float(-1)})
		}
		return properties, nil
	}
}

func cropFilter(args *value.Record) ([]value.Field, error) {
	rect := args.Get("rect")
	if args.Get("y") != nil && args.Get("w") != nil && args.Get("h") != nil {
		rect = value.Tuple{rect, args.Get("y"), args.Get("w"), args.Get("h")}
	}
	if n, _ := Numbers(rect); len(n) != 4 {
		return nil, expr.Errorf("TypeError", "%s() takes a rectangle as (x, y, width, height)", args.Kind)
	}
	return []value.Field{{Name: "crop", Value: rect}}, nil
}
