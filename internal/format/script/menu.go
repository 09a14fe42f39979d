package script

import (
	"strings"

	"github.com/novella-vn/novella/internal/story"
)

func (r *reader) menu() {
	menu := &story.Menu{At: r.at()}
	if r.peekWord() != "" || r.peek() == '.' {
		name := r.labelName
		if r.renpy { // There, local names from here on belong to the menu.
			name = r.declareLabel
		}
		label := &story.Label{At: menu.At, Name: name()}
		if menu.Args = r.arguments(); r.keyword("was") {
			label.Was = r.formerNames()
		}
		r.addLabel(label)
	} else {
		menu.Args = r.arguments()
	}
	r.open("a menu")
	var captions []string
	broken := false
	for items := r.inner(); items.next(); {
		if !items.menuItem(menu) {
			captions = items.caption(menu, captions)
		}
		broken = broken || items.failed
	}
	if menu.Caption != nil {
		menu.Caption.Text = strings.Join(captions, "\n")
	}
	if len(menu.Choices) == 0 && !broken {
		r.fail(menu.Span, "empty-menu", `this menu has no choices; a choice is text followed by a colon, as in "Go home":`)
	}
	r.keep(menu)
}

// menuItem reads a clause or a choice, and reports whether the line is one.
func (r *reader) menuItem(menu *story.Menu) bool {
	switch {
	case r.keyword("with"):
		menu.With = r.simple("a transition")
	case r.keyword("set"):
		menu.Set = r.simple("the variable that holds the choices taken")
	case r.atChoice():
		menu.Choices = append(menu.Choices, r.choice())
	default:
		return false
	}
	return true
}

// atChoice tells a choice, with or without its colon, from a caption.
func (r *reader) atChoice() bool {
	if !r.atString() {
		return r.failed && r.hasBlock()
	}
	defer r.backTo(r.mark())
	r.literal()
	return r.peekWord() == "if" || strings.HasSuffix(r.text, ":") || r.hasBlock() && !r.looksLikeChoice(r.rest.code()[0])
}

func (p *parser) looksLikeChoice(l Line) bool {
	return isQuote(p.src.Text[l.Code]) && p.src.Text[l.CodeEnd-1] == ':'
}

func (r *reader) choice() *story.Choice {
	choice := &story.Choice{Span: r.span(), Text: r.quoted("the text of a choice")}
	choice.Args = r.arguments()
	r.clauses(func(word string) {
		if word == "if" {
			choice.Condition = r.condition("a condition", "id")
		} else {
			choice.ID, choice.ExplicitID = r.lineID(), true
		}
	}, "if", "id")
	r.open("a choice")
	choice.Body = r.body()
	return choice
}

// caption reads a caption, and returns captions with its text.
func (r *reader) caption(menu *story.Menu, captions []string) []string {
	say, text := r.say()
	if say == nil {
		r.fail(r.span(), "expected-choice",
			`only choices and a caption stand directly under a menu; indent this line under a choice such as "Go home":, or move it out of the menu`)
		return captions
	}
	say.Text = text.text()
	if text.triple {
		say.Text = strings.Join(text.paragraphs(r.paragraph), "\n")
	}
	switch first := menu.Caption; {
	case say.Text == "" && say.Speaker() == "":
		return captions
	case first == nil:
		menu.Caption = say
	case first.Speaker() != "" || say.Speaker() != "":
		r.fail(r.span(), "repeated-caption", "a menu that has a spoken line can have no other caption; move one of them above the menu")
	}
	return append(captions, say.Text)
}
