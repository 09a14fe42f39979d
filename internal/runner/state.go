package runner

import (
	"iter"
	"reflect"
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/cow"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/sound"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// State is everything that a player can change, but for persistent data. Its
// slices and pointers are never written through, so snapshots share them.
type State struct {
	At    Position
	Calls *Stack[Call]

	Variables cow.Map[value.Value] // What the story has assigned; it hides a constant.
	Heap      value.Heap
	Visits    cow.Map[int] // Of labels, and after a # of the lines whose text varies.
	Random    uint64
	Clock     time.Duration // Story time, which animations count in.

	Stage   stage.Stage
	Screens []Screen
	Sound   sound.Plan

	Voice     string // The file that speaks the coming line.
	Sustained bool   // The last line's voice goes on through it.

	Window      story.WindowMode
	WindowShown bool
	History     *Stack[*Line]
	Page        []*Line // The NVL page.
	Last        *Speech // What `extend` continues.
	Held        *Line   // A line that did not wait, left for the next menu.
	Language    string  // The one that those lines are in.
}

// Snapshot returns, in constant time, a copy that is independent of s.
func (s *State) Snapshot() State {
	c := *s
	c.Variables, c.Heap, c.Visits = s.Variables.Snapshot(), s.Heap.Snapshot(), s.Visits.Snapshot()
	return c
}

// holdsSameData reports whether nothing has been assigned, drawn, shown or played
// since an older snapshot.
func (s *State) holdsSameData(older *State) bool {
	now := s.Snapshot()
	return now.Variables == older.Variables && now.Heap == older.Heap && now.Visits == older.Visits &&
		now.Random == older.Random && now.Calls == older.Calls && now.History == older.History && now.looksAndSoundsLike(older)
}

func (s *State) looksAndSoundsLike(other *State) bool {
	return s.Stage.Same(other.Stage) && reflect.DeepEqual(s.Sound, other.Sound)
}

// Call is a label that has been called and has not returned.
type Call struct {
	From Position
	// Resume makes the return run From itself rather than what follows it.
	Resume bool
	// Shadowed is what the parameters hid. A nil value is a name that was unset.
	Shadowed []value.Field
}

// Screen is a screen that the story has put up.
type Screen struct {
	Name      string
	Args      expr.Arguments
	Variables []value.Field
	ShownAt   time.Duration
	Called    bool // The story waits for it to return.
}

// Line is a line of dialogue as the player sees it.
type Line struct {
	ID        string
	Who, Text string // With their tags.
	Character *value.Record
	Extends   bool // It replaces the line before, which it begins with.
	Voice     string
	Phrases   []Phrase
}

// Speech is a line before interpolation.
type Speech struct {
	Character *value.Record
	Text      string
}

// Stack is an immutable stack. The nil Stack is empty.
type Stack[T any] struct {
	Top   T
	Below *Stack[T]
	depth int
}

// Push returns s with one more item.
func (s *Stack[T]) Push(item T) *Stack[T] { return &Stack[T]{item, s, s.Len() + 1} }

// Len returns the number of items.
func (s *Stack[T]) Len() int {
	if s == nil {
		return 0
	}
	return s.depth
}

// Newest returns up to n items from the top, the oldest of them first.
func (s *Stack[T]) Newest(n int) []T {
	items := make([]T, 0, min(n, s.Len()))
	for ; s != nil && len(items) < n; s = s.Below {
		items = append(items, s.Top)
	}
	slices.Reverse(items)
	return items
}

// roots yields every value of s that may hold a handle.
func (s *State) roots(constants cow.Map[value.Value]) iter.Seq[value.Value] {
	var roots []value.Value
	addFields := func(fields []value.Field) {
		for _, f := range fields {
			if f.Value != nil {
				roots = append(roots, f.Value)
			}
		}
	}
	for _, variables := range []cow.Map[value.Value]{constants, s.Variables} {
		for _, v := range variables.All() {
			roots = append(roots, v)
		}
	}
	for c := s.Calls; c != nil; c = c.Below {
		addFields(c.Top.Shadowed)
	}
	for _, screen := range s.Screens {
		roots = append(roots, screen.Args.Positional...)
		addFields(screen.Args.Keywords)
		addFields(screen.Variables)
	}
	return slices.Values(roots)
}

// draw steps the story's generator, SplitMix64.
func (s *State) draw() uint64 {
	s.Random += 0x9E3779B97F4A7C15
	return mix(s.Random)
}

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}
