package style

import (
	"fmt"
	"image/color"
	"maps"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/value"
)

// Property is a style property together with its state prefix. The zero Property
// is no property.
type Property struct {
	name       string
	set        setter
	states     uint8 // A bit for each State that it applies in.
	priority   uint8 // A longer prefix wins over a shorter one, whichever is written first.
	positional bool
}

// Setting is a property and its frozen value.
type Setting struct {
	*Property
	Value value.Value
}

const priorities = 4

var prefixes = [...]struct {
	text             string
	states, priority uint8
}{
	{"", 1<<stateCount - 1, 0},
	{"idle_", 1<<Idle | 1<<(Selected+Idle), 1},
	{"hover_", 1<<Hover | 1<<(Selected+Hover), 1},
	{"insensitive_", 1<<Insensitive | 1<<(Selected+Insensitive), 1},
	{"selected_", 7 << Selected, 2},
	{"selected_idle_", 1 << (Selected + Idle), 3},
	{"selected_hover_", 1 << (Selected + Hover), 3},
	{"selected_insensitive_", 1 << (Selected + Insensitive), 3},
	{"activate_", 0, 0},
	{"selected_activate_", 0, 0},
}

// Lookup returns the property of that name, such as "hover_color", or nil.
func Lookup(name string) *Property {
	for _, prefix := range prefixes {
		if rest, ok := strings.CutPrefix(name, prefix.text); ok {
			if p, ok := properties()[rest]; ok {
				return &Property{name, p.set, prefix.states, prefix.priority, p.positional}
			}
		}
	}
	return nil
}

// Positional reports whether p places or sizes an element within its parent.
func (p *Property) Positional() bool { return p.positional }

// Names returns those of all the properties, without state prefixes.
func Names() []string { return slices.Collect(maps.Keys(properties())) }

// With returns a copy of l with the settings that apply in state.
func (l *Look) With(state State, settings []Setting) (*Look, error) {
	look := *l
	for priority := range uint8(priorities) {
		for _, s := range settings {
			if s.priority == priority && s.states&(1<<state) != 0 {
				if err := s.apply(&look); err != nil {
					return l, err
				}
			}
		}
	}
	return &look, nil
}

func (s Setting) apply(l *Look) error {
	if err := s.set(l, s.Value); err != nil {
		return fmt.Errorf("%s must be %w, not %s", s.name, err, (*value.Heap)(nil).Repr(s.Value))
	}
	return nil
}

type setter func(*Look, value.Value) error

// field returns a setter that converts a value and stores it.
func field[T any](convert func(value.Value) (T, error), at func(*Look) *T) setter {
	return func(l *Look, v value.Value) (err error) {
		*at(l), err = convert(v)
		return err
	}
}

// colorField leaves the inherited colour in place for None.
func colorField(at func(*Look) *color.NRGBA) setter {
	set := field(toColor, at)
	return func(l *Look, v value.Value) error {
		if v == value.None {
			return nil
		}
		return set(l, v)
	}
}

// all gives one value to each setter.
func all(setters ...setter) setter {
	return func(l *Look, v value.Value) error {
		for _, set := range setters {
			if err := set(l, v); err != nil {
				return err
			}
		}
		return nil
	}
}

// spread gives each item of a tuple to its own setter.
func spread(wrong error, setters ...setter) setter {
	return func(l *Look, v value.Value) error {
		items, _ := v.(value.Tuple)
		if len(items) != len(setters) {
			return wrong
		}
		for i, set := range setters {
			if set(l, items[i]) != nil {
				return wrong
			}
		}
		return nil
	}
}

// fixed ignores the value it is given in favour of v.
func fixed(set setter, v value.Value) setter {
	return func(l *Look, _ value.Value) error { return set(l, v) }
}
