package python_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/save"
)

func folderWith(t *testing.T, script string, files map[string]string) string {
	t.Helper()
	dir := folder(t, script)
	for name, text := range files {
		need.Write(t, filepath.Join(dir, name), text)
	}
	return dir
}

func openWith(t *testing.T, script string, files map[string]string) *runner.Game {
	t.Helper()
	need.Program(t, "python3")
	g, faults := game.Open(folderWith(t, script, files), game.AllowCPython(true))
	if g == nil {
		t.Fatal(faults.Report())
	}
	return g
}

var shop = map[string]string{
	"shop/__init__.py": "from .till import Till\nfrom . import random\n",
	"shop/random.py":   "price = 3\n",
	"shop/till.py": "\ufeff" + strings.ReplaceAll(`import renpy, store
from money.coins import name

class Till:
    def __init__(self):
        self.takings = 0

    def ring(self, price):
        try:
            renpy.say(None, "Ting.")
        except:
            store.paid = "caught"
        self.takings += price
        store.paid = f"{self.takings} {name}"

def audit():
    return 1 / 0
`, "\n", "\r\n"),
	"python-packages/money/coins.py": "name = 'groats'\n",
	"notes/unrelated.py":             "\xff not even text",
}

const shopping = `init python:
    import shop
default paid = ""
label start:
    $ till = shop.Till()
    $ till.ring(shop.random.price)
    "Paid [paid]."
    $ till.ring(2)
    "Paid [paid]."
    $ shop.till.audit()
`

func TestAGameImportsItsOwnFiles(t *testing.T) {
	t.Parallel()
	r := start(openWith(t, shopping, shop))
	next(t, r, "Paid 3 groats.")
	loaded, err := save.Decode(saved(t, r), openWith(t, shopping, shop), runner.NewPersistent())
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range []*runner.Runner{r, loaded.Runner} {
		next(t, r, "Ting.")
		next(t, r, "Paid 5 groats.")
		next(t, r, "shop/till.py:17:5: error: ZeroDivisionError")
	}
}

func TestOnlyImportedFilesAreRead(t *testing.T) {
	g, faults := game.Inspect(folderWith(t, "define config.python = True\n"+shopping, shop))
	if len(faults) > 0 {
		t.Fatal(faults.Report())
	}
	var read []string
	for _, module := range g.PythonModules {
		read = append(read, module.Name)
	}
	slices.Sort(read)
	if want := []string{"python-packages/money/coins.py", "shop/__init__.py", "shop/random.py", "shop/till.py"}; !slices.Equal(read, want) {
		t.Errorf("read %v, want %v", read, want)
	}
}

func TestAFaultyFileIsNamed(t *testing.T) {
	t.Parallel()
	need.Program(t, "python3")
	for text, want := range map[string]string{"x = 1\ny = = 2\n": "shop.py:2:1: SyntaxError", "x = '\xe9'\n": "shop.py:1:"} {
		_, faults := game.Open(folderWith(t, shopping, map[string]string{"shop.py": text}), game.AllowCPython(true))
		if len(faults) != 1 || !strings.HasPrefix(faults[0].Error(), want) {
			t.Errorf("%q gives:\n%s", text, faults.Report())
		}
	}
}

func TestAClassImportedInPlayIsNotSaved(t *testing.T) {
	t.Parallel()
	r := start(openWith(t, "label start:\n    'One'\n    python:\n        import shop\n        till = shop.Till()\n", shop))
	next(t, r, "'till' holds a Till object, which cannot be saved")
}

const stall = `import _thread
stock, sold = ["fig", "pear", "plum"], 0
_lock, _calls = None, 0

class Stall:
    opened = 0

def sell():
    global sold, last, _lock, _calls
    _lock, _calls = _thread.allocate_lock(), _calls + 1
    sold, last = sold + 1, stock.pop()
    Stall.opened += 1
    return f"{last} {globals()['sold']} {len(stock)} {Stall.opened}"
`

const selling = `define config.python = True
init python:
    from stall import sell
    import stall
label start:
    $ said = sell()
    "[said]"
    $ stall.sold += 10
    $ said = sell()
    "[said] [stall.last]"
    $ said = sell()
    "[said]"
`

func TestAModulesVariablesAreSavedAndRolledBack(t *testing.T) {
	t.Parallel()
	need.Program(t, "python3")
	openStall := func(module string) *runner.Game {
		g, faults := game.Open(need.Folder(t, map[string]string{"a.novella": selling, "stall.py": module}))
		if g == nil {
			t.Fatal(faults.Report())
		}
		return g
	}
	r := start(openStall(stall))
	next(t, r, "pear 12 1 2 pear")
	data := saved(t, r)
	r.RollBack()
	next(t, r, "pear 12 1 2 pear")
	r.Game().StopCPython()
	next(t, r, "fig 13 0 3")
	if got := showing(start(r.Game())); got != "plum 1 2 1" {
		t.Errorf("a new game begins with %s", got)
	}
	updated := strings.Replace(stall, `"{last}`, `"{sign}{last}`, 1) + "sign = 'ripe '\n"
	loaded, err := save.Decode(data, openStall(updated), runner.NewPersistent())
	if err != nil {
		t.Fatal(err)
	}
	next(t, loaded.Runner, "ripe fig 13 0 3")
}

func TestARenPyProjectsModulesAreNotRolledBack(t *testing.T) {
	t.Parallel()
	r := start(openWith(t, selling, map[string]string{"stall.py": stall}))
	next(t, r, "pear 12 1")
	r.RollBack()
	next(t, r, "fig 23 0")
}

func TestAModuleReachesTheStoryByEachOfItsNames(t *testing.T) {
	t.Parallel()
	r := start(openWith(t, "init python:\n    import m\ndefault n = 4\nlabel start:\n    'One'\n    $ m.f()\n", map[string]string{
		"m.py": "import renpy.exports as renpy\nimport renpy.store as store\nimport renpy.config as config\n" +
			"def f(): renpy.say(None, f'{store.n} {config.python_timeout > 0}')\n",
	}))
	next(t, r, "4 True")
}

func TestAFaultIsPlacedWhateverEndsTheLines(t *testing.T) {
	t.Parallel()
	for _, end := range []string{"\n", "\r\n", "\r"} {
		next(t, start(open(t, strings.ReplaceAll(purse+"label start:\n    'One'\n    python:\n        x = 1\n        1 / 0\n", "\n", end))), "a.rpy:15:9: error: Zero")
	}
}

func TestStoppingPythonIsNotReportedAsACrash(t *testing.T) {
	t.Parallel()
	need.Program(t, "python3")
	begun := filepath.Join(t.TempDir(), "begun")
	g, faults := game.Open(need.Folder(t, map[string]string{
		"a.novella": "define config.python = True\ninit python:\n    import spin\nlabel start:\n    $ spin.forever()\n",
		"spin.py":   fmt.Sprintf("def forever():\n    open(%q, 'w').close()\n    while True:\n        pass\n", begun),
	}))
	if g == nil {
		t.Fatal(faults.Report())
	}
	go func() {
		for _, err := os.Stat(begun); err != nil && t.Context().Err() == nil; _, err = os.Stat(begun) {
			time.Sleep(time.Millisecond)
		}
		g.StopCPython()
	}()
	if got := showing(start(g)); !strings.Contains(got, "was stopped before it had finished") {
		t.Errorf("got %s", got)
	}
}

func TestABlockOpensTheGamesFiles(t *testing.T) {
	t.Parallel()
	r := start(openWith(t, `init python:
    import json
    source = renpy.open_file("data/tides.json", "utf-8")
    tides = json.load(source)
label start:
    "One"
    $ size = len(renpy.file("data/tides.json").read())
    "[tides['high']] [size]"
    $ renpy.open_file("../outside.txt")
`, map[string]string{"data/tides.json": `{"high": "é"}`}))
	next(t, r, "é 14")
	next(t, r, `FileNotFoundError: the game has no file "../outside.txt"`)
}

func TestAGeneratorOfItsOwn(t *testing.T) {
	t.Parallel()
	g := open(t, `label start:
    "One"
    $ dice = renpy.random.Random(seed=5)
    $ same = dice.random() == renpy.random.Random(5).random()
    "[same]"
    $ drawn = renpy.random.Random().random()
    "[drawn]"
`)
	var drawn [2]string
	for i := range drawn {
		r := start(g)
		next(t, r, "True")
		next(t, r, "0.")
		drawn[i] = showing(r)
	}
	if drawn[0] != drawn[1] {
		t.Errorf("one seed of the story gives %v", drawn)
	}
}
