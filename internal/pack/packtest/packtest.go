// Package packtest packs the content packages of a game for tests.
package packtest

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/pack"
)

// Packed returns a copy of a game in which a package that was a folder is an archive.
func Packed(t testing.TB, game, name string) string {
	t.Helper()
	dir, files := t.TempDir(), assets.New()
	folder := filepath.Join(dir, name)
	var archive bytes.Buffer
	err := errors.Join(os.CopyFS(dir, os.DirFS(game)), files.Add(os.DirFS(folder)))
	err = errors.Join(err, pack.WritePackage(&archive, files, files.Paths()), os.RemoveAll(folder), os.WriteFile(folder, archive.Bytes(), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	return dir
}
