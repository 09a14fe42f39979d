package runner

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/sound"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// definer runs definitions. What they assign becomes the game's constants.
type definer struct {
	*machine
	places map[string]diag.Span // Where each name was last defined.
	faults diag.List

	since    int64 // The steps taken before the definition that is running.
	overfull bool  // There is no room for more definitions.
}

func (d *definer) run(definition story.Definition) {
	d.since = d.thread.Used.Steps
	err := cmp.Or(d.define(definition), d.withinLimits(d.since))
	d.overfull = errors.Is(err, errOverfull)
	if len(d.thawed) > 0 {
		d.game.usesPersistent = true
	}
	if stored := d.storePersistent(); err == nil {
		err = stored
	}
	if err != nil {
		d.faults.Add(diagnose(err, definition.Place(), "failed-definition"))
	}
}

func (d *definer) define(definition story.Definition) error {
	g := d.game
	switch def := definition.(type) {
	case *story.Define:
		d.places[def.Name] = def.Span
		d.declareNamespace(def.Name)
		return d.assign(def.Name, def.Value)
	case *story.Default:
		return d.declareDefault(def)
	case *story.InitBlock:
		budget := MaxStatements
		return d.block(def.Body, &budget)
	case *story.Transform:
		d.declareNamespace(def.Name)
		return d.Set(def.Name, timeline.Value(&d.thread, def.Timeline, nil))
	case *story.Image:
		return d.image(def)
	case *story.LayeredImage:
		return g.Catalog.DefineLayered(def, d.evalFrozen)
	case *story.Channel:
		g.channels[def.Name] = sound.Channel{Name: def.Name, Mixer: sound.MixerName(def.Mixer), Loop: def.Loop}
	case *story.Achievement:
		g.achievements[def.Name] = def
	}
	return nil
}

func (m *machine) assign(name string, e *expr.Expr) error {
	v, err := m.eval(e)
	if err != nil {
		return err
	}
	return m.Set(name, v)
}

// declareNamespace lets `define shop.price` stand without declaring shop.
func (m *machine) declareNamespace(name string) {
	for i, c := range name {
		if c != '.' {
			continue
		}
		if _, ok := m.Get(name[:i]); !ok {
			m.state.Variables.Set(name[:i], value.Namespace(name[:i]))
		}
	}
}

func (d *definer) declareDefault(def *story.Default) error {
	if strings.HasPrefix(def.Name, persistentPrefix) {
		if d.persistentVariable(def.Name) != value.None {
			return nil
		}
		return d.assign(def.Name, def.Value)
	}
	d.declareNamespace(def.Name)
	d.game.defaults = append(d.game.defaults, def)
	return nil
}

func (d *definer) image(def *story.Image) error {
	if def.Timeline != nil {
		d.game.Catalog.Define(def.Name, timeline.Value(&d.thread, def.Timeline, nil))
		return nil
	}
	source, err := d.evalFrozen(def.Source)
	if err == nil {
		d.game.Catalog.Define(def.Name, source)
	}
	return err
}

// block runs the body of an init block, which neither waits nor jumps.
func (d *definer) block(body story.Block, budget *int) error {
	for _, statement := range body {
		if err := d.statement(statement, budget); err != nil {
			return err
		}
	}
	return nil
}

func (d *definer) statement(statement story.Statement, budget *int) error {
	switch s := statement.(type) {
	case *story.Python:
		return cmp.Or(d.python(s), d.withinLimits(d.since))
	case *story.If:
		i, err := d.branch(s)
		if err != nil || i < 0 {
			return err
		}
		return d.block(s.Branches[i].Body, budget)
	case *story.While:
		for ; *budget > 0; *budget-- {
			if ok, err := d.holds(s.Condition); !ok {
				return err
			}
			if err := d.block(s.Body, budget); err != nil {
				return err
			}
		}
		return errEndless
	}
	return nil
}

// complete runs the definitions that the format makes of what the others did.
func (d *definer) complete() {
	g := d.game
	if g.source.Complete == nil {
		return
	}
	completed := *g.Story
	completed.Definitions, completed.Screens = slices.Clip(completed.Definitions), maps.Clone(completed.Screens)
	g.source.Complete(&d.thread, &completed)
	added := completed.Definitions[len(g.Story.Definitions):]
	g.Story = &completed
	for _, definition := range added {
		d.run(definition)
	}
}

// applySettings moves the config and theme variables into their typed fields,
// and gives the variables the values that the game is played with.
func (d *definer) applySettings() {
	g := d.game
	mapped := &value.Record{}
	if g.source.Settings != nil {
		for _, f := range g.source.Settings(&d.thread, g.Story, g.Assets) {
			mapped = mapped.With(f.Name, f.Value)
		}
	}
	settings := story.Settings(&g.Config, &g.Theme)
	for _, s := range settings {
		var fault error
		if v, ok := d.state.Variables.Get(s.Name); ok {
			if fault = s.Set(d.state.Heap.Freeze(v)); fault == nil {
				continue
			}
		}
		if v := mapped.Get(s.Name); v != nil && s.Set(v) == nil {
			continue
		}
		if fault != nil {
			d.faults.Add(diag.Errorf(d.places[s.Name], "bad-setting", "%v", fault))
		}
		s.Suit(&g.Config, &g.Theme)
	}
	g.Config.ID = cmp.Or(g.Config.ID, g.Config.Title)
	g.Theme.Complete(&g.Config)
	for _, s := range settings {
		d.state.Variables.Set(s.Name, s.Value())
	}
}

// tryDefaults finds at load the defaults that would fail when a game starts.
func (d *definer) tryDefaults() {
	if d.faults.HasErrors() {
		return // A default that reads a failed constant is not a second fault.
	}
	m := newMachine(d.game, d.persistent)
	m.scratch, m.state = true, State{Heap: d.game.heap.Snapshot()}
	d.faults = append(d.faults, m.applyDefaults()...)
}

// applyDefaults sets each variable with a default that the state lacks. Of two
// defaults for one name, the later wins.
func (m *machine) applyDefaults() diag.List {
	had := m.state.Variables.Snapshot()
	var faults diag.List
	for _, def := range m.game.defaults {
		if _, ok := had.Get(def.Name); ok {
			continue
		}
		m.defaulting = def.Span
		if err := cmp.Or(m.assign(def.Name, def.Value), m.withinLimits(m.thread.Used.Steps)); err != nil {
			if faults.Add(diagnose(err, def.Span, "failed-definition")); errors.Is(err, errOverfull) {
				break
			}
		}
	}
	faults = append(faults, m.applyScriptDefaults()...)
	clear(m.thawed)
	m.defaulting = diag.Span{}
	return faults
}

// duringDefinitions refuses a function that would change the game once it runs.
func (m *machine) duringDefinitions(function string) error {
	if m.game.defined {
		return fmt.Errorf("%s works only in an init block", function)
	}
	return nil
}

// keyword returns the argument of a name, or nil.
func keyword(args expr.Arguments, name string) value.Value {
	if i := slices.IndexFunc(args.Keywords, func(f value.Field) bool { return f.Name == name }); i >= 0 {
		return args.Keywords[i].Value
	}
	return nil
}
