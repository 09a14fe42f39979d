package export

import (
	"context"
	"debug/buildinfo"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/export/runtimes"
	"github.com/novella-vn/novella/internal/need"
)

// playAlone moves a program away from its export, and has it draw its first screen
// with nothing on the PATH.
func playAlone(t *testing.T, program, display string) (string, error) {
	t.Helper()
	alone := filepath.Join(t.TempDir(), "renamed")
	must(t, os.Rename(program, alone))
	return firstFrame(t, alone, display)
}

func firstFrame(t *testing.T, program, display string) (string, error) {
	t.Helper()
	ctx, stop := context.WithTimeout(t.Context(), 2*time.Minute)
	defer stop()
	cmd := exec.CommandContext(ctx, program, "--first-frame")
	cmd.Dir, cmd.Env = t.TempDir(), []string{"DISPLAY=" + display, "HOME=" + t.TempDir(), "PATH="}
	printed, err := cmd.CombinedOutput()
	return string(printed), err
}

func TestExportsPlayWithNothingElse(t *testing.T) {
	if (runtimes.Platform{OS: runtime.GOOS, Arch: runtime.GOARCH}) != runtimes.Linux {
		t.Skip("the export for Linux does not run here")
	}
	display := need.Xvfb(t)
	needThaiFont(t)
	t.Setenv(runtimes.Variable, t.TempDir()) // So the player is built from source.
	for name, location := range map[string]func(testing.TB) string{
		"lantern-forty-one": func(testing.TB) string { return filepath.Join(need.Root(), "examples/lantern") },
		"in-go":             func(testing.TB) string { return "testdata/program" },
		"the-question":      need.Question,
	} {
		t.Run(name, func(t *testing.T) {
			out, _ := exported(t, location(t), Linux)
			program := filepath.Join(out, "linux", name)
			info, err := buildinfo.ReadFile(program)
			must(t, err)
			notices := packOf(t, program).Notices
			for _, module := range info.Deps {
				wantIn(t, notices, "\n"+module.Path+"\n")
			}
			wantIn(t, notices, "Bitstream") // Of the built-in font.
			if name == "in-go" {
				wantIn(t, notices, "NotoSansThai")
			}
			if printed, err := playAlone(t, program, display); err != nil || printed != "" {
				t.Errorf("%v: %s", err, printed)
			}
		})
	}

	t.Run("bundled Python", func(t *testing.T) {
		// The system's interpreter finds its library wherever it is copied to.
		interpreter, err := os.ReadFile(need.File(t, "/usr/bin/python3", "python3"))
		must(t, err)
		python, out := files{"bin/python3": string(interpreter)}.folder(t), t.TempDir()
		_, err = try(t, files{"a.novella": classStory}.folder(t), Options{Targets: []Target{Linux}, Out: out, PythonDirs: []string{python}})
		must(t, err)
		if printed, err := firstFrame(t, filepath.Join(out, "linux/tale"), display); err != nil || printed != "" {
			t.Errorf("%v: %s", err, printed)
		}
		printed, err := playAlone(t, filepath.Join(out, "linux/tale"), display)
		wantError(t, err, "exit status 1")
		wantIn(t, printed, "needs CPython")
	})

	t.Run("cut short", func(t *testing.T) {
		t.Setenv("PATH", "") // The player that was built is kept.
		out, _ := exported(t, files{"a.novella": story}.folder(t), Linux)
		program := filepath.Join(out, "linux/tale")
		must(t, os.Truncate(program, sizeOnDisk(program)-100))
		printed, err := playAlone(t, program, display)
		wantError(t, err, "exit status 1")
		wantIn(t, printed, "download the game again")

		_, err = try(t, files{"a.novella": story}.folder(t), Options{Targets: []Target{Windows}, Out: out})
		wantError(t, err, "windows-amd64", "`go` is not on the PATH")
	})
}

func TestAProgramThatIsNoGame(t *testing.T) {
	_, err := try(t, "testdata/empty", Options{Targets: Targets(), Out: t.TempDir()})
	wantError(t, err, "window.Run")
}
