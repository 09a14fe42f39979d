package showpony

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/story"
)

const (
	resources = "resources/"
	// fallback is the language that a story is taken to be written in, if it has it.
	fallback = "en"
	// usualLength is the seconds that a script is said to last if its name gives none.
	usualLength = 10
)

// IsScript reports whether a file is a Showpony script, by its name.
func IsScript(file string) bool { return strings.EqualFold(path.Ext(file), ".vn") }

// line is one that is not blank, without /* comments */.
type line struct {
	text  string
	span  diag.Span
	index int // In the whole story.
}

func (l line) isComment() bool { return strings.HasPrefix(l.text, "//") }

// chapter is one file of a language's folder.
type chapter struct {
	file, title, name string // name is its label.
	seconds           float64
	lines             []line

	labels map[string]string // By the comments that can be gone to.
	kinds  map[string]kind   // Of its objects.
	next   *chapter
	units  []unit
}

// byLanguage sorts scripts by their top folders. Those in none are under "".
func byLanguage(paths []string) (folders map[string][]string, own string) {
	folders = map[string][]string{}
	for _, file := range paths {
		language, _, inside := strings.Cut(file, "/")
		if !inside {
			language = ""
		}
		if !isHidden(file) {
			if len(folders) == 0 || language == "" || strings.EqualFold(language, fallback) && own != "" {
				own = language
			}
			folders[language] = append(folders[language], file)
		}
	}
	return folders, own
}

func isHidden(file string) bool {
	return slices.ContainsFunc(strings.Split(file, "/"), func(name string) bool {
		return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~")
	})
}

func hasExtension(file, among string) bool {
	return slices.Contains(strings.Fields(among), strings.ToLower(path.Ext(file)))
}

func isSound(file string) bool { return hasExtension(file, ".mp3 .wav .ogg .oga .opus .flac .m4a") }
func isMovie(file string) bool { return hasExtension(file, ".webm .mp4 .ogv .mkv .mov") }
func isPage(file string) bool  { return hasExtension(file, ".html .htm") }

var (
	releaseDate = regexp.MustCompile(`\d{4}-\d\d-\d\d`)
	namedTitle  = regexp.MustCompile(`\{(.*)\}|\((.*)\)`)
	namedLength = regexp.MustCompile(`[ )}](\d{1,6}(?:\.\d+)?)s?$`)
	titleSigns  = strings.NewReplacer("[q]", "?", "[dq]", `"`, "[c]", ":", "[bs]", `\`, "[fs]", "/", "[b]", "|", "[a]", "*", "[gt]", ">", "[lt]", "<")
)

// readChapters reads what a language's folder has to play, in order.
func (c *compiler) readChapters(language string, paths []string) {
	for _, file := range c.files.Paths() {
		media := assets.IsPicture(file) || isSound(file) || isMovie(file) || isPage(file)
		if media && language != "" && strings.HasPrefix(file, language+"/") && !isHidden(file) {
			paths = append(slices.Clip(paths), file)
		}
	}
	parts := func(file string) []string { return strings.Split(norm.NFC.String(file), "/") }
	slices.SortFunc(paths, func(a, b string) int { return slices.Compare(parts(a), parts(b)) })
	today, index := time.Now().UTC().Format(time.DateOnly), 0
	for _, file := range paths {
		stem := norm.NFC.String(strings.TrimSuffix(strings.TrimPrefix(file, language+"/"), path.Ext(file)))
		ch := &chapter{file: file, name: labelName("chapter", strings.ToLower(stem)), seconds: usualLength, kinds: map[string]kind{}}
		var titles []string
		released := true
		for name := range strings.SplitSeq(stem, "/") {
			if m := namedTitle.FindStringSubmatch(name); m != nil {
				titles = append(titles, titleSigns.Replace(cmp.Or(m[1], m[2])))
			}
			released = released && releaseDate.FindString(namedTitle.ReplaceAllString(name, "")) <= today
		}
		if !released {
			continue
		}
		if m := namedLength.FindStringSubmatch(stem); m != nil {
			ch.seconds, _ = strconv.ParseFloat(m[1], 64) // The pattern admits only numbers.
		}
		if slices.ContainsFunc(c.chapters, func(other *chapter) bool { return other.name == ch.name }) {
			ch.name += "_" + strconv.Itoa(len(c.chapters))
		}
		if ch.title = strings.Join(titles, ": "); IsScript(file) {
			ch.lines = c.readLines(file)
		}
		for i := range ch.lines {
			ch.lines[i].index = index
			index++
		}
		if n := len(c.chapters); n > 0 {
			c.chapters[n-1].next = ch
		}
		c.chapters = append(c.chapters, ch)
	}
}

var notWord = regexp.MustCompile(`[^a-z0-9]+`)

// labelName returns a name that stays the same for as long as the words do.
func labelName(prefix, words string) string {
	name := strings.Trim(notWord.ReplaceAllString(strings.ToLower(words), "_"), "_")
	return fmt.Sprintf("%s_%s_%06x", prefix, name[:min(len(name), 32)], story.Hash(words)&0xFFFFFF)
}

func (c *compiler) read(file string) *diag.Source {
	source, fault := diag.Read(c.files, file)
	c.faults.Add(fault)
	return source
}

// comments returns the /* comments */ of a script or a style sheet.
func (c *compiler) comments(source *diag.Source) []diag.Span {
	var spans []diag.Span
	for at := 0; ; {
		start := strings.Index(source.Text[at:], "/*")
		if start < 0 {
			return spans
		}
		start += at
		size := strings.Index(source.Text[start+2:], "*/")
		if size < 0 {
			c.faults.Add(diag.Errorf(source.Span(start, start+2), "unclosed-comment", "this comment is never closed with */"))
			return append(spans, source.Span(start, len(source.Text)))
		}
		at = start + size + len("/**/")
		spans = append(spans, source.Span(start, at))
	}
}

func (c *compiler) readLines(file string) []line {
	source := c.read(file)
	if source == nil {
		return nil
	}
	var lines []line
	var text []byte
	comments, start := c.comments(source), -1
	spaced := map[string]int{} // By head, the latest line if it lost a space at its end.
	for at := 0; at <= len(source.Text); at++ {
		switch {
		case len(comments) > 0 && at == int(comments[0].Start):
			at, comments = int(comments[0].End)-1, comments[1:]
		case at == len(source.Text) || source.Text[at] == '\n' || source.Text[at] == '\r':
			if kept := strings.TrimRight(withoutReferences(norm.NFC.String(string(text))), " \t"); kept != "" {
				head, rest := split(kept)
				if i, ok := spaced[head]; ok && strings.HasPrefix(rest, "+") {
					lines[i].text += " " // It stands between the words that are joined.
				}
				if delete(spaced, head); endsInSpace.Match(text) {
					spaced[head] = len(lines)
				}
				lines = append(lines, line{text: kept, span: source.Span(start, at)})
			}
			text, start = text[:0], -1
		default:
			if text = append(text, source.Text[at]); start < 0 {
				start = at
			}
		}
	}
	if len(lines) == 0 {
		c.faults.Add(diag.Warningf(diag.File(file), "empty-script", "this script has no lines"))
	}
	return lines
}

// endsInSpace matches a line with a space after its last word or tag, and not after the > that goes on.
var endsInSpace = regexp.MustCompile(`(?:[^\s>\\]|<[^<>]*>) [ \t]*$`)

var separator = regexp.MustCompile(` *\t[ \t]*| {3,}`)

// split returns what comes before and after the first tabs.
func split(text string) (head, rest string) {
	if at := separator.FindStringIndex(text); at != nil {
		return text[:at[0]], text[at[1]:]
	}
	return text, ""
}

// operatorOf splits a head that ends in an operator. The operator is empty if it does not.
func operatorOf(head string) (name, operator string) {
	for _, operator := range []string{"==", "!=", "<=", ">=", "+=", "-=", "=", "!", "<", ">", "+", "-"} {
		if name, ok := strings.CutSuffix(head, operator); ok && name != "" {
			return name, operator
		}
	}
	return head, ""
}

func compares(operator string) bool { return operator == "==" || strings.ContainsAny(operator, "!<>") }

var escaped = regexp.MustCompile(`(?s)\\(.)`)

func unescaped(text string) string { return escaped.ReplaceAllString(text, "$1") }

// laterFeature matches a line that only the later dialect can have.
var laterFeature = regexp.MustCompile(`^engine\.(audio|character|textbox|event)\s|^\S+\.filepath\b|` +
	`^[^\s=]+\s+(\S*\.mp3$|/[^/])|^\S+\.class\s.*\b(background|cg|character|name|thoughts)\b|` +
	`^\S+(==|[<>!]=?)\s+[^/]*$|<animation\b|<span class=.?(shout|fade|sing|shake)`)

func (c *compiler) isLater() bool {
	later := false
	for _, file := range c.files.Paths() {
		file = strings.ToLower(file)
		if strings.HasPrefix(file, resources+"characters/") {
			return false
		}
		later = later || file == StyleSheet || strings.HasPrefix(file, resources+"images/") && strings.Count(file, "/") > 2
	}
	return later || slices.ContainsFunc(c.chapters, func(ch *chapter) bool {
		return slices.ContainsFunc(ch.lines, func(l line) bool { return !l.isComment() && laterFeature.MatchString(l.text) })
	})
}
