package novella

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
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
func Var(name string) Expr { return Expr(identifier("a variable", name)) }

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
func (e Expr) Eq(v any) Expr { return e.binary("==", v) }

// Ne is e != v.
func (e Expr) Ne(v any) Expr { return e.binary("!=", v) }

// Lt is e < v.
func (e Expr) Lt(v any) Expr { return e.binary("<", v) }

// Le is e <= v.
func (e Expr) Le(v any) Expr { return e.binary("<=", v) }

// Gt is e > v.
func (e Expr) Gt(v any) Expr { return e.binary(">", v) }

// Ge is e >= v.
func (e Expr) Ge(v any) Expr { return e.binary(">=", v) }

// Contains holds when the list, dict or text e contains v.
func (e Expr) Contains(v any) Expr { return Value(v).binary("in", e) }

// Plus is e + v.
func (e Expr) Plus(v any) Expr { return e.binary("+", v) }

// Minus is e - v.
func (e Expr) Minus(v any) Expr { return e.binary("-", v) }

// binding is how tightly an expression holds together.
type binding int

const (
	loose binding = iota
	disjunction
	conjunction
	negation
	comparison
	bitwise
	sum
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
	case "|", "^", "&", "<<", ">>":
		return bitwise
	case "+", "-":
		return sum
	case "*", "/", "//", "%", "**", "~":
		return atom // Nothing that is built here binds more tightly.
	}
	return comparison
}

func (e Expr) binary(operator string, v any) Expr {
	left := bindingOf(operator)
	right := left + 1
	if left == comparison {
		left++ // In Python, a < b < c is a chain.
	}
	return Expr(e.operand(left) + " " + operator + " " + Value(v).operand(right))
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

// Arg is an argument with a name.
type Arg struct {
	Name  string
	Value any
}

// Named returns an argument that is passed by name, as in greet(times=2). It may
// stand wherever a function takes args.
func Named(name string, v any) Arg { return Arg{name, v} }

// arguments returns the brackets of a call, or nothing if there are no arguments.
func arguments(args []any) string {
	if len(args) == 0 {
		return ""
	}
	return "(" + listed(args, func(v any) string {
		if named, ok := v.(Arg); ok {
			return identifier("an argument", named.Name) + "=" + literal(named.Value)
		}
		return literal(v)
	}) + ")"
}

// literal returns the expression for a Go value.
func literal(v any) string { return literalOf(reflect.ValueOf(v), 0) }

// maxNesting is within what the parser reads, and ends a slice that holds itself.
const maxNesting = 50

func literalOf(v reflect.Value, depth int) string {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if s, ok := scalar(v); ok {
		return scalarLiteral(s)
	}
	if depth > maxNesting {
		return mistake("the value is nested more than %d deep", maxNesting)
	}
	var items []string
	switch v.Kind() {
	case reflect.String:
		if e, ok := v.Interface().(Expr); ok {
			return e.code()
		}
		return quoted(v.String()) // It is not UTF-8.
	case reflect.Slice, reflect.Array, reflect.Map:
		for key, item := range v.Seq2() {
			text := literalOf(item, depth+1)
			if mistakeIn(text) != "" {
				return text
			}
			if v.Kind() == reflect.Map {
				text = literalOf(key, depth+1) + ": " + text
			}
			items = append(items, text)
		}
	default:
		if v.CanUint() {
			return mistake("%d is too large for a story's numbers", v.Uint())
		}
		return mistake("a story has no value for a %s: give nil, a bool, a number, a string, a slice, a map or an Expr", v.Type())
	}
	if v.Kind() == reflect.Map {
		slices.Sort(items) // The story must be the same on every run.
		return "{" + strings.Join(items, ", ") + "}"
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// scalar converts a value that has no parts and needs no evaluation.
func scalar(v reflect.Value) (value.Value, bool) {
	switch {
	case !v.IsValid():
		return value.None, true
	case v.Type() == reflect.TypeFor[time.Duration]():
		return value.Float(time.Duration(v.Int()).Seconds()), true
	case v.Kind() == reflect.Bool:
		return value.Bool(v.Bool()), true
	case v.Kind() == reflect.String:
		return value.Str(v.String()), v.Type() != reflect.TypeFor[Expr]() && utf8.ValidString(v.String())
	case v.CanInt():
		return value.Int(v.Int()), true
	case v.CanUint():
		return value.Int(v.Uint()), v.Uint() <= math.MaxInt64
	case v.CanFloat():
		return value.Float(v.Float()), true
	}
	return nil, false
}

func scalarLiteral(v value.Value) string {
	text := (*value.Heap)(nil).Repr(v)
	switch v := v.(type) {
	case value.Str:
		return strconv.Quote(string(v)) // Python reads each of Go's escapes alike.
	case value.Int:
		if v == math.MinInt64 {
			return "(-9223372036854775807 - 1)" // Its digits alone are too large.
		}
	case value.Float:
		if f := float64(v); math.IsInf(f, 0) || math.IsNaN(f) {
			return `float("` + text + `")`
		}
	}
	return text
}

// Escape returns text that the player reads exactly as it is given, with no
// variable filled in and no tag obeyed.
func Escape(text string) string {
	// Screens do not read %% as dialogue does, so an empty tag breaks up a format.
	return strings.NewReplacer("[", "[[", "{", "{{", "%", "%{#}").Replace(text)
}
