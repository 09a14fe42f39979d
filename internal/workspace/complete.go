package workspace

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/lint"
	"github.com/novella-vn/novella/internal/markup"
)

// Completion is something that may be typed.
type Completion struct {
	Symbol
	Detail string
}

// Complete returns all that may stand at an offset in a script, sorted, and the
// beginning that has been typed, which each would replace. It goes by the words
// before the offset, since a line that is being typed is seldom a whole statement.
func (p *Project) Complete(name string, offset int) (diag.Span, []Completion) {
	src := p.Source(name)
	if src == nil {
		return diag.Span{}, nil
	}
	start := lineStart(src.Text, offset)
	c := cursor{Project: p, src: src, offset: offset, before: strings.TrimLeft(src.Text[start:offset], " \t")}
	c.typed = c.before[len(strings.TrimRightFunc(c.before, isNamePart)):]
	found := c.complete()
	slices.SortStableFunc(found, func(a, b Completion) int { return cmp.Compare(a.Name, b.Name) })
	return src.Span(offset-len(c.typed), offset), slices.CompactFunc(found, func(a, b Completion) bool { return a.Name == b.Name })
}

func isNamePart(r rune) bool {
	return r == '_' || r == '.' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

type cursor struct {
	*Project
	src    *diag.Source
	offset int
	before string // The statement as far as the offset.
	typed  string // The end of that, which a completion replaces.
}

func (c *cursor) complete() []Completion {
	for i := 0; i < len(c.before); i++ {
		switch mark := c.before[i]; mark {
		case '#':
			if !strings.Contains(c.before[i:], "lint: ignore ") {
				return nil
			}
			c.typed = c.before[strings.LastIndexAny(c.before, " ,")+1:]
			return plain(Keyword, lint.Codes()...)
		case '"', '\'', '`':
			opening := i
			for i++; i < len(c.before) && c.before[i] != mark; i++ {
				if c.before[i] == '\\' {
					i++
				}
			}
			if i >= len(c.before) {
				return c.inString(c.before[:opening], c.before[opening+1:])
			}
		}
	}
	return c.inCode()
}

var (
	openBracket = regexp.MustCompile(`(^|[^\[\\])\[[^\[\]]*$`)
	openTag     = regexp.MustCompile(`(^|[^{\\])\{/?\w*$`)
	openCall    = regexp.MustCompile(`([\w.]+)\(\s*$`)
	codeWord    = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[^\s,@]+`)
)

func (c *cursor) inString(code, text string) []Completion {
	if call := openCall.FindStringSubmatch(code); call != nil {
		if kind, ok := named[call[1]]; ok {
			return c.declared(kind)
		}
	}
	switch first, _, _ := strings.Cut(code, " "); {
	case openBracket.MatchString(text):
		return c.variables()
	case openTag.MatchString(text):
		return plain(Keyword, markup.Tags()...)
	case slices.Contains([]string{"play", "queue", "voice", "movie", "image", "add"}, first):
		c.typed = text
		return c.assetFiles(first == "image" || first == "add")
	}
	return nil
}

func (c *cursor) inCode() []Completion {
	words := codeWord.FindAllString(strings.TrimSuffix(c.before, c.typed), -1)
	owner := c.owner()
	if owner == "python" || strings.Count(c.before, "(") > strings.Count(c.before, ")") {
		return c.variables()
	}
	if len(words) == 0 {
		switch owner {
		case "screen":
			return plain(Keyword, append(script.Elements(), "if", "elif", "else", "for", "use", "default", "transclude")...)
		case "":
			return append(plain(Keyword, script.Keywords(c.src.Name)...), c.speakers()...)
		}
		return nil
	}
	switch last := words[len(words)-1]; {
	case strings.HasSuffix(last, ":"), last == "id":
		return nil
	case last == "with":
		return c.transitions()
	case last == "expression", last == "if":
		return c.variables()
	case last == "screen" && len(words) == 2, last == "use":
		return c.declared(Screen)
	}
	return c.inStatement(words[0], words[1:])
}

func (c *cursor) inStatement(first string, rest []string) []Completion {
	switch first {
	case "jump", "call":
		if len(rest) == 0 {
			return c.labels()
		} else if first == "call" && len(rest) == 1 && rest[0] == "any" {
			return c.groups()
		}
		return nil
	case "show", "scene", "hide":
		return c.inImage(rest)
	case "play", "queue", "stop":
		if len(rest) == 0 {
			return c.channels()
		} else if len(rest) == 1 && first != "stop" {
			return c.sounds()
		}
		return plain(Keyword, "fadein", "fadeout", "loop", "noloop", "volume")
	case "run":
		if len(rest) == 0 && !strings.Contains(c.before, "(") {
			return c.commands()
		}
	case "define":
		if len(rest) == 0 {
			return keys()
		}
	case "label", "menu", "storylet", "screen", "transform", "default", "image", "layeredimage", "style":
		if !strings.Contains(c.before, "=") {
			return nil // The name is a new one.
		}
	}
	if speaker := c.character(first); speaker != nil || first[0] == '"' {
		if strings.Contains(c.before, `"`) && !slices.Contains(rest, "if") {
			return plain(Keyword, "with", "id", "if")
		} else if speaker != nil {
			return c.attributes(append([]string{speaker.Text("image", "")}, rest...))
		}
	}
	return c.variables()
}

func (c *cursor) inImage(words []string) []Completion {
	clauses := []string{"at", "with", "as", "behind", "onlayer", "zorder"}
	if len(words) == 0 {
		return c.tags()
	}
	for i, word := range slices.Backward(words) {
		if !slices.Contains(clauses, word) {
			continue
		}
		switch open := i == len(words)-1 || strings.HasSuffix(strings.TrimSpace(strings.TrimSuffix(c.before, c.typed)), ","); {
		case !open:
			return plain(Keyword, clauses...)
		case word == "at":
			return c.transforms()
		case word == "behind":
			return c.tags()
		}
		return nil
	}
	return append(c.attributes(words), plain(Keyword, clauses...)...)
}

var ownerLine = regexp.MustCompile(`^(?:init\s+(?:[-+]?\d+\s+)?)?(python|screen|transform|image|layeredimage|style|show|scene)\b.*:`)

// owner returns the keyword of the nearest block round the cursor that holds something other than statements, or "".
func (c *cursor) owner() string {
	text := c.src.Text
	end := lineStart(text, c.offset)
	for width := c.offset - len(c.before) - end; width > 0 && end > 0; {
		start := lineStart(text, end-1)
		row := strings.TrimLeft(text[start:end], " \t")
		if own := end - start - len(row); own < width && strings.TrimSpace(row) != "" && row[0] != '#' {
			if m := ownerLine.FindStringSubmatch(row); m != nil {
				return m[1]
			}
			width = own
		}
		end = start
	}
	return ""
}
