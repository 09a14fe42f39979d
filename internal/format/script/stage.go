package script

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// imageClauses are the words that end the name of an image.
var imageClauses = []string{"at", "as", "with", "behind", "onlayer", "zorder"}

// peekImageWord returns the word of an image's name that comes next, or "".
// Unlike other names, it may hold dashes and start with a digit.
func (r *reader) peekImageWord() string {
	if r.atString() {
		return ""
	}
	end := wordEnd(r.text, r.pos)
	for byteAt(r.text, end) == '-' {
		end = wordEnd(r.text, end+1)
	}
	if word := r.text[r.pos:end]; !slices.Contains(imageClauses, word) && word != "if" {
		return word
	}
	return ""
}

func (r *reader) imageWords() []string {
	var buffer [8]string
	words := buffer[:0]
	for word := r.peekImageWord(); word != ""; word = r.peekImageWord() {
		if r.accept(word); word == "-" {
			word += r.peekImageWord()
			r.accept(word[1:])
		}
		words = append(words, norm.NFC.String(word))
	}
	return append([]string(nil), words...)
}

func (r *reader) imageName() []string {
	words := r.imageWords()
	if len(words) == 0 {
		r.expected("the name of an image")
	}
	return words
}

func (r *reader) show() {
	switch {
	case r.subKeyword("screen"):
		r.useScreen(story.ShowScreen)
	case r.subKeyword("layer"):
		r.showLayer(&story.ShowLayer{At: r.at(), Layer: r.name("the name of a layer")})
	default:
		s := r.shows.new()
		s.At = r.at()
		r.shownImage(&s.Image)
		s.With = r.placement(&s.Image)
		s.Image.Timeline = r.inlineTimeline("`show` with a block")
		r.emit(s)
	}
}

func (r *reader) scene() {
	s := &story.Scene{At: r.at()}
	if !r.atEnd() && !slices.Contains(imageClauses, r.peekWord()) {
		r.shownImage(&s.Image)
	}
	s.With = r.placement(&s.Image)
	s.Image.Timeline = r.inlineTimeline("`scene` with a block")
	r.emit(s)
}

func (r *reader) hide() {
	if r.subKeyword("screen") {
		r.useScreen(story.HideScreen)
		return
	}
	s := &story.Hide{At: r.at()}
	r.shownImage(&s.Image)
	s.With = r.placement(&s.Image)
	r.emit(s)
}

// shownImage reads what a show, scene or hide statement is about.
func (r *reader) shownImage(image *story.ImageSpec) {
	image.Strict = r.renpy
	if r.oneOf("expression", "image") != "" {
		image.Source = r.simple("an expression that gives an image")
		return
	}
	if isQuote(r.peek()) {
		r.fail(r.tokenSpan(), "unexpected-text", "the name of an image has no quotation marks; to use a file directly, write `expression` before it")
	}
	start := r.mark()
	image.Name = r.imageName()
	if r.atNameEnd() || !r.shownText(start, image) {
		r.checkClauseSpelling(start.pos, image.Name)
	}
}

// atNameEnd reports whether what comes next may follow the name of an image.
func (r *reader) atNameEnd() bool {
	return r.atEnd() || r.peek() == ':' || r.peekWord() != "" && !r.atString()
}

// shownText reads `show text "..."`, whose argument may have passed for a name.
func (r *reader) shownText(start mark, image *story.ImageSpec) bool {
	tag := image.Name[0]
	if tag != "text" && (len(image.Name) > 1 || !r.atString()) {
		return false
	}
	r.backTo(start)
	r.accept(tag)
	image.Name, image.As, image.Text = nil, tag, true
	written := r.src.Span(r.last-len(tag), r.last)
	if image.Source = r.simple("the text to show"); !r.failed {
		written.End = image.Source.Span().End
		if call, fault := r.python.ParseCall("Text", written, image.Source.Span()); fault != nil {
			r.failWith(fault)
		} else {
			image.Source = call
		}
	}
	return true
}

// checkClauseSpelling warns of `show ada att left`, which names an image. Real
// attributes such as "hat" and "witch" are as near to a clause, so only doubled,
// dropped and swapped letters count.
func (r *reader) checkClauseSpelling(start int, name []string) {
	for i := 1; i < len(name)-1; i++ {
		word := name[i]
		for _, clause := range imageClauses {
			if strings.Trim(word, clause) != "" || diag.Closest(word, []string{clause}) == "" {
				continue
			}
			at := start + strings.LastIndex(r.text[start:r.last-len(name[len(name)-1])], word)
			d := diag.Errorf(r.src.Span(at, at+len(word)), "misspelt-clause", "%q is read as part of the image's name", word).Suggest(word, imageClauses)
			if r.atNameEnd() {
				r.warn(d)
			} else {
				r.failWith(d)
			}
			return
		}
	}
}

// placement reads the clauses after an image, and returns their transition.
func (r *reader) placement(image *story.ImageSpec) (with *expr.Expr) {
	r.clauses(func(word string) {
		switch word {
		case "at":
			image.At = r.simpleList("a position or a transform")
		case "as":
			image.As = r.name("a tag")
		case "with":
			with = r.simple("a transition")
		case "behind":
			image.Behind = r.names("the tag of an image")
		case "onlayer":
			image.Layer = r.name("the name of a layer")
		case "zorder":
			image.ZOrder = r.simple("a number")
		}
	}, imageClauses...)
	return with
}

func (r *reader) camera() {
	s := &story.ShowLayer{At: r.at(), Layer: "master", Camera: true}
	if r.peekImageWord() != "" {
		s.Layer = r.name("the name of a layer")
	}
	r.showLayer(s)
}

func (r *reader) showLayer(s *story.ShowLayer) {
	r.clauses(func(word string) {
		if word == "at" {
			s.Transforms = r.simpleList("a transform")
		} else {
			s.With = r.simple("a transition")
		}
	}, "at", "with")
	s.Timeline = r.inlineTimeline("a layer's block")
	r.emit(s)
}

func (r *reader) withStatement() {
	r.emit(&story.With{At: r.at(), Transition: r.simple("a transition")})
}

func (r *reader) pause() { r.emit(&story.Pause{At: r.at(), Seconds: r.optional()}) }

func (r *reader) nvl() {
	if r.keyword("clear") {
		r.emit(&story.NVLClear{At: r.at()})
	} else if !r.showOrHideWindow() {
		r.expected("clear, show or hide", "clear", "show", "hide")
	}
}

func (r *reader) window() {
	if !r.keyword("auto") {
		if !r.showOrHideWindow() {
			r.expected("show, hide or auto", "show", "hide", "auto")
		}
		return
	}
	s := &story.Window{At: r.at(), Mode: story.WindowAuto}
	if !r.showOrHideWindow() {
		if enabled := r.optional(); enabled != nil {
			if v, _ := enabled.Literal(); v == value.Bool(false) {
				s.Mode = story.WindowHide
			}
		}
	}
	r.emit(s)
}

func (r *reader) showOrHideWindow() bool {
	s := &story.Window{At: r.at(), Mode: story.WindowShow}
	if r.keyword("hide") {
		s.Mode = story.WindowHide
	} else if !r.keyword("show") {
		return false
	}
	if r.keyword("with") {
		s.With = r.simple("a transition")
	} else {
		s.With = r.optional()
	}
	r.emit(s)
	return true
}

func (r *reader) useScreen(verb story.ScreenVerb) {
	s := &story.UseScreen{At: r.at(), Verb: verb}
	s.Name, s.Args = r.screenCall()
	r.clauses(func(word string) {
		switch start := r.last - len(word); word {
		case "with":
			s.With = r.simple("a transition")
		case "as", "onlayer", "zorder":
			r.simple("a value")
			r.warn(diag.Warningf(r.since(start), "unsupported", "`%s` is not supported on a screen, and is left out", word))
		}
	}, "with", "nopredict", "as", "onlayer", "zorder")
	r.emit(s)
}

// screenCall reads the name of a screen and its arguments.
func (r *reader) screenCall() (name *expr.Expr, args *expr.Args) {
	if r.keyword("expression") {
		name = r.simple("an expression that gives the name of a screen")
		r.keyword("pass")
	} else {
		name = constant(r.name("the name of a screen"))
	}
	return name, r.arguments()
}
