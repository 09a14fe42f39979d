package novella

import (
	"slices"
	"strings"
	"time"
)

// Picture is a statement that shows or hides an image.
type Picture struct{ plain }

// Show puts an image on stage: the one named, such as "maud smile", or the one
// that an [Expr] gives.
func Show[T string | Expr](image T) Picture {
	return Picture{statement("show", target(image, shownName))}
}

// Scene clears the stage, and then shows an image unless its name is empty.
func Scene[T string | Expr](image T) Picture {
	return Picture{statement("scene", target(image, shownName))}
}

// Hide takes the image with a tag off the stage.
func Hide(tag string) Picture { return Picture{statement("hide", shownName(tag))} }

// shownName refuses the tags that would make another statement of a show.
func shownName(name string) string {
	name = imageWords(name)
	if tag, _, _ := strings.Cut(name, " "); slices.Contains([]string{"screen", "layer", "expression", "image"}, tag) {
		return mistake("the name of an image cannot start with %q", tag)
	}
	return name
}

// At places or animates the image, as in At("left").
func (p Picture) At(transforms ...Expr) Picture {
	return Picture{p.and("at", listed(transforms, Expr.code))}
}

// As gives the image another tag, so that it can be on stage twice.
func (p Picture) As(tag string) Picture { return Picture{p.and("as", tagName(tag))} }

// Behind puts the image behind those with some tags.
func (p Picture) Behind(tags ...string) Picture {
	return Picture{p.and("behind", listed(tags, tagName))}
}

// OnLayer uses a layer other than master.
func (p Picture) OnLayer(layer string) Picture { return Picture{p.and("onlayer", layerName(layer))} }

// ZOrder puts the image in front of those with a lower number.
func (p Picture) ZOrder(z int) Picture { return Picture{p.and("zorder", literal(z))} }

// With plays a transition over the change, as in With("dissolve").
func (p Picture) With(transition Expr) Picture { return Picture{p.and("with", transition.code())} }

func tagName(tag string) string     { return identifier("a tag", tag) }
func layerName(layer string) string { return identifier("a layer", layer) }

// With plays a transition over all that has changed since the player last acted.
func With(transition Expr) Statement { return statement("with", transition.code()) }

// ShowLayer transforms a whole layer until its next scene. With no transforms it puts it back.
func ShowLayer(layer string, transforms ...Expr) Statement {
	return statement("show layer", layerName(layer), atClause(transforms))
}

// Camera is [ShowLayer] that lasts through scenes.
func Camera(layer string, transforms ...Expr) Statement {
	return statement("camera", layerName(layer), atClause(transforms))
}

func atClause(transforms []Expr) string {
	if len(transforms) == 0 {
		return ""
	}
	return "at " + listed(transforms, Expr.code)
}

// Pause waits for a click.
func Pause() Statement { return statement("pause") }

// PauseFor waits for a click, or until d has passed.
func PauseFor(d time.Duration) Statement { return statement("pause", literal(d)) }

// Video is a statement that plays a movie.
type Video struct{ plain }

// Movie plays a file over the whole screen.
func Movie(file string) Video { return Video{statement("movie", literal(file))} }

// Unskippable keeps a click from ending the movie.
func (v Video) Unskippable() Statement { return v.and("unskippable") }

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
