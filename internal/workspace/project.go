// Package workspace is a game that is being edited: what is wrong with it, what
// its names mean, and the edits that change them. It speaks in spans of script
// text and knows no protocol. Nothing in it writes a file.
package workspace

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/lint"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
)

// Project is a folder of scripts, with unsaved text laid over them. It works things
// out when asked, and again only for what has changed. It is for one goroutine.
type Project struct {
	// Folder is where the names of its files start from.
	Folder string
	// AllowCPython is as the flag --python.
	AllowCPython bool
	// Title is that of the game if it sets none.
	Title string

	source  fs.FS
	lone    string // The one script that is the game, if the folder is not.
	files   *assets.Assets
	lowered []string // The files in other formats, which are read but not edited.
	stored  map[string]*storedFile
	edited  map[string]*diag.Source

	parser  script.Cache
	scripts []*story.Script // Nil until they are parsed again.
	faults  diag.List
	indexes map[*story.Script]*index

	hasObjects bool
	objects    objectIndex

	linter   lint.Cache
	game     *runner.Game // The latest that could be defined, if any.
	findings diag.List
	checked  bool
}

type storedFile struct {
	info fs.FileInfo
	read func() (*diag.Source, *diag.Diagnostic)
}

// Open returns the project in a folder. Its files are found by [Project.Rescan].
func Open(folder string) *Project { return OpenThrough(assets.Dir(folder), folder, "") }

// OpenThrough is [Open] for a folder that is read only through source. If lone is
// not "", it names the one script there that belongs to the game.
func OpenThrough(source fs.FS, folder, lone string) *Project {
	return &Project{Folder: folder, Title: game.TitleOf(filepath.Join(folder, lone)), source: source, lone: lone, files: assets.New(), edited: map[string]*diag.Source{}}
}

// Rescan looks for files that have come, gone or changed on disk. After an error,
// such as a damaged archive, the project has the files that could be found.
func (p *Project) Rescan() error {
	files := assets.New()
	var unreadable error
	scripts := []string{p.lone}
	if p.lone != "" {
		files.AddNearby(p.source)
	} else {
		if err := files.Add(p.source); !errors.Is(err, fs.ErrNotExist) {
			unreadable = err
		}
		scripts = game.Scripts(files)
	}
	stored := map[string]*storedFile{}
	for _, name := range slices.DeleteFunc(slices.Clone(scripts), func(name string) bool { return !script.IsScript(name) }) {
		info, err := fs.Stat(files, name)
		if err != nil {
			continue // It has just gone.
		}
		f := p.stored[name]
		if archived := info.ModTime().IsZero(); f == nil || archived || f.info.Size() != info.Size() || !f.info.ModTime().Equal(info.ModTime()) {
			f = &storedFile{info, sync.OnceValues(func() (*diag.Source, *diag.Diagnostic) { return diag.Read(files, name) })}
		}
		stored[name] = f
	}
	p.files, p.stored, p.lowered = files, stored, slices.DeleteFunc(scripts, script.IsScript)
	p.hasObjects = slices.ContainsFunc(slices.AppendSeq(files.Paths(), maps.Keys(p.edited)), IsObjectFile)
	p.changed()
	return unreadable
}

// Forget makes the next [Project.Rescan] read a file again, though its size and
// time may be the same.
func (p *Project) Forget(name string) { delete(p.stored, name) }

// Files returns the game's files, as the last [Project.Rescan] found them.
func (p *Project) Files() *assets.Assets { return p.files }

// ScriptNames returns the names of the game's scripts in every format, in path order.
func (p *Project) ScriptNames() []string {
	return inPathOrder(slices.AppendSeq(slices.Clone(p.lowered), maps.Keys(p.stored)))
}

// Game returns the latest version of the game that could be defined, or nil. It is
// for reading, not for playing.
func (p *Project) Game() *runner.Game {
	p.check()
	return p.game
}

func inPathOrder(names []string) []string {
	slices.SortFunc(names, func(a, b string) int { return strings.Compare(assets.Key(a)+"\x00"+a, assets.Key(b)+"\x00"+b) })
	return slices.Compact(names)
}

func (p *Project) changed() { p.scripts, p.checked = nil, false }

// Edit lays text over a script or an object file, which need not exist on disk.
func (p *Project) Edit(name, text string) {
	if src := p.Source(name); src != nil && src.Text == text {
		p.edited[name] = src
		return
	}
	p.edited[name], p.hasObjects = diag.NewSource(name, text), p.hasObjects || IsObjectFile(name)
	p.changed()
}

// Spelling returns the name by which the project knows a script. Where a disk ignores
// case or the form of accents, an editor may have another.
func (p *Project) Spelling(name string) string {
	if found, ok := p.files.Find(name); ok && assets.Key(found) == assets.Key(name) {
		return found
	}
	return name
}

// Revert goes back to what is on disk.
func (p *Project) Revert(name string) {
	delete(p.edited, name)
	p.changed()
}

// Source returns the present text of a script, or nil if it has none.
func (p *Project) Source(name string) *diag.Source {
	src, _ := p.read(name)
	return src
}

func (p *Project) read(name string) (*diag.Source, *diag.Diagnostic) {
	if src := p.edited[name]; src != nil || p.stored[name] == nil {
		return src, nil
	}
	return p.stored[name].read()
}

func (p *Project) parsed() []*story.Script {
	if p.scripts == nil {
		names := slices.AppendSeq(slices.Collect(maps.Keys(p.stored)), maps.Keys(p.edited))
		p.scripts, p.faults = p.parser.Parse(inPathOrder(slices.DeleteFunc(names, IsObjectFile)), p.read)
		maps.DeleteFunc(p.indexes, func(s *story.Script, _ *index) bool { return !slices.Contains(p.scripts, s) })
	}
	return p.scripts
}

func (p *Project) script(name string) *story.Script {
	for _, s := range p.parsed() {
		if s.Name == name {
			return s
		}
	}
	return nil
}

func isTranslation(name string) bool { return game.LanguageOf(name) != "" }

// Diagnostics returns what `novella lint` would say, and the errors of syntax in
// translations. While the game cannot be read, lint's findings stay as they were
// in the files that have not changed.
func (p *Project) Diagnostics() diag.List {
	p.check()
	return p.findings
}

func (p *Project) check() {
	if p.checked {
		return
	}
	own := slices.DeleteFunc(slices.Clone(p.parsed()), func(s *story.Script) bool { return isTranslation(s.Name) })
	files := p.editedFiles()
	own, faults := game.Lower(files, p.lowered, own)
	var inTranslations diag.List
	for _, d := range p.faults {
		if isTranslation(d.Span.Source.Name) {
			inTranslations.Add(d)
		} else {
			faults.Add(d)
		}
	}
	source := runner.Source{Assets: files, Title: p.Title, OnlyRead: true, CPython: runner.CPython{Allowed: p.AllowCPython, Withheld: true}}
	g, faults := game.FromParsed(source, own, faults)
	if g != nil {
		p.game, faults = g, p.linter.Game(g, faults)
	} else {
		codes := lint.Codes()
		for _, d := range p.findings {
			if src := d.Span.Source; slices.Contains(codes, d.Code) && d.Code != "unsupported" && (d.Span.Start < 0 || p.Source(src.Name) == src) {
				faults.Add(d)
			}
		}
	}
	if p.game == nil { // What can be read is enough to complete and describe names.
		p.game, _ = game.FromParsed(source, own, nil)
	}
	p.findings, p.checked = slices.Concat(faults, inTranslations), true
}

// defined returns the latest version of the game that could be defined, or nil.
func (p *Project) defined() *runner.Game {
	if p.game == nil {
		p.check()
	}
	return p.game
}

// FolderOf returns the folder of the game that a script belongs to. root is the
// folder that the author has opened, if the script is in one, and otherwise "".
func FolderOf(file, root string) string {
	const deepest = 4 // With no root, how far below its game a script may lie.
	home, _ := os.UserHomeDir()
	own, found := filepath.Dir(file), !IsObjectFile(file)
	for dir, depth := own, 0; root != "" || depth <= deepest && (dir != home || depth == 0); depth++ {
		parent := filepath.Dir(dir)
		if looksLikeGame(dir) && !assets.IsPackage(dir) && !strings.EqualFold(filepath.Base(parent), game.TranslationsFolder) {
			return dir
		}
		if !found && holds(dir, script.IsScript) { // Objects go with the nearest script.
			own, found = dir, true
		}
		if dir == root || dir == parent {
			break
		}
		dir = parent
	}
	if root != "" {
		return root
	}
	return own
}

func looksLikeGame(dir string) bool {
	marks := []string{"options.novella", "options.rpy", "images", "audio", game.TranslationsFolder}
	return strings.EqualFold(filepath.Base(dir), "game") || holds(dir, func(name string) bool { return slices.Contains(marks, strings.ToLower(name)) })
}

func holds(dir string, suits func(name string) bool) bool {
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return suits(e.Name()) })
}
