package terminal

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/headless"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/save"
)

// command is what a player can type in place of an answer: its name, or the first
// letter of it. It reports whether the interaction must be shown afresh.
type command struct {
	name, argument, help string
	run                  func(g *game, argument string) (moved bool, err error)
}

func commands() []command {
	return []command{
		{"back", "", "go back a step", (*game).back},
		{"forward", "", "go forward again", (*game).forward},
		{"history", "", "read the latest lines again", (*game).history},
		{"options", "", "use a screen that is up", (*game).options},
		{"save", "[SLOT]", "save, by default in " + quickSlot, (*game).save},
		{"load", "[SLOT]", "load, by default the latest save", (*game).load},
		{"saves", "", "list the saves", (*game).saves},
		{"ignore", "", "pass over an error in the story", (*game).ignore},
		{"quit", "", "leave the game", func(*game, string) (bool, error) { return false, errQuit }},
		{"help", "", "list the commands (also ?)", (*game).help},
	}
}

const (
	quickSlot    = "quick-1"
	historyShown = 20
)

// commandIn returns the command that a line holds, or nil.
func commandIn(typed string) (*command, string) {
	name, argument, _ := strings.Cut(strings.TrimPrefix(typed, "/"), " ")
	if name = strings.ToLower(name); name == "?" {
		name = "help"
	}
	for _, c := range commands() {
		if name == c.name || name == c.name[:1] {
			return &c, strings.TrimSpace(argument)
		}
	}
	return nil, ""
}

// obey runs a command. One that fails says why, and the game goes on.
func (g *game) obey(c *command, argument string) (moved bool, err error) {
	if moved, err = c.run(g, argument); err != nil && !errors.Is(err, errQuit) {
		g.note(err.Error())
		return false, nil
	}
	if moved {
		g.screenText = nil
	}
	return moved, err
}

func (g *game) back(string) (bool, error) {
	if !g.RollBack() {
		return false, errors.New("there is nothing to go back to")
	}
	return true, nil
}

func (g *game) forward(string) (bool, error) {
	if !g.RollForward() {
		return false, errors.New("there is nothing to go forward to")
	}
	return true, nil
}

func (g *game) history(string) (bool, error) {
	lines := g.History()
	for _, line := range lines[max(0, len(lines)-historyShown):] {
		g.indented("  ", spoken(line))
	}
	return false, nil
}

func (g *game) options(string) (bool, error) {
	screens := g.Screens()
	if len(screens.Offers) == 0 {
		return false, errors.New("no screen offers anything now")
	}
	g.numbered(headless.Labels(screens))
	typed, err := g.read("A number, or Enter for none> ")
	if n, ok := number(typed, len(screens.Offers)); ok {
		g.Take(screens.Offers[n])
	}
	return true, err
}

func (g *game) save(slot string) (bool, error) {
	slot = cmp.Or(slot, quickSlot)
	err := g.Save(slot)
	if err == nil {
		g.note("Saved in " + slot + ".")
	}
	return false, err
}

func (g *game) load(slot string) (bool, error) {
	if slot == "" {
		newest, ok := save.Newest(g.Slots())
		if !ok {
			return false, errors.New("there are no saves yet")
		}
		slot = newest.Name
	}
	err := g.Load(slot)
	return err == nil, err
}

func (g *game) saves(string) (bool, error) {
	slots := g.Slots()
	if len(slots) == 0 {
		return false, errors.New("there are no saves yet")
	}
	for _, slot := range slots {
		about := slot.Time.Local().Format(time.DateTime) + "  " + slot.Line
		if slot.Err != nil {
			about = slot.Err.Error()
		}
		g.indented(fmt.Sprintf("  %-9s ", slot.Name), about)
	}
	return false, nil
}

func (g *game) ignore(string) (bool, error) {
	if g.Interaction().Kind != runner.Failed {
		return false, errors.New("there is no error to ignore")
	}
	g.Ignore()
	return true, nil
}

func (g *game) help(string) (bool, error) {
	for _, c := range commands() {
		name := strings.TrimSpace(c.name + " " + c.argument)
		if short, _ := commandIn(c.name[:1]); short.name == c.name {
			name = c.name[:1] + ", " + name
		}
		g.indented(fmt.Sprintf("  %-16s", name), c.help)
	}
	g.note("Where the story asks for text, put a slash first, as in /save.")
	return false, nil
}

// leave autosaves a game that has got anywhere, and returns the story's fault if
// it is at one.
func (g *game) leave() error {
	if slot, ok := save.NextAutosave(g.Slots()); ok && g.Game().Config.Autosave && g.CanSave() && len(g.Checkpoints(2)) == 2 {
		if _, err := g.save(slot); err != nil {
			g.note(err.Error())
		}
	}
	if fault := g.Interaction().Fault; fault != nil {
		return fault
	}
	return nil
}
