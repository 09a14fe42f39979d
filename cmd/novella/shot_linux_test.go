package main

import (
	"image/png"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/need"
)

// A process can draw only once, so the command runs in one of its own.
func TestShotWarnsOfAPictureThatCannotBeDecoded(t *testing.T) {
	if os.Getenv("NOVELLA_SHOOT") != "" {
		os.Exit(run(strings.Fields("shot . --out a.png"), os.Stdin, os.Stdout, os.Stderr))
	}
	need.Display(t)
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	inFolderWith(t, map[string]string{
		"a.novella":   "label start:\n    scene bg deep\n    'A'\n",
		"bg deep.svg": `<svg width="1280" height="720">` + strings.Repeat("<g>", 300),
	})
	child := exec.Command(self, "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "NOVELLA_SHOOT=1")
	if out, err := child.CombinedOutput(); err != nil || strings.Count(string(out), "nested more than 256 deep") != 1 {
		t.Fatalf("%v: %s", err, out)
	}
	file, err := os.Open("a.png")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	shot, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	if r, g, b, _ := shot.At(100, 100).RGBA(); r+g+b == 0 {
		t.Error("the picture is black, with no placeholder")
	}
}
