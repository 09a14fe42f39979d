package paint_test

import (
	"flag"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/golden"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

var remeasure = flag.Bool("renpy", false, "measure testdata/renpy/script.rpy in Ren'Py again")

const measuredFile = "testdata/renpy/measured.txt"

// TestAgreesWithRenpy draws script.rpy, and compares each frame with the patches
// of colour that were measured on Ren'Py 8.0.3's screenshot of it.
func TestAgreesWithRenpy(t *testing.T) {
	th := open(t, smallStage, os.DirFS("testdata/renpy"))
	names, frames := th.film()
	if *remeasure {
		measureRenpy(t, names)
	}
	data, err := os.ReadFile(measuredFile)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	if len(lines) != len(names) {
		t.Fatalf("the script has %d frames and %d are measured; run with -renpy", len(names), len(lines))
	}
	for i, line := range lines {
		var want []patch
		for _, field := range strings.Split(line, " | ")[1:] {
			want = append(want, parsePatch(t, field))
		}
		if got := patches(th.shoot(frames[i])); !covers(got, want) || !covers(want, got) {
			t.Errorf("%s:\n got %v\nwant %v", names[i], got, want)
		}
	}
	if len(th.warnings) > 0 {
		t.Errorf("warnings: %q", th.warnings)
	}
}

// film plays a story whose lines read "name: times", and paints the stage at each
// of the times. A transition plays during the line after it.
func (th *theatre) film() (names []string, frames []display.Node) {
	var move runner.Interaction
	for in := th.Interaction(); in.Kind != runner.Ended; in = th.Interaction() {
		if in.Kind == runner.Transition {
			move = *in
			th.advance(0)
			continue
		}
		name, times, _ := strings.Cut(in.Line.Text, ":")
		var after time.Duration
		for word := range strings.FieldsSeq(times) {
			seconds, err := strconv.ParseFloat(word, 64)
			if err != nil {
				th.t.Fatal(err)
			}
			after = timeline.Seconds(seconds) + 10*time.Microsecond // As in shoot.py.
			root, _ := th.frame(after)
			if length, _ := builtin.TransitionDuration(move.Transition); after < length {
				root, _ = th.painter.Move(th.view, move.From.Stage, th.State().Stage, move.Transition.(*value.Record),
					float64(after)/float64(length), th.State().Clock+after)
			}
			names, frames = append(names, name+" @ "+word), append(frames, root)
		}
		move = runner.Interaction{}
		th.advance(after)
	}
	return names, frames
}

func measureRenpy(t *testing.T, names []string) {
	need.Question(t)
	shots := t.TempDir()
	shoot := exec.Command(need.Program(t, "python3"), "testdata/renpy/shoot.py", filepath.Join(need.Shared(t), "tools"), shots)
	if out, err := shoot.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	var lines strings.Builder
	for i, name := range names {
		lines.WriteString(name)
		for _, p := range patches(golden.Read(t, filepath.Join(shots, strconv.Itoa(i)+".png"))) {
			fmt.Fprintf(&lines, " | %v", p)
		}
		lines.WriteString("\n")
	}
	if err := os.WriteFile(measuredFile, []byte(lines.String()), 0o644); err != nil {
		t.Fatal(err)
	}
}

// patch is the box round all that has one colour in a picture.
type patch struct {
	color [3]uint8
	box   image.Rectangle
}

const patchFormat = "#%02x%02x%02x %d,%d %d,%d"

func (p patch) String() string {
	return fmt.Sprintf(patchFormat, p.color[0], p.color[1], p.color[2], p.box.Min.X, p.box.Min.Y, p.box.Max.X, p.box.Max.Y)
}

func parsePatch(t *testing.T, s string) (p patch) {
	if _, err := fmt.Sscanf(s, patchFormat, &p.color[0], &p.color[1], &p.color[2], &p.box.Min.X, &p.box.Min.Y, &p.box.Max.X, &p.box.Max.Y); err != nil {
		t.Fatalf("%q: %v", s, err)
	}
	return p
}

// patches measures every colour but black that fills a square of 3 by 3 pixels.
// Its box takes in pixels of nearly that colour, since textures bleed a little.
func patches(m *image.RGBA) []patch {
	at := func(x, y int) [3]uint8 { return [3]uint8(m.Pix[y*m.Stride+4*x:]) }
	var found []patch
	squares := func(visit func(x, y int, corner [3]uint8, spread int)) {
		for y := range m.Rect.Dy() - 2 {
			for x := range m.Rect.Dx() - 2 {
				if c := at(x, y); c != [3]uint8{} {
					spread := 0
					for i := 1; i < 9; i++ {
						spread = max(spread, distance(at(x+i%3, y+i/3), c))
					}
					visit(x, y, c, spread)
				}
			}
		}
	}
	squares(func(_, _ int, c [3]uint8, spread int) {
		if spread == 0 && !slices.ContainsFunc(found, func(p patch) bool { return distance(p.color, c) <= bleed }) {
			found = append(found, patch{color: c})
		}
	})
	squares(func(x, y int, c [3]uint8, spread int) {
		for i, p := range found {
			if spread <= bleed && distance(p.color, c) <= bleed {
				found[i].box = p.box.Union(image.Rect(x, y, x+3, y+3))
			}
		}
	})
	return found
}

// bleed is how many levels a colour may be off and still belong to its patch.
const bleed = 36

func apart(a, b int) int { return max(a-b, b-a) }

func distance(a, b [3]uint8) int {
	return max(apart(int(a[0]), int(b[0])), apart(int(a[1]), int(b[1])), apart(int(a[2]), int(b[2])))
}

// covers reports whether each wanted patch has one of the same colour, within 3
// levels, and at the same place, within a pixel. Its far edges, which Ren'Py's
// sampling blurs, may be off by two.
func covers(got, want []patch) bool {
	return !slices.ContainsFunc(want, func(w patch) bool {
		return !slices.ContainsFunc(got, func(g patch) bool {
			near, far := g.box.Min.Sub(w.box.Min), g.box.Max.Sub(w.box.Max)
			return distance(g.color, w.color) <= 3 && max(near.X, -near.X, near.Y, -near.Y) <= 1 && max(far.X, -far.X, far.Y, -far.Y) <= 2
		})
	})
}
