package runner

import (
	"errors"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/sound"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// call is the arguments of one call of an engine function.
type call struct {
	*value.Record // The named ones.
	rest          expr.Arguments
}

// functionTable holds the functions that act on the story, by name.
type functionTable map[string]value.Value

// add declares a function by its positional parameters, of which those ending
// in "?" are optional. Further arguments are gathered in the call's rest.
func (t functionTable) add(name, params string, f func(*machine, call) (value.Value, error)) {
	names := strings.Fields(params)
	t[name] = &expr.Builtin{Name: name, Func: func(thread *expr.Thread, args expr.Arguments) (value.Value, error) {
		m, ok := thread.Host.(*machine)
		if !ok {
			return nil, errors.New(name + " cannot be used here")
		}
		c := call{Record: &value.Record{Fields: args.Keywords}}
		for i, param := range names {
			param, optional := strings.CutSuffix(param, "?")
			if i < len(args.Positional) {
				c.Record = c.With(param, args.Positional[i])
			} else if !optional && c.Get(param) == nil {
				return nil, expr.Errorf("TypeError", "%s() missing required argument '%s'", name, param)
			}
		}
		c.rest = passedOn(&value.Record{Fields: args.Keywords}, strings.Fields(strings.ReplaceAll(params, "?", ""))...)
		c.rest.Positional = args.Positional[min(len(names), len(args.Positional)):]
		return f(m, c)
	}}
}

// do declares a function that returns None.
func (t functionTable) do(name, params string, f func(*machine, call) error) {
	t.add(name, params, func(m *machine, c call) (value.Value, error) { return value.None, f(m, c) })
}

// ask declares a function that answers yes or no.
func (t functionTable) ask(name, params string, f func(*machine, call) bool) {
	t.add(name, params, func(m *machine, c call) (value.Value, error) { return value.Bool(f(m, c)), nil })
}

func functions() map[string]value.Value {
	t := functionTable{}
	for _, name := range []string{
		"store", "persistent", "config", "theme", "audio", "ui", "renpy", "renpy.random", "renpy.music", "renpy.sound",
		"achievement",
	} {
		t[name] = value.Namespace(name)
	}
	t["renpy.store"], t["renpy.config"], t["renpy.exports"] = t["store"], t["config"], t["renpy"]
	t["_return"], t["_choice"], t["_choice_index"] = value.None, value.None, value.None
	t.addLanguages()
	t.addFlow()
	t.addLog()
	t.addEvents()
	t.addVariation()
	t.addQueries()
	t.addWaits()
	t.addStage()
	t.addObjects()
	t.addScripts()
	t.addScreens()
	t.addSound("renpy.music.", "music")
	t.addSound("renpy.sound.", "sound")
	t["renpy.play"] = t["renpy.sound.play"]
	return t
}

func (t functionTable) addFlow() {
	t.add("visits", "label", func(m *machine, c call) (value.Value, error) {
		n, err := m.visits(factVisits, c.Text("label", ""))
		return value.Int(n), err
	})
	t.add("visited", "label", func(m *machine, c call) (value.Value, error) {
		n, err := m.visits(factVisited, c.Text("label", ""))
		return value.Bool(n > 0), err
	})
	t.do("renpy.jump", "label", func(m *machine, c call) error { return m.jump(c.Text("label", ""), diag.Span{}) })
	t.do("renpy.call", "label", func(m *machine, c call) error { return m.callFromPython(c.Text("label", ""), c.rest) })
	t["renpy.call_in_new_context"], t["renpy.jump_out_of_context"] = t["renpy.call"], t["renpy.jump"]
	t.do("renpy.return_statement", "value?", func(m *machine, c call) error {
		return m.leave(orNone(c.Get("value")))
	})
	t.do("renpy.pop_call", "", func(m *machine, _ call) error {
		if m.state.Calls == nil {
			return errors.New("there is no call to pop")
		}
		m.popCall()
		return nil
	})
	t["renpy.pop_return"] = t["renpy.pop_call"]
	t.do("renpy.full_restart", "", func(*machine, call) error { return errEnded })
	t.do("renpy.quit", "", func(m *machine, _ call) error { return m.quit() })
	t.do("renpy.block_rollback", "", func(m *machine, _ call) error {
		m.blocked = true
		return nil
	})
	t["renpy.fix_rollback"], t["renpy.utter_restart"] = t["renpy.block_rollback"], t["renpy.full_restart"]
	t.do("renpy.notify", "message", func(m *machine, c call) error { return m.notifyText(c.Get("message")) })
	t.do("nvl_clear", "", func(m *machine, _ call) error { return m.change(&story.NVLClear{}) })
	for name, mode := range map[string]story.WindowMode{
		"_window_show": story.WindowShow, "_window_hide": story.WindowHide, "nvl_show": story.WindowShow, "nvl_hide": story.WindowHide,
	} {
		t.do(name, "trans? auto?", func(m *machine, c call) error {
			err := m.change(&story.Window{Mode: mode})
			if c.Flag("auto", false) {
				m.state.Window = story.WindowAuto
			}
			return err
		})
	}
	t.do("achievement.grant", "name", func(m *machine, c call) error {
		name := c.Text("name", "")
		if m.game.achievements[name] == nil { // Ren'Py asks for no declaration.
			m.mark(m.persistent.Achievements, name)
			return nil
		}
		return m.achieve(name, diag.Span{})
	})
	t.ask("achievement.has", "name", func(m *machine, c call) bool { return m.seen(factAchievement, c.Text("name", "")) })
}

func (m *machine) quit() error {
	m.notify(Notice{Quit: true})
	return errEnded
}

func (m *machine) visits(fact, label string) (int, error) {
	at, err := m.find(label, diag.Span{})
	if err != nil {
		return 0, err
	}
	label = m.game.LabelAt(at)
	m.asked(fact, label)
	n, _ := m.state.Visits.Get(label)
	return n, nil
}

func (t functionTable) addStage() {
	t.do("renpy.show", "name at_list? layer? what? zorder? tag? behind?", func(m *machine, c call) error {
		heap := &m.state.Heap
		request := stage.Request{Name: m.imageName(c), As: c.Text("tag", ""), Layer: c.Text("layer", ""), Strict: true}
		if len(request.Name) == 0 {
			return expr.Errorf("ValueError", "renpy.show() needs an image's name")
		}
		if what := c.Get("what"); isSet(what) {
			request.As, request.Name, request.Source = c.Text("tag", request.Name[0]), nil, heap.Freeze(what)
		}
		for _, transform := range itemsOf(heap, c.Get("at_list")) {
			request.At = append(request.At, heap.Freeze(transform))
		}
		for _, tag := range itemsOf(heap, c.Get("behind")) {
			request.Behind = append(request.Behind, heap.Str(tag))
		}
		var err error
		if request.ZOrder, err = asZOrder(c.Get("zorder")); err == nil {
			m.put(request)
		}
		return err
	})
	t.do("renpy.show_layer_at", "at_list layer?", func(m *machine, c call) error {
		var at []value.Value
		for _, transform := range itemsOf(&m.state.Heap, c.Get("at_list")) {
			at = append(at, m.state.Heap.Freeze(transform))
		}
		m.state.Stage = m.state.Stage.SetLayerTransform(m, c.Text("layer", ""), at, m.state.Clock, c.Flag("camera", false))
		return nil
	})
	t.do("renpy.hide", "name layer?", func(m *machine, c call) error {
		if name := m.imageName(c); len(name) > 0 {
			m.hide(name[0], c.Text("layer", ""))
		}
		return nil
	})
	t.do("renpy.scene", "layer?", func(m *machine, c call) error {
		m.clearLayer(c.Text("layer", ""))
		return nil
	})
	t.do("renpy.transition", "trans", func(m *machine, c call) error { return m.startTransition(c.Get("trans")) })
	t.do("renpy.image", "name d", func(m *machine, c call) error {
		err := m.duringDefinitions("renpy.image")
		if name := m.imageName(c); err == nil && len(name) > 0 {
			m.game.Catalog.Define(name, m.state.Heap.Freeze(c.Get("d")))
		}
		return err
	})
}

func (t functionTable) addScreens() {
	t.do("renpy.show_screen", "_screen_name", func(m *machine, c call) error {
		return m.showScreen(c.Text("_screen_name", ""), c.rest, false)
	})
	t.do("renpy.hide_screen", "tag", func(m *machine, c call) error {
		m.hideScreen(c.Text("tag", ""))
		return nil
	})
	t.add("renpy.get_screen", "name", func(m *machine, c call) (value.Value, error) {
		name := c.Text("name", "")
		if i := m.screenIndex(name); i >= 0 {
			name = m.state.Screens[i].Name
		} else if m.showing == nil || !m.showing.isShownBy(name) {
			return value.None, nil
		}
		return value.NewRecord("Screen", value.Field{Name: "name", Value: value.Str(name)}), nil
	})
	t.do("renpy.end_interaction", "value", func(_ *machine, c call) error { return returned{c.Get("value")} })
	t.do("renpy.run", "action", func(m *machine, c call) error { return m.runActions(c.Get("action")) })
	// Screens are laid out again after every change, so there is nothing to ask for.
	t.do("renpy.restart_interaction", "", func(*machine, call) error { return nil })
}

func (t functionTable) addSound(prefix, usual string) {
	t.do(prefix+"play", "filenames channel? loop?", func(m *machine, c call) error {
		return m.playFiles(channelIn(c.Record, usual), c.Get("filenames"), c.Record, false)
	})
	t.do(prefix+"queue", "filenames channel? loop?", func(m *machine, c call) error {
		return m.playFiles(channelIn(c.Record, usual), c.Get("filenames"), c.Record, true)
	})
	t.do(prefix+"stop", "channel? fadeout?", func(m *machine, c call) error {
		return m.stopChannel(channelIn(c.Record, usual), c.Get("fadeout"))
	})
	t.add(prefix+"get_playing", "channel?", func(m *machine, c call) (value.Value, error) {
		if file, ok := m.state.Sound.Playing(channelIn(c.Record, usual)); ok {
			return value.Str(file), nil
		}
		return value.None, nil
	})
	t.ask(prefix+"is_playing", "channel?", func(m *machine, c call) bool {
		_, playing := m.state.Sound.Playing(channelIn(c.Record, usual))
		return playing
	})
	for name, set := range map[string]soundSetter{
		"volume": sound.Plan.SetVolume, "pan": sound.Plan.SetPan, "speed": sound.Plan.SetSpeed,
	} {
		t.do(prefix+"set_"+name, name+" delay? channel?", func(m *machine, c call) error {
			return m.adjustChannel(channelIn(c.Record, usual), set, c.Get(name), c.Get("delay"))
		})
	}
	t.do(prefix+"set_pause", "value channel?", func(m *machine, c call) error {
		channel, err := m.channel(channelIn(c.Record, usual))
		if err == nil {
			m.state.Sound = m.state.Sound.SetPaused(channel, c.Flag("value", false))
		}
		return err
	})
	t.do(prefix+"register_channel", "name mixer? loop?", func(m *machine, c call) error {
		err := m.duringDefinitions(prefix + "register_channel")
		if name := c.Text("name", ""); err == nil {
			mixer := sound.MixerName(c.Text("mixer", sound.MusicMixer))
			loop := !isSet(c.Get("loop")) || c.Flag("loop", true)
			m.game.channels[name] = sound.Channel{Name: name, Mixer: mixer, Loop: loop}
		}
		return err
	})
}
