package showpony

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"github.com/novella-vn/novella/internal/format/emit"
	"github.com/novella-vn/novella/internal/markup"
)

// The size of the stage and of a rem, in pixels.
const stageWidth, stageHeight, rem = 1280, 720, 16

// length is the sum of pixels, hundredths of the room, and ems.
type length struct{ px, percent, em float64 }

func (l length) String() string { return emit.Tuple(number(l.px), number(l.percent), number(l.em)) }

func (l length) plus(m length, times float64) length {
	return length{l.px + m.px*times, l.percent + m.percent*times, l.em + m.em*times}
}

var quantity = regexp.MustCompile(`^([-+]?(?:\d{1,6}\.?\d*|\.\d+))([a-z%]*)$`)

// quantityOf splits a word such as "1.5em".
func quantityOf(word string) (n float64, unit string, ok bool) {
	m := quantity.FindStringSubmatch(strings.ToLower(strings.TrimSpace(word)))
	if m == nil {
		return 0, "", false
	}
	n, err := strconv.ParseFloat(m[1], 64)
	return n, m[2], err == nil
}

func lengthOf(word string) (length, bool) {
	n, unit, ok := quantityOf(word)
	one, known := map[string]length{
		"px": {px: 1}, "rem": {px: rem}, "vw": {px: stageWidth / 100.}, "vh": {px: stageHeight / 100.}, "%": {percent: 1}, "em": {em: 1},
	}[unit]
	return length{}.plus(one, n), ok && (known || n == 0 && unit == "")
}

// amountOf reads a number or a percentage.
func amountOf(word string) (float64, bool) {
	n, unit, ok := quantityOf(word)
	if unit == "%" {
		return n / 100, ok
	}
	return n, ok && unit == ""
}

var (
	cssWord     = regexp.MustCompile(`[\w-]+\([^()]*\)|\S+`)
	cssFunction = regexp.MustCompile(`^([\w-]+)\((.*)\)$`)
)

func functionOf(word string) (name string, args []string) {
	if m := cssFunction.FindStringSubmatch(word); m != nil {
		return m[1], strings.FieldsFunc(m[2], func(c rune) bool { return strings.ContainsRune(", /", c) })
	}
	return "", nil
}

// colorOf returns a colour as #rrggbbaa.
func colorOf(word string) (string, bool) {
	hex := func(r, g, b, a uint8) string { return fmt.Sprintf("#%02x%02x%02x%02x", r, g, b, a) }
	if c, ok := colornames.Map[word]; ok || word == "transparent" || word == "none" {
		return hex(c.R, c.G, c.B, c.A), true
	}
	if c, ok := markup.ParseColor(word); ok && strings.HasPrefix(word, "#") {
		return hex(c.R, c.G, c.B, c.A), true
	}
	name, args := functionOf(word)
	if name != "rgb" && name != "rgba" || len(args) < 3 || len(args) > 4 {
		return "", false
	}
	parts := [4]uint8{3: 255}
	for i, arg := range args {
		n, ok := amountOf(arg)
		if !ok {
			return "", false
		}
		if i == 3 || strings.HasSuffix(arg, "%") {
			n *= 255
		}
		parts[i] = uint8(math.Round(min(max(n, 0), 255)))
	}
	return hex(parts[0], parts[1], parts[2], parts[3]), true
}

// eachDeclaration calls f with each property and its value, in lower case.
func eachDeclaration(css string, f func(property, text string)) {
	for declaration := range strings.SplitSeq(strings.ToLower(css), ";") {
		property, text, _ := strings.Cut(declaration, ":")
		if property = strings.TrimSpace(property); property != "" {
			f(property, strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(text), "!important")))
		}
	}
}

// style is properties, each with its value as Python, in the forms that the prelude reads.
type style map[string]string

func (s style) String() string {
	var items []string
	for _, property := range slices.Sorted(maps.Keys(s)) {
		items = append(items, emit.Literal(property)+": "+s[property])
	}
	return "{" + strings.Join(items, ", ") + "}"
}

// styleOf reads declarations. seconds is the value of `time`.
func (c *compiler) styleOf(css string) (s style, seconds float64) {
	s = style{}
	eachDeclaration(css, func(property, text string) {
		if n, unit, ok := quantityOf(text); property == "time" && ok && (unit == "s" || unit == "") {
			seconds = max(n, 0)
		} else if !s.declare(property, text) {
			c.unsupportedCSS(property, text)
		}
	})
	return s, seconds
}

func (c *compiler) unsupportedCSS(property, text string) {
	c.warn("unsupported-css", "the CSS `%s: %s` is not supported, and has no effect", property, text)
}

var (
	sides      = []string{"top", "right", "bottom", "left"}
	alignments = map[string]string{"left": "0.0", "start": "0.0", "center": "0.5", "right": "1.0", "end": "1.0"}
)

func isBold(weight string) bool {
	return strings.HasPrefix(weight, "bold") || len(weight) == 3 && weight >= "600"
}

func lengthOrAuto(word string) (string, bool) {
	if l, ok := lengthOf(word); ok {
		return l.String(), true
	}
	return "None", slices.Contains([]string{"auto", "none", "unset", "initial"}, word)
}

// declare sets a property, and reports whether it and its value are supported.
func (s style) declare(property, text string) bool {
	words := cssWord.FindAllString(text, -1)
	if len(words) == 0 {
		return false
	}
	v, ok := "", false
	switch kind, side, _ := strings.Cut(property, "-"); property {
	case "left", "right", "top", "bottom", "width", "height", "max-width", "max-height", "min-height", "font-size", "border-radius":
		v, ok = lengthOrAuto(text)
	case "padding", "margin":
		if len(words) > len(sides) {
			return false
		}
		for i, word := range [][4]int{{0, 0, 0, 0}, {0, 1, 0, 1}, {0, 1, 2, 1}, {0, 1, 2, 3}}[len(words)-1] {
			ok = s.declare(property+"-"+sides[i], words[word]) && (ok || i == 0)
		}
		return ok
	case "position":
		return text == "absolute" // As every object is.
	case "opacity":
		n, isAmount := amountOf(text)
		v, ok = fraction(min(max(n, 0), 1)), isAmount
	case "z-index":
		n, err := strconv.Atoi(text)
		v, ok = strconv.Itoa(min(max(n, -9999), 9999)), err == nil || text == "auto"
	case "background":
		return s.declare("background-color", text)
	case "color", "background-color":
		v, ok = colorOf(text)
		v = emit.Literal(v)
	case "text-align":
		v, ok = alignments[text]
	case "font-weight":
		v, ok = emit.Boolean(isBold(text)), true
	case "font-style":
		v, ok = emit.Boolean(text != "normal"), true
	case "border":
		v, ok = borderOf(words)
	case "background-size":
		v, ok = backgroundSizeOf(words)
	case "background-position":
		v, ok = backgroundPositionOf(words)
	case "transform":
		v, ok = transformOf(words)
	case "filter":
		v, ok = filterOf(words)
	default:
		if (kind == "padding" || kind == "margin") && slices.Contains(sides, side) {
			v, ok = lengthOrAuto(text)
		}
	}
	if ok {
		s[property] = v
	}
	return ok
}

func borderOf(words []string) (string, bool) {
	width, color, drawn := length{px: 3}, "None", false
	for _, word := range words {
		if l, ok := lengthOf(word); ok {
			width = l
		} else if word == "solid" {
			drawn = true
		} else if c, ok := colorOf(word); ok {
			color = emit.Literal(c)
		} else {
			return "", false
		}
	}
	if !drawn {
		width = length{}
	}
	return emit.Tuple(width.String(), color), true
}

func backgroundSizeOf(words []string) (string, bool) {
	if words[0] == "cover" || words[0] == "contain" {
		return emit.Literal(words[0]), len(words) == 1
	}
	width, ok := lengthOrAuto(words[0])
	height, also := lengthOrAuto(append(words, "auto")[1])
	return emit.Tuple(width, height), ok && also && len(words) <= 2 && width+height != "NoneNone"
}

func backgroundPositionOf(words []string) (string, bool) {
	if len(words) > 2 {
		return "", false
	}
	words = append(words, "center")[:2]
	if words[0] == "top" || words[0] == "bottom" || words[1] == "left" || words[1] == "right" {
		slices.Reverse(words)
	}
	named := map[string]string{"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}
	x, ok := lengthOf(cmp.Or(named[words[0]], words[0]))
	y, also := lengthOf(cmp.Or(named[words[1]], words[1]))
	return emit.Tuple(x.String(), y.String()), ok && also
}

// transformOf returns the moves across and down, the two scales and the angle.
func transformOf(words []string) (string, bool) {
	var move [2]length
	scale, angle := [2]float64{1, 1}, 0.0
	for _, word := range words {
		name, args := functionOf(word)
		if word == "none" {
			continue
		} else if len(args) == 0 || len(args) > 2 {
			return "", false
		}
		if name == "scale" && len(args) == 1 {
			args = append(args, args[0])
		}
		for axis, arg := range args {
			if strings.HasSuffix(name, "y") {
				axis = 1
			}
			ok := false
			switch strings.TrimRight(name, "xy") {
			case "translate":
				var l length
				l, ok = lengthOf(arg)
				move[axis] = move[axis].plus(l, scale[axis])
			case "scale":
				var n float64
				n, ok = amountOf(arg)
				scale[axis] = min(max(scale[axis]*n, -1000), 1000)
			case "rotate":
				n, unit, isNumber := quantityOf(arg)
				angle, ok = angle+n, isNumber && name == "rotate" && (unit == "deg" || n == 0)
			}
			if !ok {
				return "", false
			}
		}
	}
	return emit.Tuple(move[0].String(), move[1].String(), fraction(scale[0]), fraction(scale[1]), fraction(angle)), true
}

// filterOf returns the brightness, the greyness and the blur.
func filterOf(words []string) (string, bool) {
	light, grey, blur := 1.0, 0.0, length{}
	for _, word := range words {
		name, args := functionOf(word)
		ok, arg := word == "none", strings.Join(args, " ")
		switch name {
		case "brightness":
			light, ok = amountOf(arg)
		case "grayscale":
			grey, ok = amountOf(arg)
		case "blur":
			blur, ok = lengthOf(arg)
		}
		if !ok {
			return "", false
		}
	}
	return emit.Tuple(fraction(max(light, 0)), fraction(min(max(grey, 0), 1)), fraction(max(blur.px+blur.em*rem, 0))), true
}
