package workspace

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// Description is what an author wants to know of a symbol at a glance.
type Description struct {
	Code    string      // The line that defines it.
	Notes   []string    // Paragraphs of plain text.
	Picture *image.RGBA // Of an image, a picture file or a character, at most [ThumbnailSide] each way.
}

// Describe returns what is known of a symbol, which may be nothing.
func (p *Project) Describe(symbol Symbol) Description {
	var d Description
	p.check() // A picture must be that of the present text.
	if all := p.Definitions(symbol); len(all) > 0 {
		at := all[len(all)-1]
		if at.Start >= 0 {
			d.Code, d.Notes = lineOf(at), append(d.Notes, commentAbove(at))
		}
		place := at.Position()
		place.Column = 0
		d.Notes = append(d.Notes, p.firstLine(symbol, at), place.String())
	}
	switch symbol.Kind {
	case Image:
		d.Picture = p.thumbnail(p.imageSource(symbol.Name))
	case File:
		d.Picture = p.thumbnail(value.Str(symbol.Name))
	case Variable:
		if tag := p.character(symbol.Name).Text("image", ""); tag != "" {
			d.Picture = p.thumbnail(value.Str(tag))
		}
		for _, s := range settings() {
			if s.Name == symbol.Name {
				d.Notes = slices.Insert(d.Notes, 0, s.Doc, aboutSetting(s))
			}
		}
	}
	d.Notes = slices.DeleteFunc(d.Notes, func(note string) bool { return note == "" })
	return d
}

func settings() []story.Setting {
	return story.Settings(new(story.DefaultConfig()), new(story.DefaultTheme()))
}

func aboutSetting(s story.Setting) string {
	if v := s.Value(); v != value.None && v != value.Str("") {
		return fmt.Sprintf("Takes %s; by default %s.", s.Type(), new(value.Heap).Repr(v))
	}
	return "Takes " + s.Type() + "."
}

// commentAbove returns the comments that stand right above a place.
func commentAbove(span diag.Span) string {
	var rows []string
	text := span.Source.Text
	for end := lineStart(text, int(span.Start)); end > 0; {
		start := lineStart(text, len(strings.TrimSuffix(strings.TrimSuffix(text[:end], "\n"), "\r")))
		row := strings.TrimSpace(text[start:end])
		if !strings.HasPrefix(row, "#") {
			break
		}
		rows, end = append(rows, strings.Trim(row, "# ")), start
	}
	slices.Reverse(rows)
	return strings.TrimSpace(strings.Join(rows, " "))
}

// firstLine returns the first words that are read after a label.
func (p *Project) firstLine(symbol Symbol, at diag.Span) string {
	if symbol.Kind != Label {
		return ""
	}
	for statement := range p.script(at.Source.Name).Body.All() {
		if statement.Place().Start < at.Start {
			continue
		}
		switch s := statement.(type) {
		case *story.Say:
			return strings.TrimSpace(s.Speaker() + " “" + markup.Plain(s.Text) + "”")
		case *story.Jump, *story.Return, *story.Menu:
			return ""
		}
	}
	return ""
}
