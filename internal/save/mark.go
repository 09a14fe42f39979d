package save

import (
	"encoding/binary"
	"encoding/hex"

	"github.com/novella-vn/novella/internal/story"
)

// mark is the content id of one entry of an outline: a letter for its kind and
// eight hexadecimal digits.
type mark string

// The kinds of mark. Those of blocks let structure tell equal lines apart.
const (
	kindSay    = 's'
	kindMenu   = 'm'
	kindCall   = 'c'
	kindPython = 'p'
	kindInput  = 'i'
	kindWait   = 'w' // A pause or a called screen.
	kindLabel  = 'l'
	kindOther  = 'o'
	kindBegin  = 'b' // Of a choice's or a branch's block.
	kindEnd    = 'e'
)

func markOf(kind byte, content ...string) mark {
	return mark(hex.AppendEncode(append(make([]byte, 0, 9), kind), binary.BigEndian.AppendUint32(make([]byte, 0, 4), story.Hash(content...))))
}

func (m mark) kind() byte {
	if m == "" {
		return 0
	}
	return m[0]
}

// assigns reports whether the statement may change a variable.
func (m mark) assigns() bool {
	k := m.kind()
	return k == kindPython || k == kindCall || k == kindInput
}

func kindOf(keyword string) byte {
	switch keyword {
	case "say":
		return kindSay
	case "menu":
		return kindMenu
	case "call":
		return kindCall
	case "python", "run":
		return kindPython
	case "input":
		return kindInput
	case "pause", "call screen":
		return kindWait
	case "label":
		return kindLabel
	}
	return kindOther
}

// heading returns what is written above the nth block of a statement.
func heading(statement story.Statement, n int) string {
	switch s := statement.(type) {
	case *story.Menu:
		return s.Choices[n].Text
	case *story.If:
		return story.Source(s.Branches[n].Condition)
	}
	return ""
}

func explicitID(statement story.Statement) string {
	if menu, ok := statement.(*story.Menu); ok && menu.Caption != nil {
		statement = menu.Caption
	}
	if say, ok := statement.(*story.Say); ok && say.ExplicitID {
		return say.ID
	}
	return ""
}
