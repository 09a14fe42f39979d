package expr

import (
	"math"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/value"
)

// Limits on source.
const (
	maxNesting = 200     // Brackets, blocks and prefix operators within each other.
	maxSource  = 4 << 20 // Bytes.
	maxChain   = 2000    // Operators, calls or clauses in a row.
)

type parser struct {
	lexer
	dialect Dialect
	scope   *scope
	nesting int
	loops   int  // Around the current statement, within its function.
	inText  bool // This is an interpolation.

	libraryUses []libraryUse
}

func asStatements(p *parser) { p.brackets, p.inBlock = 0, true }

// parse runs rule over all of out's span, and returns result if that succeeds.
func parse[T any](d Dialect, result *T, out *parsed, rule func(*parser), options ...func(*parser)) (*T, *diag.Diagnostic) {
	p := &parser{lexer: newLexer(out.span, false), dialect: d, scope: new(scope)}
	for _, option := range options {
		option(p)
	}
	if at := out.span; at.End-at.Start > maxSource {
		at.End = at.Start + 1
		return nil, diag.Errorf(at, "too-large", "one expression or block may have at most %d MB; split it", maxSource>>20)
	}
	fault := catchSyntax(func() {
		p.next()
		rule(p)
		if p.kind != endToken {
			p.unexpected("")
		}
		if out.unit = p.scope.finish(); out.unit != nil {
			out.unit.libraryUses = p.libraryUses
		}
	})
	if fault != nil {
		return nil, fault
	}
	return result, nil
}

func (p *parser) accept(text string) bool {
	if p.text != text {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected("'" + text + "'")
	}
}

// close takes the bracket that matches the one at start.
func (p *parser) close(start int, bracket string) {
	if p.kind == endToken {
		opening := p.source.Span(start, start+1)
		refuse(opening, "'%s' was never closed", opening.Content())
	}
	p.expect(bracket)
}

func (p *parser) unexpected(wanted string) {
	found, span := "'"+p.text+"'", p.here()
	switch p.kind {
	case endToken, newlineToken:
		found, span = "the end of the line", p.source.Span(p.previous, p.previous)
	case stringToken:
		found = "a string"
	}
	hint := ""
	if p.text == "=" {
		hint = "; to compare, write '=='"
	}
	if wanted == "" {
		refuse(span, "invalid syntax: did not expect %s here%s", found, hint)
	}
	refuse(span, "invalid syntax: expected %s, found %s%s", wanted, found, hint)
}

func (p *parser) peek() lexer {
	ahead := p.lexer
	ahead.next()
	return ahead
}

func (p *parser) descend() {
	if p.nesting++; p.nesting > maxNesting {
		refuse(p.here(), "this is nested more than %d levels deep", maxNesting)
	}
}

func (p *parser) ascend() { p.nesting-- }

func (p *parser) checkChain(length int) {
	if length >= maxChain {
		refuse(p.here(), "this expression is too long: more than %d operations in a row", maxChain)
	}
}

func (p *parser) word() string {
	if p.kind != wordToken || isKeyword(p.text) {
		p.unexpected("a name")
	}
	text := p.text
	p.next()
	return text
}

func (p *parser) name() *nameNode {
	span := p.here()
	return p.use(span, p.word())
}

func (p *parser) use(span diag.Span, name string) *nameNode {
	n := &nameNode{Span: span, name: name}
	if p.dialect.Store != "" {
		n.inStore = p.dialect.Store + "." + name
	}
	p.scope.uses = append(p.scope.uses, n)
	return n
}

func (p *parser) atExpression() bool {
	switch p.text {
	case "(", "[", "{", "-", "+", "~", "*", "not", "lambda", "True", "False", "None":
		return true
	}
	return p.kind == numberToken || p.kind == stringToken || p.kind == wordToken && !isKeyword(p.text)
}

// list parses one item, or several with commas as a tuple.
func (p *parser) list(item func() node) node {
	start := p.start
	return p.restOfList(start, p.starredOr(item), item)
}

func (p *parser) restOfList(start int, first node, item func() node) node {
	if p.text != "," {
		if _, ok := first.(*starred); ok {
			refuse(first.Place(), "a starred expression must be in a list or a tuple")
		}
		return first
	}
	items := p.items(first, item)
	return newTuple(p.from(start), items)
}

func (p *parser) items(first node, item func() node) []node {
	items := []node{first}
	for p.accept(",") && p.atExpression() {
		items = append(items, p.starredOr(item))
	}
	return items
}

func newTuple(span diag.Span, items []node) node {
	constants := make(value.Tuple, len(items))
	for i, item := range items {
		l, ok := item.(*literal)
		if !ok {
			return &display{span, tupleKind, items}
		}
		constants[i] = l.value
	}
	return &literal{span, constants}
}

func (p *parser) starredOr(item func() node) node {
	start := p.start
	if !p.accept("*") {
		return item()
	}
	of := p.operand()
	return &starred{p.from(start), of}
}

// named parses an expression that may be name := value.
func (p *parser) named() node {
	start := p.start
	n := p.expression()
	if p.text != ":=" {
		return n
	}
	name, ok := n.(*nameNode)
	if !ok {
		refuse(n.Place(), "only a name can be assigned with ':='")
	}
	p.next()
	p.scope.frame().bind(name.name).assigned = true
	v := p.expression()
	return &walrus{p.from(start), name, v}
}

func (p *parser) expression() node {
	p.descend()
	defer p.ascend()
	if p.text == "lambda" {
		return p.lambda()
	}
	start := p.start
	n := p.disjunction()
	if !p.accept("if") {
		return n
	}
	condition := p.disjunction()
	p.expect("else")
	otherwise := p.expression()
	return &conditional{p.from(start), condition, n, otherwise}
}

// The precedence of operators, loosest first.
const (
	orLevel = iota + 1
	andLevel
	notLevel
	comparisonLevel
	bitOrLevel
	bitXorLevel
	bitAndLevel
	shiftLevel
	sumLevel
	productLevel
	signLevel
	powerLevel
)

func precedence(op string) int {
	switch op {
	case "or":
		return orLevel
	case "and":
		return andLevel
	case "==", "!=", "<", "<=", ">", ">=", "in", "not", "is":
		return comparisonLevel
	case "|":
		return bitOrLevel
	case "^":
		return bitXorLevel
	case "&":
		return bitAndLevel
	case "<<", ">>":
		return shiftLevel
	case "+", "-":
		return sumLevel
	case "*", "/", "//", "%", "@":
		return productLevel
	case "**":
		return powerLevel
	}
	return 0
}

func (p *parser) disjunction() node { return p.operation(orLevel) }

// operand parses an expression without comparisons, so that it stops at "in".
func (p *parser) operand() node { return p.operation(bitOrLevel) }

// operation parses operators that bind at least as tightly as least.
func (p *parser) operation(least int) node {
	start := p.start
	left := p.prefixed(least)
	for length := 0; precedence(p.text) >= least; length++ {
		p.checkChain(length)
		op, level := p.text, precedence(p.text)
		if level == comparisonLevel {
			left = p.comparison(start, left)
			continue
		}
		p.next()
		p.descend()
		right := p.operation(min(level+1, signLevel))
		p.ascend()
		if level <= andLevel {
			left = &logical{p.from(start), level == orLevel, left, right}
		} else {
			left = &binary{p.from(start), op, left, right}
		}
	}
	return left
}

func (p *parser) prefixed(least int) node {
	start, op, level := p.start, p.text, signLevel
	switch {
	case op == "not" && least <= notLevel:
		level = notLevel
	case op != "-" && op != "+" && op != "~":
		return p.postfixed()
	}
	p.next()
	p.descend()
	defer p.ascend()
	of := p.operation(level)
	if l, ok := of.(*literal); ok && op == "-" {
		switch v := l.value.(type) {
		case value.Int:
			if v != math.MinInt64 {
				return &literal{p.from(start), -v}
			}
		case value.Float:
			return &literal{p.from(start), -v}
		}
	}
	return &unary{p.from(start), op, of}
}

func (p *parser) comparison(start int, first node) node {
	c := &comparison{first: first}
	for precedence(p.text) == comparisonLevel {
		op := p.text
		p.next()
		if op == "not" {
			p.expect("in")
			op = "not in"
		} else if op == "is" && p.accept("not") {
			op = "is not"
		}
		c.links = append(c.links, link{op, p.operand()})
	}
	c.Span = p.from(start)
	return c
}

func (p *parser) postfixed() node {
	start := p.start
	n := p.atom()
	for length := 0; ; length++ {
		p.checkChain(length)
		switch bracket := p.start; {
		case p.accept("."):
			name := p.word()
			n = &attribute{p.from(start), n, name}
			p.noteUse(n)
		case p.accept("("):
			p.noteUse(n)
			args := p.arguments(")")
			p.close(bracket, ")")
			n = &call{p.from(start), n, args}
		case p.accept("["):
			n = p.subscript(start, bracket, n)
		default:
			return n
		}
	}
}

func (p *parser) subscript(start, bracket int, of node) node {
	var parts [3]node
	if p.text != ":" {
		parts[0] = p.list(p.named)
	}
	colons := 0
	for colons < 2 && p.accept(":") {
		if colons++; p.atExpression() {
			parts[colons] = p.expression()
		}
	}
	p.close(bracket, "]")
	if colons > 0 {
		return &slice{p.from(start), of, parts}
	}
	if word, ok := parts[0].(*nameNode); ok && p.inText {
		word.optional = true
		return &wordIndex{p.from(start), of, word}
	}
	return &index{p.from(start), of, parts[0]}
}

func (d Dialect) constant(word string) value.Value {
	switch lower := d.LowercaseConstants; {
	case word == "True", lower && word == "true":
		return value.Bool(true)
	case word == "False", lower && word == "false":
		return value.Bool(false)
	case word == "None", lower && word == "none":
		return value.None
	}
	return nil
}

func (p *parser) atom() node {
	start, span := p.start, p.here()
	if v := p.dialect.constant(p.text); v != nil {
		p.next()
		return &literal{span, v}
	}
	switch {
	case p.kind == numberToken:
		p.next()
		return &literal{span, parseNumber(span)}
	case p.kind == stringToken:
		return p.strings()
	case p.text == "." && strings.HasPrefix(p.rest(), ".."):
		needCPython(p.source.Span(start, start+len("...")), "'...' as a value")
	case p.text == "yield" || p.text == "await":
		needCPython(span, "'"+p.text+"'")
	case p.kind == wordToken && !isKeyword(p.text):
		return p.name()
	case p.accept("("):
		return p.parenthesised(start)
	case p.accept("["):
		return p.collection(start, listKind, "]")
	case p.accept("{"):
		return p.collection(start, setKind, "}")
	}
	p.unexpected("an expression")
	return nil
}

func (p *parser) parenthesised(start int) node {
	if p.accept(")") {
		return &literal{p.from(start), value.Tuple{}}
	}
	mark, inner := p.scope.mark(), p.start
	n := p.starredOr(p.named)
	if p.text == "for" {
		n = p.comprehension(inner, mark, iteratorKind, n)
	} else {
		n = p.restOfList(inner, n, p.named)
	}
	p.close(start, ")")
	return n
}

// collection parses what follows [ or {.
func (p *parser) collection(start int, kind collectionKind, closing string) node {
	if p.text == closing || p.kind == endToken {
		p.close(start, closing)
		if kind == setKind {
			kind = dictKind
		}
		return &display{p.from(start), kind, nil}
	}
	mark := p.scope.mark()
	var first node
	if kind != setKind || p.text != "**" {
		first = p.starredOr(p.named)
	}
	if kind == setKind && (first == nil || p.text == ":") {
		kind, first = dictKind, p.entry(first)
	}
	if p.text == "for" {
		c := p.comprehension(start, mark, kind, first)
		p.close(start, closing)
		c.Span = p.from(start)
		return c
	}
	items := []node{first}
	if kind != dictKind {
		items = p.items(first, p.named)
	}
	for kind == dictKind && p.accept(",") && (p.atExpression() || p.text == "**") {
		items = append(items, p.entry(nil))
	}
	p.close(start, closing)
	return &display{p.from(start), kind, items}
}

// entry parses key: value, as a pair, or **mapping. The key may have been read.
func (p *parser) entry(key node) node {
	start := p.start
	if key == nil && p.accept("**") {
		of := p.operand()
		return &starred{p.from(start), of}
	}
	if key == nil {
		key = p.expression()
	}
	if _, ok := key.(*starred); ok {
		p.unexpected("")
	}
	p.expect(":")
	v := p.expression()
	return &display{p.from(int(key.Place().Start)), tupleKind, []node{key, v}}
}

// comprehension parses the clauses after an element that began at mark.
func (p *parser) comprehension(start int, mark scopeMark, kind collectionKind, element node) *comprehension {
	if _, ok := element.(*starred); ok {
		refuse(element.Place(), "unpacking cannot be used in a comprehension")
	}
	outer, nesting := p.scope, p.nesting
	inner := outer.openAt(mark)
	c := &comprehension{kind: kind, element: element}
	for p.scope = inner; p.accept("for"); {
		p.descend()
		cl := clause{target: p.loopTarget()}
		p.expect("in")
		if len(c.clauses) == 0 {
			p.scope = outer
		}
		cl.over = p.disjunction()
		p.scope = inner
		for p.accept("if") {
			cl.conditions = append(cl.conditions, p.disjunction())
		}
		c.clauses = append(c.clauses, cl)
	}
	for _, n := range inner.uses {
		if v := inner.bound[n.name]; v != nil {
			c.variables = append(c.variables, v)
		}
	}
	p.scope, p.nesting, c.Span = outer, nesting, p.from(start)
	return c
}

func (p *parser) loopTarget() target { return p.target(p.list(p.operand)) }

// target checks that n can be assigned to, and binds its names.
func (p *parser) target(n node) target {
	switch n := n.(type) {
	case *nameNode:
		p.scope.bind(n.name).assigned = true
		return n
	case *display:
		if n.kind == tupleKind || n.kind == listKind {
			return p.unpacking(n)
		}
	case target:
		return n
	}
	refuse(n.Place(), "cannot assign to this expression")
	return nil
}

func (p *parser) unpacking(d *display) target {
	u := &unpacking{Span: d.Span, star: -1}
	for i, item := range d.items {
		if s, ok := item.(*starred); ok {
			if u.star >= 0 {
				refuse(s.Span, "multiple starred expressions in assignment")
			}
			u.star, item = i, s.of
		}
		u.targets = append(u.targets, p.target(item))
	}
	return u
}
