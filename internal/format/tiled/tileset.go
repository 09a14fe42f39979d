package tiled

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/novella-vn/novella/internal/diag"
)

// flipBits are the top four of a gid.
const flipBits = 0xF << 28

type tileset struct {
	first int
	file  string
	name  string
	tiles []*element
	byID  map[int]*element
	fault *diag.Diagnostic // Why it cannot be opened, which matters only if it is used.
}

func (l *loader) readTilesets(top *element) {
	for _, e := range top.all("tileset") {
		set := &tileset{first: l.whole(e, "firstgid"), file: l.File}
		if source := e.attributes["source"]; source != "" {
			set.file = beside(l.File, source)
			l.open(set)
		} else {
			l.fill(set, e)
		}
		l.tilesets = append(l.tilesets, set)
	}
}

func (l *loader) open(set *tileset) {
	if l.elements > maxElements {
		set.fault = diag.Errorf(l.Span, "too-large", tooManyElements, maxElements)
		return
	}
	var top *element
	if top, set.fault = readElement(l.files, set.file, &l.elements); top != nil {
		l.fill(set, top)
	}
}

func (l *loader) fill(set *tileset, e *element) {
	set.name, set.tiles, set.byID = e.attributes["name"], e.all("tile"), map[int]*element{}
	for _, tile := range set.tiles {
		set.byID[l.whole(tile, "id")] = tile
	}
}

// tileOf returns the tile that an object shows, which has a picture, or else nil.
func (l *loader) tileOf(e *element) (*tileset, *element) {
	bits, err := strconv.ParseUint(e.attributes["gid"], 10, 32)
	gid := int(bits &^ flipBits)
	var set *tileset
	for _, s := range l.tilesets {
		if s.first <= gid && (set == nil || s.first > set.first) {
			set = s
		}
	}
	switch {
	case err != nil || set == nil:
		l.fail(e, "no tileset has the gid %s", e.attributes["gid"])
	case set.fault != nil && set.fault.Span.Start >= 0:
		l.faults.Add(set.fault)
	case set.fault != nil:
		l.fail(e, "this object's tileset, %s, cannot be opened: %s", set.file, set.fault.Message)
	default:
		if tile := set.byID[gid-set.first]; tile != nil {
			if file, _ := tile.picture(); file != "" {
				return set, tile
			}
		}
		l.fail(e, "the tileset %q has no tile %d with a picture of its own; it must be a collection of images", set.name, gid-set.first)
	}
	return nil, nil
}

// collider returns the character's tile and the body on it.
func (l *loader) collider() (tile, body *element) {
	sets := l.tilesets
	if file := find(l.files, "character/Character", []string{".tsx", ".tsj", ".json"}); file != "" {
		usual := &tileset{file: file}
		l.open(usual)
		l.faults.Add(usual.fault)
		sets = append(sets, usual)
	}
	for _, set := range sets {
		for _, tile := range set.tiles {
			for _, group := range tile.all("objectgroup") {
				for _, e := range group.all("object") {
					if set.name == "Character" && e.class() == "collider" {
						return tile, e
					}
				}
			}
		}
	}
	return nil, nil
}

// readWalker scales the character to the first entrypoint.
func (l *loader) readWalker(entry *object) {
	tile, body := l.collider()
	if tile == nil {
		l.fail(entry.element, "a walking level needs a tileset named Character, with an object of the type `collider` on its tile")
		return
	}
	_, size := tile.picture()
	width, height := l.number(size, "width"), l.number(size, "height")
	if min(width, height, entry.box.H) < 1 {
		l.fail(entry.element, "entrypoint 0 and the character's tile must both have a size")
		return
	}
	scale, top := entry.box.H/height, entry.box.Y
	scaled := func(name string) float64 { return l.number(body, name) * scale }
	l.Walker.Box = Box{0, top, width * scale, entry.box.H}
	l.Walker.Body = Box{scaled("x"), top + scaled("y"), scaled("width"), scaled("height")}
	for i := range l.Walker.Frames {
		stem := fmt.Sprintf("character/character-%d", i+1)
		l.Walker.Frames[i] = l.locate(entry.element, cmp.Or(FindPicture(l.files, stem), stem+".png"))
	}
}
