package assets

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// PackageExtension ends the name of a content package: a zip, or the same files in a folder.
const PackageExtension = ".nvz"

// An archive may inflate to the larger of these.
const (
	maxInflated = 256 << 20
	maxRatio    = 20 // Times its own size.
)

// ErrNovelty is the error for a story that was made in Novelty.
var ErrNovelty = errors.New("Novelty's story files cannot be loaded, as their format is not documented; " + //nolint:staticcheck // A name.
	"its NoveltyML assets can, with the story written as a .novella script")

// IsPackage reports whether a file or a folder is a package, by its name.
func IsPackage(name string) bool { return strings.EqualFold(path.Ext(name), PackageExtension) }

// Split divides a path into the package that holds the file, or "" for one of the
// game's own, and the path within that.
func Split(file string) (holder, inner string) {
	if len(file) > 3 && strings.EqualFold(file[:3], "tl/") { // It stands in for a package's file, and is not one.
		return "", file
	}
	for i := range len(file) {
		if file[i] == '/' && IsPackage(file[:i]) {
			return file[:i], file[i+1:]
		}
	}
	return "", file
}

// InnerKey is the [Key] of a file's path within its package, or within the game.
func InnerKey(file string) string {
	_, inner := Split(Key(file))
	return inner
}

// ByRank is Paths in the order in which files have a claim to a name: the game's
// own, and then those of each package from the last to the first.
func (a *Assets) ByRank() []string {
	paths := a.Paths()
	if len(a.packaged) == 0 {
		return paths
	}
	held := map[string][]string{}
	for _, file := range paths {
		holder, _ := Split(Key(file))
		held[holder] = append(held[holder], file)
	}
	paths = held[""]
	delete(held, "")
	for _, holder := range slices.Backward(slices.Sorted(maps.Keys(held))) {
		paths = append(paths, held[holder]...)
	}
	return paths
}

// packaged returns the files of packages by their inner paths, where a package
// wins over those before it by name.
func packaged(files map[string]entry) map[string]entry {
	found, holders := map[string]entry{}, map[string]string{}
	for key, e := range files {
		if holder, inner := Split(key); holder > holders[inner] {
			found[inner], holders[inner] = e, holder
		}
	}
	return found
}

// mount replaces each package file among files with a folder of what it holds.
func mount(files map[string]entry) (refused []*fs.PathError) {
	var packages []string
	for key := range files {
		if IsPackage(key) {
			packages = append(packages, key)
		}
	}
	slices.Sort(packages)
	for _, key := range packages {
		e := files[key]
		delete(files, key)
		a, err := readArchive(e, func(data io.ReaderAt, size int64) (map[string]member, error) {
			return packageIndex(e.path, data, size)
		})
		if err != nil {
			refused = append(refused, &fs.PathError{Op: "open", Path: e.path, Err: fmt.Errorf("the package is refused: %w", err)})
			continue
		}
		for name := range a.members {
			files[Key(name)] = entry{a, name}
		}
	}
	return refused
}

// packageIndex lists a package's files, under its own path.
func packageIndex(holder string, data io.ReaderAt, size int64) (map[string]member, error) {
	archive, err := readZip(path.Base(holder), data, size)
	if err != nil {
		return nil, err
	}
	members := map[string]member{}
	for _, f := range archive.File {
		offset, err := f.DataOffset()
		if err != nil || offset > size || f.CompressedSize64 > uint64(size-offset) {
			return nil, fmt.Errorf("%q is damaged", f.Name)
		}
		members[holder+"/"+f.Name] = member{
			offset: offset, length: int64(f.CompressedSize64),
			deflated: f.Method == zip.Deflate, size: int64(f.UncompressedSize64), checksum: f.CRC32,
		}
	}
	return members, nil
}

// CheckPackage reports why a game would refuse a package of that name, if it would.
func CheckPackage(name string, data io.ReaderAt, size int64) error {
	_, err := packageIndex(name, data, size)
	return err
}

// Zip returns a zip archive or a package, according to its name, as a source.
func Zip(name string, data []byte) (fs.FS, error) {
	return zipAt(name, bytes.NewReader(data), int64(len(data)))
}

func zipAt(name string, data io.ReaderAt, size int64) (fs.FS, error) {
	archive, err := readZip(name, data, size)
	if err != nil {
		return nil, fmt.Errorf("the archive cannot be read: %w", err)
	}
	return archive, nil
}

// readZip checks an archive by its directory alone. It leaves in it only the files
// that are not litter, under tidy names.
func readZip(name string, data io.ReaderAt, size int64) (*zip.Reader, error) {
	archive, err := zip.NewReader(data, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errors.New("it is not a zip archive, or it is cut short; was it copied whole?")
	}
	if len(archive.File) > maxFiles {
		return nil, errTooMany
	}
	limit := uint64(max(maxInflated, maxRatio*size))
	var (
		kept     []*zip.File
		inflated uint64
		seen     = map[string]bool{}
	)
	for _, f := range archive.File {
		if err := tidy(f); err != nil {
			return nil, fmt.Errorf("%.200q %w", f.Name, err)
		}
		if f.Mode().IsDir() || slices.ContainsFunc(strings.Split(f.Name, "/"), IsLitter) {
			continue
		}
		if inflated += min(f.UncompressedSize64, limit+1); inflated > limit {
			return nil, fmt.Errorf("it inflates to more than %d MB, which is the limit for an archive of its size", limit>>20)
		}
		if seen[Key(f.Name)] {
			return nil, fmt.Errorf("it holds %q twice; letter case does not tell files apart", f.Name)
		}
		seen[Key(f.Name)], kept = true, append(kept, f)
	}
	if archive.File = kept; IsPackage(name) {
		return archive, checkPackage(name, kept)
	}
	return archive, nil
}

// tidy gives an entry the name that it has in a game, or says what is wrong with it.
func tidy(f *zip.File) error {
	const encrypted = 1
	if !utf8.ValidString(f.Name) { // The format's own encoding, which Windows still writes.
		f.Name, _ = charmap.CodePage437.NewDecoder().String(f.Name)
	}
	name := strings.ReplaceAll(f.Name, `\`, "/")
	switch {
	case strings.HasPrefix(name, "/") || len(name) > 1 && name[1] == ':' || slices.Contains(strings.Split(name, "/"), ".."):
		return errors.New("is a path that leaves its root")
	case len(name) > maxName || strings.Count(name, "/") > maxDepth || strings.ContainsRune(name, 0):
		return errors.New("cannot be the name of a file")
	case strings.HasSuffix(name, "/") || f.Mode().IsDir():
		f.Name = name + "/"
		return nil
	case !f.Mode().IsRegular():
		return errors.New("is a link or a device, and not a file")
	case f.Flags&encrypted != 0:
		return errors.New("needs a password")
	case f.Method != zip.Store && f.Method != zip.Deflate:
		return errors.New("is compressed in a way other than Deflate")
	case f.Method == zip.Deflate && f.UncompressedSize64 > maxBuffered:
		return fmt.Errorf("inflates to more than %d MB", maxBuffered>>20)
	}
	f.Name = path.Clean(name)
	return nil
}

// checkPackage refuses what a zip may hold and a package may not. It also takes
// off the folder of the package's own name, which file managers wrap its files in.
func checkPackage(name string, files []*zip.File) error {
	wrapped := !slices.ContainsFunc(files, func(f *zip.File) bool {
		top, _, inside := strings.Cut(Key(f.Name), "/")
		return !inside || top != Key(name) && top+PackageExtension != Key(name)
	})
	for _, f := range files {
		if wrapped {
			_, f.Name, _ = strings.Cut(f.Name, "/")
		}
		switch key := Key(f.Name); {
		case key == "index.xml":
			return fmt.Errorf("it has an index.xml, as a game built by Novelty does. %w", ErrNovelty)
		case IsPackage(key) || path.Ext(key) == ".rpa":
			return fmt.Errorf("it holds another archive, %q; `novella pack` puts in the files of one instead", f.Name)
		}
	}
	return nil
}
