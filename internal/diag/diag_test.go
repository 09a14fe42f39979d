package diag_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/novella-vn/novella/internal/diag"
)

// spanOf returns the span of the first word in a text.
func spanOf(text, word string) diag.Span {
	start := strings.Index(text, word)
	return diag.NewSource("a.novella", text).Span(start, start+len(word))
}

func TestPosition(t *testing.T) {
	for text, want := range map[string]string{
		"X": "1:1", "a\n bX": "2:3", "a\r\n\r\nX": "3:1", "a\rX": "2:1", "né日X": "1:4",
	} {
		if got := spanOf(text, "X").Position().String(); got != "a.novella:"+want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestReport(t *testing.T) {
	long := strings.Repeat("a", 500)
	for _, c := range []struct {
		d    *diag.Diagnostic
		want string
	}{
		{diag.Errorf(spanOf("one\r\n\t日e\u0301 X\x1b[2J\r\n", "X"), "c", "bad"), "a.novella:2:6: error: bad\n    \t日e\u0301 X\uFFFD[2J\n    \t    ^\n"},
		{diag.Warningf(diag.File("b"), "c", "odd").Note(spanOf("X", "X"), "see"), "b: warning: odd\na.novella:1:1: note: see\n    X\n    ^\n"},
		{diag.Errorf(diag.Span{}, "c", "lost"), "error: lost\n"},
		{
			diag.Errorf(spanOf(long+"X"+long, "X"), "c", "far"),
			"a.novella:1:501: error: far\n    …" + long[:100] + "X" + long[:99] + "…\n    " + strings.Repeat(" ", 101) + "^\n",
		},
	} {
		if got := c.d.Report(); got != c.want {
			t.Errorf("got\n%q, want\n%q", got, c.want)
		}
	}
}

func TestClosest(t *testing.T) {
	known := []string{"Dissolve", "dissolve", "harbour", "cat", "car", "go"}
	for word, want := range map[string]string{
		"disolve": "dissolve", "Disolve": "Dissolve", "harbuor": "harbour", "HARBOUR": "harbour",
		"cab": "car", "no": "", "lantern": "", "": "",
	} {
		if got := diag.Closest(word, known); got != want {
			t.Errorf("Closest(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestSuggestMakesAFix(t *testing.T) {
	d := diag.Errorf(spanOf("  jump harbor", "jump harbor"), "c", "no label").Suggest("harbor", []string{"harbour"})
	if d.Message != `no label; did you mean "harbour"?` || d.Fix.Span.Content() != "harbor" || d.Fix.Text != "harbour" {
		t.Errorf("got %q with the fix %+v", d.Message, d.Fix)
	}
}

func TestList(t *testing.T) {
	var l diag.List
	l.Add(nil)
	l.Add(diag.Warningf(diag.File("b"), "c", "third"))
	if l.HasErrors() {
		t.Error("a warning counts as an error")
	}
	l.Add(diag.Errorf(spanOf("X Y", "Y"), "c", "second"))
	l.Add(diag.Errorf(spanOf("X Y", "X"), "c", "first"))
	l.Sort()
	if got := l.Error(); got != "a.novella:1:1: first\na.novella:1:3: second\nb: third" || len(l.Errors()) != 2 {
		t.Errorf("got %q", got)
	}
}

func TestDecode(t *testing.T) {
	for data, want := range map[string]string{
		"é\r\n":                  "é\r\n",
		"\xEF\xBB\xBFé":          "é",
		"\xFF\xFE\xE9\x00\n\x00": "é\n",
		"\xFE\xFF\x00\xE9":       "é",
		"a\x00b\x00":             "a: this is a binary file, or UTF-16 without",
		"a\ncaf\xE9":             "a:2:4: the byte 0xE9 is not UTF-8",
	} {
		if src, fault := diag.Decode("a", []byte(data)); fault == nil && src.Text != want {
			t.Errorf("%q: got %q, want %q", data, src.Text, want)
		} else if fault != nil && !strings.HasPrefix(fault.Error(), want) {
			t.Errorf("%q: got %q, want %q", data, fault, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("a\r\n\xE9"))
	f.Add([]byte("\xFF\xFE\x00\xD8a"))
	f.Fuzz(func(t *testing.T, data []byte) {
		src, fault := diag.Decode("a", data)
		if fault != nil && !utf8.ValidString(fault.Report()) || fault == nil && !utf8.ValidString(src.Text) {
			t.Errorf("%q gave text that is not UTF-8", data)
		}
	})
}

// pipe is one file that, like a pipe, claims to be empty.
type pipe struct{ *strings.Reader }

func (p pipe) Open(string) (fs.File, error) { return p, nil }
func (pipe) Close() error                   { return nil }
func (pipe) Stat() (fs.FileInfo, error)     { return fstest.MapFS{"pipe": {}}.Stat("pipe") }

func TestAFileOfUnknownSizeIsNeverCutShort(t *testing.T) {
	const text = "0123456789"
	if data, err := diag.ReadAtMost(pipe{strings.NewReader(text)}, "pipe", 10); err != nil || string(data) != text {
		t.Errorf("at the limit, got %q and %v", data, err)
	}
	if data, err := diag.ReadAtMost(pipe{strings.NewReader(text)}, "pipe", 5); err == nil || !strings.Contains(err.Error(), "too large") {
		t.Errorf("past the limit, got %q and %v", data, err)
	}
}
