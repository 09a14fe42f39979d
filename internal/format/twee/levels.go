package twee

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/emit"
	"github.com/novella-vn/novella/internal/format/tiled"
	"github.com/novella-vn/novella/internal/story"
)

const (
	closeLabel = "close_dialog"
	endLabel   = "end_adventure"
)

func (a *adventure) readLevels(files []string) {
	for _, file := range files {
		level, faults := tiled.Load(a.files, file)
		a.faults = append(a.faults, faults...)
		name := tiled.NameOf(file)
		if other := a.levels[name]; other != nil {
			a.fail(diag.File(file), "bad-map", "%s is the level %q too; keep one of the two", other.File, name)
		}
		a.levels[name] = level
		a.place(name)
	}
}

// readable returns the levels by name.
func (a *adventure) readable() []*tiled.Level {
	var levels []*tiled.Level
	for _, name := range slices.Sorted(maps.Keys(a.levels)) {
		if level := a.levels[name]; level != nil {
			levels = append(levels, level)
		}
	}
	return levels
}

func (a *adventure) checkDestination(at diag.Span, to tiled.Destination) {
	key := tiled.Key(to.Level)
	if !slices.Contains(a.spelled[key], to.Level) {
		a.spelled[key] = append(a.spelled[key], to.Level)
	}
	switch level, ok := a.levels[key]; {
	case !ok:
		a.fail(at, "unknown-level", "there is no level %q", to.Level)
		a.suggest(to.Level, slices.Collect(maps.Keys(a.levels)))
	case to.Entry == tiled.Still:
		a.stills[key] = true
	case level != nil && to.Entry >= len(level.Entries):
		a.fail(at, "unknown-entrypoint", "the level %q has no entrypoint %d", to.Level, to.Entry)
	}
}

func (a *adventure) checkLevels() {
	walks := false
	for _, level := range a.readable() {
		if walks = walks || len(level.Entries) > 0; level.Outdoor {
			a.fact("night")
		}
		for _, p := range level.Points {
			if p.Passage != "" {
				a.find(p.Span, p.Passage)
				a.entered[p.Passage] = true
			} else if p.To.Level != "" {
				a.checkDestination(p.Span, p.To)
			}
		}
	}
	for _, level := range a.readable() {
		a.checkGreetings(level)
	}
	if walks && a.start.Character.MoveSpeed == 0 && !a.scripted && !a.faults.HasErrors() {
		a.warn(a.data, "bad-setting", "the character cannot walk: give it a moveSpeed under [character] in %s", SettingsFile)
	}
}

// checkGreetings needs every way into the level to have been checked.
func (a *adventure) checkGreetings(level *tiled.Level) {
	if a.spelled[level.Name] == nil { // Only a script enters it.
		for _, p := range a.passages {
			if to, ok := tiled.ParseDestination(p.name); ok && tiled.Key(to.Level) == level.Name {
				a.spelled[level.Name] = append(a.spelled[level.Name], to.Level)
			}
		}
	}
	for n := tiled.Still; n < len(level.Entries); n++ {
		for _, name := range a.spelled[level.Name] {
			a.entered[tiled.Destination{Level: name, Entry: n}.String()] = true
		}
	}
	if len(level.Entries) == 0 {
		if a.stills[level.Name] = true; a.greeting(tiled.Destination{Level: level.Name, Entry: tiled.Still}) == nil {
			a.fail(level.Span, "bad-map", "a level needs an entrypoint, or else a passage of its name, %q", append(a.spelled[level.Name], level.Name)[0])
		}
	}
}

// place returns a level's name as a word of script.
func (a *adventure) place(level string) string {
	level = tiled.Key(level)
	return strings.TrimPrefix(a.labels.name("\nlevel "+level, story.LevelPrefix+level), story.LevelPrefix)
}

// entrance returns the label that enters a level.
func (a *adventure) entrance(to tiled.Destination) string {
	label := story.LevelPrefix + a.place(to.Level)
	if to.Entry == tiled.Still {
		return label
	}
	return a.labels.name("\nentry "+tiled.Key(to.String()), fmt.Sprintf("%s_%d", label, to.Entry))
}

// greeting returns the passage that entering a level shows, or nil.
func (a *adventure) greeting(to tiled.Destination) *dialog {
	for _, entry := range []int{tiled.Still, to.Entry} {
		for _, name := range a.spelled[tiled.Key(to.Level)] {
			if d := a.dialogs[tiled.Destination{Level: name, Entry: entry}.String()]; d != nil {
				return d
			}
		}
	}
	return nil
}

// usable is the condition of a point of interest.
func (a *adventure) usable(p tiled.Point) string {
	if p.Passage != "" {
		return a.available(a.dialogs[p.Passage])
	}
	return a.available(a.greeting(p.To))
}

func (a *adventure) writeLevels() {
	var walking []*tiled.Level
	for _, level := range a.readable() {
		if a.stills[level.Name] {
			a.writeStill(level)
		}
		for i := range level.Entries {
			a.writeEntry(level, i)
		}
		if len(level.Entries) > 0 {
			walking = append(walking, level)
			a.writeWalk(level)
		}
		if len(level.Entries)+len(level.Points) > 0 {
			a.writeScreen(level)
		}
	}
	a.writeClosing(walking)
}

// pointsOf returns the name of a level's screen.
func (a *adventure) pointsOf(level *tiled.Level) string { return "points_" + a.place(level.Name) }

func (a *adventure) writeScene(level *tiled.Level, walking bool) {
	arguments := []string{emit.File(level.File)}
	if len(level.Entries)+len(level.Points) > 0 {
		arguments = append(arguments, "points="+emit.Literal(a.pointsOf(level)))
	}
	if walking {
		arguments = append(arguments, "walking=True")
	}
	if level.Outdoor {
		arguments = append(arguments, "night="+a.fact("night"))
	}
	a.Line("$ twine.still, %s = %s, None", story.WalkerFocus, emit.Boolean(!walking))
	a.Line("scene expression Level(%s) as %s with twine.fade", strings.Join(arguments, ", "), story.LevelPrefix+a.place(level.Name))
}

// writeGreeting reports whether the story may run on past it.
func (a *adventure) writeGreeting(d *dialog) bool {
	if d == nil {
		return true
	}
	a.when(a.available(d), func() { a.Line("jump %s", a.label(d.passage)) })
	return a.available(d) != ""
}

func (a *adventure) writeStill(level *tiled.Level) {
	to := tiled.Destination{Level: level.Name, Entry: tiled.Still}
	a.At = level.Span
	a.Block("label "+a.entrance(to), func() {
		a.Line("hide screen %s", story.LogScreen)
		if a.writeScene(level, false); a.writeGreeting(a.greeting(to)) {
			a.Line("pause")
			a.Line("jump %s", closeLabel)
		}
	})
}

// touched returns the points that the character touches as it appears at an entry.
func touched(level *tiled.Level, entry tiled.Entry) []tiled.Point {
	return slices.DeleteFunc(slices.Clone(level.Points), func(p tiled.Point) bool {
		return !p.Touch || p.Edge != 0 || !level.Reaches(p, entry.X) || !p.Area.Overlaps(level.Walker.BodyAt(entry.X))
	})
}

func touchesOnArrival(level *tiled.Level) bool {
	return slices.ContainsFunc(level.Entries, func(e tiled.Entry) bool { return len(touched(level, e)) > 0 })
}

func (a *adventure) writeEntry(level *tiled.Level, n int) {
	to, entry := tiled.Destination{Level: level.Name, Entry: n}, level.Entries[n]
	a.At = entry.Span
	a.Block("label "+a.entrance(to), func() {
		a.Line("hide screen %s", story.LogScreen)
		a.Line("$ twine.home = %s", emit.Literal(level.Name))
		a.Line("$ %s, %s = %s, %s", story.WalkerX, story.WalkerLeft, number(entry.X), emit.Boolean(entry.Left))
		if touchesOnArrival(level) {
			a.Line("$ twine.arrival = %d", n)
		}
		if a.writeScene(level, true); a.writeGreeting(a.greeting(to)) {
			a.Line("jump walk_%s", a.place(level.Name))
		}
	})
}

func (a *adventure) writeWalk(level *tiled.Level) {
	a.At = level.Span
	a.Block("label walk_"+a.place(level.Name), func() {
		if touchesOnArrival(level) {
			a.writeArrival(level)
		}
		a.At = level.Span
		a.Line("call screen %s", a.pointsOf(level))
		for i, p := range level.Points {
			a.At = p.Span
			if i == len(level.Points)-1 {
				a.writeUse(p)
			} else {
				a.when(fmt.Sprintf("_return == %d", p.ID), func() { a.writeUse(p) })
			}
		}
		if len(level.Points) == 0 {
			a.Line("jump %s", endLabel)
		}
	})
}

func (a *adventure) writeArrival(level *tiled.Level) {
	for n, entry := range level.Entries {
		for _, p := range slices.Backward(touched(level, entry)) {
			a.At = p.Span
			a.inCase(both(fmt.Sprintf("twine.arrival == %d", n), a.usable(p)), func() {
				a.Line("$ twine.arrival = None")
				a.writeUse(p)
			})
		}
	}
	a.Line("$ twine.arrival = None")
}

func (a *adventure) writeUse(p tiled.Point) {
	if p.Passage == "" {
		a.Line("jump %s", a.entrance(p.To))
		return
	}
	a.Line("$ %s = %d", story.WalkerFocus, p.ID)
	a.Line("jump %s", a.label(a.byName[p.Passage]))
}

// writeScreen writes a button for each point of interest. With no display they are
// the choices, and in a window they say which points of the map are available.
func (a *adventure) writeScreen(level *tiled.Level) {
	a.At = level.Span
	a.Block("screen "+a.pointsOf(level)+"()", func() {
		for _, p := range level.Points {
			name := p.Passage + p.To.Level
			button := fmt.Sprintf("textbutton _(%s) action Return(%d)", emit.Literal(escapeString(name)), p.ID)
			if condition := a.usable(p); condition != "" {
				button += " sensitive (" + condition + ")"
			}
			a.At = p.Span
			a.Line("%s", button)
		}
		if len(level.Points) == 0 {
			a.Line("null")
		}
	})
}

func (a *adventure) writeClosing(walking []*tiled.Level) {
	a.At = a.data
	a.Block("label "+closeLabel, func() {
		a.Line("hide screen %s", story.LogScreen)
		for _, level := range walking {
			a.inCase("twine.home == "+emit.Literal(level.Name), func() {
				if len(a.stills) > 0 {
					a.inCase("twine.still", func() {
						a.writeScene(level, true)
						if d := a.greeting(tiled.Destination{Level: level.Name, Entry: tiled.Still}); d != nil {
							a.inCase(cmp.Or(a.available(d), "True"), func() { a.Line("jump %s", a.label(d.passage)) })
						}
					})
				}
				a.Line("jump walk_%s", a.place(level.Name))
			})
		}
		a.inCase("not twine.still", func() { a.Line("return") }) // A script called the passage.
	})
	a.Block("label "+endLabel, func() {
		a.Line("hide screen %s", story.LogScreen)
		a.Line("$ twine.home, twine.still = None, False")
		a.Line("scene")
		a.Line("return")
	})
}
