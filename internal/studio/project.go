package studio

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/export"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/workspace"
)

// project is the game that Studio has open. Queries and changes run with mu held.
type project struct {
	root    *os.Root
	options Options
	// top is the folder that the author named, which is the one above a Ren'Py project's game.
	top     string
	theatre theatre
	builder job
	// The pages are told of each revision, which slow routes can then read with no lock.
	news      export.News
	announced atomic.Int64

	mu         sync.Mutex
	workspace  *workspace.Project
	lone       string   // The one script that is the game, if the folder is not.
	lones      []string // What lone has been, since converting changes it.
	revision   int      // Counts the changes to any file, from either side.
	media      int      // Counts the changes to the game's files that are not scripts.
	stamps     map[string]stamp
	unreadable error          // What kept some of the files from being found.
	memo       map[string]any // What [cached] keeps until a file of the game changes.
	seen       versions
	history    history
	darkroom   darkroom
}

func openProject(location string, options Options) (*project, error) {
	info, err := os.Stat(location)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no game at %s; `novella new` starts one", location)
	} else if err != nil {
		return nil, err
	}
	inner, ok := game.Folder(location)
	if !ok {
		return nil, fmt.Errorf("%s is neither a folder nor a script; unpack an archive to edit it", location)
	}
	p := &project{options: options, seen: versions{present: map[string]*diag.Source{}, written: map[string]string{}}}
	folder, err := filepath.Abs(inner)
	if err != nil {
		return nil, err
	}
	if p.top = folder; !info.IsDir() {
		p.lone = filepath.Base(game.LoneTarget(location))
		p.lones = []string{p.lone}
	} else if filepath.Clean(location) != inner {
		p.top = filepath.Dir(folder)
	}
	if p.root, err = os.OpenRoot(folder); err != nil {
		return nil, err
	}
	p.openWorkspace(folder)
	p.workspace.Title = game.TitleOf(location)
	if p.refresh(); len(p.workspace.ScriptNames()) == 0 {
		err = cmp.Or(p.unreadable, fmt.Errorf("there are no scripts in %s; `novella new` starts a game", location))
		return nil, errors.Join(err, p.root.Close())
	}
	return p, nil
}

func (p *project) openWorkspace(folder string) {
	p.workspace = workspace.OpenThrough(p.root.FS(), folder, p.lone)
	p.workspace.AllowCPython = p.options.AllowCPython
}

// cached returns what compute gave for key, if no file of the game has changed
// since. A change to the side file alone does not count.
func cached[T any](p *project, key string, compute func() T) T {
	if kept, ok := p.memo[key].(T); ok {
		return kept
	}
	result := compute()
	p.memo[key] = result
	return result
}

// source returns the present text of a script, or of any other text file.
func (p *project) source(name string) (*diag.Source, error) {
	r := cached(p, "source "+name, func() (r sourceResult) {
		if r.source, r.err = p.readSource(name); r.err == nil {
			p.seen.notice(r.source, p.revision)
		}
		return r
	})
	return r.source, r.err
}

type sourceResult struct {
	source *diag.Source
	err    error
}

func (p *project) readSource(name string) (*diag.Source, error) {
	if src := p.workspace.Source(name); src != nil {
		return src, nil
	}
	data, err := fs.ReadFile(p.workspace.Files(), name)
	if found, _ := p.workspace.Files().Find(name); err != nil || found != name {
		return nil, fmt.Errorf("%s is not a file of this game", name)
	}
	src, fault := diag.Decode(name, data)
	if fault != nil {
		return nil, fault
	}
	return src, nil
}

// snapshot is the game at one moment. It never changes, so slow work can use it
// while the project goes on.
type snapshot struct {
	files    *assets.Assets
	media    int // Differs between two snapshots if any file but a script does.
	findings diag.List
	lone     string
	// read is the latest game that could be defined, or nil. It is for reading.
	read *runner.Game
	// playable loads the game to be run, once. It never starts CPython.
	playable func() (*runner.Game, diag.List)
}

func (p *project) snapshot() *snapshot {
	return cached(p, "snapshot", func() *snapshot {
		files, scripts := p.workspace.Files(), game.WithoutTranslations(p.workspace.ScriptNames())
		title := p.workspace.Title
		withheld := func(s *runner.Source) { s.CPython = runner.CPython{Allowed: p.options.AllowCPython, Withheld: true} }
		return &snapshot{files: files, lone: p.lone, media: p.media, findings: p.workspace.Diagnostics(), read: p.workspace.Game(), playable: sync.OnceValues(func() (*runner.Game, diag.List) {
			return game.Load(files, scripts, title, withheld)
		})}
	})
}

// locked runs do as a query would, for a slow route that needs the project a moment.
func locked[T any](p *project, do func(*project) T) T {
	p.mu.Lock()
	defer p.mu.Unlock()
	return do(p)
}
