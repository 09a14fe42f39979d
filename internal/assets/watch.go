package assets

import (
	"context"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

const (
	// watchGap is the least time between two looks at a game's files. Looking, unlike
	// the platforms' notifications, also works on network and container mounts.
	watchGap = 50 * time.Millisecond
	// settleGap is that between seeing a change and looking whether it has ended.
	settleGap = 20 * time.Millisecond
)

// Watch begins to call changed whenever the files at a path have changed and then stood
// still for one look, so that a file is not read while it is half written.
func Watch(ctx context.Context, path, saveDir string, changed func()) {
	go watch(ctx, path, saveDir, fingerprint(path, saveDir), changed)
}

func watch(ctx context.Context, path, saveDir string, loaded uint64, changed func()) {
	last, gap := loaded, watchGap
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(gap):
		}
		began := time.Now()
		now := fingerprint(path, saveDir)
		if now == last && now != loaded {
			loaded = now
			changed()
		}
		// A game of many files is looked at less often, to keep to a tenth of a core.
		last, gap = now, max(watchGap, 10*time.Since(began))
		if now != loaded {
			gap = max(settleGap, time.Since(began))
		}
	}
}

// fingerprint sums up the names, sizes and times of the files at a path, but for
// the saves, exports and editors' litter.
func fingerprint(path, saveDir string) uint64 {
	sum := fnv.New64a()
	saves, _ := os.Stat(saveDir)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	_ = filepath.WalkDir(path, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil //nolint:nilerr // What cannot be read is loading's to report.
		}
		info, _ := os.Stat(name)
		ignored := info == nil || name != path && (IsLitter(entry.Name()) || saves != nil && os.SameFile(info, saves))
		switch {
		case entry.IsDir() && (ignored || name != path && isExport(name)):
			return fs.SkipDir
		case !entry.IsDir() && !ignored:
			_, _ = fmt.Fprintln(sum, name, info.Size(), info.ModTime().UnixNano())
		}
		return nil
	})
	return sum.Sum64()
}

func isExport(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, ExportRecord))
	return err == nil
}
