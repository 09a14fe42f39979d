package lint

import (
	"maps"
	"slices"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

func (l *linter) checkStatements() {
	for _, at := range l.graph.steps {
		l.checkCourse(at)
		if !at.quiet {
			l.checkStaging(at.statement)
		}
	}
	for _, t := range l.texts {
		if l.screensInUse[t.screen] {
			l.checkText(t)
		}
	}
}

// checkCourse checks the statements that say where the story goes.
func (l *linter) checkCourse(at *step) {
	switch s := at.statement.(type) {
	case *story.Jump:
		l.checkTarget(s.Span, s.Target, nil)
	case *story.Call:
		l.checkTarget(s.Span, s.Target, s.Args.Trees())
	case *story.CallAny:
		if len(at.calls) == 0 {
			l.report(diag.Errorf(s.Span, unknownGroup, "no storylet is in the group %q", s.Group).
				Suggest(s.Group, slices.Collect(maps.Keys(l.graph.groups))))
		}
	case *story.UseScreen:
		if s.Verb != story.HideScreen {
			l.checkScreen(s.Span, s.Name.Tree(), s.Args.Trees())
		}
		l.checkTransition(s.With)
	case *story.Run:
		l.checkRun(s.Span, s.Command, s.Args.Trees())
	case *story.Achieve:
		l.checkAchievement(s)
	}
	if _, jumps := at.statement.(*story.Jump); !jumps && at.reached && at.next != nil {
		l.checkRunningInto(at.next)
	}
}

func (l *linter) checkLabel(span diag.Span, name string) *story.Label {
	label := l.game.Story.Labels[name]
	if label == nil {
		l.report(l.game.Story.UnknownLabel(span, name))
	}
	return label
}

func (l *linter) checkTarget(statement diag.Span, target story.Target, args []*expr.Tree) {
	name := target.Label
	if target.Expr != nil {
		l.expect(target.Expr, "the name of a label is text", isText)
		var written bool
		if name, written = literalText(target.Expr.Tree()); !written || name == "" || name[0] == '.' {
			return
		}
	}
	if label := l.checkLabel(target.Span, name); label != nil {
		l.checkFit(statement, name, label.Params, args, label.Span)
	}
}

// checkRunningInto reports a label that needs arguments, which the story comes to with none.
func (l *linter) checkRunningInto(at *step) {
	if label, ok := at.statement.(*story.Label); ok && label.Params != nil {
		if err := l.thread.Fits(label.Name, label.Params, expr.Arguments{}); err != nil {
			l.report(diag.Warningf(label.Span, wrongArguments, "the story may run on into this label from above, but %s", messageOf(err)))
		}
	}
}

func (l *linter) checkAchievement(s *story.Achieve) {
	var names []string
	for _, a := range story.Defined[*story.Achievement](l.game.Story) {
		names = append(names, a.Name)
	}
	if !slices.Contains(names, s.Name) {
		l.report(diag.Errorf(s.Span, unknownAchievement, "there is no achievement %q", s.Name).Suggest(s.Name, names))
	}
}

// checkStaging checks the statements that the player sees and hears.
func (l *linter) checkStaging(statement story.Statement) {
	switch s := statement.(type) {
	case *story.Say:
		l.checkLine(s)
	case *story.Menu:
		if s.Caption != nil {
			l.checkLine(s.Caption)
		}
		l.checkTransition(s.With)
	case *story.Show:
		l.checkShown(s.Span, &s.Image)
		l.checkTransition(s.With)
	case *story.Scene:
		l.checkShown(s.Span, &s.Image)
		l.checkTransition(s.With)
	case *story.Hide:
		l.checkHidden(s)
		l.checkTransition(s.With)
	case *story.With:
		l.checkTransition(s.Transition)
	case *story.Pause:
		l.expect(s.Seconds, "a pause is a number of seconds", isNumber)
	case *story.Play:
		l.checkChannel(s.Span, s.Channel)
		l.checkSounds(s)
		l.expect(s.FadeIn, "a fade is a number of seconds", isNumber)
		l.expect(s.FadeOut, "a fade is a number of seconds", isNumber)
	case *story.Stop:
		l.checkChannel(s.Span, s.Channel)
	case *story.Movie:
		if file, ok := literalText(s.File.Tree()); ok {
			l.checkMovie(s.File.Span(), file)
		}
	}
}

// expect reports an expression, if there is one, that none of its values would suit.
func (l *linter) expect(e *expr.Expr, rule string, suits func(value.Value) bool) {
	if e == nil {
		return
	}
	if values := l.evaluate(e.Tree(), &setting{}); values.all(func(c candidate) bool { return !suits(c.Value) }) {
		l.report(diag.Errorf(e.Span(), typeError, "%s, but this is of the type %s", rule, values[0].Type()))
	}
}

func isText(v value.Value) bool { return v.Type() == "str" }

func isNumber(v value.Value) bool {
	_, ok := value.Number(v)
	return ok || v == value.None
}

func (l *linter) checkTransition(e *expr.Expr) {
	l.expect(e, "`with` takes a transition", func(v value.Value) bool {
		_, ok := builtin.TransitionDuration(v)
		_, isFunction := v.(value.Function)
		_, isRecord := v.(*value.Record)
		return ok || v == value.None || v.Type() == "dict" || inRenPy(e.Span()) && (isFunction || isRecord)
	})
}

func (l *linter) checkChannel(span diag.Span, name string) {
	if _, ok := l.game.Channel(name); !ok && (!l.incomplete || !l.mentions.has(name)) {
		known := []string{"music", "sound", "audio", "voice"}
		for _, c := range story.Defined[*story.Channel](l.game.Story) {
			known = append(known, c.Name)
		}
		l.report(diag.Errorf(within(span, name), unknownChannel, "there is no sound channel %q", name).Suggest(name, known))
	}
}

func (l *linter) checkLine(s *story.Say) {
	l.checkTransition(s.With)
	l.checkOptions(s.Args.Trees())
	if s.Who == nil || s.Extend {
		return
	}
	who := l.evaluate(s.Who.Tree(), &setting{})
	if character, ok := l.initial("character." + s.Who.String()); ok {
		who = l.exactly(character)
	} else if !who.all(func(c candidate) bool { return isSpeaker(c.Value) }) {
		l.expect(s.Who, "a speaker is a character or a name", isSpeaker)
	}
	if len(s.Attributes)+len(s.Temporary) == 0 || len(who) != 1 {
		return
	}
	if character, ok := who[0].Value.(*value.Record); ok {
		l.checkAttributes(s, character.Text("image", ""))
	}
}

func isSpeaker(v value.Value) bool {
	_, isFunction := v.(value.Function)
	return v.Type() == builtin.CharacterKind || isText(v) || v == value.None || isFunction
}

func (l *linter) checkDefinitions() {
	for _, definition := range l.game.Story.Definitions {
		switch d := definition.(type) {
		case *story.Screen:
			if l.screensInUse[d] {
				l.checkUses(d)
			}
		case *story.Image:
			l.checkSource(d.Source.Tree())
		case *story.LayeredImage:
			l.checkLayers(d.Layers)
		case *story.Gallery:
			for _, name := range d.Images {
				l.checkImage(d.Span, name)
			}
		case *story.Track:
			l.checkSound(within(d.Span, d.File), d.File)
		}
	}
}
