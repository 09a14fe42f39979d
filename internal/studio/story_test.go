package studio

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/edit"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/storygen"
)

// scriptBytes returns the game's scripts as they are on disk.
func scriptBytes(p *project) map[string]string {
	files := map[string]string{}
	for _, name := range p.workspace.ScriptNames() {
		files[name] = onDisk(p, name)
	}
	return files
}

func updateOf(item edit.Item) sceneStep {
	return sceneStep{Do: updateItem, Ref: item.Ref, Items: []edit.Item{item}}
}

// saveSteps saves a scene as its editor does, and returns it as it then is.
func saveSteps(t testing.TB, p *project, page scenePage, steps ...sceneStep) scenePage {
	t.Helper()
	saved := ask[sceneSaved](t, p, "form.saveScene", sceneSave{Name: page.Scene.Name, Version: page.Version, Steps: steps})
	if !saved.Saved {
		t.Fatalf("%s was not saved: %+v", page.Scene.Name, saved.Refusal)
	}
	return saved.Page
}

// TestSavingChangesNoByte takes more folders from NOVELLA_GAMES, which is a list like PATH.
func TestSavingChangesNoByte(t *testing.T) {
	t.Run("question", func(t *testing.T) { saveEverything(t, need.Question(t)) })
	for _, folder := range append(filepath.SplitList(os.Getenv("NOVELLA_GAMES")), filepath.Join(need.Root(), "examples/lantern")) {
		t.Run(filepath.Base(folder), func(t *testing.T) { saveEverything(t, folder) })
	}
}

func saveEverything(t *testing.T, folder string) {
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !script.IsScript(name) {
			return err
		}
		data, err := os.ReadFile(filepath.Join(folder, name))
		files[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	copied := need.Folder(t, files)
	p := projectAt(t, copied)
	revision, items := p.revision, 0
	var updates func([]edit.Item) []sceneStep
	updates = func(all []edit.Item) (steps []sceneStep) {
		for _, item := range all {
			steps = append(append(steps, updateOf(item)), updates(item.Body)...)
		}
		return steps
	}
	for _, outline := range p.forms().Scenes() {
		page := ask[scenePage](t, p, "form.scene", formName{outline.Name})
		steps := updates(page.Scene.Items)
		items += len(steps)
		saveSteps(t, p, page, steps...)
		ask[storyOutcome](t, p, "story.setEnding", storyEnding{outline.Name, page.Scene.Ending})
	}
	inForce := map[string]edit.Definition{}
	for _, def := range ask[[]edit.Definition](t, p, "story.definitions", none{}) {
		inForce[fmt.Sprint(def.Kind == edit.Image, def.Name)] = def
	}
	for _, def := range inForce {
		ask[storyOutcome](t, p, "story.redefine", storyDefinition{def})
	}
	if t.Logf("%d items and %d definitions", items, len(inForce)); items == 0 || p.revision != revision {
		t.Errorf("%d files were written", p.revision-revision)
	}
	for name, text := range files {
		if data, err := os.ReadFile(filepath.Join(copied, name)); err != nil || string(data) != text {
			t.Errorf("%s has changed", name)
		}
	}
}

// randomStory returns scenes with every kind of way, in some manner of saving a file.
func randomStory(r *rand.Rand) map[string]string {
	names := []string{"start", "quay", "inn", "cliff", "boat", "attic"}
	to := func() string { return names[r.IntN(len(names))] }
	files := map[string]string{"a.novella": "default oil = 1\n"}
	for i, name := range names {
		text := fmt.Sprintf("\n# About it.\nlabel %s:\n    'Line %d'   # Oddly  spaced.\n", name, i)
		for range r.IntN(3) {
			text += []string{"    call " + to() + "\n", "    if  oil>1 :\n        jump " + to() + "\n", "\n    $ oil+=1\n"}[r.IntN(3)]
		}
		text += []string{
			"", "    return\n", "    jump " + to() + "\n",
			"    menu:\n        'A':\n            jump " + to() + "\n        'B' if oil:\n            return\n",
			"    menu:\n        'A':\n            jump " + to() + "\n\n        'B':\n            $ oil = 0\n",
			"    if oil:\n        jump " + to() + "\n    else:\n        jump " + to() + "\n",
		}[r.IntN(6)]
		files[[]string{"a.novella", "b.novella"}[i/4]] += text
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		text := strings.NewReplacer("    ", []string{"    ", "\t", "  "}[r.IntN(3)], "\n", []string{"\n", "\r\n"}[r.IntN(2)]).Replace(files[name])
		files[name] = string(diag.EncodeLike([]byte([]string{"", "\uFEFF", "\xff\xfe"}[r.IntN(3)]), text))
	}
	return files
}

// course is, for each label, what it says and where it may lead, sorted. It is worked out
// from the parsed story alone. Running on counts as a jump, and the end of a file as a return.
type course map[string][]string

func courseOf(t *testing.T, p *project) course {
	scripts, faults := p.workspace.Parsed()
	if faults.HasErrors() {
		t.Fatal(faults.Report())
	}
	c := course{}
	for _, s := range scripts {
		for i, statement := range s.Body {
			label, onward := statement.(*story.Label), "return"
			if i+1 < len(s.Body) {
				onward = "jump " + s.Body[i+1].(*story.Label).Name
			}
			if c.follow(label.Name, label.Body) {
				c.add(label.Name, onward)
			}
		}
	}
	return c
}

func (c course) add(label string, facts ...string) {
	c[label] = slices.Sorted(slices.Values(slices.Concat(c[label], facts)))
}

// swap replaces one fact of a label, and reports whether it had that.
func (c course) swap(label, old string, facts ...string) bool {
	i := slices.Index(c[label], old)
	if i >= 0 {
		c[label] = slices.Delete(slices.Clone(c[label]), i, i+1)
		c.add(label, facts...)
	}
	return i >= 0
}

// follow reports whether the story may come out of the end of a block.
func (c course) follow(label string, block story.Block) bool {
	for _, statement := range block {
		var conditional []bool
		switch s := statement.(type) {
		case *story.Say:
			c.add(label, s.Text)
		case *story.Call:
			c.add(label, "call "+s.Target.Label)
		case *story.Jump:
			c.add(label, "jump "+s.Target.Label)
			return false
		case *story.Return:
			c.add(label, "return")
			return false
		case *story.If:
			conditional = append(conditional, s.Branches[len(s.Branches)-1].Condition != nil)
		case *story.Menu:
			for _, choice := range s.Choices {
				conditional = append(conditional, choice.Condition != nil)
			}
		}
		through := !slices.Contains(conditional, false)
		for _, inner := range story.Blocks(statement) {
			through = c.follow(label, inner) || through
		}
		if !through {
			return false
		}
	}
	return true
}

// graphEdit is a request, the course that it must give and the lines that it may touch.
type graphEdit struct {
	route        string
	request      any
	want         course
	takes, gives string // Patterns for the lines that it may remove and add, less their indentation.
	lines        int    // How many it may remove, and how many add, apart from blank ones.
}

func randomGraphEdit(r *rand.Rand, p *project, now course, fresh string) graphEdit {
	scenes := p.forms().Scenes()
	scene, to := scenes[r.IntN(len(scenes))], scenes[r.IntN(len(scenes))].Name
	name, want := scene.Name, maps.Clone(now)
	// What the scene does last, if that is one thing.
	closing := "return"
	if scene.Ending.Kind == edit.GoTo || scene.Ending.Kind == edit.RunsOn {
		closing = "jump " + scene.Ways[len(scene.Ways)-1].To
	}
	isPlain := scene.Ending.Kind != edit.Choose && scene.Ending.Kind != edit.BranchTo
	condition := &edit.Part{Kind: edit.VariablePart, Text: "oil"}
	redirect := func(from string, jump, call []string) (count int) {
		for label := range want {
			for want.swap(label, "jump "+from, jump...) || want.swap(label, "call "+from, call...) {
				count++
			}
		}
		return count
	}
	switch kind := r.IntN(9); {
	case kind == 0 && name != "start":
		ways := redirect(name, []string{"jump " + fresh}, []string{"call " + fresh})
		want[fresh] = want[name]
		delete(want, name)
		return graphEdit{"story.renameScene", storyRename{name, fresh}, want, `\b` + name + `\b`, `\b` + fresh + `\b`, ways + 1}
	case kind == 1 && name != "start":
		delete(want, name)
		jump, call := []string{"jump " + to}, []string{"call " + to}
		if to == name || r.IntN(2) == 0 {
			to, jump, call = "", []string{"return"}, nil
		}
		own := scene.EndLine - scene.Ref.Line + 2
		return graphEdit{"story.deleteScene", storyDeletion{Name: name, Instead: to}, want, ``, `^(return|pass|(jump|call) ` + to + `)$`, own + redirect(name, jump, call)}
	case kind == 2:
		return graphEdit{"graph.rechapter", storyChapter{name, []string{"a.novella", "b.novella", "Third"}[r.IntN(3)]}, want, `^$`, `^(return|jump \w+)$`, 3}
	case kind <= 4 && len(scene.Ways) > 0:
		way, verb := scene.Ways[r.IntN(len(scene.Ways))], "jump "
		ends := []string{"return"}
		if way.Kind == edit.ByCall {
			verb, ends = "call ", nil
		}
		if kind == 3 {
			want.swap(name, verb+way.To, ends...)
			return graphEdit{"story.disconnect", storyRef{way.Ref}, want, "^" + verb + way.To + "$", `^(return|pass)$`, 1}
		}
		want.swap(name, verb+way.To, verb+to)
		return graphEdit{"story.reconnect", storyReconnect{way.Ref, to}, want, "^" + verb + way.To + "$", "^" + verb + to + "$", 1}
	case kind == 5:
		want.add(name, "call "+to)
		return graphEdit{"story.connect", storyConnect{edit.Link{From: name, Kind: edit.ByCall}, to}, want, `^$`, "^call " + to + "$", 1}
	case kind == 6:
		want.add(name, "jump "+to)
		link := edit.Link{From: name, Kind: edit.ByBranch, Condition: condition}
		if scene.Ending.Kind != edit.BranchTo && r.IntN(2) == 0 {
			if link = (edit.Link{From: name, Kind: edit.ByChoice}); scene.Ending.Kind == edit.End {
				want.swap(name, "return")
			}
		}
		return graphEdit{"story.connect", storyConnect{link, to}, want, "^" + closing + "$", `^(menu:|".*":|(el)?if oil:|else:|jump ` + to + "|" + closing + ")$", 5}
	case kind == 7 && isPlain:
		ending, facts := edit.Ending{Kind: edit.End}, []string{"return"}
		routes := []edit.Route{{Scene: to, Text: "X", Condition: condition}, {Scene: "start", Text: "Y"}}
		if i := r.IntN(4); i == 1 {
			ending, facts = edit.Ending{Kind: edit.GoTo, Routes: routes[:1]}, []string{"jump " + to}
		} else if i > 1 {
			ending, facts = edit.Ending{Kind: []edit.EndingKind{edit.Choose, edit.BranchTo}[i-2], Routes: routes}, []string{"jump " + to, "jump start"}
		}
		want.swap(name, closing, facts...)
		return graphEdit{"story.setEnding", storyEnding{name, ending}, want, "^" + closing + "$", `:$|^(return|jump start|jump ` + to + ")$", 5}
	}
	want.add(fresh, "return")
	created := edit.NewScene{Title: fresh, Chapter: scene.Ref.File}
	if isPlain && r.IntN(2) == 0 {
		created.Link = &edit.Link{From: name}
		want.swap(name, closing, "jump "+fresh)
	}
	return graphEdit{"story.createScene", storyNewScene{created}, want, "^" + closing + "$", "^return$|" + fresh, 4}
}

// touched returns the lines that only the first version of the scripts has, and those that
// only the second has, but for blank ones. With mayShift, a line that stands elsewhere is neither.
func touched(before, after map[string]string, mayShift bool) (taken, given []string) {
	rows := func(data string) []string {
		src, _ := diag.Decode("", []byte(data))
		return slices.DeleteFunc(slices.Collect(strings.Lines(src.Text)), func(row string) bool { return strings.TrimSpace(row) == "" })
	}
	for name := range after {
		a, b := rows(before[name]), rows(after[name])
		common := make([][]int, len(a)+1) // The length of the longest sequence that a[i:] and b[j:] share.
		for i := len(a); i >= 0; i-- {
			common[i] = make([]int, len(b)+1)
			for j := len(b) - 1; j >= 0 && i < len(a); j-- {
				if common[i][j] = max(common[i+1][j], common[i][j+1]); a[i] == b[j] {
					common[i][j] = common[i+1][j+1] + 1
				}
			}
		}
		for i, j := 0, 0; i < len(a) || j < len(b); {
			switch {
			case i < len(a) && j < len(b) && a[i] == b[j]:
				i, j = i+1, j+1
			case j == len(b) || i < len(a) && common[i+1][j] >= common[i][j+1]:
				taken, i = append(taken, strings.TrimSpace(a[i])), i+1
			default:
				given, j = append(given, strings.TrimSpace(b[j])), j+1
			}
		}
	}
	if mayShift {
		taken = slices.DeleteFunc(taken, func(row string) bool {
			i := slices.IndexFunc(given, func(other string) bool { return slices.Equal(strings.Fields(row), strings.Fields(other)) })
			if i >= 0 {
				given = slices.Delete(given, i, i+1)
			}
			return i >= 0
		})
	}
	return taken, given
}

func TestGraphEditsTouchLittleAndUndo(t *testing.T) {
	made := map[string]int{}
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 12))
		p := projectWith(t, randomStory(r))
		versions := []map[string]string{scriptBytes(p)}
		for step := range 10 {
			before := versions[len(versions)-1]
			e := randomGraphEdit(r, p, courseOf(t, p), fmt.Sprint("scene_", step))
			ask[storyOutcome](t, p, e.route, e.request)
			after := scriptBytes(p)
			taken, given := touched(before, after, e.route == "graph.rechapter" || e.route == "story.deleteScene")
			strays := func(rows []string, pattern string) bool {
				return len(rows) > e.lines || slices.ContainsFunc(rows, func(row string) bool { return !regexp.MustCompile(pattern).MatchString(row) })
			}
			if got := courseOf(t, p); !reflect.DeepEqual(got, e.want) || strays(taken, e.takes) || strays(given, e.gives) {
				t.Fatalf("seed %d: %s %+v took %q and gave %q\ngot  %q\nwant %q", seed, e.route, e.request, taken, given, got, e.want)
			}
			if !maps.Equal(before, after) {
				versions = append(versions, after)
				made[e.route]++
			}
		}
		for _, want := range slices.Backward(versions[:len(versions)-1]) {
			if ask[stepTaken](t, p, "history.undo", none{}); !maps.Equal(scriptBytes(p), want) {
				t.Fatalf("seed %d: undo gave %q, want %q", seed, scriptBytes(p), want)
			}
		}
	}
	if t.Log(made); len(made) != 8 {
		t.Error("some kind of edit was never made")
	}
}

func TestFormsMakeACleanScript(t *testing.T) {
	p := projectWith(t, map[string]string{"script.novella": "label start:\n    return\n"})
	do := func(route string, request any) storyOutcome { return ask[storyOutcome](t, p, route, request) }
	zoe := do("story.define", storyDefinition{edit.Definition{Kind: edit.Character, Value: edit.Part{Kind: edit.TextPart, Text: "Zoë"}}}).Name
	one := edit.Part{Kind: edit.NumberPart, Text: "1"}
	trust := do("story.define", storyDefinition{edit.Definition{Kind: edit.Variable, Name: "Trust", Value: one}}).Name
	pier := do("story.createScene", storyNewScene{edit.NewScene{Title: "The Old Pier"}}).Name
	home := do("story.createScene", storyNewScene{edit.NewScene{Title: "Home", Items: []edit.Item{{Kind: edit.Say, Text: "[sighs] 100% home."}}}}).Name
	start := ask[scenePage](t, p, "form.scene", formName{"start"})
	said := []edit.Item{{Kind: edit.Say, Speaker: zoe, Text: `Say "yes".`}}
	saveSteps(t, p, start, sceneStep{Do: insertItems, Place: edit.Place{Ref: start.Scene.Ref, Where: edit.Last}, Items: said})
	do("story.setEnding", storyEnding{"start", edit.Ending{Kind: edit.Choose, Routes: []edit.Route{
		{Scene: pier, Text: "Yes", Effects: []edit.Item{{Kind: edit.Set, Variable: trust, Operator: "+=", Value: &one}}},
		{Scene: pier, Text: "No"},
	}}})
	more := edit.Part{Kind: edit.ComparePart, Text: ">", Parts: []edit.Part{{Kind: edit.VariablePart, Text: trust}, one}}
	do("story.connect", storyConnect{edit.Link{From: pier, Kind: edit.ByBranch, Condition: &more}, home})
	if notes := do("story.deleteScene", storyDeletion{Name: home, Preview: true}).Notes; !slices.Equal(notes, []string{"A branch in “The old pier” now ends the story."}) {
		t.Errorf("deleting would say %q", notes)
	}
	const want = `define zoe = Character("Zoë")

default trust = 1

label start:
    zoe "Say \"yes\"."

    menu:
        "Yes":
            $ trust += 1
            jump the_old_pier

        "No":
            jump the_old_pier

label the_old_pier:
    if trust > 1:
        jump home
    else:
        return

label home:
    "[[sighs] 100% home."
    return
`
	formatted, _ := script.Format(p.workspace.Source("script.novella"))
	if got := onDisk(p, "script.novella"); got != want || formatted != want {
		t.Errorf("got\n%s", got)
	}
	if findings := p.workspace.Diagnostics(); len(findings) > 0 {
		t.Error(findings.Report())
	}
}

// BenchmarkEditLine rewords a line in a story of 2,000 labels, and reads its scene again.
func BenchmarkEditLine(b *testing.B) {
	for _, single := range []string{"", "script.rpy"} {
		b.Run(cmp.Or(single, "chapters"), func(b *testing.B) {
			files, generated := map[string]string{}, storygen.Story(100_000)
			for _, name := range slices.Sorted(maps.Keys(generated)) {
				files[cmp.Or(single, name)] += string(generated[name])
			}
			p := projectWith(b, files)
			page := ask[scenePage](b, p, "form.scene", formName{p.forms().Scenes()[1000].Name})
			items := page.Scene.Items
			line := items[slices.IndexFunc(items, func(item edit.Item) bool { return item.Kind == edit.Say })]
			for b.Loop() {
				line.Text += "!"
				page = saveSteps(b, p, page, updateOf(line))
			}
		})
	}
}
