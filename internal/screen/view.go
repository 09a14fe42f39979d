package screen

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// view is an instance together with what lasts between its layouts.
type view struct {
	Instance
	tag                string
	elements           map[uint64]*memory
	drawn              int // How many display nodes it last took.
	passes             uint64
	covered            *focus    // As it was when another screen took the input.
	wasLive            bool      // In the last layout.
	onHide, onReplaced []Trigger // From the last layout.
	isHeir             bool      // It took the place of another.
	greeted            bool      // Its `on "show"` actions have been given.

	// The rest is made again by each pass.
	root      *node
	zorder    int
	modal     bool
	exposed   bool    // It is not inert or under a modal one.
	live      bool    // It takes input.
	controls  []*node // Its keys, timers, `on`s and inputs, in source order.
	viewports map[string]*scroll
}

func newView(instance Instance) *view {
	return &view{Instance: instance, elements: map[uint64]*memory{}, viewports: map[string]*scroll{}}
}

func (v *view) shows(instance Instance) bool {
	return v.Key == instance.Key && v.Name == instance.Name && v.ShownAt == instance.ShownAt
}

// replaces reports whether v stands where another did.
func (v *view) replaces(old *view) bool { return v.Key == old.Key || v.tag != "" && v.tag == old.tag }

// remember returns the memory of an element. One that is there from the first
// pass dates from when the screen was shown, however late that pass is.
func (v *view) remember(id uint64, now time.Duration) *memory {
	m := v.elements[id]
	if m == nil {
		if m = (&memory{born: v.passes, since: now}); v.passes == 1 {
			m.since = min(v.ShownAt, now)
		}
		v.elements[id] = m
	}
	m.seen = v.passes
	return m
}

// rewind follows the clock back, as after a rollback, so that timers have their time again.
func (v *view) rewind(now time.Duration) {
	maps.DeleteFunc(v.elements, func(_ uint64, m *memory) bool { return m.since > now })
	for _, m := range v.elements {
		if t := &m.timer; t.begun {
			t.done = t.done && t.last <= now
			t.elapsed, t.last = max(t.elapsed-max(t.last-now, 0), 0), min(t.last, now)
		}
		m.glide.start = min(m.glide.start, now) // It may have been postponed.
		if m.motion != nil && m.motion.Since > now {
			m.motion = nil
		}
	}
}

// postpone leaves out a time in which the view took no part. A bar that counts
// down, or credits that roll, so keep in step with the timer that ends them.
func (v *view) postpone(by time.Duration) {
	for _, m := range v.elements {
		if !m.timer.done { // Or going back to before this time would set it off again.
			m.timer.last += by
		}
		m.glide.start += by
		if v.Hidden && m.motion != nil {
			later := *m.motion
			later.Since += by
			m.motion = &later
		}
	}
}

func (v *view) forgetAbsent() {
	maps.DeleteFunc(v.elements, func(_ uint64, m *memory) bool { return m.seen != v.passes })
}

// stack returns the views that were built, from the back, and leaves those under
// a modal one without input.
func stack(views []*view) (stacked []*view, modal bool) {
	for _, v := range views {
		if v.root != nil {
			stacked = append(stacked, v)
		}
	}
	slices.SortStableFunc(stacked, func(a, b *view) int { return cmp.Compare(a.zorder, b.zorder) })
	for _, v := range slices.Backward(stacked) {
		v.exposed = !v.Inert && !modal
		v.live = v.live && v.exposed
		modal = modal || v.exposed && v.modal
	}
	return stacked, modal
}
