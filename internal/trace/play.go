package trace

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/headless"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/value"
)

// The limits that end a trace of a story with no end.
const (
	maxAnswers = 10_000    // To menus, screens and inputs, with no new line.
	maxRepeats = 1_000_000 // Lines that are not new.
	maxPauses  = 100_000   // With no record between them.
)

// UsualName answers an input that has no default.
const UsualName = "Alex"

// errStop ends the play at the record that was asked for.
var errStop = errors.New("stop")

type tracer struct {
	Options
	session *headless.Session
	emit    func(Record) error
	random  *rand.Rand

	records int
	met     map[string]bool // The ids of the lines so far.
	answers int             // Since the last new line, as is repeats.
	repeats int
	pauses  int // Since the last record.
	warned  map[string]bool

	misdealt error // --draw gave an outcome that its draw does not have.

	// What each statement was last answered with, for the records of a rollback.
	chose map[runner.Position]int
	typed map[runner.Position]string
}

func newTracer(s *headless.Session, o Options, emit func(Record) error) *tracer {
	return &tracer{
		Options: o, session: s, emit: emit, random: rand.New(rand.NewPCG(o.Seed, 0)),
		met: map[string]bool{}, warned: map[string]bool{},
		chose: map[runner.Position]int{}, typed: map[runner.Position]string{},
	}
}

// play answers until the story ends or it is time to stop.
func (t *tracer) play() (last string, err error) {
	for last == "" && err == nil {
		last, err = t.step()
	}
	return last, err
}

// step answers one interaction, or else returns the kind of the last record.
func (t *tracer) step() (last string, err error) {
	in := t.session.Interaction()
	if t.session.AtMenu() {
		in = &runner.Interaction{Kind: runner.CallScreen}
	}
	switch {
	case t.misdealt != nil:
		return "", t.misdealt
	case in.Kind == runner.Ended && t.Playthroughs > 1:
		t.Playthroughs--
		t.session.BeginAgain()
		return "", t.emit(Record{Kind: Restart})
	case in.Kind == runner.Ended:
		return End, nil
	case in.Kind == runner.Failed:
		return "", in.Fault
	case t.StopAfter == 0 && (t.answers >= maxAnswers || t.repeats >= maxRepeats):
		return Stopped, nil
	default:
		if err = t.answer(in); errors.Is(err, errStop) {
			return Stopped, nil
		}
		return "", err
	}
}

// warnOf tells of each fault once.
func (t *tracer) warnOf(faults diag.List) {
	for _, fault := range faults {
		if message := fault.Error(); !t.warned[message] {
			t.warned[message] = true
			t.notify(message)
		}
	}
}

func (t *tracer) answer(in *runner.Interaction) error {
	if in.Line != nil || in.Kind == runner.Menu {
		t.warnOf(t.session.Screens().Faults.Errors())
	}
	if in.Line != nil {
		t.meet(in.Line.ID)
		if err := t.record(t.line(in.Line)); err != nil {
			return err
		}
	}
	switch in.Kind {
	case runner.Say:
		return t.session.Reply(value.None)
	case runner.Menu:
		n, err := t.choose(Record{Kind: Menu}, in.ChoiceTexts())
		if err != nil {
			return err
		}
		return t.session.Reply(value.Int(n))
	case runner.Input:
		text, err := t.write(in)
		if err != nil {
			return err
		}
		return t.session.Reply(value.Str(text))
	case runner.CallScreen:
		return t.answerScreens(t.session.Screens())
	}
	return t.pass()
}

// pass goes through a pause, a transition or a movie.
func (t *tracer) pass() error {
	if t.Pauses && t.session.Interaction().Kind == runner.Pause {
		if screens := t.session.Screens(); headless.Steering(screens) != nil {
			return t.answerPause(screens)
		}
	}
	t.pauses++
	if t.pauses%headless.LoopingPauses == 0 {
		if screens := t.session.Screens(); len(screens.Offers) > 0 {
			return t.answerScreens(screens)
		}
	}
	if t.pauses > maxPauses {
		return t.fault("endless-pause", "the story went through %d pauses and transitions with no line, menu or screen; is it a loop?", maxPauses)
	}
	return t.session.Reply(value.None)
}

// answerPause lets a pause end, or takes an offer of the screens that are up.
func (t *tracer) answerPause(screens screen.Summary) error {
	n, err := t.choose(Record{Kind: Screen, Name: t.screenName()}, append([]string{"end the pause"}, headless.Labels(screens)...))
	switch {
	case err != nil:
		return err
	case n == 0:
		return t.session.Reply(value.None)
	}
	t.session.Take(screens.Offers[n-1])
	return nil
}

func (t *tracer) answerScreens(screens screen.Summary) error {
	if field := t.session.Field(screens); field != nil {
		text, err := t.write(inputOf(field, screens))
		if err == nil {
			t.session.Fill(field, text)
		}
		return err
	}
	if len(screens.Offers) == 0 {
		if faults := screens.Faults.Errors(); len(faults) > 0 {
			return faults[0]
		}
		return t.fault("dead-end", "the story waits on its screens, but they offer nothing to do")
	}
	t.warnOf(screens.Faults)
	n, err := t.choose(Record{Kind: Screen, Name: t.screenName()}, headless.Labels(screens))
	if err == nil {
		t.session.Take(screens.Offers[n])
	}
	return err
}

func (t *tracer) fault(code, format string, args ...any) error {
	place := t.session.Place()
	if t.session.AtMenu() {
		place = t.session.Game().Story.Screens[*t.screenName()].Span
	}
	return diag.Errorf(place, code, format, args...)
}

// choose picks one of some choices and records it.
func (t *tracer) choose(r Record, choices []string) (int, error) {
	n := 0
	if len(t.Choose) > 0 {
		n, t.Choose = t.Choose[0], t.Choose[1:]
	} else if t.Random {
		n = t.random.IntN(len(choices))
	}
	if n < 0 || n >= len(choices) {
		return 0, ChoiceError{t.fault("no-choice", "--choose gives %d, but this %s offers 0 to %d", n, r.Kind, len(choices)-1)}
	}
	t.answers++
	t.chose[t.session.State().At] = n
	r.Choice = &Choice{choices, n}
	return n, t.record(r)
}

// draw decides a random draw.
func (t *tracer) draw(nth, outcomes, drawn int) int {
	if nth >= len(t.Draws) {
		return drawn
	}
	n := t.Draws[nth]
	if n < 0 || n >= outcomes {
		t.misdealt = ChoiceError{t.fault("no-choice", "--draw gives %d, but this draw has the outcomes 0 to %d", n, outcomes-1)}
		return drawn
	}
	return n
}

// write picks the answer to an input and records it.
func (t *tracer) write(in *runner.Interaction) (string, error) {
	text := cmp.Or(in.Default, UsualName)
	if len(t.Inputs) > 0 {
		text, t.Inputs = t.Inputs[0], t.Inputs[1:]
	}
	t.answers++
	t.typed[t.session.State().At] = text
	return text, t.record(question(in, text))
}

// inputOf describes a screen's field as an input, whose prompt is the screen's text.
func inputOf(field *screen.Field, screens screen.Summary) *runner.Interaction {
	return &runner.Interaction{Prompt: markup.Escape(strings.Join(screens.Text, " ")), Default: field.Text}
}

func (t *tracer) meet(id string) {
	if t.repeats++; !t.met[id] {
		t.met[id], t.answers, t.repeats = true, 0, 0
	}
}

func (t *tracer) record(r Record) error {
	if err := t.emit(r); err != nil {
		return err
	}
	t.pauses = 0
	if t.records++; t.records == t.StopAfter {
		return errStop
	}
	return nil
}

// emitAgain makes the records of an interaction that a rollback has shown.
func (t *tracer) emitAgain() error {
	in, at := t.session.Interaction(), t.session.State().At
	if in.Line != nil {
		if err := t.emit(t.line(in.Line)); err != nil {
			return err
		}
	}
	screens, kind := t.session.Screens(), in.Kind
	if field := t.session.Field(screens); field != nil && kind == runner.CallScreen {
		in, kind = inputOf(field, screens), runner.Input
	}
	switch kind {
	case runner.Menu:
		return t.emit(Record{Kind: Menu, Choice: &Choice{in.ChoiceTexts(), t.chose[at]}})
	case runner.Input:
		return t.emit(question(in, cmp.Or(t.typed[at], in.Default, UsualName)))
	case runner.CallScreen:
		choices := headless.Labels(screens)
		return t.emit(Record{Kind: Screen, Name: t.screenName(), Choice: &Choice{choices, min(t.chose[at], len(choices)-1)}})
	case runner.Failed:
		return in.Fault
	}
	return nil
}

func (t *tracer) line(line *runner.Line) Record {
	images := t.session.State().Stage.Names(stage.Master)
	if images == nil {
		images = []string{}
	}
	return Record{Kind: Say, Line: &Line{markup.Plain(line.Who), markup.Plain(line.Text), images, line.ID}}
}

// screenName returns the screen that was called, or else the one shown last.
func (t *tracer) screenName() *string {
	name := t.session.Interaction().Screen
	if up := t.session.State().Screens; name == "" && len(up) > 0 {
		name = up[len(up)-1].Name
	}
	return &name
}

func question(in *runner.Interaction, text string) Record {
	return Record{Kind: Input, Question: &Question{markup.Plain(in.Prompt), in.Typed(text)}}
}
