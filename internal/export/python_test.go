package export

import (
	"archive/zip"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/export/runtimes"
)

const classStory = "define config.python = True\ninit python:\n    class Bag:\n        pass\n" + story

func TestPythonGoesToTheSystemThatRunsIt(t *testing.T) {
	game, out := files{"a.novella": classStory}.folder(t), t.TempDir()
	windows := files{"python.exe": "MZ", "LICENSE.txt": "terms"}.folder(t)
	mac := files{"bin/python3.13": "\xcf\xfa\xed\xfe"}.folder(t)
	if err := os.Symlink("python3.13", filepath.Join(mac, "bin/python3")); err != nil {
		t.Skip(err)
	}
	for range 2 {
		printed, err := try(t, game, Options{Targets: []Target{Linux, Windows, Mac}, Out: out, PythonDirs: []string{mac, windows}})
		must(t, err)
		if wantIn(t, printed, "players on linux will have to install Python"); strings.Count(printed, "will have to") != 1 {
			t.Errorf("the build printed:\n%s", printed)
		}
	}
	for program, want := range map[string]string{"windows/tale.exe": "MZ", "mac/tale.app/Contents/MacOS/tale": "\xcf\xfa\xed\xfe"} {
		if got, err := os.ReadFile(packOf(t, out, program).Python); string(got) != want {
			t.Errorf("the Python of %s is %q: %v", program, got, err)
		}
	}
	z, err := zip.OpenReader(filepath.Join(out, "tale-mac.zip"))
	must(t, err)
	defer z.Close()
	for name, want := range map[string]fs.FileMode{"python3": fs.ModeSymlink | 0o755, "python3.13": 0o755} {
		if !slices.ContainsFunc(z.File, func(f *zip.File) bool { return strings.HasSuffix(f.Name, "/bin/"+name) && f.Mode() == want }) {
			t.Errorf("the archive has no %s of mode %v", name, want)
		}
	}

	for want, dirs := range map[string][]string{
		"virtual environment": {files{"pyvenv.cfg": "", "bin/python3": "\x7fELF"}.folder(t)},
		"neither python.exe":  {game},
		"not being built":     {mac},
		"and so is":           {windows, windows},
	} {
		_, err := try(t, game, Options{Targets: []Target{Windows}, Out: out, PythonDirs: dirs})
		wantError(t, err, want)
	}
}

func TestOnlyAGameThatNeedsPyodideGetsIt(t *testing.T) {
	pyodide := files{}
	for _, name := range strings.Fields("pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm python_stdlib.zip pyodide-lock.json") {
		pyodide[name] = name
	}
	pyodide.writeTo(t, filepath.Join(home, runtimes.PyodideFolder))
	for script, want := range map[string]bool{story: false, classStory: true} {
		out, _ := exported(t, files{"a.novella": script}.folder(t), Web)
		if got := slices.Contains(slices.Collect(maps.Values(readTree(t, os.DirFS(out)))), "python_stdlib.zip"); got != want {
			t.Errorf("Pyodide is there: %v, for\n%s", got, script)
		}
	}
}

func TestCPythonNeedsOptingInto(t *testing.T) {
	game := files{"a.rpy": strings.TrimPrefix(classStory, "define config.python = True\n")}.folder(t)
	options := Options{Targets: []Target{Linux}, Out: t.TempDir()}
	_, err := try(t, game, options)
	wantError(t, err, "opt in")
	options.AllowCPython = true
	_, err = try(t, game, options)
	must(t, err)
}
