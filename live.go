package novella

import (
	"slices"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
)

// Live makes a Go function the story: a new game runs it instead of the label
// "start", on a goroutine of its own, and ends when it returns.
//
// The place of a running function is not data. So the game cannot be saved or
// rolled back while the script runs, even in a label that it has called.
//
// When the player leaves the game, the call that the script is waiting in ends its
// goroutine as [runtime.Goexit] does, which runs what it has deferred.
func (g *Game) Live(script func(l *Live)) {
	if g.register("live script", signature{name: "Live"}, script == nil) {
		g.live = &liveScript{here(), script}
	}
}

// Live is the story, as a live script tells it. Each method plays at once and
// returns when the player has answered; between those calls the game stands still.
// Only the script's own goroutine may use it.
type Live struct {
	*Vars
	play func(story.Statement)
}

// Say shows a line. See the function [Say].
func (l *Live) Say(who Expr, text string) { l.Do(Say(who, text)) }

// Show puts an image on stage, at some positions or transforms.
func (l *Live) Show(image string, at ...Expr) { l.Do(Show(image).At(at...)) }

// Scene clears the stage and shows an image.
func (l *Live) Scene(image string) { l.Do(Scene(image)) }

// Menu offers choices, under a caption unless that is empty, and returns the index
// of the one taken.
func (l *Live) Menu(caption string, choices ...string) int {
	options := make([]Option, len(choices))
	for i, text := range choices {
		options[i] = Choice(text)
	}
	menu := Menu(options...)
	if caption != "" {
		menu = menu.Caption(Narrate(caption))
	}
	l.Set("_choice_index", 0) // For when the menu fails, and the player ignores that.
	l.Do(menu)
	return l.Int("_choice_index")
}

// Input asks for text. The answer starts as suggestion, and is that if the player
// types nothing.
func (l *Live) Input(prompt, suggestion string) string {
	l.Set("_return", suggestion)
	l.Do(Input("_return", prompt).Default(suggestion))
	return l.String("_return")
}

// CallLabel runs a label of the story, and returns its result.
func (l *Live) CallLabel(label string, args ...any) any {
	l.Set("_return", nil)
	l.Do(Call(label, args...))
	return l.Get("_return")
}

// Do plays statements. They may hold no blocks and define nothing: branch and loop
// in Go. A [Jump] or a [Return] leaves the script for good.
func (l *Live) Do(statements ...Statement) {
	l.inUse()
	w := &writer{within: here()}
	w.block(w.within, "label "+liveLabel, func() { w.all(statements) })
	parsed, faults := w.parse()
	if faults.HasErrors() {
		panic(faults.Errors()[0])
	}
	body := parsed.Body[0].(*story.Label).Body
	if len(parsed.Definitions)+len(parsed.Timelines)+len(parsed.PythonBlocks) > 0 || slices.ContainsFunc(body, holdsBlock) {
		panic(misuse("a live script cannot play a definition, or a statement that holds a block; use Go, or put it in a label and call that"))
	}
	for _, s := range body {
		l.play(s)
	}
}

func holdsBlock(s story.Statement) bool {
	switch s := s.(type) {
	case *story.Menu:
		return slices.ContainsFunc(s.Choices, func(c *story.Choice) bool {
			_, passes := c.Body[0].(*story.Pass)
			return !passes || len(c.Body) > 1
		})
	default:
		return len(story.Blocks(s)) > 0
	}
}

// liveLabel is where a game with a live script starts, and begins the ids of its lines.
const liveLabel = "_live"

type liveScript struct {
	at  site
	run func(*Live)
}

func (s *liveScript) writePart(w *writer) {
	if w.printing {
		w.line(s.at, "# The game starts in a live script, written in Go.")
		return
	}
	w.line(s.at, "define config.start_label = "+literal(liveLabel))
	w.statements(s.at, "label "+liveLabel, nil)
}

// install puts the script in the label that writePart wrote, which is the last.
func (s *liveScript) install(built *story.Script, source *runner.Source) {
	label := built.Body[len(built.Body)-1].(*story.Label)
	label.Body = story.Block{&story.Live{At: label.At}}
	source.Live = func(t *expr.Thread, play func(story.Statement)) error {
		l := &Live{&Vars{}, play}
		return l.run(t, func() error {
			s.run(l)
			return nil
		})
	}
}
