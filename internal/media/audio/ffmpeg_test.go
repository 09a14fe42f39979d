package audio

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/need"
)

func runFFmpeg(t *testing.T, arguments ...string) []byte {
	t.Helper()
	output, err := exec.Command(need.Program(t, "ffmpeg"), append([]string{"-v", "error"}, arguments...)...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		t.Fatalf("ffmpeg: %s", exit.Stderr)
	} else if err != nil {
		t.Fatal(err)
	}
	return output
}

// reference decodes a file with ffmpeg, which folds more than two channels down itself.
func reference(t *testing.T, path string, channels int, options ...string) []Frame {
	t.Helper()
	layout := pcm{mix: downmix{{1, 1}}, width: 4, float: true}
	options = append(options, "-i", path)
	if channels > 1 {
		layout.mix = downmix{{1, 0}, {0, 1}}
		options = append(options, "-ac", "2", "-rematrix_maxval", "1")
	}
	return layout.append(nil, runFFmpeg(t, append(options, "-f", "f32le", "-")...))
}

func openPath(t *testing.T, path string) *Stream {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return open(t, data)
}

func TestDecodersAgreeWithFFmpeg(t *testing.T) {
	const exact, rounded, lossy = 1e-6, 1e-4, 2e-3
	cases := []struct {
		name           string
		rate, channels int
		options        string
		noise          float64
	}{
		{"u8.wav", 8000, 1, "-c:a pcm_u8", exact},
		{"s24.wav", 44100, 2, "-c:a pcm_s24le", exact},
		{"s32.wav", 96000, 2, "-c:a pcm_s32le", exact},
		{"f32.wav", 22050, 1, "-c:a pcm_f32le", exact},
		{"f64.wav", 22050, 2, "-c:a pcm_f64le", exact},
		{"surround.wav", 48000, 6, "", rounded},
		{"fixed.flac", 24000, 1, "-sample_fmt s16 -compression_level 0", exact},
		{"deep.flac", 96000, 2, "-sample_fmt s32 -compression_level 8", exact},
		{"mid.flac", 44100, 2, "-sample_fmt s16 -ch_mode mid_side -frame_size 1000", exact},
		{"right.flac", 37800, 2, "-sample_fmt s16 -ch_mode right_side", exact},
		{"surround.flac", 48000, 6, "", rounded},
		{"stereo.ogg", 44100, 2, "", exact},
		{"mono.ogg", 8000, 1, "", exact},
		{"five.ogg", 48000, 5, "", rounded},
		{"stereo.opus", 48000, 2, "", lossy},
		{"speech.opus", 48000, 1, "-b:a 12k -application voip", lossy},
		{"hybrid.opus", 48000, 1, "-b:a 28k -application voip", lossy},
		{"long.opus", 48000, 2, "-frame_duration 120", lossy},
		{"surround.opus", 48000, 6, "-frame_duration 40", lossy},
		{"variable.mp3", 44100, 2, "-q:a 4", rounded},
		{"bare.mp3", 48000, 2, "-b:a 320k -write_xing 0", rounded},
		{"mono.mp3", 32000, 1, "", rounded},
		{"low.mp3", 22050, 2, "-b:a 96k", rounded},
		{"lowvariable.mp3", 24000, 2, "-q:a 0", lossy},
		{"lowhigh.mp3", 22050, 2, "-b:a 160k", lossy},
		{"lowbest.mp3", 22050, 2, "-q:a 0", rounded},
		{"lower.mp3", 11025, 1, "", rounded},
		{"opus.webm", 48000, 2, "-c:a libopus", lossy},
		{"aac.m4a", 48000, 2, "", exact},
	}
	// One run of ffmpeg encodes them all, from tones with a little noise.
	folder := t.TempDir()
	arguments := []string{"-f", "lavfi", "-i", "aevalsrc=0.4*sin(2*PI*(200+100*t)*t)+0.05*random(0)|0.3*sin(3000*t)" +
		"|0.2*sin(2000*t)|0.1*sin(300*t)|0.2*sin(4000*t)|0.2*sin(5000*t):c=5.1:s=48000:d=1.5"}
	for _, c := range cases {
		arguments = append(arguments, strings.Fields(fmt.Sprintf("-ar %d -ac %d %s", c.rate, c.channels, c.options))...)
		arguments = append(arguments, filepath.Join(folder, c.name))
	}
	runFFmpeg(t, arguments...)
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(folder, c.name)
			var options []string
			if strings.HasSuffix(c.name, ".opus") {
				options = []string{"-c:a", "libopus", "-request_sample_fmt", "flt"}
			}
			s := openPath(t, path)
			got, want := readAll(t, s), reference(t, path, c.channels, options...)
			if d := distance(got, want); d > c.noise || s.Rate() != c.rate {
				t.Errorf("%.2g from ffmpeg, at %d Hz", d, s.Rate())
			}
			if len(got) != len(want) && len(got) != c.rate*3/2 {
				t.Errorf("%d frames, but ffmpeg has %d", len(got), len(want))
			}
			if _, isExternal := s.decoder.(*external); !isExternal {
				checkSeeks(t, s, got, c.noise)
			}
		})
	}
}

func TestSampleGamesAgreeWithFFmpeg(t *testing.T) {
	need.Time(t)
	for path, channels := range map[string]int{
		filepath.Join(need.Question(t), "game", "illurock.opus"): 1,
		filepath.Join(need.Demo(t), "game", "renpyallstars.ogg"): 2,
		filepath.Join(need.Demo(t), "game", "tower_clock.ogg"):   1,
		filepath.Join(need.Demo(t), "game", "oa4_launch.webm"):   2,
	} {
		want := reference(t, path, channels, "-t", "5")
		got, err := read(openPath(t, path), len(want))
		if d := distance(got, want); d > 1e-3 || len(got) < len(want)-1000 {
			t.Errorf("%s: %d of %d frames (%v), %.2g from ffmpeg", path, len(got), len(want), err, d)
		}
	}
}
