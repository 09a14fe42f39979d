package expr

import (
	"strings"

	"github.com/novella-vn/novella/internal/diag"
)

func (p *parser) program() []statement {
	body := p.statements(p.indent)
	if p.kind != endToken {
		refuse(p.here(), "unindent does not match any outer indentation level")
	}
	return body
}

// statements parses the lines at one indentation.
func (p *parser) statements(indent int) []statement {
	var body []statement
	for p.kind != endToken && p.indent >= indent {
		if p.indent > indent {
			refuse(p.here(), "unexpected indent: this line matches no block above it")
		}
		if s := p.compound(indent); s != nil {
			body = append(body, s)
		} else {
			body = p.simpleLine(body)
		}
	}
	return body
}

// suite parses a colon and the statements that it governs.
func (p *parser) suite(indent int) []statement {
	p.descend()
	defer p.ascend()
	colon := p.here()
	p.expect(":")
	if p.kind != newlineToken {
		return p.simpleLine(nil)
	}
	if p.next() == endToken || p.indent <= indent {
		refuse(colon, "expected an indented block after this ':'")
	}
	return p.statements(p.indent)
}

// compound parses a statement that has a block, or returns nil.
func (p *parser) compound(indent int) statement {
	switch span := p.here(); p.text {
	case "if":
		return p.ifStatement(indent)
	case "while", "for":
		return p.loop(indent)
	case "def", "@":
		return p.definition(indent)
	case "class", "try", "with", "async":
		needCPython(span, "'"+p.text+"'")
	case "match":
		if p.lineEndsInColon() {
			needCPython(span, "'match'")
		}
	}
	return nil
}

func (p *parser) lineEndsInColon() bool {
	last := ""
	for ahead := p.lexer; ahead.kind > newlineToken; ahead.next() {
		last = ahead.text
	}
	return last == ":"
}

func (p *parser) continues(indent int, keyword string) bool {
	return p.indent == indent && p.accept(keyword)
}

func (p *parser) otherwise(indent int) []statement {
	if p.continues(indent, "else") {
		return p.suite(indent)
	}
	return nil
}

func (p *parser) ifStatement(indent int) statement {
	s := &ifStatement{Span: p.here()}
	for more := p.accept("if"); more; more = p.continues(indent, "elif") {
		s.branches = append(s.branches, branch{p.named(), p.suite(indent)})
	}
	s.otherwise = p.otherwise(indent)
	return s
}

func (p *parser) loop(indent int) statement {
	s := &loop{Span: p.here()}
	if p.accept("for") {
		s.target = p.loopTarget()
		p.expect("in")
		s.head = p.list(p.expression)
	} else {
		p.next()
		s.head = p.named()
	}
	p.loops++
	s.body = p.suite(indent)
	p.loops--
	s.otherwise = p.otherwise(indent)
	return s
}

// definition lowers a def to an assignment of the decorated function.
func (p *parser) definition(indent int) statement {
	var decorators []node
	for p.continues(indent, "@") {
		p.checkChain(len(decorators))
		decorators = append(decorators, p.named())
		p.endLine()
	}
	if p.text == "class" || p.text == "async" {
		needCPython(p.here(), "'"+p.text+"'")
	}
	start := p.start
	p.expect("def")
	name := p.name()
	bracket := p.start
	p.expect("(")
	params := p.parameters(")")
	p.close(bracket, ")")
	if p.accept("->") {
		p.annotation()
	}
	var v node = p.function(start, name.name, params, func() []statement { return p.suite(indent) })
	for i := len(decorators) - 1; i >= 0; i-- {
		v = &call{decorators[i].Place(), decorators[i], []argument{{value: v}}}
	}
	return &assignment{name.Span, []target{p.target(name)}, v}
}

func (p *parser) endLine() {
	if p.kind != newlineToken {
		p.unexpected("")
	}
	p.next()
}

// simpleLine adds the statements of one line to body.
func (p *parser) simpleLine(body []statement) []statement {
	for {
		if s := p.simple(); s != nil {
			body = append(body, s)
		}
		if !p.accept(";") || p.kind == newlineToken {
			p.endLine()
			return body
		}
	}
}

// simple parses a statement without a block. It returns nil for one that does
// nothing when run.
func (p *parser) simple() statement {
	start, span, keyword := p.start, p.here(), p.text
	switch {
	case p.accept("pass"):
		return nil
	case keyword == "." && strings.HasPrefix(p.rest(), ".."):
		p.offset += len("..")
		p.next()
		return nil
	case p.accept("break"), p.accept("continue"):
		if p.loops == 0 {
			refuse(span, "'%s' outside a loop", keyword)
		}
		return &jump{span, keyword == "break"}
	case p.accept("return"):
		if p.scope.kind == topScope {
			refuse(span, "'return' outside a function")
		}
		return &returnStatement{span, p.optional(func() node { return p.list(p.expression) })}
	case p.accept("global"), p.accept("nonlocal"):
		p.declare(span, keyword)
		return nil
	case p.accept("del"):
		return &deletion{span, p.loopTarget()}
	case p.accept("assert"):
		s := &assertion{condition: p.expression()}
		if p.accept(",") {
			s.message = p.expression()
		}
		s.Span = p.from(start)
		return s
	case p.accept("raise"):
		exception := p.optional(p.expression)
		if p.accept("from") {
			p.expression()
		}
		return &raise{p.from(start), exception}
	case keyword == "import", keyword == "from":
		return p.importStatement()
	}
	return p.assignmentOrExpression()
}

func (p *parser) optional(rule func() node) node {
	if p.kind == newlineToken || p.text == ";" {
		return nil
	}
	return rule()
}

func (p *parser) declare(span diag.Span, keyword string) {
	if keyword == "nonlocal" && p.scope.kind == topScope {
		refuse(span, "'nonlocal' outside a function")
	}
	for more := true; more; more = p.accept(",") {
		n := p.name()
		if v := p.scope.bound[n.name]; v != nil && v.slot >= 0 {
			refuse(n.Span, "name '%s' is parameter and %s", n.name, keyword)
		}
		put(&p.scope.declared, n.name, keyword)
	}
}

func (p *parser) assignmentOrExpression() statement {
	start := p.start
	n := p.list(p.expression)
	if op, ok := strings.CutSuffix(p.text, "="); ok && precedence(op) >= bitOrLevel {
		to, ok := p.target(n).(updatable)
		if !ok {
			refuse(n.Place(), "'%s=' cannot assign to several things at once", op)
		}
		p.next()
		v := p.list(p.expression)
		return &update{p.from(start), op, to, v}
	}
	if _, ok := n.(target); ok && p.accept(":") {
		if p.annotation(); p.text != "=" {
			return nil
		}
	}
	if name, ok := n.(*nameNode); ok && (name.name == "print" || name.name == "exec") && p.atExpression() {
		refuse(name.Span, "missing parentheses in call to '%s': this is Python 3, so write %[1]s(...)", name.name)
	}
	var targets []target
	for p.accept("=") {
		targets = append(targets, p.target(n))
		n = p.list(p.expression)
	}
	return &assignment{p.from(start), targets, n}
}
