package script

import (
	"strings"

	"github.com/novella-vn/novella/internal/story"
)

func (r *reader) menu() {
	menu := &story.Menu{At: r.at()}
	if r.peekWord() != "" || r.peek() == '.' {
		r.addLabel(&story.Label{At: menu.At, Name: r.declareLabel()})
	}
	menu.Args = r.arguments()
	r.open("a menu")
	faults := len(r.faults)
	broken := false
	for items := r.inner(); items.next(); {
		items.menuItem(menu)
		broken = broken || items.failed
	}
	if len(menu.Choices) == 0 && !broken && len(r.faults) == faults {
		r.fail(menu.Span, "empty-menu", `this menu has no choices; a choice is text followed by a colon, as in "Go home":`)
	}
	r.keep(menu)
}

func (r *reader) menuItem(menu *story.Menu) {
	start := r.mark()
	switch word := r.oneOf("with", "set"); {
	case word == "with":
		menu.With = r.simple("a transition")
	case word == "set" && !r.atString():
		menu.Set = r.simple("the variable that holds the choices taken")
	default:
		r.backTo(start)
		if r.atChoice() {
			menu.Choices = append(menu.Choices, r.choice())
		} else {
			r.caption(menu)
		}
	}
}

// atChoice tells a choice, with or without its colon, from a caption.
func (r *reader) atChoice() bool {
	if !r.atString() {
		return r.failed && r.hasBlock()
	}
	defer r.backTo(r.mark())
	r.literal()
	return r.hasBlock() || r.peekWord() == "if" || strings.HasSuffix(r.text, ":")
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

func (r *reader) caption(menu *story.Menu) {
	say, text := r.say()
	if say == nil {
		r.fail(r.span(), "expected-choice",
			`only choices and a caption stand directly under a menu; indent this line under a choice such as "Go home":, or move it out of the menu`)
		return
	}
	say.Text = text.text()
	if text.triple {
		say.Text = strings.Join(text.paragraphs(r.paragraph), "\n")
	}
	switch first := menu.Caption; {
	case say.Text == "" && say.Speaker() == "":
	case first == nil:
		menu.Caption = say
	case first.Speaker() == "" && say.Speaker() == "":
		first.Text += "\n" + say.Text
	default:
		r.fail(r.span(), "repeated-caption", "a menu that has a spoken line can have no other caption; move one of them above the menu")
	}
}
