package studio

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/need"
)

// TestInBrowser runs each file of studio/test against the real command.
func TestInBrowser(t *testing.T) {
	need.Time(t)
	node, folder := need.Program(t, "node"), filepath.Join(need.Root(), "studio")
	npm, _ := need.Program(t, "npm"), need.Program(t, "chromium")
	tool := filepath.Join(t.TempDir(), "novella")
	run := func(t *testing.T, program string, args ...string) {
		cmd := exec.CommandContext(t.Context(), program, args...)
		cmd.Dir = folder
		cmd.Env = append(cmd.Environ(), "NOVELLA="+tool)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", cmd, err, out)
		}
	}
	if _, err := os.Stat(filepath.Join(folder, "node_modules", "playwright-core")); err != nil {
		run(t, npm, "ci", "--no-audit", "--no-fund")
	}
	run(t, "go", "build", "-trimpath=false", "-o", tool, "../cmd/novella")
	// Go keeps a test's result until a file that it has looked at changes.
	for _, pattern := range []string{"src/*", "src/*/*", "test/*"} {
		files, _ := filepath.Glob(filepath.Join(folder, pattern))
		for _, file := range files {
			if _, err := os.Stat(file); err == nil && strings.HasSuffix(file, ".test.ts") {
				t.Run(strings.TrimSuffix(filepath.Base(file), ".test.ts"), func(t *testing.T) { run(t, node, "--import=tsx", "--test", file) })
			}
		}
	}
}
