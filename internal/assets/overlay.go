package assets

import (
	"io/fs"
	"maps"
	"path"
	"strings"
)

// Preferring returns the same files, but that each one under a folder stands in
// for the file that has the rest of its path. Scripts stand in for nothing.
// If no file does, it returns a itself.
func (a *Assets) Preferring(folder string) *Assets {
	prefix, over := Key(folder)+"/", map[string]entry{}
	for key, e := range a.files {
		rest, ok := strings.CutPrefix(key, prefix)
		if ext := path.Ext(key); !ok || ext == ".rpy" || ext == ".novella" {
			continue
		}
		parts := strings.SplitN(e.path, "/", strings.Count(prefix, "/")+1)
		over[rest] = entry{renamed(e), parts[len(parts)-1]}
	}
	if len(over) == 0 {
		return a
	}
	files := maps.Clone(a.files)
	maps.Copy(files, over)
	return &Assets{files: files}
}

// renamed is a source whose one file answers to any name.
type renamed entry

func (r renamed) Open(string) (fs.File, error) { return r.source.Open(r.path) }
