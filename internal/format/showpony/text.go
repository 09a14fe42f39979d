package showpony

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/novella-vn/novella/internal/format/emit"
	"github.com/novella-vn/novella/internal/story"
)

// baseTime is the seconds that a character takes.
const baseTime = 0.03

// passage is the HTML of a line, as text for a script.
type passage struct {
	text    string
	auto    bool   // It ends in >.
	timed   bool   // Some of it is typed out.
	align   string // Of the first block that has one.
	fields  []attributes
	buttons []attributes
}

type attributes map[string]string

func (a attributes) has(name string) bool {
	_, ok := a[name]
	return ok
}

func (a attributes) isButton() bool {
	return strings.EqualFold(a["type"], "button") || strings.EqualFold(a["type"], "submit")
}

func attributesOf(tag string) attributes {
	a := attributes{}
	for _, m := range htmlAttribute.FindAllStringSubmatch(tag, -1) {
		a[strings.ToLower(m[1])] = html.UnescapeString(unescaped(m[2] + m[3] + m[4]))
	}
	return a
}

var pageNoise = regexp.MustCompile(`(?s)<!--.*?-->|<![^>]*>|\s+|\\|::|^\+|&#?\w+;`)

// pageText returns a page of HTML as a line of text.
func pageText(page string) string {
	return pageNoise.ReplaceAllStringFunc(withoutReferences(page), func(noise string) string {
		if strings.HasPrefix(noise, "<") || strings.TrimSpace(noise) == "" {
			return " "
		}
		return `\` + strings.Join(strings.Split(html.UnescapeString(noise), ""), `\`)
	})
}

// element is an open tag.
type element struct {
	name     string
	tags     []string // Those of the text engine that stand for it.
	time     float64  // Of a character, as a multiple of the base time.
	constant bool
	block    bool
	hidden   bool
}

// typesetter turns HTML into text tags.
type typesetter struct {
	*compiler
	passage
	out    strings.Builder
	open   []element // The first stands for the line.
	pace   float64   // Of the {cps} tag that is open; 1 for none.
	mark   rune      // The last character, but for quotes and tildes.
	blank  bool      // The last character was a space, or none has come on this row.
	row    bool      // Something has been written on this row.
	newRow bool      // A block has ended or begun.
}

var (
	htmlTag       = regexp.MustCompile(`^<(/?)([A-Za-z][\w-]*)((?:\\.|[^>\\])*)>`)
	htmlAttribute = regexp.MustCompile(`([\w-]+)(?:\s*=\s*(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|((?:\\.|[^\s>])+)))?`)
	effects       = map[string]string{"shout": "shout", "fade": "fade", "sing": "wave", "shake": "shake"}
	simpleTags    = map[string]string{
		"em": "i", "i": "i", "cite": "i", "strong": "b", "b": "b", "u": "u", "ins": "u", "s": "s", "del": "s", "strike": "s",
		"small": "size=*0.83", "big": "size=*1.2", "h1": "size=*2", "h2": "size=*1.5", "h3": "size=*1.17",
	}
	blockTags = strings.Fields("div p center h1 h2 h3 li")
	plainTags = strings.Fields("span font animation speed a label ul ol html body head title style script")
)

// typeset reads the HTML of a line. One that is not typed has no timing in its text.
func (c *compiler) typeset(source string, typed, appends bool) passage {
	t := &typesetter{compiler: c, open: []element{{time: 1}}, pace: 1, blank: !appends, row: appends}
	for source != "" {
		r, size := utf8.DecodeRuneInString(source)
		switch {
		case r == '\\' && len(source) > 1:
			var next int
			r, next = utf8.DecodeRuneInString(source[1:])
			size += next
			t.character(r, typed)
		case r == referenceStart:
			name, _, _ := strings.Cut(source[size:], string(referenceEnd))
			size = min(size+len(name)+utf8.RuneLen(referenceEnd), len(source))
			t.write("["+variable(name)+"]", t.top().time, typed)
			t.mark = 0
		case strings.HasPrefix(source, "<!--"):
			end := strings.Index(source, "-->")
			if end < 0 {
				c.fail("unclosed-comment", "this comment is not closed with --> on its line")
				return t.passage
			}
			size = end + len("-->")
		case r == '<':
			m := htmlTag.FindStringSubmatch(source)
			if m == nil {
				c.fail("unclosed-tag", "this < begins a tag that has no name or no >; write \\< for the character itself")
				return t.passage
			}
			size = len(m[0])
			t.tag(m[1] != "", strings.ToLower(m[2]), m[3], typed)
		case source == ">":
			t.auto = true
		default:
			t.character(r, typed)
		}
		source = source[size:]
	}
	for len(t.open) > 1 {
		if name := t.top().name; name != "p" && name != "li" {
			c.warn("unclosed-tag", "<%s> is not closed, so it ends with this line", name)
		}
		t.pop()
	}
	t.setPace(1)
	t.passage.text = t.out.String()
	return t.passage
}

func (t *typesetter) top() *element { return &t.open[len(t.open)-1] }

func (t *typesetter) character(r rune, typed bool) {
	time := t.top().time
	if r != ' ' && r != '\t' {
		if t.write(emit.Escape(string(r)), time, typed); !strings.ContainsRune(`"'~`, r) {
			t.mark = r
		}
		return
	}
	if t.blank || t.newRow {
		return
	}
	if t.top().constant {
		t.mark = 0
	}
	if strings.ContainsRune(".!?:;-", t.mark) {
		time *= 20
	} else if t.mark == ',' {
		time *= 10
	}
	t.write(" ", time, typed)
	t.mark, t.blank = 0, true
}

func (t *typesetter) write(text string, time float64, typed bool) {
	if t.top().hidden {
		return
	}
	if t.newRow && t.row {
		t.out.WriteByte('\n')
	}
	if t.timed = t.timed || time > 0; typed {
		t.setPace(time)
	}
	t.out.WriteString(text)
	t.blank, t.row, t.newRow = false, true, false
}

func (t *typesetter) setPace(time float64) {
	if time == t.pace {
		return
	}
	if t.pace != 1 {
		t.out.WriteString("{/cps}")
	}
	if time == 0 {
		t.out.WriteString("{cps=*0}")
	} else if time != 1 {
		t.out.WriteString("{cps=*" + number(min(max(1/time, 0.0001), 1000)) + "}")
	}
	t.pace = time
}

func (t *typesetter) pop() {
	e := t.top()
	for _, tag := range slices.Backward(e.tags) {
		t.setPace(1)
		name, _, _ := strings.Cut(tag, "=")
		t.out.WriteString("{/" + name + "}")
	}
	t.newRow = t.newRow || e.block
	t.open = t.open[:len(t.open)-1]
}

func (t *typesetter) tag(closes bool, name, rest string, typed bool) {
	if closes {
		for i, e := range slices.Backward(t.open) {
			if e.name == name {
				for len(t.open) > i {
					t.pop()
				}
				return
			}
		}
		return // As in a browser.
	}
	a := attributesOf(rest)
	switch name {
	case "br", "hr":
		t.write("\n", t.pace, false)
		t.blank, t.row, t.mark = true, false, 0
	case "wbr":
		t.out.WriteString("\u200b")
	case "meta", "link":
	case "img":
		t.write("{image="+t.inlineImage(a)+"}", t.top().time, typed)
	case "input":
		t.input(a)
	default:
		t.push(name, a)
	}
}

func (t *typesetter) input(a attributes) {
	if a.isButton() {
		t.buttons = append(t.buttons, a)
		return
	}
	if kind := strings.ToLower(a["type"]); kind != "" && kind != "text" {
		t.warn("unsupported-html", "an input of the type %q is taken as a text field", kind)
	}
	t.fields = append(t.fields, a)
}

func (t *typesetter) push(name string, a attributes) {
	e := *t.top()
	e.name, e.tags, e.block = name, nil, slices.Contains(blockTags, name)
	e.hidden = e.hidden || name == "head" || name == "style" || name == "script"
	if tag := cmp.Or(simpleTags[name], effects[name]); tag != "" {
		e.tags = append(e.tags, tag)
	} else if !e.block && !slices.Contains(plainTags, name) {
		t.warn("unsupported-html", "<%s> is not supported, so only its text shows", name)
	}
	for class := range strings.FieldsSeq(a["class"]) {
		if tag := effects[class]; tag != "" {
			e.tags = append(e.tags, tag)
		}
	}
	switch name {
	case "speed":
		e.constant = a.has("constant")
		if seconds, _, ok := quantityOf(a["basetime"]); ok {
			e.time = max(seconds, 0) / baseTime
		} else if a["basetime"] == "default" {
			e.time = 1
		}
		if rate, _, ok := quantityOf(a["rate"]); ok {
			e.time = min(e.time*max(rate, 0), 1e6)
		}
	case "animation":
		if n, _, ok := quantityOf(a["offset"]); ok && n > 0 {
			e.tags = append(e.tags, "lag="+number(1/n))
		}
	case "a":
		if href := a["href"]; webAddress.MatchString(href) {
			e.tags = append(e.tags, "a="+emit.Escape(href))
		} else if href != "" {
			t.warn("unsupported-html", "only http, https and mailto links can be followed, so %q is plain text", href)
		}
	case "center":
		t.align = cmp.Or(t.align, alignments["center"])
	case "font":
		t.inlineStyle(&e, "color", cmp.Or(strings.ToLower(a["color"]), "inherit"))
	}
	eachDeclaration(a["style"], func(property, text string) { t.inlineStyle(&e, property, text) })
	for _, tag := range e.tags {
		t.setPace(1)
		t.out.WriteString("{" + tag + "}")
	}
	t.newRow = t.newRow || e.block
	t.open = append(t.open, e)
}

var webAddress = regexp.MustCompile(`^(?i:https?://|mailto:)[^{}\s]+$`)

func (t *typesetter) inlineStyle(e *element, property, text string) {
	color, isColor := colorOf(text)
	size, isLength := lengthOf(text)
	tag := ""
	switch {
	case text == "inherit":
	case property == "color" && isColor:
		tag = "color=" + color
	case property == "font-size" && isLength && size.px > 0:
		tag = fmt.Sprintf("size=%.0f", min(max(size.px, 1), stageHeight))
	case property == "font-size" && isLength:
		tag = "size=*" + number(max(size.em+size.percent/100, 0.01))
	case property == "font-weight" && isBold(text):
		tag = "b"
	case property == "font-style" && text == "italic":
		tag = "i"
	case property == "text-decoration" && text == "underline":
		tag = "u"
	case property == "text-align" && alignments[text] != "":
		t.align = cmp.Or(t.align, alignments[text])
	case property == "display" && (text == "block" || text == "none" || strings.HasPrefix(text, "inline")):
		e.block, e.hidden = text == "block", e.hidden || text == "none"
	default:
		t.unsupportedCSS(property, text)
	}
	if tag != "" {
		e.tags = append(e.tags, tag)
	}
}

// inlineImage returns the name of the picture of an <img>.
func (t *typesetter) inlineImage(a attributes) string {
	file := strings.Map(func(r rune) rune {
		if strings.ContainsRune("{}[]%", r) {
			return -1
		}
		return r
	}, a["src"])
	if i := strings.LastIndex(file, resources); i >= 0 {
		file = file[i:]
	}
	t.expect(file)
	const em = 1.5 * rem // The box's own is not known until play.
	width, limit := 0.0, float64(stageWidth)
	eachDeclaration("width:"+cmp.Or(a["width"], "0")+"px;"+a["style"], func(property, text string) {
		l, ok := lengthOf(text)
		switch px := l.px + l.em*em + l.percent*stageWidth/100; {
		case ok && property == "width":
			width = px
		case ok && property == "max-width":
			limit = px
		default:
			t.unsupportedCSS(property, text)
		}
	})
	if width = min(width, limit); width < 1 || t.lookUp != nil { // Nothing can be defined in play.
		return file
	}
	source := fmt.Sprintf(`Transform(%s, xysize=(%.0f, %d), fit="contain")`, emit.Literal(file), width, stageHeight)
	name := fmt.Sprintf("vn_picture_%08x", story.Hash(source))
	t.images[name] = source
	return name
}
