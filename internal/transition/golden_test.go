package transition_test

import (
	"image/color"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/golden"
	"github.com/novella-vn/novella/internal/media/picture"
	"github.com/novella-vn/novella/internal/paint"
	"github.com/novella-vn/novella/internal/render/rendertest"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/text"
	"github.com/novella-vn/novella/internal/transition"
	"github.com/novella-vn/novella/internal/value"
)

func TestMain(m *testing.M) { rendertest.Main(m) }

var tile = display.Size{W: 96, H: 64}

func art() map[string][]byte {
	svg := func(size, shapes string) []byte {
		return []byte(`<svg xmlns="http://www.w3.org/2000/svg" ` + size + `>` + shapes + `</svg>`)
	}
	const whole = `width="96" height="64"`
	return map[string][]byte{
		"images/day.svg": svg(whole, `<path d="M0 0h96v64H0z" fill="#f4eee0"/><circle cx="26" cy="22" r="13" fill="#e85040"/>
			<path d="M0 44h96v20H0z" fill="#30a050"/>`),
		"images/night.svg": svg(whole, `<path d="M0 0h96v64H0z" fill="#203070"/><circle cx="70" cy="20" r="11" fill="#ffd040"/>
			<path d="M0 64V50l30-14 66 20v8z" fill="#508090"/>`),
		"images/pawn.svg": svg(`width="24" height="40"`, `<circle cx="12" cy="8" r="8" fill="#803090"/><path d="M12 8l12 32H0z" fill="#803090"/>`),
		"images/glow.svg": svg(whole, `<radialGradient id="g" r="0.71"><stop stop-color="#fff"/><stop offset="1"/></radialGradient>
			<path d="M0 0h96v64H0z" fill="url(#g)"/>`),
	}
}

// strip plays a story that starts by day, and draws the first transition of some
// statements at five moments.
func strip(t *testing.T, statements string) []display.Node {
	t.Helper()
	sources, files := art(), assets.New()
	sources["script.novella"] = []byte("transform opening:\n  'pawn'\n  align (0.5, 0.5)\n  zoom 0.0\n  linear 1 zoom 4.0\n" +
		"label start:\n  scene day\n  " + statements + "\n")
	if err := files.Add(assets.Memory(sources)); err != nil {
		t.Fatal(err)
	}
	g, faults := game.Load(files, game.Scripts(files), "Test")
	if g == nil {
		t.Fatal(faults)
	}
	r, world := runner.New(g, runner.NewPersistent(), 1), runner.NewView(g, runner.NewPersistent(), nil)
	r.Start("start")
	in := r.Interaction()
	if in.Kind != runner.Transition {
		t.Fatalf("%s: got %+v", statements, in)
	}
	world.Refresh(r)
	warn := func(message string) { t.Error(message) }
	painter := paint.New(picture.NewCache(files, 1<<20, warn), text.NewFonts(files, nil, warn), tile, warn)
	before, after := in.From.Stage, r.State().Stage
	from, _, _ := painter.Layers(world, before, 0)
	to, _, _ := painter.Layers(world, after, 0)
	env := transition.Env{
		Warp: paint.Warp,
		Image: func(source value.Value, elapsed time.Duration) display.Node {
			return painter.DrawIn(world, source, paint.Context{Room: tile, Time: elapsed}).Placed(tile)
		},
		Move: func(move *value.Record, progress float64) display.Node {
			under, _ := painter.Move(world, before, after, move, progress, 0)
			return under
		},
	}
	var moments []display.Node
	for _, percent := range []time.Duration{0, 22, 45, 72, 100} {
		moments = append(moments, transition.Draw(in.Transition, from, to, tile, in.Duration*percent/100, env))
	}
	return moments
}

// TestPictures has a picture for each kind of transition, with a row for each example.
func TestPictures(t *testing.T) {
	const night, pawn = "with None\n  scene night with ", "show pawn at left\n  with None\n  "
	for name, rows := range map[string][]string{
		"dissolve":  {night + "dissolve", "with None\n  show pawn with dissolve"},
		"fade":      {night + "fade"},
		"flash":     {night + "flash"},
		"pixellate": {night + "Pixellate(1, 3)"},
		"move": {
			pawn + "show pawn at right with move", "with None\n  show pawn with easeinright", pawn + "hide pawn with moveouttop",
			pawn + "scene night\n  show pawn at right\n  with ComposeTransition(dissolve, after=move)",
		},
		"zoom":  {"with None\n  show pawn with zoomin", pawn + "hide pawn with zoomout"},
		"slide": {night + "slideleft", night + "slideawaydown"},
		"push":  {night + "pushright", night + "pushup"},
		"wipe":  {night + "wiperight", night + "wipeup"},
		"iris":  {night + "irisout", night + "irisin"},
		"imagedissolve": {
			night + "ImageDissolve('glow', 1)", night + "ImageDissolve('glow', 1, 64, reverse=True)", night + "AlphaDissolve(opening, 1)",
		},
		"punch":   {night + "vpunch", night + "hpunch"},
		"blinds":  {night + "Blinds(1, 16)", night + "Blinds(1, 16, vertical=True, reverse=True)"},
		"squares": {night + "Squares(1, 16)"},
		"swing":   {night + "swing"},
	} {
		t.Run(name, func(t *testing.T) {
			const gap = 4
			size := display.Size{W: 5*(tile.W+gap) + gap, H: float64(len(rows))*(tile.H+gap) + gap}
			sheet := display.NewGroup(&display.Fill{Rect: size.Rect(), Color: color.NRGBA{0x60, 0x60, 0x60, 0xff}})
			for y, statements := range rows {
				for x, moment := range strip(t, statements) {
					cell := display.NewGroup(&display.Fill{Rect: tile.Rect(), Color: color.NRGBA{A: 0xff}}, moment)
					cell.Matrix = display.Translate(gap+float64(x)*(tile.W+gap), gap+float64(y)*(tile.H+gap))
					cell.Clip = new(tile.Rect())
					sheet.Children = append(sheet.Children, cell)
				}
			}
			golden.Check(t, name, rendertest.Shot(t, sheet, size))
		})
	}
}
