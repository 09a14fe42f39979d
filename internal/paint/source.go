package paint

import (
	"cmp"
	"image/color"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/object"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

func (j *job) draw(source value.Value, c Context) Drawing {
	if j.depth >= maxDepth {
		j.warnf("images are nested more than %d deep", maxDepth)
		return nothing
	}
	if !j.spend(1) {
		return nothing
	}
	j.depth++
	defer func() { j.depth-- }()
	switch s := source.(type) {
	case nil, value.NoneType:
		return nothing
	case value.Str:
		return j.reference(j.expand(string(s), c), c)
	case value.Tuple:
		if tint, ok := builtin.ColorOf(s); ok {
			return filled(&display.Fill{Color: tint}, c.Room)
		}
		return j.draw(j.candidate(s, c), c)
	case *value.Record:
		if s != nil {
			return j.record(s, c)
		}
	case *value.Foreign: // A custom displayable, which lint has warned of.
		return j.card(s.Class, c.Room)
	}
	return j.unusable(source, c)
}

func (j *job) unusable(source value.Value, c Context) Drawing {
	j.warnf("a value of type %s is not an image", source.Type())
	return j.standIn(source.Type(), c)
}

// record draws a source that a constructor made, with its keywords of place and size.
func (j *job) record(r *value.Record, c Context) Drawing {
	switch {
	case timeline.IsTransform(r):
		return j.chain([]stage.Link{{Transform: r}}, Placement{}, c, func(room display.Size) Drawing {
			return j.draw(r.Get("child"), c.part(-1, room))
		})
	case r.Kind == object.Kind:
		return j.object(r, c)
	case r.Kind == "At", r.Kind == "Filter":
		return j.chain(stage.Links(items(r, "transforms")), Placement{}, c, func(room display.Size) Drawing {
			return j.draw(r.Get("child"), c.part(-1, room))
		})
	}
	at, width, height := timeline.Keywords(r)
	c.Room = sized(c.Room, width, height)
	d := j.kind(r, c)
	d.Placement = at.Over(d.Placement)
	return d
}

// sized returns a room with the sides that are given in place of its own.
func sized(room display.Size, width, height timeline.Length) display.Size {
	whole := timeline.Fraction(1)
	return display.Size{W: max(width.Or(whole).In(room.W), 0), H: max(height.Or(whole).In(room.H), 0)}
}

func (j *job) kind(r *value.Record, c Context) Drawing {
	switch r.Kind {
	case "Image":
		return j.file(j.expand(r.Text("file", ""), c), c)
	case "DynamicImage", "LayeredImageProxy": // The catalog links a proxy unless its name has variables.
		return j.draw(r.Get("name"), c)
	case "Solid", "Panel", "Gradient":
		return j.fill(r, c)
	case "Null":
		return Drawing{Size: display.Size{W: number(r, "width", 0), H: number(r, "height", 0)}, Next: display.Never}
	case "Text":
		return j.text(r, c)
	case "Placeholder":
		return j.placeholder(r, c)
	case "Missing": // Loading has warned of it.
		return j.card(r.Text("name", ""), c.Room)
	case "Bitmap":
		return j.bitmap(r)
	case "Level":
		if j.Level == nil {
			return nothing
		}
		return Drawing{Node: j.Level(r), Size: j.size, Next: display.Never}
	case stage.SceneryKind:
		return j.scenery(r, c)
	case "Movie":
		return j.movie(r, c)
	case "Frame":
		return j.frame(r, c)
	case "Tile":
		return j.tile(r, c)
	case "Fixed":
		return j.fixed(r, c)
	case "HBox", "VBox":
		return j.box(r, c)
	case "Composite", "im.Composite":
		return j.composite(r, c)
	case "AlphaMask":
		return j.alphaMask(r, c)
	case "ConditionSwitch", "ShowingSwitch":
		return j.draw(j.branch(r, c), c)
	case "DynamicDisplayable":
		return j.computed(r, c)
	case "Animation":
		return j.animation(r, c)
	case "SnowBlossom":
		return j.particles(r, snow(r), c)
	case "Particles":
		return j.particles(r, emitterOf(r), c)
	}
	return j.unusable(r, c)
}

func items(r *value.Record, field string) value.Tuple {
	tuple, _ := r.Get(field).(value.Tuple)
	return tuple
}

// number reads a field that is a number, kept small enough to do sums with.
func number(r *value.Record, field string, fallback float64) float64 {
	if l, ok := timeline.LengthOf(r.Get(field)); ok {
		return l.In(1)
	}
	return fallback
}

// given returns a field, or nil if it is absent or None.
func given(r *value.Record, field string) value.Value {
	if v := r.Get(field); v != value.None {
		return v
	}
	return nil
}

// color reads a field that is a colour. An absent one is clear.
func (j *job) color(r *value.Record, field string) color.NRGBA {
	v := given(r, field)
	tint, ok := builtin.ColorOf(v)
	if !ok && v != nil {
		j.warnf("%s: %s is not a colour", r.Kind, (*value.Heap)(nil).Repr(v))
	}
	return tint
}

func (j *job) fill(r *value.Record, c Context) Drawing {
	f := &display.Fill{Color: j.color(r, "color"), Radius: number(r, "radius", 0), Border: number(r, "border", 0)}
	f.BorderColor = j.color(r, "border_color")
	if given(r, "border_color") == nil && f.Border > 0 {
		f.BorderColor = color.NRGBA{255, 255, 255, 40}
	}
	if r.Kind == "Gradient" {
		f.Color, f.Gradient = j.color(r, "start"), &display.Gradient{To: j.color(r, "end"), Horizontal: r.Flag("horizontal", false)}
	}
	return filled(f, c.Room)
}

func filled(f *display.Fill, size display.Size) Drawing {
	f.Rect = size.Rect()
	return Drawing{Node: f, Size: size, Next: display.Never}
}

func (j *job) file(path string, c Context) Drawing {
	p := j.pictures.Get(path)
	if p.Err() != nil { // The cache has warned of it.
		return j.standIn(path, c)
	}
	var size display.Size
	size.W, size.H = p.Size()
	return Drawing{Node: &display.Picture{Picture: p, Src: size.Rect(), Dst: size.Rect()}, Size: size, Next: display.Never}
}

func (j *job) bitmap(r *value.Record) Drawing {
	if j.Bitmap == nil || r.Get("key") == nil {
		return nothing
	}
	b, ok := j.Bitmap(r.Get("key"))
	if !ok || b.Pixels == nil {
		return nothing
	}
	size := display.Size{W: cmp.Or(b.Dst.W, float64(b.Pixels.Rect.Dx())), H: cmp.Or(b.Dst.H, float64(b.Pixels.Rect.Dy()))}
	b.Dst = size.Rect()
	return Drawing{Node: &b, Size: size, Next: display.Never}
}

// IsPlain reports whether a source is sure to depend on nothing but its room and its prefixes.
func IsPlain(source value.Value) bool {
	switch s := source.(type) {
	case value.Str:
		name := string(s)
		return (strings.HasPrefix(name, "#") || isFile(name)) && strings.Count(name, "[") == strings.Count(name, prefixMark)
	case value.Tuple:
		return !slices.ContainsFunc(s, func(candidate value.Value) bool { return !IsPlain(candidate) })
	case *value.Record:
		return s != nil && (s.Kind == "Solid" || s.Kind == "Panel" || s.Kind == "Gradient" || s.Kind == "Frame" && IsPlain(s.Get("child")))
	}
	return false
}
