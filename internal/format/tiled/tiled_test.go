package tiled

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
)

const character = `<tileset name="Character"><tile id="0"><image source="c.png" width="100" height="200"/>
<objectgroup><object class="collider" x="20" y="10" width="60" height="180"/></objectgroup></tile></tileset>`

const asXML = `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10">
 <properties><property name="outdoor" type="bool" value="true"/><property name="cameraZoom" value="0.5"/></properties>
 <tileset firstgid="1" name="Things"><tile id="7"><image source="elsewhere\box.png" width="30" height="40"/></tile></tileset>
 <tileset firstgid="20" source=":/automap-tiles.tsx"/>
 <imagelayer><image source="../yard.png" width="900" height="500"/></imagelayer>
 <objectgroup>
  <object id="1" type="object" gid="8" x="1" y="100" width="30" height="40"/>
  <object id="2" type="object" gid="2147483656" x="2" y="100"/>
  <object id="3" type="object" gid="8" x="3" y="100" width="60" height="80"/>
  <object id="4" type="poi" gid="8" x="4" y="100"><properties>
   <property name="level" value="shed, 1"/><property name="passage" value=""/><property name="parentObject" value="1"/>
  </properties></object>
  <object id="5" type="trigger" x="5" y="6" width="7" height="8"><properties><property name="poi" value="4"/></properties></object>
  <object id="6" type="entrypoint" x="50" y="300" width="1" height="100"><properties><property name="flipY" value="true"/></properties></object>
  <object id="7" type="note"/>
 </objectgroup>
 <objectgroup><properties><property name="layer" value="130"/></properties>
  <object id="8" type="object" gid="8" x="8" y="100"/><object id="9" type="limits" x="10" width="800"/><object id="10" type="fadepoint" x="700"/>
 </objectgroup>
</map>`

// asJSON takes the tiles, and the properties of the map, the point, the trigger, the entrypoint and the layer.
const asJSON = `{"type": "map", "orientation": "orthogonal", "tilesets": [{"firstgid": 1, "name": "Things", "tiles": %s}],
"properties": %s, "layers": [
 {"type": "tilelayer", "data": [0, 0]},
 {"type": "imagelayer", "image": "..\/yard.png", "imagewidth": 900, "imageheight": 500, "x": 0},
 {"type": "objectgroup", "objects": [
  {"id": 1, "type": "object", "gid": 8, "x": 1, "y": 100, "width": 30, "height": 40},
  {"id": 2, "type": "object", "gid": 2147483656, "x": 2, "y": 100, "width": 0, "height": 0},
  {"id": 3, "class": "object", "gid": 8, "x": 3, "y": 100, "width": 60, "height": 80},
  {"id": 4, "type": "poi", "gid": 8, "x": 4, "y": 100, "properties": %s},
  {"id": 5, "type": "trigger", "x": 5, "y": 6, "width": 7, "height": 8, "properties": %s},
  {"id": 6, "type": "entrypoint", "x": 50, "y": 300, "width": 1, "height": 100, "properties": %s}]},
 {"type": "objectgroup", "properties": %s, "objects": [{"id": 8, "type": "object", "gid": 8, "x": 8, "y": 100},
  {"id": 9, "type": "limits", "x": 10, "width": 800}, {"id": 10, "type": "fadepoint", "x": 700}]}]}`

var (
	oldJSON = fmt.Sprintf(asJSON, `{"7": {"image": "box.png", "imagewidth": 30, "imageheight": 40}}`, `{"outdoor": "true", "cameraZoom": 0.5}`,
		`{"level": "shed,1", "parentObject": 1}`, `{"poi": "4"}`, `{"flipY": true}`, `{"layer": 130}`)
	newJSON = fmt.Sprintf(asJSON, `[{"id": 7, "image": "box.png", "imagewidth": 30, "imageheight": 40}]`,
		`[{"name": "outdoor", "type": "bool", "value": true}, {"name": "cameraZoom", "value": 0.5}]`,
		`[{"name": "level", "value": "shed,1"}, {"name": "parentObject", "value": 1}]`, `[{"name": "poi", "value": 4}]`,
		`[{"name": "flipY", "value": true}]`, `[{"name": "layer", "value": 130}]`)
)

func load(text string) (*Level, diag.List) {
	contents := map[string][]byte{"levels/yard.tmx": []byte(text), "character/Character.tsx": []byte(character), "yard.png": nil, "objects/box.png": nil}
	for i := range 5 {
		contents[fmt.Sprintf("character/character-%d.svg", i+1)] = nil
	}
	files := assets.New()
	_ = files.Add(assets.Memory(contents))
	return Load(files, "levels/yard.tmx")
}

func TestEveryFormOfAMapGivesOneLevel(t *testing.T) {
	const box = "objects/box.png"
	want := &Level{
		Name: "yard", File: "levels/yard.tmx", Backdrop: "yard.png", Width: 900, Height: 500, Zoom: 0.5, Outdoor: true,
		Sprites: []Sprite{
			{Role: Backdrop, Picture: "yard.png"}, {Role: Night},
			{Role: Parent, Picture: box, Box: Box{1, 60, 30, 40}},
			{Role: Scenery, Picture: box, Box: Box{3, 20, 60, 80}}, {Role: Scenery, Picture: box, Box: Box{2, 60, 30, 40}},
			{Role: Marker, Picture: box, Box: Box{4, 60, 30, 40}}, {Role: Character},
			{Role: Scenery, Picture: box, Box: Box{8, 60, 30, 40}},
		},
		Points:  []Point{{ID: 4, To: Destination{"shed", 1}, Box: Box{4, 60, 30, 40}, Area: Box{5, 6, 7, 8}, HasPicture: true, HasParent: true}},
		Entries: []Entry{{X: 50, Left: true}}, Limits: &Box{X: 10, W: 800}, PanEnd: new(700.0),
		Walker: Walker{Box: Box{0, 300, 50, 100}, Body: Box{10, 305, 30, 90}},
	}
	for i := range want.Walker.Frames {
		want.Walker.Frames[i] = fmt.Sprintf("character/character-%d.svg", i+1)
	}
	for name, text := range map[string]string{
		"XML": asXML, "Tiled 1.9": strings.ReplaceAll(asXML, `" type="`, `" class="`), "JSON": newJSON, "JSON before 1.2": oldJSON,
		"a BOM and CRLF": "\uFEFF" + strings.ReplaceAll(asXML, "\n", "\r\n"), "a blank line first": "\n" + asXML,
		"a stale declaration": strings.Replace(asXML, "UTF-8", "UTF-16", 1),
	} {
		got, faults := load(text)
		if diff := cmp.Diff(want, got, cmpopts.IgnoreTypes(diag.Span{}), cmpopts.IgnoreUnexported(Sprite{})); diff != "" || len(faults) > 0 {
			t.Errorf("%s: %v\n%s", name, faults, diff)
		}
	}
}

func TestFaultsHaveTheirLine(t *testing.T) {
	for _, c := range []struct {
		in, old, new string
		line         int
		message      string
	}{
		{asXML, `</imagelayer>`, `</image>`, 6, "not well-formed XML"},
		{asXML, "\n</map>", "\n", 20, "unexpected EOF"},
		{asXML, `<imagelayer>`, `<imagelayer offsetx="3">`, 6, "no offset"},
		{asXML, `<imagelayer>`, `<imagelayer/><imagelayer>`, 2, "this has 2"},
		{asXML, `x="3"`, `x="NaN"`, 10, "must be a number"},
		{asXML, `gid="8" x="3"`, `gid="9" x="3"`, 10, "no tile 8"},
		{asXML, `gid="8" x="3"`, `gid="20" x="3"`, 10, "cannot be opened"},
		{asXML, `id="3"`, `id="2"`, 10, "two objects"},
		{asXML, `value=""`, `value="Gate"`, 11, "exactly one"},
		{asXML, `shed, 1`, `shed,x`, 11, "NAME,N"},
		{asXML, `"parentObject" value="1"`, `"parentObject" value="5"`, 11, "parentObject"},
		{asXML, `"poi" value="4"`, `"poi" value="3"`, 14, "none has the id 3"},
		{asXML, `"flipY" value="true"`, `"index" value="1"`, 15, "indices 0 to 0"},
		{asXML, `type="note"`, `template="a.tx"`, 16, "Detach"},
		{asXML, `type="note"`, `type="limits"`, 19, "at most one"},
		{asXML, `<map version="1.10">`, strings.Repeat("<map>", 99), 2, "nested"},
		{newJSON, `"x": 3,`, `"x": 3,,`, 8, "not well-formed JSON"},
		{newJSON, `"x": 3,`, `"x": "far",`, 8, "must be a number"},
	} {
		_, faults := load(strings.Replace(c.in, c.old, c.new, 1))
		if len(faults) != 1 || faults[0].Span.Position().Line != c.line || !strings.Contains(faults[0].Message, c.message) {
			t.Errorf("with %s, want %q at line %d, got %v", c.new, c.message, c.line, faults)
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, text := range []string{asXML, oldJSON, newJSON} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		level, faults := load(text)
		if _ = faults.Report(); faults.HasErrors() {
			return
		}
		for _, s := range level.Sprites {
			if (s.Role == Marker || s.Role == Parent) && s.Point >= len(level.Points) {
				t.Errorf("a sprite has the point %d of %d", s.Point, len(level.Points))
			}
		}
	})
}
