package player

import (
	"fmt"
	"strconv"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/markup"
	pictures "github.com/novella-vn/novella/internal/media/picture"
	"github.com/novella-vn/novella/internal/save"
	"github.com/novella-vn/novella/internal/value"
)

const (
	autoPage  = "auto"
	quickPage = "quick"
	firstPage = "1"
	quickSlot = quickPage + "-1"

	slotsOnPage = save.AutoSlots
	pagesInRow  = 9
	// longestSummary is the characters of its line that a slot shows.
	longestSummary = 54
)

// pageOf returns a page, or a slot's number, as it stands in the name of a slot.
func pageOf(v value.Value) string { return (*value.Heap)(nil).Str(orNone(v)) }

// slotOf returns the slot that a file action names.
func (f *files) slotOf(a *value.Record) string {
	if a.Flag("slot", false) {
		return pageOf(a.Get("name"))
	}
	page := f.page
	if v := orNone(a.Get("page")); v != value.None {
		page = pageOf(v)
	}
	return page + "-" + pageOf(a.Get("name"))
}

// neighbour returns the page a step from the one on show, or "". The automatic
// and quick pages come before the first.
func (f *files) neighbour(step int) string {
	n, err := strconv.Atoi(f.page)
	if err != nil {
		n = map[string]int{autoPage: -1, quickPage: 0}[f.page]
	}
	if n += step; n >= 1 {
		return strconv.Itoa(n)
	}
	return map[int]string{-1: autoPage, 0: quickPage}[n]
}

// fileKind returns the kind of an action. FileAction loads on the Load page and
// saves anywhere else.
func (p *Player) fileKind(a *value.Record) string {
	switch page := p.overlays.page; {
	case a.Kind != "FileAction":
		return a.Kind
	case page != nil && page.name == "load":
		return "FileLoad"
	default:
		return "FileSave"
	}
}

// fileActionPossible is true of any action that is not about files.
func (p *Player) fileActionPossible(a *value.Record) bool {
	f := &p.files
	switch p.fileKind(a) {
	case "Continue":
		return f.newest() != ""
	case "QuickSave":
		return p.phase == playing
	case "QuickLoad":
		return f.slots[quickSlot].Name != ""
	case "FileSave":
		return p.phase == playing && save.CheckSlot(f.slotOf(a)) == nil && (f.page != autoPage || a.Get("page") != nil)
	case "FileLoad", "FileDelete":
		return f.slots[f.slotOf(a)].Name != ""
	case "FilePagePrevious":
		return f.neighbour(-1) != ""
	default:
		return true
	}
}

func (p *Player) fileAction(a *value.Record) {
	f := &p.files
	if !p.fileActionPossible(a) {
		if a.Kind == "QuickLoad" {
			p.notify("There is no quick save.")
		}
		return
	}
	p.stale = true
	confirm := a.Flag("confirm", true)
	load := func(slot string) {
		p.confirmIf(confirm && p.phase == playing, "Load this save?\nUnsaved progress will be lost.", func() { p.load(slot) })
	}
	switch slot := f.slotOf(a); p.fileKind(a) {
	case "Continue":
		load(f.newest())
	case "FileLoad":
		load(slot)
	case "QuickLoad":
		confirm = a.Flag("confirm", false)
		load(quickSlot)
	case "QuickSave":
		p.confirmIf(f.slots[quickSlot].Err != nil, "The quick save cannot be read.\nSave over it?", func() {
			p.saveAndSay(quickSlot, a.Text("message", "Quick save made."))
		})
	case "FileSave":
		taken := f.slots[slot]
		p.confirmIf(confirm && taken.Name != "" || taken.Err != nil, "Save over this slot?", func() { p.saveAndSay(slot, "") })
	case "FileDelete":
		p.confirmIf(confirm, "Delete this save?", func() {
			delete(f.slots, slot)
			p.startWriting()
			f.writer.Delete(slot)
		})
	case "FilePage":
		f.page = pageOf(a.Get("page"))
	case "FilePageNext":
		f.page = f.neighbour(1)
	case "FilePagePrevious":
		f.page = f.neighbour(-1)
	}
}

// fileData returns what the Save or the Load page shows.
func (p *Player) fileData(saving bool) []value.Field {
	f := &p.files
	kind := "FileLoad"
	if saving {
		kind = "FileSave"
	}
	var slots, pages value.Tuple
	for n := value.Int(1); n <= slotsOnPage; n++ {
		action := record(kind, field("name", n))
		slot := f.slots[f.slotOf(action)]
		when, line := p.describe(slot)
		var picture value.Value = value.None
		if _, ok := p.thumbnail(value.Str(slot.Name)); ok {
			picture = record("Bitmap", field("key", value.Str(slot.Name)))
		}
		slots = append(slots, record("Slot", field("number", n), field("time", value.Str(when)),
			field("line", value.Str(markup.Escape(line))), field("picture", picture),
			field("label", value.Str(markup.Escape(slot.Label))), field("version", value.Str(markup.Escape(slot.Version))),
			field("newest", value.Bool(slot.Name != "" && slot.Name == f.newest())),
			field("action", action), field("delete", record("FileDelete", field("name", n)))))
	}
	current, _ := strconv.Atoi(f.page)
	for n := range pagesInRow {
		pages = append(pages, value.Int(max(current-pagesInRow, 0)+n+1))
	}
	return []value.Field{field("slots", slots), field("page", value.Str(f.page)), field("pages", pages)}
}

// describe returns the two captions of a slot, which are empty if it is.
func (p *Player) describe(slot save.Slot) (when, line string) {
	switch {
	case slot.Name == "":
		return "", ""
	case slot.Err != nil:
		return p.game.Translate("Cannot be read"), p.game.Translate("Load it to see why.")
	}
	dateLayout := "2 Jan 2006, 15:04"
	if p.game.Language != "" {
		dateLayout = "2006-01-02 15:04" // It has no words.
	}
	played := time.Duration(slot.PlayTime * float64(time.Second))
	when = fmt.Sprintf("%s · %dh%02d", slot.Time.Local().Format(dateLayout), int(played.Hours()), int(played.Minutes())%60)
	if runes := []rune(slot.Line); len(runes) > longestSummary {
		return when, string(runes[:longestSummary-1]) + "…"
	}
	return when, slot.Line
}

// thumbnail returns the picture of a slot, by its name.
func (p *Player) thumbnail(key value.Value) (display.Bitmap, bool) {
	f := &p.files
	name, _ := key.(value.Str)
	bitmap, known := f.thumbnails[string(name)]
	if !known && f.slots[string(name)].Name != "" {
		if data, err := f.store.Thumbnail(string(name)); err == nil {
			f.serial++
			bitmap.Key, bitmap.Serial = key, f.serial
			bitmap.Pixels, _ = pictures.Decode(data) // A save loads as well without one.
		}
		f.thumbnails[string(name)] = bitmap
	}
	return bitmap, bitmap.Pixels != nil
}
