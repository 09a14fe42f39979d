package angelscript

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// In these programs ‸ marks the place of the fault.
func marked(program string) (clean string, at int32) {
	return strings.Replace(program, "‸", "", 1), int32(strings.Index(program, "‸"))
}

func inMain(program string) string {
	if body, ok := strings.CutPrefix(program, "> "); ok {
		return "void main() {\n" + body + "\n}"
	}
	return program
}

func TestFaultsHaveTheirPlace(t *testing.T) {
	for program, want := range map[string]string{
		"> int a = 1‸\nint b;":                           "script-syntax expected ;",
		"> Print(‸\"open);":                              `script-syntax no " to end it`,
		"> Print(‸“curly”);":                             "script-syntax straight quotation marks",
		`> Print("C:‸\games");`:                          "script-syntax no escape",
		"‸/* open":                                       "script-syntax no */",
		"void main() ‸{":                                 "script-syntax has no }",
		"> int a = ‸99999999999999999999;":               "script-syntax not a number",
		"> if (true)‸; Print(1);":                        "script-syntax nothing to do",
		"> ‸break;":                                      "script-syntax in no loop",
		"> switch (1) { case 1: ‸continue; }":            "script-syntax in no loop",
		"event A.OnShow‸() {}":                           "script-syntax no brackets",
		"‸class Lamp { int oil; }":                       `script-unsupported "class"`,
		"‸namespace A { void f() {} }":                   `script-unsupported "namespace"`,
		"‸funcdef void F();":                             `script-unsupported "funcdef"`,
		"‸#include \"a.as\"":                             "script-unsupported every .as file",
		"> ‸uint8 a;":                                    `script-unsupported "uint8"`,
		"> ‸try {}":                                      `script-unsupported "try"`,
		"> Print(‸x: 1);":                                "script-unsupported named arguments",
		"> int a = ‸function() {};":                      "script-unsupported anonymous",
		`> array<string>@ ‸a = "".split(",");`:           "script-unsupported take the @ off",
		"> int64 w; Print(‸~w);":                         "script-unsupported uint64",
		"> dictionary ‸d; d.set(1);":                     `script-name no type "dictionary"`,
		"> int count; ‸cuont++;":                         `script-name did you mean "count"`,
		"> ‸print(1);":                                   `script-name did you mean "Print"`,
		"> ‸\"a\".lenght();":                             `script-name did you mean "length"`,
		"> int a = ‸a;":                                  "script-name before it has",
		"> for (int i;;) {} ‸i++;":                       "script-name no variable",
		"> Object@ o; ‸o.postion.x = 1;":                 `script-name did you mean "position"`,
		"event ‸Lamp.OnClick {}":                         `script-name no event "OnClick"`,
		"event ‸Lamp.OnInit {}":                          `script-name no event "OnInit"`,
		"event A.OnShow { ‸elapsed; }":                   "script-name no variable",
		"event A.OnShow {} event ‸A.OnShow {}":           "script-name two handlers",
		"void f(int a) {} int ‸f(int b) { return 1; }":   "script-name f(int) is defined twice",
		"int a; float ‸a;":                               "script-name already declared",
		`> int a = ‸"1";`:                                "script-type a string, where an int is needed",
		"> if (‸1) {}":                                   "script-type where a bool is needed",
		"> Print(‸true + 1);":                            "script-type + cannot be applied",
		"> Object ‸o;":                                   "script-type write Object@",
		"> Object@ a, b; ‸a = b;":                        "script-type with @ before it",
		"> Object@ a; Print(‸a == null);":                "script-type is and !is",
		`> Object@ a; ‸a.name = "";`:                     "script-type cannot be changed",
		"> const Vector2 v; ‸v.x = 1;":                   "script-type cannot be changed",
		"> Print(‸Vector2() + Color());":                 "script-type cannot be applied",
		"> ‸Print(main());":                              "script-type (void) does not fit Print(Variant)",
		"> return ‸1;":                                   "script-type where no value is needed",
		"int ‸f(bool b) { if (b) return 1; }":            "script-type without returning an int",
		"void f(int &‸a) {}":                             "script-type &in or &out",
		"void f(int a = 1, int ‸b) {}":                   "script-type needs one too",
		"void f(int) {} void f(uint) {} int a = ‸f(.5);": "script-type could mean f(int) or f(uint)",
	} {
		program, at := marked(inMain(program))
		code, words, _ := strings.Cut(want, " ")
		_, faults := compile(diag.NewSource("a.as", program))
		if len(faults) != 1 || faults[0].Code != code || faults[0].Span.Start != at || !strings.Contains(faults[0].Message, words) {
			t.Errorf("want %s at byte %d of %q, got:\n%s", want, at, program, faults.Report())
		}
	}
}

func TestEveryFaultIsReported(t *testing.T) {
	for program, want := range map[string][]int{
		"void f() {\nint a = ;\nif (a +) { b(); } else { c(); }\nfor (int i = ; ; ) {}\nok();\n}\nclass C {};\nvoid g() { 1 2; }": {2, 3, 4, 7, 8},
		"void f() {\nint a = \"\";\na++;\nif (1) {\nnone();\n}\n}\nint g() {}":                                                    {2, 4, 5, 8},
	} {
		_, faults := compile(diag.NewSource("a.as", program))
		faults.Sort()
		var lines []int
		for _, d := range faults {
			lines = append(lines, d.Span.Position().Line)
		}
		if !slices.Equal(lines, want) {
			t.Errorf("want faults on lines %v, got:\n%s", want, faults.Report())
		}
	}
}

func TestErrorsInPlayHaveTheirPlace(t *testing.T) {
	for program, want := range map[string]string{
		"> int z; Print(1 + (‸7 / z));":                            "division by zero",
		"> array<int> a; Print(‸a[2]);":                            "index 2 is out of range",
		"> Object@ o; Print(‸o.name);":                             "handle is null",
		`> $name = "Pim"; int n = ‸$name;`:                         "where a number is needed",
		"> ‸for (;;) {}":                                           "endless loop",
		"void main() { ‸main(); }":                                 "recursion",
		"int f(int x = ‸f()) { return x; } void main() { f(); }":   "recursion",
		"> array<int> ‸a(2000000000);":                             "too large",
		"> ‸formatInt(1, \"\", 2000000000);":                       "at most 100000",
		"> string s = \"ab\"; while (true) ‸s += s;":               "too large",
		"> array<int> a(900000); array<array<int>> ‸b(900000, a);": "too much memory",
	} {
		program, at := marked(inMain(program))
		_, faults, err := execute(program, 8_000_000)
		e, ok := errors.AsType[*expr.Error](err)
		if !ok || !strings.Contains(e.Message, want) || e.Span.Start != at {
			t.Errorf("want %q at byte %d of %q, got %#v\n%s", want, at, program, err, faults.Report())
		}
	}
}

func TestANegativeIndexFromADamagedSaveIsAnError(t *testing.T) {
	scripts, faults := compile(diag.NewSource("test.as", `uint at; void main() { string s = "ab"; Print(s[at]); }`))
	if len(faults) > 0 {
		t.Fatal(faults.Report())
	}
	host := variables{values: map[string]value.Value{scripts.Globals[0].Name: value.Int(-1)}}
	_, err := scripts.Functions["main"].Call(&expr.Thread{Host: host}, expr.Arguments{})
	if e, ok := errors.AsType[*expr.Error](err); !ok || e.Kind != "IndexError" {
		t.Errorf("got %v", err)
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	for _, piece := range []string{"(", "{", "-", "if (true) ", "1 + ", "a = ", "array<", "a[", "f(", "b ? 1 : ", "a.b"} {
		_, faults := compile(diag.NewSource("a.as", "void main() { "+strings.Repeat(piece, 20_000)+"1; }"))
		if len(faults) != 1 || !strings.Contains(faults[0].Message, "levels deep") {
			t.Errorf("%q: %.300s", piece, faults.Error())
		}
	}
}

// These have no counterpart in AngelScript's own library.
func TestAdditions(t *testing.T) {
	for body, want := range map[string]string{
		`$n += 7; Print($n / 2); Print($n / 2.0); $n++; Print(-$n);`:                           "3 3.5 -8",
		`$n = 0.1f; Print($n == 0.1); $n = "a"; $n += 1; Print($n); Print($n == 0);`:           "true a1 false",
		`$b = true; if ($b && !$unset) Print($b + 1); switch ($b) { case 1: Print("one"); }`:   "2 one",
		`Vector2 v(3, 4); v.x *= 2; v += Vector2(0, 4); Print(v.length()); Print((-v / 2).y);`: "10 -4",
		`Color c = 0.5 * Color(1, 0, 1); c.g = 1; Print(c == Color(0.5, 1, 0.5, 0.5));`:        "true",
		`array<Vector2> a(2); a[1].y = 3; Print(a[1].y + a[0].y);`:                             "3",
		`$x = 2.5; Print(min($x, 3)); Print(max(1, 1.5f)); Print(clamp(7, 0, 5) / 2);`:         "2.5 1.5 2",
		`Object@ o; Print(o is null); Print(@o !is null); Print(BlendingMode::BlendAdd);`:      "true false 1",
		`Print(Random(3, 3)); Print(Random()); Print(exp(0) + cos(PI));`:                       "3 0.25 0",
		"Print(\"\"\"\r\n a\r\n b\r\n  \"\"\" == \" a\\n b\\n\");":                             "true",
		`$half = "é".substr(0, 1) + "a"; Print($half);`:                                        "a",
	} {
		printed, faults, err := execute("void main() {"+body+"}", 0)
		if got := strings.Join(printed, " "); got != want {
			t.Errorf("%s\ngives %q, want %q: %v %s", body, got, want, err, faults.Report())
		}
	}
}

func TestFilesAsTheyAreSaved(t *testing.T) {
	const program = "// Café\nint f() {\n\treturn 1; // One.\n}\nint g() { return é; }\n"
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(program)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, data := range map[string]string{
		"a.as": program, "BOM.AS": "\uFEFF" + program, "wide.as": string(wide),
		"crlf.as": strings.ReplaceAll(program, "\n", "\r\n"), "cr.as": strings.ReplaceAll(program, "\n", "\r"),
	} {
		files := assets.New()
		if err := files.Add(assets.Memory(map[string][]byte{name: []byte(data)})); err != nil {
			t.Fatal(err)
		}
		if _, faults := Load(files); len(faults) != 1 || faults[0].Span.Position().String() != name+":5:18" {
			t.Errorf("%s: %s", name, faults.Report())
		}
	}
}

func FuzzScript(f *testing.F) {
	lines, _ := cases(f)
	const common = "int g; enum E { A } void h(int &out x, int[] &y, string z = \"\") {}\n" +
		"void main() { int i = -7, j = 2; uint u; float f; bool b; string s; array<int> a = {1}; Vector2 v; Object@ o;\n"
	for i, line := range lines {
		if i%5 == 0 {
			f.Add(common + line + "; h(j, a); $x += v.x; }")
		}
	}
	f.Add("event A.OnUpdate { sender.position.x += elapsed; @sender = sender.parent; sender.$n++; }")
	f.Fuzz(func(t *testing.T, program string) {
		_, faults, _ := execute(program, 20_000)
		for _, d := range faults {
			if d.Span.Source == nil || int(d.Span.End) > len(program) || d.Span.Start > d.Span.End {
				t.Errorf("%s has no place", d.Message)
			}
		}
	})
}

func BenchmarkLoop(b *testing.B) {
	for b.Loop() {
		if _, _, err := execute("void main() { int n; for (int i = 0; i < 100000; i++) n += i % 7; Print(n); }", 0); err != nil {
			b.Fatal(err)
		}
	}
}
