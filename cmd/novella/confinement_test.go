package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// besideSecrets makes a game in g, and beside it a folder of files that each say "treasure".
// In the game's files, AWAY stands for a way to that folder.
func besideSecrets(t *testing.T, away string, game map[string]string) {
	t.Helper()
	inFolderWith(t, map[string]string{
		"secret/s.novella": "label secret:\n    'treasure'\n",
		"secret/s.twee":    ":: Secret\ntreasure\n",
		"secret/s.vn":      "\ttreasure\n",
		"secret/s.txt":     "treasure", "secret/s.png": "treasure", "secret/s.ogg": "treasure",
		"secret/s.webm": "treasure", "secret/s.ttf": "treasure", "secret/s.fnt": "treasure",
		"g/.keep": "",
	})
	secret, err := filepath.Abs("secret")
	if err != nil {
		t.Fatal(err)
	}
	if away == "link" {
		link(t, secret, "g/link")
	}
	away = strings.ReplaceAll(away, "ABSOLUTE", filepath.ToSlash(secret))
	for name, text := range game {
		if err := os.WriteFile("g/"+name, []byte(strings.ReplaceAll(text, "AWAY", away)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func link(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skip("links cannot be made here:", err)
	}
}

func wantNoTreasureIn(t *testing.T, dir string) {
	t.Helper()
	err := filepath.WalkDir(dir, func(name string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(name); strings.Contains(string(data), "treasure") {
			return errors.New(name + " holds what lay outside the game")
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
}

func TestNoNameReachesOutsideTheGame(t *testing.T) {
	const script = `define config.icon = "AWAY/s.png"
define theme.font = "AWAY/s.ttf"
image shown = "AWAY/s.png"
label start:
    show shown
    play music "AWAY/s.ogg"
    movie "AWAY/s.webm"
    "{font=AWAY/s.fnt}{image=AWAY/s.png}"
    $ reached = [renpy.loadable("AWAY/s.txt"), renpy.has_label("secret"), len(renpy.list_files())]
    "[reached!q]"
`
	for _, away := range []string{"../secret", "images/../../secret", `..\\secret`, "ABSOLUTE", "link"} {
		t.Run(away, func(t *testing.T) {
			besideSecrets(t, away, map[string]string{
				"a.novella": script, "a.fnt": "common lineHeight=9 base=7\npage id=0 file=\"AWAY/s.png\"\n",
			})
			expect(t, "trace g", 0, "[False, False, 2]")
			findings := invoke("lint g", "").stdout
			for _, extension := range []string{"png", "ogg", "webm", "ttf", "fnt"} {
				if !strings.Contains(findings, "s."+extension+`"`) {
					t.Errorf("s.%s was not missed:\n%s", extension, findings)
				}
			}
			if !strings.Contains(findings, "for page 0") || away == "link" && !strings.Contains(findings, "leads out of the game's folder") {
				t.Errorf("lint gave:\n%s", findings)
			}
		})
	}
}

func TestNoFormatTakesInALinkedFile(t *testing.T) {
	for name, text := range map[string]string{
		"a.novella": "label start:\n    'Safe.'\n", "a.rpy": "label start:\n    'Safe.'\n", "a.twee": ":: Start\nSafe.\n", "a.vn": "\tSafe.\n",
	} {
		t.Run(name, func(t *testing.T) {
			besideSecrets(t, "link", map[string]string{name: text})
			for _, file := range []string{"s.novella", "s.twee", "s.vn", "s.png"} {
				link(t, "../secret/"+file, "g/"+file)
			}
			link(t, "s.png", "g/twice.png")
			expect(t, "trace g", 0, "Safe.")
			expect(t, "pack g --out out/g.nvz", 0, "1 files")
			invoke("convert g --out out/converted", "")
			expect(t, "translate g --language french --export out/french.po", 0, "")
			wantNoTreasureIn(t, "out")
		})
	}
}

func TestTheFolderOfAProjectIsNoWayOut(t *testing.T) {
	besideSecrets(t, "", nil)
	link(t, "../secret", "g/game")
	expect(t, "trace g", statusFault, "leads out of the game's folder")
	link(t, "g/../secret", "chosen")
	expect(t, "fmt chosen --check", 0, "") // A link that the user names is theirs to follow.
}

func TestTranslatingWritesThroughNoLink(t *testing.T) {
	for name, target := range map[string]string{"tl": "../secret", "tl/french/a.novella": "../../../secret/s.txt"} {
		t.Run(name, func(t *testing.T) {
			besideSecrets(t, "", map[string]string{"a.novella": "label start:\n    'Safe.'\n"})
			if err := os.MkdirAll(filepath.Dir("g/"+name), 0o755); err != nil {
				t.Fatal(err)
			}
			link(t, target, "g/"+name)
			before, _ := os.ReadDir("secret")
			expect(t, "translate g --language french", statusFault, "leads out of the game's folder")
			after, _ := os.ReadDir("secret")
			if kept, _ := os.ReadFile("secret/s.txt"); len(after) != len(before) || string(kept) != "treasure" {
				t.Errorf("the folder outside holds %v, and its file %q", after, kept)
			}
		})
	}
}

func TestPythonHasNoFilesWithoutCPython(t *testing.T) {
	for _, code := range []string{
		`open("AWAY/s.txt").read()`, `open("AWAY/new.txt", "w")`, `eval('open("AWAY/s.txt").read()')`, `__import__("os").listdir("AWAY")`,
		`renpy.file("AWAY/s.txt").read()`, `renpy.open_file("AWAY/s.txt").read()`, `().__class__.__base__`,
	} {
		t.Run(code, func(t *testing.T) {
			besideSecrets(t, "ABSOLUTE", map[string]string{"a.rpy": "label start:\n    $ found = " + code + "\n    'Got [found].'\n"})
			got := invoke("trace g", "")
			if _, err := os.Stat("secret/new.txt"); err == nil || got.status != statusFault || strings.Contains(got.stdout, "Got") {
				t.Errorf("it was not refused: %+v", got)
			}
		})
	}
}

func TestAnIDOrASlotStaysInTheSaveFolder(t *testing.T) {
	besideSecrets(t, "../../../secret", map[string]string{"a.novella": "define config.id = 'AWAY'\nlabel start:\n    $ persistent.seen = True\n    'Safe.'\n"})
	home, _ := filepath.Abs("home")
	for _, variable := range []string{"HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(variable, home)
	}
	invoke("play g --text", "\n")
	expect(t, "trace g --stop-after 1 --save-dir home/saves --save ../../secret/s", statusWrongCall, "cannot name a save")
	var written []string
	_ = filepath.WalkDir(".", func(name string, _ fs.DirEntry, _ error) error {
		if filepath.Ext(name) == ".json" {
			written = append(written, filepath.ToSlash(filepath.Dir(name)))
		}
		return nil
	})
	for _, dir := range written {
		if !strings.HasPrefix(dir, "home/") || !strings.HasSuffix(strings.ToLower(dir), "novella/secret") {
			t.Errorf("a file was written in %s", dir)
		}
	}
	if len(written) == 0 {
		t.Error("nothing was saved")
	}
}
