package save

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/story"
)

const (
	// reach is how many neighbours an address keeps on each side.
	reach = 32
	// maxWording is how much of a statement's text it keeps, in characters.
	maxWording = 200
)

// address is a position in a form that outlives edits to the story.
type address struct {
	Label   string `json:"label"`
	Next    string `json:"next,omitempty"` // The label that follows in its file.
	Path    []int  `json:"path"`
	ID      string `json:"id,omitempty"` // Written in the script.
	Content mark   `json:"content"`
	Wording string `json:"wording"`
	Choices string `json:"choices,omitempty"` // Content ids, separated by spaces.
	Before  string `json:"before"`            // Likewise.
	After   string `json:"after"`
	Copies  int    `json:"copies"` // Statements with this content in the whole story.
	Digest  string `json:"digest"` // Of the label.
	Index   int    `json:"index"`  // In the label's outline.
}

func (o *outline) addressOf(s spot) address {
	e, m := s.entry(), s.marks[s.index]
	a := address{
		Label: s.label, Path: append([]int{}, e.path...), ID: explicitID(e.statement), Content: m, Wording: wording(e.statement),
		Before:  joinMarks(s.marks[max(0, s.index-reach):s.index]),
		After:   joinMarks(s.marks[s.index+1 : min(len(s.marks), s.index+1+reach)]),
		Choices: joinMarks(choices(e.statement)), Copies: len(o.copies(m)), Digest: s.digest, Index: s.index,
	}
	if s.next != nil {
		a.Next = s.next.label
	}
	return a
}

func wording(statement story.Statement) string {
	parts := story.Content(statement)[1:]
	if menu, ok := statement.(*story.Menu); ok {
		for _, choice := range menu.Choices {
			parts = append(parts, choice.Text)
		}
	}
	words := []rune(strings.Join(strings.Fields(strings.Join(parts, " ")), " "))
	return string(words[:min(len(words), maxWording)])
}

func choices(statement story.Statement) []mark {
	var marks []mark
	if menu, ok := statement.(*story.Menu); ok {
		for _, choice := range menu.Choices {
			marks = append(marks, markOf(kindBegin, choice.Text))
		}
	}
	return marks
}

// bareMenu is the content id of every menu that has no caption.
var bareMenu = markOf(kindMenu, story.Content(&story.Menu{})...)

// is reports whether a spot may be the saved statement. A menu with no caption
// is known by its choices.
func (a address) is(s spot) bool {
	return s.marks[s.index] == a.Content && s.entry().statement != nil && (a.Content != bareMenu ||
		slices.ContainsFunc(choices(s.entry().statement), func(m mark) bool { return strings.Contains(a.Choices, string(m)) }))
}

func joinMarks(marks []mark) string {
	var b strings.Builder
	for i, m := range marks {
		if i > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(string(m))
	}
	return b.String()
}

// neighbours returns the content ids round the address, as written.
func (a address) neighbours() (before, after []mark) {
	for m := range strings.FieldsSeq(a.Before) {
		before = append(before, mark(m))
	}
	for m := range strings.FieldsSeq(a.After) {
		after = append(after, mark(m))
	}
	return slices.Clip(before[max(0, len(before)-reach):]), after[:min(len(after), reach)]
}
