package headless

import (
	"errors"
	"time"

	"github.com/novella-vn/novella/internal/save"
)

var errNoSaveDir = errors.New("there is no folder for saves")

// CanSave reports whether the session has a folder for saves.
func (s *Session) CanSave() bool { return s.keeper != nil }

// Save writes the game to a slot.
func (s *Session) Save(slot string) error {
	if !s.CanSave() {
		return errNoSaveDir
	}
	snapshot, err := save.Take(s.Runner, time.Now(), s.State().Clock)
	if err != nil {
		return err
	}
	return s.store.Save(slot, snapshot, nil)
}

// Load goes on from the save in a slot. If it fails, the game is as it was.
func (s *Session) Load(slot string) error {
	if !s.CanSave() {
		return errNoSaveDir
	}
	loaded, err := s.store.Load(slot, s.Game(), s.Persistent())
	if err != nil {
		return err
	}
	for _, notice := range loaded.Notices {
		s.tell(notice)
	}
	s.Close()
	s.Runner = loaded.Runner
	s.settle()
	return nil
}

// Slots lists the saves.
func (s *Session) Slots() []save.Slot {
	if !s.CanSave() {
		return nil
	}
	return s.store.Slots()
}

// Flush writes the persistent data, if it has changed.
func (s *Session) Flush() error {
	if !s.CanSave() || !s.keeper.Changed() {
		return nil
	}
	return s.keeper.Flush()()
}
