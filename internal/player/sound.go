package player

import (
	"time"

	"github.com/novella-vn/novella/internal/media/movie"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/sound"
	"github.com/novella-vn/novella/internal/value"
)

// Speaker plays a game's sound. A mixer is one.
type Speaker interface {
	movie.Speaker
	Apply(plan sound.Plan)
	Restore(plan sound.Plan)
	Places() map[string]sound.Place
	Resume(plan sound.Plan, places map[string]sound.Place)
	Effect(c sound.Channel, file string)
	Busy(channel string) bool
	SetMixerVolume(mixer string, volume float64)
}

type silence struct{}

func (silence) Perform(sound.Channel, sound.Cue)          {}
func (silence) Position(string) (time.Duration, bool)     { return 0, false }
func (silence) SetChannelPaused(sound.Channel, bool)      {}
func (silence) Apply(sound.Plan)                          {}
func (silence) Restore(sound.Plan)                        {}
func (silence) Places() map[string]sound.Place            { return nil }
func (silence) Resume(sound.Plan, map[string]sound.Place) {}
func (silence) Effect(sound.Channel, string)              {}
func (silence) Busy(string) bool                          { return false }
func (silence) SetMixerVolume(string, float64)            {}

// The player's own channels have names that no script can give, and are in no plan.
var (
	menuMusic = sound.Channel{Name: "menu music", Mixer: sound.MusicMixer, Loop: true}
	effects   = sound.Channel{Name: "menu effects", Mixer: sound.SoundMixer, Overlap: true}
	replays   = sound.Channel{Name: "menu voice", Mixer: sound.VoiceMixer}
)

const (
	menuFade = 500 * time.Millisecond
	// typingGap keeps the typing sounds of fast text apart.
	typingGap = 60 * time.Millisecond
)

// audio is what the speaker has been told.
type audio struct {
	plan        sound.Plan
	track       string // On the menu's music channel.
	musicHeld   bool
	moviesHeld  bool
	nextTypedAt time.Duration
	// By channel, the last cue that was heard, and the last that had nothing left to play.
	heard, spent map[string]uint32
}

// sound brings the speaker in line with the story.
func (p *Player) sound() {
	a, speaker := &p.audio, p.options.Speaker
	if plan := p.runner.State().Sound; !plan.Same(a.plan) {
		a.plan = plan
		speaker.Apply(plan)
	}
	movie := p.runner.Interaction().Kind == runner.Movie
	if hold := movie || a.track != "" && p.phase == playing; hold != a.musicHeld {
		a.musicHeld = hold
		music, _ := sound.Builtin("music")
		speaker.SetChannelPaused(music, hold)
	}
	if hold := movie && !p.inStory(); hold != a.moviesHeld {
		a.moviesHeld = hold
		p.look.projector.SetPaused(hold)
	}
}

// listen notes which of the story's sounds are heard, and which have run out.
func (p *Player) listen() {
	a := &p.audio
	if _, deaf := p.options.Speaker.(silence); deaf {
		return
	}
	if a.heard == nil {
		a.heard, a.spent = map[string]uint32{}, map[string]uint32{}
	}
	for s := range a.plan.States() {
		switch name, cue := s.Channel.Name, s.Last(); {
		case len(cue.Files) == 0 || cue.Loop:
		case p.options.Speaker.Busy(name):
			a.heard[name] = cue.ID
			delete(a.spent, name)
		case a.spent[name] != cue.ID:
			a.spent[name], p.stale = cue.ID, true
		}
	}
}

// awaitsSound reports whether a sound is under way that will run out.
func (p *Player) awaitsSound() bool {
	for s := range p.audio.plan.States() {
		name, id := s.Channel.Name, s.Last().ID
		if id != 0 && !s.Paused && p.audio.heard[name] == id && p.audio.spent[name] != id {
			return true
		}
	}
	return false
}

// channelsAt returns the channels whose latest cue is the one noted for them.
func (p *Player) channelsAt(cues map[string]uint32) value.Tuple {
	names := value.Tuple{}
	for s := range p.runner.State().Sound.States() {
		if id, ok := cues[s.Channel.Name]; ok && id == s.Last().ID {
			names = append(names, value.Str(s.Channel.Name))
		}
	}
	return names
}

func (p *Player) restoreSound() {
	p.audio.heard, p.audio.spent = nil, nil
	p.audio.plan = p.runner.State().Sound
	p.options.Speaker.Restore(p.audio.plan)
}

// playMenuMusic plays what belongs to the phase, in place of the music room's choice.
func (p *Player) playMenuMusic() {
	if p.phase == atMainMenu || p.phase == atMenuLabel {
		p.playTrack(p.game.Config.MainMenuMusic)
	} else {
		p.playTrack("")
	}
}

func (p *Player) playTrack(file string) {
	if file == p.audio.track {
		return
	}
	p.audio.track = file
	cue := sound.Cue{Verb: sound.Stop, Options: sound.Options{FadeOut: menuFade}}
	if file != "" {
		cue.Verb, cue.Files, cue.Loop, cue.Volume = sound.Play, []string{file}, true, 1
	}
	p.options.Speaker.Perform(menuMusic, cue)
}

// playFromMenu runs Play, Queue or Stop on a menu, where it must not touch the story.
func (p *Player) playFromMenu(a *value.Record) {
	if channel, _ := p.game.Channel(a.Text("channel", "")); channel.Loop {
		p.playTrack(fileOf(a))
	} else {
		p.playEffect(fileOf(a))
	}
}

func fileOf(a *value.Record) string {
	file := a.Get("file")
	if files, ok := file.(value.Tuple); ok && len(files) > 0 {
		file = files[0]
	}
	name, _ := file.(value.Str)
	return string(name)
}

func (p *Player) isPlaying(a *value.Record) bool {
	file := p.audio.track
	if p.inStory() {
		file, _ = p.runner.State().Sound.Playing(a.Text("channel", ""))
	}
	return file != "" && p.game.AudioKey(file) == p.game.AudioKey(fileOf(a))
}

func (p *Player) playEffect(file string) { p.options.Speaker.Effect(effects, file) }

func (p *Player) replayVoice(file string) { p.options.Speaker.Effect(replays, file) }

func (p *Player) playTypingSound(line *runner.Line) {
	if file := line.Character.Text("typing_sound", ""); file != "" && p.now >= p.audio.nextTypedAt {
		p.audio.nextTypedAt = p.now + typingGap
		p.playEffect(file)
	}
}

// beingSpoken reports whether an actor or self-voicing is still saying the line.
func (p *Player) beingSpoken() bool {
	return p.options.Speaker.Busy("voice") || p.voicing() && p.options.Voice.Busy()
}
