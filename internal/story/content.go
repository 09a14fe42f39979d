package story

import (
	"strings"

	"github.com/novella-vn/novella/internal/expr"
)

// Content returns what identifies a statement wherever it stands: its keyword,
// then the words that say what it does. Its blocks, and clauses that only dress
// it, are left out. Saves store a hash of this, so the recipe must never change.
func Content(statement Statement) []string {
	switch s := statement.(type) {
	case *Say:
		return []string{"say", s.Speaker(), s.Text}
	case *Menu:
		if s.Caption != nil {
			return []string{"menu", s.Caption.Speaker(), s.Caption.Text}
		}
		return []string{"menu"}
	case *Label:
		return []string{"label"} // Without its name, so that a renamed label is the same.
	case *Call:
		return []string{"call", s.Target.Label, Source(s.Target.Expr), argsSource(s.Args)}
	case *CallAny:
		return []string{"call", "any " + s.Group}
	case *Cutscene:
		return []string{"cutscene"}
	case *Jump:
		return []string{"jump", s.Target.Label, Source(s.Target.Expr)}
	case *Return:
		return []string{"return", Source(s.Value)}
	case *If:
		return []string{"if"}
	case *While:
		return []string{"while", Source(s.Condition)}
	case *Python:
		return append([]string{"python"}, strings.Fields(s.Code.String())...)
	case *Input:
		return []string{"input", s.Variable, s.Prompt}
	case *Run:
		return []string{"run", s.Command, argsSource(s.Args)}
	case *Late:
		return []string{"late", s.Text}
	case *Pause:
		return []string{"pause", Source(s.Seconds)}
	case *UseScreen:
		return []string{[...]string{"show screen", "hide screen", "call screen"}[s.Verb], Source(s.Name)}
	case *Show:
		return append([]string{"show", Source(s.Image.Source)}, s.Image.Name...)
	case *Scene:
		return append([]string{"scene", Source(s.Image.Source)}, s.Image.Name...)
	case *Hide:
		return append([]string{"hide"}, s.Image.Name...)
	case *With:
		return []string{"with", Source(s.Transition)}
	case *Play:
		return []string{"play", s.Channel, Source(s.Files)}
	}
	return []string{"other"}
}

// Source returns the text of an expression, or "" for an absent one.
func Source(e *expr.Expr) string {
	if e == nil {
		return ""
	}
	return e.String()
}

func argsSource(args *expr.Args) string {
	if args == nil {
		return ""
	}
	return args.String()
}
