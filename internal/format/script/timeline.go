package script

import (
	"fmt"
	"hash/fnv"
	"io"
	"maps"
	"slices"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
)

// timeline reads the line's block as ATL.
func (r *reader) timeline(id string) *story.Timeline {
	t := &story.Timeline{Span: r.span(), ID: id, Body: r.inner().steps()}
	r.script.Timelines = append(r.script.Timelines, t)
	return t
}

// inlineTimeline reads the block of a statement such as show, if it has one.
func (r *reader) inlineTimeline(what string) *story.Timeline {
	if !r.opensIf(func(word string) bool {
		return word != "pause" && word != "pass" && slices.Contains(timelineWords, word)
	}) {
		return nil
	}
	r.colon(what)
	return r.anonymousTimeline(r.renpy)
}

// anonymousTimeline reads the line's block as a timeline that has no name. If
// it captures, the variables it reads are fixed when it is applied.
func (r *reader) anonymousTimeline(captures bool) *story.Timeline {
	hash := fnv.New64a()
	fmt.Fprint(hash, captures)
	words := reader{parser: r.parser}
	words.writeWords(hash, r.rest[:r.line.Inner])
	var reads []*expr.Expr
	if captures {
		r.reads = &reads
	}
	t := r.timeline(fmt.Sprintf("%016x", hash.Sum64()))
	r.reads = nil
	for _, e := range reads {
		t.Captures = append(t.Captures, e.Names()...)
	}
	slices.Sort(t.Captures)
	t.Captures = slices.Compact(t.Captures)
	return t
}

// writeWords writes a block so that comments, line ends and the width of its
// indentation make no difference.
func (r *reader) writeWords(w io.Writer, lines Lines) {
	for l, block := range lines.All() {
		if l.Blank() {
			continue
		}
		r.text = r.src.Text[:l.CodeEnd]
		for r.moveTo(int(l.Code)); !r.atEnd(); {
			token := r.tokenSpan()
			fmt.Fprint(w, unixBreaks(token.Content()), " ")
			r.moveTo(int(token.End))
		}
		fmt.Fprint(w, "\n")
		r.writeWords(w, block)
		fmt.Fprint(w, "\x00")
	}
}

var (
	blockSteps = []string{"block", "parallel", "choice", "on", "contains"}
	stepWords  = slices.Concat(blockSteps, []string{"repeat", "time", "event", "function", "pass", "animation"})
)

// steps reads all the lines of r as ATL.
func (r *reader) steps() []story.Step {
	var steps []story.Step
	var previous story.Step
	for r.next() {
		for more := true; more; more = r.accept(",") && !r.atEnd() {
			step := r.step()
			if step != nil && !r.failed && !join(previous, step) {
				steps, previous = append(steps, step), step
			} else if step == nil {
				previous = nil
			}
		}
	}
	return steps
}

// join adds a step to the one before if they form one group, as consecutive
// parallel blocks do.
func join(previous, step story.Step) bool {
	switch group := previous.(type) {
	case *story.Parallel:
		if s, ok := step.(*story.Parallel); ok {
			group.Bodies = append(group.Bodies, s.Bodies...)
			return true
		}
	case *story.Pick:
		if s, ok := step.(*story.Pick); ok {
			group.Weights, group.Bodies = append(group.Weights, s.Weights...), append(group.Bodies, s.Bodies...)
			return true
		}
	case *story.Contains:
		if s, ok := step.(*story.Contains); ok {
			group.Bodies = append(group.Bodies, s.Bodies...)
			return true
		}
	case *story.On:
		if s, ok := step.(*story.On); ok {
			maps.Copy(group.Handlers, s.Handlers)
			return true
		}
	}
	return false
}

// step reads one step. It returns nil for a word that only separates groups.
func (r *reader) step() story.Step {
	at := story.StepAt{Span: r.restSpan()}
	switch r.stepWord() {
	case "pass", "animation":
		return nil
	case "repeat":
		return &story.Repeat{StepAt: at, Count: r.optional()}
	case "time":
		return &story.Time{StepAt: at, Seconds: r.simple("a number of seconds")}
	case "event":
		return &story.Event{StepAt: at, Name: r.name("the name of an event")}
	case "function":
		return &story.Function{StepAt: at, Func: r.simple("a function")}
	case "block":
		return &story.Sequence{StepAt: at, Body: r.innerSteps("`block`")}
	case "parallel":
		return &story.Parallel{StepAt: at, Bodies: [][]story.Step{r.innerSteps("`parallel`")}}
	case "choice":
		return &story.Pick{StepAt: at, Weights: []*expr.Expr{r.optional()}, Bodies: [][]story.Step{r.innerSteps("`choice`")}}
	case "on":
		return r.handlers(at)
	case "contains":
		if child := r.optional(); child != nil {
			return &story.Contains{StepAt: at, Bodies: [][]story.Step{{&story.Change{StepAt: at, Exprs: []*expr.Expr{child}}}}}
		}
		return &story.Contains{StepAt: at, Bodies: [][]story.Step{r.innerSteps("`contains`")}}
	}
	return r.change(at)
}

// stepWord reads the word that begins a step, or mends one misspelt before a colon.
func (r *reader) stepWord() string {
	word := r.peekWord()
	if meant := r.oneOf(stepWords...); meant != "" || byteAt(r.text, r.pos+len(word)) != ':' {
		return meant
	}
	r.report(diag.Errorf(r.tokenSpan(), "unknown-statement", "%s does not begin a block of an animation", quote(r.tokenSpan())).Suggest(word, blockSteps))
	r.accept(word)
	return "block"
}

func (r *reader) innerSteps(what string) []story.Step {
	r.open(what)
	return r.inner().steps()
}

func (r *reader) handlers(at story.StepAt) story.Step {
	on := &story.On{StepAt: at, Handlers: map[string][]story.Step{}}
	events := r.names("the name of an event")
	body := r.innerSteps("`on`")
	for _, event := range events {
		on.Handlers[event] = body
	}
	return on
}

func (r *reader) change(at story.StepAt) story.Step {
	c, start := &story.Change{StepAt: at}, r.pos
	r.warper(c)
	r.changes(c)
	if r.pos == start {
		r.expected("a property, a pause or a picture")
	}
	if c.Duration != nil && r.peek() == ':' {
		r.open("a timed change")
		for lines := r.inner(); lines.next(); {
			lines.changes(c)
		}
	}
	return c
}

func (r *reader) warper(c *story.Change) {
	start := r.pos
	if e, ok := r.extension(customWarper); ok {
		r.accept(e.words[0])
		c.WarpExpr = r.exprSince(start)
	} else if r.keyword("warp") {
		c.WarpExpr = r.simple("a warping function")
	} else if c.Warper = r.oneOf(warpers...); c.Warper == "" {
		return
	}
	c.Duration = r.simple("a number of seconds")
}

// changes reads properties and expressions, as far as they go.
func (r *reader) changes(c *story.Change) {
	for {
		switch word := r.peekWord(); {
		case r.keyword("pass"):
		case r.oneOf("clockwise", "counterclockwise") != "":
			c.Revolution = word
		case r.keyword("circles"):
			c.Circles = r.simple("a number of circles")
		case isTransformProperty(word):
			r.changedProperty(c, word)
		case !r.changedExpression(c):
			return
		}
	}
}

func (r *reader) changedProperty(c *story.Change, name string) {
	c.Properties = append(c.Properties, r.property(name, r.simple))
	for r.keyword("knot") {
		if c.Knots == nil {
			c.Knots = map[string][]*expr.Expr{}
		}
		c.Knots[name] = append(c.Knots[name], r.simple("a control point"))
	}
}

// changedExpression reads a pause, a picture or a transform, if one comes next.
func (r *reader) changedExpression(c *story.Change) bool {
	if r.atUnknownProperty() {
		word := r.peekWord()
		r.failWith(diag.Errorf(r.tokenSpan(), "unknown-property", "an animation has no property %q", word).Suggest(word, timelineWords))
	}
	e := r.optional()
	if e == nil {
		return false
	}
	c.Exprs = append(c.Exprs, e)
	if r.keyword("with") {
		c.With = r.simple("a transition")
	}
	if !r.atTimelineWord() && r.atOperand() {
		r.fail(r.tokenSpan(), "unexpected-text", "two values stand side by side here; put each on a line of its own")
	}
	return true
}

var timelineWords = slices.Concat(transformProperties, warpers, stepWords, []string{"clockwise", "counterclockwise", "circles"})

func (r *reader) atTimelineWord() bool {
	word := r.peekWord()
	return isTransformProperty(word) || slices.Contains([]string{"pass", "clockwise", "counterclockwise", "circles"}, word)
}

func (r *reader) atOperand() bool {
	defer r.backTo(r.mark())
	return r.skipOperand()
}

// atUnknownProperty reports whether a name comes next, and then a value. To
// Python, `ofset (1, 2)` is a call and `xpso -1` a subtraction, so those count
// only if the name is nearly that of a property.
func (r *reader) atUnknownProperty() bool {
	defer r.backTo(r.mark())
	word := r.peekWord()
	if word == "" || r.skipOperator() || !r.accept(word) || r.pos == r.last {
		return false
	}
	if r.peek() == '(' || r.peek() == '-' && byteAt(r.text, r.pos+1) != ' ' {
		return !r.renpy && diag.Closest(word, transformProperties) != ""
	}
	return r.peek() != '[' && !r.atTimelineWord() && !r.skipOperator() && r.atOperand()
}
