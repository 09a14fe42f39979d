package edit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// PartKind says what the Text and the Parts of a [Part] mean.
type PartKind string

// The kinds of part.
const (
	VariablePart   PartKind = "variable"   // Text is its name.
	NumberPart     PartKind = "number"     // Text is its digits, with any minus sign.
	TextPart       PartKind = "text"       // Text is the string itself, with no quotation marks.
	ConstantPart   PartKind = "constant"   // Text is "True", "False" or "None".
	VisitedPart    PartKind = "visited"    // Text is a label.
	ComparePart    PartKind = "compare"    // Text is ==, !=, <, <=, >, >=, in, not in, is or is not; two Parts.
	AndPart        PartKind = "and"        // Two Parts or more.
	OrPart         PartKind = "or"         // Two Parts or more.
	NotPart        PartKind = "not"        // One Part.
	ArithmeticPart PartKind = "arithmetic" // Text is +, -, *, /, // or %; two Parts.
	RawPart        PartKind = "raw"        // Text is any other expression.
)

// Part is an expression as a tree.
type Part struct {
	Kind  PartKind `json:"kind"`
	Text  string   `json:"text,omitempty"`
	Parts []Part   `json:"parts,omitempty"`
}

// How tightly the kinds of expression bind, loosest first.
const (
	bindsLambda = iota
	bindsConditional
	bindsOr
	bindsAnd
	bindsNot
	bindsComparison
	bindsBits
	bindsSum
	bindsProduct
	bindsSign
	bindsOperand
)

var operators = map[string]int{
	"or": bindsOr, "and": bindsAnd, "not": bindsNot,
	"==": bindsComparison, "!=": bindsComparison, "<": bindsComparison, "<=": bindsComparison, ">": bindsComparison,
	">=": bindsComparison, "in": bindsComparison, "not in": bindsComparison, "is": bindsComparison, "is not": bindsComparison,
	"+": bindsSum, "-": bindsSum, "*": bindsProduct, "/": bindsProduct, "//": bindsProduct, "%": bindsProduct,
}

func parse(dialect expr.Dialect, source string) (*expr.Tree, error) {
	if strings.TrimSpace(source) == "" {
		return nil, errors.New("a value is missing")
	}
	e, fault := dialect.ParseExpr(diag.NewSource("", source).Whole())
	if fault != nil {
		return nil, fmt.Errorf("%q cannot be read: %s", source, fault.Message)
	}
	return e.Tree(), nil
}

func partOf(e *expr.Expr) *Part {
	if e == nil {
		return nil
	}
	part := partOfTree(e.Tree())
	return &part
}

var number = regexp.MustCompile(`^-?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

func partOfTree(t *expr.Tree) Part {
	if name, ok := t.Name(); ok {
		return Part{Kind: VariablePart, Text: name}
	}
	if number.MatchString(t.Content()) {
		return Part{Kind: NumberPart, Text: t.Content()}
	}
	switch text, isText := t.Value.(value.Str); {
	case isText:
		return Part{Kind: TextPart, Text: string(text)}
	case t.Value == value.None:
		return Part{Kind: ConstantPart, Text: "None"}
	case t.Kind == expr.TreeLiteral && t.Value.Type() == "bool":
		return Part{Kind: ConstantPart, Text: strings.ToUpper(t.Content()[:1]) + t.Content()[1:]}
	}
	if label, ok := textOfCall(t, "visited"); ok {
		return Part{Kind: VisitedPart, Text: label}
	}
	var part Part
	switch binding(t) {
	case bindsOr, bindsAnd, bindsNot:
		part = Part{Kind: PartKind(t.Text)}
	case bindsComparison:
		part = Part{Kind: ComparePart, Text: t.Text}
	case bindsSum, bindsProduct:
		part = Part{Kind: ArithmeticPart, Text: t.Text}
	}
	if part.Kind == "" || isChain(t) {
		return Part{Kind: RawPart, Text: rawText(t)}
	}
	for _, operand := range t.Parts {
		if inner := partOfTree(operand); inner.Kind == part.Kind && (part.Kind == AndPart || part.Kind == OrPart) {
			part.Parts = append(part.Parts, inner.Parts...)
		} else {
			part.Parts = append(part.Parts, inner)
		}
	}
	return part
}

// textOfCall returns the string in a call of a function with nothing else.
func textOfCall(t *expr.Tree, function string) (string, bool) {
	if t.Kind != expr.TreeCall || len(t.Parts) != 2 {
		return "", false
	}
	name, _ := t.Parts[0].Name()
	text, ok := t.Parts[1].Value.(value.Str)
	return string(text), ok && name == function
}

// isChain reports whether t is comparisons in a row, as in 0 < a < 3.
func isChain(t *expr.Tree) bool {
	return t.Kind == expr.TreeOperator && t.Text == "and" && t.Parts[0].Span == t.Span
}

// rawText returns the source of t, in brackets if it cannot do without them everywhere.
func rawText(t *expr.Tree) string {
	text := unixRows(t.Content())
	tuple, _ := t.Value.(value.Tuple)
	if len(tuple) > 0 || t.Kind == expr.TreeAssign || !isOneLine(text) ||
		t.Kind == expr.TreeDisplay && (t.Text == "tuple" || t.Text == "generator") {
		return "(" + text + ")"
	}
	return text
}

// binding returns how tightly the raw text of t binds.
func binding(t *expr.Tree) int {
	switch {
	case t.Kind == expr.TreeFunction:
		return bindsLambda
	case t.Kind == expr.TreeChoice:
		return bindsConditional
	case isChain(t):
		return bindsComparison
	case t.Kind != expr.TreeOperator:
		return bindsOperand
	case t.Text == "**" || len(t.Parts) == 1 && t.Text != "not":
		return bindsSign
	case operators[t.Text] == 0:
		return bindsBits
	}
	return operators[t.Text]
}

// Script returns the part as an expression, with only the brackets that it needs.
func (p Part) Script() (string, error) { return p.operand(bindsConditional) }

// operand returns the part for a place that needs it to bind so tightly.
func (p Part) operand(needs int) (string, error) {
	text, binds, err := p.print()
	if binds < needs {
		text = "(" + text + ")"
	}
	return text, err
}

func (p Part) print() (text string, binds int, err error) {
	text = strings.TrimSpace(p.Text)
	switch p.Kind {
	case TextPart:
		return quote(p.Text), bindsOperand, nil
	case VisitedPart:
		if text == "" {
			err = errors.New("choose the scene that has been visited")
		}
		return "visited(" + quote(text) + ")", bindsOperand, err
	case NumberPart:
		if !number.MatchString(text) {
			return "", 0, fmt.Errorf("%q is not a number; write one such as 3 or 0.5", p.Text)
		}
		return leadingZeros.ReplaceAllString(text, "$1$2"), bindsSign, nil
	case ConstantPart:
		if !slices.Contains([]string{"True", "False", "None"}, text) {
			err = fmt.Errorf("%q is not True, False or None", p.Text)
		}
		return text, bindsOperand, err
	case VariablePart:
		return text, bindsOperand, checkVariable(text)
	case RawPart:
		tree, err := parse(expr.Dialect{}, text)
		if err != nil {
			return "", 0, err
		}
		return rawText(tree), binding(tree), nil
	}
	return p.printOperator()
}

var leadingZeros = regexp.MustCompile(`^(-?)0+(\d)`)

func (p Part) printOperator() (text string, binds int, err error) {
	operator, fits := p.Text, len(p.Parts) == 2
	var first, rest int // How much more tightly than the operator its operands must bind.
	switch binds = operators[operator]; p.Kind {
	case NotPart:
		operator, binds, fits = "not", bindsNot, len(p.Parts) == 1
	case AndPart, OrPart:
		operator, binds, fits = string(p.Kind), operators[string(p.Kind)], len(p.Parts) > 0
	case ComparePart:
		first, rest, fits = 1, 1, fits && binds == bindsComparison
	case ArithmeticPart:
		rest, fits = 1, fits && binds >= bindsSum
	default:
		return "", 0, fmt.Errorf("there is no kind of part called %q", p.Kind)
	}
	if !fits {
		return "", 0, fmt.Errorf("a part of the kind %q lacks its operator or a value", p.Kind)
	}
	operands := make([]string, len(p.Parts))
	for i, part := range p.Parts {
		if operands[i], err = part.operand(binds + first); err != nil {
			return "", 0, err
		}
		first = rest
	}
	return flag(p.Kind == NotPart, "not ") + strings.Join(operands, " "+operator+" "), binds, nil
}

// quote returns a string of Python. Go's escapes are among Python's.
func quote(text string) string { return strconv.QuoteToGraphic(strings.ToValidUTF8(text, "\uFFFD")) }

func checkVariable(name string) error {
	if name == "" {
		return errors.New("choose a variable")
	}
	if tree, err := parse(expr.Dialect{}, name); err == nil {
		if read, ok := tree.Name(); ok && read == name {
			return nil
		}
	}
	return fmt.Errorf("%q is not the name of a variable", name)
}

func samePart(a, b *Part) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Kind == b.Kind && a.Text == b.Text && slices.EqualFunc(a.Parts, b.Parts, func(a, b Part) bool { return samePart(&a, &b) })
}
