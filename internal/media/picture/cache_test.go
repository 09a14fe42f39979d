package picture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"testing/synctest"
)

func encode(t testing.TB, m image.Image) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, m); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func filled(t testing.TB, w, h int) []byte { return encode(t, image.NewGray(image.Rect(0, 0, w, h))) }

const letters, pictureBytes = "abcdefgh", 4 * 10 * 10

// shelf holds a picture for each letter, and notes which are opened.
type shelf struct {
	files fstest.MapFS
	gate  chan struct{} // Opening waits for it.

	mu     sync.Mutex
	opened string
}

func (s *shelf) Open(name string) (fs.File, error) {
	s.mu.Lock()
	s.opened += name
	s.mu.Unlock()
	if s.gate != nil {
		<-s.gate
	}
	return s.files.Open(name)
}

func newShelf(t *testing.T, room int64) (*shelf, *Cache) {
	s := &shelf{files: fstest.MapFS{}}
	for _, name := range letters {
		s.files[string(name)] = &fstest.MapFile{Data: filled(t, 10, 10)}
	}
	// One worker prefetches, so the order is certain.
	procs := runtime.GOMAXPROCS(2)
	t.Cleanup(func() { runtime.GOMAXPROCS(procs) })
	return s, NewCache(s, room*pictureBytes, nil)
}

func prefetch(c *Cache, names string) {
	c.Prefetch(strings.Split(names, "")...)
	synctest.Wait()
}

func wantHeld(t *testing.T, c *Cache, want string) {
	t.Helper()
	synctest.Wait()
	var got string
	for _, name := range letters {
		if p := c.pictures[string(name)]; p != nil && p.raster != nil {
			got += p.path
		}
	}
	if got != want || c.held != int64(len(want))*pictureBytes {
		t.Errorf("the cache holds %q in %d bytes, want %q", got, c.held, want)
	}
}

func TestLeastRecentlyUsedIsEvicted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, c := newShelf(t, 3)
		for _, name := range "abcad" {
			c.Get(string(name)).Wait(1)
		}
		wantHeld(t, c, "acd")
		c.Get("b").Wait(1)
		wantHeld(t, c, "abd")
	})
}

func TestPictureBeyondTheBudgetIsShownButNotPrefetched(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, c := newShelf(t, 0)
		prefetch(c, "a")
		wantHeld(t, c, "")
		c.Get("a").Wait(1)
		c.Get("b").Wait(1)
		wantHeld(t, c, "b")
	})
}

func TestPrefetchedPictureIsReadyWithoutReading(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, c := newShelf(t, 3)
		prefetch(c, "ab")
		s.opened = ""
		prefetch(c, "ab")
		if c.Get("b").Raster(1) == nil || s.opened != "" {
			t.Errorf("the pixels are not at hand, or %q were read again", s.opened)
		}
	})
}

func TestPrefetchKeepsWhatComesSoonest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, c := newShelf(t, 3)
		prefetch(c, "abcde")
		wantHeld(t, c, "abc")
		s.opened = ""
		prefetch(c, "abcde")
		if s.opened != "" {
			t.Errorf("the same prediction read %q again", s.opened)
		}
		prefetch(c, "dbefg")
		wantHeld(t, c, "bde")
	})
}

func TestWantedPictureOvertakesPrefetches(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, c := newShelf(t, 8)
		wanted := c.Get("e")
		s.gate, s.opened = make(chan struct{}), ""
		prefetch(c, "abcde")
		if wanted.Raster(1) != nil {
			t.Error("there are pixels before the file is read")
		}
		synctest.Wait()
		if s.opened != "ae" {
			t.Errorf("%q are being read, want ae", s.opened)
		}
		close(s.gate)
		wantHeld(t, c, "abcde")
	})
}

func TestUploadedPictureIsNeitherKeptNorPrefetched(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, c := newShelf(t, 3)
		prefetch(c, "ab")
		c.Get("a").SetUploaded(true)
		prefetch(c, "ab")
		wantHeld(t, c, "b")
		c.Get("a").SetUploaded(false)
		prefetch(c, "ab")
		wantHeld(t, c, "ab")
	})
}

func TestManyGoroutinesShareASmallCache(t *testing.T) {
	_, c := newShelf(t, 2)
	var group sync.WaitGroup
	for first := range 4 {
		group.Go(func() {
			for i := range 50 {
				name := string(letters[(first+i*3)%len(letters)])
				c.Prefetch(name, "a")
				if p := c.Get(name); p.Wait(1) == nil || p.AlphaAt(1, 1) != 0xff {
					t.Errorf("%s has no pixels: %v", name, p.Err())
				}
			}
		})
	}
	group.Wait()
}

func TestFailuresAreCountedAndReportedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var warnings []string
		c := NewCache(fstest.MapFS{"cut": {Data: filled(t, 10, 10)[:45]}}, 1<<20, func(message string) { warnings = append(warnings, message) })
		cut := c.Get("cut")
		if w, h := cut.Size(); w != 10 || h != 10 || cut.Err() != nil || !errors.Is(c.Get("absent").Err(), fs.ErrNotExist) {
			t.Errorf("the headers give %v by %v, %v and %v", w, h, cut.Err(), c.Get("absent").Err())
		}
		for range 2 {
			c.Prefetch("cut", "absent")
			synctest.Wait()
		}
		if c.Failures() != 1 || cut.Err() == nil || cut.AlphaAt(0, 0) != 0 || len(warnings) != 2 {
			t.Errorf("%d failures, with the warnings %q", c.Failures(), warnings)
		}
	})
}

func TestClearBordersTakeNoMemory(t *testing.T) {
	layer := image.NewNRGBA(image.Rect(0, 0, 400, 300))
	draw.Draw(layer, image.Rect(100, 50, 120, 60), image.NewUniform(color.NRGBA{A: 200}), image.Point{}, draw.Src)
	p := NewCache(fstest.MapFS{"eyes": {Data: encode(t, layer)}}, 1<<20, nil).Get("eyes")
	if r := p.Wait(1); r.Width != 400 || r.Height != 300 || r.Pixels.Rect != image.Rect(80, 32, 144, 80) {
		t.Errorf("%v of %d by %d", r.Pixels.Rect, r.Width, r.Height)
	}
	for at, want := range map[[2]float64]uint8{{100, 50}: 200, {119.9, 59.9}: 200, {120, 55}: 0, {5, 5}: 0, {-1, 0}: 0, {400, 0}: 0} {
		if got := p.AlphaAt(at[0], at[1]); got != want {
			t.Errorf("at %v the opacity is %d, want %d", at, got, want)
		}
	}
}

func TestDrawingsAreRasterisedAtTheOutputScale(t *testing.T) {
	c := NewCache(fstest.MapFS{
		"drawing": {Data: fixture(t, "clear.svg")}, "photo": {Data: fixture(t, "solid.png")},
		"vast": {Data: []byte(`<svg width="16384" height="16384"/>`)},
	}, 1<<20, nil)
	c.SetOutputScale(2)
	for _, want := range []struct {
		name  string
		zoom  float64
		width int
	}{{"drawing", 1, 66}, {"drawing", 1.2, 66}, {"drawing", 2, 132}, {"drawing", 0.1, 66}, {"photo", 2, 33}} {
		if p := c.Get(want.name); p.Wait(p.Scale(want.zoom)).Width != want.width {
			t.Errorf("%+v: the scale is %v", want, p.Scale(want.zoom))
		}
	}
	if got := c.Get("drawing").AlphaAt(20, 20); got != 128 {
		t.Errorf("the opacity is %d", got)
	}
	if got := c.Get("vast").Scale(1); got != 0.25 {
		t.Errorf("a vast drawing has the scale %v", got)
	}
}
