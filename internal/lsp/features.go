package lsp

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"regexp"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/workspace"
)

// kinds gives the protocol's numbers, which choose an icon, for each kind of name.
var kinds = map[workspace.Kind]struct{ completion, symbol int }{
	workspace.Label: {18, 12}, workspace.Variable: {6, 13}, workspace.Screen: {8, 11}, workspace.Image: {20, 19},
	workspace.File: {17, 1}, workspace.Character: {7, 5}, workspace.Constant: {21, 14}, workspace.Function: {3, 6},
	workspace.Setting: {10, 7}, workspace.Keyword: {14, 20}, workspace.Choice: {23, 24},
}

func (d *document) workspaceEdit(fixes ...diag.Fix) object {
	changes := map[string][]textEdit{}
	for _, fix := range fixes {
		at := d.locate(fix.Span)
		changes[at.URI] = append(changes[at.URI], textEdit{at.Range, fix.Text})
	}
	return object{"changes": changes}
}

func (d *document) quickFixes(params *documentParams) (any, error) {
	actions := []object{}
	for _, finding := range d.Diagnostics() {
		if finding.Span.Source != d.Source(d.name) {
			continue
		}
		if at := rangeOf(finding.Span); at.Start.Line > params.Range.End.Line || at.End.Line < params.Range.Start.Line {
			continue
		}
		for i, fix := range d.QuickFixes(finding) {
			actions = append(actions, object{
				"title": fix.Title, "kind": "quickfix", "isPreferred": i == 0 && finding.Fix != nil,
				"diagnostics": []diagnostic{d.convert(finding)}, "edit": d.workspaceEdit(fix.Fix),
			})
		}
	}
	return actions, nil
}

func (d *document) complete(params *documentParams) (any, error) {
	type item struct {
		Label    string   `json:"label"`
		Kind     int      `json:"kind"`
		Detail   string   `json:"detail,omitempty"`
		TextEdit textEdit `json:"textEdit"`
	}
	span, found := d.Complete(d.name, d.offset(params.Position))
	items, typed := make([]item, len(found)), rangeOf(span)
	for i, c := range found {
		items[i] = item{c.Name, kinds[c.Kind].completion, c.Detail, textEdit{typed, c.Name}}
	}
	return items, nil
}

var markdownMark = regexp.MustCompile("[\\\\`*_\\[\\]<>&#!|~]|^[-+=]|://")

// asText keeps a story's words from being read as Markdown, which could load a picture from anywhere.
func asText(text string) string {
	return markdownMark.ReplaceAllString(strings.Join(strings.Fields(text), " "), `\$0`)
}

func asCode(code string) string {
	fence := "```"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	return fence + "novella\n" + code + "\n" + fence
}

// asPicture uses JPEG because editors cut a hover off at about 100 kB.
func asPicture(picture *image.RGBA) string {
	flat := image.NewRGBA(picture.Rect)
	draw.Draw(flat, flat.Rect, image.NewUniform(color.Gray{Y: 0x90}), image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, picture, picture.Rect.Min, draw.Over)
	var data bytes.Buffer
	_ = jpeg.Encode(&data, flat, &jpeg.Options{Quality: 85}) // It is small, and a buffer takes everything.
	return "![](data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(data.Bytes()) + ")"
}

func (d *document) hover(params *documentParams) (any, error) {
	use, ok := d.At(d.name, d.offset(params.Position))
	if !ok {
		return nil, nil
	}
	about := d.Describe(use.Symbol)
	var parts []string
	if about.Picture != nil && d.server.showsPictures {
		parts = append(parts, asPicture(about.Picture))
	}
	if about.Code != "" {
		parts = append(parts, asCode(about.Code))
	}
	for _, note := range about.Notes {
		parts = append(parts, asText(note))
	}
	if parts == nil {
		return nil, nil
	}
	return object{"contents": object{"kind": "markdown", "value": strings.Join(parts, "\n\n")}, "range": rangeOf(use.Span)}, nil
}

func (d *document) definition(params *documentParams) (any, error) {
	found := []location{}
	if use, ok := d.At(d.name, d.offset(params.Position)); ok {
		for _, span := range d.Definitions(use.Symbol) {
			found = append(found, d.locate(span))
		}
	}
	return found, nil
}

func (d *document) references(params *documentParams) (any, error) {
	found := []location{}
	if at, ok := d.At(d.name, d.offset(params.Position)); ok {
		for _, use := range d.Uses(at.Symbol) {
			if use.Role != workspace.Defines || params.Context.IncludeDeclaration {
				found = append(found, d.locate(use.Span))
			}
		}
	}
	return found, nil
}

func (d *document) prepareRename(params *documentParams) (any, error) {
	use, ok := d.At(d.name, d.offset(params.Position))
	if !ok {
		return nil, nil
	}
	return rangeOf(use.Span), d.CanRename(use.Symbol)
}

func (d *document) rename(params *documentParams) (any, error) {
	d.rescan() // Edits to a file that has changed on disk would land in the wrong places.
	use, ok := d.At(d.name, d.offset(params.Position))
	if !ok {
		return nil, nil
	}
	edits, caveat, err := d.Rename(use.Symbol, params.NewName)
	if caveat != "" {
		d.server.notify("window/showMessage", object{"type": warningMessage, "message": caveat})
	}
	return d.workspaceEdit(edits...), err
}

func (d *document) outline(*documentParams) (any, error) { return symbols(d.Outline(d.name)), nil }

func symbols(headings []workspace.Heading) []object {
	found := make([]object, len(headings))
	for i, h := range headings {
		found[i] = object{
			"name": h.Name, "kind": kinds[h.Kind].symbol,
			"range": rangeOf(h.Whole), "selectionRange": rangeOf(h.Line), "children": symbols(h.Children),
		}
	}
	return found
}

func (d *document) format(*documentParams) (any, error) {
	src := d.Source(d.name)
	text, faults := script.Format(src)
	if faults != nil {
		return nil, fmt.Errorf("not formatted: %w", faults[0])
	}
	if text == src.Text {
		return []textEdit{}, nil
	}
	return []textEdit{difference(src, text)}, nil
}
