package svg

import (
	"strings"
)

// These bound the work of merging rules. SVG has fewer properties.
const (
	maxProperties = 128
	maxClasses    = 32 // Of one element.
)

// declaration is the value of a property, with what decides between two.
type declaration struct {
	value     string
	important bool
	order     int
}

type properties map[string]declaration

// sheet holds the properties for each selector that is a tag, a .class or an #id.
type sheet map[string]properties

// parseSheet also reports whether every rule was understood.
func parseSheet(css string) (s sheet, understood bool) {
	s, understood = sheet{}, true
	order := 0
	for rule := range strings.SplitSeq(withoutComments(css), "}") {
		selectors, body, ok := strings.Cut(rule, "{")
		if !ok {
			continue
		}
		declared := properties{}
		declared.declare(body, order)
		order++
		for selector := range strings.SplitSeq(selectors, ",") {
			selector = strings.TrimSpace(selector)
			if selector == "" || strings.ContainsAny(selector[1:], ".#") || strings.ContainsAny(selector, " \t\n>+~:[@") {
				understood = false
				continue
			}
			if s[selector] == nil {
				s[selector] = properties{}
			}
			s[selector].merge(declared, 0)
		}
	}
	return s, understood
}

func withoutComments(css string) string {
	var kept strings.Builder
	for css != "" {
		before, comment, _ := strings.Cut(css, "/*")
		kept.WriteString(before)
		_, css, _ = strings.Cut(comment, "*/")
	}
	return kept.String()
}

// declare sets the properties of a list such as "fill: red; opacity: 0.5".
func (p properties) declare(list string, order int) {
	for text := range strings.SplitSeq(list, ";") {
		if name, v, ok := strings.Cut(text, ":"); ok {
			v, important := strings.CutSuffix(strings.TrimSpace(v), "!important")
			p.offer(strings.TrimSpace(name), declaration{strings.TrimSpace(v), important, order})
		}
	}
}

// offer sets a property, unless it has a value that wins.
func (p properties) offer(name string, d declaration) {
	old, has := p[name]
	if !has && len(p) < maxProperties || has && (d.important && !old.important || d.important == old.important && d.order >= old.order) {
		p[name] = d
	}
}

// merge offers the properties of a rule, as if it came some way later in its sheet.
func (p properties) merge(rule properties, later int) {
	for name, d := range rule {
		d.order += later
		p.offer(name, d)
	}
}

// apply sets e's attributes from the rules that match it. The more specific
// selector wins, and then the later rule.
func (s sheet) apply(e *element) {
	if len(s) == 0 && e.get("style") == "" {
		return
	}
	const rank = maxFileBytes // More than a sheet has rules.
	won := properties{}
	won.merge(s["*"], 0)
	won.merge(s[e.name], rank)
	classes := strings.Fields(e.get("class"))
	for _, class := range classes[:min(len(classes), maxClasses)] {
		won.merge(s["."+class], 2*rank)
	}
	won.merge(s["#"+e.get("id")], 3*rank)
	won.declare(e.get("style"), 4*rank)
	for name, d := range won {
		e.attributes[name] = d.value
	}
}
