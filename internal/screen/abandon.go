package screen

// Abandon drops what belongs to a course of the story that the player has left, by a
// load or a rollback: the text typed into inputs, and the `on "hide"` actions that would
// change the story that was arrived at. It concerns the instances whose keys pass a test.
func (e *Engine) Abandon(concerns func(key string) bool) {
	for _, v := range e.views {
		if concerns(v.Key) {
			v.onHide, v.onReplaced = nil, nil
			for _, m := range v.elements {
				m.editor, m.snap = editor{}, snap{}
			}
		}
	}
}

// ResetControls puts back what no save holds of viewports and drags, so that a load
// gives the same screens whatever was played before it.
func (e *Engine) ResetControls() {
	e.grab = grab{}
	for _, v := range e.views {
		for _, m := range v.elements {
			m.scroll, m.assigned, m.raised = scroll{}, nil, 0
		}
	}
}
