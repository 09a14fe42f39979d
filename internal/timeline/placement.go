package timeline

import (
	"math"

	"github.com/novella-vn/novella/internal/value"
)

// maxMagnitude bounds every property, so that no sum or product of a few is infinite.
const maxMagnitude = 1e9

// Length is a distance: so many pixels plus a fraction of some room. The zero
// Length is absent, which is not the same as a distance of 0.
type Length struct {
	Pixels   float64 `json:"pixels,omitempty"`
	Fraction float64 `json:"fraction,omitempty"`
	Set      bool    `json:"set,omitempty"`
}

// Pixels returns a length in pixels.
func Pixels(n float64) Length { return Length{Pixels: n, Set: true} }

// Fraction returns a length that is a share of its room.
func Fraction(f float64) Length { return Length{Fraction: f, Set: true} }

// LengthOf reads a length as scripts write it: an int is pixels, a float is a
// fraction, and absolute() and position() give either or both.
func LengthOf(v value.Value) (Length, bool) {
	switch v := v.(type) {
	case *value.Record:
		pixels, okPixels := finite(v.Number("absolute", 0))
		fraction, okFraction := finite(v.Number("relative", 0))
		if v.Type() == "position" && okPixels && okFraction {
			return Length{pixels, fraction, true}, true
		}
	case value.Float:
		if f, ok := number(v); ok {
			return Fraction(f), true
		}
	default:
		if n, ok := number(v); ok {
			return Pixels(n), true
		}
	}
	return Length{}, false
}

func number(v value.Value) (float64, bool) {
	if n, ok := value.Number(v); ok {
		return finite(n)
	}
	return 0, false
}

func finite(n float64) (float64, bool) {
	return min(max(n, -maxMagnitude), maxMagnitude), !math.IsNaN(n)
}

// value is the inverse of LengthOf.
func (l Length) value() value.Value {
	if l.Pixels == 0 {
		return value.Float(l.Fraction)
	}
	return value.NewRecord("position",
		value.Field{Name: "absolute", Value: value.Float(l.Pixels)},
		value.Field{Name: "relative", Value: value.Float(l.Fraction)})
}

// In returns the length in pixels, given its room.
func (l Length) In(room float64) float64 { return l.Pixels + l.Fraction*room }

// Or returns l, or other if l is absent.
func (l Length) Or(other Length) Length {
	if l.Set {
		return l
	}
	return other
}

// plus returns l + other*weight.
func (l Length) plus(other Length, weight float64) Length {
	return Length{l.Pixels + float64(other.Pixels*weight), l.Fraction + float64(other.Fraction*weight), true}
}

// Placement says where a picture goes in its room: its anchor, a point of the
// picture, is put at its position, a point of the room, and then offset.
type Placement struct {
	XPos     Length  `json:"xpos,omitzero"`
	YPos     Length  `json:"ypos,omitzero"`
	XAnchor  Length  `json:"xanchor,omitzero"`
	YAnchor  Length  `json:"yanchor,omitzero"`
	XOffset  float64 `json:"xoffset,omitempty"`
	YOffset  float64 `json:"yoffset,omitempty"`
	Subpixel bool    `json:"subpixel,omitempty"`
}

// Aligned returns the placement that xalign and yalign give.
func Aligned(x, y float64) Placement {
	return Placement{XPos: Fraction(x), XAnchor: Fraction(x), YPos: Fraction(y), YAnchor: Fraction(y)}
}

// Over returns p with what it leaves unsaid taken from under. Offsets add up.
func (p Placement) Over(under Placement) Placement {
	return Placement{
		p.XPos.Or(under.XPos), p.YPos.Or(under.YPos), p.XAnchor.Or(under.XAnchor), p.YAnchor.Or(under.YAnchor),
		p.XOffset + under.XOffset, p.YOffset + under.YOffset, p.Subpixel || under.Subpixel,
	}
}

// Corner returns where the top left corner of a picture goes in its room.
func (p Placement) Corner(width, height, roomWidth, roomHeight float64) (x, y float64) {
	return p.XPos.In(roomWidth) + p.XOffset - p.XAnchor.In(width), p.YPos.In(roomHeight) + p.YOffset - p.YAnchor.In(height)
}

// Keywords reads the placement and the size that the keywords of a source give,
// as in Solid("#000", xalign=0.5, xsize=200).
func Keywords(source *value.Record) (at Placement, width, height Length) {
	var s State
	var buffer [4]setting
	for _, f := range source.Fields {
		if p, ok := properties[f.Name]; ok && p.keyword {
			settings, _ := p.parse(buffer[:0], f.Value) // A keyword of the wrong type says nothing.
			s.assign(settings)
		}
	}
	return s.Placement(), s.values[XSize], s.values[YSize]
}
