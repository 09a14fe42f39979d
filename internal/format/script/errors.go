package script

import (
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
)

// report adds the line's one error and lets the reader carry on where it is.
func (r *reader) report(d *diag.Diagnostic) {
	switch {
	case r.failed:
	case r.strays > 0:
		// The block has been reported, and is evidently not statements: pass over it.
		r.rest, r.line.Inner = r.rest[r.strays-1:], 0
	default:
		r.reported++
		r.faults.Add(d)
	}
	r.failed = true
}

// failWith adds the line's one error and gives up on the rest of the line.
func (r *reader) failWith(d *diag.Diagnostic) {
	r.report(d)
	r.moveTo(len(r.text))
}

func (r *reader) fail(span diag.Span, code, format string, args ...any) {
	r.failWith(diag.Errorf(span, code, format, args...))
}

func (r *reader) warn(d *diag.Diagnostic) {
	if !r.failed {
		d.Severity = diag.Warning
		r.faults.Add(d)
	}
}

// frown reports what a .novella file may not do, and a Ren'Py game survives.
func (r *reader) frown(d *diag.Diagnostic) {
	if r.renpy {
		r.warn(d)
	} else {
		r.report(d)
	}
}

// warnOnce says, once in a file, that a feature is passed over.
func (r *reader) warnOnce(span diag.Span, message string) {
	if !slices.Contains(r.skipped, message) {
		r.skipped = append(r.skipped, message)
		r.warn(diag.Warningf(span, "unsupported", "%s", message))
	}
}

// expected fails because what does not come next. The words that could have
// come are offered as spellings.
func (r *reader) expected(what string, words ...string) {
	span := r.tokenSpan()
	if r.atEnd() {
		r.fail(span, "incomplete-statement", "the line ends too soon: %s is missing", what)
		return
	}
	r.failWith(diag.Errorf(span, "unexpected-text", "expected %s, but found %s", what, quote(span)).Suggest(span.Content(), words))
}

// end fails unless the line is over.
func (r *reader) end(words ...string) {
	if r.atEnd() {
		return
	}
	span := r.tokenSpan()
	switch span.Content() {
	case ":":
		r.fail(span, "unexpected-text", "this statement opens no block, so it takes no colon; remove it")
	case ")", "]", "}":
		r.fail(span, "unexpected-text", "this %s closes nothing; remove it, or add the bracket that opens it", span.Content())
	default:
		r.failWith(diag.Errorf(span, "unexpected-text", "%s does not belong in this statement", quote(span)).Suggest(span.Content(), words))
	}
}

func (r *reader) repeated(span diag.Span, word string) {
	r.report(diag.Errorf(span, "repeated-clause", "%q is given twice; remove one of them", word))
}

// quote returns a token as a message shows it.
func quote(span diag.Span) string {
	const longest = 30
	token := []rune(strings.Join(strings.Fields(span.Content()), " "))
	if len(token) > longest {
		token = append(token[:longest], '…')
	}
	if isQuote(byteAt(span.Content(), 0)) {
		return "the text " + diag.Printable(string(token))
	}
	return strconv.Quote(string(token))
}

func (r *reader) notBuilt(what string) {
	r.fail(r.span(), "unsupported", "%s is not supported", what)
}
