package player

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/value"
)

func TestPreferencesAreKeptAcrossRuns(t *testing.T) {
	dir := t.TempDir()
	r := open(t, threeLines, savesIn(dir))
	r.press("Preferences")
	for _, control := range []string{
		"Text speed", "Auto-forward time", "Music", "Skip: All text", "After choices: Keep", "Transitions: Off",
		"Display: Fullscreen", "High contrast: On", "Reduced motion: On", "Self-voicing: On", "Mute: On", "Text size: Largest",
	} {
		r.press(control)
	}
	if err := r.Close(); err != nil {
		t.Fatal(err)
	}

	r = open(t, threeLines, savesIn(dir))
	for key, want := range map[preference]float64{
		textSpeed: 75, autoTime: 15.5, volumeOf("music"): 0.5, volumeOf("voice"): 1, skipUnseen: 1, skipAfterChoices: 1,
		transitions: 0, highContrast: 1, reducedMotion: 1, selfVoicing: 1, textSize: 1.4,
	} {
		if got := r.preference(key); got < want*0.95 || got > want*1.05 {
			t.Errorf("%s is %v, want %v", key, got, want)
		}
	}
	engine := r.look.engine
	if !r.frame.Fullscreen || engine.TextScale != 1.4 || !engine.HighContrast || !engine.ReducedMotion {
		t.Errorf("not all take effect: %+v", r.frame)
	}
	if v := r.heard.volumes; v["main"] != 0 || v["music"] != r.preference(volumeOf("music")) {
		t.Errorf("volumes %v", v)
	}
}

func TestStoredNonsenseStaysInRange(t *testing.T) {
	r := open(t, threeLines)
	for key, stored := range map[preference]string{textSize: "1e9", autoTime: `"soon"`, volumeOf("music"): "-4"} {
		r.persistent.Preferences[string(key)] = json.RawMessage(stored)
	}
	r.applyPreferences()
	if size, auto := r.preference(textSize), r.preference(autoTime); size != 1.5 || auto != 15 || r.heard.volumes["music"] != 0 {
		t.Errorf("size %v, auto-forward %v, volumes %v", size, auto, r.heard.volumes)
	}
}

func TestFullscreenKeys(t *testing.T) {
	r := begin(t, threeLines)
	for i, event := range []input.Event{{Key: "f"}, {Key: "f11"}, {Key: input.Enter, Alt: true}} {
		if r.send(event); r.frame.Fullscreen != (i%2 == 0) {
			t.Errorf("%v does not toggle fullscreen", event)
		}
	}
	r.wantLine("One.")
}

func TestSelfVoicing(t *testing.T) {
	r := begin(t, `
label start:
    "Ann" "{b}Hello{/b}{noalt}!!{/noalt}"
    menu:
        "Stay":
            pass
        "Go":
            pass
`)
	r.keys("v", input.Space, input.Down)
	want := []string{"Self-voicing is on. V turns it off.\nAnn\nHello", "1: Stay\n2: Go", "Stay"}
	if !slices.Equal(r.spoken.said, want) {
		t.Errorf("said %q, want %q", r.spoken.said, want)
	}
	r.spoken.err = errors.New("espeak-ng is not installed")
	if r.keys(input.Down); !strings.Contains(r.message(), "espeak-ng is not installed") || r.isOn(selfVoicing) {
		t.Errorf("the player is told %q", r.message())
	}
}

func TestHistoryReplaysVoices(t *testing.T) {
	r := begin(t, "label start:\n    voice \"ann1.ogg\"\n    \"{size=90}{i}Hello{/i}{/size}{p}{shake}there\"\n")
	r.press("History")
	r.press("Replay voice")
	what := r.historyLines()[0].(*value.Record).Text("what", "")
	if !slices.Equal(r.heard.effects, []string{"ann1.ogg"}) || what != "{i}Hello{/i}\nthere" {
		t.Errorf("heard %q, read %q", r.heard.effects, what)
	}
}

func TestTheMusicRoomLeavesTheStoryAlone(t *testing.T) {
	r := begin(t, `
track "Heard" "a.ogg"
track "Secret" "b.ogg"
label start:
    play music "a.ogg"
    play music "c.ogg"
    "One."
`)
	r.keys(input.Escape)
	r.press("Music Room")
	r.press("Heard")
	if r.offers("Secret") || r.heard.track != "a.ogg" || !r.heard.paused["music"] {
		t.Errorf("the track is %q; paused: %v", r.heard.track, r.heard.paused)
	}
	r.keys(input.Escape)
	if file, _ := r.heard.plan.Playing("music"); file != "c.ogg" || r.heard.track != "" || r.heard.paused["music"] {
		t.Errorf("the story plays %q, the menu %q; paused: %v", file, r.heard.track, r.heard.paused)
	}
}
