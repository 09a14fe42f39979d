package angelscript

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
)

// form says what a node is, and so what its parts are. An optional part may be nil.
type form uint8

const (
	// Declarations.
	functionForm  form = iota // Its body, then its parameters. text is its name, typ its result.
	eventForm                 // Its body. text is Name.Type.
	enumForm                  // A declareForm for each name.
	declareForm               // Its first value, if any. text is its name.
	variablesForm             // A declareForm for each.

	// Statements. Any expression is one too.
	blockForm
	ifForm     // Condition, then, else.
	loopForm   // Start, condition, body, steps. text is its keyword.
	switchForm // Subject, then cases.
	caseForm   // Constant (nil for default), then statements.
	jumpForm   // text is break, continue or return, which may have a value.

	// Expressions.
	numberForm
	textForm
	wordForm // true, false or null.
	nameForm
	variableForm // $text, of its part if it has one.
	prefixForm
	postfixForm
	binaryForm
	assignForm
	choiceForm
	memberForm
	indexForm
	callForm   // Arguments. text is the function.
	methodForm // Receiver, then arguments.
	makeForm   // The arguments that make a typ.
	listForm
)

type node struct {
	diag.Span
	form   form
	text   string
	parts  []*node
	height int

	typ      typ
	constant bool   // Declared const.
	passing  string // Of a parameter: "", "in", "out" or "inout".
}

// maxHeight bounds how deep statements and expressions lie within each other.
const maxHeight = 1000

type parser struct {
	tokens []token
	at     int
	depth  int
	faults diag.List
}

// refusal is the panic that carries a fault, or nil if it has been reported, to the nearest attempt.
type refusal struct{ fault *diag.Diagnostic }

func refuse(at diag.Span, code, format string, args ...any) {
	panic(refusal{diag.Errorf(at, code, format, args...)})
}

// attempt does some work, and reports whether it ended without a refusal.
func attempt(faults *diag.List, work func()) (ok bool) {
	defer func() {
		if cause := recover(); cause != nil {
			r, refused := cause.(refusal)
			if !refused {
				panic(cause)
			}
			faults.Add(r.fault)
		}
	}()
	work()
	return true
}

func parse(source *diag.Source) ([]*node, diag.List) {
	tokens, faults := lex(source)
	if len(faults) > 0 {
		return nil, faults
	}
	p := &parser{tokens: tokens}
	var declarations []*node
	for p.peek(0).kind != endToken {
		declarations = append(declarations, p.recovering(p.declaration))
	}
	return declarations, p.faults
}

// recovering parses one statement or declaration, or reports it and passes over the rest of it.
func (p *parser) recovering(parse func() *node) (n *node) {
	start, depth := p.at, p.depth
	if attempt(&p.faults, func() { n = parse() }) {
		return n
	}
	failed, braces, brackets := p.at, 0, 0
	if p.depth = depth; len(p.faults) >= maxFaults || depth >= maxHeight/2 || p.peek(0).kind == endToken {
		p.at = len(p.tokens) - 1
		return nil
	}
	for p.at = start; p.peek(0).kind != endToken && (braces > 0 || !p.is("}") || p.at == start); {
		t := p.take()
		if t.kind != markToken {
			continue
		}
		braces += strings.Count(t.text, "{") - strings.Count(t.text, "}")
		brackets += strings.Count(t.text, "(") - strings.Count(t.text, ")")
		ends := t.text == "}" || t.text == ";" && (brackets <= 0 || p.tokens[start].text != "for")
		if p.at > failed && braces <= 0 && ends && !p.is("else") {
			break
		}
	}
	return nil
}

func (p *parser) peek(ahead int) token { return p.tokens[min(p.at+ahead, len(p.tokens)-1)] }

func (p *parser) take() token {
	t := p.peek(0)
	p.at = min(p.at+1, len(p.tokens)-1)
	return t
}

func (t token) is(marks ...string) bool { return t.kind == markToken && slices.Contains(marks, t.text) }

func (p *parser) is(marks ...string) bool { return p.peek(0).is(marks...) }

func (p *parser) accept(mark string) bool {
	found := p.is(mark)
	if found {
		p.take()
	}
	return found
}

func (p *parser) expect(mark string) {
	if !p.accept(mark) {
		p.expected(mark)
	}
}

func (p *parser) expected(what string) {
	switch t := p.peek(0); {
	case t.is(strings.Fields(foreignWords)...):
		refuse(t.Span, codeUnsupported, "object scripts do not have AngelScript's %q", t.text)
	case what == ";":
		end := p.tokens[p.at-1].Span
		end.Start = end.End
		panic(refusal{&diag.Diagnostic{Span: end, Code: codeSyntax, Message: "expected ; here", Fix: &diag.Fix{Span: end, Text: ";"}}})
	case t.kind == endToken:
		refuse(p.tokens[max(p.at-1, 0)].Span, codeSyntax, "expected %s after this, but the file ends", what)
	default:
		refuse(t.Span, codeSyntax, "expected %s, not %.40s", what, t.Content())
	}
}

func (p *parser) name(what string) token {
	if p.peek(0).kind != nameToken {
		p.expected(what)
	}
	return p.take()
}

// node returns what reaches from start to the last token taken.
func (p *parser) node(f form, start diag.Span, text string, parts ...*node) *node {
	start.End = max(start.End, p.tokens[max(p.at-1, 0)].End)
	n := &node{Span: start, form: f, text: text, parts: parts}
	for _, part := range parts {
		if part != nil {
			n.height = max(n.height, part.height+1)
		}
	}
	p.limit(n.height)
	return n
}

func (p *parser) limit(height int) {
	if height > maxHeight {
		at := p.peek(0).Span
		p.at = len(p.tokens) - 1
		refuse(at, codeSyntax, "this is nested more than %d levels deep", maxHeight)
	}
}

// descend counts a level of recursion, and returns what ends it.
func (p *parser) descend() func() {
	p.depth++
	p.limit(p.depth)
	return func() { p.depth-- }
}

// separated parses items with commas between them, and the mark that ends them.
func (p *parser) separated(end string, item func() *node) (items []*node) {
	for !p.is(end) {
		if items = append(items, item()); !p.accept(",") {
			break
		}
	}
	p.expect(end)
	return items
}

func (p *parser) declaration() *node {
	start := p.peek(0)
	switch {
	case p.accept(";"):
		return nil
	case start.kind == nameToken && start.text == "event" && !p.peek(2).is("=", ";", "("):
		p.take()
		object := p.name("the name of an object")
		p.expect(".")
		n := p.node(eventForm, object.Span, object.text+"."+p.name("the name of an event").text)
		if p.is("(") {
			refuse(p.peek(0).Span, codeSyntax, "an event has no brackets: its arguments are sender and, for OnUpdate, elapsed")
		}
		n.parts = []*node{p.block()}
		return n
	case p.accept("enum"):
		name := p.name("the name of the enum")
		p.expect("{")
		return p.node(enumForm, name.Span, name.text, p.separated("}", func() *node { return p.declarator(tInt, true) })...)
	case start.kind != nameToken && !start.is("const"):
		p.expected("a function, a variable or an event")
	}
	constant, t := p.accept("const"), p.typ()
	if !p.atFunction() {
		return p.variables(t, constant)
	}
	n := p.signature(t)
	n.parts[0] = p.block()
	return n
}

// atFunction tells `T f(int a) {` from the variable `T v(1, 2);`.
func (p *parser) atFunction() bool {
	if !p.peek(1).is("(") {
		return false
	}
	ahead := 2
	for !p.peek(ahead).is("{", ";") && p.peek(ahead).kind != endToken {
		ahead++
	}
	return !p.peek(ahead).is(";") || p.atVariables(2)
}

// signature parses a function's name and parameters.
func (p *parser) signature(result typ) *node {
	name := p.name("the name of a function")
	n := p.node(functionForm, name.Span, name.text, nil)
	p.expect("(")
	if p.peek(0).text == "void" && p.peek(1).is(")") {
		p.take()
	}
	n.typ, n.parts = result, append(n.parts, p.separated(")", p.parameter)...)
	return n
}

func (p *parser) parameter() *node {
	constant, t, passing := p.accept("const"), p.typ(), ""
	if p.accept("&") {
		if passing = "inout"; slices.Contains([]string{"in", "out", "inout"}, p.peek(0).text) {
			passing = p.take().text
		}
	}
	n := &node{Span: p.peek(0).Span, form: declareForm, typ: t, constant: constant}
	if !p.is(",", ")") {
		n = p.declarator(t, constant)
	}
	n.passing = passing
	return n
}

func (p *parser) typ() typ {
	defer p.descend()()
	name := p.name("a type").text
	t := typ(strings.TrimSuffix(name, "32"))
	if t != tInt && t != tUint {
		t = typ(name)
	}
	if t == "array" {
		p.expect("<")
		t = p.typ() + "[]"
		if closing := &p.tokens[p.at]; closing.is(">>", ">>>") {
			closing.text = closing.text[1:]
		} else {
			p.expect(">")
		}
	}
	for {
		if p.limit(strings.Count(string(t), "[")); p.accept("@") {
			t += "@"
		} else if p.is("[") && p.peek(1).is("]") {
			p.at, t = p.at+2, t+"[]"
		} else {
			return t
		}
		p.limit(strings.Count(string(t), "@"))
	}
}

func (p *parser) atVariables(ahead int) bool {
	first, second := p.peek(ahead), p.peek(ahead+1)
	return first.is("const") || first.kind == nameToken && (second.kind == nameToken || second.is("@") ||
		second.is("[") && p.peek(ahead+2).is("]") || first.text == "array" && second.is("<"))
}

func (p *parser) variables(t typ, constant bool) *node {
	start, declared := p.peek(0).Span, []*node{p.declarator(t, constant)}
	for p.accept(",") {
		declared = append(declared, p.declarator(t, constant))
	}
	p.expect(";")
	return p.node(variablesForm, start, "", declared...)
}

func (p *parser) declarator(t typ, constant bool) *node {
	name := p.name("a name")
	n := &node{Span: name.Span, form: declareForm, text: name.text, typ: t, constant: constant, parts: []*node{nil}}
	if p.accept("=") {
		n.parts[0] = p.expression()
	} else if p.is("(") {
		n.parts[0] = p.made(name.Span, t)
	}
	return n
}

func (p *parser) block() *node {
	start := p.peek(0).Span
	p.expect("{")
	statements := p.statements("}")
	if !p.accept("}") {
		if len(p.faults) > 0 {
			panic(refusal{}) // Recovery has probably taken it.
		}
		refuse(start, codeSyntax, "this { has no } to end it")
	}
	return p.node(blockForm, start, "", statements...)
}

func (p *parser) statements(until ...string) (statements []*node) {
	for !p.is(until...) && p.peek(0).kind != endToken {
		statements = append(statements, p.recovering(p.statementOrVariables))
	}
	return statements
}

func (p *parser) statementOrVariables() *node {
	if !p.atVariables(0) {
		return p.statement()
	}
	constant := p.accept("const")
	return p.variables(p.typ(), constant)
}

func (p *parser) bracketed() *node {
	p.expect("(")
	n := p.expression()
	p.expect(")")
	return n
}

// statement returns nil for an empty one.
func (p *parser) statement() (n *node) {
	defer p.descend()()
	switch t := p.peek(0); {
	case t.is("{"):
		return p.block()
	case p.accept("if"):
		parts := []*node{p.bracketed(), p.statement(), nil}
		if p.accept("else") {
			parts[2] = p.statement()
		} else if parts[1] == nil {
			refuse(p.tokens[p.at-1].Span, codeSyntax, "this ; leaves the if with nothing to do")
		}
		return p.node(ifForm, t.Span, "", parts...)
	case p.accept("while"):
		return p.node(loopForm, t.Span, t.text, nil, p.bracketed(), p.statement())
	case p.accept("for"):
		return p.forLoop(t)
	case p.accept("switch"):
		return p.cases(t)
	case p.accept("do"):
		body := p.statement()
		p.expect("while")
		n = p.node(loopForm, t.Span, t.text, nil, p.bracketed(), body)
	case p.accept("break"), p.accept("continue"):
		n = p.node(jumpForm, t.Span, t.text)
	case p.accept("return"):
		n = p.node(jumpForm, t.Span, t.text, p.optional())
	case p.atVariables(0):
		refuse(t.Span, codeSyntax, "a variable declared here needs { } around it")
	default:
		n = p.optional()
	}
	p.expect(";")
	return n
}

// optional parses the expression before a semicolon, if there is one.
func (p *parser) optional() *node {
	if p.is(";") {
		return nil
	}
	return p.expression()
}

func (p *parser) forLoop(keyword token) *node {
	p.expect("(")
	parts := []*node{p.statementOrVariables(), p.optional(), nil}
	p.expect(";")
	parts = append(parts, p.separated(")", p.expression)...)
	parts[2] = p.statement()
	return p.node(loopForm, keyword.Span, keyword.text, parts...)
}

func (p *parser) cases(keyword token) *node {
	parts := []*node{p.bracketed()}
	for p.expect("{"); len(parts) == 1 || !p.accept("}"); {
		start, constant := p.peek(0).Span, (*node)(nil)
		if !p.accept("default") {
			p.expect("case")
			constant = p.choice()
		}
		p.expect(":")
		parts = append(parts, p.node(caseForm, start, "", append([]*node{constant}, p.statements("case", "default", "}")...)...))
	}
	return p.node(switchForm, keyword.Span, "", parts...)
}
