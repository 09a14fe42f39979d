package screen

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/paint"
	"github.com/novella-vn/novella/internal/screen/style"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// addPictures gives a window or a bar the pictures of its look.
func (n *node) addPictures() {
	switch {
	case n.look == nil:
	case n.kind == barKind:
		n.front, n.back, n.picture = n.look.ForeBar, n.look.AftBar, n.look.Thumb
	case n.kind == windowKind || n.kind == buttonKind:
		n.front, n.back = n.look.Foreground, n.look.Background
	}
	// A name such as "[item].png" is filled in when it is drawn, after a loop has moved on.
	if n.locals = n.scope.local; readsVariables(n.front) || readsVariables(n.back) || readsVariables(n.picture) {
		n.locals = maps.Clone(n.locals)
	}
}

func readsVariables(source value.Value) bool {
	return anyPart(source, func(part value.Value) bool {
		name, _ := part.(value.Str)
		r, _ := part.(*value.Record)
		return part.Type() == "ConditionSwitch" || r.Get("text_of") != nil || strings.Count(string(name), "[") > strings.Count(string(name), "[prefix_]")
	})
}

func readsState(source value.Value) bool {
	return anyPart(source, func(part value.Value) bool {
		name, _ := part.(value.Str)
		return strings.Contains(string(name), "[prefix_]") || hasHoverLook(part)
	})
}

// anyPart reports whether a frozen value, or any inside it, passes the test.
func anyPart(v value.Value, test func(value.Value) bool) bool {
	switch v := v.(type) {
	case nil:
		return false
	case value.Tuple:
		return slices.ContainsFunc(v, func(item value.Value) bool { return anyPart(item, test) })
	case *value.Record:
		return test(v) || slices.ContainsFunc(v.Fields, func(f value.Field) bool { return anyPart(f.Value, test) })
	}
	return test(v)
}

// steady returns last if v is the same, and keeps v there otherwise. The painter
// knows a transform again by its address.
func steady(last *value.Value, v value.Value) value.Value {
	if *last == nil || !same(*last, v) {
		*last = v
	}
	return *last
}

// statePictures lists the properties that may give a button its picture, best first.
func statePictures(state style.State) []string {
	switch state {
	case style.Hover:
		return []string{"hover", "idle"}
	case style.Insensitive:
		return []string{"insensitive", "idle"}
	case style.Selected + style.Idle:
		return []string{"selected_idle", "idle"}
	case style.Selected + style.Hover:
		return []string{"selected_hover", "hover", "selected_idle", "idle"}
	case style.Selected + style.Insensitive:
		return []string{"selected_insensitive", "insensitive", "idle"}
	}
	return []string{"idle"}
}

// statePicture returns the first of the pictures that an imagebutton or an
// imagemap has, by that property or through `auto`. It is nil if there is none.
func (n *node) statePicture(properties ...string) value.Value {
	auto := n.own.Text("auto", "")
	var candidates value.Tuple
	for _, property := range properties {
		if source := n.get(property); source != nil {
			candidates = append(candidates, source)
			break
		}
		if auto != "" {
			candidates = append(candidates, value.Str(strings.Replace(auto, "%s", property, 1)))
		}
	}
	switch len(candidates) {
	case 0:
		return nil
	case 1:
		return candidates[0]
	}
	return candidates
}

// cutFromImagemap gives a hotspot or a hotbar its area, and that part of the map's pictures.
func (b *builder) cutFromImagemap(n, imagemap *node) error {
	if imagemap == nil {
		return errors.New("`" + n.template.Kind + "` must be inside an imagemap")
	}
	area := b.thread.Heap.Freeze(n.argument)
	b.assignNamed(n, "area", area)
	cut := func(property string, state style.State) {
		properties := statePictures(state)
		if state%style.Selected == style.Insensitive {
			properties = properties[:len(properties)-1] // It shows the ground, not the idle picture.
		}
		if source := imagemap.statePicture(append(properties, "ground")...); source != nil {
			b.assignNamed(n, property, value.NewRecord("Transform",
				value.Field{Name: "child", Value: source}, value.Field{Name: "crop", Value: area}))
		}
	}
	if n.kind == buttonKind {
		cut("background", n.state)
		return nil
	}
	filled, empty := "left_bar", "right_bar"
	if a, _ := area.(value.Tuple); len(a) == 4 {
		width, _ := value.Number(a[2])
		if height, _ := value.Number(a[3]); height > width {
			b.assignNamed(n, "bar_vertical", value.Bool(true))
			filled, empty = empty, filled
		}
	}
	cut(filled, style.Selected+n.state)
	cut(empty, n.state)
	return nil
}

// age returns how long a node has been shown.
func (e *Engine) age(n *node) time.Duration {
	if n.memory != nil {
		return max(e.now-n.memory.since, 0)
	}
	return max(e.now-n.view().ShownAt, 0)
}

// dueAfter asks for a layout when something of that age next changes.
func (e *Engine) dueAfter(age, next time.Duration) {
	if next != display.Never {
		e.due(e.now + min(max(next-age, 0), seconds(maxSeconds)))
	}
}

func (e *Engine) paint(n *node, source value.Value, room vec) paint.Drawing {
	if source == nil {
		return paint.Drawing{}
	}
	key := swatch{room: room, state: n.state}
	switch source.(type) {
	case value.Str, *value.Record: // Others may not be comparable.
		key.source = source
	}
	if d, ok := e.swatches[key]; ok {
		return d
	}
	c := e.circumstances(n, room)
	d := e.painter.DrawIn(e.builder.host, source, c)
	e.dueAfter(c.Time, d.Next)
	if key.source != nil && paint.IsPlain(source) {
		e.swatches[key] = d
	}
	return d
}

// swatch is all that decides the drawing of a plain source, which the like elements of a pass share.
type swatch struct {
	source value.Value
	room   vec
	state  style.State
}

var justShown = timeline.Events{{Name: timeline.Show}}

func (e *Engine) circumstances(n *node, room vec) paint.Context {
	c := paint.Context{
		Room: room.atLeast(vec{}).size(), Time: e.age(n), Clock: e.now, Look: e.lookOf(n), Seed: n.id,
		Events: justShown, Prefixes: n.state.Prefixes(), Locals: n.locals, TextScale: e.TextScale, HighContrast: e.HighContrast,
	}
	if n.memory != nil {
		n.tellState(e.now)
		c.Events = n.memory.events
	}
	return c
}

// stateEvents returns the events that tell a transform the state of a node's button.
func (n *node) stateEvents() []string {
	if n.kind != buttonKind && n.kind != dragKind && n.button == nil {
		return nil
	}
	return eventsOfState[n.state]
}

var eventsOfState = [...][]string{
	style.Idle: {"idle"}, style.Hover: {"hover"}, style.Insensitive: {"insensitive"},
	style.Selected + style.Idle:        {"idle", "selected_idle"},
	style.Selected + style.Hover:       {"hover", "selected_hover"},
	style.Selected + style.Insensitive: {"insensitive", "selected_insensitive"},
}

// firstEvents returns the events of something that has just appeared.
func (n *node) firstEvents() (events timeline.Events) {
	for _, event := range n.stateEvents() {
		events = events.Raise(event, 0)
	}
	return events.Raise(timeline.Show, 0)
}

// tellState raises each change in the state of a node's button, for its pictures
// and its transforms.
func (n *node) tellState(now time.Duration) {
	m := n.memory
	if len(m.events) == 0 {
		m.events = n.firstEvents()
	} else if m.state != n.state {
		for _, event := range n.stateEvents() {
			m.events = m.events.Raise(event, max(now-m.since, 0))
			if m.motion != nil {
				m.motion = m.motion.Raise(event, now)
			}
		}
	}
	m.state = n.state
}

func (e *Engine) measurePicture(n *node, room vec) {
	d := e.paint(n, n.picture, room)
	placement := d.Placement
	n.drawn, n.size, n.placement = d.Node, sizeOf(d.Size.Rect()), &placement
}

// opaqueAt reports whether a display list draws anything at a point.
func opaqueAt(node display.Node, x, y float64) bool {
	switch n := node.(type) {
	case *display.Group:
		toLocal, ok := n.Matrix.Invert()
		x, y = toLocal.Apply(x, y)
		if !ok || n.Clip != nil && !n.Clip.Contains(x, y) || n.Mask != nil && !opaqueAt(n.Mask, x, y) {
			return false
		}
		if n.Shape != nil && !slices.ContainsFunc(n.Shape, func(t display.Triangle) bool { return t.Contains(x, y) }) {
			return false
		}
		return slices.ContainsFunc(n.Children, func(child display.Node) bool { return opaqueAt(child, x, y) })
	case *display.Blend:
		return opaqueAt(n.To, x, y)
	case *display.Picture:
		return n.Dst.Contains(x, y) &&
			n.Picture.AlphaAt(n.Src.X+(x-n.Dst.X)*n.Src.W/n.Dst.W, n.Src.Y+(y-n.Dst.Y)*n.Src.H/n.Dst.H) > 0
	case *display.Fill:
		return n.Rect.Contains(x, y) && (n.Color.A > 0 || n.Gradient != nil)
	case *display.Bitmap:
		return n.Dst.Contains(x, y)
	case *display.Text:
		return display.Size{W: n.Layout.Width, H: n.Layout.Height}.Rect().Contains(x, y)
	}
	return false
}
