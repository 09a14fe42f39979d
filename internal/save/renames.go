package save

import (
	"regexp"
	"strings"

	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
)

// renames maps the former names of labels to their present ones.
type renames map[string]string

func renamesOf(s *story.Story) renames {
	names := renames{}
	for _, label := range s.Labels {
		for _, former := range label.Was {
			if other, taken := names[former]; s.Labels[former] == nil && (!taken || label.Name < other) {
				names[former] = label.Name
			}
		}
	}
	return names
}

func (r renames) label(name string) string {
	if present, ok := r[name]; ok {
		return present
	}
	return name
}

// madeID matches the ids of [story.AssignIDs].
var madeID = regexp.MustCompile(`^(.*?)(_[0-9a-f]{8}(?:_\d+)?)$`)

func (r renames) id(id string) string {
	if parts := madeID.FindStringSubmatch(id); parts != nil {
		return r.label(parts[1]) + parts[2]
	}
	return id
}

// counter renames a key of a state's visits: a label, or # and a line's id.
func (r renames) counter(key string) string {
	if id, ok := strings.CutPrefix(key, "#"); ok {
		return "#" + r.id(id)
	}
	return r.label(key)
}

// CarryOver makes what was seen under a label's former names count under its
// present one.
func CarryOver(p *runner.Persistent, s *story.Story) {
	names := renamesOf(s)
	if len(names) == 0 {
		return
	}
	// The range may meet the names that it adds, which renaming leaves as they are.
	carry := func(set runner.Set, rename func(string) string) {
		for name := range set {
			set[rename(name)] = true
		}
	}
	carry(p.Labels, names.label)
	carry(p.Lines, names.id)
	carry(p.Choices, names.id)
}
