// Package screen runs the screen language. It turns the screens that are up into
// a display list, keeps the focus, and says what each input event asks for.
//
// It changes nothing in the story and runs no action. A player loops like this:
//
//	frame := engine.Layout(host, instances, now) // when something changed, or at frame.Next
//	carryOut(frame.Triggers)                     // timers, `on`, hovered; lay out again if any
//	outcome := engine.Handle(event)              // against the last frame
//	carryOut(outcome.Triggers)                   // lay out again if any, or if outcome.Changed
//	if !outcome.Consumed && screen.Means(event, "dismiss") { ... }
//
// [Summarize] gives the same screens to a player with no display.
//
// # Actions
//
// An action is a record made by package builtin, or a story function to call with
// no arguments. Lists of actions, None, SelectedIf, SensitiveIf and InvertSelected
// are taken apart here, so a [Host] never meets them, except inside a Confirm (see
// [Actions]). Whatever can be said as an action arrives as one: a bar or an input
// tied to a variable gives SetVariable, SetScreenVariable, SetField or SetDict, and
// the `changed`, `dragged` and `dropped` callbacks give Function. A dropped drag
// keeps its place in a screen variable, so that it saves and rolls back.
//
// Actions may hold lists and dicts that were made during the layout, and so live
// in the heap of the Host's Thread. Keep that heap until the next layout.
//
// # Styles
//
// Styles whose names begin "novella_" form a second tree with its own copy of the
// built-in styles: novella_say_button inherits from novella_button, and that from
// novella_default, never from a game's `button` or `default`. Under style_prefix
// "novella", or inside an element with such a style, every element is in that tree.
//
// # Text
//
// Text is interpolated unless it has `substitute False` or the id "what" or "who".
// Use that for text that was interpolated already, such as choices and history.
package screen

import (
	"time"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/text"
	"github.com/novella-vn/novella/internal/value"
)

// Instance is a screen that is up. Its focus, scrolling, typing and timers last
// for as long as every layout has an Instance with its Key, Name and ShownAt.
type Instance struct {
	Key     string // Unique among the instances; usually the tag.
	Name    string
	ShownAt time.Duration // On the clock that Layout is given.
	// Args are bound to the screen's parameters. Keywords that it does not declare
	// are still variables inside it, so a player may pass more than a screen wants.
	Args expr.Arguments
	// Variables are the screen's `default`s as changed so far. A `default` that is
	// missing here is evaluated on each layout.
	Variables map[string]value.Value
	// Properties are added to the element with each id, over its style and under
	// its own properties: a character's what_color is "color" under "what".
	Properties map[string][]value.Field
	ZOrder     *int // Replaces the screen's own.
	Inert      bool // It is drawn, but takes no input and its timers stand still.
	Hidden     bool // It is inert and not drawn, but keeps its state.
}

// Host is what screens read. Its Thread is a scratch view of the story, so that
// `$` in a screen changes nothing that lasts.
type Host interface {
	stage.World
	// Screen returns the screen of that name, or nil.
	Screen(name string) *story.Screen
	// Sensitive and Selected describe one action. They are not asked about the
	// actions that set variables, fields, dicts and sets, which are read here.
	Sensitive(action *value.Record) bool
	Selected(action *value.Record) bool
	// Bar reads a bar value that is not one of the story's, such as
	// Preference("music volume"). Moving that bar gives an [Adjust] trigger.
	Bar(v *value.Record) (Bar, bool)
	// Reveal says how much shows of the text with the id "what". While that is
	// not Complete, the frame's Next is now.
	Reveal(line *text.Layout) text.Reveal
}

// Bar is the state of a bar, whose Value runs from 0 to Range.
type Bar struct {
	Value, Range float64
	Step         float64 // For an arrow key; 0 is a twentieth of the range.
	Adjustable   bool
}

// Frame is one layout of the screens.
type Frame struct {
	Root   display.Node // All of Layers.
	Layers []Layer      // From the back: by zorder, then in the order given.
	// Next is when to lay out again: display.Never while nothing moves, and the
	// time of this frame while something does.
	Next     time.Duration
	Triggers []Trigger
	Regions  []Region // What can take the focus now, from the back.

	Line     *text.Layout  // The text with the id "what", if there is one.
	Spoken   string        // What self-voicing says for the focused element.
	Typing   *display.Rect // The caret of the input that takes text, if there is one.
	Pointing bool          // The pointer is over something that can be clicked.
	Modal    bool          // A modal screen that takes input is up.
	Faults   diag.List     // An element at fault is left out, and the rest is drawn.
}

// Layer is the picture of one instance.
type Layer struct {
	Key    string
	ZOrder int
	Node   display.Node
}

// Region is an element that can take the focus.
type Region struct {
	Key      string // Of its instance.
	Kind     string // As written: "textbutton", "bar", ...; "link" for a link in text.
	ID       string
	Text     string       // Its alt, or else the text inside it without tags.
	Box      display.Rect // On the screen; a viewport may have it scrolled out of view.
	Focused  bool
	Selected bool
}

// Outcome is what came of an event.
type Outcome struct {
	Triggers []Trigger
	Consumed bool // The event is not for the story or the player's own keys.
	// Blocked is set with Consumed when nothing wanted the event but a modal screen
	// is up. Keys such as fullscreen and screenshot may still act.
	Blocked bool
	Changed bool // The screens look different now.
}

// TriggerKind says what a trigger asks for.
type TriggerKind uint8

// The kinds of trigger.
const (
	Run    TriggerKind = iota // Run Actions in order. Text, if set, is the label of their offer.
	Adjust                    // The bar whose value is Value was moved to Number.
	Enter                     // Text was entered in an input with no action. It holds no braces.
	Link                      // The {a} tag whose target is Text was clicked.
	Sound                     // Play the interface sound in the file Text.
)

// Trigger is something that a screen asks the player to do.
type Trigger struct {
	Kind    TriggerKind
	Scope   Scope
	Actions []value.Value
	Value   *value.Record
	Number  float64
	Text    string
}

// Scope is the place in a screen that a trigger came from.
type Scope struct {
	Key   string // Of the instance.
	Timer bool   // The place is a timer, so the player had no hand in it.

	screen, local expr.Locals // Of the instance's screen, and of the used one.
	prefix        string      // Sets the used screen's variables apart in Instance.Variables.
}

// Variable finds the variable that an action such as ToggleScreenVariable or
// SetLocalVariable changes. It returns its key in [Instance.Variables] and the
// value it had in the last layout, which is nil if it had none.
func (s Scope) Variable(action *value.Record) (key string, current value.Value) {
	name := action.Text("name", "")
	if action.Kind == "SetLocalVariable" || action.Kind == "ToggleLocalVariable" {
		return s.prefix + name, s.local[name]
	}
	return name, s.screen[name]
}
