package player

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/media/vtt"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/sound"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

const (
	// subtitlesPreference is the name of the preference and its key. It holds a track's name.
	subtitlesPreference = "subtitles"
	subtitlesOff        = "disable"
	// subtitleStep is how often the places of sounds are looked at.
	subtitleStep = 100 * time.Millisecond
)

// subtitles is what has been read of the chosen track, and what shows.
type subtitles struct {
	track string
	cues  map[string][]vtt.Cue // By file.
	text  string
	timed bool // A sound or a movie with cues is under way.
}

// subtitleTracks returns the names of the game's tracks.
func (p *Player) subtitleTracks() []string {
	var tracks []string
	for _, file := range p.game.Assets.Paths() {
		_, file = assets.Split(file)
		parts := strings.SplitN(file, "/", 3)
		if len(parts) == 3 && strings.EqualFold(parts[0], vtt.Folder) && strings.EqualFold(path.Ext(file), ".vtt") {
			tracks = append(tracks, parts[1])
		}
	}
	slices.Sort(tracks)
	return slices.Compact(tracks)
}

// subtitleChoices returns the row of Preferences, which is empty with no tracks.
func (p *Player) subtitleChoices() value.Tuple {
	choices := value.Tuple{}
	for _, track := range p.subtitleTracks() {
		language, captions := strings.CutSuffix(track, "-cc")
		name := story.LanguageNamed(language).OwnName
		if captions {
			name += " (CC)"
		}
		choices = append(choices, value.Tuple{value.Str(name), value.Str(track)})
	}
	return choices
}

func (p *Player) applySubtitles() {
	var track string
	_ = json.Unmarshal(p.persistent.Preferences[subtitlesPreference], &track) // Nothing, or nonsense, is off.
	if track != "" && !slices.Contains(p.subtitleTracks(), track) {
		track = ""
	}
	p.subtitles = subtitles{track: track, cues: map[string][]vtt.Cue{}}
}

func (p *Player) chooseSubtitles(a *value.Record) {
	if encoded, err := json.Marshal(a.Text("value", subtitlesOff)); err == nil {
		p.persistent.Preferences[subtitlesPreference] = encoded
		p.persistent.Revision++
	}
	p.applyPreferences()
}

func (p *Player) areSubtitles(a *value.Record) bool {
	return a.Text("value", subtitlesOff) == cmp.Or(p.subtitles.track, subtitlesOff)
}

// cuesOf returns the cues of a file in the chosen track, named without .vtt.
func (p *Player) cuesOf(name string) []vtt.Cue {
	cues, known := p.subtitles.cues[name]
	if known {
		return cues
	}
	file := path.Join(vtt.Folder, p.subtitles.track, name+".vtt")
	if _, found := p.game.Assets.Find(file); found {
		source, fault := diag.Read(p.game.Assets, file)
		var faults diag.List
		if source != nil {
			cues, faults = vtt.Parse(source)
		}
		if faults.Add(fault); len(faults) > 0 {
			p.options.Warn(faults.Error())
		}
	}
	p.subtitles.cues[name] = cues
	return cues
}

// caption brings the subtitle in line with what is heard.
func (p *Player) caption() {
	s, text := &p.subtitles, ""
	if s.timed = false; s.track != "" && p.inStory() {
		text = cmp.Or(p.captionOfFiles(), p.captionOfStory())
	}
	if text != s.text {
		s.text, p.stale = text, true
	}
}

// captionOfFiles returns the cue of the movie, or else of a sound: voice first and music last.
func (p *Player) captionOfFiles() string {
	if in := p.runner.Interaction(); in.Kind == runner.Movie {
		return p.captionAt(in.File, p.wait.elapsed)
	}
	byMixer := map[string]string{}
	other := ""
	for state := range p.audio.plan.States() {
		at, heard := p.options.Speaker.Position(state.Channel.Name)
		spec, _ := p.audio.plan.Playing(state.Channel.Name)
		if mixer, ok := p.options.Speaker.(interface{ Playing(string) (string, bool) }); ok {
			spec, _ = mixer.Playing(state.Channel.Name) // Only it knows how far a queue has come.
		}
		clip, err := sound.ParseClip(spec)
		if err != nil || clip.File == "" {
			continue
		}
		if !heard { // It may be about to start.
			p.subtitles.timed = p.subtitles.timed || p.options.Speaker.Busy(state.Channel.Name)
			continue
		}
		text := p.captionAt(clip.File, at)
		byMixer[state.Channel.Mixer], other = cmp.Or(byMixer[state.Channel.Mixer], text), cmp.Or(other, text)
	}
	return cmp.Or(byMixer[sound.VoiceMixer], byMixer[sound.SoundMixer], other)
}

func (p *Player) captionAt(file string, at time.Duration) string {
	if _, exists := p.game.Assets.Find(file); !exists {
		file = path.Join("audio", file)
	}
	for _, cue := range p.cuesOf(strings.TrimSuffix(file, path.Ext(file))) {
		if p.subtitles.timed = true; cue.Covers(at) {
			return cue.Text
		}
	}
	return ""
}

// captionOfStory returns the first cue that is due in the file that the story has named.
func (p *Player) captionOfStory() string {
	name, _ := p.variable(vtt.FileVariable).(value.Str)
	if name == "" {
		return ""
	}
	channels := map[string]string{}
	if dict, ok := p.variable(vtt.ChannelsVariable).(value.Dict); ok {
		heap := &p.runner.State().Heap
		ids, names := heap.Entries(dict)
		for i, id := range ids {
			channels[heap.Str(id)] = heap.Str(names[i])
		}
	}
	clock := orNone(p.variable(vtt.ClockVariable))
	seconds, hasClock := value.Number(clock)
	clockChannel, _ := clock.(value.Str)
	if hasClock && p.runner.Interaction().Kind == runner.Movie {
		seconds, p.subtitles.timed = seconds+p.wait.elapsed.Seconds(), true
	}
	for _, cue := range p.cuesOf(string(name)) {
		at, running := time.Duration(seconds*float64(time.Second)), hasClock
		if id := cmp.Or(cue.ID, string(clockChannel)); id != "" {
			channel := cmp.Or(channels[id], id)
			at, running = p.options.Speaker.Position(channel)
			c, _ := p.game.Channel(channel)
			running = running && !p.audio.plan.State(c).Paused
			p.subtitles.timed = p.subtitles.timed || running || p.options.Speaker.Busy(channel)
		}
		if running && cue.Covers(at) {
			return cue.Text
		}
	}
	return ""
}
