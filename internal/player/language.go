package player

import (
	"cmp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// OwnText returns the built-in screens, and the strings that the player hands
// them, for a translation to cover.
func OwnText() (screens *story.Story, words []string) {
	screens, _ = builtIn()
	words = slices.Clone(ownWords)
	var gather func(v value.Value)
	gather = func(v value.Value) {
		if text, ok := v.(value.Str); ok {
			words = append(words, string(text))
		}
		rows, _ := v.(value.Tuple)
		for _, row := range rows {
			gather(row)
		}
	}
	gather((&Player{}).helpRows())
	return screens, words
}

// ownWords are the lines of the player's messages. A test holds them to the code.
var ownWords = []string{
	"Achievement:", "Hidden", "Play on to find out.", "Original", "Quick",
	"Return to the main menu?", "Quit the game?", "Your place will be saved.", "Unsaved progress will be lost.",
	"Load this save?", "Save over this slot?", "Delete this save?", "Cannot be read", "Load it to see why.",
	"The game cannot be saved here.", "There is no quick save.", "Quick save made.", "The quick save cannot be read.", "Save over it?",
	"Saved a screenshot as", "Could not open", "Self-voicing is off.", "Self-voicing is on. V turns it off.",
	"Shift", "Space", "Erase", "Done",
	"The story has changed since this save. The game goes on from one step earlier.",
	"The story has changed since this save. The game goes on from the closest match to its line.",
	"The story has changed since this save. Its line has been reworded.",
	"The story has changed since this save. Its line is gone, so the game goes on from the next.",
	"The story has changed since this save. When this scene ends, the game goes on from the closest match.",
}

// followLanguage takes up the language that the story has been put in.
func (p *Player) followLanguage() {
	if g := p.runner.Game(); g.Language != p.game.Language {
		p.adopt(g)
	}
}

func (p *Player) chooseLanguage(a *value.Record) {
	p.tell(func(r *runner.Runner) { r.SetLanguage(a.Text("language", "")) })
}

func (p *Player) isLanguage(a *value.Record) bool {
	language, _ := p.game.LanguageNamed(a.Text("language", ""))
	return language == p.game.Language
}

// languageOf returns what is known of one of a game's languages. One that does not say
// what it is written in is taken to be English, unless it has a translation into that.
func languageOf(g *runner.Game, name string) story.Language {
	if name = cmp.Or(name, g.Config.SourceLanguage); name != "" {
		return story.LanguageNamed(name)
	}
	if slices.ContainsFunc(g.Languages(), func(l string) bool { return strings.HasPrefix(story.LanguageNamed(l).Tag, "en") }) {
		return story.Language{OwnName: g.Translate("Original")}
	}
	return story.Language{OwnName: "English"}
}

// languageChoices returns the buttons of the Language row, if there are translations.
func (p *Player) languageChoices() value.Tuple {
	choices := value.Tuple{}
	if len(p.game.Languages()) == 0 {
		return choices
	}
	for _, name := range append([]string{""}, p.game.Languages()...) {
		choices = append(choices, record("Language", field("name", value.Str(markup.Escape(languageOf(p.game, name).OwnName))),
			field("action", record("Language", field("language", value.Str(name))))))
	}
	return choices
}
