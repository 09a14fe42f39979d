// Package convert writes a game as a project of .novella scripts.
//
// A format that is lowered by way of script text needs nothing here: that text is what
// plays, so writing it out gives the same game.
package convert

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/renpy"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/format/tiled"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
)

// Write puts a game in a folder that is new or empty, and returns the scripts that it
// made. The game's other files are copied; for a lone file, whose folder may hold
// anything, only those that it names. A failure leaves nothing behind.
func Write(g *runner.Game, lone bool, dir string) (made []string, err error) {
	scripts, err := Scripts(g)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s cannot hold the project: %w", dir, assets.Cause(err))
	}
	if len(entries) > 0 {
		return nil, fmt.Errorf("%s is not empty; name a new folder, so that nothing is overwritten", dir)
	}
	existed := err == nil
	if made, err = fill(g, scripts, lone, dir); err != nil {
		entries, _ = os.ReadDir(dir) // All that is there has just been written.
		for _, e := range entries {
			_ = os.RemoveAll(filepath.Join(dir, e.Name()))
		}
		if !existed {
			_ = os.Remove(dir)
		}
		return nil, fmt.Errorf("the project could not be written in %s: %w", dir, err)
	}
	return made, nil
}

// Scripts returns the text of each script to make, by its file.
func Scripts(g *runner.Game) (map[string]string, error) {
	scripts := map[string]string{}
	for _, s := range g.Story.Scripts {
		switch {
		case renpy.IsScript(s.Name):
			return nil, diag.Errorf(diag.File(s.Name), "unsupported",
				"Ren'Py scripts cannot be converted; they play as they are, and .novella scripts can stand beside them")
		case s.Source == nil || s.Source.Origins == nil || s.Library:
			continue
		}
		if faults := lateLines(s); faults != nil {
			return nil, faults
		}
		stem := strings.TrimSuffix(s.Name, path.Ext(s.Name))
		for isTaken(g.Assets, scripts, stem+".novella") {
			stem += "-story"
		}
		scripts[stem+".novella"] = s.Source.Text + titleSetting(g, s.Source.Text)
	}
	if len(scripts) == 0 {
		return nil, errors.New("this is a .novella project already")
	}
	return scripts, nil
}

// lateLines reports the lines that are compiled in play, which no script can write.
func lateLines(s *story.Script) diag.List {
	var faults diag.List
	for statement := range s.Body.All() {
		if late, ok := statement.(*story.Late); ok {
			faults.Add(diag.Errorf(late.Span, "unsupported",
				"this line cannot be converted: its variables decide what it does, which is known only at run time"))
		}
	}
	return faults
}

// titleSetting returns the line that keeps the game's title, unless text has one. The
// title may have come from the name of the game's folder, and the saves go by it.
func titleSetting(g *runner.Game, text string) string {
	if strings.Contains(text, "\ndefine config.title = ") {
		return ""
	}
	return "\ndefine config.title = " + script.Quote(g.Config.Title) + "\n"
}

func isTaken(files *assets.Assets, scripts map[string]string, name string) bool {
	_, exists := files.Find(name)
	return exists || scripts[name] != ""
}

func fill(g *runner.Game, scripts map[string]string, lone bool, dir string) (made []string, err error) {
	played := map[string]bool{}
	for _, s := range g.Story.Scripts {
		played[s.Name] = true
	}
	text := strings.Join(slices.Collect(maps.Values(scripts)), "")
	lone = lone && len(tiled.Maps(g.Assets)) == 0 // Levels make it a game's folder.
	for _, name := range g.Assets.Paths() {
		stray := game.IsScript(name) && !played[name] && game.LanguageOf(name) == "" || lone && !strings.Contains(text, name)
		if stray || game.IsReplacedByLowering(g.Assets, name) {
			continue
		}
		if err := copyFile(g.Assets, name, dir); err != nil {
			return nil, err
		}
	}
	for name, text := range scripts {
		if err := writeFile(dir, name, strings.NewReader(text)); err != nil {
			return nil, err
		}
		made = append(made, name)
	}
	slices.Sort(made)
	return made, nil
}

func copyFile(files fs.FS, name, dir string) error {
	from, err := files.Open(name)
	if err != nil {
		return err
	}
	defer from.Close()
	return writeFile(dir, name, from)
}

func writeFile(dir, name string, from io.Reader) error {
	local, err := filepath.Localize(name)
	if err != nil {
		return fmt.Errorf("%s cannot be the name of a file here", name)
	}
	file := filepath.Join(dir, local)
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	to, err := os.Create(file)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}
