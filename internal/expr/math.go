package expr

import (
	"math"

	"github.com/novella-vn/novella/internal/value"
)

// realSteps is the cost of a function that sums a series.
const realSteps = 40

func mathConstants() map[string]value.Value {
	return map[string]value.Value{
		"math.pi":  value.Float(math.Pi),
		"math.tau": value.Float(2 * math.Pi),
		"math.e":   value.Float(math.E),
		"math.inf": value.Float(math.Inf(1)),
		"math.nan": value.Float(math.NaN()),
	}
}

func (t *Thread) numbers(iterable value.Value) []float64 {
	var numbers []float64
	for _, v := range t.items(iterable) {
		numbers = append(numbers, t.number(v))
	}
	return numbers
}

func mathModule() []native {
	unary := func(name string, f func(float64) float64) native {
		return native{name, "x", func(t *Thread, a values) value.Value {
			t.spend(realSteps)
			x := t.number(a[0])
			return t.real(f(x), x)
		}}
	}
	binary := func(name string, f func(x, y float64) float64) native {
		return native{name, "x y", func(t *Thread, a values) value.Value {
			t.spend(realSteps)
			x, y := t.number(a[0]), t.number(a[1])
			return t.real(f(x, y), x, y)
		}}
	}
	rounding := func(name string, round func(float64) float64) native {
		return native{name, "x", func(t *Thread, a values) value.Value { return t.whole(a[0], round) }}
	}
	test := func(name string, holds func(float64) bool) native {
		return native{name, "x", func(t *Thread, a values) value.Value { return value.Bool(holds(t.number(a[0]))) }}
	}
	return append(wholeMath(),
		rounding("floor", math.Floor), rounding("ceil", math.Ceil), rounding("trunc", math.Trunc),
		test("isnan", math.IsNaN), test("isfinite", finite), test("isinf", func(x float64) bool { return math.IsInf(x, 0) }),
		unary("sqrt", math.Sqrt), unary("fabs", math.Abs), unary("exp", exp),
		unary("log2", func(x float64) float64 { return logIn(x, 2) }),
		unary("log10", func(x float64) float64 { return logIn(x, 10) }),
		unary("sin", sin), unary("cos", cos), unary("tan", tan),
		unary("asin", asin), unary("acos", acos), unary("atan", func(x float64) float64 { return atan2(x, 1) }),
		unary("degrees", func(x float64) float64 { return x * (180 / math.Pi) }),
		unary("radians", func(x float64) float64 { return x * (math.Pi / 180) }),
		binary("pow", mathPow), binary("atan2", atan2), binary("fmod", math.Mod), binary("copysign", math.Copysign),
		native{"log", "x base?", mathLog},
		native{"modf", "x", func(t *Thread, a values) value.Value {
			whole, fraction := math.Modf(t.number(a[0]))
			if math.IsInf(whole, 0) {
				fraction = math.Copysign(0, whole)
			}
			return value.Tuple{value.Float(fraction), value.Float(whole)}
		}},
		native{"hypot", "*coordinates", func(t *Thread, a values) value.Value { return t.hypot(t.numbers(a[0])) }},
		native{"dist", "p q", mathDistance},
		native{"isclose", "a b rel_tol? abs_tol?", mathIsClose},
	)
}

// mathPow gives NaN where ** would divide by zero, which math calls a domain error.
func mathPow(x, y float64) float64 {
	if x == 0 && y < 0 && finite(y) {
		return math.NaN()
	}
	return pow(x, y)
}

func mathLog(t *Thread, a values) value.Value {
	t.spend(2 * realSteps)
	logOf := func(v value.Value) value.Value { return t.real(log(t.number(v)), t.number(v)) }
	if a[1] == nil {
		return logOf(a[0])
	}
	return t.binary("/", logOf(a[0]), logOf(a[1]))
}

func (t *Thread) hypot(sides []float64) value.Value { return t.real(hypot(sides), sides...) }

func mathDistance(t *Thread, a values) value.Value {
	p, q := t.numbers(a[0]), t.numbers(a[1])
	if len(p) != len(q) {
		t.valueError("both points must have the same number of dimensions")
	}
	for i := range p {
		p[i] -= q[i]
	}
	return t.hypot(p)
}

func mathIsClose(t *Thread, a values) value.Value {
	x, y := t.number(a[0]), t.number(a[1])
	relative, absolute := t.number(or(a[2], value.Float(1e-9))), t.number(or(a[3], value.Float(0)))
	tolerance := max(relative*max(math.Abs(x), math.Abs(y)), absolute)
	return value.Bool(x == y || finite(x) && finite(y) && math.Abs(x-y) <= tolerance)
}

func wholeMath() []native {
	return []native{
		{"gcd", "*integers", func(t *Thread, a values) value.Value {
			var divisor int64
			for _, v := range t.items(a[0]) {
				divisor = gcd(divisor, t.abs(t.integer(v)))
			}
			return value.Int(divisor)
		}},
		{"lcm", "*integers", func(t *Thread, a values) value.Value {
			multiple := int64(1)
			for _, v := range t.items(a[0]) {
				n := t.abs(t.integer(v))
				multiple = t.multiply(multiple, n/max(gcd(multiple, n), 1))
			}
			return value.Int(multiple)
		}},
		{"factorial", "n", func(t *Thread, a values) value.Value {
			n, product := t.integer(a[0]), int64(1)
			if n < 0 {
				t.valueError("factorial() not defined for negative values")
			}
			for ; n > 1; n-- {
				product = t.multiply(product, n)
			}
			return value.Int(product)
		}},
		{"prod", "iterable start?", func(t *Thread, a values) value.Value {
			product := or(a[1], value.Int(1))
			for _, v := range t.items(a[0]) {
				product = t.binary("*", product, v)
			}
			return product
		}},
	}
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
