package twee

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/emit"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/format/tiled"
	"github.com/novella-vn/novella/internal/story"
)

// adventure lowers a story with levels. All of it runs on jumps, so a script that
// calls a part of it gets the story back at the next return.
type adventure struct {
	*lowering
	dialogs map[string]*dialog
	levels  map[string]*tiled.Level // By [tiled.Key]. Nil for a map that cannot be read.
	spelled map[string][]string     // How the story spells each, which names the level's passages.
	start   settings

	facts, items, seen namer
	entered            map[string]bool // The passages that something may visit.
	stills             map[string]bool // The levels that are entered with no entrypoint.
}

// settings is settings.toml.
type settings struct {
	Character struct {
		MoveSpeed  float64  `toml:"moveSpeed"`
		StartMoney uint32   `toml:"startMoney"`
		StartItems []string `toml:"startItems"`
	} `toml:"character"`
}

// SettingsFile holds what an adventure starts with.
const SettingsFile = "settings.toml"

func lowerAdventure(l *lowering, files []string) {
	a := &adventure{
		lowering: l, dialogs: map[string]*dialog{}, levels: map[string]*tiled.Level{},
		spelled: map[string][]string{}, stills: map[string]bool{}, entered: map[string]bool{},
	}
	a.readSettings()
	a.readLevels(files)
	for _, p := range l.passages {
		a.dialogs[p.name] = l.readDialog(p)
	}
	start := a.check()
	if l.faults.HasErrors() {
		return
	}
	a.writeDefinitions()
	if l.begins {
		a.Block("label start", func() { a.Line("jump %s", a.entrance(start)) })
	}
	for _, p := range l.passages {
		// An empty passage is often there only for an exit link to point at.
		if len(p.lines) > 0 || a.entered[p.name] {
			a.writeDialog(a.dialogs[p.name])
		}
	}
	a.writeLevels()
}

func (a *adventure) readSettings() {
	file, ok := a.files.Find(SettingsFile)
	if !ok {
		return
	}
	src, fault := diag.Read(a.files, file)
	if a.faults.Add(fault); src == nil {
		return
	}
	// The library takes memory by the square of the nesting, which these bound.
	const mostMarks = 1000
	if strings.Count(src.Text, "[")+strings.Count(src.Text, "{")+strings.Count(src.Text, ".") > mostMarks {
		a.fail(diag.File(file), "too-large", "this file may have at most %d brackets and dots", mostMarks)
		return
	}
	lines := linesOf(src.Whole())
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text
	}
	read, err := toml.Decode(strings.Join(texts, "\n"), &a.start)
	if err != nil {
		number := 1 // Every message of the library begins with its line.
		_, _ = fmt.Sscanf(err.Error(), "toml: line %d", &number)
		a.fail(lines[min(max(number, 1), len(lines))-1].Span, "bad-setting", "%s", strings.TrimPrefix(err.Error(), "toml: "))
		return
	}
	for _, key := range read.Undecoded() {
		a.warn(diag.File(file), "unknown-setting", "there is no setting %s; [character] takes moveSpeed, startMoney and startItems", key)
	}
	if speed := a.start.Character.MoveSpeed; !(speed >= 0 && speed <= 1e6) {
		a.fail(diag.File(file), "bad-setting", "moveSpeed must be from 0 to 1000000, not %v", speed)
	}
}

// check reports what the story names but lacks, and returns where it starts.
func (a *adventure) check() (start tiled.Destination) {
	if a.begins {
		var ok bool
		if start, ok = tiled.ParseDestination(a.book.start); ok {
			a.checkDestination(a.data, start)
		} else {
			a.fail(a.data, "unknown-level", `a story with levels needs StoryData with a level and an entrypoint to start at, as in "start": "quay,0"`)
		}
		if a.byName["credits"] == nil {
			a.fail(a.data, "unknown-passage", `a story with levels must have a passage "credits"`)
		}
	}
	granted := a.checkMacros()
	for _, p := range a.passages {
		d := a.dialogs[p.name]
		a.checkCondition(d.condition, granted)
		for _, paragraph := range d.paragraphs {
			a.condition(paragraph.condition) // This names its facts.
		}
		for _, k := range d.links {
			a.checkCondition(k.condition, granted)
			if a.find(k.Span, k.target); k.to.Level != "" {
				a.checkDestination(k.Span, k.to)
			} else if !k.exit && !k.mainMenu {
				a.entered[k.target] = true
			}
		}
	}
	a.checkLevels()
	return start
}

// checkMacros returns the terms that something may make true.
func (a *adventure) checkMacros() map[term]bool {
	granted := map[term]bool{}
	for _, item := range a.start.Character.StartItems {
		granted[term{test: "hasItem", subject: item}] = true
		a.item(item)
	}
	for _, p := range a.passages {
		for _, m := range a.dialogs[p.name].macros {
			switch {
			case m.key == "setFact":
				granted[term{test: "fact", subject: m.value}] = true
				a.fact(m.value)
			case m.key == "addItem":
				granted[term{test: "hasItem", subject: m.value}] = true
				a.item(m.value)
			case m.key == "takeItem":
				a.item(m.value)
			case m.key == "playMusic" && m.value != "" && a.track(m.value) == "":
				a.fail(m.Span, "missing-file", "there is no track %q: it would be audio/music/%[1]s.mp3", m.value)
			}
		}
	}
	return granted
}

func (a *adventure) checkCondition(terms []term, granted map[term]bool) {
	a.condition(terms)
	for _, t := range terms {
		if t.subject == "" || t.test == "hasMoney" || granted[term{test: t.test, subject: t.subject}] {
			continue
		}
		what := map[string]string{"fact": "sets the fact", "hasItem": "gives the item"}[t.test]
		report := a.fail
		if a.scripted { // A script may.
			report = a.warn
		}
		report(t.Span, "never-granted", "no passage %s %q", what, t.subject)
	}
}

func (a *adventure) track(name string) string { return tiled.FindSound(a.files, "audio/music/"+name) }

func (a *adventure) fact(name string) string { return story.FactPrefix + a.facts.name(name, name) }

func (a *adventure) item(name string) string {
	return story.ItemPrefix + a.items.name(name, strings.ToLower(name))
}

func (a *adventure) visited(d *dialog) string {
	return "seen." + a.seen.name(d.name, strings.ToLower(d.name))
}

func (a *adventure) condition(terms []term) string {
	parts := make([]string, len(terms))
	for i, t := range terms {
		var holds, fails string
		switch t.test {
		case "fact":
			holds, fails = a.fact(t.subject), "not "+a.fact(t.subject)
		case "hasItem":
			holds, fails = a.item(t.subject), "not "+a.item(t.subject)
		default:
			holds, fails = "money >= "+t.subject, "money < "+t.subject
		}
		if parts[i] = holds; t.negated {
			parts[i] = fails
		}
	}
	return both(parts...)
}

// unspent is the condition that a passage may be visited again.
func (a *adventure) unspent(d *dialog) string {
	if !d.once {
		return ""
	}
	return "not " + a.visited(d)
}

func (a *adventure) available(d *dialog) string {
	if d == nil {
		return ""
	}
	return both(a.condition(d.condition), a.unspent(d))
}

func (a *adventure) writeDefinitions() {
	a.Line("define config.history_length = 1000")
	if title := tiled.FindPicture(a.files, "backgrounds/title"); title != "" {
		a.Line(`define theme.main_menu_background = Transform(%s, xysize=(1.0, 1.0), fit="cover", align=(0.5, 0.5))`, picture(title))
		a.Line("define theme.show_title = False")
	}
	a.Blank()
	a.Line(`define twine.line = Character(None, what_suffix="{nw}", reveal=%s)`, seconds(usualReveal))
	a.Line(`define twine.heading = Character(kind=twine.line, what_prefix="{size=*1.5}")`)
	for _, voice := range [][2]string{
		{"hint", "#f7c7c7"}, {"fear", "#c7c7f7"}, {"gain", "#8fdc97"}, {"loss", "#f08a80"},
	} {
		a.Line(`define twine.%s = Character(kind=twine.line, what_color="%s")`, voice[0], voice[1])
	}
	a.Line(`define twine.answer = Character(None, what_prefix="› ", what_italic=True, answer=True)`)
	a.Line("define twine.fade = Fade(0.5, 0, 0.5)")
	a.Blank()
	start := a.start.Character
	a.writeItems()
	a.Line("default %s = %d", story.Money, start.StartMoney)
	a.Line("default %s = %s", story.WalkerSpeed, number(start.MoveSpeed))
	a.Line("default %s = 0", story.WalkerX)
	a.Line("default %s = False", story.WalkerLeft)
	a.Line("default %s = None", story.WalkerFocus)
	a.Line("default twine.home = None")
	a.Line("default twine.still = False")
	a.Line("default twine.arrival = None")
	a.Line("default twine.track = None")
	a.Line("default twine.on_music = False")
	a.Line("channel twine_music mixer music loop")
	for _, fact := range a.facts.order {
		a.Line("default %s%s = False", story.FactPrefix, fact)
	}
	for _, p := range a.passages {
		if d := a.dialogs[p.name]; d.once {
			a.Line("default %s = False", a.visited(d))
		}
	}
	if click := tiled.FindSound(a.files, "audio/sounds/click-1"); click != "" {
		a.Block("style novella_link_button", func() { a.Line("activate_sound %s", emit.Literal(click)) })
	}
}

func (a *adventure) writeItems() {
	counts, acquired := map[string]int{}, ""
	for _, name := range a.start.Character.StartItems {
		if counts[name]++; counts[name] == 1 {
			acquired += emit.Literal(a.items.names[name]) + ", "
		}
	}
	for _, name := range slices.Sorted(maps.Keys(a.items.names)) {
		a.Line("define %s%s = _(%s)", story.ItemNamePrefix, a.items.names[name], emit.Literal(name))
		a.Line("default %s = %d", a.item(name), counts[name])
	}
	a.Line("default %s = (%s)", story.Acquired, strings.TrimSpace(acquired))
}

// picture returns a file's name as an image, in which brackets would hold variables.
func picture(file string) string { return emit.Literal(strings.ReplaceAll(file, "[", "[[")) }

func (a *adventure) writeDialog(d *dialog) {
	a.At = d.Span
	a.Block("label "+a.label(d.passage), func() {
		if d.once {
			a.Line("$ %s = True", a.visited(d))
		}
		for i, m := range d.macros {
			// Only the last track would be heard, and the others would take its channel's turn.
			if m.key != "playMusic" || !slices.ContainsFunc(d.macros[i+1:], func(later macro) bool { return later.key == m.key }) {
				a.writeMacro(m, i)
			}
		}
		speaks := len(d.paragraphs)+len(d.links) > 0
		if a.At = d.Span; speaks {
			a.Line("show screen %s", story.LogScreen)
		}
		for _, p := range d.paragraphs {
			a.writeParagraph(p)
		}
		for i, m := range d.macros {
			a.writeNotice(m, i)
		}
		if a.writeLinks(d) {
			return
		}
		if a.At = d.Span; speaks {
			a.Line("pause")
		}
		a.Line("jump %s", closeLabel)
	})
}

func (a *adventure) writeMacro(m macro, n int) {
	a.At = m.Span
	switch m.key {
	case "setFact":
		a.Line("$ %s = True", a.fact(m.value))
	case "addItem":
		a.when("not "+a.item(m.value), func() { a.Line("$ %s += (%s,)", story.Acquired, emit.Literal(a.items.names[m.value])) })
		a.Line("$ %s += 1", a.item(m.value))
	case "takeItem":
		a.Line("$ twine.held_%d = %s > 0", n, a.item(m.value))
		a.Line("$ %s = max(%[1]s - 1, 0)", a.item(m.value))
	case "addMoney":
		a.Line("$ money += %d", m.amount)
	case "takeMoney":
		a.Line(`$ assert money >= %d, "the player has less than the %s that this takes"`, m.amount, story.Dollars(m.amount))
		a.Line("$ money -= %d", m.amount)
	case "changeCharacterSpeed":
		a.Line("$ %s += %d", story.WalkerSpeed, m.amount)
	case "playMusic":
		a.writeMusic(m.value)
	}
}

// writeMusic crossfades to a track. A channel plays one file at a time, so two take turns.
func (a *adventure) writeMusic(name string) {
	if name == "" {
		a.Line("$ twine.track = None")
		a.Line("stop music fadeout 3.0")
		a.Line("stop twine_music fadeout 3.0")
		return
	}
	track := emit.File(a.track(name))
	a.when("twine.track != "+track, func() { a.Line("$ twine.track, twine.on_music = %s, not twine.on_music", track) })
	cross := func(from, to string) {
		a.Line("stop %s fadeout 3.0", from)
		a.Line("play %s %s fadein 3.0 if_changed", to, track)
	}
	a.Block("if twine.on_music", func() { cross("twine_music", "music") })
	a.Block("else", func() { cross("music", "twine_music") })
}

func (a *adventure) writeNotice(m macro, n int) {
	notice := func(voice, verb, what string) {
		a.Line("$ log_line(twine.%s, _(%s))", voice, emit.Literal(verb+" "+escapeString(what)))
	}
	switch a.At = m.Span; m.key {
	case "addItem":
		notice("gain", "Received", m.value)
	case "takeItem":
		a.when(fmt.Sprintf("twine.held_%d", n), func() { notice("loss", "Lost", m.value) })
	case "addMoney":
		notice("gain", "Received", story.Dollars(m.amount))
	case "takeMoney":
		notice("loss", "Spent", story.Dollars(m.amount))
	}
}

func (a *adventure) writeParagraph(p *paragraph) {
	var options []string
	if p.centred {
		options = append(options, "what_text_align=0.5")
	}
	if length := seconds(p.reveal); p.fades {
		options = append(options, "reveal=0", "fade_in="+length, `what_suffix="{nw=`+length+`}"`)
	} else if p.reveal != usualReveal {
		options = append(options, "reveal="+length)
	}
	a.At = p.Span
	a.when(a.condition(p.condition), func() {
		if p.after > 0 {
			a.Line("pause %s", seconds(p.after))
		}
		a.Line("twine.%s %s", p.voice, withOptions(script.Quote(emit.Escape(textOf(p.lines))), options...))
	})
}

// writeLinks reports whether one of them is always offered.
func (a *adventure) writeLinks(d *dialog) (sure bool) {
	if len(d.links) == 0 {
		return false
	}
	a.At = d.links[0].Span
	a.Block("menu (log=twine.answer)", func() {
		for _, k := range d.links {
			target, condition := a.dialogs[k.target], a.condition(k.condition)
			if !k.exit || target != d {
				condition = both(condition, a.unspent(target))
			}
			next, options := a.label(target.passage), []string{"leaves=True"}
			switch {
			case k.mainMenu:
				next = endLabel
			case k.to.Level != "":
				next = a.entrance(k.to)
			case k.exit:
				next = closeLabel
			case k.back:
				options = []string{"back=True"}
			default:
				options = nil
			}
			a.At, sure = k.Span, sure || condition == ""
			a.choice(withOptions(script.Quote(emit.Escape(k.label)), options...), condition, func() {
				// An ending is known by the label that it returns from.
				if k.mainMenu || next == a.label(target.passage) && target.isLast() {
					a.Line("call %s", next)
					a.Line("return")
				} else {
					a.Line("jump %s", next)
				}
			})
		}
	})
	return sure
}

// isLast reports whether every way out of a passage ends the game.
func (d *dialog) isLast() bool {
	return !slices.ContainsFunc(d.links, func(k link) bool { return !k.mainMenu }) &&
		slices.ContainsFunc(d.links, func(k link) bool { return k.condition == nil })
}
