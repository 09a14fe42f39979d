package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLint(t *testing.T) {
	for _, c := range []struct {
		name, script   string
		flags          []string
		status         int
		stdout, stderr string
	}{
		{name: "clean", script: "label start:", stderr: "0 errors, 0 warnings\n"},
		{name: "a warning", script: "label start:\n    show ada", stderr: "0 errors, 1 warning\n",
			stdout: "a.novella:2:10: warning: there is no image \"ada\" [unknown-image]\n        show ada\n             ^\n"},
		{name: "an error", script: "label start:\n    jump end", flags: []string{"--json"}, status: statusFault,
			stdout: `{"file":"a.novella","line":2,"column":10,"severity":"error","code":"unknown-label","message":"there is no label \"end\""}` + "\n"},
		{name: "a load error", script: "label start\n    show ada", flags: []string{"--json"}, status: statusFault,
			stdout: `{"file":"a.novella","line":1,"column":12,"severity":"error","code":"missing-colon","message":"a label needs a colon (:) at the end of its line"}` + "\n"},
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "a.novella"), []byte(c.script), 0o666); err != nil {
			t.Fatal(err)
		}
		var stdout, stderr strings.Builder
		status := run(append([]string{"lint", dir}, c.flags...), strings.NewReader(""), &stdout, &stderr)
		if status != c.status || stdout.String() != c.stdout || stderr.String() != c.stderr {
			t.Errorf("%s: status %d, with\n%s\nand\n%s", c.name, status, &stdout, &stderr)
		}
	}
}
