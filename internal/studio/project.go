package studio

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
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

	mu        sync.Mutex
	workspace *workspace.Project
	lone      string   // The one script that is the game, if the folder is not.
	lones     []string // What lone has been, since converting changes it.
	revision  int      // Counts the changes to any file, from either side.
	media     int      // Counts the changes to the game's files that are not scripts.
	stamps    map[string]stamp
	memo      map[string]any // What [cached] keeps until a file of the game changes.
	seen      versions
	history   history
	news      news
	darkroom  darkroom
}

// stamp is what tells that a file has changed without reading it.
type stamp struct{ size, time int64 }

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
		p.lone = filepath.Base(location)
		p.lones = []string{p.lone}
	} else if filepath.Clean(location) != inner {
		p.top = filepath.Dir(folder)
	}
	if p.root, err = os.OpenRoot(folder); err != nil {
		return nil, err
	}
	p.openWorkspace(folder)
	if err = p.refresh(); err == nil && len(p.workspace.ScriptNames()) == 0 {
		err = fmt.Errorf("there are no scripts in %s; `novella new` starts a game", location)
	}
	if err != nil {
		return nil, errors.Join(err, p.root.Close())
	}
	return p, nil
}

func (p *project) openWorkspace(folder string) {
	p.workspace = workspace.OpenThrough(p.root.FS(), folder, p.lone)
	p.workspace.AllowCPython = p.options.AllowCPython
}

// watch follows what other programs do to the files, until ctx is done.
func (p *project) watch(ctx context.Context) {
	changed := func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		_ = p.refresh() // The next change to the game reports it.
	}
	assets.Watch(ctx, p.workspace.Folder, "", changed)
	assets.Watch(ctx, filepath.Join(p.workspace.Folder, sideFile), "", changed)
}

// refresh takes in what has changed on disk, and tells the pages if anything has.
// The files that Studio has just written count as changed whatever their stamps.
func (p *project) refresh(written ...string) error {
	stamps, err := p.stampFiles()
	if err != nil {
		return err
	}
	if p.stamps != nil && len(written) == 0 && maps.Equal(stamps, p.stamps) {
		return nil
	}
	// Moving a node changes the side file alone, and must not cost a new reading.
	was, now := maps.Clone(p.stamps), maps.Clone(stamps)
	delete(was, sideFile)
	delete(now, sideFile)
	stale := p.stamps == nil || !maps.Equal(was, now)
	isScript := func(name string, _ stamp) bool { return game.IsScript(name) }
	maps.DeleteFunc(was, isScript)
	maps.DeleteFunc(now, isScript)
	media := !maps.Equal(was, now)
	for _, name := range written {
		p.workspace.Forget(name)
		stale, media = stale || name != sideFile, media || name != sideFile && !game.IsScript(name)
	}
	if media {
		p.media++
	}
	if i := slices.IndexFunc(p.lones, func(name string) bool { return stamps[name] != stamp{} }); i >= 0 && p.lones[i] != p.lone {
		p.lone = p.lones[i]
		p.openWorkspace(p.workspace.Folder)
	}
	if stale {
		if err := p.workspace.Rescan(); err != nil {
			return err
		}
		p.memo = map[string]any{}
	}
	p.stamps = stamps
	p.revision++
	for _, name := range slices.AppendSeq(p.workspace.ScriptNames(), maps.Keys(p.seen.present)) {
		_, _ = p.source(name) // So that its text is remembered.
	}
	p.news.publish(p.revision)
	return nil
}

func (p *project) stampFiles() (map[string]stamp, error) {
	files := assets.New()
	if p.lone != "" {
		files.AddNearby(p.root.FS())
	} else if err := files.Add(p.root.FS()); err != nil {
		return nil, err
	}
	stamps := map[string]stamp{}
	for _, name := range append(files.Paths(), sideFile) {
		if info, err := p.root.Stat(name); err == nil {
			stamps[name] = stamp{info.Size(), info.ModTime().UnixNano()}
		}
	}
	return stamps, nil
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
		withheld := func(s *runner.Source) { s.CPython = runner.CPython{Allowed: p.options.AllowCPython, Withheld: true} }
		return &snapshot{files: files, lone: p.lone, media: p.media, findings: p.workspace.Diagnostics(), read: p.workspace.Game(), playable: sync.OnceValues(func() (*runner.Game, diag.List) {
			return game.Load(files, scripts, filepath.Base(p.workspace.Folder), withheld)
		})}
	})
}

// locked runs do as a query would, for a slow route that needs the project a moment.
func locked[T any](p *project, do func(*project) T) T {
	p.mu.Lock()
	defer p.mu.Unlock()
	return do(p)
}
