package level

import (
	"image/color"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/format/tiled"
)

const (
	idleFrame = 2
	frameTime = 150 * time.Millisecond
)

// dusk stands for the night of a game that has no picture of it.
var dusk = color.NRGBA{R: 8, G: 12, B: 40, A: 140}

// Moment is all that a picture of a level depends on.
type Moment struct {
	Camera     Camera
	Brightness float64
	Night      bool
	Outlines   bool

	Walking, Left bool
	X             float64
	Strode        time.Duration // How long the character has been on the move; 0 at rest.

	Presence []float64 // Of each point, from 0 while it is unavailable to 1.
}

// Draw returns the picture of a moment. picture draws a file over a rectangle.
func (p Place) Draw(m Moment, picture func(file string, over display.Rect) display.Node) display.Node {
	world := display.NewGroup()
	world.Matrix, world.Clip = m.Camera.Matrix(), new(p.Size.Rect())
	for _, s := range p.Sprites {
		var node display.Node
		switch {
		case s.Role == tiled.Character && m.Walking:
			node = p.character(m, picture)
		case s.Role == tiled.Character, s.Role == tiled.Night && !m.Night:
		case s.Role == tiled.Night && s.Picture == "":
			node = &display.Fill{Rect: p.Size.Rect(), Color: dusk}
		case s.Role == tiled.Backdrop, s.Role == tiled.Night:
			node = picture(s.Picture, p.Size.Rect())
		case m.Camera.OnStage(s.Box).Intersect(p.Stage.Rect()).Empty():
		case s.Role == tiled.Scenery:
			node = picture(s.Picture, display.Rect(s.Box))
		default:
			node = p.ofPoint(m, s, picture(s.Picture, display.Rect(s.Box)))
		}
		if node != nil {
			world.Children = append(world.Children, node)
		}
	}
	all := display.NewGroup(world)
	if m.Brightness < 1 {
		all.Children = append(all.Children, &display.Fill{Rect: p.Stage.Rect(), Color: color.NRGBA{A: uint8(255 * (1 - m.Brightness))}})
	}
	if m.Outlines {
		all.Children = append(all.Children, p.outlines(m)...)
	}
	return all
}

func (p Place) character(m Moment, picture func(string, display.Rect) display.Node) display.Node {
	frame, box := idleFrame, p.Walker.Box
	if m.Strode > 0 {
		frame = int(m.Strode/frameTime) % len(p.Walker.Frames)
	}
	g := display.NewGroup(picture(p.Walker.Frames[frame], display.Rect(box)))
	if g.Matrix = display.Translate(m.X, 0); m.Left {
		g.Matrix = display.Scale(-1, 1).Then(display.Translate(m.X+box.W, 0))
	}
	return g
}

// ofPoint fades or greys the picture of a point or of its parent.
func (p Place) ofPoint(m Moment, s tiled.Sprite, node display.Node) display.Node {
	g, presence := display.NewGroup(node), m.Presence[s.Point]
	if p.Points[s.Point].HasParent {
		if g.Alpha, presence = presence, 1; g.Alpha == 0 {
			return nil
		}
	}
	colour := 0.0
	if m.Walking {
		colour = presence * p.colour(s.Point, m.X)
	}
	if s.Role == tiled.Marker && colour < 1 {
		g.Color = &display.ColorMatrix{3: {3: 1}}
		for row := range 3 {
			for column, share := range [3]float64{0.2126, 0.7152, 0.0722} {
				g.Color[row][column] = share * (1 - colour)
			}
			g.Color[row][row] += colour
		}
	}
	return g
}

func (p Place) outlines(m Moment) (nodes []display.Node) {
	outline := func(b tiled.Box, tint color.NRGBA) {
		nodes = append(nodes, &display.Fill{Rect: m.Camera.OnStage(b), Border: 2, BorderColor: tint})
	}
	for i, point := range p.Points {
		green := uint8(255 * m.Presence[i])
		outline(point.Area, color.NRGBA{R: 255 - green, G: green, B: 64, A: 255})
	}
	if m.Walking {
		low, high := p.span()
		body := p.Walker.Body
		outline(p.Walker.BodyAt(m.X), color.NRGBA{R: 255, G: 255, A: 255})
		outline(tiled.Box{X: low + body.X, W: high - low + body.W, H: p.Size.H}, color.NRGBA{G: 200, B: 255, A: 255})
	}
	return nodes
}
