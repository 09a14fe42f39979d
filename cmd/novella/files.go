package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/novella-vn/novella/internal/diag"
)

// anywhere opens files by the paths that a user gives.
type anywhere struct{}

func (anywhere) Open(name string) (fs.File, error) { return os.Open(name) }

// readText reads a text file that a user names, unless it is too large to be one.
func readText(file string) ([]byte, error) { return diag.ReadAtMost(anywhere{}, file, diag.MaxBytes) }

// replaceFile writes a file whole or not at all. A link stays a link, and a file
// keeps its permissions.
func replaceFile(file string, data []byte) error {
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(file); err == nil {
		if mode = info.Mode(); !mode.IsRegular() || mode&0o200 == 0 {
			return os.WriteFile(file, data, mode) // A device stays one, and a read-only file refuses.
		}
		if file, err = filepath.EvalSymlinks(file); err != nil {
			return err
		}
	}
	f, err := os.CreateTemp(filepath.Dir(file), ".writing-*")
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		e.Path = file
	}
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	_, err = f.Write(data)
	if err = errors.Join(err, f.Chmod(mode), f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), file)
}
