package lint

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/screen/style"
)

// characterOptions are those of a character or a line that are no style properties.
var characterOptions = strings.Fields(`name kind mode image side_image typing_sound quotes dynamic condition interact
	callback screen reveal fade_in answer who_prefix who_suffix what_prefix what_suffix`)

// styledParts are the prefixes that a style property may follow in an option. With none it is the name's.
var styledParts = []string{"who_", "what_", "window_", "namebox_", ""}

func isCharacter(t *expr.Tree) bool {
	return slices.Contains([]string{"Character", "ADVCharacter", "NVLCharacter", "DynamicCharacter"}, t.Callee())
}

// checkOptions reports the options of a character or a line that nothing reads.
func (l *linter) checkOptions(arguments []*expr.Tree) {
	for _, t := range arguments {
		name := t.Text
		passedOn := strings.HasPrefix(name, "show_") || strings.HasPrefix(name, "cb_") // To the screen, and to callbacks.
		if t.Kind != expr.TreeKeyword || passedOn || slices.Contains(characterOptions, name) {
			continue
		}
		part := styledParts[slices.IndexFunc(styledParts, func(part string) bool { return strings.HasPrefix(name, part) })]
		property := name[len(part):]
		// Ren'Py has more options, such as ctc and what_style, that only decorate.
		if style.Lookup(property) != nil || inRenPy(t.Span) && (part == "" || property == "style") {
			continue
		}
		l.report(l.suggest(diag.Warningf(within(t.Span, name), unknownOption, "a character has no option %q", name), name, func() []string {
			known := slices.Clone(characterOptions)
			for _, property := range style.Names() {
				known = append(known, part+property)
			}
			return known
		}))
	}
}
