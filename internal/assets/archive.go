package assets

import (
	"bytes"
	"compress/flate"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"path"
	"sync"
	"time"
)

// archive is a .rpa or a package, as a source with no folders.
type archive struct {
	open    func() (io.ReaderAt, func() error, error)
	members map[string]member
}

type member struct {
	offset, length int64 // Of what follows the prefix.
	prefix         string

	deflated bool
	size     int64 // Once inflated.
	checksum uint32
}

func readArchive(e entry, index func(io.ReaderAt, int64) (map[string]member, error)) (*archive, error) {
	f, err := e.source.Open(e.path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	a := &archive{open: func() (io.ReaderAt, func() error, error) {
		f, err := e.source.Open(e.path)
		if err != nil {
			return nil, nil, err
		}
		return f.(io.ReaderAt), f.Close, nil
	}}
	data, ok := f.(io.ReaderAt)
	if !ok { // It is inside a zip, and would be inflated again for each of its files.
		held, err := buffer(f, e.path)
		if err != nil {
			return nil, err
		}
		data = held.(io.ReaderAt)
		a.open = holding(data)
	}
	info, err := f.Stat()
	if err == nil {
		a.members, err = index(data, info.Size())
	}
	return a, err
}

// holding opens an archive that is in memory.
func holding(data io.ReaderAt) func() (io.ReaderAt, func() error, error) {
	return func() (io.ReaderAt, func() error, error) { return data, func() error { return nil }, nil }
}

// Open opens a member. Each has a handle of its own on the archive, so none is
// held while no member is open.
func (a *archive) Open(name string) (fs.File, error) {
	m, ok := a.members[name]
	if !ok {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	data, release, err := a.open()
	if err != nil {
		return nil, err
	}
	stored := io.NewSectionReader(data, m.offset, m.length)
	content := io.NewSectionReader(prefixed{m.prefix, stored}, 0, int64(len(m.prefix))+m.length)
	if m.deflated {
		content = io.NewSectionReader(inflater(sync.OnceValues(func() ([]byte, error) { return m.inflate(stored) })), 0, m.size)
	}
	return &memberFile{content, name, release}, nil
}

func (m member) inflate(stored io.Reader) ([]byte, error) {
	data := make([]byte, m.size)
	if _, err := io.ReadFull(flate.NewReader(stored), data); err != nil || crc32.ChecksumIEEE(data) != m.checksum {
		return nil, errors.New("the file is damaged in its package")
	}
	return data, nil
}

// inflater gives a compressed file's content, once some of it is wanted.
type inflater func() ([]byte, error)

func (inflated inflater) ReadAt(b []byte, at int64) (int, error) {
	data, err := inflated()
	if err != nil {
		return 0, err
	}
	return bytes.NewReader(data).ReadAt(b, at)
}

type prefixed struct {
	prefix string
	rest   io.ReaderAt
}

func (p prefixed) ReadAt(b []byte, at int64) (int, error) {
	size := int64(len(p.prefix))
	n := copy(b, p.prefix[min(at, size):])
	if n == len(b) {
		return n, nil
	}
	more, err := p.rest.ReadAt(b[n:], max(at-size, 0))
	return n + more, err
}

// memberFile is an open member, and its own [fs.FileInfo].
type memberFile struct {
	*io.SectionReader
	path    string
	release func() error
}

func (f *memberFile) Close() error               { return f.release() }
func (f *memberFile) Stat() (fs.FileInfo, error) { return f, nil }
func (f *memberFile) Name() string               { return path.Base(f.path) }
func (*memberFile) Mode() fs.FileMode            { return 0o444 }
func (*memberFile) ModTime() time.Time           { return time.Time{} }
func (*memberFile) IsDir() bool                  { return false }
func (*memberFile) Sys() any                     { return nil }
