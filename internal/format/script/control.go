package script

import (
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/story"
)

func (r *reader) labelStatement() {
	label := r.labelHeader()
	r.addLabel(label)
	label.Body = r.body()
}

func (r *reader) labelHeader() *story.Label {
	label := &story.Label{At: r.at(), Name: r.declareLabel(), Params: r.parameters()}
	if word := r.peekWord(); word != "" && word != "hide" && word != "was" && r.pos > r.last && label.Params == nil {
		r.fail(r.tokenSpan(), "unexpected-text", "the name of a label is one word; join the words, as in %s_%s", label.Name, word)
	}
	r.clauses(func(word string) {
		if word == "was" {
			label.Was = r.formerNames()
		}
	}, "was", "hide")
	r.colon("a label")
	return label
}

func (r *reader) formerNames() []string {
	var names []string
	for more := true; more; more = r.accept(",") {
		names = append(names, r.labelName())
	}
	return names
}

// addLabel keeps a label whose name could be read even if its line has failed,
// so that jumps to it are not reported as well.
func (r *reader) addLabel(label *story.Label) {
	if label.Name != "" {
		r.keep(label)
	}
}

// declareLabel reads the name of a new label, which later local names may use.
func (r *reader) declareLabel() string {
	name := r.labelName()
	if name != "" {
		r.label, _, _ = strings.Cut(name, ".")
	}
	return name
}

// labelName reads a label's name and returns it in full.
func (r *reader) labelName() string {
	const what = "the name of a label"
	start, global := r.pos, r.label
	switch {
	case isDigit(r.peek()):
		r.fail(r.tokenSpan(), "unexpected-text", "the name of a label cannot start with a digit")
		return ""
	case r.peek() != '.':
		global = r.name(what)
	}
	if !r.accept(".") {
		return global
	}
	local := r.name(what)
	if global == "" {
		r.fail(r.since(start), "local-label", "a name that starts with a dot belongs to the label above it, and there is none; remove the dot")
	}
	if global == "" || local == "" {
		return ""
	}
	return global + "." + local
}

func (r *reader) target() story.Target {
	var target story.Target
	if r.keyword("expression") {
		target.Expr = r.simple("an expression that gives the name of a label")
		target.Span = target.Expr.Span()
		return target
	}
	start := r.pos
	target.Label = r.labelName()
	target.Span = r.since(start)
	return target
}

func (r *reader) jump() { r.emit(&story.Jump{At: r.at(), Target: r.target()}) }

func (r *reader) call() {
	if r.subKeyword("screen") {
		r.useScreen(story.CallScreen)
		return
	}
	if !r.renpy && r.subKeyword("any") {
		r.callAny()
		return
	}
	call := &story.Call{At: r.at(), Target: r.target()}
	r.keyword("pass")
	call.Args = r.arguments()
	from := &story.Label{At: call.At}
	r.clauses(func(string) { from.Name = r.labelName() }, "from")
	r.emit(call)
	r.addLabel(from)
}

// subKeyword reads the second word of a statement such as `call screen`, unless
// no name follows, in which case the word is itself the name.
func (r *reader) subKeyword(word string) bool {
	before := r.mark()
	if r.keyword(word) && r.peekImageWord() != "" && r.peekWord() != "from" {
		return true
	}
	r.backTo(before)
	return false
}

func (r *reader) returnStatement() {
	s := &story.Return{At: r.at()}
	if !r.atEnd() && r.peek() != ':' {
		s.Value = r.remainder("a value")
	}
	r.emit(s)
}

func (r *reader) pass() { r.emit(&story.Pass{At: r.at()}) }

func (r *reader) while() {
	s := &story.While{At: r.at(), Condition: r.condition("a condition", "")}
	r.open("`while`")
	s.Body = r.body()
	r.keep(s)
}

func (r *reader) ifStatement() {
	r.keep(&story.If{At: r.at(), Branches: branches(r, r.body)})
}

// branches reads an if, from its condition on, with each elif and the else
// after it. The story, screens and layered images differ only in their bodies.
func branches[Body any](r *reader, body func() Body) []story.Branch[Body] {
	var all []story.Branch[Body]
	add := func(what string, conditional bool) {
		branch := story.Branch[Body]{Span: r.span()}
		if conditional {
			branch.Condition = r.condition("a condition", "")
		}
		r.open(what)
		branch.Body = body()
		all = append(all, branch)
	}
	for add("`if`", true); ; {
		switch {
		case r.nextIf("elif"):
			add("`elif`", true)
		case !r.nextIf("else"):
			return all
		case r.elseIf():
			add("`elif`", true)
		default:
			add("`else`", false)
			return all
		}
	}
}

// elseIf reports the spelling of elif that other languages use.
func (r *reader) elseIf() bool {
	if !r.keyword("if") {
		return false
	}
	d := diag.Errorf(r.since(int(r.line.Code)), "unknown-statement", "`else if` is written `elif`")
	d.Fix = &diag.Fix{Span: d.Span, Text: "elif"}
	r.report(d)
	return true
}

func (r *reader) strayBranch() {
	r.misplacedBranch()
	r.pending = append(r.pending, r.body()...)
}

// misplacedBranch fails at an elif or else, just read, that no if comes before.
func (r *reader) misplacedBranch() {
	span := r.since(int(r.line.Code))
	r.failed = r.failed || r.afterFailure // That line may have been meant as the if.
	r.fail(span, "missing-if", "this `%s` has no `if`; it must come right after the block of one, and be indented exactly as far", span.Content())
}
