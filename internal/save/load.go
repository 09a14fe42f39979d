package save

import (
	"fmt"
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/sound"
	"github.com/novella-vn/novella/internal/story"
)

// Loaded is a game that has been resumed.
type Loaded struct {
	Runner *runner.Runner
	Header Header
	Places map[string]sound.Place // As in a [Snapshot].
	// Notices are for the player: the place is approximate, or the file was damaged.
	Notices []string
}

// Decode resumes a save in a game, whose story may have been edited since, and
// calls its after_load label.
func Decode(data []byte, g *runner.Game, persistent *runner.Persistent) (*Loaded, error) {
	return resume(data, g, persistent, g.Config.AfterLoadLabel)
}

// Reload carries a playthrough over to a new version of its game, with all its
// checkpoints and without calling after_load. It leaves r as it is.
func Reload(r *runner.Runner, g *runner.Game, persistent *runner.Persistent) (*Loaded, error) {
	snapshot, err := take(r, time.Time{}, 0, max(r.Game().Config.RollbackLimit+1, keptCheckpoints))
	if err != nil {
		return nil, err
	}
	data, err := Encode(snapshot)
	if err != nil {
		return nil, err
	}
	return resume(data, g, persistent, "")
}

// lostError is the refusal of a save that is whole but has no place in the story.
type lostError struct{ reason string }

func (e lostError) Error() string { return e.reason }

func resume(data []byte, g *runner.Game, persistent *runner.Persistent, afterLoad string) (*Loaded, error) {
	f, err := parseSave(data)
	if err != nil {
		return nil, err
	}
	saved, err := decodeCheckpoints(f, g, persistent)
	if err != nil {
		return nil, err
	}
	p := &placer{outline: outlineOf(g), addresses: f.Addresses, found: map[runner.Position]place{}}
	checkpoints, notices := p.checkpoints(saved)
	if checkpoints == nil {
		return nil, p.refusal(f, &saved[len(saved)-1].State)
	}
	return &Loaded{runner.Resume(g, persistent, checkpoints, afterLoad), f.Header, f.Places, notices}, nil
}

// place is where an address is in the story as it is now.
type place struct {
	at  runner.Position
	fit fit
}

// placer turns the numbers of a file's addresses into positions.
type placer struct {
	outline   *outline
	addresses []address
	found     map[runner.Position]place
	stacks    map[*runner.Stack[runner.Call]]placedCalls
}

type placedCalls struct {
	calls *runner.Stack[runner.Call]
	fit   fit // The worst among them.
}

func (p *placer) find(number runner.Position) place {
	found, ok := p.found[number]
	if !ok {
		found = p.outline.place(p.addresses[number])
		p.found[number] = found
	}
	return found
}

func (p *placer) calls(saved *runner.Stack[runner.Call]) placedCalls {
	if p.stacks == nil {
		p.stacks = map[*runner.Stack[runner.Call]]placedCalls{nil: {}}
	}
	var pending []*runner.Stack[runner.Call]
	placed, ok := p.stacks[saved]
	for !ok {
		pending, saved = append(pending, saved), saved.Below
		placed, ok = p.stacks[saved]
	}
	for _, s := range slices.Backward(pending) {
		c, from := s.Top, p.find(s.Top.From)
		c.From, c.Resume = from.at, c.Resume || from.fit == removed
		placed = placedCalls{placed.calls.Push(c), max(placed.fit, from.fit)}
		p.stacks[s] = placed
	}
	return placed
}

// checkpoint places one, and says how well its statement and its calls fit.
func (p *placer) checkpoint(c runner.Checkpoint) (_ runner.Checkpoint, here, calls fit) {
	found, stack := p.find(c.State.At), p.calls(c.State.Calls)
	c.State.At, c.State.Calls = found.at, stack.calls
	changed := found.fit > uncertain
	if changed {
		c.Replies = nil
	}
	if found.fit == removed {
		c.State.Voice = "" // It spoke the line that is gone.
	}
	c.State.Screens = slices.DeleteFunc(slices.Clone(c.State.Screens), func(s runner.Screen) bool {
		return s.Called && changed || !hasScreen(p.outline.game, s.Name)
	})
	return c, found.fit, stack.fit
}

func hasScreen(g *runner.Game, name string) bool {
	return g.Story.Screens[name] != nil || story.IsBuiltinScreen(name)
}

// checkpoints returns the newest checkpoint that has a place, after the older
// ones that rollback can trust. It returns nil if none has a place.
func (p *placer) checkpoints(saved []runner.Checkpoint) (placed []runner.Checkpoint, notices []string) {
	barrier := false
	for i, c := range slices.Backward(saved) {
		c, here, calls := p.checkpoint(c)
		switch {
		case placed == nil && max(here, calls) == missing:
		case placed == nil:
			placed, notices = append(placed, c), noticesOf(len(saved)-1-i, here, calls)
		case here != exact && here != reworded || calls == missing || calls != exact && len(notices) == 0:
			barrier = barrier || c.Barrier
		default:
			c.Barrier = c.Barrier || barrier
			placed = append(placed, c)
		}
	}
	slices.Reverse(placed)
	return placed, notices
}

func noticesOf(back int, here, calls fit) []string {
	const changed = "The story has changed since this save. "
	switch {
	case back == 1:
		return []string{changed + "The game goes on from one step earlier."}
	case back > 1:
		return []string{changed + fmt.Sprintf("The game goes on from %d steps earlier.", back)}
	case here == uncertain:
		return []string{changed + "The game goes on from the closest match to its line."}
	case here == reworded:
		return []string{changed + "Its line has been reworded."}
	case here == removed:
		return []string{changed + "Its line is gone, so the game goes on from the next."}
	case calls != exact:
		return []string{changed + "When this scene ends, the game goes on from the closest match."}
	}
	return nil
}

// refusal names the first thing that the story lacks.
func (p *placer) refusal(f *file, s *runner.State) error {
	lost, what := s.At, "the line that it was made at"
	for c := s.Calls; c != nil && p.find(lost).fit != missing; c = c.Below {
		lost, what = c.Top.From, "the call that it must return to"
	}
	label := p.addresses[lost].Label
	reason := fmt.Sprintf("%s is no longer in the label %q", what, label)
	if p.outline.labels[label] == nil {
		reason = fmt.Sprintf("the story no longer has the label %q, which held %s", label, what)
	}
	if f.Game != p.outline.game.Config.ID {
		reason = fmt.Sprintf("it is a save of another game, %q, and %s", f.Game, reason)
	}
	return lostError{reason}
}
