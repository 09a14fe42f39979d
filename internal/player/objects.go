package player

import (
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

// traitFacts returns what the traits of scene objects ask about the session.
func (p *Player) traitFacts() value.Value {
	in := p.runner.Interaction()
	line := in.Line
	if line == nil {
		line = p.runner.State().Held
	}
	ofNumber := func(name string, answer func(n int) value.Value) value.Field {
		return field(name, &expr.Builtin{Name: name, Func: func(_ *expr.Thread, args expr.Arguments) (value.Value, error) {
			bound, err := args.Bind(name, "number")
			if err != nil {
				return nil, err
			}
			n, _ := bound[0].(value.Int)
			return answer(int(n)), nil
		}})
	}
	p.wait.watched = true
	return record("Facts",
		field("speaking", value.Bool(line != nil || in.Kind == runner.Input)), field("named", value.Bool(line != nil && line.Who != "")),
		field("waiting", value.Bool(in.Kind == runner.Say && p.wait.typed || in.Kind == runner.Pause && !in.Timed)),
		field("skipping", value.Bool(p.pace.skipping())), field("auto", value.Bool(p.pace.auto)),
		ofNumber("log", p.logText), ofNumber("slot", p.slotFacts))
}

// logText returns the last lines of the history as one text.
func (p *Player) logText(most int) value.Value {
	history := p.runner.History()
	var lines []string
	for _, line := range history[max(len(history)-max(most, 0), 0):] {
		said := markup.Plain(line.Text)
		if line.Who != "" {
			said = markup.Plain(line.Who) + ": " + said
		}
		lines = append(lines, markup.Escape(said))
	}
	return value.Str(strings.Join(lines, "\n"))
}

// slotFacts describes a slot of the first page, or for 0 the quick save.
func (p *Player) slotFacts(number int) value.Value {
	name, caption := firstPage+"-"+strconv.Itoa(number), strconv.Itoa(number)
	if number == 0 {
		name, caption = quickSlot, p.game.Translate("Quick")
	}
	slot := p.files.slots[name]
	when, line := p.describe(slot)
	return record("Slot", field("used", value.Bool(slot.Name != "")), field("caption", value.Str(caption)),
		field("line", value.Str(markup.Escape(line))), field("time", value.Str(when)),
		field("picture", record("Bitmap", field("key", value.Str(name)))))
}
