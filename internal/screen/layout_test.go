package screen_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/screen"
)

// flatten draws the fills of a display list, which may turn only by right angles.
func flatten(to *image.RGBA, node display.Node, m display.Matrix) {
	pixels := func(r display.Rect) image.Rectangle {
		r = m.Bounds(r)
		round := func(n float64) int { return int(math.Ceil(n - 0.5)) }
		return image.Rect(round(r.X), round(r.Y), round(r.X+r.W), round(r.Y+r.H))
	}
	switch n := node.(type) {
	case *display.Fill:
		draw.Draw(to, pixels(n.Rect), image.NewUniform(n.Color), image.Point{}, draw.Over)
	case *display.Group:
		if m = n.Matrix.Then(m); n.Clip != nil {
			to = to.SubImage(pixels(*n.Clip)).(*image.RGBA)
		}
		for _, child := range n.Children {
			if n.Alpha > 0 {
				flatten(to, child, m)
			}
		}
	}
}

// colourBoxes gives the box that each of six pure colours covers, as in "R=0,0,40,20".
func colourBoxes(picture image.Image) string {
	const letters = "RGBYCM"
	colours := []color.RGBA{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 0, 255}, {0, 255, 255, 255}, {255, 0, 255, 255}}
	rgba := image.NewRGBA(picture.Bounds())
	draw.Draw(rgba, rgba.Rect, picture, image.Point{}, draw.Src)
	var boxes [len(letters)]image.Rectangle
	for y := range rgba.Rect.Dy() {
		for x := range rgba.Rect.Dx() {
			at := rgba.RGBAAt(x, y)
			for i, colour := range colours {
				if at == colour {
					boxes[i] = boxes[i].Union(image.Rect(x, y, x+1, y+1))
				}
			}
		}
	}
	var words []string
	for i, box := range boxes {
		if !box.Empty() {
			words = append(words, fmt.Sprintf("%c=%d,%d,%d,%d", letters[i], box.Min.X, box.Min.Y, box.Dx(), box.Dy()))
		}
	}
	return strings.Join(words, " ")
}

func (r *rig) boxes() string {
	picture := image.NewRGBA(image.Rect(0, 0, int(stageSize.W), int(stageSize.H)))
	flatten(picture, r.frame.Root, display.Identity())
	return colourBoxes(picture)
}

// texts returns the pieces of text in the frame.
func (r *rig) texts() (texts []*display.Text) {
	var walk func(display.Node)
	walk = func(node display.Node) {
		switch n := node.(type) {
		case *display.Text:
			texts = append(texts, n)
		case *display.Group:
			for _, child := range n.Children {
				walk(child)
			}
		}
	}
	walk(r.frame.Root)
	return texts
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestLayoutMatchesRenpy(t *testing.T) {
	script := readFile(t, "testdata/layout.rpy")
	var names []string
	for _, match := range regexp.MustCompile(`screen case_(\w+)`).FindAllStringSubmatch(script, -1) {
		names = append(names, match[1])
	}
	want := map[string]string{}
	for line := range strings.Lines(readFile(t, "testdata/layout.txt")) {
		name, boxes, _ := strings.Cut(strings.TrimSpace(line), " ")
		want[name] = boxes
	}
	r := load(t, map[string]string{"layout.novella": script + "label start:\n  return\n"})
	for _, name := range names {
		r.frame = r.engine.Layout(r, []screen.Instance{{Key: name, Name: "case_" + name}}, 0)
		if got := r.boxes(); got != want[name] || len(r.frame.Faults) > 0 {
			t.Errorf("%s:\n got %s\nwant %s\n%v", name, got, want[name], r.frame.Faults)
		}
	}
}
