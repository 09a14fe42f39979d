package runner_test

import (
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/save"
	"github.com/novella-vn/novella/internal/value"
)

func beginIn(t *testing.T, language string, files ...string) play {
	t.Helper()
	scripts := map[string]string{}
	for i := 0; i < len(files); i += 2 {
		scripts[files[i]] = files[i+1]
	}
	g, faults := game.FromScripts(scripts)
	if g == nil {
		t.Fatal(faults.Report())
	}
	persistent := runner.NewPersistent()
	if g, _ = g.Preferring(language).For(persistent); len(g.TranslationFaults) > 0 {
		t.Fatal(g.TranslationFaults.Report())
	}
	r := runner.New(g, persistent, 1)
	r.Start("start")
	return play{r, t}
}

func spoken(lines []*runner.Line) string {
	var all []string
	for _, line := range lines {
		all = append(all, strings.TrimPrefix(line.Who+":"+markup.Plain(line.Text), ":"))
	}
	return strings.Join(all, " ")
}

func (p play) reloadIn(language string) play {
	p.t.Helper()
	snapshot, err := save.Take(p.Runner, time.Time{}, 0)
	if err != nil {
		p.t.Fatal(err)
	}
	data, err := save.Encode(snapshot)
	if err != nil {
		p.t.Fatal(err)
	}
	loaded, err := save.Decode(data, p.Game().In(language), p.Persistent())
	if err != nil || len(loaded.Notices) > 0 {
		p.t.Fatal(err, loaded)
	}
	return play{loaded.Runner, p.t}
}

// Ren'Py once showed the first line twice after the rollback.
func TestNVLRollbackInATranslation(t *testing.T) {
	p := beginIn(t, "french", "a.rpy", `define n = Character(None, kind=nvl)
label start:
    n "One."
    n "Two."
translate french start_c2760dd7:
    n "Un."
translate french start_f080e345:
    n "Deux."
`)
	p.walk("=Un. >Deux. <Un.")
	equal(t, "the page", texts(p.Page()), "Un.")
	p.walk(">Deux.")
	p.SetLanguage("")
	equal(t, "the page in English", texts(p.Page()), "One. Two.")
}

func TestABarePercentSignInATranslation(t *testing.T) {
	p := beginIn(t, "french", "a.rpy", "label start:\n    \"Few came.\" id few\n    menu:\n        \"All\":\n            pass\n",
		"tl/french/a.rpy", "translate french few:\n    \"20% sont venus, 5%% et 6\\% aussi.\"\ntranslate french strings:\n    old \"All\"\n    new \"100% d'accord\"\n")
	equal(t, "the line", p.shown(), "20% sont venus, 5% et 6% aussi.")
	p.walk(">menu")
	equal(t, "the choice", p.Interaction().Choices[0].Text, "100% d'accord")
}

const ferry = `default coins = 1
default item = _("rope")
default who = "Ash"
default bag = {"oil": 1}
define m = Character("Maud")
define me = Character("who", dynamic=True)
label start:
    m "[coins]+[item!t]+[bag[oil]:02]" id a
    $ coins, item, who, bag["oil"] = 2, "oar", "Bo", 9
    me "Long[coins]" id b
    $ coins, who = 3, "Cy"
    m "So" id c
    extend "on" id d
    "Dropped" id e
    $ renpy.say(m, "Said[coins]")
    while coins < 5:
        $ coins += 1
        "[cycle('tick', 'tock')]" id f
    "Last" id g
    extend "ing" id h
`

const bac = `translate french a:
    m "[bag[oil]:03]-[item!t]-[coins]"
translate french b:
    me "Un"
    if coins:
        "Deux[coins]"
translate french c:
    m "Et"
translate french d:
    extend "puis"
translate french e:
    pass
translate french f:
    "[cycle('tic', 'tac')]"
translate french g:
    "Fin"
translate french h:
    extend "ir"
translate french strings:
    old "Maud"
    new "Mathilde"
    old "rope"
    new "corde"
    old "Said[coins]"
    new "Dit[coins]"
`

const (
	ferryHistory = "Maud:1+rope+01 Bo:Long2 Maud:Soon Dropped Maud:Said3 tick tock Last"
	bacHistory   = "Mathilde:001-corde-1 Bo:Un Deux2 Mathilde:Etpuis Mathilde:Dit3 tic tac Fin"
)

func TestHistoryFollowsTheLanguage(t *testing.T) {
	p := beginIn(t, "", "a.novella", ferry, "tl/french/a.novella", bac)
	p.walk(">Long2 >So >Soon >Dropped >Said3 >tick >tock >Last")
	serial := p.Interaction().Serial
	equal(t, "after a load in French", spoken(p.reloadIn("french").History()), bacHistory)
	p.SetLanguage("French")
	equal(t, "in French", spoken(p.History()), bacHistory)
	equal(t, "the same interaction", p.Interaction().Serial, serial)
	p.walk("<tac +Fin >Finir <Fin")
	p.SetLanguage("")
	equal(t, "and back", spoken(p.History()), strings.Replace(ferryHistory, " Dropped", "", 1))
	p.walk(">Lasting <Last <tock <tick <Said3 <Dropped")
	equal(t, "after rolling back", spoken(p.History()), "Maud:1+rope+01 Bo:Long2 Maud:Soon Dropped")
}

func TestABlockOfSeveralLines(t *testing.T) {
	p := beginIn(t, "french", "a.novella", ferry, "tl/french/a.novella", bac)
	p.walk(">Un >Deux2 <Un >Deux2 >Et <Deux2")
	p.reloadIn("french").walk("=Deux2 <Un +Deux2 >Et")
	english := p.reloadIn("")
	english.walk("=Long2 >So")
	equal(t, "the history of a save from inside the block", spoken(english.History()), "Maud:1+rope+01 Bo:Long2 Maud:So")
	p.walk(">Et >Etpuis >Dit3 >tic >tac >Fin")
	equal(t, "the history", spoken(p.History()), bacHistory)
	p.SetLanguage("")
	equal(t, "in English", spoken(p.History()), strings.Replace(ferryHistory, " Dropped", "", 1))
}

func TestABlockRunsItsOtherStatementsOnce(t *testing.T) {
	p := beginIn(t, "french", "a.novella", `default n = 0
label start:
    "A" id a
    "[n]"
translate french a:
    $ n += 1
    show black with dissolve
    "Un"
    pause
    $ n += 10
`)
	p.walk("=transition >Un >pause >11 <pause <Un")
	equal(t, "the picture is up", p.State().Stage.Showing([]string{"black"}, ""), true)
}

func TestAnErrorInABlockPointsAtTheTranslation(t *testing.T) {
	p := beginIn(t, "french", "a.novella", "label start:\n    \"A\" id a\n", "tl/french/a.novella", "translate french a:\n    \"[nom]\"\n")
	p.walk("=failed")
	equal(t, "the place", p.Interaction().Fault.Span.Position().String(), "tl/french/a.novella:2:5")
}

func TestMenusQuestionsAndNoticesAreTranslated(t *testing.T) {
	p := beginIn(t, "", "a.novella", `default name = ""
label quay was harbour:
    return
label start:
    menu:
        "Where?"
        "Now."
        "Go" id go:
            notify "Gone"
        "Stay{#verb}":
            pass
    input name "Name?"
    "[__('Gone')] [_('Gone')] [preferences.language]"
translate french go:
    "Partir"
translate french strings:
    old "Where?"
    new "Où ?"
    old "Stay"
    new "Rester"
    old _("Gone")
    new _("Parti")
    old "Name?"
    new "Nom  ?"
    old "Now."
    new ""
`)
	p.SetLanguage("french")
	in := p.Interaction()
	equal(t, "the menu", in.Line.Text+"|"+in.Choices[0].Text+"|"+in.Choices[1].Text, "Où ?\nNow.|Partir|Rester")
	p.walk("0input")
	equal(t, "the notice", p.Notices()[0].Text, "Parti")
	equal(t, "the prompt", p.Interaction().Prompt, "Nom  ?")
	p.answer(value.Str("x"))
	equal(t, "the functions", p.shown(), "Parti Gone french")
}

func TestTheStoryChangesTheLanguage(t *testing.T) {
	p := beginIn(t, "", "a.rpy", `init python:
    at_start = _preferences.language
label start:
    "A" id a
    $ renpy.change_language("french")
    "A" id b
    $ _preferences.language = None
    "[at_start]"
translate french a:
    "Un"
translate french b:
    "Deux"
`)
	p.walk("=A >Deux")
	equal(t, "the history", texts(p.History()), "Un Deux")
	next, _ := p.Game().In("").For(p.Persistent())
	equal(t, "the language of the next session", next.Language, "french")
	constants, _ := next.Constants()
	atStart, _ := constants.Get("at_start")
	equal(t, "what its definitions see", atStart, value.Value(value.Str("french")))
	p.walk(">None")
}
