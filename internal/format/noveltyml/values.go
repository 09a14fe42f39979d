package noveltyml

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/image/colornames"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
)

// kind is the type of an attribute: one of the names in read, or its values with | between.
type kind string

// maxNumber bounds every number in markup.
const maxNumber = 1e6

// length is pixels, or a share of some whole.
type length struct {
	amount float64
	share  bool
}

// rgba is a colour, with each part from 0 to 1.
type rgba [4]float64

var white = rgba{1, 1, 1, 1}

// read returns the value that some text stands for, or else what it should have been.
// A value is a string, a bool, a float64, a []float64, a []length or an rgba.
func (k kind) read(text string) (v any, wanted string) {
	if k == "text" {
		return text, ""
	}
	text = strings.TrimSpace(text)
	var ok bool
	switch k {
	case "code":
		if strings.ContainsFunc(text, unicode.IsControl) {
			return nil, "an expression on one line"
		}
		// It is written in brackets, which it must not close or comment out.
		for _, code := range [...]string{text, "(" + text + ")"} {
			if _, fault := (expr.Dialect{LowercaseConstants: true}).ParseExpr(diag.NewSource("", code).Whole()); fault != nil {
				return nil, "an expression (" + fault.Message + ")"
			}
		}
		return text, ""
	case "bool":
		on, err := strconv.ParseBool(strings.ToLower(text))
		v, ok, wanted = on, err == nil, "true or false"
	case "number":
		v, ok = number(text)
		wanted = "a number of at most a million"
	case "count":
		n, err := strconv.ParseUint(text, 10, 16)
		v, ok, wanted = float64(n), err == nil, "a whole number from 0 to 65535"
	case "angle":
		digits, degrees := strings.CutSuffix(strings.ToLower(text), "d")
		n, valid := number(digits)
		if degrees {
			n *= math.Pi / 180
		}
		v, ok, wanted = n, valid, "an angle, such as 0.5 or 30d"
	case "share":
		l, valid := lengths(text, false)
		if ok, wanted = valid && len(l) == 1 && 0 <= l[0].amount && l[0].amount <= 1, "a number from 0 to 1, or a percentage"; ok {
			v = l[0].amount
		}
	case "lengths", "shares":
		l, valid := lengths(text, k == "shares")
		v, ok, wanted = l, valid && len(l) == 2, "two numbers or percentages, such as 120,50%"
	case "extent":
		if text == "auto" {
			return text, ""
		}
		fallthrough
	case "pair":
		n, valid := numbers(text)
		v, ok, wanted = n, valid && len(n) == 2, "two numbers, such as 120,80"
	case "rect", "clip":
		n, valid := numbers(text)
		if k == "clip" && len(n) == 2 {
			n = append([]float64{0, 0}, n...)
		}
		v, ok, wanted = n, valid && len(n) == 4 && n[2] > 0 && n[3] > 0, "x, y, width and height, such as 0,0,64,48"
	case "color":
		v, ok = colorOf(text)
		wanted = "a colour: numbers from 0 to 1 such as 1,0.5,0, or #FF8000, or a name such as orange"
	case "blending":
		if i := slices.Index([]string{"0", "1", "2"}, text); i >= 0 {
			text = []string{"normal", "add", "multiply"}[i]
		}
		return kind("normal|add|multiply").read(text)
	default:
		choices := strings.Split(string(k), "|")
		v, ok = strings.ToLower(text), slices.Contains(choices, strings.ToLower(text))
		wanted = strings.Join(choices[:len(choices)-1], ", ") + " or " + choices[len(choices)-1]
	}
	if !ok {
		return nil, wanted
	}
	return v, ""
}

func number(text string) (float64, bool) {
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return n, err == nil && math.Abs(n) <= maxNumber
}

func numbers(text string) ([]float64, bool) {
	var all []float64
	for _, part := range strings.SplitN(text, ",", 5) {
		n, ok := number(part)
		if !ok {
			return nil, false
		}
		all = append(all, n)
	}
	return all, true
}

// lengths reads numbers that are percentages if they say so, or if all are.
func lengths(text string, percentages bool) ([]length, bool) {
	var all []length
	for _, part := range strings.SplitN(text, ",", 3) {
		digits, share := strings.CutSuffix(strings.TrimSpace(part), "%")
		n, ok := number(digits)
		if !ok {
			return nil, false
		}
		if share = share || percentages; share {
			n /= 100
		}
		all = append(all, length{n, share})
	}
	return all, true
}

func colorOf(text string) (rgba, bool) {
	const full = math.MaxUint8
	if digits, ok := strings.CutPrefix(text, "#"); ok {
		if len(digits) == len("RRGGBB") {
			digits = "FF" + digits
		}
		n, err := strconv.ParseUint(digits, 16, 32)
		part := func(shift int) float64 { return float64(n>>shift&full) / full }
		return rgba{part(16), part(8), part(0), part(24)}, err == nil && len(digits) == len("AARRGGBB")
	}
	if c, ok := colornames.Map[strings.ToLower(text)]; ok {
		return rgba{float64(c.R) / full, float64(c.G) / full, float64(c.B) / full, 1}, true
	}
	parts, _ := numbers(text)
	c := white
	copy(c[:], parts)
	return c, (len(parts) == 3 || len(parts) == 4) && slices.Min(parts) >= 0 && slices.Max(parts) <= 1
}
