package angelscript

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

var (
	update   = flag.Bool("update", false, "ask real AngelScript for the answers in agreement.txt")
	generate = flag.Int("generate", 0, "compare this many generated expressions with real AngelScript")
	seed     = flag.Uint64("seed", 1, "of the generated expressions")
)

// variables is a story with nothing but variables.
type variables struct {
	expr.Host
	values map[string]value.Value
}

func (v variables) Get(name string) (value.Value, bool) {
	found, ok := v.values[name]
	return found, ok
}

func (v variables) Set(name string, x value.Value) error {
	v.values[name] = x
	return nil
}

func (variables) Names() []string { return nil }
func (variables) Random() uint64  { return 1 << 62 }

// execute returns what a program's main prints, and what stopped it.
func execute(program string, steps int) (printed []string, faults diag.List, err error) {
	scripts, faults := compile(diag.NewSource("test.as", program))
	if len(faults) > 0 || scripts.Functions["main"].Call == nil {
		return nil, faults, nil
	}
	host := variables{values: map[string]value.Value{}}
	thread := &expr.Thread{Host: host, Steps: steps, Print: func(line string) { printed = append(printed, line) }}
	for _, global := range scripts.Globals {
		if host.values[global.Name], err = global.Call(thread, expr.Arguments{}); err != nil {
			return nil, nil, err
		}
	}
	_, err = scripts.Functions["main"].Call(thread, expr.Arguments{})
	return printed, nil, err
}

func read(t testing.TB, file string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", file))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// programOf makes a case into a program that prints its last expression.
func programOf(common, line string) string {
	last := strings.LastIndex(line, "; ") + 1
	return common + line[:last] + "\nPrint(T(" + line[last:] + "));\n}"
}

const outside = "outside the subset"

func ourAnswer(program string) string {
	printed, faults, err := execute(program, 0)
	switch {
	case len(faults) > 0 && faults[0].Code == codeUnsupported:
		return outside
	case len(faults) > 0:
		printed = append(printed, "refused")
	case err != nil:
		printed = append(printed, "exception")
	}
	return fmt.Sprintf("%q", strings.Join(append(printed, ""), "\n"))
}

func realAnswers(t *testing.T, common string, lines []string) (answers []string) {
	oracle := filepath.Join(t.TempDir(), "oracle")
	build := exec.Command("g++", "-DAS_USE_NAMESPACE", "testdata/oracle/oracle.cpp", "-o", oracle, "-langelscript-addon", "-langelscript")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	var programs strings.Builder
	for _, line := range lines {
		programs.WriteString(programOf(common, line) + "\x00")
	}
	ask := exec.Command(oracle)
	ask.Stdin = strings.NewReader(programs.String())
	out, err := ask.Output()
	if err != nil {
		t.Fatal(err)
	}
	// The sign of a NaN depends on the processor, so ours has none.
	for answer := range strings.SplitSeq(strings.ReplaceAll(string(out), "-nan", "nan"), "\x00") {
		answers = append(answers, fmt.Sprintf("%q", answer))
	}
	return answers
}

func cases(t testing.TB) (lines, answers []string) {
	for row := range strings.Lines(read(t, "agreement.txt")) {
		line, answer, _ := strings.Cut(strings.TrimSpace(row), " => ")
		lines, answers = append(lines, line), append(answers, answer)
	}
	return lines, answers
}

func TestAgreesWithAngelScript(t *testing.T) {
	common := read(t, "common.as")
	lines, answers := cases(t)
	written, g := len(lines), generator{rand.New(rand.NewPCG(*seed, 0))}
	for i := range *generate {
		lines = append(lines, strings.Join(strings.Fields(g.expand(g.pick("N", "N", "W", "B", "S"), 1+i%4)), " "))
	}
	if *update || *generate > 0 {
		answers = realAnswers(t, common, lines)
	}
	var file strings.Builder
	compared := 0
	for i, line := range lines {
		got := ourAnswer(programOf(common, line))
		if i >= written && (got == outside || strings.Contains(answers[i], "crashed")) {
			continue
		} else if compared++; got != answers[i] {
			t.Errorf("%s\n\tgives %s\n\twant  %s", line, got, answers[i])
		}
		fmt.Fprintf(&file, "%s => %s\n", line, answers[i])
	}
	t.Logf("%d of %d cases could be compared", compared, len(lines))
	if *update {
		if err := os.WriteFile("testdata/agreement.txt", []byte(file.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

type generator struct{ *rand.Rand }

func (g generator) pick(among ...string) string { return among[g.IntN(len(among))] }

// grammar gives the leaves and the branches of a Whole number, any Number, a Bool and a String.
// Brackets are often left out, which tests precedence and refusals.
var grammar = map[rune][2]string{
	'W': {
		"i j z least minus u big w g 0 1 2 3 7 31 33 255 2147483647 4000000000 0xff 0xffffffff n(1) n(2) j++ --j a[1] a[0]++ s.length()",
		"W+W,W-W,W*W,W/W,W%W,W**W,W&W,W|W,W^W,W<<W,W>>W,W>>>W,(W),(W),(W+W),(W/W),(W>>W),-(W),~W,int(N),uint(N),int64(N),two(N;N)," +
			"(j=N),(j+=N),(u-=N),(g*=N),(a[1]/=N),(i>>=W),(B?i:j),S.findFirst(S),S.findLast(S)",
	},
	'N': {
		"i u big w 3 f tenth d 0.1 0.1f 2.5 1e10 3e9f 16777217 1e-7f 123456.7f f++",
		"W,W,N+N,N-N,N*N,N/N,N%N,(N+N),(N*N),(N/N),-(N),float(N),double(N),(f*=N),(d+=N),abs(N),floor(N),sqrt(N),fraction(N)",
	},
	'B': {"b true false bn(true) bn(false)", "N<N,N<=N,N>N,N>=N,N==N,N!=N,W<W,W==W,B&&B,B||B,B^^B,!(B),(B),B==B,S==S,S<S"},
	'S': {`s gs "" "l" "lo" sn(1) sn(2)`, "(S+S),(S+(N)),((N)+S),(S+(B)),S.substr(j;W),formatInt(W),(s+=S),(B?s:gs)"},
}

func (g generator) expand(pattern string, depth int) string {
	var b strings.Builder
	for i, r := range pattern {
		rule, ok := grammar[r]
		switch {
		case !ok:
			b.WriteString(strings.NewReplacer(";", ",").Replace(pattern[i : i+1]))
		case depth == 0 || g.IntN(6) == 0:
			b.WriteString(" " + g.pick(strings.Fields(rule[0])...) + " ")
		default:
			b.WriteString(g.expand(g.pick(strings.Split(rule[1], ",")...), depth-1))
		}
	}
	return b.String()
}
