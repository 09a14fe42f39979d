package story

import (
	"strconv"

	"golang.org/x/text/unicode/norm"
)

// AssignIDs gives an id to each line and choice of a script that has no explicit
// one: the label it stands under, a hash of the speaker and the text, and a
// counter when the label repeats it. Saves and seen lines store these ids, so
// the recipe must never change.
func AssignIDs(body Block) {
	ids := idMaker{repeats: map[uint32]int{}}
	for statement := range body.All() {
		switch s := statement.(type) {
		case *Label:
			ids.label = s.Name
			clear(ids.repeats)
		case *Say:
			ids.say(s)
		case *Menu:
			if s.Caption != nil {
				ids.say(s.Caption)
			}
			for _, choice := range s.Choices {
				if !choice.ExplicitID {
					choice.ID = ids.next(Hash("menu", choice.Text))
				}
			}
		}
	}
}

type idMaker struct {
	label   string
	repeats map[uint32]int
}

func (m *idMaker) say(s *Say) {
	if !s.ExplicitID {
		s.ID = m.next(Hash(s.Speaker(), s.Text))
	}
}

func (m *idMaker) next(hash uint32) string {
	id := make([]byte, 0, 64)
	id = append(append(id, m.label...), '_')
	for shift := 28; shift >= 0; shift -= 4 {
		id = append(id, "0123456789abcdef"[hash>>shift&0xF])
	}
	if n := m.repeats[hash]; n > 0 {
		id = strconv.AppendInt(append(id, '_'), int64(n), 10)
	}
	m.repeats[hash]++
	return string(id)
}

// Speaker returns the speaker as the script names it, or "" for the narrator.
func (s *Say) Speaker() string {
	switch {
	case s.Extend:
		return "extend"
	case s.Who == nil:
		return ""
	}
	return s.Who.String()
}

// Hash is 32-bit FNV-1a over the parts, each followed by a zero byte. They are
// taken in NFC, so that an id outlasts an editor that spells accents another way.
func Hash(parts ...string) uint32 {
	const offset, prime = 2166136261, 16777619
	h := uint32(offset)
	for _, part := range parts {
		part = norm.NFC.String(part)
		for i := range len(part) {
			h = (h ^ uint32(part[i])) * prime
		}
		h *= prime
	}
	return h
}
