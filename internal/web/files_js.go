package web

import (
	"cmp"
	"encoding/json"
	"io"
	"io/fs"
	"sync"
	"syscall/js"
	"testing/fstest"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/browser"
)

// AddFiles lays the page's files over others. Reading one may wait for the network.
func AddFiles(files *assets.Assets) error {
	pack, err := assets.Zip(browser.Bytes(page.Get("pack")))
	if err != nil {
		return err
	}
	return cmp.Or(files.Add(pack), files.Add(remoteFiles()))
}

// remote is the files that the page fetches on demand.
type remote struct {
	sizes map[string]int64
	tree  fstest.MapFS // Lists them.
}

var remoteFiles = sync.OnceValue(func() remote {
	r := remote{tree: fstest.MapFS{}}
	_ = json.Unmarshal([]byte(page.Get("sizes").String()), &r.sizes) // The page has just encoded it.
	for name := range r.sizes {
		r.tree[name] = &fstest.MapFile{}
	}
	return r
})

// remotePath returns the path of the file that a story means by name, if the page fetches it.
func remotePath(files *assets.Assets, name string) (string, bool) {
	path, _ := files.Find(name)
	_, ok := remoteFiles().sizes[path]
	return path, ok
}

func fetchAhead(files *assets.Assets, names []string) {
	var paths []any
	for _, name := range names {
		if path, ok := remotePath(files, name); ok {
			paths = append(paths, path)
		}
	}
	page.Call("fetchAhead", paths)
}

// Open waits for the whole file, so that a decoder never meets the network's faults.
func (r remote) Open(name string) (fs.File, error) {
	size, ok := r.sizes[name]
	if !ok {
		return r.tree.Open(name)
	}
	array, err := browser.Await(page.Call("read", name))
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	info, err := r.tree.Stat(name)
	return &remoteFile{io.NewSectionReader(arrayReader{array}, 0, size), remoteInfo{info, size}}, err
}

type remoteFile struct {
	*io.SectionReader
	info fs.FileInfo
}

func (f *remoteFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (*remoteFile) Close() error                 { return nil }

type remoteInfo struct {
	fs.FileInfo
	size int64
}

func (i remoteInfo) Size() int64 { return i.size }

// arrayReader leaves a file in JavaScript's memory, which unlike Go's can shrink again.
type arrayReader struct{ array js.Value }

func (r arrayReader) ReadAt(p []byte, offset int64) (int, error) {
	return js.CopyBytesToGo(p, r.array.Call("subarray", offset, offset+int64(len(p)))), nil
}
