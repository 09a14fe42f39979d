package runner

import (
	"errors"
	"fmt"
	"time"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/sound"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

func (m *machine) channel(name string) (sound.Channel, error) {
	c, ok := m.game.Channel(name)
	if !ok {
		known := append(sortedKeys(m.game.channels), "music", "sound", "audio", "voice")
		return c, diag.Errorf(diag.Span{}, "unknown-channel", "there is no sound channel %q", name).Suggest(name, known)
	}
	return c, nil
}

// channelIn returns the name of the channel that a call or an action is for.
func channelIn(arguments *value.Record, usual string) string {
	if number, ok := arguments.Get("channel").(value.Int); ok {
		return story.NumberedChannel(fmt.Sprint(int64(number)))
	}
	return arguments.Text("channel", usual)
}

// clauses evaluates the optional clauses of a statement into the fields of a
// record, the form in which functions and actions give them too.
func (m *machine) clauses(names []string, clauses ...*expr.Expr) (*value.Record, error) {
	record := &value.Record{}
	for i, e := range clauses {
		v, err := m.eval(e)
		if err != nil {
			return nil, err
		}
		record.Fields = append(record.Fields, value.Field{Name: names[i], Value: v})
	}
	return record, nil
}

func (m *machine) play(s *story.Play) error {
	files, err := m.soundFiles(s.Files)
	if err != nil {
		return err
	}
	options, err := m.clauses([]string{"fadein", "fadeout", "relative_volume"}, s.FadeIn, s.FadeOut, s.Volume)
	if err != nil {
		return err
	}
	if s.Loop || s.NoLoop {
		options = options.With("loop", value.Bool(s.Loop))
	}
	return m.playFiles(s.Channel, files, options.With("if_changed", value.Bool(s.IfChanged)), s.Queue)
}

// soundFiles evaluates what a statement plays. Audio aliases hide variables
// there, and a name that is neither is a missing sound, which play survives.
func (m *machine) soundFiles(files *expr.Expr) (value.Value, error) {
	aliases := expr.Locals{}
	for _, name := range files.Names() {
		if v, ok := m.Get("audio." + name); ok {
			aliases[name] = v
		}
	}
	v, err := m.thread.Eval(files, aliases)
	if _, failed := errors.AsType[*expr.Error](err); failed {
		if name, ok := files.Name(); ok {
			return value.Str(name), nil
		}
	}
	return v, err
}

func (m *machine) playFiles(channel string, files value.Value, options *value.Record, queue bool) error {
	c, err := m.channel(channel)
	if err != nil {
		return err
	}
	o, err := soundOptions(c, options)
	if err != nil {
		return err
	}
	items := itemsOf(&m.state.Heap, files)
	if len(items) > maxListed {
		return errTooMany
	}
	var clips []string
	for _, item := range items {
		clip, err := asText("a sound file", item)
		if err != nil {
			return err
		}
		clip = m.game.Aliased(clip)
		clips = append(clips, clip)
		if m.watch.Sound != nil {
			m.watch.Sound(clip)
		}
		if c.Name == "voice" {
			m.state.Voice = clip
		} else {
			m.mark(m.persistent.Audio, m.game.AudioKey(clip))
		}
	}
	if queue {
		m.state.Sound = m.state.Sound.Queue(c, clips, o)
	} else {
		m.state.Sound = m.state.Sound.Play(c, clips, o)
	}
	return nil
}

func (m *machine) soundAction(a *value.Record, _ Deed) error {
	if a.Kind == "Stop" {
		return m.stopChannel(channelIn(a, ""), a.Get("fadeout"))
	}
	return m.playFiles(channelIn(a, ""), a.Get("file"), a, a.Kind == "Queue")
}

// Aliased returns the clip of an audio alias that is given as text, or else the text.
// Actions and object scripts can name a sound in no other way.
func (g *Game) Aliased(clip string) string {
	aliased, _ := g.constants.Get("audio." + clip)
	if file, ok := aliased.(value.Str); ok {
		return string(file)
	}
	return clip
}

// AudioKey returns the name under which a clip counts as heard, the same for
// every way of writing its file.
func (g *Game) AudioKey(spec string) string {
	file := spec
	if clip, err := sound.ParseClip(spec); err == nil {
		file = clip.File
	}
	if found, ok := g.Assets.Find(file); ok {
		file = found
	}
	return assets.Key(file)
}

func soundOptions(c sound.Channel, r *value.Record) (sound.Options, error) {
	o := sound.Options{Loop: c.Loop, IfChanged: r.Flag("if_changed", false)}
	if isSet(r.Get("loop")) {
		o.Loop = r.Flag("loop", false)
	}
	var err error
	if o.FadeIn, err = asDuration("fadein", r.Get("fadein")); err != nil {
		return o, err
	}
	if o.FadeOut, err = asDuration("fadeout", r.Get("fadeout")); err != nil {
		return o, err
	}
	o.Volume, err = asNumber("volume", r.Get("relative_volume"), 1)
	return o, err
}

func (m *machine) stopSound(s *story.Stop) error {
	fadeOut, err := m.eval(s.FadeOut)
	if err != nil {
		return err
	}
	return m.stopChannel(s.Channel, fadeOut)
}

func (m *machine) stopChannel(channel string, fadeOut value.Value) error {
	c, err := m.channel(channel)
	if err != nil {
		return err
	}
	over, err := asDuration("fadeout", fadeOut)
	if err == nil {
		m.state.Sound = m.state.Sound.Stop(c, over)
	}
	return err
}

type soundSetter func(sound.Plan, sound.Channel, float64, time.Duration) sound.Plan

func (m *machine) adjustChannel(channel string, set soundSetter, to, delay value.Value) error {
	c, err := m.channel(channel)
	if err != nil {
		return err
	}
	amount, err := asNumber("the setting", to, 1)
	if err != nil {
		return err
	}
	over, err := asDuration("the delay", delay)
	if err == nil {
		m.state.Sound = set(m.state.Sound, c, amount, over)
	}
	return err
}

// endVoice silences the last line's voice as a line with none of its own begins.
func (m *machine) endVoice() {
	if _, playing := m.state.Sound.Playing("voice"); playing && m.state.Voice == "" && !m.state.Sustained {
		voice, _ := m.game.Channel("voice")
		m.state.Sound = m.state.Sound.Stop(voice, 0)
	}
}
