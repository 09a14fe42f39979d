package angelscript

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

type (
	values = []value.Value
	// library holds functions by their signatures. A method's first parameter is called this, and
	// T is an array's element, or the type that the arguments have in common.
	library map[string]native
)

func (c *compiler) addLibrary() {
	for _, l := range []library{mathLibrary(), stringLibrary(), arrayLibrary(), storyLibrary()} {
		for _, signature := range slices.Sorted(maps.Keys(l)) {
			tokens, _ := lex(diag.NewSource("", signature))
			p := &parser{tokens: tokens}
			n := p.signature(p.typ())
			fn, table := &function{node: n, params: n.parts[1:], native: l[signature]}, c.functions
			if len(fn.params) > 0 && fn.params[0].text == "this" {
				if table = c.methods[fn.params[0].typ]; table == nil {
					table = map[string][]*function{}
					c.methods[fn.params[0].typ] = table
				}
			}
			c.addDefaults(fn)
			table[n.text] = append(table[n.text], fn)
		}
	}
}

func mathLibrary() library {
	l := library{
		"T min(T a, T b)":                 func(f *frame, a values) value.Value { return f.extreme(-1, a[0], a[1]) },
		"T max(T a, T b)":                 func(f *frame, a values) value.Value { return f.extreme(1, a[0], a[1]) },
		"T clamp(T x, T least, T most)":   func(f *frame, a values) value.Value { return f.extreme(-1, f.extreme(1, a[0], a[1]), a[2]) },
		"Vector2 Vector2(float, float)":   func(_ *frame, a values) value.Value { return value.Tuple(slices.Clone(a)) },
		"float length(Vector2 this)":      func(_ *frame, a values) value.Value { return length(floats(a[0], 2)) },
		"int Random(int least, int most)": func(f *frame, a values) value.Value { return f.engine("random.randint", a...) },
		"float Random()": func(f *frame, _ values) value.Value {
			const grains = 1 << 24 // Rounding to the nearest float could give 1.
			return value.Float(math.Floor(real64(f.engine("random.random"))*grains) / grains)
		},
	}
	l["Color Color(float, float, float, float alpha = 1)"] = l["Vector2 Vector2(float, float)"]
	unary := expr.Reals()
	unary["abs"], unary["floor"], unary["ceil"] = math.Abs, math.Floor, math.Ceil
	unary["fraction"] = func(x float64) float64 { return math.Mod(x, 1) }
	for name, function := range unary {
		l["float "+name+"(float)"] = func(f *frame, a values) value.Value {
			f.Spend(engineSteps)
			return round(tFloat, function(real64(a[0])))
		}
	}
	for name, function := range map[string]func(x, y float64) float64{"pow": expr.Pow, "atan2": expr.Atan2} {
		l["float "+name+"(float, float)"] = func(f *frame, a values) value.Value {
			f.Spend(engineSteps)
			return round(tFloat, function(real64(a[0]), real64(a[1])))
		}
	}
	return l
}

func length(v value.Tuple) value.Value {
	x, y := real64(v[0]), real64(v[1])
	return round(tFloat, math.Sqrt(float64(x*x)+float64(y*y)))
}

// extreme returns the lesser of two numbers if sign is -1, and the greater if it is 1.
func (f *frame) extreme(sign int, a, b value.Value) value.Value {
	compared, ok := value.CompareNumbers(b, a)
	if !ok {
		f.fail("TypeError", "numbers are needed, not %s and %s", a.Type(), b.Type())
	} else if compared == sign {
		return b
	}
	return a
}

func storyLibrary() library {
	engine := func(name string) native {
		return func(f *frame, a values) value.Value { return f.engine(name, a...) }
	}
	return library{
		"void Print(Variant)": func(f *frame, a values) value.Value {
			if line := text(f.join(written(a[0]))); f.Print != nil {
				f.Spend(printSteps)
				f.Print(line)
			}
			return nil
		},
		"Object@ GetObject(string)":                           engine("_object_find"),
		"void PlayVideo(int, string file, bool loop = false)": engine("play_video"),
		"void StopVideo(int)":                                 engine("stop_video"),
		"void PlaySound(string)":                              engine("renpy.sound.play"),
		"void Notify(string)":                                 engine("renpy.notify"),
		"void Jump(string)":                                   engine("renpy.jump"),
		"Color GetColor(Object@ this)":                        func(f *frame, a values) value.Value { return f.member(nil, a[0], "color", tColor).get() },
	}
}

// mentioned says what the string names that a function of the library takes.
var mentioned = map[string]runner.Mentioned{"GetObject": runner.AnObject, "Jump": runner.ALabel, "PlaySound": runner.ASound, "PlayVideo": runner.AMovie}

// printSteps keeps an endless loop from printing millions of lines.
const printSteps = 2000

// span returns the end of count things from start, among so many. A negative count is all of them.
func span(start int, count value.Value, length int) int {
	if n := whole(count); n >= 0 && n < int64(length-start) {
		return start + int(n)
	}
	return length
}

// within returns a position, or length if it lies beyond.
func within(position value.Value, length int) int {
	return int(min(whole(wrap(tUint, whole(position))), int64(length)))
}

func stringLibrary() library {
	return library{
		"uint length(string this)":  func(_ *frame, a values) value.Value { return value.Int(len(text(a[0]))) },
		"bool isEmpty(string this)": func(_ *frame, a values) value.Value { return value.Bool(text(a[0]) == "") },
		"string substr(string this, uint start = 0, int count = -1)": func(f *frame, a values) value.Value {
			s := text(a[0])
			start := within(a[1], len(s))
			return f.join(s[start:span(start, a[2], len(s))])
		},
		"int findFirst(string this, string, uint start = 0)": func(f *frame, a values) value.Value {
			s := f.scan(a[0])
			start := within(a[2], len(s))
			if i := strings.Index(s[start:], text(a[1])); i >= 0 && whole(a[2]) <= int64(len(s)) {
				return value.Int(start + i)
			}
			return value.Int(-1)
		},
		"int findLast(string this, string, int start = -1)": func(f *frame, a values) value.Value {
			s, sought := f.scan(a[0]), text(a[1])
			return value.Int(strings.LastIndex(s[:min(len(s), within(a[2], len(s))+len(sought))], sought))
		},
		"void insert(string &this, uint position, string)": func(f *frame, a values) value.Value {
			s := text(a[0])
			at := f.index(a[1], len(s)+1)
			a[0] = f.join(s[:at], text(a[2]), s[at:])
			return nil
		},
		"void erase(string &this, uint position, int count = -1)": func(f *frame, a values) value.Value {
			s := text(a[0])
			at := f.index(a[1], len(s)+1)
			a[0] = f.join(s[:at], s[span(at, a[2], len(s)):])
			return nil
		},
		"string[] split(string this, string)": func(f *frame, a values) value.Value {
			l, n := f.NewList(nil), 0
			for part := range strings.SplitSeq(f.scan(a[0]), text(a[1])) {
				f.Grow(n, 1)
				f.Heap.Append(l, f.kept(f.join(part)))
				n++
			}
			return l
		},
		"string join(string[], string)": func(f *frame, a values) value.Value {
			var b strings.Builder
			for i, item := range f.items(a[0]) {
				if i > 0 {
					f.Write(&b, text(a[1]))
				}
				f.Write(&b, text(item))
			}
			return value.Str(b.String())
		},
		"int64 parseInt(string, uint base = 10)": parseInt,
		"double parseFloat(string)": func(f *frame, a values) value.Value {
			f.Spend(len(text(a[0])))
			x, _ := strconv.ParseFloat(strings.TrimSpace(leadingReal.FindString(text(a[0]))), 64)
			return value.Float(x)
		},
		`string formatInt(int64, string options = "", uint width = 0)`: func(f *frame, a values) value.Value {
			if options := text(a[1]); strings.ContainsAny(options, "hH") {
				return f.padded(strconv.FormatUint(uint64(whole(a[0])), 16), strings.NewReplacer("+", "", " ", "").Replace(options), a[2])
			}
			return f.padded(written(a[0]), text(a[1]), a[2])
		},
		`string formatFloat(double, string options = "", uint width = 0, uint precision = 0)`: func(f *frame, a values) value.Value {
			verb := byte('f')
			if strings.ContainsAny(text(a[1]), "eE") {
				verb = 'e'
			}
			return f.padded(formatReal(real64(a[0]), verb, f.width(a[3])), text(a[1]), a[2])
		},
	}
}

var leadingReal = regexp.MustCompile(`^\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`)

// parseInt reads as many digits as there are, and gives 0 for none.
func parseInt(f *frame, a values) value.Value {
	s, base, n := f.scan(a[0]), whole(a[1]), int64(0)
	digits, negative := strings.CutPrefix(s, "-")
	if !negative {
		digits = strings.TrimPrefix(s, "+")
	}
	for i := 0; i < len(digits) && (base == 10 || base == 16); i++ {
		digit, err := strconv.ParseInt(digits[i:i+1], int(base), 8)
		if f.Spend(1); err != nil {
			break
		}
		n = n*base + digit
	}
	if negative {
		n = -n
	}
	return value.Int(n)
}

func (f *frame) width(v value.Value) int {
	if whole(v) > expr.MaxWidth {
		f.fail("ValueError", "a width or a precision may be at most %d", expr.MaxWidth)
	}
	return int(whole(v))
}

// padded applies the options of formatInt and formatFloat.
func (f *frame) padded(number, options string, width value.Value) value.Value {
	has := func(letters string) bool { return strings.ContainsAny(options, letters) }
	f.Spend(engineSteps + len(options))
	digits, sign := strings.TrimPrefix(number, "-"), ""
	switch {
	case digits != number:
		sign = "-"
	case has("+"):
		sign = "+"
	case has(" "):
		sign = " "
	}
	if has("HE") {
		digits = strings.ToUpper(digits)
	}
	switch room := max(0, f.width(width)-len(sign)-len(digits)); {
	case has("l"):
		return f.join(sign, digits, strings.Repeat(" ", room))
	case has("0"):
		return f.join(sign, strings.Repeat("0", room), digits)
	default:
		return f.join(strings.Repeat(" ", room), sign, digits)
	}
}
