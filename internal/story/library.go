package story

import (
	"slices"
	"strings"
)

// IsLibrary reports whether a screen comes from a script that is a library.
func (s *Story) IsLibrary(screen *Screen) bool {
	for _, script := range s.Scripts {
		if script.Library && screen != nil && screen.Source == script.Source {
			return true
		}
	}
	return false
}

// Names reports whether the text of a script that is no library has a name in quotation
// marks or after the word screen, as it must to put up a screen of that name.
func (s *Story) Names(name string) bool {
	return slices.ContainsFunc(s.Scripts, func(script *Script) bool {
		return script.Source != nil && !script.Library && slices.ContainsFunc([]string{`"`, "'", "screen "}, func(before string) bool {
			return strings.Contains(script.Source.Text, before+name)
		})
	})
}

// ObjectScreen returns the screen that holds the controls of the scene objects which a
// statement puts on stage, or nil. They work for as long as those stay there.
func (s *Story) ObjectScreen(statement Statement) *Screen {
	var name []string
	switch shown := statement.(type) {
	case *Show:
		name = shown.Image.Name
	case *Scene:
		name = shown.Image.Name
	}
	if len(name) == 0 || !s.IsLibrary(s.Screens[name[0]]) {
		return nil
	}
	return s.Screens[name[0]]
}
