package assets

import (
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	maxIndex  = 64 << 20 // The most bytes that an index may inflate to.
	maxPrefix = 256      // The most bytes of a file that the index may hold.
	maxName   = 1024
)

var errTooMany = fmt.Errorf("it holds more than %d files", maxFiles)

// archive is one of Ren'Py's .rpa files: a line that says where the index is,
// the files one after another, and the index. It is a source with no folders.
type archive struct {
	open    func() (io.ReaderAt, func() error, error)
	members map[string]member
}

type member struct {
	offset, length int64 // Of what follows the prefix.
	prefix         string
}

// unpack replaces the archives among files with what they hold. As in Ren'Py, a
// loose file wins over an archive's, and an archive over those before it by name.
func unpack(files map[string]entry) error {
	var archives []string
	for key := range files {
		if path.Ext(key) == ".rpa" {
			archives = append(archives, key)
		}
	}
	slices.Sort(archives)
	var faults []error
	for _, key := range slices.Backward(archives) {
		e := files[key]
		delete(files, key)
		a, err := readArchive(e)
		if err != nil {
			faults = append(faults, fmt.Errorf("%s cannot be read: %w", e.path, err))
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(a.members)) {
			if _, taken := files[Key(name)]; !taken && !slices.ContainsFunc(strings.Split(name, "/"), IsLitter) {
				files[Key(name)] = entry{a, name}
			}
		}
	}
	return errors.Join(faults...)
}

func readArchive(e entry) (*archive, error) {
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
		a.members, err = readIndex(data, info.Size())
	}
	return a, err
}

// holding opens an archive that is in memory.
func holding(data io.ReaderAt) func() (io.ReaderAt, func() error, error) {
	return func() (io.ReaderAt, func() error, error) { return data, func() error { return nil }, nil }
}

func readIndex(data io.ReaderAt, size int64) (map[string]member, error) {
	head := make([]byte, 80)
	n, _ := data.ReadAt(head, 0) // A short one is judged by what it has.
	line, _, _ := bytes.Cut(head[:n], []byte("\n"))
	words := strings.Fields(string(line))
	if len(words) == 2 && words[0] == "RPA-2.0" {
		words = []string{"RPA-3.0", words[1], "0"}
	}
	if len(words) != 3 || words[0] != "RPA-3.0" {
		return nil, errors.New("it is not an archive of version RPA-2.0 or RPA-3.0")
	}
	start, badStart := strconv.ParseInt(words[1], 16, 64)
	key, badKey := strconv.ParseInt(words[2], 16, 64)
	if badStart != nil || badKey != nil || start < 0 || start >= size {
		return nil, errors.New("it has no index where its first line says; was it copied whole?")
	}
	inflated, err := zlib.NewReader(io.NewSectionReader(data, start, size-start))
	var pickle []byte
	if err == nil {
		pickle, err = io.ReadAll(io.LimitReader(inflated, maxIndex+1))
	}
	if err != nil {
		return nil, fmt.Errorf("its index is damaged: %w", err)
	} else if len(pickle) > maxIndex {
		return nil, errTooMany
	}
	return membersOf(pickle, key, size)
}

// membersOf reads an index: a dict of lists of (offset, length) or (offset,
// length, prefix), whose numbers are XORed with a key.
func membersOf(pickle []byte, key, size int64) (map[string]member, error) {
	v, err := unpickle(pickle)
	if err != nil {
		return nil, err
	}
	index := itemsOf(v)
	if len(index) > 2*maxFiles {
		return nil, errTooMany
	}
	members := map[string]member{}
	for pair := range slices.Chunk(index, 2) {
		name, _ := pair[0].(string)
		parts := itemsOf(pair[len(pair)-1])
		if name == "" || len(name) > maxName || len(parts) != 1 || len(itemsOf(parts[0])) < 2 {
			return nil, errors.New("its index is not a list of files")
		}
		fields := itemsOf(parts[0])
		offset, isOffset := fields[0].(int64)
		length, isLength := fields[1].(int64)
		m := member{offset: offset ^ key, length: length ^ key}
		m.prefix, _ = fields[len(fields)-1].(string)
		m.length -= int64(len(m.prefix))
		if !isOffset || !isLength || m.offset < 0 || m.length < 0 || m.length > size-m.offset {
			return nil, fmt.Errorf("its index puts %.200q outside it", name)
		}
		if name = path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))[1:]; name != "" {
			members[strings.ToValidUTF8(name, "\uFFFD")] = m
		}
	}
	return members, nil
}

func itemsOf(v any) []any {
	if s, ok := v.(*sequence); ok {
		return s.items
	}
	return nil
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
	content := prefixed{m.prefix, io.NewSectionReader(data, m.offset, m.length)}
	return &memberFile{io.NewSectionReader(content, 0, int64(len(m.prefix))+m.length), name, release}, nil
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
