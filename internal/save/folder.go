package save

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const lockPatience = 5 * time.Second

// Folder holds files by name. The error for one that is not there is [fs.ErrNotExist].
type Folder interface {
	Names() []string // In order.
	Read(name string) ([]byte, error)
	// Write stores a file whole or not at all.
	Write(name string, data []byte) error
	Remove(name string) error
}

// medium is a folder with the care that a disk needs.
type medium interface {
	Folder
	prepare() error
	setAside(name, aside string) error
	lock() (unlock func())
	sweep()
}

func (s Store) medium() medium {
	if s.Folder != nil {
		return plainFolder{s.Folder}
	}
	return disk(s.Dir)
}

type plainFolder struct{ Folder }

func (plainFolder) prepare() error { return nil }
func (plainFolder) lock() func()   { return func() {} }
func (plainFolder) sweep()         {}

func (f plainFolder) setAside(name, aside string) error {
	data, err := f.Read(name)
	if err != nil {
		return err
	}
	return f.Write(aside, data)
}

// disk is the path of a folder.
type disk string

func (d disk) path(name string) string  { return filepath.Join(string(d), name) }
func (d disk) prepare() error           { return os.MkdirAll(string(d), 0o755) }
func (d disk) Remove(name string) error { return os.Remove(d.path(name)) }

func (d disk) Names() (names []string) {
	entries, _ := os.ReadDir(string(d)) // No folder is no files.
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func (d disk) Read(name string) ([]byte, error) {
	f, err := os.Open(d.path(name))
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if err == nil && len(data) > maxFileSize {
		err = fmt.Errorf("it is larger than %d MB", maxFileSize>>20)
	}
	return data, err
}

const temporaryPattern = ".writing-*"

func (d disk) Write(name string, data []byte) error {
	dir := string(d)
	f, err := os.CreateTemp(dir, temporaryPattern)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err == nil {
		err = f.Sync()
	}
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = os.Rename(f.Name(), d.path(name))
	}
	if err != nil {
		_ = os.Remove(f.Name())
		return err
	}
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync() // Makes the rename last through a power cut, where that is possible.
		_ = folder.Close()
	}
	return nil
}

func (d disk) setAside(name, aside string) error {
	// A link leaves no moment at which the slot has no file.
	if os.Link(d.path(name), d.path(aside)) == nil {
		return nil
	}
	return os.Rename(d.path(name), d.path(aside))
}

// lock keeps other copies of the game out. Where locks do not work, an unlocked
// merge is better than none.
func (d disk) lock() (unlock func()) {
	lock := flock.New(d.path(".lock"))
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	_, _ = lock.TryLockContext(ctx, 5*time.Millisecond)
	return func() { _ = lock.Close() }
}

// sweep removes the temporary files that killed copies of the game left. A
// recent one may belong to a copy that is running.
func (d disk) sweep() {
	before := time.Now().Add(-time.Hour)
	entries, _ := os.ReadDir(string(d))
	for _, entry := range entries {
		info, err := entry.Info()
		if ours, _ := filepath.Match(temporaryPattern, entry.Name()); ours && err == nil && info.ModTime().Before(before) {
			_ = d.Remove(entry.Name())
		}
	}
}
