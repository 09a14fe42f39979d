package desktop

import (
	"io"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/runner"
)

func TestAWindowCanBeClosedWhileCPythonHangs(t *testing.T) {
	need.Program(t, "python3")
	g, faults := game.Open(need.Folder(t, map[string]string{"a.novella": `define config.python = True
define config.python_timeout = 0
label splashscreen:
    pause
    python:
        import time
        time.sleep(10**6)
label start:
    "Never."
`}))
	if g == nil {
		t.Fatal(faults.Report())
	}
	s := Open(g, Options{SaveDir: t.TempDir(), Recording: io.Discard, Warn: func(string) {}})
	defer s.Close()
	p, began := newPatient(s, s.Interrupt), time.Now()
	defer p.finish()
	for p.Step(0, nil).Busy {
		time.Sleep(time.Millisecond)
	}
	shown := p.last.Root
	press := []input.Event{{Kind: input.Press, Key: input.Space}, {Kind: input.Release, Key: input.Space}}
	for _, events := range [][]input.Event{press, nil} {
		if frame := p.Step(time.Since(began), events); !frame.Busy || frame.Root != shown {
			t.Fatalf("while Python runs the frame is %+v", frame)
		}
	}
	for p.Step(time.Since(began), []input.Event{{Kind: input.Close}}).Busy {
		time.Sleep(10 * time.Millisecond)
	}
	if kind := s.Status().Interaction.Kind; kind != runner.Failed {
		t.Errorf("the story is at an interaction of kind %d", kind)
	}
	for !p.Step(time.Since(began), nil).Quit {
		if time.Since(began) > time.Minute {
			t.Fatal("the game did not quit")
		}
	}
}
