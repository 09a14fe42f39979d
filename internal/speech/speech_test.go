//go:build linux

package speech

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// install puts a program named espeak-ng on the PATH.
func install(t *testing.T, script string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "espeak-ng"), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	return dir
}

func TestTextReachesTheProgramAsText(t *testing.T) {
	dir := install(t, `{ echo "$@"; cat; } >"$0.out"`)
	var v Voice
	if err := v.Say("-w file; $(x) [[rate 9]]"); err != nil {
		t.Fatal(err)
	}
	<-v.done
	got, _ := os.ReadFile(filepath.Join(dir, "espeak-ng.out"))
	if want := "--stdin\n-w file; $(x) [ [ rate 9]]"; string(got) != want || v.Busy() {
		t.Errorf("the program got %q, want %q", got, want)
	}
}

func TestNewTextInterrupts(t *testing.T) {
	install(t, "exec sleep 600")
	var v Voice
	if err := v.Say("one"); err != nil || !v.Busy() {
		t.Fatalf("busy: %v, error: %v", v.Busy(), err)
	}
	first := v.done
	if err := v.Say("two"); err != nil {
		t.Fatal(err)
	}
	<-first
	if v.Close(); v.Busy() {
		t.Error("it speaks after closing")
	}
}

func TestAMissingProgramIsNamed(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if err := new(Voice).Say("one"); err == nil || !strings.Contains(err.Error(), "espeak-ng") {
		t.Errorf("the error is %v", err)
	}
}
