package edit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/story"
)

// This file puts whole lines in and takes them out, in the manner of those round them.

// lift returns some lines as they would stand in a file, the outermost with an indentation.
func (f *file) lift(first, last int, indent string, to *file) string {
	if first > last {
		return ""
	}
	top := first + max(0, slices.IndexFunc(f.Lines[first:last+1], func(l script.Line) bool { return !l.Blank() }))
	base := f.Indentation(f.Lines[top])
	var b strings.Builder
	for i := first; i <= last; i++ {
		l := f.Lines[i]
		if f.isEmpty(i) {
			b.WriteString(to.eol)
			continue
		}
		was := f.Indentation(l)
		deeper, isWithin := strings.CutPrefix(was, base)
		if !isWithin {
			deeper = ""
		} else if f.unit != to.unit && deeper != "" {
			deeper = strings.Repeat(to.unit, max(1, f.depths[i]-f.depths[top]))
		}
		for _, row := range f.Rows(l) {
			text := strings.TrimRight(f.Text[row.Start:row.End], "\r\n")
			if rest, ok := strings.CutPrefix(text, was); ok && rest != "" && (!row.Quoted || f.ignoresSpacing(i)) {
				text = indent + deeper + rest
			}
			b.WriteString(text + to.eol)
		}
	}
	return b.String()
}

var rawString = regexp.MustCompile("\\br[\"'`]")

// ignoresSpacing reports whether the white space in the strings of a line does not count.
func (f *file) ignoresSpacing(line int) bool {
	if said := f.said[line]; len(said) > 0 {
		say, ok := said[0].(*story.Say)
		return ok && say.Args == nil && !rawString.MatchString(f.Statement(f.Lines[line]))
	}
	return false
}

// plain returns some lines as they are shown in a form.
func (f *file) plain(first, last int) string {
	return strings.Trim(f.lift(first, last, "", &file{eol: "\n", unit: f.unit}), "\n")
}

// slot is a gap in a block.
type slot struct {
	parent     *node
	prev, next *node
	follows    bool // New lines go right after prev, and not right before next.
	spacing    spacing
}

// spacing says whether blank lines stand round what is put in a slot.
type spacing uint8

const (
	asNeighbours spacing = iota
	tight
	apart
)

func before(n *node) slot { return slot{parent: n.parent, prev: n.sibling(-1), next: n} }
func after(n *node) slot  { return slot{parent: n.parent, prev: n, next: n.sibling(1), follows: true} }

// above is before, but leaves n with its comment.
func above(n *node) slot {
	if note := n.note(); note != nil {
		return before(note)
	}
	return before(n)
}

// slot finds the gap that a place names.
func (p *Project) slot(at Place) (slot, error) {
	n, err := p.node(at.Ref)
	switch inside := at.Where == First || at.Where == Last; {
	case err != nil:
		return slot{}, err
	case n.kind == fileKind && inside:
		return edgeOf(n.file, at.Where), nil
	case at.Where == Before && n.parent != nil:
		return before(n), nil
	case at.Where == After && n.parent != nil:
		return after(n), nil
	case !inside || !hasBody(n.kind):
		return slot{}, fmt.Errorf("there is no place %q at line %d of %s", at.Where, at.Ref.Line, at.Ref.File)
	}
	nodes := n.children
	if n.kind == Label {
		nodes = n.contents()
	}
	switch last := lastStatement(nodes); {
	case len(nodes) == 0:
		return slot{parent: n}, nil
	case at.Where == First:
		return before(nodes[0]), nil
	case last != nil && (last.leaves() || last.isElse()):
		return above(last), nil
	}
	return after(nodes[len(nodes)-1]), nil
}

// edgeOf returns the beginning or the end of a file.
func edgeOf(f *file, where Where) slot {
	s, all := slot{parent: f.root}, f.root.children
	if len(all) > 0 && where == First {
		s = before(all[0])
	} else if len(all) > 0 {
		s = after(all[len(all)-1])
	}
	return s.spaced(apart)
}

func (s slot) spaced(how spacing) slot {
	s.spacing = how
	return s
}

func (s slot) indent() string {
	if statement := s.parent.lastStatement(); statement != nil {
		return statement.indent()
	} else if s.parent.kind == fileKind {
		return ""
	}
	return s.parent.indent() + s.parent.file.unit
}

// scope returns the label that a name with a dot belongs to in the slot.
func (s slot) scope() string {
	for parent, n := s.parent, s.prev; parent != nil; parent, n = parent.parent, parent {
		for ; n != nil; n = n.sibling(-1) {
			if n.label != nil && (n.kind == Label || n.file.isRenPy()) {
				global, _, _ := strings.Cut(n.label.Name, ".")
				return global
			}
		}
	}
	return ""
}

// armBefore returns the choice or the branch that the slot comes after, or nil.
func (s slot) armBefore() *node {
	n := s.prev
	for n != nil && !isArm(n.kind) {
		n = n.sibling(-1)
	}
	return n
}

// checkBranch returns why a branch cannot stand in the slot, or nil.
func (s slot) checkBranch(isElse bool) error {
	arm, last := s.armBefore(), s.parent.lastStatement()
	switch {
	case arm == nil && isElse:
		return errFirstBranch
	case arm != nil && arm.isElse(), isElse && arm != last:
		return errElse
	}
	return nil
}

var errElse = errors.New("only the last branch can do without a condition")

func hasGap(a, b *node) bool { return a != nil && b != nil && a.last+1 < b.first }

// isAiry reports whether the block has blank lines between its plain statements, near the slot.
func (s slot) isAiry() bool {
	isPair := func(a *node) bool {
		return a != nil && a.sibling(1) != nil && a.kind != Comment && !isBulky(a.kind) && !isBulky(a.sibling(1).kind)
	}
	pairs := []*node{s.prev, s.next}
	if s.prev != nil {
		pairs = append(pairs, s.prev.sibling(-1))
	}
	if i := slices.IndexFunc(pairs, isPair); i >= 0 {
		return hasGap(pairs[i], pairs[i].sibling(1))
	}
	return s.parent.kind == Menu
}

// passage is whole lines that are ready for a slot.
type passage struct {
	text        string
	first, last Kind
	hasBranch   bool
}

// put adds lines, and returns where they begin.
func (d *draft) put(s slot, lines passage) int {
	f, edits := s.parent.file, []splice(nil)
	if lines.hasBranch && s.armBefore() == nil {
		edits = append(edits, rekeyed(s.parent.children[0], "elif"))
	}
	if pass := s.parent.solePass(); pass != nil && hasCode(lines.text) {
		if pass == s.prev || pass == s.next {
			d.apply(f, splice{start: pass.start(), end: pass.end(), text: lines.text})
			return pass.start()
		}
		edits = append(edits, splice{start: pass.start(), end: pass.end()})
	}
	airy, gap := s.spacing == apart || s.spacing == asNeighbours && s.isAiry(), hasGap(s.prev, s.next)
	spaced := func(a, b Kind) bool {
		return s.spacing == apart || a != Comment && (airy || isBulky(a) || isBulky(b))
	}
	at, follows := len(f.Text), s.follows || s.next == nil
	switch {
	case !follows:
		at = s.next.start()
	case s.prev != nil:
		at = s.prev.end()
	case s.parent.kind != fileKind:
		at = f.offset(s.parent.first + 1)
	}
	lead := flag(at > 0 && !endsRow(f.Text[:at]), f.eol) + flag(s.prev != nil && spaced(s.prev.kind, lines.first) && (follows || !gap), f.eol)
	tail := flag(s.next != nil && spaced(lines.last, s.next.kind) && (!follows || !gap), f.eol)
	begins := shifted(at, edits) + len(lead)
	d.apply(f, append(edits, splice{start: at, end: at, text: lead + lines.text + tail})...)
	return begins
}

// solePass returns the pass that only fills n's block, or nil.
func (n *node) solePass() *node {
	if last := n.lastStatement(); last != nil && last.kind == passKind && last.isSole() && n.file.Comment(last.line()) == "" {
		return last
	}
	return nil
}

// isSole reports whether n is the only statement of a block that needs one.
func (n *node) isSole() bool {
	return n.kind != Comment && n.parent.kind != fileKind && len(n.parent.statements()) == 1
}

func hasCode(text string) bool {
	outline, _ := script.ParseOutline(diag.NewSource("", text))
	return slices.ContainsFunc(outline.Lines, func(l script.Line) bool { return !l.Blank() })
}

func rekeyed(branch *node, keyword string) splice {
	code := branch.line().Code
	return respelled(code, code+int32(len(branch.keyword())), keyword)
}

// insert writes items in a slot, and returns a pin on the first.
func (d *draft) insert(s slot, items ...Item) (*pin, error) {
	if len(items) == 0 {
		return nil, errors.New("there is nothing to add")
	}
	w := d.printer(s)
	lines := passage{first: items[0].Kind, last: items[len(items)-1].Kind}
	for _, item := range items {
		if w.fail(checkFit(s.parent.kind, item.Kind)); item.Kind == Branch {
			w.fail(s.checkBranch(item.Condition == nil))
			lines.hasBranch = true
		}
	}
	if w.items(items, s.indent(), s.parent.kind == If && s.armBefore() == nil); w.err != nil {
		return nil, w.err
	}
	lines.text = w.out.String()
	return d.written(w, d.put(s, lines), lines.first)
}

func (p *Project) printer(s slot) *printer {
	return &printer{Project: p, file: s.parent.file, scope: s.scope()}
}

// written sees that what w wrote at an offset reads back as it was meant, and returns a pin on it.
func (d *draft) written(w *printer, offset int, first Kind) (*pin, error) {
	f := d.file(w.file.Name)
	for _, m := range w.marks {
		n, err := d.item(Ref{f.Name, f.numbers[f.lineAt(offset)] + m.row, m.kind == Branch})
		if err != nil || n.kind != m.kind && (m.kind != Say || n.parent.kind != Menu) {
			if err := d.checkSyntax(); err != nil {
				return nil, err
			}
			return nil, fmt.Errorf("the line `%s` would mean something else in the script", m.code)
		}
	}
	return d.pinAt(f.Name, offset, first == Branch), nil
}

// replace writes an item in the place of n and its block.
func (d *draft) replace(n *node, item Item) (*pin, error) {
	w := d.printer(before(n))
	w.fail(checkFit(n.parent.kind, item.Kind))
	indent := before(n).indent()
	if item.Kind == Comment {
		indent = n.indent()
	}
	if w.item(item, indent, false); w.err != nil {
		return nil, w.err
	}
	d.overwrite(n, n.first, w.out.String())
	return d.written(w, n.start(), item.Kind)
}

// overwrite replaces the lines from an index to the end of n, with a pass if the block needs one.
func (d *draft) overwrite(n *node, first int, text string) {
	f := n.file
	if n.isSole() && !hasCode(text) {
		text += n.indent() + "pass" + f.eol
	}
	if text != "" {
		d.apply(f, splice{start: f.offset(first), end: n.end(), text: text})
		return
	}
	isFirst := n.parent.children[0].first >= first
	d.apply(f, f.without(first, n.last, isFirst, n.sibling(1) == nil))
}

// without takes lines away, and with them the blank ones that would be left over.
func (f *file) without(first, last int, opensBlock, closesBlock bool) splice {
	if opensBlock && !closesBlock {
		for f.isEmpty(last + 1) {
			last++
		}
	} else if closesBlock || f.isEmpty(last+1) {
		for f.isEmpty(first - 1) {
			first--
		}
	}
	return splice{start: f.offset(first), end: f.offset(last + 1)}
}

// remove takes a node away, and mends what it stood in.
func (d *draft) remove(n *node, withNote bool) {
	f, whole, first := n.file, n.parent, n.first
	if note := n.note(); withNote && note != nil {
		first = note.first
	}
	arms := whole.arms()
	switch {
	case isArm(n.kind) && len(arms) == 1:
		d.overwrite(whole, whole.first, whole.remains(first, n.last))
	case n.kind != Branch || n != arms[0]:
		d.overwrite(n, first, "")
	case arms[1].isElse() && (len(arms[1].children) == 0 || len(arms[1].children) == 1 && arms[1].solePass() != nil):
		d.overwrite(whole, whole.first, whole.remains(first, n.last)+arms[1].commentBeside())
	case arms[1].isElse(): // What it holds now always happens.
		d.unwrap(arms[1], whole.remains(first, n.last)+arms[1].commentBeside())
	default:
		d.apply(f, f.without(n.first, n.last, true, false), rekeyed(arms[1], "if"))
	}
}

// unwrap leaves of an if only some lines of comment, and what its else holds.
func (d *draft) unwrap(otherwise *node, comments string) {
	f, whole := otherwise.file, otherwise.parent
	first := otherwise.children[0].first
	var inside []*pin
	var rows []int
	for _, p := range d.pins {
		if p.file == f.Name && p.offset >= f.offset(first) && p.offset < otherwise.end() {
			inside, rows = append(inside, p), append(rows, countRows(comments)+f.lineAt(p.offset)-first)
		}
	}
	d.overwrite(whole, whole.first, comments+f.lift(first, otherwise.last, whole.indent(), f))
	for i, p := range inside {
		p.offset = d.file(f.Name).offset(whole.first + rows[i])
	}
}

// remains returns the caption and the comments of a menu or an if, as lines that could
// stand in its place. It leaves out those among the lines from one index to another.
func (n *node) remains(first, last int) (text string) {
	if n.kind == Menu {
		text = n.commentBeside()
	}
	for _, c := range n.children {
		if (c.kind == Comment || c.isCaption()) && (c.last < first || c.first > last) {
			text += n.file.lift(c.first, c.last, n.indent(), n.file)
		}
	}
	return text
}

// commentBeside returns the comment at the end of n's line as a line of its own, or "".
func (n *node) commentBeside() string {
	comment := n.file.Comment(n.line())
	return flag(comment != "", n.indent()+comment+n.file.eol)
}

func (n *node) isCaption() bool {
	word := n.keyword()
	return n.parent.kind == Menu && (n.kind == Say || n.kind == Script && word != "set" && word != "with")
}

// caption returns the caption of a menu as lines that could stand in the menu's place, or "".
func (n *node) caption() (text string) {
	for _, c := range n.children {
		if c.isCaption() {
			text += n.file.lift(c.first, c.last, n.indent(), n.file)
		}
	}
	return text
}
