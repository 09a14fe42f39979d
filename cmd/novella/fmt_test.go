package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFmt(t *testing.T) {
	utf16 := func(s string) string { return "\xFF\xFE" + strings.Join(strings.Split(s, ""), "\x00") + "\x00" }
	files := map[string][2]string{
		"g/game/a.novella":      {"label start:\n  pass", "label start:\n    pass\n"},
		"g/game/b.rpy":          {"\uFEFFlabel b:\r\n\tpass\r\n", "\uFEFFlabel b:\r\n    pass\r\n"},
		"g/game/c.novella":      {utf16("label c:\n pass\n"), utf16("label c:\n    pass\n")},
		"g/game/tidy.novella":   {"label d:\n", "label d:\n"},
		"g/game/broken.novella": {"label e:\n  \"Open\n", "label e:\n  \"Open\n"},
	}
	before := map[string]string{}
	for name, text := range files {
		before[name] = text[0]
	}
	inFolderWith(t, before)
	for i, line := range []string{"fmt g --check", "fmt g"} {
		got := invoke(line, "")
		if got.status != statusFault || got.stdout != filepath.FromSlash("g/game/a.novella\ng/game/b.rpy\ng/game/c.novella\n") ||
			!strings.Contains(got.stderr, "broken.novella:2:3") {
			t.Errorf("%s gives %+v", line, got)
		}
		for name, text := range files {
			if data, _ := os.ReadFile(name); string(data) != text[i] {
				t.Errorf("after %s, %s is %q", line, name, data)
			}
		}
	}
	if got := invoke("fmt --check g/game/a.novella", ""); got != (outcome{}) {
		t.Errorf("a formatted script gives %+v", got)
	}
}
