package windowtest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/render/windowtest"
)

func TestMesaStartsNoThreads(t *testing.T) {
	if _, asked := os.LookupEnv("LP_NUM_THREADS"); asked {
		t.Skip("LP_NUM_THREADS is set")
	}
	record(t, windowtest.X11, func(*recorder) {
		threads, _ := filepath.Glob("/proc/self/task/*/comm")
		if len(threads) == 0 {
			t.Fatal("no threads are listed")
		}
		for _, thread := range threads {
			if name, _ := os.ReadFile(thread); strings.HasPrefix(string(name), "llvmpipe") {
				t.Errorf("there is a thread %s", name)
			}
		}
	})
}
