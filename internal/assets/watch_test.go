package assets

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyTheGamesOwnFilesCountAsChanges(t *testing.T) {
	dir := t.TempDir()
	saves := filepath.Join(dir, "my saves")
	for name, counts := range map[string]bool{
		"script.novella": true, "images/bg.png": true, "my saves/1-1.json": false, ".git/index": false, ".script.novella.swp": false,
	} {
		before, path := fingerprint(dir, saves), filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte("new"), 0o600); err != nil {
			t.Fatal(err)
		}
		if changed := fingerprint(dir, saves) != before; changed != counts {
			t.Errorf("%s counts as a change: %v", name, changed)
		}
	}
}
