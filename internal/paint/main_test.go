package paint_test

import (
	"image"
	"io/fs"
	"os"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/media/picture"
	"github.com/novella-vn/novella/internal/paint"
	"github.com/novella-vn/novella/internal/render/rendertest"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/text"
	"github.com/novella-vn/novella/internal/value"
)

func TestMain(m *testing.M) { rendertest.Main(m) }

// theatre plays a game and paints its stage.
type theatre struct {
	*runner.Runner
	t        testing.TB
	size     display.Size
	painter  *paint.Painter
	view     *runner.View
	warnings []string
}

var smallStage = display.Size{W: 400, H: 300}

// open starts the game that some sources of files make up.
func open(t testing.TB, size display.Size, sources ...fs.FS) *theatre {
	t.Helper()
	files := assets.New()
	for _, source := range sources {
		if err := files.Add(source); err != nil {
			t.Fatal(err)
		}
	}
	g, faults := game.Load(files, game.Scripts(files), "Test")
	if g == nil {
		t.Fatal(faults)
	}
	th := &theatre{Runner: runner.New(g, runner.NewPersistent(), 1), t: t, size: size, view: runner.NewView(g, runner.NewPersistent(), nil)}
	warn := func(message string) { th.warnings = append(th.warnings, message) }
	th.painter = paint.New(picture.NewCache(files, 64<<20, warn), text.NewFonts(files, nil, warn), size, warn)
	th.Start("start")
	th.checkStory()
	return th
}

// play starts a script, which has the pictures of testdata/art.
func play(t testing.TB, size display.Size, script string) *theatre {
	t.Helper()
	return open(t, size, os.DirFS("testdata/art"), assets.Memory(map[string][]byte{"script.novella": []byte(script)}))
}

func (th *theatre) checkStory() {
	th.t.Helper()
	if in := th.Interaction(); in.Kind == runner.Failed {
		th.t.Fatal(in.Fault)
	}
}

// advance answers the interaction some time after it began.
func (th *theatre) advance(after time.Duration) {
	th.t.Helper()
	th.SetTime(th.State().Clock + after)
	if err := th.Answer(value.None); err != nil {
		th.t.Fatal(err)
	}
	th.checkStory()
}

// frame paints the stage some time after the interaction began, and returns the
// time, counted likewise, at which it next changes.
func (th *theatre) frame(after time.Duration) (display.Node, time.Duration) {
	th.view.Refresh(th.Runner)
	began := th.State().Clock
	under, over, next := th.painter.Layers(th.view, th.State().Stage, began+after)
	if next != display.Never {
		next -= began
	}
	return display.NewGroup(under, over), next
}

func (th *theatre) shoot(root display.Node) *image.RGBA {
	th.t.Helper()
	return rendertest.Shot(th.t, root, th.size)
}
