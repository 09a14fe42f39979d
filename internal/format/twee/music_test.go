package twee_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/headless"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/sound"
	"github.com/novella-vn/novella/internal/value"
)

func TestMusicCrossfades(t *testing.T) {
	files := maps.Clone(world)
	files["levels/yard.tmx"], files["audio/music/reel.ogg"] = expand("ENTRY"), ""
	files["game.twee"] = ":: yard\nplayMusic: hum\n--\n[[B]]\n:: B\nplayMusic: reel\n--\n[[C]]\n:: C\nplayMusic: reel\n--\n[[D]]\n" +
		":: D\nplayMusic: hum\n--\n[[E]]\n:: E\nplayMusic:\n--\n[[yard]]"
	g, faults := game.FromScripts(files)
	if g == nil {
		t.Fatal(faults.Report())
	}
	s := headless.New(g, runner.NewPersistent(), 1)
	s.Begin()
	_ = s.Reply(value.None) // The fade.
	var before sound.Plan
	want := func(want string) {
		t.Helper()
		var got []string
		for state := range s.State().Sound.States() {
			for _, cue := range state.Since(before.State(state.Channel)) {
				got = append(got, fmt.Sprint(cue.Verb, " ", state.Channel.Name, cue.Files, cue.FadeIn+cue.FadeOut, cue.Loop))
			}
		}
		if strings.Join(got, "|") != want {
			t.Errorf("got  %s\nwant %s", strings.Join(got, "|"), want)
		}
		saved, err := json.Marshal(s.State().Sound)
		if err != nil || json.Unmarshal(saved, &before) != nil {
			t.Fatal("the plan does not save", err)
		}
	}
	const back = "play music[audio/music/hum.ogg] 3s true|stop twine_music[] 3s false"
	for _, cues := range []string{
		"play music[audio/music/hum.ogg] 3s true", "stop music[] 3s false|play twine_music[audio/music/reel.ogg] 3s true", "",
	} {
		want(cues)
		_ = s.Reply(value.Int(0))
	}
	want(back)
	s.RollBack()
	before = s.State().Sound
	_ = s.Reply(value.Int(0))
	want(back)
	_ = s.Reply(value.Int(0))
	want("stop music[] 3s false")
}
