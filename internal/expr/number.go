package expr

import (
	"math"
	"math/big"
	"strconv"

	"github.com/novella-vn/novella/internal/value"
)

// arithmetic applies an operator to two numbers, or returns nil.
func (t *Thread) arithmetic(op string, a, b value.Value) value.Value {
	m, aInt := value.Integer(a)
	n, bInt := value.Integer(b)
	if aInt && bInt {
		v := t.intArithmetic(op, m, n)
		if a.Type() == "bool" && b.Type() == "bool" && (op == "&" || op == "|" || op == "^") {
			return value.Bool(v == value.Int(1))
		}
		return v
	}
	x, aNumber := value.Number(a)
	y, bNumber := value.Number(b)
	if aNumber && bNumber {
		return t.floatArithmetic(op, x, y)
	}
	return nil
}

func (t *Thread) overflowIf(overflowed bool) {
	if overflowed {
		t.fail("OverflowError", "integer overflow: the result does not fit in 64 bits")
	}
}

func (t *Thread) add(a, b int64) int64 {
	t.overflowIf((a+b > a) != (b > 0))
	return a + b
}

func (t *Thread) subtract(a, b int64) int64 {
	t.overflowIf((a-b < a) != (b > 0))
	return a - b
}

func (t *Thread) multiply(a, b int64) int64 {
	t.overflowIf(a != 0 && (a*b/a != b || a == -1 && b == math.MinInt64))
	return a * b
}

func (t *Thread) abs(n int64) int64 { return max(n, t.subtract(0, n)) }

func (t *Thread) checkDivisor(zero bool, message string) {
	if zero {
		t.fail("ZeroDivisionError", "%s", message)
	}
}

func (t *Thread) intArithmetic(op string, a, b int64) value.Value {
	switch op {
	case "+":
		return value.Int(t.add(a, b))
	case "-":
		return value.Int(t.subtract(a, b))
	case "*":
		return value.Int(t.multiply(a, b))
	case "/":
		t.checkDivisor(b == 0, "division by zero")
		return value.Float(trueDivide(a, b))
	case "//", "%":
		t.checkDivisor(b == 0, "integer division or modulo by zero")
		quotient, rest := a/b, a%b
		if rest != 0 && (rest < 0) != (b < 0) {
			quotient, rest = quotient-1, rest+b
		}
		if op == "%" {
			return value.Int(rest)
		}
		t.overflowIf(a == math.MinInt64 && b == -1)
		return value.Int(quotient)
	case "**":
		if b < 0 {
			return t.floatArithmetic(op, float64(a), float64(b))
		}
		return value.Int(t.power(a, b))
	case "<<", ">>":
		if b < 0 {
			t.valueError("negative shift count")
		}
		if op == ">>" {
			return value.Int(a >> b)
		}
		t.overflowIf(a<<b>>b != a)
		return value.Int(a << b)
	case "&":
		return value.Int(a & b)
	case "|":
		return value.Int(a | b)
	case "^":
		return value.Int(a ^ b)
	}
	return nil
}

// trueDivide rounds once, even for ints that no float can hold.
func trueDivide(a, b int64) float64 {
	const exact = 1 << 53
	if a == 0 || -exact <= min(a, b) && max(a, b) <= exact {
		return float64(a) / float64(b)
	}
	quotient, _ := big.NewRat(a, b).Float64()
	return quotient
}

func (t *Thread) power(base, exponent int64) int64 {
	result := int64(1)
	for ; exponent > 0; exponent >>= 1 {
		if exponent&1 == 1 {
			result = t.multiply(result, base)
		}
		if exponent > 1 {
			base = t.multiply(base, base)
		}
	}
	return result
}

func (t *Thread) floatArithmetic(op string, x, y float64) value.Value {
	switch op {
	case "+":
		return value.Float(x + y)
	case "-":
		return value.Float(x - y)
	case "*":
		return value.Float(x * y)
	case "/":
		t.checkDivisor(y == 0, "float division by zero")
		return value.Float(x / y)
	case "//":
		t.checkDivisor(y == 0, "float floor division by zero")
		quotient, _ := floatDivMod(x, y)
		return value.Float(quotient)
	case "%":
		t.checkDivisor(y == 0, "float modulo by zero")
		_, rest := floatDivMod(x, y)
		return value.Float(rest)
	case "**":
		t.checkDivisor(x == 0 && y < 0 && finite(y), "0.0 cannot be raised to a negative power")
		t.spend(realSteps)
		return t.real(pow(x, y), x, y)
	}
	return nil
}

// floatDivMod returns the floored quotient and a remainder with the sign of y.
func floatDivMod(x, y float64) (quotient, rest float64) {
	rest = math.Mod(x, y)
	quotient = (x - rest) / y
	if rest == 0 {
		rest = math.Copysign(0, y)
	} else if (rest < 0) != (y < 0) {
		quotient, rest = quotient-1, rest+y
	}
	if quotient == 0 {
		return math.Copysign(0, x/y), rest
	}
	// The division may have just missed the whole number it stands for.
	whole := math.Floor(quotient)
	if quotient-whole > 0.5 {
		whole++
	}
	return whole, rest
}

func finite(x float64) bool { return !math.IsInf(x, 0) && !math.IsNaN(x) }

// real returns the result of a function, failing if it is not finite although
// the arguments were.
func (t *Thread) real(result float64, args ...float64) value.Value {
	allFinite, anyNaN := true, false
	for _, x := range args {
		allFinite, anyNaN = allFinite && finite(x), anyNaN || math.IsNaN(x)
	}
	if math.IsNaN(result) && !anyNaN {
		t.valueError("math domain error")
	}
	if math.IsInf(result, 0) && allFinite {
		t.fail("OverflowError", "math range error")
	}
	return value.Float(result)
}

// truncate converts a float to an int, towards zero.
func (t *Thread) truncate(x float64) value.Int {
	if math.IsNaN(x) {
		t.valueError("cannot convert float NaN to integer")
	}
	t.overflowIf(x < -(1<<63) || x >= 1<<63)
	return value.Int(x)
}

// round rounds the exact value of a number to some decimal places, half to even.
func (t *Thread) round(v value.Value, places int64) value.Value {
	const farthest = 400 // More places than any float has, on either side.
	n, isInt := value.Integer(v)
	x := t.number(v)
	switch {
	case isInt && places >= 0:
		return value.Int(n)
	case !finite(x) || places > farthest:
		return v
	case places >= 0:
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', int(places), 64), 64)
		return value.Float(rounded)
	}
	t.spend(realSteps)
	exact := new(big.Rat).SetFloat64(x)
	if isInt {
		exact.SetInt64(n)
	}
	unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(-max(places, -farthest)), nil)
	divisor := new(big.Int).Mul(unit, exact.Denom())
	units, rest := new(big.Int).DivMod(exact.Num(), divisor, new(big.Int))
	if side := rest.Lsh(rest, 1).Cmp(divisor); side > 0 || side == 0 && units.Bit(0) == 1 {
		units.Add(units, big.NewInt(1))
	}
	if units.Mul(units, unit); isInt {
		t.overflowIf(!units.IsInt64())
		return value.Int(units.Int64())
	}
	rounded, _ := units.Float64()
	return t.real(math.Copysign(rounded, x), x)
}
