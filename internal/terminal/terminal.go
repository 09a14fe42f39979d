// Package terminal plays a game as text. It reads and writes whole lines, so it
// works as well through a pipe or a screen reader as in a terminal.
package terminal

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/headless"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/value"
)

// Options says where a game is played.
type Options struct {
	In      io.Reader
	Out     io.Writer
	SaveDir string // Empty keeps nothing.
	Seed    uint64
}

// maxTyped is the longest line that is read, in bytes.
const maxTyped = 1 << 20

// errQuit ends the game at the player's wish, or at the end of the input.
var errQuit = errors.New("the player has left")

type game struct {
	*headless.Session
	*printer
	in *bufio.Scanner

	pauses     int      // Since the player was last asked.
	screenText []string // As last printed.
	unsaved    bool     // Persistent data could not be written, and the player knows.
}

// Play plays a game until it ends or the player leaves. If the story had failed
// by then, its fault is the error.
func Play(definition *runner.Game, o Options) error {
	g := &game{printer: newPrinter(o.Out), in: bufio.NewScanner(o.In)}
	g.in.Buffer(nil, maxTyped)
	var err error
	if g.Session, err = headless.Open(definition, o.SaveDir, o.Seed, g.note); err != nil {
		return err
	}
	g.welcome()
	g.Begin()
	for err == nil && g.failure == nil {
		g.tellNotices()
		if g.Interaction().Kind == runner.Ended {
			g.heading("The end")
			break
		}
		err = g.interact(g.Interaction())
	}
	if errors.Is(err, errQuit) {
		err = g.leave()
	}
	g.keep()
	return errors.Join(err, g.failure)
}

func (g *game) welcome() {
	g.heading(markup.Shown(g.Game().Config.Title))
	g.note("Enter goes on, a number chooses, and ? lists the commands.")
	if len(g.Slots()) > 0 {
		g.note("Type l to go on from your latest save.")
	}
	g.paragraph("")
}

// keep writes what has been seen and achieved. A failure is told once.
func (g *game) keep() {
	err := g.Flush()
	if err != nil && !g.unsaved {
		g.note(err.Error())
	}
	g.unsaved = err != nil
}

func (g *game) tellNotices() {
	for _, n := range g.Notices() {
		switch {
		case n.Achievement != nil:
			g.note("Achievement: " + markup.Shown(g.Game().Translate(n.Achievement.Title)))
		case n.Text != "" || n.Logged != "":
			g.note(markup.Shown(n.Text + n.Logged))
		}
	}
}

// interact shows an interaction, and returns once it has been answered or left.
func (g *game) interact(in *runner.Interaction) error {
	if in.Kind == runner.Failed {
		g.verbatim(in.Fault.Report())
		g.note("The story has met an error. Type b to go back, l to load, i to ignore it or q to quit.")
		return g.ask("> ", func(string) bool { return false })
	}
	screens := g.Screens()
	g.showScreens(screens)
	if in.Line != nil {
		g.line(in.Line)
	}
	switch in.Kind {
	case runner.Menu:
		return g.menu(in)
	case runner.Input:
		return g.input(in)
	case runner.CallScreen:
		return g.waitOnScreens(screens)
	case runner.Movie:
		g.note("A movie plays: " + in.File)
	}
	if g.pauses++; g.pauses >= headless.LoopingPauses && len(screens.Offers) > 0 {
		return g.waitOnScreens(screens)
	}
	if g.pauses < headless.LoopingPauses && (in.Timed || in.Cutscene || in.Kind == runner.Movie) {
		return g.Reply(value.None)
	}
	prompt := ""
	if in.Line == nil {
		prompt = "... "
	}
	return g.ask(prompt, func(typed string) bool {
		_, err := strconv.Atoi(typed) // So that one key can play a whole game.
		return (typed == "" || err == nil) && g.Reply(value.None) == nil
	})
}

// showScreens prints the text of the objects and the screens that are up, when it has changed.
func (g *game) showScreens(screens screen.Summary) {
	var text []string
	for _, words := range g.ObjectTexts() {
		text = append(text, markup.Shown(words))
	}
	text = append(text, screens.Text...)
	if len(screens.Offers) > 0 && g.Interaction().Kind != runner.CallScreen {
		text = append(text, "(Type o for what the screen offers.)")
	}
	if !slices.Equal(text, g.screenText) {
		for _, line := range text {
			g.indented("| ", line)
		}
	}
	g.screenText = text
}

func (g *game) menu(in *runner.Interaction) error {
	labels := make([]string, len(in.Choices))
	for i, choice := range in.Choices {
		labels[i] = markup.Shown(choice.Text)
	}
	return g.pick(labels, func(n int) { _ = g.Reply(value.Int(n)) }) // It is among the choices.
}

func (g *game) waitOnScreens(screens screen.Summary) error {
	for _, fault := range screens.Faults {
		g.note(fault.Error())
	}
	if field := g.Field(screens); field != nil {
		return g.askText(field.Text, func(text string) { g.Fill(field, text) })
	}
	if len(screens.Offers) == 0 {
		g.note("The screen offers nothing that can be done in text. Type b to go back, l to load or q to quit.")
		return g.ask("> ", func(string) bool { return false })
	}
	return g.pick(headless.Labels(screens), func(n int) { g.Take(screens.Offers[n]) })
}

// pick lists some things and asks for one by its number.
func (g *game) pick(labels []string, take func(n int)) error {
	g.numbered(labels)
	return g.ask("1-"+strconv.Itoa(len(labels))+"> ", func(typed string) bool {
		n, ok := number(typed, len(labels))
		if ok {
			take(n)
		}
		return ok
	})
}

// number returns the index of the thing whose number, from 1, has been typed.
func number(typed string, count int) (int, bool) {
	n, err := strconv.Atoi(typed)
	return n - 1, err == nil && n >= 1 && n <= count
}

func (g *game) input(in *runner.Interaction) error {
	g.paragraph(markup.Shown(in.Prompt))
	return g.askText(in.Default, func(text string) { _ = g.Reply(value.Str(text)) }) // Any text will do.
}

// askText asks for any text. There, only what begins with a slash is a command.
func (g *game) askText(suggestion string, take func(string)) error {
	prompt := "> "
	if suggestion != "" {
		prompt = "[" + suggestion + "]> "
	}
	for {
		typed, err := g.read(prompt)
		if err != nil {
			return err
		}
		if c, argument := commandIn(typed); c != nil && strings.HasPrefix(typed, "/") {
			if moved, err := g.obey(c, argument); moved || err != nil {
				return err
			}
			continue
		}
		if typed == "" {
			typed = suggestion
		}
		take(typed)
		return nil
	}
}

// ask reads lines until answer takes one, or a command leaves the interaction.
func (g *game) ask(prompt string, answer func(typed string) bool) error {
	for {
		typed, err := g.read(prompt)
		if err != nil || answer(typed) {
			return err
		}
		c, argument := commandIn(typed)
		if c == nil {
			g.note("That is not on offer here. Type ? for help.")
		} else if moved, err := g.obey(c, argument); moved || err != nil {
			return err
		}
	}
}

func (g *game) read(prompt string) (string, error) {
	if g.pauses = 0; prompt != "" {
		g.keep() // Often enough that little is lost to a power cut.
	}
	g.prompt(prompt)
	if g.failure == nil && g.in.Scan() {
		g.answered(prompt)
		return strings.TrimSpace(strings.TrimPrefix(strings.ToValidUTF8(g.in.Text(), ""), "\uFEFF")), nil
	}
	g.paragraph("")
	if err := g.in.Err(); err != nil {
		g.note("The input cannot be read: " + err.Error())
	}
	return "", errQuit
}
