package novella

import (
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/format/emit"
	"github.com/novella-vn/novella/internal/value"
)

// Expr is an expression of the script language: a condition, a transition, a
// position, a speaker. Write it as a constant, or build it from parts; these are
// the same:
//
//	If("gold >= 3 and not raining", ...)
//	If(And(Var("gold").Ge(3), Not(Var("raining"))), ...)
//
// An Expr is code. To put text from elsewhere in one, use [Value].
type Expr string

// Var is the variable of a name.
func Var(name string) Expr {
	if emit.IsKeyword(name) {
		return Expr(mistake("%q cannot name a variable: it is a word of Python", name))
	}
	return Expr(identifier("a variable", name))
}

// Value is a Go value as an expression.
func Value(v any) Expr { return Expr(literal(v)) }

// Visited holds once this playthrough has reached a label.
func Visited(label string) Expr { return Expr("visited(" + literal(label) + ")") }

// Not holds when e does not.
func Not(e Expr) Expr { return Expr("not " + e.operand(negation)) }

// And holds when every condition does.
func And(conditions ...Expr) Expr { return chain(conditions, " and ", conjunction, "True") }

// Or holds when any condition does.
func Or(conditions ...Expr) Expr { return chain(conditions, " or ", disjunction, "False") }

// Eq is e == v.
func (e Expr) Eq(v any) Expr { return e.compare("==", v) }

// Ne is e != v.
func (e Expr) Ne(v any) Expr { return e.compare("!=", v) }

// Lt is e < v.
func (e Expr) Lt(v any) Expr { return e.compare("<", v) }

// Le is e <= v.
func (e Expr) Le(v any) Expr { return e.compare("<=", v) }

// Gt is e > v.
func (e Expr) Gt(v any) Expr { return e.compare(">", v) }

// Ge is e >= v.
func (e Expr) Ge(v any) Expr { return e.compare(">=", v) }

// Contains holds when the list, dict or text e contains v.
func (e Expr) Contains(v any) Expr { return Value(v).compare("in", e) }

// binding is how tightly an expression holds together.
type binding int

const (
	loose binding = iota
	disjunction
	conjunction
	negation
	comparison
	arithmetic
	atom
)

func bindingOf(operator string) binding {
	switch operator {
	case "or":
		return disjunction
	case "and":
		return conjunction
	case "not":
		return negation
	case "|", "^", "&", "<<", ">>", "+", "-", "*", "/", "//", "%", "**", "~":
		return arithmetic
	}
	return comparison
}

// compare brackets a comparison on either side, since in Python a < b < c is a chain.
func (e Expr) compare(operator string, v any) Expr {
	return Expr(e.operand(arithmetic) + " " + operator + " " + Value(v).operand(arithmetic))
}

func chain(terms []Expr, operator string, least binding, empty Expr) Expr {
	if len(terms) == 0 {
		return empty
	}
	parts := make([]string, len(terms))
	for i, term := range terms {
		parts[i] = term.operand(least)
	}
	return Expr(strings.Join(parts, operator))
}

// dialect is the Python of .novella files.
var dialect = expr.Dialect{LowercaseConstants: true}

// parse returns e, or else nil and its mistake.
func (e Expr) parse() (*expr.Expr, string) {
	if strings.Contains(string(e), mistakeMark) {
		return nil, mistake("%s", mistakeIn(string(e)))
	}
	if strings.TrimSpace(string(e)) == "" {
		return nil, mistake("an expression is needed, and this one is empty")
	}
	parsed, fault := dialect.ParseExpr(diag.NewSource("", string(e)).Whole())
	if fault != nil {
		return nil, mistake("in the expression %q: %s", string(e), fault.Message)
	}
	return parsed, ""
}

// operand returns e on one line, in brackets if it binds less tightly than least.
func (e Expr) operand(least binding) string {
	parsed, problem := e.parse()
	if parsed == nil {
		return problem
	}
	binds := atom
	switch tree := parsed.Tree(); tree.Kind {
	case expr.TreeOperator:
		binds = bindingOf(tree.Text)
	case expr.TreeLiteral, expr.TreeDisplay:
		if _, isTuple := tree.Value.(value.Tuple); isTuple || tree.Text == "tuple" {
			binds = loose
		}
	case expr.TreeGlobal, expr.TreeAttribute, expr.TreeIndex, expr.TreeCall:
	default:
		binds = loose
	}
	text := parsed.String()
	if binds < least && !isBracketed(text) {
		return "(" + text + ")"
	}
	return text
}

// isBracketed tells (a or b) from (a) or (b).
func isBracketed(text string) bool {
	if text[0] != '(' || text[len(text)-1] != ')' {
		return false
	}
	inner, _ := Expr(text[1 : len(text)-1]).parse()
	return inner != nil
}

// code returns e as a statement holds it.
func (e Expr) code() string { return e.operand(disjunction) }
