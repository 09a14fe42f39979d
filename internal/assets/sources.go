package assets

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"testing/fstest"
)

// Memory returns files held in memory, by path, as a source.
func Memory(files map[string][]byte) fs.FS {
	source := fstest.MapFS{}
	for name, data := range files {
		source[name] = &fstest.MapFile{Data: data}
	}
	return source
}

// ZipFile is [Zip] for a file on disk. A small one is read whole, so that it can be
// replaced during play. A large one stays open for as long as the source is in use.
func ZipFile(file string) (fs.FS, error) {
	const small = 128 << 20
	if info, err := os.Stat(file); err == nil && info.Size() > small {
		f, err := os.Open(file)
		if err != nil {
			return nil, err
		}
		return zipAt(filepath.Base(file), f, info.Size())
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return Zip(filepath.Base(file), data)
}

// ErrOutside is the error for a path that a link takes out of a [Dir].
var ErrOutside = errors.New("this is a link that leads out of the game's folder; put a copy in its place")

// Dir is a folder on disk as a source. It follows links only as far as they stay within it.
type Dir string

// resolve returns the path on disk of a file that is within the folder.
func (d Dir) resolve(name string) (string, error) {
	local, err := filepath.Localize(name)
	if err != nil {
		return "", &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	root, err := realPath(string(d))
	var target string
	if err == nil {
		target, err = realPath(filepath.Join(root, local))
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	} else if within, _ := filepath.Rel(root, target); err == nil && !filepath.IsLocal(within) {
		err = ErrOutside
	}
	if err != nil {
		return "", &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return target, nil
}

// CheckWritable reports why a file of that name, which need not exist, might end up outside the folder.
func (d Dir) CheckWritable(name string) error {
	_, err := d.resolve(name)
	if errors.Is(err, fs.ErrNotExist) && name != "." {
		return d.CheckWritable(path.Dir(name))
	}
	return err
}

func realPath(name string) (string, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(name)
}

// Open implements [fs.FS].
func (d Dir) Open(name string) (fs.File, error) {
	if _, err := d.resolve(name); err != nil {
		return nil, err
	}
	return os.DirFS(string(d)).Open(name)
}

// Stat implements [fs.StatFS], so that asking about a pipe does not wait on it.
func (d Dir) Stat(name string) (fs.FileInfo, error) {
	if _, err := d.resolve(name); err != nil {
		return nil, err
	}
	return fs.Stat(os.DirFS(string(d)), name)
}

// Sub implements [fs.SubFS].
func (d Dir) Sub(name string) (fs.FS, error) {
	folder, err := d.resolve(name)
	return Dir(folder), err
}

// Cause returns why a file could not be read or written, for a message that names
// the file itself. The error's own name for it may be a temporary one.
func Cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err
	}
	return err
}
