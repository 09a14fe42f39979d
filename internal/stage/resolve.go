package stage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
)

const sideTag = "side"

// query is what a script asks of the images of one tag.
type query struct {
	required []string
	optional []string // Shown so far: kept where an image allows it.
	removed  []string
}

// Resolve finds the image that a script means by a name, while the tag is shown
// with the attributes kept. The best image has every attribute named, as many
// as possible of those kept, and no others. When strict, as in Ren'Py, a tie
// resolves to nothing. Otherwise the first defined wins, and an image with other
// attributes is better than none. With no image, the name comes back as written.
func (c *Catalog) Resolve(name, kept []string, strict bool) ([]string, bool) {
	if len(name) == 0 {
		return nil, false
	}
	if e := c.find(name); e != nil && e.layered == nil {
		return e.name, true
	}
	var q query
	for _, word := range name[1:] {
		if attribute, removed := strings.CutPrefix(word, "-"); removed {
			q.removed = append(q.removed, attribute)
		} else if !slices.Contains(q.required, word) {
			q.required = append(q.required, word)
		}
	}
	q.required, q.optional = minus(q.required, q.removed), minus(kept, q.removed)
	if found := c.choose(name[0], q, strict); found != nil {
		return found, true
	}
	// Files give their names in lower case, whatever the script calls them.
	if folded := strings.Fields(assets.Key(strings.Join(name, " "))); len(folded) == len(name) {
		if e := c.find(folded); e != nil && e.order == 0 {
			return e.name, true
		}
	}
	return append([]string{name[0]}, q.required...), false
}

// side returns the image `side TAG ...` that has the most of the attributes and no others.
func (c *Catalog) side(tag string, attributes []string) ([]string, bool) {
	best, _ := c.best(sideTag, query{required: []string{tag}, optional: attributes})
	return best.name, best.name != nil && best.strangers == 0
}

func (c *Catalog) choose(tag string, q query, strict bool) []string {
	best, tied := c.best(tag, q)
	if strict && (tied || best.strangers > 0) {
		return nil
	}
	return best.name
}

// match is how well an image that has the required attributes fits.
type match struct {
	name      []string
	kept      int
	strangers int // Attributes that are neither required nor optional.
	order     int
}

// compare is positive when m fits better than other.
func (m match) compare(other match) int {
	return cmp.Or(
		cmp.Compare(min(other.strangers, 1), min(m.strangers, 1)),
		cmp.Compare(m.kept, other.kept),
		cmp.Compare(other.strangers, m.strangers))
}

func (c *Catalog) best(tag string, q query) (best match, tied bool) {
	for _, e := range c.byTag[tag] {
		m, ok := e.match(q)
		if !ok {
			continue
		}
		switch better := m.compare(best); {
		case best.name == nil || better > 0:
			best, tied = m, false
		case better == 0:
			tied = true
			// Definitions come before files, which are in path order already.
			if m.order != 0 && (best.order == 0 || m.order < best.order) {
				best = m
			}
		}
	}
	return best, tied
}

func (e *entry) match(q query) (match, bool) {
	m := match{name: e.name, order: e.order}
	if e.layered != nil {
		chosen, ok := e.layered.choose(minus(q.required, e.name[1:]), minus(q.optional, e.name[1:]))
		if !ok {
			return m, false
		}
		m.name = slices.Concat(e.name, chosen)
	}
	if !containsAll(m.name[1:], q.required) {
		return m, false
	}
	for _, attribute := range m.name[1:] {
		switch {
		case slices.Contains(q.required, attribute):
		case slices.Contains(q.optional, attribute):
			m.kept++
		case slices.Contains(q.removed, attribute):
			return m, false
		default:
			m.strangers++
		}
	}
	return m, true
}

func containsAll(words, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(w string) bool { return !slices.Contains(words, w) })
}

// minus returns the words that are not unwanted.
func minus(words, unwanted []string) []string {
	if len(unwanted) == 0 {
		return words
	}
	return slices.DeleteFunc(slices.Clone(words), func(w string) bool { return slices.Contains(unwanted, w) })
}
