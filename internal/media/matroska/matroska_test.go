package matroska

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/novella-vn/novella/internal/media/cursor"
)

func element(id string, body ...string) string {
	data := strings.Join(body, "")
	return id + string([]byte{0x40 | byte(len(data)>>8), byte(len(data))}) + data
}

// sample has a segment and clusters of unknown size, ticks of 10 ms, a second
// track, every kind of lacing, and a block group.
func sample() string {
	const cluster = "\x1f\x43\xb6\x75\xff"
	block := func(body ...string) string { return element("\xa3", body...) }
	return element("\x1a\x45\xdf\xa3") + "\x18\x53\x80\x67\x01\xff\xff\xff\xff\xff\xff\xff" +
		element("\x15\x49\xa9\x66", element("\x2a\xd7\xb1", "\x98\x96\x80"), element("\x44\x89", "\x43\x48\x00\x00")) +
		element("\x16\x54\xae\x6b", element("\xae",
			element("\xd7", "\x01"), element("\x83", "\x02"), element("\x86", "A_TEST"), element("\x23\xe3\x83", "\x0f\x42\x40"))) +
		cluster + element("\xe7", "\x00") +
		block("\x81\x00\x00\x80", "a") + block("\x82\x00\x00\x80", "other") + element("\xec", "void") +
		block("\x81\x00\x01\x82", "\x01\xff\x01", strings.Repeat("b", 256), "c") +
		cluster + element("\xe7", "\x64") +
		block("\x81\xff\xff\x84", "\x01", "ddee") +
		block("\x81\x00\x1e\x06", "\x02\x83\xbd", "fffghh") +
		element("\xa0", element("\xa1", "\x81\x00\x32\x00", "i"), element("\x75\xa2", "\x03\xe8"))
}

func open(data string) (*File, *Reader, error) {
	in, err := cursor.Open(fstest.MapFS{"f": {Data: []byte(data)}}, "f")
	if err != nil {
		return nil, nil, err
	}
	file, err := Open(in)
	if err != nil {
		return nil, nil, err
	}
	track, _ := file.Track(Audio)
	r, err := file.Reader(track)
	return file, r, err
}

func TestPackets(t *testing.T) {
	file, r, err := open(sample())
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	p, err := r.Next()
	for ; err == nil; p, err = r.Next() {
		got = append(got, fmt.Sprintf("%d%c %v %d", len(p.Data), p.Data[0], p.Time, p.Padding))
	}
	want := "1a 0s 0, 256b 10ms 0, 1c 11ms 0, 2d 990ms 0, 2e 991ms 0, 3f 1.3s 0, 1g 1.301s 0, 2h 1.302s 0, 1i 1.5s 1000"
	if strings.Join(got, ", ") != want || !errors.Is(err, io.EOF) || file.Duration != 2*time.Second {
		t.Errorf("got %q, then %v, in %v", got, err, file.Duration)
	}
}

func TestSeekFindsKeyFrames(t *testing.T) {
	_, r, err := open(sample())
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		to   time.Duration
		want string
	}{{1400 * time.Millisecond, "dd"}, {500 * time.Millisecond, "a"}, {time.Hour, "i"}, {-1, "a"}} {
		at, err := r.Seek(c.to)
		if p, _ := r.Next(); err != nil || string(p.Data) != c.want || p.Time != at {
			t.Errorf("to %v: %q at %v (%v), want %q", c.to, p.Data, at, err, c.want)
		}
	}
}

func TestCutBetweenElementsIsNoticed(t *testing.T) {
	head, body, _ := strings.Cut(sample(), "\x01\xff\xff\xff\xff\xff\xff\xff")
	last := element("\xa3", "\x81\x00\x40\x80", "j")
	whole := element(head, body, last)
	for data, want := range map[string]error{whole: io.EOF, strings.TrimSuffix(whole, last): cursor.ErrTruncated} {
		_, r, err := open(data)
		for err == nil {
			_, err = r.Next()
		}
		if !errors.Is(err, want) {
			t.Errorf("%d bytes of %d end with %v, want %v", len(data), len(whole), err, want)
		}
	}
}

func FuzzReader(f *testing.F) {
	f.Add(sample())
	f.Fuzz(func(t *testing.T, data string) {
		_, r, err := open(data)
		if err != nil {
			return
		}
		for _, to := range []time.Duration{time.Second, 0} {
			if at, err := r.Seek(to); err == nil && at > to {
				t.Fatalf("sought %v and reached %v", to, at)
			}
			for p, err := r.Next(); err == nil; p, err = r.Next() {
				if len(p.Data) > len(data) || p.Time < 0 {
					t.Fatalf("%d bytes at %v", len(p.Data), p.Time)
				}
			}
		}
	})
}
