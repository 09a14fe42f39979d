package game

import (
	"io/fs"
	"slices"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/bmfont"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/story"
)

// Content reads a folder that is to be a package, and returns its files and the
// faults in them. It runs no definitions, which may depend on the game that uses it.
func Content(dir string) (*assets.Assets, diag.List, error) {
	files := assets.New()
	source, err := fs.Sub(assets.Dir(dir), innerFolder(assets.Dir(dir), "game"))
	if err == nil {
		err = files.Add(source)
	}
	if err != nil {
		return nil, nil, err
	}
	paths := Scripts(files)
	scripts, faults := script.ParseFiles(files, slices.DeleteFunc(slices.Clone(paths), IsLowered))
	scripts = slices.DeleteFunc(scripts, func(s *story.Script) bool { return LanguageOf(s.Name) != "" })
	scripts, lowering := Lower(files, paths, scripts)
	_, merging := story.Merge(scripts)
	faults = slices.Concat(faults, lowering, merging, unread(files))
	for _, file := range files.Paths() {
		if bmfont.IsFont(file) {
			if _, fault := bmfont.Read(files, file); fault != nil {
				faults.Add(fault)
			}
		}
	}
	faults.Sort()
	return files, faults, nil
}
