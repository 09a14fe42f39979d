package save

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/runner"
)

// CheckSlot refuses a name that is not safe as the name of a slot's files.
func CheckSlot(slot string) error {
	bad := strings.ContainsFunc(slot, func(c rune) bool { return !isNameChar(c) })
	if bad || slot == "" || len(slot) > maxNameLength || deviceName.MatchString(slot) || strings.EqualFold(slot+".json", persistentName) {
		return fmt.Errorf("%q cannot name a save: use letters, digits, - and _, as in 1-3", slot)
	}
	return nil
}

// Save writes a snapshot and its thumbnail, which may be nil.
func (s Store) Save(slot string, snapshot *Snapshot, thumbnail image.Image) error {
	if err := CheckSlot(slot); err != nil {
		return err
	}
	data, err := Encode(snapshot)
	if err != nil {
		return err
	}
	err = s.replace(slot+".json", data, func(old []byte) error {
		_, err := parseSave(old)
		return err
	})
	if err != nil {
		return fmt.Errorf("%s.json could not be written in %s: %w", slot, s.Dir, assets.Cause(err))
	}
	// The save is whole without its picture, but must not show an older one.
	var picture bytes.Buffer
	if thumbnail == nil || png.Encode(&picture, thumbnail) != nil || s.medium().Write(slot+".png", picture.Bytes()) != nil {
		_ = s.medium().Remove(slot + ".png")
	}
	return nil
}

// Load resumes the save in a slot, or its previous copy if it is damaged. It
// changes no file.
func (s Store) Load(slot string, g *runner.Game, persistent *runner.Persistent) (*Loaded, error) {
	if err := CheckSlot(slot); err != nil {
		return nil, err
	}
	loaded, notice, err := readEither(s, slot+".json", func(data []byte) (*Loaded, error) { return Decode(data, g, persistent) })
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no save %s.json in %s", slot, s.Dir)
	case notice != "":
		loaded.Notices = slices.Insert(loaded.Notices, 0, notice)
	}
	return loaded, err
}

// Delete removes a save with its thumbnail and its previous copy.
func (s Store) Delete(slot string) error {
	if err := CheckSlot(slot); err != nil {
		return err
	}
	for _, name := range []string{backup(slot + ".json"), slot + ".png", slot + ".json"} {
		if err := s.medium().Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s could not be deleted: %w", name, assets.Cause(err))
		}
	}
	return nil
}

// Slot is what the load screen shows of a save.
type Slot struct {
	Name string
	Header
	Err error // Why it cannot be read, if so.
}

// Slots lists the saves, in name order.
func (s Store) Slots() []Slot {
	var slots []Slot
	for _, file := range s.medium().Names() {
		if name, ok := strings.CutSuffix(file, ".json"); ok && CheckSlot(name) == nil {
			header, _, err := readEither(s, file, parseHeader)
			slots = append(slots, Slot{name, header, err})
		}
	}
	return slots
}

// Thumbnail returns the PNG of a slot.
func (s Store) Thumbnail(slot string) ([]byte, error) {
	if err := CheckSlot(slot); err != nil {
		return nil, err
	}
	return s.medium().Read(slot + ".png")
}

// Newest returns the readable slot that was saved last, for Continue.
func Newest(slots []Slot) (newest Slot, ok bool) {
	for _, slot := range slots {
		if slot.Err == nil && (!ok || slot.Time.After(newest.Time)) {
			newest, ok = slot, true
		}
	}
	return newest, ok
}

// AutoSlots is how many autosaves are kept.
const AutoSlots = 6

// NextAutosave returns an empty automatic slot, or else the oldest. It leaves alone one
// that cannot be read, which a later version of the game may have written.
func NextAutosave(slots []Slot) (name string, ok bool) {
	var oldest time.Time
	for n := 1; n <= AutoSlots; n++ {
		slot := Slot{Name: "auto-" + strconv.Itoa(n)}
		if i := slices.IndexFunc(slots, func(s Slot) bool { return s.Name == slot.Name }); i >= 0 {
			slot = slots[i]
		}
		if slot.Err == nil && (!ok || slot.Time.Before(oldest)) {
			name, oldest, ok = slot.Name, slot.Time, true
		}
	}
	return name, ok
}
