package translate

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
)

// The codes of the findings in translations.
const (
	BadTranslation    = "bad-translation"
	UnusedTranslation = "unused-translation"
)

// CheckAll returns the findings in all of a game's translations.
func CheckAll(g *runner.Game) diag.List {
	findings := slices.Clone(g.In("").TranslationFaults)
	if len(g.Languages()) == 0 {
		return findings
	}
	s := NewSource(g)
	for _, language := range g.Languages() {
		t, _ := s.Open(language) // Check has those faults too.
		findings = append(findings, t.Check()...)
	}
	return findings
}

// Check returns the faults of the translation's scripts, and the tags and the
// variables that it has broken. What is as wrong in the original is left to lint.
func (t *Translation) Check() diag.List {
	g := t.source.game.In(t.language)
	c := &checker{thread: t.source.thread, findings: slices.Concat(g.TranslationFaults, t.repeats), words: sync.OnceValue(t.words)}
	for _, it := range t.items {
		switch {
		case it.carried && it.block != nil:
			c.warn(it.block.Span, UnusedTranslation, "this block's line has changed; `novella translate` carries it over")
		case !it.done():
		case it.block != nil:
			c.block(it)
		case it.pair != nil:
			c.texts(it.text, it.pair.NewAt, []*story.Say{{At: story.At{Span: it.pair.NewAt}, Text: it.pair.New}})
		}
	}
	for _, block := range t.unused {
		if !isCopy(block) {
			c.warn(block.Span, UnusedTranslation, "no line of the game has the id %s", block.ID)
		}
	}
	c.findings.Sort()
	return c.findings
}

// words returns those in the code of the game and of the translation's own. A name
// that is not among them cannot have been set.
func (t *Translation) words() map[string]bool {
	words := map[string]bool{}
	add := func(text string) {
		for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c) }) {
			words[word] = true
		}
	}
	visit := func(part any) {
		switch p := part.(type) {
		case code:
			if p.Span().Source != nil {
				add(p.Span().Content())
			}
		case *story.Define:
			add(p.Name)
		case *story.Default:
			add(p.Name)
		case *story.Input:
			add(p.Variable)
		case *story.ScreenDefault:
			add(p.Name)
		}
	}
	for _, script := range slices.Concat(t.source.game.Story.Scripts, t.folder) {
		setters := []any{script.Body, script.Definitions, script.Timelines}
		for _, block := range script.Translations {
			for statement := range block.Body.All() {
				if _, ok := statement.(*story.Python); ok {
					setters = append(setters, statement)
				}
			}
			setters = append(setters, block.Definitions)
		}
		for part := range story.Parts(setters) {
			visit(part)
		}
	}
	return words
}

type checker struct {
	thread   *expr.Thread
	words    func() map[string]bool
	findings diag.List
}

func (c *checker) warn(at diag.Span, code, format string, args ...any) {
	c.findings.Add(diag.Warningf(at, code, format, args...))
}

func (c *checker) isKnown(name string) bool {
	root, _, _ := strings.Cut(name, ".")
	_, err := c.thread.Interpolate("["+root+"]", nil)
	return err == nil || c.words()[root]
}

func (c *checker) block(it *item) {
	lines := linesOf(it.block.Body)
	for _, s := range lines {
		if s.Who == nil || s.Speaker() == it.say().Speaker() {
			continue
		}
		if name, ok := s.Who.Name(); ok && !c.isKnown(name) {
			c.findings.Add(diag.Errorf(s.Who.Span(), BadTranslation, "there is no character %q; a speaker's variable is not translated", name))
		}
	}
	if len(lines) > 0 {
		c.texts(it.text, lines[0].Span, lines)
	}
}

// texts compares an original with the lines that stand for it.
func (c *checker) texts(original string, at diag.Span, lines []*story.Say) {
	wanted, broken := variablesOf(original)
	tags, shown := tagProblems(original), map[string]bool{}
	for _, s := range lines {
		names, problems := variablesOf(s.Text)
		maps.Copy(shown, names)
		for _, name := range slices.Sorted(maps.Keys(names)) {
			if !wanted[name] && !c.isKnown(name) {
				c.findings.Add(diag.Errorf(s.Span, BadTranslation, "there is no variable %q; what stands in [brackets] is not translated", name))
			}
		}
		if len(problems) > 0 && len(broken) == 0 {
			c.warn(s.Span, BadTranslation, `these brackets are shown as they are: %s; write "[[" for a plain bracket`, problems[0])
		}
		for _, problem := range tagProblems(s.Text) {
			if !slices.Contains(tags, problem) {
				c.warn(s.Span, BadTranslation, "%s", problem)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if !shown[name] {
			c.warn(at, BadTranslation, "the original shows [%s], and this does not", name)
		}
	}
}

// variablesOf returns the names that a text interpolates, and what is wrong with
// its other brackets.
func variablesOf(text string) (names map[string]bool, problems []string) {
	names = map[string]bool{}
	for _, found := range expr.Interpolations(text) {
		if found.Expr == nil {
			problems = append(problems, found.Problem)
			continue
		}
		for _, name := range found.Expr.Names() {
			names[name] = true
		}
	}
	return names, problems
}

func tagProblems(text string) []string {
	var messages []string
	for _, problem := range markup.Problems(masked(text)) {
		messages = append(messages, problem.Message)
	}
	return messages
}
