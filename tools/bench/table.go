//go:build linux

package main

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
)

// The things that an engine is asked to do.
const (
	start   = "start"   // Draw the main menu.
	lint    = "lint"    // Look for faults.
	read    = "read"    // Play from the main menu to an ending.
	wait    = "wait"    // Stay on a line, then save.
	skip    = "skip"    // Fast skip, from menu to menu.
	stretch = "stretch" // Fast skip, with no menu on the way.
	reload  = "reload"  // Show a line that has just been edited.
	busy    = "busy"    // Animate a crowded scene.
)

// trial is one run of an engine.
type trial struct {
	task  string
	lines int // Of the generated story; 0 is The Question.
}

// figures are a trial's results, by their units.
type figures map[string]float64

// source gives one figure of a trial.
type source func(t trial, unit string) (float64, error)

type row struct {
	name string
	trial
	unit string

	// A row has one of these targets.
	factor float64 // So many times better than Ren'Py.
	most   float64 // No more than this.
	growth float64 // No more than so many times the figure of a tenth of the lines.
}

var rows = []row{
	{name: "Start to main menu, The Question", trial: trial{start, 0}, unit: "s", factor: 5},
	{name: "Start to main menu, 10,000 lines", trial: trial{start, 10_000}, unit: "s", factor: 5},
	{name: "Start to main menu, 100,000 lines", trial: trial{start, 100_000}, unit: "s", factor: 12},
	{name: "Lint, 100,000 lines", trial: trial{lint, 100_000}, unit: "s", factor: 20},
	{name: "Fast skip in the window, rollback on", trial: trial{skip, 100_000}, unit: "lines/s", factor: 100},
	{name: "The same, with no menus", trial: trial{stretch, 100_000}, unit: "lines/s", factor: 100},
	{name: "Time that a save holds up the frame", trial: trial{wait, 10_000}, unit: "ms", factor: 20},
	{name: "Peak memory in play, The Question", trial: trial{read, 0}, unit: "MB", factor: 2},
	{name: "Process CPU while a line waits, 10,000 lines", trial: trial{wait, 10_000}, unit: "%", factor: 4},
	{name: "Reload after an edit, 100,000 lines", trial: trial{reload, 100_000}, unit: "s", most: 0.2},
	{name: "Own work per frame, busy scene, 99th percentile", trial: trial{busy, 0}, unit: "ms", most: 2},
	{name: "Own allocations per idle frame", trial: trial{wait, 10_000}, unit: "allocations"},
	{name: "Start to main menu, 1,000,000 lines", trial: trial{start, 1_000_000}, unit: "s", growth: 11},
	{name: "Memory at the main menu, 1,000,000 lines", trial: trial{start, 1_000_000}, unit: "MB", growth: 11},
	{name: "Lint, 1,000,000 lines", trial: trial{lint, 1_000_000}, unit: "s", growth: 11},
	{name: "Memory of lint, 1,000,000 lines", trial: trial{lint, 1_000_000}, unit: "MB", growth: 11},
}

// measure returns the row as Markdown. theirs is nil when Ren'Py is left out.
func (r row) measure(ours, theirs source) (string, error) {
	got, err := ours(r.trial, r.unit)
	if err != nil {
		return "", err
	}
	var peer, ratio, target, verdict string
	var other float64
	switch {
	case r.growth > 0:
		other, err = ours(trial{r.task, r.lines / 10}, r.unit)
		ratio, target = round(got/other)+"× that of 100,000", "at most "+round(r.growth)+"×"
		verdict = judge(got/other <= r.growth)
	case r.factor == 0:
		target, verdict = "at most "+r.print(r.most), judge(got <= r.most)
	case theirs != nil:
		other, err = theirs(r.trial, r.unit)
		better := other / got
		if r.unit == "lines/s" {
			better = 1 / better
		}
		peer, ratio, target, verdict = r.print(other), round(better)+"×", round(r.factor)+"×", judge(better >= r.factor)
	}
	return fmt.Sprintf("| %s | %s | %s | %s | %s | %s |", r.name, peer, r.print(got), ratio, target, verdict), err
}

func (r row) print(figure float64) string {
	switch r.unit {
	case "%":
		return round(figure) + "%"
	case "allocations":
		return round(figure)
	}
	return round(figure) + " " + r.unit
}

func judge(met bool) string {
	if met {
		return "met"
	}
	return "**missed**"
}

// round keeps the digits that a second run would mostly repeat.
func round(figure float64) string {
	digits := 2
	if figure >= 10 && figure < 1000 {
		digits = 3
	}
	if math.IsInf(figure, 0) {
		return "∞"
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(figure, 'g', digits, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// medians runs each trial a number of times, and once only for all the rows that share it.
type medians struct {
	runs  int
	found map[string][]figures
}

func (m medians) of(engine string, run func(trial) (figures, error)) source {
	return func(t trial, unit string) (float64, error) {
		key := fmt.Sprint(engine, " ", t.task, " ", t.lines)
		for len(m.found[key]) < m.runs {
			got, err := run(t)
			if err != nil {
				return 0, fmt.Errorf("%s: %w", engine, err)
			}
			fmt.Fprintln(os.Stderr, key, got)
			m.found[key] = append(m.found[key], got)
		}
		var all []float64
		for _, got := range m.found[key] {
			figure, ok := got[unit]
			if !ok {
				return 0, fmt.Errorf("%s gave no figure in %s", engine, unit)
			}
			all = append(all, figure)
		}
		return percentile(all, 50), nil
	}
}

func percentile(all []float64, percent int) float64 {
	return slices.Sorted(slices.Values(all))[len(all)*percent/100]
}
