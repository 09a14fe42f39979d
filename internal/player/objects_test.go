package player

import (
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/value"
)

// withObjects returns a started game of some markup, an object script and the body of a label.
func withObjects(t *testing.T, markup, code, body string) *rig {
	t.Helper()
	g, faults := game.FromScripts(map[string]string{
		"a.nml": "<Assets>" + markup + "</Assets>", "a.as": code,
		"script.novella": "default n = 0\nlabel start:\n    " + strings.ReplaceAll(body, "\n", "\n    "),
	})
	if len(faults) > 0 {
		t.Fatal(faults.Report())
	}
	r := openGame(t, g)
	r.press("Start")
	r.pass(time.Second)
	t.Cleanup(func() {
		if len(r.warnings) > 0 {
			t.Errorf("warnings: %q", r.warnings)
		}
	})
	return r
}

func (r *rig) spot(key string) (display.Found, bool) {
	found := map[string]display.Found{}
	display.FindSpots(r.frame.Root, found)
	spot, ok := found[key]
	return spot, ok
}

// wantDrawn checks which of the named objects in a root are drawn.
func (r *rig) wantDrawn(root, among, want string) {
	r.t.Helper()
	var got []string
	for name := range strings.FieldsSeq(among) {
		if _, ok := r.spot(root + "__" + name); ok {
			got = append(got, name)
		}
	}
	if strings.Join(got, " ") != want {
		r.t.Errorf("of %s, %q are drawn, want %q", among, got, want)
	}
}

func (r *rig) mouse(kind input.Kind, x, y float64) {
	event := input.Event{Kind: kind, X: x, Y: y}
	if kind != input.Move {
		event.Key = input.MouseLeft
	}
	r.send(event)
}

func (r *rig) clickAt(x, y float64) {
	for _, kind := range []input.Kind{input.Move, input.Press, input.Release} {
		r.mouse(kind, x, y)
	}
}

func (r *rig) wantVariable(name string, want value.Value) {
	r.t.Helper()
	if got := r.variable(name); got != want {
		r.t.Errorf("%s is %#v, want %#v", name, got, want)
	}
}

func TestButtonObjectsFollowTheStage(t *testing.T) {
	const looks = "rest over down off"
	r := withObjects(t, `<Button name="B" size="100,40" text="Add" action="IncrementVariable('n')" enabled="n &lt; 2">
		<Default><Group name="rest"/></Default><Hover><Group name="over"/></Hover>
		<Pressed><Group name="down"/></Pressed><Disabled><Group name="off"/></Disabled></Button>`, "",
		"show B at topleft\ncamera:\n    zoom 2.0\n\"[n]\"\n\"Next\"")
	r.mouse(input.Move, 210, 70)
	r.wantDrawn("B", looks, "rest")
	r.mouse(input.Move, 190, 70)
	r.wantDrawn("B", looks, "over")
	r.mouse(input.Press, 190, 70)
	r.wantDrawn("B", looks, "down")
	r.mouse(input.Release, 190, 70)
	r.wantDrawn("B", looks, "over")
	r.wantLine("1")
	r.press("Add")
	r.wantLine("2")
	r.wantDrawn("B", looks, "off")
}

func TestCalledObjectsWorkByKeyboard(t *testing.T) {
	r := withObjects(t, `<Set name="Panel" size="400,400" position="100,100">
		<State name="shut"><Button text="Open" size="90,30" action="Function(set_object, 'Panel', state='open')"/></State>
		<State name="open"><Button text="Take" size="90,30" action="Return('gem')"/><Button text="Beyond" size="90,30" position="0,500" action="Return()"/></State>
		</Set>`, "", "call screen Panel\n\"[_return]\"")
	if r.keys(input.Down, input.Enter); r.offers("Open") || !r.offers("Take") {
		t.Fatalf("the regions are %v", r.Status().Regions)
	}
	r.clickAt(120, 610) // The Set clips its children.
	r.wantLine("")
	r.press("Take")
	r.wantLine("gem")
}

func TestPointerEventsKeepToTheShape(t *testing.T) {
	r := withObjects(t, `<Shape name="half"><Point coord="0,0"/><Point coord="1,0"/><Point coord="0,1"/></Shape>
		<Image name="Sail" texture="null" shape="half" size="100,100" position="200,0" rotation="90d"/>
		<Image name="Mist" texture="null" size="50,50" position="300,0" on-mouse-move="drift"/>`,
		`event Novel.OnInit { $log = ""; }
		event Sail.OnMouseEnter { $log = $log + "<"; } event Sail.OnMouseLeave { $log = $log + ">"; }
		event Sail.OnMouseClick { $log = $log + "c"; } event Sail.OnMouseRelease { $log = $log + "r"; }
		void drift() { $log = $log + "m"; }`, "show Sail\nshow Mist\n\"One\"\n\"Two\"")
	r.clickAt(190, 10)
	r.mouse(input.Move, 110, 90) // Within its box, but outside the triangle.
	r.mouse(input.Move, 310, 10)
	r.wantVariable("log", value.Str("<cr>m"))
	r.wantLine("One")
	r.clickAt(310, 10)
	r.wantLine("Two")
}

func TestRollbackLeavesNoObjectUnderThePointer(t *testing.T) {
	r := withObjects(t, `<Image name="Key" texture="null" size="50,50" position="0,0"/>`,
		`event Key.OnMouseEnter { $n++; } event Key.OnMouseLeave { $n--; }`, "show Key\n\"One\"\n\"Two\"")
	r.mouse(input.Move, 10, 10)
	r.wantVariable("n", value.Int(1))
	r.keys(input.Space)
	r.wantLine("Two")
	r.mouse(input.Move, 300, 10)
	r.keys(input.PageUp)
	r.wantLine("One")
	r.wantVariable("n", value.Int(0))

	r.keys(input.PageDown)
	r.wantLine("Two")
	r.mouse(input.Move, 10, 10)
	r.keys(input.PageUp)
	r.wantLine("One")
	r.mouse(input.Move, 300, 10)
	r.wantVariable("n", value.Int(0))
}

func TestInputIsAskedInTheGamesWindow(t *testing.T) {
	r := withObjects(t, `<Text name="Speech" font="default" size="600,120"><Traits><ShowDialogue/></Traits></Text>`, "",
		"$ name = renpy.input('Who?', default='Pim', length=3)\n\"Hello, [name].\"")
	if _, drawn := r.spot("Speech"); !drawn {
		t.Error("the window is not drawn")
	}
	r.press("Done")
	r.wantLine("Hello, Pim.")
}

func TestSlidersFeedVariablesAndFunctions(t *testing.T) {
	const parts = ` size="120,20"><Bar><Image texture="null"/></Bar><Thumb><Image name="thumb" texture="null" size="20,20"/></Thumb></Slider>`
	r := withObjects(t, `<Slider name="A" position="0,0" from="10" to="20" variable="$level"`+parts+`<Slider name="B" position="0,100" from="2" to="1" function="tune"`+parts,
		`void tune(float to) { $tuned = to; }`, "show A\nshow B\n\"Line\"")
	r.wantVariable("level", value.Int(10))
	r.clickAt(80, 10)
	r.wantVariable("level", value.Int(17))
	r.clickAt(35, 110)
	r.wantVariable("tuned", value.Float(1.75))
	for key, want := range map[string]float64{"A__thumb": 70, "B__thumb": 25} {
		if thumb, _ := r.spot(key); thumb.Matrix.X != want {
			t.Errorf("%s is at %v, want %v", key, thumb.Matrix.X, want)
		}
	}
}

func TestWindowTraitsFollowTheSession(t *testing.T) {
	const all = "wait skip auto plate"
	r := withObjects(t, `<Group name="W" size="600,100"><Text font="default" speed="2"><Traits><ShowDialogue/></Traits></Text>
		<Group name="wait"><Behaviour type="wait_indicator"/></Group><Group name="skip"><Traits><ShowOnSkip/></Traits></Group>
		<Group name="auto"><Traits><ShowOnAutoPlay/></Traits></Group><Group name="plate"><Behaviour type="game_text" mode="2"/></Group></Group>`,
		"", "\"Four\"\n\"Ann\" \"Longer than that\"\n\"End\"")
	r.wantDrawn("W", all, "")
	r.pass(2 * time.Second)
	r.wantDrawn("W", all, "wait")
	r.keys(input.Enter)
	r.press("Auto")
	r.wantDrawn("W", all, "auto plate")
	r.press("Auto")
	r.prefer(skipUnseen, 1)
	r.send()
	r.press("Skip")
	r.wantDrawn("W", "skip auto", "skip")
}

func TestALongMenuScrolls(t *testing.T) {
	body := "menu:"
	for _, letter := range "abcdefghijklmnopqrst" {
		body += "\n    \"{b}" + string(letter) + "{/b}?\":\n        \"Chose " + string(letter) + "\""
	}
	r := withObjects(t, `<Button name="B"><Label/></Button><Menu name="M"><Buttons button="B" size="300,60"/></Menu>`, "", body)
	for range 20 {
		r.keys(input.Down)
	}
	if last, _ := r.region("t?"); !last.Focused || last.Box.Y+last.Box.H > 720 {
		t.Fatalf("the last choice is %+v", last)
	}
	r.keys(input.Enter)
	r.wantLine("Chose t")
}

func TestObjectsDescribeSaves(t *testing.T) {
	r := withObjects(t, `<Group name="S" position="0,0">
		<Text name="line" font="default"><Traits><GameStateInfo slot="0" type="1" hide="true"/></Traits></Text>
		<Text name="number" font="default"><Traits><GameStateInfo slot="2"/></Traits></Text>
		<Image name="picture" texture="null" size="64,36"><Traits><GameStateThumbnail slot="0" hide="true"/></Traits></Image></Group>`,
		"", "show S\n\"A line to keep\"")
	r.wantDrawn("S", "line number picture", "number")
	r.press("Quick save")
	r.flush()
	r.flush()
	r.wantDrawn("S", "line number picture", "line number picture")
	first := func(key string) display.Node {
		spot, _ := r.spot(key)
		node := display.Node(spot.Group)
		for g, ok := spot.Group, true; ok; g, ok = node.(*display.Group) {
			node = g.Children[0]
		}
		return node
	}
	if _, ok := first("S__picture").(*display.Bitmap); !ok {
		t.Errorf("the thumbnail is a %T", first("S__picture"))
	}
	for key, want := range map[string]string{"S__line": "A line to keep", "S__number": "2"} {
		if got, _ := first(key).(*display.Text); got.Layout != r.look.fonts.Layout(want, r.look.painter.TextStyle, 0) {
			t.Errorf("%s does not say %q", key, want)
		}
	}
}

func TestSelfVoicingReadsWhatIsNewOnObjects(t *testing.T) {
	r := withObjects(t, `<Group name="Board" position="0,0"><Text font="default" text="Tides"/><Text font="default" text="[n] boats"/>
		<Button text="Launch" position="0,200" size="90,40" action="SetVariable('n', 1)"><Default><Image texture="null"/></Default></Button></Group>`, "", "show Board\n'One.'\n'Two.'")
	r.keys("v", input.Space)
	r.press("Launch")
	said := strings.Join(r.spoken.said, "|")
	if !strings.HasPrefix(said, "Self-voicing is on. V turns it off.\nTides\n0 boats\nOne.|Two.|") || strings.Count(said, "1 boats") != 1 {
		t.Errorf("it said %q", said)
	}
}
