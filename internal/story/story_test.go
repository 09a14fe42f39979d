package story_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/story"
)

func parseScript(t *testing.T, name, text string) *story.Script {
	t.Helper()
	s, faults := script.Parse(diag.NewSource(name, text))
	if faults.HasErrors() {
		t.Fatal(faults.Report())
	}
	return s
}

// Saves and persistent data hold these ids, so they may never change.
func TestLineIDs(t *testing.T) {
	s := parseScript(t, "a.novella", `label start:
    "Tide's out."
    q "Tide's out."
    q calm "Tide's out."
    "Named." id mine
    menu:
        "Tide's out.":
            pass
label other:
    cutscene:
        "Tide's out."
`)
	var got []string
	for statement := range s.Body.All() {
		switch s := statement.(type) {
		case *story.Say:
			got = append(got, s.ID)
		case *story.Menu:
			got = append(got, s.Choices[0].ID)
		}
	}
	if want := strings.Fields("start_2aaa9dcf start_1475b46c start_1475b46c_1 mine start_5336fdce other_2aaa9dcf"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestContentLeavesOutWhatOnlyDresses(t *testing.T) {
	content := func(statement string) string {
		body := parseScript(t, "a.novella", "label start:\n    "+statement).Body
		return strings.Join(story.Content(body[0].(*story.Label).Body[0]), "|")
	}
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{`q "Hi."`, `q calm "Hi." with dissolve`, true},
		{`q "Hi."`, `"Hi."`, false},
		{`show cat`, `show cat at left`, true},
		{`$ n  = 1 # one`, `$ n = 1`, true},
		{`$ n = 1`, `$ n = 2`, false},
		{`call a(1)`, `call a(2)`, false},
		{`call any a`, `call any b`, false},
	} {
		if a, b := content(c.a), content(c.b); (a == b) != c.same {
			t.Errorf("%s gives %q, and %s gives %q", c.a, a, c.b, b)
		}
	}
}

func TestMerge(t *testing.T) {
	merged, faults := story.Merge([]*story.Script{
		parseScript(t, "a.rpy", "define a = 1\ndefine 5 b = 1\nlabel start:\n    pass\nscreen s():\n    tag old"),
		parseScript(t, "b.rpy", "define c = 1\ndefine -1 d = 1\nlabel start:\n    pass\nscreen s():\n    tag new"),
	})
	order := ""
	for _, d := range story.Defined[*story.Define](merged) {
		order += d.Name
	}
	if tag := merged.Screens["s"].Tag; order != "dacb" || tag != "new" {
		t.Errorf("definitions run in the order %s, and the screen is the %s one", order, tag)
	}
	if want := `b.rpy:3:1: the label "start" is defined twice: here and at a.rpy:3:1`; faults.Error() != want {
		t.Errorf("got %q, want %q", faults.Error(), want)
	}
}
