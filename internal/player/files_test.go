package player

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/sound"
)

func TestSavingAndLoading(t *testing.T) {
	const script = `
default loads = 0
label start:
    play music "tune.ogg"
    "One."
    "Two, after [loads]."
    stop music
    "Three."
label after_load:
    $ loads += 1
    return
`
	dir := t.TempDir()
	r := begin(t, script, savesIn(dir))
	r.keys(input.Space)
	r.pass(3 * time.Second)
	r.keys("f5")
	if r.flush(); r.Status().Note != "Quick save made." {
		t.Errorf("the note is %q", r.Status().Note)
	}
	r.keys(input.Space, "f9")
	r.wantLine("Two, after 1.")
	if err := r.Close(); err != nil {
		t.Fatal(err)
	}

	r = open(t, script, savesIn(dir))
	r.keys(input.Enter) // Continue has the focus.
	r.wantLine("Two, after 1.")
	if file, _ := r.heard.plan.Playing("music"); file != "tune.ogg" || r.played < 3*time.Second {
		t.Errorf("the music is %q and the play time %v", file, r.played)
	}
	r.keys(input.PageUp)
	r.wantLine("One.")
	r.keys(input.PageDown)
	r.wantLine("Two, after 1.")
}

func TestASaveKeepsItsLabelItsVersionAndItsPlaceInTheMusic(t *testing.T) {
	const script = "label start:\nlabel the_quay:\n    play music 'tune.ogg'\n    'One.'\n"
	dir, place := t.TempDir(), sound.Place{Clip: "tune.ogg", At: 7 * time.Second}
	r := begin(t, "define config.version = '1.2'\n"+script, savesIn(dir))
	r.heard.places = map[string]sound.Place{"music": place}
	r.press("Save")
	r.press("Slot 1")
	r.flush()

	r = open(t, "define config.version = '2.0'\n"+script, savesIn(dir))
	r.press("Load")
	if !slices.ContainsFunc(r.texts(), func(shown screen.Text) bool { return shown.Source == "the quay · 1.2" }) {
		t.Error("the slot does not show its label and version")
	}
	r.press("Slot 1")
	if r.wantLine("One."); r.heard.places["music"] != place {
		t.Errorf("the music resumes from %v", r.heard.places)
	}
}

func TestAutosaves(t *testing.T) {
	r := begin(t, "label start:\n    menu:\n        \"Again\":\n            jump start\n")
	count := func(want int) {
		t.Helper()
		if r.flush(); len(r.files.store.Slots()) != want {
			t.Fatalf("%d saves, want %d", len(r.files.store.Slots()), want)
		}
	}
	r.keys("1", "1")
	count(1)
	r.pass(autosaveGap)
	r.keys("1")
	count(2)
	for range slotsOnPage {
		r.keys(input.Escape)
		r.press("Main Menu")
		r.press("Yes")
		r.press("Continue")
	}
	count(slotsOnPage)
}

func TestAStoryWithNoMenusSavesItself(t *testing.T) {
	dir, script := t.TempDir(), "label start:\n    'One.'\n    'Two.'\n    'Three.'\n    'Four.'\n"
	r := begin(t, script, savesIn(dir))
	for _, reading := range []time.Duration{longestUnsaved - time.Minute, time.Minute, time.Minute} {
		r.pass(reading)
		r.keys(input.Enter)
	}
	if r.flush(); len(r.files.store.Slots()) != 1 {
		t.Errorf("%d saves, want 1", len(r.files.store.Slots()))
	}
	next := open(t, script, savesIn(dir)) // The first was never closed.
	next.press("Continue")
	next.wantLine("Three.")
}

func TestAnUnreadableSaveIsRefusedByNameAndKept(t *testing.T) {
	dir := t.TempDir()
	const foreign = `{"notes": "mine"}`
	for _, name := range []string{"auto-1.json", "quick-1.json", "persistent.json"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(foreign), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	r := open(t, threeLines, savesIn(dir))
	if !strings.Contains(r.message(), "persistent.json") {
		t.Errorf("the player is told %q", r.message())
	}
	r.press("OK")
	r.press("Start")
	if r.keys("f9"); !strings.Contains(r.message(), "quick-1") {
		t.Errorf("the player is told %q", r.message())
	}
	r.press("OK")
	r.keys("f5")
	r.press("No")
	r.Quit()
	r.send()
	r.flush()
	for _, name := range []string{"auto-1.json", "quick-1.json"} {
		if data, _ := os.ReadFile(filepath.Join(dir, name)); string(data) != foreign {
			t.Errorf("%s was overwritten", name)
		}
	}
	if _, err := r.files.store.Thumbnail("auto-2"); err != nil || r.files.slots["auto-2"].Line != "One." {
		t.Errorf("slots: %v; thumbnail: %v", r.files.slots, err)
	}
}

func TestAFolderThatCannotBeWrittenIsReportedAndPlayGoesOn(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	r := open(t, "define config.text_speed = 0\n"+threeLines, savesIn(filepath.Join(file, "saves")))
	if r.offers("OK") {
		r.press("OK")
	}
	r.press("Start")
	r.keys("f5")
	if r.flush(); !strings.Contains(r.message(), "quick-1") || r.Status().Note == "Quick save made." {
		t.Errorf("the player is told %q and %q", r.message(), r.Status().Note)
	}
	r.press("OK")
	r.keys(input.Space)
	if r.wantLine("Two."); r.offers("Q.Load") {
		t.Error("the save that failed is offered")
	}
}

func TestThePlayerIsToldOfAnApproximatePlace(t *testing.T) {
	dir := t.TempDir()
	r := begin(t, threeLines, savesIn(dir))
	r.keys(input.Space, "f5")
	r.flush()
	r = open(t, strings.Replace(threeLines, "    \"Two.\"\n", "", 1), savesIn(dir))
	if r.press("Continue"); r.message() == "" {
		t.Errorf("the game resumed silently at %q", r.line())
	}
}

func TestPages(t *testing.T) {
	r := begin(t, threeLines)
	r.keys(input.Escape)
	var pages []string
	for r.offers("Previous page") {
		r.press("Previous page")
		pages = append(pages, r.files.page)
	}
	if r.offers("Slot 1") {
		t.Error("an automatic slot can be saved to")
	}
	for range 11 {
		r.press("Next page")
	}
	if got := strings.Join(append(pages, r.files.page), " "); got != "quick auto 10" || !r.offers("Page 10") {
		t.Errorf("the pages were %s", got)
	}
}

func TestScreenshotsAreNumbered(t *testing.T) {
	r := begin(t, threeLines)
	r.keys("s", "s")
	r.files.shooting.Wait()
	r.send()
	shots, _ := filepath.Glob(filepath.Join(r.files.store.Dir, "screenshots", "screenshot-000[12].png"))
	if len(shots) != 2 || !strings.Contains(r.Status().Note, "screenshot-000") {
		t.Errorf("files %q, note %q", shots, r.Status().Note)
	}
}

func TestACrashLeavesAnAutosave(t *testing.T) {
	dir, script := t.TempDir(), "label start:\n    \"One.\"\n    \"Two.\"\n"
	r := begin(t, script, savesIn(dir))
	r.keys(input.Enter)
	func() {
		defer func() {
			if cause := recover(); cause != "fault" {
				t.Errorf("the crash came out as %v", cause)
			}
		}()
		defer r.Rescue()
		panic("fault")
	}()
	next := open(t, script, savesIn(dir))
	next.press("Continue")
	next.wantLine("Two.")
}
