package paint

import (
	"math"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/timeline"
)

// apply does to a drawing what a transform's state says, in Ren'Py's order: tile,
// pan, crop, size, zoom, rotate. origin has the anchor if nothing else does.
func (j *job) apply(s *timeline.State, d Drawing, origin Placement, room display.Size) Drawing {
	d.Placement = s.Placement().Over(d.Placement)
	d.Node, d.Size = j.repeated(s, d)
	crop, cropped := cropOf(s, d.Size)
	scaled := fitted(s, display.Size{W: crop.W, H: crop.H}, room)
	zoom := s.Number(timeline.Zoom)
	xzoom, yzoom := zoom*s.Number(timeline.XZoom), zoom*s.Number(timeline.YZoom)
	d.Size = display.Size{W: scaled.W * math.Abs(xzoom), H: scaled.H * math.Abs(yzoom)}
	turn := display.Scale(ratio(scaled.W, crop.W)*xzoom, ratio(scaled.H, crop.H)*yzoom)
	if s.Has(timeline.Rotate) && !s.Flag(timeline.Perspective) {
		rotation := display.Rotate(s.Number(timeline.Rotate))
		turn, d.Size = turn.Then(rotation), rotatedSize(d.Size, rotation, s.Flag(timeline.RotatePad))
	}
	// Everything turns about the centre, which stays the centre.
	cx, cy := crop.Center()
	m := display.Translate(-cx, -cy).Then(turn).Then(display.Translate(d.Size.W/2, d.Size.H/2))
	if s.Flag(timeline.TransformAnchor) {
		x, y := m.Apply(crop.X+d.XAnchor.Or(origin.XAnchor).In(crop.W), crop.Y+d.YAnchor.Or(origin.YAnchor).In(crop.H))
		d.XAnchor, d.YAnchor = timeline.Pixels(x), timeline.Pixels(y)
	}
	if s.Flag(timeline.Perspective) {
		m, d.Placement = m.Then(camera(s, d)), timeline.Aligned(0, 0)
	}
	var clip *display.Rect
	if cropped {
		clip = new(crop)
	}
	d.Node = styled(s, d.Node, m, clip)
	return d
}

func ratio(a, b float64) float64 {
	if b == 0 {
		return 1
	}
	return a / b
}

// repeated applies xtile, ytile, xpan and ypan.
func (j *job) repeated(s *timeline.State, d Drawing) (display.Node, display.Size) {
	if !s.Has(timeline.XTile) && !s.Has(timeline.YTile) && !s.Has(timeline.XPan) && !s.Has(timeline.YPan) {
		return d.Node, d.Size
	}
	side := func(length float64, tile, pan timeline.Slot) ([]span, float64) {
		if !s.Has(pan) {
			total := length * min(max(math.Trunc(s.Number(tile)), 0), maxTiles)
			return tileAndCut.repeat(nil, span{0, length, 0, total}), total
		}
		shift := wrap(s.Number(pan), 360) / 360 * length
		return []span{{shift, length - shift, 0, length - shift}, {0, shift, length - shift, shift}}, length
	}
	columns, width := side(d.Size.W, timeline.XTile, timeline.XPan)
	rows, height := side(d.Size.H, timeline.YTile, timeline.YPan)
	d = j.patchwork(d, columns, rows, display.Size{W: width, H: height})
	return d.Node, d.Size
}

// cropOf returns the part of a picture that is kept, and whether any was asked for.
func cropOf(s *timeline.State, size display.Size) (display.Rect, bool) {
	pixels := func(slot timeline.Slot, side, limit float64) float64 {
		l := s.Length(slot)
		if l.Fraction == 0 || !s.Flag(timeline.CropRelative) {
			return l.In(1)
		}
		return min(l.In(side), limit)
	}
	switch {
	case s.Has(timeline.CropWidth):
		x, y := pixels(timeline.CropX, size.W, size.W), pixels(timeline.CropY, size.H, size.H)
		w, h := pixels(timeline.CropWidth, size.W, size.W-x), pixels(timeline.CropHeight, size.H, size.H-y)
		return display.Rect{X: x, Y: y, W: max(w, 0), H: max(h, 0)}, true
	case s.Has(timeline.Corner1X) && s.Has(timeline.Corner2X):
		x1, y1 := pixels(timeline.Corner1X, size.W, size.W), pixels(timeline.Corner1Y, size.H, size.H)
		x2, y2 := pixels(timeline.Corner2X, size.W, size.W), pixels(timeline.Corner2Y, size.H, size.H)
		return display.Rect{X: min(x1, x2), Y: min(y1, y2), W: math.Abs(x2 - x1), H: math.Abs(y2 - y1)}, true
	}
	return size.Rect(), false
}

// fitted returns the size that xsize, ysize, maxsize and fit give a picture.
func fitted(s *timeline.State, size, room display.Size) display.Size {
	if size.Rect().Empty() {
		return size
	}
	hasWidth, hasHeight := s.Has(timeline.XSize), s.Has(timeline.YSize)
	box := sized(room, s.Length(timeline.XSize), s.Length(timeline.YSize))
	x, y := box.W/size.W, box.H/size.H
	// With one side given, the other has no say in the scale.
	if hasWidth && !hasHeight {
		y, box.H = x, size.H
	} else if hasHeight && !hasWidth {
		x, box.W = y, size.W
	}
	var scale float64
	switch fit := s.Fit(); {
	case fit == "contain":
		scale = min(x, y)
	case fit == "cover":
		scale = max(x, y)
	case fit == "scale-down":
		scale = min(x, y, 1)
	case fit == "scale-up":
		scale = max(x, y, 1)
	case s.Has(timeline.MaxWidth):
		scale = max(min(s.Number(timeline.MaxWidth)/size.W, s.Number(timeline.MaxHeight)/size.H), 0)
	case hasWidth || hasHeight || fit == "fill":
		return box
	default:
		return size
	}
	return display.Size{W: size.W * scale, H: size.H * scale}
}

// rotatedSize returns the box of a turned picture: when padded, one that holds it at any angle.
func rotatedSize(size display.Size, rotation display.Matrix, padded bool) display.Size {
	if padded {
		diagonal := math.Hypot(size.W, size.H)
		return display.Size{W: diagonal, H: diagonal}
	}
	bounds := rotation.Bounds(size.Rect())
	return display.Size{W: bounds.W, H: bounds.H}
}

// cameraDistance is how far a camera stands from a layer that it shows at its own size.
const cameraDistance = 1000

// camera returns the view under `perspective True`, where the position, zpos and
// rotate move the viewer and not the picture.
func camera(s *timeline.State, d Drawing) display.Matrix {
	x, y := d.Placement.Corner(d.Size.W, d.Size.H, d.Size.W, d.Size.H)
	scale := cameraDistance / max(cameraDistance+s.Number(timeline.ZPos), 1)
	return display.Translate(-x-d.Size.W/2, -y-d.Size.H/2).Then(display.Rotate(-s.Number(timeline.Rotate))).
		Then(display.Scale(scale, scale)).Then(display.Translate(d.Size.W/2, d.Size.H/2))
}

// styled wraps a node in a group, unless the group would change nothing.
func styled(s *timeline.State, node display.Node, m display.Matrix, clip *display.Rect) display.Node {
	alpha, additive := min(s.Number(timeline.Alpha), 1), min(max(s.Number(timeline.Additive), 0), 1)
	blur := max(s.Number(timeline.Blur), 0)
	if node == nil || alpha <= 0 {
		return nil
	}
	if m == display.Identity() && clip == nil && alpha == 1 && additive == 0 && blur == 0 && s.Color == nil {
		return node
	}
	g := &display.Group{Children: []display.Node{node}, Matrix: m, Alpha: alpha, Clip: clip, Blur: blur, Additive: additive}
	if s.Color != nil {
		if matrix, ok := builtin.ColorMatrix(s.Color); ok {
			g.Color = new(display.ColorMatrix(matrix))
		}
	}
	return g
}
