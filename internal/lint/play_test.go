package lint_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/lint"
	"github.com/novella-vn/novella/internal/trace"
)

// tangle writes a small story of random routes. Every block, and every statement,
// starts with a line that says its own number in the file.
type tangle struct {
	*rand.Rand
	lines []string
}

const tangleLabels = 4

func (g *tangle) write(depth int, format string, args ...any) {
	g.lines = append(g.lines, strings.Repeat("  ", depth)+fmt.Sprintf(format, args...))
}

func (g *tangle) pick(options ...string) string { return options[g.IntN(len(options))] }

// condition is never written twice, as lint trusts a test that is repeated.
func (g *tangle) condition() string {
	test := g.pick("flag", "not flag", "chance(0.5)", fmt.Sprint("score ", g.pick(">", "<", "==", ">=", "<=", "!="), g.IntN(5)-1))
	return fmt.Sprintf("%s and %d", test, len(g.lines))
}

func (g *tangle) block(depth int) {
	for range 1 + g.IntN(3) {
		g.write(depth, `"%d"`, len(g.lines)+1)
		switch n := g.IntN(14); {
		case n < 6:
			g.write(depth, "$ %s", g.pick("flag = True", "score += 1", "score -= 1", "score = 2", "a = 1", "b = 1", "c = a", "c = b"))
		case n < 9:
			g.write(depth, "%s l%d", g.pick("jump", "call", "call"), g.IntN(tangleLabels))
		case n == 9 || depth > 2:
			g.write(depth, "return")
		case n < 12:
			for _, word := range []string{"if", "elif"}[:1+g.IntN(2)] {
				g.write(depth, "%s %s:", word, g.condition())
				g.block(depth + 1)
			}
		default:
			g.write(depth, "menu:")
			for range 2 {
				g.write(depth+1, `"Go"%s:`, g.pick("", " if "+g.condition()))
				g.block(depth + 2)
			}
		}
	}
}

func newTangle(seed uint64) string {
	g := &tangle{Rand: rand.New(rand.NewPCG(seed, 0)), lines: []string{"default flag = False", "default score = 0", "label start:"}}
	g.block(1)
	for i := range tangleLabels {
		g.write(0, "label l%d:", i)
		g.block(1)
	}
	return strings.Join(g.lines, "\n")
}

// What lint rules out, play never reaches; and a variable that play finds unset, lint has named.
func TestLintAgreesWithPlay(t *testing.T) {
	unset := regexp.MustCompile(`name '(\w)' is not defined`)
	ruledOut, caught := 0, 0
	for seed := range uint64(300) {
		text := newTangle(seed)
		g, faults := load(t, filesOf("a.novella", text))
		never, named := map[string]*diag.Diagnostic{}, map[string]bool{}
		for _, d := range lint.Game(g, faults) {
			switch line := d.Span.Position().Line; d.Code {
			case "unreachable-code":
				never[fmt.Sprint(line)] = d
			case "unreachable-label", "impossible-choice", "impossible-branch":
				never[fmt.Sprint(line+1)] = d
			case "unset-variable", "undefined-name":
				named[d.Span.Content()] = true
			}
		}
		ruledOut += len(never)
		for route := range uint64(8) {
			_, err := trace.Run(g, trace.Options{Random: true, Seed: route, StopAfter: 60}, func(r trace.Record) error {
				if r.Kind == trace.Say && never[r.Text] != nil {
					t.Fatalf("play reaches line %s of\n%s\ndespite %s", r.Text, text, never[r.Text].Report())
				}
				return nil
			})
			if m := unset.FindStringSubmatch(fmt.Sprint(err)); m != nil {
				if caught++; !named[m[1]] {
					t.Fatalf("lint misses %v in\n%s", err, text)
				}
			}
		}
	}
	if ruledOut < 100 || caught < 100 {
		t.Errorf("the stories test too little: %d lines were ruled out and %d variables unset", ruledOut, caught)
	}
}
