package angelscript

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// Whole numbers of every type are an Int within the type's range, and a float is a Float
// that a float32 can hold. These read any other value as zero, so that no save can
// break a script.

func whole(v value.Value) int64    { n, _ := v.(value.Int); return int64(n) }
func real64(v value.Value) float64 { x, _ := v.(value.Float); return float64(x) }
func text(v value.Value) string    { s, _ := v.(value.Str); return string(s) }
func truth(v value.Value) bool     { b, _ := v.(value.Bool); return bool(b) }

// wrap returns the low bits of n that a type holds.
func wrap(t typ, n int64) value.Value {
	switch t {
	case tInt:
		return value.Int(int32(n))
	case tUint:
		return value.Int(uint32(n))
	}
	return value.Int(n)
}

func round(t typ, x float64) value.Value {
	if t == tFloat {
		return value.Float(float32(x))
	}
	return value.Float(x)
}

// cast converts a number. A float that does not fit gives the least int, as on x86.
func cast(v value.Value, to typ) value.Value {
	x, fractional := v.(value.Float)
	switch {
	case !fractional && to == tFloat:
		return value.Float(float32(whole(v)))
	case !fractional && to == tDouble:
		return value.Float(whole(v))
	case !fractional:
		return wrap(to, whole(v))
	case !to.isWhole():
		return round(to, float64(x))
	}
	least := int64(-1) << (to.bits() - 1)
	if math.Abs(float64(x)) < -float64(least) {
		return wrap(to, int64(x))
	}
	return wrap(to, least)
}

var (
	errZero     = expr.Errorf("ZeroDivisionError", "division by zero")
	errDivision = expr.Errorf("OverflowError", "the quotient is too large for its type")
	errPower    = expr.Errorf("OverflowError", "the power is too large for its type, or has no value")
)

// arithmetic applies an operator to two numbers of a type.
func arithmetic(op string, t typ, a, b value.Value) (value.Value, error) {
	if !t.isWhole() {
		return realArithmetic(op, t, real64(a), real64(b))
	}
	x, y := whole(a), whole(b)
	shift, spare := y&int64(t.bits()-1), 64-t.bits()
	if op == "/" || op == "%" {
		if y == 0 {
			return nil, errZero
		} else if y == -1 && x == -1<<(t.bits()-1) {
			return nil, errDivision
		}
	}
	switch op {
	case "+":
		x += y
	case "-":
		x -= y
	case "*":
		x *= y
	case "/":
		x /= y
	case "%":
		x %= y
	case "&":
		x &= y
	case "|":
		x |= y
	case "^":
		x ^= y
	case "<<":
		x <<= shift
	case ">>": // AngelScript's shifts right are the other way round from Java's.
		x = int64(uint64(x) << spare >> spare >> shift)
	case ">>>":
		x = x << spare >> spare >> shift
	default:
		return power(t, x, y)
	}
	return wrap(t, x), nil
}

func power(t typ, x, y int64) (value.Value, error) {
	switch {
	case x == 0 && y <= 0:
		return nil, errPower
	case y < 0 || x == 0:
		return value.Int(0), nil
	case y == 1 || x == -1 && y&1 == 1:
		return value.Int(x), nil
	case x == 1 || x == -1:
		return value.Int(1), nil
	}
	most, result := int64(math.MaxInt64)>>(64-t.bits()), int64(1)
	if t == tUint {
		most = math.MaxUint32
	}
	for range y {
		if room := most / max(result, -result); x > room || x < -room {
			return nil, errPower
		}
		result *= x
	}
	return value.Int(result), nil
}

// realArithmetic works in doubles, which rounds as floats do for all but a power.
func realArithmetic(op string, t typ, x, y float64) (value.Value, error) {
	if y == 0 && (op == "/" || op == "%") {
		return nil, errZero
	}
	switch op {
	case "+":
		x += y
	case "-":
		x -= y
	case "*":
		x *= y
	case "/":
		x /= y
	case "%":
		x = math.Mod(x, y)
	default:
		if x = real64(round(t, expr.Pow(x, y))); math.IsInf(x, 1) {
			return nil, errPower
		}
	}
	return round(t, x), nil
}

// order compares two numbers or strings of one type. AngelScript holds NaN to be greater, on either side.
func order(a, b value.Value) int {
	switch a := a.(type) {
	case value.Float:
		if math.IsNaN(float64(a)) || math.IsNaN(real64(b)) {
			return 1
		}
		return cmp.Compare(float64(a), real64(b))
	case value.Str:
		return strings.Compare(string(a), text(b))
	}
	return cmp.Compare(whole(a), whole(b))
}

// written returns a string, or a number or a bool as it is when added to one.
func written(v value.Value) string {
	switch v := v.(type) {
	case value.Int:
		return strconv.FormatInt(int64(v), 10)
	case value.Float:
		return formatReal(float64(v), 'g', 6)
	case value.Bool:
		return strconv.FormatBool(bool(v))
	}
	return text(v)
}

func formatReal(x float64, verb byte, precision int) string {
	s := strconv.FormatFloat(x, verb, precision, 64)
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return strings.ToLower(strings.TrimPrefix(s, "+"))
	}
	return s
}

// widened returns the double that is written like a float, so that a story shows 0.1f as 0.1.
func widened(v value.Value) value.Value {
	x, _ := strconv.ParseFloat(strconv.FormatFloat(real64(v), 'g', -1, 32), 64)
	return value.Float(x)
}

// literal returns the type and the value of a number as it is written.
func literal(n *node) (typ, value.Value) {
	digits, t, base := strings.ToLower(n.text), tInt, 10
	if len(digits) > 2 && digits[0] == '0' && strings.ContainsAny(digits[1:2], "bodx") {
		digits, t, base = digits[2:], tUint, []int{2, 8, 10, 16}[strings.IndexByte("bodx", digits[1])]
	}
	if i, err := strconv.ParseInt(digits, base, 64); err == nil && wrap(t, i) == value.Int(i) {
		return t, value.Int(i)
	} else if err == nil && t == tInt {
		return tInt64, value.Int(i)
	}
	digits, single := strings.CutSuffix(digits, "f")
	x, err := strconv.ParseFloat(digits, 64)
	if err != nil || t != tInt || !strings.ContainsAny(digits, ".e") || strings.Contains(digits, "_") {
		refuse(n.Span, codeSyntax, "%.40s is not a number that a script can hold; write one as 12, 0xFF, 1.5 or 1.5f", n.text)
	}
	if single {
		return tFloat, round(tFloat, x)
	}
	return tDouble, value.Float(x)
}
