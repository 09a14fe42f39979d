package player

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

func TestTypewriter(t *testing.T) {
	r := begin(t, `
define config.text_speed = 10
define t = Character("T", typing_sound="tick.wav")
label start:
    t "abcde{w}fghij{w=1}klmno"
    "Quick{nw}"
    "Last."
`)
	typed := func(want int) {
		t.Helper()
		if got := r.wait.letters; got != want {
			t.Fatalf("%d letters are typed, want %d", got, want)
		}
	}
	r.pass(time.Second)
	typed(5)
	if n := len(r.heard.effects); n < 3 || n > 5 || r.heard.effects[0] != "tick.wav" {
		t.Errorf("typing sounds: %q", r.heard.effects)
	}
	r.keys(input.Space, input.Space) // On to the next part, and finish it.
	typed(10)
	r.pass(1600 * time.Millisecond)
	typed(15)
	r.keys(input.Space)
	r.wantLine("Quick")
	r.pass(600 * time.Millisecond)
	r.wantLine("Last.")

	r.keys(input.PageUp)
	if r.wantLine("abcdefghijklmno"); r.Status().Typing {
		t.Error("a line is typed again after rollback")
	}
	r.keys(input.Space)
	r.wantLine("Quick")
}

func TestALongLineIsPaged(t *testing.T) {
	r := begin(t, "label start:\n    \""+strings.Repeat("many words ", 150)+"\"\n    \"Next.\"\n")
	pages := 1
	for r.keys(input.Space); r.line() != "Next."; r.keys(input.Space) {
		pages++
	}
	if pages < 4 || pages > 9 {
		t.Errorf("%d pages", pages)
	}
}

func TestEveryControlForRolling(t *testing.T) {
	press := func(key input.Key) input.Event { return input.Event{Kind: input.Press, Key: key} }
	for name, events := range map[string][2]input.Event{
		"keys":    {press(input.PageUp), press(input.PageDown)},
		"bumpers": {press(input.PadLeftBumper), press(input.PadRightBumper)},
		"wheel":   {{Kind: input.Wheel, Scroll: 1}, {Kind: input.Wheel, Scroll: -1}},
	} {
		t.Run(name, func(t *testing.T) {
			r := begin(t, threeLines)
			if r.offers("Back") {
				t.Error("Back is not dimmed at the first line")
			}
			r.keys(input.MouseLeft)
			r.send(events[0])
			r.wantLine("One.")
			r.send(events[1], events[1])
			r.wantLine("Two.")
		})
	}
}

const branching = `
label start:
    "One."
    scene black with dissolve
    pause 30
    "Two."
    menu:
        "Left":
            "Went left."
        "Right":
            "Went right."
    "Three."
    "Four."
`

func TestSkippingStopsAtUnseenTextAndAtChoices(t *testing.T) {
	r := begin(t, branching)
	r.keys(input.Tab)
	if r.pass(time.Second); r.line() != "One." || r.Status().Skipping {
		t.Fatalf("unseen text was skipped to %q", r.line())
	}
	r.keys(input.Space, input.Space, input.Space, input.Space, "1", input.Space, input.Space)
	r.wantLine("Four.")
	r.keys(slices.Repeat([]input.Key{input.PageUp}, 9)...)
	r.wantLine("One.")

	r.keys(input.Tab)
	r.wantScreen("skip_indicator")
	r.pass(time.Second)
	if choices := r.Status().Interaction.Choices; len(choices) != 2 || !choices[0].Chosen || choices[1].Chosen || r.Status().Skipping {
		t.Fatalf("choices %v, skipping %v", choices, r.Status().Skipping)
	}
	r.keys("1")
	r.send(input.Event{Kind: input.Press, Key: input.Control})
	r.pass(time.Second)
	r.wantLine("Four.")
}

func TestSkippingEverything(t *testing.T) {
	r := begin(t, branching)
	r.prefer(skipUnseen, 1)
	r.prefer(skipAfterChoices, 1)
	r.keys(input.PadBack)
	r.pass(time.Second)
	r.keys("2")
	r.pass(time.Second)
	r.wantScreen("main_menu")
}

func TestLettingGoOfCtrlStopsSkipping(t *testing.T) {
	r := begin(t, threeLines)
	r.prefer(skipUnseen, 1)
	r.send(input.Event{Kind: input.Press, Key: input.Control})
	for r.line() == "One." {
		r.send()
	}
	r.send(input.Event{Kind: input.Release, Key: input.Control})
	r.pass(time.Second)
	r.wantLine("Two.")
}

const manyLines = `
default n = 0
label start:
    while n < 3000:
        $ n += 1
        "Line [n]."
    menu:
        "Again":
            $ n = 0
            jump start
`

func TestSkippingToTheNextChoiceTakesOneStep(t *testing.T) {
	r := begin(t, manyLines)
	r.keys(input.Space)
	r.shift(input.Tab)
	r.wantScreen("choice")
	r.keys(input.PageUp)
	r.wantLine("Line 3000.")
}

func TestOneClickPassesALineWhoseTypingHasBeenFinished(t *testing.T) {
	r := begin(t, "define config.text_speed = 1\n"+threeLines)
	for _, want := range []string{"Two.", "Three."} {
		r.FinishTyping()
		r.FinishTyping()
		r.keys(input.Space)
		r.wantLine(want)
	}
}

func TestALongFastSkipIsDrawnNowAndThenAndCanBeStopped(t *testing.T) {
	r := begin(t, "label start:\n    \"Again.\"\n    jump start\n")
	r.keys(input.Space)
	r.shift(input.Tab)
	before := r.picture.root
	if r.send(); r.picture.root != before {
		t.Error("the skip was drawn at once")
	}
	if r.Step(r.Player.now+glimpseGap, nil).Root == before {
		t.Error("the skip was not drawn in the end")
	}
	if r.keys(input.Space); r.Status().Skipping {
		t.Error("a click did not stop the skip")
	}
}

func BenchmarkFastSkip(b *testing.B) {
	r := begin(b, manyLines)
	r.keys(input.Space)
	for b.Loop() {
		r.shift(input.Tab)
		r.keys("1")
	}
	b.ReportMetric(3000*float64(b.N)/b.Elapsed().Seconds(), "lines/s")
}

func BenchmarkTypingFrame(b *testing.B) {
	r := begin(b, threeLines)
	for b.Loop() {
		r.stale = true
		r.send()
	}
}

func TestAutoForwardWaitsForTheReaderAndTheVoice(t *testing.T) {
	r := begin(t, threeLines)
	r.keys("a")
	r.pass(1600 * time.Millisecond) // 15 s for 250 characters gives 4 + 25 of them 1.74 s.
	r.wantLine("One.")
	r.pass(200 * time.Millisecond)
	r.wantLine("Two.")
	r.heard.speaking = true
	r.pass(5 * time.Second)
	r.wantLine("Two.")
	r.heard.speaking = false
	r.send()
	r.wantLine("Three.")
	r.keys(input.PadY)
	r.pass(5 * time.Second)
	r.wantLine("Three.")
}

func TestPausesStandStillBehindTheMenu(t *testing.T) {
	r := begin(t, "label start:\n    $ renpy.pause(1, hard=True)\n    \"After.\"\n")
	r.keys(input.Space, input.MouseRight)
	r.pass(3 * time.Second)
	r.keys(input.MouseRight)
	r.pass(900 * time.Millisecond)
	r.wantLine("")
	r.pass(200 * time.Millisecond)
	r.wantLine("After.")
}

func TestTransitionsFollowThePreferences(t *testing.T) {
	const script = "label start:\n    \"One.\"\n    scene black with PushMove(2.0)\n    \"Two.\"\n"
	for name, c := range map[string]struct {
		key    preference
		value  float64
		length time.Duration
	}{
		"on": {transitions, 1, 2 * time.Second}, "off": {transitions, 0, 0}, "calm": {reducedMotion, 1, calmTransition},
	} {
		t.Run(name, func(t *testing.T) {
			r := begin(t, script)
			r.prefer(c.key, c.value)
			r.keys(input.Space)
			began := r.at
			for r.Status().Interaction.Kind == runner.Transition {
				r.send()
			}
			if took := r.at - began; took != c.length {
				t.Errorf("it took %v, want %v", took, c.length)
			}
		})
	}
}

func TestCutscene(t *testing.T) {
	r := begin(t, `
label start:
    "Before."
    cutscene:
        "First."
        "Second."
        "Third."
    "After."
`)
	r.keys(input.Space)
	r.pass(2500 * time.Millisecond)
	r.wantLine("Second.")
	r.keys(input.Space)
	r.wantLine("After.")
}

func TestAMovieThatCannotPlayIsPassedOver(t *testing.T) {
	r := begin(t, "label start:\n    movie \"gone.webm\" unskippable\n    \"After.\"\n")
	r.pass(100 * time.Millisecond)
	if r.wantLine("After."); len(r.warnings) != 1 || !strings.Contains(r.warnings[0], "gone.webm") {
		t.Errorf("warnings %q", r.warnings)
	}
}

func TestHidingTheWindow(t *testing.T) {
	for _, key := range []input.Key{"h", input.MouseMiddle, input.PadX} {
		r := begin(t, threeLines)
		if r.keys(key); len(r.Status().Screens) > 0 {
			t.Errorf("%s leaves %v", key, r.Status().Screens)
		}
		r.keys(input.Space)
		r.wantScreen("say")
		r.wantLine("One.")
	}
}

func TestWhatIsTypedStaysText(t *testing.T) {
	r := begin(t, "label start:\n    input name \"Name?\" length 9\n    \"Hi [name].\"\n")
	r.keys("s", "f", "a", "h")
	r.enter("{b}[name]xyz")
	if r.wantLine("Hi b[name]xy."); r.frame.Fullscreen || r.Status().Auto {
		t.Error("a letter acted as a control")
	}
	r.press("History")
	if lines := r.historyLines(); lines[0].(*value.Record).Text("what", "") != "Hi b[name]xy." || len(r.warnings) > 0 {
		t.Errorf("history %v, warnings %q", lines, r.warnings)
	}
}

func TestAnIndentedLineKeepsItsRightEdge(t *testing.T) {
	r := begin(t, "define d = Character(\"D\", window_left_padding=200)\nlabel start:\n    d \""+strings.Repeat("word ", 30)+"\"\n")
	if width := r.picture.screens.Line.Width; width != 700 {
		t.Errorf("the line is %v wide, want 700", width)
	}
}

func TestAClockThatGoesBackCostsNoClick(t *testing.T) {
	r := begin(t, threeLines)
	r.pass(time.Second)
	r.keys(input.Space)
	r.at -= 900 * time.Millisecond
	r.keys(input.Space)
	r.wantLine("Three.")
}

func TestAnInputOfSeveralLines(t *testing.T) {
	r := begin(t, "label start:\n    $ note = renpy.input('Write.', multiline=True) + renpy.input('Sign.')\n    '[note]'\n")
	r.send(input.Event{Kind: input.Type, Text: "Dear Pim,"})
	r.shift(input.Enter)
	r.enter("come soon.")
	r.enter(" Ada\nLee")
	r.wantLine("Dear Pim,\ncome soon. Ada Lee")
}
