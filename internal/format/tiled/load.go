package tiled

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
)

const (
	backdropDepth  = 100
	nightDepth     = 101
	usualDepth     = 110
	characterDepth = 120

	// largest bounds every number but a gid, so that sums of them stay finite.
	largest = 1e9
)

type loader struct {
	*Level
	files    *assets.Assets
	faults   diag.List
	tilesets []*tileset
	elements int // Read so far.
}

// object is an object of a known type, with its box made upright.
type object struct {
	*element
	id, depth int
	box       Box
	picture   string
}

// Load reads a level. It is nil if the file cannot be read as a map at all, and
// otherwise lacks only what is at fault.
func Load(files *assets.Assets, file string) (*Level, diag.List) {
	elements := 0
	top, fault := readElement(files, file, &elements)
	if fault != nil {
		return nil, diag.List{fault}
	}
	l := &loader{Level: &Level{Span: top.Span, Name: NameOf(file), File: file}, files: files, elements: elements}
	if kind := cmp.Or(top.name, top.attributes["type"], "map"); kind != "map" {
		l.fail(top, "this is a %s, not a map", kind)
		return nil, l.faults
	}
	properties := top.properties()
	if l.Zoom, l.Outdoor = l.number(properties, "cameraZoom"), l.flag(properties, "outdoor"); l.Zoom < 0 {
		l.fail(top, "cameraZoom cannot be negative")
	}
	l.readBackdrop(top)
	l.readTilesets(top)
	objects := l.readObjects(top)
	l.readPoints(objects)
	l.readTriggers(objects["trigger"])
	l.readEntries(objects["entrypoint"])
	if o := l.single(objects["limits"]); o != nil {
		l.Limits = &o.box
	}
	if o := l.single(objects["fadepoint"]); o != nil {
		l.PanEnd = &o.box.X
	}
	l.arrange(objects)
	return l.Level, l.faults
}

func (l *loader) fail(at *element, format string, args ...any) {
	l.faults.Add(diag.Errorf(at.Span, "bad-map", format, args...))
}

func (l *loader) number(e *element, name string) float64 {
	text := strings.TrimSpace(e.attributes[name])
	n, err := strconv.ParseFloat(cmp.Or(text, "0"), 64)
	if err != nil || !(math.Abs(n) <= largest) {
		l.fail(e, "%s must be a number, not %q", name, text)
		return 0
	}
	return n
}

func (l *loader) whole(e *element, name string) int {
	n := l.number(e, name)
	if n != math.Trunc(n) {
		l.fail(e, "%s must be a whole number, not %v", name, n)
	}
	return int(n)
}

func (l *loader) flag(e *element, name string) bool {
	on, err := strconv.ParseBool(cmp.Or(e.attributes[name], "false"))
	if err != nil {
		l.fail(e, "%s must be true or false, not %q", name, e.attributes[name])
	}
	return on
}

// locate returns the first of some files that the game has. A missing picture is a
// placeholder in play.
func (l *loader) locate(at *element, candidates ...string) string {
	for _, candidate := range candidates {
		if file, ok := l.files.Find(candidate); ok {
			return file
		}
	}
	l.faults.Add(diag.Warningf(at.Span, "missing-file", "there is no picture %s", candidates[0]))
	return candidates[0]
}

func beside(file, relative string) string {
	return path.Join(path.Dir(file), strings.ReplaceAll(relative, `\`, "/"))
}

func (l *loader) readBackdrop(top *element) {
	layers := top.all("imagelayer")
	if len(layers) != 1 {
		l.fail(top, "a level has exactly one image layer, its backdrop, but this has %d", len(layers))
		return
	}
	layer := layers[0]
	for _, name := range []string{"offsetx", "offsety", "x", "y"} {
		if l.number(layer, name) != 0 {
			l.fail(layer, "the backdrop must have no offset, but its %s is %s", name, layer.attributes[name])
		}
	}
	file, size := layer.picture()
	if file == "" {
		l.fail(layer, "the image layer has no picture")
		return
	}
	l.Backdrop, l.Width, l.Height = l.locate(layer, beside(l.File, file)), l.number(size, "width"), l.number(size, "height")
}

var objectTypes = []string{"object", "poi", "trigger", "entrypoint", "limits", "fadepoint"}

// readObjects returns the objects by type, and all of them under "".
func (l *loader) readObjects(top *element) map[string][]*object {
	byType, ids := map[string][]*object{}, map[int]bool{}
	for _, layer := range top.all("objectgroup") {
		depth := cmp.Or(l.whole(layer.properties(), "layer"), usualDepth)
		for _, e := range layer.all("object") {
			if e.attributes["template"] != "" {
				l.fail(e, "templates are not supported; in Tiled, choose Detach for this object")
			} else if slices.Contains(objectTypes, e.class()) {
				o := l.readObject(e, depth)
				if o.id = cmp.Or(o.id, -1-len(ids)); ids[o.id] { // Before Tiled 0.11 there were no ids.
					l.fail(e, "two objects have the id %d", o.id)
				}
				ids[o.id] = true
				byType[e.class()], byType[""] = append(byType[e.class()], o), append(byType[""], o)
			}
		}
	}
	for _, group := range top.all("group") {
		l.faults.Add(diag.Warningf(group.Span, "unsupported", "a group layer is left out, with all that it holds"))
	}
	return byType
}

func (l *loader) readObject(e *element, depth int) *object {
	o := &object{element: e, id: l.whole(e, "id"), depth: depth}
	o.box = Box{l.number(e, "x"), l.number(e, "y"), l.number(e, "width"), l.number(e, "height")}
	if e.attributes["gid"] == "" {
		if e.class() == "object" {
			l.fail(e, "an object of the type `object` must be a tile")
		}
		return o
	}
	if set, tile := l.tileOf(e); tile != nil {
		file, size := tile.picture()
		o.box.W, o.box.H = cmp.Or(o.box.W, l.number(size, "width")), cmp.Or(o.box.H, l.number(size, "height"))
		if e.class() == "object" || e.class() == "poi" {
			o.picture = l.locate(e, "objects/"+path.Base(beside("", file)), beside(set.file, file))
		}
	}
	o.box.Y -= o.box.H
	return o
}

func (l *loader) single(objects []*object) *object {
	if len(objects) == 0 {
		return nil
	}
	if len(objects) > 1 {
		l.fail(objects[1].element, "a level has at most one object of the type `%s`", objects[1].class())
	}
	return objects[0]
}

func (l *loader) readPoints(objects map[string][]*object) {
	for _, o := range objects["poi"] {
		properties := o.properties()
		p := Point{
			Span: o.Span, ID: o.id, Passage: properties.attributes["passage"], Box: o.box, Area: o.box,
			Touch: l.flag(properties, "touchTrigger"), HasPicture: o.picture != "", HasParent: l.whole(properties, "parentObject") != 0,
		}
		level, ok := properties.attributes["level"], true
		if level != "" {
			p.To, ok = ParseDestination(level)
		}
		if (level == "") == (p.Passage == "") {
			l.fail(o.element, "a point of interest needs exactly one of the properties `passage` and `level`")
		} else if !ok {
			l.fail(o.element, "level must be NAME or NAME,N, not %q", level)
		}
		edge := properties.attributes["edge"]
		if p.Edge, ok = map[string]int{"": 0, "left": -1, "right": 1}[edge]; !ok {
			l.fail(o.element, "edge must be left or right, not %q", edge)
		}
		l.Points = append(l.Points, p)
	}
}

func (l *loader) readTriggers(triggers []*object) {
	indices := map[int]int{}
	for i, p := range l.Points {
		indices[p.ID] = i
	}
	for _, o := range triggers {
		id := l.whole(o.properties(), "poi")
		if i, ok := indices[id]; ok {
			l.Points[i].Area = o.box
		} else {
			l.fail(o.element, "the property `poi` of a trigger must be a point of interest, but none has the id %d", id)
		}
	}
}

func (l *loader) readEntries(objects []*object) {
	l.Entries = make([]Entry, len(objects))
	for _, o := range objects {
		properties := o.properties()
		i := l.whole(properties, "index")
		if i < 0 || i >= len(objects) || l.Entries[i].Source != nil {
			l.fail(o.element, "the %d entrypoints must have the indices 0 to %d, each once, but this has %d", len(objects), len(objects)-1, i)
			continue
		}
		l.Entries[i] = Entry{o.Span, o.box.X, l.flag(properties, "flipY")}
		if i == 0 {
			l.readWalker(o)
		}
	}
}

// arrange puts the sprites in the order that they are drawn.
func (l *loader) arrange(objects map[string][]*object) {
	l.Sprites = []Sprite{
		{Role: Backdrop, Picture: l.Backdrop, depth: backdropDepth}, {Role: Character, depth: characterDepth},
	}
	if l.Outdoor {
		l.Sprites = append(l.Sprites, Sprite{Role: Night, Picture: FindPicture(l.files, "backgrounds/night-overlay"), depth: nightDepth})
	}
	scenery, points := map[int]bool{}, map[int]int{} // The point of each marker and parent, by its id.
	for _, o := range objects["object"] {
		scenery[o.id] = true
	}
	for i, o := range objects["poi"] {
		points[o.id] = i
		parent := l.whole(o.properties(), "parentObject")
		if _, taken := points[parent]; parent != 0 && (taken || !scenery[parent]) {
			l.fail(o.element, "parentObject must be an object of the type `object` that no other point has, which %d is not", parent)
		} else if parent != 0 {
			points[parent] = i
		}
	}
	for _, o := range slices.Backward(objects[""]) {
		s := Sprite{Role: Scenery, Picture: o.picture, Box: o.box, depth: o.depth}
		if i, ok := points[o.id]; ok && scenery[o.id] {
			s.Role, s.Point = Parent, i
		} else if ok {
			s.Role, s.Point, s.depth = Marker, i, o.depth+1
		}
		if o.picture != "" {
			l.Sprites = append(l.Sprites, s)
		}
	}
	rank := func(s Sprite) Role {
		if s.Role == Marker {
			return Scenery
		}
		return s.Role
	}
	slices.SortStableFunc(l.Sprites, func(a, b Sprite) int {
		return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(rank(a), rank(b)))
	})
}
