package expr

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/value"
)

// allocated returns the number and the bytes of the allocations that run makes.
func allocated(run func()) (count, bytes uint64) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return after.Mallocs - before.Mallocs, after.TotalAlloc - before.TotalAlloc
}

// largeStory has a list of 10,000 items, a dict of 5,000 and 5,000 variables.
func largeStory(t testing.TB) *story {
	s := newStory()
	s.mustRun(t, `
import store
items, flags = list(range(10000)), dict.fromkeys(range(5000), False)
for n in range(5000): setattr(store, f'v{n}', [n])
gold = 0`)
	return s
}

func (s *story) checkpoint() {
	s.Heap.Snapshot()
	s.variables.Snapshot()
}

func TestACheckpointCostsWhatChanged(t *testing.T) {
	const runs, mostAllocations, mostBytes = 200, 50, 6000 // A copy of the list alone is 160,000 bytes.
	s := largeStory(t)
	if n := testing.AllocsPerRun(runs, s.checkpoint); n > 0 {
		t.Errorf("a checkpoint with no change makes %v allocations", n)
	}
	for _, line := range []string{
		"gold += 1", "items[5000] += 1", "items.append(gold)", "items.pop()", "items.pop(0)", "del items[:2]",
		"flags[7] = not flags[7]", "flags[len(flags)] = True", "flags.popitem()", "v77[0] = len(items)",
	} {
		b := mustParse(t, line)
		count, bytes := allocated(func() {
			for range runs {
				s.checkpoint()
				if err := s.Exec(b, nil); err != nil {
					t.Fatal(err)
				}
			}
		})
		t.Logf("%s: %d allocations, %d bytes", line, count/runs, bytes/runs)
		if count/runs > mostAllocations || bytes/runs > mostBytes {
			t.Errorf("%s costs too much", line)
		}
	}
}

func TestOneValuePastALimitIsRefusedBeforeItIsMade(t *testing.T) {
	for _, source := range []string{
		"'ab' * 10 ** 12", "[0] * 10 ** 12", "(0,) * 2 ** 62", "list(range(10 ** 12))", "[*range(10 ** 12)]",
		"sorted(range(10 ** 12))", "'a'.center(10 ** 12)", "'1'.zfill(10 ** 12)", "('a' * 5000).replace('a', 'b' * 5000)",
		"random.sample(range(10 ** 12), 10 ** 9)", "random.choices('a', k=10 ** 9)", "2 ** 10 ** 18", "1 << 10 ** 18",
		"format(1, '999999999999')", "'%.999999999f' % 1", "'%*d' % (10 ** 12, 1)",
	} {
		var got string
		_, bytes := allocated(func() { got = newStory().outcome(source) })
		if refused := strings.Contains(got, "limit is") || strings.Contains(got, "64 bits") || strings.Contains(got, "cannot be more"); !refused || bytes > 1<<20 {
			t.Errorf("%s: %.80s, after %d bytes", source, got, bytes)
		}
	}
}

var endless = []string{
	"while True: pass",
	"for n in range(10 ** 15): pass",
	"sum(range(10 ** 15))",
	"0.5 in range(10 ** 15)",
	"l = [0]\nfor n in l: l.append([n])",
	"l = []\nwhile True: l.append('x' * 10000)",
	"l = []\nwhile True: l.append(lambda: l)",
	"d = {}\nwhile True: d[len(d)] = {1}",
	"l = [0] * 5000\nwhile True: l.insert(0, l.pop(0))",
	"l = [0] * 5000\nwhile True: l = sorted(l)",
	"s = 'é' * 5000\nwhile True: s.title(), s[::-1], s.split('é')",
	"s = 'é' * 5000\nwhile True: ascii(s)",
	"s = 'é' * 5000\nwhile True: s[4000], s[1:], s.find('a', 1)",
	"while True: '%.300f' % 1e300, round(1e300, -290), round(1e-300, 305), 1e300 % 3e-300",
	"while True: eval('[lambda: a for a in ()]')",
	"import math\nwhile True: math.sin(1e300), math.atan2(1, 3), 1.1 ** 2.2",
	"def f(n): return n and f(n - 1) + f(n - 1)\nf(60)",
	"t = u = ()\nfor n in range(60): t, u = (t, t), (u, u)\nt == u",
	"t = ()\nfor n in range(60): t = t, t\nrepr(t)",
	"t = ()\nfor n in range(60): t = t, t\n{t}",
	"import copy\nt = ()\nfor n in range(60): t = t, t\ncopy.deepcopy(t)",
}

func TestTheBudgetBoundsTimeAndMemory(t *testing.T) {
	const steps, mostBytesPerStep = 200_000, 100
	for _, source := range endless {
		s, b := newStory(), mustParse(t, source)
		s.Steps = steps
		var err error
		_, bytes := allocated(func() { err = s.Exec(b, nil) })
		if err == nil || !strings.Contains(err.Error(), "endless loop") || bytes > steps*mostBytesPerStep {
			t.Errorf("%q: %v, after %d bytes a step", source, err, bytes/steps)
		}
		s.want(t, "1 + 1", "2")
	}
}

func TestSourcePastALimitIsRefused(t *testing.T) {
	const n = 100_000
	for source, want := range map[string]string{
		strings.Repeat("(", n):              "nested more than 200",
		strings.Repeat("-", n) + "1":        "nested more than 200",
		strings.Repeat("lambda: ", n) + "1": "nested more than 200",
		strings.Repeat("2 ** ", n) + "1":    "nested more than 200",
		strings.Repeat("1 + ", n) + "1":     "more than 2000 operations",
		"a" + strings.Repeat(".b", n):       "more than 2000 operations",
	} {
		if got := newStory().outcome(source); !strings.Contains(got, want) {
			t.Errorf("%.20s: %.80s", source, got)
		}
	}
}

func BenchmarkStep(b *testing.B) {
	const steps = 100_000
	for i, source := range endless {
		b.Run(fmt.Sprint(i), func(b *testing.B) {
			block := mustParse(b, source)
			for b.Loop() {
				s := newStory()
				if s.Steps = steps; s.Exec(block, nil) == nil {
					b.Fatal("it ended")
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*steps), "ns/step")
		})
	}
}

func BenchmarkRun(b *testing.B) {
	for name, source := range map[string]string{
		"condition": "gold >= 0 and 7 in flags",
		"loop":      "def f():\n    total = 0\n    for n in range(1000): total += n * 2\nf()",
		"calls":     "def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)\nfib(15)",
		"methods":   "', '.join([str(n).zfill(3) for n in range(100)]).upper()",
		"edit":      "gold += 1; items[5000] = gold",
	} {
		b.Run(name, func(b *testing.B) {
			s, block := largeStory(b), mustParse(b, source)
			for b.Loop() {
				s.checkpoint()
				if err := s.Exec(block, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkParse(b *testing.B) {
	source := newGenerator(1).program()
	b.SetBytes(int64(len(source)))
	for b.Loop() {
		mustParse(b, source)
	}
}

func BenchmarkInterpolate(b *testing.B) {
	s, locals := largeStory(b), Locals{"name": value.Str("Ada")}
	for b.Loop() {
		if _, err := s.InterpolateLine("[name] has [gold + 1:,] coins and [len(items)] things.", locals); err != nil {
			b.Fatal(err)
		}
	}
}
