package svg

import (
	"maps"
	"strings"
)

// maxProperties is more than SVG has, and bounds the work of merging rules.
const maxProperties = 128

// sheet holds the properties for each selector that is a tag, a .class or an #id.
type sheet map[string]map[string]string

// parseSheet also reports whether every rule was understood.
func parseSheet(css string) (s sheet, understood bool) {
	s, understood = sheet{}, true
	for rule := range strings.SplitSeq(withoutComments(css), "}") {
		selectors, body, ok := strings.Cut(rule, "{")
		if !ok {
			continue
		}
		properties := map[string]string{}
		declare(properties, body)
		for selector := range strings.SplitSeq(selectors, ",") {
			selector = strings.TrimSpace(selector)
			if selector == "" || strings.ContainsAny(selector[1:], ".#") || strings.ContainsAny(selector, " \t\n>+~:[@") {
				understood = false
				continue
			}
			if s[selector] == nil {
				s[selector] = map[string]string{}
			}
			merge(s[selector], properties)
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
func declare(properties map[string]string, list string) {
	for declaration := range strings.SplitSeq(list, ";") {
		if name, v, ok := strings.Cut(declaration, ":"); ok && len(properties) < maxProperties {
			properties[strings.TrimSpace(name)] = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(v), "!important"))
		}
	}
}

func merge(into, properties map[string]string) {
	if len(into) < maxProperties {
		maps.Copy(into, properties)
	}
}

// apply sets e's attributes from the rules that match it, the most specific last.
func (s sheet) apply(e *element) {
	if len(s) > 0 {
		merge(e.attributes, s["*"])
		merge(e.attributes, s[e.name])
		for class := range strings.FieldsSeq(e.get("class")) {
			merge(e.attributes, s["."+class])
		}
		merge(e.attributes, s["#"+e.get("id")])
	}
	declare(e.attributes, e.get("style"))
}
