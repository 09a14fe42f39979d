package player

import (
	"errors"
	"image"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/save"
)

const (
	autosaveGap    = 30 * time.Second
	longestUnsaved = 5 * time.Minute
	flushGap       = 3 * time.Second
	thumbnailWidth = 384
)

// files is the player's dealings with the store.
type files struct {
	store  save.Store
	keeper *save.Keeper // Nil, as is writer, when nothing is stored.
	writer *save.Writer

	slots      map[string]save.Slot
	page       string
	thumbnails map[string]display.Bitmap
	serial     uint64 // Of the last thumbnail read.

	waiting     []*pendingSave
	successes   map[string]string // What to say when a slot has been written.
	nextFlush   time.Duration
	nextAuto    time.Duration
	unsaved     time.Duration // Of play, since the last save or load.
	autoFailing bool          // The player has been told, and need not be at every menu.

	wantsShot bool
	shooting  sync.WaitGroup
	shots     chan string // How each screenshot came out.
}

// pendingSave is a save that waits one step for its thumbnail.
type pendingSave struct {
	slot      string
	snapshot  *save.Snapshot
	asked     bool
	thumbnail image.Image
}

// open reads the persistent data, and returns what the player should know about it.
func (f *files) open(store save.Store) (persistent *runner.Persistent, notice string) {
	f.store, f.page = store, firstPage
	if store.Dir == "" {
		return runner.NewPersistent(), ""
	}
	f.successes, f.shots = map[string]string{}, make(chan string, mostNotes)
	f.writer = save.NewWriter(store)
	f.keeper, notice = store.Keep()
	return f.keeper.Data, notice
}

// listSlots reads the saves again, since another copy of the game may have written some.
func (p *Player) listSlots() {
	f := &p.files
	if f.store.Dir == "" {
		return
	}
	p.startWriting()
	if f.writer != nil {
		f.writer.Wait()
	}
	f.slots, f.thumbnails = map[string]save.Slot{}, map[string]display.Bitmap{}
	for _, slot := range f.store.Slots() {
		f.slots[slot.Name] = slot
	}
	p.stale = true
}

// newest returns the slot that Continue loads, or "".
func (f *files) newest() (name string) {
	for _, slot := range f.slots {
		if slot.Err == nil && (name == "" || slot.Time.After(f.slots[name].Time)) {
			name = slot.Name
		}
	}
	return name
}

// saveTo starts a save, and reports whether the game can be saved here.
func (p *Player) saveTo(slot string) bool {
	f := &p.files
	if f.writer == nil || p.phase != playing {
		return false
	}
	snapshot, err := save.Take(p.runner, time.Now(), p.played)
	if err != nil {
		return false
	}
	snapshot.Places = p.options.Speaker.Places()
	f.waiting = append(f.waiting, &pendingSave{slot: slot, snapshot: snapshot})
	f.slots[slot], f.unsaved = save.Slot{Name: slot, Header: snapshot.Header}, 0
	f.writer.Flush(f.keeper)
	return true
}

// saveAndSay is a save that the player asked for.
func (p *Player) saveAndSay(slot, success string) {
	if p.saveTo(slot) {
		p.files.successes[slot] = success
	} else {
		p.notify("The game cannot be saved here.")
	}
}

func (p *Player) autosave() {
	if !p.game.Config.Autosave {
		return
	}
	if slot, ok := save.NextAutosave(slices.Collect(maps.Values(p.files.slots))); ok && p.saveTo(slot) {
		p.files.nextAuto = p.now + autosaveGap
	}
}

// Rescue is deferred round a step, so that a crash costs the player no progress.
func (p *Player) Rescue() {
	if cause := recover(); cause != nil {
		defer panic(cause) // Whether or not saving is still possible.
		p.autosave()
		_ = p.finishFiles() // The crash is what matters to report.
	}
}

func (p *Player) autosaveAtMenu() {
	if p.now >= p.files.nextAuto {
		p.autosave()
	}
}

// autosaveIfOverdue bounds what a power cut can cost in a story with few menus.
func (p *Player) autosaveIfOverdue() {
	if p.files.unsaved >= longestUnsaved && !p.pace.fast {
		p.autosave()
	}
}

func (p *Player) load(slot string) {
	f := &p.files
	if f.writer == nil {
		return
	}
	p.startWriting()
	f.writer.Wait()
	loaded, err := f.store.Load(slot, p.game, p.persistent)
	if err != nil {
		p.inform(sentence(err.Error()))
		return
	}
	p.change(p.game.Config.MenuTransition)
	p.played = time.Duration(loaded.Header.PlayTime * float64(time.Second))
	f.nextAuto = p.now + autosaveGap
	p.recording = recording{}
	p.options.Speaker.Resume(loaded.Runner.State().Sound, loaded.Places)
	p.enter(playing, loaded.Runner)
	p.wait.whole = true
	if len(loaded.Notices) > 0 {
		p.inform(strings.Join(loaded.Notices, "\n"))
	}
}

// sentence makes an error's text fit to show a player.
func sentence(s string) string {
	// The name of a file keeps its case.
	if first, _, _ := strings.Cut(s, " "); first != "" && strings.Trim(first, "abcdefghijklmnopqrstuvwxyz") == "" && !strings.Contains(first, ".") {
		s = strings.ToUpper(s[:1]) + s[1:]
	}
	return strings.TrimSuffix(s, ".") + "."
}

// captures asks for the pictures that this step's saves and screenshot need.
func (p *Player) captures() []display.Capture {
	var captures []display.Capture
	size := p.look.size
	for _, pending := range p.files.waiting {
		if !pending.asked && p.picture.scene != nil {
			captures = append(captures, display.Capture{
				Root: p.picture.scene, Width: thumbnailWidth, Height: max(int(thumbnailWidth*size.H/size.W), 1),
				Done: func(pixels *image.RGBA) { pending.thumbnail = pixels },
			})
		}
		pending.asked = true
	}
	if p.files.wantsShot {
		p.files.wantsShot = false
		captures = append(captures, display.Capture{Root: p.picture.root, Width: int(size.W), Height: int(size.H), Done: p.takeShot})
	}
	return captures
}

func (p *Player) startWriting() {
	f := &p.files
	for _, pending := range f.waiting {
		f.writer.Save(pending.slot, pending.snapshot, pending.thumbnail)
	}
	f.waiting = nil
}

// tendFiles hands work to the writer, and tells the player how the last came out.
func (p *Player) tendFiles() {
	f := &p.files
	if f.writer == nil {
		return
	}
	if n := len(f.waiting); n > 0 && f.waiting[n-1].asked {
		p.startWriting()
	}
	if p.now >= f.nextFlush {
		f.nextFlush = p.now + flushGap
		f.writer.Flush(f.keeper)
	}
	for _, result := range f.writer.Results() {
		p.reportResult(result)
	}
	select {
	case message := <-f.shots:
		p.notify(markup.Escape(message))
	default:
	}
}

func (p *Player) reportResult(result save.Result) {
	f := &p.files
	success, asked := f.successes[result.Slot]
	delete(f.successes, result.Slot)
	delete(f.thumbnails, result.Slot)
	p.stale = true
	if result.Err == nil {
		if success != "" {
			p.notify(success)
		}
		f.autoFailing = f.autoFailing && result.Slot == ""
		return
	}
	p.options.Warn(result.Err.Error())
	p.listSlots()
	if message := sentence(result.Err.Error()); asked || result.Deleted {
		p.inform(message)
	} else if !f.autoFailing {
		f.autoFailing = true
		p.notify(markup.Escape(message))
	}
}

func (p *Player) finishFiles() error {
	f := &p.files
	if f.writer == nil {
		return nil
	}
	p.startWriting()
	f.writer.Flush(f.keeper)
	f.writer.Wait()
	f.shooting.Wait()
	var failures []error
	for _, result := range f.writer.Results() {
		failures = append(failures, result.Err)
	}
	return errors.Join(failures...)
}
