package runner

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/novella-vn/novella/internal/cow"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// A game in another language is a copy that shares the program and the heap, so
// a state, a checkpoint or a save of one fits them all.

const (
	languagePreference = "language"
	languageVariable   = "preferences.language"
)

// versions holds a game in each language that has been asked for.
type versions struct {
	written   *Game                // With no translation applied.
	variables cow.Map[value.Value] // As its definitions left them, before the settings were worked out.
	says      func() map[string]*story.Say

	lock sync.Mutex
	made map[string]*Game
}

func newVersions(g *Game, variables cow.Map[value.Value]) *versions {
	return &versions{written: g, variables: variables, made: map[string]*Game{}, says: sync.OnceValue(func() map[string]*story.Say {
		says := map[string]*story.Say{}
		for _, script := range g.Story.Scripts {
			for _, unit := range story.Units(script) {
				says[unit.ID] = unit.Say
			}
		}
		return says
	})}
}

// Languages returns the names of the game's translations, in order.
func (g *Game) Languages() []string { return g.source.Languages }

// LanguageNamed returns the game's spelling of one of its languages. The one that
// it is written in is "".
func (g *Game) LanguageNamed(name string) (string, bool) {
	if i := slices.IndexFunc(g.Languages(), func(l string) bool { return strings.EqualFold(l, name) }); i >= 0 {
		return g.Languages()[i], true
	}
	if name == "" || strings.EqualFold(name, "None") || strings.EqualFold(name, g.Config.SourceLanguage) {
		return "", true
	}
	return name, false
}

// In returns the game in a language, whose files are read when it is first asked
// for. What they lack or get wrong stays as it was written.
func (g *Game) In(language string) *Game {
	v := g.versions
	language, _ = v.written.LanguageNamed(language)
	v.lock.Lock()
	defer v.lock.Unlock()
	if v.made[language] == nil {
		v.made[language] = v.translate(language)
	}
	return v.made[language]
}

// Preferring returns the game for a player who is to have a language, whatever
// they chose before. [Game.For] makes it their choice.
func (g *Game) Preferring(language string) *Game {
	c := *g.In(language)
	c.preferred = true
	return &c
}

// Translate returns a string in the game's language.
func (g *Game) Translate(text string) string { return g.translation.Text(text) }

// TranslateLines is Translate for a text whose lines may each be a string.
func (g *Game) TranslateLines(text string) string {
	if whole := g.Translate(text); whole != text || !strings.Contains(text, "\n") {
		return whole
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = g.Translate(line)
	}
	return strings.Join(lines, "\n")
}

func (v *versions) translate(language string) *Game {
	g := *v.written
	g.Language = language
	if g.source.Translation == nil {
		return &g
	}
	g.translation, g.TranslationFaults = g.source.Translation(language)
	if folder := g.translation.Folder; folder != "" {
		g.Assets = g.Assets.Preferring(folder)
	}
	if len(g.translation.Definitions)+len(g.translation.Timelines) > 0 {
		g.TranslationFaults = append(g.TranslationFaults, g.redefine(v.variables)...)
	}
	g.Config.Title = g.Translate(g.Config.Title)
	return &g
}

// redefine runs a translation's definitions after the game's own, and works out
// the settings and the styles again. The heap must stay the one that states
// know, so what the definitions assign is frozen and all else is dropped.
func (g *Game) redefine(variables cow.Map[value.Value]) diag.List {
	written, config := g.Story, g.Config
	d := &definer{machine: newMachine(g, NewPersistent()), places: map[string]diag.Span{}}
	d.connect(nil) // A block in CPython may be waiting for this language.
	d.scratch, d.state = true, State{Variables: variables.Snapshot(), Heap: g.heap.Snapshot()}
	s := *written
	s.Definitions, s.Screens, s.Timelines = slices.Clip(s.Definitions), maps.Clone(s.Screens), maps.Clone(s.Timelines)
	for _, t := range g.translation.Timelines {
		s.Timelines[t.ID] = t
	}
	g.Story = &s
	var styles []story.Definition
	for _, definition := range g.translation.Definitions {
		switch def := definition.(type) {
		case *story.Define, *story.InitBlock, *story.Transform:
			before := d.state.Variables.Snapshot()
			d.run(def)
			d.warnOfDicts(before, def.Place())
		case *story.Style:
			styles = append(styles, def)
		case *story.Screen:
			s.Screens[def.Name] = def
		default:
			d.faults.Add(diag.Warningf(def.Place(), "unsupported",
				"a translation may define constants, transforms, styles and screens; this is left out"))
		}
	}
	if complete := g.source.Complete; complete != nil {
		made := &story.Story{}
		complete(&d.thread, made)
		for _, style := range story.Defined[*story.Style](made) {
			s.Definitions = append(s.Definitions, style)
		}
	}
	s.Definitions = append(s.Definitions, styles...)

	g.Config, g.Theme = story.DefaultConfig(), story.DefaultTheme()
	g.Config.Title = g.source.Title
	d.state.Variables.Set("config.id", value.Str(config.ID)) // Saves and the window outlast a language.
	d.state.Variables.Set("config.width", value.Int(config.Width))
	d.state.Variables.Set("config.height", value.Int(config.Height))
	d.applySettings()
	constants := g.constants.Snapshot()
	for change := range d.state.Variables.Changes(variables) {
		if !change.Deleted {
			constants.Set(change.Key, d.state.Heap.Freeze(change.Value))
		}
	}
	g.constants = constants.Snapshot()
	return d.faults
}

// warnOfDicts reports the one kind of value that freezing spoils.
func (d *definer) warnOfDicts(before cow.Map[value.Value], at diag.Span) {
	for change := range d.state.Variables.Changes(before) {
		if _, isDict := change.Value.(value.Dict); isDict && !change.Deleted {
			d.faults.Add(diag.Warningf(at, "unsupported",
				"a translation cannot set a dict, so %s is a tuple of pairs; translate the strings in it instead", change.Key))
		}
	}
}

// chosenLanguage returns the language that the player has chosen, if they have.
func (p *Persistent) chosenLanguage() (language string, chosen bool) {
	chosen = json.Unmarshal(p.Preferences[languagePreference], &language) == nil
	return language, chosen
}

func (p *Persistent) chooseLanguage(language string) {
	if old, chosen := p.chosenLanguage(); chosen && old == language {
		return
	}
	p.Preferences[languagePreference], _ = json.Marshal(language) // Any string can be written.
	p.Revision++
}

// inLanguageOf returns the game in the language that a player starts in.
func (g *Game) inLanguageOf(p *Persistent) *Game {
	if language, chosen := p.chosenLanguage(); chosen {
		return g.In(language)
	}
	return g.In(g.versions.written.Config.DefaultLanguage)
}

// language returns the value of preferences.language.
func (m *machine) language() value.Value {
	language := m.game.Language
	if !m.game.defined {
		m.game.usesPersistent = true
		language, _ = m.persistent.chosenLanguage()
	}
	if language == "" {
		return value.None
	}
	return value.Str(language)
}

// changeLanguage makes a language, or None, the player's choice from here on.
func (m *machine) changeLanguage(to value.Value) error {
	language, isText := to.(value.Str)
	switch {
	case !isText && to != value.None:
		return expr.Errorf("TypeError", "a language is a name or None, not %s", m.state.Heap.Repr(to))
	case m.scratch:
	case !m.game.defined:
		m.game.usesPersistent = true
		m.persistent.chooseLanguage(string(language))
	default:
		m.game = m.game.In(string(language))
		m.persistent.chooseLanguage(m.game.Language)
	}
	return nil
}

// SetLanguage changes the language, and with it the line, the menu or the question
// that is up, the history and the NVL page. [Runner.Game] is then another.
func (r *Runner) SetLanguage(language string) {
	before, in, at := r.game.Language, r.interaction, r.state.At
	_ = r.changeLanguage(value.Str(language)) // It takes any text.
	if r.game.Language == before {
		return
	}
	if in.Kind != Say && in.Kind != Menu && in.Kind != Input {
		r.reword()
		return
	}
	last := len(r.checkpoints) - 1
	c := r.checkpoints[last]
	r.checkpoints = r.checkpoints[:last]
	r.show(c)
	if r.state.At == at {
		r.interaction.Serial = in.Serial
	}
}

func (t functionTable) addLanguages() {
	t["preferences"] = value.Namespace("preferences")
	t.add("_", "text", func(_ *machine, c call) (value.Value, error) { return c.Get("text"), nil })
	for _, name := range []string{"__", "renpy.translate_string"} {
		t.add(name, "text", func(m *machine, c call) (value.Value, error) {
			if text, ok := c.Get("text").(value.Str); ok {
				return value.Str(m.game.Translate(string(text))), nil
			}
			return c.Get("text"), nil
		})
	}
	t.do("renpy.change_language", "language", func(m *machine, c call) error { return m.changeLanguage(c.Get("language")) })
	t.add("renpy.known_languages", "", func(m *machine, _ call) (value.Value, error) { return texts(m.game.Languages()), nil })
}
