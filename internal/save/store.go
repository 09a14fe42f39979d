package save

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"
	"unicode"
)

// maxFileSize is the largest save or persistent file that is read.
const maxFileSize = 256 << 20

// Store is the folder that holds a game's saves and persistent data.
type Store struct{ Dir string }

// UsualDir returns the platform's folder for the saves of a game.
func UsualDir(gameID string) (string, error) {
	base, err := os.UserConfigDir()
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" {
		if base, err = os.Getenv("XDG_DATA_HOME"), nil; !filepath.IsAbs(base) {
			base, err = os.UserHomeDir()
			base = filepath.Join(base, ".local", "share")
		}
	}
	if err != nil {
		return "", fmt.Errorf("there is no folder for saves: %w", err)
	}
	return filepath.Join(base, "Novella", FolderName(gameID)), nil
}

// FolderName makes a game's id or title safe as the name of one folder.
func FolderName(id string) string {
	words := strings.FieldsFunc(strings.ToLower(id), func(c rune) bool { return !isNameChar(c) || c == '-' })
	name := []rune(strings.Join(words, "-"))
	switch {
	case len(name) == 0:
		return "game"
	case deviceName.MatchString(string(name)):
		return string(name) + "-game"
	}
	return string(name[:min(len(name), maxNameLength)])
}

const maxNameLength = 60

// deviceName matches what Windows allows no file or folder to be called.
var deviceName = regexp.MustCompile(`^(?i:con|prn|aux|nul|com\d|lpt\d)$`)

func isNameChar(c rune) bool {
	return unicode.IsLetter(c) || unicode.IsDigit(c) || unicode.IsMark(c) || c == '-' || c == '_'
}

// backup returns the name of the previous version of a file.
func backup(path string) string { return path + ".bak" }

func readFile(path string) ([]byte, error) {
	f, err := os.Open(path)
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

// readEither parses a file, or its previous version if it is damaged. The notice
// says when that happened. A file from a newer Novella is not damaged, and nor
// is one that has no place in the story.
func readEither[T any](path string, parse func([]byte) (T, error)) (result T, notice string, err error) {
	read := func(path string) (result T, err error) {
		data, err := readFile(path)
		if err != nil {
			return result, err
		}
		return parse(data)
	}
	name := filepath.Base(path)
	result, err = read(path)
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return result, "", err
	}
	if _, lost := errors.AsType[lostError](err); lost {
		return result, "", fmt.Errorf("%s cannot be loaded: %w", name, err)
	}
	if !errors.Is(err, errNewer) {
		if previous, backupErr := read(backup(path)); backupErr == nil {
			return previous, fmt.Sprintf("%s cannot be read (%v), so its previous copy was used.", name, err), nil
		}
	}
	return result, "", fmt.Errorf("%s cannot be read: %w", name, err)
}

// replace writes a file whole or not at all. What it held becomes its previous
// version if check accepts it, and is otherwise kept under another name.
func replace(path string, data []byte, check func([]byte) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	old, err := readFile(path)
	if err == nil {
		err = check(old)
	}
	switch {
	case err == nil:
		err = writeWhole(backup(path), old)
	case errors.Is(err, fs.ErrNotExist):
		err = nil
	default:
		err = setAside(path)
	}
	if err != nil {
		return err
	}
	return writeWhole(path, data)
}

func setAside(path string) error {
	for n := 1; ; n++ {
		aside := fmt.Sprintf("%s.unreadable-%d", path, n)
		if _, err := os.Lstat(aside); err != nil {
			// A link leaves no moment at which the slot has no file.
			if os.Link(path, aside) == nil {
				return nil
			}
			return os.Rename(path, aside)
		}
	}
}

const temporaryPattern = ".writing-*"

func writeWhole(path string, data []byte) error {
	dir := filepath.Dir(path)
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
		err = os.Rename(f.Name(), path)
	}
	if err != nil {
		_ = os.Remove(f.Name())
		return err
	}
	if d, err := os.Open(dir); err == nil {
		_ = d.Sync() // Makes the rename last through a power cut, where that is possible.
		_ = d.Close()
	}
	return nil
}

// sweep removes the temporary files that killed copies of the game left. A
// recent one may belong to a copy that is running.
func (s Store) sweep() {
	before := time.Now().Add(-time.Hour)
	entries, _ := os.ReadDir(s.Dir)
	for _, entry := range entries {
		info, err := entry.Info()
		if ours, _ := filepath.Match(temporaryPattern, entry.Name()); ours && err == nil && info.ModTime().Before(before) {
			_ = os.Remove(filepath.Join(s.Dir, entry.Name()))
		}
	}
}

// Cause returns why a file could not be written, without the temporary name.
func Cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err
	}
	return err
}
