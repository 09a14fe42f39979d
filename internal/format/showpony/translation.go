package showpony

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/story"
)

type unitKind uint8

const (
	sayUnit unitKind = iota
	choiceUnit
	lateUnit
	stringUnit // A name, a caption or a hint. It belongs to the unit after it.
)

// unit is something in a chapter that another language words differently.
type unit struct {
	kind unitKind
	text string // As script, but for a string.
	late *lateLine
	span diag.Span

	id      string
	strings []string
}

func (c *compiler) note(u unit) {
	u.span = c.At
	c.chapter.units = append(c.chapter.units, u)
}

// gathered returns a chapter's units with the strings of each gathered into it.
func (ch *chapter) gathered() []unit {
	var units []unit
	var texts []string
	for _, u := range ch.units {
		if u.kind == stringUnit {
			texts = append(texts, u.text)
		} else {
			u.strings, texts = texts, nil
			units = append(units, u)
		}
	}
	return units
}

// identify gives the lines and choices the ids that they have in the parsed script.
func (c *compiler) identify(parsed *story.Script) {
	ids := story.Units(parsed)
	for _, ch := range c.chapters {
		for i, u := range ch.units {
			if (u.kind == sayUnit || u.kind == choiceUnit) && len(ids) > 0 {
				ch.units[i].id, ids = ids[0].ID, ids[1:]
			}
		}
	}
}

var notLetters = regexp.MustCompile(`[^\pL0-9]+`)

// writeTranslation pairs the lines of another language's chapters with the story's own.
func (c *compiler) writeTranslation(language string, other *compiler) {
	name := notLetters.ReplaceAllString(strings.ToLower(norm.NFC.String(language)), "_")
	if first, _ := utf8.DecodeRuneInString(name); !unicode.IsLetter(first) {
		name = "in_" + name
	}
	var old []string
	words := map[string]string{}
	for i, theirs := range other.chapters {
		var own []unit
		if i < len(c.chapters) {
			own = c.chapters[i].gathered()
		}
		units := theirs.gathered()
		if !slices.EqualFunc(own, units, func(a, b unit) bool { return a.kind == b.kind }) {
			c.faults.Add(diag.Warningf(diag.File(theirs.file), "bad-translation",
				"this file is left out: its %d lines and buttons do not follow the original's %d one for one", len(units), len(own)))
			continue
		}
		for j, u := range units {
			if c.At = u.span; u.kind == lateUnit {
				own[j].late.translations[name] = u.late
			} else {
				c.Block("translate "+name+" "+own[j].id, func() { c.Line("%s", u.text) })
			}
			for k, text := range own[j].strings[:min(len(own[j].strings), len(u.strings))] {
				if _, known := words[text]; !known && text != "" {
					old, words[text] = append(old, text), u.strings[k]
				}
			}
		}
	}
	if len(old) > 0 {
		c.Block("translate "+name+" strings", func() {
			for _, text := range old {
				c.Line("old %s", script.Quote(text))
				c.Line("new %s", script.Quote(words[text]))
			}
		})
	}
}
