package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/export"
)

func TestTargetsRepeat(t *testing.T) {
	for names, want := range map[string][]export.Target{"web linux web": {export.Linux, export.Web}, "mac all": export.Targets()} {
		if got, err := targetsNamed(strings.Fields(names)); !slices.Equal(got, want) {
			t.Errorf("%s gives %v, %v", names, got, err)
		}
	}
}

func TestBuildAndServeRefuse(t *testing.T) {
	inFolderWith(t, map[string]string{"g/a.novella": "label start:\n    jump nowhere\n"})
	for line, want := range map[string]outcome{
		"build g --target amiga": {status: statusWrongCall, stderr: `no target "amiga"`},
		"build g --target=":      {status: statusWrongCall, stderr: "no target"},
		"build g --out=":         {status: statusWrongCall, stderr: "--out"},
		"serve g --port 70000":   {status: statusWrongCall, stderr: "--port"},
		"build nothing":          {status: statusFault, stderr: "no such file"},
		"build g":                {status: statusFault, stderr: "a.novella:2"},
		"serve g --port 0":       {status: statusFault, stderr: "a.novella:2"},
	} {
		if got := invoke(line, ""); got.status != want.status || got.stdout != "" || !strings.Contains(got.stderr, want.stderr) {
			t.Errorf("%s: got %+v", line, got)
		}
	}
}
