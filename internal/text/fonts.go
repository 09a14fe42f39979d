package text

import (
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/go-fonts/dejavu/dejavusans"
	"github.com/go-text/typesetting/language"

	"github.com/novella-vn/novella/internal/format/bmfont"
)

// The fonts that every game has.
const (
	DefaultFont     = "DejaVuSans.ttf"
	defaultBoldFont = "DejaVuSans-Bold.ttf"
)

// maxFontNames bounds the names remembered, since a story can make them up.
const maxFontNames = 4096

// Fonts lays out text with the fonts of one game. A font is read when it is
// first needed. Fonts is safe for concurrent use.
type Fonts struct {
	// ImageSize gives the size of the picture that {image=name} shows. Set it
	// before the first layout.
	ImageSize func(name string) (width, height float64)
	// Files gives the files of fonts that have other names. Set it likewise.
	Files map[string]string

	files     fs.FS
	gameFonts []string // regular ones first
	warn      func(message string)
	measuring atomic.Int32 // calls of ImageSize under way

	mu       sync.Mutex
	named    map[string]*face   // nil for a font that cannot be used
	read     map[fontFile]*face // likewise, by the path in lower case
	embedded [2]*face           // regular, bold
	styled   map[variant]typeface
	lacking  map[language.Script]bool // scripts already reported as having no font
	system   systemFonts
	shaper   shaper
	cache    cache
}

// A variant names a font and the style wanted of it.
type variant struct {
	font         string
	bold, italic bool
}

// A typeface is a face, with the styles that must be imitated because it lacks them.
type typeface struct {
	*face
	embolden, slant bool
}

// NewFonts returns the fonts of a game. gameFonts lists the font files in
// files; they supply the characters that a style's own font lacks. warn hears
// once of each unusable font, and must not call back into the Fonts.
func NewFonts(files fs.FS, gameFonts []string, warn func(message string)) *Fonts {
	if warn == nil {
		warn = func(string) {}
	}
	gameFonts = slices.Clone(gameFonts)
	slices.SortStableFunc(gameFonts, func(a, b string) int { return cmp.Compare(styleWords(a), styleWords(b)) })
	return &Fonts{
		files: files, gameFonts: gameFonts, warn: warn, cache: cache{seed: maphash.MakeSeed()},
		named: map[string]*face{}, read: map[fontFile]*face{},
		styled: map[variant]typeface{}, lacking: map[language.Script]bool{},
	}
}

// styleWords counts the words in a file name that mark a font as other than regular.
func styleWords(name string) (count int) {
	name = strings.ToLower(path.Base(name))
	for _, word := range []string{"bold", "italic", "oblique", "light", "thin", "black"} {
		count += strings.Count(name, word)
	}
	return count
}

// Check reports why the named font cannot be used, or nil if it can.
func (f *Fonts) Check(name string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	_, err := f.load(name, f.locate(name))
	return err
}

// typeface returns the named font in a style, or the default font if it is unusable.
func (f *Fonts) typeface(v variant) typeface {
	t, known := f.styled[v]
	if known {
		return t
	}
	if t = f.findTypeface(v); t.face == nil {
		t = f.findTypeface(variant{"", v.bold, v.italic})
	}
	if len(f.styled) < maxFontNames {
		f.styled[v] = t
	}
	return t
}

func (f *Fonts) findTypeface(v variant) typeface {
	if v.font == "" {
		return typeface{face: f.builtIn(v.bold), slant: v.italic}
	}
	for _, has := range []variant{{"bolditalic", true, true}, {"bold", true, false}, {"italic", false, true}} {
		if has.bold && !v.bold || has.italic && !v.italic {
			continue
		}
		if sibling := f.sibling(v.font, has.font); sibling != nil {
			return typeface{sibling, v.bold && !has.bold, v.italic && !has.italic}
		}
	}
	regular := f.face(v.font)
	if v.bold && regular != nil && regular == f.embedded[0] {
		return typeface{face: f.builtIn(true), slant: v.italic}
	}
	return typeface{regular, v.bold, v.italic}
}

// sibling finds the game's file for a style of a font, such as Lato-Bold.ttf
// for Lato-Regular.ttf or Lato.ttf.
func (f *Fonts) sibling(name, style string) *face {
	name = cmp.Or(f.Files[name], name)
	want := strings.TrimSuffix(fontStem(name), "regular") + style
	for _, other := range f.gameFonts {
		if fontStem(other) == want && bmfont.IsFont(other) == bmfont.IsFont(name) {
			return f.face(other)
		}
	}
	return nil
}

func fontStem(name string) string {
	stem := strings.ToLower(strings.TrimSuffix(path.Base(name), path.Ext(name)))
	return strings.Join(strings.FieldsFunc(stem, func(r rune) bool { return r == '-' || r == '_' || r == ' ' }), "")
}

// face returns the named font, or nil after one warning.
func (f *Fonts) face(name string) *face {
	loaded, known := f.named[name]
	if known || len(f.named) >= maxFontNames {
		return loaded
	}
	at := f.locate(name)
	key := fontFile{strings.ToLower(at.path), at.index}
	if loaded, known = f.read[key]; !known {
		var err error
		if loaded, err = f.load(name, at); err != nil {
			f.warn(fmt.Sprintf("%v; using the default font", err))
		}
	}
	f.named[name], f.read[key] = loaded, loaded
	return loaded
}

// A fontFile is what a font's name stands for. Several names may stand for one.
type fontFile struct {
	path  string
	index int
}

// locate finds a font of the game. "2@name.ttc" is the third font of a collection.
func (f *Fonts) locate(name string) fontFile {
	name = cmp.Or(f.Files[name], name)
	at := fontFile{path: name}
	if prefix, rest, ok := strings.Cut(name, "@"); ok {
		if n, err := strconv.Atoi(prefix); err == nil {
			at = fontFile{rest, n}
		}
	}
	if f.files != nil {
		for _, file := range []string{at.path, "fonts/" + at.path} {
			if _, err := fs.Stat(f.files, file); err == nil {
				return fontFile{file, at.index}
			}
		}
	}
	return at
}

func (f *Fonts) load(name string, at fontFile) (*face, error) {
	data, err := readFont(f.files, at.path)
	if errors.Is(err, fs.ErrNotExist) {
		if bold := strings.EqualFold(at.path, defaultBoldFont); bold || strings.EqualFold(at.path, DefaultFont) {
			return f.builtIn(bold), nil
		}
		return nil, fmt.Errorf("the font %q is missing", name)
	}
	var loaded *face
	if err == nil && bmfont.IsFont(at.path) {
		loaded, err = f.loadBitmap(at.path)
	} else if err == nil {
		loaded, err = parseFace(data, at.index)
	}
	if err != nil {
		return nil, fmt.Errorf("the font %q cannot be read: %w", name, err)
	}
	return loaded, nil
}

func (f *Fonts) builtIn(bold bool) *face {
	slot, data := &f.embedded[0], func() []byte { return dejavusans.TTF }
	if bold {
		slot, data = &f.embedded[1], boldFont
	}
	if *slot == nil {
		var err error
		if *slot, err = parseFace(data(), 0); err != nil && bold { // A browser has gone on without it.
			*slot = f.builtIn(false)
		} else if err != nil {
			panic("text: the embedded font is damaged: " + err.Error())
		}
	}
	return *slot
}
