// Package preview gives the engine's own picture at any line of a story, with no
// display: it finds a route to the line, and draws what a player would see there.
package preview

import (
	"slices"

	"github.com/novella-vn/novella/internal/headless"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

const (
	// mostVisits is how many routes are followed through any one interaction.
	mostVisits = 6
	// longestLeg bounds the interactions that are played again to come to a line.
	longestLeg = 48
	// mostOffers bounds the buttons that are tried on one screen, and mostPresses on all.
	mostOffers, mostPresses = 24, 200
	seed                    = 1
)

// Survey finds routes through one version of a game. It plays only as much of the
// story as the lines asked for need, and is for one goroutine.
type Survey struct {
	game    *runner.Game
	session *headless.Session
	fresh   runner.State

	first   []*leg // The leg that first ran each position.
	visits  map[visit]int
	waiting [mostVisits][]*leg // By how many routes have already been where they begin.
	staged  *runner.Stack[runner.Position]
	presses int
	onStep  func(runner.Position)

	sources [][]runner.Position // What may run just before each position.
	lines   map[string][]placed
}

// visit tells apart the uses of a label that is called from several places.
type visit struct{ at, caller runner.Position }

// leg is a stretch of a route with no decision in it.
type leg struct {
	from    *runner.Bookmark // Nil if begin needs none.
	begin   func(*headless.Session)
	staged  *runner.Stack[runner.Position]
	guessed bool
}

// Moment is the story as a route comes to a statement.
type Moment struct {
	State runner.State
	// Staged is the show, scene and hide statements that the route has run.
	Staged *runner.Stack[runner.Position]
	// Guessed means that no route was found, and some condition or jump was forced.
	Guessed bool

	persistent *runner.Persistent
}

// New returns a survey of a game, as a new player has it.
func New(g *runner.Game) *Survey {
	persistent := runner.NewPersistent()
	if personal, _ := g.For(persistent); personal != nil {
		g = personal
	}
	// Keeping no record of what has been seen makes bookmarks cheap.
	persistent.Lines, persistent.Images, persistent.Audio, persistent.Labels, persistent.Choices = nil, nil, nil, nil, nil
	s := &Survey{game: g, session: headless.New(g, persistent, seed), first: make([]*leg, g.Positions()), visits: map[visit]int{}}
	s.fresh = s.session.State().Snapshot()
	s.session.SetWatch(runner.Watch{Step: s.step})
	if start, ok := s.labelled(g.Config.StartLabel); ok {
		s.waiting[0] = []*leg{runFrom(s.fresh, start)}
	}
	return s
}

// Game returns the game whose positions the survey speaks in.
func (s *Survey) Game() *runner.Game { return s.game }

func runFrom(state runner.State, at runner.Position) *leg {
	state.At = at
	return &leg{begin: func(session *headless.Session) { session.RunFrom(state) }}
}

func (s *Survey) step(at runner.Position) {
	if int(at) >= len(s.first) {
		return
	}
	s.onStep(at)
	switch s.game.Statement(at).(type) {
	case *story.Show, *story.Scene, *story.Hide:
		// A statement's transition has the position after its own.
		if at == 0 || s.game.Statement(at-1) != s.game.Statement(at) {
			s.staged = s.staged.Push(at)
		}
	}
}

// Before returns the story as it comes to a position, on a short route.
func (s *Survey) Before(at runner.Position) Moment {
	for s.first[at] == nil {
		if l, visits := s.next(); l != nil {
			s.explore(l, visits)
		} else {
			s.explore(s.force(at), 0)
		}
	}
	l, found := s.first[at], false
	m := Moment{State: s.fresh, Guessed: l.guessed, persistent: s.session.Persistent()}
	s.play(l, func(here runner.Position) {
		if here == at && !found {
			found, m.State, m.Staged, m.persistent = true, s.session.State().Snapshot(), s.staged, s.session.Persistent().Clone()
		}
	}, func() bool { return !found })
	return m
}

// Runner returns a runner that has run a statement, which may be nil, at a moment.
func (s *Survey) Runner(m Moment, statement story.Statement) *runner.Runner {
	r := runner.New(s.game, m.persistent.Clone(), seed)
	r.Hold(m.State, statement)
	return r
}

// Fresh returns the moment before a new game begins.
func (s *Survey) Fresh() Moment { return Moment{State: s.fresh, persistent: runner.NewPersistent()} }

func (s *Survey) next() (*leg, int) {
	for visits, legs := range s.waiting {
		if len(legs) > 0 {
			s.waiting[visits] = legs[1:]
			return legs[0], visits
		}
	}
	return nil, 0
}

// play runs a leg for as long as there is nothing to decide and more says so.
func (s *Survey) play(l *leg, onStep func(runner.Position), more func() bool) {
	s.staged, s.onStep = l.staged, onStep
	if l.from != nil {
		s.session.GoTo(l.from)
	}
	l.begin(s.session)
	for n := 0; more() && n < longestLeg; n++ {
		moves := s.moves()
		if len(moves) != 1 {
			return
		}
		moves[0](s.session)
	}
}

// explore plays a leg, and queues those that follow it. One that comes where more
// routes have been than where it began waits until there is nothing newer to try.
func (s *Survey) explore(l *leg, visits int) {
	var before int
	s.play(l, func(at runner.Position) {
		if s.first[at] == nil {
			s.first[at] = l
		}
	}, func() bool {
		state := s.session.State()
		here := visit{at: state.At}
		if state.Calls != nil {
			here.caller = state.Calls.Top.From
		}
		before = s.visits[here]
		s.visits[here]++
		return before <= visits
	})
	from := s.session.Bookmark()
	if before >= mostVisits || from == nil {
		return
	}
	// A screen's buttons are many, cost far more to try, and often lead back to it.
	onScreen := s.session.Interaction().Kind == runner.CallScreen
	if onScreen && (before > 0 || s.presses >= mostPresses) {
		return
	}
	for _, move := range s.moves() {
		if onScreen {
			s.presses++
		}
		s.waiting[before] = append(s.waiting[before], &leg{from: from, begin: move, staged: s.staged, guessed: l.guessed})
	}
}

const sampleAnswer = "Sam"

// moves returns what a player can do now.
func (s *Survey) moves() (moves []func(*headless.Session)) {
	// An answer that is refused leaves the story where it was, which then counts as visited.
	reply := func(v value.Value) { moves = append(moves, func(session *headless.Session) { _ = session.Reply(v) }) }
	switch in := s.session.Interaction(); in.Kind {
	case runner.Ended:
	case runner.Failed:
		moves = append(moves, (*headless.Session).Ignore)
	case runner.Menu:
		for i := range in.Choices {
			reply(value.Int(i))
		}
	case runner.Input:
		if reply(value.Str(in.Default)); in.Default == "" { // A story may ask until it is answered.
			reply(value.Str(sampleAnswer))
		}
	case runner.CallScreen:
		for i := range min(len(s.session.Screens().Offers), mostOffers) {
			moves = append(moves, func(session *headless.Session) {
				if offers := session.Screens().Offers; i < len(offers) {
					session.Take(offers[i])
				}
			})
		}
		if moves == nil {
			reply(value.None)
		}
	default:
		reply(value.None)
	}
	return moves
}

// force returns a leg that leaves the routes found so far where they come nearest to
// a position. If none leads there, it begins a new game as far before it as it can.
func (s *Survey) force(to runner.Position) *leg {
	if s.sources == nil {
		s.sources = make([][]runner.Position, len(s.first))
		for at := range runner.Position(len(s.first)) {
			for _, next := range s.game.Successors(at) {
				s.sources[next] = append(s.sources[next], at)
			}
		}
	}
	seen, queue := map[runner.Position]bool{to: true}, []runner.Position{to}
	for i := 0; i < len(queue); i++ {
		for _, source := range s.sources[queue[i]] {
			if s.first[source] != nil {
				m := s.Before(source)
				l := runFrom(m.State, queue[i])
				l.staged, l.guessed = m.Staged, true
				return l
			}
			if !seen[source] {
				seen[source], queue = true, append(queue, source)
			}
		}
	}
	origin := to
	for _, at := range slices.Backward(queue) {
		if _, ok := s.game.Statement(at).(*story.Label); ok {
			origin = at
			break
		}
	}
	l := runFrom(s.fresh, origin)
	l.guessed = true
	return l
}
