package script

import (
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/story"
)

// The priorities of definitions that do not run at 0.
const (
	imagePriority  = 500
	screenPriority = -500
	earlyPriority  = -1 << 30 // Below any that can be written.
	maxPriority    = 1 << 28
)

// initAt returns the place and priority of the definition on this line. Within
// an init block, the block's priority stands in for the definition's own.
func (r *reader) initAt(priority int) story.Init {
	if r.inInit {
		return story.Init{Span: r.span(), Priority: r.priority}
	}
	return story.Init{Span: r.span(), Priority: priority + r.offset}
}

// define ends the line, and adds d to the script unless the line has failed.
func (r *reader) define(d story.Definition) {
	if r.end(); !r.failed {
		r.script.Definitions = append(r.script.Definitions, d)
	}
}

// number reads a priority or an offset, and returns 0 if none comes next.
func (r *reader) number() int {
	start, end := r.pos, r.pos
	if c := r.peek(); c == '-' || c == '+' {
		end++
	}
	if !isDigit(byteAt(r.text, end)) {
		return 0
	}
	r.moveTo(wordEnd(r.text, end))
	n, err := strconv.Atoi(r.text[start:r.last])
	if err != nil || n < -maxPriority || n > maxPriority {
		r.fail(r.since(start), "unexpected-text", "expected a name, which cannot start with a digit, or a priority such as 1 or -10")
		return 0
	}
	return n
}

func (r *reader) initStatement() {
	if r.keyword("offset") {
		r.equals()
		start := r.pos
		if r.offset = r.number(); r.pos == start {
			r.expected("a whole number")
		}
		return
	}
	outer := r.scope
	defer func() { r.scope = outer }()
	if priority := r.number(); !r.inInit {
		r.inInit, r.priority = true, priority+r.offset
	}
	switch {
	case r.peekWord() == "init":
		r.end()
	case r.keyword("label"):
		r.labelHeader()
		r.initLines()
	case r.atEnd() || r.peek() == ':':
		r.open("`init`")
		r.initLines()
	default:
		r.initLine()
	}
}

func (r *reader) initLines() {
	for lines := r.inner(); lines.next(); {
		lines.initLine()
	}
}

// initLine reads a statement that runs before the story. Each is a definition
// of its own, so that it keeps its turn among those written around it.
func (r *reader) initLine() {
	start, init := len(r.pending), r.initAt(0)
	r.statement()
	if body := r.initOnly(r.collect(start)); len(body) > 0 {
		r.script.Definitions = append(r.script.Definitions, &story.InitBlock{Init: init, Body: body})
	}
}

// initOnly returns block without what cannot run before the story.
func (r *reader) initOnly(block story.Block) story.Block {
	return slices.DeleteFunc(block, func(statement story.Statement) bool {
		switch s := statement.(type) {
		case *story.Python, *story.Pass:
		case *story.While:
			s.Body = r.initOnly(s.Body)
		case *story.If:
			for i := range s.Branches {
				s.Branches[i].Body = r.initOnly(s.Branches[i].Body)
			}
		case *story.Unsupported:
			return true
		default:
			r.frown(diag.Errorf(s.Place(), "story-in-init", "an init block runs before the story, so this has no effect there; move it under a label"))
			return true
		}
		return false
	})
}

func (r *reader) equals() {
	if !r.accept("=") {
		r.expected("an equals sign (=)")
	}
}

// variable reads a dotted name. The variables of the story are also "store".
func (r *reader) variable(what string) string {
	return strings.TrimPrefix(r.dottedName(what), "store.")
}

func (r *reader) defineStatement() {
	init := r.initAt(r.number())
	start := r.mark()
	name := r.variable("a name to define")
	if r.peek() == '[' || r.accept("+=") || r.accept("|=") {
		r.backTo(start)
		r.define(&story.InitBlock{Init: init, Body: story.Block{&story.Python{At: r.at(), Code: r.lineOfCode()}}})
		return
	}
	r.equals()
	r.define(&story.Define{Init: init, Name: name, Value: r.remainder("a value")})
}

func (r *reader) defaultStatement() {
	d := &story.Default{Init: r.initAt(r.number()), Name: r.variable("the name of a variable")}
	r.equals()
	d.Value = r.remainder("a value")
	r.define(d)
}

func (r *reader) image() {
	d := &story.Image{Init: r.initAt(imagePriority), Name: r.newImageName()}
	if r.peek() != '=' && r.opens() {
		r.colon("an animated image")
		d.Timeline = r.timeline("image " + strings.Join(d.Name, " "))
	} else {
		r.equals()
		d.Source = r.remainder("the source of the image")
	}
	r.define(d)
}

func (r *reader) newImageName() []string {
	start := r.pos
	name := r.imageName()
	if slices.ContainsFunc(name, func(word string) bool { return word[0] == '-' }) {
		r.fail(r.since(start), "unexpected-text", "no word in the name of an image may start with a dash, which removes an attribute")
	}
	return name
}

func (r *reader) transform() {
	d := &story.Transform{Init: r.initAt(r.number()), Name: r.variable("the name of a transform")}
	params := r.parameters()
	r.colon("a transform")
	d.Timeline = r.timeline("transform " + d.Name)
	d.Timeline.Params = params
	r.define(d)
}
