package edit

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/story"
)

const tangle = `define m = Character("Maud", color="#fff")
default oil = 1

# The start.
label start:
    scene bg quay with fade
    # A note.
    m smile "One" id one  # Beside.

    "Two
     rows"
    menu:
        m "Caption"

        "A" if oil:
            $ oil -= 1
            jump .night
        # Between.
        "B":
            pass
            # Closing.
    if oil > 1:
        call shop(1) from back
    elif oil:
        show a:
            zoom 2
    # Otherwise.
    else:
        "Three"
        jump flat

label .night:
    while oil:
        "Four"
    menu ask:
        "C":
            return
        "D":
            jump ask
    label inner:
        "Five"

storylet chat in evening:
    "Six"

label flat:
"Seven"
default late = 1
cutscene:
    "Eight"

label shop(n):
    if n:
        jump expression "flat"
    else:
        return n
`

// gesture does something at random. It reports whether every line of dialogue must survive.
func gesture(r *rand.Rand, p *Project) (c *Change, keeps bool, err error) {
	var refs []Ref
	names := []string{"nowhere"}
	for _, f := range p.chapters() {
		refs = append(refs, Ref{File: f.Name})
		for n := range f.load().root.all() {
			if n.kind != fileKind {
				refs = append(refs, n.ref())
			}
			if n.label != nil {
				names = append(names, n.label.Name)
			}
		}
	}
	ref := func() Ref { return refs[r.IntN(len(refs))] }
	name := func() string { return names[r.IntN(len(names))] }
	place := func() Place { return Place{ref(), []Where{Before, After, First, Last}[r.IntN(4)]} }
	link := func() Link {
		return Link{From: name(), Kind: []WayKind{ByJump, ByChoice, ByBranch, ByCall}[r.IntN(4)], Condition: part("oil")}
	}
	item, _ := p.Item(ref())
	switch r.IntN(16) {
	case 0, 1:
		c, err = p.Insert(place(), item)
	case 2, 3, 4, 5:
		c, err = p.Move(ref(), place())
	case 6:
		c, err = p.Connect(link(), name())
	case 7:
		c, err = p.Reconnect(ref(), name())
	case 8:
		c, err = p.Disconnect(ref())
	case 9:
		c, err = p.CreateScene(NewScene{Title: name(), Link: new(link())})
	case 10:
		c, err = p.MoveScene(name(), []string{"two", ""}[r.IntN(2)])
	case 11:
		c, err = p.RenameScene(name(), name())
	case 12:
		c, err = p.Update(ref(), item)
		return c, false, err
	case 13:
		c, err = p.Delete(ref(), ref())
		return c, false, err
	case 14:
		c, err = p.DeleteScene(name(), flag(r.IntN(2) == 0, name()))
		return c, false, err
	default:
		model, _ := p.Scene(name())
		c, err = p.SetEnding(name(), model.Ending)
		return c, false, err
	}
	return c, true, err
}

// said counts each line of dialogue, and each comment.
func said(p *Project) map[string]int {
	count := map[string]int{}
	for _, f := range p.files {
		for n := range f.load().root.all() {
			if say, ok := n.statement.(*story.Say); ok {
				count[say.Text]++
			}
		}
		for _, l := range f.Lines {
			if comment := commentText(f.Comment(l)); comment != "" {
				count[comment]++
			}
		}
	}
	return count
}

func faultsOf(p *Project) (faults diag.List) {
	for _, f := range p.files {
		faults = append(faults, f.faults...)
	}
	return faults
}

// play makes some gestures, checks what must hold after any, and returns those that changed the text.
func play(t *testing.T, text string, seed uint64, steps int) (done []string) {
	t.Helper()
	r, files := rand.New(rand.NewPCG(seed, 0)), texts{main: text}
	p := open(t, files)
	if len(p.files) == 0 {
		return nil
	}
	files[main] = p.files[0].Text
	for step := range steps {
		c, keeps, err := gesture(r, p)
		if err != nil {
			continue
		}
		was, next := files, with(files, c)
		fail := func(problem string) {
			t.Helper()
			t.Fatalf("seed %d, step %d: after %q %s\n%s\nbecame\n%s", seed, step, c.Title, problem,
				strings.Join(slices.Sorted(maps.Values(was)), "---\n"), strings.Join(slices.Sorted(maps.Values(next)), "---\n"))
		}
		now, sound := open(t, next), len(faultsOf(p)) == 0
		if len(faultsOf(now)) > len(faultsOf(p)) {
			fail("there is a new error")
		}
		if text == tangle {
			for name, text := range c.Texts {
				if isFormatted(name, was[name]) && !isFormatted(name, text) {
					fail("the layout is lost")
				}
			}
		}
		has := said(now)
		for text, count := range said(p) {
			if keeps && sound && has[text] < count {
				fail("this is lost: " + text)
			}
		}
		if files, p = next, now; len(c.Texts) > 0 {
			done = append(done, c.Title)
		}
	}
	return done
}

func TestAnyGestureKeepsTheScriptWhole(t *testing.T) {
	done := map[string]int{}
	for seed := range uint64(60) {
		for _, title := range play(t, tangle, seed, 15) {
			done[title]++
		}
	}
	if t.Log(done); len(done) != 12 {
		t.Error("some kind of gesture never changed anything")
	}
}

func FuzzGestures(f *testing.F) {
	f.Add(tangle, uint64(1))
	f.Add("label a:\r\n\tmenu:\r\n\t\t\"x\":\r\n\t\t\tjump a\r\n\telse:\r\n\t\t\"y", uint64(2))
	f.Fuzz(func(t *testing.T, text string, seed uint64) { play(t, text, seed, 6) })
}

// A script may be saved at any point of typing, so a block may lack its lines or its colon.
func TestGesturesOnAnUnfinishedScript(t *testing.T) {
	end := 0
	for line := range strings.Lines(tangle) {
		if end += len(line); !strings.HasSuffix(line, ":\n") {
			continue
		}
		for _, text := range []string{tangle[:end], tangle[:end-2]} {
			for seed := range uint64(5) {
				play(t, text, seed, 4)
			}
		}
	}
}
