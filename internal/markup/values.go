package markup

import (
	"image/color"
	"math"
	"strconv"
	"strings"
	"time"
)

// maxNumber bounds the numbers in tags, so that sums of them stay finite and
// seconds fit a time.Duration.
const maxNumber = 1e6

// ParseNumber reads the number in a tag such as {k=-0.5}.
func ParseNumber(s string) (float64, bool) {
	n, err := strconv.ParseFloat(strings.TrimSpace(s), 64)
	if err != nil || math.IsNaN(n) || math.Abs(n) > maxNumber {
		return 0, false
	}
	return n, true
}

// ParseSeconds reads the time in a tag such as {w=0.5}.
func ParseSeconds(s string) (time.Duration, bool) {
	n, ok := ParseNumber(s)
	if !ok || n < 0 {
		return 0, false
	}
	return time.Duration(math.Round(n * float64(time.Second))), true
}

// Adjust applies the value of a tag such as {size} to the current amount: "+n"
// and "-n" add to it, "*n" multiplies it, and "n" replaces it. An unreadable
// value leaves it as it is.
func Adjust(current float64, value string) (float64, bool) {
	value = strings.TrimSpace(value)
	digits, multiply := strings.CutPrefix(value, "*")
	n, ok := ParseNumber(digits)
	switch {
	case !ok:
		return current, false
	case multiply:
		return current * n, true
	case value[0] == '+' || value[0] == '-':
		return current + n, true
	}
	return n, true
}

// ParseColor reads rgb, rgba, rrggbb or rrggbbaa, with or without a leading "#".
func ParseColor(s string) (color.NRGBA, bool) {
	s = strings.TrimPrefix(strings.TrimSpace(s), "#")
	var digits int
	switch len(s) {
	case 3, 4:
		digits = 1
	case 6, 8:
		digits = 2
	default:
		return color.NRGBA{}, false
	}
	channels := [4]uint8{3: 0xff}
	for i := range len(s) / digits {
		n, err := strconv.ParseUint(s[i*digits:(i+1)*digits], 16, 8)
		if err != nil {
			return color.NRGBA{}, false
		}
		if digits == 1 {
			n *= 0x11
		}
		channels[i] = uint8(n)
	}
	return color.NRGBA{R: channels[0], G: channels[1], B: channels[2], A: channels[3]}, true
}
