package runner

import (
	"maps"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/python"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// machine is a state with the means to run code on it. It is the host of
// expressions and the world of images, for definitions, play and views alike.
type machine struct {
	game       *Game
	persistent *Persistent
	state      State
	thread     expr.Thread
	cpython    *python.Link

	watch      Watch
	printing   bool            // What is read now is only printed.
	plainTexts map[string]bool // Whether each text only prints.

	scratch bool                             // Nothing outside state may change.
	showing *Interaction                     // What a view sees the player waiting on.
	extra   func(string) (value.Value, bool) // Names that a view adds.
	thawed  map[string]value.Value           // The persistent variables in use.
	notices []Notice
	shown   State // As the player last saw it.
	blocked bool  // The story has asked that what went before be final.

	mayWait bool    // The running code may wait for the player.
	replies []Reply // The answers that the running statement has had before.
	replied int     // How many of them it has been given again.
	waiting *Interaction
	unacted *State // As that wait began, once a screen has acted during it.

	weighedAt int64 // The bytes that the thread had made when the state was last weighed.

	defaulting diag.Span // Of the default that is being worked out, if one is.

	lateFault error // Of a callback at the end of a line.

	deed      Deed // Being carried out.
	turn      turn
	noting    *Phrase       // Of the line being interpolated.
	recalled  []value.Field // What that line showed in another language.
	constants *machine
	parsed    map[string]*expr.Expr
}

// Notice is something for the player that needs no answer. One field is set.
type Notice struct {
	Text        string
	Logged      string // By log_line, for a player that does not show the history as it grows.
	Achievement *story.Achievement
	Transition  value.Value   // To play over what a screen's action changed.
	Action      *value.Record // One that is not the story's to run, from renpy.run.
	Quit        bool
}

func newMachine(g *Game, persistent *Persistent) *machine {
	m := &machine{game: g, persistent: persistent, thawed: map[string]value.Value{}, parsed: map[string]*expr.Expr{}}
	m.thread.Heap, m.thread.Host = &m.state.Heap, m
	m.thread.Print = m.print
	m.connect(g.cpython.Link())
	m.thread.Translate = func(text string) string { return m.game.Translate(text) }
	return m
}

// Get implements [expr.Host].
func (m *machine) Get(name string) (value.Value, bool) {
	name = strings.TrimPrefix(name, "store.")
	v, ok := m.lookUp(name)
	m.read(name, v)
	return v, ok
}

func (m *machine) lookUp(name string) (value.Value, bool) {
	if v, ok := m.state.Variables.Get(name); ok {
		return v, true
	}
	if v, ok := m.game.constants.Get(name); ok {
		return v, true
	}
	if strings.HasPrefix(name, persistentPrefix) {
		return m.persistentVariable(name), true
	}
	if name == languageVariable {
		return m.language(), true
	}
	if m.extra != nil {
		if v, ok := m.extra(name); ok {
			return v, true
		}
	}
	return m.game.ReadyMade(name)
}

// ReadyMade returns the value of a name that no story has to define.
func (g *Game) ReadyMade(name string) (value.Value, bool) {
	if v, ok := builtin.Lookup(name); ok {
		return v, true
	}
	if v, ok := g.functions[name]; ok {
		return v, true
	}
	if function, ok := strings.CutPrefix(name, "renpy.random."); ok {
		return expr.Library("random." + function)
	}
	if g.source.Names != nil {
		return g.source.Names(name)
	}
	return nil, false
}

// Set implements [expr.Host].
func (m *machine) Set(name string, v value.Value) error {
	name = strings.TrimPrefix(name, "store.")
	m.wrote(name)
	if name == languageVariable {
		return m.changeLanguage(v)
	}
	if key, ok := strings.CutPrefix(name, persistentPrefix); ok {
		m.thawed[key] = v
	} else {
		m.state.Variables.Set(name, v)
	}
	return nil
}

// Delete implements [expr.Host].
func (m *machine) Delete(name string) error {
	name = strings.TrimPrefix(name, "store.")
	if strings.HasPrefix(name, persistentPrefix) {
		return m.Set(name, value.None)
	}
	m.read(name, nil)
	if _, ok := m.state.Variables.Get(name); !ok {
		return expr.Errorf("NameError", "name '%s' is not a variable that can be deleted", name)
	}
	m.state.Variables.Delete(name)
	return nil
}

// Names implements [expr.Host].
func (m *machine) Names() []string {
	names := slices.AppendSeq(builtin.Names(), maps.Keys(m.game.functions))
	for name := range m.game.constants.All() {
		names = append(names, name)
	}
	for name := range m.state.Variables.All() {
		names = append(names, name)
	}
	return names
}

// Random implements [expr.Host].
func (m *machine) Random() uint64 { return m.state.draw() }

// Call implements [expr.Host]: a character speaks, an action runs, and a transform
// is bound.
func (m *machine) Call(t *expr.Thread, callee *value.Record, args expr.Arguments) (value.Value, error) {
	if callee.Kind == builtin.CharacterKind {
		args.Positional = append([]value.Value{callee}, args.Positional...)
		return t.Call(m.game.functions["renpy.say"], args)
	}
	if builtin.IsAction(callee.Kind) {
		return value.None, m.runActions(callee)
	}
	if !timeline.IsTransform(callee) {
		return nil, expr.Errorf("TypeError", "'%s' object is not callable", callee.Kind)
	}
	return timeline.Call(t, m.Timeline, callee, args)
}

// Catalog implements [stage.World].
func (m *machine) Catalog() *stage.Catalog { return m.game.Catalog }

// Timeline implements [stage.World].
func (m *machine) Timeline(id string) *story.Timeline { return m.game.Story.Timelines[id] }

// Thread implements [stage.World].
func (m *machine) Thread() *expr.Thread { return &m.thread }

// Constants implements [stage.World].
func (m *machine) Constants() *expr.Thread {
	if m.constants == nil {
		m.constants = newMachine(m.game, NewPersistent())
		m.constants.scratch = true
		m.constants.connect(m.cpython)
	}
	m.constants.state = State{Heap: m.game.heap.Snapshot()}
	return &m.constants.thread
}

// eval evaluates an expression that may be absent, which gives None.
func (m *machine) eval(e *expr.Expr) (value.Value, error) {
	if e == nil {
		return value.None, nil
	}
	return m.thread.Eval(e, nil)
}

func (m *machine) evalFrozen(e *expr.Expr) (value.Value, error) {
	v, err := m.eval(e)
	if err != nil {
		return nil, err
	}
	return m.state.Heap.Freeze(v), nil
}

// holds evaluates a condition; an absent one holds.
func (m *machine) holds(condition *expr.Expr) (bool, error) {
	if condition == nil {
		return true, nil
	}
	v, err := m.eval(condition)
	if err != nil {
		return false, err
	}
	return m.thread.Truth(v)
}

// evalText evaluates an expression that an option holds as text.
func (m *machine) evalText(source string) (value.Value, error) {
	e, ok := m.parsed[source]
	if !ok {
		var fault *diag.Diagnostic
		if e, fault = (expr.Dialect{}).ParseExpr(diag.NewSource("", source).Whole()); fault != nil {
			return nil, expr.Errorf("SyntaxError", "in %q: %s", source, fault.Message)
		}
		m.parsed[source] = e
	}
	return m.eval(e)
}

// notify sends the player a notice, unless it has had it already.
func (m *machine) notify(n Notice) {
	if !m.scratch && m.replied == len(m.replies) && len(m.notices) < maxNotices {
		m.notices = append(m.notices, n)
	}
}

// maxNotices bounds the notices that nobody collects.
const maxNotices = 32

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
