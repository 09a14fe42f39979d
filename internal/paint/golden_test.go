package paint_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/golden"
)

// sheet checks a golden picture of some sources, five to a row, as they are a
// second after they were shown.
func sheet(t *testing.T, name, definitions string, sources ...string) {
	t.Helper()
	const columns, width, height = 5, 150, 120
	script := definitions + "\nlabel start:\n    scene expression '#30343c'\n"
	for i, source := range sources {
		script += fmt.Sprintf("    show expression Fixed(At(%s, truecenter), xysize=(140, 110), pos=(%d, %d), anchor=(0, 0)) as cell%d\n",
			source, 5+i%columns*width, 5+i/columns*height, i)
	}
	th := play(t, display.Size{W: columns * width, H: float64((len(sources) + columns - 1) / columns * height)}, script+"    'x'\n")
	root, _ := th.frame(time.Second)
	golden.Check(t, name, th.shoot(root))
	if len(th.warnings) > 0 {
		t.Errorf("warnings: %q", th.warnings)
	}
}

func TestGoldenFilters(t *testing.T) {
	sheet(t, "filters", "",
		`"boat"`, `Blur("boat", 4)`, `Greyscale("boat")`, `Sepia("boat")`, `Tint("boat", "#8090ff")`,
		`Brightness("boat", 0.3)`, `Brightness("boat", -0.3)`, `Flip("boat")`, `Flip("boat", vertical=True)`, `Crop((10, 8, 66, 70), "boat")`,
		`Scale("boat", 60, 100)`, `AlphaMask("boat", "star")`, `AlphaMask("boat", "star", invert=True)`,
		`AlphaMask("boat", Gradient("#fff", "#fff0", horizontal=True))`, `Blur(Sepia(Flip("star")), 3)`,
		`Transform("boat", matrixcolor=HueMatrix(120))`, `Transform("boat", matrixcolor=InvertMatrix())`,
		`Transform("boat", matrixcolor=ContrastMatrix(2.0))`, `Transform("boat", matrixcolor=ColorizeMatrix("#402", "#fd9") * SaturationMatrix(0))`,
		`Transform("boat", alpha=0.5, rotate=20, zoom=0.7)`)
}

func TestGoldenSources(t *testing.T) {
	sheet(t, "sources", `
default which = "star"
image fading:
    "boat"
    0.5
    Flip("boat") with Dissolve(1.0)
image speck = Transform("star", zoom=0.15)
layeredimage regatta:
    always "boat"
    group prize:
        attribute won default "star" zoom 0.4 pos (70, 50)
`,
		`"#c05a78"`, `Gradient("#204080", "#f0a060")`, `Panel("#35507a", 16, 3, "#f0c070")`, `"boat.svg"`, `"[which]"`,
		`Frame("box", 12, 12)`, `Frame("box", 12, 12, tile=True)`, `Tile("box")`,
		`Composite((130, 100), (0, 0), "boat", (90, 60), "box")`, `ConditionSwitch("which == 'boat'", "boat", "True", "box")`,
		`Text("A {b}[which]{/b} {image=speck}\nfor you", size=20, color="#9fe", outlines=[(2, "#000")], textalign=0.5)`,
		`HBox("box", VBox("box", "box", spacing=4), Transform("box", yalign=1.0), spacing=4)`, `"regatta"`, `"fading"`,
		`Animation("boat", 0.75, "star", 0.75)`,
		`SnowBlossom("speck", 20, border=0, fast=True)`,
		`Particles("speck", 30, xspeed=(-30, 30), yspeed=(-130, -90), gravity=120, lifetime=(1, 1.5), spin=90, origin=(0.5, 0.9))`,
		`Movie(play="absent.webm", image="boat")`, `Transform("boat", xpan=180)`, `Transform("box", xtile=3, ytile=2)`)
}

func TestGoldenPlaceholders(t *testing.T) {
	th := play(t, display.Size{W: 960, H: 540}, `
image ferryman = Placeholder(text="to be drawn")
layeredimage regatta:
    always "boat" zoom 1.8
    always "lost_flag" pos (28, 80)
label start:
    scene bg old harbour
    show mara coat smile at midleft
    show ferryman at Position(xpos=0.55)
    show damaged at right
    show regatta at topleft
    "x"
`)
	root, _ := th.frame(0)
	golden.Check(t, "placeholders", th.shoot(root))
	warnings := strings.Join(th.warnings, "\n")
	for _, name := range []string{"bg old harbour", "mara coat smile", "damaged.png", "lost_flag"} {
		if strings.Count(warnings, name) != 1 {
			t.Errorf("%s is not named once in:\n%s", name, warnings)
		}
	}
}
