package studio

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/game"
)

var scriptRoutes = []route{
	query("script.files", listTexts),
	query("script.read", readText),
	query("script.complete", complete),
	query("script.describe", describeAt),
	change("script.write", "Typing", writeText),
	change("script.restore", "Restore file", func(t *transaction, req fileText) (none, error) {
		return none{}, t.create(req.File, []byte(req.Text))
	}),
	change("script.create", "New script", func(t *transaction, req oneFile) (oneFile, error) {
		name := scriptName(req.File, ".novella")
		return oneFile{name}, t.create(name, nil)
	}),
	change("script.rename", "Rename file", func(t *transaction, req fileMove) (oneFile, error) {
		name := scriptName(req.To, path.Ext(req.From))
		return oneFile{name}, t.rename(req.From, name)
	}),
	change("script.delete", "Delete file", func(t *transaction, req oneFile) (none, error) {
		if slices.Equal(t.workspace.ScriptNames(), []string{req.File}) {
			return none{}, fmt.Errorf("%s is the game's only script", req.File)
		}
		return none{}, t.remove(req.File)
	}),
}

type oneFile struct {
	File string `json:"file"`
}

type fileMove struct {
	From string `json:"from"`
	To   string `json:"to"`
}

type fileText struct {
	File string `json:"file"`
	Text string `json:"text"`
}

// scriptName gives a typed name an extension, if it has none that Studio knows.
func scriptName(typed, extension string) string {
	if isText(typed) {
		return typed
	}
	return typed + extension
}

var textExtensions = strings.Fields(".route .toml .json .xml .tmx .tsx .tmj .nml .as .py .css .html .txt .md .vtt .srt .po .csv")

func isText(name string) bool {
	return game.IsScript(name) || slices.Contains(textExtensions, strings.ToLower(path.Ext(name)))
}

type textFile struct {
	Name   string `json:"name"`
	Script bool   `json:"script"` // It holds the story, not a translation or data.
	Errors int    `json:"errors"`
}

func listTexts(p *project, _ none) (files []textFile, _ error) {
	errors := map[string]int{}
	for _, d := range p.workspace.Diagnostics().Errors() {
		errors[d.Span.Position().File]++
	}
	own := game.WithoutTranslations(p.workspace.ScriptNames())
	for _, name := range p.workspace.Files().Paths() {
		isOwn := slices.Contains(own, name)
		if isOwn || isText(name) && (p.lone == "" || !game.IsScript(name)) {
			files = append(files, textFile{name, isOwn, errors[name]})
		}
	}
	return files, nil
}

type textRange struct {
	From textPoint `json:"from"`
	To   textPoint `json:"to"`
}

// rangeOf returns a span of a script's own text. Of a text made from another format,
// it gives the line that the span came from.
func rangeOf(span diag.Span) textRange {
	line := max(span.Position().Line, 1)
	if span.Start < 0 || span.Source.Origins != nil {
		return textRange{textPoint{line, 0}, textPoint{line, 1 << 30}}
	}
	text, end := span.Source.Text, span.Source.Span(int(span.End), int(span.End))
	return textRange{textPoint{line, columnOf(text, int(span.Start))}, textPoint{end.Position().Line, columnOf(text, int(span.End))}}
}

type markedText struct {
	Text  string     `json:"text"`
	Marks []textMark `json:"marks"`
}

type textMark struct {
	problem
	Range textRange `json:"range"`
	Fixes []textFix `json:"fixes"`
}

type textFix struct {
	Title string    `json:"title"`
	Range textRange `json:"range"`
	Text  string    `json:"text"`
}

// mostFixed bounds the marks that come with fixes, each of which costs a pass over the file.
const mostFixed = 100

func readText(p *project, req oneFile) (markedText, error) {
	src, err := p.source(req.File)
	if err != nil {
		return markedText{}, err
	}
	result := markedText{Text: lineFeeds.Replace(src.Text)}
	for _, d := range p.workspace.Diagnostics() {
		if d.Span.Position().File != req.File {
			continue
		}
		mark := textMark{problem: problemOf(d), Range: rangeOf(d.Span)}
		if len(result.Marks) < mostFixed {
			for _, fix := range p.workspace.QuickFixes(d) {
				mark.Fixes = append(mark.Fixes, textFix{fix.Title, rangeOf(fix.Span), lineFeeds.Replace(fix.Text)})
			}
		}
		result.Marks = append(result.Marks, mark)
	}
	return result, nil
}

// writeText returns what the file then holds, which has any of Studio's edits that came between.
func writeText(t *transaction, req fileText) (fileText, error) {
	t.run = "typing in " + req.File
	base, err := t.source(req.File)
	if err != nil {
		if base = t.seen.present[req.File]; base == nil { // Else it has gone since it was shown.
			return req, err
		}
	}
	if err := t.rewrite(base, withLineEnds(base.Text, req.Text)); err != nil {
		return req, err
	}
	now, fault := diag.Decode(req.File, t.changes[0].after)
	if fault != nil {
		return req, fault
	}
	return fileText{req.File, lineFeeds.Replace(now.Text)}, nil
}

type filePoint struct {
	File string    `json:"file"`
	At   textPoint `json:"at"`
}

// offset returns the byte of a script that a point means.
func (p *project) offset(point filePoint) (int, bool) {
	src := p.workspace.Source(point.File)
	if src == nil || !script.IsScript(point.File) {
		return 0, false
	}
	return offsetOf(src.Text, point.At), true
}

type completions struct {
	Column  int          `json:"column"` // Where the word that they replace begins.
	Options []completion `json:"options"`
}

type completion struct {
	Label  string `json:"label"`
	Detail string `json:"detail"`
}

func complete(p *project, req filePoint) (result completions, _ error) {
	offset, ok := p.offset(req)
	if !ok {
		return result, nil
	}
	typed, options := p.workspace.Complete(req.File, offset)
	if len(options) > 0 {
		result.Column = rangeOf(typed).From.Column
	}
	for _, option := range options {
		result.Options = append(result.Options, completion{option.Name, option.Detail})
	}
	return result, nil
}

type described struct {
	Code    string   `json:"code"`
	Notes   []string `json:"notes"`
	Defined *place   `json:"defined"`
}

func describeAt(p *project, req filePoint) (result described, _ error) {
	offset, ok := p.offset(req)
	if !ok {
		return result, nil
	}
	use, ok := p.workspace.At(req.File, offset)
	if !ok {
		return result, nil
	}
	description := p.workspace.Describe(use.Symbol)
	result.Code, result.Notes = description.Code, description.Notes
	if spans := p.workspace.Definitions(use.Symbol); len(spans) > 0 && spans[0].Start >= 0 {
		at := spans[0].Position()
		result.Defined = &place{File: at.File, Line: at.Line}
	}
	return result, nil
}
