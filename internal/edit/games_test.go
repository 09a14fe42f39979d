package edit

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/workspace"
)

// TestGames takes more folders from NOVELLA_GAMES, which is a list like PATH.
func TestGames(t *testing.T) {
	t.Run("question", func(t *testing.T) { checkGame(t, need.Question(t)) })
	t.Run("demo", func(t *testing.T) { checkGame(t, need.Demo(t)) })
	folders := filepath.SplitList(os.Getenv("NOVELLA_GAMES"))
	for _, own := range []string{"examples/lantern", "examples/screens", "examples/showcase", "cmd/novella/template"} {
		folders = append(folders, filepath.Join(need.Root(), own))
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) { checkGame(t, folder) })
	}
}

func checkGame(t *testing.T, folder string) {
	work := workspace.Open(folder)
	if err := work.Rescan(); err != nil {
		t.Fatal(err)
	}
	p := New(work)
	unchanged := func(what any) func(*Change, error) {
		return func(c *Change, err error) {
			t.Helper()
			if err != nil || len(c.Texts) > 0 {
				t.Errorf("writing %+v back changed the script: %v", what, err)
			}
		}
	}
	kinds := map[Kind]int{}
	var writeBack func([]Item)
	writeBack = func(items []Item) {
		for _, item := range items {
			kinds[item.Kind]++
			unchanged(item.Ref)(p.Update(item.Ref, item))
			writeBack(item.Body)
		}
	}
	for _, outline := range p.Scenes() {
		scene, err := p.Scene(outline.Name)
		if err != nil {
			t.Fatal(err)
		}
		writeBack(scene.Items)
		unchanged(scene.Name)(p.SetEnding(scene.Name, scene.Ending))
	}
	last := map[string]Definition{}
	for _, def := range p.Definitions() {
		last[flag(def.Kind == Image, "image ")+def.Name] = def
	}
	for _, def := range last {
		unchanged(def.Name)(p.Redefine(def))
	}
	if t.Log(kinds); kinds[Say] == 0 {
		t.Error("no dialogue was read")
	}
	for _, f := range p.chapters() {
		checkForms(t, p, f.load())
	}
}

// checkForms writes a file's scenes afresh from their forms alone, which must tell the same story.
func checkForms(t *testing.T, p *Project, f *file) {
	t.Helper()
	var edits []splice
	for _, n := range f.root.children {
		if n.statement != nil && n.kind != passKind && !n.isStorylet() {
			w := p.printer(before(n))
			if w.item(p.read(n), "", false); w.err != nil {
				t.Errorf("%v: %v", n.ref(), w.err)
			}
			edits = append(edits, splice{start: n.start(), end: n.end(), text: w.out.String()})
		}
	}
	d := &draft{Project: &Project{work: p.work, files: []*file{f}}}
	d.apply(f, edits...)
	want, got := meaning(f.script.Body), meaning(d.files[0].script.Body)
	for i := range max(len(want), len(got)) {
		if i >= min(len(want), len(got)) || want[i] != got[i] {
			t.Errorf("%s means something else when written from its forms:\n%q\n%q", f.Name, want[i:min(i+1, len(want))], got[i:min(i+1, len(got))])
			return
		}
	}
}

// meaning describes each statement but `pass`, without its place and its spelling.
func meaning(block story.Block) (all []string) {
	for s := range block.All() {
		if _, ok := s.(*story.Pass); !ok {
			all = append(all, describe(reflect.ValueOf(s)))
		}
	}
	return all
}

func describe(v reflect.Value) (text string) {
	if v.Kind() == reflect.Pointer && v.IsNil() {
		return ""
	}
	switch x := v.Interface().(type) {
	case diag.Span, story.Block:
		return ""
	case *story.Timeline:
		return x.ID
	case *expr.Expr:
		return describeTree(x.Tree())
	case *expr.Block:
		return describeTree(x.Tree())
	case fmt.Stringer:
		return strings.ReplaceAll(x.String(), " ", "")
	}
	switch v.Kind() {
	case reflect.Pointer:
		return v.Type().String() + describe(v.Elem())
	case reflect.Struct:
		for _, field := range v.Fields() {
			text += describe(field) + "|"
		}
	case reflect.Slice:
		for _, element := range v.Seq2() {
			text += describe(element) + ","
		}
	default:
		text = fmt.Sprint(v)
	}
	return text
}

func describeTree(t *expr.Tree) string {
	text := fmt.Sprint(t.Kind, t.Text, t.Value)
	for _, inner := range t.Parts {
		if t.Kind == expr.TreeOperator && inner.Text == t.Text && (t.Text == "and" || t.Text == "or") {
			text += strings.TrimPrefix(describeTree(inner), fmt.Sprint(t.Kind, t.Text, t.Value))
		} else {
			text += "(" + describeTree(inner) + ")"
		}
	}
	return text
}
