package save

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

// MaxImport is the most bytes that one import takes, once inflated.
const MaxImport = 128 << 20

// isPortable tells saves, thumbnails and persistent data from whatever else a save folder holds.
func isPortable(name string) bool {
	extension := path.Ext(name)
	return name == persistentName || (extension == ".json" || extension == ".png") && CheckSlot(strings.TrimSuffix(name, extension)) == nil
}

// Export returns the store as a zip, which unpacks to a save folder.
func (s Store) Export() ([]byte, error) {
	names := slices.DeleteFunc(s.medium().Names(), func(name string) bool { return !isPortable(name) })
	if len(names) == 0 {
		return nil, errors.New("there are none yet")
	}
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	for _, name := range names {
		data, err := s.medium().Read(name)
		if err != nil {
			return nil, fmt.Errorf("%s cannot be read: %w", name, assets.Cause(err))
		}
		w, err := archive.Create(name)
		if err == nil {
			_, err = w.Write(data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return b.Bytes(), err
}

// Import takes in the files of a save folder, by name, or zips of them, and says in a line
// for each what became of it. Nothing here is lost: a save whose slot is taken
// goes to the first of spare that is free, and persistent data is merged into k.Data.
func (k *Keeper) Import(given map[string][]byte, gameID string, spare func(n int) string) ([]string, error) {
	files, err := unpack(given)
	if err != nil {
		return nil, err
	}
	var report []string
	foreign := false // Persistent data does not say whose it is, but the saves beside it do.
	for _, name := range sortedKeys(files) {
		if slot, isJSON := strings.CutSuffix(name, ".json"); isJSON && name != persistentName {
			outcome, err := k.store.importSave(slot, files[name], files[slot+".png"], gameID, spare)
			if err != nil {
				outcome, foreign = "was not imported: "+assets.Cause(err).Error(), foreign || errors.Is(err, errForeign)
			}
			report = append(report, name+" "+outcome+".")
		}
	}
	if data, ok := files[persistentName]; ok && !foreign {
		outcome := "was merged with your progress"
		if theirs, err := parsePersistent(data); err != nil {
			outcome = "was not imported: " + err.Error()
		} else {
			absorb(k.Data, theirs)
		}
		report = append(report, persistentName+" "+outcome+".")
	}
	if len(report) == 0 {
		return nil, errors.New("there are no saves among these files")
	}
	return report, nil
}

var errForeign = errors.New("it is a save of another game")

func (s Store) importSave(slot string, data, thumbnail []byte, gameID string, spare func(int) string) (outcome string, err error) {
	f, err := parseSave(data)
	if err != nil {
		return "", err
	} else if f.Game != gameID {
		return "", errForeign
	}
	taken := map[string]bool{}
	for _, other := range s.Slots() {
		if taken[other.Name] = true; other.Err == nil && other.Time.Equal(f.Time) && other.Line == f.Line {
			return "is here already, in slot " + other.Name, nil
		}
	}
	for n := 0; taken[slot] || CheckSlot(slot) != nil; n++ {
		slot = spare(n)
	}
	m := s.medium()
	if err := cmp.Or(m.prepare(), m.Write(slot+".json", data)); err != nil {
		return "", err
	}
	if thumbnail != nil {
		_ = m.Write(slot+".png", thumbnail) // The save is whole without it.
	}
	return "is now in slot " + slot, nil
}

// absorb adds another's progress to ours. The preferences stay, as they suit this device.
func absorb(ours, theirs *runner.Persistent) {
	for i, set := range setsOf(ours) {
		maps.Copy(set, setsOf(theirs)[i])
	}
	for name, data := range theirs.Variables {
		if mine := ours.Variables[name]; !isBlank(mine) {
			data = mergeVariable(nil, mine, data)
		}
		ours.Variables[name] = data
	}
	ours.Revision++
}

// isBlank reports whether a stored variable is unset, or is what an unearned flag or count starts as.
func isBlank(data json.RawMessage) bool {
	var heap value.Heap
	v, err := value.Unmarshal(&heap, data)
	return err != nil || v == value.None || v == value.Bool(false) || v == value.Int(0) || v == value.Str("")
}

// unpack returns the files with those of each zip in its place, whatever folder they are in.
func unpack(given map[string][]byte) (map[string][]byte, error) {
	files, room := map[string][]byte{}, int64(MaxImport)
	for _, name := range sortedKeys(given) {
		data := given[name]
		if !bytes.HasPrefix(data, []byte("PK")) {
			files[name] = data
			continue
		}
		archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return nil, fmt.Errorf("%s cannot be read: %w", name, err)
		}
		for _, f := range archive.File {
			base := path.Base(strings.ReplaceAll(f.Name, `\`, "/"))
			if assets.IsLitter(base) || !isPortable(base) {
				continue
			}
			if f.UncompressedSize64 > uint64(room) {
				return nil, fmt.Errorf("%s inflates to more than %d MB", name, MaxImport>>20)
			}
			room -= int64(f.UncompressedSize64)
			if files[base], err = inflate(f); err != nil {
				return nil, fmt.Errorf("%s cannot be read: %w", name, err)
			}
		}
	}
	return files, nil
}

func inflate(f *zip.File) ([]byte, error) {
	r, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(r) // It fails past the size that the archive gave.
}
