//go:build !js

package web_test

import (
	"os"
	"testing"
)

// walkTo holds an arrow key until the page mirrors some button.
func (b *tab) walkTo(arrow, label string) {
	b.t.Helper()
	const send = `doc.querySelector("canvas").dispatchEvent(new KeyboardEvent(args[0], {code: args[1], key: args[1], bubbles: true})) || true`
	b.until(send, "keydown", arrow)
	b.find(label)
	b.until(send, "keyup", arrow)
}

// leadsTo presses a button until another appears: the camera may carry it from under a press.
func (b *tab) leadsTo(label, next string) {
	b.t.Helper()
	b.until(`button(args[1]) || await new Promise((done) => (button(args[0])?.click(), setTimeout(done, 500)))`, label, next)
}

func TestAnAdventureIsWalked(t *testing.T) {
	b := visit(t, serve(t, export(t, os.DirFS("../../examples/adventure"))).URL+subPath)
	b.click("Start")
	b.click("Set off.")
	b.walkTo("ArrowRight", "Drain")
	b.leadsTo("Drain", "Straighten up.")
	b.snap("dialog")
}
