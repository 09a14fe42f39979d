package assets

import (
	"archive/zip"
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/novella-vn/novella/internal/need"
)

const (
	testKey    = 0x42424242
	headerSize = len("RPA-3.0 0000000000000000 00000000\n")
)

func rpaOf(contents, pickle string) []byte {
	b := bytes.NewBufferString(fmt.Sprintf("RPA-3.0 %016x %08x\n%s", headerSize+len(contents), testKey, contents))
	w := zlib.NewWriter(b)
	_, _ = w.Write([]byte(pickle)) // A buffer takes anything.
	_ = w.Close()
	return b.Bytes()
}

func pickledMember(name string, offset, length int) string {
	number := func(op string, n int) string { return string(binary.LittleEndian.AppendUint32([]byte(op), uint32(n))) }
	return number("X", len(name)) + name + "]" + number("J", offset^testKey) + number("J", length^testKey) + "\x86as"
}

func pickled(files map[string]string) (contents, pickle string) {
	pickle = "\x80\x02}"
	for _, name := range slices.Sorted(maps.Keys(files)) {
		pickle += pickledMember(name, headerSize+len(contents), len(files[name]))
		contents += files[name]
	}
	return contents, pickle + "."
}

func wantContents(t *testing.T, source fs.FS, want map[string]string) {
	t.Helper()
	files, got := New(), map[string]string{}
	if err := files.Add(source); err != nil {
		t.Fatal(err)
	}
	for _, name := range files.Paths() {
		data, _ := fs.ReadFile(files, name)
		got[name] = string(data)
		f, err := files.Open(name)
		if err == nil {
			err = iotest.TestReader(f, data)
			_ = f.Close()
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if !maps.Equal(got, want) {
		t.Errorf("the files are %q, want %q", got, want)
	}
}

func TestArchivesLieUnderLooseFiles(t *testing.T) {
	source := Memory(map[string][]byte{
		"a.rpa": rpaOf(pickled(map[string]string{"one.png": "a1", "two.png": "a2", "three.png": "a3", `..\up\script.rpy`: "a4", ".hidden": ""})),
		"b.RPA": rpaOf(pickled(map[string]string{"Two.png": "b2"})), "three.png": []byte("loose"),
	})
	want := map[string]string{"one.png": "a1", "Two.png": "b2", "three.png": "loose", "up/script.rpy": "a4"}
	wantContents(t, source, want)

	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	if err := w.AddFS(source); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	zipped, err := Zip("a.zip", packed.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	wantContents(t, zipped, want)
}

func TestArchivesAsPythonWritesThem(t *testing.T) {
	const writer = `
import pickle, sys, zlib
version, protocol, out = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3]
key = 0xdeadbeef if version == 3 else 0
index = {"é/a.txt": [(40 ^ key, 5 ^ key, b"")], "b.txt": [(45 ^ key, 5 ^ key, b"\xff!")], "c.txt": [(40 ^ key, 0 ^ key)]}
index.update({"n/%d" % n: [(40 ^ key, 1 ^ key, b"")] for n in range(300)})
head = b"RPA-3.0 %016x %08x\n" % (48, key) if version == 3 else b"RPA-2.0 %016x\n" % 48
open(out, "wb").write(head.ljust(40) + b"helloabc" + zlib.compress(pickle.dumps(index, protocol)))
`
	python, want := need.Program(t, "python3"), map[string]string{"é/a.txt": "hello", "b.txt": "\xff!abc", "c.txt": ""}
	for n := range 300 {
		want[fmt.Sprint("n/", n)] = "h"
	}
	for _, way := range [][2]string{{"2", "2"}, {"3", "2"}, {"3", "5"}} {
		dir := t.TempDir()
		if out, err := exec.Command(python, "-c", writer, way[0], way[1], filepath.Join(dir, "a.rpa")).CombinedOutput(); err != nil {
			t.Fatal(err, string(out))
		}
		wantContents(t, os.DirFS(dir), want)
	}
}

func TestBadArchivesAreRefused(t *testing.T) {
	good := rpaOf(pickled(map[string]string{"a": "hello"}))
	for want, data := range map[string][]byte{
		"not an archive":       []byte("PK"),
		"was it copied whole":  good[:headerSize+2],
		"index is damaged":     good[:len(good)-6],
		"cut short":            rpaOf("", "}X\xff\xff\xff\x7f"),
		`run "os.system"`:      rpaOf("", "cos\nsystem\nU\x04true\x85R."),
		"more than plain data": rpaOf("", "U\x02osU\x06system\x93."),
		`puts "a" outside`:     rpaOf("", "}"+pickledMember("a", 1, 1<<20)+"."),
		"not a list of files":  rpaOf("", "}K\x01K\x02s."),
	} {
		err := New().Add(Memory(map[string][]byte{"x.rpa": data}))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "x.rpa") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// The index is fuzzed before it is compressed, which no mutation would survive.
func FuzzArchive(f *testing.F) {
	contents, pickle := pickled(map[string]string{"a/b.png": "hello", "c": ""})
	f.Add(pickle)
	f.Add("\x80\x02}q\x00(U\x01a]q\x01\x8a\x04`BBB\x8a\x04GBBBc_codecs\nencode\nU\x01xU\x06latin1\x86R\x87aU\x01bh\x01u.")
	f.Add(string(rpaOf(contents, pickle)))
	f.Fuzz(func(t *testing.T, text string) {
		_ = New().Add(Memory(map[string][]byte{"x.rpa": []byte(text)})) // It need only return.
		data := []byte(strings.Repeat("-", 100))
		members, _ := membersOf([]byte(text), testKey, int64(len(data)))
		a := &archive{members: members, open: holding(bytes.NewReader(data))}
		for name, m := range members {
			read, err := fs.ReadFile(a, name)
			if err != nil || int64(len(read)) != m.length+int64(len(m.prefix)) || !fs.ValidPath(name) {
				t.Errorf("%q, %+v: %d bytes, %v", name, m, len(read), err)
			}
		}
	})
}
