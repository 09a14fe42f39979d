package web

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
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
	data := browser.Bytes(page.Get("pack"))
	pack, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	loose := remote{tree: fstest.MapFS{}}
	if err := json.Unmarshal([]byte(page.Get("sizes").String()), &loose.sizes); err != nil {
		return err
	}
	for name := range loose.sizes {
		loose.tree[name] = &fstest.MapFile{}
	}
	return cmp.Or(files.Add(pack), files.Add(loose))
}

// remote is the files that the page fetches on demand.
type remote struct {
	sizes map[string]int64
	tree  fstest.MapFS // Lists them.
}

// Open implements [fs.FS]. Nothing is fetched until it is read.
func (r remote) Open(name string) (fs.File, error) {
	size, ok := r.sizes[name]
	if !ok {
		return r.tree.Open(name)
	}
	info, err := r.tree.Stat(name)
	f := &remoteFile{path: name, info: remoteInfo{info, size}}
	f.fetch = sync.OnceValues(func() (js.Value, error) { return browser.Await(page.Call("read", name)) })
	f.SectionReader = io.NewSectionReader(f, 0, size)
	return f, err
}

// remoteFile stays in JavaScript's memory, which unlike Go's can shrink again.
type remoteFile struct {
	*io.SectionReader
	path  string
	info  fs.FileInfo
	fetch func() (js.Value, error)
}

func (f *remoteFile) ReadAt(p []byte, offset int64) (int, error) {
	array, err := f.fetch()
	if err != nil {
		return 0, err
	}
	n := js.CopyBytesToGo(p, array.Call("subarray", offset, offset+int64(len(p))))
	if n < len(p) {
		err = io.EOF
	}
	return n, err
}

func (f *remoteFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (*remoteFile) Close() error                 { return nil }

type remoteInfo struct {
	fs.FileInfo
	size int64
}

func (i remoteInfo) Size() int64 { return i.size }

// remotePath returns the page's path for the file that a story means by name, if the page fetches it.
func remotePath(files fs.FS, name string) (string, bool) {
	f, err := files.Open(name)
	if err != nil {
		return "", false
	}
	defer f.Close()
	if f, ok := f.(*remoteFile); ok {
		return f.path, true
	}
	return "", false
}

func fetchAhead(files fs.FS, names []string) {
	var paths []any
	for _, name := range names {
		if path, ok := remotePath(files, name); ok {
			paths = append(paths, path)
		}
	}
	if len(paths) > 0 { // The story has begun, and its speakers' names may be bold.
		paths = append(paths, boldFont)
	}
	page.Call("fetchAhead", paths)
}

// boldFont is where package site puts the built-in bold font.
const boldFont = ".bold.ttf.gz"

func fetchBold() []byte {
	array, err := browser.Await(page.Call("read", boldFont))
	if err != nil {
		return nil
	}
	inflated, err := gzip.NewReader(bytes.NewReader(browser.Bytes(array)))
	if err != nil {
		return nil
	}
	data, _ := io.ReadAll(inflated) // One that is cut short is no font.
	return data
}
