package noveltyml

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
)

// node is an element whose attributes have been read, under today's spellings.
type node struct {
	tag      string
	element  *Element
	values   map[string]any
	places   map[string]diag.Span // Of the values.
	children []*node
}

// get returns an attribute, or a fallback if the node lacks it.
func get[T any](n *node, name string, fallback T) T {
	if v, ok := n.values[name].(T); ok {
		return v
	}
	return fallback
}

func (n *node) has(name string) bool { return n.values[name] != nil }

func (n *node) text(name string) string { return get(n, name, "") }

func (n *node) place() diag.Span { return n.element.tagSpan() }

// child returns the last child that has a tag, or nil.
func (n *node) child(tag string) *node {
	for _, child := range slices.Backward(n.children) {
		if child.tag == tag {
			return child
		}
	}
	return nil
}

// traits returns those of an object, in the order written.
func (n *node) traits() (traits []*node) {
	for _, child := range n.children {
		if child.tag == "Traits" {
			traits = append(traits, child.children...)
		}
	}
	return traits
}

// trait returns the trait of a kind, or nil.
func (n *node) trait(tag string) *node { return (&node{children: n.traits()}).child(tag) }

func (n *node) isObject() bool { return slices.Contains(objectTags, n.tag) }

func (n *node) isText() bool { return n.tag == "Text" || n.tag == "SystemText" || n.tag == "Label" }

// check reads an element that stands in a parent, which is "" for an asset. It returns nil
// for one that cannot stand there, or lacks what it needs.
func (l *library) check(e *Element, parent string) *node {
	tag, allowed := cmp.Or(olderTags[e.Tag], e.Tag), assetTags
	if parent != "" {
		allowed = forms[parent].children
	}
	if !slices.Contains(allowed, tag) {
		l.misplaced(e, tag, parent, allowed)
		return nil
	}
	if tag == "Script" && parent == "Prefab" {
		tag = importTag
	}
	n := &node{tag: tag, element: e, values: map[string]any{}, places: map[string]diag.Span{}}
	l.readAttributes(n, e, tag != "Instance")
	for _, child := range e.Children {
		if child := l.check(child, tag); child != nil {
			n.children = append(n.children, child)
		}
	}
	required := forms[tag].required
	if parent == "" {
		required = append([]string{"name"}, required...)
	}
	for _, name := range required {
		if a := e.Attribute(name); a == nil || strings.TrimSpace(a.Value) == "" {
			l.faults.Add(diag.Errorf(n.place(), "missing-attribute", "<%s> needs the attribute %s", e.Tag, name))
		}
		if n.values[name] == nil || n.values[name] == "" {
			return nil
		}
	}
	l.checkTraits(n)
	if tag == "Behaviour" {
		return asTraits(n)
	}
	return n
}

func (l *library) misplaced(e *Element, tag, parent string, allowed []string) {
	switch _, trait := traitAttributes[tag]; {
	case forms[tag] == nil:
		l.faults.Add(suggest(diag.Errorf(e.tagSpan(), "unknown-tag", "there is no tag <%s>", e.Tag), e.Tag, allowed))
	case trait:
		l.faults.Add(diag.Errorf(e.tagSpan(), "misplaced-tag", "<%s> is a trait, and stands in an object's <Traits>", e.Tag))
	case parent == "":
		l.faults.Add(diag.Errorf(e.tagSpan(), "misplaced-tag", "<%s> is no asset, and stands only inside one", e.Tag))
	default:
		l.faults.Add(diag.Errorf(e.tagSpan(), "misplaced-tag", "<%s> cannot stand in <%s>", e.Tag, strings.TrimPrefix(parent, "Prefab/")))
	}
}

// suggest adds the name that a word misspells, or writes in the wrong case.
func suggest(d *diag.Diagnostic, word string, names []string) *diag.Diagnostic {
	if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, word) }); i >= 0 {
		names = names[i : i+1]
	}
	return d.Suggest(word, names)
}

// readAttributes gives a node the attributes of an element, and may report those it cannot have.
func (l *library) readAttributes(n *node, e *Element, report bool) {
	known := forms[n.tag].attributes
	for _, a := range e.Attributes {
		name := cmp.Or(olderAttributes[a.Name], a.Name)
		k, ok := known[name]
		if !ok {
			if report && (e.Tag != "Instance" || name != "of") {
				at := a.Span.Source.Span(int(a.Span.Start), int(a.Span.Start)+len(a.Name))
				fault := diag.Warningf(at, "unknown-property", "<%s> has no attribute %s", strings.TrimPrefix(n.tag, "Prefab/"), a.Name)
				l.faults.Add(suggest(fault, a.Name, slices.Sorted(maps.Keys(known))))
			}
			continue
		}
		if v, wanted := k.read(a.Value); v != nil {
			n.values[name], n.places[name] = v, a.ValueSpan
		} else {
			l.faults.Add(diag.Errorf(a.ValueSpan, "bad-attribute", "%s must be %s", a.Name, wanted))
		}
	}
}

func (l *library) checkTraits(n *node) {
	seen := map[string]bool{}
	for _, trait := range n.traits() {
		if seen[trait.tag] {
			l.faults.Add(diag.Errorf(trait.place(), "misplaced-tag", "an object has at most one <%s>", trait.tag))
		}
		seen[trait.tag] = true
	}
}

// asTraits returns what a Behaviour is written as today.
func asTraits(behaviour *node) *node {
	traits, trait := *behaviour, *behaviour
	switch behaviour.text("type") + behaviour.text("mode") {
	case "spin":
		trait.tag = "ConstantRotation"
	case "wait_indicator":
		trait.tag = "ShowOnWait"
	case "game_text1":
		trait.tag = "ShowDialogue"
	case "game_text2":
		trait.tag = "ShowName"
	default:
		return nil
	}
	traits.tag, traits.children = "Traits", []*node{&trait}
	return &traits
}
