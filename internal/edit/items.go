package edit

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// Insert adds items, with their bodies.
func (p *Project) Insert(at Place, items ...Item) (*Change, error) {
	return p.do("Add line", func(d *draft) error {
		s, err := d.slot(at)
		if err == nil {
			d.focus, err = d.insert(s, items...)
		}
		return err
	})
}

// Update makes an item's own line say what item does, and leaves its body alone.
// An item of another kind replaces it whole.
func (p *Project) Update(at Ref, item Item) (*Change, error) {
	return p.doAt("Change line", at, func(d *draft, n *node) (err error) {
		d.focus, err = d.update(n, item)
		return err
	})
}

func (d *draft) update(n *node, item Item) (*pin, error) {
	old := d.readLine(n)
	switch isText := n.kind == Comment || n.kind == Script; {
	case item.Kind != n.kind && isArm(n.kind):
		return nil, errors.New("a choice or a branch cannot become another kind of line")
	case item.Kind != n.kind, isText && item.Text != old.Text:
		return d.replace(n, item)
	case isText, n.kind == If:
		return d.pin(n), nil
	case n.kind == Label && item.Name != old.Name:
		return nil, errors.New("rename the scene, so that the ways into it follow")
	case n.kind == Branch && item.Condition == nil && n.index > 0 && n != n.parent.lastStatement():
		return nil, errElse
	}
	item.More = old.More
	f, l, opens := n.file, n.line(), n.index == 0
	w, edits := d.printer(before(n)), []splice(nil)
	if w.statement(item, n, opens) != d.printer(before(n)).statement(old, n, opens) {
		code := w.code(item, n, opens)
		edits, w.marks = append(edits, recoded(n, code)), []mark{{0, item.Kind, code}}
	}
	if item.Comment != old.Comment {
		end := l.Start + int32(len(strings.TrimRight(f.Text[l.Start:l.End], "\r\n")))
		edits = append(edits, respelled(l.CodeEnd, end, endComment(item.Comment)))
	}
	if (n.kind == Show || n.kind == Background) && item.Block != old.Block {
		if hasBlock(item) {
			w.write(flag(!endsRow(f.Text[:l.End]), f.eol))
			w.snippet(item.Block, n.indent()+f.unit)
		}
		edits = append(edits, splice{start: int(l.End), end: n.end(), text: w.out.String()})
	}
	if w.err != nil {
		return nil, w.err
	}
	d.apply(f, edits...)
	return d.written(w, n.start(), n.kind)
}

// Move takes an item, with its body and the comment just above it, to another place.
func (p *Project) Move(from Ref, to Place) (*Change, error) {
	return p.doAt("Move line", from, func(d *draft, n *node) error {
		s, err := d.slot(to)
		switch {
		case err != nil:
			return err
		case s.parent.within(n):
			return errors.New("a block cannot be moved into itself")
		case s.prev == n || s.next == n:
			d.focus = d.pin(n)
			return nil
		case n.label != nil && n.parent.kind == fileKind:
			return errors.New("a scene moves to another chapter, not among lines")
		}
		if n.kind == Branch {
			err = s.checkBranch(n.isElse())
		}
		if err := cmp.Or(checkFit(s.parent.kind, n.kind), err); err != nil {
			return err
		}
		note, source := n.note(), d.pin(n)
		if note != nil && (s.next == note || n.kind == Comment) {
			note = nil
		}
		lines := passage{first: n.kind, last: n.kind, hasBranch: n.kind == Branch}
		if note != nil {
			lines.text, lines.first = n.file.lift(note.first, note.last, s.indent(), s.parent.file), Comment
		}
		skip := len(lines.text)
		lines.text += d.copyOf(n, s)
		d.focus = d.pinAt(s.parent.file.Name, -1, n.kind == Branch)
		d.focus.offset = d.put(s, lines) + skip
		d.removeMoved(n, source, note)
		return nil
	})
}

// removeMoved takes away the original of what has been copied, with its note if it has one.
func (d *draft) removeMoved(original *node, at *pin, note *node) {
	if original.kind != Comment {
		if n := d.find(at); n != nil {
			d.remove(n, note != nil)
		}
		return
	}
	// The copy may have joined it, so that it is no longer a node.
	f := d.file(at.file)
	first := f.lineAt(at.offset)
	d.apply(f, f.without(first, first+original.last-original.first, original.index == 0, original.sibling(1) == nil))
}

// copyOf returns the lines of n for a slot, where they mean the same.
func (d *draft) copyOf(n *node, s slot) string {
	var edits []splice
	if n.kind == Branch && !n.isElse() {
		edits = append(edits, rekeyed(n, flag(s.armBefore() != nil, "el")+"if"))
	}
	for inner := range n.all() {
		if to := targetOf(inner.statement); to.Label != "" && to.Content()[0] == '.' && localName(to.Label, s.scope()) == to.Label {
			edits = append(edits, respelled(to.Start, to.End, to.Label))
		}
	}
	scratch := &draft{Project: &Project{work: d.work, files: []*file{n.file}}}
	scratch.apply(n.file, edits...)
	return scratch.file(n.file.Name).lift(n.first, n.last, s.indent(), s.parent.file)
}

// Delete removes items. A menu or an if goes with its last choice or branch, though
// its caption and comments stay as lines, and so does what an else holds.
func (p *Project) Delete(at ...Ref) (*Change, error) {
	return p.do("Delete line", func(d *draft) error {
		var pins []*pin
		for _, ref := range at {
			n, err := d.item(ref)
			if err != nil {
				return err
			}
			if n.label != nil && n.parent.kind == fileKind {
				return errors.New("delete the scene, so that the ways into it are dealt with")
			}
			pins, d.mayRunOn = append(pins, d.pin(n)), d.mayRunOn || n.kind == Return
		}
		d.removeAll(pins)
		return nil
	})
}

// removeAll removes what some pins are on, from the last to the first.
func (d *draft) removeAll(pins []*pin) {
	slices.SortStableFunc(pins, func(a, b *pin) int { return b.offset - a.offset })
	for _, at := range pins {
		if n := d.find(at); n != nil {
			d.remove(n, false)
		}
	}
}
