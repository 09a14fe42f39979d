package save

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/storygen"
)

// heldPicture keeps whoever encodes it waiting, as a slow disk would.
type heldPicture struct {
	*image.Gray
	released chan struct{}
}

func (p heldPicture) At(x, y int) color.Color {
	<-p.released
	return p.Gray.At(x, y)
}

func TestPlayGoesOnWhileTheWriterIsBusy(t *testing.T) {
	s, g := newStore(t), brief(t, `default bag = []; label start:; >$ bag.append(1); >"[len(bag)]"; >jump start`)
	k, _ := s.Keep()
	r, w := runner.New(g, k.Data, 1), NewWriter(s)
	r.Start("start")
	picture := heldPicture{image.NewGray(image.Rect(0, 0, 1, 1)), make(chan struct{})}
	w.Save("1-1", snapshotOf(t, r), picture)
	w.Save("1-2", snapshotOf(t, playTo(t, r, "5")), nil)
	w.Delete("1-1")
	w.Flush(k)
	w.Save("no/such", snapshotOf(t, r), nil)
	playTo(t, r, "50")
	same(t, "results so far", len(w.Results()), 0)

	close(picture.released)
	playTo(t, r, "100")
	w.Wait()
	var results []string
	for _, result := range w.Results() {
		results = append(results, fmt.Sprint(result.Slot, " ", result.Deleted, result.Err != nil))
	}
	same(t, "results", results, []string{"1-1 false false", "1-2 false false", "1-1 true false", "no/such false true"})
	same(t, "files", sortedKeys(s.files(t)), []string{".lock", "1-2.json", persistentName})
	loaded, err := s.Load("1-2", g, k.Data)
	must(t, err)
	same(t, "the line", showing(loaded.Runner), "5")
}

// longGame is well into a story of 50,000 lines, with 5,000 variables and a list
// of 10,000 items.
func longGame(b *testing.B) *runner.Runner {
	b.Helper()
	var defaults strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&defaults, "default flag%d = %d\n", i, i)
	}
	files := map[string]string{"defaults.rpy": defaults.String() + "default items = list(range(10000))\n"}
	for name, text := range storygen.Story(50_000) {
		files[name] = string(text)
	}
	r := start(defineFiles(b, files))
	for range 1000 {
		advance(b, r)
	}
	return r
}

// BenchmarkFrame measures what saving costs the frame that asks for it.
func BenchmarkFrame(b *testing.B) {
	b.Run("save", func(b *testing.B) {
		r, w := longGame(b), NewWriter(newStore(b))
		// The work is only queued, so that the figure is this goroutine's alone.
		w.queue = append(w.queue, nil)
		for b.Loop() {
			s, _ := Take(r, noon, 0)
			w.Save("1-1", s, nil)
			w.queue = w.queue[:1]
		}
	})
	b.Run("flush", func(b *testing.B) {
		k, _ := newStore(b).Keep()
		for i := range 50_000 {
			k.see(fmt.Sprintf("chapter_%08x", i))
		}
		for b.Loop() {
			k.Flush()
		}
	})
}

func BenchmarkEncode(b *testing.B) {
	r := longGame(b)
	size := len(saved(b, r))
	for b.Loop() {
		saved(b, r)
	}
	b.ReportMetric(float64(size), "file-bytes")
}

func BenchmarkDecode(b *testing.B) {
	r := longGame(b)
	data := saved(b, r)
	for b.Loop() {
		load(b, data, r.Game())
	}
}
