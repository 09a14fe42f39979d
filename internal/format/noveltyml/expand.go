package noveltyml

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/emit"
	"github.com/novella-vn/novella/internal/format/script"
)

// Limits on a game's objects, with every Instance written out.
const (
	maxDepth = 32
	maxParts = 50_000 // Objects, frames and the corners of shapes.
)

// thing is one object as it stands in a tree. An asset that is used twice makes two.
type thing struct {
	*node
	key      string
	parent   *thing
	root     *thing
	state    string // That of its parent in which it shows, or "" for all.
	children []*thing

	copies  int    // How many times it is drawn, by the shapes that it is in.
	fills   bool   // It has its parent's size unless it has its own.
	caption *thing // The Button whose caption it shows.
	follows bool   // Its states are attributes of its image.
	choice  bool   // It is the Button of a Menu.

	// Of an outermost object.
	laidOut    bool // It stands where its position says, and not where a story puts a new image.
	controlled bool // It has a screen of controls.
}

// family returns a thing and all that it holds, parents first.
func (t *thing) family() []*thing {
	all := []*thing{t}
	for _, child := range t.children {
		all = append(all, child.family()...)
	}
	return all
}

// holds reports whether a thing, or any in it, has a trait.
func (t *thing) holds(trait string) bool {
	return t.trait(trait) != nil || slices.ContainsFunc(t.children, func(child *thing) bool { return child.holds(trait) })
}

// timed reports whether a thing, or any in it, plays something from when it is shown.
func (t *thing) timed() bool {
	return get(t.node, "animation", "0") != "0" || t.child("Animation") != nil || slices.ContainsFunc(t.children, (*thing).timed)
}

func (t *thing) sized() bool { return t.has("size") || t.has("parent-size") || t.fills }

func (t *thing) positioned() bool { return t.has("position") || t.has("parent-position") }

// word returns a name as a word that a script can use for an image or an attribute.
func word(name string) string {
	w := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, strings.TrimSpace(name))
	if !script.IsImageWord(w) {
		return w + "_"
	}
	return w
}

// identifier returns a name as a word that can also be a variable.
func identifier(name string) string {
	w := word(name)
	if emit.IsKeyword(w) {
		return w + "_"
	}
	if unicode.IsDigit([]rune(w)[0]) {
		return "n" + w
	}
	return w
}

// claim returns a key that nothing else has.
func (w *lowering) claim(wanted string) string {
	key := wanted
	for w.keys[key] > 0 {
		w.keys[wanted]++
		key = wanted + "_" + strconv.Itoa(w.keys[wanted])
	}
	w.keys[key] = 1
	return key
}

// spend counts parts against the limit, and reports whether they are within it.
func (w *lowering) spend(parts int, where *node) bool {
	if w.parts <= maxParts && w.parts+parts > maxParts {
		w.faults.Add(diag.Errorf(where.place(), "too-many-objects",
			"with each Instance written out, the objects up to this one have more than %d parts", maxParts))
	}
	w.parts = min(w.parts+parts, maxParts+1)
	return w.parts <= maxParts
}

// resolve returns an Instance as the object that it names, with its own attributes and
// children added, and within with that object's name added. The node is nil after a fault.
func (w *lowering) resolve(n *node, within []string) (*node, []string) {
	if n.tag != "Instance" {
		return n, within
	}
	name := n.text("of")
	if i := slices.Index(within, name); i >= 0 {
		w.faults.Add(diag.Errorf(n.places["of"], "object-cycle", "%q contains itself: %s holds %s", name, strings.Join(within[i:], " holds "), name))
		return nil, nil
	}
	if len(within) > maxDepth {
		w.faults.Add(diag.Errorf(n.place(), "too-many-objects", "objects are nested more than %d deep", maxDepth))
		return nil, nil
	}
	asset := w.named(n, "of", name, "object", objectTags...)
	if asset == nil {
		return nil, nil
	}
	w.reused[name] = true
	if asset, within = w.resolve(asset, append(slices.Clip(within), name)); asset == nil {
		return nil, nil
	}
	merged := w.resolved[n]
	if merged == nil {
		merged = asset.copy()
		merged.element, merged.children = n.element, slices.Concat(asset.children, n.children)
		for own, other := range map[string]string{"position": "parent-position", "size": "parent-size"} {
			if n.has(own) {
				delete(merged.values, other)
			}
		}
		w.readAttributes(merged, n.element, true)
		w.resolved[n] = merged
	}
	return merged, within
}

func (n *node) copy() *node {
	return &node{n.tag, n.element, maps.Clone(n.values), maps.Clone(n.places), n.children}
}

// plant returns the tree of an outermost object, or nil. within names the asset that it is.
func (w *lowering) plant(n *node, key string, within ...string) *thing {
	if n, within = w.resolve(n, within); n == nil {
		return nil
	}
	t := &thing{node: n, key: key, copies: 1}
	t.root, w.planting = t, n
	w.grow(t, within, 1)
	taken := map[string]bool{}
	for _, set := range t.family() {
		states := set.states()
		if set.follows = set.tag != "Button" && !slices.ContainsFunc(states, func(s string) bool { return taken[s] }); set.follows {
			for _, state := range states {
				taken[state] = true
			}
		}
	}
	return t
}

// grow adds the children of a thing.
func (w *lowering) grow(t *thing, within []string, depth int) {
	if !w.spend(t.copies, w.planting) {
		return
	}
	if depth > maxDepth {
		w.faults.Add(diag.Errorf(t.place(), "too-many-objects", "objects are nested more than %d deep", maxDepth))
		return
	}
	copies := t.copies
	if shape := w.resource("Shape", t.text("shape")); shape != nil && slices.ContainsFunc(shape.children, func(p *node) bool { return p.has("uv") }) {
		copies = min(copies*len(shape.children), maxParts+1)
	}
	add := func(n *node, state string) {
		n, within := w.resolve(n, within)
		if n == nil || w.parts > maxParts {
			return
		}
		wanted := t.key + "_" + strconv.Itoa(len(t.children)+1)
		if name := n.text("name"); name != "" {
			wanted = t.root.key + "__" + word(name)
		}
		child := &thing{node: n, key: w.claim(wanted), parent: t, root: t.root, state: state, copies: copies}
		child.fills = t.sized() && (t.tag == "Button" || t.tag == "Slider" && state == "Bar")
		t.children = append(t.children, child)
		w.grow(child, within, depth+1)
	}
	for _, part := range t.node.children {
		switch {
		case part.isObject():
			add(part, "")
		case part.tag == "State", part.tag == "Bar", part.tag == "Thumb", slices.Contains(buttonLooks, part.tag):
			for _, n := range part.children {
				add(n, stateOf(part))
			}
		}
	}
	if label := t.child("Label"); label != nil {
		add(label, "")
	}
	if t.tag == "Button" && !t.findCaptions() && t.has("text") {
		add(&node{tag: "Label", element: t.element}, "")
		t.findCaptions()
	}
}

// stateOf returns the state in which the children of a container such as <State> show.
func stateOf(container *node) string {
	if container.tag == "State" {
		return word(container.text("name"))
	}
	return container.tag
}

// states returns those of a Set or a Button, the default first.
func (t *thing) states() (states []string) {
	if t.tag == "Button" {
		states = []string{"Default"}
	}
	for _, part := range t.node.children {
		if (part.tag == "State" || slices.Contains(buttonLooks, part.tag)) && !slices.Contains(states, stateOf(part)) {
			states = append(states, stateOf(part))
		}
	}
	return states
}

// findCaptions marks the texts that show a Button's caption: its Label, and the first in
// each look. It reports whether there are any.
func (t *thing) findCaptions() bool {
	done := map[string]bool{}
	for _, child := range t.children {
		for _, inner := range child.family() {
			if inner.tag == "Label" || inner.isText() && child.state != "" && !done[child.state] {
				inner.caption, done[child.state] = t, true
			}
		}
	}
	return len(done) > 0
}
