package studio

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
)

// checkName refuses a path that cannot be a game's file. Hidden ones, such as
// those of git, are not Studio's to touch.
func checkName(name string) error {
	if name == sideFile {
		return nil
	}
	if !fs.ValidPath(name) || !filepath.IsLocal(name) || strings.ContainsAny(name, "\\\x00") ||
		slices.ContainsFunc(strings.Split(name, "/"), assets.IsLitter) {
		return fmt.Errorf("%q cannot be the name of a file in the game", name)
	}
	return nil
}

// readFile returns a file's bytes, or nil if it is not there.
func (p *project) readFile(name string) ([]byte, error) {
	if err := checkName(name); err != nil {
		return nil, err
	}
	info, err := p.root.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file", name)
	}
	data, err := p.root.ReadFile(name)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", name, assets.Cause(err))
	}
	return append([]byte{}, data...), nil
}

// writeAll makes all of some changes, or none. Files are removed last, so that a
// stop in the middle of a move leaves two copies and not none.
func (p *project) writeAll(changes []fileChange) error {
	var ordered, removals []fileChange
	for _, c := range changes {
		if c.after == nil {
			removals = append(removals, c)
		} else {
			ordered = append(ordered, c)
		}
	}
	ordered = append(ordered, removals...)
	for i, c := range ordered {
		err := p.writeFile(c.name, c.before, c.after)
		if err == nil {
			continue
		}
		for _, done := range slices.Backward(ordered[:i]) {
			err = errors.Join(err, p.writeFile(done.name, done.after, done.before))
		}
		return err
	}
	return nil
}

// writeFile replaces a file whole or not at all, provided that it still holds
// before. A link stays a link, and a file keeps its permissions.
func (p *project) writeFile(name string, before, after []byte) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s was not saved: %w", name, assets.Cause(err))
		}
	}()
	unchanged := func() error {
		if now, err := p.readFile(name); err != nil || sameFile(now, before) {
			return err
		}
		return errors.New("another program has just changed it")
	}
	if after == nil {
		if err := unchanged(); err != nil {
			return err
		}
		return p.removeFile(name)
	}
	target, mode, err := p.behind(name)
	if err != nil {
		return err
	}
	if err := p.root.MkdirAll(path.Dir(target), 0o777); err != nil {
		return err
	}
	temporary := path.Join(path.Dir(target), temporaryPrefix+rand.Text())
	f, err := p.root.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() { _ = p.root.Remove(temporary) }()
	if _, err = f.Write(after); err == nil && mode != 0 {
		err = f.Chmod(mode)
	}
	// The check comes after the slow part, to leave another editor the least time.
	if err := errors.Join(err, f.Sync(), f.Close(), unchanged()); err != nil {
		return err
	}
	if err := p.root.Rename(temporary, target); err != nil {
		return err
	}
	if p.seen.present[name] != nil {
		if src, fault := diag.Decode(name, after); fault == nil {
			p.seen.written[name] = src.Text
		}
	}
	return nil
}

const temporaryPrefix = ".writing-"

var temporaryName = regexp.MustCompile(`^` + regexp.QuoteMeta(temporaryPrefix) + `[A-Z2-7]{26,}$`)

// isLeftover reports whether a file is one that a stopped Studio was writing. A
// recent one may belong to another that is running.
func isLeftover(entry fs.DirEntry) bool {
	if !entry.Type().IsRegular() || !temporaryName.MatchString(entry.Name()) {
		return false
	}
	info, err := entry.Info()
	return err == nil && time.Since(info.ModTime()) > time.Minute
}

// behind returns the file that a name leads to, with its mode if it exists.
func (p *project) behind(name string) (string, fs.FileMode, error) {
	info, err := p.root.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return name, 0, nil
	case err != nil:
		return "", 0, err
	case info.Mode()&0o200 == 0:
		return "", 0, errors.New("it is read-only")
	}
	// Stat has shown that the links stay inside, and the root checks the result again.
	folder, err := filepath.EvalSymlinks(p.workspace.Folder)
	if err != nil {
		return "", 0, err
	}
	target, err := filepath.EvalSymlinks(filepath.Join(folder, name))
	if err != nil {
		return "", 0, err
	}
	if target, err = filepath.Rel(folder, target); err != nil {
		return "", 0, err
	}
	target = filepath.ToSlash(target)
	return target, info.Mode().Perm(), checkName(target)
}

// removeFile deletes a file, and the folders that this leaves empty.
func (p *project) removeFile(name string) error {
	if err := p.root.Remove(name); err != nil {
		return err
	}
	p.removeEmpty(path.Dir(name))
	return nil
}

func (p *project) removeEmpty(folder string) {
	if info, err := p.root.Lstat(folder); err == nil && folder != "." && info.IsDir() && p.root.Remove(folder) == nil {
		p.removeEmpty(path.Dir(folder))
	}
}
