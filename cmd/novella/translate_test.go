package main

import (
	"os"
	"strings"
	"testing"
)

func TestTranslateFromStartToPlay(t *testing.T) {
	inFolderWith(t, map[string]string{"g/game/a.rpy": "label start:\n    \"The ferry is late.\"\n"})
	expect := func(line string, status int, want string) {
		t.Helper()
		if got := invoke(line, ""); got.status != status || !strings.Contains(got.stdout+got.stderr, want) {
			t.Fatalf("%s: got %+v, want status %d and %q", line, got, status, want)
		}
	}
	edit := func(name, old, text string) {
		t.Helper()
		data, err := os.ReadFile(name)
		if err != nil || !strings.Contains(string(data), old) {
			t.Fatalf("no %q in %s: %v", old, name, err)
		}
		if err := os.WriteFile(name, []byte(strings.Replace(string(data), old, text, 1)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	expect("translate g", statusWrongCall, "no translations")
	expect("translate g --language ../up", statusWrongCall, "one word")
	expect("translate g --language None", statusWrongCall, "written in")
	expect("translate g --export f.po", statusWrongCall, "need --language")
	expect("translate g --language esperanto", 0, "0/1 (0%)")
	expect("translate g --language esperanto --export f.po", 0, "")
	edit("f.po", "late.\"\nmsgstr \"\"", "late.\"\nmsgstr \"La pramo malfruas.\"")
	edit("f.po", "\"Text speed\"\nmsgstr \"\"", "\"Text speed\"\nmsgstr \"Rapido\"")
	expect("translate g --language esperanto --import f.po", 0, "2 imported")
	edit("g/game/a.rpy", "is late", "is so late")
	expect("lint g", 0, "unused-translation")
	expect("translate g --language Esperanto", 0, "0 added, 1 carried over")
	expect("trace g --language esperanto --save-dir s", 0, "La pramo malfruas.")
	expect("trace g --save-dir s", 0, "La pramo malfruas.")
	expect("trace g --save-dir s --language None", 0, "so late")
	expect("trace g --language german", statusWrongCall, "translations are esperanto")
	edit("g/game/tl/esperanto/a.rpy", "pramo", "[pramo]")
	expect("translate g", statusFault, `no variable "pramo"`)
	edit("g/game/tl/esperanto/a.rpy", `malfruas."`, "malfruas.")
	expect("translate g --language esperanto", statusFault, "tl/esperanto/a.rpy:")
	expect("trace g --language esperanto", statusFault, "tl/esperanto/a.rpy:")
}
