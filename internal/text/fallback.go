package text

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/language"
)

const (
	textSelector  = '\uFE0E'
	emojiSelector = '\uFE0F'
)

// choose returns the typeface for one user-perceived character: its own font,
// then the default font, the game's other fonts and the system's.
func (f *Fonts) choose(character []rune, v variant, own typeface, lang string) typeface {
	isDefault := own.face == f.embedded[0] || own.face == f.embedded[1]
	if isEmoji(character) && (isDefault || !own.covers(character)) {
		if t, ok := f.search(character, v, systemQuery{r: character[0], emoji: true}); ok && t.inColor {
			return t
		}
	}
	if own.covers(character) {
		return own
	}
	// Marks that no font has together with their letter are given up on.
	for _, needed := range [][]rune{character, character[:1]} {
		for _, v := range []variant{v, {"", v.bold, v.italic}} {
			if t := f.typeface(v); t.covers(needed) {
				return t
			}
		}
		if regular := f.builtIn(false); regular.covers(needed) {
			return typeface{regular, v.bold, v.italic}
		}
		if t, ok := f.search(needed, v, systemQuery{r: needed[0], lang: lang, bold: v.bold}); ok {
			return t
		}
	}
	if script := language.LookupScript(character[0]); !f.lacking[script] {
		f.lacking[script] = true
		f.warn(fmt.Sprintf("no font has the character %#U; add a font that does to the game", character[0]))
	}
	if own.bitmap != nil { // It has no box to show.
		return f.typeface(variant{"", v.bold, v.italic})
	}
	return own
}

// search looks through the game's fonts and then the system's.
func (f *Fonts) search(character []rune, v variant, q systemQuery) (typeface, bool) {
	for _, name := range f.gameFonts {
		if found := f.face(name); found != nil && found.covers(character) && (found.inColor || !q.emoji) {
			if t := f.typeface(variant{name, v.bold, v.italic}); t.covers(character) {
				return t, true
			}
			return typeface{found, v.bold, v.italic}, true
		}
	}
	found := f.system.find(q)
	if found == nil || !found.covers(character) {
		return typeface{}, false
	}
	return typeface{found, v.bold && !found.heavy, v.italic}, true
}

// isEmoji reports whether a character is meant to be a colour picture.
func isEmoji(character []rune) bool {
	pictograph := character[0] >= 0x1F1E6 && character[0] <= 0x1FAFF
	return pictograph && !slices.Contains(character, textSelector) || slices.Contains(character[1:], emojiSelector)
}

// needsNoGlyph reports whether the shaper can do without a glyph for r.
func needsNoGlyph(r rune) bool {
	return unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Variation_Selector)
}

// guessLanguage returns the language whose forms Han characters should take:
// Chinese, unless kana or Hangul say otherwise.
func guessLanguage(runes []rune) string {
	for _, r := range runes {
		if r < 0x1100 {
			continue
		}
		switch language.LookupScript(r) {
		case language.Hiragana, language.Katakana:
			return "ja"
		case language.Hangul:
			return "ko"
		}
	}
	return "zh"
}

// regionalFamilies lists the sans-serif fonts that systems provide for a
// language written with Han characters, by the start of their normalised names.
func regionalFamilies(lang string) []string {
	lang = string(language.NewLanguage(lang))
	switch {
	case strings.HasPrefix(lang, "ja"):
		return []string{"notosanscjkjp", "notosansjp", "hiraginosans", "yugothic", "meiryo"}
	case strings.HasPrefix(lang, "ko"):
		return []string{"notosanscjkkr", "notosanskr", "applesdgothicneo", "malgungothic"}
	case lang == "zh-tw" || lang == "zh-hk" || strings.HasPrefix(lang, "zh-hant"):
		return []string{"notosanscjktc", "notosanstc", "pingfangtc", "microsoftjhenghei"}
	}
	return []string{"notosanscjksc", "notosanssc", "pingfangsc", "microsoftyahei"}
}
