package screen

import (
	"fmt"
	"slices"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/screen/style"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// element builds an element and its children, and adds it to parent.
func (b *builder) element(parent *node, element *story.Element, c context) error {
	t := b.templates[element]
	if t == nil {
		t = newTemplate(element)
		b.templates[element] = t
	}
	if t.kind == unknownKind {
		return diag.Errorf(t.Span, "unsupported", "the screen element `%s` is not supported", t.Kind)
	}
	n := b.newNode(t, t.kind, c)
	if err := b.evaluate(n, &c); err != nil {
		return err
	}
	if n.kind >= keyKind {
		parent.controls++
		return b.control(n)
	}
	outer, err := b.compose(n, c)
	if outer == nil || err != nil {
		return err
	}
	b.addTransforms(outer, n)
	parent.children = append(parent.children, outer)
	if len(t.Children) > 0 {
		b.block(n, t.Children, inside(n, c))
	}
	return nil
}

func (b *builder) newNode(t *template, k kind, c context) *node {
	n := b.take()
	n.template, n.kind, n.id, n.scope, n.state, n.button = t, k, c.id, c.scope, c.state, c.button
	return n
}

func (b *builder) evaluate(n *node, c *context) (err error) {
	if args := n.template.Args; len(args) > 0 {
		if n.argument, err = b.eval(args[0], *c); err != nil {
			return err
		}
	}
	if err := b.properties(n, *c); err != nil {
		return err
	}
	for _, f := range n.own.Fields {
		if f.Name == "style_prefix" || f.Name == "style_group" {
			c.prefix = prefixOf(f.Value)
		}
	}
	if alt, ok := n.own.Get("alt").(value.Str); ok {
		said, err := b.thread.Interpolate(b.thread.Translated(string(alt)), c.scope.local)
		n.set("alt", value.Str(said))
		return err
	}
	return nil
}

// inside returns the context of a node's children.
func inside(n *node, c context) context {
	c.state = n.state
	if n.kind == buttonKind {
		c.button = n
	} else if n.template.Kind == "imagemap" {
		c.imagemap = n
	}
	if c.prefix == "" && n.style != nil && n.style.IsOwn() {
		c.prefix = style.Own
	}
	return c
}

// compose finishes a node by its kind. It returns the node that the parent
// holds, which is nil if there is nothing to show.
func (b *builder) compose(n *node, c context) (*node, error) {
	t := n.template
	suffix := t.suffix
	var err error
	switch n.kind {
	case textKind:
		n.text, err = b.caption(n)
	case pictureKind:
		if n.argument == value.None {
			return nil, nil
		}
		n.memory = b.remember(n)
		n.picture = steady(&n.memory.picture, b.thread.Heap.Freeze(n.argument))
	case buttonKind:
		b.setButtonState(n)
	case barKind:
		suffix, err = b.readBar(n)
	case inputKind:
		err = b.readInput(n)
	case dragKind:
		n.memory = b.remember(n)
		b.setDragState(n)
	case mouseAreaKind:
		n.memory = b.remember(n)
	case gridKind:
		err = b.readGrid(n, c)
	case sideKind:
		n.argument, err = value.Str(b.thread.Heap.Str(n.argument)), checkPlaces(b.thread.Heap.Str(n.argument))
	case viewportKind, vpgridKind:
		return b.viewport(n, c)
	}
	if err == nil && (t.Kind == "hotspot" || t.Kind == "hotbar") {
		err = b.cutFromImagemap(n, c.imagemap)
	}
	if err != nil {
		return nil, err
	}
	prefix, suffix := b.styleName(n, c.prefix, suffix)
	if err := b.dress(n, mainPart, prefix, suffix); err != nil {
		return nil, err
	}
	if n.kind == textKind && n.look != nil && n.look.Speed > 0 {
		n.memory = b.remember(n)
	}
	if t.Kind == "imagemap" {
		n.picture = n.statePicture("ground", "idle")
	}
	n.addPictures()
	return n, b.addContent(n, c)
}

func (b *builder) remember(n *node) *memory { return n.view().remember(n.id, b.now) }

func (b *builder) hoverIfFocused(n *node) {
	if b.focus.holds(n.view(), n.id) {
		n.state = style.Hover
	}
}

func (b *builder) setButtonState(n *node) {
	action := n.get("action")
	n.state = style.Idle
	b.hoverIfFocused(n)
	if action == nil && n.get("alternate") == nil || !b.decide(n, "sensitive", b.sensitive) {
		n.state = style.Insensitive
	}
	if b.decide(n, "selected", b.selected) {
		n.state += style.Selected
	}
}

// decide returns a property that is true or false, or else what the action says.
func (b *builder) decide(n *node, property string, ask func(value.Value, Scope) bool) bool {
	if n.get(property) != nil {
		return n.own.Flag(property, false)
	}
	return ask(n.get("action"), n.scope.Scope)
}

// caption returns the markup of a text, a label or a textbutton.
func (b *builder) caption(n *node) (string, error) {
	id := n.own.Text("id", "")
	substitute := n.own.Flag("substitute", id != "what" && id != "who")
	parts := []value.Value{n.argument}
	if _, ok := n.argument.(value.List); ok {
		parts, _ = b.thread.Heap.Items(n.argument)
	}
	caption := ""
	for _, part := range parts {
		if part == value.None {
			continue
		}
		s := b.thread.Heap.Str(part)
		if _, written := part.(value.Str); written && substitute {
			var err error
			if s, err = b.thread.Interpolate(b.thread.Translated(s), n.scope.local); err != nil {
				return "", err
			}
		}
		caption += s
	}
	return caption, nil
}

// addContent gives a node the child that its element implies.
func (b *builder) addContent(n *node, c context) (err error) {
	t := n.template
	c = inside(n, c).at(0)
	var child *node
	switch {
	case t.Kind == "textbutton" || t.Kind == "label":
		child = b.newNode(t, textKind, c)
		if child.text, err = b.caption(n); err != nil || b.sheet == nil {
			break
		}
		if v := n.get("text_style"); v != nil {
			err = b.dress(child, captionPart, "", b.nameOfStyle(v))
		} else {
			err = b.dress(child, captionPart, n.style.Name, "text")
		}
	case b.sheet == nil:
	case t.Kind == "imagebutton" || (n.kind == buttonKind || n.kind == dragKind) && n.look.Child != nil:
		child = b.newNode(t, pictureKind, c)
		if child.picture = n.look.Child; child.picture == nil {
			child.picture = n.statePicture(statePictures(n.state)...)
		}
		child.addPictures()
		err = b.dress(child, captionPart, "", "empty")
	}
	if child != nil {
		n.children = append(n.children, child)
	}
	return err
}

// addTransforms gives outer the transforms that were written on n.
func (b *builder) addTransforms(outer, n *node) {
	t := n.template
	if b.sheet == nil {
		return
	}
	var at value.Tuple
	if t.transforms() {
		var fields []value.Field
		for _, f := range n.own.Fields {
			if !slices.Contains([]string{"at", "id", "alt", "as", "default_focus"}, f.Name) {
				fields = append(fields, f)
			}
		}
		if len(fields) > 0 {
			at = append(at, value.NewRecord("Transform", fields...))
		}
	}
	if written := n.get("at"); written != nil {
		at = append(at, written)
	}
	if t.Timeline != nil {
		at = append(at, timeline.Value(b.thread, t.Timeline, n.scope.local))
	}
	if len(at) > 0 {
		outer.memory, outer.at = b.remember(outer), at
	} else if outer.memory != nil {
		outer.memory.motion = nil
	}
}

// control records a key, a timer or an `on`.
func (b *builder) control(n *node) error {
	n.argument = b.thread.Heap.Freeze(n.argument)
	if n.template.Kind == "dismiss" {
		n.argument = value.Str(n.own.Text("keysym", "dismiss"))
	}
	if n.kind == timerKind {
		if _, ok := value.Number(n.argument); !ok {
			return fmt.Errorf("a timer needs a number of seconds, not %s", b.thread.Heap.Repr(n.argument))
		}
		n.memory = b.remember(n)
	}
	if !b.sensitive(n.get("action"), n.scope.Scope) {
		n.state = style.Insensitive
	} else {
		n.state = style.Idle
	}
	v := n.view()
	v.controls = append(v.controls, n)
	return b.dress(n, mainPart, "", "empty")
}

// anyName reports whether a name, or any in a list of them, passes the test.
func anyName(names value.Value, test func(string) bool) bool {
	switch names := names.(type) {
	case value.Str:
		return test(string(names))
	case value.Tuple:
		return slices.ContainsFunc(names, func(v value.Value) bool { return anyName(v, test) })
	}
	return false
}
