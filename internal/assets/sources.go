package assets

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"testing/fstest"
)

// Memory returns files held in memory, by path, as a source.
func Memory(files map[string][]byte) fs.FS {
	source := fstest.MapFS{}
	for name, data := range files {
		source[name] = &fstest.MapFile{Data: data}
	}
	return source
}

// Zip returns a zip archive as a source.
func Zip(data []byte) (fs.FS, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fmt.Errorf("the archive cannot be read: %w", err)
	}
	return archive, nil
}
