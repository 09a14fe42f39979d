package twee

import (
	"encoding/json"
	"html"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/novella-vn/novella/internal/diag"
)

// book is the passages of a story's files, whatever its story format.
type book struct {
	title               string
	ifid, format, start string
	data                diag.Span // Where those three are given, or else the first file's start.

	passages []*passage // Of story text, as written.
	byName   map[string]*passage
	faults   diag.List
}

type passage struct {
	diag.Span
	name  string
	tags  []string
	lines []line
}

type line struct {
	diag.Span
	text string
}

// IsTwee reports whether a file is Twee, by its name.
func IsTwee(file string) bool { return hasEnding(file, ".twee", ".tw") }

// IsPage reports whether a file is named as a web page, which Twine may have published.
func IsPage(file string) bool { return hasEnding(file, ".html", ".htm") }

// IsPublished reports whether a file is a page that holds a story.
func IsPublished(files fs.FS, file string) bool {
	if !IsPage(file) {
		return false
	}
	src, _ := diag.Read(files, file)
	return src != nil && storyElement.MatchString(src.Text)
}

func hasEnding(file string, endings ...string) bool {
	return slices.Contains(endings, strings.ToLower(path.Ext(file)))
}

func read(files fs.FS, paths []string) *book {
	b := &book{byName: map[string]*passage{}}
	for _, file := range paths {
		src, fault := diag.Read(files, file)
		if b.faults.Add(fault); src == nil {
			continue
		}
		if b.data.Source == nil {
			b.data = src.Span(0, 0)
		}
		if IsPage(file) {
			b.readPage(src)
		} else {
			b.readTwee(src)
		}
	}
	return b
}

func (b *book) fail(at diag.Span, code, format string, args ...any) {
	b.faults.Add(diag.Errorf(at, code, format, args...))
}

// suggest adds to the last fault what a word most likely misspells. There is no fix, as a
// fault's span is its whole line.
func (b *book) suggest(word string, candidates []string) {
	b.faults[len(b.faults)-1].Suggest(word, candidates).Fix = nil
}

func (b *book) warn(at diag.Span, code, format string, args ...any) {
	b.faults.Add(diag.Warningf(at, code, format, args...))
}

// linesOf cuts a span at any kind of line end.
func linesOf(span diag.Span) []line {
	var lines []line
	text, at := span.Content(), int(span.Start)
	for {
		end := strings.IndexAny(text, "\r\n")
		if end < 0 {
			end = len(text)
		}
		lines = append(lines, line{span.Source.Span(at, at+end), norm.NFC.String(text[:end])})
		if end == len(text) {
			return lines
		}
		if end++; strings.HasPrefix(text[end-1:], "\r\n") {
			end++
		}
		text, at = text[end:], at+end
	}
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func textOf(lines []line) string {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text
	}
	return strings.TrimSpace(strings.Join(texts, "\n"))
}

func (b *book) readTwee(src *diag.Source) {
	var found []*passage
	for _, l := range linesOf(src.Whole()) {
		if header, ok := strings.CutPrefix(l.text, "::"); ok {
			found = append(found, b.readHeader(l.Span, header))
		} else if n := len(found); n > 0 {
			if strings.HasPrefix(l.text, `\::`) {
				l.text = l.text[1:]
			}
			found[n-1].lines = append(found[n-1].lines, l)
		}
	}
	if len(found) == 0 {
		b.warn(src.Span(0, 0), "bad-twee", "this file has no passages; each begins with a line such as `:: Start`")
	}
	for _, p := range found {
		b.add(p)
	}
}

// cutEscaped returns text up to the first of some signs that has no backslash
// before it, with the backslashes resolved, and the rest from that sign on.
func cutEscaped(text, signs string) (before, rest string) {
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		if strings.IndexByte(signs, text[i]) >= 0 {
			return b.String(), text[i:]
		}
		if text[i] == '\\' && i+1 < len(text) {
			i++
		}
		b.WriteByte(text[i])
	}
	return b.String(), ""
}

func (b *book) readHeader(at diag.Span, header string) *passage {
	name, rest := cutEscaped(header, "[{")
	p := &passage{Span: at, name: strings.TrimSpace(name)}
	if strings.HasPrefix(rest, "[") {
		tags, after := cutEscaped(rest[1:], "]")
		if after == "" {
			b.fail(at, "bad-twee", "the tags of %q lack their ]; in a name, write a bracket as \\[", p.name)
		}
		p.tags, rest = strings.Fields(tags), strings.TrimPrefix(after, "]")
	}
	if !isBlank(rest) && !json.Valid([]byte(rest)) {
		b.warn(at, "bad-twee", "the metadata of %q is not JSON, and is left out; in a name, write a brace as \\{", p.name)
	}
	return p
}

func (b *book) add(p *passage) {
	for len(p.lines) > 0 && isBlank(p.lines[len(p.lines)-1].text) {
		p.lines = p.lines[:len(p.lines)-1]
	}
	switch first := b.byName[p.name]; {
	case p.name == "":
		b.fail(p.Span, "bad-twee", "this passage has no name")
	case p.name == "StoryTitle":
		b.title = textOf(p.lines)
	case p.name == "StoryData":
		b.readData(p)
	case slices.Contains(p.tags, "script"):
		b.leaveOut(p.Span, "JavaScript", p.name, textOf(p.lines))
	case slices.Contains(p.tags, "stylesheet"):
		b.leaveOut(p.Span, "CSS", p.name, textOf(p.lines))
	case first != nil:
		b.warn(p.Span, "duplicate-passage", "there is a passage %q already, at %s; this one is left out", p.name, first.Position())
	default:
		b.passages, b.byName[p.name] = append(b.passages, p), p
	}
}

func (b *book) leaveOut(at diag.Span, language, name, code string) {
	if !isBlank(code) {
		b.warn(at, "unsupported", "the passage %q is %s, which Novella leaves out", name, language)
	}
}

func (b *book) readData(p *passage) {
	var data struct {
		IFID   string `json:"ifid"`
		Format string `json:"format"`
		Start  string `json:"start"`
	}
	if err := json.Unmarshal([]byte(textOf(p.lines)), &data); err != nil {
		b.warn(p.Span, "bad-twee", "StoryData is not valid JSON, and is left out: %v", err)
		return
	}
	if data.IFID == "" {
		b.warn(p.Span, "bad-twee", "StoryData has no ifid, which Twine needs")
	}
	b.data, b.ifid, b.format, b.start = p.Span, data.IFID, data.Format, strings.TrimSpace(norm.NFC.String(data.Start))
}

// Twine escapes all that it puts in these elements, so patterns find them exactly.
const attributeList = `((?:\s+[\w-]+(?:="[^"]*")?)*)\s*`

var (
	storyElement   = regexp.MustCompile(`<tw-storydata(\s+[\w-]+="[^"]*"(?:\s+[\w-]+(?:="[^"]*")?)*)\s*>`)
	passageElement = regexp.MustCompile(`<tw-passagedata` + attributeList + `>([^<]*)(</tw-passagedata>)?`)
	scriptElement  = regexp.MustCompile(`(?s)<script[^>]*text/twine-javascript[^>]*>(.*?)</script>`)
	attribute      = regexp.MustCompile(`([\w-]+)="([^"]*)"`)
)

func attributesOf(list string) map[string]string {
	found := map[string]string{}
	for _, m := range attribute.FindAllStringSubmatch(list, -1) {
		found[m[1]] = norm.NFC.String(html.UnescapeString(m[2]))
	}
	return found
}

// readPage reads the first story of a page that Twine 2 has published.
func (b *book) readPage(src *diag.Source) {
	at := storyElement.FindStringSubmatchIndex(src.Text)
	if at == nil {
		b.fail(src.Span(0, 0), "bad-twee", "this page holds no Twine 2 story: it has no <tw-storydata>")
		return
	}
	story := attributesOf(src.Text[at[2]:at[3]])
	b.data, b.title, b.ifid, b.format = src.Span(at[0], at[1]), story["name"], story["ifid"], story["format"]
	inside, _, closed := strings.Cut(src.Text[at[1]:], "</tw-storydata>")
	if !closed {
		b.fail(b.data, "bad-twee", "the page ends in the middle of its story")
	}
	span := func(start, end int) diag.Span { return src.Span(at[1]+start, at[1]+end) }
	if m := scriptElement.FindStringSubmatchIndex(inside); m != nil {
		b.leaveOut(span(m[0], m[0]), "JavaScript", "Story JavaScript", inside[m[2]:m[3]])
	}
	for _, m := range passageElement.FindAllStringSubmatchIndex(inside, -1) {
		own := attributesOf(inside[m[2]:m[3]])
		p := &passage{Span: span(m[0], m[3]), name: strings.TrimSpace(own["name"]), tags: strings.Fields(own["tags"])}
		for _, l := range linesOf(span(m[4], m[5])) {
			p.lines = append(p.lines, line{l.Span, html.UnescapeString(l.text)})
		}
		if m[6] < 0 {
			b.fail(p.Span, "bad-twee", "the passage %q is cut short, or holds a < that is not written &lt;", p.name)
		}
		if own["pid"] == story["startnode"] && own["pid"] != "" {
			b.start = p.name
		}
		b.add(p)
	}
}

// maxSuggestions bounds the work of a story with very many faults.
const maxSuggestions = 100

// find returns the passage of a name, or else reports that there is none.
func (b *book) find(at diag.Span, name string) *passage {
	p := b.byName[name]
	if p != nil {
		return p
	}
	if b.fail(at, "unknown-passage", "there is no passage %q", name); len(b.faults) <= maxSuggestions {
		names := make([]string, len(b.passages))
		for i, other := range b.passages {
			names[i] = other.name
		}
		b.suggest(name, names)
	}
	return nil
}

// splitHeader returns the lines before a line of two hyphens, and those after it.
func (p *passage) splitHeader() (header, body []line) {
	i := slices.IndexFunc(p.lines, func(l line) bool { return strings.TrimSpace(l.text) == "--" })
	if i < 0 {
		return nil, p.lines
	}
	return slices.DeleteFunc(slices.Clone(p.lines[:i]), func(l line) bool { return isBlank(l.text) }), p.lines[i+1:]
}

// splitLink reads what stands between a link's brackets.
func splitLink(inside string) (label, target string) {
	if i := strings.LastIndex(inside, "->"); i >= 0 {
		label, target = inside[:i], inside[i+len("->"):]
	} else if before, after, ok := strings.Cut(inside, "<-"); ok {
		label, target = after, before
	} else if label, target, ok = strings.Cut(inside, "|"); !ok {
		target = label
	}
	return strings.TrimSpace(label), strings.TrimSpace(target)
}
