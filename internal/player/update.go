package player

import (
	"time"

	"github.com/novella-vn/novella/internal/runner"
)

const (
	updateTime = time.Second / runner.UpdatesPerSecond
	// maxUpdates is the most ticks in one step, so that slow handlers cannot fall ever further behind.
	maxUpdates = 15
)

// update runs the OnUpdate handlers on show for the ticks of some time.
func (p *Player) update(passed time.Duration) {
	if !p.inStory() || !p.runner.Updates() {
		p.unticked = 0
		return
	}
	serial := p.runner.Interaction().Serial
	for p.unticked = min(p.unticked+passed, maxUpdates*updateTime); p.unticked >= updateTime; p.unticked -= updateTime {
		p.runner.SetTime(p.clock() - p.unticked + updateTime)
		if p.runner.Update() {
			p.follow()
		}
		if p.runner.Interaction().Serial != serial {
			p.unticked = 0
			return
		}
	}
}
