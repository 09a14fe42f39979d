package runner_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/value"
)

func parse(t *testing.T, source string) *expr.Expr {
	t.Helper()
	e, fault := expr.Dialect{}.ParseExpr(diag.NewSource("test", source).Whole())
	if fault != nil {
		t.Fatal(fault)
	}
	return e
}

func TestSevenInteractions(t *testing.T) {
	p := begin(t, `screen door():
    text "Door"
label start:
    "A{nw=0.5}"
    menu:
        "Only":
            pass
    input name "Name?" default "Ash" length 3
    pause 1.5
    scene black with Dissolve(2)
    movie "intro.webm" unskippable
    call screen door with Dissolve(0.25)
    "[name]/[_return]"
`)
	in := p.Interaction()
	equal(t, "the line's wait", fmt.Sprint(in.Timed, in.Duration), "true 500ms")
	p.walk(">menu")
	for _, wrong := range []value.Value{value.None, value.Int(-1), value.Int(1), value.Str("0")} {
		if p.Answer(wrong) == nil {
			t.Errorf("the menu took %v", wrong)
		}
	}
	p.walk("0input")
	equal(t, "the input", fmt.Sprint(in.Prompt, in.Default, in.Length, p.Answer(value.None) != nil), "Name?Ash3 true")
	p.answer(value.Str("Jo{\x1b}hn"))
	equal(t, "the pause", in.Duration, 1500*time.Millisecond)
	p.walk(">transition")
	equal(t, "the transition", fmt.Sprint(in.Duration, in.From.Stage.Names(""), p.State().Stage.Names("")), "2s [] [black]")
	p.walk(">movie")
	equal(t, "the movie", fmt.Sprintln(in.File, in.Unskippable), "intro.webm true\n")
	p.walk(">screen")
	equal(t, "the screen", fmt.Sprintln(in.Screen, in.Duration), "door 250ms\n")
	p.walk("7Joh/7 >end")
	if p.Answer(value.None) == nil {
		t.Error("the end took an answer")
	}
}

func TestTransitionStartsFromWhatWasLastSeen(t *testing.T) {
	p := begin(t, `image cat = "#111"
label start:
    scene black
    "A"
    scene white
    show cat
    with dissolve
    scene black
    with None
    show cat
    "B" with dissolve
`)
	from := func() string { return fmt.Sprint(p.Interaction().From.Stage.Names("")) }
	p.walk(">transition")
	equal(t, "over two statements", from(), "[black]")
	p.walk(">transition")
	equal(t, "after `with None`", from(), "[black]")
	p.walk(">B")
}

func TestTransitionsByLayerDoNotWait(t *testing.T) {
	p := begin(t, `label start:
    "A"
    scene white with {"master": Dissolve(2), "screens": Fade(0.1, 0, 0.1), "overlay": None}
    "B"
    with {"master": dissolve, None: fade}
    "C"
    with {"master": 3}
`)
	p.walk(">B")
	if notices := p.Notices(); len(notices) != 1 || notices[0].Transition.(*value.Record).Kind != "Dissolve" {
		t.Errorf("the notices are %v", notices)
	}
	p.walk(">transition >C >failed")
}

func TestPythonCallsActions(t *testing.T) {
	for _, leave := range []string{"MainMenu(confirm=False)()", "renpy.run(Quit(False))"} {
		p := begin(t, "label start:\n    $ ShowMenu('save')()\n    $ MainMenu()()\n    'A'\n    $ "+leave+"\n    'B'")
		equal(t, "the actions left to the player", fmt.Sprint(len(p.Notices())), "2")
		p.walk("=A >end")
	}
	begin(t, "label start:\n    $ StaticValue(1, 2)()").walk("=failed")
}

func TestPythonShowsAndHidesTheWindow(t *testing.T) {
	p := begin(t, "label start:\n    $ _window_show()\n    scene black\n    pause\n    $ _window_hide()\n    pause")
	equal(t, "shown", fmt.Sprint(p.State().WindowShown), "true")
	p.walk(">pause")
	equal(t, "hidden", fmt.Sprint(p.State().WindowShown), "false")
}

func TestTransientLayerIsClearedByAnAnswer(t *testing.T) {
	p := begin(t, "label start:\n    show black onlayer transient\n    pause 1\n    \"A\"\n    \"B\"")
	count := func() int { return len(p.State().Stage.Names(stage.Transient)) }
	p.walk(">A")
	equal(t, "after a timed pause", count(), 1)
	p.walk(">B")
	equal(t, "after a line", count(), 0)
}

func TestWindow(t *testing.T) {
	p := begin(t, `label start:
    pause
    "A"
    pause
    scene black
    pause
    window show
    scene white
    pause
    window hide
    pause
`)
	var shown []bool
	for ; p.shown() != "end"; p.answer(value.None) {
		shown = append(shown, p.State().WindowShown)
	}
	equal(t, "shown", fmt.Sprint(shown), "[false true true false true false]")
}

func TestVoiceLastsForItsLine(t *testing.T) {
	p := begin(t, `label start:
    voice "a.ogg"
    "A"
    voice sustain
    "B"
    extend "C"
    "D"
`)
	var voices []string
	for ; p.shown() != "end"; p.answer(value.None) {
		file, _ := p.State().Sound.Playing("voice")
		voices = append(voices, file)
	}
	equal(t, "voices", fmt.Sprintf("%q", voices), `["a.ogg" "a.ogg" "a.ogg" ""]`)
}

func TestHistoryAndPage(t *testing.T) {
	p := begin(t, `define config.history_length = 3
define n = Character(None, kind=nvl)
label start:
    n "A"
    n "B"
    extend "b"
    "C"
    nvl clear
    while True:
        n "D[cycle(1, 2, 3, 4, 5)]"
`)
	p.walk(">B >Bb >C")
	equal(t, "page", texts(p.Page()), "A Bb")
	equal(t, "history", texts(p.History()), "A Bb C")
	p.walk(">D1")
	equal(t, "cleared page", texts(p.Page()), "D1")
	for range 104 {
		p.answer(value.None)
	}
	equal(t, "long history", texts(p.History()), "D3 D4 D5")
}

func TestPersistentDataOutlivesAPlaythrough(t *testing.T) {
	g := define(t, `achievement walk "A walk"
image cat sad wet = "#111"
label start:
    show cat wet sad
    play music "<from 2>Tune.ogg"
    achieve walk
    notify "[1 + 1] new"
    "A"
    menu:
        "Left":
            pass
        "Right":
            pass
`)
	persistent := runner.NewPersistent()
	describe := func() string {
		p := beginWith(t, g, persistent, 1)
		seen := fmt.Sprint(p.Interaction().Seen)
		for _, n := range p.Notices() {
			if seen += " " + n.Text; n.Achievement != nil {
				seen += n.Achievement.Title
			}
		}
		p.walk(">menu")
		choices := p.Interaction().Choices
		p.walk("1end")
		return fmt.Sprint(seen, " ", choices[0].Chosen, choices[1].Chosen)
	}
	equal(t, "first time", describe(), "false A walk 2 new false false")
	equal(t, "second time", describe(), "true 2 new false true")
	equal(t, "sets", fmt.Sprint(persistent.Images, persistent.Audio, persistent.Labels, persistent.Achievements),
		"map[cat sad wet:true] map[tune.ogg:true] map[start:true] map[walk:true]")
}

func TestDefinitionsReadAPlayersPersistentData(t *testing.T) {
	g := define(t, "default persistent.name = 'Ash'\ndefine hello = 'Hi,' + persistent.name\n"+lines("[hello]"))
	for stored, want := range map[string]string{"": "=Hi,Ash", `"Jo"`: "=Hi,Jo"} {
		persistent := runner.NewPersistent()
		if stored != "" {
			persistent.Variables["name"] = []byte(stored)
		}
		beginWith(t, g, persistent, 1).walk(want)
	}
}

func TestPlaythroughsShareNothing(t *testing.T) {
	g := define(t, "define log = []\nlabel start:\n    $ log.append(1)\n    \"[len(log)]\"")
	for range 2 {
		beginWith(t, g, runner.NewPersistent(), 1).walk("=1")
	}
}

func TestAFailedStatementChangesNothingAndCanBeIgnored(t *testing.T) {
	p := begin(t, `default n = 0
label start:
    call broken
    "B[n]"
    return
label broken:
    $ n = 1; n = n / 0
    if missing:
        "Never."
    return
`)
	equal(t, "report", p.Interaction().Fault.Report(), `script.novella:7:18: error: ZeroDivisionError: division by zero
        $ n = 1; n = n / 0
                     ^
script.novella:3:5: note: called from here
        call broken
        ^
`)
	p.Ignore()
	p.walk("=failed")
	p.Ignore()
	p.walk("=B0")
}

func TestActionsDuringALine(t *testing.T) {
	p := begin(t, `default n = 0
label start:
    "A[n]"
    menu:
        "Only":
            "Chosen"
    "After"
label aside:
    "Aside"
    return
`)
	serial := p.Interaction().Serial
	others := p.act(`SetVariable("n", 1), ShowMenu("save"), Play("music", "a.ogg")`)
	p.walk("=A1 <A1")
	equal(t, "serial", p.Interaction().Serial, serial)
	equal(t, "left to the player", fmt.Sprint(len(others), " ", others[0].Kind), "1 ShowMenu")
	music, _ := p.State().Sound.Playing("music")
	equal(t, "music", music, "a.ogg")

	p.walk(">menu")
	p.act(`Call("aside", from_current=True),`)
	p.walk("=Aside >menu")
	p.act(`Call("aside"),`)
	p.walk("=Aside >After")
	p.act(`Jump("nowhere"),`)
	p.walk("=failed <After")
}

func TestEachButtonOfACalledScreenIsAStep(t *testing.T) {
	for _, wait := range []string{"call screen shop", "$ renpy.call_screen('shop')", "$ ui.interact()"} {
		p := begin(t, "default n = 0\nscreen shop():\n    text 'Shop'\nlabel start:\n    'A'\n    "+wait+"\n    'B[n]'")
		p.walk(">screen")
		p.act(`IncrementVariable("n"),`)
		p.act(`IncrementVariable("n"),`)
		p.act(`Return(),`)
		p.walk("=B2 <screen <screen")
		equal(t, wait, p.variable("n"), "1")
		p.walk("<screen <A +screen +screen +screen +B2")
	}
}

func TestAViewChangesNothing(t *testing.T) {
	p := begin(t, "default bag = []\n"+lines("A"))
	view := runner.NewView(p.Game(), p.Persistent(), nil)
	view.Refresh(p.Runner)
	random := p.State().Random
	v, err := view.Thread().Eval(parse(t, `(bag.append(random()), renpy.notify("x"), bool(renpy.get_screen("say")), renpy.get_screen("choice"))`), nil)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "result", view.Thread().Heap.Repr(v), "(None, None, True, None)")
	equal(t, "state", fmt.Sprint(p.variable("bag"), p.State().Random == random, len(p.Notices())), "[]true 0")
}

func TestConsole(t *testing.T) {
	p := begin(t, "default n = 0\n"+lines("A[n]")+"label other:\n    'B'")
	execute := func(source string) error {
		code, _ := expr.Dialect{}.ParseBlock(diag.NewSource("console", source).Whole())
		return p.Execute(code)
	}
	equal(t, "a good line", execute("n += 5"), nil)
	equal(t, "a bad line fails", execute("n = 9; 1 / 0") != nil, true)
	p.walk("=A5")
	equal(t, "a jump to nowhere fails", p.JumpTo("nowhere") != nil, true)
	equal(t, "a jump", p.JumpTo("other"), nil)
	p.walk("=B <A5")
}

func TestCommands(t *testing.T) {
	script := define(t, `default coins = 1
label start:
    run pay(2, 3)
    "[coins]/[_return]"
    run refuse
    run crash
`)
	g, faults := runner.Define(runner.Source{Story: script.Story, Assets: assets.New(), Commands: map[string]runner.Command{
		"pay": func(t *expr.Thread, args expr.Arguments) (value.Value, error) {
			return args.Positional[1], t.Host.Set("coins", args.Positional[0])
		},
		"refuse": func(*expr.Thread, expr.Arguments) (value.Value, error) { return nil, errors.New("no credit") },
		"crash":  func(*expr.Thread, expr.Arguments) (value.Value, error) { panic("broken") },
	}})
	if len(faults) > 0 {
		t.Fatal(faults)
	}
	p := beginWith(t, g, runner.NewPersistent(), 1)
	p.walk("=2/3 >failed")
	equal(t, "an error", p.Interaction().Fault.Error(), "script.novella:5:5: no credit")
	p.Ignore()
	equal(t, "a panic", p.Interaction().Fault.Error(), `script.novella:6:5: the command "crash" panicked: broken`)
}

func TestStoryletTiesAreDrawn(t *testing.T) {
	g := define(t, "label start:\n    'A'\n    call any g\nstorylet x in g:\n    'X'\nstorylet y in g:\n    'Y'")
	picked := map[string]bool{}
	for seed := range uint64(20) {
		p := beginWith(t, g, runner.NewPersistent(), seed)
		p.answer(value.None)
		first := p.shown()
		p.walk("<A >" + first)
		picked[first] = true
	}
	equal(t, "storylets picked", len(picked), 2)
}

func TestAheadFollowsEveryBranch(t *testing.T) {
	g := define(t, fork+"    call any g\n    jump start\nlabel far:\n    'Far'\nstorylet s in g:\n    'S'")
	var ahead []string
	for _, s := range g.Ahead(0, 100) {
		ahead = append(ahead, s.Place().Content())
	}
	equal(t, "ahead", strings.Join(ahead, " "), `label start: "A" menu: "L" "R" "Z" call any g jump start storylet s in g: 'S'`)
	equal(t, "limited", len(g.Ahead(0, 2)), 2)
}

// A line must not pay for the variables and lists that it leaves alone.
func TestACheckpointCostsWhatChanged(t *testing.T) {
	cost := func(variables, items int) float64 {
		var script strings.Builder
		for i := range variables {
			fmt.Fprintf(&script, "default v%d = %d\n", i, i)
		}
		fmt.Fprintf(&script, "default big = list(range(%d))\nlabel start:\n    $ v0 += 1\n    $ big[5] = v0\n    'A'\n    jump start", items)
		p := begin(t, script.String())
		return bytesPerRun(2000, func() { p.answer(value.None) })
	}
	if small, large := cost(10, 10), cost(5000, 10_000); large > 5*small {
		t.Errorf("a line allocates %.0f bytes in a large state, and %.0f in a small one", large, small)
	}
}

func bytesPerRun(runs int, f func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range runs {
		f()
	}
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc-before.TotalAlloc) / float64(runs)
}
