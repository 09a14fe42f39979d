// Package rehearse plays an author's route files, and counts the lines that they reach.
package rehearse

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/headless"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/route"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// mostRead is how many lines and pauses one step reads through.
const mostRead = 1_000_000

// Rehearsal plays routes through one game.
type Rehearsal struct {
	game *runner.Game
	ran  []bool // By position.
}

// New returns a rehearsal that has reached nothing.
func New(g *runner.Game) *Rehearsal { return &Rehearsal{g, make([]bool, g.Positions())} }

// Coverage returns how many lines the story has, and those that no route has reached.
func (r *Rehearsal) Coverage() (lines int, missed []story.Statement) {
	for at, statement := range r.game.Statements() {
		if story.IsLine(statement) {
			if lines++; !r.ran[at] {
				missed = append(missed, statement)
			}
		}
	}
	return lines, missed
}

// Play follows a route as a new player, and reads on after its last step. Its error
// is the step that failed, or the story's own.
func (r *Rehearsal) Play(steps []route.Step) error {
	p := &play{seed: 1}
	if len(steps) > 0 && steps[0].Verb == route.Seed {
		p.seed, steps = steps[0].Number, steps[1:]
	}
	var err error
	if p.Session, err = headless.Open(r.game, "", p.seed, nil); err != nil {
		return err
	}
	defer p.Close()
	p.SetWatch(runner.Watch{Step: func(at runner.Position) { r.ran[at] = true }})
	for _, step := range steps {
		if err := p.take(step); err != nil {
			return p.blame(step.Span, err)
		}
	}
	p.begin()
	if p.readUntil(never); p.Interaction().Kind == runner.Failed {
		return p.Interaction().Fault
	}
	return nil
}

type play struct {
	*headless.Session
	seed    uint64
	begun   bool
	matched uint64 // The serial of the line that was last expected.
}

func never() bool { return false }

// blame puts an error at its step, unless the story itself has failed.
func (p *play) blame(step diag.Span, err error) error {
	in := p.Interaction()
	if in.Kind == runner.Failed {
		fault := *in.Fault
		fault.Notes = slices.Clip(fault.Notes)
		return fault.Note(step, "met on the way to this step")
	}
	d := diag.Errorf(step, "failed-step", "%v", err)
	if at := p.Game().Statement(p.State().At); at != nil && p.begun {
		d = d.Note(at.Place(), "%s", p.whereabouts())
	} else if label := p.Game().Story.Labels[p.Game().EndingAt(p.State().At)]; label != nil && p.begun {
		d = d.Note(label.Span, "%s", p.whereabouts()) // It has run off the end of a script.
	}
	return d
}

func (p *play) whereabouts() string {
	switch p.Interaction().Kind {
	case runner.Ended:
		return "the story has ended here"
	case runner.Menu, runner.CallScreen:
		if labels := p.choices(); len(labels) > 0 {
			return "the story is here, offering " + quoteAll(labels)
		}
	case runner.Input:
		return "the story is here, waiting for `type`"
	default:
	}
	return "the story is here"
}

func (p *play) begin() {
	if !p.begun {
		p.beginAt(p.Game().Config.StartLabel)
	}
}

func (p *play) beginAt(label string) {
	if !p.begun {
		p.Renew(p.seed) // The defaults may read what has been set.
	} else {
		p.Renew(p.State().Random)
	}
	p.begun, p.matched = true, 0
	p.BeginAt(label)
}

// readUntil goes through what needs no decision until something holds, and reports
// whether it did.
func (p *play) readUntil(holds func() bool) bool {
	for range mostRead {
		if holds() {
			return true
		}
		if kind := p.Interaction().Kind; p.Over() || kind == runner.Menu || kind == runner.Input || kind == runner.CallScreen {
			break
		}
		_ = p.Reply(value.None) // What needs no decision takes any answer.
	}
	return false
}

func (p *play) take(step route.Step) error {
	switch {
	case step.Verb == route.Start && !p.Game().HasLabel(step.Text):
		return errors.New(p.Game().Story.UnknownLabel(diag.Span{}, step.Text).Message)
	case step.Verb == route.Start:
		p.beginAt(step.Text)
		return nil
	case step.Verb != route.Set || !strings.HasPrefix(step.Text, "persistent."):
		p.begin()
	}
	switch step.Verb {
	case route.Restart:
		if p.readUntil(never); p.Interaction().Kind == runner.Failed {
			return p.Interaction().Fault
		}
		p.beginAt(p.Game().Config.StartLabel)
	case route.Read:
		p.readUntil(never)
	case route.Set:
		return p.Execute(step.Code)
	case route.Jump:
		return p.JumpTo(step.Text)
	case route.Choose:
		return p.choose(step)
	case route.Press:
		return p.press(step)
	case route.Type:
		return p.write(step.Text)
	default:
		return p.expect(step)
	}
	return nil
}

// choices returns what the menu offers, or else the screens.
func (p *play) choices() []string {
	in := p.Interaction()
	if in.Kind != runner.Menu {
		return headless.Labels(p.Screens())
	}
	return in.ChoiceTexts()
}

// A route and a script may spell their accents differently.
func same(a, b string) bool { return norm.NFC.String(a) == norm.NFC.String(b) }

func contains(text, part string) bool {
	return strings.Contains(norm.NFC.String(text), norm.NFC.String(part))
}

// matches returns the indexes of the labels that a step means: those that are its
// text, or else those that hold it.
func matches(step route.Step, labels []string) (found []int) {
	if step.Number > 0 {
		if step.Number > uint64(len(labels)) {
			return nil
		}
		return []int{int(step.Number) - 1}
	}
	if i := slices.IndexFunc(labels, func(label string) bool { return same(label, step.Text) }); i >= 0 {
		return []int{i}
	}
	for i, label := range labels {
		if contains(label, step.Text) {
			found = append(found, i)
		}
	}
	return found
}

func pick(step route.Step, labels []string) (int, error) {
	switch found := matches(step, labels); {
	case len(found) > 1:
		return 0, fmt.Errorf("%q fits both %q and %q", step.Text, labels[found[0]], labels[found[1]])
	case len(found) == 1:
		return found[0], nil
	case step.Number > 0:
		return 0, fmt.Errorf("there is no choice %d", step.Number)
	}
	return 0, fmt.Errorf("%q is not on offer", step.Text)
}

func (p *play) choose(step route.Step) error {
	if p.readUntil(never); p.Interaction().Kind == runner.CallScreen {
		return p.press(step)
	} else if p.Interaction().Kind != runner.Menu {
		return errors.New("the story does not come to a menu")
	}
	n, err := pick(step, p.choices())
	if err != nil {
		return err
	}
	return p.Reply(value.Int(n))
}

func (p *play) press(step route.Step) error {
	p.readUntil(func() bool { return len(matches(step, headless.Labels(p.Screens()))) > 0 })
	screens := p.Screens()
	n, err := pick(step, headless.Labels(screens))
	if err == nil {
		p.Take(screens.Offers[n])
	}
	return err
}

func (p *play) write(text string) error {
	if p.readUntil(never); p.Interaction().Kind == runner.Input {
		return p.Reply(value.Str(text))
	}
	if field := p.Screens().Input; field != nil && !p.Over() {
		p.Fill(field, text)
		return nil
	}
	return errors.New("the story does not ask for text")
}

func (p *play) expect(step route.Step) error {
	switch step.Verb {
	case route.ExpectLine:
		if !p.readUntil(func() bool { return p.says(step) }) {
			return errors.New("no such line is said before the story stops")
		}
		p.matched = p.Interaction().Serial
	case route.ExpectPicture:
		if !p.readUntil(func() bool { return p.State().Stage.Showing(strings.Fields(step.Text), stage.Master) }) {
			return fmt.Errorf("that picture is not shown; the stage has %s", quoteAll(p.State().Stage.Names(stage.Master)))
		}
	case route.ExpectChoice, route.ExpectNoChoice:
		if p.readUntil(never); p.Interaction().Kind != runner.Menu && p.Interaction().Kind != runner.CallScreen {
			return errors.New("the story does not come to a menu")
		}
		if offered := len(matches(step, p.choices())) > 0; offered && step.Verb == route.ExpectNoChoice {
			return fmt.Errorf("%q is on offer", step.Text)
		} else if !offered && step.Verb == route.ExpectChoice {
			return fmt.Errorf("%q is not on offer", step.Text)
		}
	case route.ExpectEnd:
		if p.readUntil(never); p.Interaction().Kind != runner.Ended {
			return errors.New("the story does not end")
		}
		if label := p.Game().EndingAt(p.State().At); step.Text != "" && label != step.Text {
			return fmt.Errorf("the story ends under the label %q", label)
		}
	default:
		return p.expectTrue(step)
	}
	return nil
}

func (p *play) says(step route.Step) bool {
	in := p.Interaction()
	return in.Line != nil && in.Serial != p.matched && contains(markup.Plain(in.Line.Text), step.Text) &&
		(step.Who == "" || same(markup.Plain(in.Line.Who), step.Who))
}

func (p *play) expectTrue(step route.Step) (err error) {
	view := runner.NewView(p.Game(), p.Persistent(), nil)
	if p.readUntil(func() bool {
		view.Look(p.State())
		var v value.Value
		v, err = view.Thread().Eval(step.Condition, nil) // It may yet be set.
		return err == nil && view.Thread().Heap.Truth(v)
	}) || err != nil {
		return err
	}
	message := "that is not so"
	for _, name := range step.Condition.Names() {
		if v, ok := p.State().Variables.Get(name); ok {
			message += fmt.Sprintf("; %s is %s", name, p.State().Heap.Repr(v))
		}
	}
	return errors.New(message)
}

func quoteAll(texts []string) string {
	if len(texts) == 0 {
		return "nothing"
	}
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = strconv.Quote(text)
	}
	return strings.Join(quoted, ", ")
}
