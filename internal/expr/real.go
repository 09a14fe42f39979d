package expr

import "math"

// Go's exp, log, pow and trigonometry differ in the last bit between
// processors, which could send one save down two routes. These sum series in
// twice the precision, using only operations that IEEE 754 defines exactly, and
// round once. Package math still answers for zeros, infinities and NaN, where
// its results are specified.

// wide is the number hi + lo, where hi is the nearest float to it.
type wide struct{ hi, lo float64 }

func widen(x float64) wide { return wide{x, 0} }

func exactSum(a, b float64) wide {
	sum := a + b
	fromB := sum - a
	return wide{sum, (a - (sum - fromB)) + (b - fromB)}
}

func (a wide) add(b wide) wide {
	high, low := exactSum(a.hi, b.hi), exactSum(a.lo, b.lo)
	high = exactSum(high.hi, high.lo+low.hi)
	return exactSum(high.hi, high.lo+low.lo)
}

func (a wide) neg() wide       { return wide{-a.hi, -a.lo} }
func (a wide) sub(b wide) wide { return a.add(b.neg()) }

func (a wide) mul(b wide) wide {
	// The conversions stop the compiler fusing a product into a sum.
	product := float64(a.hi * b.hi)
	return exactSum(product, math.FMA(a.hi, b.hi, -product)+(float64(a.hi*b.lo)+float64(a.lo*b.hi)))
}

func (a wide) div(b wide) wide {
	quotient := a.hi / b.hi
	return exactSum(quotient, a.sub(b.mul(widen(quotient))).hi/b.hi)
}

func (a wide) sqrt() wide {
	root := widen(math.Sqrt(a.hi))
	if root.hi == 0 {
		return root
	}
	return exactSum(root.hi, a.sub(root.mul(root)).hi/(root.hi+root.hi))
}

func ln2() wide    { return wide{math.Ln2, 2.3190468138462996e-17} }
func halfPi() wide { return wide{math.Pi / 2, 6.123233995736766e-17} }

// series adds term(1), term(2) and so on to first, while they matter.
func series(first wide, term func(n float64) wide) wide {
	sum := first
	for n := 1.0; ; n++ {
		next := term(n)
		if sum = sum.add(next); math.Abs(next.hi) <= math.Abs(sum.hi)*0x1p-90 {
			return sum
		}
	}
}

// oddSeries sums x + x·ratio/3 + x·ratio²/5 and so on.
func oddSeries(x, ratio wide) wide {
	return series(x, func(n float64) wide {
		x = x.mul(ratio)
		return x.div(widen(n + n + 1))
	})
}

func special(x float64) bool { return x == 0 || !finite(x) }

// beyondExp is where exp has overflowed or reached zero.
const beyondExp = 800

func exp(x float64) float64 {
	if special(x) || math.Abs(x) > beyondExp {
		return math.Exp(x)
	}
	return wideExp(widen(x))
}

func wideExp(x wide) float64 {
	doublings := math.Round(x.hi / math.Ln2)
	x = x.sub(ln2().mul(widen(doublings)))
	term := widen(1)
	sum := series(term, func(n float64) wide {
		term = term.mul(x).div(widen(n))
		return term
	})
	return math.Ldexp(sum.hi, int(doublings))
}

// wideLog takes a finite number above zero.
func wideLog(x float64) wide {
	fraction, doublings := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, doublings = fraction+fraction, doublings-1
	}
	z := exactSum(fraction, -1).div(exactSum(fraction, 1))
	half := oddSeries(z, z.mul(z))
	return half.add(half).add(ln2().mul(widen(float64(doublings))))
}

// log gives NaN for zero too, which is outside its domain in Python.
func log(x float64) float64 {
	switch {
	case x <= 0:
		return math.NaN()
	case !finite(x):
		return x
	}
	return wideLog(x).hi
}

func logIn(x, base float64) float64 {
	if x <= 0 || !finite(x) {
		return log(x)
	}
	return wideLog(x).div(wideLog(base)).hi
}

func pow(x, y float64) float64 {
	switch {
	case special(x) || special(y) || math.Abs(x) == 1 || x < 0 && y != math.Trunc(y):
		return math.Pow(x, y)
	case x < 0 && math.Mod(y, 2) != 0:
		return -pow(-x, y)
	case y == 2:
		return x * x
	}
	logarithm := wideLog(math.Abs(x))
	if estimate := logarithm.hi * y; math.Abs(estimate) > beyondExp {
		return math.Exp(estimate)
	}
	return wideExp(logarithm.mul(widen(y)))
}

// wideSin returns the sine of x plus some quarter turns.
func wideSin(x float64, quarters int64) wide {
	const (
		largest    = 1 << 50 // Floats beyond this are too sparse to mean an angle.
		halfPiTail = -1.4973849048591698e-33
	)
	if math.Abs(x) > largest {
		x = math.Mod(x, 2*math.Pi)
	}
	turns := widen(math.Round(x / halfPi().hi))
	angle := widen(x)
	for _, part := range [...]float64{halfPi().hi, halfPi().lo, halfPiTail} {
		angle = angle.sub(turns.mul(widen(part)))
	}
	quarters += int64(turns.hi)
	term, power := angle, 1.0
	if quarters&1 == 1 {
		term, power = widen(1), 0
	}
	ratio := angle.mul(angle).neg()
	sum := series(term, func(float64) wide {
		power += 2
		term = term.mul(ratio).div(widen(power * (power - 1)))
		return term
	})
	if quarters&2 != 0 {
		return sum.neg()
	}
	return sum
}

func sin(x float64) float64 {
	if special(x) {
		return math.Sin(x)
	}
	return wideSin(x, 0).hi
}

func cos(x float64) float64 {
	if special(x) {
		return math.Cos(x)
	}
	return wideSin(x, 1).hi
}

func tan(x float64) float64 {
	if special(x) {
		return math.Tan(x)
	}
	return wideSin(x, 0).div(wideSin(x, 1)).hi
}

// angle returns the direction of a point of moderate size, not the origin.
func angle(y, x wide) float64 {
	rise, run := y, x
	if rise.hi < 0 {
		rise = rise.neg()
	}
	if run.hi < 0 {
		run = run.neg()
	}
	steep := rise.hi > run.hi
	if steep {
		rise, run = run, rise
	}
	// Halving the angle twice makes the series short.
	slope, one := rise.div(run), widen(1)
	for range 2 {
		slope = slope.div(one.add(one.add(slope.mul(slope)).sqrt()))
	}
	a := oddSeries(slope, slope.mul(slope).neg()).mul(widen(4))
	if steep {
		a = halfPi().sub(a)
	}
	if x.hi < 0 {
		a = halfPi().add(halfPi()).sub(a)
	}
	return math.Copysign(a.hi, y.hi)
}

func atan2(y, x float64) float64 {
	if special(x) || special(y) {
		return math.Atan2(y, x)
	}
	_, scale := math.Frexp(max(math.Abs(x), math.Abs(y)))
	return angle(widen(math.Ldexp(y, -scale)), widen(math.Ldexp(x, -scale)))
}

// otherSide returns the square root of 1 - x².
func otherSide(x float64) wide { return exactSum(1, -x).mul(exactSum(1, x)).sqrt() }

func asin(x float64) float64 {
	if math.IsNaN(x) || math.Abs(x) > 1 {
		return math.NaN()
	}
	return angle(widen(x), otherSide(x))
}

func acos(x float64) float64 {
	if math.IsNaN(x) || math.Abs(x) > 1 {
		return math.NaN()
	}
	return angle(otherSide(x), widen(x))
}

func hypot(sides []float64) float64 {
	longest := 0.0
	for _, x := range sides {
		longest = math.Max(longest, math.Abs(x))
	}
	if special(longest) {
		return longest
	}
	_, scale := math.Frexp(longest)
	var sum wide
	for _, x := range sides {
		side := widen(math.Ldexp(x, -scale))
		sum = sum.add(side.mul(side))
	}
	return math.Ldexp(sum.sqrt().hi, scale)
}
