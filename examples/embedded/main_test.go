package main

import (
	"testing"

	"github.com/novella-vn/novella/novellatest"
)

func TestLint(t *testing.T) {
	for _, problem := range newGame().Lint() {
		t.Error(problem)
	}
}

func TestTheNumberOpensTheSafe(t *testing.T) {
	p := novellatest.Start(t, newGame())
	p.ReadOn()
	p.Press("Pull the handle")
	p.Choose("Try again")
	for dial, digit := range number {
		for range digit {
			p.PressAt(dial)
		}
	}
	p.Press("Pull the handle")
	if got, want := p.Line().Text, "The door swings out on a jar of plum jam."; got != want {
		t.Errorf("the line is %q, want %q", got, want)
	}
}
