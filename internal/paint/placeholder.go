package paint

import (
	"image"
	"image/color"
	"math"
	"strings"

	"golang.org/x/image/vector"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/text"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

var white = color.NRGBA{255, 255, 255, 255}

// standIn draws the placeholder of what cannot be drawn. On stage that is a
// background or a figure; in a screen it is a small card.
func (j *job) standIn(what string, c Context) Drawing {
	switch {
	case j.image == nil:
		return j.card(what, c.Room)
	case j.image.Backdrop || isScenery(j.image.Tag) || len(j.image.Name) > 0 && isScenery(j.image.Name[0]):
		return j.backdrop(what, c.Room)
	}
	return j.silhouette(what, j.image.Tag, false)
}

func isScenery(tag string) bool {
	word, _, _ := strings.Cut(strings.ToLower(tag), "_")
	return word == "bg" || word == "cg" || word == "background" || word == "event"
}

// placeholder draws a Placeholder(), which bears the name of the image it defines.
func (j *job) placeholder(r *value.Record, c Context) Drawing {
	var name string
	if len(j.names) > 0 {
		name = j.names[len(j.names)-1]
	}
	tag, _, _ := strings.Cut(name, " ")
	switch base := r.Text("base", ""); {
	case base == "bg" || base == "" && (isScenery(tag) || j.image != nil && j.image.Backdrop):
		return j.backdrop(r.Text("text", name), c.Room)
	default:
		return j.silhouette(r.Text("text", name), tag, r.Flag("flip", false))
	}
}

// shade returns a muted colour whose hue comes from a name, turned by some degrees.
func shade(name string, turn, lightness float64) color.NRGBA {
	hue := timeline.Chance(timeline.Mix(uint64(story.Hash(name)), 0))*360 + turn
	channel := func(phase float64) uint8 {
		return uint8(255 * lightness * (1 + 0.28*math.Cos((hue-phase)*math.Pi/180)))
	}
	return color.NRGBA{channel(0), channel(120), channel(240), 255}
}

// label returns a name centred on a point, in a size that suits the stage.
func (j *job) label(name string, size, width, x, y float64) display.Node {
	style := text.Style{Size: math.Round(size * j.size.H / 720), Color: color.NRGBA{255, 255, 255, 215}, Align: 0.5}
	layout := j.fonts.Layout(markup.Escape(name), style, width)
	return display.Moved(&display.Text{Layout: layout}, math.Round(x-layout.Width/2), math.Round(y-layout.Height/2))
}

// backdrop is a sky over a floor, in colours of the name's own.
func (j *job) backdrop(name string, size display.Size) Drawing {
	horizon := math.Round(size.H * 0.68)
	sky := &display.Fill{Rect: size.Rect(), Color: shade(name, 0, 0.16), Gradient: &display.Gradient{To: shade(name, 50, 0.58)}}
	floor := &display.Fill{
		Rect:  display.Rect{Y: horizon, W: size.W, H: size.H - horizon},
		Color: shade(name, 25, 0.27), Gradient: &display.Gradient{To: shade(name, 0, 0.1)},
	}
	title := j.label(name, 30, size.W*0.8, size.W/2, size.H*0.07)
	return Drawing{Node: display.NewGroup(sky, floor, title), Size: size, Next: display.Never}
}

func (j *job) card(name string, room display.Size) Drawing {
	size := display.Size{W: min(room.W, math.Round(j.size.H/3)), H: min(room.H, math.Round(j.size.H/8))}
	d := filled(&display.Fill{Color: shade(name, 0, 0.25), Radius: 6, Border: 1, BorderColor: shade(name, 0, 0.5)}, size)
	d.Node = clipped(display.NewGroup(d.Node, j.label(name, 14, size.W*0.9, size.W/2, size.H/2)), size.Rect())
	return d
}

// silhouette is a figure in a colour of the tag's own, with a name across its chest.
func (j *job) silhouette(name, tag string, flip bool) Drawing {
	if j.figure == nil {
		j.figure = drawFigure()
	}
	size := display.Size{W: math.Round(j.size.H * 0.86 * figureWidth / figureHeight), H: math.Round(j.size.H * 0.86)}
	tint := shade(tag, 0, 0.6)
	body := recolored(&display.Bitmap{Key: j.figure, Pixels: j.figure, Dst: size.Rect()}, display.ColorMatrix{
		{0: float64(tint.R) / 255}, {1: float64(tint.G) / 255}, {2: float64(tint.B) / 255}, {3: 1},
	})
	if flip {
		body.Matrix = display.Scale(-1, 1).Then(display.Translate(size.W, 0))
	}
	caption := j.label(name, 24, size.W*0.62, size.W/2, size.H*0.47)
	return Drawing{Node: display.NewGroup(body, caption), Size: size, Next: display.Never}
}

// The figure's own units, and how many pixels each is drawn with.
const (
	figureWidth, figureHeight = 300, 620
	figureScale               = 2
)

// figureOutline is the right half of the figure as cubic curves, from the crown
// to the foot of the picture, with x measured from the middle.
var figureOutline = [...][3][2]float32{
	{{36, 4}, {58, 30}, {58, 68}},        // Crown.
	{{58, 100}, {46, 124}, {28, 138}},    // Jaw.
	{{26, 150}, {27, 162}, {34, 170}},    // Neck.
	{{54, 186}, {92, 188}, {112, 204}},   // Shoulder.
	{{132, 220}, {134, 262}, {138, 320}}, // Upper arm.
	{{143, 390}, {146, 460}, {140, 530}}, // Forearm.
	{{138, 562}, {130, 584}, {120, 584}}, // Hand.
	{{109, 584}, {107, 560}, {108, 530}},
	{{107, 470}, {98, 400}, {90, 330}}, // Inside of the arm.
	{{84, 370}, {76, 410}, {80, 450}},  // Waist.
	{{85, 500}, {102, 550}, {100, 620}},
}

// drawFigure returns the figure in white, darkening towards its feet.
func drawFigure() *image.RGBA {
	pixels := image.NewRGBA(image.Rect(0, 0, figureWidth*figureScale, figureHeight*figureScale))
	half := vector.NewRasterizer(pixels.Rect.Dx()/2, pixels.Rect.Dy())
	const s = figureScale
	half.MoveTo(0, 4*s)
	for _, c := range figureOutline {
		half.CubeTo(c[0][0]*s, c[0][1]*s, c[1][0]*s, c[1][1]*s, c[2][0]*s, c[2][1]*s)
	}
	half.LineTo(0, figureHeight*s)
	half.ClosePath()
	coverage := image.NewAlpha(half.Bounds())
	half.Draw(coverage, coverage.Rect, image.Opaque, image.Point{})
	middle := coverage.Rect.Dx()
	for y := range coverage.Rect.Dy() {
		light := 1 - 0.55*float64(y)/float64(coverage.Rect.Dy())
		for x := range middle {
			alpha := coverage.AlphaAt(x, y).A
			grey := uint8(float64(alpha) * light)
			pixels.SetRGBA(middle+x, y, color.RGBA{grey, grey, grey, alpha})
			pixels.SetRGBA(middle-1-x, y, color.RGBA{grey, grey, grey, alpha})
		}
	}
	return pixels
}
