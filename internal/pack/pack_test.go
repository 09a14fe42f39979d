package pack

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/novella-vn/novella/internal/assets"
)

// joined returns a program with a pack at its end.
func joined(t testing.TB, files map[string][]byte) []byte {
	t.Helper()
	data := bytes.NewBufferString("a program")
	if err := Write(data, int64(data.Len()), Manifest{Title: "Tale", Python: "python/bin/python3"}, assets.Memory(files)); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func open(t *testing.T, data []byte) (*Pack, error) {
	t.Helper()
	program := filepath.Join(t.TempDir(), "tale.exe")
	if err := os.WriteFile(program, data, 0o600); err != nil {
		t.Fatal(err)
	}
	p, err := Of(program)
	if err == nil {
		t.Cleanup(func() { p.Close() })
	}
	return p, err
}

func TestAPackOutlivesASignature(t *testing.T) {
	data := joined(t, map[string][]byte{"a.novella": []byte("script"), "audio/tide.opus": []byte("sound")})
	p, err := open(t, append(data, make([]byte, 10_000)...))
	if err != nil {
		t.Fatal(err)
	}
	if p.Title != "Tale" || !filepath.IsAbs(p.Python) {
		t.Errorf("the manifest is %+v", p.Manifest)
	}
	if err := fstest.TestFS(p.Files, "a.novella", "audio/tide.opus"); err != nil {
		t.Error(err)
	}
	sound, _ := p.Files.Open("audio/tide.opus")
	if _, ok := sound.(io.Seeker); !ok {
		t.Error("a sound cannot be read in place")
	}
}

func TestAPackOfNoFilesAndNoPack(t *testing.T) {
	if p, err := open(t, joined(t, nil)); err != nil || assets.New().Add(p.Files) != nil {
		t.Errorf("an empty pack cannot be used: %v", err)
	}
	if _, err := open(t, []byte("a program")); !errors.Is(err, ErrNone) {
		t.Errorf("got %v", err)
	}
}

func TestADamagedSizeIsNotBelieved(t *testing.T) {
	data := joined(t, nil)
	const sizeInEntry = 24
	binary.LittleEndian.PutUint32(data[bytes.Index(data, []byte("PK\x01\x02"))+sizeInEntry:], 1<<31)
	if _, err := open(t, data); err == nil || !strings.Contains(err.Error(), "the limit is 16 MB") {
		t.Errorf("got %v", err)
	}
}

func FuzzPack(f *testing.F) {
	f.Add(joined(f, map[string][]byte{"a.novella": []byte("script"), "b/c.png": []byte("picture")}))
	f.Fuzz(func(t *testing.T, data []byte) {
		files := assets.New()
		if p, err := open(t, data); err == nil && files.Add(p.Files) == nil {
			for _, name := range files.Paths() {
				if file, err := files.Open(name); err == nil {
					_, _ = io.CopyN(io.Discard, file, 1<<20)
					file.Close()
				}
			}
		}
	})
}
