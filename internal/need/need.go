// Package need finds what a test needs beyond Go. When it is absent the test
// is skipped with the reason, or fails if NOVELLA_NO_SKIP is set, as in CI.
package need

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("NOVELLA_NO_SKIP") != "" {
		t.Fatalf("this test needs %s", what)
	}
	t.Skipf("this test needs %s", what)
}

// Time skips a test under -short, as CI runs them with the race detector. It is for a
// slow test whose goroutines quicker ones run too, or whose work is another program's.
func Time(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("this test is slow")
	}
}

// Program returns the path of a program on the PATH.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		missing(t, name+" on the PATH")
	}
	return path
}

// File returns path, which the Debian package installs.
func File(t testing.TB, path, debianPackage string) string {
	t.Helper()
	if _, err := os.Stat(path); err != nil {
		missing(t, "Debian's "+debianPackage)
	}
	return path
}

// Display checks that an X display is at hand.
func Display(t testing.TB) {
	t.Helper()
	if os.Getenv("DISPLAY") == "" {
		missing(t, "a display; run the tests under xvfb-run")
	}
}

// Xvfb starts an X server that lasts for the test, and returns its name.
func Xvfb(t testing.TB) string {
	t.Helper()
	server := exec.Command(Program(t, "Xvfb"),
		"-screen", "0", "1920x1200x24", "-noreset", "-nolisten", "tcp", "-displayfd", "1")
	out, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	return ":" + strings.TrimSpace(number)
}

// Question returns the folder of Ren'Py's sample game The Question.
func Question(t testing.TB) string {
	t.Helper()
	return File(t, "/usr/share/games/renpy/the_question", "renpy-thequestion")
}

// Demo returns the folder of Ren'Py's tutorial game.
func Demo(t testing.TB) string {
	t.Helper()
	return File(t, "/usr/share/games/renpy/demo", "renpy-demo")
}

// Root returns the top folder of the repository.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Shared returns the folder of reference material beside the repository. No
// package provides it, so a test without it is skipped even in CI.
func Shared(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(Root(), "..", "shared")
	if _, err := os.Stat(filepath.Join(dir, "cases")); err != nil {
		t.Skip("this test needs the reference material in ../shared")
	}
	return dir
}
