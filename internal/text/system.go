package text

import (
	"io"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
)

// maxSystemQueries bounds the answers remembered.
const maxSystemQueries = 1 << 16

// systemFonts finds installed fonts. It scans for them only when first asked.
type systemFonts struct {
	installed []fontscan.Footprint
	faces     map[fontscan.Location]*face // nil for one that cannot be read
	answers   map[systemQuery]*face
}

type systemQuery struct {
	r           rune
	lang        string
	bold, emoji bool
}

// find returns the installed font that best shows a character, or nil.
func (s *systemFonts) find(q systemQuery) *face {
	if s.answers == nil {
		s.installed = scanSystem()
		s.faces, s.answers = map[fontscan.Location]*face{}, map[systemQuery]*face{}
	}
	found, known := s.answers[q]
	if known {
		return found
	}
	for _, candidate := range s.candidates(q) {
		if found = s.load(candidate.Location); found != nil {
			break
		}
	}
	if len(s.answers) >= maxSystemQueries {
		clear(s.answers)
	}
	s.answers[q] = found
	return found
}

// scanSystem lists the installed fonts. The scanner keeps an index on disk and
// fails if it cannot write it, in which case there are no system fonts.
func scanSystem() []fontscan.Footprint {
	folder, err := os.UserCacheDir()
	if err != nil {
		folder = os.TempDir()
	}
	installed, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), filepath.Join(folder, "novella"))
	return installed
}

// candidates returns the fonts that have the character, best first.
func (s *systemFonts) candidates(q systemQuery) []*fontscan.Footprint {
	var found []*fontscan.Footprint
	for i := range s.installed {
		if p := &s.installed[i]; p.Runes.Contains(q.r) && (!q.emoji || strings.Contains(p.Family, "emoji")) {
			found = append(found, p)
		}
	}
	preferred := regionalFamilies(q.lang)
	if script := language.LookupScript(q.r); script.Strong() && !isCJK(script) {
		preferred = nil
	}
	slices.SortStableFunc(found, func(a, b *fontscan.Footprint) int {
		return q.distance(a, preferred) - q.distance(b, preferred)
	})
	return found
}

// distance says how far a font is from an upright sans-serif of the right weight.
func (q systemQuery) distance(p *fontscan.Footprint, preferred []string) int {
	const step = 1000 // more than any difference in weight
	weight := font.WeightNormal
	if q.bold {
		weight = font.WeightBold
	}
	d := int(math.Abs(float64(p.Aspect.Weight - weight)))
	if p.Aspect.Style != font.StyleNormal || p.Aspect.Stretch != font.StretchNormal {
		d += step
	}
	switch {
	case slices.ContainsFunc(preferred, func(family string) bool { return strings.HasPrefix(p.Family, family) }):
		return d
	case strings.Contains(p.Family, "lastresort"): // has a box for every character
		return d + 8*step
	case strings.HasPrefix(p.Family, "notosans") || strings.Contains(p.Family, "coloremoji"):
		return d + 2*step
	case strings.Contains(p.Family, "sans") || strings.HasSuffix(p.Family, "ui"):
		return d + 4*step
	}
	return d + 6*step
}

func (s *systemFonts) load(at fontscan.Location) *face {
	loaded, known := s.faces[at]
	if known {
		return loaded
	}
	if file, err := os.Open(at.File); err == nil {
		defer file.Close()
		if loaded, err = readFace(file, int(at.Index)); err == nil {
			loaded.installed = true
		}
	}
	s.faces[at] = loaded
	return loaded
}

func isCJK(s language.Script) bool {
	return s == language.Han || s == language.Hiragana || s == language.Katakana || s == language.Hangul || s == language.Bopomofo
}
