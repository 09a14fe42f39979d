package export

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

const pythonFolder = "python"

// python is a folder that holds a whole CPython.
type python struct {
	dir         string
	interpreter string // Within it.
}

// choosePythons matches the folders given to the targets.
func (b *build) choosePythons() (map[Target]python, error) {
	pythons := map[Target]python{}
	for _, dir := range b.PythonDirs {
		p, target, err := findPython(dir)
		if other, taken := pythons[target]; err == nil && taken {
			err = fmt.Errorf("it is for %s, and so is %s", target, other.dir)
		} else if err == nil && !slices.Contains(b.Targets, target) {
			err = fmt.Errorf("it is for %s, which is not being built", target)
		}
		if err != nil {
			return nil, fmt.Errorf("the Python in %s cannot be bundled: %w", dir, err)
		}
		pythons[target] = p
	}
	if !b.game.UsesCPython() {
		if len(pythons) > 0 {
			b.say("The game does not need CPython, so none is bundled")
		}
		return map[Target]python{}, nil
	}
	for _, target := range b.Targets {
		if _, ok := pythons[target]; !ok && target != Web {
			b.warn("the game needs CPython, so players on %s will have to install Python 3; bundle one with --python-dir", target)
		}
	}
	return pythons, nil
}

// findPython tells from its interpreter which system a folder is for.
func findPython(dir string) (python, Target, error) {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return python{}, "", err
	}
	files := os.DirFS(dir)
	if _, err := fs.Stat(files, "pyvenv.cfg"); err == nil {
		return python{}, "", fmt.Errorf("a virtual environment works only where it was made; %s", pythonAdvice)
	}
	for _, name := range []string{"python.exe", "bin/python3"} {
		if target := programFor(head(files, name, 4)); target != "" {
			return python{dir, name}, target, nil
		}
	}
	return python{}, "", fmt.Errorf("it has neither python.exe nor a program bin/python3; %s", pythonAdvice)
}

const pythonAdvice = "give a build that can be moved, such as python-build-standalone or Windows' embeddable package"

// programFor returns the system that runs a file with such first bytes, or "".
func programFor(start []byte) Target {
	has := func(magic string) bool { return bytes.HasPrefix(start, []byte(magic)) }
	switch {
	case has("\x7fELF"):
		return Linux
	case has("MZ"):
		return Windows
	case has("\xcf\xfa\xed\xfe"), has("\xca\xfe\xba\xbe"):
		return Mac
	}
	return ""
}

// copyTo copies the folder. A link to something within it stays a link where the
// system allows, and any other link to a file becomes a copy.
func (p python) copyTo(dir string) error {
	files := os.DirFS(p.dir)
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name() == ".DS_Store" { // Other dot files may be libraries.
			return err
		}
		to := filepath.Join(dir, name)
		if link, err := fs.ReadLink(files, name); err == nil && !filepath.IsAbs(link) && filepath.IsLocal(filepath.Join(name, "..", link)) {
			if os.MkdirAll(filepath.Dir(to), 0o755) == nil && os.Symlink(link, to) == nil {
				return nil
			}
		}
		return copyFile(to, files, name)
	})
}
