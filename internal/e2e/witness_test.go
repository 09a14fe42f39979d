package e2e

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/desktop"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/player"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
)

// witness stands between the window and the game, and so sees what each input
// did before time moves the story on. It counts only what it is sure of.
type witness struct {
	session *desktop.Session
	saves   string
	last    player.Status

	inputs, loads, rollbacks int
	written                  map[string]bool // Each version of each slot.
	savedAt, loadedAt        string          // The places of the last quick save and quick load.
	recent                   []string
}

func (w *witness) String() string {
	return fmt.Sprintf("%d inputs, %d saves, %d loads, %d rollbacks", w.inputs, len(w.written), w.loads, w.rollbacks)
}

func (w *witness) Step(now time.Duration, events []input.Event) display.Frame {
	before := w.last
	// One session must last, or a leak would not show.
	events = slices.DeleteFunc(events, func(e input.Event) bool { return wouldQuit(e, before) })
	frame := w.session.Step(now, events)
	frame.Fullscreen = false // It is many times the pixels to draw.
	if w.last = w.session.Status(); len(events) > 0 {
		w.note(events, before, w.last)
	}
	return frame
}

func wouldQuit(e input.Event, status player.Status) bool {
	selects := e.Kind == input.Press && (screen.Means(e, "button_select") || e.Key == input.Space)
	return slices.ContainsFunc(status.Regions, func(r screen.Region) bool {
		return r.Text == "Quit" && (e.Key == input.MouseLeft && r.Box.Contains(e.X, e.Y) || selects && r.Focused)
	})
}

func (w *witness) note(events []input.Event, before, after player.Status) {
	const kept = 30
	did := func(name string) bool {
		return slices.ContainsFunc(events, func(e input.Event) bool { return screen.Means(e, name) })
	}
	for _, e := range events {
		if e.Kind != input.Move && e.Kind != input.Release {
			w.inputs++
			what := fmt.Sprintf("%s%s at %.0f, %.0f on %v: %v, %s", e.Key, e.Text, e.X, e.Y, before.Screens, after.Screens, placeOf(after))
			w.recent = append(w.recent[max(0, len(w.recent)-kept):], what)
		}
	}
	was, is := before.Interaction, after.Interaction
	unhurried := before.Reading && !before.Skipping && !before.Auto && !was.Timed && !was.Cutscene && was.Kind != runner.Transition && was.Kind != runner.Movie
	switch {
	case did("quick_save") && unhurried && is.Serial == was.Serial:
		w.savedAt = placeOf(after)
	case did("quick_load") && before.Reading:
		w.loadedAt = placeOf(after)
	case did("rollback") && unhurried && is.Serial != was.Serial:
		w.rollbacks++
	}
	if is.Serial < was.Serial && (did("quick_load") || strings.HasPrefix(before.Message, "Load this save?")) {
		w.loads++ // A loaded story counts its interactions afresh.
	}
	w.noteSaves()
}

func (w *witness) noteSaves() {
	files, _ := os.ReadDir(w.saves)
	for _, file := range files {
		if info, err := file.Info(); err == nil && strings.HasSuffix(file.Name(), ".json") && file.Name() != "persistent.json" {
			w.written[file.Name()+info.ModTime().String()] = true
		}
	}
}

// footprint is what the process holds. Drawn in software, textures are resident too.
type footprint struct{ heap, resident, goroutines, files int }

func measureFootprint() footprint {
	debug.FreeOSMemory()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	var size, pages int
	memory, _ := os.ReadFile("/proc/self/statm") // Where there is none, these two stay 0.
	files, _ := os.ReadDir("/proc/self/fd")
	_, _ = fmt.Sscan(string(memory), &size, &pages)
	return footprint{int(stats.HeapAlloc >> 20), pages * os.Getpagesize() >> 20, runtime.NumGoroutine(), len(files)}
}

// heapHolders lists the calls that made the largest things still in use.
func heapHolders() (list string) {
	n, _ := runtime.MemProfile(nil, false)
	records := make([]runtime.MemProfileRecord, 2*n)
	n, _ = runtime.MemProfile(records, false)
	slices.SortFunc(records[:n], func(a, b runtime.MemProfileRecord) int { return cmp.Compare(b.InUseBytes(), a.InUseBytes()) })
	for _, record := range records[:min(n, 5)] {
		list += fmt.Sprintf("%d KB sampled:", record.InUseBytes()>>10)
		for _, call := range record.Stack()[:min(len(record.Stack()), 8)] {
			list += " " + path.Base(runtime.FuncForPC(call-1).Name())
		}
		list += "\n"
	}
	return list
}

// footprints has one for each round.
type footprints []footprint

var measures = []struct {
	name  string
	of    func(footprint) int
	slack int // For what a scene not met before may add to the caches.
}{
	{"MB of heap", func(f footprint) int { return f.heap }, 24},
	{"MB resident", func(f footprint) int { return f.resident }, 96},
	{"goroutines", func(f footprint) int { return f.goroutines }, 8},
	{"open files", func(f footprint) int { return f.files }, 8},
}

func (all footprints) series(of func(footprint) int) (values []int) {
	for _, f := range all {
		values = append(values, of(f))
	}
	return values
}

func (all footprints) String() (text string) {
	for _, m := range measures {
		text += fmt.Sprintf("%s: %v\n", m.name, all.series(m.of))
	}
	return text
}

// grown reports a measure that stays, for the last quarter of a run, above all that it was in the
// first half. One step up is forgiven: a line of Chinese loads a font of 20 MB, once.
func (all footprints) grown() error {
	for _, m := range measures {
		values := all.series(m.of)
		early, late := slices.Max(values[:(len(values)+1)/2]), slices.Min(values[len(values)*3/4:])
		step := 0
		for i := (len(values) + 1) / 2; i < len(values); i++ {
			step = max(step, values[i]-values[i-1])
		}
		if late > early+step+m.slack {
			return fmt.Errorf("the process has grown from %d to %d %s", early, late, m.name)
		}
	}
	return nil
}

func TestGrowthIsToldFromWarmingUp(t *testing.T) {
	for i, heaps := range [][]int{
		{20, 35, 50, 65, 80, 95, 110, 125}, {20, 90, 120, 120, 190, 121, 180, 122}, {18, 19, 19, 20, 21, 83, 86, 84},
	} {
		grows := i == 0
		var all footprints
		for _, heap := range heaps {
			all = append(all, footprint{heap: heap})
		}
		if err := all.grown(); (err != nil) != grows {
			t.Errorf("heaps of %v gave %v", heaps, err)
		}
	}
}
