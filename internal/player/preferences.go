package player

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/sound"
	"github.com/novella-vn/novella/internal/value"
)

// preference is the key of a preference in persistent.json.
type preference string

// Only what the player has changed is stored, so a game's new defaults reach
// everyone else.
const (
	textSpeed        preference = "text_speed"
	autoTime         preference = "auto_forward_time"
	textSize         preference = "text_size"
	skipUnseen       preference = "skip_unseen"
	skipAfterChoices preference = "skip_after_choices"
	transitions      preference = "transitions"
	fullscreen       preference = "fullscreen"
	highContrast     preference = "high_contrast"
	reducedMotion    preference = "reduced_motion"
	selfVoicing      preference = "self_voicing"
	muted            preference = "muted"
)

const (
	volumePrefix = "volume_"
	// fastestText is where the slider of text speed means "at once".
	fastestText = 150
	// calmTransition is the longest dissolve that stands in for a moving transition.
	calmTransition = 400 * time.Millisecond
)

func volumeOf(mixer string) preference { return preference(volumePrefix + sound.MixerName(mixer)) }

// span returns the range of a preference that is a number, and a step along it.
func (key preference) span() (low, high, step float64, ok bool) {
	switch key {
	case textSpeed:
		return 0, fastestText, 10, true
	case autoTime:
		return 1, 30, 1, true
	case textSize:
		return 0.5, 1.5, 0.1, true
	default:
		return 0, 1, 0.05, strings.HasPrefix(string(key), volumePrefix)
	}
}

func (p *Player) usualPreference(key preference) float64 {
	switch c := &p.game.Config; {
	case key == textSpeed:
		return c.TextSpeed
	case key == autoTime:
		return c.AutoForwardTime
	case key == textSize, key == transitions, key == fullscreen && c.Fullscreen, strings.HasPrefix(string(key), volumePrefix):
		return 1
	default:
		return 0
	}
}

// preference returns a preference; a switch is 0 or 1. What a damaged or edited
// file holds is kept within range.
func (p *Player) preference(key preference) float64 {
	if v, ok := p.preferences[key]; ok {
		return v
	}
	v := p.usualPreference(key)
	var stored any
	_ = json.Unmarshal(p.persistent.Preferences[string(key)], &stored) // Nothing, or nonsense, leaves the usual.
	switch stored := stored.(type) {
	case float64:
		low, high, _, _ := key.span()
		v = min(max(stored, low), high)
	case bool:
		v = number(stored)
	}
	p.preferences[key] = v
	return v
}

func number(on bool) float64 {
	if on {
		return 1
	}
	return 0
}

func (p *Player) isOn(key preference) bool { return p.preference(key) != 0 }

func (p *Player) toggle(key preference) { p.prefer(key, number(!p.isOn(key))) }

func (p *Player) prefer(key preference, v float64) {
	var stored any = v != 0
	if _, _, _, isNumber := key.span(); isNumber {
		stored = v
	}
	if encoded, err := json.Marshal(stored); err == nil {
		p.persistent.Preferences[string(key)] = encoded
		p.persistent.Revision++
	}
	p.applyPreferences()
	if key == selfVoicing {
		p.announceVoicing()
	}
}

func (p *Player) applyPreferences() {
	p.preferences, p.stale = map[preference]float64{}, true
	p.applySubtitles()
	for _, engine := range [...]*screen.Engine{p.look.engine, p.look.otherEngine} {
		engine.TextScale, engine.HighContrast = p.preference(textSize), p.isOn(highContrast)
		engine.ReducedMotion = p.isOn(reducedMotion)
	}
	for key := range p.persistent.Preferences {
		if mixer, ok := strings.CutPrefix(key, volumePrefix); ok {
			p.options.Speaker.SetMixerVolume(mixer, p.preference(preference(key)))
		}
	}
	p.options.Speaker.SetMixerVolume(sound.MainMixer, p.preference(volumeOf(sound.MainMixer))*number(!p.isOn(muted)))
}

// preferred returns the transition that the player wants in place of t, or nil.
func (p *Player) preferred(t value.Value) value.Value {
	length, ok := builtin.TransitionDuration(t)
	switch {
	case !ok || !p.isOn(transitions):
		return nil
	case p.isOn(reducedMotion) && t.Type() != "Dissolve" && t.Type() != "Pause":
		return record("Dissolve", field("time", value.Float(min(length, calmTransition).Seconds())))
	default:
		return t
	}
}

// preferenceNamed returns the preference that the action Preference means by a
// name, and for a switch the word, beside "enable", that turns it on.
func preferenceNamed(name string) (key preference, on string) {
	if mixer, ok := strings.CutSuffix(name, " volume"); ok {
		return volumeOf(strings.TrimPrefix(mixer, "mixer ")), ""
	}
	switch name {
	case "display":
		return fullscreen, "fullscreen"
	case "transitions":
		return transitions, "all"
	case "skip":
		return skipUnseen, "all"
	case "after choices":
		return skipAfterChoices, "skip"
	}
	return map[string]preference{
		"text speed": textSpeed, "auto-forward time": autoTime, "font size": textSize, "all mute": muted,
		"high contrast text": highContrast, "reduced motion": reducedMotion, "self voicing": selfVoicing,
	}[name], ""
}

// wanted returns the value that a Preference action gives, and whether it toggles.
func wanted(a *value.Record, on string, current float64) (v float64, toggles bool) {
	if n, ok := value.Number(a.Get("value")); ok {
		return n, false
	}
	word := a.Text("value", "toggle")
	if word == "toggle" {
		return number(current == 0), true
	}
	return number(word == "enable" || word == on), false
}

// preferenceOf returns what a Preference action reads and sets. Auto-forward is
// one in name only: nobody wants it on again the next day.
func (p *Player) preferenceOf(a *value.Record) (current float64, on string, set func(float64)) {
	name := a.Text("name", "")
	if name == "auto-forward" {
		return number(p.pace.auto), "", func(v float64) { p.pace.auto = v != 0 }
	}
	key, on := preferenceNamed(name)
	if key == "" {
		return 0, "", func(float64) { p.options.Warn("there is no preference " + name) }
	}
	return p.preference(key), on, func(v float64) { p.prefer(key, v) }
}

func (p *Player) choosePreference(a *value.Record) {
	if a.Text("name", "") == subtitlesPreference {
		p.chooseSubtitles(a)
		return
	}
	current, on, set := p.preferenceOf(a)
	v, _ := wanted(a, on, current)
	set(v)
}

func (p *Player) preferenceSelected(a *value.Record) bool {
	if a.Text("name", "") == subtitlesPreference {
		return p.areSubtitles(a)
	}
	current, on, _ := p.preferenceOf(a)
	v, toggles := wanted(a, on, current)
	return v == current || toggles && current != 0
}

func (p *Player) preferenceBar(v *value.Record) (screen.Bar, bool) {
	key, _ := preferenceNamed(v.Text("name", ""))
	low, high, step, ok := key.span()
	if v.Kind != "Preference" || !ok {
		return screen.Bar{}, false
	}
	current := min(p.preference(key), high)
	if key == textSpeed && current == 0 {
		current = high
	}
	return screen.Bar{Value: current - low, Range: high - low, Step: step, Adjustable: true}, true
}

func (p *Player) adjustPreference(bar *value.Record, position float64) {
	key, _ := preferenceNamed(bar.Text("name", ""))
	low, high, step, _ := key.span()
	v := low + position
	if key == textSpeed {
		if v = max(v, step/2); v >= high {
			v = 0
		}
	}
	p.prefer(key, v)
}
