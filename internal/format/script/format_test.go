package script_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/story"
)

var formatCases = map[string][2]string{
	"indentation": {"label a:\n  if x:\n         \"One\"\n  \"Two\"", "label a:\n    if x:\n        \"One\"\n    \"Two\"\n"},
	"tabs":        {"label a:\n\tif x:\n\t\tpass\t\n", "label a:\n    if x:\n        pass\n"},
	"blank lines": {"\n\nlabel a:  \n \n\n  pass\n\n\n", "label a:\n\n    pass\n"},
	"line ends":   {"label a:\r\n pass\n pass\r", "label a:\r\n    pass\r\n    pass\r\n"},
	"nothing":     {" \n", ""},
	"spacing": {
		"define  m=Character( \"a,b  c\" ,color=\"#fff\" )\nlabel a :\n $x+=-1\n $ y=x==1\n $ x<=1\n m  shy   \"Hi\"  id  hi",
		"define m = Character(\"a,b  c\", color=\"#fff\")\nlabel a:\n    $ x += -1\n    $ y = x==1\n    $ x<=1\n    m shy \"Hi\" id hi\n",
	},
	"what ids are made of":   {"Character('a',size=1)  \"Hi\"\nm \"Hi\" (a=1,b=2)\n", "Character('a',size=1)  \"Hi\"\nm \"Hi\" (a=1,b=2)\n"},
	"what saves are made at": {"$n=renpy.input('a',1)\n$n = f()\ncall  a(1,2)\ncall  a(1, 2)\n", "$n=renpy.input('a',1)\n$ n = f()\ncall  a(1,2)\ncall a(1, 2)\n"},
	"f-strings":              {"$ a=f\"{x},{y}\"\n", "$ a=f\"{x},{y}\"\n"},
	"comments": {
		"#top \nlabel a: #one\n  # first\n  if x:\n    pass     # two\n    # last\n  #if y:\n    #pass\n#off\n  pass\n  # end",
		"#top\nlabel a:  #one\n    # first\n    if x:\n        pass     # two\n        # last\n    #if y:\n        #pass\n#off\n    pass\n    # end\n",
	},
	"rows": {
		"label a:\n  $ b = [ \n    1,  # it's one\n  ]\n  m \"\"\"\n    One  \n\n    Two\n    \"\"\"",
		"label a:\n    $ b = [\n      1,  # it's one\n    ]\n    m \"\"\"\n      One\n\n      Two\n      \"\"\"\n",
	},
	"strings whose spaces count": {
		"label a:\n  $ b = \"\"\"x  \n  y\"\"\"\n  m r\"x \n  y\"",
		"label a:\n    $ b = \"\"\"x  \n  y\"\"\"\n    m r\"x \n  y\"\n",
	},
}

func TestFormat(t *testing.T) {
	for name, c := range formatCases {
		if got := checkFormat(t, "a.novella", c[0]); got != c[1] {
			t.Errorf("%s: got\n%q, want\n%q", name, got, c[1])
		}
	}
}

func TestFormatRefusesDoubtfulBlocks(t *testing.T) {
	for _, text := range []string{"label a:\n    pass\n  pass\n", "\"Never closed\n"} {
		if _, faults := script.Format(diag.NewSource("a.novella", text)); !faults.HasErrors() {
			t.Errorf("%q was formatted", text)
		}
	}
}

// identity is all that saves, seen lines and translations know a script by.
func identity(s *story.Script) []string {
	var parts []string
	for statement := range s.Body.All() {
		switch s := statement.(type) {
		case *story.Call, *story.Run, *story.Pause, *story.With, *story.Input:
			parts = append(parts, story.Content(s)...)
		case *story.Python:
			if !strings.ContainsAny(s.Code.Span().Content(), "\r\n") && strings.HasPrefix(s.Content(), "$") && strings.Contains(s.Content(), "(") {
				parts = append(parts, story.Content(s)...)
			}
		case *story.Say:
			parts = append(parts, s.ID, s.Text)
		case *story.Menu:
			for _, choice := range s.Choices {
				parts = append(parts, choice.ID)
			}
		}
	}
	for _, timeline := range s.Timelines {
		parts = append(parts, timeline.ID)
	}
	return parts
}

// checkFormat formats text, and holds the result to all that Format promises.
func checkFormat(t *testing.T, name, text string) string {
	t.Helper()
	formatted, faults := script.Format(diag.NewSource(name, text))
	before, errors := script.Parse(diag.NewSource(name, text))
	if faults != nil || errors.HasErrors() {
		return formatted
	}
	if again, _ := script.Format(diag.NewSource(name, formatted)); again != formatted {
		t.Errorf("%s: formatting\n%q\nagain gives\n%q", name, formatted, again)
	}
	after, errors := script.Parse(diag.NewSource(name, formatted))
	if errors.HasErrors() {
		t.Fatalf("%s: formatting made errors:\n%s", name, errors.Report())
	}
	if !slices.Equal(identity(before), identity(after)) {
		t.Errorf("%s: the ids were\n%q\nand are\n%q", name, identity(before), identity(after))
	}
	inked := strings.NewReplacer(" ", "", "\t", "", "\r", "", "\n", "", "\uFEFF", "", "\u200B", "")
	ink := func(s string) string { return strings.Join(strings.Fields(inked.Replace(s)), "") }
	if ink(new(dumper).script(before)) != ink(new(dumper).script(after)) || ink(text) != ink(formatted) && !strings.Contains(text, `\`) {
		t.Errorf("%s: more than white space has changed:\n%s", name, formatted)
	}
	return formatted
}

func eachScript(t *testing.T, folder string, visit func(name, text string)) {
	err := filepath.WalkDir(folder, func(name string, _ fs.DirEntry, err error) error {
		if ext := filepath.Ext(name); err != nil || ext != ".novella" && ext != ".rpy" {
			return err
		}
		data, err := os.ReadFile(name)
		visit(name, strings.TrimPrefix(string(data), "\uFEFF"))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestOurScriptsAreFormatted(t *testing.T) {
	for _, folder := range []string{"examples", "cmd/novella/template", "internal/player/screens"} {
		eachScript(t, filepath.Join(need.Root(), folder), func(name, text string) {
			if checkFormat(t, name, text) != text {
				t.Errorf("%s is not formatted", name)
			}
		})
	}
}

func TestFormatKeepsARealGame(t *testing.T) {
	eachScript(t, need.Demo(t)+"/", func(name, text string) {
		if !strings.Contains(filepath.ToSlash(name), "/tl/") {
			checkFormat(t, name, text)
		}
	})
}

func FuzzFormat(f *testing.F) {
	for _, c := range formatCases {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, text string) {
		if src, _ := diag.Decode("a.novella", []byte(text)); src != nil {
			checkFormat(t, src.Name, src.Text)
		}
	})
}
