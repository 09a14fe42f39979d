package level

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/format/tiled"
)

func yard(points ...tiled.Point) Place {
	walker := tiled.Walker{
		Frames: [5]string{"1", "2", "3", "4", "5"}, Box: tiled.Box{Y: 100, W: 100, H: 200}, Body: tiled.Box{X: 20, Y: 100, W: 60, H: 200},
	}
	return Place{&tiled.Level{Zoom: 1, Points: points, Walker: walker}, display.Size{W: 3000, H: 400}, display.Size{W: 1000, H: 500}}
}

func TestStep(t *testing.T) {
	p := yard(tiled.Point{Touch: true, Area: tiled.Box{X: 1000, W: 5, H: 400}}, tiled.Point{Edge: -1}, tiled.Point{Edge: 1},
		tiled.Point{Touch: true, Area: tiled.Box{X: 2000, W: 50, H: 99}})
	for _, c := range []struct {
		name         string
		x, speed, to float64
		way, fired   int
	}{
		{"in the open", 500, 6, 506, 1, None}, {"into a trigger", 918, 6, 924, 1, 0}, {"within it", 924, 6, 930, 1, None},
		{"right over it", 800, 400, 1200, 1, 0}, {"under one", 1918, 6, 1924, 1, None},
		{"against the left limit", 82, 6, 80, -1, 1}, {"against an unavailable edge", 2818, 6, 2820, 1, None},
		{"in from beyond a limit", 0, 6, 6, 1, None}, {"with no speed left", 500, -3, 500, 1, None},
	} {
		if to, fired := p.Step(c.x, c.way, c.speed, []bool{true, true, false, true}); to != c.to || fired != c.fired {
			t.Errorf("%s: came to %v and fired %d", c.name, to, fired)
		}
	}
}

func TestReachAndColour(t *testing.T) {
	box := tiled.Box{X: 1000, W: 100}
	p := yard(tiled.Point{Box: box, HasPicture: true}, tiled.Point{Box: box}, tiled.Point{Box: box, Touch: true})
	got := []bool{p.Clickable(0, 499), p.Clickable(0, 500), p.Clickable(1, 0), p.Clickable(2, 1000)}
	colours := []float64{p.colour(0, 400), p.colour(0, 650), p.colour(0, 1200)}
	if !slices.Equal(got, []bool{false, true, true, false}) || !slices.Equal(colours, []float64{0, 0.5, 1}) {
		t.Error(got, colours)
	}
}

func TestCamera(t *testing.T) {
	p := yard(tiled.Point{Box: tiled.Box{X: 1000, Y: 150, W: 100, H: 100}})
	for x, want := range map[float64]float64{0: -200, 1500: 1000, 2900: 2200} {
		if got := p.Follow(x); got != (Camera{want, -50, 1}) {
			t.Errorf("at %v the camera is %v", x, got)
		}
	}
	near := p.Follow(0).Toward(p.Beside(0, 0), 1)
	if x, y := near.OnStage(p.Points[0].Box).Center(); math.Hypot(x-250, y-250) > 1e-6 || math.Abs(near.Zoom-1.5) > 1e-9 {
		t.Errorf("a dialog's point is at %v, %v under %v", x, y, near)
	}
	p.PanEnd = new(1950.0) // The camera may go from 1000 to 1400, so it fades from 1300.
	for ticks, want := range map[int][2]float64{0: {1000, 1}, 300: {1300, 1}, 330: {1330, 0.5}, 375: {1015, 0.25}} {
		c, brightness, _ := p.Pan(time.Duration(ticks) * time.Second / TicksPerSecond)
		if math.Hypot(c.X-want[0], brightness-want[1]) > 1e-3 {
			t.Errorf("after %d ticks the camera is at %v with the brightness %v", ticks, c.X, brightness)
		}
	}
}

func TestDraw(t *testing.T) {
	box := tiled.Box{X: 10, W: 10, H: 10}
	p := yard(tiled.Point{HasParent: true}, tiled.Point{})
	p.Sprites = []tiled.Sprite{
		{Role: tiled.Backdrop, Picture: "yard"}, {Role: tiled.Night, Picture: "night"}, {Role: tiled.Parent, Picture: "gone", Box: box},
		{Role: tiled.Marker, Picture: "grey", Box: box, Point: 1}, {Role: tiled.Scenery, Picture: "far", Box: tiled.Box{X: 2000, W: 9, H: 9}},
		{Role: tiled.Character},
	}
	m := Moment{Camera: Camera{Zoom: 1}, Brightness: 1, Walking: true, Left: true, X: 40, Strode: 650 * time.Millisecond, Presence: []float64{0, 0}}
	names := map[display.Node]string{}
	root := p.Draw(m, func(file string, _ display.Rect) display.Node {
		node := &display.Fill{}
		names[node] = file
		return node
	})
	parts := root.(*display.Group).Children[0].(*display.Group).Children
	if len(parts) != 3 || names[parts[0]] != "yard" {
		t.Fatalf("%d parts were drawn", len(parts))
	}
	marker, walker := parts[1].(*display.Group), parts[2].(*display.Group)
	if x, _ := walker.Matrix.Apply(0, 0); marker.Color[0] != marker.Color[1] || names[walker.Children[0]] != "5" || x != 140 {
		t.Errorf("the marker's colours are %v, and frame %s begins at %v", marker.Color, names[walker.Children[0]], x)
	}
}
