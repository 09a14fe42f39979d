// Package windowtest lets a test play a game in a real window, on an X server
// of its own.
//
//	windowtest.Run(t, windowtest.X11, func(w *windowtest.Window) {
//		game := newGame(t)
//		w.Open(game, render.Options{Size: game.Size})
//		w.Press(input.Enter)
//		w.Until("the story starts", game.Started)
//	})
//
// Ebitengine runs one window in the life of a process, so Run starts the test
// binary again for that one test. Whatever a test does outside the function that
// it gives to Run is therefore done more than once.
package windowtest

import (
	"flag"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/need"
)

// Mode is a way for input to reach the game.
type Mode int

const (
	// X11 sends keys and mouse events through the X server to the game's window.
	X11 Mode = iota
	// Virtual runs the game as an exp/vmhost guest of the window. That adds a
	// gamepad, a touch screen and an input method, which Xvfb does not have, but
	// the game cannot be asked to close or fill the screen.
	Virtual
)

// The variable that tells a process which part of a test it plays.
const roleVariable, roleGame, roleHost = "NOVELLA_WINDOWTEST", "game", "host"

// Run calls test in a process that can open a window. A test or subtest calls it once.
func Run(t *testing.T, mode Mode, test func(*Window)) {
	t.Helper()
	switch os.Getenv(roleVariable) {
	case roleGame:
		w := &Window{t: t, mode: mode}
		defer w.shut()
		test(w)
	case roleHost:
		if err := serveHost(); err != nil {
			t.Fatal(err)
		}
	default:
		game := again(t, roleGame)
		game.Env = append(game.Env, "DISPLAY="+need.Xvfb(t))
		out, err := game.CombinedOutput()
		switch report := string(out); {
		case strings.Contains(report, "--- SKIP: "+t.Name()+" "):
			t.Skip(report)
		case err != nil || !strings.Contains(report, "--- PASS: "+t.Name()+" "):
			t.Fatalf("in the window's process (%v):\n%s", err, report)
		case testing.Verbose():
			t.Log(report)
		}
	}
}

// again returns a command that runs t alone, in some role.
func again(t *testing.T, role string) *exec.Cmd {
	t.Helper()
	binary, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	parts := strings.Split(t.Name(), "/")
	for i, part := range parts {
		parts[i] = "^" + regexp.QuoteMeta(part) + "$"
	}
	args := []string{"-test.v", "-test.run=" + strings.Join(parts, "/")}
	if deadline, ok := t.Deadline(); ok { // The inner process has the stacks worth seeing.
		args = append(args, "-test.timeout="+(time.Until(deadline)*9/10).String())
	}
	flag.Visit(func(f *flag.Flag) {
		switch name, ofTesting := strings.CutPrefix(f.Name, "test."); {
		case !ofTesting, name == "gocoverdir", name == "short", name == "artifacts", name == "outputdir":
			args = append(args, "-"+f.Name+"="+f.Value.String())
		}
	})
	cmd := exec.Command(binary, args...)
	cmd.Env = append(os.Environ(), roleVariable+"="+role)
	return cmd
}
