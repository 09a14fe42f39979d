package player

import (
	"errors"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/route"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/save"
	"github.com/novella-vn/novella/internal/value"
)

const (
	consoleScreen = "novella_console"
	// longestLog is how many commands the console remembers.
	longestLog = 50
	// mostFaultsShown leaves the rest of a failed reload's to the terminal.
	mostFaultsShown = 8
)

func (p *Player) developing() bool { return p.options.Reload != nil }

// Reload reads the game again in developer mode, and stays on the same line. If
// the new version has errors, they are shown and the old one plays on.
func (p *Player) Reload() {
	g, faults := p.options.Reload()
	if g == nil {
		p.showReloadFaults(faults.Errors())
		return
	}
	g = p.personalise(g)
	loaded, err := save.Reload(p.runner, g, p.persistent)
	if err != nil && !errors.Is(err, save.ErrNotHere) {
		p.inform("The game was not reloaded. " + sentence(err.Error()))
		return
	}
	page, note := p.overlays.page, "Reloaded."
	p.adopt(g)
	switch {
	case p.phase != playing:
		p.showMainMenu()
	case err != nil:
		p.run(playing, g.Config.StartLabel)
	default:
		p.files.nextAuto = p.now + autosaveGap
		p.enter(playing, loaded.Runner)
		p.wait.whole = true
		if len(loaded.Notices) > 0 {
			note = "Reloaded. This line has changed."
		}
	}
	p.overlays.page = page
	p.notify(note)
}

func (p *Player) showReloadFaults(faults diag.List) {
	p.options.Warn(faults.Report())
	var shown value.Tuple
	for _, fault := range faults[:min(len(faults), mostFaultsShown)] {
		shown = append(shown, faultRecord(fault))
	}
	p.showPopup("novella_reload_errors", nil, field("faults", shown))
}

// console is the commands that the developer has typed, and their results.
type console struct {
	log      []*value.Record
	recalled int // How many commands back the prompt starts from.
}

func (c *console) data() []value.Field {
	log := make(value.Tuple, len(c.log))
	for i, entry := range c.log {
		log[i] = entry
	}
	var recalled string
	if c.recalled > 0 {
		recalled = c.log[len(c.log)-c.recalled].Text("command", "")
	}
	return []value.Field{
		field("log", log), field("recalled", value.Str(recalled)),
		field("older", record("Recall", field("step", value.Int(1)))), field("newer", record("Recall", field("step", value.Int(-1)))),
	}
}

func (p *Player) recall(step int) {
	c := &p.console
	c.recalled = min(max(c.recalled+step, 0), len(c.log))
	p.showPopup(consoleScreen, nil) // A new screen has a new prompt.
}

func (p *Player) runCommand(command string) {
	c := &p.console
	if command = strings.TrimSpace(command); command == "" {
		return
	}
	label, jumps := strings.CutPrefix(command, "jump ")
	var result string
	var err error
	if jumps {
		err = p.jump(strings.TrimSpace(label))
	} else {
		result, err = p.evaluate(strings.TrimSpace(strings.TrimPrefix(command, "$")))
	}
	if fault, ok := errors.AsType[*diag.Diagnostic](err); ok {
		result = fault.Message
	} else if raised, ok := errors.AsType[*expr.Error](err); ok {
		result = raised.Kind + ": " + raised.Message
	} else if err != nil {
		result = err.Error()
	}
	c.recalled = 0
	c.log = append(c.log[max(0, len(c.log)-longestLog+1):], record("Entry", field("command", value.Str(command)),
		field("result", value.Str(diag.Printable(result))), field("failed", value.Bool(err != nil))))
	if jumps && err == nil {
		p.overlays.hide(consoleScreen)
	} else {
		p.showPopup(consoleScreen, nil)
	}
}

func (p *Player) jump(label string) (err error) {
	switch {
	case !p.game.HasLabel(label):
		return p.game.Story.UnknownLabel(diag.Span{}, label)
	case p.phase != playing:
		p.start(label)
	default:
		p.closePage()
		p.recordHere(route.Step{Verb: route.Jump, Text: label})
		p.tell(func(r *runner.Runner) { err = r.JumpTo(label) })
	}
	return err
}

// evaluate runs a line of Python in the story, and returns its value if it has one.
func (p *Player) evaluate(line string) (result string, err error) {
	source, dialect := diag.NewSource("", line).Whole(), expr.Dialect{LowercaseConstants: true}
	block, fault := dialect.ParseBlock(source)
	if fault != nil {
		return "", fault
	}
	if e, fault := dialect.ParseExpr(source); fault == nil {
		// On a copy, for its value; below, for whatever it changes.
		view := p.look.otherHost
		view.Refresh(p.runner)
		if v, err := view.Thread().Eval(e, nil); err == nil {
			result = view.Thread().Heap.Repr(v)
		}
	}
	before := p.recording
	if len(block.Assigned()) > 0 || result == "" || result == "None" { // Else it only looks.
		p.recordHere(route.Step{Verb: route.Set, Text: line})
	}
	if p.tell(func(r *runner.Runner) { err = r.Execute(block) }); err != nil {
		p.recording = before
	}
	return result, err
}
