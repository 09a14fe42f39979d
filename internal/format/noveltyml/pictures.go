package noveltyml

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/emit"
)

const (
	maxFrames = 1000
	maxPoints = 256
	// frameTime is the seconds of a frame that has no time and no share of any.
	frameTime = 0.1
)

// decimal writes a number as Python's float.
func decimal(n float64) string {
	text := strconv.FormatFloat(math.Round(n*1e9)/1e9, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

func decimals(numbers ...float64) string {
	items := make([]string, len(numbers))
	for i, n := range numbers {
		items[i] = decimal(n)
	}
	return emit.Tuple(items...)
}

func (c rgba) literal() string {
	part := func(i int) int { return int(math.Round(c[i] * math.MaxUint8)) }
	return fmt.Sprintf(`"#%02x%02x%02x%02x"`, part(0), part(1), part(2), part(3))
}

// shared returns a constant that holds what an expression gives, defining it once.
func (w *lowering) shared(code string) string {
	if w.constants[code] == "" {
		w.constants[code] = "_objects.part" + strconv.Itoa(len(w.constants)+1)
		w.Line("define %s = %s", w.constants[code], code)
	}
	return w.constants[code]
}

// file returns a picture file as a source.
func file(path string) string { return emit.Literal(strings.ReplaceAll(path, "[", "[[")) }

// texture returns the source of the picture that a node's attribute texture names, and its
// size if the markup gives that.
func (w *lowering) texture(n *node) (source string, size []float64) {
	name := n.text("texture")
	if resource := w.resource("Texture", name); resource != nil {
		return w.textures[resource], get[[]float64](resource, "size", nil)
	}
	if name == "null" || name == "" {
		return `"#ffffff"`, nil
	}
	if path, ok := w.find(n, "texture"); ok && assets.IsPicture(path) {
		return file(path), nil
	}
	if other := w.byName[name]; other != nil {
		w.named(n, "texture", name, "texture", "Texture")
	} else if _, ok := w.images.Resolve(strings.Fields(name), nil, false); ok || w.layered[strings.Fields(name + " .")[0]] {
		return file(name), nil
	} else {
		w.faults.Add(suggest(diag.Warningf(n.places["texture"], "missing-texture", "there is no texture %q", name), name, w.names("Texture")))
	}
	return missing(name), nil
}

func missing(name string) string { return "_Missing(" + emit.Literal(name) + ")" }

// frame is a rectangle of a texture, shown for some seconds.
type frame struct {
	rect    []float64
	seconds float64
}

// picture returns the source of a thing's texture or animation, and its size if known.
func (w *lowering) picture(t *thing) (source string, size []float64) {
	source, size = w.texture(t.node)
	animation := t.child("Animation")
	name, sequence := t.text("animation"), ""
	if i := strings.LastIndex(name, "."); i >= 0 && w.byName[name] == nil {
		name, sequence = name[:i], name[i+1:]
	}
	switch {
	case animation != nil && w.byName[name] == nil:
		sequence = t.text("animation")
	case name != "":
		animation = w.named(t.node, "animation", name, "animation", "Animation")
	}
	if animation == nil {
		return source, size
	}
	played := w.sequence(t, animation, sequence)
	if played.has("texture") {
		source, size = w.texture(played)
	}
	frames := w.frames(played, get(played, "time", get(animation, "time", 1.0)), size)
	if len(frames) == 0 || !w.spend(len(frames), t.node) {
		return source, size
	}
	size = frames[0].rect[2:]
	speed, loop := get(t.node, "animation-speed", 1.0), get(played, "loop", get(animation, "loop", "true"))
	if speed < 0 {
		slices.Reverse(frames)
	} else if speed == 0 {
		frames, loop = frames[:1], "false"
	}
	for i := len(frames) - 2; i > 0 && loop == "reverse"; i-- {
		frames = append(frames, frames[i])
	}
	var parts []string
	for i, f := range frames {
		if parts = append(parts, "_Object("+source+", crop="+decimals(f.rect...)+")"); loop != "false" || i < len(frames)-1 {
			parts = append(parts, decimal(min(f.seconds/math.Abs(speed), maxNumber)))
		}
	}
	return w.shared("Animation(" + strings.Join(parts, ", ") + ")"), size
}

// sequence returns the part of an animation that plays: the Sequence of a name, or else
// the animation's own frames, or else its first Sequence.
func (w *lowering) sequence(t *thing, animation *node, name string) *node {
	var names []string
	for _, child := range animation.children {
		if child.tag != "Sequence" {
			continue
		}
		if name == child.text("name") && name != "" || name == "" && animation.child("Frame") == nil && animation.child("Region") == nil {
			return child
		}
		names = append(names, child.text("name"))
	}
	if name != "" {
		w.faults.Add(diag.Errorf(t.places["animation"], "unknown-asset", "the animation has no sequence %q", name).Note(animation.place(), "it has: %s", cmp.Or(strings.Join(names, ", "), "none")))
	}
	return animation
}

// frames returns those of an Animation or a Sequence that lasts some seconds.
func (w *lowering) frames(played *node, seconds float64, texture []float64) (frames []frame) {
	for _, child := range played.children {
		rect := get[[]float64](child, "rect", nil)
		if rect == nil {
			continue
		}
		first, last, columns := 0.0, 0.0, math.Inf(1)
		if child.tag == "Region" {
			if texture != nil {
				columns = max(math.Floor((texture[0]-rect[0])/rect[2]), 1)
				last = columns*max(math.Floor((texture[1]-rect[1])/rect[3]), 1) - 1
			} else if !child.has("to") {
				w.faults.Add(diag.Errorf(child.place(), "missing-attribute", "<Region> needs the attribute to, unless its Texture has a size"))
			}
			first, last, columns = get(child, "from", 0.0), get(child, "to", last), max(get(child, "columns", columns), 1)
		}
		count := math.Abs(last-first) + 1
		if float64(len(frames))+count > maxFrames {
			w.faults.Add(diag.Errorf(child.place(), "too-many-objects", "an animation has at most %d frames", maxFrames))
			return nil
		}
		for i := range int(count) {
			index := first + math.Copysign(float64(i), last-first)
			x, y := rect[0]+math.Mod(index, columns)*rect[2], rect[1]+math.Floor(index/columns)*rect[3]
			frames = append(frames, frame{[]float64{x, y, rect[2], rect[3]}, get(child, "time", 0.0)})
		}
	}
	for i := range frames {
		if frames[i].seconds <= 0 {
			frames[i].seconds = cmp.Or(max(seconds, 0)/float64(len(frames)), frameTime)
		}
	}
	return frames
}

// gradient returns the source of a Gradient's colours.
func (w *lowering) gradient(t *thing) string {
	type stop struct {
		at    float64
		color rgba
	}
	own := get(t.node, "color", white)
	var stops []stop
	for _, child := range t.node.children {
		if child.tag == "Stop" && w.spend(1, t.node) {
			stops = append(stops, stop{min(max(get(child, "position", 0.0), 0), 1), get(child, "color", own)})
		}
	}
	slices.SortStableFunc(stops, func(a, b stop) int { return cmp.Compare(a.at, b.at) })
	first, last := own, own
	if len(stops) > 0 {
		first, last = stops[0].color, stops[len(stops)-1].color
	}
	stops = slices.Concat([]stop{{0, get(t.node, "from", first)}}, stops, []stop{{1, get(t.node, "to", last)}})
	direction := get(t.node, "direction", "right")
	if direction == "left" || direction == "up" {
		slices.Reverse(stops)
		for i := range stops {
			stops[i].at = 1 - stops[i].at
		}
	}
	axis := map[string]string{"left": "x", "right": "x", "up": "y", "down": "y"}[direction]
	var bands []string
	for i, end := range stops[1:] {
		if start := stops[i]; end.at > start.at {
			bands = append(bands, fmt.Sprintf("Gradient(%s, %s, %s, %spos=%s, %[4]ssize=%[6]s, subpixel=True)",
				start.color.literal(), end.color.literal(), emit.Boolean(axis == "x"), axis, decimal(start.at), decimal(end.at-start.at)))
		}
	}
	return "Fixed(" + strings.Join(bands, ", ") + ")"
}

// shape returns the corners of a Shape's triangles, which is "" after a fault.
func (w *lowering) shape(shape *node) string {
	points := slices.DeleteFunc(slices.Clone(shape.children), func(n *node) bool { return n.tag != "Point" })
	low, high := [2]float64{math.Inf(1), math.Inf(1)}, [2]float64{math.Inf(-1), math.Inf(-1)}
	for _, p := range points {
		for axis, n := range get[[]float64](p, "coord", nil) {
			low[axis], high[axis] = min(low[axis], n), max(high[axis], n)
		}
	}
	kind := get(shape, "type", "strip")
	if n := len(points); n < 3 || n > maxPoints || kind == "list" && n%3 != 0 || low[0] == high[0] || low[1] == high[1] {
		w.faults.Add(diag.Errorf(shape.place(), "bad-shape", "a shape has 3 to %d points with some area between them, and a list has them in threes", maxPoints))
		return ""
	}
	var corners []string
	for i := 0; i+2 < len(points); i++ {
		triangle := []*node{points[i], points[i+1], points[i+2]}
		if kind == "fan" {
			triangle[0] = points[0]
		} else if kind == "list" && i%3 != 0 {
			continue
		}
		for _, p := range triangle {
			coord := get[[]float64](p, "coord", nil)
			at := []float64{(coord[0] - low[0]) / (high[0] - low[0]), (coord[1] - low[1]) / (high[1] - low[1])}
			corners = append(corners, decimals(slices.Concat(at, get(p, "uv", at), get(p, "mask-uv", at))...))
		}
	}
	return w.shared(emit.Tuple(corners...))
}
