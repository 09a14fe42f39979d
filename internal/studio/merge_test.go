package studio

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMergeKeepsBothChanges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var lines []string
		for i := range 8 {
			lines = append(lines, fmt.Sprintln("line", i))
		}
		cuts := slices.Sorted(slices.Values(rapid.SliceOfN(rapid.IntRange(0, 7), 4, 4).Draw(t, "cuts")))
		first := slices.Repeat([]string{"line a\n"}, rapid.IntRange(0, 2).Draw(t, "first"))
		second := slices.Repeat([]string{"line b\n"}, rapid.IntRange(0, 2).Draw(t, "second"))
		a := slices.Concat(lines[:cuts[0]], first, lines[cuts[1]:])
		b := slices.Concat(lines[:cuts[2]+1], second, lines[cuts[3]+1:])
		want := slices.Concat(lines[:cuts[0]], first, lines[cuts[1]:cuts[2]+1], second, lines[cuts[3]+1:])
		for _, pair := range [][2][]string{{a, b}, {b, a}} {
			if got, ok := merge(strings.Join(lines, ""), strings.Join(pair[0], ""), strings.Join(pair[1], "")); !ok || got != strings.Join(want, "") {
				t.Errorf("got %q, %v; want %q", got, ok, want)
			}
		}
	})
}

func TestMerge(t *testing.T) {
	const clash = "no merge"
	many := strings.Repeat("x\n", mostDifferences)
	for _, c := range []struct{ name, base, a, b, want string }{
		{"one between two", "1\n2\n3\n", "a\n2\na\n", "1\nb\n3\n", "a\nb\na\n"},
		{"the same change in both", "1\n2\n3\n", "a\n2\n3\n", "a\n2\nb\n", "a\n2\nb\n"},
		{"one line", "1\n2\n", "a\n2\n", "b\n2\n", clash},
		{"one gap", "1\n2\n", "1\na\n2\n", "1\nb\n2\n", clash},
		{"into what has gone", "1\n2\n3\n", "3\n", "1\nb\n2\n3\n", clash},
		{"after a lost break", "1\n", "1", "1\nb\n", clash},
		{"beside a great change", "1\n2\n3\n", "1\n2\n" + many, "b\n2\n3\n", "b\n2\n" + many},
		{"within a great change", "1\n2\n3\n", "a\n2\n" + many, "1\nb\n3\n", clash},
	} {
		for _, pair := range [][2]string{{c.a, c.b}, {c.b, c.a}} {
			if got, ok := merge(c.base, pair[0], pair[1]); ok != (c.want != clash) || ok && got != c.want {
				t.Errorf("%s: got %.40q, %v", c.name, got, ok)
			}
		}
	}
}

func TestOneSideAloneAlwaysMerges(t *testing.T) {
	text := rapid.StringMatching(`([abc]\n){0,12}a?`)
	rapid.Check(t, func(t *rapid.T) {
		base, changed := text.Draw(t, "base"), text.Draw(t, "changed")
		for _, other := range []string{base, changed} {
			if got, ok := merge(base, changed, other); !ok || got != changed {
				t.Errorf("with %q: got %q, %v", other, got, ok)
			}
		}
	})
}
