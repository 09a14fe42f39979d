package sound

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

func builtin(name string) Channel {
	c, _ := Builtin(name)
	return c
}

// news describes the cues that the mixer would perform on going from old to p.
func news(old, p Plan, c Channel) string {
	var cues []string
	for _, cue := range p.State(c).Since(old.State(c)) {
		cues = append(cues, fmt.Sprint(cue.Verb, cue.Files, cue.FadeOut))
	}
	return strings.Join(cues, ", ")
}

func TestCuesSinceTheLastLook(t *testing.T) {
	music, overlap := builtin("music"), builtin("audio")
	a, b, loop := []string{"a"}, []string{"b"}, Options{Loop: true, Volume: 1}
	ifChanged := Options{Loop: true, Volume: 1, IfChanged: true}
	playing := Plan{}.Play(music, a, loop)
	changed := playing.Stop(music, 2*time.Second).Play(music, b, loop)
	for _, c := range []struct{ name, got, want string }{
		{"nothing", news(playing, playing, music), ""},
		{"the same file again", news(playing, playing.Play(music, a, loop), music), "play[a] 0s"},
		{"a fade survives a play", news(playing, changed, music), "stop[] 2s, play[b] 0s"},
		{"but is not repeated", news(changed, changed.Play(music, a, loop), music), "play[a] 0s"},
		{"a play replaces a play", news(Plan{}, playing.Play(music, b, loop), music), "play[b] 0s"},
		{"queue", news(playing, playing.Queue(music, b, loop), music), "queue[b] 0s"},
		{"if_changed, unchanged", news(playing, playing.Play(music, a, ifChanged), music), ""},
		{"if_changed, changed", news(playing, playing.Play(music, b, ifChanged), music), "play[b] 0s"},
		{"another playthrough", news(playing, Plan{}.Play(music, b, loop), music), "play[b] 0s"},
		{"overlap", news(Plan{}, Plan{}.Play(overlap, a, Options{}).Play(overlap, a, Options{}), overlap), "play[a] 0s, play[a] 0s"},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, c.got, c.want)
		}
	}
}

func TestPlansAreImmutable(t *testing.T) {
	music, files := builtin("music"), []string{"a"}
	p := Plan{}.Play(music, files, Options{})
	files[0] = "changed"
	stopped := p.Stop(music, 0)
	if file, ok := p.Playing("music"); file != "a" || !ok {
		t.Errorf("playing %q, %v", file, ok)
	}
	if _, ok := stopped.Playing("music"); ok || p.Same(stopped) {
		t.Error("stop did nothing")
	}
	if !stopped.Same(stopped.Stop(music, 0).Stop(builtin("voice"), 0)) {
		t.Error("stopping silence made a new plan")
	}
}

func TestPlanStaysSmall(t *testing.T) {
	var p Plan
	for i := range 2000 {
		files := []string{fmt.Sprint(i)}
		p = p.Queue(builtin("music"), files, Options{}).Play(builtin("audio"), files, Options{}).
			Play(builtin("voice"), files, Options{FadeOut: time.Second})
	}
	for s := range p.States() {
		if limit := map[string]int{"music": maxCues, "audio": maxCues, "voice": 2}[s.Channel.Name]; len(s.Cues) != limit {
			t.Errorf("%s has %d cues, want %d", s.Channel.Name, len(s.Cues), limit)
		}
	}
}

func roundTrip(t *testing.T, p Plan) {
	t.Helper()
	var loaded Plan
	data, err := json.Marshal(p)
	if err == nil {
		err = json.Unmarshal(data, &loaded)
	}
	if again, _ := json.Marshal(loaded); err != nil || string(again) != string(data) {
		t.Fatalf("%s came back as %s (%v)", data, again, err)
	}
}

func TestPlanSurvivesASave(t *testing.T) {
	music := builtin("music")
	p := Plan{}.Play(music, []string{"a", "b"}, Options{Loop: true, FadeIn: time.Second, Volume: math.Inf(1)}).
		SetVolume(music, 0, 0).SetVolume(music, 0.5, time.Second).SetPan(music, math.NaN(), -1).
		SetSpeed(music, 1000, 0).SetPaused(builtin("sound"), true)
	roundTrip(t, p)
	roundTrip(t, Plan{})
	s := p.State(music)
	want := []Setting{{Value: 0.5, Over: time.Second, Jump: true}, {}, {Value: maxSpeed}}
	if got := []Setting{s.Volume, s.Pan, s.Speed}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzUnmarshal(f *testing.F) {
	f.Add(`[{"channel":{"name":"music"},"speed":{"value":-1e300},"cues":[{"verb":"play","files":["a"],"volume":1e300,"fadein":-5}]}]`)
	f.Add(`[null,{"channel":{"name":"b"}},{"channel":{"name":"b"},"cues":[{"verb":"stop","files":["a"],"loop":true}]}]`)
	f.Add(`[{"cues":[{"verb":"explode"}]}]`)
	f.Fuzz(func(t *testing.T, data string) {
		var p Plan
		if json.Unmarshal([]byte(data), &p) != nil {
			return
		}
		roundTrip(t, p)
		for s := range p.States() {
			if last := s.Last(); !reflect.DeepEqual(s, s.bounded()) || !reflect.DeepEqual(last, last.bounded()) {
				t.Errorf("%+v is beyond the limits", s)
			}
		}
	})
}

func TestParseClip(t *testing.T) {
	const s = time.Second
	for spec, want := range map[string]Clip{
		"a b.ogg":                      {File: "a b.ogg", Volume: 1},
		"<from 1 to 9 loop 2>song.ogg": {File: "song.ogg", From: s, To: 9 * s, LoopFrom: 2 * s, Volume: 1},
		"<from .5>song.ogg":            {File: "song.ogg", From: s / 2, LoopFrom: s / 2, Volume: 1},
		"<silence 2>":                  {To: 2 * s, Volume: 1},
		"<sync music volume 0.5>b.ogg": {File: "b.ogg", Sync: "music", Volume: 0.5},
	} {
		if got, err := ParseClip(spec); got != want || err != nil {
			t.Errorf("%s: got %+v, %v", spec, got, err)
		}
	}
	for spec, want := range map[string]string{
		"":               "names no file",
		"<from 1":        "never closed",
		"<from>a":        "needs a value",
		"<from nan>a":    "needs a number",
		"<form 1>a":      "is not one of",
		"<from 2 to 1>a": "ends before it starts",
	} {
		if _, err := ParseClip(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", spec, err, want)
		}
	}
}

func FuzzParseClip(f *testing.F) {
	f.Add("<from 1 to 9 loop 2>song.ogg")
	f.Add("<silence 1e3 sync a>")
	f.Fuzz(func(t *testing.T, spec string) {
		if c, err := ParseClip(spec); err == nil && (min(c.From, c.To, c.LoopFrom) < 0 || c.Volume > maxVolume) {
			t.Errorf("got %+v", c)
		}
	})
}
