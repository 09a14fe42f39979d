package game_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/novella-vn/novella/internal/story"
)

func TestANameIsTheSameHoweverItsAccentsAreSpelled(t *testing.T) {
	const (
		defining = "define zoë = Character('Zoë')\ndefault clé = 1\nimage bg café = '#123'\nlabel fête:\n    return\n"
		using    = "label start:\n    call fête\n    scene bg café\n    show zoë gênée\n    $ clé += 1\n    zoë '[clé] [clé + 1] [clé!q]'\n"
	)
	for _, forms := range [][2]norm.Form{{norm.NFC, norm.NFD}, {norm.NFD, norm.NFC}, {norm.NFD, norm.NFD}} {
		g, line := firstLine(t, files{
			"a.novella": forms[0].String(defining), forms[0].String("zoë gênée.png"): "", "b.novella": forms[1].String(using),
		}.write(t))
		if names := g.Catalog.Names(); line.Text != "2 3 2" || !slices.Contains(names, "bg café") || !slices.Contains(names, "zoë gênée") {
			t.Errorf("%v: the line is %q, and the images are %q", forms, line.Text, names)
		}
	}
}

func TestAnIDIsTheSameHoweverItsAccentsAreSpelled(t *testing.T) {
	for name, text := range map[string]string{
		"a.novella":          "label start:\n    'Zoë' 'Déjà.'\n    menu:\n        'Où?':\n            pass\n",
		"a.twee":             ":: Start\nDéjà.\n\n[[Où?->Fête]]\n\n:: Fête\nVoilà.\n",
		"en/(La fête) 20.vn": "clé=\t1\n\tZoë::Déjà [clé].\ngo\t//Où\n//Où\n\tVoilà.\n",
	} {
		var ids [2][]string
		for i, form := range []norm.Form{norm.NFC, norm.NFD} {
			g, _ := firstLine(t, files{form.String(name): form.String(text)}.write(t))
			for _, script := range g.Story.Scripts {
				for _, unit := range story.Units(script) {
					ids[i] = append(ids[i], unit.ID)
				}
			}
		}
		if len(ids[0]) < 2 || !slices.Equal(ids[0], ids[1]) {
			t.Errorf("%s has the ids %q in NFC and %q in NFD", name, ids[0], ids[1])
		}
	}
}

func TestAnIDIsTheSameInAnyCaseOfTheFilesNames(t *testing.T) {
	for _, game := range []files{
		{"a.twee": ":: Start\n{embed image: 'map.png'}", "map.png": ""},
		{"en/ebb.vn": "\tOar.\ngo\t//Out\n//Out\n\tTar.\n"},
	} {
		renamed := files{}
		for name, text := range game {
			renamed[strings.ToUpper(name)] = text
		}
		_, want := firstLine(t, game.write(t))
		if _, got := firstLine(t, renamed.write(t)); got.ID != want.ID {
			t.Errorf("%q has the id %s, and in capitals %s", want.Text, want.ID, got.ID)
		}
	}
}

func TestAStringIsTranslatedHoweverItsAccentsAreSpelled(t *testing.T) {
	for _, forms := range [][2]norm.Form{{norm.NFC, norm.NFD}, {norm.NFD, norm.NFC}} {
		g, _ := loadWatched(t, map[string]string{
			"a.novella":           "label start:\n    'A'\n",
			"tl/german/a.novella": forms[0].String("translate german strings:\n    old 'Marée'\n    new 'Flut'\n"),
		})
		if got := g.In("german").Translate(forms[1].String("Marée")); got != "Flut" {
			t.Errorf("%v: it is translated as %q", forms, got)
		}
	}
}
