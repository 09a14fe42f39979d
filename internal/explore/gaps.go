package explore

import (
	"fmt"
	"slices"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// Gap is where the routes that were played stop short of some of the story.
type Gap struct {
	diag.Span
	What   string // "choice", "branch", "storylet" or "ending".
	Name   string // The text of a choice, a condition or a label.
	Proved bool   // No route goes there.
}

// coverage is what the search reached, and what it may have missed.
type coverage struct {
	*outline
	ran     []bool
	offered map[string]bool
	// doubtful marks the positions that might run in ways that were not tried. If it is
	// nil, all might.
	doubtful []bool
	shown    map[string]bool // The names of screens.
}

func (c *coverage) proved(at runner.Position) bool { return c.doubtful != nil && !c.doubtful[at] }

// gaps returns the choices, branches and storylets that routes came to and never took.
func (c *coverage) gaps() (gaps []Gap) {
	storylets := map[string][]*story.Label{}
	calls := map[string][]runner.Position{}
	for at, statement := range c.game.Statements() {
		switch s := statement.(type) {
		case *story.Label:
			if s.Storylet != nil {
				storylets[s.Storylet.Group] = append(storylets[s.Storylet.Group], s)
			}
		case *story.CallAny:
			calls[s.Group] = append(calls[s.Group], at)
		}
		if c.ran[at] {
			gaps = append(gaps, c.gapsIn(statement, at)...)
		}
	}
	for group, labels := range storylets {
		for _, label := range labels {
			if slices.ContainsFunc(calls[group], func(at runner.Position) bool { return c.ran[at] }) && !c.entered(label.Body) {
				gaps = append(gaps, Gap{label.Span, "storylet", label.Name, c.proved(c.positions[label])})
			}
		}
	}
	return gaps
}

func (c *coverage) gapsIn(statement story.Statement, at runner.Position) (gaps []Gap) {
	switch s := statement.(type) {
	case *story.Menu:
		for _, choice := range s.Choices {
			if !c.offered[choice.ID] && !c.isSwitch(choice.Condition) {
				gaps = append(gaps, Gap{choice.Span, "choice", choice.Text, c.proved(at)})
			}
		}
	case *story.If:
		if slices.ContainsFunc(s.Branches, func(b story.Branch[story.Block]) bool { return c.isSwitch(b.Condition) }) {
			return nil
		}
		for _, b := range s.Branches {
			if !c.entered(b.Body) && hasStory(b.Body) {
				gaps = append(gaps, Gap{b.Span, "branch", story.Source(b.Condition), c.proved(at)})
			}
		}
	case *story.While:
		if !c.entered(s.Body) && hasStory(s.Body) && !c.isSwitch(s.Condition) {
			gaps = append(gaps, Gap{s.Span, "branch", story.Source(s.Condition), c.proved(at)})
		}
	}
	return gaps
}

// entered reports whether a block has begun to run.
func (c *coverage) entered(block story.Block) bool {
	return len(block) == 0 || c.ran[c.positions[block[0]]]
}

// hasStory reports whether a player would miss a block. One that only keeps a number
// in range is a precaution, and no fault if it is never needed.
func hasStory(block story.Block) bool {
	for statement := range block.All() {
		switch statement.(type) {
		case *story.Say, *story.Menu, *story.Jump, *story.Call, *story.CallAny, *story.Achieve:
			return true
		}
	}
	return false
}

// isSwitch reports whether a condition is the author's to change and not the story's:
// it is a literal, or it reads a defined True or False, or only defined names.
func (c *coverage) isSwitch(condition *expr.Expr) bool {
	if condition == nil {
		return false
	}
	constants, _ := c.game.Constants()
	all := true
	for _, name := range namesIn(condition.Tree()) {
		v, defined := constants.Get(name)
		if f := c.facts.byName[name]; f != nil && f.varies.Load() {
			defined = false
		}
		if _, isFlag := v.(value.Bool); defined && isFlag {
			return true
		}
		all = all && (defined || name == "config")
	}
	return all
}

// String names the gap, as in `the choice "Stay"`.
func (g Gap) String() string {
	switch {
	case g.What == "branch" && g.Name == "":
		return "the else branch"
	case g.What == "branch":
		return "the branch for `" + g.Name + "`"
	}
	return fmt.Sprintf("the %s %q", g.What, g.Name)
}

// finding returns the warning about a gap that is proved.
func (g Gap) finding() *diag.Diagnostic {
	switch g.What {
	case "choice":
		return diag.Warningf(g.Span, neverOffered, "no route offers %s", g)
	case "ending":
		return diag.Warningf(g.Span, unreachableEnding, "no route reaches %s", g)
	}
	return diag.Warningf(g.Span, neverTaken, "no route takes %s", g)
}
