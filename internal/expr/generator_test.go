package expr

import (
	"math/rand/v2"
	"regexp"
	"strings"
)

// grammar lists the forms of each kind of expression. A capital after $ is a
// hole for that kind: Int, Number, Str, List of ints, Words, Tuple, Dict, sEt,
// Bool, Any, and K for a small int. The forms before the first blank line have no holes.
// It leaves out what docs/python.md lists as different.
var grammar = map[byte]string{
	'K': "0\n1\n2\n3\n-1\n-2\n5\n-7\n\n($I % 5)\nlen($L)",
	'I': `0
1
-3
7
12
255
0x1f
1_000
9007199254740993
True

$I + $I
$I - $I
$I * $I
($I // $I)
($I % $I)
-$I
~$I
(($I) ** ($I % 4))
($I << $I % 9)
($I >> $K)
($I & $I | $I ^ $I)
abs($I)
int($N)
round($N)
round($I, $K)
len($S)
len($D)
sum($L)
min($I, $I)
max($L, default=$I)
($L)[$K]
($S).find($S)
($S).rfind($S, $K)
($S).count($S, $K, $K)
($L).count($I)
($L).index($I)
($D).get($S, $I)
int(str($I))
pow($I, $K, $I)
($I if $B else $I)
(lambda p, q=$I: p - q)($I)
($I or $I)
(+($I)).bit_length()`,
	'N': `0.0
-0.0
0.1
2.5
-1.5
1e16
1e-5
123456.789
2.675
3
-2

$I
$N + $N
$N - $N
$N * $N
$N / $N
($N // $N)
($N % $N)
-$N
abs($N)
round($N, $K)
float($I)
float(repr($N))
max($N, $N)
divmod($N, $N)[$K % 2]`,
	'S': `''
'a'
'ab'
' '
','
'Hello, World'
'  a b\tc\n'
"it's"
'éß漢😀'
'a,b,,c'
'-12'
'x\r\ny'

$S + $S
($S * $K)
($S)[$K]
($S)[$K:$K]
($S)[::$K]
($S)[$K:$K:$K]
str($A)
repr($A)
ascii($S)
($S).upper()
($S).lower()
($S).title()
($S).capitalize()
($S).swapcase()
($S).strip()
($S).lstrip($S)
($S).rstrip($S)
($S).replace($S, $S)
($S).replace($S, $S, $K)
($S).removeprefix($S)
($S).center($K + 8, '*')
($S).rjust($K + 4)
($S).zfill($K + 3)
($S).join($W)
('%s and %r' % ($A, $A))
'{1}{0!r}{k}'.format($A, $A, k=$A)
hex($I)
max($S, $S)`,
	'L': `[]
[1]
[3, 1, 2]
[0, -4, 7, 7, 2]

[$I, $I]
[*$L, $I]
$L + $L
($L * $K)
($L)[$K:]
($L)[$K:$K:$K]
list(range($K, $K + 4, $K))
list(range(9)[$K:$K:$K])
sorted($L, reverse=bool($B))
sorted($L, key=lambda v: v % 3, reverse=bool($B))
sorted(v * 1 for v in $E)
list(reversed($L))
[v * $I for v in $L if v != $I]
[v - w for v in $L for w in range(v % 3)]
[v * w for v, w in enumerate($L, $K)]
[v + w for v, w in zip($L, $L)]
list(map(abs, $L))
list(filter(None, $L))
[f() for f in [lambda: v for v in $L]]
list(($D).values())`,
	'W': `[]
['a', 'B', '']

[$S, $S]
list($S)
($S).split()
($S).split($S)
($S).split(None, $K)
($S).rsplit($S, $K)
($S).rsplit(None, $K)
($S).splitlines(bool($B))
list(($S).partition($S))
list(($S).rpartition($S))
sorted($W, key=len)
list($D)`,
	'T': "()\n(1, 2)\n\n($A,)\n($I, $S)\ntuple($L)\n$T + $T\n($T)[$K:]\ndivmod($I, $I)",
	'D': `{}
{'a': 1, 'ab': 2}

{$S: $I, $S: $I}
{**$D, $S: $I}
($D | $D)
dict(zip($W, $L))
dict($D, a=$I)
dict.fromkeys($W, $I)
{w: len(w) for w in $W}`,
	'E': `set()
{1, 2, 7}

set($L)
frozenset($L)
{v % 4 for v in $L}
($E | $E)
($E & $E)
($E - $E)
($E ^ $E)
($E).union($L, $L)
($E).symmetric_difference($L)`,
	'B': `True
False

($N < $N)
($N == $N)
($I <= $N < $I)
($S >= $S)
($L < $L)
($T > $T)
($E <= $E)
($E > $E)
($D == $D)
($A != $A)
($I in $L)
($N in range($K, 9, $K))
($S not in $S)
($S in $D)
(not $A)
($B and $B or $B)
(not $B == $B)
any(v > $I for v in $L)
all($L)
($E).isdisjoint($L)
($S).startswith($S, $K)
($S).endswith(($S, $S), $K, $K)
($S).isalpha()
($S).islower()
($S).istitle()
($S).isspace()
isinstance($A, (int, str))`,
	'A': "None\n\n$I\n$N\n$S\n$L\n$W\n$T\n$D\n$B\n[$A, $A]\n($A and $A)",
}

// statements are the forms of a statement. A line of ">" is an indented block.
var statements = []string{
	"i = $I", "n = $N", "s = $S", "l = $L", "d = $D", "e = set($E)", "m = l", "l, m = m, l", "i, *l = $L + [0]",
	"i += $I", "i //= $I", "n *= $N", "s += $S", "l += $L", "m *= $K", "e |= $E", "e ^= $E", "d |= $D",
	"l.append($I)", "m.extend($L)", "l.insert($K, $I)", "l.reverse()", "m.sort(reverse=bool($B))", "l[$K:$K] = $L",
	"if l: i = l.pop()", "if $B: l[$K] += $I", "del m[$K::$K or 2]", "if i in l: l.remove(i)",
	"d[$S] = $I", "d.setdefault($S, $I)", "i = d.pop($S, $I)", "if d: s, i = d.popitem()", "d.update($D, z=$I)",
	"e.add(+($I))", "e.discard($I)", "e.intersection_update($L)", "log.append(repr($A))", "i = (j := $I) + j",
	"if $B:\n>", "if $B:\n>\nelif $A:\n>\nelse:\n>",
	"for i in ($L)[:3]:\n>", "for s in ($S)[:3]:\n    if $B: continue\n>\n    if $B: break\nelse:\n>",
	"while fuel > 0 and $B:\n    fuel -= 1\n>",
	"def f(i, l=$L, *rest, s=$S):\n    l.append(i)\n    return i + len(l) + len(rest) + len(s)\nn = f($I) + f($I, m, 0, s=$S) + f(*$L + [1, l], s='')" +
		" if $B else f(1) + f(2)",
	"def f():\n    global i, n, s, l, m, d, e, fuel\n>\n    return $I\ni = f()",
	"def outer(i, n, s, l, m, d, e, fuel):\n    def inner():\n        nonlocal i\n        i += $I\n        return i\n>\n" +
		"    return inner(), inner(), i, s\nlog.append(outer($I, n, s, l, m, d, e, 2))",
}

// variables are those of a generated program, by kind.
var variables = map[byte][]string{'I': {"i"}, 'N': {"n"}, 'S': {"s"}, 'L': {"l[:]", "m[:]"}, 'D': {"d.copy()"}, 'E': {"e.copy()"}}

var hole = regexp.MustCompile(`\$[A-Z]`)

// generator writes Python that ends, and that mostly has the right types.
type generator struct {
	*rand.Rand
	inProgram bool
}

func newGenerator(seed uint64) *generator { return &generator{Rand: rand.New(rand.NewPCG(seed, 0))} }

func (g *generator) oneOf(options ...string) string { return options[g.IntN(len(options))] }

func (g *generator) fill(form string, depth int) string {
	return hole.ReplaceAllStringFunc(form, func(h string) string {
		kind := h[1]
		// A wrong type must be an error in both, or in neither.
		if g.IntN(150) == 0 {
			return g.oneOf("None", "1.5", "'a'", "[2]", "(1,)", "4")
		}
		if names := variables[kind]; g.inProgram && names != nil && g.IntN(3) == 0 {
			return g.oneOf(names...)
		}
		forms, branches, _ := strings.Cut(grammar[kind], "\n\n")
		if kind == 'A' || depth > 0 && g.IntN(4) > 0 {
			forms = branches
		}
		return g.fill(g.oneOf(strings.Split(forms, "\n")...), depth-1)
	})
}

func (g *generator) expression() string { return g.fill("$A", 1+g.IntN(4)) }

func (g *generator) format() string {
	maybe := func(options ...string) string { return g.oneOf("", g.oneOf(options...)) }
	rarely := func(options ...string) string { return g.oneOf("", maybe(options...)) }
	operand := g.fill(g.oneOf("$I", "$N", "$N", "$S", "float('inf')", "-float('nan')"), 1)
	width, precision := maybe("1", "7", "12"), rarely(".0", ".1", ".3", ".17")
	if g.IntN(3) == 0 {
		flags := rarely("-") + rarely("+", " ") + rarely("#") + rarely("0")
		return "'<%" + flags + width + precision + g.oneOf(strings.Split("dixXoeEfFgGsra", "")...) + ">' % (" + operand + ",)"
	}
	spec := maybe("<", ">", "^", "=", "*^", "0=", "é>") + rarely("+", "-", " ") + rarely("#") + rarely("0") +
		width + rarely(",", "_") + precision + maybe(strings.Split("bdoxXeEfFgGn%s", "")...)
	return "v = " + operand + "\n" + g.oneOf("format(v, '"+spec+"')", "f'{v:"+spec+"}'", "'{:"+spec+"}'.format(v)")
}

func (g *generator) program() string {
	g.inProgram = true
	return "i, n, s, l, d, e, fuel, log = 2, 0.5, 'ab', [1, 2, 3], {'a': 1}, {1}, 4, []\nm = l\n" +
		g.block("", 2) + "i, n, s, l, m, l is m, d, sorted(v * 1 for v in e), log"
}

func (g *generator) block(indent string, depth int) string {
	var b strings.Builder
	for range 1 + g.IntN(2+depth) {
		form := g.oneOf(statements...)
		for depth == 0 && strings.Contains(form, "\n") {
			form = g.oneOf(statements...)
		}
		for line := range strings.SplitSeq(form, "\n") {
			if line == ">" {
				b.WriteString(g.block(indent+"    ", depth-1))
			} else {
				b.WriteString(indent + g.fill(line, 1) + "\n")
			}
		}
	}
	return b.String()
}
