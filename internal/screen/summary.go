package screen

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/value"
)

// Summary is the screens as a player with no display meets them.
type Summary struct {
	// Offers are the enabled buttons and hotspots in source order, then each drag
	// onto each drop target, then the actions of keys and timers. Screens under a
	// modal one offer nothing.
	Offers []Offer
	Text   []string  // The text outside buttons, without tags.
	OnShow []Trigger // The `on "show"` actions that have yet to run.
	Input  *Field    // The input that takes text, if there is one.
	Faults diag.List
}

// Offer is one thing that a player can do.
type Offer struct {
	Label   string
	Trigger Trigger
}

// Field is an input element.
type Field struct {
	Text string
	// Answer returns what comes of replacing the text and pressing Enter.
	Answer func(typed string) []Trigger
}

// Summarize evaluates the instances with no fonts, pictures or layout. Of the
// host it calls neither Reveal nor Catalog.
func Summarize(host Host, instances []Instance) Summary {
	views := make([]*view, len(instances))
	for i, instance := range instances {
		views[i] = newView(instance)
	}
	b := newBuilder(nil, &focus{}, &grab{})
	b.build(host, views, 0)
	views, _ = stack(views)

	s := summarizer{Summary: Summary{Faults: b.faults}, builder: b, heap: b.thread.Heap}
	if n := chooseInput(views, identity{}); n != nil {
		s.Input = &Field{string(n.memory.editor.runes), n.answer}
	}
	for _, v := range views {
		s.OnShow = append(s.OnShow, v.greeting()...)
		if v.exposed {
			s.walk(v.root)
		}
	}
	s.Offers = append(s.Offers, s.drops...)
	for _, v := range views {
		for _, n := range v.controls {
			if (v.live && n.kind == keyKind || v.exposed && n.kind == timerKind) && n.sensitive() {
				if t := n.trigger(n.get("action")); slices.ContainsFunc(t.Actions, doesSomething) {
					s.offer(&s.Offers, controlLabel(n, s.heap), t)
				}
			}
		}
	}
	return s.Summary
}

func doesSomething(action value.Value) bool { return action.Type() != "NullAction" }

type summarizer struct {
	Summary
	builder *builder
	heap    *value.Heap
	drops   []Offer
	pairs   int
}

func (s *summarizer) offer(to *[]Offer, label string, trigger Trigger) {
	if len(trigger.Actions) > 0 {
		*to = append(*to, Offer{markup.Plain(label), trigger})
	}
}

func (s *summarizer) walk(n *node) {
	switch {
	case (n.kind == buttonKind || n.kind == dragKind) && n.sensitive() && n.view().live:
		s.offer(&s.Offers, n.name(), n.trigger(n.get("action")))
	case n.kind == textKind && n.button == nil && strings.TrimSpace(n.text) != "":
		s.Text = append(s.Text, markup.Shown(n.text))
	}
	for _, child := range n.children {
		s.walk(child)
		if !child.draggable() || !n.view().live {
			continue
		}
		for _, other := range n.children {
			if s.pairs++; s.pairs > maxSteps {
				break
			}
			if s.builder.dropsOn(child, other) {
				trigger := child.trigger(dropActions(child, other, child.atRest(), other.atRest()))
				s.offer(&s.drops, s.dragName(child)+" -> "+s.dragName(other), trigger)
			}
		}
	}
}

func (s *summarizer) dragName(n *node) string {
	if name := n.get("drag_name"); name != nil {
		return s.heap.Str(name)
	}
	return n.name()
}

func controlLabel(n *node, heap *value.Heap) string {
	if alt := n.label(); alt != "" {
		return alt
	}
	what := n.argument
	if names, ok := what.(value.Tuple); ok && len(names) > 0 {
		what = names[0]
	}
	if n.kind == timerKind {
		return "timer " + heap.Str(what)
	}
	return "key " + heap.Str(what)
}
