package runner

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// maxCalls is how many calls may be unfinished at once.
const maxCalls = 10_000

// step runs one instruction.
func (r *Runner) step() error {
	in := r.instruction(r.state.At)
	if r.watch.Step != nil {
		r.watch.Step(r.state.At)
	}
	r.mayWait, r.turn = in.op == opRun, turn{}
	var err error
	switch in.op {
	case opGoto:
		return r.moveTo(in.after)
	case opEnd:
		return r.leave(value.None)
	case opLive:
		err = r.stepLive()
	case opTransition:
		err = r.transitionClause(in.statement)
	case opRun:
		err = r.run(in)
	}
	if err == nil {
		r.state.At++
	}
	return err
}

func (r *Runner) run(in *instruction) error {
	switch s := in.statement.(type) {
	case *story.Say:
		return r.say(s)
	case *story.Menu:
		return r.menu(s, in.after)
	case *story.Input:
		return r.input(s)
	case *story.Pause:
		return r.pause(s)
	case *story.Movie:
		return r.movie(s)
	case *story.With:
		return r.transition(s.Transition)
	case *story.UseScreen:
		return r.useScreen(s)
	case *story.Late:
		return r.late(s)

	case *story.Label:
		return r.enter(s, expr.Arguments{})
	case *story.Jump:
		label, err := r.labelOf(s.Target)
		if err != nil {
			return err
		}
		return r.jump(label, s.Target.Span)
	case *story.Call:
		return r.callStatement(s)
	case *story.Live:
		r.beginLive()
		return nil
	case *story.CallAny:
		return r.callAny(s)
	case *story.Return:
		result, err := r.eval(s.Value)
		if err != nil {
			return err
		}
		return r.leave(result)
	case *story.If:
		i, err := r.branch(s)
		switch {
		case err != nil:
			return err
		case i < 0:
			return r.moveTo(in.after)
		}
		return r.moveTo(in.blocks[i])
	case *story.While:
		if ok, err := r.holds(s.Condition); ok || err != nil {
			return err
		}
		return r.moveTo(in.after)
	}
	return r.change(in.statement)
}

// change runs a statement that neither waits nor moves.
func (m *machine) change(statement story.Statement) error {
	switch s := statement.(type) {
	case *story.Python:
		return m.python(s)
	case *story.Show:
		return m.showImage(&s.Image, false)
	case *story.Scene:
		return m.scene(&s.Image)
	case *story.Hide:
		return m.hideImage(&s.Image)
	case *story.ShowLayer:
		return m.showLayer(s)
	case *story.Play:
		return m.play(s)
	case *story.Stop:
		return m.stopSound(s)
	case *story.SustainVoice:
		m.state.Sustained = true
	case *story.Window:
		m.state.Window = s.Mode
		if s.Mode != story.WindowAuto {
			m.state.WindowShown = s.Mode == story.WindowShow
		}
	case *story.NVLClear:
		m.state.Page = nil
	case *story.Notify:
		message, err := m.eval(s.Message)
		if err != nil {
			return err
		}
		return m.notifyText(message)
	case *story.Achieve:
		return m.achieve(s.Name, s.Span)
	case *story.Run:
		return m.runCommand(s)
	case *story.Unsupported:
		if !s.Decoration {
			return diag.Errorf(s.Span, "unsupported", "%s", s.Message)
		}
	}
	return nil
}

// finishStatement takes the answer to the interaction that a statement ended in.
func (r *Runner) finishStatement(in *Interaction, answer value.Value) error {
	r.finish(in)
	at := r.instruction(r.state.At)
	var err error
	switch in.Kind {
	case Menu:
		return r.choose(at, in, int(answer.(value.Int)))
	case Input:
		err = r.assignInput(at.statement.(*story.Input), in, answer)
	case CallScreen:
		err = r.Set("_return", answer)
	}
	if err == nil {
		r.state.At++
	}
	return err
}

// branch returns the index of the first branch whose condition holds, or -1.
func (m *machine) branch(s *story.If) (int, error) {
	for i, branch := range s.Branches {
		if ok, err := m.holds(branch.Condition); ok || err != nil {
			return i, err
		}
	}
	return -1, nil
}

func (m *machine) moveTo(at Position) error {
	m.state.At = at
	return errMoved
}

func (m *machine) labelOf(target story.Target) (string, error) {
	if target.Expr == nil {
		return target.Label, nil
	}
	v, err := m.eval(target.Expr)
	if err != nil {
		return "", err
	}
	return asText("a label's name", v)
}

// find returns the position of a label. A name that starts with a dot is local
// to the label being run.
func (m *machine) find(label string, use diag.Span) (Position, error) {
	if strings.HasPrefix(label, ".") {
		global, _, _ := strings.Cut(m.game.LabelAt(m.state.At), ".")
		label = global + label
	}
	at, ok := m.game.program.labels[label]
	if !ok {
		return 0, m.game.Story.UnknownLabel(use, label)
	}
	return at, nil
}

// LabelAt returns the name of the label that a position stands under.
func (g *Game) LabelAt(at Position) string {
	for i := at; i >= 0 && (i == at || g.program.code[i].op != opEnd); i-- {
		if label, ok := g.program.code[i].statement.(*story.Label); ok {
			return label.Name
		}
	}
	return ""
}

func (m *machine) jump(label string, use diag.Span) error {
	at, err := m.find(label, use)
	if err != nil {
		return err
	}
	return m.moveTo(at)
}

func (m *machine) callStatement(s *story.Call) error {
	label, err := m.labelOf(s.Target)
	if err != nil {
		return err
	}
	args, err := m.thread.EvalArgs(s.Args, nil)
	if err != nil {
		return err
	}
	return m.call(label, args, s.Target.Span)
}

func (m *machine) call(label string, args expr.Arguments, use diag.Span) error {
	at, err := m.find(label, use)
	if err != nil {
		return err
	}
	if m.state.Calls.Len() >= maxCalls {
		return fmt.Errorf("%d calls have not returned; does a label call itself, or leave by jump instead of return?", maxCalls)
	}
	m.state.Calls = m.state.Calls.Push(Call{From: m.state.At})
	if err := m.enter(m.game.Statement(at).(*story.Label), args); err != nil {
		return err
	}
	return m.moveTo(at + 1)
}

// enter counts a visit to a label and binds its parameters, which hide variables
// of the same names until the call returns.
func (m *machine) enter(label *story.Label, args expr.Arguments) error {
	params, err := m.thread.Bind(label.Params, args, nil)
	if err != nil {
		return wrongCall("label", label.Name, err)
	}
	if calls := m.state.Calls; calls != nil && len(params) > 0 {
		call := calls.Top
		call.Shadowed = slices.Clip(call.Shadowed)
		for _, p := range params {
			if !slices.ContainsFunc(call.Shadowed, func(f value.Field) bool { return f.Name == p.Name }) {
				old, _ := m.state.Variables.Get(p.Name)
				m.read(p.Name, nil)
				call.Shadowed = append(call.Shadowed, value.Field{Name: p.Name, Value: old})
			}
		}
		m.state.Calls = calls.Below.Push(call)
	}
	for _, p := range params {
		m.wrote(p.Name)
		m.state.Variables.Set(p.Name, p.Value)
	}
	visits, _ := m.state.Visits.Get(label.Name)
	m.state.Visits.Set(label.Name, visits+1)
	m.mark(m.persistent.Labels, label.Name)
	return nil
}

// callFromPython is call with Ren'Py's option from_current, which makes the return
// run the calling statement again.
func (m *machine) callFromPython(label string, args expr.Arguments) error {
	const option = "from_current"
	again := m.state.Heap.Truth(keyword(args, option))
	args.Keywords = slices.DeleteFunc(slices.Clone(args.Keywords), func(f value.Field) bool { return f.Name == option })
	err := m.call(label, args, diag.Span{})
	if calls := m.state.Calls; again && errors.Is(err, errMoved) {
		call := calls.Top
		call.Resume = true
		m.state.Calls = calls.Below.Push(call)
	}
	return err
}

// popCall forgets the newest call, and restores what its parameters hid.
func (m *machine) popCall() Call {
	call := m.state.Calls.Top
	m.state.Calls = m.state.Calls.Below
	for _, f := range call.Shadowed {
		if f.Value == nil {
			m.state.Variables.Delete(f.Name)
		} else {
			m.state.Variables.Set(f.Name, f.Value)
		}
	}
	return call
}

// leave returns to the caller, or ends the game.
func (m *machine) leave(result value.Value) error {
	if m.state.Calls == nil {
		return errEnded
	}
	call := m.popCall()
	if call.Resume {
		return m.moveTo(call.From)
	}
	if _, picked := m.game.Statement(call.From).(*story.CallAny); picked && result == value.None {
		result = value.Bool(true) // So that `if _return:` asks whether any storylet fitted.
	}
	m.wrote("_return")
	m.state.Variables.Set("_return", result)
	return m.moveTo(m.game.program.next(call.From))
}

func (m *machine) notifyText(message value.Value) error {
	text, err := m.localise(m.state.Heap.Str(message))
	if err == nil {
		m.notify(Notice{Text: text})
	}
	return err
}

func (m *machine) achieve(name string, use diag.Span) error {
	achievement, ok := m.game.achievements[name]
	if !ok {
		return diag.Errorf(use, "unknown-achievement", "there is no achievement %q", name).
			Suggest(name, sortedKeys(m.game.achievements))
	}
	if m.mark(m.persistent.Achievements, name) {
		m.notify(Notice{Achievement: achievement})
	}
	return nil
}
