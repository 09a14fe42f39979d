// Package stage is the logical picture: which images are shown, on which layer,
// in what order and with which transforms, and the catalog that names them.
//
// A [Stage] never changes, so a checkpoint copies one pointer. It holds names
// rather than files, so that a save shows a game's updated art, and it is
// bounded however long the story runs.
package stage

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// The built-in layers. An empty name means Master.
const (
	Master    = "master"
	Transient = "transient"
	Screens   = "screens"
	Overlay   = "overlay"
)

// Past these limits an earlier entry gives way.
const (
	maxLayers     = 256
	maxImages     = 4096 // On one layer.
	maxRemembered = 1024
)

// World is what the stage needs of the story.
type World interface {
	timeline.World
	Catalog() *Catalog
}

// Stage is an immutable arrangement of images. The zero Stage is empty.
type Stage struct{ contents *contents }

type contents struct {
	layers     []*Layer   // From the bottom up.
	remembered [][]string // The names last given to tags that are not shown.
}

// Layer is the images of one layer, from the back. It must not be changed.
type Layer struct {
	Name      string
	Images    []*Image
	Transform *Motion // Of `show layer`, or nil.
	Camera    *Motion // Applies after Transform, and outlasts a scene.
}

// Image is one image on stage. It must not be changed.
type Image struct {
	Tag      string
	Name     []string    // As the catalog has it, or as the script wrote it if none fitted.
	Source   value.Value // Of `show expression`; nil otherwise.
	Former   []string    // The name of the image that it replaced, for a source that fades between attributes.
	Part     *Part       // Nil unless it came with scenery.
	ZOrder   int
	Backdrop bool            // It came with `scene`, so its placeholder fills the stage.
	Shown    time.Duration   // When its source started.
	Seed     uint64          // Of its source.
	Events   timeline.Events // For a source that is a timeline.
	Motion   *Motion         // Never nil.

	// A leaving image has been hidden or replaced, and is drawn only until its
	// handler for that ends.
	Leaving bool
	Until   time.Duration
}

// Attributes returns the words of the name after the first.
func (i *Image) Attributes() []string {
	if len(i.Name) == 0 {
		return nil
	}
	return i.Name[1:]
}

// OverWindow reports whether the layer is drawn over the dialogue window.
func (l *Layer) OverWindow() bool { return rank(l.Name) >= rank(Screens) }

func rank(layer string) int {
	switch layer {
	case Master:
		return 0
	case Transient:
		return 2
	case Screens:
		return 3
	case Overlay:
		return 4
	}
	return 1
}

// CompareLayers orders layers from the bottom up.
func CompareLayers(a, b *Layer) int {
	return cmp.Or(cmp.Compare(rank(a.Name), rank(b.Name)), strings.Compare(a.Name, b.Name))
}

// Same reports whether two stages are one and the same, at no cost.
func (s Stage) Same(other Stage) bool { return s.contents == other.contents }

// Layers returns the layers that hold anything, from the bottom up.
func (s Stage) Layers() []*Layer { return s.open().layers }

// Layer returns the named layer, which may be empty.
func (s Stage) Layer(name string) Layer {
	name = cmp.Or(name, Master)
	for _, l := range s.Layers() {
		if l.Name == name {
			return *l
		}
	}
	return Layer{Name: name}
}

// Find returns the image shown with a tag.
func (s Stage) Find(tag, layer string) (*Image, bool) {
	l := s.Layer(layer)
	return l.Find(tag)
}

// Find returns the image shown with a tag.
func (l *Layer) Find(tag string) (*Image, bool) {
	for _, image := range l.Images {
		if image.Tag == tag && !image.Leaving {
			return image, true
		}
	}
	return nil, false
}

// Showing reports whether an image is shown with the name's tag and all of its attributes.
func (s Stage) Showing(name []string, layer string) bool {
	if len(name) == 0 {
		return false
	}
	image, ok := s.Find(name[0], layer)
	return ok && containsAll(image.Attributes(), name[1:])
}

// Names returns the images of a layer from the back, each as its tag and its
// attributes in alphabetical order.
func (s Stage) Names(layer string) []string {
	images := s.Layer(layer).Images
	names := make([]string, 0, len(images))
	for _, image := range images {
		if image.Leaving {
			continue
		}
		var buffer [8]string
		words := append(append(buffer[:0], image.Tag), image.Attributes()...)
		slices.Sort(words[1:])
		names = append(names, strings.Join(words, " "))
	}
	return names
}

func (s Stage) open() contents {
	if s.contents == nil {
		return contents{}
	}
	return *s.contents
}

// with returns the stage with l in place of the layer of its name.
func (s Stage) with(l Layer) Stage {
	c := s.open()
	i, found := slices.BinarySearchFunc(c.layers, &l, CompareLayers)
	rest := c.layers[i:]
	if found {
		rest = rest[1:]
	}
	if len(l.Images) == 0 && l.Transform == nil && l.Camera == nil {
		c.layers = slices.Concat(c.layers[:i], rest)
	} else {
		c.layers = slices.Concat(c.layers[:i], []*Layer{&l}, rest)
	}
	if len(c.layers) > maxLayers {
		// The second is one of the story's own, since only four are built in.
		c.layers = slices.Delete(c.layers, 1, 2)
	}
	return Stage{&c}
}
