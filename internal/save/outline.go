package save

import (
	"maps"
	"sort"
	"sync/atomic"

	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
)

// outline is a story as saves see it: a row of content ids under each label.
type outline struct {
	game     *runner.Game
	sheets   []*sheet // One for each script.
	starts   map[*sheet]runner.Position
	sections []*section
	labels   map[string]*section // By present and former names.
	explicit map[string]spot
	oldest   map[string]string // The first name of each renamed label.
}

// lastOutline spares each save of a game the walk over its whole story, and a
// reload the walk over the scripts that are the same.
var lastOutline atomic.Pointer[outline]

func outlineOf(g *runner.Game) *outline {
	o := lastOutline.Load()
	if o == nil || o.game != g {
		o = newOutline(g, o)
		lastOutline.Store(o)
	}
	return o
}

// newOutline takes what sheets it can from an earlier outline, which may be nil.
func newOutline(g *runner.Game, earlier *outline) *outline {
	o := &outline{
		game: g, starts: map[*sheet]runner.Position{}, labels: map[string]*section{},
		explicit: map[string]spot{}, oldest: map[string]string{},
	}
	for _, label := range g.Story.Labels {
		if len(label.Was) > 0 {
			o.oldest[label.Name] = label.Was[0]
		}
	}
	kept := map[*story.Script]*sheet{}
	if earlier != nil && maps.Equal(earlier.oldest, o.oldest) {
		for n, s := range earlier.sheets {
			kept[earlier.game.Story.Scripts[n]] = s
		}
	}
	for n, script := range g.Story.Scripts {
		s := kept[script]
		if s == nil {
			s = newSheet(g, n, o.oldest)
		}
		o.starts[s], _ = g.Extent(n)
		o.add(s)
	}
	return o
}

func (o *outline) add(s *sheet) {
	o.sheets, o.sections = append(o.sheets, s), append(o.sections, s.sections...)
	maps.Copy(o.explicit, s.explicit)
	for _, section := range s.sections[1:] {
		o.labels[section.label] = section
		for _, former := range section.was {
			if !o.game.HasLabel(former) {
				o.labels[former] = section
			}
		}
	}
}

// spotAt returns the spot of the statement at a position. It has no section if there is none.
func (o *outline) spotAt(at runner.Position) spot {
	n := sort.Search(len(o.sheets), func(n int) bool { return o.starts[o.sheets[n]] > at }) - 1
	return o.sheets[n].spots[o.game.Statement(at)]
}

// position returns where in the game one of the positions of a section's entries is.
func (o *outline) position(s *section, inScript runner.Position) runner.Position {
	return o.starts[s.sheet] + inScript
}

// copies returns every statement with some content, in the order written.
func (o *outline) copies(m mark) []spot {
	var all []spot
	for _, s := range o.sheets {
		all = append(all, s.copies[m]...)
	}
	return all
}
