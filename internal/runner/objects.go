package runner

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/object"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/value"
)

func (t functionTable) addObjects() {
	t.add("_object_find", "name", func(m *machine, c call) (value.Value, error) {
		if key, ok := m.findObject(c.Text("name", "")); ok {
			return value.Str(key), nil
		}
		return value.None, nil
	})
	t.add("_object_get", "key property", func(m *machine, c call) (value.Value, error) {
		return m.objectGet(c.Text("key", ""), c.Text("property", ""))
	})
	t.do("_object_set", "key property value", func(m *machine, c call) error {
		return m.objectSet(c.Text("key", ""), c.Text("property", ""), c.Get("value"))
	})
	t.ask("_object_shown", "key", func(m *machine, c call) bool { return m.objectShown(c.Text("key", "")) })
	t.ask("_object_staged", "key", func(m *machine, c call) bool { return m.objectStaged(c.Text("key", "")) })

	t.add("get_object", "name property", func(m *machine, c call) (value.Value, error) {
		key, err := m.namedObject(c.Text("name", ""))
		if err != nil {
			return nil, err
		}
		return m.objectGet(key, c.Text("property", ""))
	})
	t.do("set_object", "name", func(m *machine, c call) error {
		key, err := m.namedObject(c.Text("name", ""))
		for i := 0; err == nil && i < len(c.rest.Keywords); i++ {
			property := c.rest.Keywords[i]
			if slices.Contains(object.Events(), property.Name) {
				return expr.Errorf("AttributeError", "%s is set in the markup or by an object script", property.Name)
			}
			err = m.objectSet(key, property.Name, property.Value)
		}
		return err
	})
	t.do("play_video", "channel file loop?", func(m *machine, c call) error {
		file, err := asText("a video's file", c.Get("file"))
		if err != nil {
			return err
		}
		return m.setVideo(c, value.Field{Name: "file", Value: value.Str(file)},
			value.Field{Name: "loop", Value: value.Bool(c.Flag("loop", false))}, value.Field{Name: "since", Value: value.Int(m.state.Clock)})
	})
	t.do("stop_video", "channel", func(m *machine, c call) error { return m.setVideo(c) })
}

func (m *machine) setVideo(c call, fields ...value.Field) error {
	channel, _ := c.Get("channel").(value.Int)
	if channel < 1 || channel > object.Channels {
		return expr.Errorf("ValueError", "a video's channel is 1, 2 or 3, not %s", m.state.Heap.Repr(c.Get("channel")))
	}
	return m.Set(object.ChangedPrefix+object.VideoKey(int(channel)), value.NewRecord(object.Kind, fields...))
}

// indexObjects finds the objects among the constants.
func (g *Game) indexObjects() {
	g.Objects, g.namesakes = map[string]*value.Record{}, map[string][]string{}
	for name, v := range g.constants.All() {
		if key, ok := strings.CutPrefix(name, object.DefinedPrefix); ok && v.Type() == object.Kind {
			g.Objects[key], _ = v.(*value.Record)
		}
	}
	for _, key := range sortedKeys(g.Objects) {
		if name := g.Objects[key].Text("name", ""); key == name {
			g.namesakes[name] = slices.Insert(g.namesakes[name], 0, key)
		} else if name != "" {
			g.namesakes[name] = append(g.namesakes[name], key)
		}
	}
}

// findObject returns the key of the object of a name: one that is present, if any is.
func (m *machine) findObject(name string) (key string, ok bool) {
	keys := m.game.namesakes[name]
	if len(keys) == 0 {
		return "", false
	}
	if len(keys) > 1 {
		roots := m.presentRoots()
		for _, key := range keys {
			if slices.Contains(roots, m.game.Objects[key].Text("root", "")) {
				return key, true
			}
		}
	}
	return keys[0], true
}

func (m *machine) namedObject(name string) (string, error) {
	if key, ok := m.findObject(name); ok {
		return key, nil
	}
	return "", diag.Errorf(diag.Span{}, "unknown-object", "there is no object %q", name).Suggest(name, slices.Collect(maps.Keys(m.game.namesakes)))
}

// currentObject returns an object with its changes, or nil.
func (m *machine) currentObject(key string) *value.Record {
	if defined := m.game.Objects[key]; defined != nil {
		return object.Current(m, defined)
	}
	return nil
}

func (m *machine) objectGet(key, property string) (value.Value, error) {
	o := m.currentObject(key)
	if o == nil {
		return nil, expr.Errorf("ValueError", "there is no such object")
	}
	switch property {
	case "name", "type":
		return value.Str(o.Text(property, "")), nil
	case "parent":
		return orNone(o.Get(property)), nil
	case "state":
		return value.Str(m.objectState(o)), nil
	case "x", "y", "width", "height", "pivot_x", "pivot_y":
		pixels, err := m.objectLength(o, property)
		return value.Float(pixels), err
	case "value":
		if variable := o.Text("variable", ""); variable != "" {
			v, _ := m.Get(variable)
			n, _ := value.Number(v)
			return value.Float(n), nil
		}
	}
	switch fallback, v := object.Default(property), o.Get(property); {
	case strings.HasPrefix(property, "$"):
		return orNone(v), nil
	case fallback == nil:
		return nil, expr.Errorf("AttributeError", "an object has no property %q", property)
	case v == nil:
		return fallback, nil
	default:
		return m.asProperty(property, v)
	}
}

// objectLength returns a length in pixels. The story reads no picture and lays nothing out,
// so a length that depends on either is an error, and not a wrong number.
func (m *machine) objectLength(o *value.Record, property string) (float64, error) {
	if (property == "width" || property == "height") && o.Get(property) == nil {
		return 0, expr.Errorf("ValueError", "the %s of %q is known only when it is drawn; give it or its Texture a size", property, o.Text("name", o.Text("type", "")))
	}
	share := o.Number(property+object.ShareSuffix, 0)
	if share == 0 {
		return o.Number(property, 0), nil
	}
	side, whole := "height", float64(m.game.Config.Height)
	if property == "width" || strings.HasSuffix(property, "x") {
		side, whole = "width", float64(m.game.Config.Width)
	}
	of := o
	if !strings.HasPrefix(property, "pivot") {
		// A container with no size passes on the room that it has.
		for of = m.currentObject(o.Text("parent", "")); of.Flag("container", false) && of.Get(side) == nil; {
			of = m.currentObject(of.Text("parent", ""))
		}
	}
	var err error
	if of != nil {
		whole, err = m.objectLength(of, side)
	}
	return o.Number(property, 0) + share*whole, err
}

// objectHas reports whether a number of an object is already one that a script gives,
// which has the precision of a float32.
func (m *machine) objectHas(key, property string, v value.Value) bool {
	n, isNumber := v.(value.Float)
	if !isNumber || object.Default(property) == nil {
		return false
	}
	was, err := m.objectGet(key, property)
	present, _ := value.Number(was)
	return err == nil && float32(present) == float32(n)
}

// asProperty returns a value as the type that a property has.
func (m *machine) asProperty(property string, v value.Value) (value.Value, error) {
	switch object.Default(property).(type) {
	case value.Float:
		n, ok := value.Number(v)
		if !ok || math.IsNaN(n) || math.IsInf(n, 0) {
			return nil, expr.Errorf("TypeError", "an object's %s must be a finite number, not %s", property, m.state.Heap.Repr(v))
		}
		return value.Float(n), nil
	case value.Bool:
		return value.Bool(m.state.Heap.Truth(v)), nil
	case value.Str:
		text, err := asText("an object's "+property, v)
		if err == nil && property == "blending" && !slices.Contains([]string{"normal", "add", "multiply"}, text) {
			err = expr.Errorf("ValueError", "blending is normal, add or multiply, not %q", text)
		}
		return value.Str(text), err
	}
	if !strings.HasPrefix(property, "$") {
		return nil, expr.Errorf("AttributeError", "an object has no property %q that can be set", property)
	}
	return m.state.Heap.Freeze(v), nil
}

func (m *machine) objectSet(key, property string, v value.Value) error {
	o := m.currentObject(key)
	if o == nil {
		return expr.Errorf("ValueError", "there is no such object")
	}
	v, err := m.asProperty(property, v)
	if err != nil || m.objectHas(key, property, v) { // What is left as it is goes on following the markup.
		return err
	}
	changes := object.Changes(m, key).With(property, v)
	if o.Get(property+object.ShareSuffix) != nil {
		changes = changes.With(property+object.ShareSuffix, value.Int(0))
	}
	switch property {
	case "text":
		changes = changes.With("text_set", value.Bool(true)) // It is shown as it is.
	case "value":
		if variable := o.Text("variable", ""); variable != "" {
			return m.Set(variable, v)
		}
	case "state":
		state, former := changes.Text(property, ""), m.objectState(o)
		if !object.HasState(o, state) {
			return expr.Errorf("ValueError", "the object %q has no state %q", o.Text("name", key), state)
		} else if state == former {
			return nil
		}
		changes = changes.With("former", value.Str(former)).With("since", value.Int(m.state.Clock))
		if image, layer := m.imageOf(o); image != nil && o.Flag("follows", false) {
			m.state.Stage = m.state.Stage.Restate(m, stage.Request{Name: []string{image.Name[0], state}, As: image.Tag, Layer: layer, Now: m.state.Clock})
		}
	}
	anew := property == "state" || property == "text" && v != o.Get(property) || property == "visible" && !o.Flag(property, true)
	if anew && o.Flag("timed", false) {
		changes = changes.With("began", value.Int(m.state.Clock))
	}
	if err := m.Set(object.ChangedPrefix+key, value.NewRecord(object.Kind, changes.Fields...)); err != nil {
		return err
	}
	if was := o.Flag(property, true); property == "visible" && v != value.Bool(was) && slices.Contains(m.presentRoots(), o.Text("root", "")) {
		return m.raise(key, map[bool]string{false: "OnShow", true: "OnHide"}[was])
	}
	return nil
}

// imageOf returns the image on stage that an object is in, or nil.
func (m *machine) imageOf(o *value.Record) (_ *stage.Image, layer string) {
	root := o.Text("root", "")
	for _, l := range m.state.Stage.Layers() {
		m.asked(factStage, l.Name)
		for _, image := range l.Images {
			if !image.Leaving && len(image.Name) > 0 && image.Name[0] == root {
				return image, l.Name
			}
		}
	}
	return nil, ""
}

func (m *machine) objectState(o *value.Record) string {
	var attributes []string
	if o.Flag("follows", false) {
		if image, _ := m.imageOf(o); image != nil {
			attributes = image.Attributes()
		}
	}
	return object.State(o, attributes)
}

// objectShown reports whether an object would be drawn with the one that it is in.
func (m *machine) objectShown(key string) bool {
	for o := m.currentObject(key); o != nil; {
		parent := m.currentObject(o.Text("parent", ""))
		if state := o.Text("in_state", ""); !o.Flag("visible", true) || object.HasState(parent, state) && m.objectState(parent) != state {
			return false
		}
		o = parent
	}
	return true
}

// objectStaged reports whether an image, or any part of some scenery, is on stage.
func (m *machine) objectStaged(name string) bool {
	return slices.ContainsFunc(m.state.Stage.Layers(), func(l *stage.Layer) bool {
		m.asked(factStage, l.Name)
		return slices.ContainsFunc(l.Images, func(image *stage.Image) bool {
			return !image.Leaving && (len(image.Name) > 0 && image.Name[0] == name || image.IsPartOf(name) && !image.Part.Lasting)
		})
	})
}
