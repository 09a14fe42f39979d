package sound

// Channel describes a channel: something that plays one clip at a time.
type Channel struct {
	Name string `json:"name"`
	// Mixer names the preference that sets the channel's volume.
	Mixer string `json:"mixer"`
	// Loop says whether files loop when a statement says neither loop nor noloop.
	Loop bool `json:"loop,omitempty"`
	// Overlap makes each play sound over the ones before instead of replacing them.
	Overlap bool `json:"overlap,omitempty"`
}

// The mixers that every game has. MainMixer scales all the others.
const (
	MainMixer  = "main"
	MusicMixer = "music"
	SoundMixer = "sound"
	VoiceMixer = "voice"
)

// Builtin returns the channel of that name, if every game has it.
func Builtin(name string) (Channel, bool) {
	switch name {
	case "music":
		return Channel{Name: name, Mixer: MusicMixer, Loop: true}, true
	case "sound":
		return Channel{Name: name, Mixer: SoundMixer}, true
	case "audio":
		return Channel{Name: name, Mixer: SoundMixer, Overlap: true}, true
	case "voice":
		return Channel{Name: name, Mixer: VoiceMixer}, true
	case "movie":
		return Channel{Name: name, Mixer: MusicMixer}, true
	}
	return Channel{}, false
}

// MixerName returns the usual name of a mixer: Ren'Py calls the sound mixer "sfx".
func MixerName(name string) string {
	if name == "sfx" {
		return SoundMixer
	}
	return name
}
