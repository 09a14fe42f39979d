// Package tiled reads the levels of an adventure from Tiled's maps, saved as XML or
// as JSON. Lengths are in the pixels of a level's backdrop.
package tiled

import (
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
)

// Level is a place seen from the side.
type Level struct {
	diag.Span
	Name, File    string
	Backdrop      string
	Width, Height float64 // As the map gives them; 0 if it does not.
	Zoom          float64 // 0 fits the backdrop to the screen.
	Outdoor       bool

	Sprites []Sprite // From the back.
	Points  []Point  // In the order of the file.
	Entries []Entry  // By index.
	Limits  *Box     // Of walking.
	PanEnd  *float64
	Walker  Walker // If there are entries.
}

// Box is a rectangle by its top left corner and its size.
type Box struct{ X, Y, W, H float64 }

// Middle returns the x of the centre.
func (b Box) Middle() float64 { return b.X + b.W/2 }

// Overlaps reports whether two boxes share any area.
func (b Box) Overlaps(c Box) bool {
	return b.X < c.X+c.W && c.X < b.X+b.W && b.Y < c.Y+c.H && c.Y < b.Y+b.H
}

// Role is what a sprite is in its level.
type Role uint8

// The roles, in the order that they are drawn within one depth.
const (
	Backdrop  Role = iota
	Night          // Its picture may be empty.
	Parent         // It is there only while its point is available.
	Scenery        // As deep as a Marker.
	Marker         // The picture of a point.
	Character      // It has no picture or box of its own.
)

// Sprite is one thing to draw.
type Sprite struct {
	Role    Role
	Picture string
	Box     Box
	Point   int // The index of the point of a Parent or a Marker.

	depth int
}

// Point is a point of interest. It has either a passage or a destination.
type Point struct {
	diag.Span
	ID      int
	Passage string
	To      Destination
	Box     Box
	Area    Box // Where it is clicked or touched.
	Touch   bool
	Edge    int // -1 for the left limit, 1 for the right, or else 0.

	HasPicture, HasParent bool
}

// Entry is where the character may appear.
type Entry struct {
	diag.Span
	X    float64
	Left bool // It faces left.
}

// Walker is the character, as it stands with its left edge at 0.
type Walker struct {
	Frames    [5]string
	Box, Body Box
}

// BodyAt returns the character's collider when its left edge is at x.
func (w *Walker) BodyAt(x float64) Box {
	body := w.Body
	body.X += x
	return body
}

// Reach is how far from a point with a picture the character can use it.
const Reach = 500

// Distance returns how far the character, with its left edge at x, is from a point.
func (l *Level) Distance(p Point, x float64) float64 {
	return math.Abs(p.Box.Middle() - (x + l.Walker.Box.W/2))
}

// Reaches reports whether the character is near enough to a point.
func (l *Level) Reaches(p Point, x float64) bool { return !p.HasPicture || l.Distance(p, x) <= Reach }

// Still is the entrypoint of a level that is entered without the character.
const Still = -1

// Destination is a level and the entrypoint to take.
type Destination struct {
	Level string // As the story spells it.
	Entry int
}

// ParseDestination reads "NAME" or "NAME,N".
func ParseDestination(text string) (Destination, bool) {
	name, number, walks := strings.Cut(text, ",")
	to := Destination{strings.TrimSpace(name), Still}
	if !walks {
		return to, to.Level != ""
	}
	n, err := strconv.Atoi(strings.TrimSpace(number))
	to.Entry = n
	return to, err == nil && n >= 0 && to.Level != ""
}

func (d Destination) String() string {
	if d.Entry == Still {
		return d.Level
	}
	return d.Level + "," + strconv.Itoa(d.Entry)
}

// Maps returns the files of a game's levels.
func Maps(files *assets.Assets) []string {
	return slices.DeleteFunc(files.Paths(), func(file string) bool {
		key := assets.InnerKey(file)
		switch ext := path.Ext(key); {
		case path.Dir(key) != "levels":
			return true
		case ext == ".json": // Tilesets and much else have that ending too.
			top, fault := readElement(files, file, new(int))
			return fault == nil && top.attributes["orientation"] == ""
		default:
			return ext != ".tmx" && ext != ".tmj"
		}
	})
}

// NameOf returns the name of the level in a file, as a [Key].
func NameOf(file string) string { return Key(strings.TrimSuffix(path.Base(file), path.Ext(file))) }

// Key returns the form in which two spellings of a level's name are equal. Like the
// file that it comes from, a name is the same in any letter case.
func Key(name string) string { return norm.NFC.String(strings.ToLower(name)) }

// Pictures returns the files that a level draws.
func (l *Level) Pictures() []string {
	var files []string
	for _, s := range l.Sprites {
		if s.Picture != "" {
			files = append(files, s.Picture)
		}
	}
	if len(l.Entries) > 0 {
		files = append(files, l.Walker.Frames[:]...)
	}
	return files
}

// The endings of the files that a game's folder may hold in place of one another.
var (
	pictureEndings = []string{".webp", ".png", ".jpg", ".jpeg", ".svg"}
	soundEndings   = []string{".mp3", ".ogg", ".opus", ".flac", ".wav"}
)

// FindPicture returns the picture that has a path but for its ending, or "".
func FindPicture(files *assets.Assets, stem string) string { return find(files, stem, pictureEndings) }

// FindSound is [FindPicture] for a sound.
func FindSound(files *assets.Assets, stem string) string { return find(files, stem, soundEndings) }

func find(files *assets.Assets, stem string, endings []string) string {
	for _, ending := range endings {
		if file, ok := files.Find(stem + ending); ok {
			return file
		}
	}
	return ""
}
