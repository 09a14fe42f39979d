package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/story"
)

// printer writes items as script for a file. Its first error is kept.
type printer struct {
	*Project
	file  *file
	scope string // The label that local names belong to.

	out   strings.Builder
	rows  int
	marks []mark
	err   error
}

// mark is a statement that has been written, which must read back as the same kind.
type mark struct {
	row  int // From 0.
	kind Kind
	code string
}

func (w *printer) fail(err error) { w.err = cmp.Or(w.err, err) }

func (w *printer) write(text string) {
	w.out.WriteString(text)
	w.rows += countRows(text)
}

// items writes a block. opens says whether a branch would be the first of its if.
func (w *printer) items(items []Item, indent string, opens bool) {
	defer func(outer string) { w.scope = outer }(w.scope)
	for i, item := range items {
		if i > 0 && standsApart(items[i-1].Kind, item.Kind) {
			w.write(w.file.eol)
		}
		w.item(item, indent, opens)
		opens = opens && item.Kind != Branch
	}
}

// standsApart reports whether a blank line is due between two new items.
func standsApart(a, b Kind) bool {
	return a != Comment && (isBulky(a) || isBulky(b) || a == Choice || b == Choice)
}

func isBulky(kind Kind) bool { return hasBody(kind) && !isArm(kind) }

func (w *printer) item(item Item, indent string, opens bool) {
	for _, inner := range item.Body {
		w.fail(checkFit(item.Kind, inner.Kind))
	}
	switch item.Kind {
	case Comment:
		for row := range strings.SplitSeq(unixRows(item.Text), "\n") {
			w.write(indent + strings.TrimRight("# "+row, " \t") + w.file.eol)
		}
		return
	case Script:
		if strings.TrimSpace(item.Text) == "" {
			w.fail(errors.New("the script block is empty"))
		}
		w.snippet(item.Text, indent)
		return
	case If:
		if !slices.ContainsFunc(item.Body, func(b Item) bool { return b.Kind == Branch }) {
			w.fail(errors.New("an if needs a branch with a condition"))
		}
		w.items(item.Body, indent, true)
		return
	}
	code := w.code(item, nil, opens)
	if item.Kind == Label || item.Kind == Menu && item.Name != "" && w.file.isRenPy() {
		w.scope, _, _ = strings.Cut(item.Name, ".")
	}
	w.marks = append(w.marks, mark{w.rows, item.Kind, code})
	w.write(indent + code + endComment(item.Comment) + w.file.eol)
	indent += w.file.unit
	if hasBlock(item) {
		w.snippet(item.Block, indent)
	}
	if hasBody(item.Kind) {
		w.items(item.Body, indent, false)
		if item.Kind != Menu && !slices.ContainsFunc(item.Body, func(b Item) bool { return b.Kind != Comment }) {
			w.write(indent + "pass" + w.file.eol)
		}
	}
}

func hasBlock(item Item) bool {
	return (item.Kind == Show || item.Kind == Background) && strings.TrimSpace(item.Block) != ""
}

func endComment(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	return flag(text != "", "  # "+text)
}

// checkFit returns why an item of a kind cannot stand directly in another, or nil.
func checkFit(outer, kind Kind) error {
	switch {
	case kind == Choice && outer != Menu:
		return errors.New("a choice can only stand in a menu")
	case kind == Branch && outer != If:
		return errors.New("a branch can only stand among other branches")
	case outer == If && kind != Branch && kind != Comment:
		return errors.New("nothing can stand between two branches; put it inside one")
	case outer == Menu && !slices.Contains([]Kind{Choice, Say, Comment, Script}, kind):
		return errors.New("a menu holds only choices and a caption; put this inside a choice")
	}
	return nil
}

// snippet writes script that has been typed.
func (w *printer) snippet(text, indent string) {
	src := diag.NewSource(w.file.Name, strings.ToValidUTF8(text, "\uFFFD"))
	if formatted, faults := script.Format(src); !faults.HasErrors() {
		src = diag.NewSource(src.Name, formatted)
	}
	parsed, _ := w.work.Try(src)
	f := newFile(parsed, nil).load()
	w.write(f.lift(0, len(f.Lines)-1, indent, w.file))
}

// code returns the statement of an item. What it shares with the node that it replaces
// keeps its spelling.
func (w *printer) code(item Item, old *node, opens bool) string {
	code := w.statement(item, old, opens)
	if w.err != nil {
		return ""
	}
	if !isOneLine(code) {
		w.fail(fmt.Errorf("%q is not one whole line of script; look for a line break, a # or a missing bracket or quotation mark", code))
		return ""
	}
	if old == nil || script.Respace(old.code()) == old.code() {
		code = script.Respace(code)
	}
	return strings.ReplaceAll(code, "\n", w.file.eol)
}

// isOneLine reports whether a text is one logical line, with no comment at its end.
func isOneLine(text string) bool {
	outline, faults := script.ParseOutline(diag.NewSource("", text))
	return len(faults) == 0 && len(outline.Lines) == 1 && int(outline.Lines[0].CodeEnd) == len(text)
}

func (w *printer) statement(item Item, old *node, opens bool) string {
	kind, with := string(item.Kind), clause("with", item.With)
	was := spellingOf(old)
	switch item.Kind {
	case Say:
		if strings.TrimSpace(item.Speaker) == "" {
			item.Attributes = nil // The narrator has no picture.
		}
		return words(strings.TrimSpace(item.Speaker), words(slices.Clone(item.Attributes)...), w.text(item.Text, was.text), item.More, with)
	case Show, Background, Hide:
		if item.Kind != Background {
			w.need(item.Image, "a picture")
		}
		return words(kind, strings.TrimSpace(item.Image), clause("as", item.As), clause("at", item.At), clause("behind", item.Behind),
			clause("onlayer", item.Layer), clause("zorder", item.ZOrder), with) + flag(hasBlock(item), ":")
	case With:
		return "with " + w.need(item.With, "a transition")
	case Play:
		return words(kind, cmp.Or(item.Channel, "music"), w.sound(item.Sound, was.value), clause("fadeout", item.FadeOut),
			clause("fadein", item.FadeIn), clause("volume", item.Volume), item.Loop, item.More)
	case Voice:
		return "voice " + w.sound(item.Sound, was.value)
	case Stop:
		return words(kind, cmp.Or(item.Channel, "music"), clause("fadeout", item.FadeOut))
	case Pause:
		return words(kind, strings.TrimSpace(item.Seconds))
	case Set:
		w.fail(checkVariable(item.Variable))
		return words("$", item.Variable, cmp.Or(item.Operator, "="), w.need(w.part(item.Value, nil), "a value"))
	case Input:
		w.fail(checkVariable(item.Variable))
		return words(kind, item.Variable, w.text(item.Text, was.text), clause("default", w.part(item.Value, was.value)), item.More)
	case Branch:
		return w.branch(item.Condition, was.value, opens)
	case Choice:
		condition := clause("if", w.part(item.Condition, was.value))
		if i := strings.LastIndexByte(item.More, ')'); i >= 0 {
			return words(w.text(item.Text, was.text), item.More[:i+1], condition, strings.TrimSpace(item.More[i+1:])) + ":"
		}
		return words(w.text(item.Text, was.text), condition, item.More) + ":"
	case Menu, Label:
		return words(kind, w.local(item.Name)) + flag(item.More != "" && item.More[0] != '(', " ") + item.More + ":"
	case Cutscene:
		return "cutscene:"
	case Jump:
		return "jump " + w.local(w.need(item.Target, "a scene"))
	case Call:
		return words(kind, w.local(w.need(item.Target, "a scene"))+arguments(item.Arguments), item.More)
	case Return:
		return words(kind, w.part(item.Value, was.value))
	case Run:
		return "run " + w.need(item.Name, "a command") + arguments(item.Arguments)
	}
	w.fail(fmt.Errorf("there is no kind of item called %q", item.Kind))
	return ""
}

// spelling is the text and the expression that a statement has.
type spelling struct {
	text  string
	value *expr.Expr
}

func spellingOf(n *node) spelling {
	if n == nil {
		return spelling{}
	}
	switch s := n.statement.(type) {
	case *story.Say:
		return spelling{text: s.Text}
	case *story.Input:
		return spelling{s.Prompt, s.Default}
	case *story.Play:
		return spelling{value: s.Files}
	case *story.Return:
		return spelling{value: s.Value}
	}
	if n.choice != nil {
		return spelling{n.choice.Text, n.condition}
	}
	return spelling{value: n.condition}
}

func (w *printer) branch(condition *Part, was *expr.Expr, opens bool) string {
	switch {
	case condition == nil && opens:
		w.fail(errFirstBranch)
	case condition == nil:
		return "else:"
	}
	return flag(!opens, "el") + "if " + w.part(condition, was) + ":"
}

var errFirstBranch = errors.New("the first branch needs a condition")

func (w *printer) need(text, what string) string {
	if text = strings.TrimSpace(text); text == "" {
		w.fail(fmt.Errorf("choose %s", what))
	}
	return text
}

// text keeps a text that is as it was to the letter, since its id is made from that.
func (w *printer) text(typed, was string) string {
	if w.typed(was) != typed {
		was = w.stored(typed, was, w.file.isRenPy())
	}
	return script.Quote(was)
}

func (w *printer) part(part *Part, was *expr.Expr) string {
	if part == nil {
		return ""
	}
	if samePart(part, partOf(was)) {
		return written(was)
	}
	text, err := part.Script()
	w.fail(err)
	return text
}

func (w *printer) sound(sound *Part, was *expr.Expr) string {
	if sound == nil || sound.Text == "" && len(sound.Parts) == 0 {
		return w.need("", "a sound")
	}
	return w.part(sound, was)
}

func (w *printer) local(label string) string { return localName(label, w.scope) }

// localName returns a label's name as it is written under another.
func localName(label, scope string) string {
	if scope != "" && strings.HasPrefix(label, scope+".") {
		return label[len(scope):]
	}
	return label
}

func clause(word, text string) string {
	text = strings.TrimSpace(text)
	return flag(text != "", word+" "+text)
}

func arguments(text string) string { return flag(strings.TrimSpace(text) != "", "("+text+")") }
