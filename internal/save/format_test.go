package save

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

// format1 holds files that every later version must load. Never write them again.
var format1 = Store{Dir: "testdata/format1"}

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(format1.path(name))
	must(t, err)
	return data
}

func ferry(t testing.TB) *runner.Game {
	t.Helper()
	return defineFiles(t, map[string]string{"script.novella": string(fixture(t, "script.novella"))})
}

func TestFormat1Save(t *testing.T) {
	loaded, err := format1.Load("1-1", ferry(t), runner.NewPersistent())
	must(t, err)
	same(t, "notices", loaded.Notices, nil)
	same(t, "header", loaded.Header, Header{Game: "ferry", Version: "1.0", Time: noon, PlayTime: 90, Label: "cross", Line: "Starboard?"})

	r := loaded.Runner
	s := r.State()
	mira, _ := s.Stage.Find("mira", "")
	same(t, "Mira", mira.Name, []string{"mira", "glad"})
	same(t, "her transforms", len(mira.Motion.Links), 1)
	music, _ := s.Sound.Playing("music")
	same(t, "music", music, "reeds.ogg")
	same(t, "screen", s.Screens[0].Name+s.Heap.Repr(value.Tuple(s.Screens[0].Args.Positional)), "purse('Purse',)")
	same(t, "page", r.Page()[1].Text, `Ünd — 川 — "deep".`)
	var history []string
	for _, l := range r.History() {
		history = append(history, l.Who+":"+l.Text)
	}
	same(t, "history", history[2:], []string{"Mira:Will you cross, Ash?", "Mira:It costs 2,{fast} no less.", "Mira:Hold on."})

	same(t, "rollback", roll(r, "<<<<<"), "input Port? Hold on. It costs 2,{fast} no less. It costs 2, screen ticket")
	roll(r, ">>>>>")
	same(t, "the rest", rest(t, r), "input Starboard?|Ash/Ash|Across with 3 coins and the oar.|"+
		"2 True True ['Ash'] 10 (None, True, -7, 0.1, inf, range(2, 9, 3), {1: {'a'}}, frozenset({2}))|1 745782")
}

// A change in how content ids are made would make every old save approximate.
func TestFormat1Addresses(t *testing.T) {
	old, err := parseSave(fixture(t, "1-1.json"))
	must(t, err)
	now, err := parseSave(saved(t, playTo(t, start(ferry(t)), "input Starboard?")))
	must(t, err)
	same(t, "addresses", now.Addresses, old.Addresses)
}

func TestFormat1Persistent(t *testing.T) {
	k, notice := format1.Keep()
	same(t, "notice", notice, "")
	p := k.Data
	same(t, "labels", p.Labels, runner.Set{"start": true, "cross": true})
	same(t, "images", p.Images, runner.Set{"bg river": true, "mira calm": true, "mira glad": true})
	same(t, "audio", p.Audio, runner.Set{"river.ogg": true, "reeds.ogg": true})
	same(t, "achievements", p.Achievements, runner.Set{"aboard": true})
	same(t, "preferences", p.Preferences, rawValues{"text_speed": json.RawMessage("42")})

	g, _ := k.Open(ferry(t))
	r := runner.New(g, p, 1)
	r.Start("start")
	same(t, "the first line has been seen", playTo(t, r, "The river is wide.").Interaction().Seen, true)
	choices := playTo(t, r, "menu Will you cross, Ash?").Interaction().Choices
	same(t, "chosen before", []bool{choices[0].Chosen, choices[1].Chosen}, []bool{true, false})
	same(t, "crossings", string(p.Variables["crossings"]), "2")
}

func TestSavingAtEveryCheckpointChangesNothing(t *testing.T) {
	t.Run("ferry", func(t *testing.T) { saveAtEveryCheckpoint(t, ferry(t)) })
	t.Run("cutscenes and storylets", func(t *testing.T) {
		saveAtEveryCheckpoint(t, brief(t, `default n = 0; label start:; >"A"; >cutscene:; >>$ n += 1; >>"B"; >>pause 1; >>"C [n]"; `+
			`>call any chat; >call any chat; >"D [n]"; >return; storylet one in chat once:; >"E"; storylet two in chat once:; >"F"`))
	})
	t.Run("The Question", func(t *testing.T) {
		g, faults := game.Open(need.Question(t))
		if g == nil {
			t.Fatal(faults)
		}
		saveAtEveryCheckpoint(t, g)
	})
}

func saveAtEveryCheckpoint(t *testing.T, g *runner.Game) {
	t.Helper()
	for straight, r := start(g), start(g); straight.Interaction().Kind != runner.Ended; {
		if !straight.Interaction().Timed {
			r = load(t, saved(t, r), g).Runner
			same(t, "the line", showing(r), showing(straight))
			same(t, "the state at "+showing(r), describe(t, r), describe(t, straight))
		}
		advance(t, straight)
		advance(t, r)
	}
}

// describe returns all of a state but its position, in a form that compares.
func describe(t *testing.T, r *runner.Runner) string {
	t.Helper()
	s := *r.State()
	variables, visits := map[string]string{}, map[string]int{}
	for name, v := range s.Variables.All() {
		variables[name] = s.Heap.Repr(v)
	}
	for name, n := range s.Visits.All() {
		visits[name] = n
	}
	for i, screen := range s.Screens {
		variables[screen.Name] = s.Heap.Repr(value.Tuple{
			value.Int(i), value.Bool(screen.Called), value.Tuple(screen.Args.Positional),
			value.NewRecord("keywords", screen.Args.Keywords...), value.NewRecord("variables", screen.Variables...),
		})
	}
	data, err := json.MarshalIndent([]any{
		variables, visits, s.Random, s.Clock, s.Stage, s.Sound, s.Voice, s.Sustained, s.Window, s.WindowShown,
		r.History(), r.Page(), s.Last, s.Held, s.Calls.Len(),
	}, "", " ")
	must(t, err)
	return string(data)
}

func TestFunctionsOnTheStageCanBeCalledAfterLoading(t *testing.T) {
	r := load(t, fixture(t, "1-1.json"), ferry(t)).Runner
	lamp, _ := r.State().Stage.Find("lamp", "")
	found := false
	for _, f := range lamp.Source.(*value.Record).Fields {
		_, isFunction := f.Value.(value.Function)
		_, unresolved := f.Value.(*value.Reference)
		found = found || isFunction && !unresolved
	}
	same(t, "the lamp has its function", found, true)
}

func FuzzDecode(f *testing.F) {
	g := ferry(f)
	f.Add(fixture(f, "1-1.json"))
	f.Add(saved(f, playTo(f, start(define(f, fourLines)), "B")))
	f.Add([]byte(`{"kind":"novella save","format":1,"addresses":[{"label":"cross","content":"e","index":-1}],"checkpoints":[{}]}`))
	f.Fuzz(func(t *testing.T, data []byte) { playIfItLoads(t, data, g) })
}

// playIfItLoads checks that what loads can be played, and saved in a form that loads.
func playIfItLoads(t *testing.T, data []byte, g *runner.Game) {
	t.Helper()
	loaded, err := Decode(data, g, newPlayer(g))
	if err != nil {
		return
	}
	r := loaded.Runner
	r.History()
	if _, err := Take(r, noon, 0); err == nil {
		load(t, saved(t, r), g)
	}
	roll(r, "<<<<<<<<<>")
	for n := 0; n < 30 && r.Interaction().Kind != runner.Ended && r.Interaction().Kind != runner.Failed; n++ {
		advance(t, r)
	}
}

var oddities = flag.Int("oddities", 200, "how many saves with one odd value are loaded")

// Random bytes seldom get past the JSON parser, so this changes whole values.
func TestSavesWithAnOddValue(t *testing.T) {
	text, random := string(fixture(t, "1-1.json")), rand.New(rand.NewPCG(3, 4))
	edited := strings.NewReplacer("    pause\n", "", "It costs", "That is", "label start:", "label start:\n    pass").Replace(string(fixture(t, "script.novella")))
	games := []*runner.Game{ferry(t), defineFiles(t, map[string]string{"script.novella": edited})}
	odd := []string{"null", "-1", "0", "3", "9223372036854775807", "1e308", `""`, `"e"`, "[]", "[null]", "[[]]", "{}", "[{}]", `{"list":1}`}
	starts := regexp.MustCompile(`":`).FindAllStringIndex(text, -1)
	for range *oddities {
		start := starts[random.IntN(len(starts))][1]
		var old json.RawMessage
		must(t, json.NewDecoder(strings.NewReader(text[start:])).Decode(&old))
		playIfItLoads(t, []byte(text[:start]+odd[random.IntN(len(odd))]+text[start+len(old):]), games[random.IntN(2)])
	}
}

func FuzzPersistent(f *testing.F) {
	f.Add(fixture(f, persistentName))
	f.Add([]byte(`{"kind":"novella persistent","format":1,"lines":null,"variables":{"met":{"value":{"set":1},"objects":[{"set":1,"items":[1]}]}}}`))
	other, err := parsePersistent(fixture(f, persistentName))
	must(f, err)
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := parsePersistent(data)
		if err != nil {
			return
		}
		mergeValues(p.Variables, nil, other.Variables, mergeVariable)
		data, err = encodePersistent(p)
		must(t, err)
		again, err := parsePersistent(data)
		must(t, err)
		same(t, "written and read", again, p)
	})
}
