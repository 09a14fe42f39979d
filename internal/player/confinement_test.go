package player

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/novella-vn/novella/internal/input"
)

func TestNoActionTakesASlotOutsideTheSaveFolder(t *testing.T) {
	const script = `
screen slots():
    key "K_F2" action [FileSave("../other/new", slot=True, confirm=False), FileSave(1, page="../other/new", confirm=False)]
    key "K_F3" action [FileLoad("../other/quick-1", slot=True, confirm=False), FileLoad(1, page="../other/quick", confirm=False)]
    key "K_F4" action [FileDelete("../other/quick-1", slot=True, confirm=False), FileDelete(1, page="../other/quick", confirm=False)]
    key "K_F6" action FileSave("own", slot=True, confirm=False)
label start:
    show screen slots
    "One."
    "Two."
`
	top := t.TempDir()
	own, other := filepath.Join(top, "own"), filepath.Join(top, "other")
	neighbour := begin(t, script, savesIn(other))
	neighbour.keys("f5")
	neighbour.flush()

	r := begin(t, script, savesIn(own))
	r.keys(input.Space, "f2", "f3", "f4", "f6")
	r.flush()
	r.wantLine("Two.")
	for file, want := range map[string]bool{"own/own.json": true, "other/quick-1.json": true, "other/new.json": false, "other/new-1.json": false} {
		if _, err := os.Stat(filepath.Join(top, file)); (err == nil) != want {
			t.Errorf("%s should be there: %v, but the error is %v", file, want, err)
		}
	}
}
