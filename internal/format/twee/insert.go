package twee

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/emit"
	"github.com/novella-vn/novella/internal/format/script"
)

var (
	variableInsert = regexp.MustCompile(`^\s*` + dottedName + `(?:\[\d+\](?:\.` + dottedName + `)?)*\s*$`)
	keywordInsert  = regexp.MustCompile(`^\s*([a-zA-Z]+(?: [a-zA-Z]+)+)\s*([:,].*)?$`)
)

// tokenOf reads a link or an insert. What is neither stays text.
func (r *pageReader) tokenOf(at diag.Span, found string) (token, bool) {
	if inside, ok := strings.CutPrefix(found, "[["); ok {
		label, target := splitLink(strings.TrimSuffix(inside, "]]"))
		return r.linkTo(at, label, target), true
	}
	if r.plain || found == `\{` {
		return token{}, false
	}
	inside := found[1 : len(found)-1]
	if variableInsert.MatchString(inside) {
		return r.showVariable(at, strings.TrimSpace(inside))
	}
	m := keywordInsert.FindStringSubmatch(inside)
	if m == nil {
		return token{}, false
	}
	return r.insert(at, strings.ToLower(m[1]), m[2])
}

func (r *pageReader) showVariable(at diag.Span, name string) (token, bool) {
	path, _, _ := strings.Cut(name, "[")
	if c, _ := r.resolve(strings.TrimSuffix(path, ".length")); c.text == "" {
		r.warn(at, "undefined-name", "no passage sets %s, so %q shows its name in braces", path, r.name())
		return token{}, false
	}
	var t token
	ok := r.translate(at, name, func(js *translator) { t.text = "[js.text(" + js.whole().text + ", " + emit.Literal(name) + ")!q]" })
	return t, ok
}

func underlined(label string) string { return "{u}" + label + "{/u}" }

func (r *pageReader) offer(k choice) token {
	return token{text: underlined(k.label), isLink: true, act: func(guard string) {
		k.guard = guard
		r.page.choices = append(r.page.choices, k)
	}}
}

// labelOf returns the text of a link, which may have Markdown and variables.
func (r *pageReader) labelOf(at diag.Span, label string) string {
	if r.plain || !strings.ContainsAny(label, "*_{<&\\~") || strings.Contains(label, "[[") {
		return emit.Escape(label)
	}
	inner := &pageReader{chapbook: r.chapbook, page: &page{passage: r.page.passage}, within: r.within}
	// The words before it keep a label such as "1. Go" from being a list.
	const lead = "lead "
	inner.readSection(section{lines: []line{{at, lead + label}}})
	if steps := inner.page.steps; len(steps) == 1 && len(inner.page.choices) == 0 {
		return strings.TrimPrefix(steps[0].text, lead)
	}
	return emit.Escape(label)
}

func (r *pageReader) linkTo(at diag.Span, label, target string) token {
	if address.MatchString(target) {
		return token{text: hyperlink(target, r.labelOf(at, label))}
	}
	return r.offer(choice{Span: at, label: r.labelOf(at, label), target: r.find(at, target)})
}

// arguments are those of an insert. The first has the empty name.
type arguments struct {
	values  map[string]code
	choices []code // If they are written as a list.
}

func readArguments(t *translator) arguments {
	a := arguments{values: map[string]code{}}
	if t.take(":") {
		a.values[""] = t.expression()
	}
	for t.take(",") {
		name := t.name()
		if t.expect(":"); name == "choices" && t.take("[") {
			a.choices = t.list("]")
			a.values[name] = code{text: "[" + joined(a.choices) + "]"}
		} else {
			a.values[name] = t.expression()
		}
	}
	t.expect("")
	return a
}

var inserts = []string{
	"link to", "back link", "restart link", "reveal link", "embed passage", "embed image", "text input for",
	"dropdown menu for", "cycling link for", "ambient sound", "no ambient sound", "sound effect",
}

func (r *pageReader) insert(at diag.Span, keyword, rest string) (token, bool) {
	if !slices.Contains(inserts, keyword) {
		r.warn(at, "unsupported", "there is no insert %q, so %q shows it as it is written", keyword, r.name())
		return token{}, false
	}
	var a arguments
	if !r.translate(at, rest, func(t *translator) { a = readArguments(t) }) {
		return token{}, true
	}
	text := func(name string) string {
		c, given := a.values[name]
		constant, ok := c.constant()
		if given && !ok {
			r.fail(at, "unsupported", "in %q, {%s} takes text in quotation marks, and not a value that is worked out in play", r.name(), keyword)
		}
		return constant
	}
	switch first := text(""); keyword {
	case "link to":
		return r.linkTo(at, cmp.Or(text("label"), first), first), true
	case "back link":
		r.usesPrevious = true
		return r.offer(choice{Span: at, label: r.labelOf(at, cmp.Or(text("label"), "Back")), back: true}), true
	case "restart link":
		r.restarts = true
		return r.offer(choice{Span: at, label: r.labelOf(at, cmp.Or(text("label"), "Restart")), restarts: true}), true
	case "reveal link":
		return r.reveal(at, r.labelOf(at, first), text("text"), text("passage")), true
	case "embed passage":
		return token{splits: true, act: func(guard string) { r.embed(at, first, guard) }}, true
	case "embed image":
		return token{text: r.image(at, first, emit.Escape(text("alt")))}, true
	case "ambient sound", "no ambient sound", "sound effect":
		return token{act: func(guard string) { r.play(at, guard, keyword, first, a.values["volume"]) }}, true
	default:
		return token{act: func(guard string) { r.ask(at, guard, keyword, first, a) }}, true
	}
}

func (r *pageReader) embed(at diag.Span, name, guard string) {
	p := r.find(at, name)
	if p == nil || r.work > maxEmbedded {
		return
	}
	switch r.work += len(textOf(p.lines)) + len(guard) + 1024; {
	case slices.Contains(r.within, p) || len(r.within) > maxNesting:
		r.fail(at, "bad-twee", "the passage %q embeds itself, or is embedded more than %d deep", name, maxNesting)
	case r.work > maxEmbedded:
		r.fail(at, "too-large", "the story embeds more than %d MB of passages", maxEmbedded>>20)
	default:
		r.embedded[p] = true
		r.readPassage(p, guard)
	}
}

// reveal returns a link that adds to the page, and then offers the links again.
func (r *pageReader) reveal(at diag.Span, label, text, passage string) token {
	return token{text: underlined(label), isLink: true, act: func(guard string) {
		flag, n, shown := r.newFlag(), len(r.page.choices), r.page.steps
		r.page.reveals, r.page.steps, r.joining = append(r.page.reveals, flag), nil, false
		r.page.choices = append(r.page.choices, choice{Span: at, label: label, guard: both(guard, "not "+flag), flag: flag})
		if passage != "" {
			r.embed(at, passage, flag)
		} else {
			var lines []line
			for row := range strings.SplitSeq(text, "\n") {
				lines = append(lines, line{at, row})
			}
			r.readSection(section{guard: flag, lines: lines})
		}
		r.page.choices[n].reveals, r.page.steps = r.page.steps, shown
	}}
}

func (r *pageReader) image(at diag.Span, name, alt string) string {
	if file, ok := r.files.Find(name); ok && !strings.ContainsAny(file, "{}") {
		return "{image=" + emit.Escape(assets.Key(file)) + "}"
	}
	r.warn(at, "missing-file", "the game's folder has no picture %s, so %q shows its description", name, r.name())
	return alt
}

func (r *pageReader) play(at diag.Span, guard, keyword, id string, volume code) {
	if keyword == "no ambient sound" {
		r.do(at, guard, "stop music fadeout 1.0")
		return
	}
	variable, statement := "sound.effect."+id+".url", "play sound %s volume %s"
	if keyword == "ambient sound" {
		variable, statement = "sound.ambient."+id+".url", "play music %s volume %s fadeout 0.5 fadein 0.5 if_changed"
	}
	if file, ok := r.files.Find(r.sounds[variable]); ok {
		r.do(at, guard, statement, emit.File(file), cmp.Or(volume.text, "1.0"))
	} else {
		r.warn(at, "missing-file", "%s names no sound in the game's folder, so %q is silent", variable, r.name())
	}
}

// ask has the player set a variable, after the paragraph that holds the insert.
func (r *pageReader) ask(at diag.Span, guard, keyword, variable string, a arguments) {
	target := r.target(variable)
	if target == "" {
		r.fail(at, "bad-twee", "in %q, {%s} needs the name of a variable, in quotation marks", r.name(), keyword)
		return
	}
	if keyword == "text input for" {
		r.do(at, guard, `input twine.typed %s default ("" if %s is None else js.text(%[2]s))`, script.Quote(""), target)
		r.do(at, guard, "$ %s = twine.typed", target)
		return
	}
	var texts []string
	for _, c := range a.choices {
		if text, ok := c.constant(); ok {
			texts = append(texts, text)
		}
	}
	switch choices := a.values["choices"].text; {
	case choices == "":
		r.fail(at, "bad-twee", "in %q, {%s} needs its choices", r.name(), keyword)
	case len(texts) > 0 && len(texts) == len(a.choices):
		r.page.steps = append(r.page.steps, step{Span: at, guard: guard, code: target, choices: texts})
	default:
		r.do(at, guard, `$ %s = renpy.display_menu([(js.text(v).replace("[", "[[").replace("{", "{{"), v) for v in %s])`, target, choices)
	}
}
