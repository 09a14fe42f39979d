package builtin

import (
	"slices"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// CharacterKind is the kind of a character's record. Its fields are "name",
// "mode" and the options it was given.
const CharacterKind = "Character"

// The modes of a character: where its lines are shown.
const (
	ADV      = "adv"
	NVL      = "nvl"
	Centered = "centered"
)

func (t table) addCharacters() {
	inMode := func(mode string) *value.Record {
		return value.NewRecord(CharacterKind,
			value.Field{Name: "name", Value: value.None}, value.Field{Name: "mode", Value: value.Str(mode)})
	}
	adv, nvl, centered := inMode(ADV), inMode(NVL), inMode(Centered)
	t["adv"], t["narrator"], t["name_only"] = adv, adv, adv
	t["nvl"], t["nvl_narrator"] = nvl, nvl
	t["centered"] = centered

	for name, base := range map[string]*value.Record{
		"Character":        adv,
		"ADVCharacter":     adv,
		"NVLCharacter":     nvl,
		"DynamicCharacter": adv.With("dynamic", value.Bool(true)),
	} {
		t.function(name, func(thread *expr.Thread, args expr.Arguments) (value.Value, error) {
			fields, err := bindFields(name, "name? kind?", args)
			if err != nil {
				return nil, err
			}
			return WithOptions(thread.Heap, base, fields)
		})
	}
}

// WithOptions returns a character like base but for the given options. The
// option "kind" names another character, or a mode, to start from.
func WithOptions(heap *value.Heap, base *value.Record, options []value.Field) (*value.Record, error) {
	character := base
	if i := slices.IndexFunc(options, func(f value.Field) bool { return f.Name == "kind" }); i >= 0 {
		parent, err := parentCharacter(options[i].Value)
		if err != nil {
			return nil, err
		}
		for _, f := range parent {
			character = character.With(f.Name, f.Value)
		}
	}
	for _, f := range options {
		switch f.Name {
		case "kind":
		case "quotes":
			text, _ := f.Value.(value.Str)
			marks := []rune(string(text))
			if len(marks) != 2 {
				return nil, expr.Errorf("ValueError", "quotes takes an opening and a closing mark, such as '“”'")
			}
			character = character.With("what_prefix", value.Str(marks[0])).With("what_suffix", value.Str(marks[1]))
		default:
			character = character.With(f.Name, heap.Freeze(f.Value))
		}
	}
	return character, nil
}

func parentCharacter(kind value.Value) ([]value.Field, error) {
	switch k := kind.(type) {
	case value.NoneType:
		return nil, nil
	case value.Str:
		if k == ADV || k == NVL || k == Centered {
			return []value.Field{{Name: "mode", Value: k}}, nil
		}
	case *value.Record:
		if k.Kind == CharacterKind {
			return k.Fields, nil
		}
	}
	return nil, expr.Errorf("TypeError", "a character's kind is adv, nvl, centered or another character")
}
