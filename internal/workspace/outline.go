package workspace

import (
	"cmp"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/story"
)

// Heading is a label, a choice or a definition.
type Heading struct {
	Symbol
	Line     diag.Span // Its own statement.
	Whole    diag.Span // With its block.
	Children []Heading
}

// Outline returns the headings of a script, nested as their blocks are.
func (p *Project) Outline(name string) []Heading {
	s := p.script(name)
	if s == nil {
		return nil
	}
	symbols := map[int32]Symbol{}
	for _, definition := range s.Definitions {
		if symbol := p.symbolOf(definition); symbol.Name != "" {
			symbols[definition.Place().Start] = symbol
		}
	}
	for statement := range s.Body.All() {
		switch s := statement.(type) {
		case *story.Label:
			if !strings.HasPrefix(s.Content(), "call") {
				symbols[s.Start] = Symbol{Label, s.Name}
			}
		case *story.Menu:
			for _, choice := range s.Choices {
				symbols[choice.Start] = Symbol{Choice, cmp.Or(strings.TrimSpace(markup.Plain(choice.Text)), `""`)}
			}
		}
	}
	outline, _ := script.ParseOutline(s.Source)
	return headings(s.Source, outline.Lines, symbols)
}

func (p *Project) symbolOf(definition story.Definition) Symbol {
	switch d := definition.(type) {
	case *story.Define:
		return Symbol{kindOf(p.constant(d.Name)), d.Name}
	case *story.Default:
		return Symbol{Variable, d.Name}
	case *story.Transform:
		return Symbol{Function, d.Name}
	case *story.Screen:
		return Symbol{Screen, d.Name}
	case *story.Image:
		return Symbol{Image, strings.Join(d.Name, " ")}
	case *story.LayeredImage:
		return Symbol{Image, strings.Join(d.Name, " ")}
	}
	return Symbol{}
}

func headings(src *diag.Source, lines script.Lines, symbols map[int32]Symbol) (found []Heading) {
	for line, block := range lines.All() {
		inner := headings(src, block, symbols)
		symbol, ok := symbols[line.Code]
		if !ok || line.Blank() {
			found = append(found, inner...)
			continue
		}
		own := src.Span(int(line.Code), int(line.CodeEnd))
		whole := own
		if len(block) > 0 {
			whole.End = block[len(block)-1].CodeEnd
		}
		found = append(found, Heading{symbol, own, whole, inner})
	}
	return found
}
