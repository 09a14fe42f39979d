package twee

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/emit"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/story"
)

// chapbook lowers a story without levels. One in another story format is read as
// plain text and links.
type chapbook struct {
	*lowering
	plain bool

	assigned  map[string]bool   // The dotted names that the story sets.
	sounds    map[string]string // Files, by the names of their variables.
	variables namer
	counters  namer // Of visits.
	embedded  map[*passage]bool
	writing   *page
	flags     int
	work      int

	usesJS, usesTrail, usesPrevious, restarts, warnedOfConfig bool
}

// page is a passage as it is played, with those that it embeds.
type page struct {
	*passage
	steps   []step
	choices []choice
	reveals []string // The flags of its reveal links.
}

// step is a statement or a paragraph, and the condition that it runs under.
type step struct {
	diag.Span
	guard   string
	code    string
	choices []string // With code as the variable, the texts that the player picks from.

	text, align   string
	joins, always bool // It continues the paragraph before; it or its twin is always shown.
}

// choice is a link. It has a target, or goes back, restarts or reveals.
type choice struct {
	diag.Span
	label, guard   string
	target         *passage
	back, restarts bool
	flag           string
	reveals        []step
}

func lowerChapbook(l *lowering) {
	c := &chapbook{
		lowering: l, plain: l.format != "" && !strings.EqualFold(l.format, "Chapbook"),
		assigned: map[string]bool{}, sounds: map[string]string{}, embedded: map[*passage]bool{},
	}
	for _, p := range l.passages {
		if c.plain {
			p.lines = uncommented(p.lines, l.format)
		}
		c.checkMacros(p)
		c.gather(p)
	}
	var start *passage
	if name := cmp.Or(l.start, "Start"); l.begins && l.start == "" && l.byName[name] == nil {
		l.fail(l.data, "unknown-passage", `the story has nowhere to begin: name a passage "Start", or give "start" in StoryData`)
	} else if l.begins {
		start = l.find(l.data, name)
	}
	pages := make([]*page, len(l.passages))
	for i, p := range l.passages {
		pages[i] = &page{passage: p}
		(&pageReader{chapbook: c, page: pages[i]}).readPassage(p, "")
	}
	if l.faults.HasErrors() {
		return
	}
	c.writeDefinitions(start)
	sources := sourcesOf(pages)
	for _, p := range pages {
		c.writePage(p, sources[p.passage])
	}
}

var foreignMacros = []struct {
	format  string
	pattern *regexp.Regexp
}{
	{"Harlowe", regexp.MustCompile(`\((?:[a-z][a-z\d-]*:[^)]*\)\[|(?:set|put|if|unless|else-if|else|print|display|go-?to|link[a-z-]*|either|random|click[a-z-]*|live|prompt|cycling-link):)`)},
	{"SugarCube", regexp.MustCompile(`<</?[a-zA-Z=][^>]*>>|\[\[[^\]]*\]\[[^\]]*\]\]`)},
	{"Snowman", regexp.MustCompile(`<%`)},
	{"JavaScript", regexp.MustCompile(`(?i)<script\b`)},
}

var anyHarloweMacro = regexp.MustCompile(`\([a-zA-Z][\w-]*:`)

func (c *chapbook) checkMacros(p *passage) {
	for _, l := range p.lines {
		for _, m := range foreignMacros {
			pattern := m.pattern
			if m.format == "Harlowe" && strings.EqualFold(c.format, m.format) {
				pattern = anyHarloweMacro
			} else if c.format != "" && m.format != "JavaScript" && !strings.EqualFold(c.format, m.format) {
				continue
			}
			if found := pattern.FindString(l.text); found != "" {
				c.fail(l.Span, "unsupported", "the passage %q uses %s (%.40s), which Novella does not run; it plays Chapbook and plain links", p.name, m.format, found)
				return
			}
		}
	}
}

const dottedName = `[\pL_$][\pL\d_$]*(?:\.[\pL_$][\pL\d_$]*)*`

var (
	assignment  = regexp.MustCompile(`^\s*(` + dottedName + `)\s*([(:].*)$`)
	inputInsert = regexp.MustCompile(`\{\s*(?:text input|dropdown menu|cycling link) for\s*:\s*['"](` + dottedName + `)['"]`)
)

// gather notes the variables that a passage sets.
func (c *chapbook) gather(p *passage) {
	if c.plain {
		return
	}
	header, _ := p.splitHeader()
	for _, l := range header {
		switch m := assignment.FindStringSubmatch(l.text); {
		case m == nil, strings.HasPrefix(m[1], "config."):
		case strings.HasPrefix(m[1], "sound."):
			c.sounds[m[1]], _ = newTranslator(m[2][1:], func(string) (code, error) { return code{}, nil }).whole().constant()
		default:
			c.assigned[m[1]] = true
		}
	}
	for _, m := range inputInsert.FindAllStringSubmatch(textOf(p.lines), -1) {
		c.assigned[m[1]] = true
	}
}

// reserved are the names that the script, or the engine under it, has its own use for.
var reserved = strings.Fields(`js twine trail persistent config theme store renpy audio ui achievement menu quick_menu main_menu
	narrator name_only nvl character Character abs bool dict float int isinstance len list map max min pow random str
	_ _return _choice _choice_index _theme _config _px _session _language _game_menu_screen`)

// variable returns the variable that holds a dotted name, and the keys within it.
func (c *chapbook) variable(path string) (name string, keys []string) {
	words := strings.Split(path, ".")
	for i := range words {
		if prefix := strings.Join(words[:i+1], "."); c.assigned[prefix] {
			spelling := identifier(strings.ReplaceAll(prefix, ".", "_"))
			if slices.Contains(reserved, spelling) {
				spelling += "_"
			}
			return c.variables.name(prefix, spelling), words[i+1:]
		}
	}
	return "", nil
}

func (c *chapbook) writeDefinitions(start *passage) {
	c.At = c.data
	c.Line(`define twine.line = Character(None, kind=nvl, what_suffix="{nw}", reveal=%s)`, seconds(usualReveal))
	for i := 0; c.usesJS && i < len(jsHelpers); i++ {
		c.Line("%s", jsHelpers[i])
	}
	var starts []string
	for _, name := range c.variables.order {
		starts = append(starts, name+" = None")
	}
	for _, name := range c.counters.order {
		starts = append(starts, "twine.visits."+name+" = 0")
	}
	if c.usesTrail {
		starts = append(starts, "trail = []")
	}
	if c.usesPrevious {
		starts = append(starts, "twine.previous = None", "twine.current = None")
	}
	c.Blank()
	for _, s := range starts {
		c.Line("default %s", s)
	}
	for i := range c.flags {
		c.Line("default twine.flag_%d = False", i+1)
	}
	next := "start"
	if start != nil {
		next = c.label(start)
		c.Block("label start", func() { c.Line("jump %s", next) })
	}
	if c.restarts {
		c.Block("label restart_story", func() {
			for _, s := range starts {
				c.Line("$ %s", s)
			}
			c.Line("jump %s", next)
		})
	}
}

// sourcesOf returns the passages that the player may come to each one from.
func sourcesOf(pages []*page) map[*passage][]*passage {
	sources := map[*passage][]*passage{}
	add := func(to, from *passage) {
		if to != nil && !slices.Contains(sources[to], from) {
			sources[to] = append(sources[to], from)
		}
	}
	for _, p := range pages {
		for _, k := range p.choices {
			add(k.target, p.passage)
		}
	}
	for _, p := range pages {
		if slices.ContainsFunc(p.choices, func(k choice) bool { return k.back }) {
			for _, from := range sources[p.passage] {
				add(from, p.passage)
			}
		}
	}
	return sources
}

func (c *chapbook) writePage(p *page, sources []*passage) {
	if c.At, c.writing = p.Span, p; c.embedded[p.passage] {
		c.Blank()
		c.Line("# lint: ignore unreachable-label")
	}
	c.Block("label "+c.label(p.passage), func() {
		if c.usesPrevious {
			c.Line("$ twine.previous, twine.current = twine.current, %s", emit.Literal(p.name))
		}
		if c.usesTrail {
			c.Line("$ trail.append(%s)", emit.Literal(p.name))
		}
		if counter, ok := c.counters.names[p.name]; ok {
			c.Line("$ twine.visits.%s += 1", counter)
		}
		for _, flag := range p.reveals {
			c.Line("$ %s = False", flag)
		}
		c.Line("nvl clear")
		c.Line("hide screen %s", story.LogScreen) // So that the page begins at its top.
		c.Line("show screen %s(page=True)", story.LogScreen)
		c.writeSteps(p.steps)
		if c.writeChoices(p, sources) {
			return
		}
		c.At = p.Span
		c.Line("pause")
		c.Line("hide screen %s", story.LogScreen)
		c.Line("return")
	})
}

// excuse silences the findings on a condition that an embedded passage has brought: what
// never happens in this page may in another.
func (c *chapbook) excuse(guard string) {
	own := slices.ContainsFunc(c.writing.lines, func(l line) bool { return l.Span == c.At })
	if guard != "" && !own {
		c.Line("# lint: ignore never-taken, never-offered, impossible-branch, impossible-choice")
	}
}

func (c *chapbook) writeSteps(steps []step) {
	for len(steps) > 0 {
		n := 1 // A statement may change what its condition reads, so it ends the block.
		for n < len(steps) && steps[n].guard == steps[0].guard && steps[n-1].code == "" {
			n++
		}
		c.At = steps[0].Span
		c.excuse(steps[0].guard)
		c.when(steps[0].guard, func() {
			for _, s := range steps[:n] {
				c.writeStep(s)
			}
		})
		steps = steps[n:]
	}
}

func (c *chapbook) writeStep(s step) {
	switch c.At = s.Span; {
	case s.choices != nil:
		c.Block("menu", func() {
			for _, text := range s.choices {
				c.Block(script.Quote(emit.Escape(text)), func() { c.Line("$ %s = %s", s.code, emit.Literal(text)) })
			}
		})
	case s.code != "":
		c.Line("%s", s.code)
	case s.joins:
		c.Line("extend %s", script.Quote(s.text))
	case s.align != "":
		c.Line("twine.line %s (what_text_align=%s)", script.Quote(s.text), s.align)
	default:
		c.Line("twine.line %s", script.Quote(s.text))
	}
}

// writeChoices reports whether one of them is always offered.
func (c *chapbook) writeChoices(p *page, sources []*passage) (sure bool) {
	choices := slices.DeleteFunc(slices.Clone(p.choices), func(k choice) bool { return k.back && len(sources) == 0 })
	if len(choices) == 0 {
		return false
	}
	head := "menu"
	if len(p.reveals) > 0 {
		head += " .links"
	}
	c.At = choices[0].Span
	c.Block(head, func() {
		for _, k := range choices {
			if k.back {
				k.guard = both(k.guard, "twine.previous is not None")
			}
			c.At, sure = k.Span, sure || k.guard == ""
			c.excuse(k.guard)
			c.choice(script.Quote(k.label), k.guard, func() { c.writeChoice(k, sources) })
		}
	})
	return sure
}

func (c *chapbook) writeChoice(k choice, sources []*passage) {
	switch {
	case k.back:
		for _, from := range sources[1:] {
			c.inCase("twine.previous == "+emit.Literal(from.name), func() { c.Line("jump %s", c.label(from)) })
		}
		c.Line("jump %s", c.label(sources[0]))
	case k.restarts:
		c.Line("jump restart_story")
	case k.flag != "":
		c.Line("$ %s = True", k.flag)
		c.writeSteps(k.reveals)
		c.Line("jump .links")
	default:
		c.Line("jump %s", c.label(k.target))
	}
}
