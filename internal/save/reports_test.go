package save

import (
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/runner"
)

// These are faults that players reported of other engines.

const fourLines = `label start:
    "A"
    "B"
    "C"
    "D"
`

// roll goes back at each < and forward at each >, and returns the lines shown.
func roll(r *runner.Runner, moves string) string {
	var lines []string
	for _, move := range moves {
		if move == '<' {
			r.RollBack()
		} else {
			r.RollForward()
		}
		lines = append(lines, showing(r))
	}
	return strings.Join(lines, " ")
}

// renpy/renpy#4963 and #1718.
func TestRollbackAtTheFirstLineAndAcrossALoad(t *testing.T) {
	g := define(t, fourLines)
	r := start(g)
	same(t, "back at the first line", roll(r, "<"), "A")
	same(t, "back and forward", roll(playTo(t, r, "C"), "<<>>"), "B A B C")
	r = load(t, saved(t, r), g).Runner
	same(t, "after a load", roll(playTo(t, r, "D"), "<<>>"), "C B C D")
}

// renpy/renpy#2997 and #1198.
func TestADefaultAddedByAnUpdate(t *testing.T) {
	const v1 = "label start:\n    \"Gate.\"\n    \"Yard.\"\n    \"Hall.\"\n"
	data := saved(t, playTo(t, start(define(t, v1)), "Yard."))
	v2 := define(t, "default coins = 7\n"+strings.Replace(v1, "Hall.", "Coins: [coins]", 1))

	loaded := load(t, data, v2)
	same(t, "notices", loaded.Notices, nil)
	same(t, "straight on", rest(t, loaded.Runner), "Yard.|Coins: 7")

	r := load(t, data, v2).Runner
	roll(r, "<<<")
	same(t, "after rolling back", rest(t, r), "Gate.|Yard.|Coins: 7")

	r = load(t, saved(t, load(t, data, v2).Runner), v2).Runner
	roll(r, "<<<")
	same(t, "after another save", rest(t, r), "Gate.|Yard.|Coins: 7")
}

// renpy/renpy#4515 and inkle/inky#253.
func TestEditingAboveASave(t *testing.T) {
	v1 := define(t, `label start:
    menu:
        "Row":
            "The oars creek."
            "Land ahead."
    "Ashore."
`)
	v2 := define(t, `label start:
    "A new opening."
    menu:
        "Wait":
            pass
        "Row":
            "The oars creak."
            "Land ahead."
    "Ashore."
`)
	loaded := load(t, saved(t, playTo(t, start(v1), "Land ahead.")), v2)
	same(t, "notices", loaded.Notices, nil)
	same(t, "rollback", roll(loaded.Runner, "<<>>"), "The oars creak. menu Wait / Row The oars creak. Land ahead.")
	same(t, "below the edits", rest(t, loaded.Runner), "Land ahead.|Ashore.")

	loaded = load(t, saved(t, playTo(t, start(v1), "The oars creek.")), v2)
	same(t, "on the corrected line", rest(t, loaded.Runner), "The oars creak.|Land ahead.|Ashore.")
}
