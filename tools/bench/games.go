//go:build linux

package main

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/novella-vn/novella/internal/storygen"
)

// renpyHome is where Debian keeps Ren'Py and its sample games.
const renpyHome = "/usr/share/games/renpy"

//go:embed busy.rpy
var busyScene []byte

// menus matches those of a generated story, with their blocks.
var menus = regexp.MustCompile(`(?m)^    menu:\n(        .*\n)+`)

// game returns an engine's own copy of a trial's game, and whether it is new. Every
// story has The Question's screens and settings, as a Ren'Py project must have some.
func (l *lab) game(engine string, t trial) (dir string, made bool, err error) {
	name := fmt.Sprint(engine, "-", t.lines)
	if t.task == stretch || t.task == busy || t.task == reload {
		name += "-" + t.task
	}
	if dir = filepath.Join(l.dir, name); l.games[dir] {
		return dir, false, nil
	}
	l.games[dir] = true
	scripts := filepath.Join(dir, "game")
	if err := copyQuestion(scripts); err != nil {
		return "", false, fmt.Errorf("%w; is renpy-thequestion installed?", err)
	}
	var story map[string][]byte
	switch {
	case t.task == busy:
		story = map[string][]byte{"script.rpy": busyScene}
	case t.lines > 0:
		story = storygen.Story(t.lines)
		for _, unused := range []string{"script.rpy", "tl", "images"} {
			err = errors.Join(err, os.RemoveAll(filepath.Join(scripts, unused)))
		}
	}
	for name, text := range story {
		if t.task == stretch {
			text = menus.ReplaceAll(text, nil)
		}
		err = errors.Join(err, os.WriteFile(filepath.Join(scripts, name), text, 0o600))
	}
	return dir, true, err
}

// copyQuestion copies what Debian's links point at, too.
func copyQuestion(to string) error {
	from := filepath.Join(renpyHome, "the_question", "game")
	return filepath.WalkDir(from, func(name string, entry os.DirEntry, err error) error {
		if err != nil {
			return err
		}
		copied := filepath.Join(to, name[len(from):])
		if entry.IsDir() {
			return os.MkdirAll(copied, 0o700)
		}
		data, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		return os.WriteFile(copied, data, 0o600)
	})
}
