package player

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/text"
	"github.com/novella-vn/novella/internal/value"
)

// host is the [screen.Host] of a player.
type host struct {
	*runner.View
	player *Player
	reveal func(*text.Layout) text.Reveal
}

// ScreenOf returns a game's screen of a name, or else the built-in one, or nil.
func ScreenOf(g *runner.Game, name string) *story.Screen {
	if s := g.Story.Screens[name]; s != nil {
		return s
	}
	own, _ := builtIn()
	return own.Screens[name]
}

func (h host) Screen(name string) *story.Screen { return ScreenOf(h.player.game, name) }

// Timeline finds those of the built-in screens too.
func (h host) Timeline(id string) *story.Timeline {
	own, _ := builtIn()
	return cmp.Or(h.View.Timeline(id), own.Timelines[id])
}

func (h host) Reveal(line *text.Layout) text.Reveal { return h.reveal(line) }

func (h host) Bar(v *value.Record) (screen.Bar, bool) { return h.player.preferenceBar(v) }

func (h host) Sensitive(a *value.Record) bool {
	p := h.player
	switch a.Kind {
	case "Rollback":
		return p.phase == playing && p.runner.CanRollBack()
	case "RollForward":
		return p.runner.CanRollForward()
	case "Skip":
		return p.phase == playing && (p.pace.skipping() || p.maySkip(p.runner.Interaction()))
	case "ShowMenu":
		return p.phase == playing || !slices.Contains([]string{"save", "history"}, a.Text("screen", "save"))
	case "MainMenu":
		return p.phase != atMainMenu
	default:
		return p.fileActionPossible(a)
	}
}

func (h host) Selected(a *value.Record) bool {
	p := h.player
	switch a.Kind {
	case "Skip":
		return p.pace.skipping()
	case "ShowMenu":
		return p.overlays.page != nil && p.overlays.page.name == a.Text("screen", "save")
	case "Show", "ToggleScreen":
		name := a.Text("screen", "")
		return p.overlays.popup(name) != nil ||
			slices.ContainsFunc(p.runner.State().Screens, func(s runner.Screen) bool { return s.Name == name })
	case "FilePage":
		return p.files.page == pageOf(a.Get("page"))
	case "Preference":
		return p.preferenceSelected(a)
	case "Language":
		return p.isLanguage(a)
	case "Play":
		return p.isPlaying(a)
	default:
		return false
	}
}

// name returns the value of a name that only screens have.
func (p *Player) name(l *look, name string) (value.Value, bool) {
	switch name {
	case "main_menu":
		return value.Bool(p.phase != playing), true
	case "_session":
		return p.sessionRecord(), true
	case "_facts":
		return p.traitFacts(), true
	case "SideImage":
		return &expr.Builtin{Name: name, Func: func(*expr.Thread, expr.Arguments) (value.Value, error) {
			return p.sideImage(p.runner.Interaction().Line), nil
		}}, true
	}
	v, ok := l.names[name]
	return v, ok
}

// age is _session.age(key, seconds): how long ago the interaction began in which
// screens started asking about a key. For that many seconds they are laid out for
// every frame. So a screen can animate across lines, and the story reads no clock.
func (p *Player) age(t *expr.Thread, args expr.Arguments) (value.Value, error) {
	if len(args.Positional) != 2 {
		return nil, errors.New("age takes a key and a number of seconds")
	}
	pic, key := &p.picture, t.Heap.Repr(args.Positional[0])
	since, known := pic.ages[key]
	if !known {
		since = p.wait.since
	}
	if pic.asked == nil {
		pic.asked = map[string]time.Duration{}
	}
	pic.asked[key] = since
	age := (p.clock() - since).Seconds()
	if seconds, _ := value.Number(args.Positional[1]); age < seconds {
		pic.ticking = true
	}
	return value.Float(age), nil
}

func (p *Player) sessionRecord() value.Value {
	s := p.game.Story
	return record("Session",
		field("playing", value.Bool(p.phase == playing)),
		field("high_contrast", value.Bool(p.isOn(highContrast))),
		field("age", &expr.Builtin{Name: "age", Func: p.age}),
		field("heard", p.channelsAt(p.audio.heard)),
		field("spent", p.channelsAt(p.audio.spent)),
		field("has_saves", value.Bool(p.files.newest() != "")),
		field("has_gallery", value.Bool(len(story.Defined[*story.Gallery](s)) > 0)),
		field("has_tracks", value.Bool(len(story.Defined[*story.Track](s)) > 0)),
		field("has_achievements", value.Bool(len(story.Defined[*story.Achievement](s)) > 0)))
}

// variable returns a variable of the story as it is now, or nil.
func (p *Player) variable(name string) value.Value {
	v, _ := p.runner.Get(name)
	return v
}
