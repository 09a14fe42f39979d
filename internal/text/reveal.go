package text

import (
	"math"
	"sort"
	"strings"
	"time"
	"unicode"
)

const (
	// Pauses at punctuation, in characters.
	sentenceRest, clauseRest = 9, 4

	// How long a letter takes to arrive, in seconds.
	softEntrance  = 0.08 // at most: fast typing is not held up by it
	shoutEntrance = 0.1
	fadeEntrance  = 0.4

	slowest = 0.01 // characters a second
)

// Pace is how fast the typewriter goes. The zero Pace shows text at once.
type Pace struct {
	CPS         float64 // characters a second; 0 is at once
	Punctuation bool    // pause after commas and full stops
	Tags        bool    // {cps=N} applies even when CPS is 0, as in Ren'Py
}

// Reveal is how far the typewriter has come. The zero Reveal shows everything,
// one page below another. Two reveals that are equal draw the same, and the
// reveal of a part stops changing once it is complete.
type Reveal struct {
	part    int // counts from 1
	end     int // clusters that have begun to appear
	typing  bool
	elapsed float64 // seconds
	pace    Pace
}

// Complete reports whether the part being typed is all there.
func (r Reveal) Complete() bool { return !r.typing }

// A part is the clusters typed between two waits for the player.
type part struct {
	start, end int
	line       int // the first of its page
	wait       time.Duration
	timed      bool
}

// divide finds the parts. One ends at each pause, and wherever there is more
// to show on another page.
func (l *Layout) divide(fast int, pauses []pause) {
	start := clusterFrom(l.clusters, fast)
	page := l.lines[l.clusters[max(inkedLength(l.clusters[:start])-1, 0)].line].page
	add := func(end int, p pause) {
		first := sort.Search(len(l.lines), func(i int) bool { return l.lines[i].page >= page })
		l.parts, start = append(l.parts, part{start, end, first, p.wait, p.timed}), end
	}
	for _, p := range pauses {
		end, inked := clusterFrom(l.clusters, p.at), false
		for i := start; i < end; i++ {
			c := &l.clusters[i]
			if c.blank {
				continue
			}
			if next := l.lines[c.line].page; next != page {
				if inked {
					add(i, pause{})
				}
				page = next
			}
			inked = true
		}
		add(end, p)
	}
}

// markRests notes the pause that punctuation puts before the next word. A mark
// with no space after it, as in 3.14, makes none, except in Chinese and Japanese.
func markRests(clusters []cluster, runes []rune) {
	var rest uint8
	ready := false
	for i := range clusters {
		c := &clusters[i]
		switch r := runes[c.start]; {
		case c.blank:
			ready = true
		case strings.ContainsRune(".!?…؟।。！？", r):
			rest, ready = sentenceRest, r >= '、'
		case strings.ContainsRune(",;:—،؛、，；：", r):
			rest, ready = clauseRest, r >= '、'
		case !ready && (r == '"' || r == '\'') || unicode.In(r, unicode.Pe, unicode.Pf):
			// A closing quotation mark or bracket belongs to the sentence.
		default:
			if ready {
				c.rest = rest
			}
			rest, ready = 0, false
		}
	}
}

// Parts returns how many parts the text is typed in: one, and one more for
// each {w}, {p} and end of a page.
func (l *Layout) Parts() int { return len(l.parts) }

// partIndex limits i to the parts there are.
func (l *Layout) partIndex(i int) int { return min(max(i, 0), len(l.parts)-1) }

// Wait reports whether the text goes on by itself after a part, as {w=1} and
// {nw} ask, and after how long.
func (l *Layout) Wait(part int) (d time.Duration, timed bool) {
	p := l.parts[l.partIndex(part)]
	return p.wait, p.timed
}

// Duration returns how long a part takes to type.
func (l *Layout) Duration(part int, pace Pace) time.Duration {
	p := l.parts[l.partIndex(part)]
	t, end := typist{pace: pace}, 0.0
	for i := p.start; i < p.end; i++ {
		at, entrance := t.strike(&l.clusters[i])
		end = max(end, at+entrance, t.now)
	}
	return time.Duration(math.Round(end * float64(time.Second)))
}

// RevealAt returns the state of the typewriter some time into a part. The
// earlier parts of its page are all there.
func (l *Layout) RevealAt(part int, elapsed time.Duration, pace Pace) Reveal {
	part, elapsed = l.partIndex(part), max(elapsed, 0)
	p := l.parts[part]
	if elapsed >= l.Duration(part, pace) {
		return Reveal{part: part + 1, end: p.end}
	}
	r := Reveal{part: part + 1, typing: true, elapsed: elapsed.Seconds(), pace: pace}
	t := typist{pace: pace}
	for r.end = p.start; r.end < p.end; r.end++ {
		if at, entrance := t.strike(&l.clusters[r.end]); at > r.elapsed || at == r.elapsed && entrance > 0 {
			break
		}
	}
	return r
}

// Revealed counts the characters other than spaces that have been typed up to
// r. It rises by one for each, which is the cue for a typing sound.
func (l *Layout) Revealed(r Reveal) (count int) {
	for i := range l.view(r).end {
		if !l.clusters[i].blank {
			count++
		}
	}
	return count
}

// A view is the clusters that a reveal shows.
type view struct {
	start, end int
	typed      int     // the first that may still be arriving
	scroll     float64 // from the first page down to this one
}

func (l *Layout) view(r Reveal) view {
	if r.part == 0 {
		return view{end: l.shown, typed: l.shown}
	}
	p := l.parts[l.partIndex(r.part-1)]
	first := &l.lines[p.line]
	v := view{start: first.start, end: min(r.end, l.shown), typed: l.shown, scroll: first.top - l.lines[0].top}
	if r.typing {
		v.typed = p.start
	}
	return v
}

// A typist times the clusters of a part, one after another, in seconds.
type typist struct {
	pace Pace
	now  float64
}

// strike returns when c begins to appear and how long it takes to arrive.
func (t *typist) strike(c *cluster) (at, entrance float64) {
	cps := t.pace.CPS
	if c.look.cps > 0 && (cps > 0 || t.pace.Tags) {
		cps = c.look.cps
	}
	if cps *= c.look.speed; !(cps > 0) {
		return t.now, 0
	}
	beat := 1 / max(cps, slowest)
	if t.pace.Punctuation && t.now > 0 {
		t.now += beat * float64(c.rest)
	}
	at = t.now
	t.now += beat
	switch {
	case c.look.fade:
		return at, fadeEntrance
	case c.look.shout:
		return at, shoutEntrance
	}
	return at, min(3*beat, softEntrance)
}
