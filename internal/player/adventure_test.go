package player

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// inSquare returns the example adventure once its first dialog has closed.
func inSquare(t *testing.T) *rig {
	t.Helper()
	g, faults := game.Open("../../examples/adventure")
	if g == nil {
		t.Fatal(faults.Report())
	}
	r := openGame(t, g)
	t.Cleanup(func() {
		if len(r.warnings) > 0 {
			t.Errorf("warnings: %q", r.warnings)
		}
	})
	r.press("Start")
	r.follows("Set off.")
	r.pass(levelEasing)
	return r
}

func (r *rig) await(what string, holds func() bool) {
	r.t.Helper()
	for range 3000 {
		if holds() {
			return
		}
		r.send()
	}
	r.t.Fatalf("waited in vain for %s, on %v at x %v; warnings %q", what, r.Status().Screens, r.x(), r.warnings)
}

func (r *rig) follows(link string) {
	r.t.Helper()
	r.await(link, func() bool { return r.offers(link) })
	r.press(link)
}

func (r *rig) x() float64 { return r.numberIn(story.WalkerX) }

func (r *rig) hold(key input.Key)  { r.send(input.Event{Kind: input.Press, Key: key}) }
func (r *rig) letGo(key input.Key) { r.send(input.Event{Kind: input.Release, Key: key}) }

func (r *rig) walkTo(key input.Key, point string) {
	r.t.Helper()
	r.hold(key)
	r.await(point, func() bool { return r.offers(point) })
	r.letGo(key)
}

// facts returns every variable of the story, as text.
func (r *rig) facts() string {
	state := r.runner.State()
	var all []string
	for name, v := range state.Variables.All() {
		all = append(all, name+"="+state.Heap.Repr(v))
	}
	slices.Sort(all)
	for _, line := range r.runner.History() {
		all = append(all, markup.Plain(line.Text))
	}
	return strings.Join(all, "\n")
}

func (r *rig) argument(screen, name string) value.Tuple {
	for _, instance := range r.picture.instances {
		if instance.Name == screen {
			items, _ := record("", instance.Args.Keywords...).Get(name).(value.Tuple)
			return items
		}
	}
	return nil
}

func (r *rig) wantInventory(want string) {
	r.t.Helper()
	if got := (*value.Heap)(nil).Repr(r.argument(inventoryScreen, "rows")); got != want {
		r.t.Errorf("the inventory is %s, want %s", got, want)
	}
}

func TestWalkingGoesByTicksThatMakeNoCheckpoint(t *testing.T) {
	for _, frame := range []time.Duration{4 * time.Millisecond, 10 * time.Millisecond, 250 * time.Millisecond} {
		r := inSquare(t)
		start, checkpoints := r.x(), len(r.runner.Checkpoints(100))
		r.hold("d")
		for range time.Second / frame {
			r.at += frame
			r.frame = r.Step(r.at, nil)
		}
		if r.x() != start+6*60 || len(r.runner.Checkpoints(100)) != checkpoints || r.frame.Rest != 0 {
			t.Errorf("a second in frames of %v went %v pixels, with %d new checkpoints and a rest of %v",
				frame, r.x()-start, len(r.runner.Checkpoints(100))-checkpoints, r.frame.Rest)
		}
		r.letGo("d")
		if r.pass(time.Second); r.frame.Rest < time.Minute {
			t.Errorf("a character at rest asks for a frame in %v", r.frame.Rest)
		}
	}
}

func TestASaveInMidWalkIsExact(t *testing.T) {
	r := inSquare(t)
	r.hold(input.Left)
	r.pass(370 * time.Millisecond)
	r.keys("f5")
	saved, x := r.facts(), r.x()
	r.flush()
	r.letGo(input.Left)
	r.walkTo(input.Right, "Drain")
	r.keys("f9")
	if r.offers("Yes") {
		r.press("Yes")
	}
	if got := r.facts(); got != saved || x >= 620 || r.look.scene.moment.X != x || !r.look.scene.moment.Left {
		t.Errorf("saved at %v:\n%s\nloaded:\n%s", x, saved, got)
	}
}

func TestRollingBackOverAPurchase(t *testing.T) {
	r := inSquare(t)
	r.walkTo(input.Right, "shop")
	outside := r.facts()
	r.press("shop")
	r.await("the shop's links", func() bool { return r.offers("Buy a magnet") })
	before := r.facts()
	r.keys("e", input.Space)
	r.await("the purchase", func() bool { return r.offers(`"Thank you."`) })
	r.wantInventory("('$0.45', 'Letter', 'Magnet')")
	if got := r.facts(); !strings.HasSuffix(got, "› Buy a magnet (75 cents).\nShe pulls it off the till with both hands, and turns the sign on the door to Closed.\nSpent $0.75\nReceived Magnet") {
		t.Errorf("the log ends\n%s", got)
	}
	r.keys(input.Backspace)
	r.wantInventory("('$1.20', 'Letter')")
	if got := r.facts(); got != before {
		t.Errorf("before:\n%s\nafter rollback:\n%s", before, got)
	}
	if r.keys(input.PadLeftBumper); r.facts() != outside || r.walking() == nil {
		t.Errorf("outside:\n%s\nafter rollback:\n%s", outside, r.facts())
	}
}

func TestAStillLevelReturnsToTheSamePlaceAndDimsWhatWasAsked(t *testing.T) {
	r := inSquare(t)
	r.walkTo("d", "shop")
	x := r.x()
	r.press("shop")
	r.follows("Ask about")
	r.follows(`"I see."`)
	r.await("the links", func() bool { return r.offers("Go back out.") })
	var dimmed []bool
	for _, item := range r.argument(linksScreen, "items") {
		dimmed = append(dimmed, item.(*value.Record).Flag("chosen", false))
	}
	if !slices.Equal(dimmed, []bool{false, true, false}) {
		t.Errorf("dimmed: %v", dimmed)
	}
	r.keys("w", input.PadA) // Up from the first link is the last.
	if r.await("the square", func() bool { return r.walking() != nil }); r.x() != x {
		t.Errorf("left at %v, and came back at %v", x, r.x())
	}
}

func TestEdgesAndTriggersFireAndRollbackDoesNotPassThem(t *testing.T) {
	r := inSquare(t)
	r.walkTo(input.Right, "Go nearer.")
	if r.look.scene.Name != "station" || r.x()+110 <= 560 || r.x()+110 > 566 {
		t.Fatalf("the trigger fired in %s at %v", r.look.scene.Name, r.x())
	}
	r.keys(input.Backspace)
	if r.walking() == nil {
		t.Fatal("rollback did not return to the level")
	}
	r.walkTo(input.Right, "Go nearer.")
	r.press("Go nearer.")
	r.hold(input.Right)
	if r.pass(5 * time.Second); r.x()+110 != 1660 {
		t.Errorf("the collider stopped at %v, and not at the limit", r.x()+110)
	}
}

func TestKeysCycleThroughThePointsInReach(t *testing.T) {
	r := inSquare(t)
	if r.offers("Drain") || !r.offers("Twine") {
		t.Fatalf("in reach at first: %v", r.Status().Regions)
	}
	r.walkTo("d", "Drain")
	var met []string
	for _, key := range []input.Key{input.Tab, input.Down, input.PadX, input.Up} {
		r.keys(key)
		met = append(met, r.Status().Focus)
	}
	if got := strings.Join(met, " "); got != "Twine Drain Twine Drain" {
		t.Errorf("the focus went to %s", got)
	}
	r.keys("s", input.Enter)
	if r.follows("Take it."); r.variable(story.WalkerLeft) != value.Bool(true) {
		t.Error("the character did not turn to the point")
	}
	r.follows("Walk on.")
	if r.pass(levelEasing); r.offers("Twine") || r.look.scene.moment.Presence[0] != 0 {
		t.Error("what was taken is still there")
	}
}

func TestAHeldPointerSteersAndTogglesDebugMode(t *testing.T) {
	r := inSquare(t)
	touch := func(d time.Duration) {
		r.send(input.Event{Kind: input.Press, Key: input.MouseLeft, Touch: true, X: 1200, Y: 200})
		r.pass(d)
		r.send(input.Event{Kind: input.Release, Key: input.MouseLeft, Touch: true, X: 1200, Y: 200})
	}
	start := r.x()
	if touch(time.Second); r.x() != start+6*60 || r.shows(debugScreen) {
		t.Fatalf("a second's touch went %v pixels, with %v up", r.x()-start, r.Status().Screens)
	}
	touch(0)
	touch(0)
	r.wantScreen(debugScreen)
	r.press("night")
	r.press("station_0")
	r.await("the station", func() bool { return r.walking() != nil })
	r.hold("d")
	if r.pass(100 * time.Millisecond); !r.look.scene.moment.Night || r.x() != 180+16*6 {
		t.Errorf("night is %v, and x is %v", r.look.scene.moment.Night, r.x())
	}
	if r.keys("/"); r.shows(debugScreen) {
		t.Error("the slash did not end debug mode")
	}
}

func TestTheWheelScrollsTheLogAndDoesNotRollBack(t *testing.T) {
	r := inSquare(t)
	r.press("Twine")
	r.await("the links", func() bool { return r.offers("Take it.") })
	r.send(input.Event{Kind: input.Wheel, Scroll: 3})
	if r.keys(input.PageUp); !r.offers("Take it.") {
		t.Error("the dialog has gone")
	}
	var old []bool
	for _, row := range r.argument(dialogScreen, "lines") {
		old = append(old, row.(*value.Record).Flag("old", false))
	}
	if !slices.Equal(old, []bool{true, true, true, true, false}) {
		t.Errorf("old lines: %v", old)
	}
}

func TestTheWheelReachesTheLastOfManyLinks(t *testing.T) {
	r := begin(t, "label start:\n    show screen novella_log\n    menu:\n"+
		strings.Repeat("        'Link':\n            return\n", 20)+"        'Last':\n            'Reached.'\n")
	r.pass(time.Second)
	first, _ := r.region("Link")
	x, _ := first.Box.Center()
	r.send(input.Event{Kind: input.Wheel, Scroll: -30, X: x, Y: 500})
	r.press("Last")
	r.wantLine("Reached.")
}

func TestAParagraphTakesItsOwnTimeToAppear(t *testing.T) {
	r := open(t, "label start:\n    \"A line of some length.\" (reveal=2, what_suffix='{nw}')\n    pause")
	r.press("Start")
	r.pass(1800 * time.Millisecond)
	r.wantLine("A line of some length.")
	if r.pass(400 * time.Millisecond); r.Status().Interaction.Kind != runner.Pause {
		t.Error("the line has not passed")
	}
}

func TestAParagraphWaitsUntilItHasBeenSpoken(t *testing.T) {
	r := open(t, "label start:\n    'First.' (reveal=0.1, what_suffix='{nw}')\n    'Second.'")
	r.heard.speaking = true
	r.press("Start")
	r.pass(time.Second)
	r.wantLine("First.")
	r.heard.speaking = false
	r.pass(100 * time.Millisecond)
	r.wantLine("Second.")
}

func BenchmarkAFullLog(b *testing.B) {
	r := open(b, `define config.history_length = 1000
label start:
    show screen novella_log
    $ [log_line(None, "Line %d of a log, long enough to wrap round in its half of the stage." % n) for n in range(1000)]
    "The last."`)
	r.press("Start")
	for b.Loop() {
		r.compose()
	}
}
