package player

import (
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/input"
)

// places is a speaker whose channels are wherever a test puts them.
type places struct {
	silence
	at map[string]time.Duration
}

func (s places) Position(channel string) (time.Duration, bool) {
	at, ok := s.at[channel]
	return at, ok
}

func TestSubtitlesFollowSoundsAndTheStory(t *testing.T) {
	files := assets.New()
	err := files.Add(assets.Memory(map[string][]byte{
		"script.novella": []byte(`define config.text_speed = 0
default subtitles.file = None
label start:
    play music "tide.ogg"
    play sound "bell.ogg"
    "One."
    $ subtitles.file, subtitles.clock, subtitles.channels = "scene", 5, {"gull#1": "music"}
    "Two."
    $ subtitles.clock = "sound"
    "Three."
`),
		"subtitles/en-cc/audio/bell.vtt": []byte("\uFEFFWEBVTT\r\n\r\n00:01.0 --> 00:02.0\r\n[a {b}bell]\r\n"),
		"subtitles/en-cc/audio/tide.vtt": []byte("00:00.0 --> 00:09.0\n(waves)\n"),
		"subtitles/en-cc/scene.vtt":      []byte("gull#1\n00:20.0 --> 00:30.0\n(a gull)\n\n00:04.0 --> 00:06.0\n(dusk)\n"),
	}))
	g, faults := game.Load(files, game.Scripts(files), "Test")
	if err != nil || g == nil {
		t.Fatal(err, faults.Report())
	}
	speaker := places{at: map[string]time.Duration{"music": 0, "sound": time.Second}}
	r := openGame(t, g, func(o *Options) { o.Speaker = speaker })
	want := func(text string) {
		t.Helper()
		r.pass(time.Second)
		if got := r.Status().Subtitle; got != text || r.shows("novella_subtitle") != (text != "") {
			t.Fatalf("the subtitle is %q, want %q", got, text)
		}
	}
	r.press("Start")
	want("")
	r.press("Preferences")
	r.press("Subtitles: English (CC)")
	r.keys(input.Escape)
	want("[a {b}bell]")
	speaker.at["sound"] = 2 * time.Second
	want("(waves)")
	speaker.at["music"] = 10 * time.Second
	want("")
	r.keys(input.Enter)
	want("(dusk)")
	speaker.at["music"] = 25 * time.Second
	want("(a gull)")
	speaker.at["music"] = 40 * time.Second
	r.keys(input.Enter)
	want("")
	speaker.at["sound"] = 5 * time.Second
	want("(dusk)")
}
