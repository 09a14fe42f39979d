package explore

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/headless"
	"github.com/novella-vn/novella/internal/object"
	"github.com/novella-vn/novella/internal/player"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// The limits past which the search samples or gives up, and so proves nothing.
const (
	mostOutcomes     = 128 // Of one draw.
	mostDeals        = 512 // Combinations of draws between two waits.
	mostCalls        = 64  // That have not returned.
	mostReplies      = 64  // Waits inside one statement.
	mostPlaythroughs = 12
)

// state is a point that the search may go on from.
type state struct {
	trail   *trail
	mark    *runner.Bookmark
	place   placeID
	kind    runner.Kind
	decides bool // The player has something to decide.
	key     key
	traits  []trait
	id      int32 // In its round.
}

// passage is what came of one move: the story up to the next decision, or up to the
// first wait after a label, a turn of a loop or a draw.
type passage struct {
	trail    *trail
	to       *state // Nil if the story cannot go on.
	at       runner.Position
	place    placeID
	ended    bool
	failed   bool
	mayLeave bool // A button beside the story leads out of it, which is no ending and no trap.
	findings []sighting
	doubts   []Doubt
	input    *fact // What was typed to begin it.

	digest uint64
	uses   *uses // Nil if they are known already.
}

// sighting is a fault as one passage met it.
type sighting struct {
	*diag.Diagnostic
	trail     *trail
	stopAfter int
}

// walker plays passages. There is one for each core.
type walker struct {
	*search
	session *headless.Session
	tracker *tracker
	keyer   keyer
	proofer *player.Proofer // Made on demand.
	scratch *runner.View    // Fills in the names of pictures.

	ran     []bool          // By position.
	offered map[string]bool // The ids of choices.
	shown   map[string]bool // The names of screens.

	// Of the passage being played:
	passage *passage
	deal    []int // The outcomes that its first draws are to have.
	arities []int // How many outcomes each of its draws had.
	turned  bool  // It is to stop at the next wait.
	steps   int
}

func newWalker(s *search) *walker {
	persistent := s.persistent.Clone()
	w := &walker{
		search: s, session: headless.New(s.game, persistent, seed), tracker: newTracker(s.relevance.facts),
		keyer: keyer{view: runner.NewView(s.game, persistent, nil), readsChoices: s.readsChoices},
		ran:   make([]bool, s.game.Positions()), offered: map[string]bool{}, shown: map[string]bool{},
	}
	w.session.SetWatch(runner.Watch{
		Step: w.step, Read: w.tracker.read, Showed: w.showed, Wrote: w.tracker.wrote, Draw: w.draw, Seed: seed,
		Picture: w.showedPicture, Sound: w.played,
	})
	w.scratch = runner.NewView(s.game, persistent, nil)
	w.scratch.SetWatch(runner.Watch{Read: w.tracker.need})
	w.session.WatchScreens(runner.Watch{Read: w.tracker.need, Draw: func(_, _, drawn int) int {
		w.doubt("a screen draws random numbers as it is laid out")
		return drawn
	}})
	return w
}

func (w *walker) close() {
	w.session.Close()
	if w.proofer != nil {
		w.proofer.Close()
	}
}

func (w *walker) step(at runner.Position) {
	traits := w.outline.traits[at]
	w.ran[at], w.turned = true, w.turned || traits&joins != 0
	w.steps++
	w.tracker.statement(traits&idle != 0)
}

func (w *walker) showed(name string, v value.Value) {
	if _, inMenu := w.game.Statement(w.session.State().At).(*story.Menu); inMenu && w.readsChoices {
		w.tracker.need(name, v)
	} else {
		w.tracker.show(name, v)
	}
}

func (w *walker) draw(nth, outcomes, drawn int) int {
	t := w.passage.trail
	if nth < int(t.drawn) {
		return min(t.outcome(nth), outcomes-1)
	}
	outcome := drawn
	if i := len(t.draws); i < len(w.deal) {
		outcome = w.deal[i]
	}
	t.draws, w.arities = append(t.draws, outcome), append(w.arities, outcomes)
	if t.drawn++; outcome != drawn {
		t.dealt = t.drawn
	}
	if w.turned = true; outcomes > mostOutcomes {
		w.doubt("this random draw has too many outcomes to try, so a few were sampled")
	}
	return outcome
}

// here returns the place of the statement that is running.
func (w *walker) here() diag.Span { return w.outline.span(w.session.State().At) }

func (w *walker) doubt(reason string) { w.add(Doubt{w.here(), reason}) }

func (w *walker) add(d Doubt) {
	if !slices.Contains(w.passage.doubts, d) {
		w.passage.doubts = append(w.passage.doubts, d)
	}
}

// expand plays every passage that leads on from a state.
func (w *walker) expand(from *state) (passages []*passage) {
	for _, m := range w.moves(from) {
		deals, cut := [][]int{nil}, false
		for i := 0; i < len(deals) && w.ctx.Err() == nil; i++ {
			p := w.play(from, m, deals[i])
			passages = append(passages, p)
			for nth := len(deals[i]); nth < len(w.arities) && !cut; nth++ {
				for _, outcome := range outcomesToTry(w.arities[nth]) {
					if outcome != p.trail.draws[nth] {
						deals = append(deals, append(slices.Clone(p.trail.draws[:nth]), outcome))
					}
				}
				if cut = len(deals) > mostDeals; cut {
					w.doubt("the random draws before this have too many combinations to try, so some were sampled")
				}
			}
		}
	}
	return passages
}

func outcomesToTry(n int) []int {
	if n > mostOutcomes {
		return []int{0, n / 4, n / 2, n - n/4, n - 1}
	}
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

func (w *walker) moves(from *state) (moves []move) {
	w.passage = &passage{} // Whatever screens do here, they do again in each passage.
	w.session.GoTo(from.mark)
	var choices int
	switch in := w.session.Interaction(); {
	case from.trail.before == nil:
		return []move{{kind: begin}}
	case in.Kind == runner.Ended:
		return []move{{kind: beginAgain}}
	case in.Kind == runner.Input:
		return w.textsToTry(in)
	case in.Kind == runner.Menu:
		choices = len(in.Choices)
	case in.Kind == runner.CallScreen:
		screens := w.session.Screens()
		if field := w.session.Field(screens); field != nil {
			return w.textsToTry(&runner.Interaction{Default: field.Text})
		}
		choices = len(screens.Offers)
	case from.decides:
		moves = []move{{kind: choose}} // The pause ends.
		for n, offer := range w.session.Screens().Offers {
			if !leavesGame(offer) {
				moves = append(moves, move{kind: choose, choice: 1 + n})
			}
		}
	default:
		return []move{{kind: goOn}}
	}
	for n := range choices {
		moves = append(moves, move{kind: choose, choice: n})
	}
	return moves
}

func (w *walker) play(from *state, m move, deal []int) *passage {
	s, p := w.session, &passage{trail: from.trail.after(m)}
	w.passage, w.deal, w.arities, w.turned, w.steps = p, deal, w.arities[:0], false, 0
	s.GoTo(from.mark)
	earlier, _ := s.Midway()
	w.tracker.begin(earlier != nil)
	w.make(m)
	for w.arrive() {
		w.make(move{kind: goOn})
	}
	p.at, p.place = s.State().At, placeOf(s.State(), s.Interaction().Kind)
	p.digest = mix(mix(w.tracker.digest(), uint64(from.place)), uint64(p.place))
	if !w.relevance.met[p.digest] {
		p.uses = w.tracker.uses()
	}
	return p
}

// make makes a move, and counts its records, as a trace does.
func (w *walker) make(m move) {
	s, t := w.session, w.passage.trail
	in := s.Interaction()
	if in.Line != nil {
		t.records++
	}
	if m.kind == choose || m.kind == write {
		t.records++
	}
	// Each answer is one that the interaction takes.
	switch {
	case m.kind == begin:
		s.Renew(seed)
		s.Begin()
	case m.kind == beginAgain:
		s.BeginAgain()
	case m.kind == goOn:
		_ = s.Reply(value.None)
	case m.kind == write:
		w.write(m.text)
	case in.Kind == runner.Menu:
		_ = s.Reply(value.Int(m.choice))
	case in.Kind == runner.CallScreen:
		s.Take(s.Screens().Offers[m.choice])
	case m.choice == 0:
		_ = s.Reply(value.None)
	default:
		s.Take(s.Screens().Offers[m.choice-1])
	}
}

// inputPrefix begins the name of the fact that stands for what is typed at a position.
const inputPrefix = "typed-at-"

func (w *walker) write(text string) {
	s := w.session
	name := inputPrefix + strconv.Itoa(int(s.State().At))
	w.passage.input = w.tracker.fact(name, nil)
	if earlier, _ := s.Midway(); earlier == nil && s.Interaction().Kind == runner.Input {
		w.tracker.statement(true) // It only assigns the text.
	}
	w.tracker.read(name, value.Str(text))
	if s.Interaction().Kind == runner.Input {
		_ = s.Reply(value.Str(text)) // An input takes any text.
	} else {
		s.Fill(s.Field(s.Screens()), text)
	}
}

// arrive looks at an interaction, and reports whether the passage goes on through it.
func (w *walker) arrive() (goesOn bool) {
	s, p := w.session, w.passage
	in := s.Interaction()
	for _, up := range s.State().Screens {
		w.shown[up.Name] = true
	}
	p.mayLeave = p.mayLeave || in.Kind != runner.CallScreen && slices.ContainsFunc(s.Settled().Offers, leavesGame)
	switch _, replies := s.Midway(); {
	case in.Kind == runner.Failed:
		w.fail(in.Fault)
		return false
	case in.Kind == runner.Ended:
		p.ended = true
	case len(replies) > mostReplies:
		w.doubt(fmt.Sprintf("this Python waits for the player more than %d times", mostReplies))
		return false
	case s.State().Calls.Len() > mostCalls:
		w.doubt(fmt.Sprintf("more than %d calls have not returned; a label that is called should end in return", mostCalls))
		return false
	case in.Kind == runner.CallScreen:
		if !w.waitOnScreens() {
			return false
		}
	case in.Kind == runner.Pause && headless.Steering(s.Settled()) != nil:
		p.trail.pauses = true
	default:
		w.look(in)
		if in.Kind != runner.Menu && in.Kind != runner.Input && !w.turned {
			return true
		}
	}
	w.rest()
	return false
}

func leavesGame(offer screen.Offer) bool {
	return slices.ContainsFunc(offer.Trigger.Actions, func(a value.Value) bool { return a.Type() == "MainMenu" || a.Type() == "Quit" })
}

func (w *walker) fail(fault *diag.Diagnostic) {
	if w.steps >= runner.MaxStatements {
		coded := *fault
		coded.Code, fault = endlessLoop, &coded
	}
	w.passage.failed = true
	w.passage.findings = append(w.passage.findings, sighting{fault, w.passage.trail, 0})
}

// see notes a fault that play survives, at the record that a trace prints next.
func (w *walker) see(d *diag.Diagnostic, records int) {
	so := *w.passage.trail
	so.draws = slices.Clip(so.draws)
	w.passage.findings = append(w.passage.findings, sighting{d, &so, int(so.records) + records})
}

// waitOnScreens reports whether the screens offer a way on.
func (w *walker) waitOnScreens() bool {
	screens := w.session.Settled()
	faults := screens.Faults.Errors()
	if w.session.Field(screens) != nil {
		return true
	}
	if len(screens.Offers) == 0 {
		w.fail(append(faults, diag.Errorf(w.here(), deadEnd, "the story waits on its screens, but they offer nothing to do"))[0])
		return false
	}
	for _, fault := range faults {
		if fault.Code == unsupported {
			w.doubt("part of this screen cannot be run")
		} else {
			w.see(fault, 1)
		}
	}
	return true
}

// look takes in an interaction that is no wait on screens.
func (w *walker) look(in *runner.Interaction) {
	for _, choice := range in.Choices {
		w.offered[choice.ID] = true
	}
	// A transition or a movie is no time for buttons.
	if offer := headless.Steering(w.session.Settled()); offer != nil && in.Kind != runner.Transition && in.Kind != runner.Movie {
		w.add(w.buttonDoubt(offer))
	}
	if in.Line != nil && hasStoryLink(in.Line.Text) {
		w.doubt("links in lines are not followed")
	}
	if in.Line != nil || in.Kind == runner.Menu {
		w.proofread(in)
		w.lookAtScreens()
	}
	if in.Kind == runner.Movie {
		w.played(in.File)
	}
	w.lookAtPictures()
}

func (w *walker) buttonDoubt(offer *screen.Offer) Doubt {
	name := offer.Trigger.Scope.Key
	of := "the screen " + strconv.Quote(name)
	if key, ok := strings.CutPrefix(name, object.ControlsPrefix); ok {
		of = "the object " + strconv.Quote(w.game.Objects[key].Text("name", key))
	}
	d := Doubt{Reason: "the buttons of " + of + " were not pressed during lines and menus"}
	if definition := w.game.Story.Screens[name]; definition != nil {
		d.Span = definition.Span
	}
	return d
}

// rest ends the passage at a state to go on from.
func (w *walker) rest() {
	s, p := w.session, w.passage
	to := &state{trail: p.trail, kind: s.Interaction().Kind}
	to.decides = to.kind == runner.Menu || to.kind == runner.Input || to.kind == runner.CallScreen ||
		to.kind == runner.Pause && headless.Steering(s.Settled()) != nil
	to.place = placeOf(s.State(), to.kind)
	var relevant []relevant
	if known := w.relevance.places[to.place]; known != nil {
		relevant = known.relevant
	}
	var err error
	if to.key, err = w.keyer.of(s.Runner, relevant, p.trail); err != nil {
		w.doubt("states here cannot be told apart: " + err.Error())
	}
	if _, known := w.round.ids[to.key]; !known {
		if to.mark, to.traits = s.Bookmark(), slices.Clone(w.keyer.traits); to.mark == nil {
			w.doubt("a live script cannot be searched")
			return
		}
	}
	p.to = to
}
