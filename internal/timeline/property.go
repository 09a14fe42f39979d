package timeline

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/value"
)

// Slot is one number of a [State]. A property of the language sets one or several.
type Slot uint8

// The slots. Those before XOffset are the position, which is inherited.
const (
	XPos Slot = iota
	YPos
	XAnchor
	YAnchor
	XOffset
	YOffset
	Alpha
	Additive
	Blur
	Zoom
	XZoom
	YZoom
	Rotate
	XSize
	YSize
	MaxWidth
	MaxHeight
	CropX
	CropY
	CropWidth
	CropHeight
	Corner1X
	Corner1Y
	Corner2X
	Corner2Y
	XPan
	YPan
	XTile
	YTile
	ZPos
	xAround
	yAround
	angle
	radius
	// The slots from here on jump from one value to the next.
	Subpixel
	RotatePad
	TransformAnchor
	CropRelative
	Perspective
	anchorAround
	fit
	slotCount
)

// initial is the value of each slot that has not been set.
var initial = [slotCount]float64{Alpha: 1, Zoom: 1, XZoom: 1, YZoom: 1, XTile: 1, YTile: 1, RotatePad: 1, CropRelative: 1}

// unit is how a property reads each of its values.
type unit uint8

const (
	plain    unit = iota // A number.
	distance             // See LengthOf.
	truth
	fitName
	blendName
)

var fits = [...]string{"fill", "contain", "cover", "scale-down", "scale-up"}

// property is a name that scripts can set. With several slots it takes a tuple.
type property struct {
	unit    unit
	slots   []Slot
	mirrors []Slot    // Each takes the same value as the slot at its index.
	implies []setting // What it sets besides.
	keyword bool      // Any source accepts it as a keyword.
}

// setting is the value that a step gives a slot.
type setting struct {
	slot  Slot
	to    Length
	knots []Length
}

var properties = func() map[string]property {
	one := func(u unit, slots ...Slot) property { return property{unit: u, slots: slots} }
	keyword := func(p property) property { p.keyword = true; return p }
	mirrored := func(p property, mirrors ...Slot) property { p.mirrors = mirrors; return p }
	implying := func(p property, to Length, slots ...Slot) property {
		for _, slot := range slots {
			p.implies = append(p.implies, setting{slot: slot, to: to})
		}
		return p
	}
	xpos, ypos, pos := keyword(one(distance, XPos)), keyword(one(distance, YPos)), keyword(one(distance, XPos, YPos))
	around, middle := one(distance, xAround, yAround), Fraction(0.5)
	return map[string]property{
		"xpos": xpos, "ypos": ypos, "pos": pos,
		"xanchor": keyword(one(distance, XAnchor)), "yanchor": keyword(one(distance, YAnchor)),
		"anchor": keyword(one(distance, XAnchor, YAnchor)),
		"xalign": mirrored(xpos, XAnchor), "yalign": mirrored(ypos, YAnchor), "align": mirrored(pos, XAnchor, YAnchor),
		"xcenter": implying(xpos, middle, XAnchor), "ycenter": implying(ypos, middle, YAnchor),
		"xycenter": implying(pos, middle, XAnchor, YAnchor),
		"xoffset":  keyword(one(plain, XOffset)), "yoffset": keyword(one(plain, YOffset)),
		"offset": keyword(one(plain, XOffset, YOffset)), "subpixel": keyword(one(truth, Subpixel)),
		"xsize": keyword(one(distance, XSize)), "ysize": keyword(one(distance, YSize)),
		"xysize": keyword(one(distance, XSize, YSize)), "size": one(plain, XSize, YSize),
		"area":    implying(keyword(one(distance, XPos, YPos, XSize, YSize)), Pixels(0), XAnchor, YAnchor),
		"maxsize": one(plain, MaxWidth, MaxHeight), "fit": one(fitName, fit),
		"alpha": one(plain, Alpha), "additive": one(plain, Additive), "blend": one(blendName, Additive), "blur": one(plain, Blur),
		"zoom": one(plain, Zoom), "xzoom": one(plain, XZoom), "yzoom": one(plain, YZoom),
		"rotate": one(plain, Rotate), "rotate_pad": one(truth, RotatePad), "transform_anchor": one(truth, TransformAnchor),
		"crop": one(distance, CropX, CropY, CropWidth, CropHeight), "crop_relative": one(truth, CropRelative),
		"corner1": one(distance, Corner1X, Corner1Y), "corner2": one(distance, Corner2X, Corner2Y),
		"xpan": one(plain, XPan), "ypan": one(plain, YPan), "xtile": one(plain, XTile), "ytile": one(plain, YTile),
		"perspective": one(truth, Perspective), "zpos": one(plain, ZPos),
		"around": implying(around, Pixels(0), anchorAround), "alignaround": implying(around, Pixels(1), anchorAround),
		"xaround": one(distance, xAround), "yaround": one(distance, yAround),
		"angle": one(plain, angle), "radius": one(plain, radius),
	}
}()

// colorProperty is the one property that is not made of numbers.
const colorProperty = "matrixcolor"

// isHint reports whether a property only tunes Ren'Py's renderer, and can be
// passed over without a word.
func isHint(name string) bool {
	switch name {
	case "nearest", "mesh", "mesh_pad", "events", "delay", "debug", "zzoom", "style":
		return true
	}
	return strings.HasPrefix(name, "gl_")
}

// parse appends what giving the property the value v sets. None unsets it.
func (p property) parse(settings []setting, v value.Value) ([]setting, error) {
	items, _ := v.(value.Tuple)
	if len(p.slots) > 1 && v != value.None && len(items) != len(p.slots) {
		return settings, fmt.Errorf("takes a tuple of %d values", len(p.slots))
	}
	parsed := settings
	for i, slot := range p.slots {
		item := v
		if len(p.slots) > 1 && items != nil {
			item = items[i]
		}
		to, err := p.unit.read(item)
		if err != nil {
			return settings, err
		}
		parsed = append(parsed, setting{slot: slot, to: to})
		if p.mirrors != nil {
			parsed = append(parsed, setting{slot: p.mirrors[i], to: to})
		}
	}
	return append(parsed, p.implies...), nil
}

var errNumber = errors.New("takes a number")

func (u unit) read(v value.Value) (Length, error) {
	if v == value.None {
		return Length{}, nil
	}
	word, _ := v.(value.Str)
	switch u {
	case truth:
		if (*value.Heap)(nil).Truth(v) {
			return Pixels(1), nil
		}
		return Pixels(0), nil
	case fitName:
		if i := slices.Index(fits[:], string(word)); i >= 0 {
			return Pixels(float64(i)), nil
		}
		return Length{}, fmt.Errorf("takes one of %q", fits)
	case blendName:
		if i := slices.Index([]value.Str{"normal", "add"}, word); i >= 0 {
			return Pixels(float64(i)), nil
		}
		return Length{}, errors.New(`takes "normal" or "add"`)
	}
	l, ok := LengthOf(v)
	if !ok {
		return Length{}, errNumber
	}
	if u == plain {
		return Pixels(l.In(1)), nil
	}
	return l, nil
}
