package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// expect runs a command line, and checks its status and a part of what it prints.
func expect(t *testing.T, line string, status int, want string) {
	t.Helper()
	if got := invoke(line, ""); got.status != status || !strings.Contains(got.stdout+got.stderr, want) {
		t.Fatalf("%s: got %+v, want status %d and %q", line, got, status, want)
	}
}

func TestAPackageIsASourceAndAGame(t *testing.T) {
	inFolderWith(t, map[string]string{
		"art/images/bg pier.png": "", "art/images/spare.png": "", "art/pier.psd": "",
		"art/tide.novella":           "label tide:\n  'Tide is out.'\n",
		"art/tl/french/tide.novella": "translate french strings:\n    old 'Row'\n    new 'Ramer'\n",
		"g/a.novella":                "label start:\n    scene bg pier\n    call tide\n    menu:\n        'Row':\n            return\n",
	})
	expect(t, "pack art --out g/art.nvz", 0, "Leaving out pier.psd")
	first, _ := os.ReadFile("g/art.nvz")
	if err := os.Chtimes("art/tide.novella", time.Time{}, time.Unix(1, 0)); err != nil {
		t.Fatal(err)
	}
	expect(t, "pack art --out g/art.nvz", 0, "4 files")
	if again, _ := os.ReadFile("g/art.nvz"); !bytes.Equal(first, again) {
		t.Error("the same files gave other bytes")
	}
	expect(t, "trace g", 0, `"text":"Tide is out.","images":["bg pier"]`)
	expect(t, "trace g --language french", 0, "Ramer")
	expect(t, "fmt g --check", 0, "")
	expect(t, "translate g --language french", 0, filepath.FromSlash("g/tl/french/art.nvz/tide.novella"))
	expect(t, "trace g --language french", 0, "Ramer")
	if got := invoke("lint g --json", ""); got.status != 0 || strings.Contains(got.stdout, "unknown-image") || strings.Contains(got.stdout, "unused-file") {
		t.Errorf("lint gave %+v", got)
	}
	expect(t, "pack g --out new/whole.nvz", 0, "files")
	expect(t, "trace new/whole.nvz --language french", 0, "Ramer")

	if err := os.WriteFile("art/tide.novella", []byte("label tide\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	expect(t, "pack art --out g/art.nvz", statusFault, "tide.novella:1:")
	if kept, _ := os.ReadFile("g/art.nvz"); !bytes.Equal(first, kept) {
		t.Error("a failure changed the package")
	}
}

func TestPackRefusals(t *testing.T) {
	inFolderWith(t, map[string]string{"art/a.png": "", "built/index.xml": "", "built/a.png": "", "empty/.keep": "", "folder.nvz/a.png": ""})
	expect(t, "pack art", statusWrongCall, "needs --out")
	expect(t, "pack art --out a.novella", statusWrongCall, "ends in .nvz")
	expect(t, "pack art/a.png --out a.nvz", statusWrongCall, "not a folder")
	expect(t, "pack art --out folder.nvz", statusWrongCall, "in the way")
	expect(t, "pack art --out art/new/a.nvz", statusFault, "its own source")
	expect(t, "pack empty --out a.nvz", statusFault, "no files")
	expect(t, "pack built --out a.nvz", statusFault, "index.xml")
	if left, _ := os.ReadDir("."); len(left) != 4 {
		t.Errorf("the folder now holds %v", left)
	}
}

func TestNoveltyStoriesAreExplained(t *testing.T) {
	inFolderWith(t, map[string]string{"n/Tale.NOV": "<a/>", "g/old.nov": "<a/>", "g/a.novella": "label start:\n    'Hi.'\n"})
	const why = "Novelty's story files cannot be loaded"
	expect(t, "trace n/Tale.NOV", statusFault, why)
	expect(t, "trace n", statusFault, why)
	expect(t, "lint g", 0, "old.nov: warning: "+why)
}
