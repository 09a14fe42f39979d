package lint

import (
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/value"
)

func (l *linter) checkText(t text) {
	content := []byte(t.content)
	for _, found := range expr.Interpolations(t.content) {
		if found.Expr == nil {
			l.report(diag.Warningf(within(t.span, t.content[found.Start:found.End]), badInterpolation,
				`these brackets are shown as they are: %s; write "[[" for a plain bracket`, found.Problem))
			continue
		}
		// Braces within an expression are not tags.
		copy(content[found.Start+1:], strings.Repeat("_", found.End-found.Start-len("[]")))
	}
	for _, problem := range markup.Problems(string(content)) {
		written := t.content[problem.Start:problem.End]
		if !l.isCustomTag(written) {
			l.report(diag.Warningf(within(t.span, written), badTextTag, "%s", problem.Message))
		}
	}
	for token := range markup.Tokens(t.content) {
		switch {
		case token.Kind != markup.Open:
		case (token.Name == "font" || token.Name == "image") && assets.KindOf(token.Value) != "":
			l.checkFile(t.span, token.Value)
		case token.Name == "image":
			l.checkSource(&expr.Tree{Span: within(t.span, token.Value), Kind: expr.TreeLiteral, Value: value.Str(token.Value)})
		case token.Name == "a" && !strings.Contains(token.Value, "["):
			l.checkLink(t.span, token.Value)
		}
	}
}

// checkLink checks the label or the screen that an {a} tag leads to.
func (l *linter) checkLink(span diag.Span, address string) {
	switch scheme, target, _ := strings.Cut(address, ":"); scheme {
	case "jump", "call":
		l.checkLabel(within(span, target), target)
	case "show":
		l.checkScreenName(span, &expr.Tree{Kind: expr.TreeLiteral, Value: value.Str(target)})
	}
}

// isCustomTag reports whether a Ren'Py game defines a tag itself.
func (l *linter) isCustomTag(written string) bool {
	name, _, _ := strings.Cut(strings.Trim(written, "{/}"), "=")
	_, registers := l.variables["custom_text_tags"]
	for _, table := range []string{"config.custom_text_tags", "config.self_closing_custom_text_tags"} {
		if tags, ok := l.initial(table); ok {
			n, _ := l.thread.Heap.Len(tags)
			registers = registers || n > 0
		}
	}
	return registers && l.mentions.has(name)
}
