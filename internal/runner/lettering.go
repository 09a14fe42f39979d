package runner

import (
	"strings"

	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/value"
)

// ObjectTexts returns, as markup, what the scene objects on show have written on them,
// for a player who does not see the picture. It leaves out what is told some other
// way: the dialogue, the history, saves and the captions of buttons.
func (v *View) ObjectTexts() (texts []string) {
	m := v.m
	if len(m.game.Objects) == 0 {
		return nil
	}
	for _, key := range m.presentObjects() {
		o := m.currentObject(key)
		if o.Get("lettering") == nil || o.Flag("on_screen", false) || o.Get("text_of") != nil || !m.objectShown(key) || !m.standsOut(o) {
			continue
		}
		words := o.Text("text", "")
		if o.Flag("text_set", false) {
			words = markup.Escape(words)
		} else if filled, err := m.thread.Interpolate(m.thread.Translated(words), nil); err == nil {
			words = filled
		}
		if strings.TrimSpace(words) != "" {
			texts = append(texts, words)
		}
	}
	return texts
}

// standsOut reports whether an object is neither clear, nor part of a button, nor an
// indicator that comes and goes with the session.
func (m *machine) standsOut(o *value.Record) bool {
	for ; o != nil; o = m.currentObject(o.Text("parent", "")) {
		faded := o.Number("opacity", 1) <= 0 && !o.Flag("own_opacity", false)
		if faded || o.Text("type", "") == "Button" || o.Get("when") != nil {
			return false
		}
	}
	return true
}
