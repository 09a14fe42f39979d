package novella_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	. "github.com/novella-vn/novella" //nolint:revive,staticcheck // The stories would be twice as wide.
	"github.com/novella-vn/novella/novellatest"
)

const ferryScript = `
define m = Character("Maud", color="#f2c879")
default coins = 2

label start:
    scene bg quay with fade
    play music "tide.ogg" if_changed
    "The ferry is late."
    m "You have [coins] coins."
    "The ferry is late."
    menu:
        "Buy tea" if coins > 0:
            $ coins += -1
            jump stall
        "Board":
            jump gate

label stall:
    scene bg stall with dissolve
    m "Mind, it's hot." id hot_tea
    jump start

label gate:
    "The mate holds out a hand."
    if coins >= 2:
        jump deck
    else:
        jump ashore

label deck:
    scene bg deck with fade
    "The quay slides away."
    return

label ashore:
    m "Next time, then."
    return
`

func ferryDefinitions() *Game {
	g := New("Test")
	g.Character("m", "Maud", Named("color", "#f2c879"))
	g.Default("coins", 2)
	return g
}

func ferryLabels() *Game {
	g := ferryDefinitions()
	g.Label("start",
		Scene("bg quay").With("fade"),
		Play("music", "tide.ogg").IfChanged(),
		Narrate("The ferry is late."),
		Say("m", "You have [coins] coins."),
		Narrate("The ferry is late."),
		Menu(
			Choice("Buy tea", Add("coins", -1), Jump("stall")).If(Var("coins").Gt(0)),
			Choice("Board", Jump("gate")),
		),
	)
	g.Label("stall", Scene("bg stall").With("dissolve"), Say("m", "Mind, it's hot.").ID("hot_tea"), Jump("start"))
	g.Label("gate", Narrate("The mate holds out a hand."), If(Var("coins").Ge(2), Jump("deck")).Else(Jump("ashore")))
	g.Label("deck", Scene("bg deck").With("fade"), Narrate("The quay slides away."), Return())
	g.Label("ashore", Say("m", "Next time, then."))
	return g
}

func ferryScenes() *Game {
	g := ferryDefinitions()
	for _, scene := range []SceneDefinition{{
		Name: "start", Background: "bg quay", Music: "tide.ogg",
		Lines: []Statement{Narrate("The ferry is late."), Say("m", "You have [coins] coins."), Narrate("The ferry is late.")},
		Ending: Choose(
			SceneChoice{Text: "Buy tea", Scene: "stall", If: "coins > 0", Effects: []Statement{Add("coins", -1)}},
			SceneChoice{Text: "Board", Scene: "gate"},
		),
	}, {
		Name: "stall", Background: "bg stall", Transition: "dissolve",
		Lines: []Statement{Say("m", "Mind, it's hot.").ID("hot_tea")}, Ending: GoTo("start"),
	}, {
		Name: "gate", Lines: []Statement{Narrate("The mate holds out a hand.")}, Ending: Branch("coins >= 2", "deck", "ashore"),
	}, {
		Name: "deck", Background: "bg deck", Lines: []Statement{Narrate("The quay slides away.")}, Ending: End(),
	}, {
		Name: "ashore", Lines: []Statement{Say("m", "Next time, then.")},
	}} {
		g.AddScene(scene)
	}
	return g
}

// moment is one stop of a playthrough.
type moment struct {
	seen  string
	save  []byte
	route []string // The choices still to make.
}

func playThrough(t *testing.T, p *novellatest.Player, route []string) (moments []moment, transcript []string) {
	t.Helper()
	for !p.Ended() {
		data, err := p.Save()
		if err != nil {
			t.Fatal(err)
		}
		seen := fmt.Sprintln(p.Line().ID, p.Line(), p.Choices(), p.Images(), p.Playing("music"), p.Var("coins"))
		moments, transcript = append(moments, moment{seen, data, route}), append(transcript, seen)
		if p.Choices() == nil {
			p.Next()
		} else {
			p.Choose(route[0])
			route = route[1:]
		}
	}
	return moments, transcript
}

func TestOneStoryWrittenThreeWays(t *testing.T) {
	ways := map[string]*Game{"script": scripted(ferryScript), "labels": ferryLabels(), "scenes": ferryScenes()}
	for route, last := range map[string]string{"Board": "The quay slides away.", "Buy tea,Buy tea,Board": "Next time, then."} {
		route := strings.Split(route, ",")
		_, want := playThrough(t, novellatest.Start(t, ways["script"]), route)
		contains(t, want[len(want)-1], last)
		for from, g := range ways {
			moments, transcript := playThrough(t, novellatest.Start(t, g), route)
			equal(t, "the transcript of "+from, transcript, want)
			for to, other := range ways {
				p := novellatest.Start(t, other)
				for i, m := range moments {
					if err := p.Load(m.save); err != nil {
						t.Fatalf("a save from %s in %s: %v", from, to, err)
					}
					_, rest := playThrough(t, p, m.route)
					equal(t, "the rest after a save from "+from+" in "+to, rest, want[i:])
				}
				equal(t, "notices of an approximate place", p.Notices(), nil)
			}
		}
	}
	for _, way := range []string{"labels", "scenes"} {
		equal(t, "the script of "+way, printed(t, ways[way]), ferryScript[1:])
	}
}

func TestBuiltLabelsDoNotFallThrough(t *testing.T) {
	g := starting(Call("first"), Narrate("Back."))
	_, at := g.Label("first", Narrate("One.")), thisLine()
	g.Label("second", If("visited('first')", Jump("third")).Else(Return()))
	g.Label("third", Menu(Choice("Stay", Jump("third")), Choice("Go", Return())))
	g.Label("fourth", Menu(Choice("Perhaps", Return()).If("visited('third')")))
	g.Label("fifth", Verbatim("pause\njump last"))
	g.Label("last", Narrate("Never."))
	equal(t, "the lines", texts(novellatest.Start(t, g).ReadOn()), []string{"One.", "Back."})

	warnings := slices.DeleteFunc(g.Lint(), func(p Problem) bool { return p.Code != "runs-off-end" })
	if len(warnings) != 3 {
		t.Fatalf("the warnings are %q, want those of start, first and fourth", warnings)
	}
	contains(t, warnings[1].String(), at+` warning: the label "first" can run off its end`, `"second"`)
	contains(t, warnings[2].Message, `"fourth"`)
}

func TestScriptsAndGoMix(t *testing.T) {
	g := scripted(`
define config.version = "1"
label start:
    call greet("Pim", times=2)
    "Version [config.version] gave [_return]."
`)
	g.Define("config.version", "2")
	g.Label("greet(who, times=1)", Narrate("Hello, [who]."), ReturnValue(Expr("times + 1")))
	equal(t, "the lines", texts(novellatest.Start(t, g).ReadOn()), []string{"Hello, Pim.", "Version 2 gave 3."})
}

func TestARenamedLabelLoadsOldSaves(t *testing.T) {
	old := starting(Jump("harbour"))
	old.Label("harbour", Narrate("Gulls."), Narrate("Rain."))
	p := novellatest.Start(t, old)
	p.Next()
	data, err := p.Save()
	if err != nil {
		t.Fatal(err)
	}
	g := starting(Jump("quay"))
	g.Label("quay", Narrate("Gulls."), Narrate("Rain.")).Was("harbour")
	contains(t, printed(t, g), "label quay was harbour:")
	p = novellatest.Start(t, g)
	if err := p.Load(data); err != nil {
		t.Fatal(err)
	}
	equal(t, "the line", p.Line().Text, "Rain.")
}

func TestStorylets(t *testing.T) {
	g := starting(CallAny("evening"), CallAny("evening"), CallAny("evening"))
	g.Default("trust", 3)
	g.Storylet(Storylet{Name: "weather", Group: "evening"}, Narrate("Weather."))
	g.Storylet(Storylet{Name: "secret", Group: "evening", Once: true, If: Var("trust").Gt(2)}, Narrate("Secret.")).Was("old")
	g.Storylet(Storylet{Name: "news", Group: "evening", Once: true, Priority: 1}, Narrate("News."))
	equal(t, "the lines", texts(novellatest.Start(t, g).ReadOn()), []string{"News.", "Secret.", "Weather."})
}
