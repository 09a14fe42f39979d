package noveltyml_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"maps"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/player"
	"github.com/novella-vn/novella/internal/render/rendertest"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

func TestMain(m *testing.M) { rendertest.Main(m) }

// textures are the resources that every test has.
const textures = `<Resources>
<Texture name="flag" source="Assets\flag.svg"/>
<Texture name="cells" source="Assets/cells.png" size="8,4"/>
<Texture name="box" source="box.svg"/>
<Texture name="disc" source="Assets/disc.svg"/>
<Font name="Blocks" source="Assets/blocks.fnt"/>
</Resources>`

// cellColors are the eight squares, two pixels a side, of the texture cells.
var cellColors = []color.NRGBA{
	{230, 60, 60, 255}, {240, 160, 40, 255}, {240, 230, 70, 255}, {70, 190, 90, 255},
	{70, 200, 220, 255}, {70, 100, 230, 255}, {170, 90, 220, 255}, {250, 250, 250, 255},
}

func encoded(width, height int, at func(x, y int) color.NRGBA) string {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		m.SetNRGBA(i%width, i/width, at(i%width, i/width))
	}
	var file bytes.Buffer
	_ = png.Encode(&file, m) // A buffer takes all.
	return file.String()
}

// load defines a game of some assets and the body of its start label, which stands on a small stage.
func load(markup, body string, more ...map[string]string) (*runner.Game, diag.List) {
	const svg = `<svg xmlns="http://www.w3.org/2000/svg" `
	movie, _ := os.ReadFile("../../media/movie/testdata/greys.webm") // Without it, only the test of Video fails.
	files := map[string]string{
		"a.nml": "<Assets>" + markup + "</Assets>", "textures.nml": textures, "greys.webm": string(movie),
		"script.novella": "define config.width = 400\ndefine config.height = 120\ndefine theme.quick_menu = False\n" +
			"label start:\n    " + strings.ReplaceAll(body, "\n", "\n    ") + "\n    pause\n",
		"Assets/flag.svg": svg + `width="60" height="40"><path fill="#fff" d="M0 0h60v40H0z"/><path fill="#d33" d="M0 0h30v20H0z"/>` +
			`<path fill="#36d" d="M30 0h30v20H30z"/><path fill="#3a5" d="M0 20h30v20H0z"/></svg>`,
		"Assets/disc.svg":   svg + `width="40" height="40"><circle cx="20" cy="20" r="20" fill="#fff"/></svg>`,
		"box.svg":           svg + `width="30" height="30"><rect x="2" y="2" width="26" height="26" rx="8" fill="#246" stroke="#fc5" stroke-width="4"/></svg>`,
		"Assets/cells.png":  encoded(8, 4, func(x, y int) color.NRGBA { return cellColors[y/2*4+x/2] }),
		"Assets/blocks.png": encoded(12, 16, func(x, y int) color.NRGBA { return color.NRGBA{255, 255, 255, uint8(255 * (min(x, y) / 4 % 2))} }),
		"Assets/blocks.fnt": "info face=\"Blocks\" size=16\ncommon lineHeight=18 base=16 scaleW=12 scaleH=16 pages=1\npage id=0 file=\"blocks.png\"\n" +
			"char id=65 x=0 y=0 width=12 height=16 xoffset=0 yoffset=0 xadvance=12 page=0 chnl=15\n",
	}
	for _, others := range more {
		maps.Copy(files, others)
	}
	return game.FromScripts(files)
}

// start returns a runner at the first interaction of a game that loads cleanly.
func start(t testing.TB, markup, body string, more ...map[string]string) *runner.Runner {
	t.Helper()
	g, faults := load(markup, body, more...)
	if len(faults) > 0 {
		t.Fatal(faults.Report())
	}
	return begin(t, g)
}

func begin(t testing.TB, g *runner.Game) *runner.Runner {
	t.Helper()
	r := runner.New(g, runner.NewPersistent(), 1)
	r.Start("start")
	sound(t, r)
	return r
}

func sound(t testing.TB, r *runner.Runner) {
	t.Helper()
	if fault := r.Interaction().Fault; fault != nil {
		t.Fatal(fault.Report())
	}
}

func advance(t testing.TB, r *runner.Runner) {
	t.Helper()
	if err := r.Answer(value.None); err != nil {
		t.Fatal(err)
	}
	sound(t, r)
}

// pose returns what the player sees some seconds into an interaction.
func pose(t testing.TB, r *runner.Runner, seconds float64) display.Node {
	t.Helper()
	poser := player.Poser{Options: player.Options{Warn: func(message string) { t.Error(message) }}}
	root := poser.Pose(r, "", time.Duration(seconds*float64(time.Second))).Whole
	return root
}

func spots(t testing.TB, r *runner.Runner, seconds float64) map[string]display.Found {
	t.Helper()
	found := map[string]display.Found{}
	display.FindSpots(pose(t, r, seconds), found)
	return found
}

func box(f display.Found) display.Rect {
	if f.Group == nil {
		return display.Rect{}
	}
	return f.Matrix.Bounds(f.Group.Spot.Size.Rect())
}
