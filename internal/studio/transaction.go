package studio

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
)

// transaction gathers what one gesture does to the files. Nothing is written until
// its route returns without an error, so the project shows the state before it,
// and its workspace holds the scripts as the page saw them.
type transaction struct {
	*project
	// title names the step after "Undo", as in "Rename scene".
	title string
	// run, if not "", joins the step to the last one when that has the same run
	// and came a moment ago, as for typing.
	run string

	shown   map[string]pastText // What the page saw of the files that have since changed.
	changes []fileChange
	clashes []*conflict
}

// fileChange is what a step does to one file. Nil bytes are a file that is not there.
type fileChange struct {
	name          string
	before, after []byte
}

// transact runs do on the texts of the revision that a page saw, or on the present
// ones if that is 0, and writes what it has changed.
func (p *project) transact(title string, revision int, do func(*transaction) error) error {
	p.refresh()
	t := &transaction{project: p, title: title}
	if revision != 0 {
		if revision < p.seen.forgotten {
			return errors.New("the game has changed too much since this was shown; try again")
		}
		t.shown = p.seen.at(revision)
	}
	err := t.asShown(do)
	if len(t.clashes) > 0 {
		return t.conflict()
	} else if err != nil {
		return err
	}
	return t.commit()
}

// conflict returns the first of the step's, which are gathered so that it can say
// whether settling that one file would make the whole change.
func (t *transaction) conflict() error {
	clash := t.clashes[0]
	clash.Partial = len(t.clashes) > 1 || slices.ContainsFunc(t.changes, func(c fileChange) bool {
		return c.name != sideFile && !sameFile(c.before, c.after)
	})
	if !clash.Gone { // It may have changed and kept its size and time.
		t.refresh(clash.File)
	}
	return clash
}

func (t *transaction) asShown(do func(*transaction) error) error {
	if len(t.shown) > 0 {
		defer func(memo map[string]any) { t.memo = memo }(t.memo)
		t.memo = map[string]any{}
	}
	for name, text := range t.shown {
		if t.workspace.Source(name) != nil {
			t.workspace.Edit(name, text.source.Text)
			defer t.workspace.Revert(name)
		}
		t.memo["source "+name] = sourceResult{source: text.source}
	}
	return do(t)
}

// setTexts gives files whole new texts, made from those that the page saw. A file
// that the game does not have is created.
func (t *transaction) setTexts(texts map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		base, err := t.source(name)
		switch {
		case err == nil:
			err = t.rewrite(base, texts[name])
		case !slices.Contains(t.workspace.Files().Paths(), name):
			err = t.create(name, []byte(texts[name]))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// apply makes edits, in any files. Those of one file have one source and do not
// overlap. If that source is no longer the file's text, the step is a conflict,
// unless all that came between were Studio's own edits to other lines.
func (t *transaction) apply(edits ...diag.Fix) error {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b diag.Fix) int {
		return cmp.Or(cmp.Compare(a.Span.Source.Name, b.Span.Source.Name), cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
	})
	for len(edits) > 0 {
		src, at := edits[0].Span.Source, int32(0)
		if src.Origins != nil {
			return fmt.Errorf("%s is in a format that is edited only as text; convert the game to change it here", src.Name)
		}
		var text strings.Builder
		for ; len(edits) > 0 && edits[0].Span.Source.Name == src.Name; edits = edits[1:] {
			span := edits[0].Span
			if span.Source.Text != src.Text || span.Start < at || span.End < span.Start || int(span.End) > len(src.Text) {
				return fmt.Errorf("the edits to %s do not fit together", src.Name)
			}
			text.WriteString(src.Text[at:span.Start] + edits[0].Text)
			at = span.End
		}
		if err := t.rewrite(src, text.String()+src.Text[at:]); err != nil {
			return err
		}
	}
	return nil
}

// rewrite replaces the text of a file, in the file's own encoding.
func (t *transaction) rewrite(base *diag.Source, text string) error {
	c, err := t.change(base.Name)
	if err != nil {
		return err
	}
	if _, listed := t.workspace.Files().Find(base.Name); c.after == nil && listed {
		return fmt.Errorf("%s is inside an archive; unpack that to edit it", base.Name)
	} else if c.after == nil {
		t.clashes = append(t.clashes, &conflict{File: base.Name, Gone: true, Mine: text})
		return nil
	}
	present, fault := diag.Decode(base.Name, c.after)
	if fault != nil {
		return fault
	}
	touched := !bytes.Equal(c.before, c.after)
	if present.Text != base.Text {
		both, fits := merge(base.Text, text, present.Text)
		old, known := t.shown[base.Name]
		own := touched || known && !old.outside && t.seen.present[base.Name].Text == present.Text
		switch {
		case fits && own, text == present.Text:
			text = both
		case touched:
			return fmt.Errorf("the edits to %s do not fit together", base.Name)
		default:
			clash := &conflict{File: base.Name, Theirs: present.Text, Mine: text}
			if fits {
				clash.Both = &both
			}
			t.clashes = append(t.clashes, clash)
			return nil
		}
	}
	c.after = append([]byte{}, diag.EncodeLike(c.after, text)...)
	return nil
}

// change returns the record of a file, which it reads when first asked. The
// pointer is good until the next call.
func (t *transaction) change(name string) (*fileChange, error) {
	i := slices.IndexFunc(t.changes, func(c fileChange) bool { return c.name == name })
	if i < 0 {
		data, err := t.readFile(name)
		if err != nil {
			return nil, err
		}
		i, t.changes = len(t.changes), append(t.changes, fileChange{name, data, data})
	}
	return &t.changes[i], nil
}

// create adds a file, and any folders above it. It is an error, which is
// [fs.ErrExist], if the game has one of that name in any case.
func (t *transaction) create(name string, data []byte) error {
	if err := t.vacant(name, ""); err != nil {
		return err
	}
	return t.write(name, data)
}

// write adds a file or replaces one whole, as when the author has agreed to that.
func (t *transaction) write(name string, data []byte) error {
	c, err := t.change(name)
	if err == nil {
		c.after = append([]byte{}, data...)
	}
	return err
}

// remove deletes a file.
func (t *transaction) remove(name string) error {
	c, err := t.change(name)
	if err != nil {
		return err
	} else if c.after == nil {
		return fmt.Errorf("there is no file %s", name)
	}
	c.after = nil
	return nil
}

// rename moves a file to a name that is free.
func (t *transaction) rename(from, to string) error {
	c, err := t.change(from)
	if err != nil {
		return err
	}
	data := c.after
	if err := cmp.Or(t.vacant(to, from), t.remove(from)); err != nil {
		return err
	}
	return t.write(to, data)
}

type takenError string

func (e takenError) Error() string   { return "there is already a file " + string(e) }
func (e takenError) Is(t error) bool { return t == fs.ErrExist }

// vacant returns an error if any file but one has a name.
func (t *transaction) vacant(name, but string) error {
	c, err := t.change(name)
	if err != nil {
		return err
	} else if c.after != nil {
		return takenError(name)
	}
	if found, ok := t.workspace.Files().Find(name); ok && found != but && found != name && strings.EqualFold(found, name) {
		return takenError(found)
	}
	return nil
}

// commit writes the changes as one step of the history.
func (t *transaction) commit() error {
	changes := slices.DeleteFunc(t.changes, func(c fileChange) bool { return sameFile(c.before, c.after) })
	if len(changes) == 0 {
		return nil
	}
	defer t.refresh(namesOf(changes)...)
	if err := t.writeAll(changes); err != nil {
		return err
	}
	t.history.add(step{title: t.title, run: t.run, changes: changes})
	return nil
}

func sameFile(a, b []byte) bool { return (a == nil) == (b == nil) && bytes.Equal(a, b) }

func namesOf(changes []fileChange) []string {
	names := make([]string, len(changes))
	for i, c := range changes {
		names[i] = c.name
	}
	return names
}
