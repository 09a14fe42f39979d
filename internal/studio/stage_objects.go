package studio

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/format/noveltyml"
	"github.com/novella-vn/novella/internal/object"
	"github.com/novella-vn/novella/internal/preview"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// tagRef names an element of markup by where it begins.
type tagRef struct {
	File   string `json:"file"`
	Offset int    `json:"offset"`
}

// sceneObject is an object of NoveltyML that is on stage.
type sceneObject struct {
	Ref     tagRef `json:"ref"`
	Line    int    `json:"line"`
	Package string `json:"package"` // The one that its file is in.
	Name    string `json:"name"`
	Type    string `json:"type"`
	Box     box    `json:"box"`
	// States are those of a Set. If Follows, the story chooses among them as it would among expressions.
	States     []string          `json:"states"`
	State      string            `json:"state"`
	Follows    bool              `json:"follows"`
	Traits     []string          `json:"traits"`
	Attributes map[string]string `json:"attributes"`
	// Locker is the locked layer of a prefab that it is in.
	Locker *tagRef `json:"locker"`

	record  *value.Record
	element *noveltyml.Element
}

// lineage returns an element that begins at a place, after those that it is in.
func lineage(e *noveltyml.Element, begins func(diag.Span) bool) []*noveltyml.Element {
	if e.Tag != "" && begins(e.Open) {
		return []*noveltyml.Element{e}
	}
	for _, child := range e.Children {
		if found := lineage(child, begins); found != nil {
			return slices.Insert(found, 0, e)
		}
	}
	return nil
}

// objectsOf returns the objects that a figure shows, parents first.
func (d *darkroom) objectsOf(v view, f *preview.Figure) (objects []sceneObject) {
	spots := map[string]display.Found{}
	display.FindSpots(f.Picture, spots)
	if len(spots) == 0 {
		return nil
	}
	for _, define := range slices.Backward(story.Defined[*story.Define](d.survey.Game().Story)) {
		key, _ := strings.CutPrefix(define.Name, object.DefinedPrefix)
		spot, shown := spots[key]
		defined, _ := v.runner.Get(define.Name)
		record, _ := defined.(*value.Record)
		if !shown || record.Type() != object.Kind {
			continue
		}
		at := define.Position()
		family := lineage(d.markup(at.File), func(s diag.Span) bool { p := s.Position(); return p.Line == at.Line && p.Column >= at.Column-1 })
		if family == nil {
			continue
		}
		e := family[len(family)-1]
		o := sceneObject{
			Ref: tagRef{at.File, int(e.Open.Start)}, Line: at.Line, Name: record.Text("name", ""), Type: record.Text("type", ""),
			Box: boxOf(spot.Group.Spot.Size, spot.Matrix.Then(f.Matrix)), Attributes: map[string]string{}, record: record, element: e,
		}
		o.Package, _ = assets.Split(at.File)
		if states, _ := record.Get("states").(value.Tuple); o.Type != "Button" && len(states) > 0 {
			o.State, o.Follows = object.State(object.Current(v.runner, record), f.Attributes()), record.Flag("follows", false)
			for _, state := range states {
				o.States = append(o.States, (*value.Heap)(nil).Str(state))
			}
		}
		for _, a := range e.Attributes {
			o.Attributes[a.Name] = a.Value
		}
		if traits := childOf(e, "Traits"); traits != nil {
			for _, trait := range traits.Children {
				o.Traits = append(o.Traits, trait.Tag)
			}
		}
		for _, layer := range family {
			if locked := layer.Attribute("locked"); layer.Tag == "Layer" && locked != nil && locked.Value == "true" {
				o.Locker = &tagRef{at.File, int(layer.Open.Start)}
			}
		}
		objects = append(objects, o)
	}
	return objects
}

func (d *darkroom) markup(file string) *noveltyml.Element {
	if d.parsed[file] == nil {
		d.parsed[file] = new(noveltyml.Element)
		data, _ := fs.ReadFile(d.shown.files, file) // The game has just been loaded from it.
		if src, fault := diag.Decode(file, data); fault == nil {
			d.parsed[file], _ = noveltyml.Parse(src)
		}
	}
	return d.parsed[file]
}

// look is an expression of a figure, or a state of an object.
type look struct {
	Word string `json:"word"`
	// Attributes are all those that the figure would then have.
	Attributes []string `json:"attributes"`
	Shown      bool     `json:"shown"`
}

func (d *darkroom) looksOf(f *preview.Figure) (looks []look) {
	if len(f.Name) == 0 {
		return nil
	}
	catalog := d.survey.Game().Catalog
	for _, word := range catalog.Attributes(f.Name[0]) {
		if name, ok := catalog.Resolve([]string{f.Name[0], word}, f.Attributes(), false); ok {
			looks = append(looks, look{word, name[1:], slices.Contains(f.Attributes(), word)})
		}
	}
	return looks
}

// stageLayout is the images of a stage as the children of a prefab.
type stageLayout struct {
	Markup  string   `json:"markup"`
	LeftOut []string `json:"leftOut"` // The tags of those that markup cannot name.
}

func layoutAt(ctx context.Context, p *project, req stageRequest) (stageLayout, error) {
	return develop(ctx, p, func(d *darkroom) (l stageLayout, err error) {
		at, err := d.find(req.File, req.Line, req.Label)
		if err != nil {
			return l, err
		}
		v := d.viewAt(at)
		for _, f := range v.Figures {
			if markup := d.markupOf(v, f); markup != "" {
				l.Markup += markup + "\n"
			} else {
				l.LeftOut = append(l.LeftOut, f.Tag)
			}
		}
		if l.Markup == "" {
			err = errors.New("there is nothing on the stage to save")
		}
		return l, err
	})
}

// markupOf returns an element that stands where a figure does, or "".
func (d *darkroom) markupOf(v view, f *preview.Figure) string {
	m, number := f.Matrix, func(n float64) string { return strconv.FormatFloat(math.Round(n*100)/100+0, 'f', -1, 64) }
	scale, radians, mirrored := math.Hypot(m.C, m.D), math.Atan2(-m.C, m.D), m.A*m.D < m.B*m.C
	wanted := [][2]string{{"name", f.Tag}}
	var text string
	var pivot display.Point
	if objects := d.objectsOf(v, f); len(objects) > 0 {
		o := objects[0]
		if text = fmt.Sprintf(`<Instance of="%s"/>`, escaped(o.Name)); f.Part != nil {
			text = unindented(o.element.Span)
		}
		own := o.record.Number("scale", 1)
		pivot.X = o.record.Number("pivot_x", 0)*own + o.record.Number("pivot_x"+object.ShareSuffix, 0)*f.Size.W
		pivot.Y = o.record.Number("pivot_y", 0)*own + o.record.Number("pivot_y"+object.ShareSuffix, 0)*f.Size.H
		scale, radians = scale*own, radians+o.record.Number("rotation", 0)
		if wanted = append(wanted, [2]string{"parent-position", ""}); o.State != "" {
			wanted = append(wanted, [2]string{"state", o.State})
		}
	} else {
		if text = d.imageMarkup(f); text == "" {
			return ""
		}
		if mirrored {
			wanted = append(wanted, [2]string{"mirror", "true"})
		}
		if pivot = (display.Point{X: f.Size.W / 2, Y: f.Size.H / 2}); !f.Backdrop || m != display.Identity() {
			wanted = append(wanted, [2]string{"pivot", "50%,50%"})
		} else {
			pivot = display.Point{}
		}
	}
	x, y := m.Apply(pivot.X, pivot.Y)
	unless := func(usual, n string) string { return map[bool]string{false: n}[n == usual] }
	wanted = append(wanted, [2]string{"position", number(math.Round(x)) + "," + number(math.Round(y))},
		[2]string{"scale", unless("1", number(scale))}, [2]string{"rotation", unless("0d", number(radians*180/math.Pi)+"d")})
	for _, attribute := range wanted {
		e, _ := noveltyml.Parse(diag.NewSource("", text))
		text = applied(e.Span, setAttribute(e, attribute[0], attribute[1]))
	}
	return text
}

// imageMarkup returns an Image, or a Set for a figure with expressions, so that lines can still change them.
func (d *darkroom) imageMarkup(f *preview.Figure) string {
	image := func(name string) string { return fmt.Sprintf(`<Image texture="%s"/>`, escaped(name)) }
	if file, _ := f.Source.(value.Str); f.Source != nil {
		if _, ok := d.shown.files.Find(string(file)); ok {
			return image(string(file))
		}
		return ""
	}
	if _, ok := d.survey.Game().Catalog.Source(f.Name, nil); !ok {
		return ""
	}
	looks := slices.DeleteFunc(d.looksOf(f), func(l look) bool { return len(l.Attributes) != 1 })
	if f.Backdrop || len(f.Name) != 2 || len(looks) < 2 {
		return image(strings.Join(f.Name, " "))
	}
	text := fmt.Sprintf("<Set state=\"%s\">\n", escaped(f.Name[1]))
	for _, l := range looks {
		text += fmt.Sprintf("  <State name=\"%s\">%s</State>\n", escaped(l.Word), image(f.Name[0]+" "+l.Word))
	}
	return text + "</Set>"
}
