package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/novella-vn/novella/internal/need"
)

// excess is a game that goes past a limit, and what must be said of it.
type excess struct {
	says  string
	call  string // The command line, if it is not `trace .`.
	files map[string]string
}

func playing(says string, lines ...string) excess {
	return excess{says: says, files: map[string]string{"a.novella": "define config.python = True\nlabel start:\n    " + strings.Join(lines, "\n    ") + "\n"}}
}

func (e excess) with(name, text string) excess {
	e.files[name] = text
	return e
}

func (e excess) by(call string) excess {
	e.call = call
	return e
}

// twine is a Twine story of one passage. A level makes it an adventure.
func twine(says, passage string) excess {
	return excess{says: says, files: map[string]string{"a.twee": ":: Start\n" + passage + "\n"}}
}

func nested(header string) string {
	var b strings.Builder
	for depth := range 1000 {
		b.WriteString(strings.Repeat(" ", depth+1) + header + "\n")
	}
	return b.String()
}

// sparse stands for a file of 3 GB.
const sparse = "\x00"

func excesses() map[string]excess {
	const big, full, deep = `"a" * 10**7`, "hold more than 128 MB", 100_000
	var defines strings.Builder
	for i := range 200 {
		fmt.Fprintf(&defines, "define a%d = %s\n", i, big)
	}
	return map[string]excess{
		"string":       playing("a.novella:3:11: error: MemoryError", `$ a = "a" * 10**10`),
		"list":         playing("too large", "$ a = list(range(10**10))"),
		"power":        playing("64 bits", "$ a = 9 ** 9 ** 9"),
		"function":     playing("RecursionError", "python:", "    def f(): return f()", "    f()"),
		"label":        playing("calls have not returned", "call start"),
		"brackets":     playing("200 levels deep", "$ a = "+strings.Repeat("(", deep)+strings.Repeat(")", deep)),
		"expression":   playing("at most 4 MB", "$ a = ["+strings.Repeat("1,", 3<<20)+"]"),
		"width":        playing("more than 100000", `"[1:999999999999]"`),
		"precision":    playing("more than 100000", `$ a = "%.999999999f" % 1`),
		"padding":      playing("too large", `$ a = "a".center(10**10)`),
		"replacement":  playing("too large", `$ a = "a" * 10**6`, `$ a.replace("a", a)`),
		"shared parts": playing("too large", "$ a = (1,)", "python:", "    for i in range(90): a = (a, a)", `"[a]"`),

		"strings in a block":      playing("too much memory", "$ a = ["+big+" + str(i) for i in range(1000)]"),
		"strings in a loop":       playing("a.novella:5:9: error: the story's", "$ a = []", "while True:", "    $ a.append("+big+")"),
		"lists between lines":     playing(full, "$ a = []", "while True:", "    $ a.append([0] * 10**6)", `    "[len(a)]"`),
		"tuples between lines":    playing(full, "$ a = ()", "while True:", "    python:", "        for i in range(10**6): a = (a,)", `    "x"`),
		"defines":                 playing(full, "pass").with("b.novella", defines.String()),
		"defaults":                playing(full, "pass").with("b.novella", strings.ReplaceAll(defines.String(), "define", "default")),
		"an init loop":            playing(full, "pass").with("b.novella", "init:\n $ a = []\n while True:\n  $ a.append("+big+")\n"),
		"values in rollback":      playing(`"text":"150"`, "$ n = 0", "while n < 150:", "    $ n, a = n + 1, "+big, `    "[n]"`),
		"one string many ways":    playing(`"text":"1000"`, "$ a = ["+big+"] * 1000", "$ b = "+big, `"[len(a)]"`),
		"a loop of long work":     playing("worked for too long", "$ a = "+big, "while True:", `    $ "b" in a`),
		"pieces of long strings":  playing(`"text":"150"`, "$ a = []", "while len(a) < 150:", "    $ a.append(("+big+")[:1])", `    "[len(a)]"`),
		"dead lists":              playing(`"text":"150"`, "$ n = 0", "while n < 150:", "    $ n, a = n + 1, ["+big+"]", `    "[n]"`),
		"persistent data":         playing("more than 16 MB", "$ persistent.a = []", "while True:", "    $ persistent.a.append("+big+")"),
		"a loop of shows":         playing("worked for too long", "$ n = 0", "while True:", "    $ n += 1", `    $ renpy.show("t%d" % n)`),
		"a long menu":             playing("at most 4096 items", `$ renpy.display_menu([("a", 1)] * 10**6)`),
		"a long queue":            playing("at most 4096 items", `$ renpy.music.queue(["a.ogg"] * 10**6)`),
		"a long name in an error": playing("aaa…aaa", "jump expression "+big),
		"one string stored often": playing("cannot be stored", "$ persistent.a = ["+big+"] * 1000"),

		"screen":      playing("100 deep", "pass").with("b.novella", "screen s():\n"+nested("vbox:")),
		"use":         playing("uses itself", "call screen s").with("b.novella", "screen s():\n use s\n use s\n"),
		"animation":   playing("100 deep", "pass").with("b.novella", "transform t:\n"+nested("block:")),
		"markup":      playing("64 deep", "pass").with("a.nml", strings.Repeat("<Group>", deep)),
		"map in XML":  twine("64 deep", "Hello.").with("levels/a.tmx", "<map>"+strings.Repeat("<group>", deep)),
		"map in JSON": twine("64 deep", "Hello.").with("levels/a.tmj", `{"layers":`+strings.Repeat("[", deep)),
		"wide map":    twine("200000 elements", "Hello.").with("levels/a.tmx", "<map>"+strings.Repeat("<a/>", 10<<20)),
		"settings":    twine("1000 brackets", "Hello.").with("levels/a.tmx", "<map/>").with("settings.toml", "a = "+strings.Repeat("{a=", deep)),
		"Markdown":    twine("100000 bytes", strings.Repeat("[a](", deep)),
		"script":      playing("1000 levels deep", "pass").with("a.as", "void f() {"+strings.Repeat("(", deep)),
		"script loop": playing("a.as:1:", "run f").with("a.as", "void f() { string s; for (;;) s += s + 1; }"),
		"lines":       playing("2000000 lines", "pass").with("b.novella", strings.Repeat("\n", 2_000_001)),
		"CR lines":    playing("2000000 lines", "pass").with("b.novella", strings.Repeat("\r", 2_000_001)),
		"zip":         playing("not a zip archive", "pass").with("a.zip", sparse).by("trace a.zip"),
		"route":       playing("a.route: the file is too large", "pass").with("a.route", sparse).by("test ."),
		"formatting":  playing("b.novella: the file is too large", "pass").with("b.novella", sparse).by("fmt ."),
		"PO file":     playing("a.po: the file is too large", "pass").with("a.po", sparse).by("translate . --language french --import a.po"),
		"file":        playing("at most 128 MB", "pass").with("b.novella", sparse),
	}
}

// Each case runs in a process of its own, which may take 1 GB.
func TestLimitsHoldWithinAGigabyte(t *testing.T) {
	need.Time(t)
	if call := os.Getenv("NOVELLA_CAPPED"); call != "" {
		// The race detector's own memory would not fit.
		if build, _ := debug.ReadBuildInfo(); !slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
			if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: 1 << 30, Max: 1 << 30}); err != nil {
				t.Fatal(err)
			}
		}
		os.Exit(run(strings.Fields(call), os.Stdin, os.Stdout, os.Stderr))
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cases, test := excesses(), t.Name()
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		t.Run(name, func(t *testing.T) {
			inFolderWith(t, cases[name].files)
			for file, text := range cases[name].files {
				if text == sparse {
					if err := os.Truncate(file, 3<<30); err != nil {
						t.Fatal(err)
					}
				}
			}
			child := exec.Command(self, "-test.run=^"+test+"$")
			child.Env = append(os.Environ(), "NOVELLA_CAPPED="+cmp.Or(cases[name].call, "trace ."))
			out, _ := child.CombinedOutput()
			if status := child.ProcessState.ExitCode(); status != 0 && status != 1 || !strings.Contains(string(out), cases[name].says) {
				t.Errorf("the status is %d, and the output should hold %q:\n%.600s", status, cases[name].says, out)
			}
		})
	}
}
