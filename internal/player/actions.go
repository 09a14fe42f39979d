package player

import (
	"net/url"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/value"
)

// carryOut does what screens ask. step says that the player pressed something,
// which makes a step for rollback.
func (p *Player) carryOut(triggers []screen.Trigger, step bool) {
	r, serial := p.runner, p.runner.Interaction().Serial
	for _, t := range triggers {
		if p.runner != r || r.Interaction().Serial != serial {
			return // The rest were meant for screens that may have gone.
		}
		p.stale = true
		switch t.Kind {
		case screen.Run:
			if step {
				p.speech.acted = true
				p.turn++
			}
			p.recordPress(t)
			p.act(t.Scope, t.Actions, step)
		case screen.Adjust:
			p.adjustPreference(t.Value, t.Number)
		case screen.Enter:
			p.enterText(t)
		case screen.Link:
			p.followLink(t)
		case screen.Sound:
			p.playEffect(t.Text)
		}
	}
}

// act runs actions: first those of an overlay, then the story's, then the session's.
func (p *Player) act(scope screen.Scope, actions []value.Value, step bool) {
	own, menu := p.overlays.find(scope.Key)
	deed := runner.Deed{Screen: strings.TrimPrefix(scope.Key, storyPrefix), Variable: scope.Variable, Step: step, Timed: scope.Timer}
	for _, action := range actions {
		a, isRecord := action.(*value.Record)
		switch {
		case !isRecord:
		case own != nil && runner.IsScreenVariableAction(a.Kind):
			p.setOverlayVariable(own, scope, a)
			continue
		case own != nil && menu && p.menuAction(own, a):
			continue
		}
		deed.Actions = append(deed.Actions, action)
	}
	var others []*value.Record
	view := p.look.host.View
	p.tell(func(r *runner.Runner) { others = r.Act(view, deed) })
	if len(others) < len(deed.Actions) {
		view.Refresh(p.runner) // The next deed must start from this one's changes.
	}
	for _, a := range others {
		p.sessionAction(scope, a)
	}
}

func (p *Player) setOverlayVariable(o *overlay, scope screen.Scope, a *value.Record) {
	thread := p.look.host.Thread()
	key, current := scope.Variable(a)
	v, err := runner.NewValue(thread, a, current)
	if err != nil {
		p.options.Warn("in the screen " + o.name + ": " + err.Error())
		return
	}
	if o.variables == nil {
		o.variables = map[string]value.Value{}
	}
	o.variables[key] = thread.Heap.Freeze(v)
}

// menuAction runs an action that means something else on a menu than it does in
// the story, and reports whether it was one.
func (p *Player) menuAction(from *overlay, a *value.Record) bool {
	o, name := &p.overlays, a.Text("screen", from.name)
	switch a.Kind {
	case "Return":
		if from == o.page {
			p.closePage()
		}
		o.hide(from.name)
	case "Jump", "Call":
		if p.phase != atMainMenu {
			p.closePage()
			o.popups = nil
			return false
		}
		p.start(a.Text("label", ""))
	case "Show", "ShowTransient", "ToggleScreen", "Hide":
		p.change(a.Get("transition"))
		switch {
		case a.Kind == "Hide" && o.page != nil && o.page.name == name:
			p.closePage()
		case a.Kind == "Hide", a.Kind == "ToggleScreen" && o.popup(name) != nil:
			o.hide(name)
		default:
			p.showPopup(name, nil).args = p.passedOn(a)
		}
	case "Play", "Queue", "Stop":
		p.playFromMenu(a)
	default:
		return false
	}
	return true
}

// passedOn returns the arguments that Show or ShowMenu hands to its screen.
func (p *Player) passedOn(a *value.Record) expr.Arguments {
	var args expr.Arguments
	for _, f := range a.Fields {
		frozen := p.look.host.Thread().Heap.Freeze(f.Value)
		if rest, ok := frozen.(value.Tuple); ok && f.Name == "args" {
			args.Positional = rest
		} else if f.Name != "screen" && f.Name != "transition" && !strings.HasPrefix(f.Name, "_") {
			args.Keywords = append(args.Keywords, field(f.Name, frozen))
		}
	}
	return args
}

func (p *Player) sessionAction(scope screen.Scope, a *value.Record) {
	switch a.Kind {
	case "Choose":
		p.answer(a.Get("index"))
	case "UsePoint", "Inventory":
		p.adventureAction(a)
	case "Reply":
		p.takeReply(a)
	case "Start":
		p.start(a.Text("label", p.game.Config.StartLabel))
	case "ShowMenu":
		p.openPage(a.Text("screen", "save"), p.passedOn(a))
	case "MainMenu":
		p.confirmIf(a.Flag("confirm", true) && p.phase == playing, p.leavingQuestion("Return to the main menu?"), p.leaveForMainMenu)
	case "Quit":
		p.confirmIf(a.Flag("confirm", true) && p.phase == playing, p.leavingQuestion("Quit the game?"), p.Quit)
	case "Rollback":
		p.roll((*runner.Runner).RollBack)
	case "RollForward":
		p.roll((*runner.Runner).RollForward)
	case "Skip":
		p.toggleSkip(a.Flag("fast", false))
	case "HideInterface":
		p.controls.hidden = true
	case "Screenshot":
		p.screenshot()
	case "Preference":
		p.choosePreference(a)
	case "Language":
		p.chooseLanguage(a)
	case "Confirm":
		heap := p.look.host.Thread().Heap
		yes, no := screen.Actions(heap, a.Get("yes")), screen.Actions(heap, a.Get("no"))
		p.confirm(a.Text("prompt", ""), func() { p.act(scope, yes, true) }, func() { p.act(scope, no, false) })
	case "Replay":
		p.replayVoice(a.Text("file", ""))
	case "OpenURL":
		p.openURL(a.Text("url", ""))
	case "Key":
		p.pressKey(a)
	case "WriteRoute":
		p.writeRoute()
	case "Recall":
		p.recall(int(a.Number("step", 0)))
	default:
		p.fileAction(a)
	}
}

func (p *Player) leavingQuestion(question string) string {
	if p.game.Config.Autosave && p.files.writer != nil {
		return question + "\nYour place will be saved."
	}
	return question + "\nUnsaved progress will be lost."
}

func (p *Player) enterText(t screen.Trigger) {
	switch in := p.runner.Interaction(); {
	case t.Scope.Key == "popup "+consoleScreen:
		p.runCommand(t.Text)
	case !p.inStory():
	case in.Kind == runner.Input:
		p.answer(value.Str(in.Typed(t.Text)))
	case in.Kind == runner.CallScreen:
		p.answer(value.Str(t.Text))
	}
}

// followLink acts on an {a} tag: a label or a screen of the game, or else a web page.
func (p *Player) followLink(t screen.Trigger) {
	scheme, target, _ := strings.Cut(t.Text, ":")
	kinds := map[string][2]string{
		"jump": {"Jump", "label"}, "call": {"Call", "label"}, "show": {"Show", "screen"}, "showmenu": {"ShowMenu", "screen"},
	}
	if p.game.HasLabel(t.Text) {
		scheme, target = "call", t.Text
	}
	if kind, ok := kinds[scheme]; ok {
		p.act(t.Scope, []value.Value{record(kind[0], field(kind[1], value.Str(target)))}, true)
	} else {
		p.openURL(t.Text)
	}
}

// openURL opens only web and mail addresses: the platform would run a file.
func (p *Player) openURL(address string) {
	parsed, err := url.Parse(address)
	if err != nil || !slices.Contains([]string{"http", "https", "mailto"}, parsed.Scheme) ||
		p.options.OpenURL == nil || p.options.OpenURL(parsed.String()) != nil {
		p.show(p.game.Translate("Could not open") + " " + markup.Escape(address))
	}
}
