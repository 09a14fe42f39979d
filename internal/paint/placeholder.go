package paint

import (
	"image"
	"image/color"
	"math"
	"strings"

	"golang.org/x/image/vector"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/text"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

var white = color.NRGBA{255, 255, 255, 255}

// standIn draws the placeholder of what cannot be drawn. On stage that is a
// background or a figure; in a screen, or as a detail of an image, a small card.
func (j *job) standIn(what string, c Context) Drawing {
	switch {
	case j.image == nil, c.detail:
		return j.card(what, c.Room)
	case j.image.Backdrop || stage.IsBackdropTag(j.image.Tag) || len(j.image.Name) > 0 && stage.IsBackdropTag(j.image.Name[0]):
		return j.backdrop(what, c.Room)
	}
	return j.silhouette(what, j.image.Tag, false)
}

// placeholder draws a Placeholder(), which bears the name of the image it defines.
func (j *job) placeholder(r *value.Record, c Context) Drawing {
	var name string
	if len(j.names) > 0 {
		name = j.names[len(j.names)-1]
	}
	tag, _, _ := strings.Cut(name, " ")
	switch base := r.Text("base", ""); {
	case base == "bg" || base == "" && (stage.IsBackdropTag(tag) || j.image != nil && j.image.Backdrop):
		return j.backdrop(r.Text("text", name), c.Room)
	default:
		return j.silhouette(r.Text("text", name), tag, r.Flag("flip", false))
	}
}

// shade returns a muted colour whose hue comes from a name, turned by some degrees.
func shade(name string, turn, lightness float64) color.NRGBA {
	// From teal to rose, which all sit well together.
	hue := 175 + timeline.Chance(timeline.Mix(uint64(story.Hash(name)), 0))*135 + turn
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
	sky := &display.Fill{
		Rect:  display.Rect{W: size.W, H: horizon},
		Color: shade(name, 0, 0.2), Gradient: &display.Gradient{To: shade(name, 70, 0.62)},
	}
	floor := &display.Fill{
		Rect:  display.Rect{Y: horizon, W: size.W, H: size.H - horizon},
		Color: shade(name, 25, 0.36), Gradient: &display.Gradient{To: shade(name, 0, 0.1)},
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
	tint := shade(tag, 0, 0.3)
	// The figure's red takes the tint, and its green is a pale outline.
	dye := func(level uint8) [5]float64 { return [5]float64{float64(level) / 255, 0.45} }
	body := recolored(&display.Bitmap{Key: j.figure, Pixels: j.figure, Dst: size.Rect()},
		display.ColorMatrix{dye(tint.R), dye(tint.G), dye(tint.B), {3: 1}})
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
	{{40, 4}, {63, 32}, {64, 72}},        // Crown.
	{{65, 98}, {72, 116}, {70, 130}},     // Hair.
	{{62, 144}, {42, 148}, {29, 146}},    // Its ends.
	{{28, 154}, {30, 160}, {40, 163}},    // Neck.
	{{44, 170}, {46, 176}, {50, 181}},    // Collar.
	{{72, 191}, {98, 194}, {110, 210}},   // Shoulder.
	{{122, 228}, {126, 310}, {132, 378}}, // Sleeve.
	{{134, 404}, {122, 456}, {106, 496}}, // Forearm, to a pocket.
	{{114, 540}, {121, 580}, {125, 620}}, // Skirt of the coat.
}

// drawFigure returns the figure in red, darkening towards its feet, with its
// outline in green.
func drawFigure() *image.RGBA {
	const s, line = figureScale, 2 * figureScale
	pixels := image.NewRGBA(image.Rect(0, 0, figureWidth*s, figureHeight*s))
	half := vector.NewRasterizer(pixels.Rect.Dx()/2, pixels.Rect.Dy())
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
		light := 1 - 0.6*float64(y)/float64(coverage.Rect.Dy())
		for x := range middle {
			alpha := coverage.AlphaAt(x, y).A
			inner := min(alpha, coverage.AlphaAt(x+line, y).A, coverage.AlphaAt(x, y-line).A)
			c := color.RGBA{R: uint8(float64(alpha) * light), G: uint8(float64(alpha-inner) * light), A: alpha}
			pixels.SetRGBA(middle+x, y, c)
			pixels.SetRGBA(middle-1-x, y, c)
		}
	}
	return pixels
}
