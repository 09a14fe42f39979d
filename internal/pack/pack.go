// Package pack is the data of a game that has been exported for a desktop: a zip
// archive at the end of the executable, or in a file that goes with it. It also
// writes content packages, which package assets reads.
package pack

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
)

// Extension ends the name of a pack that is a file of its own. The rest of the
// name is the executable's.
const Extension = ".data"

const (
	format       = 1
	manifestName = "novella-pack.json"
	gameFolder   = "game"

	largestManifest = 16 << 20 // A damaged archive may give any size for it.
)

// Manifest is what a pack says of its game.
type Manifest struct {
	Title   string `json:"title"`
	Notices string `json:"notices"`
	// Python is the path of the bundled interpreter within the pack's folder.
	Python string `json:"python,omitempty"`
}

type versioned struct {
	Format int `json:"format"`
	Manifest
}

// Write writes a pack that will begin at offset in its file. The same files give
// the same bytes.
func Write(w io.Writer, offset int64, m Manifest, files fs.FS) error {
	archive := zip.NewWriter(w)
	archive.SetOffset(offset)
	entry, err := archive.Create(manifestName)
	if err != nil {
		return err
	}
	if err := json.NewEncoder(entry).Encode(versioned{format, m}); err != nil {
		return err
	}
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return add(archive, path.Join(gameFolder, name), files, name)
	})
	return errors.Join(err, archive.Close())
}

// WritePackage writes some files as a content package. The same files give the
// same bytes, however the system spells the accents in their names.
func WritePackage(w io.Writer, files fs.FS, names []string) error {
	archive := zip.NewWriter(w)
	for _, name := range names {
		if err := add(archive, norm.NFC.String(name), files, name); err != nil {
			return err
		}
	}
	return archive.Close()
}

// Time is that of every file in an archive.
var Time = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// readWhole are the kinds of file that shrink well and are never streamed.
var readWhole = []string{".novella", ".rpy", ".ttf", ".otf", ".ttc", ".svg", ".bmp", ".tga", ".nml", ".as", ".fnt"}

// add stores most files as they are, so that they can be read in place.
func add(archive *zip.Writer, as string, files fs.FS, name string) error {
	header := &zip.FileHeader{Name: as, Modified: Time}
	if slices.Contains(readWhole, strings.ToLower(path.Ext(name))) {
		header.Method = zip.Deflate
	}
	entry, err := archive.CreateHeader(header)
	if err != nil {
		return err
	}
	file, err := files.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(entry, file)
	return err
}

// Pack is an open pack. Its Python is a full path.
type Pack struct {
	Manifest
	Files fs.FS
	io.Closer
}

// ErrNone is the error for a program that has no pack.
var ErrNone = errors.New("the game's data is missing; unpack or download the game again")

// Own opens the pack of the running program.
func Own() (*Pack, error) {
	program, err := os.Executable()
	if err == nil {
		program, err = filepath.EvalSymlinks(program)
	}
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", ErrNone, err)
	}
	return Of(program)
}

// Of opens a program's pack, which is within it, beside it, or among the
// resources of its macOS bundle.
func Of(program string) (*Pack, error) {
	dir, name := filepath.Split(strings.TrimSuffix(program, ".exe") + Extension)
	for _, place := range []string{program, filepath.Join(dir, name), filepath.Join(dir, "..", "Resources", name)} {
		file, err := os.Open(place)
		if err != nil {
			continue
		}
		p, err := read(file)
		if err == nil {
			return p, nil
		}
		file.Close()
		if !errors.Is(err, ErrNone) {
			return nil, fmt.Errorf("the game's data in %s cannot be read: %w", place, err)
		}
	}
	return nil, ErrNone
}

func read(file *os.File) (*Pack, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(file, info.Size())
	if err != nil {
		return nil, ErrNone
	}
	data, err := diag.ReadAtMost(archive, manifestName, largestManifest)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNone
	} else if err != nil {
		return nil, err
	}
	var m versioned
	if err := json.Unmarshal(data, &m); err != nil {
		return nil, err
	}
	if m.Format != format {
		return nil, fmt.Errorf("it has format %d, and this player reads format %d", m.Format, format)
	}
	if m.Python != "" {
		m.Python = filepath.Join(filepath.Dir(file.Name()), filepath.FromSlash(m.Python))
	}
	files := inPlace{archive, file, map[string]*zip.File{}}
	for _, f := range archive.File {
		if f.Method == zip.Store {
			files.stored[f.Name] = f
		}
	}
	if _, err := fs.Stat(archive, gameFolder); err != nil {
		return &Pack{m.Manifest, assets.Memory(nil), file}, nil //nolint:nilerr // A game in Go holds its own files.
	}
	game, err := fs.Sub(files, gameFolder)
	return &Pack{m.Manifest, game, file}, err
}

// inPlace is an archive whose stored files can seek, so that music and movies
// are not read into memory.
type inPlace struct {
	archive *zip.Reader
	data    io.ReaderAt
	stored  map[string]*zip.File
}

func (a inPlace) Open(name string) (fs.File, error) {
	f, ok := a.stored[name]
	if !ok {
		return a.archive.Open(name)
	}
	offset, err := f.DataOffset()
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	info := f.FileInfo()
	return section{io.NewSectionReader(a.data, offset, info.Size()), info}, nil
}

type section struct {
	*io.SectionReader
	info fs.FileInfo
}

func (s section) Stat() (fs.FileInfo, error) { return s.info, nil }
func (section) Close() error                 { return nil }
