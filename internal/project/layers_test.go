package project

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/need"
)

const module = "github.com/novella-vn/novella"

// layers reads the table in docs/architecture.md, and returns the row of each
// package, counted from the top.
func layers(t *testing.T) map[string]int {
	t.Helper()
	_, table, _ := strings.Cut(read(t, "docs/architecture.md"), "| Layer |")
	table, _, _ = strings.Cut(table, "\n\n")
	rows := map[string]int{}
	for row, line := range strings.Split(table, "\n")[2:] {
		for _, name := range regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(strings.Split(line, "|")[2], -1) {
			rows[name[1]] = row
		}
	}
	return rows
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(need.Root(), name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// rowOf finds a folder, or the nearest above it, in the table.
func rowOf(rows map[string]int, dir string) (int, bool) {
	if dir == "." {
		dir = "novella"
	}
	for dir = strings.TrimPrefix(dir, "internal/"); dir != "."; dir = path.Dir(dir) {
		if row, ok := rows[dir]; ok {
			return row, true
		}
	}
	return 0, false
}

// imports returns what the source of each folder imports, tests apart.
func imports(t *testing.T) map[string][]string {
	t.Helper()
	found := map[string][]string{}
	err := fs.WalkDir(os.DirFS(need.Root()), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "testdata" || entry.Name() == "node_modules" || entry.Name() == ".git"):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, read(t, name), parser.ImportsOnly)
		for _, spec := range file.Imports {
			found[path.Dir(name)] = append(found[path.Dir(name)], strings.Trim(spec.Path.Value, `"`))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func folderOf(imported string) (string, bool) {
	dir, own := strings.CutPrefix(imported, module)
	return path.Clean("./" + dir), own
}

func TestImportsPointDown(t *testing.T) {
	rows := layers(t)
	for dir, imported := range imports(t) {
		row, ok := rowOf(rows, dir)
		if !ok {
			t.Errorf("%s is in no layer of docs/architecture.md", dir)
		}
		for _, name := range imported {
			if other, own := folderOf(name); own {
				if otherRow, ok := rowOf(rows, other); ok && otherRow < row {
					t.Errorf("%s imports %s, which is above it", dir, other)
				}
			}
		}
	}
}

func TestTheRootPackageNeedsNoDevice(t *testing.T) {
	all, seen := imports(t), map[string]bool{}
	var visit func(dir string)
	visit = func(dir string) {
		seen[dir] = true
		for _, name := range all[dir] {
			if strings.Contains(name, "ebiten") || strings.Contains(name, "/oto") {
				t.Errorf("%s imports %s", dir, name)
			}
			if other, own := folderOf(name); own && !seen[other] {
				visit(other)
			}
		}
	}
	visit(".")
	if visit("novellatest"); !seen["internal/runner"] {
		t.Error("the walk did not reach the runner")
	}
}
