package renpy

import (
	"crypto/md5" //nolint:gosec // Ren'Py's ids are made with it; nothing is secured.
	"encoding/hex"
	"regexp"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// Units returns the lines of each of a project's scripts with the ids that Ren'Py
// gives their translate blocks. Choices and plain captions are strings there. A
// unit with no line is a `voice` or an `nvl clear` that leads up to none.
func Units(scripts []*story.Script) map[*story.Script][]story.Unit {
	all, taken := map[*story.Script][]story.Unit{}, map[string]bool{}
	for _, script := range scripts {
		if IsScript(script.Name) {
			m := &unitMaker{taken: taken}
			m.block(script.Body)
			all[script] = m.units
		}
	}
	return all
}

type unitMaker struct {
	taken map[string]bool
	label string
	units []story.Unit
}

var hiddenLabel = regexp.MustCompile(`\shide\s*:$`)

func (m *unitMaker) block(block story.Block) {
	var lead []story.Statement
	for _, statement := range block {
		switch s := statement.(type) {
		case *story.Say:
			m.add(lead, s, s.NoInteract)
		case *story.Menu:
			if s.Caption != nil && s.Caption.Speaker() != "" {
				m.add(lead, s.Caption, true)
			} else {
				m.add(lead, nil, false)
			}
		default:
			if leadsUp(s) {
				lead = append(lead, s)
				continue
			}
			if label, ok := s.(*story.Label); ok && !strings.HasPrefix(label.Name, "_") && !hiddenLabel.MatchString(label.Content()) {
				m.label = label.Name
			}
			for _, inner := range story.Blocks(s) {
				m.block(inner)
			}
			m.add(lead, nil, false)
			lead = nil
			continue
		}
		lead = nil
		for _, inner := range story.Blocks(statement) {
			m.block(inner)
		}
	}
	m.add(lead, nil, false)
}

// leadsUp reports whether a statement belongs to the block of the line after it.
func leadsUp(statement story.Statement) bool {
	switch statement.(type) {
	case *story.NVLClear, *story.SustainVoice:
		return true
	case *story.Play:
		return strings.HasPrefix(statement.Place().Content(), "voice")
	}
	return false
}

func (m *unitMaker) add(lead []story.Statement, s *story.Say, noInteract bool) {
	if len(lead) == 0 && s == nil {
		return
	}
	var code strings.Builder
	for _, statement := range lead {
		code.WriteString(leadCode(statement) + "\r\n")
	}
	if s != nil {
		code.WriteString(sayCode(s, noInteract) + "\r\n")
	}
	sum := md5.Sum([]byte(code.String())) //nolint:gosec // See the import.
	base := hex.EncodeToString(sum[:4])
	if m.label != "" {
		base = strings.ReplaceAll(m.label, ".", "_") + "_" + base
	}
	id := base
	for n := 1; m.taken[id]; n++ {
		id = base + "_" + strconv.Itoa(n)
	}
	if m.taken[id] = true; s != nil && s.ExplicitID {
		id = s.ID
	}
	m.units = append(m.units, story.Unit{ID: id, Say: s, Lead: lead})
}

func leadCode(statement story.Statement) string {
	if _, ok := statement.(*story.NVLClear); ok && !strings.HasPrefix(statement.Place().Content(), "nvl") {
		return "nvl clear" // The {clear} of a monologue.
	}
	return statement.Place().Content()
}

var sayEscapes = strings.NewReplacer(`\`, `\\`, "\n", `\n`, `"`, `\"`)

// sayCode returns a line in the one spelling that its id is made from.
func sayCode(s *story.Say, noInteract bool) string {
	var words []string
	if who := s.Speaker(); who != "" {
		words = append(words, who)
	}
	words = append(words, s.Attributes...)
	if len(s.Temporary) > 0 {
		words = append(append(words, "@"), s.Temporary...)
	}
	text := sayEscapes.Replace(s.Text)
	for strings.Contains(text, "  ") {
		text = strings.ReplaceAll(text, "  ", ` \ `)
	}
	words = append(words, `"`+text+`"`)
	if noInteract {
		words = append(words, "nointeract")
	}
	if s.ExplicitID {
		words = append(words, "id", s.ID)
	}
	if s.Args != nil {
		words = append(words, "("+argumentsCode(s.Args)+")")
	}
	if s.With != nil {
		words = append(words, "with", s.With.String())
	}
	return strings.Join(words, " ")
}

func argumentsCode(args *expr.Args) string {
	var parts []string
	for _, argument := range args.Trees() {
		if argument.Kind == expr.TreeKeyword {
			parts = append(parts, argument.Text+"="+argument.Parts[0].Content())
		} else {
			parts = append(parts, argument.Content())
		}
	}
	return strings.Join(parts, ", ")
}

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
	"Return to the main menu?":                                 "Main Menu", "Self-voicing is off.": "Self-voicing disabled.",
	"Self-voicing is on. V turns it off.": "Self-voicing enabled. Press 'v' to disable.",
	"The story has met an error":          "An exception has occurred.",
	"Arrows":                              "Arrow Keys", "Left button": "Left Click", "Right button": "Right Click", "Middle button": "Middle Click",
	"Go on, or press the chosen button": "Advances dialogue and activates the interface.",
	"Go on, or press a button":          "Advances dialogue and activates the interface.",
	"Move between buttons":              "Navigate the interface.", "Open or close the game menu": "Accesses the game menu.",
	"Hide the window": "Hides the user interface.", "Save a screenshot": "Takes a screenshot.",
}

// BorrowStrings lets the built-in screens, which stand in for a project's stock
// ones, use what its translation has for those.
func BorrowStrings(translated map[string]string) {
	for ours, stock := range stockStrings {
		_, own := translated[ours]
		if text, ok := translated[stock]; ok && !own && text != stock {
			translated[ours] = text
		}
	}
}

// ownLanguageButton finds a picker's button for the language that a project is written in.
var ownLanguageButton = regexp.MustCompile(`(?m)^\s*textbutton [^\n#]*?"(\pL[^"\n\[{]*)"\)?[^"\n]*(?:"[^"\n]*\.[ot]tf"[^"\n]*)?Language\(None\)`)

// adaptLanguages gives Novella's settings what a script says of its languages.
// Only the stock screen that is set aside knows what its own is called.
func adaptLanguages(script *story.Script) {
	var named []story.Definition
	for i, definition := range script.Definitions {
		switch d := definition.(type) {
		case *story.Default:
			if d.Name == "preferences.language" {
				script.Definitions[i] = &story.Define{Init: d.Init, Name: "config.default_language", Value: d.Value}
			}
		case *story.Screen:
			if d.Name != "preferences" || !strings.Contains(d.Source.Text, "Language(None)") {
				continue
			}
			if found := ownLanguageButton.FindStringSubmatch(d.Source.Text); found != nil {
				name := expr.Constant(value.Str(strings.TrimSpace(found[1])))
				named = append(named, &story.Define{Init: d.Init, Name: "config.source_language", Value: name})
			}
		}
	}
	script.Definitions = append(script.Definitions, named...)
}
