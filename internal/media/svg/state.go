package svg

import "strings"

// state is what an element inherits from those around it.
type state struct {
	matrix                     matrix // From user units to pixels.
	viewport                   point
	color                      rgba
	fill, line                 string
	fillOpacity, strokeOpacity float64
	stroke                     stroke
	evenOdd, clipEvenOdd       bool
	hidden                     bool
	clipping                   bool // Shapes are being drawn as part of a clip path.
}

func newState(m matrix, viewport point) state {
	return state{
		matrix: m, viewport: viewport, color: rgba{3: 1}, fill: "black", line: "none",
		fillOpacity: 1, strokeOpacity: 1, stroke: stroke{width: 1, miterLimit: 4},
	}
}

// within returns the state inside e.
func (s state) within(e *element) state {
	for name, v := range e.attributes {
		if v != "inherit" && v != "" {
			s.set(name, v)
		}
	}
	return s
}

func (s *state) set(property, v string) {
	switch property {
	case "transform":
		s.matrix = parseTransform(v).then(s.matrix)
	case "color":
		s.color = colorOr(v, s.color, s.color)
	case "fill":
		s.fill = v
	case "fill-opacity":
		s.fillOpacity = fraction(v, s.fillOpacity)
	case "fill-rule":
		s.evenOdd = v == "evenodd"
	case "clip-rule":
		s.clipEvenOdd = v == "evenodd"
	case "visibility":
		s.hidden = v != "visible"
	case "stroke":
		s.line = v
	case "stroke-opacity":
		s.strokeOpacity = fraction(v, s.strokeOpacity)
	case "stroke-width":
		s.stroke.width = length(v, diagonal(s.viewport), s.stroke.width)
	case "stroke-miterlimit":
		s.stroke.miterLimit = length(v, 1, s.stroke.miterLimit)
	case "stroke-linecap":
		s.stroke.ends = v
	case "stroke-linejoin":
		s.stroke.joins = v
	case "stroke-dasharray":
		s.stroke.dashes = numbers(v)
	case "stroke-dashoffset":
		s.stroke.dashOffset = length(v, diagonal(s.viewport), 0)
	}
}

// colorOr reads a colour, which may be the word currentColor.
func colorOr(text string, current, fallback rgba) rgba {
	if strings.EqualFold(text, "currentColor") {
		return current
	}
	if c, ok := parseColor(text); ok {
		return c
	}
	return fallback
}
