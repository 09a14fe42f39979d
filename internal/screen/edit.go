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

// chooseInput returns the input that takes text: the one last given the focus, or
// else the first on the topmost screen that has one.
func chooseInput(stacked []*view, last identity) (chosen *node) {
	for _, v := range slices.Backward(stacked) {
		for _, n := range v.controls {
			switch {
			case n.kind != inputKind || !v.live:
			case last == identity{v, n.id}:
				return n
			case chosen == nil && n.tie().Flag("default", true):
				chosen = n
			}
		}
	}
	return chosen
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
	e.frame.Typing, e.caret = &onScreen, target{box: onScreen, viewport: c.viewport}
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
		n.insert(event.Text, e.fitsWidth(n))
	case event.Kind != input.Press:
		return false
	case len(event.Key) == 1 && !event.Ctrl && !event.Alt, event.Key == input.Space:
		return true
	case ed.composing != "":
		return !isMouse(event.Key) // The keys are the input method's.
	case n.multiline() && !elsewhere && n.breaksLine(event):
		n.insert("\n", e.fitsWidth(n))
	case n.multiline() && !elsewhere && n.moveByRow(event.Key):
	case Means(event, "input_enter") && n.get("changed") != nil && n.get("action") == nil && n.tie() == nil:
		return false // It has reported its text already, and a key statement may be waiting.
	case Means(event, "input_enter") && !elsewhere:
		e.enter(n)
		return true
	case elsewhere && (event.Key == input.Left || event.Key == input.Right), !ed.edit(event):
		return false
	}
	e.changed, e.edited = true, true
	if string(ed.runes) != before {
		e.report(n.edited())
	}
	return true
}

func (n *node) multiline() bool { return n.own.Flag("multiline", false) }

// breaksLine is true of Shift+Enter, and of Enter where that has nothing else to do.
func (n *node) breaksLine(event input.Event) bool {
	_, acts := n.entered()
	return event.Key == input.Enter && !event.Alt && (event.Shift || !acts)
}

// moveByRow moves the caret for Up and Down, and reports whether there was a row to
// go to. If not, the key moves the focus.
func (n *node) moveByRow(key input.Key) bool {
	if n.layout == nil || key != input.Up && key != input.Down {
		return false
	}
	ed, prefix := &n.memory.editor, n.prefixLength()
	from := n.layout.Caret(prefix + ed.caret)
	y := from.Y - from.Height/2
	if key == input.Down {
		y += 2 * from.Height
	}
	to := min(max(n.layout.IndexAt(from.X, y)-prefix, 0), len(ed.runes))
	if n.layout.Caret(prefix+to).Y == from.Y {
		return false
	}
	ed.caret = to
	return true
}

// edited returns the trigger that tells the story of an input's new text.
func (n *node) edited() Trigger {
	text := value.Str(n.memory.editor.runes)
	var store value.Value
	if set := setter(n.tie()); set != nil {
		store = set.With("value", text)
	}
	return n.trigger(store, calling(n.get("changed"), text))
}

// fitsWidth returns the test of an input's pixel_width.
func (e *Engine) fitsWidth(n *node) func(string) bool {
	width := n.own.Number("pixel_width", 0)
	return func(s string) bool {
		return width <= 0 || e.fonts.Layout(markup.Escape(s), e.textStyle(n), 0).Width <= width
	}
}

func (n *node) insert(typed string, fits func(string) bool) {
	ed := &n.memory.editor
	allow, exclude := n.own.Text("allow", ""), n.own.Text("exclude", "")+"{}"
	limit := min(n.own.Number("length", maxInputLength), maxInputLength)
	if !n.multiline() {
		typed = strings.Join(strings.FieldsFunc(typed, func(r rune) bool { return r == '\n' || r == '\r' }), " ")
	}
	for _, r := range strings.ReplaceAll(typed, "\t", " ") {
		if r != '\n' && (unicode.IsControl(r) || allow != "" && !strings.ContainsRune(allow, r)) || strings.ContainsRune(exclude, r) {
			continue
		}
		if float64(len(ed.runes)) >= limit || !fits(string(ed.runes)+string(r)) {
			return
		}
		ed.runes = slices.Insert(ed.runes, ed.caret, r)
		ed.caret++
	}
}

// entered returns what Enter does in an input, unless that is only to move on.
func (n *node) entered() (Trigger, bool) {
	if action := n.get("action"); action != nil {
		return n.trigger(action), true
	}
	returns := n.tie() == nil && n.get("changed") == nil || n.tie().Flag("returnable", false)
	// A default may hold braces, which typing leaves out.
	typed := strings.NewReplacer("{", "", "}", "").Replace(string(n.memory.editor.runes))
	return Trigger{Kind: Enter, Scope: n.scope.Scope, Text: typed}, returns
}

func (e *Engine) enter(n *node) {
	if t, ok := n.entered(); ok {
		e.pending = append(e.pending, t)
	} else {
		e.navigate(direction{down, 1}) // On to the rest of the form.
	}
}

// answer is [Field.Answer].
func (n *node) answer(typed string) (triggers []Trigger) {
	n.memory.editor.reset("")
	n.insert(typed, func(string) bool { return true })
	if t := n.edited(); len(t.Actions) > 0 {
		triggers = append(triggers, t)
	}
	if t, ok := n.entered(); ok {
		triggers = append(triggers, t)
	}
	return triggers
}

// edit reports whether a key is one that moves the caret or deletes.
func (ed *editor) edit(event input.Event) bool {
	switch event.Key {
	case input.Left:
		ed.caret = ed.boundary(-1, event.Ctrl)
	case input.Right:
		ed.caret = ed.boundary(1, event.Ctrl)
	case input.Home:
		for ed.caret > 0 && (event.Ctrl || ed.runes[ed.caret-1] != '\n') {
			ed.caret--
		}
	case input.End:
		for ed.caret < len(ed.runes) && (event.Ctrl || ed.runes[ed.caret] != '\n') {
			ed.caret++
		}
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
