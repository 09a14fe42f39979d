package project

import (
	"cmp"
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

// pages returns the README and every page of the manual.
func pages() []string {
	paths, _ := filepath.Glob(filepath.Join(need.Root(), "docs", "*.md"))
	names := []string{"README.md"}
	for _, page := range paths {
		names = append(names, "docs/"+filepath.Base(page))
	}
	return names
}

func TestEveryPageIsListed(t *testing.T) {
	for _, name := range pages()[1:] {
		if !strings.Contains(read(t, "README.md"), "("+name+")") {
			t.Errorf("the README does not list %s", name)
		}
	}
}

// hasHeading reports whether a page has the heading that a link's fragment names.
func hasHeading(page, fragment string) bool {
	dropped := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		if strings.ReplaceAll(dropped.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-") == fragment {
			return true
		}
	}
	return false
}

func TestLinksLeadSomewhere(t *testing.T) {
	code, link := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`"), regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	for _, name := range pages() {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(read(t, name), ""), -1) {
			target := path.Join(path.Dir(name), cmp.Or(match[1], path.Base(name)))
			if _, err := os.Stat(filepath.Join(need.Root(), target)); err != nil {
				t.Errorf("%s links to %s, which does not exist", name, target)
			} else if match[2] != "" && !hasHeading(read(t, target), match[2]) {
				t.Errorf("%s links to #%s, which %s does not have", name, match[2], target)
			}
		}
	}
}
