package novella

import (
	"slices"
	"strings"
)

// Statement is a step of a story. Statements never change: a method such as
// [Line.With] returns a new one, so any may be used in several places. Only this
// package makes them.
type Statement interface{ write(*writer) }

// plain is a statement of one line.
type plain struct {
	at   site
	text string
}

func statement(words ...string) plain { return plain{here(), joined(words...)} }

func (p plain) and(words ...string) plain { return plain{p.at, joined(p.text, joined(words...))} }

func (p plain) write(w *writer) { w.line(p.at, p.text) }

// compound is a statement with a block.
type compound struct {
	at   site
	head string
	body []Statement
}

func (c compound) write(w *writer) { w.statements(c.at, c.head, c.body) }

// target returns a name, or the expression that gives one.
func target[T string | Expr](name T, write func(string) string) string {
	if e, ok := any(name).(Expr); ok {
		return "expression " + e.code()
	}
	return write(string(name))
}

// invocation is target with arguments.
func invocation[T string | Expr](name T, write func(string) string, args []any) string {
	if _, computed := any(name).(Expr); computed && len(args) > 0 {
		return target(name, write) + " pass " + arguments(args)
	}
	return target(name, write) + arguments(args)
}

// Jump continues at a label: the one named, or the one that an [Expr] gives.
func Jump[T string | Expr](label T) Statement { return statement("jump", target(label, labelName)) }

// Call runs a label and comes back, with its result in the variable _return.
func Call[T string | Expr](label T, args ...any) Statement {
	return statement("call", invocation(label, labelName, args))
}

// CallAny calls the storylet of a group that fits best.
func CallAny(group string) Statement { return statement("call any", identifier("a group", group)) }

// Return leaves a called label, or ends the game.
func Return() Statement { return statement("return") }

// ReturnValue leaves a called label with a result.
func ReturnValue(v any) Statement { return statement("return", literal(v)) }

// Conditional runs the first of its branches whose condition holds.
type Conditional struct{ branches []compound }

// If runs body if a condition holds.
func If(condition Expr, body ...Statement) Conditional {
	return Conditional{}.branch("if "+condition.code(), body)
}

// ElseIf adds a branch.
func (c Conditional) ElseIf(condition Expr, body ...Statement) Conditional {
	return c.branch("elif "+condition.code(), body)
}

// Else adds the branch that runs when no other does.
func (c Conditional) Else(body ...Statement) Statement { return c.branch("else", body) }

func (c Conditional) branch(head string, body []Statement) Conditional {
	return Conditional{append(slices.Clip(c.branches), compound{here(), head, slices.Clone(body)})}
}

func (c Conditional) write(w *writer) {
	if len(c.branches) == 0 || !strings.HasPrefix(c.branches[0].head, "if ") {
		plain{}.write(w)
	}
	for _, branch := range c.branches {
		branch.write(w)
	}
}

// While repeats body for as long as a condition holds.
func While(condition Expr, body ...Statement) Statement {
	return compound{here(), "while " + condition.code(), slices.Clone(body)}
}

// Cutscene plays body by itself. One click skips it all, and it is one step of rollback.
func Cutscene(body ...Statement) Statement { return compound{here(), "cutscene", slices.Clone(body)} }

// Set gives a variable a value.
func Set(variable string, v any) Statement {
	return statement("$", string(Var(variable)), "=", literal(v))
}

// Add adds to a variable, as += does: an amount to a number, or a slice of items to a list.
func Add(variable string, v any) Statement {
	return statement("$", string(Var(variable)), "+=", literal(v))
}

// Run calls a command, with its result in the variable _return. See [Game.Command].
func Run(command string, args ...any) Statement {
	return statement("run", identifier("a command", command)+arguments(args))
}

func screenName(name string) string { return identifier("a screen", name) }

// ShowScreen puts up a screen, and runs on.
func ShowScreen[T string | Expr](screen T, args ...any) Statement {
	return statement("show screen", invocation(screen, screenName, args))
}

// HideScreen takes a screen away.
func HideScreen[T string | Expr](screen T) Statement {
	return statement("hide screen", target(screen, screenName))
}

// CallScreen puts up a screen and waits for it, with its result in the variable _return.
func CallScreen[T string | Expr](screen T, args ...any) Statement {
	return statement("call screen", invocation(screen, screenName, args))
}

// Verbatim is statements written as script, for what has no function here, such
// as a python block or a show with an animation. The text may be indented as a whole.
func Verbatim(script string) Statement { return verbatim{here(), script} }

type verbatim plain

func (v verbatim) write(w *writer) {
	for _, line := range v.lines() {
		w.line(v.at, line)
	}
}

// lines returns the script indented by spaces, with its first line at the margin.
func (v verbatim) lines() (lines []string) {
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimRight(v.text, " \t\r\n"))
	margin := -1
	for line := range strings.SplitSeq(text, "\n") {
		code := strings.TrimLeft(line, " \t")
		indent := len(strings.ReplaceAll(line[:len(line)-len(code)], "\t", "    "))
		if margin < 0 && code != "" {
			margin = indent
		}
		if margin >= 0 {
			lines = append(lines, strings.Repeat(" ", max(indent-margin, 0))+code)
		}
	}
	return lines
}
