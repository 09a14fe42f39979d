package game_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/novella-vn/novella/internal/game"
)

func TestReopeningParsesOnlyWhatChanged(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	write("a.novella", "label start:\n    jump pier\n")
	write("b.novella", "label pier:\n    \"One.\"\n")
	open := game.Reopener(dir)
	first, _ := open()

	write("b.novella", "label pier:\n    \"Two.\n")
	if g, faults := open(); g != nil || !faults.HasErrors() {
		t.Fatalf("an open string gave no error: %v", faults)
	}
	write("b.novella", "label pier:\n    \"Two.\"\nlabel quay:\n    pass\n")
	second, faults := open()
	if second == nil || !second.HasLabel("quay") || first.HasLabel("quay") {
		t.Fatalf("the edit is not in the second game alone: %v", faults)
	}
	if first.Story.Labels["start"] != second.Story.Labels["start"] {
		t.Error("the unchanged script was parsed again")
	}
}
