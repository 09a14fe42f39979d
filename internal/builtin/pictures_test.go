package builtin_test

import (
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/value"
)

// definePicture evaluates an expression as a script would, or gives its fault.
func definePicture(code string) (value.Value, string) {
	g, faults := game.FromScripts(map[string]string{"s.novella": "define x = " + code + "\nlabel start:\n    return\n"})
	if g == nil {
		return nil, faults.Report()
	}
	constants, heap := g.Constants()
	v, _ := constants.Get("x")
	return heap.Freeze(v), ""
}

func TestColorsAsScriptsWriteThem(t *testing.T) {
	for code, want := range map[string]color.NRGBA{
		`"#f80"`:                   {255, 136, 0, 255},
		`"#11223344"`:              {17, 34, 51, 68},
		`(1, 2, 3)`:                {1, 2, 3, 255},
		`[300, -4, 2.6, 9]`:        {255, 0, 3, 9},
		`Color("#f80", alpha=0.5)`: {255, 136, 0, 128},
		`Color(rgb=(1.0, 0.2, 0))`: {255, 51, 0, 255},
	} {
		v, fault := definePicture(code)
		if got, ok := builtin.ColorOf(v); !ok || got != want {
			t.Errorf("%s: got %v %s", code, got, fault)
		}
	}
}

func TestColorMatricesOnOneColor(t *testing.T) {
	from := [5]float64{0.8, 0.4, 0.2, 1, 1}
	for code, want := range map[string][4]float64{
		`IdentityMatrix()`:                           {0.8, 0.4, 0.2, 1},
		`HueMatrix(360)`:                             {0.8, 0.4, 0.2, 1},
		`InvertMatrix()`:                             {0.2, 0.6, 0.8, 1},
		`OpacityMatrix(0.25)`:                        {0.8, 0.4, 0.2, 0.25},
		`SaturationMatrix(0)`:                        {0.4706, 0.4706, 0.4706, 1},
		`BrightnessMatrix(0.1) * TintMatrix("#f00")`: {0.9, 0.1, 0.1, 1},
		`im.matrix.brightness(0.1) * im.matrix.tint(1, 0, 0)`: {0.9, 0, 0, 1},
		`Matrix([0,1,0,0, 1,0,0,0, 0,0,0,0.5, 0,0,0,1])`:      {0.4, 0.8, 0.5, 1},
	} {
		v, fault := definePicture(code)
		m, ok := builtin.ColorMatrix(v)
		for i, row := range m {
			got := 0.0
			for j := range row {
				got += row[j] * from[j]
			}
			if !ok || math.Abs(got-want[i]) > 1e-4 {
				t.Errorf("%s: channel %d is %v, want %v %s", code, i, got, want[i], fault)
			}
		}
	}
}

func TestWrongCallsOfPictureFunctions(t *testing.T) {
	for code, want := range map[string]string{
		`Solid()`:                           "missing required argument 'color'",
		`Tint("a", "reddish")`:              "is not a colour",
		`Composite((1, 1), (0, 0))`:         "in pairs",
		`Crop("a", (0, 0, 1, 1))`:           "takes a rectangle",
		`Brightness("a", "much")`:           "takes a number",
		`im.MatrixColor("a", 3)`:            "takes a colour matrix",
		`Matrix([1, 2, 3])`:                 "16, 20 or 25 numbers",
		`Pan((0, 0), 5, 1.0)`:               "'endpos' must be a tuple",
		`Flip("a", True, False, True)`:      "at most 3 positional",
		`Blur("a", 2, child="b")`:           "multiple values for argument 'child'",
		`left("a", "b")`:                    "at most 1",
		`Transform(zoom=2)("a", depth=1.0)`: "unexpected keyword argument 'depth'",
	} {
		if _, fault := definePicture(code); !strings.Contains(fault, want) {
			t.Errorf("%s: got %q, want %q", code, fault, want)
		}
	}
}
