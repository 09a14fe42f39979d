package export

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/novella-vn/novella/internal/assets"
)

// output is the folder of an export. Files are made in staging and moved into
// place at the end. Its record holds the hash of each file written, and only a
// file that still has that hash is ever replaced or removed.
type output struct {
	dir, staging string
	lock         *flock.Flock
	// written holds two hashes for a file while it is being replaced.
	written map[string][]string
}

// checkOut refuses a folder whose use would hide or mix with the game's files.
func checkOut(location, out string) error {
	if _, err := os.Stat(filepath.Join(out, assets.ExportRecord)); err != nil && contains(location, out) {
		if entries, _ := os.ReadDir(out); slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !assets.IsLitter(e.Name()) }) {
			return fmt.Errorf("%s holds files of the game; export to a new folder", out)
		}
	}
	for _, target := range Targets() {
		if contains(filepath.Join(out, string(target)), location) {
			return fmt.Errorf("the game is in %s, where an export belongs; export to another folder", filepath.Join(out, string(target)))
		}
	}
	return nil
}

// contains reports whether an existing file is a folder or lies within it.
func contains(dir, file string) bool {
	outer, _ := os.Stat(dir)
	file, err := filepath.Abs(file)
	if err == nil {
		file, err = filepath.EvalSymlinks(file)
	}
	for above := ""; err == nil && outer != nil && file != above; above, file = file, filepath.Dir(file) {
		if info, err := os.Stat(file); err == nil && os.SameFile(outer, info) {
			return true
		}
	}
	return false
}

func openOutput(dir string) (o *output, err error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	record := filepath.Join(dir, assets.ExportRecord)
	o = &output{dir: dir, staging: record + "-staging", lock: flock.New(record + "-lock"), written: map[string][]string{}}
	if locked, err := o.lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("another build is writing to %s", dir)
	}
	data, err := os.ReadFile(record)
	if errors.Is(err, fs.ErrNotExist) {
		err = o.saveRecord()
	} else if err == nil && (json.Unmarshal(data, &o.written) != nil || o.written == nil) {
		err = fmt.Errorf("%s is damaged; export to a new folder", record)
	}
	if err == nil {
		err = os.RemoveAll(o.staging) // Of a build that was killed.
	}
	if err != nil {
		o.close()
		return nil, err
	}
	return o, nil
}

func (o *output) close() {
	_ = os.RemoveAll(o.staging)
	_ = o.lock.Unlock()
}

func (o *output) saveRecord() error {
	var data bytes.Buffer
	if err := json.NewEncoder(&data).Encode(o.written); err != nil {
		return err
	}
	temporary := filepath.Join(o.staging, assets.ExportRecord)
	if err := writeFile(temporary, data.Bytes()); err != nil {
		return err
	}
	return os.Rename(temporary, filepath.Join(o.dir, assets.ExportRecord))
}

// identify returns what the record holds of a file or a link.
func identify(dir, name string) (string, error) {
	name = filepath.Join(dir, name)
	if target, err := os.Readlink(name); err == nil {
		return "link " + filepath.ToSlash(target), nil
	}
	sum, err := hashFile(name)
	return hex.EncodeToString(sum), err
}

// isOurs reports whether a file is as a build left it, or is not there.
func (o *output) isOurs(name string) bool {
	id, err := identify(o.dir, name)
	return errors.Is(err, fs.ErrNotExist) || err == nil && slices.Contains(o.written[name], id)
}

// commit moves the staged folders and files named into place, and removes what
// earlier builds wrote in those folders.
func (o *output) commit(made []string, warn func(format string, args ...any)) error {
	staged := map[string]string{}
	for _, top := range made {
		err := fs.WalkDir(os.DirFS(o.staging), top, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				staged[name], err = identify(o.staging, name)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	names := slices.Sorted(maps.Keys(staged))
	var foreign []string
	for _, name := range names {
		if o.written[name] = append(o.written[name], staged[name]); !o.isOurs(name) {
			foreign = append(foreign, filepath.Join(o.dir, name))
		}
	}
	if len(foreign) > 0 {
		return fmt.Errorf("the export would replace what it did not write, or what has been changed since: %s; "+
			"move that away, or export to another folder", some(foreign))
	}
	if err := o.saveRecord(); err != nil { // So that a build cut short still knows its files.
		return err
	}

	// Old files go first: where case is ignored, one may be a new file's namesake.
	for _, name := range slices.Sorted(maps.Keys(o.written)) {
		top, _, _ := strings.Cut(name, "/")
		if _, current := staged[name]; current || !slices.Contains(made, top) || !fs.ValidPath(name) || !filepath.IsLocal(name) {
			continue
		}
		if !o.isOurs(name) {
			warn("%s is from an earlier export, but it has been changed, so it stays", filepath.Join(o.dir, name))
		} else if err := o.remove(name); err != nil {
			return err
		}
		delete(o.written, name)
	}
	for _, name := range names {
		to := filepath.Join(o.dir, name)
		if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
			return err
		}
		if err := os.Rename(filepath.Join(o.staging, name), to); err != nil {
			return err
		}
		o.written[name] = []string{staged[name]}
	}
	return o.saveRecord()
}

// remove removes a file, and the folders that it leaves empty.
func (o *output) remove(name string) error {
	if err := os.Remove(filepath.Join(o.dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	name = path.Dir(name)
	for name != "." && removeIfEmpty(filepath.Join(o.dir, name)) {
		name = path.Dir(name)
	}
	return nil
}

// removeIfEmpty reports whether it removed a folder. A link to one stays.
func removeIfEmpty(dir string) bool {
	info, err := os.Lstat(dir)
	return err == nil && info.IsDir() && os.Remove(dir) == nil
}
