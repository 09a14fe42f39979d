package python_test

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/python"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/save"
	"github.com/novella-vn/novella/internal/value"
)

// More stories run on CPython in internal/trace/testdata/stories/cpython.txt.

const purse = `init python:
    import os
    class Purse:
        minted = []
        def __init__(self):
            self.coins = 1
        def add(self):
            self.coins += 1
            Purse.minted.append(self.coins)
default purse = Purse()
`

func folder(t testing.TB, script string) string {
	t.Helper()
	return need.Folder(t, map[string]string{"a.rpy": script})
}

func open(t testing.TB, script string) *runner.Game {
	t.Helper()
	need.Program(t, "python3")
	g, faults := game.Open(folder(t, script), game.AllowCPython(true))
	if g == nil {
		t.Fatal(faults.Report())
	}
	return g
}

func start(g *runner.Game) *runner.Runner {
	r := runner.New(g, runner.NewPersistent(), 1)
	r.Start("start")
	return r
}

func showing(r *runner.Runner) string {
	if in := r.Interaction(); in.Fault != nil {
		return in.Fault.Report()
	} else if in.Line != nil {
		return in.Line.Text
	}
	return ""
}

func next(t *testing.T, r *runner.Runner, want string) {
	t.Helper()
	if err := r.Answer(value.None); err != nil {
		t.Fatal(err)
	}
	if got := showing(r); !strings.Contains(got, want) {
		t.Fatalf("got %s\nwant %s", got, want)
	}
}

func saved(t *testing.T, r *runner.Runner) []byte {
	t.Helper()
	snapshot, err := save.Take(r, time.Time{}, 0)
	if err != nil {
		t.Fatal(err)
	}
	data, err := save.Encode(snapshot)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestOneMessageBeforePlay(t *testing.T) {
	const script = purse + "label start:\n    pass\n"
	for name, c := range map[string]struct {
		script, path, want string
		options            []game.Option
	}{
		"not opted in": {script, os.Getenv("PATH"), "a.rpy:2:12: the module 'os' needs CPython", nil},
		"no Python":    {"define config.python = True\n" + script, t.TempDir(), "there is no python3 or python", nil},
		"wrong Python": {script, "", "nowhere does not run as Python", []game.Option{game.AllowCPython(true), game.Interpreter("nowhere")}},
		"in a screen":  {"screen s:\n    $ import os\nlabel start:\n    pass", "", "--python", nil},
		"a built-in":   {"label start:\n    $ open('x')", "", "'open' needs CPython", nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("PATH", c.path)
			t.Setenv("NOVELLA_PYTHON", "")
			g, faults := game.Open(folder(t, c.script), c.options...)
			if g != nil || len(faults) != 1 || !strings.Contains(faults[0].Error(), c.want) {
				t.Errorf("want one message with %q, got:\n%s", c.want, faults.Report())
			}
		})
	}
}

func TestCPythonStartsOnlyWhenItIsNeeded(t *testing.T) {
	defer func(start func(string) (python.Transport, error)) { python.Start = start }(python.Start)
	python.Start = func(string) (python.Transport, error) {
		t.Error("CPython was started")
		return nil, os.ErrInvalid
	}
	const optIn = "define config.python = True\nlabel start:\n    pass\n"
	if g, faults := game.Inspect(folder(t, optIn+purse)); len(faults) > 0 || !g.UsesCPython() {
		t.Errorf("inspecting:\n%s", faults.Report())
	}
	if g, faults := game.Open(folder(t, optIn+"init python:\n    import math\n    def open(): pass\n    open()")); g == nil || g.UsesCPython() {
		t.Errorf("a game that fits the built-in evaluator:\n%s", faults.Report())
	}
}

func TestErrorsNameTheirLines(t *testing.T) {
	t.Parallel()
	const script = "init python:\n    import os\n    def a():\n\n        b()\n    def b():\n        os.nothing\nlabel start:\n    'One'\n    $ a()\n"
	for _, text := range []string{script, "\ufeff" + strings.ReplaceAll(script, "\n", "\r\n")} {
		r := start(open(t, text))
		next(t, r, "a.rpy:7:9: error: AttributeError")
		if notes := r.Interaction().Fault.Notes; len(notes) == 0 || notes[0].Span.Content() != "b()" {
			t.Errorf("the caller is missing:\n%s", showing(r))
		}
	}
	_, faults := game.Open(folder(t, "label start:\n    python:\n        class A:\n            x = = 1\n"), game.AllowCPython(true))
	if len(faults) != 1 || !strings.HasPrefix(faults[0].Error(), "a.rpy:4:13: SyntaxError") {
		t.Errorf("a syntax error in a label:\n%s", faults.Report())
	}
}

const counting = purse + `label start:
    python:
        def twice(n=2):
            return n * purse.coins
    $ purse.add()
    "First [purse.coins]."
    $ purse.add()
    "Then [twice()] [Purse.minted]."
`

func TestASaveLoadsInAnotherRun(t *testing.T) {
	t.Parallel()
	data := saved(t, start(open(t, counting)))
	edited := strings.NewReplacer("+= 1", "+= 10", "n * purse", "-n * purse").Replace(counting)
	loaded, err := save.Decode(data, open(t, edited), runner.NewPersistent())
	if err != nil {
		t.Fatal(err)
	}
	next(t, loaded.Runner, "Then -24 [2, 12].")
}

func TestASaveMayNameOnlyAllowedTypes(t *testing.T) {
	t.Parallel()
	g, marker := open(t, counting), filepath.Join(t.TempDir(), "ran")
	data := saved(t, start(g))
	for pickle, want := range map[string]string{
		"cos\nmkdir\n(V" + marker + "\ntR.":               "os.mkdir is not among the types",
		"(V" + marker + "\nios\nmkdir\n.":                 "os.mkdir is not among the types",
		"cbuiltins\nopen\n(V" + marker + "\nVw\ntR.":      "builtins.open is not among the types",
		"ccollections\ndeque.__init__.__globals__\n.":     "is not among the types",
		"\x80\x04\x8c\x05store\x8c\x02os\x93.":            "store.os is not among the types",
		"\x80\x04\x8c\x02osQ.":                            "os is not a class",
		"\x80\x04K\x00Q)R.":                               "not callable", // It calls one of its parts.
		"\x80\x04\x8c\x05PurseQN}\x8c\x03addK\x01s\x86b.": "refused",      // It changes a class.
		"\x80\x04": "refused",
	} {
		field := `"_python":"` + base64.StdEncoding.EncodeToString([]byte(pickle)) + `"`
		changed := regexp.MustCompile(`"_python":\s*"[^"]*"`).ReplaceAllLiteral(data, []byte(field))
		if _, err := save.Decode(changed, g, runner.NewPersistent()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", pickle, err, want)
		}
	}
	if _, err := os.Stat(marker); err == nil {
		t.Error("a pickle was run")
	}
	plain := open(t, "label start:\n    'First'\n")
	if _, err := save.Decode(data, plain, runner.NewPersistent()); err == nil || !strings.Contains(err.Error(), "does not use CPython") {
		t.Errorf("in a game without CPython: %v", err)
	}
}

func TestNoGameWritesASaveThatItCannotLoad(t *testing.T) {
	t.Parallel()
	r := start(open(t, purse+`init python:
    import pathlib
label start:
    "One"
    python:
        where = [pathlib.PurePath("a")]
    "Two"
    $ purse.entries = os.scandir
`))
	next(t, r, "'where' holds a Pure")
	r.Ignore()
	next(t, r, "'entries' cannot hold a builtin_function_or_method object")
}

// alive reports whether a process exists. One that has not been reaped does.
func alive(t *testing.T, pid string) bool {
	t.Helper()
	if _, err := strconv.Atoi(pid); err != nil {
		t.Fatal(err)
	}
	_, err := os.Stat("/proc/" + pid)
	return err == nil
}

func TestALostWorkerCostsNothing(t *testing.T) {
	for block, want := range map[string]string{
		"while True: pass": "a.rpy:15:5: error: TimeoutError: this Python was stopped after 2 s",
		"os._exit(3)":      "a.rpy:15:5: error: CPython has ended unexpectedly (exit status 3)",
	} {
		t.Run(block, func(t *testing.T) {
			t.Parallel()
			r := start(open(t, purse+fmt.Sprintf(`define config.python_timeout = 2
label start:
    $ purse.add()
    "[os.getpid()]"
    python:
        purse.add()
        %s
    $ purse.add()
    "[purse.coins] [Purse.minted]"
`, block)))
			pid := showing(r)
			next(t, r, want)
			if alive(t, pid) {
				t.Error("the worker is still there")
			}
			saved(t, r)
			if r.Ignore(); showing(r) != "3 [2, 3]" {
				t.Errorf("afterwards: %s", showing(r))
			}
		})
	}
}

func TestABlockCannotDisturbTheWorker(t *testing.T) {
	t.Parallel()
	r := start(open(t, `label start:
    "One"
    python:
        import os, sys
        os.write(1, b"\n")
        print(end="")
        read = sys.stdin.read()
    "Read [read!r]"
    $ sys.exit(2)
`))
	next(t, r, "Read ''")
	next(t, r, "SystemExit: 2")
}

func TestAThreadCannotTalkToTheEngine(t *testing.T) {
	t.Parallel()
	r := start(open(t, `label start:
    "One"
    python hide:
        import threading
        refused = []
        def work():
            try:
                renpy.notify("Late")
            except RuntimeError:
                refused.append(True)
        worker = threading.Thread(target=work)
        worker.start()
        worker.join()
        store.count = len(refused)
    "Refused [count]"
`))
	next(t, r, "Refused 1")
}

func TestTheStorysRandomCanBeCalledInABlock(t *testing.T) {
	t.Parallel()
	r := start(open(t, purse+"label start:\n    python:\n        n = random(4, 4) + choice([1]) + chance(1)\n    '[n]'\n"))
	if got := showing(r); got != "6" {
		t.Errorf("got %s", got)
	}
}

func TestIfAsksAnObjectForItsTruth(t *testing.T) {
	t.Parallel()
	r := start(open(t, `init python:
    class Bag:
        def __len__(self):
            return 0
label start:
    $ word = If(Bag(), "full", "empty")
    "[word]"
`))
	if got := showing(r); got != "empty" {
		t.Errorf("got %s", got)
	}
}

func BenchmarkCall(b *testing.B) {
	r := start(open(b, purse+"label start:\n    while True:\n        python:\n            purse.coins += 1\n        'Again'\n"))
	for b.Loop() {
		if err := r.Answer(value.None); err != nil {
			b.Fatal(err)
		}
	}
}
