package text

import "time"

// How many ems from its origin a glyph may have ink.
const inkLeft, inkAbove, inkRight, inkBelow = 1, 2, 3, 1

// Reach is a rectangle, in a layout's coordinates, that holds all of its ink.
type Reach struct{ Left, Top, Right, Bottom float64 }

type knownReach struct {
	Reach
	reveal Reveal
	now    time.Duration
}

// Reach goes by the marks, which may stray beyond the layout's size. The last answer is
// remembered, as a renderer asks several times in each frame.
func (l *Layout) Reach(r Reveal, now time.Duration) Reach {
	if !l.animated {
		now = 0
	}
	if known := l.reach.Load(); known != nil && known.reveal == r && known.now == now {
		return known.Reach
	}
	var all Reach
	for mark := range l.Marks(r, now) {
		ink := Reach{mark.X, mark.Y, mark.X + mark.Width, mark.Y + mark.Height}
		if em := mark.Size * mark.Zoom; !mark.IsRule() {
			ink = Reach{mark.X - inkLeft*em, mark.Y - inkAbove*em, mark.X + inkRight*em, mark.Y + inkBelow*em}
		}
		if !(ink.Left < ink.Right && ink.Top < ink.Bottom) {
			continue
		}
		if all == (Reach{}) {
			all = ink
		}
		by := max(mark.Spread*mark.Zoom, 0)
		all = Reach{min(all.Left, ink.Left-by), min(all.Top, ink.Top-by), max(all.Right, ink.Right+by), max(all.Bottom, ink.Bottom+by)}
	}
	l.reach.Store(&knownReach{all, r, now})
	return all
}
