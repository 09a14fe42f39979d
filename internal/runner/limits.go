package runner

import (
	"errors"
	"fmt"
	"slices"

	"github.com/novella-vn/novella/internal/expr"
)

// The evaluator bounds one statement. These bound what statements add up to.
const (
	// MaxStatements may run, and take maxStepsInARow, without waiting for the player.
	MaxStatements  = 1_000_000
	maxStepsInARow = 2 * expr.MaxSteps

	// maxHeld is the bytes that a state may hold, and that rollback may hold besides.
	maxHeld = 128 << 20
	// weighEvery is the bytes of new values that pay for weighing a state.
	weighEvery = maxHeld / 8
	// maxPersistent is the JSON of one persistent variable, which each statement that uses it reads anew.
	maxPersistent = 16 << 20

	// maxListed is the sounds of one play or queue, and the items of a menu that Python makes.
	maxListed = 4096
	// stepsPerImage is what a show costs for each image that is up.
	stepsPerImage = 4
)

var (
	errEndless       = errors.New("the story ran a million statements without waiting for the player; is there a loop with no line or menu in it?")
	errBusy          = errors.New("the story worked for too long without waiting for the player; is there a loop with no line or menu in it?")
	errTooMuchToKeep = fmt.Errorf("it takes more than %d MB", maxPersistent>>20)
	errTooMany       = fmt.Errorf("a menu or a list of sounds may have at most %d items", maxListed)
	errOverfull      = fmt.Errorf("the story's variables and lines hold more than %d MB; does something grow without end?", maxHeld>>20)
)

// withinLimits checks a state between two statements, given the thread's steps at the last wait.
func (m *machine) withinLimits(since int64) error {
	switch used := m.thread.Used; {
	case used.Steps-since > maxStepsInARow:
		return errBusy
	case used.Bytes-m.weighedAt < weighEvery:
	case m.weight() > maxHeld:
		return errOverfull
	default:
		m.weighedAt = used.Bytes
	}
	return nil
}

func (m *machine) weight() (bytes int64) {
	for _, stored := range m.persistent.Variables {
		bytes += int64(len(stored))
	}
	for lines := m.state.History; lines != nil; lines = lines.Below {
		bytes += int64(len(lines.Top.Who) + len(lines.Top.Text))
	}
	held := slices.Collect(m.state.roots(m.game.constants))
	for _, layer := range m.state.Stage.Layers() {
		for _, image := range layer.Images {
			held = append(held, image.Source)
		}
	}
	return bytes + m.state.Heap.Weigh(slices.Values(held))
}
