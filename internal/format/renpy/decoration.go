package renpy

import (
	"regexp"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/story"
)

// decorations are the ways in which a project draws, or reads keys, with Python of its own.
var decorations = []struct {
	word    string // Which saves searching most blocks.
	pattern *regexp.Regexp
	message string
}{
	{"pygame", regexp.MustCompile(`(?m)^[ \t]*((?:import|from) +pygame\w*)`), "pygame is not supported; its names stand for nothing"},
	{"renpy.", regexp.MustCompile(`(?m)^[ \t]*(class +\w+) *\( *renpy\.(?:Displayable|Container)\b`), "a custom displayable is drawn as a placeholder"},
	{"register_shader", regexp.MustCompile(`(?m)^[ \t]*(renpy\.register_shader)\(`), "shaders are not supported; pictures are drawn without this one"},
	{"renpy.Keymap", regexp.MustCompile(`(?m)^[^#\n]*?\b(renpy\.Keymap)\(`), "these keys do nothing; a `key` in one of config.overlay_screens would work"},
	{"custom_text_tags", regexp.MustCompile(`(?m)^[ \t]*(config\.\w*custom_text_tags)\[`), "a custom text tag leaves its text plain"},
}

// Decorations warns of the drawing code in a script's init blocks, which never runs.
func Decorations(script *story.Script) diag.List {
	var found diag.List
	for _, d := range script.Definitions {
		if init, ok := d.(*story.InitBlock); ok {
			for statement := range init.Body.All() {
				if python, ok := statement.(*story.Python); ok && python.Code != nil {
					found = append(found, decorationsIn(python.Code.Span())...)
				}
			}
		}
	}
	return found
}

func decorationsIn(code diag.Span) (found diag.List) {
	text, start := code.Content(), int(code.Start)
	for _, d := range decorations {
		if strings.Contains(text, d.word) {
			for _, at := range d.pattern.FindAllStringSubmatchIndex(text, -1) {
				found.Add(diag.Warningf(code.Source.Span(start+at[2], start+at[3]), "unsupported", "%s", d.message))
			}
		}
	}
	return found
}
