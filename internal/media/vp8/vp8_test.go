package vp8

import (
	"crypto/md5"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/need"
)

const ivfHeader = 32

// splitIVF returns the frames of a file in VP8's simplest container, as far as they are whole.
func splitIVF(data []byte) (frames [][]byte) {
	for data = data[min(ivfHeader, len(data)):]; len(data) >= 12; {
		size := min(int(binary.LittleEndian.Uint16(data))|int(data[2])<<16, len(data)-12)
		frames, data = append(frames, data[12:12+size]), data[12+size:]
	}
	return frames
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// raw appends a picture as ffmpeg writes raw video.
func raw(data []byte, p *image.YCbCr) []byte {
	width, height := p.Rect.Dx(), p.Rect.Dy()
	for y := range height {
		data = append(data, p.Y[y*p.YStride:][:width]...)
	}
	for _, plane := range [][]byte{p.Cb, p.Cr} {
		for y := range (height + 1) / 2 {
			data = append(data, plane[y*p.CStride:][:(width+1)/2]...)
		}
	}
	return data
}

func decodeAll(t testing.TB, d *Decoder, frames [][]byte) (data []byte, shown int) {
	t.Helper()
	for i, frame := range frames {
		p, err := d.Decode(frame)
		if err != nil {
			t.Fatalf("frame %d: %v", i, err)
		}
		if p != nil {
			data, shown = raw(data, p), shown+1
		}
	}
	return data, shown
}

func fixture(t testing.TB, profile int) []byte {
	return readFile(t, fmt.Sprintf("testdata/profile%d.ivf", profile))
}

func TestFixtures(t *testing.T) {
	var d Decoder // Shared, so that it also meets changes of size.
	for profile := range 4 {
		data, _ := decodeAll(t, &d, splitIVF(fixture(t, profile)))
		want := readFile(t, fmt.Sprintf("testdata/profile%d.md5", profile))
		if got := fmt.Sprintf("%x\n", md5.Sum(data)); got != string(want) {
			t.Errorf("profile %d: the sum is %s, want %s", profile, got, want)
		}
	}
}

func runFFmpeg(t testing.TB, folder, arguments string) []byte {
	t.Helper()
	command := exec.Command(need.Program(t, "ffmpeg"), strings.Fields("-v error -y "+arguments)...)
	command.Dir = folder
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		t.Fatalf("ffmpeg: %s", exit.Stderr)
	} else if err != nil {
		t.Fatal(err)
	}
	return output
}

// compare decodes clip.ivf in a folder, and returns its frames and how many are shown.
func compare(t *testing.T, folder string) (frames [][]byte, shown int) {
	t.Helper()
	frames = splitIVF(readFile(t, filepath.Join(folder, "clip.ivf")))
	got, shown := decodeAll(t, &Decoder{}, frames)
	want := runFFmpeg(t, folder, "-i clip.ivf -fps_mode passthrough -f rawvideo -")
	if len(got) != len(want) || shown == 0 {
		t.Fatalf("%d bytes in %d frames, but ffmpeg has %d", len(got), shown, len(want))
	}
	for i := range got {
		if size := len(got) / shown; got[i] != want[i] {
			t.Fatalf("byte %d of frame %d is %d, but ffmpeg has %d", i%size, i/size, got[i], want[i])
		}
	}
	return frames, shown
}

const moving = "-f lavfi -i testsrc2=s=160x120:d=1.2,rotate=t/2,scroll=0.03:-0.02"

func TestBitExactWithFFmpeg(t *testing.T) {
	for name, options := range map[string]string{
		"one pixel":  ",scale=1:1",
		"narrow":     ",scale=7:131 -b:v 50k",
		"odd":        ",scale=175:143 -b:v 300k",
		"fine":       ",noise=alls=40:allf=t,scale=65:49 -qmin 0 -qmax 1 -b:v 9M",
		"coarse":     ",scale=320:180 -qmin 50 -b:v 20k -sharpness 5 -cpu-used 4",
		"partitions": ",scale=96:200 -slices 8 -error-resilient 1 -g 9 -sharpness 2",
		"segments":   ",addroi=0:0:80:64:-0.4,addroi=64:48:96:72:0.5 -b:v 80k",
		"refresh":    " -deadline realtime -error-resilient 1 -b:v 60k -minrate 60k -maxrate 60k",
		"profile 1":  ",scale=97:81 -profile:v 1",
		"profile 3":  ",scale=97:81 -profile:v 3",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			runFFmpeg(t, folder, moving+options+" -c:v libvpx clip.ivf")
			compare(t, folder)
		})
	}
}

func TestHiddenAltRefFrames(t *testing.T) {
	folder := t.TempDir()
	for _, pass := range "12" {
		runFFmpeg(t, folder, "-f lavfi -i testsrc2=s=96x64:d=2,scroll=0.004 -c:v libvpx -b:v 40k -auto-alt-ref 1 -lag-in-frames 16 -pass "+string(pass)+" clip.ivf")
	}
	if frames, shown := compare(t, folder); shown == len(frames) {
		t.Error("the encoder hid no frame")
	}
}

func TestDemoMovie(t *testing.T) {
	folder := t.TempDir()
	runFFmpeg(t, folder, "-i "+filepath.Join(need.Demo(t), "game", "oa4_launch.webm")+" -an -c copy clip.ivf")
	compare(t, folder)
}

func TestDecodingResumesAtAKeyFrame(t *testing.T) {
	frames := splitIVF(fixture(t, 0))
	var d Decoder
	want, _ := decodeAll(t, &d, frames)
	if _, err := d.Decode(frames[1][:5]); !errors.Is(err, errTruncated) {
		t.Errorf("a short frame gave %v", err)
	}
	if _, err := d.Decode(frames[2]); !errors.Is(err, errNoKey) {
		t.Errorf("the frame after it gave %v", err)
	}
	if got, _ := decodeAll(t, &d, frames); !slices.Equal(got, want) {
		t.Error("the error changed later frames")
	}
}

func TestHugePictureIsRefused(t *testing.T) {
	key := splitIVF(fixture(t, 0))[0]
	copy(key[6:], "\xff\x3f\xff\x3f")
	if _, err := new(Decoder).Decode(key); err == nil || !strings.Contains(err.Error(), "16383 by 16383") {
		t.Errorf("got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	for profile := range 4 {
		f.Add(fixture(f, profile))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var d Decoder
		for _, frame := range splitIVF(data) {
			if size, ok := KeySize(frame); ok && size.X*size.Y > 1<<18 {
				continue // Large pictures only slow the search.
			}
			if p, err := d.Decode(frame); p != nil && (err != nil || len(raw(nil, p)) < d.size.X*d.size.Y) {
				t.Fatalf("a picture of %v, with the error %v", p.Rect, err)
			}
			if len(d.pool) > 4 {
				t.Fatalf("%d pictures are held", len(d.pool))
			}
		}
	})
}

// BenchmarkDecode720p decodes a grainy picture, all of it moving, at 4 Mbit/s.
func BenchmarkDecode720p(b *testing.B) {
	frames := splitIVF(runFFmpeg(b, "", "-f lavfi -i testsrc2=s=1280x720:r=30:d=2,noise=alls=12,rotate=t/9,scroll=0.0013:0.0007"+
		" -c:v libvpx -b:v 4M -cpu-used 3 -f ivf -"))
	var d Decoder
	for b.Loop() {
		for _, frame := range frames {
			if _, err := d.Decode(frame); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(b.N*len(frames))/b.Elapsed().Seconds(), "frames/s")
}
