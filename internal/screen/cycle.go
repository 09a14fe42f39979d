package screen

import "slices"

// Cycle moves the focus to the next button of an instance, in the order written, or
// for a step of -1 to the one before. It wraps round.
func (e *Engine) Cycle(key string, step int) {
	var own []*target
	for i := range e.targets {
		if t := &e.targets[i]; t.byKeys && t.view.Key == key && t.node.kind == buttonKind {
			own = append(own, t)
		}
	}
	if len(own) == 0 {
		return
	}
	at := slices.Index(own, e.focused())
	if at < 0 && step < 0 {
		at = 0
	}
	e.focusByKeys(own[(at+step+len(own))%len(own)])
}

// Scroll moves the viewport of an instance that has some id, down or up by a distance.
func (e *Engine) Scroll(key, id string, distance float64) {
	for _, v := range e.stacked {
		if s := v.viewports[id]; v.Key == key && s != nil {
			s.moveBy(down, distance)
		}
	}
}
