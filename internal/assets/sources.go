package assets

import (
	"archive/zip"
	"fmt"
	"io"
	"os"
	"testing/fstest"
)

// AddFolder lays a folder on disk over the files so far.
func (a *Assets) AddFolder(dir string) error { return a.Add(os.DirFS(dir)) }

// AddMemory lays files held in memory, by path, over the files so far.
func (a *Assets) AddMemory(files map[string][]byte) error {
	source := fstest.MapFS{}
	for name, data := range files {
		source[name] = &fstest.MapFile{Data: data}
	}
	return a.Add(source)
}

// AddZip lays a zip archive over the files so far. It reads from r for as long
// as the assets are used.
func (a *Assets) AddZip(r io.ReaderAt, size int64) error {
	archive, err := zip.NewReader(r, size)
	if err != nil {
		return fmt.Errorf("reading the archive: %w", err)
	}
	return a.Add(archive)
}
