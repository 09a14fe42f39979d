package player

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/screen/style"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/value"
)

const storyPrefix = "story "

func storyKey(screen string) string { return storyPrefix + screen }

// instances returns every screen that is up, from the back.
func (p *Player) instances() []screen.Instance {
	in := p.runner.Interaction()
	var instances []screen.Instance
	if p.phase == atMainMenu {
		instances = append(instances, p.fixture("main_menu"))
	} else {
		instances = p.storyInstances(p.runner.State(), in)
	}
	for i := range instances {
		instances[i].Hidden = p.overlays.page != nil || p.controls.hidden || in.Kind == runner.Movie
		instances[i].Inert = len(p.overlays.popups) > 0
	}
	return append(instances, p.ownInstances()...)
}

// instancesBefore returns the screens of the state that a transition starts from.
func (p *Player) instancesBefore(from *runner.State) []screen.Instance {
	instances := p.storyInstances(from, &runner.Interaction{Kind: runner.Transition})
	for i := range instances {
		instances[i].Inert = true
	}
	return instances
}

// storyInstances orders the screens so that what the story waits on is in front,
// where the first arrow key finds it.
func (p *Player) storyInstances(state *runner.State, in *runner.Interaction) []screen.Instance {
	var instances, called []screen.Instance
	for _, s := range state.Screens {
		if p.standsIn(s) {
			continue
		}
		instance := screen.Instance{
			Key: storyKey(s.Name), Name: s.Name, ShownAt: s.ShownAt, Args: p.withData(s.Name, s.Args),
			Variables: map[string]value.Value{},
		}
		for _, f := range s.Variables {
			instance.Variables[f.Name] = f.Value
		}
		if s.Called {
			called = append(called, instance)
		} else if s.Name != "quick_menu" {
			instances = append(instances, instance)
		}
	}
	instances = slices.Concat(p.levelInstances(state, in), instances, p.overlayScreens(state))
	if log := logOn(state); log != nil {
		return slices.Concat(instances, p.logInstances(log, state, in), called)
	}

	window, hasWindow := p.windowInstance(state, in)
	if hasWindow {
		instances = append(instances, window)
	}
	asks := in.Kind == runner.Menu || in.Kind == runner.Input
	if (asks || hasWindow && window.Name != centeredScreen) && p.showsQuickMenu() {
		quick := p.fixture("quick_menu")
		// It is new after each visit to the game menu, so that Enter goes on with the
		// story and does not press the same button again.
		quick.ShownAt = p.overlays.left
		instances = append(instances, quick)
	}
	if in.Kind == runner.Menu && !in.NVL {
		choice := p.fixture(cmp.Or(in.ChoiceScreen, "choice"), field("items", choiceItems(in)))
		choice.ShownAt = p.wait.since
		instances = append(instances, choice)
	}
	return append(instances, called...)
}

func (p *Player) fixture(name string, keywords ...value.Field) screen.Instance {
	return screen.Instance{
		Key: name, Name: name, Args: expr.Arguments{Keywords: keywords}, Variables: p.overlays.fixture(name).variables,
	}
}

// overlayScreens returns those that a Ren'Py project keeps up throughout play.
func (p *Player) overlayScreens(state *runner.State) []screen.Instance {
	var instances []screen.Instance
	names, _ := p.runner.State().Heap.Items(orNone(p.variable("config.overlay_screens")))
	for _, v := range names {
		name, _ := v.(value.Str)
		shown := slices.ContainsFunc(state.Screens, func(s runner.Screen) bool { return s.Name == string(name) })
		if p.phase == playing && name != "quick_menu" && !shown && p.game.Story.Screens[string(name)] != nil {
			instances = append(instances, p.fixture(string(name)))
		}
	}
	return instances
}

func (p *Player) showsQuickMenu() bool {
	wanted := p.variable("quick_menu")
	return p.phase == playing && p.game.Theme.QuickMenu && (wanted == nil || p.runner.State().Heap.Truth(wanted))
}

const centeredScreen = "novella_centered"

// windowInstance returns the screen that holds the line or the question, or the
// empty window that stays between lines.
func (p *Player) windowInstance(state *runner.State, in *runner.Interaction) (screen.Instance, bool) {
	if in.Kind == runner.Input {
		return p.inputInstance(in), true
	}
	line := in.Line
	if line == nil {
		line = state.Held
	}
	if line == nil && !in.NVL && !state.WindowShown {
		return screen.Instance{}, false
	}
	var mode string
	if line != nil {
		mode = line.Character.Text("mode", "")
	} else if state.Last != nil && state.Last.Character.Text("mode", "") == builtin.NVL {
		mode = builtin.NVL
	}
	if in.NVL || mode == builtin.NVL {
		return p.nvlInstance(state, in), true
	}
	if line == nil {
		line = &runner.Line{}
	}
	name := "say"
	if mode == builtin.Centered {
		name = centeredScreen
	}
	if own := line.Character.Text("screen", ""); p.game.Story.Screens[own] != nil {
		name = own
	}
	var who value.Value = value.None
	if line.Who != "" {
		who = value.Str(line.Who)
	}
	keywords := []value.Field{field("who", who), field("what", value.Str(line.Text)), field("side_image", p.sideImage(line))}
	instance := p.fixture(name, append(keywords, options(line.Character, "show_")...)...)
	instance.Properties = map[string][]value.Field{
		"who": p.nameLook(line.Character), "what": p.lineLook(line.Character),
		"window": styling(options(line.Character, "window_")), "namebox": styling(options(line.Character, "namebox_")),
	}
	if indent := line.Character.Number("window_left_padding", 0); name == "say" && p.game.Story.Screens[name] == nil && indent > 0 {
		// The padding moves the line's left edge, and must not move its right.
		width := max(value.Int(p.game.Theme.TextWidth)-value.Int(indent), value.Int(p.game.Theme.TextWidth)/2)
		narrower := []value.Field{field("xsize", width), field("min_width", width)}
		instance.Properties["what"] = append(narrower, instance.Properties["what"]...)
	}
	return instance, true
}

func (p *Player) nvlInstance(state *runner.State, in *runner.Interaction) screen.Instance {
	page := state.Page
	if in.Line != nil {
		page = p.runner.Page()
	}
	properties := map[string][]value.Field{}
	dialogue := make(value.Tuple, len(page))
	for i, line := range page {
		whoID, whatID := "who", "what"
		if line != in.Line {
			whoID, whatID = whoID+strconv.Itoa(i), whatID+strconv.Itoa(i)
		}
		properties[whoID], properties[whatID] = p.nameLook(line.Character), p.lineLook(line.Character)
		dialogue[i] = record("Line", field("who", value.Str(line.Who)), field("what", value.Str(line.Text)),
			field("who_id", value.Str(whoID)), field("what_id", value.Str(whatID)))
	}
	items := value.Tuple{}
	if in.NVL {
		items = choiceItems(in)
	}
	instance := p.fixture("nvl", field("dialogue", dialogue), field("items", items))
	instance.Properties = properties
	return instance
}

func (p *Player) inputInstance(in *runner.Interaction) screen.Instance {
	var length value.Value = value.None
	if in.Length > 0 {
		length = value.Int(in.Length)
	}
	limits := []value.Field{
		field("default", value.Str(in.Default)), field("length", length),
		field("allow", value.Str(in.Allow)), field("exclude", value.Str(in.Exclude)), field("multiline", value.Bool(in.Multiline)),
	}
	instance := p.fixture("input", append(limits, field("prompt", value.Str(in.Prompt)),
		field("keys", p.keyboard(in)), field("done", keyAction(string(input.Enter), "")))...)
	instance.ShownAt, instance.Properties = p.wait.since, map[string][]value.Field{"input": limits}
	return instance
}

func choiceItems(in *runner.Interaction) value.Tuple {
	items := make(value.Tuple, len(in.Choices))
	for i, choice := range in.Choices {
		items[i] = record("Choice", field("caption", value.Str(choice.Text)), field("chosen", value.Bool(choice.Chosen)),
			field("action", record("Choose", field("index", value.Int(i)))))
	}
	return items
}

// options returns those of a character that have a prefix, without it.
func options(character *value.Record, prefix string) []value.Field {
	if character == nil {
		return nil
	}
	var found []value.Field
	for _, f := range character.Fields {
		if name, ok := strings.CutPrefix(f.Name, prefix); ok {
			found = append(found, field(name, f.Value))
		}
	}
	return found
}

// styling keeps the options that are style properties.
func styling(fields []value.Field) []value.Field {
	return slices.DeleteFunc(fields, func(f value.Field) bool { return style.Lookup(f.Name) == nil })
}

// nameLook returns the style of a character's name. As in Ren'Py, an option with
// no prefix is the name's, but for the size of the lines.
func (p *Player) nameLook(character *value.Record) []value.Field {
	plain := slices.DeleteFunc(options(character, ""), func(f value.Field) bool { return f.Name == "size" && !p.game.RenPyOnly() })
	return styling(append(plain, options(character, "who_")...))
}

// lineLook returns the style of a character's lines.
func (p *Player) lineLook(character *value.Record) []value.Field {
	plain := slices.DeleteFunc(options(character, ""), func(f value.Field) bool {
		return f.Name != "font" && f.Name != "size" || p.game.RenPyOnly()
	})
	return styling(append(plain, options(character, "what_")...))
}

// sideImage returns the picture that stands beside a line, or None.
func (p *Player) sideImage(line *runner.Line) value.Value {
	if line == nil {
		return value.None
	}
	own := line.Character.Get("side_image")
	if _, flag := own.(value.Bool); own != nil && !flag {
		return own
	}
	tag, shown := line.Character.Text("image", ""), p.runner.State().Stage
	if name, ok := shown.SideImage(p.look.host, tag); ok && tag != "" {
		return value.Str(strings.Join(name, " "))
	}
	if own != value.Bool(true) || tag == "" {
		return value.None
	}
	// The tag's own picture was drawn for the stage, and must shrink to the margin.
	name, _ := p.game.Catalog.Resolve(append([]string{tag}, shown.Attributes(tag, stage.Master)...), nil, false)
	t := &p.game.Theme
	room := value.Tuple{value.Int(max(t.TextX-t.TextSize/2, t.WindowHeight/2)), value.Int(t.WindowHeight * 3 / 2)}
	return record("Transform", field("child", value.Str(strings.Join(name, " "))), field("xysize", room), field("fit", value.Str("contain")))
}
