package svg

import (
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"github.com/novella-vn/novella/internal/markup"
)

// scanner reads the numbers of an attribute.
type scanner string

func (s *scanner) skip() { *s = scanner(strings.TrimLeft(string(*s), " \t\r\n,")) }

// number reads a number, which may touch the next, as in "1.5.5-2".
func (s *scanner) number() (float64, bool) {
	s.skip()
	text := string(*s)
	signed := func(i int) int {
		if i < len(text) && (text[i] == '-' || text[i] == '+') {
			return i + 1
		}
		return i
	}
	digits := func(i int) int {
		for i < len(text) && text[i] >= '0' && text[i] <= '9' {
			i++
		}
		return i
	}
	end := digits(signed(0))
	if end < len(text) && text[end] == '.' {
		end = digits(end + 1)
	}
	if end < len(text) && text[end]|0x20 == 'e' {
		if exponent := signed(end + 1); digits(exponent) > exponent {
			end = digits(exponent)
		}
	}
	n, err := strconv.ParseFloat(text[:end], 64)
	if err != nil {
		return 0, false
	}
	*s = scanner(text[end:])
	return n, true
}

// numbers returns the numbers that text starts with.
func numbers(text string) []float64 {
	var all []float64
	s := scanner(text)
	for n, ok := s.number(); ok; n, ok = s.number() {
		all = append(all, n)
		s = scanner(strings.TrimPrefix(string(s), "px"))
	}
	return all
}

// length returns a length in user units; a percentage is of whole.
func length(text string, whole, fallback float64) float64 {
	const inch, em = 96, 16
	s := scanner(text)
	n, ok := s.number()
	if !ok {
		return fallback
	}
	switch strings.TrimSpace(string(s)) {
	case "%":
		return n * whole / 100
	case "in":
		return n * inch
	case "cm":
		return n * inch / 2.54
	case "mm":
		return n * inch / 25.4
	case "pt":
		return n * inch / 72
	case "pc", "em":
		return n * em
	}
	return n
}

func clamp01(v float64) float64 {
	if v > 0 {
		return min(v, 1)
	}
	return 0
}

func fraction(text string, fallback float64) float64 { return clamp01(length(text, 1, fallback)) }

// rgba is a colour with channels from 0 to 1, not premultiplied.
type rgba [4]float64

func parseColor(text string) (rgba, bool) {
	text = strings.ToLower(text)
	if c, ok := markup.ParseColor(text); ok && text[0] == '#' {
		return rgba{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255, float64(c.A) / 255}, true
	}
	if c, ok := colornames.Map[text]; ok {
		return rgba{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255, 1}, true
	}
	function, list, _ := strings.Cut(text, "(")
	args := append(strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(" ,/)", r) }), "1")
	switch function = strings.TrimSuffix(function, "a"); {
	case len(args) < 4:
		return rgba{}, text == "transparent"
	case function == "rgb":
		channel := func(i int) float64 { return clamp01(length(args[i], 255, 0) / 255) }
		return rgba{channel(0), channel(1), channel(2), fraction(args[3], 1)}, true
	case function == "hsl":
		hue, light := length(args[0], 360, 0)/30, fraction(args[2], 0)
		chroma := fraction(args[1], 0) * min(light, 1-light)
		channel := func(offset float64) float64 {
			k := hue + offset - 12*math.Floor((hue+offset)/12)
			return clamp01(light - chroma*max(-1, min(k-3, 9-k, 1)))
		}
		return rgba{channel(0), channel(8), channel(4), fraction(args[3], 1)}, true
	}
	return rgba{}, false
}

// parseTransform reads a list such as "translate(4 2) rotate(30)".
func parseTransform(text string) matrix {
	m := identity()
	for call := range strings.SplitSeq(text, ")") {
		name, list, _ := strings.Cut(call, "(")
		if given := numbers(list); len(given) > 0 {
			m = transformStep(strings.Trim(name, " \t\r\n,"), given).then(m)
		}
	}
	return m
}

func transformStep(name string, given []float64) matrix {
	var v [6]float64
	copy(v[:], given)
	angle := v[0] * math.Pi / 180
	switch name {
	case "matrix":
		return matrix{v[0], v[1], v[2], v[3], v[4], v[5]}
	case "translate":
		return translation(point{v[0], v[1]})
	case "scale":
		return scaling(point{v[0], given[min(1, len(given)-1)]})
	case "rotate":
		return translation(point{-v[1], -v[2]}).then(rotation(angle)).then(translation(point{v[1], v[2]}))
	case "skewX":
		return matrix{a: 1, c: math.Tan(angle), d: 1}
	case "skewY":
		return matrix{a: 1, b: math.Tan(angle), d: 1}
	}
	return identity()
}

func viewBox(e *element) (box, bool) {
	v := numbers(e.get("viewBox"))
	if len(v) != 4 || v[2] <= 0 || v[3] <= 0 {
		return box{}, false
	}
	return box{point{v[0], v[1]}, point{v[2], v[3]}}, true
}

// fit returns the matrix that places a view box in a viewport of some size.
func fit(view box, size point, aspect string) matrix {
	scale := point{size.x / view.size.x, size.y / view.size.y}
	switch {
	case strings.Contains(aspect, "slice"):
		scale = point{1, 1}.times(max(scale.x, scale.y))
	case !strings.Contains(aspect, "none"):
		scale = point{1, 1}.times(min(scale.x, scale.y))
	}
	align := func(axis string) float64 {
		switch {
		case strings.Contains(aspect, axis+"Min"):
			return 0
		case strings.Contains(aspect, axis+"Max"):
			return 1
		}
		return 0.5
	}
	spare := point{(size.x - view.size.x*scale.x) * align("x"), (size.y - view.size.y*scale.y) * align("Y")}
	return translation(view.corner.times(-1)).then(scaling(scale)).then(translation(spare))
}
