package showpony

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/novella-vn/novella/internal/format/emit"
	"github.com/novella-vn/novella/internal/format/script"
)

// nameplate matches text up to its last :: that is neither escaped nor in a tag.
var nameplate = regexp.MustCompile(`^((?:\\.|<[^>]*>|[^\\<])*)::`)

// text writes a line of text for a box.
func (c *compiler) text(box, source string) {
	source, appends := strings.CutPrefix(source, "+")
	who := ""
	if m := nameplate.FindStringSubmatch(source); m != nil && !appends && !c.later {
		who, source = c.phrase(c.typeset(m[1], false, false).text), source[len(m[0]):]
	}
	p := c.typeset(source, true, appends)
	asks := len(p.fields)+len(p.buttons) > 0
	if p.auto && !p.timed && !asks && !appends && box != usualBox { // A caption, such as a name.
		c.call("write", emit.Literal(box), "renpy.substitute(_("+emit.Literal(c.phrase(p.text))+"))", `""`, cmp.Or(p.align, "None"))
		c.forget(box)
		return
	}
	if !p.auto || asks {
		c.stop()
	} else if c.opening {
		p.text += "{fast}"
	}
	if p.auto && !asks || len(p.fields) > 0 {
		p.text += "{nw}"
	}
	say := c.sayLine(box, who, p, appends)
	c.note(unit{kind: sayUnit, text: say})
	if c.lastBox = box; len(p.fields) > 0 || !asks {
		c.Line("%s", say)
		say = ""
	}
	for _, field := range p.fields {
		c.field(field)
	}
	if len(p.buttons) > 0 {
		c.Block("menu", func() { c.writeButtons(say, p.buttons) })
	}
}

// phrase returns text for a place where % means nothing, and notes it for translation.
func (c *compiler) phrase(text string) string {
	text = strings.ReplaceAll(text, "%%", "%")
	c.note(unit{kind: stringUnit, text: text})
	return text
}

func (c *compiler) sayLine(box, who string, p passage, appends bool) string {
	if appends && c.lastBox == box && len(p.buttons) == 0 {
		return "extend " + script.Quote(p.text)
	}
	if appends { // The box's line need not be the last one said.
		held := func(key string) string { return "[vn_box(" + emit.Literal(box) + ", '" + key + "')]" }
		if p.text = held("text") + "{fast}" + p.text; !c.later {
			who = held("who")
		}
	}
	say := script.Quote(p.text)
	if who != "" {
		say = emit.Literal(who) + " " + say
	}
	var options []string
	if box != usualBox {
		options = append(options, "show_box="+emit.Literal(box), "cb_box="+emit.Literal(box))
	}
	if p.align != "" {
		options = append(options, "show_align="+p.align, "cb_align="+p.align)
	}
	if len(options) > 0 {
		say += " (" + strings.Join(options, ", ") + ")"
	}
	return say
}

func (c *compiler) field(a attributes) {
	name, target := a["data-var"], "vn_typed"
	v := c.natures.of(name)
	if name != "" {
		if target = variable(name); v == nil || !v.typed && !v.code || v.constant {
			c.fail("bad-input", "write the <input> for %q whole, on one line, and not in parts that variables join", name)
			return
		}
	}
	prompt := emit.Escape(a["placeholder"])
	c.note(unit{kind: stringUnit, text: prompt})
	ask := func() { c.Line("input %s %s default %s", target, script.Quote(prompt), emit.Literal(a["value"])) }
	if a.has("required") {
		c.Line(`$ %s = ""`, target)
		c.Block("while not "+target, ask)
	} else {
		ask()
	}
	if name != "" && v.code {
		c.Line("$ %s = vn_escaped(%s)", target, target)
	}
}

func (c *compiler) writeButtons(caption string, buttons []attributes) {
	if caption != "" {
		if strings.HasPrefix(caption, `"`) && !strings.Contains(caption, `" "`) {
			caption = "narrator " + caption // So that its options are not taken for a choice's.
		}
		c.Line("%s", caption)
	}
	for _, a := range buttons {
		text := script.Quote(emit.Escape(cmp.Or(a["value"], "Submit")))
		c.note(unit{kind: choiceUnit, text: text})
		c.Block(text, func() {
			if a["data-var"] != "" && a.has("data-val") {
				c.assign(a["data-var"], "=", a["data-val"])
			}
			if a.has("data-go") {
				c.jump(a["data-go"])
			}
		})
	}
}
