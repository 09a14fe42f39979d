package story

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// QuotedCode returns the Python that a call's arguments hold in strings, as the
// conditions of a ConditionSwitch do. A string whose code has no place in the
// script, because of escapes, is returned as opaque.
func QuotedCode(call *expr.Tree) (code []*expr.Tree) {
	if call.Kind != expr.TreeCall {
		return nil
	}
	function, _ := call.Parts[0].Name()
	args := call.Parts[1:]
	dynamic := function == "DynamicDisplayable" || function == "DynamicCharacter" ||
		function == "Character" && slices.ContainsFunc(args, func(a *expr.Tree) bool {
			return a.Kind == expr.TreeKeyword && a.Text == "dynamic" && a.Parts[0].Value == value.Bool(true)
		})
	for i, argument := range args {
		if argument.Kind == expr.TreeKeyword && argument.Text == "condition" && (function == "Character" || function == "DynamicCharacter") {
			argument = argument.Parts[0]
		} else if (i > 0 || !dynamic) && (i%2 == 1 || function != "ConditionSwitch") {
			continue
		}
		if t := unquote(argument); t != nil {
			code = append(code, t)
		}
	}
	return code
}

func unquote(quoted *expr.Tree) *expr.Tree {
	text, _ := quoted.Value.(value.Str)
	if text == "" || quoted.Source == nil {
		return nil
	}
	i := strings.LastIndex(quoted.Content(), string(text))
	if i < 0 {
		return &expr.Tree{Span: quoted.Span, Kind: expr.TreeOpaque}
	}
	start := int(quoted.Start) + i
	e, fault := expr.Dialect{LowercaseConstants: true}.ParseExpr(quoted.Source.Span(start, start+len(text)))
	if fault != nil {
		return nil
	}
	return e.Tree()
}
