package player

import (
	"maps"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/save"
)

// Begin starts a new game, as the main menu would.
func (p *Player) Begin() { p.start(p.game.Config.StartLabel) }

// BeginAt plays on from a save that a tool has made.
func (p *Player) BeginAt(data []byte) error {
	loaded, err := save.Decode(data, p.game, p.persistent)
	if err == nil {
		p.enter(playing, loaded.Runner)
	}
	return err
}

// Assign runs a line of Python in the story, as the developer's console would.
func (p *Player) Assign(line string) error {
	_, err := p.evaluate(line)
	return err
}

// Inspection is where the story stands, for its author. It is empty outside play.
type Inspection struct {
	File      string      `json:"file"`
	Line      int         `json:"line"`
	Variables [][2]string `json:"variables"` // Names in order, with values as Python writes them.
}

// Inspect returns where the story stands.
func (p *Player) Inspect() Inspection {
	const longestValue = 400
	found := Inspection{Variables: [][2]string{}}
	if p.phase != playing {
		return found
	}
	state := p.runner.State()
	if statement := p.game.Statement(state.At); statement != nil {
		at := statement.Place().Position()
		found.File, found.Line = at.File, at.Line
	}
	variables := maps.Collect(state.Variables.All())
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		if strings.HasPrefix(name, "_") {
			continue
		}
		text := state.Heap.Repr(variables[name])
		if len(text) > longestValue {
			text = strings.ToValidUTF8(text[:longestValue], "") + "…"
		}
		found.Variables = append(found.Variables, [2]string{name, diag.Printable(text)})
	}
	return found
}
