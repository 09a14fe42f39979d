package story

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Language is what is known of a language from the name that a game gives it.
type Language struct {
	Tag     string // As in BCP 47; empty for a language that is not known.
	OwnName string
}

// LanguageNamed returns the language of a name such as "french", "fr" or "pt_BR".
func LanguageNamed(name string) Language {
	key := strings.ReplaceAll(strings.ToLower(name), "_", "-")
	for row := range strings.Lines(languages) {
		cells := strings.Split(strings.TrimSpace(row), "|")
		if strings.ToLower(cells[0]) == key || slices.Contains(strings.Fields(cells[2]), key) {
			return Language{Tag: cells[0], OwnName: cells[1]}
		}
	}
	first, size := utf8.DecodeRuneInString(name)
	if size == 0 {
		return Language{}
	}
	return Language{OwnName: string(unicode.ToUpper(first)) + strings.ReplaceAll(name[size:], "_", " ")}
}

// languages has a row for each: its tag, its own name, and the names of its folder.
const languages = `ar|العربية|arabic
be|Беларуская|belarusian
bg|Български|bulgarian
bn|বাংলা|bengali
ca|Català|catalan
cs|Čeština|czech
cy|Cymraeg|welsh
da|Dansk|danish
de|Deutsch|german
el|Ελληνικά|greek
en|English|english
eo|Esperanto|esperanto
es|Español|spanish
es-419|Español (Latinoamérica)|latam
et|Eesti|estonian
eu|Euskara|basque
fa|فارسی|persian farsi
fi|Suomi|finnish
fil|Filipino|filipino tagalog
fr|Français|french
ga|Gaeilge|irish
gl|Galego|galician
he|עברית|hebrew
hi|हिन्दी|hindi
hr|Hrvatski|croatian
hu|Magyar|hungarian
id|Bahasa Indonesia|indonesian
is|Íslenska|icelandic
it|Italiano|italian
ja|日本語|japanese
ko|한국어|korean koreana
lt|Lietuvių|lithuanian
lv|Latviešu|latvian
ms|Bahasa Melayu|malay
nl|Nederlands|dutch
no|Norsk|norwegian nb
pl|Polski|polish
pt|Português|portuguese
pt-BR|Português (Brasil)|brazilian brazilian-portuguese
ro|Română|romanian
ru|Русский|russian
sk|Slovenčina|slovak
sl|Slovenščina|slovenian
sr|Српски|serbian
sv|Svenska|swedish
sw|Kiswahili|swahili
ta|தமிழ்|tamil
th|ไทย|thai
tr|Türkçe|turkish
uk|Українська|ukrainian
ur|اردو|urdu
vi|Tiếng Việt|vietnamese
zh-CN|简体中文|schinese chinese simplified-chinese zh zh-hans
zh-TW|繁體中文|tchinese traditional-chinese zh-hant`
