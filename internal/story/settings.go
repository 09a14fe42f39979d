package story

import (
	"fmt"
	"math"
	"reflect"

	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/value"
)

// Setting is one key of a configuration or a theme, bound to its field.
type Setting struct {
	Name string // As a script writes it, such as "config.title".
	Doc  string

	field reflect.Value
	tag   reflect.StructTag
}

// Settings returns the keys of config, then those of theme.
func Settings(config *Config, theme *Theme) []Setting {
	return append(settingsOf("config.", config), settingsOf("theme.", theme)...)
}

func settingsOf(prefix string, pointer any) []Setting {
	var settings []Setting
	for field, v := range reflect.ValueOf(pointer).Elem().Fields() {
		settings = append(settings, Setting{prefix + field.Tag.Get("key"), field.Tag.Get("doc"), v, field.Tag})
	}
	return settings
}

// Type describes the values that the key takes.
func (s Setting) Type() string {
	switch s.field.Interface().(type) {
	case Color:
		return "a colour"
	case Pixels:
		return "pixels"
	case string:
		return "text"
	case bool:
		return "True or False"
	case int:
		return "a whole number"
	case float64:
		return "a number"
	}
	return "a value"
}

// Value returns the key's value.
func (s Setting) Value() value.Value {
	switch s.field.Kind() {
	case reflect.String:
		return value.Str(s.field.String())
	case reflect.Bool:
		return value.Bool(s.field.Bool())
	case reflect.Int:
		return value.Int(s.field.Int())
	case reflect.Float64:
		return value.Float(s.field.Float())
	}
	if v, ok := s.field.Interface().(value.Value); ok {
		return v
	}
	return value.None
}

// Suit adapts a key's default to the keys before it: a colour to a light surface,
// and a length to the stage.
func (s Setting) Suit(c *Config, t *Theme) {
	if dark, ok := s.tag.Lookup("light"); ok && t.Surface.isLight() {
		s.field.SetString(dark)
	}
	if pixels, ok := s.field.Interface().(Pixels); ok && pixels > derived {
		by := c.Scale()
		// On a stage that is narrow for its height, dialogue takes more rows of larger letters.
		if _, tall := s.tag.Lookup("tall"); tall {
			by = math.Sqrt(by * float64(c.Height) / float64(DefaultConfig().Height))
		}
		s.field.SetInt(int64(math.Round(float64(pixels) * by)))
	}
}

// Set gives the key a frozen value. None empties a key that holds text.
func (s Setting) Set(v value.Value) error {
	kind := s.field.Kind()
	switch v := v.(type) {
	case value.NoneType:
		if kind == reflect.String || kind == reflect.Interface {
			s.field.SetZero()
			return nil
		}
	case value.Str:
		if kind == reflect.String {
			return s.setText(string(v))
		}
	case value.Bool:
		if kind == reflect.Bool {
			s.field.SetBool(bool(v))
			return nil
		}
	case value.Int, value.Float:
		if kind == reflect.Int || kind == reflect.Float64 {
			n, _ := value.Number(v)
			return s.setNumber(n)
		}
	}
	if kind != reflect.Interface {
		return fmt.Errorf("%s takes %s, not %s", s.Name, s.Type(), (*value.Heap)(nil).Repr(v))
	}
	s.field.Set(reflect.ValueOf(v))
	return nil
}

func (s Setting) setText(text string) error {
	if _, isColor := s.field.Interface().(Color); isColor && text != "" {
		if _, ok := markup.ParseColor(text); !ok {
			return fmt.Errorf(`%s takes a colour such as "#e8b45a", not %q`, s.Name, text)
		}
	}
	s.field.SetString(text)
	return nil
}

// Range returns the least and the most that a key of numbers takes.
func (s Setting) Range() (low, high float64) {
	low, high = -16384, 16384
	if bounds, ok := s.tag.Lookup("range"); ok {
		_, _ = fmt.Sscan(bounds, &low, &high)
	}
	return low, high
}

func (s Setting) setNumber(n float64) error {
	low, high := s.Range()
	if !(n >= low && n <= high) {
		return fmt.Errorf("%s must be from %v to %v, not %v", s.Name, low, high, n)
	}
	if s.field.Kind() == reflect.Int {
		s.field.SetInt(int64(math.Round(n)))
	} else {
		s.field.SetFloat(n)
	}
	return nil
}
