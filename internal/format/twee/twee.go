// Package twee reads Twine stories: Chapbook's, those with plain links, and
// adventures with Tiled levels.
//
// A story is written out as Novella script, which the parser of scripts then reads.
// So a converted game cannot differ from its source, and each line of that script
// is placed at the line of Twee, or the object of a map, that it came from.
package twee

import (
	"cmp"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/emit"
	"github.com/novella-vn/novella/internal/format/tiled"
	"github.com/novella-vn/novella/internal/story"
)

// Lower makes one script of a story's files. scripts are the game's others, which may
// begin it and may share its variables. The result is nil if there are errors.
func Lower(files *assets.Assets, paths []string, scripts []*story.Script) (*story.Script, diag.List) {
	b := read(files, paths)
	if b.faults.HasErrors() {
		return nil, b.faults
	}
	l := &lowering{book: b, files: files, scripted: len(scripts) > 0, begins: !emit.HasStart(scripts)}
	l.At = b.data
	for _, p := range b.passages {
		l.Title(l.label(p), p.name) // In the order written, so that names do not depend on the links.
	}
	l.writeSettings()
	if maps := tiled.Maps(files); len(maps) > 0 {
		lowerAdventure(l, maps)
	} else {
		lowerChapbook(l)
	}
	faults := emit.WithoutRepeats(b.faults)
	if faults.HasErrors() {
		return nil, faults
	}
	parsed, found := l.Parse(paths[0])
	return parsed, append(faults, found...)
}

// lowering is what the dialects share.
type lowering struct {
	*book
	writer
	files    *assets.Assets
	scripted bool // The game has scripts too.
	begins   bool // None of them has the label start.
	labels   namer
}

func (l *lowering) label(p *passage) string {
	return l.labels.name(p.name, "passage "+strings.ToLower(p.name))
}

func (l *lowering) writeSettings() {
	l.Line("# Definitions in the game's other scripts run later, and so replace these.")
	l.Line("init offset = -10")
	l.Blank()
	if l.title != "" {
		l.Line("define config.title = %s", emit.Literal(l.title))
	}
	if l.ifid != "" { // Twine's titles are often alike.
		short, _, _ := strings.Cut(l.ifid, "-")
		l.Line("define config.id = %s", emit.Literal(cmp.Or(l.title, "Twine")+" "+short))
	}
}
