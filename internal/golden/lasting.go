package golden

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Lasting compares what is supported for good, a line each, with testdata/name.txt.
// With -update it adds the new lines to that file, but it never takes one out.
func Lasting(t testing.TB, name string, lines []string) {
	t.Helper()
	path := filepath.Join("testdata", name+".txt")
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	listed := strings.FieldsFunc(string(data), func(c rune) bool { return c == '\n' || c == '\r' })
	for _, line := range listed {
		if !slices.Contains(lines, line) {
			t.Errorf("this is supported for good, and has been removed or altered: %s", line)
		}
	}
	for _, line := range lines {
		if !slices.Contains(listed, line) && !*update {
			t.Errorf("this is not in %s; run with -update if it is to be supported for good: %s", path, line)
		}
	}
	if *update && !t.Failed() {
		text := strings.Join(slices.Sorted(slices.Values(lines)), "\n") + "\n"
		if err := errors.Join(os.MkdirAll("testdata", 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
}
