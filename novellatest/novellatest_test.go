package novellatest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella"
	"github.com/novella-vn/novella/novellatest"
)

const story = `
achievement dawn "First light"
default bag = {"oil": [1, 2.5]}

label start:
    "{b}One.{/b}"
    pause
    with fade
    achieve dawn
    menu:
        "Stay":
            "Two."
        "Fail":
            $ 1 / 0
        "Loop":
            while True:
                pause 1
    return
`

func newGame() *novella.Game {
	g := novella.New("Test")
	g.AddScript("story.novella", story)
	return g
}

func TestAPlayerPassesOverPauses(t *testing.T) {
	p := novellatest.Start(t, newGame())
	p.Next()
	if got := fmt.Sprint(p.Choices(), p.Notices(), p.Var("bag")); got != "[Stay Fail Loop] [Achievement: First light] map[oil:[1 2.5]]" {
		t.Errorf("at the menu there is %s", got)
	}
	if !p.Back() || p.Line().Text != "One." || !strings.HasPrefix(p.Line().ID, "start_") {
		t.Errorf("going back led to %#v", p.Line())
	}
	if p.Back() {
		t.Error("it went back from the first line")
	}
}

func TestADamagedSaveChangesNothing(t *testing.T) {
	p := novellatest.Start(t, newGame())
	data, err := p.Save()
	if err != nil {
		t.Fatal(err)
	}
	p.Next()
	if err := p.Load(data[:len(data)/2]); err == nil || !slices.Contains(p.Choices(), "Stay") {
		t.Errorf("the error is %v, and the choices are %q", err, p.Choices())
	}
}

// failing is a test whose failure is expected.
type failing struct{ *testing.T }

func (failing) Fatalf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }

func TestFailuresSayWhereTheStoryIs(t *testing.T) {
	for want, play := range map[string]func(*novellatest.Player){
		`there is no choice "Stay": the story is at the line "One."`:      func(p *novellatest.Player) { p.Choose("Stay") },
		`no line to go on from: the story is at a menu of ["Stay" "Fail"`: func(p *novellatest.Player) { p.Next(); p.Next() },
		"there is nothing to type in: the story has ended": func(p *novellatest.Player) {
			p.Next()
			p.Choose("Stay")
			p.Next()
			p.Type("Pim")
		},
		`there is no button "Buy"`:        func(p *novellatest.Player) { p.Press("Buy") },
		"there is no button -1":           func(p *novellatest.Player) { p.PressAt(-1) },
		`there is no variable "gold"`:     func(p *novellatest.Player) { p.Var("gold") },
		"story.novella:14:15: error: ":    func(p *novellatest.Player) { p.Next(); p.Choose("Fail") },
		"is it a loop?":                   func(p *novellatest.Player) { p.Next(); p.Choose("Loop") },
		"does not load:\nthe game is nil": func(*novellatest.Player) { novellatest.Start(failing{t}, nil) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("the failure is %q, want %q", got, want)
				}
			}()
			play(novellatest.Start(failing{t}, newGame()))
		}()
	}
}
