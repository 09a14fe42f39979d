package preview

import (
	"image"
	"math"
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/paint"
	"github.com/novella-vn/novella/internal/player"
	"github.com/novella-vn/novella/internal/raster"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/value"
)

// settled is how long after a statement its picture is taken, so that entrances are over.
const settled = 3 * time.Second

// Camera takes pictures. It keeps what it has decoded, so it serves any versions of a
// game that differ only in their scripts. The zero Camera is ready, and is for one goroutine.
type Camera struct {
	poser  player.Poser
	drawer raster.Drawer
}

// Close releases what the camera holds.
func (c *Camera) Close() { c.poser.Close() }

// Shot is one frame.
type Shot struct {
	Size  display.Size
	Whole display.Node
	Stage display.Node // Without the dialogue window and other screens.
	// Figures is the images on stage, from the back.
	Figures []*Figure
}

// Figure is an image of the stage as it is drawn.
type Figure struct {
	*stage.Image
	Layer string
	// Size is that of the image before its transforms, and Matrix takes it to the stage.
	Size   display.Size
	Matrix display.Matrix
	// Room takes the coordinates of its layer, which a camera may move, to the stage.
	Room display.Matrix
	// Offset is how far its transforms or its traits hold it from its position.
	Offset display.Point
	// Picture is the image before its transforms.
	Picture display.Node

	marks []mark // From the innermost.
}

type mark struct {
	group *display.Group
	paint.Drawing
}

// Shoot returns what a runner shows, or a menu of the player's if one is named.
func (c *Camera) Shoot(r *runner.Runner, menu string) *Shot {
	marks := map[*stage.Image][]mark{}
	c.poser.Mark = func(image *stage.Image, group *display.Group, d paint.Drawing) {
		marks[image] = append(marks[image], mark{group, d})
	}
	layers := r.State().Stage.Layers()
	s := &Shot{Size: display.Size{W: float64(r.Game().Config.Width), H: float64(r.Game().Config.Height)}}
	posed := c.poser.Pose(r, menu, settled)
	if s.Whole, s.Stage = posed.Whole, posed.Stage; menu == "" && posed.Story != nil {
		s.Whole = posed.Story
	}
	matrices := map[*display.Group]display.Matrix{}
	locate(s.Whole, display.Identity(), matrices)
	for _, layer := range layers {
		for _, image := range layer.Images {
			f := &Figure{Image: image, Layer: layer.Name}
			// The stage may have been drawn more than once, and an image of no opacity is left out.
			f.marks = slices.DeleteFunc(marks[image], func(m mark) bool { _, drawn := matrices[m.group]; return !drawn })
			if len(f.marks) > 0 && !image.Leaving {
				inner, outer := f.marks[0], f.marks[len(f.marks)-1]
				f.Size, f.Matrix, f.Picture = inner.Size, matrices[inner.group], display.NewGroup(inner.group.Children...)
				x, y := outer.Corner(s.Size)
				f.Room, f.Offset = display.Translate(-x, -y).Then(matrices[outer.group]), display.Point{X: outer.XOffset, Y: outer.YOffset}
				s.Figures = append(s.Figures, f)
			}
		}
	}
	return s
}

func locate(n display.Node, m display.Matrix, found map[*display.Group]display.Matrix) {
	if g, ok := n.(*display.Group); ok {
		m = g.Matrix.Then(m)
		found[g] = m
		for _, child := range g.Children {
			locate(child, m, found)
		}
	}
}

func (f *Figure) group() *display.Group { return f.marks[len(f.marks)-1].group }

// Hide leaves the figure out of its shot.
func (f *Figure) Hide() { f.group().Alpha = 0 }

// Split returns what the shot has behind a figure, the figure, and what is in front of it.
func (s *Shot) Split(f *Figure) [3]display.Node {
	parts, _ := split(s.Whole, f.group())
	return parts
}

func split(n display.Node, at *display.Group) (parts [3]display.Node, found bool) {
	g, ok := n.(*display.Group)
	if !ok || g == at {
		return [3]display.Node{1: n}, ok
	}
	for i, child := range g.Children {
		if parts, found = split(child, at); found {
			for k, children := range [...][]display.Node{
				append(slices.Clip(g.Children[:i]), parts[0]), {parts[1]}, append([]display.Node{parts[2]}, g.Children[i+1:]...),
			} {
				part := *g
				part.Children = children
				parts[k] = &part
			}
			return parts, true
		}
	}
	return parts, false
}

// Source returns an image by itself, as the stage of a runner would draw it.
func (c *Camera) Source(r *runner.Runner, source value.Value) (display.Node, display.Size) {
	painter, world := c.poser.Painter(r)
	config := &r.Game().Config
	d := painter.Draw(world, source, display.Size{W: float64(config.Width), H: float64(config.Height)}, settled, seed)
	return d.Node, d.Size
}

// Draw returns the pixels of an area of a display list, as large as fits a square of some side.
func (c *Camera) Draw(n display.Node, area display.Rect, side int) *image.RGBA {
	if area.Empty() {
		return image.NewRGBA(image.Rect(0, 0, 1, 1))
	}
	scale := float64(side) / max(area.W, area.H)
	size := image.Pt(max(1, int(math.Round(area.W*scale))), max(1, int(math.Round(area.H*scale))))
	m := display.Translate(-area.X, -area.Y).Then(display.Scale(float64(size.X)/area.W, float64(size.Y)/area.H))
	return c.drawer.Draw(n, m, size)
}
