// Package edit reads scripts as forms, and turns what is done to the forms into
// the least change of the text. It writes no file.
//
// Every operation returns a [Change] and leaves the project as it was. Its error
// is a sentence for the writer, such as why the script would not read afterwards.
package edit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/workspace"
)

// Project is the scripts of a game at one moment. Make another after any change.
// It is for one goroutine.
type Project struct {
	work   *workspace.Project
	files  []*file
	edited bool // Its files are no longer those of the workspace.

	// These are worked out when they are first needed.
	declared map[string][]*story.Label
	named    map[string]bool
	shown    map[string]bool
}

// New returns the project as a workspace has it now. It costs little.
func New(work *workspace.Project) *Project {
	p := &Project{work: work}
	scripts, faults := work.Parsed()
	for _, s := range scripts {
		p.files = append(p.files, newFile(s, faults))
	}
	return p
}

func newFile(s *story.Script, faults diag.List) *file {
	f := &file{Name: s.Name, Text: s.Source.Text, script: s}
	for _, d := range faults {
		if d.Severity == diag.Error && d.Span.Source == s.Source {
			f.faults.Add(d)
		}
	}
	return f
}

// Change is what an operation would do.
type Change struct {
	Title string            // For the history, such as "Rename scene".
	Texts map[string]string // The whole new text of each script that differs, or is new.
	Ref   Ref               // Where the item, scene or definition stands afterwards, if it does.
	Name  string            // The name that a scene or a definition was given.
	Notes []string          // What else it does, or what will not follow it, in sentences.

	after *Project
}

// Batch runs operations one after another as one change. Each sees what those before it did.
func (p *Project) Batch(title string, steps ...func(*Project) (*Change, error)) (*Change, error) {
	all := &Change{Title: title, Texts: map[string]string{}, after: p}
	for _, step := range steps {
		c, err := step(all.after)
		if err != nil {
			return nil, err
		}
		maps.Copy(all.Texts, c.Texts)
		all.Ref, all.Name = cmp.Or(c.Ref, all.Ref), cmp.Or(c.Name, all.Name)
		all.Notes, all.after = append(all.Notes, c.Notes...), cmp.Or(c.after, all.after)
	}
	return all, nil
}

func (p *Project) chapters() []*file {
	return slices.DeleteFunc(slices.Clone(p.files), func(f *file) bool { return game.LanguageOf(f.Name) != "" })
}

// file returns a script, or nil.
func (p *Project) file(name string) *file {
	if i := slices.IndexFunc(p.files, func(f *file) bool { return f.Name == name }); i >= 0 {
		return p.files[i].load()
	}
	return nil
}

// node returns what a ref names, which may be a file.
func (p *Project) node(at Ref) (*node, error) {
	f := p.file(at.File)
	if f == nil {
		return nil, fmt.Errorf("%q is not a script that forms can change", at.File)
	}
	if at.Line == 0 {
		return f.root, nil
	}
	if i, ok := slices.BinarySearch(f.numbers[:len(f.Lines)], at.Line); ok {
		if n := f.nodeAt(i, at.Branch); n != nil {
			return n, nil
		}
	}
	return nil, fmt.Errorf("nothing begins on line %d of %s", at.Line, at.File)
}

func (f *file) nodeAt(line int, branch bool) *node {
	n := f.nodes[line]
	if n != nil && branch && n.kind == If {
		return n.children[0]
	}
	return n
}

// item is node for a ref that must name a line.
func (p *Project) item(at Ref) (*node, error) {
	if at.Line == 0 {
		return nil, fmt.Errorf("choose a line of %s", at.File)
	}
	return p.node(at)
}

// labels returns the labels of each name, of which there should be one.
func (p *Project) labels() map[string][]*story.Label {
	if p.declared == nil {
		p.declared = map[string][]*story.Label{}
		for _, f := range p.chapters() {
			for s := range f.script.Body.All() {
				if label, ok := s.(*story.Label); ok {
					p.declared[label.Name] = append(p.declared[label.Name], label)
				}
			}
		}
	}
	return p.declared
}

// scene returns the node that declares a label.
func (p *Project) scene(name string) (*node, error) {
	for _, label := range p.labels()[name] {
		if n := p.nodeOf(label.Span); n != nil && n.label == label {
			return n, nil
		}
	}
	return nil, noScene(name)
}

func noScene(name string) error { return fmt.Errorf("there is no scene called %q", name) }

// nodeOf returns the node of the line that a span begins in, or nil.
func (p *Project) nodeOf(span diag.Span) *node {
	f := p.file(span.Source.Name)
	return f.nodes[f.lineAt(int(span.Start))]
}

func (p *Project) config() story.Config {
	if g := p.work.Game(); g != nil {
		return g.Config
	}
	return story.DefaultConfig()
}

// mainChapter returns the name of the script in which the game starts.
func (p *Project) mainChapter() string {
	if starts := p.labels()[p.config().StartLabel]; len(starts) > 0 {
		return starts[0].Source.Name
	}
	return "script.novella"
}
