package player

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// The built-in screens of adventures and of Twine stories.
const (
	levelScreen     = "novella_level"
	inventoryScreen = "novella_inventory"
	debugScreen     = "novella_debug"
	dialogScreen    = "novella_dialog"
	linksScreen     = "novella_links"
	pageScreen      = "novella_passage"
)

// logOn returns the screen that takes a state's lines and menus, or nil.
func logOn(state *runner.State) *runner.Screen {
	if i := slices.IndexFunc(state.Screens, func(s runner.Screen) bool { return s.Name == story.LogScreen }); i >= 0 {
		return &state.Screens[i]
	}
	return nil
}

func isPage(log *runner.Screen) bool { return record("", log.Args.Keywords...).Flag("page", false) }

// inAdventure reports whether a level or its dialog has the screen, and not a script's own
// lines over a level.
func (p *Player) inAdventure(state *runner.State, in *runner.Interaction) bool {
	if log := logOn(state); log != nil {
		return !isPage(log)
	}
	_, source := levelOn(state.Stage)
	return source != nil && (in.Kind == runner.Transition || p.walking() != nil)
}

// standsIn reports whether built-in screens show in place of one of the story's.
func (p *Player) standsIn(s runner.Screen) bool {
	l := p.look.scene
	return s.Name == story.LogScreen || l != nil && l.moment.Walking && s.Name == l.source.Text("points", "")
}

// levelInstances returns the screens over a level.
func (p *Player) levelInstances(state *runner.State, in *runner.Interaction) []screen.Instance {
	var instances []screen.Instance
	s := p.walking()
	walks := s != nil && in.Kind == runner.CallScreen
	if walks {
		instances = append(instances, p.fixture(levelScreen, field("points", p.pointItems(s))))
	}
	if p.inAdventure(state, in) {
		instances = append(instances, p.inventoryInstance())
	}
	if walks && p.showsQuickMenu() {
		instances = append(instances, p.fixture("quick_menu"))
	}
	if p.walk.debugging && p.look.scene != nil {
		instances = append(instances, p.debugInstance())
	}
	return instances
}

// pointItems returns every point, with a box if it can be clicked, so that each keeps
// its place in the screen and so its focus.
func (p *Player) pointItems(s *scene) value.Tuple {
	items := make(value.Tuple, len(s.Points))
	for i, point := range s.Points {
		var area value.Value = value.None
		if box := s.moment.Camera.OnStage(point.Area).Intersect(s.Stage.Rect()); s.available[i] && s.Clickable(i, s.moment.X) && !box.Empty() {
			area = wholePixels(box)
		}
		items[i] = record("Point", field("area", area), field("name", value.Str(markup.Escape(s.names[i]))),
			field("action", record("UsePoint", field("point", value.Int(i)))))
	}
	return items
}

func wholePixels(r display.Rect) value.Tuple {
	return value.Tuple{value.Int(r.X), value.Int(r.Y), value.Int(math.Ceil(r.W)), value.Int(math.Ceil(r.H))}
}

func (p *Player) inventoryInstance() screen.Instance {
	var rows value.Tuple
	if p.walk.inventory {
		rows = append(rows, value.Str(story.Dollars(int(p.numberIn(story.Money)))))
		for _, key := range p.heldItems() {
			name, _ := p.variable(story.ItemNamePrefix + key).(value.Str)
			row := markup.Escape(p.game.Translate(cmp.Or(string(name), key)))
			if count := int(p.numberIn(story.ItemPrefix + key)); count > 1 {
				row += " x" + strconv.Itoa(count)
			}
			rows = append(rows, value.Str(row))
		}
	}
	return p.fixture(inventoryScreen, field("rows", rows), field("toggle", record("Inventory")))
}

// heldItems returns the keys of the items, in the order that they came. Any that a script
// gave without a word come first.
func (p *Player) heldItems() (keys []string) {
	for _, d := range story.Defined[*story.Default](p.game.Story) {
		if key, ok := strings.CutPrefix(d.Name, story.ItemPrefix); ok && p.numberIn(d.Name) > 0 && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	order := map[value.Str]int{}
	acquired, _ := p.runner.State().Heap.Items(orNone(p.variable(story.Acquired)))
	for i, v := range acquired {
		key, _ := v.(value.Str)
		order[key] = i + 1
	}
	slices.SortStableFunc(keys, func(a, b string) int { return order[value.Str(a)] - order[value.Str(b)] })
	return keys
}

func (p *Player) debugInstance() screen.Instance {
	var levels, facts value.Tuple
	for _, label := range slices.Sorted(maps.Keys(p.game.Story.Labels)) {
		if name, ok := strings.CutPrefix(label, story.LevelPrefix); ok {
			levels = append(levels, value.Tuple{value.Str(name), value.Str(label)})
		}
	}
	for _, d := range story.Defined[*story.Default](p.game.Story) {
		if name, ok := strings.CutPrefix(d.Name, story.FactPrefix); ok {
			facts = append(facts, value.Tuple{value.Str(name), value.Str(d.Name)})
		}
	}
	return p.fixture(debugScreen, field("levels", levels), field("facts", facts), field("rate", value.Int(p.walk.rate)),
		field("x", value.Int(p.look.scene.moment.X)))
}

// logInstances returns the screens that show the lines and the menu while log is up.
func (p *Player) logInstances(log *runner.Screen, state *runner.State, in *runner.Interaction) []screen.Instance {
	name, lines := dialogScreen, state.History.Newest(p.game.Config.HistoryLength)
	switch {
	case isPage(log) && in.Line != nil:
		name, lines = pageScreen, p.runner.Page()
	case isPage(log):
		name, lines = pageScreen, state.Page
	case in.Line != nil:
		lines = p.runner.History()
	}
	items := make(value.Tuple, len(in.Choices))
	for i, item := range choiceItems(in) {
		items[i] = item.(*value.Record).With("chosen", value.Bool(p.look.host.Spent(in.Choices[i])))
	}
	rows, properties := p.logRows(lines, in.Line)
	text := p.fixture(name, field("lines", rows), field("items", items), field("waits", value.Bool(in.Kind == runner.Pause && !in.Timed)))
	text.ShownAt, text.Properties = log.ShownAt, properties

	instances := []screen.Instance{text}
	if p.showsQuickMenu() {
		quick := p.fixture("quick_menu")
		quick.ShownAt = p.overlays.left
		instances = append(instances, quick)
	}
	if in.Kind == runner.Menu && !isPage(log) {
		links := p.fixture(linksScreen, field("items", items))
		links.ShownAt = p.wait.since
		instances = append(instances, links)
	} else if in.Kind == runner.Input {
		instances = append(instances, p.inputInstance(in))
	}
	return instances
}

// logRows describes some lines. Those up to the player's last answer are old.
func (p *Player) logRows(lines []*runner.Line, current *runner.Line) (value.Tuple, map[string][]value.Field) {
	rows, properties, old := make(value.Tuple, len(lines)), map[string][]value.Field{}, false
	for i, line := range slices.Backward(lines) {
		id, fade := "line"+strconv.Itoa(i), 0.0
		if line == current {
			id, fade = "what", line.Character.Number("fade_in", 0)
		}
		old = old || line.Character.Flag("answer", false)
		properties[id] = p.lineLook(line.Character)
		rows[i] = record("Line", field("what", value.Str(line.Text)), field("id", value.Str(id)),
			field("old", value.Bool(old)), field("fade_in", value.Float(fade)))
	}
	return rows, properties
}

// revealSpeed returns the characters a second at which a line is typed: as the player
// prefers, unless its character says how many seconds the whole takes.
func revealSpeed(line *runner.Line, preferred float64) float64 {
	if line == nil || preferred == 0 {
		return preferred
	}
	switch seconds := line.Character.Number("reveal", -1); {
	case seconds < 0:
		return preferred
	case seconds == 0:
		return 0
	default:
		return float64(len([]rune(markup.Plain(line.Text)))) / seconds
	}
}
