package web

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/player"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
)

// mirror keeps the page's text in step with the picture, for screen readers.
type mirror struct {
	root    display.Node
	sent    string
	regions []screen.Region // Those of the page's buttons.

	turn          int
	written, news []string // What objects said at that turn, and what of it was new.
}

// reflection is mirror.js's Reflection.
type reflection struct {
	Line     string    `json:"line"`
	Objects  string    `json:"objects"`
	News     string    `json:"news"`
	Message  string    `json:"message"`
	Focus    string    `json:"focus"`
	Advances bool      `json:"advances"`
	Controls []control `json:"controls"`
}

type control struct {
	Text     string     `json:"text"`
	Selected bool       `json:"selected"`
	Box      [4]float64 `json:"box"`
}

func (m *mirror) update(root display.Node, p *player.Player, stage display.Size) {
	if root == m.root {
		return
	}
	status := p.Status()
	m.root = root
	m.regions = slices.DeleteFunc(slices.Clone(status.Regions), func(r screen.Region) bool { return r.Box.Intersect(stage.Rect()).Empty() })

	r := reflection{Message: markup.Spoken(cmp.Or(status.Message, status.Note)), Focus: status.Focus}
	if in := &status.Interaction; status.Reading && !status.Skipping {
		r.Line = lineOf(in)
		r.Objects, r.News = m.readObjects(p.ObjectTexts(), status.Turn)
		r.Advances = !slices.Contains([]runner.Kind{runner.Menu, runner.Input, runner.CallScreen}, in.Kind)
	}
	percent := func(part, whole float64) float64 { return math.Round(1000*part/whole) / 10 }
	for _, region := range m.regions {
		b := region.Box
		r.Controls = append(r.Controls, control{cmp.Or(region.Text, region.ID, region.Kind), region.Selected,
			[...]float64{percent(b.X, stage.W), percent(b.Y, stage.H), percent(b.W, stage.W), percent(b.H, stage.H)}})
	}
	if data, err := json.Marshal(r); err == nil && string(data) != m.sent {
		m.sent = string(data)
		page.Call("reflect", m.sent)
	}
}

// readObjects returns all that objects say, and the part to announce. As in self-voicing,
// that changes only at a new turn, so that a running clock does not talk without end.
func (m *mirror) readObjects(texts []string, turn int) (all, news string) {
	for i, text := range texts {
		texts[i] = markup.Spoken(text)
	}
	if turn != m.turn {
		m.news = slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return slices.Contains(m.written, text) })
		m.turn, m.written = turn, texts
	}
	return strings.Join(texts, "\n"), strings.Join(m.news, "\n")
}

// lineOf returns all that an interaction says, as self-voicing would.
func lineOf(in *runner.Interaction) string {
	var parts []string
	if line := in.Line; line != nil && line.Who != "" {
		parts = append(parts, markup.Spoken(line.Who)+": "+markup.Spoken(line.Text))
	} else if line != nil {
		parts = append(parts, markup.Spoken(line.Text))
	}
	if in.Prompt != "" {
		parts = append(parts, markup.Spoken(in.Prompt))
	}
	for i, choice := range in.Choices {
		parts = append(parts, strconv.Itoa(i+1)+": "+markup.Spoken(choice.Text))
	}
	return strings.Join(parts, "\n")
}
