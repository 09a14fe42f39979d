package explore

import (
	"strings"

	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/save"
)

// The ways that a save can load.
const (
	SaveExact = "exact"
	SaveMoved = "moved" // It loads, and the player is told that something has changed.
	SaveLost  = "lost"
)

// SaveReport is how one save will load.
type SaveReport struct {
	Slot    string `json:"slot"`
	Version string `json:"version"` // Of the game that made it.
	Result  string `json:"result"`
	Message string `json:"message"`
}

// Saves loads each save in a folder as its player would. It changes no file.
func Saves(g *runner.Game, dir string) (reports []SaveReport) {
	store := save.Store{Dir: dir}
	persistent, _ := store.Persistent() // A save loads without it.
	save.CarryOver(persistent, g.Story)
	if personal, faults := g.For(persistent); !faults.HasErrors() {
		g = personal
	}
	for _, slot := range store.Slots() {
		report := SaveReport{Slot: slot.Name, Version: slot.Version, Result: SaveLost}
		loaded, err := store.Load(slot.Name, g, persistent.Clone())
		if err != nil {
			report.Message = err.Error()
			reports = append(reports, report)
			continue
		}
		switch in := loaded.Runner.Interaction(); {
		case in.Kind == runner.Failed:
			report.Message = "it loads to an error: " + in.Fault.Error()
		case len(loaded.Notices) > 0:
			report.Result, report.Message = SaveMoved, strings.Join(loaded.Notices, " ")
		default:
			report.Result = SaveExact
		}
		loaded.Runner.Close()
		reports = append(reports, report)
	}
	return reports
}
