package window_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/novella-vn/novella"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/window"
)

func TestMistakesOpenNoWindow(t *testing.T) {
	g := novella.New("Test")
	g.Label("start", novella.Jump("a b"), novella.Set("1", 1))
	err := window.Run(g, nil)
	if err == nil || strings.Count(err.Error(), "window_test.go:") != 2 {
		t.Errorf("the error is %v, want both mistakes", err)
	}
}

// buildOutside builds testdata/outside as a module of its own, and deletes its source.
func buildOutside(t *testing.T) (program string) {
	t.Helper()
	const module = "github.com/novella-vn/novella"
	dir, program := filepath.Join(t.TempDir(), "outside"), filepath.Join(t.TempDir(), "outside.exe")
	if err := os.CopyFS(dir, os.DirFS("testdata/outside")); err != nil {
		t.Fatal(err)
	}
	// It requires what the engine does, as it would after `go mod tidy`, so that no network is needed.
	for _, name := range []string{"go.mod", "go.sum"} {
		data, err := os.ReadFile(filepath.Join(need.Root(), name))
		if err != nil {
			t.Fatal(err)
		}
		text := strings.Replace(string(data), "module "+module,
			"module outside\nrequire "+module+" v0.0.0\nreplace "+module+" => "+strconv.Quote(need.Root()), 1)
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-o", program, ".")
	build.Dir, build.Env = dir, append(os.Environ(), "GOWORK=off", "GOPROXY=off")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	if err := os.RemoveAll(dir); err != nil {
		t.Fatal(err)
	}
	return program
}

func TestAModuleOutsideTheRepository(t *testing.T) {
	need.Time(t)
	if runtime.GOOS != "linux" {
		t.Skip("the test gives the game a display of its own, or none, by way of X11")
	}
	program := buildOutside(t)
	expect := func(t *testing.T, display, want string) {
		game := exec.CommandContext(t.Context(), program)
		game.Dir, game.Env = t.TempDir(), append(os.Environ(), "DISPLAY="+display, "WAYLAND_DISPLAY=")
		var problems strings.Builder
		game.Stderr = &problems
		out, err := game.Output()
		if want = "[] [quay] [From the script. From Go.]\n" + want; err != nil || string(out) != want {
			t.Errorf("%v\n%s\nthe output is\n%s\nwant\n%s", err, &problems, out, want)
		}
	}
	t.Run("no display", func(t *testing.T) { expect(t, "", "no display\nno display\n") })
	t.Run("window", func(t *testing.T) {
		expect(t, need.Xvfb(t), "<nil>\nwindow: Run has already opened the one window of this process\n")
	})
}
