package novella_test

import (
	"errors"
	"fmt"
	"testing"

	. "github.com/novella-vn/novella" //nolint:revive,staticcheck // The stories would be twice as wide.
	"github.com/novella-vn/novella/novellatest"
)

func tollGame() *Game {
	g := New("Test")
	g.Default("gold", 5)
	g.Default("bag", []string{})
	canPay := g.Condition("can_pay", func(v *Vars) bool { return v.Int("gold") >= 3 })
	pay := g.Effect("pay", func(v *Vars) {
		v.Set("gold", v.Int("gold")-3)
		v.Set("bag", append(v.Get("bag").([]any), v.Eval("random(1, 1000000)")))
	})
	g.Label("start", Menu(
		Choice("Pay", pay, Narrate("[gold] left."), Jump("start")).If(canPay),
		Choice("Leave", If("gold < 5", Narrate("Poorer.")), Return()),
	))
	return g
}

func TestGoFunctionsSaveAndRollBack(t *testing.T) {
	p := novellatest.Start(t, tollGame())
	p.Choose("Pay")
	drawn := p.Var("bag")
	equal(t, "rolling back", p.Back(), true)
	equal(t, "the gold", p.Var("gold"), any(5))
	p.Choose("Pay")
	equal(t, "the second draw", p.Var("bag"), drawn)
	data, err := p.Save()
	if err != nil {
		t.Fatal(err)
	}
	p = novellatest.StartSeeded(t, tollGame(), 2)
	if err := p.Load(data); err != nil {
		t.Fatal(err)
	}
	equal(t, "the lines", texts(p.ReadOn()), []string{"2 left."})
	equal(t, "the choices", p.Choices(), []string{"Leave"})
	equal(t, "the loaded draw", p.Var("bag"), drawn)
}

func TestLintAllowsForGoAndNeverRunsIt(t *testing.T) {
	equal(t, "the problems", tollGame().Lint(), nil)

	g := New("Test")
	g.Screen("map", func(*Vars) Element { t.Error("a layout ran"); return Element{} })
	g.Label("start", If(g.Condition("a", func(*Vars) bool { t.Error("a condition ran"); return true }), CallScreen("map")), Return())
	g.Label("quay", Narrate("[tide]"))
	problems := g.Lint()
	if len(problems) != 1 {
		t.Fatalf("the problems are %q", problems)
	}
	contains(t, problems[0].String(), `warning: unless Go code does, nothing defines or sets "tide"`)
}

func TestCommands(t *testing.T) {
	g := scripted("label start:\n    run describe(2, unit='oar')\n    \"[_return]\"\n    jump built\n")
	g.Label("built", Run("describe", 0.5), Narrate("[_return] [persistent.calls]"))
	g.Default("persistent.calls", 0)
	g.Command("describe(count, unit='rope', loud=False)", func(v *Vars) (any, error) {
		v.Set("persistent.calls", v.Int("persistent.calls")+1)
		return fmt.Sprint(v.Float("count"), " ", v.String("unit"), " ", v.Bool("loud")), nil
	})
	equal(t, "the lines", texts(novellatest.Start(t, g).ReadOn()), []string{"2 oar false", "0.5 rope false 2"})
}

func TestFailuresInGoAreStoryErrors(t *testing.T) {
	var none map[string]int
	var kept *Vars
	for _, c := range []struct {
		code     func(*Vars)
		at, want string
	}{
		{func(*Vars) { panic("boom") }, thisLine(), "panic: boom"},
		{func(*Vars) { none["a"] = 1 }, thisLine(), "panic: assignment to entry in nil map"}, //nolint:staticcheck // That is the test.
		{func(v *Vars) { v.Int("nmae") }, thisLine(), "Did you mean: 'name'?"},
		{func(v *Vars) { v.Int("name") }, thisLine(), "name is 'Ash', not a whole number"},
		{func(v *Vars) { v.Set("a", t) }, thisLine(), "no value for a *testing.T"},
		{func(v *Vars) { v.Eval("1 +") }, thisLine(), `in the expression "1 +"`},
		{func(v *Vars) { v.Eval("(lambda a: a.append(a) or a)([])") }, thisLine(), "nested more than"},
		{func(*Vars) { kept.Get("name") }, thisLine(), "used outside the function"},
	} {
		for _, install := range []func(g *Game) Statement{
			func(g *Game) Statement { return g.Effect("f", c.code) },
			func(g *Game) Statement { return If(g.Condition("f", func(v *Vars) bool { c.code(v); return true })) },
			func(g *Game) Statement {
				g.Command("f", func(v *Vars) (any, error) { c.code(v); return nil, nil })
				return Run("f")
			},
			func(g *Game) Statement {
				g.Screen("f", func(v *Vars) Element { c.code(v); return Element{} })
				return CallScreen("f")
			},
			func(g *Game) Statement {
				g.Screen("f", func(*Vars) Element { return Button("Go").Do(c.code) })
				return CallScreen("f")
			},
		} {
			g := New("Test")
			g.Default("name", "Ash")
			g.Label("start", g.Effect("keep", func(v *Vars) { kept = v }), install(g))
			contains(t, failure(t, g, func(p *novellatest.Player) { p.Press("Go") }), "failed:\n"+c.at+" error: ", c.want)
		}
	}
}

func TestFailingCommandsNameTheirStatement(t *testing.T) {
	for _, c := range []struct {
		run      Statement
		at, want string
	}{
		{Run("fail", 1), thisLine(), `the command "fail" failed: no luck`},
		{Run("fail"), thisLine(), "fail() missing"},
		{Run("odd"), thisLine(), "no value for a chan int"},
		{Run("fial"), thisLine(), `did you mean "fail"?`},
	} {
		g := starting(c.run)
		g.Command("fail(n)", func(*Vars) (any, error) { return nil, errors.New("no luck") })
		g.Command("odd", func(*Vars) (any, error) { return make(chan int), nil })
		contains(t, failure(t, g, readOn), c.at+" error: ", c.want)
	}
}

func TestAConditionOnlyReads(t *testing.T) {
	g := New("Test")
	g.Label("start", If(g.Condition("a", func(v *Vars) bool { v.Set("n", 1); return true })))
	contains(t, failure(t, g, readOn), "a condition cannot set n")
}
