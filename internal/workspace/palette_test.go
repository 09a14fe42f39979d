package workspace_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/novella-vn/novella/internal/need"
)

func TestPalette(t *testing.T) {
	p := open(t, need.Folder(t, gameFiles))
	need.Write(t, p.Folder+"/images/bg/quay.svg", square(600, "#000"))
	need.Write(t, p.Folder+"/images/cast/gull wet.svg", square(600, "#000"))
	need.Write(t, p.Folder+"/images/cellar.svg", square(600, "#000"))
	need.Write(t, p.Folder+"/gui/slider.svg", square(600, "#000"))
	need.Write(t, p.Folder+"/audio/sea shanty.ogg", "")
	if err := p.Rescan(); err != nil {
		t.Fatal(err)
	}
	p.Edit(edited, "default wet = False\ndefine slow = Dissolve(2)\nlabel start:\n    scene cellar\n    $ found = 1\n")
	palette := p.Palette()
	var pictures []string
	for _, picture := range palette.Pictures {
		pictures = append(pictures, picture.Name+map[bool]string{true: " (background)"}[picture.Background]+map[bool]string{true: " (piece)"}[picture.Piece])
		if picture.Looks != nil {
			pictures = append(pictures, fmt.Sprint(picture.Looks))
		}
	}
	for what, c := range map[string][2]any{
		"speakers":  {palette.Speakers, "[{m Maud  maud [calm sad wet]} {you [name]   []}]"},
		"pictures":  {pictures, "[bg quay (background) black (background) body (piece) cap (piece) cellar (background) gull wet maud calm maud sad wet pim [cap hood] white (background)]"},
		"sounds":    {palette.Sounds, "[{audio/sea shanty.ogg } {audio/tide.ogg tide}]"},
		"variables": {palette.Variables, "[{found other} {name text} {oil number} {persistent.wins number} {wet flag}]"},
		"labels":    {palette.Labels, "[quay quay.night start]"},
	} {
		if got := fmt.Sprint(c[0]); got != c[1] {
			t.Errorf("%s: got %s, want %s", what, got, c[1])
		}
	}
	if slices.Contains(palette.Transitions, "config.menu_transition") {
		t.Error("a setting is offered as a transition")
	}
	if !slices.Contains(palette.Transitions, "slow") || !slices.Contains(palette.Positions, "sway") {
		t.Errorf("the game's own transition or transform is missing from %v and %v", palette.Transitions, palette.Positions)
	}
}
