package runner

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// Persistent is what outlives a playthrough. Loading and rollback leave it alone.
type Persistent struct {
	Lines, Images, Audio, Labels, Choices, Achievements Set

	Variables   map[string]json.RawMessage // By name, without "persistent.".
	Preferences map[string]json.RawMessage

	// Slots names the saves, if whoever plays the game keeps any.
	Slots func() []string

	// Revision grows with each change, so that its keeper knows when to write.
	Revision uint64
}

// Set is a set of names. Nothing is added to a nil one, which spares a tool the
// cost of what it does not need.
type Set map[string]bool

// NewPersistent returns the persistent data of a player who has seen nothing.
func NewPersistent() *Persistent {
	return &Persistent{
		Lines: Set{}, Images: Set{}, Audio: Set{}, Labels: Set{}, Choices: Set{}, Achievements: Set{},
		Variables: map[string]json.RawMessage{}, Preferences: map[string]json.RawMessage{},
	}
}

const persistentPrefix = "persistent."

// mark adds a name to one of the persistent sets, and reports whether it is new.
func (m *machine) mark(set Set, name string) bool {
	if m.scratch || set == nil || set[name] {
		return false
	}
	set[name] = true
	m.persistent.Revision++
	return true
}

// persistentVariable copies a persistent variable into the heap for the rest of
// the statement, so that it can be changed in place like any other.
func (m *machine) persistentVariable(name string) value.Value {
	name = strings.TrimPrefix(name, persistentPrefix)
	if v, ok := m.thawed[name]; ok {
		return v
	}
	var v value.Value = value.None
	if data, ok := m.persistent.Variables[name]; ok {
		if stored, err := value.UnmarshalWith(&m.state.Heap, data, m.game.resolver); err == nil {
			v = stored
		}
		m.thread.Used.Steps += int64(len(data) / value.BytesPerStep)
		m.thread.Used.Bytes += int64(len(data))
	}
	m.thawed[name] = v
	return v
}

// storePersistent writes back the persistent variables that a statement changed.
func (m *machine) storePersistent() error {
	if len(m.thawed) == 0 {
		return nil
	}
	defer clear(m.thawed)
	for _, name := range sortedKeys(m.thawed) {
		v := m.thawed[name]
		old, stored := m.persistent.Variables[name]
		if !stored && v == value.None {
			continue
		}
		data, err := value.Marshal(&m.state.Heap, v)
		if err == nil && len(data) > maxPersistent {
			err = errTooMuchToKeep
		}
		if err != nil {
			return expr.Errorf("ValueError", "persistent.%s cannot be stored: %v", name, err)
		}
		if !bytes.Equal(data, old) {
			m.persistent.Variables[name] = data
			m.persistent.Revision++
		}
	}
	return nil
}
