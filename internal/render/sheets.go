package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	sheetSide = 512
	shelfStep = 8 // Shelves come in multiples of this height, so that like glyphs share one.
)

// sheets packs small pictures into a few textures, from which many can be drawn at once.
type sheets struct {
	all     []*ebiten.Image
	bytes   int
	bare    image.Rectangle // What has no shelf yet, on the last sheet.
	shelves map[int]spot    // The room left on the last shelf of each height.
}

// spot is a part of a sheet.
type spot struct {
	sheet *ebiten.Image
	area  image.Rectangle
}

func (s *sheets) put(pixels *image.RGBA) spot {
	size := pixels.Rect.Size()
	height := (size.Y + shelfStep - 1) / shelfStep * shelfStep
	shelf := s.shelves[height]
	if shelf.area.Dx() < size.X {
		shelf = s.newShelf(size.X, height)
	}
	taken := spot{shelf.sheet, image.Rectangle{Max: size}.Add(shelf.area.Min)}
	shelf.area.Min.X += size.X
	s.shelves[height] = shelf
	taken.sheet.SubImage(taken.area).(*ebiten.Image).WritePixels(pixels.Pix)
	return taken
}

func (s *sheets) newShelf(width, height int) spot {
	if s.shelves == nil {
		s.shelves = map[int]spot{}
	}
	if s.bare.Dx() < width || s.bare.Dy() < height {
		side := sheetSide
		for side < max(width, height) {
			side *= 2
		}
		s.bare = image.Rect(0, 0, side, side)
		s.all, s.bytes = append(s.all, newImage(s.bare.Max)), s.bytes+4*side*side
	}
	shelf := spot{s.all[len(s.all)-1], s.bare}
	s.bare.Min.Y += height
	shelf.area.Max.Y = s.bare.Min.Y
	return shelf
}

func (s *sheets) free() {
	for _, sheet := range s.all {
		sheet.Deallocate()
	}
	*s = sheets{}
}
