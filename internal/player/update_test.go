package player

import (
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/value"
)

func beginScripted(t *testing.T, code string) *rig {
	t.Helper()
	g, faults := game.FromScripts(map[string]string{
		"a.nml": `<Image name="Lamp" texture="null" size="40,40"/>`, "a.as": code,
		"a.novella": "define config.text_speed = 0\nlabel start:\n  \"One.\"\n  show Lamp\n  \"Two.\"\n  \"Three.\"\nlabel late:\n  \"Late.\"\n",
	})
	if g == nil {
		t.Fatal(faults.Report())
	}
	r := openGame(t, g)
	r.press("Start")
	r.pass(time.Second)
	return r
}

func TestUpdatesRunAtAFixedRateWhileOnShow(t *testing.T) {
	r := beginScripted(t, `event Lamp.OnUpdate { if (++$ticks == 100) Jump("late"); }`)
	if ticks := r.variable("ticks"); ticks != value.Int(0) || r.frame.Rest < time.Second/10 {
		t.Errorf("with no handler on show there were %v ticks, and a rest of %v", ticks, r.frame.Rest)
	}
	r.keys(input.Enter)
	r.pass(time.Second)
	if ticks := r.variable("ticks"); ticks != value.Int(60) || r.frame.Rest > updateTime {
		t.Errorf("a second gave %v ticks, and a rest of %v", ticks, r.frame.Rest)
	}
	r.keys(input.Escape)
	paused := r.variable("ticks")
	if r.pass(time.Second); r.variable("ticks") != paused {
		t.Error("ticks went on under the game menu")
	}
	r.keys(input.Escape)
	if r.pass(2 * time.Second); r.Status().Interaction.Line.Text != "Late." {
		t.Errorf("the handler did not jump: %q", r.Status().Interaction.Line.Text)
	}
}

func TestAFailedUpdateLetsThePlayerGoOn(t *testing.T) {
	r := beginScripted(t, "event Lamp.OnUpdate {\n$ticks = 1 / $ticks; }")
	r.keys(input.Enter)
	if r.pass(time.Second); !strings.Contains(r.Status().Message, "by zero") || r.Status().Interaction.Fault.Span.Position().String() != "a.as:2:10" {
		t.Fatalf("the error is %q", r.Status().Message)
	}
	r.press("Ignore")
	if r.pass(time.Second); r.Status().Message != "" || r.Status().Interaction.Line.Text != "Three." {
		t.Errorf("after ignoring it: %+v", r.Status())
	}
}
