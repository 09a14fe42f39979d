package novella_test

import (
	"errors"
	"math"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"pgregory.net/rapid"

	. "github.com/novella-vn/novella" //nolint:revive,staticcheck // The stories would be twice as wide.
	"github.com/novella-vn/novella/internal/bridge"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/novellatest"
)

func TestEveryStatementPrints(t *testing.T) {
	for _, c := range []struct {
		statement Statement
		want      string
	}{
		{Narrate(`"Two  spaces\",` + "\n"), `"\"Two \ spaces\\\",\n"`},
		{Say(Value("A stranger"), "Hm."), `"A stranger" "Hm."`},
		{Say("voice", "Hm."), `(voice) "Hm."`},
		{Say("run", "Hm."), `run "Hm."`},
		{Say("m", "Hm.").With("hpunch").Option("what_size", 9).BriefLook("frown").Look("smile -hat").ID("1a").NoInteract(),
			`m smile -hat @ frown "Hm." (what_size=9) with hpunch id 1a nointeract`},
		{Extend(" More."), `extend " More."`},
		{Menu(Choice("Ask").ID("ask").If("a"), Choice("Go", Return())).Set("asked").With("fade").Caption(Say("m", "Well?")),
			"menu:\n    set asked\n    with fade\n    m \"Well?\"\n    \"Ask\" id ask if a:\n        pass\n    \"Go\":\n        return"},
		{Input("persistent.name", "Who?").Default("Ash").Length(12), `input persistent.name "Who?" default "Ash" length 12`},
		{Show("ada  smile").At("left", "wobble(2)").As("twin").Behind("a", "b").OnLayer("sky").ZOrder(-1).With("Dissolve(0.5)"),
			"show ada smile at left, wobble(2) as twin behind a, b onlayer sky zorder -1 with Dissolve(0.5)"},
		{Show(Var("face")), "show expression face"},
		{Scene(""), "scene"},
		{Hide("ada").With("dissolve"), "hide ada with dissolve"},
		{With("fade if slow else None"), "with (fade if slow else None)"},
		{ShowLayer("master", "blur"), "show layer master at blur"},
		{Camera("master"), "camera master"},
		{Pause(), "pause"},
		{PauseFor(1500 * time.Millisecond), "pause 1.5"},
		{Movie("a.webm").Unskippable(), `movie "a.webm" unskippable`},
		{Play("music", "a.ogg", "b.ogg").FadeIn(time.Second).FadeOut(time.Minute).Volume(0.5).Loop(false),
			`play music ["a.ogg", "b.ogg"] fadein 1.0 fadeout 60.0 volume 0.5 noloop`},
		{Queue("sound", "a.ogg").Loop(true), `queue sound "a.ogg" loop`},
		{Stop("music", 0), "stop music"},
		{Stop("music", time.Second), "stop music fadeout 1.0"},
		{Voice("a.ogg"), `voice "a.ogg"`},
		{SustainVoice(), "voice sustain"},
		{ShowWindow(), "window show"},
		{HideWindow(), "window hide"},
		{AutoWindow(), "window auto"},
		{ClearNVL(), "nvl clear"},
		{Notify("Saved."), `notify "Saved."`},
		{Achieve("dawn"), "achieve dawn"},
		{Jump("quay.night"), "jump quay.night"},
		{Jump(Value("end_") + " + route"), `jump expression "end_" + route`},
		{Call("greet", "Pim", Named("times", 2)), `call greet("Pim", times=2)`},
		{Call(Var("next"), 1), "call expression next pass (1)"},
		{CallAny("evening"), "call any evening"},
		{ReturnValue(nil), "return None"},
		{If("a", Pause()).ElseIf("b # Why.").Else(), "if a:\n    pause\nelif b:\n    pass\nelse:\n    pass"},
		{While("n", Add("n", -1)), "while n:\n    $ n += -1"},
		{Say("-a * b", "Hi."), `(-a * b) "Hi."`},
		{Show("ada").At().Behind(), "show ada"},
		{Menu(Choice("Go").If("a or b").If("c")), "menu:\n    \"Go\" if (a or b) and c:\n        pass"},
		{Cutscene(Pause()), "cutscene:\n    pause"},
		{Set("bag", map[string]any{"b": []int{1}, "a": true}), `$ bag = {"a": True, "b": [1]}`},
		{Run("roll", 2), "run roll(2)"},
		{ShowScreen("hud", Named("x", 1)), "show screen hud(x=1)"},
		{HideScreen("hud"), "hide screen hud"},
		{CallScreen(Var("which"), 1), "call screen expression which pass (1)"},
		{Verbatim("\n\t\tshow ada:\r\n\t\t\talpha 0.5\n\t"), "show ada:\n    alpha 0.5"},
	} {
		got := strings.TrimPrefix(printed(t, starting(c.statement, Return())), "label start:")
		got = strings.ReplaceAll(strings.TrimSuffix(got, "\n    return\n"), "\n    ", "\n")
		equal(t, "the script", got[1:], c.want)
	}
}

func TestPartsKeepTheirGrouping(t *testing.T) {
	a, b := Var("a"), Var("b")
	for got, want := range map[Expr]Expr{
		And(a.Ge(3), Not(b), Visited("quay")):    `a >= 3 and not b and visited("quay")`,
		And(Or(a, b), "x if y else z"):           "(a or b) and (x if y else z)",
		Or(And(a, b), Not(Or(a, b))):             "a and b or not (a or b)",
		a.Lt(b).Eq(false):                        "(a < b) == False",
		Expr("a | b + 1").Ne(Not(b)):             "a | b + 1 != (not b)",
		Var("bag").Contains("a) or (b").Le(1.0):  `("a) or (b" in bag) <= 1.0`,
		Expr("1, 2").Contains(Expr("lambda: 1")): "(lambda: 1) in (1, 2)",
		Expr("a < b < 3").Gt(Expr("a not in b")): "(a < b < 3) > (a not in b)",
		Not("(a) or (b)"):                        "not ((a) or (b))",
		And():                                    "True",
		Or():                                     "False",
	} {
		equal(t, "the expression", got, want)
	}
}

// Whatever a string holds, it stays text, in the built story and in the printed one.
func TestTextStaysText(t *testing.T) {
	awkward := rapid.OneOf(rapid.Rune(), rapid.RuneFrom([]rune("\"'`\\ \t\r\n#:[]{}%()$u\x00\u00a0\u2028\ufeff“")))
	rapid.Check(t, func(r *rapid.T) {
		text := rapid.StringOf(awkward).Draw(r, "text")
		g := starting(Set("x", text), Narrate(text), Menu(Choice(text)), Input("x", text))
		script, err := g.Script()
		if err != nil {
			r.Fatal(err)
		}
		var ids []string
		for _, g := range []*Game{g, scripted(script)} {
			defined, _, err := bridge.Load(g, runner.CPython{})
			if err != nil {
				r.Fatal(err)
			}
			body := defined.Story.Labels["start"].Body
			line, choice := body[1].(*story.Say), body[2].(*story.Menu).Choices[0]
			if prompt := body[3].(*story.Input).Prompt; line.Text != text || choice.Text != text || prompt != text {
				r.Fatalf("it reads back as %q, %q and %q", line.Text, choice.Text, prompt)
			}
			ids = append(ids, line.ID+" "+choice.ID)
		}
		if ids[0] != ids[1] {
			r.Fatalf("the ids are %q", ids)
		}
		if got := novellatest.Start(r, starting(Set("x", text), Narrate("."))).Var("x"); got != text {
			r.Fatalf("the variable is %q", got)
		}
	})
}

func TestEscape(t *testing.T) {
	const text = "[gold] {b}100%% %(gold)s 5% [[ }"
	g := starting(ShowScreen("sign"), Narrate(Escape(text)))
	g.Screen("sign", func(*Vars) Element { return Text(Escape(text)) })
	p := novellatest.Start(t, g)
	equal(t, "the line", p.Line().Text, text)
	equal(t, "the screen", p.ScreenText(), []string{text})
}

func TestValuesComeBack(t *testing.T) {
	type mood string
	for _, c := range []struct{ give, want any }{
		{nil, nil}, {true, true}, {uint8(7), 7}, {math.MinInt64, math.MinInt64}, {math.MaxInt64, math.MaxInt64},
		{2.0, 2.0}, {1e-300, 1e-300}, {math.Inf(-1), math.Inf(-1)}, {mood("glad"), "glad"}, {time.Minute, 60.0},
		{[]string(nil), []any{}}, {[2]any{"a", nil}, []any{"a", nil}}, {Expr("1 + 2"), 3},
		{map[int][]Expr{1: {"2 * 2"}}, map[string]any{"1": []any{4}}},
	} {
		g := New("Test")
		g.Default("built", c.give)
		g.Label("start", g.Effect("set", func(v *Vars) { v.Set("set", c.give) }), Narrate("."))
		p := novellatest.Start(t, g)
		equal(t, "a default", p.Var("built"), c.want)
		equal(t, "what an effect set", p.Var("set"), c.want)
	}
}

func TestMistakesNameTheirGoLine(t *testing.T) {
	ring := []any{nil, nil}
	ring[0], ring[1] = ring, ring
	start := func(body ...Statement) func(*Game) { return func(g *Game) { g.Label("start", body...) } }
	holds := func(*Vars) bool { return true }
	for _, c := range []struct {
		build    func(*Game)
		at, want string
	}{
		{start(Jump("no where")), thisLine(), `"no where" cannot name a label`},
		{start(Jump("a\n    return")), thisLine(), "cannot name a label"},
		{start(Jump("strat")), thisLine(), `there is no label "strat"; did you mean "start"?`},
		{start(Show("ada at left")), thisLine(), `"at" cannot be a word in the name of an image`},
		{start(Show("screen hud")), thisLine(), `cannot start with "screen"`},
		{start(Show("ada").With("fade").With("fade")), thisLine(), "with"},
		{start(Say("nobody", "Hm.")), thisLine(), `there is no character "nobody"`},
		{start(Narrate("\xff")), thisLine(), "is not UTF-8"},
		{start(Narrate("Hm.").Look("smile")), thisLine(), "narration has no speaker"},
		{start(Narrate("Hm.").ID("a b")), thisLine(), "cannot be the id of a line"},
		{start(If("")), thisLine(), "this one is empty"},
		{start(If(Not("a >"))), thisLine(), `in the expression "a >"`},
		{start(If(Var("a").Eq(struct{}{}))), thisLine(), "a story has no value for a struct {}"},
		{start(Set("a", uint64(math.MaxUint64))), thisLine(), "too large"},
		{start(Set("a", ring)), thisLine(), "nested more than"},
		{start(Menu()), thisLine(), "no choices"},
		{start(Play("theme.ogg")), thisLine(), "there is no file to play"},
		{start(While("True", nil)), thisLine(), "nil or a zero value"},
		{start(Menu(Option{})), thisLine(), "nil or a zero value"},
		{start(Set("class", 1)), thisLine(), "a word of Python"},
		{start(Cutscene(Picture{})), thisLine(), "nil or a zero value"},
		{start(Cutscene(Conditional{})), thisLine(), "nil or a zero value"},
		{start(Verbatim("jmup end")), thisLine(), `did you mean "jump"?`},
		{func(g *Game) { g.Label("start(a") }, thisLine(), "do not end with a bracket"},
		{func(g *Game) { g.Label("start"); g.Label("start") }, thisLine(), "defined twice"},
		{func(g *Game) { g.AddScene(SceneDefinition{}) }, thisLine(), `"" cannot name a label`},
		{func(g *Game) { g.Define("config.titel", "A") }, thisLine(), `did you mean "config.title"?`},
		{func(g *Game) { g.Label("start"); g.Define("config.width", "wide") }, thisLine(), "config.width"},
		{func(g *Game) { g.Condition("a", holds); g.Condition("a", holds) }, thisLine(), "registered twice"},
		{func(g *Game) { g.Command("roll", nil) }, thisLine(), "is nil"},
		{func(g *Game) { g.AddFiles(fstest.MapFS{}, "game") }, thisLine(), "the files cannot be added"},
		{func(g *Game) { g.AddFiles(fstest.MapFS{}, ".") }, thisLine(), "//go:embed"},
		{func(g *Game) { g.AddFiles(os.DirFS("."), "../x") }, thisLine(), "must be relative"},
		{func(g *Game) { g.AddScript("story.txt", "") }, thisLine(), "cannot name a script"},
	} {
		g := New("Test")
		c.build(g)
		problems := g.Lint()
		if len(problems) == 0 {
			t.Errorf("%s nothing was found, want %q", c.at, c.want)
			continue
		}
		contains(t, problems[0].String(), c.at+" error: ", c.want)
	}
}

func TestScriptReportsEveryMistake(t *testing.T) {
	_, err := starting(Jump("a b"), Set("1", 1)).Script()
	if err == nil || errors.Unwrap(err) != nil {
		t.Fatalf("the error is %#v", err)
	}
	contains(t, err.Error(), `"a b" cannot name a label`, `"1" cannot name a variable`)
}

func TestLaterFilesWin(t *testing.T) {
	g := new(Game)
	g.AddFiles(fstest.MapFS{
		"game/Story.novella":      {Data: []byte("label start:\n    \"Old.\"\n")},
		"game/images/bg/quay.png": {},
	}, "game/")
	g.AddFiles(fstest.MapFS{"story.novella": {Data: []byte("label start:\n    scene bg quay\n    show sun\n    \"New.\"\n")}}, ".")
	g.Image("sun", "#fc0")
	p := novellatest.Start(t, g)
	equal(t, "the line", p.Line().Text, "New.")
	equal(t, "the images", p.Images(), []string{"bg quay", "sun"})
	for _, problem := range g.Lint() {
		if problem.Code == "unknown-image" {
			t.Error(problem)
		}
	}
}
