// Embedded is a small game that builds to one file: its script and pictures are
// inside the program, and its puzzle is written in Go.
package main

import (
	"embed"
	"log"
	"slices"
	"strconv"

	"github.com/novella-vn/novella"
	"github.com/novella-vn/novella/window"
)

//go:embed game
var files embed.FS

var (
	dials  = []string{"left_dial", "middle_dial", "right_dial"}
	number = []int{4, 1, 7}
)

func main() {
	if err := window.Run(newGame(), nil); err != nil {
		log.Fatal(err)
	}
}

func newGame() *novella.Game {
	g := novella.New("The Safe")
	g.AddFiles(files, "game")
	for _, dial := range dials {
		g.Default(dial, 0)
	}
	g.Screen("safe", safe).Modal()
	unlocked := g.Condition("unlocked", func(v *novella.Vars) bool {
		return slices.EqualFunc(dials, number, func(dial string, digit int) bool { return v.Int(dial) == digit })
	})
	g.Label("crack",
		novella.CallScreen("safe"),
		novella.If(unlocked, novella.Jump("opened")),
		novella.Menu(
			novella.Choice("Try again", novella.Jump("crack")),
			novella.Choice("Leave it shut", novella.Say("o", "Keep your secret, then."), novella.Return()),
		).Caption(novella.Say("o", "It won't budge.")),
	)
	return g
}

// safe lays out a button for each dial. The dials are story variables, so they
// are saved and rolled back with everything else.
func safe(v *novella.Vars) novella.Element {
	row := novella.HBox().Set("spacing", 24).Set("xalign", 0.5)
	for _, dial := range dials {
		turn := func(v *novella.Vars) { v.Set(dial, (v.Int(dial)+1)%10) }
		row = row.Add(novella.Button(strconv.Itoa(v.Int(dial))).Do(turn).Set("text_size", 72))
	}
	return novella.Frame(
		novella.VBox(
			novella.Text("Panes, moons, nights").Set("xalign", 0.5),
			row,
			novella.Button("Pull the handle").Return(true).Set("xalign", 0.5),
		).Set("spacing", 16),
	).Set("align", []float64{0.5, 0.45}).Set("padding", []int{40, 28})
}
