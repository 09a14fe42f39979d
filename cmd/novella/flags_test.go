package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/golden"
)

func TestTheCommandsAndFlagsAreAsListed(t *testing.T) {
	var lines []string
	for _, cmd := range commands() {
		lines = append(lines, cmd.Name())
		for _, found := range flagInUsage.FindAllStringSubmatch(cmd.Flags().FlagUsages(), -1) {
			flag := cmd.Flags().Lookup(found[1])
			lines = append(lines, strings.TrimSpace(cmd.Name()+" --"+flag.Name+" "+flag.Value.Type()+" "+flag.DefValue))
		}
	}
	golden.Lasting(t, "commands", lines)
}

var flagInUsage = regexp.MustCompile(`(?m)^ +(?:-\w, )?--([\w-]+)`)

func TestNoFlagWritesOverAScript(t *testing.T) {
	inFolderWith(t, map[string]string{"g/a.novella": forkScript})
	for _, line := range []string{
		"check g --walkthrough", "graph g --format dot --out", "shot g --out",
		"play g --first-frame --save-dir saves --record-sound", "translate g --language french --export",
	} {
		got := invoke(line+" g/a.novella", "")
		if data, _ := os.ReadFile("g/a.novella"); string(data) != forkScript {
			t.Fatalf("%s wrote over the script", line)
		}
		if got.status != statusWrongCall || !strings.Contains(got.stderr, "the name of a script") {
			t.Errorf("%s: %+v", line, got)
		}
	}
}

func TestAWrongNumberIsExplained(t *testing.T) {
	for line, want := range map[string]string{
		"trace g --choose 1,a":                `"--choose" flag: "a" is not a whole number`,
		"trace g --seed 99999999999999999999": "99999999999999999999 is out of range",
		"serve g --port=-1":                   `"-1" is not a whole number from 0 up`,
		"lint g --json=maybe":                 "it takes no value",
	} {
		if got := invoke(line, ""); got.status != statusWrongCall || !strings.Contains(got.stderr, want) || strings.Contains(got.stderr, "strconv") {
			t.Errorf("%s: %+v", line, got)
		}
	}
}

func TestLengthsOfTime(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"0": 0, "2.5": 2500 * time.Millisecond, "1e2": 100 * time.Second, "250ms": 250 * time.Millisecond, "1m30s": 90 * time.Second,
	} {
		var got lengthOfTime
		if err := got.Set(text); err != nil || time.Duration(got) != want {
			t.Errorf("%q is %v, with the error %v", text, time.Duration(got), err)
		}
	}
	for _, text := range []string{"", "-1", "-1s", "NaN", "inf", "1e300", "1000001", "soon"} {
		if err := new(lengthOfTime).Set(text); err == nil {
			t.Errorf("%q was taken", text)
		}
	}
}
