// Package object is the state of scene objects: what an Object source was defined with,
// and what the story has changed of it since.
//
// An object is known by its key. Its changes are one story variable, a record with no
// lists in it, so they save and roll back like any other and cost nothing until made.
package object

import (
	"slices"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

const (
	// Kind is the kind of an object's record.
	Kind = "Object"
	// DefinedPrefix and a key name the constant that holds an object.
	DefinedPrefix = "_object."
	// ChangedPrefix and a key name the variable that holds its changes.
	ChangedPrefix = "_changed."
	// ControlsPrefix and a key name the screen that is up while that object is on stage.
	ControlsPrefix = "_controls_"
	// QuestionScreen is the dialogue window as the built-in screen for input uses it.
	QuestionScreen = "_object_question"
	// ShareSuffix after the name of a length names the share of a whole that is added to its pixels.
	ShareSuffix = "_share"
	// Channels is how many videos may play at once.
	Channels = 3
)

// Events returns what can happen to an object. Each is also a property, which names a handler.
func Events() []string {
	return []string{
		"OnCreate", "OnDestroy", "OnUpdate", "OnShow", "OnHide",
		"OnMouseEnter", "OnMouseLeave", "OnMouseMove", "OnMouseClick", "OnMouseRelease",
	}
}

// Default returns the value of a property that an object does not mention, or nil if
// the name is no property that a story may set.
func Default(property string) value.Value {
	switch property {
	case "x", "y", "width", "height", "pivot_x", "pivot_y", "rotation", "value":
		return value.Float(0)
	case "scale", "red", "green", "blue", "opacity":
		return value.Float(1)
	case "visible", "enabled":
		return value.Bool(true)
	case "pixelated":
		return value.Bool(false)
	case "blending":
		return value.Str("normal")
	case "state", "text":
		return value.Str("")
	}
	if slices.Contains(Events(), property) {
		return value.Str("")
	}
	return nil
}

// Changes returns the fields that the story has set on the object of a key, or nil.
func Changes(story expr.Host, key string) *value.Record {
	v, _ := story.Get(ChangedPrefix + key)
	changes, _ := v.(*value.Record)
	return changes
}

// Current returns an object with its changes.
func Current(story expr.Host, defined *value.Record) *value.Record {
	changes := Changes(story, defined.Text("key", ""))
	if changes == nil {
		return defined
	}
	// Of two fields with one name, a record gives the first.
	return &value.Record{Kind: Kind, Fields: slices.Concat(changes.Fields, defined.Fields)}
}

// State returns which of an object's states shows in an image with some attributes.
func State(current *value.Record, attributes []string) string {
	if current == nil {
		return ""
	}
	if current.Flag("follows", false) {
		for _, attribute := range attributes {
			if HasState(current, attribute) {
				return attribute
			}
		}
	}
	// A save may have a state that the markup no longer has.
	for _, field := range current.Fields {
		if state, _ := field.Value.(value.Str); field.Name == "state" && HasState(current, string(state)) {
			return string(state)
		}
	}
	return ""
}

// HasState reports whether an object has a state of some name.
func HasState(o *value.Record, name string) bool {
	states, _ := o.Get("states").(value.Tuple)
	return slices.ContainsFunc(states, func(state value.Value) bool { return state == value.Str(name) })
}

// VideoKey returns the key under which a video channel keeps its file, the time at which
// that began, and whether it loops.
func VideoKey(channel int) string { return "_video" + string(rune('0'+channel)) }
