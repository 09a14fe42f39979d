package text

import (
	"slices"
	"strings"
	"testing"
	"time"
)

const ms = time.Millisecond

func TestDuration(t *testing.T) {
	f := newFonts()
	ten := Pace{CPS: 10}
	for _, c := range []struct {
		source string
		pace   Pace
		want   time.Duration
	}{
		{"abcde", Pace{}, 0},
		{"abcde", ten, 500 * ms},
		{"e\u0301", ten, 100 * ms},
		{"ab{cps=5}cd{/cps}e", ten, 700 * ms},
		{"{cps=*0.5}ab{cps=*0.5}c", ten, 800 * ms},
		{"{cps=0}abcde", ten, 0},
		{"{cps=5}ab{/cps}cde", Pace{}, 0},
		{"{cps=5}ab{/cps}cde", Pace{Tags: true}, 400 * ms},
		{"abc{fast}de", ten, 200 * ms},
		{"ab{done}cde", ten, 200 * ms},
		{"a, b. c.", ten, 800 * ms},
		{"a, b. c.", Pace{CPS: 10, Punctuation: true}, 2100 * ms},
		{`"a." b`, Pace{CPS: 10, Punctuation: true}, 1500 * ms},
		{"3.14", Pace{CPS: 10, Punctuation: true}, 400 * ms},
		{"a。b", Pace{CPS: 10, Punctuation: true}, 1200 * ms},
		{"{fade}a", ten, 400 * ms},
	} {
		if got := f.Layout(c.source, plain, 0).Duration(0, c.pace); got != c.want {
			t.Errorf("%q at %+v takes %v, want %v", c.source, c.pace, got, c.want)
		}
	}
}

func TestParts(t *testing.T) {
	type shown struct {
		characters int
		wait       time.Duration
		timed      bool
	}
	f := newFonts()
	for source, want := range map[string][]shown{
		"":                      {{}},
		"a{w}b c{p=0.5}d{nw=2}": {{1, 0, false}, {3, 500 * ms, true}, {4, 2000 * ms, true}},
		"a{w}b{nw}{fast}c{w=0}": {{3, 0, true}, {3, 0, false}},
		"a{done}b{w}c":          {{1, 0, false}},
	} {
		l := f.Layout(source, plain, 0)
		var got []shown
		for part := range l.Parts() {
			wait, timed := l.Wait(part)
			got = append(got, shown{l.Revealed(l.RevealAt(part, 0, Pace{})), wait, timed})
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q has the parts %v, want %v", source, got, want)
		}
	}
}

func TestTypingMovesNothing(t *testing.T) {
	l, pace := newFonts().Layout("Fish is سمكة or דג.", plain, 100), Pace{CPS: 10}
	all := marks(l)
	total := l.Duration(0, pace)
	for elapsed := time.Duration(0); elapsed < total; elapsed += 30 * ms {
		r := l.RevealAt(0, elapsed, pace)
		if r.Complete() {
			t.Fatalf("complete after %v of %v", elapsed, total)
		}
		for i, m := range slices.Collect(l.Marks(r, 0)) {
			if m.Color.A = 0xff; m != all[i] {
				t.Fatalf("after %v, mark %d is %+v, want %+v", elapsed, i, m, all[i])
			}
		}
	}
	end := l.RevealAt(0, total, pace)
	if !end.Complete() || end != l.RevealAt(7, time.Hour, pace) || !slices.Equal(slices.Collect(l.Marks(end, 0)), all) {
		t.Error("the finished reveal is not the whole text, or keeps changing")
	}
}

func TestEntrances(t *testing.T) {
	f := newFonts()
	for source, want := range map[string]struct {
		alpha uint8
		zoom  float64
	}{"ab": {64, 1}, "a{fade}b": {13, 1}, "a{shout}b": {255, 1.8}} {
		l := f.Layout(source, plain, 0)
		got := slices.Collect(l.Marks(l.RevealAt(0, 120*ms, Pace{CPS: 10}), 0))
		if len(got) != 2 || got[0].Color != white || got[1].Color.A != want.alpha || !near(got[1].Zoom, want.zoom) || l.Animated() {
			t.Errorf("%q draws %+v, want the newest letter at %+v", source, got, want)
		}
	}
}

func TestMovingLetters(t *testing.T) {
	f := newFonts()
	at := func(source string, now time.Duration) []Mark {
		return slices.Collect(f.Layout(source, plain, 0).Marks(Reveal{}, now))
	}
	if got, want := at("{wave}ab", wavePeriod/4)[0].Y, 21-waveHeight*22; !near(got, want) {
		t.Errorf("the crest of the wave is at %v, want %v", got, want)
	}
	for _, source := range []string{"{wave}ab", "{shake}ab"} {
		first, again, later := at(source, 300*ms), at(source, 300*ms), at(source, 400*ms)
		if !f.Layout(source, plain, 0).Animated() || !slices.Equal(first, again) || slices.Equal(first, later) || first[0].Y == first[1].Y {
			t.Errorf("%q does not move each letter as a function of time", source)
		}
	}
	for _, effect := range []string{"{wave}", "{shake}"} {
		first, later := at("{lag=0.25}"+effect+"ab", 300*ms), at("{lag=0.25}"+effect+"ab", 550*ms)
		if !near(later[1].Y, first[0].Y) || near(first[1].Y, first[0].Y) {
			t.Errorf("with %s the second letter is not a quarter of a second behind the first", effect)
		}
	}
	if word := at("{shake}سمكة", 300*ms); word[0].Y != word[3].Y {
		t.Error("shaking pulls joined letters apart")
	}
}

func TestFitShrinksThenPages(t *testing.T) {
	f := newFonts()
	if l := f.Fit("n\nn", plain, 0, 54); l.Parts() != 1 || marks(l)[0].Size != 22 {
		t.Error("text that fits was changed")
	}
	if l := f.Fit("n\n{size=22}n", plain, 0, 50); l.Parts() != 1 || l.Height > 50 || !near(marks(l)[1].Size, 22*0.95) {
		t.Errorf("text a little too tall is %v high in %d parts: %+v", l.Height, l.Parts(), marks(l))
	}
	for source, want := range map[string][]int{
		"a\nb\nc\nd\ne":          {2, 2, 1},
		"a\nb{p}c\nd":            {2, 2},
		"a{w}\nb\nc{w}d\ne":      {1, 2, 1, 3},
		"a\nb\nc{fast}\nd\ne":    {2, 1},
		"a\nb\n\n\nc":            {2, 1},
		strings.Repeat("n ", 24): {6, 6, 6, 6},
	} {
		l := f.Fit(source, plain, 60, 54)
		var got []int
		for part := range l.Parts() {
			page := slices.Collect(l.Marks(l.RevealAt(part, 0, Pace{}), 0))
			got = append(got, len(page))
			if slices.ContainsFunc(page, func(m Mark) bool { return m.Y < 21 || m.Y > 54 || m.Size != 22 }) || l.Height > 54 {
				t.Errorf("%q: part %d is outside its box: %+v", source, part, page)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q shows %v letters in its parts, want %v", source, got, want)
		}
	}
}
