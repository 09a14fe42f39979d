package trace

import (
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/game"
)

func TestObjectsPlayThreeWays(t *testing.T) {
	g, faults := game.FromScripts(map[string]string{
		"a.nml": `<Prefab name="Hall"><Layer name="Hud" global="true"><Group name="Clock"/></Layer>
			<Set name="Box" transition="1">
			  <State name="shut"><Button text="Open" action="Function(set_object, 'Box', state='open', x=5)"/></State>
			  <State name="open"><Button text="Take" action="Return('gem')"/></State>
			</Set></Prefab>`,
		"a.novella": "label start:\n    scene Hall\n    \"A box.\"\n    call screen Hall\n    \"Open.\"\n    scene black\n" +
			"    \"[_return] [get_object('Box', 'x')] [get_object('Box', 'state')]\"",
	})
	if len(faults) > 0 {
		t.Fatal(faults.Report())
	}
	var got []string
	for _, r := range threeWays(t, g, Options{}) {
		if r.Line != nil {
			got = append(got, r.Text+" "+strings.Join(r.Images, "/"))
		} else if r.Choice != nil {
			got = append(got, r.Choices...)
		}
	}
	if want := "A box. Clock/Box, Open, Take, Open. Clock/Box open, gem 5.0 open Clock/black"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %q", strings.Join(got, ", "), want)
	}
}
