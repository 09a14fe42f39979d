package trace

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/novella-vn/novella/internal/headless"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/save"
)

// threeWays plays a game straight, saving and loading at every checkpoint, and
// rolling back and forward at every checkpoint. It demands one transcript.
func threeWays(t *testing.T, g *runner.Game, o Options) []Record {
	t.Helper()
	records, straight := playWith(t, g, o, func(*headless.Session) error { return nil })
	for way, disturb := range map[string]func(*headless.Session) error{"saved and loaded": reload, "rolled back and forward": rock} {
		if _, got := playWith(t, g, o, disturb); !cmp.Equal(straight, got) {
			t.Errorf("%s, the story differs (-straight +got):\n%s", way, cmp.Diff(straight, got))
		}
	}
	return records
}

// playWith returns the records, and each with more of the state than it shows.
func playWith(t *testing.T, g *runner.Game, o Options, disturb func(*headless.Session) error) (records []Record, seen []string) {
	t.Helper()
	s, err := headless.Open(g, "", o.Seed, nil)
	if err != nil {
		t.Fatal(err)
	}
	emit := func(r Record) error {
		records, seen = append(records, r), append(seen, describe(t, r, s))
		return nil
	}
	tracer := newTracer(s, o, emit)
	s.Begin()
	last := ""
	for last == "" && err == nil {
		if s.Interaction().IsCheckpoint() {
			if err := disturb(s); err != nil {
				t.Fatalf("after %d records: %v", len(records), err)
			}
		}
		last, err = tracer.step()
	}
	if err != nil {
		_ = emit(Record{Kind: Error, Message: err.Error()})
	} else {
		_ = emit(Record{Kind: last})
	}
	return records, seen
}

func describe(t *testing.T, r Record, s *headless.Session) string {
	var b strings.Builder
	if err := Printer(&b)(r); err != nil {
		t.Fatal(err)
	}
	state := s.State()
	music, _ := state.Sound.Playing("music")
	fmt.Fprintln(&b, music, state.Clock, state.Random, state.Calls.Len(), state.WindowShown, s.Screens().Text, len(s.Page()))
	history := s.History()
	for _, line := range history[max(0, len(history)-3):] {
		fmt.Fprintln(&b, line.Who, line.Text)
	}
	return b.String()
}

func reload(s *headless.Session) error {
	snapshot, err := save.Take(s.Runner, time.Time{}, 0)
	if err != nil {
		return err
	}
	data, err := save.Encode(snapshot)
	if err != nil {
		return err
	}
	loaded, err := save.Decode(data, s.Game(), s.Persistent())
	if err != nil {
		return err
	}
	if len(loaded.Notices) > 0 {
		return fmt.Errorf("an unchanged story gave the notices %q", loaded.Notices)
	}
	s.Runner = loaded.Runner
	return nil
}

// rock goes back up to three steps and then forward again.
func rock(s *headless.Session) error {
	if s.Checkpoints(1)[0].Passing {
		return nil // Rolling forward would not stop here.
	}
	steps := 0
	for steps < 3 && s.RollBack() {
		steps++
	}
	for range steps {
		if !s.RollForward() {
			return fmt.Errorf("the story rolled back %d steps, but not as far forward", steps)
		}
	}
	return nil
}
