package stage

import (
	"slices"
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/object"
	"github.com/novella-vn/novella/internal/value"
)

// SceneryKind is the kind of a source that is shown as several images, so that each can
// be changed or hidden by its own tag. Its field parts holds a record for each, with the
// image's name and tag, the layer of the scenery that it is in, its zorder, and the flags
// lasting and exclusive.
const SceneryKind = "Scenery"

// PartsOf returns the parts of some scenery, and none for any other source.
func PartsOf(scenery *value.Record) (parts []*value.Record) {
	items, _ := scenery.Get("parts").(value.Tuple)
	for _, item := range items {
		if part, ok := item.(*value.Record); ok && scenery.Kind == SceneryKind {
			parts = append(parts, part)
		}
	}
	return parts
}

// Parts returns those of the scenery that a tag names, if it names any.
func (c *Catalog) Parts(tag string) []*value.Record {
	scenery, _ := c.definition([]string{tag}).(*value.Record)
	return PartsOf(scenery)
}

// fades reports whether an image is an object with states, which needs to know the last.
func (c *Catalog) fades(name []string) bool {
	e := c.find(name[:min(len(name), 1)])
	return e != nil && e.layered != nil && e.layered.object() != nil
}

// object returns the object that is all that a layered image draws, or nil. Its other
// parts only declare attributes.
func (l *layered) object() value.Value {
	if len(l.parts) > 0 && len(l.parts[0].pieces) == 1 {
		if r, _ := l.parts[0].pieces[0].source.(*value.Record); r.Type() == object.Kind {
			return r
		}
	}
	return nil
}

// layOut shows the parts of some scenery.
func (s Stage) layOut(w World, r Request, scenery *value.Record) Stage {
	before := s.Layer(r.Layer).Images
	for i, part := range PartsOf(scenery) {
		present := func(image *Image) bool { return !image.Leaving && image.IsPartOf(part.Text("layer", "")) }
		if !part.Flag("exclusive", false) || !slices.ContainsFunc(before, present) {
			s = s.putPart(w, r, part, i)
		}
	}
	return s
}

// putPart shows part i of the scenery that a request names.
func (s Stage) putPart(w World, r Request, part *value.Record, i int) Stage {
	zorder := int(part.Number("zorder", 0))
	if r.ZOrder != nil {
		zorder += *r.ZOrder
	}
	return s.put(w, Request{
		Name: strings.Fields(part.Text("image", "")), As: part.Text("tag", ""), Layer: r.Layer, At: r.At, ZOrder: &zorder,
		Behind: r.Behind, Now: r.Now, Seed: LinkSeed(r.Seed, i),
	}, &Part{Of: []string{r.Tag(), part.Text("layer", r.Tag())}, Lasting: part.Flag("lasting", false)})
}

// scenery returns the name of the scenery that an image on stage came with, or "".
func (i *Image) scenery() string {
	if i.Leaving || i.Part == nil || len(i.Part.Of) == 0 || len(i.Name) == 0 {
		return ""
	}
	return i.Part.Of[0]
}

// Scenery returns the names of all the scenery that has a part on stage.
func (s Stage) Scenery() (names []string) {
	for _, l := range s.Layers() {
		for _, image := range l.Images {
			if name := image.scenery(); name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// Refit returns the stage after an edit of some scenery whose parts were the images in laid.
// Those that it has lost go. A new one stands over the part before it, unless only what
// outlives `scene` is left of the scenery and its own layer is not.
func (s Stage) Refit(w World, name string, laid []string, now time.Duration) Stage {
	parts := w.Catalog().Parts(name)
	for _, old := range s.Layers() {
		own := slices.DeleteFunc(slices.Clone(old.Images), func(image *Image) bool { return image.scenery() != name })
		if len(own) == 0 {
			continue
		}
		l := s.Layer(old.Name)
		l.Images = slices.DeleteFunc(slices.Clone(l.Images), func(image *Image) bool {
			return image.scenery() == name && !slices.ContainsFunc(parts, func(part *value.Record) bool { return part.Text("image", "") == image.Name[0] })
		})
		s = s.with(l)
		before := ""
		for i, part := range parts {
			tag, images := part.Text("tag", ""), s.Layer(old.Name).Images
			wanted := slices.ContainsFunc(own, func(image *Image) bool { return !image.Part.Lasting || image.IsPartOf(part.Text("layer", "")) })
			if _, taken := s.Find(tag, old.Name); taken {
				before = tag
			} else if wanted && !slices.Contains(laid, part.Text("image", "")) {
				r := Request{As: name, Layer: old.Name, Now: now}
				for _, image := range images[slices.IndexFunc(images, func(image *Image) bool { return image.Tag == before })+1:] {
					r.Behind = append(r.Behind, image.Tag)
				}
				s, before = s.putPart(w, r, part, i), tag
			}
		}
	}
	return s
}

// Part says how an image belongs to scenery.
type Part struct {
	Of      []string `json:"of"`                // The names by which it is hidden with the other parts.
	Lasting bool     `json:"lasting,omitempty"` // It outlives `scene`.
}

// IsPartOf reports whether an image came with the scenery, or the layer of it, that has a name.
func (i *Image) IsPartOf(name string) bool { return i.Part != nil && slices.Contains(i.Part.Of, name) }

// Restate returns the stage with other attributes on an image, and nothing else changed
// but that it begins again. A layer that has no such tag is left as it is.
func (s Stage) Restate(w World, r Request) Stage {
	l := s.Layer(r.Layer)
	old, ok := l.Find(r.As)
	if !ok {
		return s
	}
	image := *old
	image.Name, _ = w.Catalog().Resolve(r.Name, old.Attributes(), false)
	image.Former, image.Shown = old.Name, r.Now
	l.Images = slices.Clone(l.Images)
	l.Images[slices.Index(l.Images, old)] = &image
	return s.with(l)
}
