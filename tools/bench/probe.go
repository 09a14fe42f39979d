//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/novella-vn/novella/internal/desktop"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/render"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/save"
)

const (
	// probeCommand has this program play a game, as Ebitengine allows one window to a process.
	probeCommand  = "probe"
	savesVariable = "BENCH_SAVES"

	// As in renpy_probe.py.
	settling = 3 * time.Second
	idling   = 5 * time.Second
	reading  = 100 * time.Millisecond
	saves    = 5

	edits     = 5
	animating = 20 * time.Second
)

// prober stands between the window and a session, and plays the player's part.
type prober struct {
	*desktop.Session
	dir    string
	found  figures
	events []input.Event   // For the next step.
	work   []time.Duration // Of each frame so far.

	counting    bool
	allocations []float64 // Of each step, while counting.

	task   iter.Seq[struct{}]
	resume func() (struct{}, bool) // Runs the task up to its next frame.
	yield  func(struct{}) bool
}

func probe(task, dir string) (err error) {
	options := desktop.Options{SaveDir: os.Getenv(savesVariable), Seed: 1, Warn: func(string) {}}
	if err := allowSkipping(save.Store{Dir: options.SaveDir}); err != nil {
		return err
	}
	open := game.Reopener(dir)
	g, faults := open()
	if g == nil {
		return faults
	}
	if task == reload {
		options.Watch, options.Reload = dir, open
	}
	p := &prober{Session: desktop.Open(g, options), dir: dir, found: figures{}}
	p.task = func(yield func(struct{}) bool) {
		p.yield = yield
		p.begin()
		err = profiled(task, func() error { return p.do(task) })
	}
	p.Window.Worked = func(d time.Duration) { p.work = append(p.work, d) }
	if ended := errors.Join(render.Run(p, p.Window), p.Close()); ended != nil || err != nil {
		return errors.Join(err, ended)
	}
	report, err := json.Marshal(p.found)
	return errors.Join(err, os.WriteFile(os.Getenv(figuresVariable), report, 0o600))
}

func allowSkipping(store save.Store) error {
	keeper, _ := store.Keep()
	keeper.Data.Preferences["skip_unseen"] = json.RawMessage("true")
	keeper.Data.Revision++
	return keeper.Flush()()
}

// Step implements [display.Game].
func (p *prober) Step(now time.Duration, _ []input.Event) display.Frame {
	var before, after runtime.MemStats
	if p.counting {
		runtime.ReadMemStats(&before)
	}
	frame := p.Session.Step(now, p.events)
	if p.events = nil; p.counting {
		runtime.ReadMemStats(&after)
		p.allocations = append(p.allocations, float64(after.Mallocs-before.Mallocs))
	}
	if p.resume == nil { // It must be made on the goroutine that calls it.
		p.resume, _ = iter.Pull(p.task)
	}
	_, goesOn := p.resume()
	if frame.Quit = !goesOn; len(p.events) > 0 {
		frame.Rest = 0
	}
	return frame
}

func (p *prober) until(done func() bool) {
	for !done() && p.yield(struct{}{}) {
		continue
	}
}

func (p *prober) pass(d time.Duration) {
	end := time.Now().Add(d)
	p.until(func() bool { return time.Now().After(end) })
}

func tap(key input.Key, shift bool) []input.Event {
	return []input.Event{{Kind: input.Press, Key: key, Shift: shift}, {Kind: input.Release, Key: key, Shift: shift}}
}

func (p *prober) press(key input.Key, shift bool) {
	p.events = append(p.events, tap(key, shift)...)
	p.yield(struct{}{})
}

func (p *prober) atMainMenu() bool {
	s := p.Status()
	return len(s.Screens) > 0 && s.Screens[0] == "main_menu" && !s.Changing
}

// begin goes from the main menu to the first line.
func (p *prober) begin() {
	p.until(p.atMainMenu)
	for !strings.HasPrefix(p.Status().Focus, "Start") {
		p.press(input.Down, false)
	}
	p.press(input.Enter, false)
	p.until(func() bool { s := p.Status(); return s.Interaction.Kind == runner.Say && !s.Changing })
}

func (p *prober) do(task string) error {
	switch task {
	case read:
		for p.pass(reading); !p.atMainMenu(); p.pass(reading) {
			if kind := p.Status().Interaction.Kind; kind == runner.Menu {
				p.press("1", false)
			} else if kind == runner.Say {
				p.press(input.Space, false)
			}
		}
	case wait:
		return p.wait()
	case skip, stretch:
		return p.skip()
	case reload:
		return p.reload()
	case busy:
		p.pass(settling)
		p.work = nil
		p.pass(animating)
		p.found["ms"] = percentile(milliseconds(p.work), 99)
		p.found["median ms"], p.found["frames"] = percentile(milliseconds(p.work), 50), float64(len(p.work))
	}
	return nil
}

func (p *prober) wait() error {
	p.pass(settling)
	began, used := time.Now(), processTime()
	p.pass(idling)
	p.found["%"] = 100 * float64(processTime()-used) / float64(time.Since(began))

	p.counting = true
	p.pass(idling)
	p.counting = false
	for _, n := range p.allocations {
		p.found["allocations"] += n / float64(len(p.allocations))
	}

	// What counts is the longest frame from the key to the notice, with the thumbnail's.
	var longest []float64
	for range saves {
		p.until(func() bool { return p.Status().Note == "" })
		p.work = nil
		p.press("f5", false)
		p.until(func() bool { s := p.Status(); return s.Note != "" || s.Message != "" })
		if message := p.Status().Message; message != "" {
			return errors.New(message)
		}
		longest = append(longest, slices.Max(milliseconds(p.work)))
	}
	p.found["ms"] = percentile(longest, 50)
	return nil
}

// skip times the whole story. Each menu is drawn, and its first choice taken.
func (p *prober) skip() error {
	began := time.Now()
	for p.Status().Reading {
		if p.Status().Interaction.Kind == runner.Menu {
			p.events = tap("1", false)
		}
		p.press(input.Tab, true)
	}
	took := time.Since(began)
	p.pass(2 * settling) // For the lines to be stored as seen.
	seen, notice := save.Store{Dir: os.Getenv(savesVariable)}.Persistent()
	if notice != "" {
		return errors.New(notice)
	}
	p.found["lines/s"] = float64(len(seen.Lines)) / took.Seconds()
	return nil
}

// reload times edits to the line on show, from saving the file to seeing the words.
func (p *prober) reload() error {
	file := filepath.Join(p.dir, "game", "chapter_000.rpy")
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	var times []float64
	for i := range edits {
		p.pass(time.Second + time.Duration(i)*reading/edits) // At any moment between two looks at the files.
		line := p.Status().Interaction.Line.Text
		edited := fmt.Sprint(line, " ", i)
		if !bytes.Contains(text, []byte(line)) {
			return fmt.Errorf("%q is not in the script", line)
		}
		text = bytes.Replace(text, []byte(line), []byte(edited), 1)
		began := time.Now()
		if err := os.WriteFile(file, text, 0o600); err != nil {
			return err
		}
		p.until(func() bool { return p.Status().Interaction.Line.Text == edited })
		times = append(times, time.Since(began).Seconds())
	}
	p.found["s"] = percentile(times, 50)
	return nil
}

func processTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func milliseconds(times []time.Duration) (all []float64) {
	for _, t := range times {
		all = append(all, t.Seconds()*1000)
	}
	return all
}
