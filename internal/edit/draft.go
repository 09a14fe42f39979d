package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/story"
)

// draft is a project while an operation works on it. Each edit makes a new version
// of a file, after which its nodes must be found again, by name or by a pin.
type draft struct {
	*Project
	before *Project

	pins     []*pin
	focus    *pin
	name     string
	notes    []string
	mayRunOn bool // The writer has asked for a scene to lose its end.
}

// pin follows a line through edits.
type pin struct {
	file   string
	offset int // Negative once the line has gone.
	branch bool
}

// splice replaces some bytes of a file.
type splice struct {
	start, end int
	text       string
	inLine     bool // It changes part of a line, which stays the same line.
}

func respelled(start, end int32, text string) splice { return splice{int(start), int(end), text, true} }

// recoded gives n another statement, and leaves its comment and its block.
func recoded(n *node, code string) splice { return respelled(n.line().Code, n.line().CodeEnd, code) }

// do runs an operation, and then sees that the story is still whole.
func (p *Project) do(title string, op func(*draft) error) (*Change, error) {
	d := &draft{Project: new(*p), before: p}
	d.files = slices.Clone(p.files)
	// Mending needs sound syntax, and is an edit itself.
	for _, step := range []func(*draft) error{op, (*draft).checkSyntax, (*draft).mendEndings, (*draft).checkSyntax, (*draft).checkLabels} {
		if err := step(d); err != nil {
			return nil, err
		}
	}
	c := &Change{Title: title, Texts: map[string]string{}, Ref: d.find(d.focus).ref(), Name: d.name, Notes: d.notes, after: d.Project}
	for _, f := range d.changed() {
		c.Texts[f.Name] = f.Text
	}
	return c, nil
}

// doAt is do for an operation on one item.
func (p *Project) doAt(title string, at Ref, op func(*draft, *node) error) (*Change, error) {
	n, err := p.item(at)
	if err != nil {
		return nil, err
	}
	return p.do(title, func(d *draft) error { return op(d, n) })
}

// doTo is do for an operation on one scene.
func (p *Project) doTo(title, scene string, op func(*draft, *node) error) (*Change, error) {
	n, err := p.scene(scene)
	if err != nil {
		return nil, err
	}
	return p.doAt(title, n.ref(), op)
}

func (d *draft) note(format string, args ...any) {
	d.notes = append(d.notes, fmt.Sprintf(format, args...))
}

func (d *draft) pin(n *node) *pin { return d.pinAt(n.file.Name, n.start(), n.kind == Branch) }

func (d *draft) pinAt(file string, offset int, branch bool) *pin {
	d.pins = append(d.pins, &pin{file, offset, branch})
	return d.pins[len(d.pins)-1]
}

// find returns the node that a pin is on, or nil.
func (d *draft) find(at *pin) *node {
	if at == nil || at.offset < 0 {
		return nil
	}
	f := d.file(at.file)
	if at.offset >= len(f.Text) {
		return nil
	}
	return f.nodeAt(f.lineAt(at.offset), at.branch)
}

// apply makes edits that do not overlap to the latest version of a file.
func (d *draft) apply(f *file, edits ...splice) {
	edits = slices.DeleteFunc(edits, func(e splice) bool { return f.Text[e.start:e.end] == e.text })
	if len(edits) == 0 {
		return
	}
	slices.SortStableFunc(edits, func(a, b splice) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var text strings.Builder
	at := 0
	for _, e := range edits {
		text.WriteString(f.Text[at:e.start])
		text.WriteString(e.text)
		at = e.end
	}
	text.WriteString(f.Text[at:])
	for _, p := range d.pins {
		if p.file == f.Name && p.offset >= 0 {
			p.offset = shifted(p.offset, edits)
		}
	}
	d.setText(f.Name, text.String())
}

func shifted(offset int, edits []splice) int {
	moved := offset
	for _, e := range edits {
		if e.end <= offset {
			moved += len(e.text) - (e.end - e.start)
		} else if e.start <= offset && !e.inLine {
			return -1
		}
	}
	return moved
}

func (d *draft) setText(name, text string) {
	f := newFile(d.work.Try(diag.NewSource(name, text)))
	if i := slices.IndexFunc(d.files, func(f *file) bool { return f.Name == name }); i >= 0 {
		d.files[i] = f
	} else {
		d.files = append(d.files, f)
	}
	*d.Project = Project{work: d.work, files: d.files, edited: true}
}

// applyFixes makes the edits that the workspace has asked for.
func (d *draft) applyFixes(fixes []diag.Fix) {
	edits := map[string][]splice{}
	for _, fix := range fixes {
		edits[fix.Span.Source.Name] = append(edits[fix.Span.Source.Name], respelled(fix.Span.Start, fix.Span.End, fix.Text))
	}
	for name, all := range edits {
		d.apply(d.file(name), all...)
	}
}

// changed returns the files whose text is not what it was.
func (d *draft) changed() (files []*file) {
	for i, f := range d.files {
		if i >= len(d.before.files) || d.before.files[i].Text != f.Text {
			files = append(files, f.load())
		}
	}
	return files
}

// checkSyntax refuses a text with an error that the file did not have.
func (d *draft) checkSyntax() error {
	for _, f := range d.changed() {
		had := map[string]int{}
		if old := d.before.file(f.Name); old != nil {
			for _, fault := range old.faults {
				had[faultKey(fault)]++
			}
		}
		for _, fault := range f.faults {
			if had[faultKey(fault)]--; had[faultKey(fault)] < 0 || fault.Code == "too-many-errors" {
				return errors.New("the script would have a mistake: " + fault.Message)
			}
		}
	}
	return nil
}

func faultKey(d *diag.Diagnostic) string { return d.Code + " " + d.Span.Content() }

// checkLabels refuses two labels of one name, and the loss of one that the story leads to.
func (d *draft) checkLabels() error {
	if len(d.changed()) == 0 {
		return nil
	}
	was, now := d.before.labels(), d.labels()
	for _, f := range d.chapters() {
		for s := range f.script.Body.All() {
			if label, ok := s.(*story.Label); ok && len(now[label.Name]) > max(1, len(was[label.Name])) {
				return fmt.Errorf("there is already a scene called %q", label.Name)
			}
			if to := targetOf(s); to.Label != "" && now[to.Label] == nil && was[to.Label] != nil {
				return fmt.Errorf("the scene %q would be gone, and %s still leads to it", to.Label, f.Name)
			}
		}
	}
	return nil
}

// mendEndings keeps each scene that had an end from running on into its neighbour,
// and takes away a closing return that the operation has made needless.
func (d *draft) mendEndings() error {
	var open, closed []*pin
	for _, f := range d.changed() {
		for _, scene := range f.scenes {
			next, needless := scene.runsOn(), scene.needlessReturn()
			if next == nil && needless == nil {
				continue
			}
			old, err := d.before.scene(scene.label.Name)
			switch isNew := err != nil; {
			case needless != nil:
				if !isNew && old.needlessReturn() == nil && needless != d.find(d.focus) {
					closed = append(closed, d.pin(needless))
				}
			case isNew, old.runsOn() != nil:
			case d.before.labels()[next.label.Name] == nil && (next.kind == Menu || next.parent != f.root):
				// A new label has only divided the scene.
			case d.mayRunOn:
				d.note("%s now runs on into %s.", called(scene.label.Name), called(next.label.Name))
			default:
				open = append(open, d.pin(scene))
				d.note("%s now closes with the end of the story, so that it does not run on into %s.", called(scene.label.Name), called(next.label.Name))
			}
		}
	}
	for _, at := range closed {
		d.remove(d.find(at), false)
	}
	for _, at := range open {
		if _, err := d.insert(endOf(d.find(at)), Item{Kind: Return}); err != nil {
			return err
		}
	}
	return nil
}
