package save

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/runner"
)

// brief defines a story written on one line, with ; between lines and > for each
// level of indentation.
func brief(t *testing.T, script string) *runner.Game {
	t.Helper()
	return defineFiles(t, map[string]string{"a.novella": strings.NewReplacer("; ", "\n", ">", "    ").Replace(script)})
}

func TestWhereAnEditedStoryGoesOn(t *testing.T) {
	for _, c := range []struct{ name, before, at, after, rest, notice string }{
		{
			"an explicit id follows any edit",
			`label start:; >"A"; >"B" id b; >"C"`, "B",
			`label start:; >"A"; >return; label other:; >"New" id b; >"D"`, "New|D", "",
		},
		{
			"neighbours tell equal lines apart",
			`label start:; >"A"; >".."; >"B"; >"..."; >"C"; >"..."; >"D"`, "...",
			`label start:; >"..."; >"A"; >".."; >"B"; >"..."; >"C"; >"..."; >"D"`, "...|C|...|D", "",
		},
		{
			"one of two twins is reworded",
			`label start:; >"A"; >"..."; >"..."; >"B"`, "...",
			`label start:; >"A"; >"Well."; >"..."; >"B"`, "Well.|...|B", "reworded",
		},
		{
			"a deleted line",
			`default n = 0; label start:; >"A"; >$ n += 1; >"B"; >$ n += 10; >"[n]"`, "B",
			`default n = 0; label start:; >"A"; >$ n += 1; >$ n += 10; >"[n]"`, "11", "line is gone",
		},
		{
			"the last line of a choice is deleted",
			`label start:; >menu:; >>"X":; >>>"A"; >>>"B"; >>"Y":; >>>"C"; >"D"`, "B",
			`label start:; >menu:; >>"X":; >>>"A"; >>"Y":; >>>"C"; >"D"`, "D", "line is gone",
		},
		{
			"a line after a loop is deleted",
			`default n = 0; label start:; >while n < 1:; >>$ n += 1; >>"A"; >$ n = 0; >"B"; label end:; >"C"`, "B",
			`default n = 0; label start:; >while n < 1:; >>$ n += 1; >>"A"; label end:; >"C"`, "C", "line is gone",
		},
		{
			"a deleted menu is not the next one",
			`label start:; >"A"; >menu:; >>"X":; >>>pass; >"B"; >menu:; >>"Y":; >>>pass`, "menu X",
			`label start:; >"A"; >"B"; >menu:; >>"Y":; >>>pass`, "B|menu Y", "line is gone",
		},
		{
			"the same words in another label",
			`label start:; >"A"; >"Go."; >"B"`, "Go.",
			`label start:; >"A"; >"B"; >return; label other:; >"C"; >"Go."; >"D"`, "Go.|D", "closest match",
		},
		{
			"the whole choice is deleted",
			`label start:; >menu:; >>"Go":; >>>"A"; >>>"B"; >>"Y":; >>>"C"; >"D"`, "B",
			`label start:; >menu:; >>"Y":; >>>"C"; >"D"`, "menu Y|C|D", "2 steps earlier",
		},
		{
			"a function in a variable is changed",
			`define config.python = True; init python:; >def f():; >>return 1; default g = f; label start:; >"A"; >"[g()]"`, "A",
			`define config.python = True; init python:; >def f():; >>return 2; default g = f; label start:; >"A"; >"[g()]"`, "A|2", "",
		},
		{
			"a label is deleted",
			`label start:; >"A"; >jump cave; label cave:; >"B"; >"C"`, "C",
			`label start:; >"A"; >jump hill; label hill:; >"D"`, "A|D", "2 steps earlier",
		},
		{
			"an assignment is moved below the line",
			`default n = 0; label start:; >"A"; >$ n += 1; >"B"; >"[n]"`, "B",
			`default n = 0; label start:; >"A"; >"B"; >$ n += 1; >"[n]"`, "A|B|1", "one step earlier",
		},
		{
			"choices change places",
			`default n = 0; label start:; >menu:; >>"X" if n:; >>>$ n += 1; >>"Y":; >>>"B"; >"[n]"`, "B",
			`default n = 0; label start:; >menu:; >>"Y":; >>>"B"; >>"X" if n:; >>>$ n += 1; >"[n]"`, "B|0", "",
		},
		{
			"a from clause is added",
			`label start:; >call sub; >"A"; >"B"; >return; label sub:; >"S"; >return`, "A",
			`label start:; >call sub from back; >"A"; >"B"; >return; label sub:; >"S"; >return`, "A|B", "",
		},
		{
			"the call is deleted",
			`label start:; >"A"; >call sub; >"B"; >return; label sub:; >"S"; >return`, "S",
			`label start:; >"A"; >"B"; >return; label sub:; >"S"; >return`, "S|B", "When this scene ends",
		},
		{
			"a constant is changed",
			`define price = 1; define sizes = [1]; label start:; >"A"; >"[price] [sizes]"`, "A",
			`define price = 2; define sizes = [2]; label start:; >"A"; >"[price] [sizes]"`, "A|2 [2]", "",
		},
		{
			"a new default is a list",
			`label start:; >"A"; >$ d = {1: 2}; >"B"; >"C"`, "B",
			`default l = [5]; label start:; >"A"; >$ d = {1: 2}; >"B"; >"[d] [l]"`, "B|{1: 2} [5]", "",
		},
		{
			"a called screen is replaced",
			`screen a():; >text "a"; label start:; >"A"; >call screen a; >"B"`, "screen a",
			`screen a():; >text "a"; screen b():; >text "b"; label start:; >"A"; >call screen b; >"B"`, "screen b|B", "reworded",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			edited := brief(t, c.after)
			loaded := load(t, saved(t, playTo(t, start(brief(t, c.before)), c.at)), edited)
			if c.notice == "" {
				same(t, "notices", loaded.Notices, nil)
			}
			mentions(t, loaded.Notices, c.notice)
			again := load(t, saved(t, loaded.Runner), edited)
			same(t, "the rest", rest(t, loaded.Runner), c.rest)
			same(t, "notices after another save", again.Notices, nil)
			same(t, "the rest after another save", rest(t, again.Runner), c.rest)
		})
	}
}

func TestAfterLoadIsCalledByLoadingButNotByReloading(t *testing.T) {
	g := brief(t, `default n = 0; label start:; >"A"; >"B [n]"; >"C"; >return; label after_load:; >$ n += 1; >"Welcome."; >return`)
	r := playTo(t, start(g), "B 0")
	loaded := load(t, saved(t, r), g).Runner
	during := saved(t, loaded)
	same(t, "after loading", rest(t, loaded), "Welcome.|B 1|C")
	same(t, "saved during after_load", rest(t, load(t, during, g).Runner), "Welcome.|Welcome.|B 2|C")

	reloaded, err := Reload(r, g, newPlayer(g))
	must(t, err)
	same(t, "after reloading", rest(t, reloaded.Runner), "B 0|C")
	same(t, "the old runner", showing(r), "B 0")
}

func TestAfterLoadCanBlockRollback(t *testing.T) {
	g := brief(t, `label start:; >"A"; >"B"; >return; label after_load:; >$ renpy.block_rollback(); >return`)
	same(t, "rollback", roll(load(t, saved(t, playTo(t, start(g), "B")), g).Runner, "<"), "B")
}

func TestReloadingGetsPastAnErrorThatHasBeenFixed(t *testing.T) {
	r := start(brief(t, `label start:; >"A"; >$ n = 1 / 0; >"[n]"`))
	advance(t, r)
	fixed := brief(t, `label start:; >"A"; >$ n = 1 / 2; >"[n]"`)
	loaded, err := Reload(r, fixed, newPlayer(fixed))
	must(t, err)
	same(t, "the rest", rest(t, loaded.Runner), "A|0.5")
}

func TestReloadingFindsALineInAScriptThatHasOnlyMoved(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) { must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600)) }
	write("a.novella", "label start:\n    call pier\n    \"C\"\n    return\n")
	write("b.novella", "label pier:\n    \"A\"\n    \"B\"\n    return\n")
	open := game.Reopener(dir)
	first, _ := open()
	r := playTo(t, start(first), "B")
	kept := outlineOf(first).sheets[1]

	write("a.novella", "label start:\n    \"New\"\n    call pier\n    \"C\"\n    \"D\"\n    return\n")
	second, _ := open()
	loaded, err := Reload(r, second, newPlayer(second))
	must(t, err)
	same(t, "the rest", rest(t, loaded.Runner), "B|C|D")
	same(t, "whether the unchanged script kept its sheet", outlineOf(second).sheets[1] == kept, true)
}

func TestRollbackLimitsOutliveALoad(t *testing.T) {
	const script = `define config.rollback_past_choices = False; label start:; >"A"; >menu:; >>"X":; >>>pass; >"B"; >"C{nw}"; >"D"`
	data := saved(t, playTo(t, start(brief(t, script)), "D"))
	same(t, "rollback", roll(load(t, data, brief(t, script)).Runner, "<<"), "B B")
	withoutMenu := brief(t, strings.Replace(script, `>menu:; >>"X":; >>>pass; `, "", 1))
	same(t, "rollback with the menu gone", roll(load(t, data, withoutMenu).Runner, "<<"), "B B")
}

func TestALongGameKeepsItsHistoryAndRecentCheckpoints(t *testing.T) {
	g := brief(t, `define config.history_length = 20; default n = 0; label start:; >$ n += 1; >"[n]"; >jump start`)
	r := playTo(t, start(g), "200")
	loaded := load(t, saved(t, r), g).Runner
	steps := 0
	for ; loaded.CanRollBack(); steps++ {
		same(t, "the state", describe(t, loaded), describe(t, r))
		loaded.RollBack()
		r.RollBack()
	}
	same(t, "steps back", steps, keptCheckpoints-1)
}

func TestWhereAGameCannotBeSaved(t *testing.T) {
	r := start(brief(t, `label start:; >pause 1; >"A"; >pause 1`))
	var possible []bool
	for {
		_, err := Take(r, noon, 0)
		if possible = append(possible, !errors.Is(err, ErrNotHere)); showing(r) == "end" {
			break
		}
		advance(t, r)
	}
	same(t, "at the pause, the line, the pause and the end", possible, []bool{false, true, true, false})
}
