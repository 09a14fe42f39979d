package game_test

import (
	"slices"
	"testing"

	"golang.org/x/text/unicode/norm"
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
