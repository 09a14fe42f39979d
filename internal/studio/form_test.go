package studio

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/edit"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/story"
)

const formScript = "default oil = 2\n\nlabel start:\n    \"One.\"\n    \"[oil] and [oil].\"\n    $ oil -= 1\n    return\n"

func TestSaveScene(t *testing.T) {
	p := projectWith(t, map[string]string{"a.novella": formScript})
	line := func(n int) edit.Ref { return edit.Ref{File: "a.novella", Line: n} }
	say := []edit.Item{{Kind: edit.Say, Text: "New."}}
	save := func(version string, steps ...sceneStep) sceneSaved {
		return ask[sceneSaved](t, p, "form.saveScene", sceneSave{Name: "start", Version: version, Steps: steps})
	}
	first := ask[scenePage](t, p, "form.scene", formName{"start"})
	remove := sceneStep{Do: deleteItem, Ref: line(5)}

	broken := sceneStep{Do: insertItems, Place: edit.Place{Ref: line(4), Where: edit.After}, Items: []edit.Item{{Kind: edit.Script, Text: "while:"}}}
	if got := save(first.Version, remove, broken); got.Saved || got.Refusal == nil || got.Refusal.Step != 1 || onDisk(p, "a.novella") != formScript {
		t.Errorf("a save with a broken step gave %+v, and left\n%s", got, onDisk(p, "a.novella"))
	}

	done := save(first.Version, remove, sceneStep{Do: updateItem, Ref: line(4), Items: say})
	if items := done.Page.Scene.Items; !done.Saved || len(items) != 3 || items[0].Text != "New." || len(p.history.done) != 1 {
		t.Errorf("two steps gave %+v in %d steps of the history", items, len(p.history.done))
	}

	const outside = "label start:\n    \"Theirs.\"\n"
	need.Write(t, filepath.Join(p.workspace.Folder, "a.novella"), outside)
	late := save(done.Page.Version, sceneStep{Do: updateItem, Ref: line(2), Items: say})
	if late.Saved || late.Page.Scene.Items[0].Text != "Theirs." || onDisk(p, "a.novella") != outside {
		t.Errorf("a save for an old version gave %+v, and left\n%s", late, onDisk(p, "a.novella"))
	}
}

func TestEverySettingHasAControl(t *testing.T) {
	p := projectWith(t, map[string]string{"a.novella": "define theme.accent = \"#123456\"\n" + formScript})
	fields := ask[[]settingField](t, p, "form.settings", none{})
	if all := story.Settings(new(story.Config), new(story.Theme)); len(fields) != len(all) {
		t.Errorf("there are %d fields for %d settings", len(fields), len(all))
	}
	groups := map[string]bool{}
	for _, f := range fields {
		if groups[f.Group] = true; f.Control == scriptControl || f.Group == "" {
			t.Errorf("%s has the control %s in the group %q", f.Name, f.Control, f.Group)
		}
		if f.Name == "theme.title_color" && f.Now != "#123456" {
			t.Errorf("the title's colour is %q, and not the accent", f.Now)
		}
	}
	if len(groups) != len(groupFrom) {
		t.Errorf("%d groups are named, and %d have keys", len(groupFrom), len(groups))
	}
}

func TestVariableUses(t *testing.T) {
	p := projectWith(t, map[string]string{"a.novella": formScript})
	const want = `{2 [{a.novella 5 start false "[oil] and [oil]."} {a.novella 6 start true $ oil -= 1}]}`
	if got := fmt.Sprint(ask[usesPage](t, p, "form.uses", formName{"oil"})); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAQuestionKeepsWhatItsFormLacks(t *testing.T) {
	p := projectWith(t, map[string]string{"a.novella": "default who = \"\"\nlabel start:\n    input who \"Name?\" default 'Ash' length 12\n"})
	page := ask[scenePage](t, p, "form.scene", formName{"start"})
	item := page.Scene.Items[0]
	item.Text = `And "you"?`
	ask[sceneSaved](t, p, "form.saveScene", sceneSave{Name: "start", Version: page.Version, Steps: []sceneStep{{Do: updateItem, Ref: item.Ref, Items: []edit.Item{item}}}})
	if got := onDisk(p, "a.novella"); item.Kind != edit.Input || !strings.HasSuffix(got, `input who "And \"you\"?" default 'Ash' length 12`+"\n") {
		t.Errorf("a %s leaves\n%s", item.Kind, got)
	}
}

func TestALookReplacesOnlyThoseOfItsGroup(t *testing.T) {
	p := projectWith(t, map[string]string{"a.novella": `layeredimage pim:
    group eyes:
        attribute calm default "#111"
        attribute wide "#222"
    group mouth:
        attribute flat default "#333"
        attribute grin "#444"
    attribute hat "#555"
label start:
    "Here"
`})
	for _, c := range [][3]string{{"", "wide", "wide"}, {"calm grin", "wide", "grin wide"}, {"-hat grin", "wide", "-hat grin wide"}, {"-hat grin", "hat", "grin hat"}} {
		if got := ask[[]string](t, p, "form.look", lookChoice{"pim", strings.Fields(c[0]), c[1]}); strings.Join(got, " ") != c[2] {
			t.Errorf("%q with %s gives %q, not %q", c[0], c[1], got, c[2])
		}
	}
}
