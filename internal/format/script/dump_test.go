package script_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/story"
)

// parse reads a script that must have no diagnostics.
func parse(t *testing.T, name, text string) *story.Script {
	t.Helper()
	s, faults := script.Parse(diag.NewSource(name, text))
	if len(faults) > 0 {
		t.Fatalf("%s\n%s", text, faults.Report())
	}
	return s
}

// dumper prints the story model on one line, without places and empty fields.
type dumper struct {
	ids   bool // Print the ids that are worked out, too.
	spans []diag.Span
}

func (d *dumper) script(s *story.Script) string {
	var parts []string
	for _, definition := range s.Definitions {
		parts = append(parts, d.value(reflect.ValueOf(definition)))
	}
	for _, statement := range s.Body {
		parts = append(parts, d.value(reflect.ValueOf(statement)))
	}
	return strings.Join(parts, " ")
}

func (d *dumper) value(v reflect.Value) string {
	var parts []string
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if v.IsNil() {
			return "nil"
		}
		if _, ok := v.Interface().(*expr.Target); ok {
			return "<target>"
		}
		if python, ok := v.Interface().(fmt.Stringer); ok {
			return "<" + python.String() + ">"
		}
		return d.value(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, d.value(v.Index(i)))
		}
		return "[" + strings.Join(parts, " ") + "]"
	case reflect.Map:
		for key, item := range v.Seq2() {
			parts = append(parts, key.String()+":"+d.value(item))
		}
		slices.Sort(parts)
		return "{" + strings.Join(parts, " ") + "}"
	case reflect.Struct:
		if p, ok := v.Interface().(story.Property); ok {
			d.spans = append(d.spans, p.Span)
			return p.Name + d.value(reflect.ValueOf(p.Value))
		}
		name, _, _ := strings.Cut(v.Type().Name(), "[")
		return name + "{" + strings.Join(d.fields(v), " ") + "}"
	}
	return fmt.Sprint(v)
}

func (d *dumper) fields(v reflect.Value) (parts []string) {
	if span, ok := v.Interface().(diag.Span); ok {
		d.spans = append(d.spans, span)
		return nil
	}
	for i := range v.NumField() {
		field, item := v.Type().Field(i), v.Field(i)
		switch explicit := v.FieldByName("ExplicitID"); {
		case item.IsZero() || slices.Contains([]string{"ExplicitID", "ShowsImage", "Strict"}, field.Name):
		case field.Name == "ID" && !d.ids && (!explicit.IsValid() || !explicit.Bool()):
		case field.Anonymous:
			parts = append(parts, d.fields(item)...)
		case item.Kind() == reflect.Bool:
			parts = append(parts, field.Name)
		default:
			parts = append(parts, field.Name+":"+d.value(item))
		}
	}
	return parts
}

// lowering is a script and the dump of what it lowers to.
type lowering struct{ text, want string }

func checkLowerings(t *testing.T, name string, cases []lowering) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.text, func(t *testing.T) {
			if got := new(dumper).script(parse(t, name, c.text)); got != c.want {
				t.Errorf("\n got %s\nwant %s", got, c.want)
			}
		})
	}
}
