package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// fixtures names the files that hold the same four quarters.
func fixtures(t testing.TB) (names []string) {
	for _, extension := range strings.Fields("png jpg webp bmp gif tga qoi svg") {
		paths, _ := filepath.Glob("testdata/*." + extension)
		if len(paths) == 0 {
			t.Fatalf("there is no %s fixture", extension)
		}
		for _, path := range paths {
			names = append(names, filepath.Base(path))
		}
	}
	return names
}

func quarters(translucent bool) map[image.Point]color.RGBA {
	blue := color.RGBA{40, 80, 200, 255}
	if translucent {
		blue = color.RGBA{20, 40, 100, 128}
	}
	return map[image.Point]color.RGBA{{4, 4}: {200, 40, 40, 255}, {32, 0}: {0, 0, 0, 255}, {0, 30}: {255, 255, 255, 255}, {28, 26}: blue}
}

func near(a, b color.RGBA, margin uint8) bool {
	within := func(a, b uint8) bool { return max(a, b)-min(a, b) <= margin }
	return within(a.R, b.R) && within(a.G, b.G) && within(a.B, b.B) && a.A == b.A
}

// load reads data under a name that says nothing of its format.
func load(data []byte) (raster *Raster, warnings []string) {
	c := NewCache(fstest.MapFS{"art/quay.ogg": {Data: data}}, 1<<20, func(message string) { warnings = append(warnings, message) })
	raster = c.Get("art/quay.ogg").Wait(1)
	c.Get("art/quay.ogg").Wait(1)
	return raster, warnings
}

func wantRefusal(t *testing.T, data []byte, reason string) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	raster, warnings := load(data)
	runtime.ReadMemStats(&after)
	if raster != nil || len(warnings) != 1 || !strings.Contains(warnings[0], "art/quay.ogg") || !strings.Contains(warnings[0], reason) {
		t.Errorf("%d bytes gave the warnings %q, want one with %q", len(data), warnings, reason)
	}
	if n := after.TotalAlloc - before.TotalAlloc; n > 1<<20 {
		t.Errorf("%d bytes were allocated", n)
	}
}

func TestEveryFormat(t *testing.T) {
	for _, name := range fixtures(t) {
		t.Run(name, func(t *testing.T) {
			raster, warnings := load(fixture(t, name))
			translucent := strings.HasPrefix(name, "clear")
			if raster == nil || len(warnings) > 0 || raster.Width != 33 || raster.Height != 31 || raster.Opaque == translucent {
				t.Fatalf("got %+v with the warnings %q", raster, warnings)
			}
			var margin uint8
			if strings.HasSuffix(name, ".jpg") || strings.Contains(name, "lossy") || name == "15-bit.tga" {
				margin = 7
			}
			for at, want := range quarters(translucent) {
				if got := raster.Pixels.RGBAAt(at.X, at.Y); !near(got, want, margin) {
					t.Errorf("at %v: %v, want %v", at, got, want)
				}
			}
		})
	}
}

func TestSVGAsEditorsSaveIt(t *testing.T) {
	plain := fixture(t, "clear.svg")
	want, _ := load(plain)
	declare := func(name string) []byte { return bytes.Replace(plain, []byte("UTF-8"), []byte(name), 1) }
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(declare("UTF-16"))
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(plain)
	declared, _ := charmap.Windows1252.NewEncoder().Bytes(declare("windows-1252"))
	undeclared, _ := charmap.Windows1252.NewEncoder().Bytes(plain)
	for name, data := range map[string][]byte{
		"BOM": append([]byte("\ufeff"), plain...), "CRLF": bytes.ReplaceAll(plain, []byte("\n"), []byte("\r\n")),
		"UTF-16LE": little, "UTF-16BE": big, "Windows-1252": declared, "undeclared Windows-1252": undeclared,
	} {
		if got, warnings := load(data); got == nil || !bytes.Equal(got.Pixels.Pix, want.Pixels.Pix) {
			t.Errorf("%s gives another picture, with the warnings %q", name, warnings)
		}
	}
}

func TestTGALayouts(t *testing.T) {
	tga := func(h tgaHeader, pixels string) []byte {
		h.Width, h.Height = 2, 2
		data, _ := binary.Append(nil, binary.LittleEndian, h)
		return append(append(data, make([]byte, h.IDLength)...), pixels...)
	}
	want := []byte("\x01\x01\x01\xff\x02\x02\x02\xff\x03\x03\x03\xff\x04\x04\x04\xff")
	for name, data := range map[string][]byte{
		"from the bottom":        tga(tgaHeader{Kind: tgaGrey, Depth: 8}, "\x03\x04\x01\x02"),
		"from the top right":     tga(tgaHeader{Kind: tgaGrey, Depth: 8, Flags: tgaTopToBottom | tgaRightToLeft}, "\x02\x01\x04\x03"),
		"starting like XML":      tga(tgaHeader{IDLength: '<', Kind: tgaGrey, Depth: 16}, "\x03\xff\x04\xff\x01\xff\x02\xff"),
		"padded to four bytes":   tga(tgaHeader{Kind: tgaTrueColor, Depth: 32}, "\x03\x03\x03\x00\x04\x04\x04\x00\x01\x01\x01\x00\x02\x02\x02\x00"),
		"a packet over two rows": tga(tgaHeader{Kind: tgaGrey | tgaCompressed, Depth: 8}, "\x02\x03\x04\x01\xff\x02"),
	} {
		if got, err := Decode(data); err != nil || !bytes.Equal(got.Pix, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestUnusableFilesSayWhy(t *testing.T) {
	for reason, data := range map[string][]byte{
		"the file is empty":          nil,
		"it is not a PNG":            []byte("label start:\n    return\n"),
		"its first tag is not <svg>": []byte("<!DOCTYPE html><html>Not found</html>"),
		"AVIF is not supported":      []byte("\x00\x00\x00\x1cftypavif"),
		"animation is not supported": fixture(t, "unsupported/animated.webp"),
		"16-bit":                     fixture(t, "unsupported/16-bit.bmp"),
	} {
		wantRefusal(t, data, reason)
	}
}

func TestTruncatedFiles(t *testing.T) {
	for _, name := range fixtures(t) {
		t.Run(name, func(t *testing.T) {
			data := fixture(t, name)
			if name == "animated.gif" {
				data = data[:len(data)/2] // Only the first frame is read.
			}
			for _, length := range []int{1, 12, 20, len(data) / 2, len(data) * 3 / 4} {
				wantRefusal(t, data[:length], "")
			}
		})
	}
}

// claiming returns a small file of each format whose header gives another size.
func claiming(t *testing.T, w, h int) map[string][]byte {
	le, be := binary.LittleEndian, binary.BigEndian
	patch := func(name string, at int, order binary.ByteOrder, size any) []byte {
		data := fixture(t, name)
		if _, err := binary.Encode(data[at:], order, size); err != nil {
			t.Fatal(err)
		}
		return data
	}
	short, long := []uint16{uint16(w), uint16(h)}, []uint32{uint32(w), uint32(h)}
	png := patch("clear.png", 16, be, long)
	be.PutUint32(png[29:], crc32.ChecksumIEEE(png[12:29]))
	frame := bytes.Index(fixture(t, "baseline.jpg"), []byte("\xff\xc0"))
	return map[string][]byte{
		"PNG":  png,
		"JPEG": patch("baseline.jpg", frame+5, be, []uint16{uint16(h), uint16(w)}),
		"WebP": patch("clear-lossy.webp", 24, le, []uint8{uint8(w - 1), uint8((w - 1) >> 8), 0, uint8(h - 1), uint8((h - 1) >> 8), 0}),
		"GIF":  patch("animated.gif", 6, le, short),
		"BMP":  patch("solid.bmp", 18, le, long),
		"TGA":  patch("clear-runs.tga", 12, le, short),
		"QOI":  patch("clear.qoi", 4, be, long),
	}
}

func TestHugePicturesAreRefusedWithoutAllocating(t *testing.T) {
	for _, c := range []struct {
		w, h   int
		reason string
	}{
		{MaxSide + 1, 31, "16385 by 31 pixels, and the most is 16384"},
		{33, 65535, "33 by 65535 pixels, and the most is 16384"},
		{8192, 8192, "too few for 8192 by 8192 pixels"},
		{8192, 8193, "the most is 64 megapixels"},
	} {
		for name, data := range claiming(t, c.w, c.h) {
			t.Run(name, func(t *testing.T) { wantRefusal(t, data, c.reason) })
		}
	}
	wantRefusal(t, []byte(`<svg width="1e30" height="9"/>`), "the most is 16384")
}

func TestLongestSideIsShown(t *testing.T) {
	if raster, warnings := load(filled(t, MaxSide, 1)); raster == nil || raster.Width != MaxSide {
		t.Errorf("got the warnings %q", warnings)
	}
}

func TestDropped(t *testing.T) {
	files := fstest.MapFS{"sign": {Data: []byte(`<svg><text>Inn</text></svg>`)}, "photo": {Data: fixture(t, "solid.png")}}
	for name, want := range map[string][]string{"sign": {"text"}, "photo": nil} {
		if got, err := Dropped(files, name); !slices.Equal(got, want) || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

// checkDecode wants any data to give an error, or pixels of the size that its header promised.
func checkDecode(t *testing.T, data []byte) {
	_, h, err := decodeHeader(bytes.NewReader(data))
	if err != nil || h.width*h.height > 1<<18 {
		return // Large pictures only slow the search.
	}
	pixels, err := Decode(data)
	if err != nil {
		if strings.Contains(err.Error(), "runtime error") {
			t.Fatalf("a decoder panicked: %v", err)
		}
		return
	}
	if raster := newRaster(pixels, 1); raster.Width != h.width || raster.Height != h.height {
		t.Fatalf("the header says %+v, and the pixels are %v", h, pixels.Rect)
	}
}

func TestCorruptFiles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range fixtures(t) {
		whole := fixture(t, name)
		for range 100 {
			data := slices.Clone(whole)
			data[random.IntN(min(len(data), 400))] = byte(random.Uint32())
			checkDecode(t, data)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, name := range fixtures(f) {
		f.Add(fixture(f, name))
	}
	f.Fuzz(checkDecode)
}
