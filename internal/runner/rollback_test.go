package runner_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/value"
)

const fork = `label start:
    "A"
    menu:
        "Left":
            "L"
        "Right":
            "R"
    "Z"
`

const storm = `label start:
    "A"
    cutscene:
        scene black with dissolve
        "B"
        pause
        call aside
        $ wet = True
    "Z"
    return
label aside:
    "C"
    return
`

func TestRollback(t *testing.T) {
	for name, c := range map[string]struct{ script, steps string }{
		"a refusal at the first line harms nothing": {lines("A B C D"), "=A <A >B >C <B <A <A +B +C +C >D"},
		"going on as before keeps the way forward":  {lines("A B C D"), ">B >C >D <C <B >C +D"},
		"from the end":                       {lines("A B"), ">B >end <B <A +B"},
		"a line that does not wait":          {lines("A B{nw} C{nw} D"), ">B >C >D <A +D <A >B <A"},
		"a choice is replayed":               {fork, ">menu 1R >Z <R <menu <A +menu +R +Z"},
		"another choice drops the future":    {fork, ">menu 1R >Z <R <menu 0L +L <menu +L"},
		"allow_rollback":                     {"define config.allow_rollback = false\n" + lines("A B"), ">B <B"},
		"rollback_limit":                     {"define config.rollback_limit = 2\n" + lines("A B C D E"), ">B >C >D >E <D <C <C +D +E"},
		"rollback_limit of none":             {"define config.rollback_limit = 0\n" + lines("A B"), ">B <B"},
		"rollback_past_choices":              {"define config.rollback_past_choices = false\n" + fork, ">menu <A >menu 1R <R >Z <R <R"},
		"only a pause for a click is a step": {"label start:\n    \"A\"\n    pause\n    pause 1\n    with fade\n    \"B\"", ">pause >pause >transition >B <pause <A"},
		"from a transition":                  {"label start:\n    \"A\"\n    with fade\n    \"B\"", ">transition <A"},
		"block_rollback":                     {"label start:\n    \"A\"\n    $ renpy.block_rollback()\n    \"B\"\n    \"C\"", ">B <B >C <B <B"},
		"a cutscene is one step":             {storm, ">transition >B >pause >C >Z <B <A +B +Z"},
		"from inside a cutscene":             {storm, ">transition >B >pause >C <A"},
		"a click skips a cutscene":           {storm, "!A >transition !Z <B !Z"},
		"from an error, whatever the config": {"define config.allow_rollback = false\nlabel start:\n    \"A\"\n    $ 1 / 0", ">failed <A"},
	} {
		t.Run(name, func(t *testing.T) { begin(t, c.script).walk(c.steps) })
	}
}

func TestRollbackLimitHoldsInALongGame(t *testing.T) {
	p := begin(t, "define config.rollback_limit = 10\nlabel start:\n    \"A\"\n    jump start")
	for range 500 {
		p.answer(value.None)
	}
	if kept := len(p.Checkpoints(1000)); kept > 30 {
		t.Errorf("%d checkpoints are kept", kept)
	}
	steps := 0
	for p.RollBack() {
		steps++
	}
	equal(t, "steps", steps, 10)
}

func TestRollbackRestoresEverything(t *testing.T) {
	p := begin(t, `define n = Character(None, kind=nvl)
default bag = []
screen hud():
    text "Hud"
label start:
    play music "one.ogg"
    scene black
    n "A"
    call change
label change:
    play music "two.ogg"
    scene white
    show screen hud
    $ bag.append(1)
    $ fresh = 1
    $ persistent.kept = 1
    n "B"
`)
	describe := func() string {
		s := p.State()
		music, _ := s.Sound.Playing("music")
		return fmt.Sprintln(music, s.Stage.Names(stage.Master), len(s.Screens), s.Calls.Len(),
			p.variable("bag"), p.variable("fresh"), texts(p.Page()), "/", texts(p.History()))
	}
	p.walk(">B <A")
	equal(t, "after rollback", describe(), "one.ogg [black] 0 0 [] unset A / A\n")
	equal(t, "the persistent variable", string(p.Persistent().Variables["kept"]), "1")
	p.walk("+B")
	equal(t, "after roll forward", describe(), "two.ogg [white] 1 1 [1] 1 A B / A B\n")
}

func TestRollbackIsNoWayToReroll(t *testing.T) {
	g := define(t, `label start:
    menu:
        "Left":
            show black
        "Right":
            pass
    $ roll = random(1, 1000000)
    "[roll]/[choice(range(1000000))]"
`)
	rolls := map[string]bool{}
	for seed := range uint64(5) {
		p := beginWith(t, g, runner.NewPersistent(), seed)
		p.answer(value.Int(0))
		roll := p.shown()
		p.walk("<menu 1" + roll)
		rolls[roll] = true
	}
	equal(t, "different rolls from five seeds", len(rolls), 5)
}

func TestRollingForwardChangesPersistentDataOnce(t *testing.T) {
	p := begin(t, "default persistent.n = 0\nlabel start:\n    \"A\"\n    $ persistent.n += 1\n    \"B[persistent.n]\"")
	p.walk(">B1 <A +B1")
}

func TestRollForwardReplaysAnInput(t *testing.T) {
	for _, statement := range []string{`input name "Name?"`, `$ name = renpy.input("Name?").strip()`} {
		p := begin(t, "label start:\n    "+statement+"\n    \"[name]\"")
		p.answer(value.Str(" Jo "))
		p.walk("=Jo <input +Jo <input")
		p.answer(value.Str("Al"))
		p.walk("=Al +Al")
	}
}

func TestSkippingACutsceneRunsItsStatements(t *testing.T) {
	p := begin(t, storm)
	equal(t, "before it", p.Interaction().Cutscene, false)
	p.walk(">transition")
	equal(t, "inside it", p.Interaction().Cutscene, true)
	p.walk("!Z")
	equal(t, "after it", p.Interaction().Cutscene, false)
	equal(t, "wet", p.variable("wet"), "True")
	equal(t, "history", texts(p.History()), "A B C Z")
}

func TestSkippingStops(t *testing.T) {
	cutscene := func(body string) string {
		return "    cutscene:\n        " + strings.ReplaceAll(body, "\n", "\n        ") + "\n"
	}
	begin(t, "label start:\n"+cutscene(`"A"`)+cutscene(`"B"`)).walk("=A !B <A !B !end")
	begin(t, "label start:\n"+cutscene("\"A\"\ninput name \"Name?\"")).walk("!input !input <A")
	begin(t, "label start:\n"+cutscene("while True:\n    pause 1")).walk("!failed")
}
