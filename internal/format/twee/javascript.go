package twee

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/format/emit"
)

// jsHelpers are what a translated expression calls where Python's own rules differ.
var jsHelpers = []string{
	`define js.text = lambda v, name=None: (("{" + name + "}" if name else "undefined") if v is None else str(v).lower() if isinstance(v, bool) else str(int(v)) if isinstance(v, float) and v % 1 == 0 else ",".join(js.text(item) for item in v) if isinstance(v, list) else "NaN" if v != v else str(v))`,
	`define js.number = lambda v: (v if isinstance(v, (int, float)) else float("nan") if not isinstance(v, str) else 0 if not v.strip() else float(v) if v.strip().replace("-", "", v.strip()[0] == "-").replace(".", "", 1).isdigit() else float("nan"))`,
	`define js.add = lambda a, b: (js.text(a) + js.text(b) if isinstance(a, (str, list)) or isinstance(b, (str, list)) else js.number(a) + js.number(b))`,
	`define js.remainder = lambda a, b: (a % abs(b) if a >= 0 else -(-a % abs(b)))`,
	`define js.order = lambda a, b: ((a > b) - (a < b) if isinstance(a, str) and isinstance(b, str) else js.number(a) - js.number(b))`,
	`define js.truth = lambda v: (isinstance(v, (list, dict)) or bool(v) and v == v)`,
	`define js.get = lambda v, key: (v.get(js.text(key)) if isinstance(v, dict) else v[int(key)] if v is not None and isinstance(key, (int, float)) and 0 <= key < len(v) else None)`,
}

// code is an expression of Python. Any but a name, a literal or a call is in brackets.
type code struct {
	text string
	kind kind
	path string // Of a dotted name that has not been resolved yet.
}

type kind uint8

const (
	anyKind kind = iota
	numberKind
	textKind
	truthKind
)

func (c code) asNumber() string {
	if c.kind == numberKind {
		return c.text
	}
	return "js.number(" + c.text + ")"
}

func (c code) asTruth() string {
	if c.kind == truthKind || c.kind == textKind {
		return c.text
	}
	return "js.truth(" + c.text + ")"
}

// constant returns the text of a string literal.
func (c code) constant() (string, bool) {
	text, err := strconv.Unquote(c.text)
	return text, err == nil
}

// translator turns an expression of JavaScript into Python. It keeps its first error.
type translator struct {
	rest, token string
	depth, work int
	err         error
	resolve     func(path string) (code, error)
}

// The limits of one expression.
const (
	maxNesting = 40
	maxTokens  = 2000
)

var jsToken = regexp.MustCompile(`^(?:[\pL_$][\pL\d_$]*|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|` +
	`[=!]==?|[<>]=?|&&|\|\||=>|\+\+|--|\*\*|(?s:.))`)

func newTranslator(text string, resolve func(string) (code, error)) *translator {
	t := &translator{rest: text, resolve: resolve}
	t.next()
	return t
}

func (t *translator) next() (taken string) {
	if t.work++; t.work > maxTokens {
		t.failf("it has more than %d parts", maxTokens)
	}
	taken, t.rest = t.token, strings.TrimSpace(t.rest)
	t.token = jsToken.FindString(t.rest)
	t.rest = t.rest[len(t.token):]
	return taken
}

func (t *translator) failf(format string, args ...any) {
	t.err, t.token, t.rest = cmp.Or(t.err, fmt.Errorf(format, args...)), "", ""
}

func (t *translator) unexpected() {
	if t.token == "" {
		t.failf("it ends too soon")
	}
	t.failf("it cannot have %s there", t.token)
}

func (t *translator) take(token string) bool {
	if t.token != token {
		return false
	}
	t.next()
	return true
}

func (t *translator) expect(token string) {
	if !t.take(token) {
		t.unexpected()
	}
}

// whole reads all that is left as one expression.
func (t *translator) whole() code {
	c := t.expression()
	t.take(";")
	t.expect("")
	return c
}

func (t *translator) expression() code {
	c := t.binary(0)
	if !t.take("?") {
		return c
	}
	t.depth++
	yes := t.expression()
	t.expect(":")
	no := t.expression()
	t.depth--
	return code{text: "(" + yes.text + " if " + c.asTruth() + " else " + no.text + ")", kind: shared(yes, no)}
}

func shared(a, b code) kind {
	if a.kind == b.kind {
		return a.kind
	}
	return anyKind
}

var precedence = [][]string{{"||"}, {"&&"}, {"===", "!==", "==", "!="}, {"<", "<=", ">", ">="}, {"+", "-"}, {"*", "/", "%"}, {"**"}}

func (t *translator) binary(level int) code {
	if level == len(precedence) {
		return t.unary()
	}
	left := t.binary(level + 1)
	for slices.Contains(precedence[level], t.token) {
		operator := t.next()
		if operator == "**" { // It alone groups from the right.
			return combine(left, operator, t.binary(level))
		}
		left = combine(left, operator, t.binary(level+1))
	}
	return left
}

func combine(a code, operator string, b code) code {
	infix := func(a, operator, b string, k kind) code {
		return code{text: "(" + a + " " + operator + " " + b + ")", kind: k}
	}
	numeric := a.kind == numberKind || b.kind == numberKind
	switch operator {
	case "||":
		return infix(a.text, "or", b.text, shared(a, b))
	case "&&":
		return infix(a.text, "and", b.text, shared(a, b))
	case "===", "!==", "==", "!=":
		if numeric && len(operator) == 2 {
			return infix(a.asNumber(), operator, b.asNumber(), truthKind)
		}
		return infix(a.text, operator[:2], b.text, truthKind)
	case "<", "<=", ">", ">=":
		if numeric {
			return infix(a.asNumber(), operator, b.asNumber(), truthKind)
		}
		return infix("js.order("+a.text+", "+b.text+")", operator, "0", truthKind)
	case "+":
		if k := shared(a, b); k == numberKind || k == textKind {
			return infix(a.text, "+", b.text, k)
		}
		return code{text: "js.add(" + a.text + ", " + b.text + ")"}
	case "%":
		return code{text: "js.remainder(" + a.asNumber() + ", " + b.asNumber() + ")", kind: numberKind}
	}
	return infix(a.asNumber(), operator, b.asNumber(), numberKind)
}

func (t *translator) unary() code {
	if t.depth++; t.depth > maxNesting {
		t.failf("it is nested more than %d deep", maxNesting)
		return code{}
	}
	defer func() { t.depth-- }()
	switch {
	case t.take("!"):
		return code{text: "(not " + t.unary().asTruth() + ")", kind: truthKind}
	case t.take("-"):
		return code{text: "(-" + t.unary().asNumber() + ")", kind: numberKind}
	case t.take("+"):
		return code{text: t.unary().asNumber(), kind: numberKind}
	}
	return t.settle(t.members(t.primary()))
}

// settle resolves a dotted name.
func (t *translator) settle(c code) code {
	if c.path == "" {
		return c
	}
	c, err := t.resolve(c.path)
	if err != nil {
		t.failf("%w", err)
	}
	return c
}

var jsName = regexp.MustCompile(`^[\pL_$][\pL\d_$]*$`)

func (t *translator) name() string {
	if !jsName.MatchString(t.token) {
		t.unexpected()
	}
	return t.next()
}

func (t *translator) members(c code) code {
	for {
		switch {
		case t.take("["):
			c = code{text: "js.get(" + t.settle(c).text + ", " + t.expression().text + ")"}
			t.expect("]")
		case !t.take("."):
			return c
		default:
			c = t.member(c, t.name())
		}
	}
}

func (t *translator) member(c code, name string) code {
	switch {
	case t.take("("):
		return t.method(c, name, t.list(")"))
	case name == "length":
		return code{text: "len(" + t.settle(c).text + ")", kind: numberKind}
	case c.path != "":
		return code{path: c.path + "." + name}
	}
	return code{text: "js.get(" + c.text + ", " + emit.Literal(name) + ")"}
}

// methods holds each that can be translated, by its name and its number of
// arguments. @ stands for the receiver, and # for the arguments.
var methods = map[string]code{
	"includes/1": {text: "(# in @)", kind: truthKind}, "concat/1": {text: "(@ + #)"},
	"startsWith/1": {text: "@.startswith(#)", kind: truthKind}, "endsWith/1": {text: "@.endswith(#)", kind: truthKind},
	"toUpperCase/0": {text: "@.upper()", kind: textKind}, "toLowerCase/0": {text: "@.lower()", kind: textKind},
	"trim/0": {text: "@.strip()", kind: textKind}, "toString/0": {text: "js.text(@)", kind: textKind},
	"join/1": {text: "#.join(map(js.text, @))", kind: textKind},

	"Math.floor/1": {text: "int(# // 1)"}, "Math.ceil/1": {text: "(-int(-# // 1))"}, "Math.round/1": {text: "int((# + 0.5) // 1)"},
	"Math.abs/1": {text: "abs(#)"}, "Math.min/2": {text: "min(#)"}, "Math.max/2": {text: "max(#)"},
	"Math.pow/2": {text: "pow(#)"}, "Math.sqrt/1": {text: "(# ** 0.5)"}, "Math.random/0": {text: "random()"},
}

func (t *translator) method(receiver code, name string, arguments []code) code {
	texts, math := make([]string, len(arguments)), receiver.path == "Math"
	for i, a := range arguments {
		if texts[i] = a.text; math {
			texts[i] = a.asNumber()
		}
	}
	if math {
		name = "Math." + name
	} else {
		receiver = t.settle(receiver)
	}
	c, ok := methods[name+"/"+strconv.Itoa(len(arguments))]
	if !ok {
		t.failf("there is no %s() with %d arguments", name, len(arguments))
	} else if math {
		c.kind = numberKind
	}
	c.text = strings.NewReplacer("@", receiver.text, "#", strings.Join(texts, ", ")).Replace(c.text)
	return c
}

func (t *translator) list(end string) (items []code) {
	for t.err == nil && !t.take(end) {
		if items = append(items, t.expression()); t.token != end {
			t.expect(",")
		}
	}
	return items
}

func joined(items []code) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.text
	}
	return strings.Join(texts, ", ")
}

var jsConstants = map[string]code{
	"true": {text: "True", kind: truthKind}, "false": {text: "False", kind: truthKind},
	"null": {text: "None"}, "undefined": {text: "None"},
}

func (t *translator) primary() code {
	if c, ok := jsConstants[t.token]; ok {
		t.next()
		return c
	}
	n, err := strconv.ParseFloat(t.token, 64)
	switch {
	case jsName.MatchString(t.token):
		return code{path: t.next()}
	case len(t.token) > 1 && strings.ContainsAny(t.token[:1], `'"`):
		return code{text: emit.Literal(unquote(t.next())), kind: textKind}
	case err == nil:
		t.next()
		return code{text: strconv.FormatFloat(n, 'g', 15, 64), kind: numberKind}
	case t.take("("):
		defer t.expect(")")
		return t.expression()
	case t.take("["):
		return code{text: "[" + joined(t.list("]")) + "]"}
	case t.take("{"):
		return t.object()
	}
	t.unexpected()
	return code{}
}

func (t *translator) object() code {
	var pairs []code
	for t.err == nil && !t.take("}") {
		key := t.next()
		if len(key) > 1 && strings.ContainsAny(key[:1], `'"`) {
			key = unquote(key)
		}
		t.expect(":")
		if pairs = append(pairs, code{text: emit.Literal(key) + ": " + t.expression().text}); t.token != "}" {
			t.expect(",")
		}
	}
	return code{text: "{" + joined(pairs) + "}"}
}

var jsEscape = regexp.MustCompile(`\\(?:u[[:xdigit:]]{4}|x[[:xdigit:]]{2}|.)`)

func unquote(token string) string {
	return jsEscape.ReplaceAllStringFunc(token[1:len(token)-1], func(escape string) string {
		if len(escape) > 2 && (escape[1] == 'u' || escape[1] == 'x') {
			return html.UnescapeString("&#x" + escape[2:] + ";")
		}
		return cmp.Or(map[string]string{"n": "\n", "t": "\t"}[escape[1:]], escape[1:])
	})
}

var errLookup = errors.New("a story cannot read the clock or the browser")
