package novella_test

import (
	"fmt"
	"testing"

	. "github.com/novella-vn/novella" //nolint:revive,staticcheck // The stories would be twice as wide.
	"github.com/novella-vn/novella/novellatest"
)

func shopGame() *Game {
	g := starting(CallScreen("shop", "Bo"), Narrate("[_return]: [gold] left."))
	g.Default("gold", 5)
	g.Screen("shop(keeper, price=2)", func(v *Vars) Element {
		buy := Button("Buy").Set("sensitive", v.Int("gold") >= v.Int("price")).
			Do(func(v *Vars) { v.Set("gold", v.Int("gold")-v.Int("price")) }).
			Action(`Notify("Sold.")`)
		return Frame(VBox(
			Text("[keeper]'s shop"), Element{}, Text(fmt.Sprint(v.Int("gold"), " gold")),
			NewElement("grid", 2, 1).Add(buy, Button("Leave").Return("left")),
			NewElement("timer", 5).Return("closed"),
		))
	}).Modal().ZOrder(2).Tag("place")
	return g
}

func TestAGoScreenSavesAndRollsBack(t *testing.T) {
	p := novellatest.Start(t, shopGame())
	equal(t, "the screens", p.Screens(), []string{"shop"})
	equal(t, "the buttons", p.Buttons(), []string{"Buy", "Leave", "timer 5"})
	p.Press("Buy")
	p.Press("Buy")
	equal(t, "the notices", p.Notices(), []string{"Sold.", "Sold."})
	equal(t, "the buttons of the poor", p.Buttons(), []string{"Leave", "timer 5"})
	p.Back()
	data, err := p.Save()
	if err != nil {
		t.Fatal(err)
	}
	p = novellatest.Start(t, shopGame())
	if err := p.Load(data); err != nil {
		t.Fatal(err)
	}
	equal(t, "the text", p.ScreenText(), []string{"Bo's shop", "3 gold"})
	p.Press("Leave")
	equal(t, "the line", p.Line().Text, "left: 3 left.")
	equal(t, "the problems", shopGame().Lint(), nil)
	contains(t, printed(t, shopGame()), "# The screen shop(keeper, price=2) is written in Go.")
}

func TestAScriptUsesAGoScreen(t *testing.T) {
	g := scripted(`
default name = ""
screen form():
    use field("Name?")
label start:
    call screen form
    "Hello, [name]."
`)
	g.Screen("field(prompt)", func(v *Vars) Element {
		return HBox(Image("black"), Text(v.String("prompt")), NewElement("input").Set("value", Expr(`VariableInputValue("name", returnable=True)`)))
	})
	p := novellatest.Start(t, g)
	equal(t, "the text", p.ScreenText(), []string{"Name?"})
	p.Type("Pim")
	equal(t, "the line", p.Line().Text, "Hello, Pim.")
}

func TestWrongElementsNameTheirGoLine(t *testing.T) {
	for _, c := range []struct {
		element  Element
		at, want string
	}{
		{NewElement("vbxo"), thisLine(), `no element "vbxo"; did you mean "vbox"?`},
		{NewElement("grid", 2), thisLine(), "the number of rows"},
		{Text("A").Add(Text("B")), thisLine(), "cannot hold other elements"},
		{Text("A").Set("colour", "#fff"), thisLine(), `no property "colour"; did you mean "color"?`},
		{Text("A").Return(1), thisLine(), `no property "action"`},
		{Text("A").Set("size", t), thisLine(), "no value for a *testing.T"},
		{Button("A").Action("Jmup('a')"), thisLine(), "Did you mean: 'Jump'?"},
		{Button("A").Do(nil), thisLine(), "is nil"},
	} {
		g := starting(CallScreen("s"))
		g.Screen("s", func(*Vars) Element { return VBox(c.element) })
		contains(t, failure(t, g, readOn), c.at+" error: ", c.want)
	}
}
