package noveltyml_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/golden"
	"github.com/novella-vn/novella/internal/raster"
	"github.com/novella-vn/novella/internal/render/rendertest"
)

var stageSize = display.Size{W: 400, H: 120}

const grey = `<Image texture="null" color="0.3,0.3,0.35" size="400,120"/>`

// row returns a prefab with each of some objects in a cell 100 pixels wide.
func row(cells ...string) string {
	prefab := `<Prefab name="Row">` + grey
	for i, cell := range cells {
		prefab += fmt.Sprintf(`<Group position="%d,10">%s</Group>`, 100*i+10, cell)
	}
	return prefab + "</Prefab>"
}

// checkPicture compares what the renderer draws with a golden picture, and with what tools draw.
func checkPicture(t *testing.T, name string, root display.Node) {
	t.Helper()
	shot := rendertest.Shot(t, root, stageSize)
	golden.Check(t, name, shot)
	drawn := new(raster.Drawer).Draw(root, display.Identity(), image.Pt(int(stageSize.W), int(stageSize.H)))
	const levels, most = 48, 300
	if n := golden.Differing(shot, drawn, levels); n > most {
		t.Errorf("%d pixels differ when drawn without a GPU", n)
	}
}

const (
	star = `<Shape name="kite" type="fan"><Point coord="0,-2"/><Point coord="1,0"/><Point coord="0,1"/><Point coord="-1,0"/></Shape>`
	face = `<Image texture="box" size="80,80"/><State name="red"><Image texture="disc" color="red" position="20,20"/></State>
		<State name="lime"><Image texture="disc" color="#00FF00" position="50,20"/></State>`
	looks = `<Default><Border texture="box"/><Text font="default" font-size="16" align-x="center" align-y="center" text="Own"/></Default>
		<Disabled><Image texture="null" color="gray"/><Text font="default" font-size="16" color="black"/></Disabled>`
	slider = `<Bar><Border texture="box"/></Bar><Thumb><Image texture="disc" size="20,20" position="0,5"/></Thumb>`
)

func TestPictures(t *testing.T) {
	for name, c := range map[string]struct {
		markup, then string
		seconds      float64
	}{
		"image": {markup: row(`<Image texture="flag"/>`, `<Image texture="flag" size="80,100" mirror="true"/>`,
			`<Image texture="flag" flip="true" color="1,1,0"/><Image texture="null" color="#80FF8000" size="40,60" position="30,20"/>`,
			`<Image texture="flag" clip="40,30"/><Image texture="flag" clip="20,10,40,30" position="0,50"/>`)},
		"transform": {markup: row(
			`<Image texture="flag" position="40,50" pivot="50%,50%" rotation="30d"><Image texture="disc" scale="0.5" position="40,20"/></Image>`,
			`<Image texture="flag" position="80,100" pivot="60,40" scale="1.3"/>`,
			`<Image texture="box" size="80,100"><Image texture="flag" parent-position="50,25" parent-size="50%,50%"/></Image>`,
			`<Image texture="flag" opacity="0.4" rotation="0.5" position="20,0"><Image texture="disc"/></Image><Image texture="disc" visible="false"/>`)},
		"blending": {markup: row(`<Image texture="flag" size="80,50"/><Image texture="disc" color="orange" size="70,70" position="5,20"/>`,
			`<Image texture="flag" size="80,50"/><Image texture="disc" color="orange" size="70,70" position="5,20" blending="add"/>`,
			`<Image texture="flag" size="80,50"/><Image texture="disc" color="orange" size="70,70" position="5,20" blending="multiply"/>`,
			`<Image texture="cells" size="80,40" pixelated="true"/><Image texture="cells" size="80,40" position="0,50"/>`)},
		"border": {markup: row(`<Border texture="box"/>`, `<Border texture="box" size="80,100"/>`,
			`<Border texture="box" size="80,100" corners="4,4"/>`, `<Border texture="flag" size="80,100" mirror="true" flip="true"/>`)},
		"gradient": {markup: row(`<Gradient from="red" to="blue" size="80,45"/><Gradient from="red" to="blue" direction="left" size="80,45" position="0,55"/>`,
			`<Gradient from="white" to="#00FFFFFF" direction="down" size="35,100"/><Gradient from="red" to="blue" direction="up" size="35,100" position="45,0"/>`,
			`<Gradient from="black" color="yellow" size="80,100"><Stop position="25%"/><Stop position="0.75" color="teal"/></Gradient>`,
			`<Gradient texture="disc" from="red" to="yellow" size="80,80"/>`)},
		"shape": {markup: star +
			`<Shape name="band"><Point coord="0,0"/><Point coord="0,3"/><Point coord="5,1"/><Point coord="5,4"/><Point coord="10,0"/><Point coord="10,3"/></Shape>
			<Shape name="bow" type="list"><Point coord="0,0"/><Point coord="1,1"/><Point coord="0,2"/><Point coord="2,0"/><Point coord="1,1"/><Point coord="2,2"/></Shape>
			<Shape name="tilt"><Point coord="1,0" uv="0,0"/><Point coord="0,4" uv="0,1"/><Point coord="3,0" uv="1,0"/><Point coord="4,4" uv="1,1"/></Shape>` +
			row(`<Image texture="flag" size="80,100" shape="kite"/>`, `<Image texture="flag" size="80,100" shape="band"/>`,
				`<Image texture="flag" size="80,100" shape="bow"/>`, `<Image texture="flag" size="80,100" shape="tilt"/>`)},
		"canvas": {markup: star + row(
			`<Canvas size="50,50"><Image texture="flag"/><Image texture="disc" position="25,25" color="yellow"/></Canvas>`,
			`<Canvas canvas-size="60,40" size="80,100" mirror="true"><Image texture="flag"/></Canvas>`,
			`<Canvas canvas-size="auto" shape="kite" scale="1.4"><Image texture="flag"/><Image texture="disc" position="25,15" color="yellow"/></Canvas>`,
			`<SmartCanvas size="60,60" color="0.5,1,1" flip="true"><Image texture="flag"/><Image texture="disc" position="35,30"/></SmartCanvas>`)},
		"set": {markup: row(`<Set>`+face+`</Set>`, `<Set state="lime">`+face+`</Set>`,
			`<CanvasSet canvas-size="160,160" size="80,80" state="lime">`+face+`</CanvasSet>`,
			`<Set><Mask texture="disc" rect="0,0,80,60"/><State name="on"><Image texture="flag" size="80,100"/></State></Set>`)},
		"set_fading": {markup: `<Set name="Face" transition="4" position="160,20">` + face + `</Set>` + row(), then: "show Face\nshow Face lime", seconds: 0.6},
		"button": {markup: row(`<Button size="80,40">`+looks+`</Button>`, `<Button size="80,80" text="Given">`+looks+`</Button>`,
			`<Button size="80,40" text="Off" enabled="false">`+looks+`</Button>`,
			`<Button size="80,40" text="Label"><Image texture="flag"/><Label font-size="18" color="black" bold="true"/></Button>`)},
		"button_captions": {markup: row(`<Button text="Own"><Default><Image texture="box" size="80,60"/></Default><Label font-size="18"/></Button>`,
			`<Button size="80,60" text="Bare"><Image texture="box"/></Button>`, `<Button text="Words"/>`)},
		"slider": {markup: row(`<Slider size="80,30">`+slider+`</Slider>`, `<Slider size="80,30" value="0.5">`+slider+`</Slider>`,
			`<Slider size="80,30" from="10" to="20" value="20">`+slider+`</Slider>`, `<Slider size="80,30" from="4" to="0" value="1" variable="level">`+slider+`</Slider>`)},
		"text": {markup: row(`<Text font="default" font-size="16" text="Plain&#10;{i}tags{/i} [config.width]"/><Text font="Blocks" text="AAA" color="orange" position="0,60"/>`,
			`<Image texture="box" size="80,100"/><Text font="default" font-size="15" text="It wraps to fit" fit="true" size="80,100" align-x="right" align-y="bottom"/>`,
			`<Text font="default" font-size="20" text="Turned" bold="true" italic="true" color="cyan" rotation="45d" position="20,0"/>`,
			`<SystemText font="default" text="Sys" scale="0.5" rotation="1"/>`)},
		"text_typing": {seconds: 0.45, markup: row(`<Text font="default" font-size="16" text="0123456789" animation="0" speed="10"/>`,
			`<Text font="default" font-size="16" text="0123456789" animation="1" speed="10" position="0,30"/>`,
			`<Text font="default" font-size="16" text="0123456789" animation="3" speed="10" position="0,60"/>`)},
		"video": {seconds: 0.5, then: `$ play_video(1, "greys.webm")` + "\n" + `$ play_video(3, "greys.webm", loop=True)`, markup: star +
			row(`<Video channel="0" size="80,60"/>`, `<Video channel="2" size="80,60"/>`, `<Video channel="3" size="80,100" shape="kite" color="yellow"/>`)},
		"animation": {seconds: 1.3, markup: `<Animation name="all" time="2"><Region rect="0,0,2,2"/></Animation>
			<Animation name="moves"><Sequence name="once" loop="false"><Region rect="0,0,2,2" to="3"/></Sequence>
			<Sequence name="swing" loop="reverse"><Region rect="0,0,2,2" to="3"/></Sequence></Animation>` +
			row(`<Image texture="cells" animation="all" size="80,80"/>`, `<Image texture="cells" animation="moves" size="80,80"/>`,
				`<Image texture="cells" animation="moves.swing" size="80,80"/>`,
				`<Image texture="cells" size="80,80" animation-speed="0.5"><Animation><Frame rect="0,0,2,2"/><Frame rect="4,2,2,2"/></Animation></Image>`)},
		"older_spellings": {seconds: 1, markup: `<Template name="Row">` + grey + `<Image texture=disc rgb=1,0.5,0 blending=1 auto-position=25,25 auto-size=25,50/>
			<Image texture=flag position=300,60 pivot=30,20><Behaviour type=spin speed=90d/></Image></Template>`},
	} {
		t.Run(name, func(t *testing.T) {
			checkPicture(t, name, pose(t, start(t, c.markup, "scene Row\n"+c.then), c.seconds))
		})
	}
}

// Each picture shows a trait at four moments, a quarter of its interval apart.
func TestTraitPictures(t *testing.T) {
	for tag, attributes := range map[string]string{
		"AnimateRotation": `to="120d"`, "AnimateX": `to="24"`, "AnimateY": `from="-30" to="30" reverse="true"`, "AnimateScale": `from="0.4" to="1.6"`,
		"AnimateOpacity": `from="1" to="0"`, "AnimateColor": `to="red"`, "AnimateTextureX": `to="60"`, "AnimateTextureY": `to="-40"`,
		"ConstantRotation": `speed="-80d"`,
	} {
		t.Run(tag, func(t *testing.T) {
			r := start(t, row(`<Image texture="flag" position="35,50" pivot="50%,50%"><Traits><`+tag+` `+attributes+`/></Traits></Image>`), "scene Row")
			strip := display.NewGroup()
			for i := range 4 {
				moment := display.NewGroup(pose(t, r, float64(i)/4))
				moment.Clip, moment.Matrix = &display.Rect{W: 100, H: 120}, display.Translate(float64(100*i), 0)
				strip.Children = append(strip.Children, moment)
			}
			checkPicture(t, strings.ToLower(tag), strip)
		})
	}
}

const window = `<Border name="Speech" texture="box" position="10,40" size="380,70" color="#C0FFFFFF">
  <Text font="default" font-size="16" position="80,12" size="290,50" fit="true"><Traits><ShowDialogue/></Traits></Text>
  <Image texture="disc" size="12,12" position="355,48"><Traits><ShowOnWait/></Traits></Image>
  <Image texture="flag"><Traits><ShowOnSkip/><ShowOnAutoPlay/></Traits></Image>
</Border>
<Image name="Plate" texture="null" color="navy" position="90,16" size="120,24"><Traits><ShowName/></Traits>
  <Text font="default" font-size="16" size="120,24" align-x="center" align-y="center"><Traits><ShowName/></Traits></Text>
</Image>
<Set name="Ada" position="5,35"><Meta class="actor" caption="Dr Ada" color="gold"/><Traits><Portrait/></Traits>` + face + `</Set>`

func TestInterfacePictures(t *testing.T) {
	const log = `<Text name="Log" font="default" font-size="14" position="10,0" size="300,36"><Traits><ShowLog/></Traits></Text>`
	const menu = `<Button name="Plank" position="5,5">` + looks + `</Button>
		<Menu name="First"><Image texture="flag"/><Buttons button="Plank" size="200,30" spacing="8"/></Menu>
		<Menu name="Second"><Buttons button="Plank" size="100,40" position="80%,60"/></Menu>`
	const choices = ":\n    \"Left\":\n        pass\n    \"{i}Right{/i}\":\n        pass"
	for name, c := range map[string]struct {
		markup, body string
		answers      int
	}{
		"window":           {window, `Ada lime "A line that is long enough to wrap in the window."`, 0},
		"window_narration": {window, `"Nobody speaks."`, 0},
		"window_input":     {window, `$ name = renpy.input("Your name?", default="Pim")`, 0},
		"menu_long":        {menu, "menu:\n    \"Short\":\n        pass\n    \"A choice that is too long for one line\":\n        pass", 0},
		"log":              {window + log, "show Log\n\"One.\"\nAda \"Two.\"\n\"Three.\"", 3},
		"menu":             {menu, "menu" + choices, 0},
		"menu_named":       {menu, `menu (screen="Second")` + choices, 0},
	} {
		t.Run(name, func(t *testing.T) {
			r := start(t, c.markup+row(), "scene Row\n"+c.body)
			for range c.answers {
				advance(t, r)
			}
			checkPicture(t, name, pose(t, r, 1))
		})
	}
}

func TestChoicesFollowThePlayersPreferences(t *testing.T) {
	r := start(t, `<Button name="B">`+looks+`</Button><Menu name="M"><Buttons button="B" size="200,26" position="50%,50%"/></Menu>`+row(),
		"scene Row\nmenu:\n    \"Large and very plain\":\n        pass")
	r.Persistent().Preferences["text_size"], r.Persistent().Preferences["high_contrast"] = []byte("1.5"), []byte("true")
	checkPicture(t, "menu_legible", pose(t, r, 1))
}

func TestMissingTextureIsAPlaceholder(t *testing.T) {
	g, faults := load(row(`<Image texture="lost" size="180,60"/>`), "scene Row")
	if g == nil || len(faults) != 1 {
		t.Fatal(faults.Report())
	}
	checkPicture(t, "missing", pose(t, begin(t, g), 0))
}
