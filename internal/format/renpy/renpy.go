// Package renpy lets a Ren'Py project play unchanged. Its scripts are read by
// package script; this one supplies the names that the stock files use, sets the
// stock screens aside, and maps the project's settings onto Novella's.
package renpy

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/story"
)

// IsScript reports whether a file is a Ren'Py script.
func IsScript(file string) bool { return strings.EqualFold(path.Ext(file), ".rpy") }

// isStock reports whether Novella has a screen of its own for a name.
func isStock(screen string) bool {
	return slices.Contains([]string{
		"say", "input", "choice", "nvl", "quick_menu", "main_menu", "save", "load", "preferences", "history",
		"about", "help", "confirm", "yesno_prompt", "notify", "skip_indicator",
	}, screen)
}

// retain reports whether the story depends on a project's version of a stock screen: a
// main menu that starts the game in a way of its own, or preferences that set the
// game's own variables. It renames those, which become a second page of Novella's.
func retain(screen *story.Screen) bool {
	if screen.Source == nil {
		return false
	}
	text := screen.Source.Text[screen.Start:]
	if end := unindented.FindStringIndex(text); end != nil {
		text = text[:end[0]]
	}
	switch text = comment.ReplaceAllString(text, ""); screen.Name {
	case "main_menu":
		return strings.Contains(text, "Function(") && !strings.Contains(text, "Start(") && !strings.Contains(text, "use navigation")
	case "preferences":
		screen.Name = "more_preferences"
		return strings.Contains(text, "persistent")
	}
	return false
}

var (
	unindented = regexp.MustCompile(`\n[^\s#]`)
	comment    = regexp.MustCompile(`(?m)^\s*#.*`)
)

// Adapt changes a script from a .rpy file where the project means something
// other than a .novella script would.
func Adapt(script *story.Script) {
	adaptLanguages(script)
	script.Definitions = slices.DeleteFunc(script.Definitions, func(d story.Definition) bool {
		screen, ok := d.(*story.Screen)
		return ok && isStock(screen.Name) && !retain(screen)
	})
	for i, d := range script.Definitions {
		// A preference's default is a setting, and no variable of the playthrough.
		if def, ok := d.(*story.Default); ok && strings.HasPrefix(def.Name, "preferences.") {
			script.Definitions[i] = &story.Define{Init: def.Init, Name: def.Name, Value: def.Value}
		}
	}
}
