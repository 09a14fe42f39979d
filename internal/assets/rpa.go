package assets

import (
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

const (
	maxIndex  = 64 << 20 // The most bytes that an index may inflate to.
	maxPrefix = 256      // The most bytes of a file that the index may hold.
	maxName   = 1024
)

var errTooMany = fmt.Errorf("it holds more than %d files", maxFiles)

// unpack replaces Ren'Py's .rpa archives among files with what they hold. As in
// Ren'Py, a loose file wins over an archive's, and an archive over those before it by name.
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
		a, err := readArchive(e, readIndex)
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

// readIndex reads a .rpa: a line that says where the index is, the files one after
// another, and the index.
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
