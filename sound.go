package novella

import "time"

// Sound is a statement that plays or queues sound.
type Sound struct{ plain }

// Play plays files, one after another, on a channel such as "music" or "sound".
func Play(channel string, files ...string) Sound { return sound("play", channel, files) }

// Queue plays files once the channel has finished what it is playing.
func Queue(channel string, files ...string) Sound { return sound("queue", channel, files) }

func sound(verb, channel string, files []string) Sound {
	what := literal(files)
	switch len(files) {
	case 0:
		what = mistake("there is no file to %s: give a channel, such as \"music\", and then the files", verb)
	case 1:
		what = literal(files[0])
	}
	return Sound{statement(verb, channelName(channel), what)}
}

func channelName(channel string) string { return identifier("a channel", channel) }

// FadeIn raises the sound from silence over d.
func (s Sound) FadeIn(d time.Duration) Sound { return Sound{s.and("fadein", literal(d))} }

// FadeOut fades what the channel was playing over d.
func (s Sound) FadeOut(d time.Duration) Sound { return Sound{s.and("fadeout", literal(d))} }

// Volume is from 0 to 1.
func (s Sound) Volume(volume float64) Sound { return Sound{s.and("volume", literal(volume))} }

// Loop says whether the sound repeats, whatever the channel usually does.
func (s Sound) Loop(loop bool) Sound {
	if loop {
		return Sound{s.and("loop")}
	}
	return Sound{s.and("noloop")}
}

// IfChanged leaves the channel alone if it is playing the same already.
func (s Sound) IfChanged() Sound { return Sound{s.and("if_changed")} }

// Stop silences a channel, fading over fadeOut unless that is 0.
func Stop(channel string, fadeOut time.Duration) Statement {
	s := statement("stop", channelName(channel))
	if fadeOut != 0 {
		return s.and("fadeout", literal(fadeOut))
	}
	return s
}

// Voice plays a file with the next line.
func Voice(file string) Statement { return statement("voice", literal(file)) }

// SustainVoice lets the voice that is playing carry on through the next line.
func SustainVoice() Statement { return statement("voice sustain") }
