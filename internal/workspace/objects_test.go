package workspace_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/workspace"
)

const objectsStory = `default turns = 0
default spare = 0
label start:
    scene Hall
    show Lamp lit
    Cat up "Well?"
    run wind
    call screen Cat
label cellar:
    return
`

var objectFiles = map[string]string{
	"story.novella": objectsStory,
	"set.nvz/a.nml": `<Assets>
<Set name="Cat"><Meta class="actor"/><State name="up"/></Set>
<Prefab name="Hall">
<Set name="Lamp"><State name="out"/><State name="lit"/></Set>
<Button action="Jump('cellar')" enabled="turns > 2"/>
</Prefab></Assets>`,
	"set.nvz/a.as": "// Winds it.\nvoid wind() {\n$turns++; }",
}

func named(t *testing.T, p *workspace.Project, words string) workspace.Symbol {
	t.Helper()
	use, ok := p.At("story.novella", strings.Index(objectsStory, words)+1)
	if !ok {
		t.Fatalf("there is no symbol at %q", words)
	}
	return use.Symbol
}

func TestObjectsAreDefinedInTheirOwnFiles(t *testing.T) {
	p := open(t, need.Folder(t, objectFiles))
	for words, want := range map[string]string{
		"Hall": "a.nml:3:2", "Lamp lit": "a.nml:4:2", "Cat up": "a.nml:2:18", `up "`: "a.nml:2:2", "Cat\n": "a.nml:2:2", "wind": "a.as:2:6",
	} {
		if got := p.Definitions(named(t, p, words)); len(got) != 1 || got[0].Position().String() != "set.nvz/"+want {
			t.Errorf("%q is defined at %v, want %s", words, got, want)
		}
	}
}

func TestThePartsOfAPrefabAreCompletedByTheirTags(t *testing.T) {
	p := open(t, need.Folder(t, objectFiles))
	for line, want := range map[string]string{"show ‸": "Lamp", "show Lamp ‸": "lit", "call screen ‸": "Hall"} {
		var names []string
		_, found := p.Complete(edited, typeIn(p, "label more:\n    "+line))
		for _, c := range found {
			names = append(names, c.Name)
		}
		if !slices.Contains(names, want) || strings.Contains(strings.Join(names, " "), "__") {
			t.Errorf("%s offers %v", line, names)
		}
	}
}

func TestANameThatObjectsUseIsNotRenamed(t *testing.T) {
	p := open(t, need.Folder(t, objectFiles))
	var places []string
	for _, use := range p.Uses(named(t, p, "turns")) {
		places = append(places, use.Span.Position().String())
	}
	if got, want := strings.Join(places, " "), "story.novella:1:9 set.nvz/a.nml:5:42 set.nvz/a.as:3:1"; got != want {
		t.Errorf("turns is used at %s, want %s", got, want)
	}
	for words, want := range map[string]string{"turns": "a.nml:5:42", "cellar": "a.nml:5:17", "Cat up": "a.nml:2:18", "wind": "a.as:2:6"} {
		if err := p.CanRename(named(t, p, words)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("renaming %s gives %v, want a refusal that names %s", words, err, want)
		}
	}
	if err := p.CanRename(named(t, p, "spare")); err != nil {
		t.Error(err)
	}
}
