package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/sound"
	"github.com/novella-vn/novella/internal/value"
)

// mentions is the text that a game's Python holds or can put together. A label,
// a screen or a file that is mentioned may be used in a way lint cannot follow.
type mentions struct {
	whole    map[string]bool
	patterns []pattern
	known    map[string]bool // The patterns, joined.
}

// pattern is pieces of text with anything between them.
type pattern []string

// blank is what is filled in later: [name], {name} or %s.
var blank = regexp.MustCompile(`\[[^\[\]]+\]|\{[^{}]*\}|%(\(\w+\))?[-+ 0#]*\d*(\.\d+)?[sdif]`)

// longestName bounds what is worth keeping.
const longestName = 255

func (m *mentions) add(s string) {
	if clip, err := sound.ParseClip(s); err == nil {
		s = clip.File
	}
	if s == "" || len(s) > longestName {
		return
	}
	if m.whole == nil {
		m.whole = map[string]bool{}
	}
	m.whole[assets.Key(s)] = true
	if strings.ContainsAny(s, "[{%") {
		m.addPattern(s)
	}
}

// addPart adds a string of which it is not known whether more is joined to it.
func (m *mentions) addPart(s string) {
	m.add(s)
	if strings.HasSuffix(s, "_") || strings.HasSuffix(s, "/") {
		m.addPattern(s, "")
	}
}

// addPattern adds pieces that are joined by text which is not known.
func (m *mentions) addPattern(pieces ...string) {
	var p pattern
	for _, piece := range pieces {
		p = append(p, blank.Split(strings.ToLower(strings.ReplaceAll(piece, `\`, "/")), -1)...)
	}
	// One with no words, such as "[name]", is far more often something to read.
	key := strings.Join(p, "\x00")
	if len(p) < 2 || strings.Trim(key, "\x00 ") == "" || m.known[key] {
		return
	}
	if m.known == nil {
		m.known = map[string]bool{}
	}
	m.known[key], m.patterns = true, append(m.patterns, p)
}

func (m *mentions) addValue(v value.Value) {
	eachText(v, m.add)
}

// eachText calls visit with every string in a frozen value.
func eachText(v value.Value, visit func(string)) {
	switch v := v.(type) {
	case value.Str:
		visit(string(v))
	case value.Tuple:
		for _, item := range v {
			eachText(item, visit)
		}
	case *value.Record:
		for _, f := range v.Fields {
			eachText(f.Value, visit)
		}
	}
}

func (m *mentions) has(name string) bool {
	name = assets.Key(name)
	return m.whole[name] || slices.ContainsFunc(m.patterns, func(p pattern) bool { return p.matches(name) })
}

func (p pattern) matches(s string) bool {
	if len(p) == 1 {
		return s == p[0]
	}
	s, ok := strings.CutPrefix(s, p[0])
	for _, piece := range p[1 : len(p)-1] {
		if !ok {
			return false
		}
		_, s, ok = strings.Cut(s, piece)
	}
	return ok && strings.HasSuffix(s, p[len(p)-1])
}

// joins reports whether t puts text together from parts.
func joins(t *expr.Tree) bool {
	return t.Kind == expr.TreeFormat || t.Kind == expr.TreeOperator && t.Text == "+" && len(t.Parts) == 2
}

// piecesOf adds to pieces what t joins, starting a new one after each unknown part.
func piecesOf(t *expr.Tree, pieces []string) []string {
	if content, ok := literalText(t); ok {
		pieces[len(pieces)-1] += content
		return pieces
	}
	if !joins(t) {
		return append(pieces, "")
	}
	for _, part := range t.Parts {
		pieces = piecesOf(part, pieces)
	}
	return pieces
}

// mention notes the text in t itself, apart from its parts.
func (l *linter) mention(t *expr.Tree) {
	if t.Kind == expr.TreeLiteral {
		l.mentions.addValue(t.Value)
	} else if joins(t) {
		if pieces := piecesOf(t, []string{""}); len(pieces) == 1 {
			l.mentions.add(pieces[0])
		} else {
			l.mentions.addPattern(pieces...)
		}
	}
}

func (l *linter) mentionAll(t *expr.Tree) {
	if t == nil {
		return
	}
	l.mention(t)
	for _, part := range t.Parts {
		l.mentionAll(part)
	}
}
