package project

import (
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

var update = flag.Bool("update", false, "rewrite the generated part of docs/settings.md")

const generatedFrom = "<!-- Generated from here on: go test ./internal/project -update -->\n"

func TestTheReferenceOfSettingsIsCurrent(t *testing.T) {
	const name = "docs/settings.md"
	page := read(t, name)
	written, _, _ := strings.Cut(page, generatedFrom)
	want := written + generatedFrom + reference()
	if *update {
		if err := os.WriteFile(filepath.Join(need.Root(), name), []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if page != want {
		t.Errorf("%s is out of date; run go test ./internal/project -update", name)
	}
}

func reference() string {
	var page strings.Builder
	config, theme, last := story.DefaultConfig(), story.DefaultTheme(), ""
	for _, s := range story.Settings(&config, &theme) {
		if group, _, _ := strings.Cut(s.Name, "."); group != last {
			last = group
			fmt.Fprintf(&page, "\n## %s\n\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n", group)
		}
		var usual string
		if n, _ := value.Number(s.Value()); s.Value() != value.None && s.Value() != value.Str("") && n >= 0 {
			usual = "`" + (*value.Heap)(nil).Repr(s.Value()) + "`"
		}
		fmt.Fprintf(&page, "| `%s` | %s | %s | %s |\n", s.Name, s.Type(), usual, s.Doc)
	}
	return page.String()
}

func TestLinksLeadSomewhereAndEveryPageIsListed(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(need.Root(), "docs", "*.md"))
	names := []string{"README.md"}
	for _, page := range pages {
		name := "docs/" + filepath.Base(page)
		if names = append(names, name); !strings.Contains(read(t, "README.md"), "("+name+")") {
			t.Errorf("the README does not list %s", name)
		}
	}
	code, link := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`"), regexp.MustCompile(`\]\(([^):#]+)(?:#[^)]*)?\)`)
	for _, name := range names {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(read(t, name), ""), -1) {
			if _, err := os.Stat(filepath.Join(need.Root(), path.Dir(name), match[1])); err != nil {
				t.Errorf("%s links to %s, which does not exist", name, match[1])
			}
		}
	}
}
