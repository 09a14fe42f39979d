package paint_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

func TestTheShowcaseIsPaintedWithNoWarning(t *testing.T) {
	th := open(t, display.Size{W: 1280, H: 720}, os.DirFS(filepath.Join(need.Root(), "examples", "showcase")))
	frames := 0
	for in := th.Interaction(); in.Kind != runner.Ended; in = th.Interaction() {
		th.frame(time.Second)
		if frames++; in.Kind != runner.Menu {
			th.advance(time.Second)
		} else if err := th.Answer(value.Int(0)); err != nil {
			t.Fatal(err)
		}
	}
	if frames < 100 || len(th.warnings) > 0 {
		t.Errorf("%d frames, with the warnings %q", frames, th.warnings)
	}
}
