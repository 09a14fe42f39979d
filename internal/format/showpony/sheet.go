package showpony

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/emit"
)

// StyleSheet is the file of a story's classes.
const StyleSheet = "styles.css"

// usualStyles is how objects look until a story says otherwise.
const usualStyles = `
.m-vn-image { background-size: cover }
.m-vn-textbox {
	left: 0; right: 0; bottom: 0; min-height: 12rem; max-height: 50%; padding: 1rem 3rem 2.5rem;
	color: white; background: rgba(0, 0, 0, .8); font-size: 1.75rem; z-index: 10;
}
.background { background-size: cover; z-index: -1 }
.cg { background-size: cover; z-index: 1 }
.character { height: 90%; bottom: 0 }
.name { left: 2rem; right: auto; bottom: 12.25rem; min-height: unset; padding: .4rem 1rem; z-index: 11 }
.thoughts { left: 5%; right: auto; top: 5%; bottom: auto; width: 35%; min-height: unset; padding: 1em; border-radius: 1em; font-size: 1.25rem }
`

const classicStyles = `.m-vn-character { height: 90%; bottom: 0; background-position: center bottom; z-index: 5 }`

// rule gives a style to the objects that have some classes and lack others.
type rule struct {
	needed, barred []string
	style          style
}

var (
	selectorPart = regexp.MustCompile(`^(?:\.([\w-]+)|:not\(\.([\w-]+)\))`)
	mediaTest    = regexp.MustCompile(`^\(\s*(min|max)-(width|height)\s*:([^)]*)\)$`)
)

// writeRules writes the rules, those that win last.
func (c *compiler) writeRules() {
	usual := usualStyles
	if !c.later {
		usual = classicStyles + usual
	}
	rules := c.rulesOf(diag.NewSource("", usual))
	if file, ok := c.files.Find(StyleSheet); ok {
		if source := c.read(file); source != nil {
			rules = append(rules, c.rulesOf(source)...)
		}
	}
	slices.SortStableFunc(rules, func(a, b rule) int {
		return cmp.Compare(len(a.needed)+len(a.barred), len(b.needed)+len(b.barred))
	})
	c.At = c.top
	c.Line("define vn_rules = (")
	for _, r := range rules {
		c.Line("    (%s, %s, %s),", emit.Literals(r.needed), emit.Literals(r.barred), r.style)
	}
	c.Line(")")
}

func (c *compiler) rulesOf(source *diag.Source) []rule {
	text := []byte(source.Text)
	for _, comment := range c.comments(source) {
		copy(text[comment.Start:], strings.Repeat(" ", int(comment.End-comment.Start)))
	}
	type block struct {
		head string
		live bool
	}
	var rules []rule
	open, start := []block{{"@", true}}, 0
	for i, b := range text {
		if b != '{' && b != '}' && (b != ';' || !strings.HasPrefix(open[len(open)-1].head, "@")) {
			continue
		}
		piece, inner := string(text[start:i]), open[len(open)-1]
		c.At = source.Span(i-len(strings.TrimLeft(piece, " \t\r\n")), i)
		switch piece = strings.TrimSpace(piece); {
		case b == '{':
			open = append(open, block{piece, inner.live && c.applies(piece)})
		case b == ';':
			if inner.live && strings.HasPrefix(piece, "@import") {
				c.warn("unsupported-css", "@import is not supported; put the rules in this file")
			}
		case len(open) > 1:
			if open = open[:len(open)-1]; inner.live && !strings.HasPrefix(inner.head, "@") {
				rules = append(rules, c.selecting(inner.head, source, string(text[start:i]), start)...)
			}
		}
		start = i + 1
	}
	if len(open) > 1 {
		c.warn("unsupported-css", "the block of `%s` is never closed with }", open[len(open)-1].head)
	}
	return rules
}

// applies reports whether the block that follows a selector or an @ rule counts on the stage.
func (c *compiler) applies(head string) bool {
	query, isMedia := strings.CutPrefix(head, "@media")
	if !isMedia {
		if strings.HasPrefix(head, "@") {
			c.warn("unsupported-css", "`%s` is not supported, and has no effect", head)
		}
		return !strings.HasPrefix(head, "@")
	}
	for test := range strings.SplitSeq(query, " and ") {
		if test = strings.TrimSpace(test); test == "screen" || test == "all" {
			continue
		}
		m := mediaTest.FindStringSubmatch(test)
		if m == nil {
			c.warn("unsupported-css", "`%s` is not supported, so its rules have no effect", head)
			return false
		}
		l, _ := lengthOf(m[3])
		limit, size := l.px+l.em*rem, map[string]float64{"width": stageWidth, "height": stageHeight}[m[2]]
		if m[1] == "min" && size < limit || m[1] == "max" && size > limit {
			return false
		}
	}
	return true
}

// selecting returns a rule for each selector of a block, whose body is at an offset.
func (c *compiler) selecting(selectors string, source *diag.Source, body string, offset int) []rule {
	var rules []rule
	s := style{}
next:
	for selector := range strings.SplitSeq(selectors, ",") {
		r := rule{style: s}
		for rest := strings.TrimSpace(selector); rest != ""; {
			m := selectorPart.FindStringSubmatch(rest)
			switch {
			case m == nil:
				c.warn("unsupported-css", "the selector `%s` is not supported; only classes are", strings.TrimSpace(selector))
				continue next
			case m[1] != "":
				r.needed = append(r.needed, m[1])
			default:
				r.barred = append(r.barred, m[2])
			}
			rest = rest[len(m[0]):]
		}
		rules = append(rules, r)
	}
	for declaration := range strings.SplitAfterSeq(body, ";") {
		offset += len(declaration)
		c.At = source.Span(offset-len(strings.TrimLeft(declaration, " \t\r\n")), offset)
		eachDeclaration(declaration, func(property, text string) {
			if !s.declare(property, text) && len(rules) > 0 {
				c.unsupportedCSS(property, text)
			}
		})
	}
	return rules
}
