package markup

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
)

// MaxDepth is how many tags may be open at once. Deeper ones are ignored.
const MaxDepth = 64

// maxProblems bounds the findings for one string.
const maxProblems = 20

// Problem is a fault in markup that play survives.
type Problem struct {
	Start, End int // the bytes at fault
	Message    string
}

// Problems lists the unknown, mismatched and malformed tags of s. A tag left
// open is no problem, and a value holding [interpolation] is not checked.
func Problems(s string) []Problem {
	var c checker
	var problems []Problem
	for token := range Tokens(s) {
		if message := c.check(token); message != "" {
			problems = append(problems, Problem{token.Start, token.End, message})
		}
		if len(problems) == maxProblems {
			break
		}
	}
	return problems
}

type checker struct {
	open []string
}

func (c *checker) check(token Token) string {
	if token.Kind == Text {
		if token.Value == "{" && token.End-token.Start == 1 {
			return `this "{" starts no text tag; write "{{" to show a brace`
		}
		return ""
	}
	tag, known := tags[token.Name]
	switch {
	case strings.Contains(token.Name, "["):
		return ""
	case !known:
		return unknown(token)
	case token.Kind == Close:
		return c.close(token.Name)
	case tag.encloses && len(c.open) == MaxDepth:
		return fmt.Sprintf("more than %d text tags are open at once", MaxDepth)
	case tag.encloses:
		c.open = append(c.open, token.Name)
	}
	if ok, want := tag.argument.check(token.Value); !ok && !strings.Contains(token.Value, "[") {
		return fmt.Sprintf("the text tag {%s} takes %s", token.Name, want)
	}
	return ""
}

func (c *checker) close(name string) string {
	if !Encloses(name) {
		return fmt.Sprintf("the text tag {%s} takes no closing tag", name)
	}
	if len(c.open) == 0 {
		return fmt.Sprintf("{/%s} closes a text tag that is not open", name)
	}
	innermost := c.open[len(c.open)-1]
	c.open = c.open[:len(c.open)-1]
	if name != innermost && name != "" {
		return fmt.Sprintf("{/%s} closes {%s}, the innermost open text tag", name, innermost)
	}
	return ""
}

func unknown(token Token) string {
	if token.Kind == Close {
		return fmt.Sprintf("unknown text tag {/%s}", token.Name)
	}
	message := fmt.Sprintf("unknown text tag {%s}", token.Name)
	if near := diag.Closest(token.Name, slices.Sorted(maps.Keys(tags))); near != "" {
		message += fmt.Sprintf("; did you mean {%s}?", near)
	}
	return message
}
