package paint

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/object"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// StageFiles lists the picture files that a stage may draw: every frame of an
// animation and every branch of a switch. It reads no file and warns of nothing.
func StageFiles(w stage.World, s stage.Stage) []string {
	f := &finder{job: (&Painter{}).begin(w)} // This painter has nobody to warn.
	for _, l := range s.Layers() {
		for _, image := range l.Images {
			if image.Source != nil {
				f.source(image.Source)
			} else {
				f.name(image.Name)
			}
			for _, link := range image.Motion.Links {
				f.source(link.Transform)
			}
		}
	}
	return f.files
}

type finder struct {
	*job
	files []string
}

func (f *finder) source(source value.Value) {
	if f.depth >= maxDepth || !f.spend(1) {
		return
	}
	f.depth++
	switch s := source.(type) {
	case value.Str:
		f.reference(f.expand(string(s), Context{}))
	case value.Tuple:
		for _, item := range s {
			f.source(item)
		}
	case *value.Record:
		f.record(s)
	}
	f.depth--
}

func (f *finder) record(r *value.Record) {
	switch r.Type() {
	case "", "Text", "Placeholder":
	case story.TimelineKind:
		f.source(r.Get("child"))
		program := timeline.Compile(f.world, r, 0)
		f.source(value.Tuple(program.Sources))
	case object.Kind:
		for _, field := range [...]string{"picture", "mask", "children"} {
			f.source(r.Get(field))
		}
	default:
		for _, field := range r.Fields {
			f.source(field.Value)
		}
	}
}

func (f *finder) reference(s string) {
	switch {
	case !isFile(s):
		f.name(strings.Fields(s))
	case f.world.Catalog().HasFile(s) && !slices.Contains(f.files, s):
		f.files = append(f.files, s)
	}
}

func (f *finder) name(name []string) {
	if key := strings.Join(name, " "); !slices.Contains(f.names, key) {
		f.names = append(f.names, key)
		source, _ := f.lookUp(name)
		f.source(source)
	}
}
