package ffmpeg

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/need"
)

func TestContainersAreKnownAndDecoded(t *testing.T) {
	containers := map[string]string{
		"mp4": "MP4", "mov": "MP4", "ogv": "Ogg Theora", "avi": "AVI", "mpg": "MPEG video", "ts": "MPEG video",
		"wmv": "Windows Media", "flv": "Flash video", "aiff": "AIFF", "aac": "AAC",
	}
	command := exec.Command(need.Program(t, "ffmpeg"), "-v", "error", "-f", "lavfi", "-i", "color=s=32x32:d=0.5[out0];sine=d=0.5[out1]")
	command.Dir = t.TempDir()
	for extension := range containers {
		command.Args = append(command.Args, "clip."+extension)
	}
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for extension, want := range containers {
		t.Run(extension, func(t *testing.T) {
			t.Parallel()
			data, err := os.ReadFile(filepath.Join(command.Dir, "clip."+extension))
			if err != nil {
				t.Fatal(err)
			}
			if got, _ := Container(data[:HeadSize]); got != want {
				t.Errorf("the container is %q, want %q", got, want)
			}
			p, err := Start(strings.NewReader(string(data)), 0, "-vn", "-ar", "1000", "-ac", "1", "-f", "u8")
			if err != nil {
				t.Fatal(err)
			}
			defer p.Close()
			if samples, err := io.ReadAll(p); err != nil || len(samples) < 400 || len(samples) > 600 {
				t.Errorf("%d ms of sound, then %v", len(samples), err)
			}
		})
	}
}

func TestLog(t *testing.T) {
	p := &Process{log: logBuffer("[info]   Duration: 01:02:03.45, start: 0\n[error] cache:pipe:0: Invalid data\n[fatal] Later\n")}
	if got, want := p.Duration(), time.Hour+123450*time.Millisecond; got != want {
		t.Errorf("the duration is %v, want %v", got, want)
	}
	if got := p.explain(io.EOF).Error(); got != "ffmpeg: Invalid data" {
		t.Errorf("the error is %q", got)
	}
}

func FuzzLog(f *testing.F) {
	f.Add("[info]   Duration: 00:00:03.00, start: 0\n[error] Invalid data\n")
	f.Fuzz(func(t *testing.T, log string) {
		p := &Process{log: logBuffer(log)}
		if err := p.explain(errors.New("exit status 1")); p.Duration() < 0 || strings.Contains(err.Error(), "\n") {
			t.Fatalf("a duration of %v, and the error %q", p.Duration(), err)
		}
	})
}

func TestAPlaylistReachesNoOtherFile(t *testing.T) {
	other := filepath.Join(t.TempDir(), "other.ts")
	if output, err := exec.Command(need.Program(t, "ffmpeg"), "-v", "error", "-f", "lavfi", "-i", "sine=d=0.5", other).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for _, playlist := range []string{
		"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nfile:" + other + "\n#EXT-X-ENDLIST\n",
		"ffconcat version 1.0\nfile 'other.ts'\n",
	} {
		t.Chdir(filepath.Dir(other))
		p, err := Start(strings.NewReader(playlist), 0, "-f", "u8")
		if err != nil {
			t.Fatal(err)
		}
		if samples, err := io.ReadAll(p); err == nil || len(samples) > 0 {
			t.Errorf("%q gave %d samples, then %v", playlist, len(samples), err)
		}
		p.Close()
	}
}
