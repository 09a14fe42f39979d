package studio

import (
	"io/fs"
	"slices"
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
	Key     string `json:"key"`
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

	record *value.Record
	family []*noveltyml.Element // Its element, after those that it is in.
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
func (d *darkroom) objectsOf(v view, f *preview.Figure) []sceneObject {
	return d.objectsAt(v, spotsIn(f.Picture), f.Matrix, f.Attributes())
}

// screenObjects returns the objects in the picture that are part of no figure.
func (d *darkroom) screenObjects(v view) []sceneObject {
	spots := spotsIn(v.Whole)
	for _, f := range v.Figures {
		for key := range spotsIn(f.Picture) {
			delete(spots, key)
		}
	}
	return d.objectsAt(v, spots, display.Identity(), nil)
}

func spotsIn(picture display.Node) map[string]display.Found {
	spots := map[string]display.Found{}
	display.FindSpots(picture, spots)
	return spots
}

// objectsAt describes the objects at some spots of a picture, which a matrix takes to the stage.
func (d *darkroom) objectsAt(v view, spots map[string]display.Found, m display.Matrix, attributes []string) (objects []sceneObject) {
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
			Key: key, Ref: tagRef{at.File, int(e.Open.Start)}, Line: at.Line, Name: record.Text("name", ""), Type: record.Text("type", ""),
			Box: boxOf(spot.Group.Spot.Size, spot.Matrix.Then(m)), Attributes: map[string]string{}, record: record, family: family,
		}
		o.Package, _ = assets.Split(at.File)
		if states, _ := record.Get("states").(value.Tuple); o.Type != "Button" && len(states) > 0 {
			o.State, o.Follows = object.State(object.Current(v.runner, record), attributes), record.Flag("follows", false)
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
