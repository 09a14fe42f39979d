// Package assets is a game's files: several sources laid over one another and
// matched the same way on every platform.
package assets

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Assets is a set of files. Paths match whatever their case, Unicode
// normalisation form and direction of slashes, and the source added last wins.
// It is safe for concurrent use once every source has been added.
type Assets struct {
	files map[string]entry
}

type entry struct {
	source fs.FS
	path   string // As the source spells it.
}

// New returns a set with no files.
func New() *Assets { return &Assets{files: map[string]entry{}} }

// Key returns the form in which two spellings of a path are equal.
func Key(name string) string {
	name = path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))
	return norm.NFC.String(strings.ToLower(name[1:]))
}

// Add lays source over the files so far. Hidden files and the litter of
// editors and archivers are left out.
func (a *Assets) Add(source fs.FS) error {
	return a.addFolder(source, ".", 0)
}

// maxDepth ends the walk of a folder that links to itself.
const maxDepth = 24

func (a *Assets) addFolder(source fs.FS, folder string, depth int) error {
	if depth > maxDepth {
		return fmt.Errorf("%s: folders are nested more than %d deep; does a link lead in a circle?", folder, maxDepth)
	}
	children, err := fs.ReadDir(source, folder)
	if err != nil {
		return err
	}
	for _, child := range children {
		if isLitter(child.Name()) {
			continue
		}
		name, mode := path.Join(folder, child.Name()), child.Type()
		if mode&fs.ModeSymlink != 0 {
			target, err := fs.Stat(source, name)
			if err != nil {
				continue // A broken link is a missing file.
			}
			mode = target.Mode()
		}
		switch {
		case mode.IsRegular():
			a.files[Key(name)] = entry{source, name}
		case mode.IsDir():
			if err := a.addFolder(source, name, depth+1); err != nil {
				return err
			}
		}
	}
	return nil
}

func isLitter(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || name == "__MACOSX"
}

// Paths returns the path of every file, in path order.
func (a *Assets) Paths() []string {
	keys := slices.SortedFunc(maps.Keys(a.files), cmp.Compare)
	for i, key := range keys {
		keys[i] = a.files[key].path
	}
	return keys
}

// Find returns the path of the file that a story means by name, looking also
// in the folders where pictures and sounds are usually kept.
func (a *Assets) Find(name string) (string, bool) {
	key := Key(name)
	for _, folder := range []string{"", "images/", "audio/"} {
		if e, ok := a.files[folder+key]; ok {
			return e.path, true
		}
	}
	return "", false
}

// Open opens the file that [Assets.Find] gives for name. The file is always an
// [io.Seeker].
func (a *Assets) Open(name string) (fs.File, error) {
	found, ok := a.Find(name)
	if !ok {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	f, err := a.files[Key(found)].source.Open(found)
	if err != nil {
		return nil, err
	}
	if _, ok := f.(io.Seeker); ok {
		return f, nil
	}
	defer f.Close()
	return buffer(f, name)
}

// maxBuffered is the most that a file of an archive may inflate to.
const maxBuffered = 512 << 20

// buffer reads a file that cannot seek, such as a compressed one, into memory.
func buffer(f fs.File, name string) (fs.File, error) {
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() < 0 || info.Size() > maxBuffered {
		return nil, fmt.Errorf("%s: the file inflates to more than %d MB", name, maxBuffered>>20)
	}
	data, err := io.ReadAll(io.LimitReader(f, maxBuffered))
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: name, Err: err}
	}
	return buffered{bytes.NewReader(data), info}, nil
}

type buffered struct {
	*bytes.Reader
	info fs.FileInfo
}

func (b buffered) Stat() (fs.FileInfo, error) { return b.info, nil }
func (buffered) Close() error                 { return nil }
