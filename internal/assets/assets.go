// Package assets is a game's files: several sources laid over one another and
// matched the same way on every platform.
package assets

import (
	"bytes"
	"cmp"
	"errors"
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
	files    map[string]entry
	packaged map[string]entry // The files of packages, by their paths within them.
	leftOut  []*fs.PathError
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
// editors and archivers are left out, a .rpa archive gives the files in it, and
// a package becomes a folder of its own name.
func (a *Assets) Add(source fs.FS) error {
	return a.add(source, maxFiles, func(err error) error { return err })
}

// AddNearby is Add for a folder that may hold far more than a game, such as the
// one a lone script lies in. It takes the files nearest the top that it can read.
func (a *Assets) AddNearby(source fs.FS) {
	_ = a.add(source, maxNearby, func(error) error { return nil })
}

const (
	maxFiles  = 500_000
	maxNearby = 5_000
	maxDepth  = 24 // Ends the walk of a folder that links to itself.
)

func (a *Assets) add(source fs.FS, limit int, unreadable func(error) error) error {
	found := New()
	err := found.walk(source, limit, unreadable)
	err = cmp.Or(err, unpack(found.files))
	for _, refusal := range mount(found.files) {
		err = cmp.Or(err, error(refusal))
		found.leftOut = append(found.leftOut, refusal)
	}
	maps.Copy(a.files, found.files)
	a.packaged, a.leftOut = packaged(a.files), append(a.leftOut, found.leftOut...)
	return err
}

// walk adds files level by level. unreadable decides whether a folder that
// cannot be listed ends the walk.
func (a *Assets) walk(source fs.FS, limit int, unreadable func(error) error) error {
	count := 0
	for queue := []string{"."}; len(queue) > 0; queue = queue[1:] {
		folder := queue[0]
		if count > limit || strings.Count(folder, "/") > maxDepth {
			return fmt.Errorf("%s: there are more than %d files, or folders more than %d deep; does a link lead in a circle?",
				folder, limit, maxDepth)
		}
		children, err := fs.ReadDir(source, folder)
		if err = unreadable(err); err != nil {
			return err
		}
		if folder != "." && slices.ContainsFunc(children, func(e fs.DirEntry) bool { return e.Name() == ExportRecord }) {
			continue
		}
		count += len(children)
		for _, child := range children {
			name := path.Join(folder, child.Name())
			switch mode, err := modeOf(source, name, child); {
			case IsLitter(child.Name()):
			case errors.Is(err, ErrOutside):
				a.leftOut = append(a.leftOut, &fs.PathError{Op: "open", Path: name, Err: ErrOutside})
			case mode.IsRegular():
				a.files[Key(name)] = entry{source, name}
			case mode.IsDir():
				queue = append(queue, name)
			}
		}
	}
	return nil
}

// modeOf looks through a link. A broken one is neither a file nor a folder.
func modeOf(source fs.FS, name string, child fs.DirEntry) (fs.FileMode, error) {
	if child.Type()&fs.ModeSymlink == 0 {
		return child.Type(), nil
	}
	target, err := fs.Stat(source, name)
	if err != nil {
		return child.Type(), err
	}
	return target.Mode(), nil
}

// LeftOut returns the links that lead out of a [Dir], and the packages that were refused.
func (a *Assets) LeftOut() []*fs.PathError { return a.leftOut }

// ExportRecord is the file in which an export lists what it wrote. A folder that
// holds one is no part of the game that it lies in.
const ExportRecord = ".novella-build"

// IsLitter reports whether a file or a folder of that name is no part of a game.
func IsLitter(name string) bool {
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
// in the folders where pictures and sounds are usually kept, and then in packages.
func (a *Assets) Find(name string) (string, bool) {
	key := Key(name)
	for _, files := range []map[string]entry{a.files, a.packaged} {
		for _, folder := range []string{"", "images/", "audio/"} {
			if e, ok := files[folder+key]; ok {
				return e.path, true
			}
		}
	}
	return "", false
}

// FindFrom is Find for a name that is written in the file from. It looks first
// beside that file, and then from the top of the package or the game that holds it.
func (a *Assets) FindFrom(from, name string) (string, bool) {
	holder, _ := Split(from)
	for _, folder := range []string{path.Dir(from), holder} {
		if e, ok := a.files[Key(folder+"/"+name)]; ok {
			return e.path, true
		}
	}
	return a.Find(name)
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
