package screen

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/screen/style"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/text"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// The axes, which index a vec.
const (
	across = style.X
	down   = style.Y
)

// vec is a point or a size. Layout is written once for both axes.
type vec [2]float64

func (v vec) plus(w vec) vec  { return vec{v[across] + w[across], v[down] + w[down]} }
func (v vec) minus(w vec) vec { return vec{v[across] - w[across], v[down] - w[down]} }
func (v vec) atLeast(w vec) vec {
	return vec{max(v[across], w[across]), max(v[down], w[down])}
}
func (v vec) size() display.Size { return display.Size{W: v[across], H: v[down]} }

func rectAt(corner, size vec) display.Rect {
	return display.Rect{X: corner[across], Y: corner[down], W: size[across], H: size[down]}
}
func cornerOf(r display.Rect) vec { return vec{r.X, r.Y} }
func sizeOf(r display.Rect) vec   { return vec{r.W, r.H} }

// node is an element as evaluated for one layout. The next layout reuses it, so
// whatever must last longer belongs in its memory.
type node struct {
	template *template
	kind     kind
	id       uint64 // The same in each layout of its instance.
	scope    *scope
	own      value.Record // The properties that are not style properties.
	children []*node
	controls int     // How many keys, timers and `on`s stand among them.
	button   *node   // The one it is inside.
	siblings []*node // Of a drag, itself included.
	memory   *memory

	style  *style.Style
	look   *style.Look
	state  style.State
	reacts bool // It has the focus, and its look shows that.

	text        string
	argument    value.Value // The first positional one.
	back, front value.Value // A window's background and foreground; a bar's aft and fore.
	picture     value.Value // What `add` shows; an imagemap's ground; a bar's thumb.
	locals      expr.Locals // For the names of its pictures.
	at          value.Tuple
	cells       [2]int // The columns and rows of a grid.
	bar         *slider

	size      vec // Before its transforms.
	pos       vec // Within its parent.
	home      vec // Where its style puts a drag.
	room      vec // That it was placed in.
	placement *timeline.Placement
	layout    *text.Layout
	drawn     display.Node
	motion    *motion
	object    *display.Found // The one that it stands over.
	unseen    bool           // It is too far out of a vpgrid's view to be laid out, or over nothing.
}

func (n *node) view() *view { return n.scope.view }

func (n *node) get(name string) value.Value {
	if v := n.own.Get(name); v != value.None {
		return v
	}
	return nil
}

func (n *node) set(name string, v value.Value) {
	for i := range n.own.Fields {
		if n.own.Fields[i].Name == name {
			n.own.Fields[i].Value = v
			return
		}
	}
	n.own.Fields = append(n.own.Fields, value.Field{Name: name, Value: v})
}

func (n *node) sensitive() bool { return n.state%style.Selected != style.Insensitive }

// label returns what a node says, as markup.
func (n *node) label() string {
	if alt, ok := n.own.Get("alt").(value.Str); ok {
		return string(alt)
	}
	label := n.text
	for _, child := range n.children {
		if more := child.label(); label == "" {
			label = more
		} else if strings.TrimSpace(more) != "" {
			label += " " + more
		}
	}
	return label
}

// name returns the label of a control, or else the best hint of what it is.
func (n *node) name() string {
	if label := n.label(); label != "" {
		return label
	}
	for _, property := range [...]string{"tooltip", "drag_name", "id"} {
		switch v := n.own.Get(property).(type) {
		case value.Str, value.Int:
			return (*value.Heap)(nil).Str(v)
		}
	}
	if file := cmp.Or(n.own.Text("idle", ""), n.own.Text("auto", "")); file != "" {
		base := path.Base(file)
		words := strings.FieldsFunc(strings.TrimSuffix(base, path.Ext(base)), func(r rune) bool { return r == '_' || r == ' ' })
		if words = slices.DeleteFunc(words, func(word string) bool { return word == "idle" || word == "%s" }); len(words) > 0 {
			return strings.Join(words, " ")
		}
	}
	if n.kind == buttonKind {
		return actionName(n.get("action"))
	}
	return ""
}

// memory is what an element keeps for as long as it is in each layout.
type memory struct {
	born, seen uint64 // The first and the last pass that it was in.
	since      time.Duration
	events     timeline.Events
	state      style.State // As last told to its transforms.
	picture    value.Value // As it last was; see steady.
	at         value.Tuple // That motion was made from.
	motion     *stage.Motion

	scroll   scroll
	editor   editor
	timer    timer
	glide    glide
	snap     snap
	assigned *value.Record // What callbacks have set on the drag.
	outdated bool          // The place kept for the drag is from before its style moved it.
	inside   bool          // The pointer is in the mousearea.
	raised   int           // Drags are drawn in order of this.
}

// pool hands out the nodes of one layout and takes them all back for the next.
type pool struct {
	nodes []*node
	used  int
}

func (p *pool) take() *node {
	if p.used == len(p.nodes) {
		p.nodes = append(p.nodes, &node{})
	}
	n := p.nodes[p.used]
	p.used++
	fields, children := n.own.Fields[:0], n.children[:0]
	*n = node{}
	n.own.Fields, n.children = fields, children
	return n
}
