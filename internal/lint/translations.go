package lint

import (
	"regexp"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/translate"
)

func (l *linter) checkTranslations() {
	if !l.incomplete {
		l.findings = append(l.findings, translate.CheckAll(l.game)...)
	}
}

var quotedInTranslation = regexp.MustCompile(`["'=]([^"'=\n{}]+\.\w{3,4})["'}]`)

// mentionTranslations counts the files that translations name, such as fonts, as used.
func (l *linter) mentionTranslations() {
	if c := l.cache; c.files != l.game.Assets {
		c.files, c.namedFiles = l.game.Assets, l.namedInTranslations()
	}
	for _, name := range l.cache.namedFiles {
		l.mentions.addPart(name)
	}
}

func (l *linter) namedInTranslations() (names []string) {
	for _, language := range l.game.Languages() {
		folder, _ := game.ReadTranslation(l.game.Assets, language) // checkTranslations has its faults.
		texts := map[string]bool{}
		for _, block := range game.Blocks(l.game.Story, folder, language) {
			texts[block.Source.Text[block.Start:block.BlockEnd]] = true
		}
		for _, script := range folder {
			for _, definition := range script.Definitions {
				texts[definition.Place().Source.Text] = true
			}
		}
		for text := range texts {
			for _, found := range quotedInTranslation.FindAllStringSubmatch(text, -1) {
				names = append(names, found[1])
			}
		}
	}
	return names
}
