package preview

import (
	"cmp"
	"slices"

	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/timeline"
)

// Origin is the statements that put an image where it is. Each is nil for an image
// that came some other way, such as from Python.
type Origin struct {
	Entered story.Statement // Brought it on stage.
	Placed  story.Statement // Last gave it transforms, or else is Entered.
	Latest  story.Statement // Last named it.
}

// Spec returns the image of a show, a scene or a hide statement, or nil.
func Spec(statement story.Statement) *story.ImageSpec {
	switch s := statement.(type) {
	case *story.Show:
		return &s.Image
	case *story.Scene:
		return &s.Image
	case *story.Hide:
		return &s.Image
	}
	return nil
}

// Origin returns where the image of a tag came from, once the statement of a moment has run.
func (s *Survey) Origin(m Moment, tag string) (o Origin) {
	for staged := m.Staged.Push(m.State.At); staged != nil; staged = staged.Below {
		statement := s.game.Statement(staged.Top)
		spec := Spec(statement)
		if spec == nil {
			continue
		}
		named := stage.Request{Name: spec.Name, As: spec.As}.Tag() == tag
		if _, hides := statement.(*story.Hide); named && hides {
			break
		} else if named {
			o.Latest = cmp.Or(o.Latest, statement)
			if o.Entered = statement; o.Placed == nil && (len(spec.At) > 0 || spec.Timeline != nil) {
				o.Placed = statement
			}
		}
		if _, clears := statement.(*story.Scene); clears && (named || spec.Layer == "") {
			break
		}
	}
	o.Placed = cmp.Or(o.Placed, o.Entered)
	return o
}

// Pose is how transforms scale and turn an image.
type Pose struct {
	Zoom     float64 `json:"zoom"`
	Rotate   float64 `json:"rotate"` // Degrees clockwise.
	Mirrored bool    `json:"mirrored"`
}

// PoseOf returns the pose that an image has from its transforms, but for those at some indexes.
func PoseOf(r *runner.Runner, image *stage.Image, without []int) Pose {
	pose, m := Pose{Zoom: 1}, image.Motion
	for i, link := range m.Links {
		if slices.Contains(without, i) {
			continue
		}
		from := timeline.Start{Position: m.Position, Properties: link.From, Events: m.Events}
		frame := timeline.Compile(r, link.Transform, stage.LinkSeed(m.Seed, i)).At(r, from, r.State().Clock+settled-m.Since)
		pose.Zoom *= frame.Number(timeline.Zoom)
		pose.Rotate += frame.Number(timeline.Rotate)
		pose.Mirrored = pose.Mirrored != (frame.Number(timeline.XZoom) < 0)
	}
	return pose
}
