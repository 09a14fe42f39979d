package novella

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// Screen is a screen written in Go that has been added to a game.
type Screen struct {
	at         site
	signature  signature
	layout     string // The name of the function that lays it out.
	properties []Statement
}

// Screen adds a screen that stories show and call as any other. Parameters follow
// the name, as in "shop(keeper)", and are read from v.
//
// layout runs whenever the screen may have changed, and only reads. The screen's
// state belongs in the story's variables, which [Element.Do] sets, so that it
// saves and rolls back.
func (g *Game) Screen(signature string, layout func(v *Vars) Element) *Screen {
	s := &Screen{at: here(), signature: parseSignature("a screen", signature)}
	if g.register("screen", s.signature, layout == nil) {
		s.layout = g.addFunction(story.GoLayoutPrefix+s.signature.name, "the layout of a screen", func(v *Vars) value.Value {
			return describe(v, []Element{layout(v)})
		})
		g.parts = append(g.parts, s)
	}
	return s
}

// Modal keeps the player from using whatever is under the screen.
func (s *Screen) Modal() *Screen { return s.set("modal True") }

// ZOrder puts the screen in front of those with a lower number.
func (s *Screen) ZOrder(z int) *Screen { return s.set("zorder", literal(z)) }

// Tag makes the screen replace any other with that tag.
func (s *Screen) Tag(tag string) *Screen { return s.set("tag", tagName(tag)) }

func (s *Screen) set(words ...string) *Screen {
	s.properties = append(s.properties, statement(words...))
	return s
}

// writePart writes the screen in the screen language, as a loop over what its
// layout describes. So focus, styles, saves and play with no display need to know
// nothing of Go.
func (s *Screen) writePart(w *writer) {
	if w.printing {
		w.line(s.at, "# The screen "+s.signature.text+" is written in Go.")
		return
	}
	each := "_" + s.signature.name + "_element"
	loop := func(items string) {
		w.block(s.at, "for _element in "+items, func() { w.line(s.at, "use "+each) })
	}
	w.block(s.at, "screen "+s.signature.text, func() {
		w.all(s.properties)
		loop(s.layout + "(" + listed(s.signature.params.Names(), func(name string) string { return name + "=" + name }) + ")")
	})
	w.block(s.at, "screen "+each, func() {
		keyword := "if"
		for i, kind := range elementKinds() {
			w.block(s.at, fmt.Sprintf("%s _element[0] == %d", keyword, i), func() {
				arguments, container := script.Element(kind)
				head := kind
				for n := range arguments {
					head += fmt.Sprintf(" _element[1][%d]", n)
				}
				if head += " properties _element[2]"; container {
					w.block(s.at, head, func() { loop("_element[3]") })
				} else {
					w.line(s.at, head)
				}
			})
			keyword = "elif"
		}
	})
}

// elementKinds returns every kind of element, the commonest first.
var elementKinds = sync.OnceValue(func() []string {
	common := []string{"text", "textbutton", "add", "hbox", "vbox", "frame"}
	return append(common, slices.DeleteFunc(script.Elements(), func(kind string) bool { return slices.Contains(common, kind) })...)
})

// Element is a part of a screen. Elements never change: each method returns a new
// one. The zero Element shows nothing and takes no room.
type Element struct {
	at         site
	kind       string
	args       []any
	properties []Arg
	actions    []any // Each is an Expr or a func(*Vars).
	children   []Element
}

// NewElement returns any element of the screen language, with the arguments that
// follow its name there: NewElement("grid", 3, 2), NewElement("timer", 5).
func NewElement(kind string, args ...any) Element {
	return Element{at: here(), kind: kind, args: slices.Clone(args)}
}

// Text shows text.
func Text(text string) Element { return NewElement("text", text) }

// Image shows a picture, by its name or its file.
func Image(image string) Element { return NewElement("add", image) }

// Button is a button with text. Until it is given something to do, it is disabled.
func Button(text string) Element { return NewElement("textbutton", text) }

// VBox sets elements one under another.
func VBox(children ...Element) Element { return NewElement("vbox").Add(children...) }

// HBox sets elements side by side.
func HBox(children ...Element) Element { return NewElement("hbox").Add(children...) }

// Frame sets elements on a panel.
func Frame(children ...Element) Element { return NewElement("frame").Add(children...) }

// Add puts elements inside e, after those that it has.
func (e Element) Add(children ...Element) Element {
	e.children = append(slices.Clip(e.children), children...)
	return e
}

// Set gives a property of the screen language a value, as in Set("spacing", 12).
func (e Element) Set(property string, v any) Element {
	e.properties = append(slices.Clip(e.properties), Arg{property, v})
	return e
}

// Do has a button, a key or a timer call a function. Do, Action and Return may be
// combined, and take effect in their order.
func (e Element) Do(action func(v *Vars)) Element { return e.act(action) }

// Action has it take an action of the screen language, as in Action(`Jump("quay")`).
func (e Element) Action(action Expr) Element { return e.act(action) }

// Return has it close the screen that was called, with a result. The result nil
// comes back as true.
func (e Element) Return(result any) Element { return e.act(Expr("Return(" + literal(result) + ")")) }

func (e Element) act(action any) Element {
	e.actions = append(slices.Clip(e.actions), action)
	return e
}

// describe returns, for each element, its kind, arguments, properties and children.
func describe(v *Vars, elements []Element) value.Tuple {
	described := make(value.Tuple, 0, len(elements))
	for _, e := range elements {
		if e.at != (site{}) {
			described = append(described, e.describe(v))
		}
	}
	return described
}

func (e Element) describe(v *Vars) value.Tuple {
	defer func() {
		// The layout has returned, so the stack no longer says which element is at fault.
		if cause := recover(); cause != nil {
			if message, ok := cause.(misuse); ok {
				cause = e.at.errorf("%s", message)
			}
			panic(cause)
		}
	}()
	kind := slices.Index(elementKinds(), e.kind)
	switch arguments, container := script.Element(e.kind); {
	case kind < 0:
		panic(e.at.errorf("a screen has no element %q", e.kind).Suggest(e.kind, elementKinds()))
	case len(e.args) != len(arguments):
		panic(e.at.errorf("the arguments of `%s` are %q, and it was given %d", e.kind, arguments, len(e.args)))
	case len(e.children) > 0 && !container:
		panic(e.at.errorf("`%s` cannot hold other elements", e.kind))
	}
	args := make(value.Tuple, len(e.args))
	for i, arg := range e.args {
		args[i] = v.storyValue(arg)
	}
	heap := v.thread.Heap
	properties := heap.NewDict()
	put := func(name string, x value.Value) {
		if fault := script.CheckProperty(e.kind, name); fault != nil {
			panic(misuse(fault.Message))
		}
		key, err := heap.Key(value.Str(name), new(value.Budget(expr.MaxSteps)))
		check(err)
		heap.Put(properties, key, x)
	}
	for _, p := range e.properties {
		put(p.name, v.storyValue(p.value))
	}
	if len(e.actions) > 0 {
		put("action", describeActions(v, e.actions))
	}
	return value.Tuple{value.Int(kind), args, properties, describe(v, e.children)}
}

func describeActions(v *Vars, actions []any) value.Tuple {
	described := make(value.Tuple, len(actions))
	for i, action := range actions {
		do, isGo := action.(func(*Vars))
		if !isGo {
			described[i] = v.storyValue(action)
			continue
		}
		if do == nil {
			panic(misuse("the function given to Do is nil"))
		}
		described[i] = &expr.Builtin{Name: "Do", Func: func(t *expr.Thread, _ expr.Arguments) (value.Value, error) {
			return (&Vars{params: maps.Clone(v.params)}).call(t, func(v *Vars) value.Value {
				do(v)
				return value.None
			})
		}}
	}
	return described
}
