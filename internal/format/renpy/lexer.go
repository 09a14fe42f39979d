package renpy

import (
	"regexp"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// The prelude builds the lexer of a registered statement on these.

// newObject makes an object whose attributes are its keyword arguments.
func newObject(t *expr.Thread, args expr.Arguments) (value.Value, error) {
	if len(args.Positional) != 1 {
		return nil, expr.Errorf("TypeError", "_object() takes the name of a type")
	}
	return value.NewRecord(t.Heap.Str(args.Positional[0]), args.Keywords...), nil
}

// matchStart returns the start of a text that a regular expression matches, or None.
func matchStart(t *expr.Thread, args expr.Arguments) (value.Value, error) {
	bound, err := args.Bind("match", "regexp", "text")
	if err != nil {
		return nil, err
	}
	pattern, err := regexp.Compile(`\A(?s:` + t.Heap.Str(bound[0]) + `)`)
	if err != nil {
		return nil, expr.Errorf("ValueError", "%v", err)
	}
	text := t.Heap.Str(bound[1])
	if at := pattern.FindStringIndex(text); at != nil {
		return value.Str(text[:at[1]]), nil
	}
	return value.None, nil
}

// simpleExpression returns the expression that a text starts with, or None. It ends at a
// comma, a colon or a word that follows an operand.
func simpleExpression(t *expr.Thread, args expr.Arguments) (value.Value, error) {
	bound, err := args.Bind("simple_expression", "text")
	if err != nil {
		return nil, err
	}
	text, end := t.Heap.Str(bound[0]), 0
	depth, afterOperand := 0, false
	for _, at := range tokenPattern.FindAllStringIndex(text, -1) {
		token := text[at[0]:at[1]]
		operator := operatorPattern.MatchString(token)
		opens, closes := strings.ContainsAny(token[:1], "([{"), strings.ContainsAny(token[:1], ")]}")
		if depth == 0 && (closes || token == "," || token == ":" || afterOperand && !operator && (!opens || at[0] > end)) {
			break
		}
		if opens {
			depth++
		} else if closes {
			depth--
		}
		end, afterOperand = at[1], !operator && !opens
	}
	if end == 0 {
		return value.None, nil
	}
	return value.Str(text[:end]), nil
}

var (
	tokenPattern    = regexp.MustCompile(`(?s)[a-zA-Z]{0,2}(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|[\pL\pN_]+|\S`)
	operatorPattern = regexp.MustCompile(`^(and|or|not|in|is|[-+*/%&|^~<>=!.])$`)
)
