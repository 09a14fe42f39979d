package renpy

import (
	_ "embed"
	"strings"

	"github.com/novella-vn/novella/internal/story"
)

// stockStrings has, for words of the built-in screens, the string of Ren'Py's own
// screens that says the same.
var stockStrings = map[string]string{
	"Text speed": "Text Speed", "Auto-forward time": "Auto-Forward Time", "After choices": "After Choices",
	"Music": "Music Volume", "Effects": "Sound Volume", "Voices": "Voice Volume", "Main volume": "Main Volume", "Mute": "Mute All",
	"All text": "Unseen Text", "Keep skipping": "Skip", "Off": "Disable", "On": "Enable", "Usual": "Default",
	"ACCESS": "Accessibility", "Text size": "Text Size Scaling", "High contrast": "High Contrast Text", "Self-voicing": "Self-Voicing",
	"Quick save": "Quick save.", "Quick load": "Quick load.", "Quick": "{#quick_page}Q", "Empty": "empty slot",
	"Previous page": "Previous file page.", "Next page": "Next file page.", "Roll Back": "Rollback",
	"Nothing has been said yet.": "The dialogue history is empty.", "Quick save made.": "Quick save complete.",
	"Quit the game?": "Are you sure you want to quit?", "Delete this save?": "Are you sure you want to delete this save?",
	"Save over this slot?":                                     "Are you sure you want to overwrite your save?",
	"Load this save?\nUnsaved progress will be lost.":          "Loading will lose unsaved progress.\nAre you sure you want to do this?",
	"Return to the main menu?\nUnsaved progress will be lost.": "Are you sure you want to return to the main menu?\nThis will lose unsaved progress.",
	"Self-voicing is off.":                                     "Self-voicing disabled.",
	"Self-voicing is on. V turns it off.":                      "Self-voicing enabled. Press 'v' to disable.",
	"The story has met an error":                               "An exception has occurred.",
	"Arrows":                                                   "Arrow Keys", "Left button": "Left Click", "Right button": "Right Click", "Middle button": "Middle Click",
	"Go on, or press the chosen button": "Advances dialogue and activates the interface.",
	"Go on, or press a button":          "Advances dialogue and activates the interface.",
	"Move between buttons":              "Navigate the interface.", "Open or close the game menu": "Accesses the game menu.",
	"Hide the window": "Hides the user interface.", "Save a screenshot": "Takes a screenshot.",
}

// ownStrings has the words of Preferences and the menus for which the stock screens have
// none that fits: a row of them in English, then one for each language, after its tag.
//
//go:embed strings.txt
var ownStrings string

// BorrowStrings gives the built-in screens, which stand in for a project's stock ones,
// the words that a translation of those lacks. A string that it has translated wins.
func BorrowStrings(language string, translated map[string]string) {
	lend := func(ours, text string) {
		if own, ok := translated[ours]; !ok || own == ours {
			translated[ours] = text
		}
	}
	if _, stock := translated["Text Speed"]; stock {
		rows, tag := strings.Split(ownStrings, "\n"), story.LanguageNamed(language).Tag
		english := strings.Split(strings.TrimSpace(rows[0]), "|")
		for _, row := range rows[1:] {
			cells := strings.Split(strings.TrimSpace(row), "|")
			for i := 1; i < len(cells) && strings.HasPrefix(tag+"-", cells[0]+"-"); i++ {
				lend(english[i], cells[i])
			}
		}
	}
	for ours, stock := range stockStrings {
		if text, ok := translated[stock]; ok && text != stock {
			lend(ours, text)
		}
	}
}
