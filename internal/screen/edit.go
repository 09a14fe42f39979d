package screen

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/value"
)

const (
	maxInputLength = 4096
	caretWidth     = 2
)

// editor is the text in an input.
type editor struct {
	runes     []rune
	caret     int
	composing string // Held by an input method, and shown at the caret.
	begun     bool
}

func (ed *editor) reset(s string) {
	ed.runes = []rune(s)
	ed.caret, ed.begun = len(ed.runes), true
}

func (n *node) tie() *value.Record {
	tie, _ := n.get("value").(*value.Record)
	return tie
}

func (b *builder) readInput(n *node) error {
	n.memory = b.remember(n)
	b.hoverIfFocused(n)
	ed := &n.memory.editor
	if v := n.get("value"); v != nil {
		var current value.Value
		if set := setter(n.tie()); set != nil {
			current = b.read(set, n.scope.Scope)
		}
		if current == nil {
			return fmt.Errorf("%s does not name the text of an input", b.thread.Heap.Repr(v))
		}
		if s := b.thread.Heap.Str(current); !ed.begun || s != string(ed.runes) {
			ed.reset(s)
		}
	} else if !ed.begun {
		ed.reset(n.own.Text("default", ""))
	}
	v := n.view()
	v.controls = append(v.controls, n)
	return nil
}

// chooseInput decides which input takes text: the one last given the focus, or
// else the first on the topmost screen that has one.
func (e *Engine) chooseInput() {
	e.typing = nil
	for _, v := range slices.Backward(e.stacked) {
		for _, n := range v.controls {
			switch {
			case n.kind != inputKind || !v.live:
			case e.typed == identity{v, n.id}:
				e.typing = n
				return
			case e.typing == nil && n.tie().Flag("default", true):
				e.typing = n
			}
		}
	}
}

// shownInput returns an input's text as markup.
func (n *node) shownInput() string {
	ed := &n.memory.editor
	shown := string(ed.runes[:ed.caret]) + ed.composing + string(ed.runes[ed.caret:])
	if mask, _ := utf8.DecodeRuneInString(n.own.Text("mask", "")); mask != utf8.RuneError {
		shown = strings.Repeat(string(mask), utf8.RuneCountInString(shown))
	}
	return n.own.Text("prefix", "") + markup.Escape(shown) + n.own.Text("suffix", "")
}

func (n *node) prefixLength() int {
	return utf8.RuneCountInString(markup.Plain(n.own.Text("prefix", "")))
}

func (e *Engine) drawCaret(n *node, at vec, c *canvas) {
	ed := &n.memory.editor
	ink := n.look.Caret
	if ink.A == 0 || e.HighContrast {
		ink = e.textStyle(n).Color
	}
	index := n.prefixLength() + ed.caret
	from, to := n.layout.Caret(index), n.layout.Caret(index+utf8.RuneCountInString(ed.composing))
	if ed.composing != "" && from.Y == to.Y {
		underline := display.Rect{X: min(from.X, to.X), Y: to.Y + to.Height - caretWidth, W: math.Abs(to.X - from.X), H: caretWidth}
		c.add(&display.Fill{Rect: underline, Color: ink}, at)
	}
	caret := rectAt(at.plus(vec{math.Round(to.X), to.Y}), vec{caretWidth, to.Height})
	c.add(&display.Fill{Rect: caret, Color: ink}, vec{})
	onScreen := c.matrix.Bounds(caret)
	e.frame.Typing = &onScreen
}

// typeText gives an event to the input that takes text. The keys that would make
// text are consumed too, so that typing a name takes no screenshot.
func (e *Engine) typeText(event input.Event) bool {
	n := e.typing
	if n == nil {
		return false
	}
	ed := &n.memory.editor
	other := e.focused()
	elsewhere := other != nil && other.node != n && e.focus.byKeys // The keyboard is on some button.
	before := string(ed.runes)
	switch {
	case event.Kind == input.Composing:
		ed.composing = event.Text
	case event.Kind == input.Type:
		ed.composing = ""
		e.insert(n, event.Text)
	case event.Kind != input.Press:
		return false
	case len(event.Key) == 1 && !event.Ctrl && !event.Alt, event.Key == input.Space:
		return true
	case ed.composing != "":
		return !isMouse(event.Key) // The keys are the input method's.
	case Means(event, "input_enter") && !elsewhere:
		e.enter(n)
		return true
	case elsewhere && (event.Key == input.Left || event.Key == input.Right), !ed.edit(event):
		return false
	}
	e.changed = true
	if now := string(ed.runes); now != before {
		if set := setter(n.tie()); set != nil {
			e.run(n, set.With("value", value.Str(now)))
		}
		e.run(n, calling(n.get("changed"), value.Str(now)))
	}
	return true
}

func (e *Engine) insert(n *node, typed string) {
	ed := &n.memory.editor
	allow, exclude := n.own.Text("allow", ""), n.own.Text("exclude", "")+"{}"
	limit := min(n.own.Number("length", maxInputLength), maxInputLength)
	width := n.own.Number("pixel_width", 0)
	for _, r := range typed {
		if unicode.IsControl(r) || strings.ContainsRune(exclude, r) || allow != "" && !strings.ContainsRune(allow, r) {
			continue
		}
		if float64(len(ed.runes)) >= limit ||
			width > 0 && e.fonts.Layout(markup.Escape(string(ed.runes)+string(r)), e.textStyle(n), 0).Width > width {
			return
		}
		ed.runes = slices.Insert(ed.runes, ed.caret, r)
		ed.caret++
	}
}

func (e *Engine) enter(n *node) {
	typed := string(n.memory.editor.runes)
	switch tie := n.tie(); {
	case n.get("action") != nil:
		e.run(n, n.get("action"))
	case tie == nil || tie.Flag("returnable", false):
		// A default may hold braces, which typing leaves out.
		typed = strings.NewReplacer("{", "", "}", "").Replace(typed)
		e.pending = append(e.pending, Trigger{Kind: Enter, Scope: n.scope.Scope, Text: typed})
	default:
		e.navigate(direction{down, 1}) // On to the rest of the form.
	}
}

// edit reports whether a key is one that moves the caret or deletes.
func (ed *editor) edit(event input.Event) bool {
	switch event.Key {
	case input.Left:
		ed.caret = ed.boundary(-1, event.Ctrl)
	case input.Right:
		ed.caret = ed.boundary(1, event.Ctrl)
	case input.Home:
		ed.caret = 0
	case input.End:
		ed.caret = len(ed.runes)
	case input.Backspace:
		start := ed.boundary(-1, event.Ctrl)
		ed.runes, ed.caret = slices.Delete(ed.runes, start, ed.caret), start
	case input.Delete:
		ed.runes = slices.Delete(ed.runes, ed.caret, ed.boundary(1, event.Ctrl))
	default:
		return false
	}
	return true
}

// boundary returns the next place for the caret in a direction: past one letter
// with its accents, or past one word.
func (ed *editor) boundary(sign int, word bool) int {
	i := min(max(ed.caret+sign, 0), len(ed.runes))
	for ; i > 0 && i < len(ed.runes); i += sign {
		before, after := ed.runes[i-1], ed.runes[i]
		const joiner = '\u200d'
		joined := unicode.IsMark(after) || before == joiner || after == joiner
		if !joined && (!word || unicode.IsSpace(before) && !unicode.IsSpace(after)) {
			break
		}
	}
	return i
}
