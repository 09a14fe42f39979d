package assets

import (
	"io/fs"
	"maps"
	"path"
	"strings"
	"sync/atomic"
)

// Preferring returns the same files, but that each one under a folder stands in
// for the file that has the rest of its path. Scripts stand in for nothing.
// If no file does, it returns a itself.
func (a *Assets) Preferring(folder string) *Assets {
	prefix, over := Key(folder)+"/", map[string]entry{}
	for key, e := range a.files {
		_, inner := Split(key)
		if ext := path.Ext(key); !strings.HasPrefix(inner, prefix) || ext == ".rpy" || ext == ".novella" {
			continue
		}
		holder, inner := Split(e.path)
		parts := strings.SplitN(inner, "/", strings.Count(prefix, "/")+1)
		name := path.Join(holder, parts[len(parts)-1])
		if _, taken := over[Key(name)]; !taken || holder == "" {
			over[Key(name)] = entry{renamed(e), name}
		}
	}
	if len(over) == 0 {
		return a
	}
	files := maps.Clone(a.files)
	maps.Copy(files, over)
	return &Assets{files: files, packaged: packaged(files), leftOut: a.leftOut}
}

// With returns the same files, but for some that are held in memory, by path.
func (a *Assets) With(held map[string][]byte) *Assets {
	if len(held) == 0 {
		return a
	}
	files, source := maps.Clone(a.files), Memory(held)
	for name := range held {
		files[Key(name)] = entry{source, name}
	}
	return &Assets{files: files, packaged: packaged(files), leftOut: a.leftOut}
}

// renamed is a source whose one file answers to any name.
type renamed entry

func (r renamed) Open(string) (fs.File, error) { return r.source.Open(r.path) }

// Current is a game's files as they are now, so that sounds and movies play on
// through a reload or a change of language.
type Current struct{ atomic.Pointer[Assets] }

// Open implements [fs.FS].
func (c *Current) Open(name string) (fs.File, error) { return c.Load().Open(name) }
