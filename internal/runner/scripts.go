package runner

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/cow"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/object"
	"github.com/novella-vn/novella/internal/value"
)

// Scripts is a game's object scripts, compiled.
type Scripts struct {
	Functions map[string]Routine
	Handlers  map[string]Routine // By the name of an object and an event, as in Lantern.OnShow.
	// Globals give their first values to the variables that only scripts use, in order.
	Globals []Routine
	// Variables are the story's that scripts name, and Texts their strings, which may name anything.
	Variables, Texts []string
	Events           []string // Those whose handlers a script may assign.
	Mentions         []Mention
}

// Mention is a place where a script spells out the name of something in the game.
type Mention struct {
	diag.Span
	Of   Mentioned
	Name string
}

// Mentioned is a kind of thing that scripts name.
type Mentioned uint8

// The kinds.
const (
	AVariable Mentioned = iota
	ALabel
	AnObject
	AHandler
	ASound
	AMovie
)

// Routine is compiled code that the story can call. An object is passed to it as its record.
type Routine struct {
	diag.Span
	Name        string
	Least, Most int // How many arguments it takes.
	Call        Command
	// Jumps finds the labels that it may go to, itself or through what it calls or makes a handler.
	Jumps func() []Mention
}

// Novel stands for the whole game in the name of a handler. OnInit is its event alone.
const (
	Novel    = "Novel"
	OnInit   = "OnInit"
	OnUpdate = "OnUpdate"
)

// UpdatesPerSecond is how often OnUpdate runs, in story time.
const UpdatesPerSecond = 60

// Scripts returns the game's object scripts.
func (g *Game) Scripts() *Scripts { return &g.source.Scripts }

func (t functionTable) addScripts() {
	t.ask("_object_handles", "key event", func(m *machine, c call) bool { return m.handles(c.Text("key", ""), c.Text("event", "")) })
}

// checkHandlers finds the handlers that objects name in vain, and those that no object has.
func (d *definer) checkHandlers() {
	g, scripts := d.game, d.game.Scripts()
	named := slices.Clone(scripts.Texts)
	for _, key := range sortedKeys(g.Objects) {
		for _, event := range object.Events() {
			if name := g.Objects[key].Text(event, ""); name != "" && !slices.Contains(named[len(scripts.Texts):], name) {
				_, unsuited := scripts.handler(d.places[object.DefinedPrefix+key], name)
				d.faults.Add(unsuited)
				named = append(named, name)
			}
		}
	}
	for _, mention := range scripts.Mentions {
		if mention.Of == AHandler {
			_, unsuited := scripts.handler(mention.Span, mention.Name)
			d.faults.Add(unsuited)
		}
	}
	for _, name := range sortedKeys(scripts.Handlers) {
		if owner, _, _ := strings.Cut(name, "."); owner != Novel && g.namesakes[owner] == nil && !slices.Contains(named, name) {
			d.faults.Add(diag.Warningf(scripts.Handlers[name].Span, "unknown-object", "there is no object %q, so this never runs", owner).
				Suggest(owner, sortedKeys(g.namesakes)))
		}
	}
}

// handler returns the event block or the function of a name, or the error for its use at a place.
func (s *Scripts) handler(use diag.Span, name string) (Routine, *diag.Diagnostic) {
	for _, routines := range [...]map[string]Routine{s.Handlers, s.Functions} {
		const given = 2
		if routine, ok := routines[name]; ok && routine.Least > given {
			return routine, diag.Errorf(use, "script-type", "%s cannot handle an event: it may need only the sender and the seconds elapsed", name).
				Note(routine.Span, "it is defined here")
		} else if ok {
			return routine, nil
		}
	}
	return Routine{}, diag.Errorf(use, "script-name", "no script has the handler %q", name).
		Suggest(name, append(sortedKeys(s.Handlers), sortedKeys(s.Functions)...))
}

// applyScriptDefaults sets the variables of scripts that the state lacks.
func (m *machine) applyScriptDefaults() (faults diag.List) {
	for _, name := range m.game.Scripts().Variables {
		if _, ok := m.lookUp(name); !ok {
			m.declareNamespace(name)
			m.state.Variables.Set(name, value.Int(0))
		}
	}
	for _, global := range m.game.Scripts().Globals {
		if _, ok := m.state.Variables.Get(global.Name); ok {
			continue
		}
		m.defaulting = global.Span
		if v, err := global.Call(&m.thread, expr.Arguments{}); err != nil {
			faults.Add(diagnose(err, global.Span, "failed-definition"))
		} else {
			m.state.Variables.Set(global.Name, v)
		}
	}
	return faults
}

// JumpsOf returns the labels that the event block or the function of a name may go to.
func (s *Scripts) JumpsOf(name string) []Mention {
	for _, routines := range [...]map[string]Routine{s.Handlers, s.Functions} {
		if routine, ok := routines[name]; ok {
			return routine.Jumps()
		}
	}
	return nil
}

// ObjectJumps returns the labels that the handlers of an image's objects may go to.
func (g *Game) ObjectJumps(tag string) (jumps []Mention) {
	for _, key := range g.families(g.RootsOf(tag)) {
		o := g.Objects[key]
		for _, event := range object.Events() {
			name := cmp.Or(o.Text(event, ""), o.Text("name", "")+"."+event)
			jumps = append(jumps, g.Scripts().JumpsOf(name)...)
		}
	}
	return jumps
}

// handlerOf returns the name of an object's handler for an event, or "".
func (m *machine) handlerOf(key, event string) string {
	o := m.currentObject(key)
	if given := o.Text(event, ""); given != "" {
		return given
	}
	name := o.Text("name", "") + "." + event
	if _, ok := m.game.Scripts().Handlers[name]; !ok {
		return ""
	}
	return name
}

func (m *machine) handles(key, event string) bool { return m.handlerOf(key, event) != "" }

// handle runs an event block or a function, with as many of the event's arguments as it takes.
func (m *machine) handle(name, key string) error {
	routine, unknown := m.game.Scripts().handler(diag.Span{}, name)
	if unknown != nil {
		return unknown
	}
	args := []value.Value{value.None, value.Float(1.0 / UpdatesPerSecond)}
	if o := m.game.Objects[key]; o != nil {
		args[0] = o
	}
	_, err := routine.Call(&m.thread, expr.Arguments{Positional: args[:min(routine.Most, len(args))]})
	return err
}

// handleGlobally runs the whole game's handler for an event, if it has one.
func (m *machine) handleGlobally(event, key string) error {
	if _, ok := m.game.Scripts().Handlers[Novel+"."+event]; !ok {
		return nil
	}
	return m.handle(Novel+"."+event, key)
}

func (m *machine) objectEvent(a *value.Record, _ Deed) error {
	key, event := a.Text("object", ""), a.Text("event", "")
	if (event == onMouseEnter || event == onMouseLeave) && m.handles(key, onMouseEnter) && m.handles(key, onMouseLeave) {
		entered := m.keysIn(enteredVariable)
		if event == onMouseLeave && !slices.Contains(entered, key) {
			return nil // The story has been put back to before the pointer came.
		}
		if entered = slices.DeleteFunc(entered, func(other string) bool { return other == key }); event == onMouseEnter {
			entered = append(entered, key)
		}
		m.state.Variables.Set(enteredVariable, texts(entered))
	}
	if name := m.handlerOf(key, event); name != "" {
		if err := m.handle(name, key); err != nil {
			return err
		}
	}
	return m.handleGlobally(event, key)
}

const (
	onMouseEnter = "OnMouseEnter"
	onMouseLeave = "OnMouseLeave"
	// enteredVariable lists the objects that have heard the first of those, and wait for the second.
	enteredVariable = "_objects_entered"
)

// withPointerAway returns a state in which the pointer has left the objects that it was on.
// It is not put back with the story, so what they do under it would otherwise stay done.
func (m *machine) withPointerAway(s State) State {
	if entered, _ := s.Variables.Get(enteredVariable); len(itemsOf(&s.Heap, entered)) == 0 {
		return s
	}
	away := newMachine(m.game, m.persistent)
	away.scratch, away.state = true, s.Snapshot()
	for _, key := range away.keysIn(enteredVariable) {
		if away.raise(key, onMouseLeave) != nil { // Going back must not fail, or jump.
			return s
		}
	}
	away.state.Sound = s.Sound
	return away.state.Snapshot()
}

// Ticks reports whether the game may ever run an OnUpdate handler, with the place of one if that is known.
func (g *Game) Ticks() (diag.Span, bool) {
	scripts := g.Scripts()
	for _, name := range sortedKeys(scripts.Handlers) {
		if strings.HasSuffix(name, "."+OnUpdate) {
			return scripts.Handlers[name].Span, true
		}
	}
	for _, o := range g.Objects {
		if o.Text(OnUpdate, "") != "" {
			return diag.Span{}, true
		}
	}
	return diag.Span{}, slices.Contains(scripts.Events, OnUpdate)
}

// updates is the OnUpdate handlers that are on show.
type updates struct {
	due     []update
	foundIn cow.Map[value.Value] // The variables, which say what is present and what handles it.
	failed  []update             // These are not run again, so that the player can go on.
}

type update struct{ handler, key string }

// Updates reports whether time changes the story now, through [Runner.Update].
func (r *Runner) Updates() bool {
	u, scripts := &r.updates, r.game.Scripts()
	if kind := r.interaction.Kind; len(scripts.Handlers)+len(scripts.Functions) == 0 || r.midway || kind == Ended || kind == Failed {
		return false
	}
	if now := r.state.Variables.Snapshot(); now != u.foundIn || u.due == nil {
		u.foundIn, u.due = now, []update{}
		if _, ok := scripts.Handlers[Novel+"."+OnUpdate]; ok {
			u.due = append(u.due, update{handler: Novel + "." + OnUpdate})
		}
		for _, key := range r.presentObjects() {
			u.due = append(u.due, update{r.handlerOf(key, OnUpdate), key})
		}
		u.due = slices.DeleteFunc(u.due, func(d update) bool { return d.handler == "" || slices.Contains(u.failed, d) })
	}
	return len(u.due) > 0
}

// Update runs the OnUpdate handlers for one tick, and reports whether they changed anything.
// It makes no checkpoint: the present one takes the changes, so a save has them.
func (r *Runner) Update() (changed bool) {
	if !r.Updates() {
		return false
	}
	r.state.Clock = max(r.state.Clock, r.now)
	was, in := r.state.Snapshot(), r.interaction
	defer func(made int64) { // No checkpoint holds on to what a tick makes and drops.
		for i := range r.checkpoints {
			r.checkpoints[i].made += r.thread.Used.Bytes - made
		}
	}(r.thread.Used.Bytes)
	if outcome := r.runUpdates(); outcome != nil {
		if r.undone = nil; errors.Is(outcome, errMoved) {
			r.finish(&in)
		}
		r.proceed(outcome)
		return true
	}
	if r.state.holdsSameData(&was) {
		return false
	}
	r.collect()
	now := r.state.Snapshot()
	if b := &r.before; b.Variables == was.Variables && b.Heap == was.Heap && b.Random == was.Random && now.looksAndSoundsLike(&was) {
		b.Variables, b.Heap, b.Random = now.Variables, now.Heap, now.Random
	} else {
		// The waiting statement has changed the state too, and must not do so twice after a load.
		r.state, r.scratch = b.Snapshot(), true
		r.state.Clock = now.Clock
		if r.runUpdates() == nil {
			r.collect()
			*b = r.state.Snapshot()
		}
		r.state, r.scratch = now.Snapshot(), false
	}
	r.before.Clock, r.shown = now.Clock, now
	if in.IsCheckpoint() {
		r.checkpoints[len(r.checkpoints)-1].State = r.before.Snapshot()
	}
	return true
}

func (r *Runner) runUpdates() error {
	defer clear(r.thawed)
	for _, u := range r.updates.due {
		if err := r.handle(u.handler, u.key); err != nil {
			if !errors.Is(err, errMoved) && !r.scratch {
				r.updates.failed, r.updates.due = append(r.updates.failed, u), nil
			}
			return err
		}
	}
	if r.scratch {
		return nil
	}
	return cmp.Or(r.storePersistent(), r.withinLimits(r.thread.Used.Steps))
}
