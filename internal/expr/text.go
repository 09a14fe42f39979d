package expr

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/novella-vn/novella/internal/value"
)

// textMethod declares a method of str.
func textMethod(name, signature string, run func(t *Thread, s string, a values) value.Value) native {
	return native{name, signature, func(t *Thread, a values) value.Value { return run(t, t.text(a[0]), a[1:]) }}
}

func textMethods() []native {
	return slices.Concat(caseMethods(), textTests(), searchMethods(), splitMethods(), paddingMethods(), []native{
		textMethod("join", "iterable", func(t *Thread, s string, a values) value.Value {
			return value.Str(t.join(s, t.items(a[0]), func(v value.Value) string {
				if !hasType(v, "str") {
					t.typeError("sequence item: expected str instance, %s found", v.Type())
				}
				return t.text(v)
			}))
		}),
		textMethod("replace", "old new count?", func(t *Thread, s string, a values) value.Value {
			old, replacement := t.text(a[0]), t.text(a[1])
			n := strings.Count(s, old)
			if limit := t.count(a[2], -1); limit >= 0 {
				n = min(n, limit)
			}
			t.growText(0, len(s)+n*(len(replacement)-len(old)))
			t.spend(n)
			return value.Str(strings.Replace(s, old, replacement, n))
		}),
		textMethod("format", "*args **fields", func(t *Thread, s string, a values) value.Value {
			return value.Str(t.formatFields(s, t.items(a[0]), t.mapping(a[1])))
		}),
		textMethod("format_map", "mapping", func(t *Thread, s string, a values) value.Value {
			return value.Str(t.formatFields(s, nil, t.mapping(a[0])))
		}),
	})
}

func (t *Thread) join(separator string, items values, text func(value.Value) string) string {
	var b strings.Builder
	for i, item := range items {
		if i > 0 {
			t.write(&b, separator)
		}
		t.write(&b, text(item))
	}
	return b.String()
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

// upper and lower know that one letter may become several, as ß does.
func upper(s string) string {
	if isASCII(s) {
		return strings.ToUpper(s)
	}
	return cases.Upper(language.Und).String(s)
}

func lower(s string) string {
	if isASCII(s) {
		return strings.ToLower(s)
	}
	return cases.Lower(language.Und).String(s)
}

func isCased(r rune) bool { return unicode.IsUpper(r) || unicode.IsLower(r) || unicode.IsTitle(r) }

// capital returns a word with its first letter in title case.
func capital(word string) string {
	first, size := utf8.DecodeRuneInString(word)
	if size == 0 {
		return ""
	}
	rest := strings.TrimPrefix(lower(word), lower(word[:size]))
	if first < utf8.RuneSelf {
		return upper(word[:size]) + rest
	}
	return cases.Title(language.Und).String(word[:size]) + rest
}

// title starts a word at each run of letters that have case.
func title(s string) string {
	var b strings.Builder
	for s != "" {
		word := strings.TrimLeftFunc(s, func(r rune) bool { return !isCased(r) })
		rest := strings.TrimLeftFunc(word, isCased)
		b.WriteString(s[:len(s)-len(word)])
		b.WriteString(capital(word[:len(word)-len(rest)]))
		s = rest
	}
	return b.String()
}

func swapCase(s string) string {
	var b strings.Builder
	for _, r := range s {
		if unicode.IsLower(r) {
			b.WriteString(upper(string(r)))
		} else {
			b.WriteString(lower(string(r)))
		}
	}
	return b.String()
}

func caseMethods() []native {
	mapping := func(name string, change func(string) string) native {
		return textMethod(name, "", func(t *Thread, s string, _ values) value.Value {
			t.spend(len(s))
			return t.newText(change(s))
		})
	}
	return []native{
		mapping("upper", upper), mapping("lower", lower), mapping("capitalize", capital),
		mapping("title", title), mapping("swapcase", swapCase),
		mapping("casefold", func(s string) string { return cases.Fold().String(s) }),
	}
}

func isSpace(r rune) bool   { return unicode.IsSpace(r) || '\x1c' <= r && r <= '\x1f' }
func isDecimal(r rune) bool { return unicode.IsDigit(r) }

func textTests() []native {
	test := func(name string, holds func(string) bool) native {
		return textMethod(name, "", func(t *Thread, s string, _ values) value.Value {
			t.spend(len(s))
			return value.Bool(holds(s))
		})
	}
	every := func(is func(rune) bool) func(string) bool {
		return func(s string) bool { return s != "" && strings.TrimLeftFunc(s, is) == "" }
	}
	inCase := func(change func(string) string) func(string) bool {
		return func(s string) bool { return strings.ContainsFunc(s, isCased) && change(s) == s }
	}
	return []native{
		test("isalpha", every(unicode.IsLetter)), test("isspace", every(isSpace)),
		test("isdigit", every(isDecimal)), test("isdecimal", every(isDecimal)), test("isnumeric", every(unicode.IsNumber)),
		test("isalnum", every(func(r rune) bool { return unicode.In(r, unicode.L, unicode.N) })),
		test("isupper", inCase(upper)), test("islower", inCase(lower)), test("istitle", inCase(title)),
		test("isascii", isASCII),
		test("isprintable", func(s string) bool { return strings.TrimLeftFunc(s, unicode.IsPrint) == "" }),
		test("isidentifier", func(s string) bool { return s != "" && wordLength(s) == len(s) }),
	}
}

// window returns the part of s between two optional indices and where it
// starts, or false if the start lies beyond the end.
func (t *Thread) window(s string, start, end value.Value) (part string, offset int, ok bool) {
	if start == nil && end == nil {
		return s, 0, true
	}
	n := utf8.RuneCountInString(s)
	r := t.indices(bounds{start, end}, n)
	asked, _ := value.Integer(start)
	return substring(s, int(r.Start), int(r.Start)+r.Len()), int(r.Start), r.Start <= r.Stop && asked <= int64(n)
}

func searchMethods() []native {
	find := func(name string, search func(s, part string) int, required bool) native {
		return textMethod(name, "sub start? end?", func(t *Thread, s string, a values) value.Value {
			s, offset, ok := t.window(s, a[1], a[2])
			if i := search(s, t.text(a[0])); ok && i >= 0 {
				return value.Int(offset + utf8.RuneCountInString(s[:i]))
			}
			if required {
				t.valueError("substring not found")
			}
			return value.Int(-1)
		})
	}
	affix := func(name string, has func(s, affix string) bool) native {
		return textMethod(name, "affix start? end?", func(t *Thread, s string, a values) value.Value {
			s, _, ok := t.window(s, a[1], a[2])
			affixes, several := a[0].(value.Tuple)
			if !several {
				affixes = a[:1]
			}
			matches := func(v value.Value) bool { return has(s, t.scan(value.Str(t.text(v)))) && ok }
			return value.Bool(slices.ContainsFunc(t.items(affixes), matches))
		})
	}
	remove := func(name string, trim func(s, affix string) string) native {
		return textMethod(name, "affix", func(t *Thread, s string, a values) value.Value { return t.part(s, trim(s, t.text(a[0]))) })
	}
	strip := func(name string, trim func(string, func(rune) bool) string) native {
		return textMethod(name, "chars?", func(t *Thread, s string, a values) value.Value {
			unwanted := isSpace
			if given(a[0]) {
				chars := value.Str(t.text(a[0]))
				unwanted = func(r rune) bool { return strings.ContainsRune(t.scan(chars), r) }
			}
			trimmed := trim(s, unwanted)
			t.spend(len(s) - len(trimmed))
			return t.part(s, trimmed)
		})
	}
	return []native{
		find("find", strings.Index, false), find("rfind", strings.LastIndex, false),
		find("index", strings.Index, true), find("rindex", strings.LastIndex, true),
		affix("startswith", strings.HasPrefix), affix("endswith", strings.HasSuffix),
		remove("removeprefix", strings.TrimPrefix), remove("removesuffix", strings.TrimSuffix),
		strip("strip", strings.TrimFunc), strip("lstrip", strings.TrimLeftFunc), strip("rstrip", strings.TrimRightFunc),
		textMethod("count", "sub start? end?", func(t *Thread, s string, a values) value.Value {
			s, _, ok := t.window(s, a[1], a[2])
			if n := strings.Count(s, t.text(a[0])); ok {
				return value.Int(n)
			}
			return value.Int(0)
		}),
	}
}

func splitMethods() []native {
	return []native{
		textMethod("split", "sep? maxsplit?", func(t *Thread, s string, a values) value.Value {
			return t.newList(t.split(s, a[0], t.count(a[1], -1), false))
		}),
		textMethod("rsplit", "sep? maxsplit?", func(t *Thread, s string, a values) value.Value {
			parts := t.split(s, a[0], t.count(a[1], -1), true)
			slices.Reverse(parts)
			return t.newList(parts)
		}),
		textMethod("splitlines", "keepends?", splitLines),
		textMethod("partition", "sep", func(t *Thread, s string, a values) value.Value {
			if before, after, ok := strings.Cut(s, t.separator(a[0])); ok {
				return value.Tuple{t.part(s, before), a[0], t.part(s, after)}
			}
			return value.Tuple{value.Str(s), value.Str(""), value.Str("")}
		}),
		textMethod("rpartition", "sep", func(t *Thread, s string, a values) value.Value {
			if after, before, ok := cutLast(s, t.separator(a[0])); ok {
				return value.Tuple{t.part(s, before), a[0], t.part(s, after)}
			}
			return value.Tuple{value.Str(""), value.Str(""), value.Str(s)}
		}),
	}
}

func (t *Thread) separator(v value.Value) string {
	if t.text(v) == "" {
		t.valueError("empty separator")
	}
	return t.text(v)
}

// cutLast is strings.Cut from the right.
func cutLast(s, separator string) (last, rest string, found bool) {
	if i := strings.LastIndex(s, separator); i >= 0 {
		return s[i+len(separator):], s[:i], true
	}
	return s, "", false
}

// split returns the parts in the order in which it cuts them off. A negative
// limit is none.
func (t *Thread) split(s string, separator value.Value, limit int, fromRight bool) values {
	if !given(separator) {
		return t.splitWords(s, limit, fromRight)
	}
	cut, at := strings.Cut, t.separator(separator)
	if fromRight {
		cut = cutLast
	}
	var parts values
	whole := s
	for len(parts) != limit {
		part, rest, found := cut(s, at)
		if !found {
			break
		}
		parts, s = t.push(parts, t.part(whole, part)), rest
	}
	return append(parts, t.part(whole, s))
}

func (t *Thread) splitWords(s string, limit int, fromRight bool) values {
	t.spend(len(s))
	trim := strings.TrimLeftFunc
	if fromRight {
		trim = strings.TrimRightFunc
	}
	var words values
	whole := s
	for s = trim(s, isSpace); s != ""; s = trim(s, isSpace) {
		rest := trim(s, func(r rune) bool { return !isSpace(r) || len(words) == limit })
		word := s[:len(s)-len(rest)]
		if fromRight {
			word = s[len(rest):]
		}
		words, s = t.push(words, t.part(whole, word)), rest
	}
	return words
}

func splitLines(t *Thread, s string, a values) value.Value {
	t.spend(len(s))
	var lines values
	whole := s
	for s != "" {
		end := strings.IndexAny(s, "\n\r\v\f\x1c\x1d\x1e\u0085\u2028\u2029")
		if end < 0 {
			end = len(s)
		}
		_, size := utf8.DecodeRuneInString(s[end:])
		next := end + max(size, lineEnd(s[end:]))
		if t.Heap.Truth(a[0]) {
			end = next
		}
		lines, s = t.push(lines, t.part(whole, s[:end])), s[next:]
	}
	return t.newList(lines)
}

func paddingMethods() []native {
	justify := func(name string, before func(gap, width int) int) native {
		return textMethod(name, "width fillchar?", func(t *Thread, s string, a values) value.Value {
			width, fill := t.count(a[0], 0), t.text(or(a[1], value.Str(" ")))
			if utf8.RuneCountInString(fill) != 1 {
				t.typeError("the fill character must be exactly one character long")
			}
			gap := max(width-utf8.RuneCountInString(s), 0)
			t.growText(len(s), gap*len(fill))
			return value.Str(t.filler(fill, before(gap, width)) + s + t.filler(fill, gap-before(gap, width)))
		})
	}
	return []native{
		justify("ljust", func(int, int) int { return 0 }),
		justify("rjust", func(gap, _ int) int { return gap }),
		justify("center", func(gap, width int) int { return gap/2 + gap&width&1 }),
		textMethod("zfill", "width", func(t *Thread, s string, a values) value.Value {
			sign := 0
			if strings.HasPrefix(s, "-") || strings.HasPrefix(s, "+") {
				sign = 1
			}
			return t.newText(s[:sign] + t.filler("0", t.count(a[0], 0)-utf8.RuneCountInString(s)) + s[sign:])
		}),
	}
}

func (t *Thread) filler(fill string, n int) string {
	n = max(n, 0)
	t.growText(0, n*len(fill))
	return strings.Repeat(fill, n)
}
