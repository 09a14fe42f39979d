package studio

import (
	"cmp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/story"
)

// place is a line of the story, with the label that it comes under.
type place struct {
	File  string `json:"file"`
	Line  int    `json:"line"`
	Label string `json:"label"`
}

// locate fills in what a place lacks. If the parts disagree, as after an edit, the
// label counts while it exists. With no parts, it is the start of the story.
func locate(p *project, at place) (place, error) {
	labels := p.labels()
	var over place
	for _, label := range labels {
		if label.File == at.File && label.Line <= at.Line {
			over = label
		}
	}
	if at == (place{}) {
		if g := p.workspace.Game(); g != nil {
			at.Label = g.Config.StartLabel
		}
		if len(labels) > 0 {
			at.File, at.Line, over = labels[0].File, labels[0].Line, labels[0]
		}
	}
	if i := slices.IndexFunc(labels, func(l place) bool { return l.Label == at.Label }); i >= 0 && over.Label != at.Label {
		return labels[i], nil
	}
	at.Label = over.Label
	return at, nil
}

// labels returns the labels that an author has named, by file and line.
func (p *project) labels() []place {
	return cached(p, "labels", func() (labels []place) {
		g := p.workspace.Game()
		if g == nil {
			return nil
		}
		for _, script := range g.Story.Scripts {
			for statement := range script.Body.All() {
				if label, ok := statement.(*story.Label); ok && (label.Source == nil || !strings.HasPrefix(label.Content(), "call")) {
					at := label.Position()
					labels = append(labels, place{at.File, at.Line, label.Name})
				}
			}
		}
		slices.SortStableFunc(labels, func(a, b place) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
		return labels
	})
}
