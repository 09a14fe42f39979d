package studio

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/game"
)

// stamp is what tells that a file has changed without reading it.
type stamp struct{ size, time int64 }

// watch follows what other programs do to the files, until ctx is done.
func (p *project) watch(ctx context.Context) {
	changed := func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.refresh()
	}
	folder := p.workspace.Folder
	assets.Watch(ctx, filepath.Join(folder, sideFile), "", changed)
	if p.lone == "" {
		assets.Watch(ctx, folder, "", changed)
	} else { // Its folder may hold anything, and take long to look through.
		assets.Watch(ctx, filepath.Join(folder, p.lone), "", changed)
		go assets.Watch(ctx, folder, "", changed)
	}
	changed() // Since the project was opened.
}

// refresh takes in what has changed on disk, and tells the pages if anything has.
// The files named count as changed whatever their stamps.
func (p *project) refresh(changed ...string) {
	stamps := p.stampFiles()
	for name := range stamps {
		if stamps[name] != p.stamps[name] {
			changed = append(changed, name)
		}
	}
	for name := range p.stamps {
		if _, still := stamps[name]; !still {
			changed = append(changed, name)
		}
	}
	if len(changed) == 0 {
		return
	}
	p.stamps = stamps
	p.revision++
	// Moving a node changes the side file alone, and must not cost a new reading.
	if changed = slices.DeleteFunc(changed, func(name string) bool { return name == sideFile }); len(changed) > 0 {
		p.reread(changed)
	}
	p.announced.Store(int64(p.revision))
	p.news.Publish(strconv.Itoa(p.revision), true)
}

func (p *project) reread(changed []string) {
	if i := slices.IndexFunc(p.lones, func(name string) bool { return p.stamps[name] != stamp{} }); i >= 0 && p.lones[i] != p.lone {
		p.lone = p.lones[i]
		p.openWorkspace(p.workspace.Folder)
	}
	if slices.ContainsFunc(changed, func(name string) bool { return !game.IsScript(name) }) {
		p.media++
	}
	for _, name := range changed {
		p.workspace.Forget(name)
	}
	p.unreadable, p.memo = p.workspace.Rescan(), map[string]any{}
	for _, name := range slices.AppendSeq(p.workspace.ScriptNames(), maps.Keys(p.seen.present)) {
		_, _ = p.source(name) // So that its text is remembered.
	}
}

// stampFiles looks at the files as they lie on disk, so an archive is one file.
func (p *project) stampFiles() map[string]stamp {
	const mostNearby = 5000
	stamps := map[string]stamp{}
	add := func(name string) {
		if info, err := p.root.Stat(name); err == nil && info.Mode().IsRegular() {
			stamps[name] = stamp{info.Size(), info.ModTime().UnixNano()}
		}
	}
	add(sideFile)
	for queue := []string{"."}; len(queue) > 0 && (p.lone == "" || len(stamps) < mostNearby); queue = queue[1:] {
		entries, _ := fs.ReadDir(p.root.FS(), queue[0])
		if queue[0] != "." && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == assets.ExportRecord }) {
			continue
		}
		for _, entry := range entries {
			switch name := path.Join(queue[0], entry.Name()); {
			case assets.IsLitter(entry.Name()):
				if isLeftover(entry) {
					_ = p.root.Remove(name) // It is tried again at the next look.
				}
			case entry.IsDir():
				queue = append(queue, name)
			default:
				add(name)
			}
		}
	}
	return stamps
}
