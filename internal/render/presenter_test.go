package render

import (
	"image"
	"image/color"
	"io/fs"
	"testing"
	"testing/fstest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/media/picture"
)

// stillGame shows one display list.
type stillGame struct {
	root   display.Node
	now    time.Duration
	events int
}

func (g *stillGame) Step(now time.Duration, events []input.Event) display.Frame {
	g.now, g.events = now, g.events+len(events)
	return display.Frame{Root: g.root}
}

// testWindow is a window that draws on an image.
type testWindow struct {
	*window
	screen *ebiten.Image
}

func newTestWindow(t *testing.T, g display.Game) testWindow {
	w := newWindow(g, Options{Size: tileSize})
	w.renderer = camera(t).renderer
	w.view = newView(tileSize, image.Pt(display.Pixel(tileSize.W), display.Pixel(tileSize.H)))
	return testWindow{w, ebiten.NewImage(w.view.window.X, w.view.window.Y)}
}

// at runs the frame for a time, and returns the colour of the screen's corner.
func (w testWindow) at(now time.Duration) color.Color {
	w.update(now)
	w.Draw(w.screen)
	return color.NRGBAModel.Convert(w.screen.At(0, 0))
}

func TestAStillFrameCostsNothing(t *testing.T) {
	label := newTextSheet(t, "").add("Still")
	w := newTestWindow(t, &stillGame{root: display.NewGroup(day(), label)})
	if got := w.at(0); got != paper {
		t.Fatalf("the first frame has %v, want %v", got, paper)
	}
	w.screen.Fill(coral)
	allocations := testing.AllocsPerRun(100, func() {
		if err := w.Update(); err != nil {
			t.Fatal(err)
		}
		w.Draw(w.screen)
	})
	if allocations > 0 {
		t.Errorf("a still frame allocates %g times", allocations)
	}
	if w.at(time.Second) != coral {
		t.Error("a still frame was drawn again")
	}
}

// slowDisk holds back its files while its gate is shut.
type slowDisk struct {
	files fs.FS
	gate  chan struct{}
}

func (d *slowDisk) Open(name string) (fs.File, error) {
	<-d.gate
	return d.files.Open(name)
}

// slowPicture returns a picture that cannot be decoded until arrive is called.
func slowPicture(t *testing.T, c color.NRGBA) (n display.Node, arrive func()) {
	disk := &slowDisk{fstest.MapFS{"p": {Data: encodePNG(t, 4, 4, plain(c))}}, make(chan struct{})}
	close(disk.gate)
	p := picture.NewCache(disk, 1<<20, nil).Get("p")
	n = shown(p, 0, 0, tileSize.W, tileSize.H) // This reads the file's header.
	disk.gate = make(chan struct{})
	return n, func() {
		close(disk.gate)
		p.Wait(p.Scale(1))
	}
}

func TestTheClockWaitsForPictures(t *testing.T) {
	g := &stillGame{root: day()}
	w := newTestWindow(t, g)
	w.at(0)
	var arrive func()
	g.root, arrive = slowPicture(t, leaf)
	w.at(time.Second)
	w.events = append(w.events, input.Event{Key: input.Enter})
	if got := w.at(2 * time.Second); got != paper || g.now != time.Second || g.events != 0 {
		t.Errorf("while waiting, the screen has %v at %v after %d events", got, g.now, g.events)
	}
	arrive()
	if got := w.at(2500 * time.Millisecond); got != leaf {
		t.Errorf("the screen has %v once the picture is there", got)
	}
	if w.at(2600 * time.Millisecond); g.now != time.Second+resumeStep || g.events != 1 {
		t.Errorf("the game resumes at %v after %d events", g.now, g.events)
	}
}

func TestASlowPictureDoesNotStopTheGameForGood(t *testing.T) {
	slow, arrive := slowPicture(t, leaf)
	g := &stillGame{root: display.NewGroup(day(), slow)}
	w := newTestWindow(t, g)
	w.at(0)
	w.at(patience + time.Second)
	if got := w.at(patience + 2*time.Second); got != paper || g.now != time.Second {
		t.Errorf("without the picture, the screen has %v at %v", got, g.now)
	}
	arrive()
	if got := w.at(patience + 3*time.Second); got != leaf {
		t.Errorf("the screen has %v once the picture is there", got)
	}
}
