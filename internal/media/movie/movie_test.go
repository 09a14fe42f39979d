package movie

import (
	"bufio"
	"bytes"
	"errors"
	"image"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/novella-vn/novella/internal/media/audio"
	"github.com/novella-vn/novella/internal/media/cursor"
	"github.com/novella-vn/novella/internal/need"
)

const ms = time.Millisecond

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// hostileName would be an option or a URL if it ever reached ffmpeg.
const hostileName = "-i concat:a|b.webm"

func holding(data []byte) (fs.FS, string) {
	return fstest.MapFS{hostileName: {Data: data}}, hostileName
}

func open(t *testing.T, data []byte, loop bool) *Movie {
	t.Helper()
	files, name := holding(data)
	m, err := Open(files, name, loop)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.Close)
	return m
}

// number returns which frame of a fixture a picture is.
func number(pixels *image.RGBA, _ uint64) int {
	if pixels == nil {
		return -1
	}
	return (int(pixels.RGBAAt(10, 10).G) + 4) / 8
}

// wantFrames takes pairs of a time in milliseconds and a frame's number.
func wantFrames(t *testing.T, m *Movie, pairs ...int) {
	t.Helper()
	for ; len(pairs) > 0; pairs = pairs[2:] {
		if got := number(m.AwaitFrame(time.Duration(pairs[0]) * ms)); got != pairs[1] {
			t.Errorf("at %d ms: frame %d, want %d", pairs[0], got, pairs[1])
		}
	}
}

func checkGreys(t *testing.T, data []byte) {
	t.Helper()
	m := open(t, data, false)
	if m.Size() != image.Pt(34, 18) || (m.Duration()-3*time.Second).Abs() > 70*ms {
		t.Errorf("%v for %v", m.Size(), m.Duration())
	}
	wantFrames(t, m, 2550, 25, 2650, 26, 50, 0, 150, 1, 950, 9, 850, 8, 99000, 29, 1250, 12)
	if m.Ended(2900*ms) || !m.Ended(3100*ms) || m.Err() != nil {
		t.Errorf("the movie ends at the wrong time, or with the error %v", m.Err())
	}
	looped := open(t, data, true)
	pass := int(looped.Duration() / ms)
	wantFrames(t, looped, 2950, 29, pass+50, 0, pass+250, 2, 100*pass+1550, 15)
	if looped.Ended(time.Hour) {
		t.Error("a loop ended")
	}
}

func TestWebMNeedsNothingInstalled(t *testing.T) {
	t.Setenv("PATH", "")
	for _, name := range []string{"greys.webm", "live.webm"} {
		t.Run(name, func(t *testing.T) { checkGreys(t, fixture(t, name)) })
	}
}

func TestFrameFollowsTimeWithoutWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := open(t, fixture(t, "live.webm"), false)
		settled := func(at time.Duration) (*image.RGBA, uint64) {
			m.Frame(at)
			synctest.Wait()
			return m.Frame(at)
		}
		_, first := settled(0)
		if _, serial := settled(99 * ms); serial != first {
			t.Error("the serial changed with the same picture")
		}
		if next, ok := m.Next(); next != 100*ms || !ok {
			t.Errorf("the next picture is at %v, %v", next, ok)
		}
		for _, step := range [][2]int{{100, 1}, {90, 1}, {900, 9}, {2800, 28}, {200, 2}, {5000, 29}} {
			if pixels, serial := settled(time.Duration(step[0]) * ms); number(pixels, serial) != step[1] || serial == first {
				t.Errorf("at %d ms: frame %d, want %d", step[0], number(pixels, serial), step[1])
			}
		}
		if _, ok := m.Next(); ok {
			t.Error("the last picture will change")
		}
	})
}

func TestFollow(t *testing.T) {
	m := open(t, fixture(t, "live.webm"), true)
	for _, step := range []struct {
		elapsed, heard time.Duration
		sounding       bool
		want           time.Duration
	}{{80 * ms, 0, true, 0}, {1000 * ms, 900 * ms, true, 900 * ms}, {3300 * ms, 150 * ms, true, 3150 * ms}, {4000 * ms, 0, false, 3850 * ms}} {
		if got := m.follow(step.elapsed, step.heard, step.sounding); got != step.want {
			t.Errorf("%+v: got %v", step, got)
		}
	}
}

func TestTruncatedMovieEndsEarly(t *testing.T) {
	data := fixture(t, "greys.webm")
	m := open(t, data[:len(data)*3/4], false)
	last := number(m.AwaitFrame(2990 * ms))
	if err := m.Err(); !errors.Is(err, cursor.ErrTruncated) || !strings.Contains(err.Error(), hostileName) {
		t.Errorf("got %v", err)
	}
	if last < 1 || last > 25 || !m.Ended(time.Duration(last+1)*100*ms) {
		t.Errorf("the last frame is %d, and the movie lasts %v", last, m.Duration())
	}
}

func TestDamagedFrameIsSkippedToTheNextKey(t *testing.T) {
	data := fixture(t, "live.webm")
	first := bytes.Index(data, []byte("\x9d\x01\x2a"))
	second := first + 1 + bytes.Index(data[first+1:], []byte("\x9d\x01\x2a"))
	data[second-1] = 0xff // Its modes now seem longer than the frame.
	m := open(t, data, false)
	wantFrames(t, m, 750, 7, 950, 7, 1750, 17, 2950, 29)
	if m.Err() == nil || m.Duration() != 3*time.Second {
		t.Errorf("it lasts %v, with the error %v", m.Duration(), m.Err())
	}
}

func TestUnplayableFiles(t *testing.T) {
	t.Setenv("PATH", "")
	huge := fixture(t, "live.webm")
	copy(huge[bytes.Index(huge, []byte("\x9d\x01\x2a"))+3:], "\xff\x3f\xff\x3f")
	for _, c := range []struct{ data, message, needs string }{
		{"", "is not a movie", ""},
		{"\x1a\x45\xdf\xa3\x80", "cut short", ""},
		{string(huge), "16383 by 16383", ""},
		{string(fixture(t, "vp9.webm")), "VP9 video needs ffmpeg", "VP9 video"},
		{"\x00\x00\x00\x18ftypisom", "MP4 needs ffmpeg", "MP4"},
	} {
		files, name := holding([]byte(c.data))
		if _, err := Open(files, name, false); err == nil || !strings.Contains(err.Error(), c.message) || !strings.Contains(err.Error(), name) {
			t.Errorf("got %v, want %s", err, c.message)
		}
		if needs, err := Probe(files, name); needs != c.needs || (err == nil) != (needs != "") {
			t.Errorf("%s: Probe gave %q, %v", c.message, needs, err)
		}
	}
	for _, name := range []string{"greys.webm", "live.webm"} {
		if needs, err := Probe(holding(fixture(t, name))); needs != "" || err != nil {
			t.Errorf("%s: Probe gave %q, %v", name, needs, err)
		}
	}
}

func TestOtherCodecsPlayThroughFFmpeg(t *testing.T) {
	path := filepath.Join(t.TempDir(), "greys.mp4") // Its index is at the end, so ffmpeg must seek.
	command := exec.Command(need.Program(t, "ffmpeg"), "-v", "error", "-i", "testdata/vp9.webm", "-c:v", "mpeg4", "-q:v", "1", path)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	mp4, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	checkGreys(t, mp4)
	wantFrames(t, open(t, fixture(t, "vp9.webm"), false), 450, 4)

	sound, err := audio.Open(holding(mp4))
	if err != nil {
		t.Fatal(err)
	}
	defer sound.Close()
	if _, err := sound.Read(make([]audio.Frame, 1)); !errors.Is(err, audio.ErrNoSound) {
		t.Errorf("the sound of a silent movie gave %v", err)
	}
	files, name := holding(mp4[:100])
	if _, err := Open(files, name, false); err == nil || !strings.Contains(err.Error(), "ffmpeg: ") {
		t.Errorf("half an MP4 gave %v", err)
	}
}

func TestDemoMovieLooksAsInFFmpeg(t *testing.T) {
	need.Time(t)
	folder := filepath.Join(need.Demo(t), "game")
	want, err := exec.Command(need.Program(t, "ffmpeg"), "-v", "error", "-i", filepath.Join(folder, "oa4_launch.webm"),
		"-vf", "select=eq(n\\,48)", "-frames:v", "1", "-sws_flags", "bilinear+accurate_rnd+full_chroma_int", "-pix_fmt", "rgba", "-f", "rawvideo", "-").Output()
	if err != nil {
		t.Fatal(err)
	}
	m, err := Open(os.DirFS(folder), "oa4_launch.webm", false)
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	got, _ := m.AwaitFrame(2020 * ms)
	total := 0
	for i, b := range got.Pix {
		total += max(int(b)-int(want[i]), int(want[i])-int(b))
	}
	if mean := float64(total) / float64(len(want)); mean > 0.5 {
		t.Errorf("samples differ by %.2f on average", mean)
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(fixture(f, "live.webm"), true)
	f.Add(fixture(f, "greys.webm"), false)
	f.Fuzz(func(t *testing.T, data []byte, loop bool) {
		files, name := holding(data)
		if needs, _ := Probe(files, name); needs != "" {
			return
		}
		m, err := Open(files, name, loop)
		if err != nil {
			return
		}
		defer m.Close()
		for _, at := range []time.Duration{0, 500 * ms, time.Hour, 1700 * ms} {
			if pixels, _ := m.AwaitFrame(at); pixels != nil && checkSize(pixels.Rect.Size()) != nil {
				t.Fatalf("a picture of %v", pixels.Rect)
			}
		}
	})
}

func FuzzFFmpegHeader(f *testing.F) {
	f.Add("YUV4MPEG2 W34 H18 F10:1 Ip A1:1 C420jpeg\n")
	f.Fuzz(func(t *testing.T, line string) {
		e := &external{output: bufio.NewReader(strings.NewReader(line))}
		if e.readHeader() == nil && (checkSize(e.pixels.Rect.Size()) != nil || e.period <= 0) {
			t.Fatalf("pictures of %v every %v s", e.pixels.Rect, e.period)
		}
	})
}
