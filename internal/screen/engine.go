package screen

import (
	"cmp"
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/paint"
	"github.com/novella-vn/novella/internal/screen/style"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/text"
	"github.com/novella-vn/novella/internal/value"
)

// Styles is a game's styles.
type Styles = style.Sheet

// NewStyles evaluates style statements, in the order given, over the built-in
// styles. A property at fault is reported and left out.
func NewStyles(statements []*story.Style, thread *expr.Thread) (*Styles, diag.List) {
	return style.NewSheet(statements, thread)
}

// Engine lays out screens and handles their input. It is not safe for concurrent use.
type Engine struct {
	// The player's preferences. Lay out again after changing one.
	TextScale     float64
	HighContrast  bool
	ReducedMotion bool   // Per-letter text effects stand still.
	Language      string // The tag of the language that text is in, if it is known.

	// OnText, if set, hears of each text that a layout places.
	OnText func(Text)

	builder  *builder
	painter  *paint.Painter
	fonts    *text.Fonts
	size     vec
	views    []*view
	swatches map[swatch]paint.Drawing
	ghosts   []ghost

	hoverAsked    value.Value // The transform last given to answersHover.
	hoverAnswered bool

	// Of the last layout.
	now        time.Duration
	frame      *Frame
	targets    []target
	areas      []target // Of mouseareas, which take no focus.
	stacked    []*view
	typing     *node
	caret      target // Only its box and its viewport, while the frame has Typing.
	sizeGroups map[string]float64
	regroup    bool
	measured   int
	onStage    map[string]display.Found // Nil until an element asks.

	focus   focus
	pointer pointer
	grab    grab
	typed   identity // The input that was last given the focus.
	raises  int
	pending []Trigger
	changed bool
	edited  bool // The text or the caret of an input, since the last layout.
}

// New returns an engine for a game of the given size. It tells fonts how to
// measure an {image}, unless they know already.
func New(styles *Styles, painter *paint.Painter, fonts *text.Fonts, size display.Size) *Engine {
	e := &Engine{TextScale: 1, size: vec{size.W, size.H}, frame: &Frame{}, sizeGroups: map[string]float64{}}
	e.Restyle(styles, painter, fonts)
	return e
}

// Layout evaluates the instances, lays them out and draws them. The frame stays
// as it is however many layouts follow.
func (e *Engine) Layout(host Host, instances []Instance, now time.Duration) *Frame {
	for _, v := range e.views {
		if now < e.now {
			v.rewind(now)
		} else if v.Hidden || v.Inert {
			v.postpone(now - e.now)
		}
	}
	e.now = now
	e.adopt(host, instances)
	e.pass(host)
	if e.changed = false; e.settleFocus() {
		e.pass(host) // The focus decides how things look, and has moved.
	}
	if e.edited && e.frame.Typing != nil && e.bringIntoView(&e.caret) {
		e.pass(host)
	}
	e.edited = false
	e.watchAreas()
	for _, v := range e.views {
		e.greet(v)
		e.runTimers(v)
	}
	e.describe()
	e.frame.Triggers, e.pending = e.pending, nil
	return e.frame
}

// adopt matches the instances with the views of the last layout.
func (e *Engine) adopt(host Host, instances []Instance) {
	gone := e.views
	e.views = make([]*view, len(instances))
	for i, instance := range instances {
		if j := slices.IndexFunc(gone, func(v *view) bool { return v.shows(instance) }); j >= 0 {
			e.views[i] = gone[j]
			e.views[i].Instance = instance
			gone = slices.Delete(gone, j, j+1)
		} else {
			e.views[i] = newView(instance)
			if screen := host.Screen(instance.Name); screen != nil {
				e.views[i].tag = screen.Tag
			}
		}
	}
	for _, v := range gone {
		heir := slices.IndexFunc(e.views, func(other *view) bool { return other.replaces(v) })
		if heir < 0 {
			e.pending = append(e.pending, v.onHide...)
			e.linger(host, v)
			continue
		}
		e.views[heir].isHeir = true
		if len(v.onReplaced) == 0 {
			v.onReplaced = v.onHide
		}
		e.pending = append(e.pending, v.onReplaced...)
	}
}

func (e *Engine) pass(host Host) {
	e.builder.build(host, e.views, e.now)
	e.frame = &Frame{Next: display.Never, Faults: e.builder.faults}
	e.stacked, e.frame.Modal = stack(e.views)
	e.targets, e.areas = e.targets[:0], e.areas[:0]
	e.typing = chooseInput(e.stacked, e.typed)

	e.onStage = nil
	clear(e.swatches)
	clear(e.painter.Looks)
	for _, v := range e.stacked {
		e.noteLooks(v.root)
	}
	clear(e.sizeGroups)
	e.regroup, e.measured = false, 0
	e.measureViews()
	if e.regroup {
		e.measureViews() // The widest of each size group is known now.
	}

	for _, v := range e.stacked {
		c := canvas{nodes: make([]display.Node, 0, v.drawn), matrix: display.Identity(), clip: rectAt(vec{}, e.size), viewport: outside}
		e.draw(v.root, vec{}, &c)
		e.drawRing(v, &c)
		v.drawn = len(c.nodes)
		e.frame.Layers = append(e.frame.Layers, Layer{v.Key, v.zorder, display.NewGroup(c.nodes...)})
	}
	e.drawGhosts()
	slices.SortStableFunc(e.frame.Layers, func(a, b Layer) int { return cmp.Compare(a.ZOrder, b.ZOrder) })
	var layers []display.Node
	for _, layer := range e.frame.Layers {
		layers = append(layers, layer.Node)
	}
	if len(layers) > 0 {
		e.frame.Root = display.NewGroup(layers...)
	}
	e.offerViewports()
}

func (e *Engine) measureViews() {
	for _, v := range e.stacked {
		e.measure(v.root, e.size)
	}
}

// due asks for a layout at a time.
func (e *Engine) due(t time.Duration) { e.frame.Next = min(e.frame.Next, t) }

// run reports actions, of which any may be nil.
func (e *Engine) run(n *node, actions ...value.Value) { e.report(n.trigger(actions...)) }

func (e *Engine) report(t Trigger) {
	if len(t.Actions) > 0 {
		e.pending = append(e.pending, t)
	}
}

func (e *Engine) play(n *node, file string) {
	if file != "" {
		e.pending = append(e.pending, Trigger{Kind: Sound, Scope: n.scope.Scope, Text: file})
	}
}

// describe tells the frame what can take the focus, and what has it.
func (e *Engine) describe() {
	f := e.frame
	f.Regions = make([]Region, 0, len(e.targets))
	for i := range e.targets {
		t := &e.targets[i]
		focused := e.focus.holds(t.view, t.id)
		if t.isViewport() && !t.byKeys && !focused {
			continue
		}
		n := t.node
		region := Region{
			Key: t.view.Key, Kind: t.kind(), ID: n.own.Text("id", ""), Box: t.box,
			Focused: focused, Selected: n.state >= style.Selected,
		}
		if !t.isViewport() {
			region.Text = markup.Plain(t.name())
		}
		if focused {
			f.Spoken = t.spoken() + e.spokenDrop(n)
		}
		f.Regions = append(f.Regions, region)
	}
	f.Pointing = e.pointer.known && e.targetAt(e.pointer.at) != nil
}
