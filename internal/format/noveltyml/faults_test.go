package noveltyml_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/player"
	"github.com/novella-vn/novella/internal/runner"
)

func TestFaults(t *testing.T) {
	const image = `<Image name="I" texture="flag" `
	for markup, want := range map[string]string{
		`<Imgae name="I"/>`:                   `2:2: unknown-tag: there is no tag <Imgae>; did you mean "Image"?`,
		`<Group name="G"><TEXT/></Group>`:     `2:18: unknown-tag: there is no tag <TEXT>; did you mean "Text"?`,
		`<Group name="G"><ShowName/></Group>`: `2:18: misplaced-tag: <ShowName> is a trait, and stands in an object's <Traits>`,
		`<Group name="G"><Stop/></Group>`:     `2:18: misplaced-tag: <Stop> cannot stand in <Group>`,
		`<State name="s"/>`:                   `2:2: misplaced-tag: <State> is no asset, and stands only inside one`,
		`<Image texture="flag"/>`:             `2:2: missing-attribute: <Image> needs the attribute name`,
		`<Image name="I"/>`:                   `2:2: missing-attribute: <Image> needs the attribute texture`,
		image + `postion="1,2"/>`:             `2:32: unknown-property: <Image> has no attribute postion; did you mean "position"?`,
		image + `size="1;2"/>`:                `2:38: bad-attribute: size must be two numbers or percentages, such as 120,50%`,
		image + `scale="NaN"/>`:               `2:39: bad-attribute: scale must be a number of at most a million`,
		image + `color="255,0,0"/>`:           `2:39: bad-attribute: color must be a colour: numbers from 0 to 1 such as 1,0.5,0, or #FF8000, or a name such as orange`,
		image + `opacity="50"/>`:              `2:41: bad-attribute: opacity must be a number from 0 to 1, or a percentage`,
		image + `blending="screen"/>`:         `2:42: bad-attribute: blending must be normal, add or multiply`,
		image + `action="a&#10;b"/>`:          `2:40: bad-attribute: action must be an expression on one line`,
		image + `shape="flag"/>`:              `2:39: unknown-asset: "flag" is no shape, but a <Texture>`,
		image + `animation="run"/>`:           `2:43: unknown-asset: there is no animation "run"`,
		image + `/>` + image + `/>`:           `2:47: duplicate-asset: another asset is named "I", so this one is left out; give the one to use a higher version`,

		`<Image name="I" texture="flga"/>`:                                `2:26: missing-texture: there is no texture "flga"; did you mean "flag"?`,
		`<Texture name="t" source="Assets\lost.png"/>`:                    `2:27: missing-texture: there is no file "Assets/lost.png"`,
		`<Script name="s" source="lost.as"/>`:                             `2:26: missing-file: there is no file "lost.as"`,
		`<Texture name="t" source="greys.webm"/>`:                         `2:27: bad-attribute: "greys.webm" is not a picture`,
		`<Script name="s" source="box.svg"/>`:                             `2:26: bad-attribute: "box.svg" is not an object script, whose name ends in .as`,
		`<Font name="f" source="Assets/blocks.png"/>`:                     `2:24: bad-attribute: "Assets/blocks.png" is not a font: a .fnt, .ttf, .otf or .ttc file`,
		`<Prefab name="P"><Script name="s"/></Prefab>`:                    `2:32: unknown-asset: there is no script "s"`,
		`<Group name="A"><Instance of="A"/></Group>`:                      `2:31: object-cycle: "A" contains itself: A holds A`,
		`<Instance name="A" of="A"/>`:                                     `2:24: object-cycle: "A" contains itself: A holds A`,
		`<Group name="A"><Instance of="Flag"/></Group>`:                   `2:31: unknown-asset: there is no object "Flag"`,
		image + `/><Instance name="J" of="I" text="x"/>`:                  `2:60: unknown-property: <Image> has no attribute text`,
		`<Set name="S" state="clam"><State name="calm"/></Set>`:           `2:22: bad-attribute: the Set has no state "clam"; did you mean "calm"?`,
		`<Shape name="S"><Point coord="0,0"/></Shape>`:                    `2:2: bad-shape: a shape has 3 to 256 points with some area between them, and a list has them in threes`,
		`<Menu name="M"/>`:                                                `2:2: missing-attribute: a <Menu> needs <Buttons> with the attribute button`,
		`<Button name="B"/><Menu name="M"><Buttons button="B"/></Menu>`:   `2:51: bad-attribute: "B" must be a <Button> with a <Label> or a <Text> to show the choice`,
		`<Slider name="S" variable="a b"/>`:                               `2:28: bad-attribute: variable must be the name of a variable`,
		`<Group name="Text"><Meta class="actor"/></Group>`:                `2:14: bad-attribute: an actor cannot be named Text, which means something else in a script`,
		`<Group name="G"><Traits><ShowLog/></Traits></Group>`:             `2:26: misplaced-tag: <ShowLog> is a trait of a text`,
		`<Group name="G"><Traits><AnimateX/><AnimateX/></Traits></Group>`: `2:37: misplaced-tag: an object has at most one <AnimateX>`,
		`<Text name="T" font="Georgia"/>`: `2:22: missing-font: the game has no font "Georgia", so its default is used; ` +
			`installed fonts are not, since players may lack them`,
		image + `><Animation><Region rect="0,0,1,1" to="5000"/></Animation></Image>`: `2:45: too-many-objects: an animation has at most 1000 frames`,
		image + `><Animation><Region rect="0,0,1,1"/></Animation></Image>`:           `2:45: missing-attribute: <Region> needs the attribute to, unless its Texture has a size`,
	} {
		_, faults := load("\n"+markup, "pass")
		var got []string
		for _, d := range faults {
			got = append(got, fmt.Sprintf("%s: %s: %s", d.Span.Position(), d.Code, d.Message))
		}
		if strings.Join(got, "\n") != "a.nml:"+want {
			t.Errorf("%s:\n got %s\nwant a.nml:%s", markup, strings.Join(got, "\n"), want)
		}
	}
}

func TestACycleAcrossFilesIsNamed(t *testing.T) {
	_, faults := load(`<Group name="A"><Instance of="B"/></Group>`, "pass",
		map[string]string{"b.nml": "<Set name='B'>\n<State name='s'><Instance of='A'/></State></Set>"})
	if want := `b.nml:2:31: "A" contains itself: A holds B holds A`; !strings.Contains(faults.Error(), want) {
		t.Errorf("got %v, want %s", faults, want)
	}
}

func TestMultiplyingObjectsAreRefused(t *testing.T) {
	const warp = `<Shape name="w"><Point coord="0,0" uv="1,1"/><Point coord="1,0"/><Point coord="0,1"/><Point coord="1,1"/></Shape>`
	nest := func(levels int, pattern string) string {
		markup := warp + `<Group name="G0"/>`
		for i := range levels {
			markup += "\n" + fmt.Sprintf(pattern, i+1, i)
		}
		return markup
	}
	for markup, want := range map[string]string{
		nest(30, `<Group name="G%d"><Instance of="G%d"/><Instance of="G%[2]d"/></Group>`): "a.nml:15:2: with each Instance written out, the objects up to this one have more than 50000 parts",
		nest(20, `<Canvas name="G%d" shape="w"><Instance of="G%d"/></Canvas>`):            "a.nml:9:2: with each Instance written out",
		nest(40, `<Group name="G%d"><Instance of="G%d"/></Group>`):                        "objects are nested more than 32 deep",
		nest(40, `<Instance name="G%d" of="G%d"/>`):                                       "objects are nested more than 32 deep",
	} {
		if g, faults := load(markup, "pass"); g != nil || !strings.Contains(faults[0].Error(), want) {
			t.Errorf("got %.300v, want %s", faults.Error(), want)
		}
	}
}

// Whatever the reader accepts must make a script that loads, and pictures that can be drawn.
func FuzzLower(f *testing.F) {
	for _, seed := range []string{
		window, star + row(`<Set shape="kite">`+face+`</Set>`, `<Slider variable="v" function="f">`+slider+`</Slider>`),
		`<Button name="at" action="Return()" enabled="1 > 0">` + looks + `</Button><Menu name="1 m"><Buttons button="at"/></Menu>`,
		`<Gradient name="é" texture="cells"><Stop position="5%"/><Animation loop="reverse"><Region rect="0,0,2,2"/></Animation>
		<Traits><AnimateColor mode="sqrt" reverse="true"/><ConstantRotation speed="1"/></Traits></Gradient>`,
		`<Prefab name="P"><Layer name="L" global="true"><Instance of="V" name="null"/></Layer></Prefab><Video name="V" channel="1"/>`,
		`<Set name="x"><State name="null"/><State name="-1"/><State name="with"/><Meta class="actor"/></Set><Audio name="if" source="a.ogg"/>`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, markup string) {
		g, faults := load(markup, "pass")
		for _, d := range faults {
			if d.Span.Source != nil && d.Span.Source.Origins != nil && d.Code != "unknown-command" {
				t.Fatalf("the written script is at fault: %s\n%s", d.Report(), d.Span.Source.Text)
			}
		}
		if g == nil {
			return
		}
		poser := &player.Poser{}
		defer poser.Close()
		painter, world := poser.Painter(runner.New(g, runner.NewPersistent(), 1))
		for _, o := range g.Objects {
			painter.Draw(world, o, display.Size{W: 400, H: 120}, 0, 0)
		}
	})
}

func TestAnyNameCanBeUsed(t *testing.T) {
	for _, name := range strings.Fields(`at null expression text screen layer side None if 7 ½ ٣x 灯 a.b a-b _ __x [x] {b} %s \ # ' 🕯 config store say choice default black`) {
		markup := strings.ReplaceAll(`<Set name="@"><State name="@"><Button name="@" text="x"/></State><Traits><Portrait/></Traits></Set>
			<Prefab name="@2"><Layer name="@"><Instance of="@"/></Layer></Prefab><Audio name="@3" source="box.svg"/>`, "@", name)
		g, faults := load(markup, "pass")
		if len(faults) > 0 {
			t.Errorf("%s: %v", name, faults)
			continue
		}
		pose(t, begin(t, g), 0)
		if _, faults = load(`<Group name="`+name+`"><Meta class="actor"/></Group>`, `"Line"`); len(faults) > 0 && faults[0].Code != "bad-attribute" {
			t.Errorf("the actor %s: %v", name, faults)
		}
	}
}
