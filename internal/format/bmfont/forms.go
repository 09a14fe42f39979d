package bmfont

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/novella-vn/novella/internal/diag"
)

// number returns a field, or 0 if there is none.
func (r *reader) number(rec record, field string) float64 {
	const largest = 1 << 24
	text, ok := rec.fields[field]
	if !ok {
		return 0
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !(math.Abs(n) < largest) {
		r.fail(rec.span, "%s must be a number, and not %.40q", field, text)
		return 0
	}
	return n
}

func (r *reader) required(rec record, field string) float64 {
	if _, ok := rec.fields[field]; !ok {
		r.fail(rec.span, "this %s has no %s", rec.tag, field)
	}
	return r.number(rec, field)
}

// readText reads lines such as `page id=0 file="a b.png"`.
func readText(src *diag.Source, add func(record) bool) {
	fields := map[string]string{}
	for start := 0; start < len(src.Text); {
		length := strings.IndexAny(src.Text[start:], "\r\n")
		if length < 0 {
			length = len(src.Text) - start
		}
		clear(fields)
		tag, rest := cutWord(src.Text[start : start+length])
		for rest != "" {
			var name, value string
			name, rest, _ = strings.Cut(rest, "=")
			value, rest = cutValue(rest)
			fields[strings.TrimSpace(name)] = value
		}
		if !add(record{tag, fields, src.Span(start, start+length)}) {
			return
		}
		start += length + 1
	}
}

func cutWord(text string) (word, rest string) {
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], text[end:]
	}
	return text, ""
}

// cutValue ends a quoted value only before a space, since tools write letter=""".
func cutValue(text string) (value, rest string) {
	quoted, ok := strings.CutPrefix(strings.TrimLeft(text, " \t"), `"`)
	if !ok {
		return cutWord(text)
	}
	for i := range len(quoted) {
		if quoted[i] == '"' && (i+1 == len(quoted) || quoted[i+1] == ' ' || quoted[i+1] == '\t') {
			return quoted[:i], quoted[i+1:]
		}
	}
	return quoted, ""
}

func readXML(src *diag.Source, add func(record) bool) *diag.Diagnostic {
	d := xml.NewDecoder(strings.NewReader(src.Text))
	d.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	d.Strict = false // Tools write letter="&".
	fields := map[string]string{}
	for {
		start := int(d.InputOffset())
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return diag.Errorf(src.Span(start, start), code, "this is not well-formed XML: %s", syntax.Msg)
		} else if err != nil {
			return diag.Errorf(src.Span(start, start), code, "%v", err)
		}
		if element, ok := token.(xml.StartElement); ok {
			clear(fields)
			for _, a := range element.Attr {
				fields[a.Name.Local] = a.Value
			}
			if !add(record{element.Name.Local, fields, src.Span(start, int(d.InputOffset()))}) {
				return nil
			}
		}
	}
}

// A column is a number of the binary form. Its width is in bytes, and negative if it has a sign.
type column struct {
	name  string
	width int
}

// blocks describes the binary form's blocks of numbers, by their types.
var blocks = map[byte]struct {
	tag     string
	repeats bool
	columns []column
}{
	1: {"info", false, []column{{"size", -2}, {"bits", 1}, {"charset", 1}}},
	2: {"common", false, []column{
		{"lineHeight", 2}, {"base", 2}, {"scaleW", 2}, {"scaleH", 2}, {"pages", 2}, {"bits", 1},
		{"alphaChnl", 1}, {"redChnl", 1}, {"greenChnl", 1}, {"blueChnl", 1},
	}},
	4: {"char", true, []column{
		{"id", -4}, {"x", 2}, {"y", 2}, {"width", 2}, {"height", 2},
		{"xoffset", -2}, {"yoffset", -2}, {"xadvance", -2}, {"page", 1}, {"chnl", 1},
	}},
	5: {"kerning", true, []column{{"first", -4}, {"second", -4}, {"amount", -2}}},
}

var errCutShort = errors.New("it is damaged or cut short")

func readBinary(data []byte, at diag.Span, add func(record) bool) error {
	const version, pagesBlock, headerLength = 3, 3, 5
	if len(data) < 4 || data[3] != version {
		return fmt.Errorf("only version %d of the binary form is read; export it again, or as text", version)
	}
	for data = data[4:]; len(data) > 0; {
		if len(data) < headerLength || uint64(binary.LittleEndian.Uint32(data[1:])) > uint64(len(data)-headerLength) {
			return errCutShort
		}
		kind, content := data[0], data[headerLength:][:binary.LittleEndian.Uint32(data[1:])]
		data = data[headerLength+len(content):]
		for id := 0; kind == pagesBlock && len(content) > 0; id++ {
			var file []byte
			file, content, _ = bytes.Cut(content, []byte{0})
			if !add(record{"page", map[string]string{"id": strconv.Itoa(id), "file": string(file)}, at}) {
				return nil
			}
		}
		block, more := blocks[kind]
		for fields := map[string]string{}; more && len(content) > 0; more = block.repeats {
			for _, c := range block.columns {
				if len(content) < max(c.width, -c.width) {
					return errCutShort
				}
				fields[c.name], content = c.cut(content)
			}
			nameCharset(fields)
			if !add(record{block.tag, fields, at}) {
				return nil
			}
		}
	}
	return nil
}

func (c column) cut(data []byte) (number string, rest []byte) {
	var word [8]byte
	width := copy(word[:], data[:max(c.width, -c.width)])
	n := int64(binary.LittleEndian.Uint64(word[:]))
	if unused := 64 - 8*width; c.width < 0 {
		n = n << unused >> unused
	}
	return strconv.FormatInt(n, 10), data[width:]
}

// nameCharset gives the fields of an info block as the text form has them.
func nameCharset(fields map[string]string) {
	const isUnicode = 0x42 // The second bit, which tools count from either end.
	charset, ok := fields["charset"]
	if !ok {
		return
	}
	if bits, _ := strconv.Atoi(fields["bits"]); bits&isUnicode != 0 {
		fields["unicode"] = "1"
	}
	if fields["charset"] = "OEM"; charset == "0" || charset == "1" {
		fields["charset"] = "ANSI"
	}
}
