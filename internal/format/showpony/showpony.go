// Package showpony reads Showpony's .vn stories, in both dialects.
//
// A story is written out as Novella script, which the parser of scripts then reads. It
// ends with a prelude that keeps the objects and turns their CSS into transforms. A
// line that variables decide becomes a [story.Late], compiled the same way in play.
package showpony

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/emit"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

//go:embed prelude.novella
var prelude string

// spareChannels are for the sounds that only late lines name.
const spareChannels = 8

// shared is what a story's late lines still need in play.
type shared struct {
	files      *assets.Assets
	natures    *natures
	later      bool // The dialect.
	movesFiles bool // Some object is given another folder.
}

// compiler writes the script of one language of a story, or of one late line.
type compiler struct {
	shared
	writer
	lookUp   func(name string) value.Value // Only in play.
	top      diag.Span                     // Stands for what no line of the story gave.
	chapters []*chapter
	late     []*lateLine
	images   map[string]string // The sources of inline pictures, by name.
	used     map[string]bool   // The variables that the script names.

	chapter  *chapter
	folders  map[string]string // Of objects, as far as the order of the lines shows.
	sounds   map[string]bool   // The audio that has been given a file.
	opening  bool              // The chapter's first stop is still to come.
	sounding bool
	lastBox  string // That of the last line said, if it is the same on every route.
	stops    int
	clocked  bool // The chapter has subtitles.
}

// Lower makes one script of a story's .vn files. scripts are the game's others, which
// may begin it. The result is nil if there are errors.
func Lower(files *assets.Assets, paths []string, scripts []*story.Script) (*story.Script, diag.List) {
	folders, language := byLanguage(paths)
	images := map[string]string{}
	c := compileLanguage(files, language, folders[language], images)
	if len(c.chapters) == 0 {
		return nil, diag.List{diag.Errorf(diag.File(paths[0]), "no-game", "every script is hidden by a leading . or ~, or dated in the future")}
	}
	c.writeDefinitions(language, !emit.HasStart(scripts))
	parsed := c.parse()
	if delete(folders, language); parsed != nil && (len(folders) > 0 || len(images) > 0) {
		c.identify(parsed)
		for _, name := range slices.Sorted(maps.Keys(folders)) {
			other := compileLanguage(files, name, folders[name], images)
			if c.faults = append(c.faults, other.faults...); !other.faults.HasErrors() {
				c.writeTranslation(name, other)
			}
		}
		c.At = c.top
		for _, name := range slices.Sorted(maps.Keys(images)) {
			c.Line("image %s = %s", name, images[name])
		}
		parsed = c.parse()
	}
	if parsed != nil {
		c.placeLate(parsed)
	}
	return parsed, emit.WithoutRepeats(c.faults) // A line is typeset once for each use of its variable.
}

func (c *compiler) parse() *story.Script {
	if c.faults.HasErrors() {
		return nil
	}
	parsed, faults := c.Parse(c.chapters[0].file)
	if c.faults = append(c.faults, faults...); faults.HasErrors() {
		return nil
	}
	return parsed
}

func compileLanguage(files *assets.Assets, language string, paths []string, images map[string]string) *compiler {
	c := &compiler{shared: shared{files: files}, images: images, used: map[string]bool{}}
	c.readChapters(language, paths)
	c.later = c.isLater()
	c.studyVariables()
	var named strings.Builder // All that may name a label.
	for _, ch := range c.chapters {
		for _, l := range ch.lines {
			if !l.isComment() && (strings.Contains(l.text, "//") || strings.Contains(l.text, "[")) {
				named.WriteString(l.text + "\n")
			}
			c.movesFiles = c.movesFiles || strings.Contains(l.text, ".filepath")
			c.top = cmp.Or(c.top, l.span)
		}
	}
	for i, ch := range c.chapters {
		ch.findLabels(named.String())
		c.writeChapter(ch, fmt.Sprintf("%04d", i+1))
	}
	return c
}

func (ch *chapter) comments() map[string]bool {
	comments := map[string]bool{}
	for _, l := range ch.lines {
		if l.isComment() {
			comments[l.text] = true
		}
	}
	return comments
}

var computedTarget = regexp.MustCompile(`//[^\n"]*\[|go\s+\[|data-go=.?\[`)

// findLabels finds the comments that the story may go to.
func (ch *chapter) findLabels(named string) {
	all := computedTarget.MatchString(named)
	ch.labels = map[string]string{}
	for comment := range ch.comments() {
		if all || strings.Contains(named, comment) {
			ch.labels[comment] = labelName("at_"+ch.key(), comment)
		}
	}
}

func (c *compiler) writeChapter(ch *chapter, subtitles string) {
	c.chapter, c.folders, c.sounds = ch, map[string]string{}, map[string]bool{}
	c.opening, c.sounding, c.lastBox, c.stops = true, false, "", 0
	c.clocked = slices.ContainsFunc(c.files.Paths(), func(file string) bool {
		return strings.HasPrefix(assets.Key(file), "subtitles/") && strings.HasSuffix(assets.Key(file), "/"+subtitles+".vtt")
	})
	c.At = diag.File(ch.file)
	if len(ch.lines) > 0 {
		c.At = ch.lines[0].span
	}
	c.label(ch.name)
	c.Title(ch.name, cmp.Or(ch.title, path.Base(ch.file)))
	c.call("remove")
	c.Line("window show")
	c.Line("$ save_name = %s", emit.Literal(ch.title))
	c.Line("$ subtitles.file, subtitles.clock = %s, 0", emit.Literal(subtitles))
	if IsScript(ch.file) {
		c.writeLines(ch)
	} else {
		c.writeMedia(ch.file)
	}
	if last := c.Last(); !strings.HasPrefix(last, "    jump ") && last != "    return" {
		c.leave()
	}
	if c.Depth = 0; c.clocked {
		c.Line("define %s_stop = %s / %d", ch.name, fraction(ch.seconds), max(c.stops, 1))
	}
}

func (c *compiler) writeLines(ch *chapter) {
	past, placed := map[int]string{}, map[string]bool{}
	place := func(label string) {
		if label != "" && !placed[label] {
			c.endOpening()
			c.label(label)
			placed[label], c.lastBox = true, ""
		}
	}
	for i, l := range ch.lines {
		c.At = l.span
		if place(past[i]); l.isComment() {
			place(ch.labels[l.text])
			c.Title(ch.labels[l.text], strings.TrimPrefix(l.text, "//"))
			continue
		}
		skip := func() string {
			label := labelName("past_"+ch.key(), l.text)
			for placed[label] || past[i+1] == label {
				label += "_"
			}
			to := min(i+2, len(ch.lines))
			past[to] = cmp.Or(past[to], label)
			c.Title(label, "After "+l.text)
			return past[to]
		}
		if text, known := c.resolve(l); known {
			c.compile(text, skip)
			continue
		}
		late := &lateLine{line: l, of: c, chapter: ch, translations: map[string]*lateLine{}}
		head, _ := split(l.text)
		_, operator := operatorOf(head)
		if head != "" && (operator == "" || compares(operator)) {
			late.past = skip()
		}
		if operator == "" {
			c.endOpening()
			c.note(unit{kind: lateUnit, late: late})
			c.lastBox = ""
		}
		c.late = append(c.late, late)
		c.Line(lateMark)
	}
	place(past[len(ch.lines)])
}

// key sets the labels of a chapter apart from those of others.
func (ch *chapter) key() string { return fmt.Sprintf("%04x", story.Hash(ch.name)&0xFFFF) }

// writeMedia writes a chapter that is a page, a movie, a sound or a picture.
func (c *compiler) writeMedia(file string) {
	switch {
	case isPage(file):
		if source := c.read(file); source != nil {
			c.At = source.Span(0, 0)
			c.call("style", emit.Literal(usualBox), `"textbox"`, `{"top": (0, 0, 0), "max-height": None}`)
			c.text(usualBox, pageText(source.Text))
		}
	case isMovie(file):
		c.Line("movie %s", emit.File(file))
	case isSound(file):
		c.call("audio", `"chapter"`, emit.File(file), `"play"`)
		c.Line(`$ subtitles.clock = "chapter"`)
		c.call("write", emit.Literal(usualBox), emit.Literal(strings.ReplaceAll(cmp.Or(c.chapter.title, path.Base(file)), "{", "{{")))
		c.Line("show screen vn_chapter")
		c.Line("pause")
		c.Line("hide screen vn_chapter")
	default:
		c.call("show", `"chapter"`, `"picture"`, strings.ReplaceAll(emit.File(file), "[", "[["))
		c.Line("pause")
	}
}

// stop notes that the story is about to wait for a click.
func (c *compiler) stop() {
	if c.endOpening(); c.clocked {
		c.Line("$ subtitles.clock = %d * %s_stop", c.stops, c.chapter.name)
	}
	c.stops++
}

func (c *compiler) endOpening() {
	if c.opening && c.sounding {
		c.call("keep_loops")
	}
	c.opening = false
}

func (c *compiler) writeDefinitions(language string, begins bool) {
	c.At = cmp.Or(c.top, diag.File(c.chapters[0].file))
	c.top = c.At
	if begins {
		c.label("start")
		c.Line("jump %s", c.chapters[0].name)
	}
	c.Depth = 0
	c.Blank()
	c.Line("# Definitions in the game's other scripts run later, and so replace these.")
	c.Line("init offset = -10")
	if first := c.chapters[0]; first.next == nil && first.title != "" {
		c.Line("define config.title = %s", emit.Literal(first.title))
	}
	if language != "" {
		c.Line("define config.source_language = %s", emit.Literal(language))
	}
	c.Line("define config.python = True")
	c.Line("define config.text_speed = %s", number(1/baseTime))
	c.Line("define vn_nameplates = %s", emit.Boolean(!c.later))
	channels := make([]string, c.channelsNeeded())
	for i := range channels {
		channels[i] = fmt.Sprintf("vn_%d", i)
		c.Line("channel %s", channels[i])
	}
	c.Line("define vn_channels = %s", emit.Literals(channels))
	for name := range c.natures.byName {
		c.used[name] = true
	}
	for _, name := range slices.Sorted(maps.Keys(c.used)) {
		c.Line("default %s = %s", variable(name), emit.Literal(undefined))
	}
	c.writeRules()
	c.Blank()
	for text := range strings.Lines(prelude) {
		c.Line("%s", strings.TrimRight(text, "\r\n"))
	}
	c.Blank()
	const options = `callback=vn_said, show_box="textbox")`
	c.Line("define name_only = Character(None, " + options)
	if c.later {
		c.Line("define narrator = DynamicCharacter(vn_speaker, " + options)
	} else {
		c.Line("define narrator = name_only")
	}
}

func (c *compiler) channelsNeeded() int {
	most := 1
	for _, ch := range c.chapters {
		n := 0
		for _, k := range ch.kinds {
			if k == audio {
				n++
			}
		}
		most = max(most, n)
	}
	if len(c.late) > 0 {
		most += spareChannels
	}
	return most
}
