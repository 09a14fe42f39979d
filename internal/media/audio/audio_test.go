package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/novella-vn/novella/internal/media/cursor"
	"github.com/novella-vn/novella/internal/media/ffmpeg"
)

var fixtures = []struct {
	name         string
	rate, frames int
	noise        float64
}{
	{"chirp.opus", 48000, 57600, 0.02},
	{"chirp.ogg", 22050, 26460, 0.02},
	{"chirp.mp3", 22050, 26460, 0.03},
	{"chirp.webm", 48000, 57600, 0.02},
	{"chirp.flac", 8000, 2400, 1e-4},
	{"chirp.wav", 8000, 800, 1e-4},
}

// chirp never repeats, so that a shift by even one frame shows.
func chirp(rate, count int) []Frame {
	frames := make([]Frame, count)
	for i := range frames {
		t := float64(i) / float64(rate)
		frames[i] = Frame{float32(0.5 * math.Sin(2*math.Pi*(200+100*t)*t)), float32(0.25 * math.Sin(2*math.Pi*(500+100*t)*t))}
	}
	return frames
}

// distance is the root mean square of the difference, as far as both go.
func distance(a, b []Frame) float64 {
	var sum float64
	n := min(len(a), len(b))
	for i := range n {
		left, right := float64(a[i][0]-b[i][0]), float64(a[i][1]-b[i][1])
		sum += left*left + right*right
	}
	return math.Sqrt(sum / float64(2*max(n, 1)))
}

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// misnamed holds data under a name that says nothing of its format.
func misnamed(data []byte) (fs.FS, string) {
	return fstest.MapFS{"sound.png": {Data: data}}, "sound.png"
}

func open(t testing.TB, data []byte) *Stream {
	t.Helper()
	s, err := Open(misnamed(data))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// read returns up to limit frames.
func read(s *Stream, limit int) (frames []Frame, err error) {
	buffer := make([]Frame, 1000)
	for err == nil && len(frames) < limit {
		var n int
		n, err = s.Read(buffer[:min(len(buffer), limit-len(frames))])
		frames = append(frames, buffer[:n]...)
	}
	return frames, err
}

func readAll(t testing.TB, s *Stream) []Frame {
	t.Helper()
	frames, err := read(s, math.MaxInt)
	if !errors.Is(err, io.EOF) {
		t.Fatalf("after %d frames: %v", len(frames), err)
	}
	return frames
}

func checkSeeks(t *testing.T, s *Stream, whole []Frame, noise float64) {
	t.Helper()
	for _, at := range []int{len(whole) * 9 / 10, 0, len(whole) / 2, 1, len(whole) - 7} {
		if err := s.SeekFrame(int64(at)); err != nil {
			t.Fatal(err)
		}
		got, _ := read(s, 2000)
		if d := distance(got, whole[at:]); d > noise || len(got) != min(2000, len(whole)-at) {
			t.Errorf("from frame %d of %d: %d frames, %.2g from the straight read", at, len(whole), len(got), d)
		}
	}
	if err := s.SeekFrame(int64(len(whole)) + 1e6); err != nil {
		t.Fatal(err)
	}
	if got := readAll(t, s); len(got) > 0 {
		t.Errorf("%d frames beyond the end", len(got))
	}
}

func TestFixturesDecodeToWhatWasRecorded(t *testing.T) {
	for _, f := range fixtures {
		t.Run(f.name, func(t *testing.T) {
			s := open(t, fixture(t, f.name))
			got := readAll(t, s)
			if s.Rate() != f.rate || len(got) != f.frames {
				t.Fatalf("%d frames at %d Hz, want %d at %d", len(got), s.Rate(), f.frames, f.rate)
			}
			if d := distance(got, chirp(f.rate, f.frames)); d > f.noise {
				t.Errorf("the sound is %.2g from the recording", d)
			}
			checkSeeks(t, s, got, 1e-3)
		})
	}
}

func TestTruncatedFileGivesItsStartAndAnError(t *testing.T) {
	for _, f := range fixtures {
		data := fixture(t, f.name)
		got, err := read(open(t, data[:len(data)-101]), math.MaxInt)
		if !errors.Is(err, cursor.ErrTruncated) || len(got) == 0 || len(got) >= f.frames {
			t.Errorf("%s: %d of %d frames, then %v", f.name, len(got), f.frames, err)
		}
	}
}

func TestChecksumsCatchDamage(t *testing.T) {
	for name, want := range map[string]error{"chirp.opus": errOgg, "chirp.flac": errFLAC} {
		data := fixture(t, name)
		data[len(data)-1] ^= 1
		if _, err := read(open(t, data), math.MaxInt); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
}

func TestTagsAroundAnMP3AreSkipped(t *testing.T) {
	data := fixture(t, "chirp.mp3")
	tagged := slices.Concat([]byte("ID3\x04\x00\x00\x00\x00\x01\x00"), bytes.Repeat([]byte{0xff, 0xfb}, 64), data, []byte("TAG"), make([]byte, 125))
	if !slices.Equal(readAll(t, open(t, tagged)), readAll(t, open(t, data))) {
		t.Error("the tags changed the sound")
	}
}

func TestUnplayableFiles(t *testing.T) {
	t.Setenv("PATH", "")
	slow := fixture(t, "chirp.wav")
	copy(slow[24:], "\x01\x00\x00\x00")
	for data, want := range map[string]string{
		"":                          errUnknown.Error(),
		"label start:\n":            errUnknown.Error(),
		"OggS":                      "the file is cut short",
		"\x00\x00\x00\x18ftypM4A  ": "MP4 needs ffmpeg, which is not on the PATH",
		string(slow):                "the sample rate, 1 Hz, is not between 1000 and 768000",
	} {
		if _, err := Open(misnamed([]byte(data))); err == nil || err.Error() != want {
			t.Errorf("%.20q: got %v, want %s", data, err, want)
		}
	}
	if _, ok := errors.AsType[*ffmpeg.Needed](Probe(misnamed([]byte("\x00\x00\x00\x18ftypM4A  ")))); !ok {
		t.Error("Probe does not ask for ffmpeg")
	}
}

func TestGreedyVorbisCodebookIsRefused(t *testing.T) {
	if safeCodebooks([]byte("\x00BCV\xff\xff\xff\xff\xff\x01\xff\xff\xff\xff")) {
		t.Error("a codebook of 2^40 values passed")
	}
}

func TestFramesAndDurationAgree(t *testing.T) {
	for _, frames := range []int64{0, 1, 44099, 44100 * 3600 * 1000} {
		if got := Frames(Duration(frames, 44100), 44100); got != frames {
			t.Errorf("%d frames came back as %d", frames, got)
		}
	}
	if got := Frames(1500*time.Millisecond, 22050); got != 33075 {
		t.Errorf("got %d", got)
	}
}

// resealOgg corrects the checksums, so that the fuzzer's changes reach the codecs.
func resealOgg(data []byte) {
	for len(data) > oggHeaderSize && bytes.HasPrefix(data, []byte(oggMagic)) {
		size := oggHeaderSize + int(data[26])
		for _, n := range data[oggHeaderSize:min(size, len(data))] {
			size += int(n)
		}
		if size > len(data) {
			return
		}
		binary.LittleEndian.PutUint32(data[22:], oggChecksum(data[:size]))
		data = data[size:]
	}
}

func FuzzOpen(f *testing.F) {
	for _, seed := range fixtures {
		data := fixture(f, seed.name)
		f.Add(data[:min(len(data), 5000)], uint16(700))
	}
	f.Fuzz(func(t *testing.T, data []byte, at uint16) {
		data = bytes.Clone(data)
		resealOgg(data)
		if Probe(misnamed(data)) != nil {
			return
		}
		s, err := Open(misnamed(data))
		if err != nil {
			return
		}
		defer s.Close()
		first, _ := read(s, 20000)
		_ = s.SeekFrame(int64(at)) // A failure shows in the next read.
		second, _ := read(s, 2000)
		for _, frame := range append(first, second...) {
			if frame != (Frame{finite(frame[0]), finite(frame[1])}) {
				t.Fatalf("decoded %v", frame)
			}
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	for _, f := range fixtures {
		b.Run(f.name, func(b *testing.B) {
			s, frames := open(b, fixture(b, f.name)), make([]Frame, f.frames)
			for b.Loop() {
				err := s.SeekFrame(0)
				if _, readErr := s.Read(frames); err != nil || readErr != nil {
					b.Fatal(err, readErr)
				}
			}
			b.ReportMetric(float64(b.N)*Duration(int64(f.frames), f.rate).Seconds()/b.Elapsed().Seconds(), "x-real-time")
		})
	}
}
