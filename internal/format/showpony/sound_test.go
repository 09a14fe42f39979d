package showpony_test

import (
	"encoding/binary"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/media/audio"
	"github.com/novella-vn/novella/internal/mixer"
	"github.com/novella-vn/novella/internal/player"
)

// tone is a WAV file of two seconds.
func tone() string {
	const size = 2 * 8000
	data := binary.LittleEndian.AppendUint32([]byte("RIFF"), 36+size)
	data = append(data, "WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x40\x1f\x00\x00\x01\x00\x08\x00data"...)
	return string(append(binary.LittleEndian.AppendUint32(data, size), make([]byte, size)...))
}

// listener is a viewer with a mixer.
type listener struct {
	viewer
	mixer *mixer.Mixer
}

func listen(t *testing.T, script, file string) *listener {
	t.Helper()
	g := load(t, script, file, tone(), "skip.novella", "define config.text_speed = 0\nlabel main_menu:\n    return\n")
	warn := func(m string) { t.Error(m) }
	l := &listener{mixer: mixer.NewManual(g.Assets, warn)}
	l.Player = player.New(g, player.Options{Warn: warn, Speaker: l.mixer})
	t.Cleanup(func() { _ = l.Close(); l.mixer.Close() })
	l.hear(time.Second)
	return l
}

func (l *listener) hear(d time.Duration) {
	for range d / (250 * time.Millisecond) {
		l.mixer.Pull(make([]audio.Frame, mixer.Rate/4))
		l.pass(250 * time.Millisecond)
	}
}

func TestOnlyPlayStartsASoundThatHasRunOut(t *testing.T) {
	for _, command := range []string{"time→1", "loop"} {
		for heard, want := range map[time.Duration]bool{time.Second: true, 3 * time.Second: false} {
			l := listen(t, "→a¶s→s.wav¶s.play¶→b¶s."+command+"¶→c¶s.play¶→d", "resources/audio/s.wav")
			l.click()
			l.hear(heard)
			if l.click(); l.mixer.Busy("vn_0") != want {
				t.Errorf("%s after %v: want playing to be %v", command, heard, want)
			}
			if l.click(); !l.mixer.Busy("vn_0") {
				t.Errorf("%s after %v: play does nothing", command, heard)
			}
		}
	}
}

func TestRepeatingALoopSettingDoesNotPlayAgain(t *testing.T) {
	for _, loop := range []string{"s.loop", "s.loop→false"} {
		s := begin(t, "→a¶"+loop+"¶s.play¶→b¶"+loop+"¶→c")
		channel, _ := s.Game().Channel("vn_0")
		next(t, s)
		before := s.State().Sound.State(channel)
		if next(t, s); len(before.Cues) != 1 || len(s.State().Sound.State(channel).Since(before)) > 0 {
			t.Errorf("%s: the cues were %v, and are %v", loop, before.Cues, s.State().Sound.State(channel).Cues)
		}
	}
}

func TestASoundEndsItsChapter(t *testing.T) {
	for _, clicks := range []bool{false, true} {
		l := listen(t, "→Next", "en/1.wav")
		if l.Status().Interaction.Line != nil {
			t.Fatal("the chapter ends before its sound")
		}
		if clicks {
			l.click()
		}
		if l.hear(3 * time.Second); l.Status().Interaction.Line == nil {
			t.Errorf("with a click %v, the next chapter's line is not showing", clicks)
		}
	}
}

func TestASoundRunningOutDoesNotDisturbAWait(t *testing.T) {
	l := listen(t, "→a¶s→s.wav¶s.play¶wait→4¶→b", "resources/audio/s.wav")
	l.click()
	if l.hear(3750 * time.Millisecond); l.Status().Interaction.Line != nil {
		t.Error("the wait ends early")
	}
	if l.hear(500 * time.Millisecond); l.Status().Interaction.Line == nil {
		t.Error("the wait goes on")
	}
}
