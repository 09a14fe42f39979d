package player

import (
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/input"
)

func (r *rig) quickSave() {
	r.keys("f5")
	r.flush()
}

func (r *rig) quickLoad() {
	r.keys("f9")
	r.pass(10 * frameTime)
}

func TestALoadEmptiesAnInputOfWhatWasTyped(t *testing.T) {
	for name, ask := range map[string]string{
		"built in": "$ name = renpy.input('Who?', default='Jo')",
		"a screen": "call screen ask\n    $ name = _return",
	} {
		t.Run(name, func(t *testing.T) {
			r := begin(t, "screen ask():\n    input default 'Jo'\nlabel start:\n    "+ask+"\n    '[name]'\n")
			r.quickSave()
			r.send(input.Event{Kind: input.Type, Text: "sephine"})
			r.quickLoad()
			r.enter("y")
			r.wantLine("Joy")
		})
	}
}

func TestRollbackEmptiesAnInputOfWhatWasTyped(t *testing.T) {
	r := begin(t, `screen ask():
    default turns = 0
    vbox:
        input default 'Jo'
        textbutton 'Turn' action SetScreenVariable('turns', turns + 1)
label start:
    call screen ask
    '[_return]'
`)
	r.press("Turn")
	r.send(input.Event{Kind: input.Type, Text: "sephine"})
	r.keys(input.PageUp)
	r.enter("y")
	r.wantLine("Joy")
}

func TestALoadScrollsBackButRollbackDoesNot(t *testing.T) {
	r := begin(t, `default n = 0
screen shop():
    viewport id 'list' ysize 200:
        vbox:
            for i in range(40):
                textbutton 'Item [i].' action SetVariable('n', n + 1)
label start:
    call screen shop
`)
	top := func() float64 {
		region, _ := r.region("Item 2.")
		return region.Box.Y
	}
	first := top()
	r.quickSave()
	r.look.engine.Scroll(storyKey("shop"), "list", 20)
	r.press("Item 2.")
	if r.keys(input.PageUp); top() != first-20 {
		t.Errorf("after rollback the item is at %v, want %v", top(), first-20)
	}
	if r.quickLoad(); top() != first {
		t.Errorf("after the load the item is at %v, want %v", top(), first)
	}
}

func TestAScreenThatIsLeftBehindDoesNotAct(t *testing.T) {
	for name, leave := range map[string]func(*rig){"load": (*rig).quickLoad, "rollback": func(r *rig) { r.keys(input.PageUp) }} {
		t.Run(name, func(t *testing.T) {
			r := begin(t, `default n = 0
screen sign():
    on 'hide' action SetVariable('n', n + 1)
label start:
    'One.'
    show screen sign
    'Two [n].'
    hide screen sign
    'Three.'
    'Four [n].'
`)
			r.quickSave()
			r.keys(input.Space)
			leave(r)
			r.keys(input.Space)
			r.wantLine("Two 0.")
			r.keys(input.Space, input.Space)
			r.wantLine("Four 1.")
		})
	}
}

const ringing = `default n = 0
screen bell():
    timer 2.0 action SetVariable('n', n + 1)
label start:
    show screen bell
    'One.'
    'Two.'
    'Rung [n].'
`

func TestALoadGivesATimerTheTimeThatItHad(t *testing.T) {
	r := begin(t, ringing)
	r.pass(time.Second)
	r.keys(input.Space)
	r.quickSave()
	r.pass(2 * time.Second)
	for wait, want := range map[time.Duration]string{time.Second / 2: "Rung 0.", 3 * time.Second / 2: "Rung 1."} {
		r.quickLoad()
		r.pass(wait)
		r.keys(input.Space)
		r.wantLine(want)
	}
}

func TestATimerThatHasActedRestsThroughALoadFromTheMenu(t *testing.T) {
	r := begin(t, ringing)
	r.pass(3 * time.Second)
	r.keys(input.Space)
	r.quickSave()
	r.keys(input.Escape)
	r.pass(5 * time.Second)
	r.quickLoad()
	r.pass(3 * time.Second)
	r.keys(input.Space)
	r.wantLine("Rung 1.")
}
