package bmfont_test

import (
	"encoding/binary"
	"image"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/bmfont"
)

const asText = `info face="Tide Table" size=-16 bold=0 charset="" unicode=1 padding=0,0,0,0
common lineHeight=19 base=15 scaleW=64 scaleH=64 pages=2 packed=1 alphaChnl=0 redChnl=2 greenChnl=0 blueChnl=0
page id=0 file="tide 0.png"
page id=1 file="é.png"
chars count=3
char id=-1 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 page=0 chnl=15
char id=65   x=1 y=2 width=9 height=12 xoffset=-1 yoffset=3 xadvance=10 page=0 chnl=15
char id=8220 x=3 y=4 width=5 height=6 xoffset=0 yoffset=-2 xadvance=7 page=1 chnl=4
kerning first=65 second=8220 amount=-2
`

var want = &bmfont.Font{
	Size: 16, LineHeight: 19, Base: 15, Pages: []string{"Fonts/Tide 0.PNG", "Fonts/e\u0301.png"}, Outlined: [4]bool{true},
	Glyphs: map[rune]bmfont.Glyph{
		'A': {Rect: image.Rect(1, 2, 10, 14), X: -1, Y: 3, Advance: 10, Channel: bmfont.AllChannels},
		'“': {Rect: image.Rect(3, 4, 8, 10), Y: -2, Advance: 7, Page: 1},
	},
	Kernings: map[[2]rune]float64{{'A', '“'}: -2},
}

func asXML() string {
	text := regexp.MustCompile(`=([^" \n]+)`).ReplaceAllString(asText, `="$1"`)
	return "<?xml version=\"1.0\" encoding=\"utf-16\"?>\n<font>\n" + regexp.MustCompile(`(?m)^.+$`).ReplaceAllString(text, "<$0/>") + "</font>"
}

func asBinary() string {
	data := []byte("BMF\x03")
	block := func(kind byte, fields ...any) {
		var content []byte
		for _, field := range fields {
			content, _ = binary.Append(content, binary.LittleEndian, field)
		}
		data = append(binary.LittleEndian.AppendUint32(append(data, kind), uint32(len(content))), content...)
	}
	block(1, int16(-16), []byte{0xc0, 0}, uint16(100), make([]byte, 8), []byte("Tide Table\x00"))
	block(2, []uint16{19, 15, 64, 64, 2}, []byte{1, 0, 2, 0, 0})
	block(3, []byte("tide 0.png\x00é.png\x00"))
	block(4, int32(65), []int16{1, 2, 9, 12, -1, 3, 10}, []byte{0, 15}, int32(8220), []int16{3, 4, 5, 6, 0, -2, 7}, []byte{1, 4})
	block(5, []int32{65, 8220}, int16(-2))
	return string(data)
}

func read(t testing.TB, content string) (*bmfont.Font, *diag.Diagnostic) {
	files := assets.New()
	err := files.Add(assets.Memory(map[string][]byte{"Fonts/tide.fnt": []byte(content), want.Pages[0]: nil, want.Pages[1]: nil}))
	if err != nil {
		t.Fatal(err)
	}
	return bmfont.Read(files, "fonts/tide.fnt")
}

func wide(text string) string {
	data, _ := binary.Append([]byte{0xff, 0xfe}, binary.LittleEndian, utf16.Encode([]rune(text)))
	return string(data)
}

func TestEveryFormGivesTheSameFont(t *testing.T) {
	changed := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(asText) }
	for name, content := range map[string]string{
		"text": asText, "XML": asXML(), "binary": asBinary(), "UTF-16": wide(asText), "XML in UTF-16": wide(asXML()),
		"a mark and CRLF":     "\uFEFF" + changed("\n", " \r\n"),
		"CR":                  changed("\n", "\r"),
		"tabs":                changed(" x", "\tx", "char ", "\tchar\t"),
		"letters":             changed("id=65 ", `id=65 letter=""" `, "id=8220 ", `id=8220 letter=" " `),
		"Hiero's":             changed("unicode=1", "unicode=0", "chnl=15", "chnl=0"),
		"decimals":            changed("width=9", "width=9.0"),
		"ANSI":                changed(`charset="" unicode=1`, `charset="ANSI" unicode=0`, "8220", "147"),
		"a page's whole path": changed(`"tide 0`, `"C:\Users\A B\tide 0`),
	} {
		got, fault := read(t, content)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %v\n%s", name, fault, diff)
		}
	}
}

func TestFaultsHaveTheirPlace(t *testing.T) {
	for content, message := range map[string]string{
		strings.Replace(asText, "é.png", "gone.png", 1):         `tide.fnt:4:1: there is no file "gone.png" for page 1`,
		strings.Replace(asText, "width=9", "width=9,5", 1):      `tide.fnt:7:1: width must be a number, and not "9,5"`,
		strings.Replace(asText, "width=9", "width=99999", 1):    "from 0 to 1024 pixels",
		strings.Replace(asText, " xadvance=10", "", 1):          "this char has no xadvance",
		strings.Replace(asText, "page=1", "page=7", 1):          "tide.fnt:8:1: the character 8220 is on page 7",
		strings.Replace(asText, "page id=1", "page id=9999", 1): "a page's id",
		strings.Replace(asText, "common", "", 1):                "needs a `common` line",
		strings.Replace(asText, `"" unicode=1`, "RUSSIAN", 1):   "export it again as Unicode",
		strings.Split(asText, "chars ")[0]:                      "no characters",
		asXML()[:300]:                                           "not well-formed XML",
		asBinary()[:80]:                                         "cut short",
		"BMF\x02":                                               "only version 3",
		"":                                                      "not a font in the BMFont format",
	} {
		if _, fault := read(t, content); fault == nil || !strings.Contains(fault.Error(), message) {
			t.Errorf("got %v, want %q", fault, message)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(asText)
	f.Add(asXML())
	f.Add(asBinary())
	f.Fuzz(func(t *testing.T, content string) {
		font, fault := read(t, content)
		if fault != nil {
			_ = fault.Report()
			return
		}
		for r, g := range font.Glyphs {
			if font.Pages[g.Page] == "" || !(font.Size > 0) {
				t.Fatalf("%q is %+v, at size %v", r, g, font.Size)
			}
		}
	})
}
