package expr

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/value"
)

func TestWhatNeedsCPython(t *testing.T) {
	for source, want := range map[string]string{
		"x = 1\nclass Hero: pass":                "'class' @2:1",
		"@total\nclass Hero: pass":               "'class' @2:1",
		"def f():\n    try: pass\n    except: 0": "'try' @2:5",
		"with f() as g: pass":                    "'with' @1:1",
		"def f():\n    x = yield":                "'yield' @2:9",
		"async def f(): pass":                    "'async' @1:1",
		"match x:\n    case 1: pass":             "'match' @1:1",
		"import math, os.path":                   "the module 'os.path' @1:14",
		"from collections import deque":          "the module 'collections' @1:6",
		"from . import tools":                    "a relative import @1:6",
		"from math import floor, erf":            "'math.erf' @1:25",
		"x = b'a'":                               "a bytes literal @1:5",
		"x = 2j":                                 "a complex number @1:5",
		"x = ...":                                "'...' as a value @1:5",
		`x = '\N{DASH}'`:                         `a \N escape @1:6`,
		"x = 0xFFFFFFFFFFFFFFFF":                 "an integer beyond 64 bits @1:5",
		"def f():\n    return open('a').read()":  "'open' @2:12",
		"import random\nr = random.Random(4)":    "'random.Random' @2:5",

		"def open(): pass\nopen()":                        "",
		"def f(open): open()":                             "",
		"id, object = door.id, dir":                       "",
		"hash('the game defines this')":                   "",
		"math.flor(1)":                                    "",
		"match = 1\nimport math, copy, renpy.store as st": "",
	} {
		b, got := mustParse(t, source), ""
		fault := b.Unsupported()
		if fault == nil {
			fault = b.Lacks(func(name string) bool { return name == "hash" })
		} else if e, ok := errors.AsType[*Error](newStory().Exec(b, nil)); !ok || e.Span != fault.Span {
			t.Errorf("%q runs with the error %v", source, e)
		}
		if fault != nil {
			what, _, _ := strings.Cut(fault.Message, " needs CPython")
			got = what + place(fault.Span)
		}
		if got != want || fault != nil && fault.Code != "python-unsupported" {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestNothingListedAsLackingIsInTheLibrary(t *testing.T) {
	for _, name := range cpythonOnly {
		if _, ok := Library(name); ok {
			t.Errorf("%s is built in", name)
		}
	}
}

func TestInterpolation(t *testing.T) {
	s := newStory()
	s.Translate = func(text string) string { return strings.ReplaceAll(text, "rope", "corde") }
	s.mustRun(t, `name, gold, bag, stats, key, note = 'ada', 1234.5, ['rope'], {'hp': 3, 'mp': 4}, 'mp', '{b}[name]'`)
	s.variables.Set("ferryman", value.NewRecord("Character", value.Field{Name: "name", Value: value.Str("Quill")}))
	for text, want := range map[string]string{
		"[name] and [ferryman], [ferryman.name!u]":      "ada and Quill, QUILL",
		"[name!c] [name!r] [bag[0]!tu] [local]":         "Ada 'ada' CORDE 7",
		"[gold:,.2f] [name!u:>4] [name:*<4!c]":          "1,234.50  ADA Ada*",
		"[stats[hp]] [stats[key]] [stats['hp'] + 1]":    "3 4 4",
		"[', '.join(f'{k}]' for k in stats)]":           "hp], mp]",
		"['a' if gold != 0 else 'b'] [true] [255:#x]":   "a True 0xff",
		"[note] [note!i] [note!q]":                      "{b}[name] {b}ada {{b}[name]",
		"[[name] [] [not valid here] [it's] [name!z] [": "[name] [] [not valid here] [it's] [name!z] [",
		"50% of 100%% is %(gold).0f, 5%(about) did":     "50% of 100% is 1234, 5%(about) did",
		"[bag[0]!u!t] [bag[0]:!>6!t!c]":                 "CORDE !Corde",
		"[nmae]":                                        "NameError: name 'nmae' is not defined. Did you mean: 'name'?",
		"[stats[x]]":                                    "KeyError: 'x'",
	} {
		got, err := s.InterpolateLine(text, Locals{"local": value.Int(7)})
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
	s.mustRun(t, "echo = '[echo!i]'")
	if _, err := s.Interpolate("[echo!i]", nil); err == nil || !strings.HasPrefix(err.Error(), "RecursionError") {
		t.Errorf("a text that holds itself: %v", err)
	}
}

func TestInterpolationsListsNamesAndProblems(t *testing.T) {
	var got []string
	for _, in := range Interpolations("[[a] [stats[hp] + n!u] [1 +] [") {
		if in.Expr != nil {
			in.Problem = strings.Join(in.Expr.Names(), " ")
		}
		got = append(got, fmt.Sprint(in.Start, "-", in.End, " ", in.Problem))
	}
	want := []string{"5-22 stats n", "23-28 invalid syntax: expected an expression, found the end of the line", "29-30 '[' is never closed"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestABlockKnowsItsNames(t *testing.T) {
	b := mustParse(t, "total = [n * rate for n in prices]\ndef earn(sum):\n    global gold, seen\n    own = gold = sum + seen")
	if got := b.Assigned(); !slices.Equal(got, []string{"earn", "gold", "total"}) {
		t.Errorf("assigned: %v", got)
	}
	if got := slices.Sorted(slices.Values(b.Names())); !slices.Equal(got, []string{"earn", "gold", "prices", "rate", "seen", "total"}) {
		t.Errorf("names: %v", got)
	}
}

func TestExpressionsOverLines(t *testing.T) {
	e, fault := Dialect{LowercaseConstants: true}.ParseExpr(whole("f(true,  # why\r\n   'a \r\nb')"))
	if fault != nil {
		t.Fatal(fault)
	}
	s := newStory()
	s.mustRun(t, "def f(*all): return all")
	if v, err := s.Eval(e, nil); err != nil || s.Heap.Repr(v) != "(True, 'a b')" {
		t.Errorf("got %s, %v", s.Heap.Repr(v), err)
	}
}

func TestLocalsHideVariables(t *testing.T) {
	s, locals := newStory(), Locals{"n": value.Int(1)}
	s.mustRun(t, "n = 100")
	if err := s.Exec(mustParse(t, "global get\nget = lambda: n + m\nm = 10\nm += 10"), locals); err != nil {
		t.Fatal(err)
	}
	locals["n"] = value.Int(2)
	s.want(t, "get(), n", "(21, 100)")
	if _, leaked := s.variables.Get("m"); leaked || locals["m"] != value.Int(20) {
		t.Errorf("the locals are %v; m is a variable: %t", locals, leaked)
	}
}

func TestParamsArgsAndTargets(t *testing.T) {
	s, d := newStory(), Dialect{}
	params, _ := d.ParseParams(whole("who, mood='calm', *rest, **more"))
	args, _ := d.ParseArgs(whole("*['ada'], loud=True"))
	target, _ := d.ParseTarget(whole("a, (b, *c)"))
	given, err := s.EvalArgs(args, nil)
	if err != nil {
		t.Fatal(err)
	}
	fields, err := s.Bind(params, given, nil)
	if got := s.Heap.Repr(value.NewRecord("", fields...)); err != nil || got != "(who='ada', mood='calm', rest=(), more={'loud': True})" {
		t.Errorf("got %s, %v", got, err)
	}
	if _, err := s.Bind(nil, positional(value.None), nil); err == nil || !strings.Contains(err.Error(), "takes 0 positional arguments") {
		t.Errorf("an argument with no parameters: %v", err)
	}
	if err := s.Assign(target, value.Tuple{value.None, value.Str("xy")}, nil); err != nil {
		t.Fatal(err)
	}
	s.want(t, "a, b, c", "(None, 'x', ['y'])")
}

func TestABuiltinsOwnErrorPassesUnchanged(t *testing.T) {
	s, jump := newStory(), errors.New("jump")
	s.variables.Set("leave", &Builtin{"leave", func(*Thread, Arguments) (value.Value, error) { return nil, jump }})
	if err := s.Exec(mustParse(t, "def f(n): leave()\nsorted([1], key=f)"), nil); !errors.Is(err, jump) {
		t.Errorf("got %v", err)
	}
	s.want(t, "1 / 0", "ZeroDivisionError: division by zero @1:1")
}

func TestFunctionsSurviveASave(t *testing.T) {
	const code = `
def counter(step):
    n = 0
    def tick(log=[]):
        nonlocal n
        n += step
        log.append(n)
        return log
    return tick, lambda: n
def gone(): pass
`
	s := newStory()
	s.mustRun(t, code+`
import math
tick, peek = counter(2)
tick()
bag = []
saved = tick, peek, bag, bag.append, math.floor, str.upper, int, gone, iter('ab'), {peek: 'found'}`)
	saved, _ := s.variables.Get("saved")
	data, err := value.Marshal(s.Heap, saved)
	if err != nil {
		t.Fatal(err)
	}

	edited := newStory()
	edited.mustRun(t, strings.NewReplacer("n += step", "n += 10 * step", "gone", "other").Replace(code))
	if saved, err = value.UnmarshalWith(edited.Heap, data, NewResolver(edited.functions, nil)); err != nil {
		t.Fatal(err)
	}
	edited.variables.Set("saved", saved)
	edited.mustRun(t, "tick, peek, bag, add, floor, upper, whole, gone, letters, table = saved")
	edited.want(t, "tick(), peek(), add(1), bag, floor(1.5), upper('a'), whole('7'), next(letters), table[peek]",
		"([2, 22], 22, None, [1], 1, 'A', 7, 'a', 'found')")
	edited.want(t, "gone()", "NameError: the saved function 'gone' is no longer in the game @1:1")
}
