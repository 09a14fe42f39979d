package mixer

import (
	"time"

	"github.com/novella-vn/novella/internal/media/audio"
)

const (
	// declick is the shortest fade: a sound cut off faster clicks.
	declick = 5 * time.Millisecond
	// glide is how long a change of volume or pan takes when it is asked for at once.
	glide = 20 * time.Millisecond
)

// ramp is a value that moves in a straight line to its goal.
type ramp struct {
	value, goal float64
	left        int64 // Frames until it arrives.
	step        float64
}

func steady(value float64) ramp { return ramp{value: value, goal: value} }

func (r *ramp) moveTo(goal float64, over time.Duration, rate int) {
	r.goal, r.left = goal, audio.Frames(over, rate)
	if r.left <= 0 {
		*r = steady(goal)
		return
	}
	r.step = (goal - r.value) / float64(r.left)
}

func (r *ramp) moving() bool { return r.left > 0 }

// advance returns the value, and then moves on by a number of frames.
func (r *ramp) advance(frames int) float64 {
	value := r.value
	if r.left > 0 {
		r.left = max(0, r.left-int64(frames))
		r.value = r.goal - r.step*float64(r.left)
	}
	return value
}
