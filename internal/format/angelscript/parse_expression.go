package angelscript

import (
	"slices"

	"github.com/novella-vn/novella/internal/diag"
)

// levels holds the binary operators from the loosest. All group to the left, even **.
var levels = [][]string{
	{"||"}, {"&&"}, {"==", "!=", "is", "!is", "^^"}, {"<", "<=", ">", ">="},
	{"|"}, {"^"}, {"&"}, {"<<", ">>", ">>>"}, {"+", "-"}, {"*", "/", "%"}, {"**"},
}

func (p *parser) expression() *node {
	defer p.descend()()
	n := p.choice()
	if p.is("=", "+=", "-=", "*=", "/=", "%=", "**=", "&=", "|=", "^=", "<<=", ">>=", ">>>=") {
		return p.node(assignForm, n.Span, p.take().text, n, p.expression())
	}
	return n
}

func (p *parser) choice() *node {
	n := p.binary(0)
	if !p.accept("?") {
		return n
	}
	then := p.expression()
	p.expect(":")
	return p.node(choiceForm, n.Span, "", n, then, p.expression())
}

func (p *parser) binary(loosest int) *node {
	for n := p.unary(); ; {
		level := slices.IndexFunc(levels, func(marks []string) bool { return p.is(marks...) })
		if level < loosest {
			return n
		}
		n = p.node(binaryForm, n.Span, p.take().text, n, p.binary(level+1))
	}
}

func (p *parser) unary() *node {
	if p.is("-", "+", "!", "~", "++", "--", "@") {
		defer p.descend()()
		t := p.take()
		return p.node(prefixForm, t.Span, t.text, p.unary())
	}
	for n := p.primary(); ; {
		switch {
		case p.is("++", "--"):
			n = p.node(postfixForm, n.Span, p.take().text, n)
		case p.accept("["):
			index := p.expression()
			p.expect("]")
			n = p.node(indexForm, n.Span, "", n, index)
		case !p.accept("."):
			return n
		case p.peek(0).kind == variableToken:
			n = p.node(variableForm, n.Span, p.take().text, n)
		default:
			if name := p.name("the name of a member"); p.is("(") {
				n = p.node(methodForm, n.Span, name.text, append([]*node{n}, p.arguments()...)...)
			} else {
				n = p.node(memberForm, n.Span, name.text, n)
			}
		}
	}
}

func (p *parser) arguments() []*node {
	p.expect("(")
	return p.separated(")", func() *node {
		if p.peek(0).kind == nameToken && p.peek(1).is(":") {
			refuse(p.peek(0).Span, codeUnsupported, "object scripts do not have named arguments")
		}
		return p.expression()
	})
}

func (p *parser) made(start diag.Span, t typ) *node {
	n := p.node(makeForm, start, "", p.arguments()...)
	n.typ = t
	return n
}

func (p *parser) primary() *node {
	switch t := p.peek(0); {
	case t.kind == numberToken:
		return p.node(numberForm, t.Span, p.take().text)
	case t.kind == variableToken:
		return p.node(variableForm, t.Span, p.take().text)
	case t.kind == textToken:
		var text []byte
		for p.peek(0).kind == textToken {
			text = append(text, p.take().text...)
		}
		return p.node(textForm, t.Span, string(text))
	case t.is("true", "false", "null"):
		return p.node(wordForm, t.Span, p.take().text)
	case t.is("("):
		return p.bracketed()
	case p.accept("{"):
		return p.node(listForm, t.Span, "", p.separated("}", p.expression)...)
	case t.kind != nameToken:
		p.expected("a value")
	case t.text == "array" && p.peek(1).is("<"):
		return p.made(t.Span, p.typ())
	case t.text == "function" && p.peek(1).is("("):
		refuse(t.Span, codeUnsupported, "object scripts do not have anonymous functions")
	}
	name := p.take()
	if p.accept("::") {
		name.text += "::" + p.name("a name").text
	}
	if p.is("(") {
		return p.node(callForm, name.Span, name.text, p.arguments()...)
	}
	return p.node(nameForm, name.Span, name.text)
}
