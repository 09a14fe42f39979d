package noveltyml_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/headless"
	"github.com/novella-vn/novella/internal/player"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/save"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/value"
)

func wantBox(t *testing.T, found display.Found, want display.Rect) {
	t.Helper()
	if got := box(found); !cmp.Equal(got, want, cmpopts.EquateApprox(0, 0.01)) {
		t.Errorf("the object is at %v, want %v", got, want)
	}
}

func wantStage(t *testing.T, r *runner.Runner, want string) {
	t.Helper()
	if got := strings.Join(r.State().Stage.Names(stage.Master), ", "); got != want {
		t.Errorf("the stage has %q, want %q", got, want)
	}
}

func wantLine(t *testing.T, r *runner.Runner, want string) {
	t.Helper()
	if line := r.Interaction().Line; line == nil || line.Text != want {
		t.Errorf("the line is %+v, want %q", line, want)
	}
}

func TestAnObjectIsAnImage(t *testing.T) {
	const markup = `<Image name="Loose" texture="flag" pivot="50%,50%"/><Image name="Old Flag" texture="flag" position="100,60" pivot="50%,50%" scale="2"/>`
	for body, want := range map[string]display.Rect{
		"show Loose":             {X: 170, Y: 80, W: 60, H: 40},
		"show Loose at left":     {Y: 80, W: 60, H: 40},
		"show Old_Flag":          {X: 40, Y: 20, W: 120, H: 80},
		"show Old_Flag at right": {X: 280, Y: 40, W: 120, H: 80},
		"show Old_Flag at right\n$ set_object('Old Flag', x=90, scale=1)": {X: 330, Y: 80, W: 60, H: 40},
		"show Old_Flag\n$ set_object('Old Flag', width=10, pivot_x=0)":    {X: 100, Y: 20, W: 20, H: 80},
		"show Old_Flag\n$ set_object('Old Flag', visible=False)":          {},
		"show screen Old_Flag": {X: 40, Y: 20, W: 120, H: 80},
	} {
		found := spots(t, start(t, markup, body), 0)
		wantBox(t, found[map[bool]string{true: "Loose", false: "Old_Flag"}[strings.Contains(body, "Loose")]], want)
	}
}

func TestTheHigherVersionWins(t *testing.T) {
	flag := func(version, size string) string {
		return `<Image name="F" texture="flag" position="0,0" version="` + version + `" size="` + size + `"/>`
	}
	r := start(t, flag("1", "1,1"), "show F", map[string]string{"x.nvz/a.nml": flag("1.5", "2,2"), "y.nvz/a.nml": flag("0", "3,3")})
	wantBox(t, spots(t, r, 0)["F"], display.Rect{W: 2, H: 2})

	g, _ := load(flag("1", "1,1"), "show F", map[string]string{"0.nvz/a.nml": flag("1", "2,2")})
	wantBox(t, spots(t, begin(t, g), 0)["F"], display.Rect{W: 1, H: 1})
}

func TestAnyRootAndAnyEncoding(t *testing.T) {
	const asset = `<Image name="É" texture="flag" position="1,2"/>`
	for _, file := range []string{
		asset, "<Library name='mine'>\r\n" + asset + "</Library>", "<Group>" + asset + "</Group>", asset + `<Group name="G"/>`, "\uFEFF" + asset,
		string(diag.EncodeLike([]byte{0xff, 0xfe}, `<?xml version="1.0" encoding="UTF-16"?>`+asset)),
	} {
		wantBox(t, spots(t, start(t, "", "show É", map[string]string{"B.NML": file}), 0)["É"], display.Rect{X: 1, Y: 2, W: 60, H: 40})
	}
}

func TestResourcesAreTheStorys(t *testing.T) {
	r := start(t, `<Audio name="Big bell" source="Assets\bell.ogg"/><Texture name="Sea" source="box.svg"><Meta class="background"/></Texture>
		<Script name="code" source="code.as"/><Prefab name="P"><Script name="code"/><Image texture="assets flag"/><Image texture="box.svg"/></Prefab>`,
		"play music Big_bell\nscene Sea\nrun greet()\n\"{font=Blocks}[greeting]\"",
		map[string]string{"Assets/bell.ogg": "", "code.as": `void greet() { $greeting = "AA"; }`})
	if playing, _ := r.State().Sound.Playing("music"); playing != "Assets/bell.ogg" {
		t.Errorf("the music is %v", playing)
	}
	wantStage(t, r, "Sea")
	wantLine(t, r, "{font=Blocks}AA")
	pose(t, r, 0) // It warns of a picture or a font that is not found.
}

const keeper = `<Group name="Keeper"><Meta class="actor"/>
  <Set name="Face"><State name="calm"><Image name="Calm" texture="disc"/></State><State name="cross"><Image name="Cross" texture="disc"/></State></Set>
  <Set name="Coat" state="off"><State name="on"/><State name="off"/></Set>
  <Set name="Twin"><State name="calm"/><State name="cross"/></Set>
</Group>`

func TestStatesAreAttributes(t *testing.T) {
	const states = `"[get_object('Face', 'state')] [get_object('Coat', 'state')] [get_object('Twin', 'state')]"`
	r := start(t, keeper, strings.Join([]string{
		"show Keeper", states, "show Keeper cross at left", states, "show Keeper on", states,
		"$ set_object('Face', state='calm')\n$ set_object('Twin', state='cross')", states, "show Keeper cross", states,
	}, "\n"))
	for _, want := range [][2]string{
		{"Keeper", "calm off calm"}, {"Keeper cross", "cross off calm"}, {"Keeper cross on", "cross on calm"},
		{"Keeper calm on", "calm on cross"}, {"Keeper cross on", "cross on cross"},
	} {
		wantStage(t, r, want[0])
		wantLine(t, r, want[1])
		found := spots(t, r, 0)
		if cross := strings.HasPrefix(want[1], "cross"); (found["Keeper__Cross"].Group != nil) != cross || (found["Keeper__Calm"].Group != nil) == cross {
			t.Errorf("the wrong face is drawn for %s", want[0])
		}
		advance(t, r)
	}
}

func TestPrefabsLayOutTheirLayers(t *testing.T) {
	const hud = `<Layer name="Hud" global="true" exclusive="true"><Group name="Clock"/></Layer>`
	r := start(t, keeper+`<Prefab name="Hall"><Layer name="Sky" global="true"><Group name="Sun"/></Layer>
		<Layer name="Room" locked="true"><Group/><Instance of="Keeper" position="7,9"/><Instance of="Keeper"/></Layer>`+hud+
		`<Layer name="Floor" bottom="true"><Group name="Rug"/></Layer></Prefab><Prefab name="Yard"><Group name="Well"/>`+hud+`</Prefab>`,
		strings.Join([]string{"scene Hall", "show Keeper cross\nshow black", "hide Room", "scene Yard", "hide Sky\nscene white", "hide Hall"}, "\npause\n"))
	for i, want := range []string{
		"Rug, Sun, Room_1, Keeper, Hall__Keeper_2, Clock", "Rug, Sun, Room_1, Keeper cross, Hall__Keeper_2, black, Clock",
		"Rug, Sun, black, Clock", "Sun, Well, Clock", "white, Clock", "white",
	} {
		if wantStage(t, r, want); i == 1 {
			wantBox(t, spots(t, r, 0)["Hall__Keeper__Cross"], display.Rect{X: 7, Y: 9, W: 40, H: 40})
		}
		advance(t, r)
	}
}

func TestASaveFollowsEditsOfAPrefab(t *testing.T) {
	prefab := func(room, sky, state string) string {
		return `<Prefab name="Hall"><Layer name="Sky" global="true" bottom="true">` + sky + `</Layer><Layer name="Room">` + room + `</Layer></Prefab>
			<Group name="G"><Set><State name="a"/></Set><Set name="S"><State name="a"/><State name="` + state + `"/></Set></Group>`
	}
	const body = "$ set_object('S', state='b')\nscene Hall\nhide Rug\nshow black\n\"[get_object('S', 'state')]\"\nscene white\n\"Later.\""
	r := start(t, prefab(`<Group/><Group name="Rug"/><Group name="Vase"/><Group name="Cat"/>`, `<Group name="Sun"/>`, "b"), body)
	edited, _ := load(prefab(`<Group name="Wall"/><Group/><Group name="Rug"/><Group name="Cat"/><Group name="Dog"/>`, `<Group name="Sun"/><Group name="Moon"/>`, "c"), body)
	for _, want := range [][2]string{{"Sun, Moon, Wall, Room_2, Cat, Dog, black", "a"}, {"Sun, Moon, white", "Later."}} {
		snapshot, err := save.Take(r, time.Time{}, 0)
		if err != nil {
			t.Fatal(err)
		}
		data, err := save.Encode(snapshot)
		if err != nil {
			t.Fatal(err)
		}
		loaded, err := save.Decode(data, edited, r.Persistent())
		if err != nil {
			t.Fatal(err)
		}
		wantStage(t, loaded.Runner, want[0])
		wantLine(t, loaded.Runner, want[1])
		advance(t, r)
	}
}

func TestTraitCurves(t *testing.T) {
	for attributes, want := range map[string][4]float64{
		``:                              {0, 25, 75, 25},
		`interval="2" offset="-0.5"`:    {75, 87.5, 12.5, 37.5},
		`mode="curve"`:                  {0, 50 - 25*math.Sqrt2, 50 + 25*math.Sqrt2, 50 - 25*math.Sqrt2},
		`mode="squared"`:                {0, 6.25, 56.25, 6.25},
		`mode="sqrt"`:                   {0, 50, 50 * math.Sqrt(3), 50},
		`reverse="true"`:                {0, 50, 50, 50},
		`mode="squared" reverse="true"`: {0, 25, 25, 25},
		`mode="sqrt" reverse="true"`:    {0, 50 * math.Sqrt2, 50 * math.Sqrt2, 50 * math.Sqrt2},
	} {
		r := start(t, `<Image name="I" texture="flag" position="10,0"><Traits><AnimateX to="100" preview="true" `+attributes+`/></Traits></Image>`, "show I")
		for i, seconds := range []float64{0, 0.25, 0.75, 3601.25} {
			wantBox(t, spots(t, r, seconds)["I"], display.Rect{X: 10 + want[i], W: 60, H: 40})
		}
	}
}

func TestPropertiesAreChecked(t *testing.T) {
	for code, want := range map[string]string{
		`set_object("Fase", x=1)`:            `there is no object "Fase"; did you mean "Face"?`,
		`set_object("Face", state="glad")`:   `the object "Face" has no state "glad"`,
		`set_object("Face", x="far")`:        "an object's x must be a finite number, not 'far'",
		`set_object("Face", type="Mask")`:    `an object has no property "type" that can be set`,
		`set_object("Face", blending="mix")`: `blending is normal, add or multiply, not "mix"`,
		`set_object("Face", OnShow="f")`:     "OnShow is set in the markup or by an object script",
		`get_object("Face", "weight")`:       `an object has no property "weight"`,
		`play_video(4, "greys.webm")`:        "a video's channel is 1, 2 or 3, not 4",
	} {
		r := start(t, keeper, "pause\n$ "+code)
		_ = r.Answer(value.None)
		if fault := r.Interaction().Fault; fault == nil || !strings.Contains(fault.Message, want) {
			t.Errorf("%s: got %v, want %s", code, fault, want)
		}
	}
}

func TestSharesAreReadAsPixels(t *testing.T) {
	r := start(t, `<Group name="G" size="50%,100"><Group><Group name="H" parent-position="10,20" size="25%,40" pivot="50%,50%"/></Group></Group>`,
		"$ read = [int(get_object('H', p)) for p in ('x', 'y', 'width', 'pivot_x', 'pivot_y')]\n\"[read]\"")
	wantLine(t, r, "[20, 20, 50, 25, 20]")
}

func TestALengthThatOnlyAPictureGivesIsNotGuessed(t *testing.T) {
	const markup = `<Image name="I" texture="flag" pivot="50%,0"><Group name="G" position="50%,7"/></Image><Image name="C" texture="cells"/>`
	for code, want := range map[string]string{
		`$n = GetObject("C").size.x + GetObject("G").position.y;`:                   "15",
		`Object@ o = GetObject("I"); o.size.x = 30; $n = o.pivot.x;`:                "15",
		`GetObject("I").size = Vector2(30, 0); $n = GetObject("G").position.x;`:     "15",
		`GetObject("G").position = Vector2(15, 1); $n = GetObject("G").position.x;`: "15",
		`$n = GetObject("I").size.y;`:                                               `the height of "I" is known only when it is drawn`,
		`$n = GetObject("I").pivot.x;`:                                              `the width of "I" is known only`,
		`$n = GetObject("G").position.x;`:                                           `the width of "I" is known only`,
	} {
		r := start(t, markup, "pause\nrun f\n\"[int(n)]\"", map[string]string{"a.as": "void f() { " + code + " }"})
		_ = r.Answer(value.None)
		if fault := r.Interaction().Fault; fault == nil {
			wantLine(t, r, want)
		} else if !strings.Contains(fault.Message, want) || want == "15" {
			t.Errorf("%s: got %v, want %s", code, fault, want)
		}
	}
}

func TestSoundsGoByTheirNamesInScripts(t *testing.T) {
	r := start(t, `<Audio name="Bell" source="bell.ogg"/>`, "run ring", map[string]string{"bell.ogg": "", "a.as": `void ring() { PlaySound("Bell"); }`})
	if playing, _ := r.State().Sound.Playing("sound"); playing != "bell.ogg" {
		t.Errorf("the sound is %q", playing)
	}
}

func TestWhatIsShownAnewPlaysFromItsStart(t *testing.T) {
	const text = `<Text name="T" font="default" text="0123456789" animation="1" speed="10"`
	for change, markup := range map[string]string{
		`set_object("T", text="9876543210")`: `<Group name="G">` + text + `/></Group>`,
		`set_object("H", visible=True)`:      `<Group name="G"><Group name="H" visible="false">` + text + `/></Group></Group>`,
		`set_object("H", state="b")`: `<Group name="G"><Set><State name="b"/></Set>` +
			`<Set name="H" size="200,40"><State name="a"/><State name="b">` + text + `/></State></Set></Group>`,
	} {
		r := start(t, markup, "show G\npause\n$ "+change)
		r.SetTime(time.Minute)
		advance(t, r)
		for seconds, want := range map[float64]bool{0.5: false, 1.5: true} {
			if got := typedOut(spots(t, r, seconds)["G__T"].Group); got != want {
				t.Errorf("%v seconds after %s, the text is whole: %v", seconds, change, got)
			}
		}
	}
}

func typedOut(n display.Node) bool {
	switch n := n.(type) {
	case *display.Text:
		return n.Reveal.Complete()
	case *display.Group:
		return n != nil && slices.ContainsFunc(n.Children, typedOut)
	}
	return false
}

func TestAModalObjectKeepsClicksFromTheRest(t *testing.T) {
	for modal, want := range map[string]string{"false": "Door Close", "true": "Close"} {
		g := start(t, `<Button name="Door" action="Return()"/><Button name="Note" text="Close" modal="`+modal+`" action="Hide('Note')"/>`,
			"show Door\nshow screen Note").Game()
		s := headless.New(g, runner.NewPersistent(), 1)
		s.Begin()
		if got := strings.Join(headless.Labels(s.Screens()), " "); got != want {
			t.Errorf("with modal %s, the buttons are %q", modal, got)
		}
	}
}

func TestObjectsHearOfComingAndGoing(t *testing.T) {
	const script = `void note(Object@ o, string what) { $heard = $heard + o.name + what + " "; }
		event Novel.OnInit { $heard = ""; }
		event Novel.OnCreate { note(sender, "+"); }
		event Novel.OnShow { note(sender, "("); }
		event Novel.OnHide { note(sender, ")"); }
		event Novel.OnDestroy { note(sender, "-"); }`
	r := start(t, `<Group name="A"><Group name="B" visible="false"/></Group><Group name="C"/>`,
		strings.Join([]string{"show A", "$ set_object('B', visible=True)\nshow A at left", "show screen C", "scene\nhide screen C", ""}, "\n\"[heard]\"\n$ heard = ''\n"),
		map[string]string{"a.as": script})
	for _, want := range []string{"A+ A( B+ ", "B( ", "C+ C( ", "A) A- B) B- C) C- "} {
		wantLine(t, r, want)
		advance(t, r)
	}
}

func TestWhichWindowShowsALine(t *testing.T) {
	const line = `<Text font="default"><Traits><ShowDialogue/></Traits></Text>`
	const markup = `<Group name="Inner">` + line + `</Group><Group name="Main"><Instance of="Inner"/></Group>
		<Prefab name="Radio"><Group name="Dial"/><Layer name="Hud"><Group name="Grille">` + line + `</Group></Layer></Prefab>`
	for _, c := range []struct{ body, script, want string }{
		{`"Hello"`, "", "Main"},
		{`ann "Hello"`, `define ann = Character("Ann", screen="Inner")`, "Inner"},
		{"scene Radio\nann \"Hello\"", `define ann = Character("Ann", screen="Radio_window")`, "Radio__Dial Radio__Grille"},
		{`"Hello"`, "screen say(who, what):\n    text what id \"what\"", ""},
	} {
		r := start(t, markup, c.body, map[string]string{"more.novella": c.script})
		var got []string
		for key := range spots(t, r, 0) {
			if r.Game().Objects[key].Get("parent") == nil {
				got = append(got, key)
			}
		}
		if slices.Sort(got); strings.Join(got, " ") != c.want {
			t.Errorf("%s %s: got %q, want %q", c.body, c.script, got, c.want)
		}
	}
}

func TestAWindowAndAMenuMayHaveTheBuiltInNames(t *testing.T) {
	r := start(t, `<Text name="say" font="default"><Traits><ShowDialogue/></Traits></Text>
		<Button name="B"><Label/></Button><Menu name="choice"><Buttons button="B"/></Menu>`, "menu:\n    \"Which?\"\n    \"This\":\n        pass")
	if found := spots(t, r, 0); found["say"].Group == nil || found["choice_button"].Group == nil {
		t.Errorf("the objects drawn are %v", found)
	}
}

func TestAnObjectReplacesAMenuOnlyIfItHasButtons(t *testing.T) {
	g := start(t, `<Group name="main_menu"><Button text="Begin" action="Start()" size="9,9"/></Group><Image name="help" texture="flag"/>`, "pass").Game()
	root := new(player.Poser).Pose(runner.New(g, runner.NewPersistent(), 1), "main_menu", 0).Whole
	found := map[string]display.Found{}
	if display.FindSpots(root, found); found["main_menu"].Group == nil || g.Story.Screens["help"] != nil {
		t.Errorf("the main menu draws %v, and help is %v", found, g.Story.Screens["help"])
	}
}

func BenchmarkExampleFrame(b *testing.B) {
	g, faults := game.Open("../../../examples/objects")
	if g == nil {
		b.Fatal(faults.Report())
	}
	r := begin(b, g)
	poser := &player.Poser{}
	defer poser.Close()
	painter, world := poser.Painter(r)
	for now := time.Duration(0); b.Loop(); now += time.Second / 60 {
		painter.Layers(world, r.State().Stage, now)
	}
}
