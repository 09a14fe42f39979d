package render

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	// drowsiness is how long nothing must have happened for the window to doze.
	drowsiness = 500 * time.Millisecond
	// longestNap bounds how late a game notices what is not input, such as a sound ending.
	longestNap = 250 * time.Millisecond
)

// dozer lets a still window wait for input instead of asking for it sixty times
// a second, which alone takes several percent of a core.
type dozer struct {
	stirred time.Duration // When something last happened.
	dozing  bool
	alarm   *time.Timer
}

// update is told on each tick how long the next may be put off; 0 keeps the window awake.
//
//nolint:staticcheck // Ebitengine has no other way to sleep until input comes.
func (d *dozer) update(now, rest time.Duration) {
	if rest <= 0 {
		d.stirred = now
	}
	if doze := now-d.stirred > drowsiness; doze != d.dozing {
		mode := ebiten.FPSModeVsyncOn
		if d.dozing = doze; doze {
			mode = ebiten.FPSModeVsyncOffMinimum
		}
		ebiten.SetFPSMode(mode)
	}
	switch nap := min(rest, longestNap); {
	case !d.dozing:
	case d.alarm == nil:
		d.alarm = time.AfterFunc(nap, Wake)
	default:
		d.alarm.Reset(nap)
	}
}

// Wake has a dozing window step its game now. It may be called from any goroutine.
func Wake() { ebiten.ScheduleFrame() } //nolint:staticcheck // As above.

func (d *dozer) stop() {
	if d.alarm != nil {
		d.alarm.Stop()
	}
}
