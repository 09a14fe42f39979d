package export

import (
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/novella-vn/novella/internal/pack"
)

// create writes a file, and the folders above it.
func create(name string, mode fs.FileMode, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(file, 1<<16)
	if err = write(buffered); err == nil {
		err = buffered.Flush()
	}
	return errors.Join(err, file.Close())
}

func writeFile(name string, data []byte) error {
	return create(name, modeFor(data), func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func copyFile(to string, files fs.FS, name string) error {
	if info, err := fs.Stat(files, name); err != nil {
		return err
	} else if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file", name)
	}
	from, err := files.Open(name)
	if err != nil {
		return err
	}
	defer from.Close()
	return create(to, modeFor(head(files, name, 4)), func(w io.Writer) error {
		_, err := io.Copy(w, from)
		return err
	})
}

// modeFor goes by a file's first bytes, since Windows keeps no modes and must
// export for the others all the same.
func modeFor(start []byte) fs.FileMode {
	if programFor(start) != "" || bytes.HasPrefix(start, []byte("#!")) {
		return 0o755
	}
	return 0o644
}

func hashFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return sum.Sum(nil), err
}

// Zip writes an archive that holds a folder under the name top. Its bytes depend
// only on the names and the contents of the files.
func Zip(ctx context.Context, archive, dir, top string) error {
	files := os.DirFS(dir)
	return create(archive, 0o644, func(w io.Writer) error {
		z := zip.NewWriter(w)
		err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			return addToZip(z, path.Join(top, name), files, name)
		})
		return errors.Join(err, z.Close())
	})
}

func addToZip(z *zip.Writer, as string, files fs.FS, name string) error {
	header := &zip.FileHeader{Name: as, Method: zip.Deflate, Modified: pack.Time}
	var content io.Reader
	if link, err := fs.ReadLink(files, name); err == nil {
		header.SetMode(fs.ModeSymlink | 0o755)
		header.Method, content = zip.Store, bytes.NewBufferString(filepath.ToSlash(link))
	} else {
		file, err := files.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		header.SetMode(modeFor(head(files, name, 4)))
		content = file
	}
	entry, err := z.CreateHeader(header)
	if err == nil {
		_, err = io.Copy(entry, content)
	}
	return err
}
