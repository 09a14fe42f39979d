package text

import (
	"encoding/binary"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/fontscan"
)

// Supplement is an installed font that a game may take along.
type Supplement struct {
	File  string // A name for it.
	Data  []byte
	Terms string // Its copyright and licence, in its own words.
	Shows []rune // What it was chosen for.
}

// Supply finds installed fonts for the characters of a text that the game's own
// fonts lack. It takes only fonts that say they may be passed on, and returns the
// characters that are then left over.
func (f *Fonts) Supply(text string) (fonts []Supplement, missing []rune) {
	f.mu.Lock()
	defer f.mu.Unlock()
	faces := []*face{f.builtIn(false)}
	for _, name := range f.gameFonts {
		if own := f.face(name); own != nil {
			faces = append(faces, own)
		}
	}
	own, runes := len(faces), []rune(text)
	lang, seen, refused := guessLanguage(runes), map[systemQuery]bool{}, map[fontscan.Location]bool{}

	supply := func(q systemQuery) bool {
		suits := func(c *face) bool { return c.covers([]rune{q.r}) && (c.inColor || !q.emoji) }
		if i := slices.IndexFunc(faces, suits); i >= 0 {
			if i >= own {
				fonts[i-own].Shows = append(fonts[i-own].Shows, q.r)
			}
			return true
		}
		f.system.find(q) // Scans.
		for _, candidate := range f.system.candidates(q) {
			if refused[candidate.Location] {
				continue
			}
			found, loaded := extract(candidate.Location)
			if refused[candidate.Location] = loaded == nil; loaded != nil && suits(loaded) {
				found.Shows = []rune{q.r}
				faces, fonts = append(faces, loaded), append(fonts, found)
				return true
			}
		}
		return false
	}
	for i, r := range runes {
		if r <= unicode.MaxASCII || needsNoGlyph(r) || unicode.IsControl(r) {
			continue
		}
		q := systemQuery{r: r, lang: lang, emoji: isEmoji(runes[i:min(i+2, len(runes))])}
		if !seen[q] && !supply(q) && (!q.emoji || !supply(systemQuery{r: r, lang: lang})) {
			missing = append(missing, r)
		}
		seen[q] = true
	}
	return fonts, missing
}

var (
	openLicence = regexp.MustCompile(`(?i)open font licen[cs]e|apache licen[cs]e`)
	unsafeName  = regexp.MustCompile(`[^\w-]`)
)

// extract returns an installed font as a file of its own, even if it is one of a
// collection. The face is nil if it is unreadable or not free to pass on.
func extract(at fontscan.Location) (Supplement, *face) {
	const copyright, postScriptName, licence, licenceURL = 0, 6, 13, 14
	file, err := os.Open(at.File)
	if err != nil {
		return Supplement{}, nil
	}
	defer file.Close()
	loaders, err := opentype.NewLoaders(file)
	if err != nil || int(at.Index) >= len(loaders) {
		return Supplement{}, nil
	}
	loader := loaders[at.Index]
	raw, _ := loader.RawTable(opentype.MustNewTag("name"))
	names, _, _ := tables.ParseName(raw)
	if !openLicence.MatchString(names.Name(licence)) {
		return Supplement{}, nil
	}
	var parts []opentype.Table
	for _, tag := range loader.Tables() {
		content, err := loader.RawTable(tag)
		if err != nil {
			return Supplement{}, nil
		}
		parts = append(parts, opentype.Table{Tag: tag, Content: content})
	}
	found := Supplement{
		File: unsafeName.ReplaceAllString(names.Name(postScriptName), "") + ".ttf", Data: opentype.WriteTTF(parts),
		Terms: strings.TrimSpace(names.Name(copyright) + "\n\n" + names.Name(licence) + "\n\n" + names.Name(licenceURL)),
	}
	binary.BigEndian.PutUint32(found.Data, uint32(loader.Type))
	loaded, _ := parseFace(found.Data, 0)
	return found, loaded
}
