package script

import (
	"slices"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
)

var styleClauses = []string{"is", "clear", "take", "del", "variant"}

func (r *reader) style() {
	d := &story.Style{Init: r.initAt(0), Name: r.name("the name of a style")}
	r.styleLine(d)
	if r.opensIf(func(word string) bool { return styleProperties.has(word) || slices.Contains(styleClauses, word) }) {
		r.open("a style with a block")
		for lines := r.inner(); lines.next(); {
			lines.styleLine(d)
		}
	}
	r.define(d)
}

func (r *reader) styleLine(d *story.Style) {
	for r.peekWord() != "" {
		switch r.oneOf(styleClauses...) {
		case "is":
			d.Parent = r.name("the name of a style")
		case "clear":
			d.Clear = true
		case "take":
			d.Take = r.name("the name of a style")
		case "del":
			d.Delete = append(d.Delete, r.name("the name of a property"))
		case "variant":
			d.Variant = r.simple("a variant")
		default:
			d.Properties = r.knownProperty(d.Properties, "a style", styleProperties, r.simple)
		}
	}
}

// property reads name, which comes next, and its value.
func (r *reader) property(name string, value func(what string) *expr.Expr) story.Property {
	start := r.pos
	r.accept(name)
	if c := r.peek(); c == '=' || c == ':' && r.pos < len(r.text)-1 {
		d := diag.Errorf(r.tokenSpan(), "unexpected-text", "only a space goes between a property and its value; remove the %c", c)
		d.Fix = &diag.Fix{Span: r.src.Span(r.last, spaceEnd(r.text, r.pos+1)), Text: " "}
		r.failWith(d)
	}
	v := value("the value of " + name)
	return story.Property{Span: r.since(start), Name: name, Value: v}
}

// addProperty returns list with p, unless the line has failed.
func (r *reader) addProperty(list []story.Property, p story.Property) []story.Property {
	const searched = 200 // More than anything has, and it keeps an absurd list quick.
	if slices.ContainsFunc(list[max(0, len(list)-searched):], func(q story.Property) bool { return q.Name == p.Name }) {
		r.repeated(p.Span, p.Name)
	}
	if r.failed {
		return list
	}
	return append(list, p)
}

// knownProperty reads a property, and returns list with it if owner has it.
func (r *reader) knownProperty(list []story.Property, owner string, known propertySet, value func(string) *expr.Expr) []story.Property {
	name := r.peekWord()
	if known.has(name) {
		return r.addProperty(list, r.property(name, value))
	}
	r.frown(diag.Errorf(r.tokenSpan(), "unknown-property", "%s has no property %q", owner, name).Suggest(name, known.spellings(name)))
	r.property(name, value)
	return list
}
