package runtimes

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
)

// PyodideFolder holds Pyodide among the runtimes.
const PyodideFolder = "pyodide"

const pyodideVersion = "314.0.8"

// PyodideNotice goes with every copy of Pyodide, whose package holds no licence file.
var PyodideNotice = Notice("Pyodide "+pyodideVersion+", which includes CPython", `Pyodide is included unchanged, under the Mozilla Public License 2.0:
https://mozilla.org/MPL/2.0/. Its source is at https://github.com/pyodide/pyodide.

CPython is Copyright (c) 2001 Python Software Foundation; All Rights Reserved.
It is under the PSF License: https://docs.python.org/3/license.html.`)

// Pyodide returns the folder of the Python that runs in a browser. Unless it is
// prebuilt, npm fetches it into the user's cache, once.
func (f Finder) Pyodide(ctx context.Context) (string, error) {
	prebuilt := filepath.Join(Prebuilt(), PyodideFolder)
	if _, err := os.Stat(prebuilt); err == nil {
		return prebuilt, nil
	}
	dir, unlock, err := cache(ctx, PyodideFolder+"-"+pyodideVersion)
	if err != nil {
		return "", err
	}
	defer unlock()
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	if _, err := exec.LookPath("npm"); err != nil {
		return "", fmt.Errorf("the game needs Pyodide for the web, which is not in %s, and `npm` is not on the PATH to fetch it; "+
			"install Node.js, or use a release archive", prebuilt)
	}
	f.say("Fetching Pyodide %s into %s, once", pyodideVersion, dir)
	work, err := os.MkdirTemp(filepath.Dir(dir), "fetching-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(work)
	cmd := exec.CommandContext(ctx, "npm", "pack", "--ignore-scripts", "pyodide@"+pyodideVersion)
	cmd.Dir = work
	if _, err := output(cmd); err != nil {
		return "", err
	}
	unpacked := filepath.Join(work, PyodideFolder)
	if err := unpack(filepath.Join(work, "pyodide-"+pyodideVersion+".tgz"), unpacked); err != nil {
		return "", fmt.Errorf("the package of Pyodide cannot be unpacked: %w", err)
	}
	return dir, os.Rename(unpacked, dir)
}

// unpack writes the files at the top of an npm package into a new folder.
func unpack(tarball, dir string) error {
	file, err := os.Open(tarball)
	if err != nil {
		return err
	}
	defer file.Close()
	inflated, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o755); err != nil {
		return err
	}
	for archive := tar.NewReader(inflated); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		folder, name := path.Split(header.Name)
		if folder != "package/" || header.Typeflag != tar.TypeReg || !filepath.IsLocal(name) {
			continue
		}
		data, err := io.ReadAll(archive)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			return err
		}
	}
}
