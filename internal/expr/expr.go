// Package expr parses and runs the Python in a story: expressions, $ lines and
// python blocks, and the interpolations in text.
//
// It follows Python 3 as far as docs/python.md describes. What is parsed is
// immutable and may be shared between goroutines; what changes is in the
// Thread's Heap and Host. Results are the same on every platform, and all work
// is charged to a budget of steps, so that no script hangs or exhausts memory.
//
// Inside the package an error unwinds as a panic of a private type, which every
// exported function turns back into an error.
package expr

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/value"
)

// Dialect is the differences between the kinds of script file.
type Dialect struct {
	LowercaseConstants bool // Accept true, false and none.
	// Store is the namespace that the source assigns its globals in, and reads first.
	Store string
}

// parsed is what every kind of parsed source has.
type parsed struct {
	span diag.Span
	unit *unit // Nil for a bare name or a constant.
}

// unit is what is known about the names in a piece of source.
type unit struct {
	slots     int             // For the variables of comprehensions.
	names     []string        // Read or written outside it.
	assigned  map[string]bool // Bound at its top level.
	functions []*Function

	exported    []string // Assigned by its functions, under a global statement.
	libraryUses []libraryUse
}

// Span returns where the source is.
func (p *parsed) Span() diag.Span { return p.span }

// String returns the source on one line, without comments.
func (p *parsed) String() string { return oneLine(p.span, false) }

// Functions returns every def and lambda within, for NewResolver.
func (p *parsed) Functions() []*Function {
	if p.unit == nil {
		return nil
	}
	return p.unit.functions
}

// Names returns the global names that the source uses, each once.
func (p *parsed) Names() []string {
	if p.unit == nil {
		return nil
	}
	return slices.Clone(p.unit.names)
}

// Expr is an expression.
type Expr struct {
	parsed
	root node
	bare nameNode // The root of a bare name, here to save an allocation.
}

// Constant returns an expression whose value is v.
func Constant(v value.Value) *Expr { return &Expr{root: &literal{value: v}} }

// ParseExpr parses an expression or a bare tuple. As within brackets, it may
// run over lines and hold comments.
func (d Dialect) ParseExpr(span diag.Span) (*Expr, *diag.Diagnostic) {
	e := &Expr{parsed: parsed{span: span}}
	if text := span.Content(); isName(text) && d.constant(text) == nil {
		e.bare = nameNode{Span: span, name: norm.NFC.String(text)}
		e.root = &e.bare
		return e, nil
	}
	return parse(d, e, &e.parsed, func(p *parser) { e.root = p.list(p.named) })
}

// ParseCall parses a function's one argument, as a call that was written some other
// way. The result's source is all of written, which ends with the argument.
func (d Dialect) ParseCall(function string, written, argumentSpan diag.Span) (*Expr, *diag.Diagnostic) {
	e := &Expr{parsed: parsed{span: argumentSpan}}
	unwritten := written.Source.Span(int(written.Start), int(written.Start))
	_, fault := parse(d, e, &e.parsed, func(p *parser) {
		e.root = &call{written, p.use(unwritten, function), []argument{{value: p.named()}}}
	})
	if fault != nil {
		return nil, fault
	}
	e.span = written
	return e, nil
}

// String returns the source on one line, without comments.
func (e *Expr) String() string {
	if v, ok := e.Literal(); ok && e.span.Source == nil {
		return (*value.Heap)(nil).Repr(v)
	}
	return e.parsed.String()
}

// Literal returns the value of a constant: a number, a string, True, False,
// None or a tuple of them.
func (e *Expr) Literal() (value.Value, bool) {
	if l, ok := e.root.(*literal); ok {
		return l.value, true
	}
	return nil, false
}

// Name returns the expression if it is a bare or dotted name.
func (e *Expr) Name() (string, bool) { return dottedName(e.root) }

// Names returns the global names that the expression uses, each once.
func (e *Expr) Names() []string {
	if e.bare.name != "" {
		return []string{e.bare.name}
	}
	return e.parsed.Names()
}

func dottedName(n node) (string, bool) {
	suffix := ""
	for {
		switch x := n.(type) {
		case *nameNode:
			return x.name + suffix, true
		case *attribute:
			n, suffix = x.of, "."+x.name+suffix
		default:
			return "", false
		}
	}
}

// Block is a run of statements.
type Block struct {
	parsed
	body        []statement
	unsupported *diag.Diagnostic
}

// ParseBlock parses a $ line, or an indented block whose span starts at the
// start of its first line.
func (d Dialect) ParseBlock(span diag.Span) (*Block, *diag.Diagnostic) {
	b := &Block{parsed: parsed{span: span}}
	_, fault := parse(d, b, &b.parsed, func(p *parser) { b.body = p.program() }, asStatements)
	if fault != nil && fault.Code != codeUnsupported {
		return nil, fault
	}
	b.unsupported = fault
	return b, nil
}

// Unsupported returns the first thing in b that needs CPython, or nil. What
// follows it has not been checked.
func (b *Block) Unsupported() *diag.Diagnostic { return b.unsupported }

// String returns the source on one line, with semicolons for line ends.
func (b *Block) String() string { return oneLine(b.span, true) }

// Assigned returns, sorted, the names that b binds at its top level or under a
// global statement.
func (b *Block) Assigned() []string {
	names := slices.DeleteFunc(b.Names(), func(name string) bool {
		return !b.unit.assigned[name] && !slices.Contains(b.unit.exported, name)
	})
	slices.Sort(names)
	return names
}

// Params is the parameters of a label, a screen or a transform.
type Params struct {
	parsed
	list []parameter
}

// ParseParams parses the text between the brackets of a list of parameters.
func (d Dialect) ParseParams(span diag.Span) (*Params, *diag.Diagnostic) {
	params := &Params{parsed: parsed{span: span}}
	return parse(d, params, &params.parsed, func(p *parser) { params.list = p.parameters("") })
}

// Names returns the names of the parameters in order. A nil p has none.
func (p *Params) Names() []string {
	var names []string
	for i := 0; p != nil && i < len(p.list); i++ {
		names = append(names, p.list[i].name)
	}
	return names
}

// Takes reports whether p has a parameter of some name, or one for any keyword.
func (p *Params) Takes(keyword string) bool {
	return slices.ContainsFunc(p.list, func(q parameter) bool { return q.name == keyword || q.kind == extraKeywords })
}

// Args is the arguments of a call, not yet evaluated.
type Args struct {
	parsed
	list []argument
}

// ParseArgs parses the text between the brackets of a call.
func (d Dialect) ParseArgs(span diag.Span) (*Args, *diag.Diagnostic) {
	args := &Args{parsed: parsed{span: span}}
	return parse(d, args, &args.parsed, func(p *parser) { args.list = p.arguments("") })
}

// Target is something that can be assigned to.
type Target struct {
	parsed
	root target
}

// ParseTarget parses the left side of an assignment, or what follows for.
func (d Dialect) ParseTarget(span diag.Span) (*Target, *diag.Diagnostic) {
	t := &Target{parsed: parsed{span: span}}
	return parse(d, t, &t.parsed, func(p *parser) { t.root = p.loopTarget() })
}

// oneLine joins the tokens of span, keeping the spaces within a line. It gives
// the same text whatever the line ends and the indentation are made of.
func oneLine(span diag.Span, statements bool) (line string) {
	text := span.Content()
	if !strings.ContainsAny(text, "\r\n#") {
		return strings.TrimSpace(text)
	}
	var b strings.Builder
	fault := catchSyntax(func() {
		l := newLexer(span, statements)
		for end := l.offset; l.next() != endToken; {
			if l.kind == newlineToken {
				b.WriteByte(';')
				continue
			}
			gap := l.source.Text[end:l.start]
			if strings.ContainsAny(gap, "\r\n") {
				gap = " "
			}
			b.WriteString(gap)
			b.WriteString(strings.ReplaceAll(normalLineEnds(l.text), "\n", `\n`))
			end = l.offset
		}
	})
	if fault != nil {
		return strings.Join(strings.Fields(text), " ")
	}
	return strings.Trim(b.String(), " \t;")
}

func normalLineEnds(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}
