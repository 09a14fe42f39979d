package runner

import (
	"errors"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// Deed is what one event on a screen asks of the story.
type Deed struct {
	Screen  string
	Actions []value.Value
	// Variable finds the screen variable that an action changes: its key among the
	// screen's Variables, and its value.
	Variable func(action *value.Record) (key string, current value.Value)
	// Step makes the deed a step of its own for rollback, if the story is waiting on
	// screens. It is for a button, and not for a timer or a bar being dragged.
	Step bool
	// Timed says that a timer ran out. Rollback passes over a wait that this ends: a
	// countdown would come back at zero, and send the player forward again at once.
	Timed bool
}

// returned is the signal of an action that answers the interaction.
type returned struct{ value value.Value }

func (returned) Error() string { return "the screen has returned" }

func (r *Runner) runsAgainAfterAction() bool { return r.interaction.IsCheckpoint() && !r.midway }

// Act carries out a deed from screens that were laid out on view. It returns the
// actions that are not the story's to run, such as ShowMenu.
func (r *Runner) Act(view *View, deed Deed) (others []*value.Record) {
	if others = sessionActions(deed.Actions); len(others) == len(deed.Actions) {
		return others
	}
	in, again := r.interaction, r.runsAgainAfterAction()
	if again {
		r.state = r.before.Snapshot()
	} else if r.midway && r.unacted == nil {
		r.unacted = new(r.state.Snapshot())
	}
	// The actions may hold lists that the layout made, or took from persistent data.
	r.state.Heap, r.state.Clock = view.m.state.Heap.Snapshot(), max(r.state.Clock, r.now)
	for name, v := range view.m.thawed {
		r.thawed[name] = v
	}
	r.undone, r.replied = nil, len(r.replies)

	up := r.state.Screens
	r.deed = deed
	outcome := r.perform(deed)
	r.deed = Deed{}
	answer, answered := errors.AsType[returned](outcome)
	if outcome == nil || answered {
		outcome = r.storePersistent()
	}
	hidden := outcome == nil && !answered && in.Screen != "" && r.calledScreen() < 0 && !r.handOver(up)
	if deed.Timed && in.IsCheckpoint() && (answered || hidden || errors.Is(outcome, errMoved)) {
		r.checkpoints[len(r.checkpoints)-1].Passing = true
	}
	if outcome != nil {
		if errors.Is(outcome, errMoved) {
			r.finish(&in)
		}
		r.replies = nil
		r.proceed(outcome)
		return others
	}
	switch {
	case answered:
		r.returnFromScreen(answer.value)
	case hidden:
		r.returnFromScreen(value.None)
	default:
		r.showAfresh(in, deed.Step)
	}
	return others
}

func (r *Runner) returnFromScreen(result value.Value) {
	switch r.interaction.Kind {
	case CallScreen:
		_ = r.Answer(result) // A screen takes any answer.
	case Say, Pause:
		_ = r.Answer(value.None) // So do these.
	default:
		r.showAfresh(r.interaction, false)
	}
}

// showAfresh keeps an interaction going on a state that an action has changed.
func (r *Runner) showAfresh(in Interaction, step bool) {
	if !r.midway {
		r.before = r.state.Snapshot()
	}
	if !in.IsCheckpoint() {
		return
	}
	if !step || in.Kind != CallScreen {
		r.checkpoints = r.checkpoints[:len(r.checkpoints)-1]
	}
	if r.midway && r.restartable {
		r.addCheckpoint(r.state.Snapshot())
		return
	} else if r.midway {
		r.noteReply(nil)
		r.addCheckpoint(r.before)
		return
	}
	at := r.state.At
	r.proceed(nil)
	if r.state.At == at && r.interaction.Kind == in.Kind {
		r.interaction.Serial = in.Serial
	}
}

// Execute runs code for the developer's console. An error leaves the story as
// it was.
func (r *Runner) Execute(code *expr.Block) error {
	view := NewView(r.game, r.persistent, nil)
	view.Refresh(r)
	if err := view.Thread().Exec(code, nil); err != nil && !errors.Is(err, errMoved) {
		return err
	}
	view.Refresh(r)
	run := &expr.Builtin{Name: "console", Func: func(t *expr.Thread, _ expr.Arguments) (value.Value, error) {
		return value.None, t.Exec(code, nil)
	}}
	r.Act(view, Deed{Actions: []value.Value{run}})
	return nil
}

func sessionActions(actions []value.Value) []*value.Record {
	var found []*value.Record
	for _, action := range actions {
		if record, ok := action.(*value.Record); ok && storyAction(record.Kind) == nil {
			found = append(found, record)
		}
	}
	return found
}

// perform runs the story's actions in order. A Return lets the rest run too.
func (m *machine) perform(deed Deed) error {
	var outcome error
	for _, action := range deed.Actions {
		var err error
		if record, ok := action.(*value.Record); !ok {
			err = m.callAction(action, expr.Arguments{})
		} else if run := storyAction(record.Kind); run != nil {
			err = run(m, record, deed)
		}
		if _, answered := errors.AsType[returned](err); answered {
			outcome = err
		} else if err != nil {
			return err
		}
	}
	return outcome
}

// runActions runs an action, or a list of them, from Python.
// Where the story itself leaves without asking it ends, or it would run on to its next wait.
func (m *machine) runActions(actions value.Value) error {
	deed := m.deed
	deed.Actions = slices.DeleteFunc(slices.Clone(itemsOf(&m.state.Heap, actions)), func(v value.Value) bool { return !isSet(v) })
	var leaving *value.Record
	for _, action := range sessionActions(deed.Actions) {
		if len(m.deed.Actions) == 0 && leavesUnasked(action) {
			leaving = action
		} else {
			m.notify(Notice{Action: action})
		}
	}
	switch err := m.perform(deed); {
	case err != nil || leaving == nil:
		return err
	case leaving.Kind == "Quit":
		return m.quit()
	}
	return errEnded
}

func leavesUnasked(a *value.Record) bool {
	return (a.Kind == "MainMenu" || a.Kind == "Quit") && isSet(a.Get("confirm")) && !a.Flag("confirm", true)
}

type actionFunc func(m *machine, action *value.Record, deed Deed) error

// storyAction returns how the story runs a kind of action, or nil.
func storyAction(kind string) actionFunc {
	switch kind {
	case "Jump":
		return func(m *machine, a *value.Record, _ Deed) error { return m.jump(a.Text("label", ""), diag.Span{}) }
	case "Call":
		return func(m *machine, a *value.Record, _ Deed) error {
			return m.callFromPython(a.Text("label", ""), passedOn(a, "label"))
		}
	case "Return":
		return func(_ *machine, a *value.Record, _ Deed) error {
			if result := a.Get("value"); isSet(result) {
				return returned{result}
			}
			return returned{value.Bool(true)}
		}
	case "Function":
		return func(m *machine, a *value.Record, _ Deed) error {
			return m.callAction(a.Get("callable"), passedOn(a, "callable"))
		}
	case "Run":
		return (*machine).runAction
	case "ObjectEvent":
		return (*machine).objectEvent
	case "Show", "ShowTransient", "ToggleScreen", "Hide", "With":
		return (*machine).screenAction
	case "Play", "Queue", "Stop":
		return (*machine).soundAction
	case "Notify":
		return func(m *machine, a *value.Record, _ Deed) error { return m.notifyText(a.Get("message")) }
	case "AddToSet", "RemoveFromSet", "ToggleSetMembership":
		return (*machine).setAction
	case "SetVariable", "ToggleVariable", "IncrementVariable", "SetField", "ToggleField", "SetDict", "ToggleDict":
		return (*machine).dataAction
	}
	if IsScreenVariableAction(kind) {
		return (*machine).screenVariableAction
	}
	return nil
}

// IsScreenVariableAction reports whether a kind of action changes a variable of
// the screen that it is on.
func IsScreenVariableAction(kind string) bool {
	return strings.HasSuffix(kind, "ScreenVariable") || strings.HasSuffix(kind, "LocalVariable")
}

// passedOn returns the arguments that an action hands to what it calls: all but
// its own, and Ren'Py's options, which start with an underscore.
func passedOn(action *value.Record, own ...string) expr.Arguments {
	var args expr.Arguments
	for _, f := range action.Fields {
		if rest, ok := f.Value.(value.Tuple); ok && f.Name == "args" {
			args.Positional = rest
		} else if !slices.Contains(own, f.Name) && !strings.HasPrefix(f.Name, "_") {
			args.Keywords = append(args.Keywords, f)
		}
	}
	return args
}

// callAction calls a function. A result other than None answers the interaction.
func (m *machine) callAction(function value.Value, args expr.Arguments) error {
	result, err := m.thread.Call(function, args)
	if err == nil && result != value.None {
		return returned{result}
	}
	return err
}

func (m *machine) screenAction(a *value.Record, deed Deed) error {
	if err := m.startTransition(a.Get("transition")); err != nil {
		return err
	}
	name := a.Text("screen", deed.Screen)
	switch {
	case a.Kind == "With":
	case a.Kind == "Hide", a.Kind == "ToggleScreen" && m.screenIndex(name) >= 0:
		m.hideScreen(name)
	default:
		return m.showScreen(name, passedOn(a, "screen", "transition"), false)
	}
	return nil
}

func (m *machine) setAction(a *value.Record, _ Deed) error {
	collection, item := a.Get("set"), a.Get("value")
	has, err := m.thread.Contains(collection, item)
	switch {
	case err != nil:
		return err
	case has && a.Kind != "AddToSet":
		return m.callMethod(collection, "remove", item)
	case !has && a.Kind != "RemoveFromSet":
		return m.addTo(collection, item)
	}
	return nil
}

// dataAction sets, toggles or increments a variable, a field or an item.
func (m *machine) dataAction(a *value.Record, _ Deed) error {
	t := &m.thread
	if dict := a.Get("dict"); dict != nil {
		current, _ := t.GetItem(dict, a.Get("key"))
		v, err := NewValue(t, a, current)
		if err != nil {
			return err
		}
		return t.SetItem(dict, a.Get("key"), v)
	}
	object, field := a.Get("object"), a.Text("field", "")
	if object == nil {
		object, field = value.Namespace("store"), a.Text("name", "")
	}
	current, _ := t.GetAttr(object, field)
	v, err := NewValue(t, a, current)
	if err != nil {
		return err
	}
	return t.SetAttr(object, field, v)
}

func (m *machine) screenVariableAction(a *value.Record, deed Deed) error {
	if deed.Variable == nil {
		return errors.New(a.Kind + " works only on a screen")
	}
	key, current := deed.Variable(a)
	v, err := NewValue(&m.thread, a, current)
	if err == nil {
		m.setScreenVariable(deed.Screen, key, v)
	}
	return err
}

// NewValue returns what a Set, Toggle or Increment action makes of a value,
// which is nil if there is none yet.
func NewValue(t *expr.Thread, action *value.Record, current value.Value) (value.Value, error) {
	if current == nil {
		current = value.None
	}
	switch on, off := action.Get("true_value"), action.Get("false_value"); {
	case strings.HasPrefix(action.Kind, "Set"):
		return action.Get("value"), nil
	case strings.HasPrefix(action.Kind, "Increment"):
		amount := action.Get("amount")
		if amount == nil {
			amount = value.Int(1)
		}
		return t.Binary("+", current, amount)
	case !isSet(on):
		return value.Bool(!t.Heap.Truth(current)), nil
	case !t.Heap.Equal(current, on):
		return on, nil
	case off == nil:
		return value.None, nil
	default:
		return off, nil
	}
}
