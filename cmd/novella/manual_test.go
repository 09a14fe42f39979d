package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func readPage(t *testing.T, path string) string {
	t.Helper()
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(page), "\r\n", "\n")
}

func TestTheManualNamesEveryCommandAndFlagAndNoOthers(t *testing.T) {
	paths, _ := filepath.Glob("../../docs/*.md")
	byName, manual := map[string]*cobra.Command{}, ""
	for _, cmd := range commands() {
		byName[cmd.Name()] = cmd
	}
	commandLine, flag := regexp.MustCompile("(?m)(?:^|^\\$ |`|cmd/)novella (\\w+)([^`#\n]*)"), regexp.MustCompile(` --([a-z-]+)`)
	for _, path := range append(paths, "../../README.md") {
		page := readPage(t, path)
		manual += page
		for _, line := range commandLine.FindAllStringSubmatch(page, -1) {
			cmd := byName[line[1]]
			for _, given := range flag.FindAllStringSubmatch(line[2], -1) {
				if cmd != nil && cmd.Flags().Lookup(given[1]) == nil {
					t.Errorf("%s: %s has no flag%s", path, cmd.Name(), given[0])
				}
			}
			if cmd == nil {
				t.Errorf("%s: there is no command %s", path, line[1])
			}
		}
	}
	for name, cmd := range byName {
		if !strings.Contains(readPage(t, "../../docs/commands.md"), "`novella "+name) {
			t.Errorf("the page of commands lacks %s", name)
		}
		for _, f := range flag.FindAllStringSubmatch(cmd.Flags().FlagUsages(), -1) {
			if !strings.Contains(manual, "--"+f[1]) {
				t.Errorf("the manual lacks %s%s", name, f[0])
			}
		}
	}
}

// TestAFirstGame follows the page: it saves each script under the name in its first
// line, and runs each command whose output is shown.
func TestAFirstGame(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```(\\w+)\n(.*?)\n(.*?)```").FindAllStringSubmatch(readPage(t, "../../docs/first-game.md"), -1)
	inFolderWith(t, nil)
	if got := invoke("new ferry", ""); got.status != 0 {
		t.Fatalf("%+v", got)
	}
	for _, block := range blocks {
		switch language, first, rest := block[1], block[2], block[3]; language {
		case "novella", "route":
			if err := os.WriteFile(filepath.Join("ferry", strings.TrimPrefix(first, "# ")), []byte(first+"\n"+rest), 0o600); err != nil {
				t.Fatal(err)
			}
		case "console":
			if got := invoke(strings.TrimPrefix(first, "$ novella "), ""); got.stdout+got.stderr != rest {
				t.Errorf("%s prints\n%s%s", first, got.stdout, got.stderr)
			}
		}
	}
	if got := invoke("trace ferry --input Jo", ""); !strings.Contains(got.stdout, "You step aboard with 6 minutes") {
		t.Errorf("the finished game gives %+v", got)
	}
}
