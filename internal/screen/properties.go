package screen

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/screen/style"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// properties evaluates an element's properties into n and b.settings.
func (b *builder) properties(n *node, c context) error {
	t := n.template
	for i := range b.settings {
		b.settings[i] = b.settings[i][:0]
	}
	for i := range t.keys {
		k := &t.keys[i]
		v := k.constant
		if v == nil {
			var err error
			if v, err = b.eval(t.Properties[i].Value, c); err != nil {
				return err
			}
			if k.unchanging {
				k.constant = b.thread.Heap.Freeze(v)
			}
		}
		b.assign(n, k, v)
	}
	if t.conditional {
		err := b.eachProperty(story.ScreenBlock{Children: t.Children}, c, func(name string, v value.Value) {
			b.assignNamed(n, name, v)
		})
		if err != nil {
			return err
		}
	}
	if extra := c.scope.view.Properties; len(extra) > 0 {
		b.assignUnder(n, extra[n.own.Text("id", "")])
	}
	return nil
}

func (b *builder) assignNamed(n *node, name string, v value.Value) {
	b.assign(n, n.template.lookUp(name), v)
}

// assignUnder adds properties that give way to those the element has already.
func (b *builder) assignUnder(n *node, fields []value.Field) {
	written := len(b.settings[mainPart])
	for _, f := range fields {
		if n.own.Get(f.Name) == nil {
			b.assignNamed(n, f.Name, f.Value)
		}
	}
	if all := b.settings[mainPart]; written > 0 && len(all) > written {
		b.settings[mainPart] = slices.Concat(all[written:], all[:written])
	}
}

func (b *builder) assign(n *node, k *key, v value.Value) {
	heap := b.thread.Heap
	switch {
	case k.style != nil:
		b.settings[k.part] = append(b.settings[k.part], style.Setting{Property: k.style, Value: heap.Freeze(v)})
	case k.name == "properties":
		for _, f := range style.Fields(heap, v) {
			if f.Name != k.name {
				b.assignNamed(n, f.Name, f.Value)
			}
		}
	case k.name == "clicked":
		n.set("action", unlist(heap, v))
	case k.action:
		n.set(k.name, unlist(heap, v))
	case k.name == "value" || k.name == "tooltip" || k.name == "drag_name":
		n.set(k.name, v) // These hand the story's own objects back to it.
	default:
		n.set(k.name, heap.Freeze(v))
	}
}

// styling holds the style and the look that a part last had, which are nearly
// always those that it has next.
type styling struct {
	prefix, suffix string
	style          *style.Style
	unknown        bool

	base     *style.Look
	state    style.State
	settings []style.Setting
	look     *style.Look
}

// styleName returns the style of an element, in two halves so as not to join
// them on each layout.
func (b *builder) styleName(n *node, prefix, suffix string) (string, string) {
	if v := n.get("style"); v != nil {
		return "", b.nameOfStyle(v)
	}
	return prefix, n.own.Text("style_suffix", suffix)
}

func (b *builder) nameOfStyle(v value.Value) string {
	if name, ok := v.(value.Namespace); ok {
		return strings.TrimPrefix(string(name), "style.")
	}
	return b.thread.Heap.Str(v)
}

// dress gives a node the style prefix_suffix and the settings of its part.
func (b *builder) dress(n *node, p part, prefix, suffix string) error {
	if b.sheet == nil {
		return nil
	}
	s := &n.template.parts[p]
	if s.style == nil || s.prefix != prefix || s.suffix != suffix {
		name := suffix
		if prefix != "" {
			name = prefix + "_" + suffix
		}
		s.prefix, s.suffix, s.style, s.unknown = prefix, suffix, b.sheet.Get(name), !b.sheet.Has(name)
	}
	if s.unknown && b.failures[n.template.Span] == 0 {
		b.failures[n.template.Span]++
		b.faults.Add(diag.Warningf(n.template.Span, "unknown-style", "there is no style %q", s.style.Name).
			Suggest(s.style.Name, b.sheet.Names()))
	}
	n.style, n.look = s.style, s.style.Look(n.state)
	settings := b.settings[p]
	if n.state%style.Selected == style.Hover {
		n.reacts = n.style.Reacts(n.state, settings)
	}
	if len(settings) == 0 {
		return nil
	}
	if s.base != n.look || s.state != n.state || !slices.EqualFunc(s.settings, settings, sameSetting) {
		look, err := n.look.With(n.state, settings)
		if err != nil {
			return err
		}
		s.base, s.state, s.settings, s.look = n.look, n.state, append(s.settings[:0], settings...), look
	}
	n.look = s.look
	return nil
}

func sameSetting(a, b style.Setting) bool {
	return a.Property == b.Property && same(a.Value, b.Value)
}

// same compares frozen values. Unlike Python it tells 1 from 1.0 at any depth,
// because one is a pixel and the other the whole room.
func same(a, b value.Value) bool {
	switch a := a.(type) {
	case value.Int, value.Float, value.Str:
		return a == b
	case value.Tuple:
		b, ok := b.(value.Tuple)
		return ok && len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0] || slices.EqualFunc(a, b, same))
	case *value.Record:
		b, ok := b.(*value.Record)
		return ok && (a == b || a.Kind == b.Kind && slices.EqualFunc(a.Fields, b.Fields, func(f, g value.Field) bool {
			return f.Name == g.Name && same(f.Value, g.Value)
		}))
	}
	return value.Identical(a, b)
}
