package renpy_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/renpy"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

func project(t *testing.T, options string) *runner.Game {
	t.Helper()
	g, faults := game.FromScripts(map[string]string{"script.rpy": "label start:\n    pass", "options.rpy": options, "gui/nvl.png": ""})
	if len(faults) > 0 {
		t.Fatal(faults.Report())
	}
	return g
}

// expect checks variables, which include the settings, against their reprs.
func expect(t *testing.T, g *runner.Game, want map[string]string) {
	t.Helper()
	constants, heap := g.Constants()
	for name, repr := range want {
		if v, ok := constants.Get(name); !ok || heap.Repr(v) != repr {
			t.Errorf("%s is %v, want %s", name, v, repr)
		}
	}
}

func TestThePreludeParses(t *testing.T) {
	if _, faults := script.Parse(diag.NewSource("prelude.rpy", renpy.Prelude)); len(faults) > 0 {
		t.Error(faults.Report())
	}
}

func TestSettings(t *testing.T) {
	expect(t, project(t, `init offset = -2
init python:
    gui.init(1920, 1080)
    build.classify("**~", None)
    config.keymap["dismiss"].append("K_x")
    @gui.variant
    def small():
        gui.text_size = 99
define config.name = _("Low Tide")
define config.version = 1.5
define config.save_directory = "tide-1"
define config.rollback_enabled = False
define config.history_length = None
default preferences.text_cps = 40
define gui.about = _p("""
    One
    two.

    Three.
""")
define gui.accent_color = "#cc6600"
define gui.text_size = 33
define gui.textbox_height = 0.25
define gui.dialogue_xpos = 0.5
define gui.dialogue_width = 1000
define gui.dialogue_text_xalign = 0.5
define gui.label_text_size = 36
define gui.label_text_xpos = 4
define label_look = gui.text_properties("label", accent=True)
define on_phone = renpy.variant(["small", "touch"])
`), map[string]string{
		"config.title": "'Low Tide'", "config.version": "'1.5'", "config.id": "'tide-1'", "config.width": "1920",
		"config.allow_rollback": "False", "config.history_length": "0", "config.text_speed": "40.0",
		"config.about": `'One two.\n\nThree.'`, "theme.accent": "'#cc6600'", "theme.text_size": "33",
		"theme.window_height": "270", "theme.text_x": "460", "theme.nvl_background": "'gui/nvl.png'",
		"label_look": "{'color': '#cc6600', 'size': 36}", "on_phone": "False",
	})
}

const guiVariables = `init -2 python:
    gui.init(1000, 800)
    gui.text_size, gui.text_color = 20, "#eee"
    gui.textbox_height, gui.dialogue_xpos, gui.dialogue_width = 100, 300, 5000
`

func TestDialogueStaysOnTheStage(t *testing.T) {
	expect(t, project(t, guiVariables), map[string]string{"theme.text_x": "300", "theme.text_width": "700"})
}

func TestStylesWinOverVariables(t *testing.T) {
	expect(t, project(t, guiVariables+`style default:
    properties gui.text_properties()
    color "#123"
style window:
    align (0.5, 0.0)
    xysize (600, 200)
    padding (20, 10)
    background "#fed"
style window:
    variant "small"
    ysize 400
style say_dialogue:
    pos (30, 40)
    xmaximum 0.5
style namebox:
    xcenter 100
    background "gui/absent.png"
style choice_button:
    hover_background "#0f0"
    background "#00f"
style say_label is say_label
init python:
    style.say_dialogue.size = 26
`), map[string]string{
		"theme.window_height": "200", "theme.window_align": "0.0", "theme.text_size": "26", "theme.text_color": "'#123'",
		"theme.window_background": "Fixed(children=('#fed',), xpos=200, xysize=(600, 200))",
		"theme.text_x":            "250", "theme.text_y": "50", "theme.text_width": "280",
		"theme.name_x": "320", "theme.name_align": "0.5", "theme.name_background": "None",
		"theme.choice_background": "'#00f'", "theme.choice_hover_background": "'#0f0'",
	})
}

func TestAProjectMayRebindKeys(t *testing.T) {
	g, faults := game.FromScripts(map[string]string{"script.rpy": `init python:
    config.keymap["rollback"].remove("mousedown_4")
    config.keymap["focus_up"].remove("K_UP")
    config.pad_bindings["pad_y_press"].remove("hide_windows")
    config.window_auto_hide.remove("menu")
    renpy.add_layer("mist", above="master")
    config.underlay.append(renpy.Keymap(K_m=Notify("Map")))
label start:
    pass`})
	if g == nil || len(faults) != 1 || faults[0].Code != "unsupported" {
		t.Error(faults.Report())
	}
}

func TestSmallFunctions(t *testing.T) {
	expect(t, project(t, `init python:
    @renpy.pure
    def double(n):
        return 2 * n
    four, labels, picture = double(2), renpy.get_all_labels(), ImageReference(("bg", "pier"))
`), map[string]string{"four": "4", "labels": "{'start'}", "picture": "'bg pier'"})
}

func TestEmptyingTheReturnStack(t *testing.T) {
	g, faults := game.FromScripts(map[string]string{"script.rpy": `label start:
    call deeper
    "Returned."
label deeper:
    $ renpy.set_return_stack([])
    return`})
	if g == nil {
		t.Fatal(faults.Report())
	}
	r := runner.New(g, runner.NewPersistent(), 1)
	if r.Start("start"); r.Interaction().Kind != runner.Ended {
		t.Errorf("the story goes on: %+v", r.Interaction())
	}
}

func TestChannelsByNumber(t *testing.T) {
	g, faults := game.FromScripts(map[string]string{"a.ogg": "", "script.rpy": `label start:
    play sound "a.ogg" channel 7
    $ renpy.music.stop(channel=0)
    $ first = renpy.sound.get_playing(7)
    stop sound channel 7 fadeout 1
    "[first] [renpy.music.get_playing()]"`})
	if g == nil {
		t.Fatal(faults.Report())
	}
	r := runner.New(g, runner.NewPersistent(), 1)
	if r.Start("start"); r.Interaction().Line == nil || r.Interaction().Line.Text != "a.ogg None" {
		t.Errorf("got %+v", r.Interaction())
	}
}

func TestAProjectFromBeforeGUI(t *testing.T) {
	expect(t, project(t, `init -1 python hide:
    config.screen_width, config.screen_height = 800, 600
    config.window_title = u"Old"
    config.default_text_cps = 25
    layout.button_menu()
    theme.roundrect(widget="#003c78", mm_root="title.jpg")
    style.default.size = 30
    style.default.color = "#000"
    style.say_label.font = "sign.ttf"
`), map[string]string{
		"config.title": "'Old'", "config.height": "600", "config.text_speed": "25.0",
		"theme.accent": "'#99b1c9ff'", "theme.main_menu_background": "'title.jpg'",
		"theme.text_size": "30", "theme.name_font": "'sign.ttf'", "theme.text_color": "'#f4efe6'",
	})
}

func TestANativeStyleLeavesTheDialogueAlone(t *testing.T) {
	g, faults := game.FromScripts(map[string]string{
		"script.rpy": "label start:\n    pass", "gui.rpy": guiVariables, "map.novella": "style default:\n    size 90",
	})
	if g == nil {
		t.Fatal(faults.Report())
	}
	expect(t, g, map[string]string{"theme.text_size": "20"})
}

func TestAChoiceFallsBackOnAnyButtonsPicture(t *testing.T) {
	g, faults := game.FromScripts(map[string]string{
		"script.rpy": "label start:\n    pass", "gui.rpy": guiVariables,
		"gui/button/idle_background.png": "", "gui/button/hover_background.png": "", "gui/button/choice_hover_background.png": "",
	})
	if g == nil {
		t.Fatal(faults.Report())
	}
	expect(t, g, map[string]string{
		"theme.choice_background":       "Frame(child='gui/button/idle_background.png')",
		"theme.choice_hover_background": "Frame(child='gui/button/choice_hover_background.png')",
	})
}

func TestWhatNovellaLacksSaysSo(t *testing.T) {
	_, faults := game.FromScripts(map[string]string{"script.rpy": "define mixed = FontGroup().add('a.ttf', 0, 9)\nlabel start:\n    pass"})
	if got := faults.Report(); !strings.Contains(got, "script.rpy:1:16: error: NotImplementedError: Novella does not support Ren'Py's FontGroup") {
		t.Error(got)
	}
	expect(t, project(t, "init python:\n    def Tooltip(): return 3\n    own = Tooltip()"), map[string]string{"own": "3"})
}

func TestTheQuestionsSettings(t *testing.T) {
	g, faults := game.Open(need.Question(t))
	if g == nil {
		t.Fatal(faults.Report())
	}
	expect(t, g, map[string]string{
		"config.title": "'The Question'", "config.width": "1280", "theme.accent": "'#cc6600'", "theme.window_height": "185",
	})
}

func TestStockScreensAreSetAside(t *testing.T) {
	screens := project(t, "screen say(who, what):\n    text what\nscreen gallery():\n    text 'Mine'").Story.Screens
	if screens["say"] != nil || screens["gallery"] == nil {
		t.Errorf("the screens are %v", screens)
	}
}

func TestObjectsBecomeDefinitions(t *testing.T) {
	g := project(t, `init python:
    g = Gallery()
    g.button("Harbour")
    g.unlock_image("bg harbour")
    g.button("Sketch")
    g.image("sketch.png")
    g.transition = dissolve
    room = MusicRoom(fadeout=1.0)
    room.add("music/Low Tide.ogg", always_unlocked=True)
    achievement.register("Walker")
    style.sign = Style(style.button)
    style.sign.size = 20
    style.note.set_parent("text")
    style.create("aside", "text", "Said under the breath.")
    star = anim.Blink(renpy.easy.displayable("star.png"), low=0.5)
screen gallery():
    add g.make_button("Harbour", "harbour.png")
`)
	var got []string
	for _, definition := range g.Story.Definitions {
		switch d := definition.(type) {
		case *story.Gallery:
			got = append(got, fmt.Sprint(d.Title, d.Images, d.Unlocked))
		case *story.Track:
			got = append(got, d.Title+" in "+d.File)
		case *story.Achievement:
			got = append(got, d.Title)
		case *story.Style:
			got = append(got, fmt.Sprint(d.Name, " is ", d.Parent, " +", len(d.Properties)))
		}
	}
	const want = `["Harbour[[bg harbour]] false" "Sketch[[_gallery 1]] true" "Low Tide in music/Low Tide.ogg" "Walker" ` +
		`"aside is text +0" "note is text +0" "sign is unnamed6 +0" "unnamed6 is button +1"]`
	if fmt.Sprintf("%q", got) != want {
		t.Errorf("got %q,\nwant %s", got, want)
	}
	if source, _ := g.Catalog.Source([]string{"_gallery", "1"}, nil); g.Story.Screens["gallery"] != nil || (*value.Heap)(nil).Repr(source) != "Fixed(children=('sketch.png',))" {
		t.Errorf("the project's gallery screen is kept, or the sketch is %v", source)
	}
}
