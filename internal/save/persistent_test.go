package save

import (
	"encoding/json"
	"fmt"
	"maps"
	"sync"
	"testing"

	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

// copyOfGame is one running copy of a game.
type copyOfGame struct {
	*Keeper
	game *runner.Game
}

func (s Store) open(t *testing.T, script string) copyOfGame {
	t.Helper()
	k, notice := s.Keep()
	same(t, "notice", notice, "")
	g, _ := k.Open(define(t, script))
	return copyOfGame{k, g}
}

func (c copyOfGame) play(t *testing.T, label string) string {
	t.Helper()
	r := runner.New(c.game, c.Data, 1)
	r.Start(label)
	lines := rest(t, r)
	must(t, c.Flush()())
	return lines
}

func TestTwoCopiesMerge(t *testing.T) {
	const script = `default persistent.endings = []
default persistent.scores = {"all": 0}
default persistent.met = set()
default persistent.best = 0
default persistent.finished = False
default persistent.hints = True
label start:
    "[sorted(persistent.endings)] [sorted(persistent.scores.items())] [sorted(persistent.met)]"
    "[persistent.best] [persistent.finished] [persistent.hints] [persistent.name]"
    return
label north:
    $ persistent.endings.append("north")
    $ persistent.scores.update(north=1, all=9)
    $ persistent.met.add("Ida")
    $ persistent.best, persistent.finished, persistent.hints, persistent.name = 9, True, False, "Ash"
    "Snow."
    return
label south:
    $ persistent.endings.append("south")
    $ persistent.scores.update(south=2, all=4)
    $ persistent.met.add("Bo")
    $ persistent.best, persistent.name = 4, "Birch"
    "Sand."
    return
label west:
    $ persistent.endings.append("west")
`
	s := newStore(t)
	one, two := s.open(t, script), s.open(t, script)
	one.Data.Preferences["volume"], two.Data.Preferences["speed"] = json.RawMessage("0.5"), json.RawMessage("30")
	one.play(t, "north")
	two.play(t, "south")
	one.play(t, "west")

	three := s.open(t, script)
	same(t, "lines seen", len(three.Data.Lines), 2)
	same(t, "labels", three.Data.Labels, runner.Set{"north": true, "south": true, "west": true})
	same(t, "preferences", sortedKeys(three.Data.Preferences), []string{"speed", "volume"})
	same(t, "variables", three.play(t, "start"),
		"['north', 'south', 'west'] [('all', 9), ('north', 1), ('south', 2)] ['Bo', 'Ida']|9 True False Birch")
}

func TestOneCopyCanTakeThingsAway(t *testing.T) {
	const script = `label start:
    $ persistent.notes, persistent.best = ["a", "b"], 9
    return
label forget:
    $ persistent.notes.remove("a")
    $ persistent.best = 0
    return
label show:
    "[persistent.notes] [persistent.best]"
`
	s := newStore(t)
	c := s.open(t, script)
	c.Data.Preferences["speed"] = json.RawMessage("30")
	c.play(t, "start")
	delete(c.Data.Preferences, "speed")
	c.play(t, "forget")
	c = s.open(t, script)
	same(t, "variables", c.play(t, "show"), "['b'] 0")
	same(t, "preferences", len(c.Data.Preferences), 0)
}

func TestCopiesThatWriteAtOnceLoseNothing(t *testing.T) {
	const copies, rounds = 4, 10
	s := newStore(t)
	var running sync.WaitGroup
	// All begin before any writes. One that had read another's items would take them out of its list on purpose.
	var keepers [copies]*Keeper
	for c := range keepers {
		keepers[c], _ = s.Keep()
	}
	for c, k := range keepers {
		running.Go(func() {
			var found value.Tuple
			for n := range rounds {
				var heap value.Heap
				name := fmt.Sprint(c, "-", n)
				found = append(found, value.Str(name))
				k.Data.Lines[name] = true
				k.Data.Variables["found"], _ = value.Marshal(&heap, heap.NewList(found...))
				if err := k.Flush()(); err != nil {
					t.Error(err)
				}
			}
		})
	}
	running.Wait()
	k, _ := s.Keep()
	var heap value.Heap
	found, err := value.Unmarshal(&heap, k.Data.Variables["found"])
	must(t, err)
	items, _ := heap.Len(found)
	same(t, "lines and items", []int{len(k.Data.Lines), items}, []int{copies * rounds, copies * rounds})
}

func (k *Keeper) see(line string) {
	k.Data.Lines[line] = true
	k.Data.Revision++
}

func TestDamagedPersistentData(t *testing.T) {
	for _, damage := range damages {
		for _, seen := range []runner.Set{{}, {"a": true}} {
			t.Run(fmt.Sprint(damage.name, len(seen)), func(t *testing.T) {
				s := newStore(t)
				k, _ := s.Keep()
				for _, line := range append(sortedKeys(seen), "b") {
					k.see(line)
					must(t, k.Flush()())
				}
				bad := damage.do(s.files(t)[persistentName])
				s.put(t, persistentName, bad)

				k, notice := s.Keep()
				mentions(t, notice, persistentName, damage.reason)
				same(t, "lines of the previous copy", k.Data.Lines, seen)
				k.see("c")
				must(t, k.Flush()())
				same(t, "the damaged file", s.files(t)[persistentName+".unreadable-1"], bad)

				want := maps.Clone(k.Data.Lines)
				k, notice = s.Keep()
				same(t, "notice", notice, "")
				same(t, "lines", k.Data.Lines, want)
			})
		}
	}
}

func TestNewerPersistentDataIsLeftAlone(t *testing.T) {
	const newer = `{"kind": "novella persistent", "format": 2, "lines": 7}`
	s := newStore(t)
	s.put(t, persistentName, newer)
	k, notice := s.Keep()
	mentions(t, notice, persistentName, "newer version")
	k.see("a")
	mentions(t, k.Flush()(), persistentName, "newer version")
	same(t, "the file", s.files(t)[persistentName], newer)
}

func TestWasCarriesOverWhatWasSeen(t *testing.T) {
	const body = `:
    "[vary('One.', 'Two.', 'Three.')]"
    menu:
        "Stay":
            "[visits('%[1]s')]"
    return
label start:
    call %[1]s
    "Between."
    call %[1]s
`
	old := defineFiles(t, map[string]string{"a.novella": fmt.Sprintf("label %[1]s"+body, "harbour")})
	renamed := defineFiles(t, map[string]string{"a.novella": fmt.Sprintf("label %[1]s was harbour"+body, "quay")})
	p := runner.NewPersistent()
	r := runner.New(old, p, 1)
	r.Start("start")
	data := saved(t, playTo(t, r, "Between."))

	CarryOver(p, renamed.Story)
	same(t, "the label has been reached", p.Labels["quay"], true)
	loaded, err := Decode(data, renamed, p)
	must(t, err)
	same(t, "notices", loaded.Notices, nil)
	r = loaded.Runner
	same(t, "the line has been seen", playTo(t, r, "Two.").Interaction().Seen, true)
	same(t, "the choice has been made", playTo(t, r, "menu Stay").Interaction().Choices[0].Chosen, true)
	same(t, "visits", rest(t, r), "menu Stay|2")
}
