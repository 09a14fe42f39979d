package stage

import (
	"cmp"
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// Request is a `show` statement with its expressions evaluated and frozen.
type Request struct {
	Name     []string    // The tag, then attributes; "-name" removes one.
	Source   value.Value // Of `show expression`.
	As       string
	Layer    string
	At       []value.Value
	ZOrder   *int // Nil keeps that of the image replaced.
	Behind   []string
	Now      time.Duration
	Seed     uint64
	Backdrop bool // It is the image of a `scene`.
	Strict   bool // See [Catalog.Resolve].
}

// Tag returns the tag under which the image is shown.
func (r Request) Tag() string {
	switch {
	case r.As != "":
		return r.As
	case len(r.Name) > 0:
		return r.Name[0]
	case r.Source != nil:
		return (*value.Heap)(nil).Str(r.Source)
	}
	return ""
}

var (
	shown    = timeline.Events{{Name: timeline.Show}}
	replaces = timeline.Events{{Name: timeline.Replace}}
)

// Show returns the stage with an image on it, in place of any with the same tag.
func (s Stage) Show(w World, r Request) Stage {
	if scenery, _ := w.Catalog().definition(r.Name).(*value.Record); scenery.Type() == SceneryKind {
		return s.layOut(w, r, scenery)
	}
	old, ok := s.Find(r.Tag(), r.Layer)
	if !ok || old.Part == nil || len(old.Name) == 0 || len(r.Name) == 0 || r.Name[0] != old.Tag {
		return s.put(w, r, nil)
	}
	// A part of scenery goes by its tag, whatever its image is called.
	r.As, r.Name = old.Tag, slices.Concat(old.Name[:1], r.Name[1:])
	return s.put(w, r, old.Part)
}

func (s Stage) put(w World, r Request, part *Part) Stage {
	l := s.Layer(r.Layer)
	image := &Image{Tag: r.Tag(), Source: r.Source, Shown: r.Now, Seed: r.Seed, Events: shown, Backdrop: r.Backdrop, Part: part}
	if image.Tag == "" {
		return s
	}
	old, replacing := l.Find(image.Tag)
	if r.Source == nil {
		image.Name, _ = w.Catalog().Resolve(r.Name, s.Attributes(image.Tag, r.Layer), r.Strict)
	}
	if replacing {
		image.ZOrder, image.Backdrop, image.Events = old.ZOrder, old.Backdrop, replaces
		if w.Catalog().fades(image.Name) {
			image.Former = old.Name
		}
		image.Motion = old.Motion.HandOver(w, r.At, r.Now, r.Seed)
	} else {
		image.Motion = NewMotion(r.At, r.Now, r.Seed)
		image.Motion.Position = firstPosition(r)
	}
	if r.ZOrder != nil {
		image.ZOrder = *r.ZOrder
	}

	l.Images = l.without(image.Tag, r.Now)
	i := slices.IndexFunc(l.Images, func(other *Image) bool {
		return other.ZOrder > image.ZOrder ||
			other.ZOrder == image.ZOrder && (other == old || slices.Contains(r.Behind, other.Tag))
	})
	if i < 0 {
		i = len(l.Images)
	}
	l.Images = slices.Insert(l.Images, i, image)
	if replacing {
		l.dismiss(w, old, timeline.Replaced, r.Now)
	}
	l.Images = l.Images[max(len(l.Images)-maxImages, 0):]
	if l.Name == Master {
		s = s.forget(image.Tag)
	}
	return s.with(l)
}

// firstPosition is where a new image stands unless its source or its transforms say.
func firstPosition(r Request) timeline.Placement {
	source, _ := r.Source.(*value.Record)
	switch {
	case r.Tag() == "text" && source.Type() == "Text":
		return timeline.Aligned(0.5, 0.5)
	case len(r.At) == 0 && !timeline.IsTransform(r.Source) && source.Type() != "At",
		len(r.At) > 0 && timeline.KeepsDefault(r.At[len(r.At)-1]):
		return timeline.Aligned(0.5, 1)
	}
	return timeline.Placement{}
}

// Hide returns the stage without the image of a tag.
func (s Stage) Hide(w World, tag, layer string, now time.Duration) Stage {
	l := s.Layer(layer)
	image, ok := l.Find(tag)
	if !ok {
		for _, part := range l.Images {
			if _, shown := l.Find(part.Tag); shown && part.IsPartOf(tag) {
				s = s.Hide(w, part.Tag, layer, now)
			}
		}
		return s
	}
	l.Images = l.without(tag, now)
	l.dismiss(w, image, timeline.Hide, now)
	return s.with(l)
}

// without returns a copy of the images, less those that have left by now and
// any still leaving under the tag.
func (l *Layer) without(tag string, now time.Duration) []*Image {
	images := make([]*Image, 0, len(l.Images)+1)
	for _, image := range l.Images {
		if !image.Leaving || image.Tag != tag && image.Until > now {
			images = append(images, image)
		}
	}
	return images
}

// dismiss removes an image from the layer's own copy of its images, or leaves
// it there for as long as it handles the event.
func (l *Layer) dismiss(w World, image *Image, event string, now time.Duration) {
	i := slices.Index(l.Images, image)
	source := image.Source
	if source == nil {
		source = w.Catalog().definition(image.Name)
	}
	stay := image.Motion.Lingers(w, event, now)
	if timeline.IsTransform(source) {
		stay = max(stay, timeline.Compile(w, source, image.Seed).Lingers(w, image.Events.Raise(event, now-image.Shown)))
	}
	if stay == 0 {
		l.Images = slices.Delete(l.Images, i, i+1)
		return
	}
	leaving := *image
	leaving.Leaving, leaving.Until = true, now+stay
	leaving.Events, leaving.Motion = image.Events.Raise(event, now-image.Shown), image.Motion.Raise(event, now)
	l.Images[i] = &leaving
}

// Clear returns the stage as `scene` leaves it: the layer keeps only its camera and
// its lasting scenery.
func (s Stage) Clear(layer string) Stage {
	l := s.Layer(layer)
	if c := s.open(); l.Name == Master && c.remembered != nil {
		s = Stage{&contents{layers: c.layers}}
	}
	if len(l.Images) == 0 && l.Transform == nil {
		return s
	}
	cleared := Layer{Name: l.Name, Camera: l.Camera}
	for _, image := range l.Images {
		if image.Part != nil && image.Part.Lasting {
			cleared.Images = append(cleared.Images, image)
		}
	}
	return s.with(cleared)
}

// SetLayerTransform returns the stage after `show layer`, or after `camera`.
// With no transforms, those of the layer are taken away. As in Ren'Py, only a
// camera starts from where the one before had got to.
func (s Stage) SetLayerTransform(w World, layer string, at []value.Value, now time.Duration, camera bool) Stage {
	l := s.Layer(layer)
	motion := &l.Transform
	if camera {
		motion = &l.Camera
	}
	switch seed := uint64(now); {
	case len(at) == 0:
		*motion = nil
	case *motion == nil, !camera:
		*motion = NewMotion(at, now, seed)
	default:
		*motion = (*motion).HandOver(w, at, now, seed)
	}
	return s.with(l)
}

// Attributes returns those of the image shown with a tag, or else those
// remembered for the tag.
func (s Stage) Attributes(tag, layer string) []string {
	if image, ok := s.Find(tag, layer); ok {
		return image.Attributes()
	}
	if i := s.recall(tag); i >= 0 && cmp.Or(layer, Master) == Master {
		return s.contents.remembered[i][1:]
	}
	return nil
}

// Remember returns the stage after a line gives attributes to a tag that is not
// shown. They choose its side image, and are kept when it is next shown.
func (s Stage) Remember(w World, tag string, attributes []string, strict bool) Stage {
	wanted := slices.Concat([]string{sideTag, tag}, attributes)
	side, _ := w.Catalog().Resolve(wanted, s.Attributes(tag, Master), strict)
	name := []string{tag}
	for _, word := range side[1:] {
		if word != tag {
			name = append(name, word)
		}
	}
	c := s.forget(tag).open()
	c.remembered = append(slices.Clip(c.remembered[max(len(c.remembered)+1-maxRemembered, 0):]), name)
	return Stage{&c}
}

// SideImage returns the name of the side image that best fits a tag's attributes.
func (s Stage) SideImage(w World, tag string) ([]string, bool) {
	return w.Catalog().side(tag, s.Attributes(tag, Master))
}

func (s Stage) recall(tag string) int {
	return slices.IndexFunc(s.open().remembered, func(name []string) bool { return name[0] == tag })
}

func (s Stage) forget(tag string) Stage {
	i := s.recall(tag)
	if i < 0 {
		return s
	}
	c := s.open()
	c.remembered = slices.Concat(c.remembered[:i], c.remembered[i+1:])
	return Stage{&c}
}
