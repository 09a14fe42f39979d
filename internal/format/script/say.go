package script

import (
	"slices"
	"strconv"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/story"
)

// sayClauses are the words that may follow the text of a line.
var sayClauses = []string{"with", "id", "nointeract"}

// plainDialogue is the quick way through the commonest say statements.
func (r *reader) plainDialogue() bool {
	if !r.line.plain || r.failed || r.pos != int(r.line.Code) {
		return false
	}
	start, who := r.pos, r.peekWord()
	if _, ok := r.keywords[who]; ok || who == "extend" || isDigit(r.peek()) {
		return false
	}
	say := r.says.new()
	say.At, say.ShowsImage = r.at(), !r.renpy
	if who != "" {
		r.accept(who)
		say.Who = r.exprSince(start)
	}
	if !r.failed {
		say.Text = r.text[r.pos+1 : len(r.text)-1]
	}
	r.moveTo(len(r.text))
	r.emit(say)
	return true
}

// dialogue reads a say statement, and reports whether the line is one.
func (r *reader) dialogue() bool {
	say, text := r.say()
	if say == nil {
		return false
	}
	if !text.triple {
		say.Text = text.text()
		r.emit(say)
		return true
	}
	for i, paragraph := range text.paragraphs(r.paragraph) {
		if paragraph == "{clear}" {
			r.emit(&story.NVLClear{At: say.At})
			continue
		}
		part := r.says.new()
		*part = *say
		part.Text = paragraph
		if say.ExplicitID && i > 0 {
			part.ID += "_" + strconv.Itoa(i)
		}
		r.emit(part)
	}
	return true
}

// say reads a line of dialogue, or returns nil if the line is something else.
// The caller sets the text, since a monologue makes several lines of it.
func (r *reader) say() (*story.Say, literal) {
	start := r.mark()
	say := story.Say{At: r.at(), ShowsImage: !r.renpy}
	var text literal
	if r.atString() {
		text = r.literal()
	}
	if r.pos == start.pos || !r.atSayEnd() {
		narrated, after := r.pos > start.pos, r.mark()
		r.backTo(start)
		switch {
		case r.speaker(&say):
			text = r.literal()
		case narrated:
			r.backTo(after)
		default:
			return nil, text
		}
	}
	if !r.atEnd() {
		r.sayOptions(&say)
	}
	kept := r.says.new()
	*kept = say
	return kept, text
}

func (r *reader) atSayEnd() bool {
	return r.atEnd() || r.peek() == '(' || slices.Contains(sayClauses, r.peekWord())
}

// speaker reads who speaks and how they look, and reports whether text follows.
func (r *reader) speaker(say *story.Say) bool {
	start, word := r.pos, r.peekWord()
	if word != "" && isQuote(byteAt(r.text, r.pos+len(word))) && !r.prefixedSpeaker() {
		r.accept(word)
	} else if !r.skipOperand() {
		return false
	}
	end := r.mark()
	if isQuote(r.text[start]) && r.pos == r.last && !r.atString() && !r.renpy {
		return false // These are quotation marks within narration.
	}
	attributes, temporary := r.attributes()
	if !r.atString() {
		return false
	}
	say.Attributes, say.Temporary = attributes, temporary
	text := r.mark()
	r.backTo(end)
	if say.Extend = r.text[start:r.last] == "extend"; !say.Extend {
		say.Who = r.exprSince(start)
	}
	r.backTo(text)
	return true
}

// prefixedSpeaker tells f"{name}" "Hello" from a character f who says "Hello".
func (r *reader) prefixedSpeaker() bool {
	defer r.backTo(r.mark())
	return slices.Contains(stringPrefixes, r.peekWord()) && r.skipOperand() && r.atString()
}

// attributes reads a speaker's image attributes, and those after an @.
func (r *reader) attributes() (kept, temporary []string) {
	kept = r.imageWords()
	if r.accept("@") {
		temporary = r.imageWords()
	}
	return kept, temporary
}

func (r *reader) sayOptions(say *story.Say) {
	if r.pos == r.last && !r.atSayEnd() && r.peek() != ':' {
		r.fail(r.src.Span(r.last-1, r.last), "unescaped-quote",
			`this quotation mark ends the text; to show the mark itself, write \%c`, r.text[r.last-1])
	}
	if len(say.Attributes) > 0 && !r.atSayEnd() && r.misspeltSpeaker() {
		return
	}
	arguments := func() {
		if say.Args == nil {
			say.Args = r.arguments()
		}
	}
	arguments()
	r.clauses(func(word string) {
		switch word {
		case "with":
			say.With = r.simple("a transition")
		case "id":
			say.ID, say.ExplicitID = r.lineID(), true
		case "nointeract":
			say.NoInteract = true
		}
		arguments()
	}, sayClauses...)
	if r.peek() == ':' {
		r.failWith(diag.Errorf(r.tokenSpan(), "choice-outside-menu",
			"only a choice ends with a colon, and this line is not directly under a `menu:`; indent it under one, or remove the colon"))
	}
}

// misspeltSpeaker catches `paly music "a.ogg" loop`, which starts like dialogue.
func (r *reader) misspeltSpeaker() bool {
	if diag.Closest(r.peekWord(), sayClauses) != "" {
		return false
	}
	here := r.mark()
	if r.moveTo(int(r.line.Code)); r.misspeltStatement() {
		return true
	}
	r.backTo(here)
	return false
}

// lineID reads an explicit id, which may begin with a digit.
func (r *reader) lineID() string {
	id := r.text[r.pos:wordEnd(r.text, r.pos)]
	if id == "" {
		r.expected("the id of the line")
	}
	r.accept(id)
	return id
}
