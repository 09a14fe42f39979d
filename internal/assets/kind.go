package assets

import (
	"path"
	"strings"
)

// The kinds of media, in the words that messages use.
const (
	Picture = "picture"
	Sound   = "sound"
	Movie   = "movie"
	Font    = "font"
)

// KindOf says by its name which kind of media a file is, or returns "".
func KindOf(file string) string {
	ext := path.Ext(file)
	if ext == path.Base(file) {
		return "" // An ending alone, to which a script adds a name.
	}
	switch strings.ToLower(ext) {
	case ".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif", ".tga", ".qoi", ".svg":
		return Picture
	case ".opus", ".ogg", ".oga", ".mp3", ".mp2", ".wav", ".flac", ".m4a", ".aac", ".aif", ".aiff", ".wma":
		return Sound
	case ".webm", ".mkv", ".mp4", ".m4v", ".ogv", ".avi", ".mov", ".mpg", ".mpeg", ".wmv", ".flv":
		return Movie
	case ".ttf", ".otf", ".ttc", ".otc", ".fnt":
		return Font
	}
	return ""
}

// IsPicture reports whether a file is a picture, by its name.
func IsPicture(file string) bool { return KindOf(file) == Picture }

// IsFont reports whether a file is a font, by its name.
func IsFont(file string) bool { return KindOf(file) == Font }
