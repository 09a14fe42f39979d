package save

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/runner"
)

const (
	persistentName = "persistent.json"
	persistentKind = "novella persistent"
)

type persistentFile struct {
	stamp
	Lines        []string  `json:"lines"`
	Images       []string  `json:"images"`
	Audio        []string  `json:"audio"`
	Labels       []string  `json:"labels"`
	Choices      []string  `json:"choices"`
	Achievements []string  `json:"achievements"`
	Variables    rawValues `json:"variables"`
	Preferences  rawValues `json:"preferences"`
}

type rawValues = map[string]json.RawMessage

func (f *persistentFile) lists() []*[]string {
	return []*[]string{&f.Lines, &f.Images, &f.Audio, &f.Labels, &f.Choices, &f.Achievements}
}

func setsOf(p *runner.Persistent) []runner.Set {
	return []runner.Set{p.Lines, p.Images, p.Audio, p.Labels, p.Choices, p.Achievements}
}

func parsePersistent(data []byte) (*runner.Persistent, error) {
	var f persistentFile
	if err := parseStamped(data, persistentKind, &f); err != nil {
		return nil, err
	}
	p := runner.NewPersistent()
	for i, set := range setsOf(p) {
		for _, name := range *f.lists()[i] {
			set[name] = true
		}
	}
	compactInto(p.Variables, f.Variables)
	compactInto(p.Preferences, f.Preferences)
	return p, nil
}

// compactInto copies values without their white space, so that bytes compare.
func compactInto(dst, src rawValues) {
	for name, data := range src {
		var b bytes.Buffer
		if json.Compact(&b, data) == nil {
			dst[name] = b.Bytes()
		}
	}
}

func encodePersistent(p *runner.Persistent) ([]byte, error) {
	f := persistentFile{stamp: stamp{persistentKind, Format}, Variables: p.Variables, Preferences: p.Preferences}
	for i, set := range setsOf(p) {
		*f.lists()[i] = slices.AppendSeq([]string{}, maps.Keys(set))
		slices.Sort(*f.lists()[i])
	}
	return encode(f)
}

// Keeper keeps one running game's persistent data in step with the store, which
// other copies of the game may be writing too.
type Keeper struct {
	store Store
	Data  *runner.Persistent
	// stored is the variables and preferences as the store last had them from here,
	// which tells this copy's changes from another's.
	stored   *runner.Persistent
	revision uint64
	failed   atomic.Bool // The last flush was not written.
}

// Keep reads the persistent data. If it cannot be read, the notice says why and
// the data starts empty; the file is not lost when it is next written.
func (s Store) Keep() (k *Keeper, notice string) {
	s.medium().sweep()
	data, notice := s.Persistent()
	return &Keeper{store: s, Data: data, stored: data.Clone()}, notice
}

// Persistent reads the persistent data as Keep does, and changes no file.
func (s Store) Persistent() (data *runner.Persistent, notice string) {
	data, notice, err := readEither(s, persistentName, parsePersistent)
	if err != nil {
		if data = runner.NewPersistent(); !errors.Is(err, fs.ErrNotExist) {
			notice = err.Error()
		}
	}
	return data, notice
}

// Open returns the game as this player has it. It does the work of
// [runner.Game.For] and of [CarryOver], and must come before the first flush.
func (k *Keeper) Open(g *runner.Game) (*runner.Game, diag.List) {
	CarryOver(k.Data, g.Story)
	g, faults := g.For(k.Data)
	// A default is no change, and must not undo what another copy has set meanwhile.
	for name, data := range k.Data.Variables {
		if k.stored.Variables[name] == nil {
			k.stored.Variables[name] = data
		}
	}
	return g, faults
}

// Changed reports whether there is anything to write.
func (k *Keeper) Changed() bool { return k.Data.Revision != k.revision || k.failed.Load() }

// Flush copies the data as it is now, and returns the slow work of writing it,
// which may run on another goroutine. Flushes must run in the order made.
func (k *Keeper) Flush() func() error {
	ours := k.Data.Clone()
	k.revision = k.Data.Revision
	k.failed.Store(false)
	return func() error {
		err := k.write(ours)
		k.failed.Store(err != nil)
		if err != nil {
			return fmt.Errorf("%s could not be written in %s: %w", persistentName, k.store.Dir, assets.Cause(err))
		}
		k.stored = ours
		return nil
	}
}

func (k *Keeper) write(ours *runner.Persistent) error {
	if err := k.store.medium().prepare(); err != nil {
		return err
	}
	defer k.store.medium().lock()()

	merged, _, err := readEither(k.store, persistentName, parsePersistent)
	if errors.Is(err, errNewer) {
		return errNewer
	} else if err != nil {
		merged = k.stored.Clone()
	}
	for i, set := range setsOf(merged) {
		maps.Copy(set, setsOf(ours)[i])
	}
	mergeValues(merged.Variables, k.stored.Variables, ours.Variables, mergeVariable)
	mergeValues(merged.Preferences, k.stored.Preferences, ours.Preferences, func(_, ours, _ json.RawMessage) json.RawMessage { return ours })
	data, err := encodePersistent(merged)
	if err != nil {
		return err
	}
	return k.store.replace(persistentName, data, func(old []byte) error {
		_, err := parsePersistent(old)
		return err
	})
}
