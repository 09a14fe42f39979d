package player

import (
	"slices"
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/value"
)

// ownZOrder puts the player's menus and messages above any screen of a story.
const ownZOrder = 1 << 20

// pageKey is the key of whichever page of the game menu is open. Sharing it keeps
// the focus on the button that changed the page.
const pageKey = "page"

const errorScreen = "novella_error"

var noArguments expr.Arguments

// overlay is a screen that the player has put up, and that no save holds.
type overlay struct {
	name      string
	args      expr.Arguments
	since     time.Duration // As handed to Step.
	variables map[string]value.Value
	// replies are what its Reply actions do, once it has closed.
	replies map[string]func()
}

type overlays struct {
	page   *overlay      // Of the game menu.
	popups []*overlay    // From the back.
	left   time.Duration // When the game menu last closed.
	// fixtures keeps the variables of the screens that come and go with the story,
	// such as say and choice.
	fixtures map[string]*overlay
	ignored  map[string]bool // The faults of screens that the player has been shown.
}

func (o *overlays) popup(name string) *overlay {
	if i := slices.IndexFunc(o.popups, func(s *overlay) bool { return s.name == name }); i >= 0 {
		return o.popups[i]
	}
	return nil
}

func (o *overlays) hide(name string) {
	o.popups = slices.DeleteFunc(o.popups, func(s *overlay) bool { return s.name == name })
}

func (o *overlays) fixture(name string) *overlay {
	if o.fixtures[name] == nil {
		if o.fixtures == nil {
			o.fixtures = map[string]*overlay{}
		}
		o.fixtures[name] = &overlay{name: name}
	}
	return o.fixtures[name]
}

func (o *overlays) forgetInteraction() {
	delete(o.fixtures, "choice")
	delete(o.fixtures, "input")
	o.hide(errorScreen)
}

// find returns the overlay of an instance's key, and whether it is a menu: one
// whose Return, Show and Hide have nothing to do with the story.
func (o *overlays) find(key string) (found *overlay, menu bool) {
	if name, ok := strings.CutPrefix(key, "popup "); ok {
		return o.popup(name), true
	}
	if key == pageKey {
		return o.page, true
	}
	return o.fixtures[key], key == "main_menu"
}

func (p *Player) openPage(name string, args expr.Arguments) {
	o := &p.overlays
	if o.page == nil {
		p.blurStage()
		p.change(p.game.Config.MenuTransition)
	}
	if name == "save" || name == "load" {
		p.listSlots()
	}
	p.pace.stopSkipping()
	p.controls.hidden, p.stale = false, true
	o.page = &overlay{name: name, args: args, since: p.now}
	o.popups = slices.DeleteFunc(o.popups, func(s *overlay) bool { return s.name != errorScreen })
}

func (p *Player) closePage() {
	if p.overlays.page == nil {
		return
	}
	p.change(p.game.Config.MenuTransition)
	p.overlays.page, p.overlays.left = nil, p.now
	if p.phase == playing {
		p.playMenuMusic()
	}
}

func (p *Player) showPopup(name string, replies map[string]func(), keywords ...value.Field) *overlay {
	p.overlays.hide(name)
	popup := &overlay{name: name, args: expr.Arguments{Keywords: keywords}, since: p.now, replies: replies}
	p.overlays.popups = append(p.overlays.popups, popup)
	p.pace.stopSkipping()
	p.stale = true
	return popup
}

// reply returns the action that closes a popup with an answer.
func reply(screen, answer string) value.Value {
	return record("Reply", field("screen", value.Str(screen)), field("answer", value.Str(answer)))
}

func (p *Player) takeReply(a *value.Record) {
	if popup := p.overlays.popup(a.Text("screen", "")); popup != nil {
		p.overlays.hide(popup.name)
		if then := popup.replies[a.Text("answer", "")]; then != nil {
			then()
		}
	}
}

// confirm asks a question, which is markup. no may be nil.
func (p *Player) confirm(question string, yes, no func()) {
	question = p.game.TranslateLines(question)
	p.say(question)
	p.showPopup("confirm", map[string]func(){"yes": yes, "no": no}, field("message", value.Str(question)),
		field("yes_action", reply("confirm", "yes")), field("no_action", reply("confirm", "no")))
}

// confirmIf does something, after asking if it should.
func (p *Player) confirmIf(ask bool, question string, do func()) {
	if ask {
		p.confirm(question, do, nil)
	} else {
		do()
	}
}

// inform shows plain text that the player must not miss.
func (p *Player) inform(message string) {
	message = markup.Escape(p.game.TranslateLines(message))
	p.say(message)
	p.showPopup("confirm", nil, field("message", value.Str(message)),
		field("yes_action", reply("confirm", "yes")), field("no_action", value.None))
}

func (p *Player) showError(fault *diag.Diagnostic, ignore func()) {
	p.options.Warn(fault.Report())
	p.say(markup.Escape(fault.Message))
	var writeRoute value.Value = value.None
	if p.phase == playing && p.canWriteRoute() {
		writeRoute = record("WriteRoute")
	}
	p.showPopup(errorScreen, map[string]func(){"ignore": ignore}, field("write_route", writeRoute),
		field("fault", faultRecord(fault)), field("ignore", reply(errorScreen, "ignore")))
}

func faultRecord(fault *diag.Diagnostic) value.Value {
	plain := func(s string) value.Value { return value.Str(markup.Escape(diag.Printable(s))) }
	notes := value.Tuple{}
	for _, note := range fault.Notes {
		notes = append(notes, plain(note.Span.Position().String()+": "+note.Message))
	}
	return record("Fault", field("message", plain(fault.Message)), field("place", plain(fault.Span.Position().String())),
		field("source", plain(strings.TrimSpace(fault.Span.Excerpt()))), field("notes", notes))
}

// reportScreenFaults shows each fault of a screen once. The rest of the screen
// works, so ignoring one goes back to it.
func (p *Player) reportScreenFaults(faults diag.List) {
	o := &p.overlays
	for _, fault := range faults {
		if o.ignored[fault.Error()] || o.popup(errorScreen) != nil {
			continue
		}
		if o.ignored == nil {
			o.ignored = map[string]bool{}
		}
		o.ignored[fault.Error()] = true
		if fault.Severity == diag.Error && fault.Code != "unsupported" {
			p.showError(fault, nil)
		} else {
			p.options.Warn(fault.Report())
		}
	}
}

// ownInstances returns the player's menus and messages, from the back.
func (p *Player) ownInstances() []screen.Instance {
	var instances []screen.Instance
	add := func(key string, o *overlay) *screen.Instance {
		instances = append(instances, screen.Instance{
			Key: key, Name: o.name, ShownAt: o.since - p.epoch, Args: p.withData(o.name, o.args),
			Variables: o.variables, ZOrder: new(ownZOrder + len(instances)),
		})
		return &instances[len(instances)-1]
	}
	o := &p.overlays
	if o.page != nil {
		add(pageKey, o.page)
	}
	for _, popup := range o.popups {
		// A page that the error screen has opened stands in front of it.
		add("popup "+popup.name, popup).Hidden = popup.name == errorScreen && o.page != nil && o.page.since > popup.since
	}
	if p.pace.skipping() && p.runner.Interaction().Kind != runner.Menu {
		add("skip_indicator", o.fixture("skip_indicator")).ShownAt = 0
	}
	if text := p.subtitles.text; text != "" {
		args := expr.Arguments{Positional: []value.Value{value.Str(markup.Escape(text))}}
		add("subtitle", &overlay{name: "novella_subtitle", args: args})
	}
	if note := p.notes.current(); note != "" {
		args := expr.Arguments{Positional: []value.Value{value.Str(note)}}
		add("notify", &overlay{name: "notify", args: args, since: p.notes.since})
	}
	return instances
}
