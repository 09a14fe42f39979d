package site

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/format/bmfont"
)

const (
	// A picture or a sound this small comes with the scripts, while the budget lasts,
	// since asking for it would cost more than sending it.
	smallFile   = 12 << 10
	smallBudget = 512 << 10
	nameLength  = 10 // Bytes of a hash.
)

// folder is a site. The files that are fetched on demand stay where they are
// until they are opened.
type folder struct {
	files   fstest.MapFS
	game    fs.FS
	sources map[string]string // The game's path for a name of the site.
	// uncached files need no names made from their content, which takes reading them all.
	uncached bool
}

func newFolder(game fs.FS) *folder {
	return &folder{files: fstest.MapFS{}, game: game, sources: map[string]string{}}
}

func (s *folder) put(name string, data []byte) {
	s.files[name] = &fstest.MapFile{Data: data, Mode: 0o644}
}

// add stores a file under a name made from its content.
func (s *folder) add(data []byte) file {
	f := file{"files/" + digest(data) + ".bin", int64(len(data))}
	s.put(f.URL, data)
	return f
}

// addPage stores files that know each other by name, and returns their folder.
func (s *folder) addPage(files map[string][]byte) string {
	var all []byte
	for _, name := range slices.Sorted(maps.Keys(files)) {
		all = fmt.Appendln(all, name, digest(files[name]))
	}
	name := "page-" + digest(all) + "/"
	for file, data := range files {
		s.put(name+file, data)
	}
	return name
}

// addGame adds the files that are fetched on demand, and returns a zip of the rest.
func (s *folder) addGame() (pack []byte, loose map[string]file, err error) {
	var b bytes.Buffer
	archive, budget := zip.NewWriter(&b), int64(smallBudget)
	loose = map[string]file{}
	visit := func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := fs.Stat(s.game, name)
		if err != nil {
			return err
		}
		extension := strings.ToLower(path.Ext(name))
		kind := assets.KindOf(name)
		isMovie, isMedia := kind == assets.Movie, kind != "" && kind != assets.Movie && !bmfont.IsFont(name)
		switch size := info.Size(); {
		case strings.HasPrefix(strings.ToLower(name), "tl/") && !isMovie && !isMedia: // Most players need none.
			loose[name], err = s.link(name, ".bin")
			return err
		case isMedia && size <= min(smallFile, budget):
			budget -= size
		case isMovie || isMedia:
			loose[name], err = s.link(name, extension)
			return err
		case size > smallBudget && !s.isText(name):
			loose[name], err = s.link(name, ".bin")
			return err
		}
		w, err := archive.Create(name)
		if err == nil {
			_, err = s.copy(w, name)
		}
		return err
	}
	if s.game != nil {
		err = fs.WalkDir(s.game, ".", visit)
	}
	err = cmp.Or(err, archive.Close())
	return b.Bytes(), loose, err
}

// isText tells a long script, which is needed at once and shrinks well, from a stray binary file.
func (s *folder) isText(name string) bool {
	f, err := s.game.Open(name)
	if err != nil {
		return false
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f, 1024))
	return !bytes.Contains(start, []byte{0})
}

func (s *folder) link(name, extension string) (file, error) {
	hash := sha256.New()
	var size int64
	info, err := fs.Stat(s.game, name)
	if err == nil && s.uncached {
		size = info.Size()
		hash.Write([]byte(name))
	} else {
		size, err = s.copy(hash, name)
	}
	f := file{"files/" + hex.EncodeToString(hash.Sum(nil)[:nameLength]) + extension, size}
	s.put(f.URL, nil)
	s.sources[f.URL] = name
	return f, err
}

func (s *folder) copy(w io.Writer, name string) (int64, error) {
	f, err := s.game.Open(name)
	if err != nil {
		return 0, err
	}
	defer f.Close()
	return io.Copy(w, f)
}

// Open implements [fs.FS].
func (s *folder) Open(name string) (fs.File, error) {
	if source, ok := s.sources[name]; ok {
		return s.game.Open(source)
	}
	return s.files.Open(name)
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:nameLength])
}
