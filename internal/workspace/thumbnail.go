package workspace

import (
	"image"
	"strings"

	"golang.org/x/image/draw"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/media/picture"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// ThumbnailSide is the most pixels that a thumbnail has each way.
const ThumbnailSide = 240

func (p *Project) imageSource(name string) value.Value {
	if p.defined() == nil || strings.TrimSpace(name) == "" {
		return nil
	}
	words, _ := p.game.Catalog.Resolve(strings.Fields(name), nil, false)
	source, _ := p.game.Catalog.Source(words, nil)
	return source
}

// thumbnail draws the layers of a source over one another, at rest and with no filters.
func (p *Project) thumbnail(source value.Value) *image.RGBA {
	s := sketch{project: p}
	s.add(source, image.Point{})
	var whole image.Rectangle
	for _, layer := range s.layers {
		whole = whole.Union(layer.Bounds())
	}
	if whole.Empty() {
		return nil
	}
	side := max(whole.Dx(), whole.Dy(), ThumbnailSide)
	shrink := func(at image.Point) image.Point { return at.Sub(whole.Min).Mul(ThumbnailSide).Div(side) }
	small := image.NewRGBA(image.Rectangle{Max: shrink(whole.Max)}.Union(image.Rect(0, 0, 1, 1)))
	for _, layer := range s.layers {
		to := image.Rectangle{Min: shrink(layer.Rect.Min), Max: shrink(layer.Rect.Max)}
		draw.BiLinear.Scale(small, to, layer, layer.Rect, draw.Over, nil)
	}
	return small
}

type sketch struct {
	project *Project
	layers  []*image.RGBA
	steps   int
}

func (s *sketch) add(source value.Value, at image.Point) {
	const mostSteps = 100 // An image may name itself.
	if s.steps++; s.steps > mostSteps {
		return
	}
	switch v := source.(type) {
	case value.Str:
		s.addNamed(string(v), at)
	case value.Tuple:
		for _, item := range v {
			s.add(item, at)
		}
	case *value.Record:
		s.addRecord(v, at)
	}
}

func (s *sketch) addNamed(name string, at image.Point) {
	if color, ok := builtin.ColorOf(value.Str(name)); ok && strings.HasPrefix(name, "#") {
		if s.layers == nil {
			const swatch = 48
			s.layers = append(s.layers, image.NewRGBA(image.Rect(0, 0, swatch, swatch)))
			draw.Draw(s.layers[0], s.layers[0].Rect, image.NewUniform(color), image.Point{}, draw.Src)
		}
	} else if !assets.IsPicture(name) {
		s.add(s.project.imageSource(name), at)
	} else if pixels, err := picture.Read(s.project.files, name); err == nil { // Lint says what is wrong with the others.
		pixels.Rect = pixels.Rect.Add(at)
		s.layers = append(s.layers, pixels)
	}
}

func (s *sketch) addRecord(r *value.Record, at image.Point) {
	parts, _ := r.Get("parts").(value.Tuple)
	switch r.Kind {
	case "Composite", "im.Composite":
		for i := 0; i+1 < len(parts); i += 2 {
			if xy, _ := builtin.Numbers(parts[i]); len(xy) == 2 {
				s.add(parts[i+1], at.Add(image.Pt(int(xy[0]), int(xy[1]))))
			}
		}
	case "ConditionSwitch", "ShowingSwitch":
		s.add(parts[max(len(parts)-1, 0):], at) // The last is the usual one.
	case story.TimelineKind:
		s.addFirstFrame(s.project.game.Story.Timelines[r.Text(story.TimelineID, "")], at)
	default:
		for _, field := range []string{"file", "color", "child", "children"} {
			s.add(r.Get(field), at)
		}
	}
}

func (s *sketch) addFirstFrame(timeline *story.Timeline, at image.Point) {
	before := len(s.layers)
	for part := range story.Parts(timeline) {
		if e, ok := part.(*expr.Expr); ok && len(s.layers) == before {
			if v, ok := e.Literal(); ok {
				s.add(v, at)
			}
		}
	}
}
