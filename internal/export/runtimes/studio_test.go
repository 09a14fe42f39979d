package runtimes

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestStudioWithoutNode(t *testing.T) {
	released := t.TempDir()
	for _, name := range []string{"PATH", "HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv(Variable, released)
	if _, err := (Finder{}).Studio(t.Context()); err == nil || !strings.Contains(err.Error(), "`node`") {
		t.Errorf("from source: %v", err)
	}

	if err := os.CopyFS(filepath.Join(released, StudioFolder), fstest.MapFS{"index.html": {Data: []byte("page")}}); err != nil {
		t.Fatal(err)
	}
	page, err := Finder{}.Studio(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if data, _ := fs.ReadFile(page, "index.html"); string(data) != "page" {
		t.Errorf("the released page holds %q", data)
	}
}
