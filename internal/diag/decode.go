package diag

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on one text file.
const (
	MaxBytes = 128 << 20
	maxLines = 2_000_000
)

// Read reads and decodes a text file. One that is too large is refused unread.
func Read(files fs.FS, name string) (*Source, *Diagnostic) {
	data, err := ReadAtMost(files, name, MaxBytes)
	if errors.Is(err, errTooLarge) {
		return nil, tooLarge(name)
	} else if err != nil {
		return nil, Errorf(File(name), "unreadable", "the file cannot be read: %v", err)
	}
	return Decode(name, data)
}

var errTooLarge = errors.New("the file is too large")

// ReadAtMost is [fs.ReadFile], but refuses a file of more than limit bytes:
// unread, if its size is known.
func ReadAtMost(files fs.FS, name string, limit int64) ([]byte, error) {
	f, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	oversize := &fs.PathError{Op: "read", Path: name, Err: fmt.Errorf("%w; the limit is %d MB", errTooLarge, limit>>20)}
	info, err := f.Stat()
	if err != nil {
		return nil, err
	} else if info.Size() > limit {
		return nil, oversize
	}
	data := bytes.NewBuffer(make([]byte, 0, max(info.Size(), 0)+bytes.MinRead))
	n, err := data.ReadFrom(io.LimitReader(f, limit+1))
	if n > limit { // A pipe has no size to go by, and a file may have grown.
		return nil, oversize
	}
	return data.Bytes(), err
}

func tooLarge(name string) *Diagnostic {
	return Errorf(File(name), "too-large", "a text file may have at most %d MB and %d lines; split it", MaxBytes>>20, maxLines)
}

// Decode reads a text file saved as UTF-8, or as UTF-16 with a byte-order
// mark. The mark is dropped; line ends stay as they are.
func Decode(name string, data []byte) (*Source, *Diagnostic) {
	if len(data) > MaxBytes || len(data) > maxLines && max(bytes.Count(data, []byte{'\n'}), bytes.Count(data, []byte{'\r'})) > maxLines {
		return nil, tooLarge(name)
	}
	if bytes.HasPrefix(data, []byte{0xFF, 0xFE}) || bytes.HasPrefix(data, []byte{0xFE, 0xFF}) {
		decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
		if err != nil {
			return nil, Errorf(File(name), "encoding", "the file is not valid UTF-16: %v", err)
		}
		data = decoded
	}
	src := NewSource(name, strings.TrimPrefix(string(data), "\uFEFF"))
	if strings.IndexByte(src.Text, 0) >= 0 {
		return nil, Errorf(File(name), "encoding",
			"this is a binary file, or UTF-16 without a byte-order mark; a script is text saved as UTF-8")
	}
	if !utf8.ValidString(src.Text) {
		at := firstInvalid(src.Text)
		return nil, Errorf(src.Span(at, at+1), "encoding",
			"the byte 0x%02X is not UTF-8: the file is binary or in a legacy encoding such as Windows-1252 or Shift JIS; save it as UTF-8",
			src.Text[at])
	}
	return src, nil
}

// EncodeLike returns text in the encoding of a file that [Decode] has read, with its mark if it had one.
func EncodeLike(file []byte, text string) []byte {
	for mark, encoding := range map[string]encoding.Encoding{
		"\xFF\xFE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"\xFE\xFF": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"\uFEFF":   unicode.UTF8BOM,
	} {
		if bytes.HasPrefix(file, []byte(mark)) {
			data, _ := encoding.NewEncoder().Bytes([]byte(text)) // These hold every character.
			return data
		}
	}
	return []byte(text)
}

func firstInvalid(s string) int {
	for i, r := range s {
		if r == utf8.RuneError && !strings.HasPrefix(s[i:], string(utf8.RuneError)) {
			return i
		}
	}
	return len(s)
}
