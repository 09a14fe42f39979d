package runtimes

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
)

// StudioFolder holds Studio's page among the released runtimes.
const StudioFolder = "studio"

// In the cache are the page, and the sum of the source that it was built from.
const (
	pageFolder = "page"
	builtFile  = "built"
)

// studioSources are what Studio's page is made from, in the folder studio.
var studioSources = []string{"package-lock.json", "package.json", ".npmrc", "index.html", "vite.config.ts", "tsconfig.json", "src"}

// Studio returns the files of Studio's page.
func (f Finder) Studio(ctx context.Context) (fs.FS, error) {
	prebuilt := filepath.Join(Prebuilt(), StudioFolder)
	if _, err := os.Stat(filepath.Join(prebuilt, "index.html")); err == nil {
		return os.DirFS(prebuilt), nil
	}
	source, unusable := Source()
	dir, unlock, err := cache(ctx, fmt.Sprintf("%.6x-%s", sha256.Sum256([]byte(source)), StudioFolder))
	if err != nil {
		return nil, err
	}
	defer unlock()

	built, err := os.ReadFile(filepath.Join(dir, builtFile))
	if unusable == nil {
		err = f.updateStudio(ctx, filepath.Join(source, "studio"), dir, string(built))
	} else if err != nil {
		err = fmt.Errorf("there is no Studio in %s, and it cannot be built: %w", prebuilt, unusable)
	}
	if err != nil {
		return nil, err
	}
	// In memory, since a later run may build over it.
	page := map[string][]byte{}
	err = eachFile(os.DirFS(filepath.Join(dir, pageFolder)), []string{"."}, func(name string, data []byte) error {
		page[name] = data
		return nil
	})
	return assets.Memory(page), err
}

// updateStudio builds the page in dir, unless built is the sum of its present source.
func (f Finder) updateStudio(ctx context.Context, source, dir, built string) error {
	sum, err := sumFiles(os.DirFS(source), studioSources)
	if err != nil || sum == built {
		return err
	}
	for _, tool := range []string{"node", "npm"} {
		if _, err := exec.LookPath(tool); err != nil {
			return fmt.Errorf("building Studio from source needs the program `%s` on the PATH; "+
				"install Node.js 20.19 or later from https://nodejs.org/, or use a release archive", tool)
		}
	}
	f.say("Building Studio into %s, once", dir)
	if err := f.buildStudio(ctx, source, dir); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, builtFile), []byte(sum), 0o644)
}

// buildStudio works on a copy in dir, since the source may be read-only.
func (f Finder) buildStudio(ctx context.Context, source, dir string) error {
	work := filepath.Join(dir, "source")
	installed, _ := sumFiles(os.DirFS(work), studioSources[:1])
	wanted, err := sumFiles(os.DirFS(source), studioSources[:1])
	if err := errors.Join(err, os.RemoveAll(filepath.Join(dir, builtFile)), os.RemoveAll(filepath.Join(work, "src"))); err != nil {
		return err
	}
	err = eachFile(os.DirFS(source), studioSources, func(name string, data []byte) error {
		file := filepath.Join(work, name)
		return errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, data, 0o644))
	})
	if err != nil {
		return err
	}
	npm := func(args ...string) error {
		cmd := exec.CommandContext(ctx, "npm", args...)
		cmd.Dir = work
		_, err := output(cmd)
		return err
	}
	// npm writes this file last.
	if _, err := os.Stat(filepath.Join(work, "node_modules", ".package-lock.json")); err != nil || installed != wanted {
		f.say("Fetching Studio's libraries with npm")
		if err := npm("ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"); err != nil {
			return errors.Join(err, os.RemoveAll(work))
		}
	}
	return npm("run", "build", "--", "--outDir", "../"+pageFolder)
}

func sumFiles(source fs.FS, names []string) (string, error) {
	var sums strings.Builder
	err := eachFile(source, names, func(name string, data []byte) error {
		fmt.Fprintf(&sums, "%x %s\n", sha256.Sum256(data), name)
		return nil
	})
	return sums.String(), err
}

// eachFile reads the named files, and those under the named folders.
func eachFile(source fs.FS, names []string, do func(name string, data []byte) error) error {
	for _, top := range names {
		err := fs.WalkDir(source, top, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(source, name)
			if err != nil {
				return err
			}
			return do(name, data)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
