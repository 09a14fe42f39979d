package script

import "github.com/novella-vn/novella/internal/story"

const aSound = "a sound file in quotation marks, or its name"

func (r *reader) play()  { r.playOrQueue(false) }
func (r *reader) queue() { r.playOrQueue(true) }

func (r *reader) playOrQueue(queue bool) {
	s := &story.Play{At: r.at(), Queue: queue, Channel: r.channelName(), Files: r.simple(aSound)}
	r.clauses(func(word string) {
		switch word {
		case "fadein":
			s.FadeIn = r.simple("a number of seconds")
		case "fadeout":
			s.FadeOut = r.simple("a number of seconds")
		case "volume":
			s.Volume = r.simple("a volume from 0.0 to 1.0")
		case "loop", "noloop":
			s.Loop, s.NoLoop = word == "loop", word == "noloop"
		case "if_changed":
			s.IfChanged = true
		case "channel":
			s.Channel = r.channelClause()
		}
	}, "fadein", "fadeout", "volume", "loop", "noloop", "if_changed", "channel")
	r.emit(s)
}

func (r *reader) channelName() string { return r.name("a channel such as music or sound") }

// channelClause reads what follows the word channel.
func (r *reader) channelClause() string {
	number := r.text[r.pos:wordEnd(r.text, r.pos)]
	if name := story.NumberedChannel(number); r.renpy && name != number && r.accept(number) {
		return name
	}
	return r.quoted("the name of a channel")
}

func (r *reader) stop() {
	s := &story.Stop{At: r.at(), Channel: r.channelName()}
	r.clauses(func(word string) {
		if word == "fadeout" {
			s.FadeOut = r.simple("a number of seconds")
		} else {
			s.Channel = r.channelClause()
		}
	}, "fadeout", "channel")
	r.emit(s)
}

func (r *reader) voice() {
	if r.keyword("sustain") {
		r.emit(&story.SustainVoice{At: r.at()})
		return
	}
	r.emit(&story.Play{At: r.at(), Channel: "voice", Files: r.simple(aSound)})
}
