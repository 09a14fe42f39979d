package builtin

import (
	"image/color"
	"math"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// Matrix gives red, green, blue and alpha, a row each, from the same four (not
// premultiplied, from 0 to 1) and a constant.
type Matrix [4][5]float64

// The kinds of record that are colour matrices, besides a Product of two. In a
// product the right one applies first, except for those of im.matrix. A hue
// keeps its angle, so that it can be animated round the colour wheel.
const (
	matrixKind    = "Matrix"
	oldMatrixKind = "im.matrix"
	hueKind       = "HueMatrix"
)

// maxFactors is how many matrices one product may hold.
const maxFactors = 256

// luma is how much red, green and blue each add to brightness (Rec. 709).
var luma = [3]float64{0.2126, 0.7152, 0.0722}

func diagonal(r, g, b, a float64) Matrix { return Matrix{{0: r}, {1: g}, {2: b}, {3: a}} }

func identity() Matrix { return diagonal(1, 1, 1, 1) }

// ramp multiplies each of red, green and blue by slope and adds base.
func ramp(slope, base float64) Matrix {
	return Matrix{{0: slope, 4: base}, {1: slope, 4: base}, {2: slope, 4: base}, {3: 1}}
}

func saturation(level float64, weights [3]float64) Matrix {
	grey := [5]float64{weights[0], weights[1], weights[2]}
	return Matrix{grey, grey, grey, {3: 1}}.toward(identity(), level)
}

// hue is the hueRotate filter of SVG.
func hue(degrees float64) Matrix {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	m := saturation(cos, [3]float64{0.213, 0.715, 0.072})
	for i, row := range [3][3]float64{{-0.213, -0.715, 0.928}, {0.143, 0.140, -0.283}, {-0.787, 0.715, 0.072}} {
		for j, n := range row {
			m[i][j] += sin * n
		}
	}
	return m
}

// colorize maps black to one colour and white to another.
func colorize(black, white color.NRGBA) Matrix {
	m := diagonal(0, 0, 0, float64(white.A)/255)
	for i, ends := range [3][2]uint8{{black.R, white.R}, {black.G, white.G}, {black.B, white.B}} {
		m[i][i], m[i][4] = (float64(ends[1])-float64(ends[0]))/255, float64(ends[0])/255
	}
	return m
}

// then returns the matrix that applies m and then n.
func (m Matrix) then(n Matrix) Matrix {
	var product Matrix
	for i := range product {
		product[i][4] = n[i][4]
		for j := range product[i] {
			for k := range m {
				product[i][j] += n[i][k] * m[k][j]
			}
		}
	}
	return product
}

func (m Matrix) toward(n Matrix, t float64) Matrix {
	for i := range m {
		for j := range m[i] {
			m[i][j] += (n[i][j] - m[i][j]) * t
		}
	}
	return m
}

func (m Matrix) record(kind string) *value.Record {
	values := make(value.Tuple, 0, 20)
	for _, row := range m {
		for _, n := range row {
			values = append(values, value.Float(n))
		}
	}
	return value.NewRecord(kind, value.Field{Name: "values", Value: values})
}

// ColorMatrix reads a colour matrix.
func ColorMatrix(v value.Value) (Matrix, bool) {
	reader := matrixReader{budget: maxFactors}
	return reader.read(v)
}

type matrixReader struct {
	budget int
	old    bool
}

func (mr *matrixReader) read(v value.Value) (Matrix, bool) {
	r, _ := v.(*value.Record)
	if mr.budget--; mr.budget < 0 {
		return Matrix{}, false
	}
	switch r.Type() {
	case hueKind:
		degrees := r.Number("value", 0)
		return hue(degrees), !math.IsNaN(degrees) && !math.IsInf(degrees, 0)
	case "Product":
		left, okLeft := mr.read(r.Get("left"))
		right, okRight := mr.read(r.Get("right"))
		if mr.old {
			left, right = right, left
		}
		return right.then(left), okLeft && okRight
	case matrixKind, oldMatrixKind:
		mr.old = r.Kind == oldMatrixKind
		v = r.Get("values")
	}
	return matrixOf(v)
}

// matrixOf reads rows of five numbers, or four rows of four. The latter act on
// premultiplied colour, where the last column comes to a constant.
func matrixOf(v value.Value) (m Matrix, ok bool) {
	n, _ := Numbers(v)
	switch len(n) {
	case 20, 25:
		for i := range m {
			m[i] = [5]float64(n[5*i:])
		}
	case 16:
		for i := range 3 {
			m[i] = [5]float64{n[4*i], n[4*i+1], n[4*i+2], 0, n[4*i+3]}
		}
		m[3][3] = n[15]
	default:
		return m, false
	}
	return m, true
}

// BlendMatrices returns the colour matrix the share t of the way from one to
// another. What is no matrix counts as the one that changes nothing.
func BlendMatrices(from, to value.Value, t float64) value.Value {
	a, _ := from.(*value.Record)
	b, _ := to.(*value.Record)
	start, okStart := ColorMatrix(from)
	end, okEnd := ColorMatrix(to)
	switch {
	case b.Type() == hueKind && (a.Type() == hueKind || !okStart):
		degrees := a.Number("value", 0)
		return b.With("value", value.Float(degrees+(b.Number("value", 0)-degrees)*t))
	case a.Type() == "Product" && b.Type() == "Product" && okStart && okEnd:
		return b.With("left", BlendMatrices(a.Get("left"), b.Get("left"), t)).
			With("right", BlendMatrices(a.Get("right"), b.Get("right"), t))
	}
	if !okStart {
		start = identity()
	}
	if !okEnd {
		end = identity()
	}
	if b.Type() == oldMatrixKind {
		return start.toward(end, t).record(oldMatrixKind)
	}
	return start.toward(end, t).record(matrixKind)
}

// recipe makes a matrix from the arguments of a call.
type recipe struct {
	signature string
	make      func(args *value.Record) (Matrix, error)
}

// ofValue is the recipe of a matrix that depends on one number, by default 1.
func ofValue(f func(n float64) Matrix) recipe {
	return recipe{"value?", func(args *value.Record) (Matrix, error) {
		if v := args.Get("value"); v != nil {
			if _, ok := Numbers(value.Tuple{v}); !ok {
				return Matrix{}, expr.Errorf("TypeError", "%s() takes a number, not %s", args.Kind, v.Type())
			}
		}
		return f(args.Number("value", 1)), nil
	}}
}

func constantMatrix(m Matrix) recipe {
	return recipe{"", func(*value.Record) (Matrix, error) { return m, nil }}
}

func triple(args *value.Record, name string, fallback [3]float64) [3]float64 {
	if n, _ := Numbers(args.Get(name)); len(n) == 3 {
		return [3]float64(n)
	}
	return fallback
}

func saturationRecipe() recipe {
	return recipe{"value desat?", func(args *value.Record) (Matrix, error) {
		return saturation(args.Number("value", 1), triple(args, "desat", luma)), nil
	}}
}

func greyRecipe() recipe {
	return recipe{"desat?", func(args *value.Record) (Matrix, error) { return saturation(0, triple(args, "desat", luma)), nil }}
}

func tintRecipe() recipe {
	return recipe{"color", func(args *value.Record) (Matrix, error) {
		c, err := colorArgument(args, "color", nil)
		return colorize(color.NRGBA{}, c), err
	}}
}

func sepiaRecipe() recipe {
	return recipe{"tint? desat?", func(args *value.Record) (Matrix, error) {
		c, err := colorArgument(args, "tint", value.Str("#ffeec2"))
		return saturation(0, triple(args, "desat", luma)).then(colorize(color.NRGBA{}, c)), err
	}}
}

func brightnessRecipe() recipe { return ofValue(func(n float64) Matrix { return ramp(1, n) }) }
func opacityRecipe() recipe    { return ofValue(func(n float64) Matrix { return diagonal(1, 1, 1, n) }) }

func (t table) matrix(name, kind string, r recipe) {
	t.derive(name, r.signature, func(args *value.Record) (value.Value, error) {
		m, err := r.make(args)
		if err != nil {
			return nil, err
		}
		return m.record(kind), nil
	})
}

func (t table) addMatrices() {
	t.derive("Color", "color?", makeColor)
	t.constructor("HueMatrix", hueKind, "value?")
	listed := recipe{"values", func(args *value.Record) (Matrix, error) {
		m, ok := ColorMatrix(args.Get("values"))
		if !ok {
			return m, expr.Errorf("ValueError", "%s() takes a list of 16, 20 or 25 numbers", args.Kind)
		}
		return m, nil
	}}
	both := func(name, oldName string, r recipe) {
		t.matrix(name, matrixKind, r)
		t.matrix("im.matrix."+oldName, oldMatrixKind, r)
	}
	both("IdentityMatrix", "identity", constantMatrix(identity()))
	both("SaturationMatrix", "saturation", saturationRecipe())
	both("BrightnessMatrix", "brightness", brightnessRecipe())
	both("OpacityMatrix", "opacity", opacityRecipe())
	both("ContrastMatrix", "contrast", ofValue(func(n float64) Matrix { return ramp(n, (1-n)/2) }))
	both("InvertMatrix", "invert", ofValue(func(n float64) Matrix { return ramp(1-2*n, n) }))
	both("ColorizeMatrix", "colorize", recipe{"black_color white_color", func(args *value.Record) (Matrix, error) {
		black, err := colorArgument(args, "black_color", nil)
		if err != nil {
			return Matrix{}, err
		}
		white, err := colorArgument(args, "white_color", nil)
		return colorize(black, white), err
	}})
	t.matrix("Matrix", matrixKind, listed)
	t.matrix("TintMatrix", matrixKind, tintRecipe())
	t.matrix("SepiaMatrix", matrixKind, sepiaRecipe())
	t.matrix("im.matrix.desaturate", oldMatrixKind, greyRecipe())
	t.matrix("im.matrix.hue", oldMatrixKind, ofValue(hue))
	t.matrix("im.matrix.tint", oldMatrixKind, recipe{"r g b", func(args *value.Record) (Matrix, error) {
		return diagonal(args.Number("r", 1), args.Number("g", 1), args.Number("b", 1), 1), nil
	}})
}
