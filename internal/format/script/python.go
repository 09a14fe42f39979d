package script

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// This file finds where the Python within a statement ends. Package expr reads it.

// embed parses the Python at span, unless the line has failed already.
func embed[T any](r *reader, span diag.Span, parse func(diag.Span) (*T, *diag.Diagnostic)) *T {
	if r.failed {
		return nil
	}
	parsed, fault := parse(span)
	if fault != nil {
		r.failWith(fault)
		return nil
	}
	return parsed
}

// exprSince parses what has been read from start on. After an error it returns
// None, so that no required expression is ever nil.
func (r *reader) exprSince(start int) *expr.Expr {
	e := embed(r, r.since(start), r.python.ParseExpr)
	if e == nil {
		return expr.Constant(value.None)
	}
	if r.reads != nil {
		*r.reads = append(*r.reads, e)
	}
	return e
}

func constant(text string) *expr.Expr { return expr.Constant(value.Str(text)) }

// required parses what skip passes over, which must be something.
func (r *reader) required(what string, skip func()) *expr.Expr {
	start := r.pos
	if skip(); r.pos == start {
		r.expected(what)
	}
	return r.exprSince(start)
}

// simple reads a simple expression: operands joined by operators. It ends at a
// word that follows an operand, which is how clauses and properties are told apart.
func (r *reader) simple(what string) *expr.Expr { return r.required(what, r.skipSimple) }

// optional reads a simple expression if one comes next.
func (r *reader) optional() *expr.Expr {
	start := r.pos
	if r.skipSimple(); r.pos == start {
		return nil
	}
	return r.exprSince(start)
}

// simpleList reads simple expressions separated by commas.
func (r *reader) simpleList(what string) []*expr.Expr {
	list := []*expr.Expr{r.simple(what)}
	for r.accept(",") {
		if e := r.optional(); e != nil {
			list = append(list, e)
		}
	}
	return list
}

// tuple reads a simple expression, or several with commas as one tuple.
func (r *reader) tuple(what string) *expr.Expr {
	return r.required(what, func() {
		for r.skipSimple(); r.accept(","); {
			r.skipSimple()
		}
	})
}

// remainder reads the rest of the line as an expression.
func (r *reader) remainder(what string) *expr.Expr {
	return r.required(what, func() { r.moveTo(len(r.text)) })
}

// condition reads an expression up to a colon, or up to the word stop.
func (r *reader) condition(what, stop string) *expr.Expr {
	return r.required(what, func() { r.skipUntil(stop) })
}

func (r *reader) skipUntil(stop string) {
	for !r.atEnd() && r.peek() != ':' && !r.atClause(stop) {
		if !r.skipBrackets() {
			r.moveTo(int(r.tokenSpan().End))
		}
	}
}

// atClause reports whether word comes next, and is not a name in the expression.
// That matters for id, which Python does not reserve.
func (r *reader) atClause(word string) bool {
	defer r.backTo(r.mark())
	if word == "" || !r.keyword(word) {
		return false
	}
	return word != "id" || wordEnd(r.text, r.pos) > r.pos && !r.skipOperator() && r.peekWord() != "if"
}

func (r *reader) skipSimple() {
	for {
		for r.skipOperator() {
		}
		if !r.skipOperand() || !r.skipOperator() && !r.skipConditional() {
			return
		}
	}
}

// skipConditional passes over `if ... else`, and leaves an `if` that has no else.
func (r *reader) skipConditional() bool {
	before := r.mark()
	if r.keyword("if") {
		if r.skipUntil("else"); r.keyword("else") {
			return true
		}
	}
	r.backTo(before)
	return false
}

func (r *reader) skipOperator() bool {
	if r.atEnd() {
		return false
	}
	if strings.IndexByte("+-*/%&|^~<>=!", r.peek()) >= 0 {
		return r.accept("<=") || r.accept(">=") || r.accept("==") || r.accept("!=") ||
			r.peek() != '=' && r.peek() != '!' && r.accept(r.text[r.pos:r.pos+1])
	}
	return r.oneOf("and", "or", "not", "in", "is") != ""
}

// reserved are the words that never start an operand.
var reserved = []string{"as", "at", "else", "if", "in", "return", "while", "with"}

// stringPrefixes are the words that belong to a Python string right after them.
var stringPrefixes = []string{"", "r", "u", "f", "b", "ur", "rf", "fr", "rb", "br"}

// skipOperand passes over a name, a literal or brackets, and the fields, calls
// and indices after it.
func (r *reader) skipOperand() bool {
	word := r.peekWord()
	switch after := r.pos + len(word); {
	case isQuote(byteAt(r.text, after)) && slices.Contains(stringPrefixes, word):
		end, _ := stringEnd(r.text, after)
		r.moveTo(end)
	case word != "":
		if slices.Contains(reserved, word) {
			return false
		}
		r.moveTo(after)
	case !r.skipNumber() && !r.skipBrackets():
		return false
	}
	for more := true; more; {
		more = r.skipField() || r.skipBrackets()
	}
	return true
}

func (r *reader) skipField() bool {
	before := r.mark()
	if r.accept(".") && r.peekWord() != "" {
		return r.accept(r.peekWord())
	}
	r.backTo(before)
	return false
}

func (r *reader) skipNumber() bool {
	digits := func(i int) int {
		for isDigit(byteAt(r.text, i)) || i > r.pos && byteAt(r.text, i) == '_' {
			i++
		}
		return i
	}
	end := digits(r.pos)
	if byteAt(r.text, end) == '.' && (end > r.pos || isDigit(byteAt(r.text, end+1))) {
		end = digits(end + 1)
	}
	if end == r.pos {
		return false
	}
	switch letter, next := byteAt(r.text, end)|0x20, byteAt(r.text, end+1); {
	case letter == 'e' && (isDigit(next) || next == '+' || next == '-'):
		end = digits(end + 2)
	case r.text[r.pos:end] == "0" && (letter == 'x' || letter == 'o' || letter == 'b'):
		end = wordEnd(r.text, end)
	}
	r.moveTo(end)
	return true
}

// skipBrackets passes over an opening bracket and all up to its partner.
func (r *reader) skipBrackets() bool {
	if c := r.peek(); c != '(' && c != '[' && c != '{' {
		return false
	}
	for depth := 0; !r.atEnd(); {
		switch r.peek() {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
		if r.moveTo(int(r.tokenSpan().End)); depth == 0 {
			break
		}
	}
	return true
}

// inBrackets parses what lies in the round brackets that come next, if any do.
func inBrackets[T any](r *reader, parse func(diag.Span) (*T, *diag.Diagnostic)) *T {
	if r.peek() != '(' {
		return nil
	}
	start := r.pos + 1
	r.skipBrackets()
	return embed(r, r.src.Span(start, r.last-1), parse)
}

func (r *reader) arguments() *expr.Args    { return inBrackets(r, r.python.ParseArgs) }
func (r *reader) parameters() *expr.Params { return inBrackets(r, r.python.ParseParams) }

// lineOfCode reads the rest of the line as Python statements.
func (r *reader) lineOfCode() *expr.Block {
	if r.atEnd() {
		r.expected("the Python after the $")
	}
	span := r.restSpan()
	r.moveTo(len(r.text))
	return embed(r, span, r.python.ParseBlock)
}

// blockOfCode reads the colon and the block of a python statement.
func (r *reader) blockOfCode() *expr.Block {
	r.open("a python block")
	r.script.PythonBlocks = append(r.script.PythonBlocks, r.span())
	lines := r.takeBlock().code()
	if len(lines) == 0 || slices.ContainsFunc(lines, func(l Line) bool { return l.Broken }) {
		r.failed = true
		return nil
	}
	return embed(r, r.src.Span(int(lines[0].Start), int(lines[len(lines)-1].CodeEnd)), r.python.ParseBlock)
}

func (r *reader) screenPython(at story.NodeAt, code *expr.Block) *story.ScreenPython {
	if code != nil && code.Unsupported() != nil {
		r.script.ScreenNeeds.Add(code.Unsupported())
	}
	return &story.ScreenPython{NodeAt: at, Code: code}
}

func (r *reader) dollar() { r.emit(&story.Python{At: r.at(), Code: r.lineOfCode()}) }

func (r *reader) pythonBlock() {
	s, early := &story.Python{At: r.at(), Block: true}, false
	r.clauses(func(word string) {
		switch word {
		case "early":
			early = true
		case "hide":
			s.Hide = true
		case "in":
			if name := r.variable("the name of a store"); name != "store" {
				s.Store = name
			}
		}
	}, "early", "hide", "in")
	r.python.Store = s.Store
	s.Code = r.blockOfCode()
	r.python.Store = ""
	if early {
		r.define(&story.InitBlock{Init: story.Init{Span: s.Span, Priority: earlyPriority}, Body: story.Block{s}})
	} else {
		r.emit(s)
	}
}
