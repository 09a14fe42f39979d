package showpony

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/emit"
)

// kind is the type of an object, as the prelude names it.
type kind string

const (
	engine    kind = "engine"
	textbox   kind = "textbox"
	character kind = "character"
	image     kind = "image"
	audio     kind = "audio"
)

const usualBox = "textbox"

// commands has the commands of each kind of object, beside style, class and remove.
var commands = map[kind][]string{
	engine:    {"wait", "go", "end", "event", "runEvent", "audio", "character", "textbox"},
	textbox:   {"content", "empty"},
	character: {"content", "filepath"},
	image:     {"content", "filepath"},
	audio:     {"content", "filepath", "play", "pause", "stop", "loop", "volume", "speed", "time"},
}

func commandOf(head string) (object, command string) {
	if head == "wait" || head == "go" {
		return string(engine), head
	}
	object, command, _ = strings.Cut(head, ".")
	command = cmp.Or(command, "content")
	if object == "" && slices.Contains(commands[engine], command) {
		return string(engine), command
	}
	return cmp.Or(object, usualBox), command
}

// compile writes one expanded line. skip returns the label past the next one.
func (c *compiler) compile(text string, skip func() string) {
	if text == "" || strings.HasPrefix(text, "//") {
		return
	}
	head, rest := split(text)
	if strings.Contains(head, `\`) {
		c.fail("typed-command", "a line cannot begin with an escape or with what the player typed; put a tab first to show it as text")
		return
	}
	name, operator := operatorOf(head)
	switch than, target := split(rest); {
	case strings.HasPrefix(head, " ") || operator == "" && c.lostTabs(head, rest):
		c.fail("missing-tab", "this line has spaces where a tab belongs; if an editor turned its tabs into spaces, turn them back or use three spaces")
	case operator == "":
		c.command(head, rest)
	case !compares(operator):
		c.assign(name, operator, rest)
	case target != "":
		c.endOpening()
		c.Block("if "+c.condition(name, operator, than), func() { c.jump(target) })
	default:
		c.endOpening()
		c.Block("if not "+c.condition(name, operator, than), func() { c.Line("jump %s", skip()) })
	}
}

// lostTabs reports whether the spaces in a head cannot be part of an object's name.
func (c *compiler) lostTabs(head, rest string) bool {
	object, command := commandOf(head)
	if _, known := c.chapter.kinds[object]; known || !strings.Contains(object, " ") {
		return strings.Contains(command, " ")
	}
	own := "/" + assets.Key(filesName(object))
	return !slices.ContainsFunc(c.files.Paths(), func(file string) bool {
		file = assets.Key(file)
		return strings.Contains(file, own+".") || strings.Contains(file, own+"/")
	}) && (rest == "" || command == "content")
}

// filesName returns the name that an object's files go by.
func filesName(object string) string {
	name, _, _ := strings.Cut(object, "#")
	return name
}

// kindOf returns the kind of an object, which its first mention decides.
func (c *compiler) kindOf(object, command, rest string) kind {
	k, known := c.chapter.kinds[object]
	_, isImage := c.files.Find(resources + "images/" + rest)
	switch {
	case known:
	case object == usualBox || object == string(engine):
		k = kind(object)
	case command == "content" && isSound(rest), !c.later && slices.Contains([]string{"play", "pause", "stop", "loop"}, command):
		k = audio
	case !c.later && (rest == "" || command == "content" && isImage):
		k = image
	default:
		k = character
	}
	c.chapter.kinds[object] = k
	return k
}

func (c *compiler) command(head, rest string) {
	object, command := commandOf(head)
	k := c.kindOf(object, command, rest)
	if k == textbox && command == "content" {
		c.text(object, rest)
		return
	}
	rest = unescaped(rest)
	name, kindName := emit.Literal(object), emit.Literal(string(k))
	switch {
	case command == "style" && rest == "":
		c.call("style", name, kindName)
	case command == "style":
		if s, seconds := c.styleOf(rest); seconds > 0 && !c.opening {
			c.call("style", name, kindName, s.String(), number(seconds))
		} else {
			c.call("style", name, kindName, s.String())
		}
	case command == "class":
		c.call("class", name, kindName, emit.Literals(strings.Fields(rest)))
	case command == "remove" && k == engine:
		c.call("remove")
		c.lastBox = ""
	case command == "remove":
		c.call("remove", name)
		c.forget(object)
	case !slices.Contains(commands[k], command):
		c.unknownCommand(object, k, command)
	case command == "filepath":
		c.folders[object] = path.Join(resources, rest) + "/"
		c.call("folder", name, kindName, emit.Literal(c.folders[object]))
	case k == engine:
		c.engineCommand(command, rest)
	case k == audio:
		c.audioCommand(object, command, rest)
	case k == textbox:
		c.call("write", name, `""`)
		c.forget(object)
	default:
		c.show(object, k, rest)
	}
}

// forget notes that a box no longer holds its last line.
func (c *compiler) forget(box string) {
	if c.lastBox == box {
		c.lastBox = ""
	}
}

func (c *compiler) unknownCommand(object string, k kind, command string) {
	if k == character && slices.Contains(commands[audio], command) {
		c.warn("unknown-command", "%s has no effect: the first mention of %q made it a character, not audio", command, object)
		c.call("object", emit.Literal(object), emit.Literal(string(k)))
		return
	}
	c.faults.Add(diag.Errorf(c.At, "unknown-command", "there is no command %q for the %s %q", command, k, object).
		Suggest(command, append([]string{"style", "class", "remove"}, commands[k]...)))
}

// amount reads the number of a command.
func (c *compiler) amount(command, rest, usual string) string {
	n, unit, ok := quantityOf(cmp.Or(rest, usual))
	if !ok || n < 0 || unit != "" && unit != "s" {
		c.fail("bad-number", "%s takes a number such as 0.5, not %q", command, rest)
	}
	return number(n)
}

func (c *compiler) engineCommand(command, rest string) {
	switch command {
	case "wait":
		if rest == "" {
			c.stop()
			c.Line("pause")
			c.call("settle")
		} else if seconds := c.amount(command, rest, ""); !c.opening {
			c.Line("pause %s", seconds)
		}
	case "go":
		c.jump(rest)
	case "end":
		c.leave()
	case "event", "runEvent":
		c.Line("$ send_event(%s)", emit.Literal(rest))
	default:
		c.chapter.kinds[rest] = kind(command)
		c.call("object", emit.Literal(rest), emit.Literal(command))
	}
}

func (c *compiler) jump(target string) {
	label, ok := c.chapter.labels[target]
	if !ok {
		c.faults.Add(diag.Errorf(c.At, "unknown-label", "there is no label %q in this file", target).
			Suggest(target, slices.Sorted(maps.Keys(c.chapter.comments()))))
		return
	}
	c.endOpening()
	c.Line("jump %s", label)
}

func (c *compiler) leave() {
	if c.chapter.next == nil {
		c.Line("return")
	} else {
		c.Line("jump %s", c.chapter.next.name)
	}
}

// fileOf returns Python for a file of an object, and where it is expected to be.
func (c *compiler) fileOf(object, folder, name, extension string) (python, file string) {
	if !strings.Contains(path.Base(name), ".") {
		name += extension
	}
	if rest, ok := strings.CutPrefix(name, "/"); ok {
		return emit.Literal(resources + rest), resources + rest
	}
	if c.movesFiles {
		return emit.Tuple(emit.Literal(folder), emit.Literal(name)), cmp.Or(c.folders[object], folder) + name
	}
	return emit.Literal(folder + name), folder + name
}

func (c *compiler) expect(file string) {
	if _, ok := c.files.Find(file); !ok {
		c.warn("missing-file", "there is no file %s", file)
	}
}

func (c *compiler) show(object string, k kind, rest string) {
	folder, extension := resources+"characters/"+filesName(object)+"/", ".png"
	if k == image {
		folder, extension, rest = resources+"images/", ".jpg", cmp.Or(rest, filesName(object))
	} else if c.later {
		folder = resources + "images/" + filesName(object) + "/"
	}
	args := []string{emit.Literal(object), emit.Literal(string(k))}
	for entry := range strings.SplitSeq(rest, ",") {
		python := `""`
		if entry = strings.TrimSpace(entry); entry != "" {
			var file string
			python, file = c.fileOf(object, folder, entry, extension)
			c.expect(file)
		}
		args = append(args, strings.ReplaceAll(python, "[", "[[")) // A picture's name is interpolated.
	}
	c.call("show", args...)
}

func (c *compiler) audioCommand(object, command, rest string) {
	const folder, extension = resources + "audio/", ".mp3"
	own, file := c.fileOf(object, folder, filesName(object), extension)
	args := []string{emit.Literal(object), own, emit.Literal(command)}
	switch command {
	case "content":
		own, file = c.fileOf(object, folder, cmp.Or(rest, filesName(object)), extension)
		args = []string{emit.Literal(object), own, `"file"`, own}
		c.expect(file)
		c.sounds[object] = true
	case "play":
		if !c.sounds[object] {
			c.expect(file)
		}
		c.sounding = true
	case "loop":
		args = append(args, emit.Boolean(rest != "false"))
	case "volume", "speed":
		args = append(args, c.amount(command, rest, "1"))
	case "time":
		args = append(args, c.amount(command, rest, "0"))
	}
	c.call("audio", args...)
}
