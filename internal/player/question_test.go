package player

import (
	"slices"
	"testing"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

// readThrough takes the first choice of every menu, and returns the runner at the last line.
func readThrough(t *testing.T, g *runner.Game, each func(*runner.Runner)) *runner.Runner {
	t.Helper()
	r := runner.New(g, runner.NewPersistent(), 1)
	for r.Start("start"); r.Interaction().Kind != runner.Ended; {
		each(r)
		if err := r.Answer(value.Int(0)); err != nil {
			t.Fatal(err, r.Interaction().Fault)
		}
	}
	r.RollBack()
	return r
}

func TestTheQuestionInEveryLanguage(t *testing.T) {
	need.File(t, "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc", "fonts-noto-cjk")
	g, faults := game.Open(need.Question(t))
	if g == nil || len(g.Languages()) != 9 {
		t.Fatal(faults.Report())
	}
	switched := readThrough(t, g, func(*runner.Runner) {})
	for _, language := range g.Languages() {
		var proofer *Proofer
		drawn := 0
		straight := readThrough(t, g.In(language), func(r *runner.Runner) {
			if proofer == nil {
				proofer = NewProofer(r)
			}
			if r.Interaction().Line == nil {
				return
			}
			texts, _ := proofer.Texts()
			for _, text := range texts {
				drawn++
				if missing, _ := text.Layout.Lacking(); len(missing) > 0 {
					t.Errorf("%s: no font has all of %q", language, r.Interaction().Line.Text)
				}
			}
		})
		proofer.Close()
		switched.SetLanguage(language)
		same := func(a, b *runner.Line) bool { return a.Who == b.Who && a.Text == b.Text }
		if history := straight.History(); drawn < len(history) || len(history) < 40 || !slices.EqualFunc(history, switched.History(), same) {
			t.Errorf("%s: %d texts were drawn for %d lines, or History differs after a change of language", language, drawn, len(history))
		}
	}
}
