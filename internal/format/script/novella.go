package script

import "github.com/novella-vn/novella/internal/story"

// novellaKeywords begin the statements that .rpy files lack.
func novellaKeywords() map[string]keyword {
	return map[string]keyword{
		"notify":      {read: (*reader).notify},
		"movie":       {read: (*reader).movie},
		"input":       {(*reader).input, toBareLine},
		"achievement": {(*reader).achievement, toBareLine},
		"achieve":     {(*reader).achieve, toAnyLine},
		"run":         {(*reader).run, toAnyLine},
		"gallery":     {(*reader).gallery, toAnyLine},
		"track":       {(*reader).track, toAnyLine},
		"channel":     {(*reader).channel, toAnyLine},
		"cutscene":    {(*reader).cutscene, toAnyLine},
		"storylet":    {(*reader).storylet, toAnyLine},
	}
}

func (r *reader) cutscene() {
	s := &story.Cutscene{At: r.at()}
	r.open("`cutscene`")
	s.Body = r.body()
	r.keep(s)
}

const aGroup = "the name of a group of storylets"

func (r *reader) storylet() {
	fit := &story.Storylet{}
	label := &story.Label{At: r.at(), Name: r.declareLabel(), Storylet: fit}
	if !r.keyword("in") {
		r.expected("`in` and "+aGroup, "in")
	}
	fit.Group = r.name(aGroup)
	r.clauses(func(word string) {
		switch word {
		case "once":
			fit.Once = true
		case "priority":
			start := r.pos
			if fit.Priority = r.number(); r.pos == start {
				r.expected("a whole number")
			}
		case "was":
			label.Was = r.formerNames()
		case "if":
			fit.Condition = r.condition("a condition", "")
		}
	}, "once", "priority", "was", "if")
	r.open("a storylet")
	r.addLabel(label)
	label.Body = r.body()
}

func (r *reader) callAny() { r.emit(&story.CallAny{At: r.at(), Group: r.name(aGroup)}) }

func (r *reader) notify() { r.emit(&story.Notify{At: r.at(), Message: r.simple("a message")}) }

func (r *reader) movie() {
	s := &story.Movie{At: r.at(), File: r.simple("a movie file")}
	r.clauses(func(string) { s.Unskippable = true }, "unskippable")
	r.emit(s)
}

func (r *reader) input() {
	s := &story.Input{At: r.at(), Variable: r.variable("the variable that takes the answer"), Prompt: r.quoted("the question")}
	r.clauses(func(word string) {
		if word == "default" {
			s.Default = r.simple("the answer to start with")
		} else {
			s.Length = r.simple("the most letters allowed")
		}
	}, "default", "length")
	r.emit(s)
}

func (r *reader) achieve() {
	r.emit(&story.Achieve{At: r.at(), Name: r.name("the name of an achievement")})
}

func (r *reader) run() {
	r.emit(&story.Run{At: r.at(), Command: r.dottedName("the name of a command"), Args: r.arguments()})
}

func (r *reader) achievement() {
	d := &story.Achievement{Init: r.initAt(0), Name: r.name("the name of an achievement"), Title: r.quoted("its title")}
	if r.atString() {
		d.Description = r.literal().text()
	}
	r.clauses(func(string) { d.Hidden = true }, "hidden")
	r.define(d)
}

func (r *reader) gallery() {
	d := &story.Gallery{Init: r.initAt(0), Title: r.quoted("a title")}
	for more := true; more; more = r.accept(",") {
		d.Images = append(d.Images, r.imageName())
	}
	r.define(d)
}

func (r *reader) track() {
	r.define(&story.Track{Init: r.initAt(0), Title: r.quoted("a title"), File: r.quoted("a sound file")})
}

func (r *reader) channel() {
	d := &story.Channel{Init: r.initAt(0), Name: r.name("the name of a channel"), Mixer: "sound"}
	r.clauses(func(word string) {
		if word == "mixer" {
			d.Mixer = r.name("a mixer: music, sound or voice")
		} else {
			d.Loop = true
		}
	}, "mixer", "loop")
	r.define(d)
}
