package game

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/renpy"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/format/showpony"
	"github.com/novella-vn/novella/internal/format/twee"
	"github.com/novella-vn/novella/internal/runner"
)

// Open loads the game at a path: a folder, a Ren'Py project, a single script or
// a package or a zip. The game is nil if there are errors.
func Open(location string, options ...Option) (*runner.Game, diag.List) {
	return playable(open(location, script.ParseFiles, options))
}

// Inspect is Open for tools that read a game and do not play it: it returns the
// game even if some of its definitions have failed. It never starts CPython.
func Inspect(location string, options ...Option) (*runner.Game, diag.List) {
	return open(location, script.ParseFiles, append(slices.Clip(options), func(s *runner.Source) { s.CPython.Withheld = true }))
}

func open(location string, parse parser, options []Option) (*runner.Game, diag.List) {
	files, scripts, err := Find(location)
	if err != nil {
		if e, ok := errors.AsType[*fs.PathError](err); ok && e.Path != location && e.Path != "." {
			err = fmt.Errorf("%s: %w", e.Path, e.Err)
		} else if ok {
			err = e.Err
		}
		return nil, diag.List{diag.Errorf(diag.File(location), "no-game", "%v", err)}
	}
	return define(sourceOf(files, TitleOf(location), options), parse, scripts)
}

// Folder returns the folder that the paths of the game at a location start from.
// It reports false for what is neither a folder nor a script, such as an archive.
func Folder(location string) (string, bool) {
	if info, err := os.Stat(location); err != nil || !info.IsDir() {
		return filepath.Dir(LoneTarget(location)), err == nil && (IsScript(location) || IsLowered(location))
	}
	return filepath.Join(location, innerFolder(assets.Dir(location), "game")), true
}

// Find returns the files of the game at a location, and which of them are its scripts.
func Find(location string) (files *assets.Assets, scripts []string, err error) {
	info, err := os.Stat(location)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, errors.New("there is no such file or folder")
	} else if err != nil {
		return nil, nil, err
	}
	files = assets.New()
	var source fs.FS = assets.Dir(location)
	switch ext := strings.ToLower(filepath.Ext(location)); {
	case info.IsDir():
	case !info.Mode().IsRegular():
		return nil, nil, errors.New("this is neither a file nor a folder")
	case IsScript(location), IsLowered(location):
		return findLone(location)
	case ext == noveltyStory:
		return nil, nil, assets.ErrNovelty
	case ext == ".zip" || ext == assets.PackageExtension:
		if source, err = openArchive(location); err != nil {
			return nil, nil, err
		}
	default:
		return nil, nil, errors.New("this is not a game: give a folder, a .novella or .rpy script, a Twine or Showpony story, a package or a zip archive")
	}
	if source, err = fs.Sub(source, innerFolder(source, "game")); err != nil {
		return nil, nil, err
	}
	if err := files.Add(source); err != nil {
		return nil, nil, err
	}
	if scripts = Scripts(files); len(scripts) == 0 {
		return nil, nil, noScripts(files)
	}
	return files, scripts, nil
}

// findLone is Find for a single script. If that is a link to another folder, the game is there.
func findLone(location string) (files *assets.Assets, scripts []string, err error) {
	location, files = LoneTarget(location), assets.New()
	files.AddNearby(assets.Dir(filepath.Dir(location)))
	return files, []string{filepath.Base(location)}, nil
}

// LoneTarget returns the path of a lone script, which for a link to another folder is its target.
func LoneTarget(location string) string {
	if _, err := assets.Dir(filepath.Dir(location)).Stat(filepath.Base(location)); errors.Is(err, assets.ErrOutside) {
		if target, err := filepath.EvalSymlinks(location); err == nil {
			return target
		}
	}
	return location
}

// openArchive opens a package, or a zip and the one folder that people often wrap a game in.
func openArchive(location string) (fs.FS, error) {
	archive, err := assets.ZipFile(location)
	if err != nil || assets.IsPackage(location) {
		return archive, err
	}
	top, _ := fs.ReadDir(archive, ".")
	if len(top) == 1 && top[0].IsDir() {
		return fs.Sub(archive, top[0].Name())
	}
	return archive, nil
}

// innerFolder returns a folder of source if the scripts are there and not at the top,
// and otherwise ".". Ren'Py does not read a script left beside a project's folder.
func innerFolder(source fs.FS, folder string) string {
	top, _ := fs.ReadDir(source, ".")
	i := slices.IndexFunc(top, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), folder) })
	if i < 0 {
		return "."
	}
	inner := top[i].Name()
	if info, err := fs.Stat(source, inner); err != nil || !info.IsDir() {
		return "."
	}
	project := hasOptions(source, inner) && !hasOptions(source, ".")
	if slices.ContainsFunc(top, func(e fs.DirEntry) bool { return IsScript(e.Name()) && (!project || !renpy.IsScript(e.Name())) }) {
		return "."
	}
	return inner
}

// hasOptions reports whether a folder holds the settings of a Ren'Py project.
func hasOptions(source fs.FS, folder string) bool {
	_, err := fs.Stat(source, path.Join(folder, "options.rpy"))
	return err == nil
}

// IsScript reports whether a file is a script, Twee or Showpony's, by its name.
func IsScript(file string) bool {
	return script.IsScript(file) || twee.IsTwee(file) || showpony.IsScript(file)
}

// Scripts returns the scripts among a game's files, in path order.
func Scripts(files *assets.Assets) []string {
	return withPublished(files, slices.DeleteFunc(files.Paths(), func(file string) bool { return !IsScript(file) }))
}

func noScripts(files *assets.Assets) error {
	for _, left := range files.LeftOut() {
		if IsScript(left.Path) || strings.EqualFold(left.Path, "game") {
			return left
		}
	}
	for _, file := range files.Paths() {
		switch name := strings.ToLower(file); {
		case strings.HasSuffix(name, ".rpyc"):
			return fmt.Errorf("%s is compiled, which is not supported; the game's .rpy scripts are needed", file)
		case strings.HasSuffix(name, noveltyStory), name == "index.xml":
			return fmt.Errorf("%s: %w", file, assets.ErrNovelty)
		case IsScript(strings.TrimSuffix(name, ".txt")):
			return fmt.Errorf("there are no scripts here, but there is %s; take .txt off its name", file)
		}
	}
	return errors.New("there are no .novella or .rpy scripts here; `novella new DIR` starts a game")
}

// noveltyStory ends the name of a story that was written in Novelty.
const noveltyStory = ".nov"

// unread warns of the files that an author would take to be part of the game, and are not.
func unread(files *assets.Assets) (faults diag.List) {
	for _, left := range files.LeftOut() {
		faults.Add(diag.Warningf(diag.File(left.Path), "left-out", "%v", left.Err))
	}
	for _, file := range files.Paths() {
		if strings.EqualFold(filepath.Ext(file), noveltyStory) {
			faults.Add(diag.Warningf(diag.File(file), "left-out", "%v", assets.ErrNovelty))
		}
	}
	return faults
}

// TitleOf names a game that has no title after its folder or file.
func TitleOf(location string) string {
	if absolute, err := filepath.Abs(location); err == nil {
		location = absolute
	}
	if strings.EqualFold(filepath.Base(location), "game") {
		location = filepath.Dir(location)
	}
	name := filepath.Base(location)
	if info, err := os.Stat(location); err == nil && !info.IsDir() {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	return name
}
