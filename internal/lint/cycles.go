package lint

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// nesting searches the images that images hold, each once.
type nesting struct {
	*linter
	world  *runner.View
	places map[string]diag.Span // Of `image` statements.
	within []string             // The images that hold the one being searched.
	found  map[string]bool
	met    map[heldBy]bool // Sources may share parts over and over.
}

type heldBy struct {
	part  *value.Record
	image string
}

// checkImageCycles reports the images that contain themselves.
func (l *linter) checkImageCycles() {
	n := nesting{
		linter: l, world: runner.NewView(l.game, runner.NewPersistent(), nil),
		places: map[string]diag.Span{}, found: map[string]bool{}, met: map[heldBy]bool{},
	}
	images := story.Defined[*story.Image](l.game.Story)
	for _, d := range images {
		n.places[strings.Join(d.Name, " ")] = d.Span
	}
	for _, d := range images {
		n.image(d.Name)
	}
}

func (n *nesting) image(name []string) {
	key := strings.Join(name, " ")
	if i := slices.Index(n.within, key); i >= 0 {
		n.reportRing(n.within[i:])
	} else if source, ok := n.game.Catalog.Source(name, nil); ok && !n.found[key] && len(n.within) < deepestImage {
		n.found[key], n.within = true, append(n.within, key)
		n.source(source, 0)
		n.within = n.within[:len(n.within)-1]
	}
}

// deepestImage is as deep as the painter goes.
const deepestImage = 100

func (n *nesting) source(v value.Value, depth int) {
	switch s := v.(type) {
	case value.Str:
		n.image(strings.Fields(string(s)))
	case value.Tuple:
		for _, item := range s {
			if _, nested := item.(value.Tuple); !nested { // That is a place, or a colour.
				n.source(item, depth)
			}
		}
	case *value.Record:
		held := heldBy{s, n.within[len(n.within)-1]}
		// The conditions of a switch may keep a ring from ever closing.
		if s == nil || n.met[held] || depth > deepestImage || strings.HasSuffix(s.Kind, "Switch") {
			return
		}
		n.met[held] = true
		for _, field := range [...]string{"child", "children", "parts", "picture", "mask"} {
			n.source(s.Get(field), depth+1)
		}
		if s.Kind == story.TimelineKind {
			n.source(value.Tuple(timeline.Compile(n.world, s, 0).Sources), depth+1)
		}
	}
}

// reportRing blames an image that a script defines, rather than an object.
func (n *nesting) reportRing(ring []string) {
	first := max(0, slices.IndexFunc(ring, func(name string) bool {
		span, ok := n.places[name]
		return ok && span == span.Original()
	}))
	if span, ok := n.places[ring[first]]; ok {
		route := strings.Join(slices.Concat(ring[first:], ring[:first+1]), " holds ")
		n.report(diag.Warningf(span, imageCycle, "the image %q contains itself: %s", ring[first], route))
	}
}
