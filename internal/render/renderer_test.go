package render

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/golden"
)

var (
	pureWhite = color.NRGBA{0xff, 0xff, 0xff, 0xff}
	greyscale = &display.ColorMatrix{{.21, .72, .07}, {.21, .72, .07}, {.21, .72, .07}, {3: 1}}
	inverted  = &display.ColorMatrix{{-1, 0, 0, 0, 1}, {0, -1, 0, 0, 1}, {0, 0, -1, 0, 1}, {3: 1}}
)

func wantPixel(t *testing.T, m *image.RGBA, x, y int, want color.NRGBA) {
	t.Helper()
	got := m.RGBAAt(x, y)
	far := func(a, b uint8) bool { return max(a, b)-min(a, b) > 2 }
	if far(got.R, want.R) || far(got.G, want.G) || far(got.B, want.B) || got.A != 0xff {
		t.Fatalf("pixel %d, %d is %v, want %v", x, y, got, want)
	}
}

func wantArea(t *testing.T, m *image.RGBA, area image.Rectangle, want color.NRGBA) {
	t.Helper()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			wantPixel(t, m, x, y, want)
		}
	}
}

func TestShadersCompile(t *testing.T) {
	programs := []program{{file: "flat"}, {file: "fill"}, {file: "blur"}, {file: "blend"}}
	for s := range softEdged + 1 {
		programs = append(programs, program{"picture", s, false}, program{"picture", s, true})
	}
	for _, p := range programs {
		if _, err := p.compile(); err != nil {
			t.Errorf("%+v: %v", p, err)
		}
	}
}

func TestFills(t *testing.T) {
	rect := display.Rect{X: 12, Y: 10, W: 72, H: 44}
	goldenSheet(t, "fills", 4,
		&display.Fill{Rect: rect, Color: coral, Radius: 12},
		&display.Fill{Rect: rect, Color: navy, Radius: 100, Border: 3, BorderColor: butter},
		&display.Fill{Rect: rect, Border: 1, BorderColor: paper},
		&display.Fill{Rect: rect, Color: navy, Gradient: &display.Gradient{To: coral}, Radius: 6},
		&display.Fill{Rect: rect, Color: butter, Gradient: &display.Gradient{Horizontal: true}},
		turned(20, &display.Fill{Rect: rect, Color: leaf, Border: 2, BorderColor: paper}),
		display.NewGroup(box(10, 10.4, 70, 0.3, paper), box(10.5, 20.5, 70, 1, paper), box(10, 30, 0, 20, paper)),
		transformed(display.Scale(-1, 1), &display.Fill{Rect: display.Rect{X: -84, Y: 10, W: 72, H: 44}, Color: butter, Gradient: &display.Gradient{To: navy, Horizontal: true}}),
	)
}

func TestFilters(t *testing.T) {
	photo := shown(painted(t, 48, 32, chequered(8, coral, butter)), 24, 16, 48, 32)
	figure := display.NewGroup(disc(40, 32, 18, coral), disc(58, 32, 18, leaf))
	with := func(set func(*display.Group), n display.Node) display.Node { return grouped(set, n) }
	recolored := func(m *display.ColorMatrix, n display.Node) display.Node {
		return with(func(g *display.Group) { g.Color = m }, n)
	}
	blurred := func(radius float64, n display.Node) display.Node {
		return with(func(g *display.Group) { g.Blur = radius }, n)
	}
	sepia := &display.ColorMatrix{{.39, .77, .19}, {.35, .69, .17}, {.27, .53, .13}, {3: 1}}
	tint := &display.ColorMatrix{{0: .5}, {1: .7}, {2: 1}, {3: 1}}
	brighter := &display.ColorMatrix{{0: 1, 4: .3}, {1: 1, 4: .3}, {2: 1, 4: .3}, {3: 1}}
	fadeOut := &display.Fill{Rect: tileSize.Rect(), Color: navy, Gradient: &display.Gradient{Horizontal: true}}
	clip := func(g *display.Group) { g.Clip = &display.Rect{X: 20, Y: 14, W: 56, H: 36} }
	goldenSheet(t, "filters", 5,
		day(), recolored(greyscale, day()), recolored(sepia, day()), recolored(tint, day()), recolored(brighter, day()),
		photo, recolored(inverted, photo), recolored(inverted, recolored(greyscale, photo)), turned(15, photo),
		transformed(display.Matrix{A: -1, D: 1, X: 96}, day()),
		blurred(3, day()), blurred(14, day()), blurred(6, figure), halfFaded(figure),
		display.NewGroup(night(), with(func(g *display.Group) { g.Additive = 1 }, figure)),
		with(func(g *display.Group) { g.Mask = disc(48, 32, 28, navy) }, day()),
		with(func(g *display.Group) { g.Mask = fadeOut }, day()),
		with(clip, day()), turned(20, with(clip, day())), &display.Mosaic{Child: figure, Cell: 6},
	)
}

func TestAlphaAppliesToAGroupAsOnePicture(t *testing.T) {
	root := halfFaded(box(0, 0, 60, 64, pureWhite), box(30, 0, 66, 64, pureWhite))
	shot := shoot(t, camera(t), root, tileSize, 1)
	wantArea(t, shot, shot.Rect, color.NRGBA{R: 128, G: 128, B: 128})
}

func TestNeedlessLayersAreSpared(t *testing.T) {
	c := camera(t)
	shoot(t, c, display.NewGroup(halfFaded(halfFaded(disc(20, 20, 9, coral))), halfFaded(box(0, 0, 9, 9, leaf), box(9, 0, 9, 9, navy))), tileSize, 1)
	if n := len(c.renderer.layers.free); n != 1 {
		t.Errorf("%d layers were used, want only the shot's own", n)
	}
}

func TestBlendOfTranslucentPictures(t *testing.T) {
	blend := &display.Blend{From: box(0, 0, 64, 64, pureWhite), To: box(32, 0, 64, 64, pureWhite), Amount: 0.25}
	shot := shoot(t, camera(t), blend, tileSize, 1)
	wantPixel(t, shot, 16, 32, color.NRGBA{R: 191, G: 191, B: 191})
	wantPixel(t, shot, 48, 32, pureWhite)
	wantPixel(t, shot, 80, 32, color.NRGBA{R: 64, G: 64, B: 64})
}

func TestGradientsAreDithered(t *testing.T) {
	dark := &display.Fill{Rect: tileSize.Rect(), Color: color.NRGBA{R: 10, A: 0xff}, Gradient: &display.Gradient{To: color.NRGBA{R: 12, A: 0xff}}}
	shot := shoot(t, camera(t), dark, tileSize, 1)
	for y := range 64 {
		var sum float64
		for x := range 96 {
			sum += float64(shot.RGBAAt(x, y).R)
		}
		if got, want := sum/96, 10+2*(float64(y)+0.5)/64; math.Abs(got-want) > 0.15 {
			t.Fatalf("row %d averages %.2f, want %.2f", y, got, want)
		}
	}
}

func TestLetterbox(t *testing.T) {
	shot, err := camera(t).Shot(box(-500, -500, 2000, 2000, leaf), tileSize, 300, 128)
	if err != nil {
		t.Fatal(err)
	}
	wantArea(t, shot, image.Rect(0, 0, 54, 128), color.NRGBA{})
	wantArea(t, shot, image.Rect(54, 0, 246, 128), leaf)
	wantArea(t, shot, image.Rect(246, 0, 300, 128), color.NRGBA{})
}

func TestShotRefusesImpossibleSizes(t *testing.T) {
	for _, side := range []int{0, -1, 1 << 20} {
		if _, err := camera(t).Shot(nil, tileSize, side, side); err == nil {
			t.Errorf("a shot %d pixels a side gave no error", side)
		}
	}
}

func TestCaptureReducesTheStage(t *testing.T) {
	c := camera(t)
	root := display.NewGroup(shown(painted(t, 96, 64, chequered(1, pureWhite, opaqueBlack())), 0, 0, 96, 64), box(48, 0, 48, 64, leaf))
	var shot *image.RGBA
	asked := display.Capture{Root: root, Width: 18, Height: 12, Done: func(m *image.RGBA) { shot = m }}
	c.renderer.capture(asked, newView(tileSize, image.Pt(96, 200))).deliver()
	if shot.Rect != image.Rect(0, 0, 18, 12) {
		t.Fatalf("the capture is %v", shot.Rect)
	}
	wantArea(t, shot, image.Rect(0, 0, 9, 12), color.NRGBA{R: 128, G: 128, B: 128})
	wantArea(t, shot, image.Rect(9, 0, 18, 12), leaf)
}

func TestAbsurdNumbersAreSurvived(t *testing.T) {
	c := camera(t)
	photo := painted(t, 8, 8, chequered(2, coral, butter))
	for _, v := range []float64{0, -1, 1e-300, 1e-9, 1e9, 1e300, math.Inf(1), math.Inf(-1), math.NaN()} {
		leaves := display.NewGroup(day(), shown(photo, 0, 0, 8, 8), &display.Text{}, &display.Bitmap{}, &display.Picture{})
		wild := display.NewGroup(
			shown(photo, v, 0, 8, 8), shown(photo, 0, 0, v, v), &display.Picture{Picture: photo, Src: display.Rect{X: v, W: v, H: 8}, Dst: tileSize.Rect()},
			&display.Fill{Rect: display.Rect{W: v, H: v}, Color: leaf, Radius: v, Border: v},
			transformed(display.Scale(v, v), leaves), transformed(display.Rotate(v), leaves), display.Moved(leaves, v, v),
			&display.Mosaic{Child: leaves, Cell: v}, &display.Blend{From: leaves, To: night(), Amount: v},
			grouped(func(g *display.Group) { g.Alpha, g.Additive = v, v }, leaves),
			grouped(func(g *display.Group) { g.Blur = v }, leaves),
			grouped(func(g *display.Group) { g.Clip = &display.Rect{X: v, W: v, H: v} }, leaves),
		)
		for _, n := range wild.Children {
			effects := display.NewGroup(n, &display.Mosaic{Child: n, Cell: 4}, grouped(func(g *display.Group) { g.Blur = 9 }, n))
			wantPixel(t, shoot(t, c, display.NewGroup(effects, box(0, 0, 4, 4, navy)), tileSize, 1), 1, 1, navy)
		}
	}
}

// sceneMaker makes random display lists. Two with the same seed make lists that
// differ in a few places, according to their own edits.
type sceneMaker struct {
	shape, edits *rand.Rand
	photo        *display.Picture
}

func (s sceneMaker) number(limit float64) float64 {
	n := s.shape.Float64() * limit
	if s.edits.IntN(40) == 0 {
		return s.edits.Float64() * limit
	}
	return n
}

func (s sceneMaker) node(depth int) display.Node {
	rect := display.Rect{X: s.number(80) - 10, Y: s.number(50) - 10, W: s.number(60), H: s.number(50)}
	kind := s.shape.IntN(12)
	switch {
	case depth > 0 && kind == 0:
		return &display.Blend{From: s.node(depth - 1), To: s.node(depth - 1), Amount: s.number(1)}
	case depth > 0 && kind == 1:
		return &display.Mosaic{Child: s.node(depth - 1), Cell: 4}
	case depth == 0 && kind < 4:
		return &display.Picture{Picture: s.photo.Picture, Src: s.photo.Src, Dst: rect}
	case depth == 0:
		return &display.Fill{Rect: rect, Color: []color.NRGBA{coral, leaf, butter, {0, 0, 0xff, 0x80}}[kind%4], Radius: float64(kind / 8 * 6)}
	}
	g := display.NewGroup(s.node(depth-1), s.node(0), s.node(depth-1))
	if s.edits.IntN(12) == 0 {
		g.Children = slices.Delete(g.Children, 1, 2)
	}
	switch kind {
	case 2:
		g.Alpha = s.number(1)
	case 3:
		g.Clip = &rect
	case 4:
		g.Blur = s.number(10)
	case 5:
		g.Mask = s.node(0)
	case 6:
		g.Matrix = display.Rotate(s.number(30))
	case 7:
		g.Color = inverted
	}
	return g
}

func TestDrawingOnlyTheDifferenceGivesTheWholeFrame(t *testing.T) {
	c := camera(t)
	photo := shown(painted(t, 16, 16, chequered(4, paper, navy)), 0, 0, 16, 16)
	v := newView(tileSize, image.Pt(144, 96))
	screen := newImage(v.window)
	for seed := range uint64(150) {
		scene := func(edits uint64) display.Node {
			return sceneMaker{rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(seed, edits)), photo}.node(2)
		}
		before, after := scene(1), scene(2)
		want := shoot(t, c, after, tileSize, 1.5)
		c.renderer.textures.load(before, 1.5, 1.5, true)
		c.renderer.frame(screen, before, v.matrix)
		c.renderer.frame(screen.SubImage(touched(difference(before, after, v.matrix))).(*ebiten.Image), after, v.matrix)
		if n := golden.Differing(readPixels(screen), want, 4); n > 0 {
			t.Errorf("seed %d: %d pixels differ", seed, n)
		}
	}
}

func TestDifference(t *testing.T) {
	extra := box(10, 10, 5, 5, butter)
	for name, test := range map[string]struct {
		a, b display.Node
		want display.Rect
	}{
		"equal lists":  {day(), day(), display.Rect{}},
		"added node":   {display.NewGroup(day(), night()), display.NewGroup(day(), extra, night()), extra.Rect},
		"removed node": {display.Moved(display.NewGroup(day(), extra), 5, 0), display.Moved(display.NewGroup(day()), 5, 0), display.Rect{X: 15, Y: 10, W: 5, H: 5}},
		"moved node":   {display.Moved(extra, 1, 0), display.Moved(extra, 6, 0), display.Rect{X: 11, Y: 10, W: 10, H: 5}},
		"from nothing": {nil, day(), tileSize.Rect()},
	} {
		if got := difference(test.a, test.b, display.Identity()); got != test.want {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	size := display.Size{W: 1280, H: 720}
	backdrop := func(c color.NRGBA) display.Node {
		return shown(painted(b, 1280, 720, chequered(40, c, paper)), 0, 0, 1280, 720)
	}
	room, street := backdrop(leaf), backdrop(navy)
	figure := shown(painted(b, 400, 700, chequered(20, coral, color.NRGBA{})), 440, 20, 400, 700)
	panel := &display.Fill{Rect: display.Rect{X: 40, Y: 520, W: 1200, H: 180}, Color: color.NRGBA{A: 0xc0}, Radius: 16}
	scene := display.NewGroup(room, figure, panel)
	for _, bench := range []struct {
		name  string
		root  display.Node
		scale float64
	}{
		{"scene", scene, 1},
		{"scene enlarged", scene, 1.5},
		{"scene reduced", scene, 2.0 / 3},
		{"dissolve", &display.Blend{From: scene, To: street, Amount: 0.5}, 1},
		{"blur", grouped(func(g *display.Group) { g.Blur = 16 }, scene), 1},
	} {
		b.Run(bench.name, func(b *testing.B) {
			c := camera(b)
			shoot(b, c, bench.root, size, bench.scale)
			for b.Loop() {
				shoot(b, c, bench.root, size, bench.scale)
			}
		})
	}
}
