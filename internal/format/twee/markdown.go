package twee

import (
	"html"
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/novella-vn/novella/internal/format/emit"
)

// markdown turns Markdown into paragraphs with Novella's text tags.
type markdown struct {
	source []byte
	image  func(file, alt string) string
}

var smallCapitals = regexp.MustCompile(`~~([^~\n]+)~~`)

// paragraphs returns each block of some Markdown.
func paragraphs(source string, image func(file, alt string) string) []string {
	m := markdown{[]byte(smallCapitals.ReplaceAllString(source, "<small>$1</small>")), image}
	p := parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...), parser.WithInlineParsers(parser.DefaultInlineParsers()...))
	return m.blocks(p.Parse(text.NewReader(m.source)), 0)
}

func (m markdown) blocks(parent ast.Node, depth int) (found []string) {
	for n := parent.FirstChild(); n != nil && depth < maxNesting; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Heading:
			found = append(found, "{size=*"+number(float64(max(18-2*n.Level, 10))/10)+"}{b}"+m.inline(n, 0)+"{/b}{/size}")
		case *ast.ThematicBreak:
			found = append(found, "* * *")
		case *ast.List:
			found = append(found, m.list(n, depth))
		case *ast.Blockquote:
			found = append(found, m.blocks(n, depth+1)...)
		case *ast.HTMLBlock:
			found = append(found, fromHTML(strings.Join(strings.Fields(string(n.Lines().Value(m.source))), " ")))
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			found = append(found, emit.Escape(string(n.Lines().Value(m.source))))
		default:
			found = append(found, m.inline(n, 0))
		}
	}
	return found
}

func (m markdown) list(list *ast.List, depth int) string {
	var rows []string
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		mark := "•"
		if list.IsOrdered() {
			mark = strconv.Itoa(list.Start+len(rows)) + "."
		}
		rows = append(rows, mark+" "+strings.ReplaceAll(strings.Join(m.blocks(item, depth+1), "\n"), "\n", "\n    "))
	}
	return strings.Join(rows, "\n")
}

func (m markdown) inline(parent ast.Node, depth int) string {
	var b strings.Builder
	for n := parent.FirstChild(); n != nil && depth < maxNesting; n = n.NextSibling() {
		inside := m.inline(n, depth+1)
		switch n := n.(type) {
		case *ast.Text:
			b.WriteString(m.words(n))
		case *ast.Emphasis:
			tag := [...]string{"i", "b"}[n.Level-1]
			b.WriteString("{" + tag + "}" + inside + "{/" + tag + "}")
		case *ast.Link:
			b.WriteString(hyperlink(string(n.Destination), inside))
		case *ast.AutoLink:
			b.WriteString(hyperlink(string(n.URL(m.source)), emit.Escape(string(n.Label(m.source)))))
		case *ast.Image:
			b.WriteString(m.image(string(n.Destination), inside))
		case *ast.RawHTML:
			b.WriteString(fromHTML(string(n.Segments.Value(m.source))))
		default:
			b.WriteString(inside)
		}
	}
	return b.String()
}

func (m markdown) words(n *ast.Text) string {
	words := string(n.Segment.Value(m.source))
	if !n.IsRaw() {
		words = html.UnescapeString(string(util.UnescapePunctuations([]byte(words))))
	}
	switch {
	case n.HardLineBreak():
		words = strings.TrimRight(words, " ") + "\n"
	case n.SoftLineBreak():
		words += " "
	}
	return emit.Escape(words)
}

var (
	htmlTag  = regexp.MustCompile(`(?is)<!--.*?(?:-->|$)|<(?:script|style)\b.*?(?:</(?:script|style)>|$)|<(/?)([a-z][a-z\d-]*)[^>]*>`)
	htmlTags = map[string]string{"b": "b", "strong": "b", "i": "i", "em": "i", "u": "u", "s": "s", "del": "s", "small": "size"}
)

// fromHTML keeps the text of some HTML, and the tags that text has too.
func fromHTML(source string) string {
	var b strings.Builder
	at := 0
	for _, m := range htmlTag.FindAllStringSubmatchIndex(source, -1) {
		b.WriteString(emit.Escape(html.UnescapeString(source[at:m[0]])))
		if at = m[1]; m[2] < 0 {
			continue
		}
		slash, name := source[m[2]:m[3]], strings.ToLower(source[m[4]:m[5]])
		switch tag := slash + htmlTags[name]; {
		case name == "br", slash != "" && (name == "p" || name == "li" || name == "tr"):
			b.WriteByte('\n')
		case tag == "size":
			b.WriteString("{size=*0.85}")
		case tag != slash:
			b.WriteString("{" + tag + "}")
		}
	}
	return b.String() + emit.Escape(html.UnescapeString(source[at:]))
}

var address = regexp.MustCompile(`(?i)^(?:https?://|mailto:)\S+$`)

// hyperlink links text to a web or mail address, and to nothing else.
func hyperlink(target, text string) string {
	if !address.MatchString(target) {
		return text
	}
	return "{a=" + emit.Escape(strings.NewReplacer("{", "%7B", "}", "%7D").Replace(target)) + "}" + text + "{/a}"
}
