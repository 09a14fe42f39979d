package export

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/pack"
)

// Package writes the files of a folder as the content package o.Out, if they have
// no errors. If it fails, it leaves an earlier package as it was.
func Package(dir string, o Options) error {
	if contains(dir, existing(o.Out)) {
		return fmt.Errorf("%s is within %s, and would become a part of its own source; write it elsewhere", o.Out, dir)
	}
	files, faults, err := game.Content(dir)
	if err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	if faults.HasErrors() {
		return faults.Errors()
	}
	fmt.Fprint(o.Messages, diag.Printable(faults.Report()))
	var names, left []string
	for _, name := range files.Paths() {
		if isLeftOut(files, name) {
			left = append(left, name)
		} else {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return fmt.Errorf("%s has no files to pack", dir)
	}
	if len(left) > 0 {
		(&build{Options: o}).say("Leaving out %s", some(left))
	}
	length, err := writePackage(o.Out, files, names)
	if err == nil {
		fmt.Fprintf(o.Results, "%s: %d files, %s\n", o.Out, len(names), size(length))
	}
	return err
}

func writePackage(out string, files fs.FS, names []string) (length int64, err error) {
	if err := os.MkdirAll(filepath.Dir(out), 0o755); err != nil {
		return 0, err
	}
	file, err := os.CreateTemp(filepath.Dir(out), ".packing-*")
	if err != nil {
		return 0, err
	}
	defer os.Remove(file.Name())
	if err = pack.WritePackage(file, files, names); err == nil {
		length, err = file.Seek(0, io.SeekCurrent)
	}
	if err == nil {
		if err = assets.CheckPackage(filepath.Base(out), file, length); err != nil {
			err = fmt.Errorf("a game would refuse the package: %w", err)
		}
	}
	if err = errors.Join(err, file.Chmod(0o644), file.Sync(), file.Close()); err != nil {
		return 0, err
	}
	return length, os.Rename(file.Name(), out)
}

// existing returns the longest start of a path that exists.
func existing(name string) string {
	if _, err := os.Stat(name); err == nil || filepath.Dir(name) == name {
		return name
	}
	return existing(filepath.Dir(name))
}
