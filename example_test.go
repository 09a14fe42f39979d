package novella_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/novella-vn/novella"
	"github.com/novella-vn/novella/novellatest"
)

// t stands in for the *testing.T that a test would have.
var t exampleT

type exampleT struct{}

func (exampleT) Helper()                           {}
func (exampleT) Cleanup(func())                    {}
func (exampleT) Fatalf(format string, args ...any) { log.Panicf(format, args...) }

func Example() {
	g := novella.New("The Lamp")
	g.Character("m", "Maud", novella.Named("color", "#f2c879"))
	g.Default("oil", 2)
	g.Label("start",
		novella.Scene("bg tower").With("fade"),
		novella.Say("m", "We have [oil] cans of oil."),
		novella.Menu(
			novella.Choice("Light the lamp",
				novella.Add("oil", -1),
				novella.Narrate("The beam swings out."),
			).If(novella.Var("oil").Gt(0)),
			novella.Choice("Wait", novella.Say("m", "In the dark, then.")),
		),
	)

	p := novellatest.Start(t, g) // A program would call window.Run(g, nil).
	fmt.Println(p.ReadOn())
	p.Choose("Light the lamp")
	fmt.Println(p.ReadOn(), p.Var("oil"))
	// Output:
	// [Maud: We have 2 cans of oil.]
	// [The beam swings out.] 1
}

func ExampleGame_AddFiles() {
	files := fstest.MapFS{ // Or an embed.FS, or os.DirFS(".").
		"game/story.novella": {Data: []byte("label start:\n    call greet('Pim')\n")},
	}
	g := novella.New("Mixed")
	g.AddFiles(files, "game")
	g.Label("greet(who)", novella.Narrate("Hello, [who]."))

	fmt.Println(novellatest.Start(t, g).Line())
	// Output: Hello, Pim.
}

func ExampleGame_Script() {
	g := novella.New("The Lamp")
	g.Default("oil", 2)
	g.Label("start",
		novella.If(novella.And(novella.Var("oil").Ge(1), novella.Not(novella.Visited("dawn"))),
			novella.Show("maud smile").At("left").With("dissolve"),
		).Else(
			novella.Narrate("Dark."),
		),
	)
	script, err := g.Script()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(script)
	// Output:
	// default oil = 2
	//
	// label start:
	//     if oil >= 1 and not visited("dawn"):
	//         show maud smile at left with dissolve
	//     else:
	//         "Dark."
	//     return
}

func ExampleGame_Lint() {
	g := novella.New("The Lamp")
	g.Label("start", novella.Call("dusk"), novella.Jump("dwan"))
	g.Label("dusk", novella.Narrate("The light goes."))
	g.Label("dawn", novella.Narrate("It comes back."))
	for _, problem := range g.Lint() {
		fmt.Println(problem.File, problem.Code)
	}
	// Output:
	// example_test.go unknown-label
	// example_test.go unreachable-label
	// example_test.go runs-off-end
}

func ExampleGame_AddScene() {
	g := novella.New("The Crossing")
	g.Default("brave", false)
	g.AddScene(novella.SceneDefinition{
		Name: "start", Background: "bg quay", Music: "tide.ogg",
		Lines: []novella.Statement{novella.Narrate("The sea is high.")},
		Ending: novella.Choose(
			novella.SceneChoice{Text: "Row out", Scene: "night", Effects: []novella.Statement{novella.Set("brave", true)}},
			novella.SceneChoice{Text: "Wait", Scene: "night"},
		),
	})
	g.AddScene(novella.SceneDefinition{Name: "night", Ending: novella.Branch("brave", "island", "inn")})
	g.AddScene(novella.SceneDefinition{Name: "inn", Background: "bg inn", Ending: novella.GoTo("start")})
	g.AddScene(novella.SceneDefinition{
		Name: "island", Background: "bg island",
		Lines:  []novella.Statement{novella.Narrate("The keel finds sand.")},
		Ending: novella.End(),
	})

	p := novellatest.Start(t, g)
	p.ReadOn()
	p.Choose("Row out")
	fmt.Println(p.Images(), p.Line())
	// Output: [bg island] The keel finds sand.
}

func ExampleGame_Condition() {
	g := novella.New("The Toll")
	g.Default("gold", 5)
	canPay := g.Condition("can_pay", func(v *novella.Vars) bool { return v.Int("gold") >= 2 })
	pay := g.Effect("pay", func(v *novella.Vars) { v.Set("gold", v.Int("gold")-2) })
	g.Label("start", novella.While(canPay, pay, novella.Narrate("[gold] left.")))

	fmt.Println(novellatest.Start(t, g).ReadOn())
	// Output: [3 left. 1 left.]
}

func ExampleGame_Command() {
	g := novella.New("The Fare")
	g.Command("fare(miles, rate=3)", func(v *novella.Vars) (any, error) {
		return v.Int("miles") * v.Int("rate"), nil
	})
	g.AddScript("story.novella", `
label start:
    run fare(4)
    "That will be [_return]."
`)

	fmt.Println(novellatest.Start(t, g).Line())
	// Output: That will be 12.
}

func ExampleGame_Screen() {
	g := novella.New("The Stall")
	g.Default("gold", 3)
	g.Screen("stall(price)", func(v *novella.Vars) novella.Element {
		buy := func(v *novella.Vars) { v.Set("gold", v.Int("gold")-v.Int("price")) }
		return novella.Frame(novella.VBox(
			novella.Text("You have [gold]."),
			novella.Button("Buy tea").Do(buy).Set("sensitive", v.Int("gold") >= v.Int("price")),
			novella.Button("Leave").Return(true),
		)).Set("align", []float64{0.5, 0.5})
	})
	g.Label("start", novella.CallScreen("stall", 2))

	p := novellatest.Start(t, g)
	p.Press("Buy tea")
	fmt.Println(p.ScreenText(), p.Buttons())
	// Output: [You have 1.] [Leave]
}

func ExampleGame_Live() {
	g := novella.New("The Gate")
	g.Character("w", "Warden")
	g.Live(func(l *novella.Live) {
		l.Scene("bg gate")
		name := l.Input("Who goes there?", "Ash")
		if l.Menu("Friend or foe?", "Friend", "Foe") == 0 {
			l.Say("w", "Pass, "+novella.Escape(name)+".")
		}
	})

	p := novellatest.Start(t, g)
	p.Type("Pim")
	p.Choose("Friend")
	_, err := p.Save()
	fmt.Println(p.ReadOn(), err)
	// Output: [Warden: Pass, Pim.] the game cannot be saved here
}
