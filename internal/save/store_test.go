package save

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/novella-vn/novella/internal/runner"
)

func (s Store) path(name string) string { return disk(s.Dir).path(name) }

func newStore(t testing.TB) Store { return Store{Dir: filepath.Join(t.TempDir(), "saves")} }

func (s Store) put(t *testing.T, name, contents string) {
	t.Helper()
	must(t, os.MkdirAll(s.Dir, 0o755))
	must(t, os.WriteFile(s.path(name), []byte(contents), 0o644))
}

// files returns the contents of the store's files by name.
func (s Store) files(t *testing.T) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(s.Dir)
	must(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(s.path(entry.Name()))
		must(t, err)
		files[entry.Name()] = string(data)
	}
	return files
}

func (s Store) saveAt(t *testing.T, slot string, g *runner.Game, line string) {
	t.Helper()
	must(t, s.Save(slot, snapshotOf(t, playTo(t, start(g), line)), nil))
}

func TestSlots(t *testing.T) {
	s, g := newStore(t), define(t, fourLines)
	_, found := Newest(s.Slots())
	same(t, "a newest save with no folder", found, false)
	_, err := s.Load("1-1", g, newPlayer(g))
	mentions(t, err, "there is no save 1-1.json")

	later := snapshotOf(t, playTo(t, start(g), "C"))
	later.Time = noon.Add(time.Minute)
	must(t, s.Save("1-2", later, image.NewRGBA(image.Rect(0, 0, 32, 18))))
	s.saveAt(t, "auto-1", g, "B")
	s.put(t, "1-1.json", "")
	s.put(t, persistentName, "{}")
	var listed []string
	for _, slot := range s.Slots() {
		listed = append(listed, fmt.Sprintf("%s %s %s %v", slot.Name, slot.Label, slot.Line, slot.Err))
	}
	same(t, "slots", listed, []string{"1-1   1-1.json cannot be read: it is empty", "1-2 start C <nil>", "auto-1 start B <nil>"})
	newest, _ := Newest(s.Slots())
	same(t, "newest", newest.Name, "1-2")

	data, err := s.Thumbnail("1-2")
	must(t, err)
	picture, err := png.DecodeConfig(bytes.NewReader(data))
	must(t, err)
	same(t, "the thumbnail's width", picture.Width, 32)
	s.saveAt(t, "1-2", g, "D")
	_, err = s.Thumbnail("1-2")
	same(t, "the old thumbnail is gone", errors.Is(err, os.ErrNotExist), true)

	must(t, s.Delete("1-2"))
	same(t, "files", sortedKeys(s.files(t)), []string{"1-1.json", "auto-1.json", persistentName})
}

func TestSlotNames(t *testing.T) {
	s, g := newStore(t), define(t, fourLines)
	for _, slot := range []string{"", "../1", `a\b`, "a.b", "Persistent", "NUL", strings.Repeat("a", 61)} {
		mentions(t, s.Save(slot, snapshotOf(t, start(g)), nil), "cannot name a save")
		mentions(t, s.Delete(slot), "cannot name a save")
	}
	must(t, CheckSlot("第1章-3"))
}

func TestUsualDir(t *testing.T) {
	for id, want := range map[string]string{"The Question": "the-question", "../..": "game", "a/b: 川": "a-b-川", "Aux": "aux-game", "Cafe\u0301": "café"} {
		same(t, id, FolderName(id), want)
	}
	if runtime.GOOS != "linux" {
		return
	}
	t.Setenv("HOME", "/home/ash")
	for data, want := range map[string]string{"": "/home/ash/.local/share", "relative": "/home/ash/.local/share", "/data": "/data"} {
		t.Setenv("XDG_DATA_HOME", data)
		dir, err := UsualDir("Ferry")
		must(t, err)
		same(t, "the folder", dir, want+"/Novella/ferry")
	}
}

// damages are ways in which a good file goes bad, with the reason to be given.
var damages = []struct {
	name, reason string
	do           func(good string) string
}{
	{"empty", "it is empty", func(string) string { return "" }},
	{"truncated", "cut short", func(good string) string { return good[:len(good)/2] }},
	{"zeroed", "not JSON", func(good string) string { return strings.Repeat("\x00", len(good)) }},
	{"a zip archive", "not JSON", func(string) string { return "PK\x03\x04\x14\x00\xff" }},
	{"foreign JSON", `not a "novella`, func(string) string { return `{"format": 7, "level": 3}` }},
	{"a list", `not a "novella`, func(string) string { return `[1]` }},
	{"a wrong type", "damaged", func(good string) string {
		return strings.NewReplacer(`"checkpoints":[`, `"checkpoints":[7,`, `"lines":[`, `"lines":[7,`).Replace(good)
	}},
}

func TestDamagedSaves(t *testing.T) {
	g := define(t, fourLines)
	for _, damage := range damages {
		t.Run(damage.name, func(t *testing.T) {
			s := newStore(t)
			s.saveAt(t, "1-1", g, "B")
			s.saveAt(t, "1-1", g, "C")
			bad := damage.do(s.files(t)["1-1.json"])
			s.put(t, "1-1.json", bad)
			s.put(t, "1-2.json", bad)
			before := s.files(t)

			loaded, err := s.Load("1-1", g, newPlayer(g))
			must(t, err)
			same(t, "the previous copy", showing(loaded.Runner), "B")
			mentions(t, loaded.Notices, "1-1.json", damage.reason, "previous copy")
			_, err = s.Load("1-2", g, newPlayer(g))
			mentions(t, err, "1-2.json", damage.reason)
			same(t, "files after loading", s.files(t), before)

			s.saveAt(t, "1-1", g, "D")
			same(t, "the damaged file", s.files(t)["1-1.json.unreadable-1"], bad)
			same(t, "the previous copy", s.files(t)["1-1.json.bak"], before["1-1.json.bak"])
		})
	}
}

func TestDamageInsideACheckpoint(t *testing.T) {
	g := ferry(t)
	for _, edit := range [][2]string{
		{`"at":9`, `"at":99`}, {`"from":4`, `"from":-1`}, {`"character":1`, `"character":5`},
		{`"bag":{"list":`, `"bag":{"list":7`}, {`"verb":"play"`, `"verb":"hum"`}, {`"layers":[`, `"layers":[1,`},
	} {
		s := newStore(t)
		s.put(t, "1-1.json", strings.Replace(string(fixture(t, "1-1.json")), edit[0], edit[1], 1))
		_, err := s.Load("1-1", g, newPlayer(g))
		mentions(t, err, "1-1.json", "damaged: checkpoint")
	}
}

func TestANewerSaveIsRefusedAndKept(t *testing.T) {
	s, g := newStore(t), define(t, fourLines)
	s.saveAt(t, "auto-1", g, "B")
	s.saveAt(t, "auto-1", g, "C")
	const newer = `{"kind": "novella save", "format": 2, "time": {"any": "shape"}}`
	s.put(t, "auto-1.json", newer)
	_, err := s.Load("auto-1", g, newPlayer(g))
	mentions(t, err, "auto-1.json", "newer version", "format 2")
	mentions(t, s.Slots()[0].Err, "newer version")
	s.saveAt(t, "auto-1", g, "D")
	same(t, "the newer save", s.files(t)["auto-1.json.unreadable-1"], newer)
}

func TestASaveWithNoPlaceIsRefusedAndKept(t *testing.T) {
	s := newStore(t)
	s.saveAt(t, "1-1", define(t, fourLines), "A")
	s.saveAt(t, "1-1", define(t, "define config.id = 'cave'\nlabel start:\n    jump deep\nlabel deep:\n    \"Dark.\"\n"), "Dark.")
	before, g := s.files(t), define(t, fourLines)
	_, err := s.Load("1-1", g, newPlayer(g))
	mentions(t, err, "1-1.json cannot be loaded", `label "deep"`, `another game, "cave"`)
	same(t, "files", s.files(t), before)
}

func TestASaveAsEditorsWriteIt(t *testing.T) {
	g, text := ferry(t), strings.ReplaceAll(string(fixture(t, "1-1.json")), `,"checkpoints"`, ",\r\n\t\"note\": 1,\r\n\t\"checkpoints\"")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	must(t, err)
	want := describe(t, load(t, fixture(t, "1-1.json"), g).Runner)
	for _, variant := range []string{text, "\uFEFF" + text, wide} {
		same(t, "the state", describe(t, load(t, []byte(variant), g).Runner), want)
	}
}

func TestOldTemporaryFilesAreSwept(t *testing.T) {
	s := newStore(t)
	for _, name := range []string{".writing-1", ".writing-2", "1-1.json"} {
		s.put(t, name, "")
	}
	for _, name := range []string{".writing-1", "1-1.json"} {
		must(t, os.Chtimes(s.path(name), time.Time{}, time.Now().Add(-2*time.Hour)))
	}
	s.Keep()
	same(t, "files", sortedKeys(s.files(t)), []string{".writing-2", "1-1.json"})
}
