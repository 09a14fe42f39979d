package timeline

import (
	"time"

	"github.com/novella-vn/novella/internal/value"
)

// State is what a transform does to its picture at one moment. The zero State
// does nothing.
type State struct {
	values    [slotCount]Length
	inherited Placement // Stands in for a position that has not been set.

	Color value.Value // A colour matrix, or nil.

	Picture    Picture     // What the last picture line or `contains` put in place.
	Previous   Picture     // What was there before.
	Transition value.Value // From Previous to Picture, or nil.
}

// Picture is what a timeline shows in place of the image it was applied to.
type Picture struct {
	Source value.Value
	Parts  []*Program // The blocks of `contains`, when there is no Source.
	Since  time.Duration
}

// Empty reports whether no picture has been put in place.
func (p Picture) Empty() bool { return p.Source == nil && p.Parts == nil }

// Has reports whether a slot has been set.
func (s *State) Has(slot Slot) bool { return s.values[slot].Set }

// Length returns a slot that is a distance.
func (s *State) Length(slot Slot) Length { return s.values[slot] }

// Number returns a slot that is a plain number.
func (s *State) Number(slot Slot) float64 { return s.current(slot).Pixels }

// Flag returns a slot that is true or false.
func (s *State) Flag(slot Slot) bool { return s.Number(slot) != 0 }

// Fit returns the property fit, or "" if it has not been set.
func (s *State) Fit() string {
	if !s.Has(fit) {
		return ""
	}
	return fits[int(s.Number(fit))]
}

// Placement returns the part of the placement that the transform itself gives.
func (s *State) Placement() Placement {
	v := &s.values
	return Placement{v[XPos], v[YPos], v[XAnchor], v[YAnchor], s.Number(XOffset), s.Number(YOffset), s.Flag(Subpixel)}
}

// current returns the value that a change of the slot starts from.
func (s *State) current(slot Slot) Length {
	if s.Has(slot) {
		return s.values[slot]
	}
	if slot < XOffset {
		in := &s.inherited
		return [...]Length{in.XPos, in.YPos, in.XAnchor, in.YAnchor}[slot].Or(Pixels(0))
	}
	return Pixels(initial[slot])
}

func (s *State) assign(settings []setting) {
	for i := range settings {
		s.values[settings[i].slot] = settings[i].to
	}
}

// lasting names the properties that the next transform starts from. The
// position is handed on apart from them.
var lasting = [...]string{
	"xoffset", "yoffset", "alpha", "additive", "blur", "zoom", "xzoom", "yzoom", "rotate", "xsize", "ysize", "maxsize",
	"crop", "corner1", "corner2", "xpan", "ypan", "xtile", "ytile", "zpos",
	"subpixel", "rotate_pad", "transform_anchor", "crop_relative", "perspective", "fit",
}

// Snapshot returns the lasting properties as a Transform, or nil if none is set.
func (s *State) Snapshot() *value.Record {
	var fields []value.Field
	if s.Color != nil {
		fields = append(fields, value.Field{Name: colorProperty, Value: s.Color})
	}
	if [slotCount - XOffset]Length(s.values[XOffset:]) != [slotCount - XOffset]Length{} {
		for _, name := range lasting {
			if p := properties[name]; s.Has(p.slots[0]) {
				fields = append(fields, value.Field{Name: name, Value: s.property(p)})
			}
		}
	}
	if fields == nil {
		return nil
	}
	return value.NewRecord(transformKind, fields...)
}

// restore is the inverse of Snapshot. It passes over what a save has spoilt.
func (s *State) restore(snapshot *value.Record) {
	if snapshot == nil {
		return
	}
	for _, f := range snapshot.Fields {
		_ = s.set(f.Name, f.Value)
	}
}

// set gives one property a value at once.
func (s *State) set(name string, v value.Value) error {
	var c change
	if err := c.add(name, v, nil); err != nil {
		return err
	}
	c.apply(s, 1, true)
	return nil
}

// property returns a property as a script would write it.
func (s *State) property(p property) value.Value {
	items := make(value.Tuple, len(p.slots))
	for i, slot := range p.slots {
		switch l := s.current(slot); {
		case !s.Has(slot) && (slot == fit || slot == Rotate || slot == XSize || slot == YSize):
			items[i] = value.None
		case p.unit == fitName:
			items[i] = value.Str(s.Fit())
		case p.unit == truth:
			items[i] = value.Bool(l.Pixels != 0)
		case p.unit != distance:
			items[i] = value.Float(l.Pixels)
		case l.Fraction == 0 && l.Pixels != 0 && l.Pixels == float64(int64(l.Pixels)):
			items[i] = value.Int(l.Pixels)
		default:
			items[i] = l.value()
		}
	}
	if len(items) == 1 {
		return items[0]
	}
	return items
}
