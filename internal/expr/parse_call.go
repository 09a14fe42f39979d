package expr

import "slices"

// arguments parses up to closing, or up to the end if that is "".
func (p *parser) arguments(closing string) []argument {
	var args []argument
	keywords := false
	for p.text != closing && p.kind != endToken {
		start := p.start
		p.checkChain(len(args))
		arg := p.argument()
		switch {
		case arg.name != "" && slices.ContainsFunc(args, func(a argument) bool { return a.name == arg.name }):
			refuse(p.from(start), "keyword argument repeated: %s", arg.name)
		case arg.name != "" || arg.stars == 2:
			keywords = true
		case keywords && arg.stars == 0:
			refuse(p.from(start), "positional argument follows keyword argument")
		}
		args = append(args, arg)
		if !p.accept(",") {
			break
		}
	}
	return args
}

func (p *parser) argument() argument {
	switch {
	case p.accept("*"):
		return argument{stars: 1, value: p.expression()}
	case p.accept("**"):
		return argument{stars: 2, value: p.expression()}
	case p.kind == wordToken && p.peek().text == "=":
		name := p.word()
		p.next()
		return argument{name: name, value: p.expression()}
	}
	start, mark := p.start, p.scope.mark()
	n := p.named()
	if p.text == "for" {
		n = p.comprehension(start, mark, iteratorKind, n)
	}
	return argument{value: n}
}

// parameters parses up to closing, or up to the end if that is "".
func (p *parser) parameters(closing string) []parameter {
	var list []parameter
	kind := ordinary
	for p.text != closing && p.kind != endToken {
		p.checkChain(len(list))
		switch {
		case kind == extraKeywords:
			refuse(p.here(), "no parameter can follow the one with **")
		case kind == ordinary && len(list) > 0 && p.accept("/"):
			for i := range list {
				list[i].kind = positionalOnly
			}
		case kind == ordinary && p.accept("*"):
			if kind = keywordOnly; p.text != "," {
				list = p.parameter(list, extraPositional, closing)
			}
		case p.accept("**"):
			kind = extraKeywords
			fallthrough
		default:
			list = p.parameter(list, kind, closing)
		}
		if !p.accept(",") {
			break
		}
	}
	return list
}

func (p *parser) parameter(list []parameter, kind parameterKind, closing string) []parameter {
	span := p.here()
	param := parameter{name: p.word(), kind: kind}
	if slices.ContainsFunc(list, func(other parameter) bool { return other.name == param.name }) {
		refuse(span, "duplicate parameter '%s'", param.name)
	}
	if closing != ":" && p.accept(":") {
		p.annotation()
	}
	if (kind == ordinary || kind == keywordOnly) && p.accept("=") {
		param.fallback = p.expression()
	} else if kind == ordinary && len(list) > 0 && list[len(list)-1].fallback != nil {
		refuse(span, "a parameter without a default follows one with a default")
	}
	return append(list, param)
}

// annotation skips a type hint, whose names need not exist.
func (p *parser) annotation() {
	outer := p.scope
	p.scope = new(scope)
	p.expression()
	p.scope = outer
}

func (p *parser) lambda() node {
	start := p.start
	p.next()
	params := p.parameters(":")
	p.expect(":")
	return p.function(start, lambdaName, params, func() []statement {
		result := p.expression()
		return []statement{&returnStatement{result.Place(), result}}
	})
}

// function parses the body of a def or a lambda in a scope of its own.
func (p *parser) function(start int, name string, params []parameter, body func() []statement) *Function {
	outer, loops := p.scope, p.loops
	if enclosing := outer.frame().function; enclosing != nil && name != lambdaName {
		name = enclosing.name + "." + name
	}
	f := &Function{name: name, params: params}
	p.scope, p.loops = outer.open(functionScope), 0
	p.scope.function = f
	for _, param := range params {
		p.scope.giveSlot(p.scope.bind(param.name))
	}
	f.body = body()
	f.Span = p.from(start)
	p.scope, p.loops = outer, loops
	return f
}
