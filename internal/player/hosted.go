package player

import (
	"errors"
	"fmt"

	"github.com/novella-vn/novella/internal/value"
)

// This file is for a host, such as a web page, that has controls of its own and
// may be closed without asking.

// Keep stores what leaving now would lose, and reports whether a story is being played.
func (p *Player) Keep() (inPlay bool, err error) {
	if !p.wait.kept && !p.leaving {
		p.wait.kept = true
		p.autosave()
	}
	return p.phase == playing, p.finishFiles()
}

// Continue loads the newest save, if there is one.
func (p *Player) Continue() {
	p.listSlots()
	if slot := p.files.newest(); slot != "" {
		p.load(slot)
	}
}

// ObjectTexts returns, as markup, what is written on the scene objects on show.
func (p *Player) ObjectTexts() []string {
	if len(p.game.Objects) == 0 {
		return nil
	}
	p.look.otherHost.Refresh(p.runner)
	return p.look.otherHost.ObjectTexts()
}

// SetFullscreen follows a change that was made outside the game.
func (p *Player) SetFullscreen(on bool) {
	if on != p.Fullscreen() {
		p.toggle(fullscreen)
	}
}

// ExportSaves returns a zip of the save folder.
func (p *Player) ExportSaves() ([]byte, error) {
	_ = p.finishFiles() // A store that is full is the best reason to export what it has.
	return p.files.store.Export()
}

// ImportSaves takes in the files of a save folder, or zips of them, and says what became of each.
func (p *Player) ImportSaves(files map[string][]byte) ([]string, error) {
	if p.files.keeper == nil {
		return nil, errors.New("nothing can be stored here")
	}
	p.listSlots() // Waits for the writer.
	defer p.listSlots()
	return p.files.keeper.Import(files, p.game.Config.ID, func(n int) string {
		return fmt.Sprintf("%d-%d", n/slotsOnPage+1, n%slotsOnPage+1)
	})
}

// message returns the markup of the question or the error that is up.
func (p *Player) message() string {
	if n := len(p.overlays.popups); n > 0 {
		for _, keyword := range p.overlays.popups[n-1].args.Keywords {
			switch v := keyword.Value.(type) {
			case value.Str:
				if keyword.Name == "message" {
					return string(v)
				}
			case *value.Record:
				if keyword.Name == "fault" {
					return v.Text("message", "")
				}
			}
		}
	}
	return ""
}
