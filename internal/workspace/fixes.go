package workspace

import (
	"fmt"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/story"
)

// QuickFix is an edit that deals with a diagnostic.
type QuickFix struct {
	Title string
	diag.Fix
}

// QuickFixes returns the ways to deal with a diagnostic in a script, the likeliest first.
func (p *Project) QuickFixes(d *diag.Diagnostic) (fixes []QuickFix) {
	src := d.Span.Source
	if src == nil || d.Span.Start < 0 || src != p.Source(src.Name) {
		return nil
	}
	if d.Fix != nil {
		fixes = append(fixes, QuickFix{titleOf(d.Fix), *d.Fix})
	}
	eol := "\n"
	if strings.Contains(src.Text, "\r\n") {
		eol = "\r\n"
	}
	insert := func(title string, at int, text string) {
		fixes = append(fixes, QuickFix{title, diag.Fix{Span: src.Span(at, at), Text: strings.ReplaceAll(text, "\n", eol)}})
	}
	outline, _ := script.ParseOutline(src)
	indent, own := "    ", script.Line{}
	for _, line := range outline.Lines {
		if line.Start <= d.Span.Start {
			own = line
		}
		if !line.Blank() && strings.HasPrefix(outline.Indentation(line), "\t") {
			indent = "\t"
		}
	}
	switch use, ok := p.At(src.Name, int(d.Span.End)); {
	case !ok:
	case d.Code == "unknown-label" && use.Kind == Label:
		// The end of a file returns, which must still hold when a label comes after it.
		text := fmt.Sprintf("\nlabel %s:\n%sreturn\n", use.Name, indent)
		if runsOn(p.script(src.Name).Body) {
			text = "\nreturn\n" + text
		}
		if !strings.HasSuffix(src.Text, "\n") {
			text = "\n" + text
		}
		insert("Add the label "+use.Name, len(src.Text), text)
	case d.Code == "unknown-speaker":
		insert("Define the character "+use.Name, 0, fmt.Sprintf("define %s = Character(%s)\n", use.Name, script.Quote(use.Name)))
	case d.Code == "undefined-name" || d.Code == "unset-variable":
		insert("Give "+use.Name+" a default", 0, "default "+use.Name+" = "+likelyValue(outline.Statement(own))+"\n")
	}
	if d.Severity == diag.Warning {
		insert("Silence "+d.Code+" here", int(own.Start), outline.Indentation(own)+"# lint: ignore "+d.Code+"\n")
	}
	return fixes
}

func titleOf(fix *diag.Fix) string {
	switch text := strings.TrimSpace(fix.Text); {
	case text == "" && int(fix.Span.Start) == lineStart(fix.Span.Source.Text, int(fix.Span.Start)):
		return "Mend the indentation"
	case text == "":
		return "Remove " + fix.Span.Content()
	case fix.Span.Content() == "":
		return "Insert " + text
	default:
		return "Change to " + text
	}
}

func runsOn(block story.Block) bool {
	if len(block) == 0 {
		return true
	}
	switch s := block[len(block)-1].(type) {
	case *story.Jump, *story.Return:
		return false
	case *story.Label:
		return s.Storylet != nil || runsOn(s.Body)
	}
	return true
}

// likelyValue guesses a first value from a statement that uses a variable.
func likelyValue(statement string) string {
	switch {
	case strings.ContainsAny(statement, "+-<>"):
		return "0"
	case strings.ContainsAny(statement, `"'`) && !strings.HasSuffix(statement, ":") || strings.Contains(statement, `== "`):
		return `""`
	}
	return "False"
}
