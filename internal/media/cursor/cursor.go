// Package cursor reads a media file through a buffer while keeping its place,
// so that demuxers can peek, skip and seek cheaply. It never allocates more
// than the file holds, whatever a length field claims.
package cursor

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
)

// MaxPeek is the most that [Cursor.Peek] can return.
const MaxPeek = 64 << 10

// ErrTruncated is the error for a file that ends in the middle of something.
var ErrTruncated = errors.New("the file is cut short")

// Cursor is an open file and a place in it.
type Cursor struct {
	file         fs.File
	seeker       io.Seeker
	buffer       *bufio.Reader
	offset, size int64
}

// Open opens a file, which must be able to seek. Its errors do not repeat the name.
func Open(files fs.FS, name string) (*Cursor, error) {
	file, err := files.Open(name)
	if err != nil {
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathError.Err
		}
		return nil, err
	}
	info, err := file.Stat()
	seeker, canSeek := file.(io.Seeker)
	if err == nil && !canSeek {
		err = errors.New("the file cannot seek")
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return &Cursor{file: file, seeker: seeker, buffer: bufio.NewReaderSize(file, MaxPeek), size: info.Size()}, nil
}

// Close closes the file.
func (c *Cursor) Close() error { return c.file.Close() }

// Offset returns the place of the next byte.
func (c *Cursor) Offset() int64 { return c.offset }

// Remaining returns how many bytes are left.
func (c *Cursor) Remaining() int64 { return c.size - c.offset }

// Peek returns the next n bytes without moving, or fewer if the file ends
// first. They are valid until the next call.
func (c *Cursor) Peek(n int) []byte {
	data, _ := c.buffer.Peek(n) // A short result tells the caller all it needs.
	return data
}

// Read implements [io.Reader].
func (c *Cursor) Read(p []byte) (int, error) {
	n, err := c.buffer.Read(p)
	c.offset += int64(n)
	return n, err
}

// Append reads the next n bytes onto the end of data.
func (c *Cursor) Append(data []byte, n int64) ([]byte, error) {
	if n < 0 || n > c.Remaining() {
		return data, ErrTruncated
	}
	start := len(data)
	data = append(data, make([]byte, n)...)
	_, err := io.ReadFull(c, data[start:])
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = ErrTruncated
	}
	return data, err
}

// Skip moves n bytes on.
func (c *Cursor) Skip(n int64) error { return c.MoveTo(c.offset + n) }

// MoveTo moves to an offset within the file.
func (c *Cursor) MoveTo(offset int64) error {
	if offset < 0 || offset > c.size {
		return ErrTruncated
	}
	ahead := offset - c.offset
	c.offset = offset
	if ahead >= 0 && ahead <= int64(c.buffer.Buffered()) {
		_, err := c.buffer.Discard(int(ahead))
		return err
	}
	c.buffer.Reset(c.file)
	_, err := c.seeker.Seek(offset, io.SeekStart)
	return err
}
