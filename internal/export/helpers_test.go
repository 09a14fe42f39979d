package export

import (
	"context"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/novella-vn/novella/internal/export/runtimes"
	"github.com/novella-vn/novella/internal/pack"
)

// home is the user's cache folder, and holds the stand-in runtimes.
var home string

func TestMain(m *testing.M) {
	settings, err := runtimes.Go(context.Background(), ".", runtimes.Linux, "env", "GOCACHE", "GOFLAGS")
	if err == nil {
		home, err = os.MkdirTemp("", "export-test-")
	}
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(home)
	cache, flags, _ := strings.Cut(strings.TrimRight(string(settings), "\r\n"), "\n")
	for key, value := range map[string]string{
		"XDG_CACHE_HOME": home, "LocalAppData": home, runtimes.Variable: home,
		"GOCACHE": cache, "GOFLAGS": flags + " -trimpath=false", // What is compiled for the tests serves again.
	} {
		os.Setenv(key, value)
	}
	m.Run()
}

// compileStandIns makes runtimes of an empty program, which is as good as the
// player for all but playing.
var compileStandIns = sync.OnceValue(func() error {
	for _, p := range runtimes.Platforms() {
		if err := runtimes.Compile(context.Background(), "testdata/empty", p, filepath.Join(home, p.String())); err != nil {
			return err
		}
	}
	return nil
})

type files map[string]string

const story = "label start:\n    \"Hello.\"\n"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f files) writeTo(t *testing.T, dir string) string {
	t.Helper()
	for name, text := range f {
		must(t, writeFile(filepath.Join(dir, name), []byte(text)))
	}
	return dir
}

// folder writes the files to a new folder named tale.
func (f files) folder(t *testing.T) string {
	t.Helper()
	return f.writeTo(t, filepath.Join(t.TempDir(), "tale"))
}

func readTree(t *testing.T, tree fs.FS) files {
	t.Helper()
	found := files{}
	must(t, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(tree, name)
		found[name] = string(data)
		return err
	}))
	return found
}

// try exports with the stand-in runtimes, and returns all that the build printed.
func try(t *testing.T, location string, o Options) (string, error) {
	t.Helper()
	must(t, compileStandIns())
	var printed strings.Builder
	o.Results, o.Messages = &printed, &printed
	err := Build(t.Context(), location, o)
	return printed.String(), err
}

// exported exports to a new folder.
func exported(t *testing.T, location string, targets ...Target) (out, printed string) {
	t.Helper()
	out = t.TempDir()
	printed, err := try(t, location, Options{Targets: targets, Out: out})
	must(t, err)
	return out, printed
}

func packOf(t *testing.T, program ...string) *pack.Pack {
	t.Helper()
	p, err := pack.Of(filepath.Join(program...))
	must(t, err)
	t.Cleanup(func() { p.Close() })
	return p
}

func wantIn(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("there is no %q in:\n%.2000s", part, got)
		}
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("there is no error; want one about %q", parts)
	}
	wantIn(t, err.Error(), parts...)
}
