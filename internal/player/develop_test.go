package player

import (
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/runner"
)

const draft = `
default coins = 1
label start:
    "One."
    "You have [coins]."
label cellar:
    "Dark."
`

func develop(t *testing.T, script *string) *rig {
	t.Helper()
	return begin(t, *script, func(o *Options) {
		o.Reload = func() (*runner.Game, diag.List) {
			return game.FromScripts(map[string]string{"script.novella": "define config.text_speed = 0\n" + *script})
		}
	})
}

func TestConsole(t *testing.T) {
	r := develop(t, new(draft))
	r.keys(input.Space)
	r.shift("o")
	for _, c := range [][2]string{
		{"coins + 2", "3"}, {"coins = 7", ""}, {"coins", "7"}, {"coin", "NameError"}, {"1 +", "expected"}, {"jump celar", "cellar"},
	} {
		r.enter(c[0])
		if got := r.console.log[len(r.console.log)-1].Text("result", ""); !strings.Contains(got, c[1]) || c[1] == "" && got != "" {
			t.Errorf("%s gives %q, want %q", c[0], got, c[1])
		}
	}
	r.wantLine("You have 7.")
	r.keys(input.Up, input.Backspace, input.Backspace)
	r.enter("lar")
	if r.wantLine("Dark."); r.shows(consoleScreen) || len(r.warnings) > 0 {
		t.Errorf("screens %v, warnings %q", r.Status().Screens, r.warnings)
	}
}

func TestPlayersHaveNoConsole(t *testing.T) {
	r := begin(t, draft)
	r.shift("o")
	if r.shift("r"); r.shows(consoleScreen) || r.Status().Note != "" {
		t.Errorf("screens %v, note %q", r.Status().Screens, r.Status().Note)
	}
}

func TestReloadStaysOnTheLine(t *testing.T) {
	script := draft
	r := develop(t, &script)
	r.keys(input.Space)

	script = draft + "    jump\n"
	r.shift("r")
	r.wantScreen("novella_reload_errors")
	r.wantLine("You have 1.")

	script = strings.NewReplacer(`"One."`, "\"Zero.\"\n    \"One.\"", "You have", "You own").Replace(draft)
	r.shift("r")
	if r.wantLine("You own 1."); r.shows("novella_reload_errors") {
		t.Error("the errors stay after they are mended")
	}
	r.keys(input.PageUp)
	r.wantLine("One.")
}

func TestReloadTellsTheWindowOfANewSize(t *testing.T) {
	script := draft
	r := develop(t, &script)
	script += "define config.width = 1920\ndefine config.height = 1080\n"
	r.shift("r")
	if got := r.frame.Stage; got.W != 1920 || got.H != 1080 {
		t.Errorf("the stage is %v", got)
	}
}

func TestReloadShowsAFaultOfAWholeFile(t *testing.T) {
	for _, broken := range []string{strings.Replace(draft, "label start", "label begin", 1), draft + "\x00"} {
		script := draft
		r := develop(t, &script)
		script = broken
		r.shift("r")
		r.wantScreen("novella_reload_errors")
	}
}

func TestReloadRunsAMendedStatement(t *testing.T) {
	script := "label start:\n    \"One.\"\n    $ x = 1 / 0\n    \"Two.\"\n"
	r := develop(t, &script)
	r.keys(input.Space)
	r.wantScreen(errorScreen)
	script = strings.Replace(script, "/ 0", "/ 1", 1)
	r.shift("r")
	r.keys(input.Space)
	r.wantLine("Two.")
}
