package save

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// maxFileSize is the largest save or persistent file that is read.
const maxFileSize = 256 << 20

// Store is the folder that holds a game's saves and persistent data.
type Store struct {
	Dir string
	// Folder, if set, holds the files in place of a disk. Dir then only names it in messages.
	Folder Folder
}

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
	words := strings.FieldsFunc(strings.ToLower(norm.NFC.String(id)), func(c rune) bool { return !isNameChar(c) || c == '-' })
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
func backup(name string) string { return name + ".bak" }

// readEither parses a file, or its previous version if it is damaged. The notice
// says when that happened. A file from a newer Novella is not damaged, and nor
// is one that has no place in the story.
func readEither[T any](s Store, name string, parse func([]byte) (T, error)) (result T, notice string, err error) {
	read := func(name string) (result T, err error) {
		data, err := s.medium().Read(name)
		if err != nil {
			return result, err
		}
		return parse(data)
	}
	result, err = read(name)
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return result, "", err
	}
	if _, lost := errors.AsType[lostError](err); lost {
		return result, "", fmt.Errorf("%s cannot be loaded: %w", name, err)
	}
	if !errors.Is(err, errNewer) {
		if previous, backupErr := read(backup(name)); backupErr == nil {
			return previous, fmt.Sprintf("%s cannot be read (%v), so its previous copy was used.", name, err), nil
		}
	}
	return result, "", fmt.Errorf("%s cannot be read: %w", name, err)
}

// replace writes a file whole or not at all. What it held becomes its previous
// version if check accepts it, and is otherwise kept under another name.
func (s Store) replace(name string, data []byte, check func([]byte) error) error {
	m := s.medium()
	if err := m.prepare(); err != nil {
		return err
	}
	old, err := m.Read(name)
	if err == nil {
		err = check(old)
	}
	switch {
	case err == nil:
		err = m.Write(backup(name), old)
	case errors.Is(err, fs.ErrNotExist):
		err = nil
	default:
		err = m.setAside(name, asideName(m.Names(), name))
	}
	if err != nil {
		return err
	}
	return m.Write(name, data)
}

// asideName returns a name that is free for a file that cannot be read.
func asideName(taken []string, name string) string {
	for n := 1; ; n++ {
		if aside := fmt.Sprintf("%s.unreadable-%d", name, n); !slices.Contains(taken, aside) {
			return aside
		}
	}
}
