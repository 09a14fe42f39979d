package screen

import (
	"cmp"
	"image/color"
	"math"
	"strings"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/paint"
	"github.com/novella-vn/novella/internal/screen/style"
	"github.com/novella-vn/novella/internal/text"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

const (
	shrinkStep  = 0.05
	shrinkSteps = 12
)

// textStyle returns a node's text style under the player's preferences.
func (e *Engine) textStyle(n *node) text.Style {
	s := n.look.Text
	s.Size, s.Language = s.Size*e.TextScale, cmp.Or(s.Language, e.Language)
	if s.LinkColor.A == 0 && strings.Contains(n.text, "{a=") {
		name := "hyperlink_text"
		if n.style.IsOwn() {
			name = style.Own + "_" + name
		}
		s.LinkColor = e.builder.sheet.Get(name).Look(style.Idle).Text.Color
	}
	if e.HighContrast {
		s = paint.Contrasted(s, contrastColor(n.state))
		s.LinkColor = contrastColor(style.Selected)
	}
	return s
}

func contrastColor(state style.State) color.NRGBA {
	switch {
	case state%style.Selected == style.Hover:
		return color.NRGBA{R: 0xff, G: 0xff, A: 0xff}
	case state%style.Selected == style.Insensitive:
		return color.NRGBA{R: 0xa0, G: 0xa0, B: 0xa0, A: 0xff}
	case state >= style.Selected:
		return color.NRGBA{G: 0xff, B: 0xff, A: 0xff}
	}
	return color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}
}

func (n *node) isLine() bool { return n.kind == textKind && n.own.Text("id", "") == "what" }

// outgrows reports whether a text of the built-in screens is past its maximum. Such
// a text shrinks, since neither the game's words nor the player's text size are known
// to those screens.
func (n *node) outgrows(b bounds) bool {
	return n.style.IsOwn() && (n.look.NoWrap && n.layout.Width > b.most[across] || n.layout.Height > b.most[down])
}

func (e *Engine) measureText(n *node, b bounds) {
	s, width := e.textStyle(n), b.room[across]
	if n.look.NoWrap {
		width = 0
	}
	if n.kind == inputKind {
		n.text = n.shownInput()
	}
	if n.isLine() && n.look.Max[down].Set {
		n.layout = e.fonts.Fit(n.text, s, width, b.most[down])
	} else {
		n.layout = e.fonts.Layout(n.text, s, width)
		for step := 1; step <= shrinkSteps && n.outgrows(b); step++ {
			smaller := s
			smaller.Size *= 1 - shrinkStep*float64(step)
			n.layout = e.fonts.Layout(n.text, smaller, width)
		}
	}
	n.size = vec{math.Ceil(n.layout.Width), math.Ceil(n.layout.Height)}
	if n.layout.RightToLeft {
		n.size[across] = max(n.size[across], b.least[across])
	}
	if n.kind == inputKind {
		n.size = n.size.atLeast(b.least)
	}
}

// Text is one text as it was laid out.
type Text struct {
	Source  string // With its tags.
	Layout  *text.Layout
	Box     display.Rect // Of its characters, on the screen.
	Line    bool         // It has the id "what".
	Scrolls bool         // It is in a viewport.
}

func (e *Engine) drawText(n *node, at vec, c *canvas) {
	if e.OnText != nil {
		ink := n.layout.Ink()
		box := c.matrix.Bounds(display.Rect{X: at[across] + ink.X, Y: at[down] + ink.Y, W: ink.Width, H: ink.Height})
		e.OnText(Text{n.text, n.layout, box, n.isLine(), c.viewport != outside})
	}
	if n.kind == inputKind {
		e.addTarget(n, at, c)
	}
	var reveal text.Reveal
	if n.isLine() {
		e.frame.Line = n.layout
		reveal = e.builder.host.Reveal(n.layout)
	} else if n.look.Speed > 0 && n.layout.Parts() == 1 && n.kind == textKind {
		reveal = n.layout.RevealAt(0, e.age(n), text.Pace{CPS: n.look.Speed})
	}
	if !reveal.Complete() {
		e.due(e.now)
	}
	if !c.shows(at, n.size) {
		return
	}
	if n.layout.RightToLeft {
		at[across] += math.Floor(n.size[across] - n.layout.Width)
	}
	drawn := &struct {
		moved
		text display.Text
	}{text: display.Text{Layout: n.layout, Reveal: reveal}}
	if n.layout.Animated() && !e.ReducedMotion {
		drawn.text.Time = e.age(n)
		e.due(e.now)
	}
	c.nodes = append(c.nodes, drawn.hold(&drawn.text, at))
	if strings.Contains(n.text, "{") {
		e.drawInline(n, reveal, at, c)
	}
	if n == e.typing {
		e.drawCaret(n, at, c)
	}
}

// drawInline draws the pictures in a text and makes targets of its links.
func (e *Engine) drawInline(n *node, reveal text.Reveal, at vec, c *canvas) {
	for _, image := range n.layout.Images(reveal) {
		corner, size := at.plus(vec{image.Box.X, image.Box.Y}), vec{image.Box.Width, image.Box.Height}
		d := e.paint(n, value.Str(image.Name), size)
		if d.Size.W > 0 && d.Size.H > 0 {
			scaled := display.NewGroup(d.Node)
			scaled.Matrix = display.Scale(size[across]/d.Size.W, size[down]/d.Size.H)
			c.add(scaled, corner)
		}
	}
	if !n.view().live {
		return
	}
	for i, link := range n.layout.Links(reveal) {
		for j, box := range link.Boxes {
			t := newTarget(n, at.plus(vec{box.X, box.Y}), vec{box.Width, box.Height}, c)
			t.id, t.link, t.byKeys = timeline.Mix(n.id, uint64(i)), link.Target, j == 0 && !n.look.NoKeyboardFocus
			e.targets = append(e.targets, t)
		}
	}
}

func (e *Engine) followLink(t *target) {
	e.pending = append(e.pending, Trigger{Kind: Link, Scope: t.node.scope.Scope, Text: t.link})
}

func (e *Engine) inlineImageSize(name string) (width, height float64) {
	if e.builder.host == nil {
		return 0, 0
	}
	size := e.painter.Draw(e.builder.host, value.Str(name), display.Size{W: text.DefaultSize, H: text.DefaultSize}, 0, 0).Size
	return size.W, size.H
}
