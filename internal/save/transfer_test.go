package save

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"io/fs"
	"maps"
	"strings"
	"testing"
)

// memory is a Folder such as a browser has.
type memory map[string][]byte

func (m memory) Names() []string                      { return sortedKeys(m) }
func (m memory) Write(name string, data []byte) error { m[name] = data; return nil }
func (m memory) Remove(name string) error             { delete(m, name); return nil }

func (m memory) Read(name string) ([]byte, error) {
	if data, ok := m[name]; ok {
		return data, nil
	}
	return nil, fs.ErrNotExist
}

func spare(n int) string { return fmt.Sprint("1-", n+1) }

func importInto(t *testing.T, k *Keeper, id string, files map[string][]byte) string {
	t.Helper()
	report, err := k.Import(files, id, spare)
	must(t, err)
	return strings.Join(report, "\n")
}

func TestAFolderKeepsWhatItCannotRead(t *testing.T) {
	folder, g := memory{"1-1.json": []byte("{")}, define(t, fourLines)
	s := Store{Dir: "memory", Folder: folder}
	s.saveAt(t, "1-1", g, "A")
	s.saveAt(t, "1-1", g, "B")
	same(t, "the files", strings.Join(folder.Names(), " "), "1-1.json 1-1.json.bak 1-1.json.unreadable-1")
	must(t, s.Delete("1-1"))
	same(t, "what is left", fmt.Sprintf("%s", folder), "map[1-1.json.unreadable-1:{]")
}

func TestImportingLosesNoSave(t *testing.T) {
	from, g := newStore(t), define(t, fourLines)
	_, err := from.Export()
	mentions(t, err, "none yet")
	from.saveAt(t, "1-1", g, "A")
	must(t, from.Save("1-1", snapshotOf(t, playTo(t, start(g), "C")), image.NewRGBA(image.Rect(0, 0, 4, 4))))
	from.saveAt(t, "quick-1", g, "D")
	archive, err := from.Export()
	must(t, err)

	folder := memory{}
	to := Store{Dir: "memory", Folder: folder}
	to.saveAt(t, "1-1", g, "B")
	k, _ := to.Keep()
	given := map[string][]byte{"saves.zip": archive, "cut.json": []byte(`{"kind":`)}
	same(t, "the report", importInto(t, k, g.Config.ID, given),
		"1-1.json is now in slot 1-2.\ncut.json was not imported: it is cut short or is not JSON.\nquick-1.json is now in slot quick-1.")
	same(t, "the files", strings.Join(folder.Names(), " "), "1-1.json 1-2.json 1-2.png quick-1.json")
	for slot, line := range map[string]string{"1-1": "B", "1-2": "C"} {
		loaded, err := to.Load(slot, g, newPlayer(g))
		must(t, err)
		same(t, slot, loaded.Header.Line, line)
	}

	before := maps.Clone(folder)
	for id, want := range map[string]string{g.Config.ID: "is here already, in slot 1-2", "other": "a save of another game"} {
		if report := importInto(t, k, id, given); !strings.Contains(report, want) || !maps.EqualFunc(before, folder, bytes.Equal) {
			t.Errorf("importing again gave %v and\n%s", folder.Names(), report)
		}
	}
}

func TestImportedProgressIsAdded(t *testing.T) {
	const script = `default persistent.endings = []
default persistent.best = 0
default persistent.sailed = False
default persistent.stayed = False
label start:
    "[persistent.endings] [persistent.best] [persistent.sailed] [persistent.stayed]"
    return
label sail:
    $ persistent.endings.append("sea")
    $ persistent.best, persistent.sailed = 9, True
    return
label stay:
    $ persistent.endings.append("home")
    $ persistent.best, persistent.stayed = 4, True
    return
`
	from := newStore(t)
	from.open(t, script).play(t, "sail")
	archive, err := from.Export()
	must(t, err)
	to := newStore(t)
	here := to.open(t, script)
	here.play(t, "stay")
	importInto(t, here.Keeper, here.game.Config.ID, map[string][]byte{"saves.zip": archive})
	must(t, here.Flush()())
	same(t, "progress", to.open(t, script).play(t, "start"), "['home', 'sea'] 9 True True")
}

func TestImportsThatAreRefused(t *testing.T) {
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "1-1.json", Method: zip.Deflate, UncompressedSize64: MaxImport + 1})
	must(t, err)
	must(t, archive.Close())
	k, _ := newStore(t).Keep()
	for data, want := range map[string]string{bomb.String(): "inflates to more than", "PK, cut short": "cannot be read", "a letter": "no saves among"} {
		_, err := k.Import(map[string][]byte{"saves.zip": []byte(data)}, "game", spare)
		mentions(t, err, want)
	}
}
