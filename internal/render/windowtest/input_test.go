package windowtest_test

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/render"
	"github.com/novella-vn/novella/internal/render/windowtest"
)

var (
	stage = display.Size{W: 320, H: 180}
	red   = color.NRGBA{R: 0xff, A: 0xff}
	blue  = color.NRGBA{B: 0xff, A: 0xff}
)

// recorder is a game that notes its events and shows what a test sets.
type recorder struct {
	*windowtest.Window
	t      *testing.T
	frame  display.Frame
	events []input.Event
	now    time.Duration
	steps  int
}

func (r *recorder) Step(now time.Duration, events []input.Event) display.Frame {
	r.events, r.now = append(r.events, events...), now
	r.steps++
	frame := r.frame
	r.frame.Captures = nil
	return frame
}

func record(t *testing.T, mode windowtest.Mode, test func(*recorder)) {
	t.Helper()
	t.Parallel()
	windowtest.Run(t, mode, func(w *windowtest.Window) {
		r := &recorder{Window: w, t: t, frame: display.Frame{Root: &display.Fill{Rect: stage.Rect(), Color: red}}}
		w.Open(r, render.Options{Size: stage})
		test(r)
	})
}

func inBothModes(t *testing.T, test func(*recorder)) {
	t.Parallel()
	t.Run("X11", func(t *testing.T) { record(t, windowtest.X11, test) })
	t.Run("Virtual", func(t *testing.T) { record(t, windowtest.Virtual, test) })
}

func describe(e input.Event) string {
	s := [...]string{
		input.Press: "+" + string(e.Key), input.Release: "-" + string(e.Key),
		input.Move: fmt.Sprintf("@%.0f,%.0f", e.X, e.Y), input.Wheel: fmt.Sprintf("wheel%+g", e.Scroll),
		input.Type: "type:" + e.Text, input.Composing: "composing:" + e.Text, input.Close: "close",
	}[e.Kind]
	for i, set := range []bool{e.Shift, e.Alt, e.Ctrl && e.Key != input.Control, e.Touch} {
		if set {
			s += []string{"/shift", "/alt", "/ctrl", "/touch"}[i]
		}
	}
	return s
}

// take returns the events since it was last called, without repeats, which a
// busy machine can add to any key that is held.
func (r *recorder) take() (taken []input.Event) {
	r.Do(func() { taken, r.events = r.events, nil })
	return slices.DeleteFunc(taken, func(e input.Event) bool { return e.Repeat })
}

func (r *recorder) expect(want string) {
	r.t.Helper()
	var got []string
	for _, e := range r.take() {
		got = append(got, describe(e))
	}
	if got := strings.Join(got, " "); got != want {
		r.t.Errorf("events:\n got %s\nwant %s", got, want)
	}
}

func (r *recorder) untilRepeats(key input.Key) {
	r.t.Helper()
	r.Until(string(key)+" repeats", func() bool {
		return slices.ContainsFunc(r.events, func(e input.Event) bool { return e.Key == key && e.Repeat })
	})
}

// pass waits for the game's clock to move on.
func (r *recorder) pass(d time.Duration) {
	var start time.Duration
	r.Do(func() { start = r.now })
	r.Until("time passes", func() bool { return r.now > start+d })
}

func (r *recorder) expectNoRepeats() {
	r.t.Helper()
	r.take()
	r.pass(500 * time.Millisecond)
	r.Do(func() {
		if len(r.events) > 0 {
			r.t.Errorf("got %+v, want nothing", r.events)
		}
	})
}

func TestKeys(t *testing.T) {
	inBothModes(t, func(r *recorder) {
		r.expect("")
		for _, key := range []input.Key{
			input.Enter, input.Space, input.Escape, input.Tab, input.Backspace, input.Delete, input.Control,
			input.Up, input.Down, input.Left, input.Right, input.Home, input.End, input.PageUp, input.PageDown,
			"a", "z", "0", "9", "f1", "f12",
		} {
			r.Press(key)
			r.expect(fmt.Sprintf("+%s -%s", key, key))
		}
		r.Chord(windowtest.Shift, "o")
		r.Chord(windowtest.Alt, input.Enter)
		r.Chord(input.Control, "s")
		r.expect("+o/shift -o/shift +enter/alt -enter/alt +control +s/ctrl -s/ctrl -control")
	})
}

func TestHeldKeysRepeatExceptControl(t *testing.T) {
	record(t, windowtest.X11, func(r *recorder) {
		r.Hold(input.Down)
		r.untilRepeats(input.Down)
		r.Release(input.Down)
		r.expect("+down -down")
		r.Hold(input.Control)
		r.expectNoRepeats()
	})
}

func TestMouse(t *testing.T) {
	inBothModes(t, func(r *recorder) {
		r.Click(30, 40)
		r.Press(input.MouseMiddle, input.MouseRight)
		r.expect("@30,40 +mouse_left -mouse_left +mouse_middle -mouse_middle +mouse_right -mouse_right")
		r.Scroll(1)
		r.Scroll(-2)
		r.expect("wheel+1 wheel-1 wheel-1")
		r.Hold(input.MouseLeft)
		r.Move(200, 100)
		r.Release(input.MouseLeft)
		r.expect("+mouse_left @200,100 -mouse_left")
	})
}

func TestResizedWindowIsLetterboxed(t *testing.T) {
	inBothModes(t, func(r *recorder) {
		for _, c := range []struct {
			window image.Point
			area   image.Rectangle
		}{
			{image.Pt(640, 480), image.Rect(0, 60, 640, 420)},
			{image.Pt(500, 180), image.Rect(90, 0, 410, 180)},
		} {
			r.Resize(c.window.X, c.window.Y)
			if got := r.Screenshot(); got.Rect.Max != c.window || colored(got, red) != c.area {
				r.t.Errorf("the stage is at %v in %v, want %v in %v", colored(got, red), got.Rect.Max, c.area, c.window)
			}
			r.take()
			r.Move(10, 170)
			r.Move(310, 10)
			r.expect("@10,170 @310,10")
		}
		r.Move(-20, 50)
		r.expect("@-20,50")
	})
}

// colored returns the smallest rectangle around the pixels of a colour.
func colored(m *image.RGBA, c color.NRGBA) (area image.Rectangle) {
	for y := range m.Rect.Dy() {
		for x := range m.Rect.Dx() {
			if m.RGBAAt(x, y) == color.RGBA(c) {
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area
}

func (r *recorder) startTyping() {
	r.Do(func() { r.frame.Typing = &display.Rect{X: 10, Y: 10, W: 1, H: 20} })
	for range 3 { // On a busy machine one step can take the whole time, and the next begins the input.
		r.pass(20 * time.Millisecond)
	}
}

func TestTyping(t *testing.T) {
	inBothModes(t, func(r *recorder) {
		r.Type("x")
		r.expect("+x -x")
		r.startTyping()
		const text = "Zoë & Юля"
		r.Type(text)
		var typed string
		for _, e := range r.take() {
			typed += e.Text
		}
		if typed != text {
			r.t.Errorf("typed %q, want %q", typed, text)
		}
		r.Press(input.Backspace, input.Enter)
		r.expect("+backspace -backspace +enter -enter")
	})
}

func TestInputMethod(t *testing.T) {
	record(t, windowtest.Virtual, func(r *recorder) {
		r.startTyping()
		r.Compose("にほ")
		r.expect("composing:にほ")
		r.Commit("日本")
		r.expect("type:日本 composing:")
		r.Press(input.Enter)
		r.expect("+enter -enter")
	})
}

func TestPad(t *testing.T) {
	record(t, windowtest.Virtual, func(r *recorder) {
		for _, key := range []input.Key{
			input.PadA, input.PadB, input.PadX, input.PadY, input.PadStart, input.PadBack, input.PadLeftBumper, input.PadRightBumper,
		} {
			r.Press(key)
			r.expect(fmt.Sprintf("+%s -%s", key, key))
		}
		r.Press(windowtest.PadUp, windowtest.PadDown, windowtest.PadLeft, windowtest.PadRight)
		r.expect("+up -up +down -down +left -left +right -right")
		r.Hold(windowtest.PadDown)
		r.untilRepeats(input.Down)
		r.Release(windowtest.PadDown)
		r.Hold(input.PadA)
		r.expectNoRepeats()
	})
}

func TestStick(t *testing.T) {
	record(t, windowtest.Virtual, func(r *recorder) {
		for _, c := range []struct {
			x, y float64
			want string
		}{
			{0.5, 0, ""}, {0.7, 0, "+right"}, {0.5, 0, ""}, {0.7, 0, ""}, {0.3, 0, "-right"},
			{-0.65, -0.75, "+up"}, {0, 1, "-up +down"}, {0, 0, "-down"}, {-1, 0, "+left"},
		} {
			r.Stick(c.x, c.y)
			r.expect(c.want)
		}
		r.untilRepeats(input.Left)
	})
}

func TestTouch(t *testing.T) {
	record(t, windowtest.Virtual, func(r *recorder) {
		r.Resize(640, 480)
		r.take()
		r.Tap(30, 40)
		r.expect("@30,40/touch +mouse_left/touch -mouse_left/touch")
		r.Touch(100, 50)
		r.Touch(100, 120)
		r.Lift()
		r.expect("@100,50/touch +mouse_left/touch @100,120/touch -mouse_left/touch")
	})
}

func TestTheFarCornerCanBeClicked(t *testing.T) {
	record(t, windowtest.X11, func(r *recorder) {
		r.Click(stage.W, stage.H)
		r.expect("@319,179 +mouse_left -mouse_left")
	})
}

func TestAStillMouseClicksWhatIsUnderIt(t *testing.T) {
	record(t, windowtest.Virtual, func(r *recorder) {
		r.Resize(320, 180)
		r.Move(200, 100)
		r.Tap(30, 40)
		r.take()
		r.Press(input.MouseLeft)
		r.expect("@200,100 +mouse_left -mouse_left")
		r.Tap(30, 40)
		r.take()
		r.Scroll(1)
		r.expect("@200,100 wheel+1")
		r.Resize(640, 360)
		r.Press(input.MouseRight)
		r.expect("@100,50 +mouse_right -mouse_right")
	})
}

func TestClosingIsLeftToTheGame(t *testing.T) {
	record(t, windowtest.X11, func(r *recorder) {
		r.Close()
		r.Press("n")
		r.Close()
		r.expect("close +n -n close")
		r.Do(func() { r.frame.Quit = true })
		r.Wait()
	})
}

func TestAltIsForgottenAfterAltF4(t *testing.T) {
	record(t, windowtest.X11, func(r *recorder) {
		r.Hold(windowtest.Alt)
		r.Close()
		r.Press(input.Enter)
		r.Release(windowtest.Alt)
		r.Chord(windowtest.Alt, input.Enter)
		r.expect("close +enter -enter +enter/alt -enter/alt")
	})
}

func TestAWindowThatWasCoveredIsShownAgain(t *testing.T) {
	record(t, windowtest.X11, func(r *recorder) {
		r.pass(time.Second)
		for range 3 { // Ebitengine shows a frame four times.
			r.Screenshot()
		}
		r.Cover()
		r.Move(30, 40)
		if got := colored(r.Screenshot(), red); got != image.Rect(0, 0, 320, 180) {
			r.t.Errorf("the picture is at %v", got)
		}
	})
}

func TestAStageOfAnotherShapeIsFitted(t *testing.T) {
	record(t, windowtest.X11, func(r *recorder) {
		square := display.Size{W: 900, H: 900}
		r.Do(func() { r.frame = display.Frame{Root: &display.Fill{Rect: square.Rect(), Color: red}, Stage: square} })
		if got, want := colored(r.Screenshot(), red), image.Rect(70, 0, 250, 180); got != want {
			r.t.Errorf("the stage is at %v, want %v", got, want)
		}
	})
}

func TestScreenFollowsTheGame(t *testing.T) {
	inBothModes(t, func(r *recorder) {
		back := r.frame.Root
		for _, x := range []int{10, 200} {
			r.Do(func() {
				r.frame.Root = display.NewGroup(back, &display.Fill{Rect: display.Rect{X: float64(x), Y: 20, W: 30, H: 40}, Color: blue})
			})
			if got, want := colored(r.Screenshot(), blue), image.Rect(x, 20, x+30, 60); got != want {
				r.t.Errorf("the box is at %v, want %v", got, want)
			}
		}
		var thumbnail *image.RGBA
		r.Do(func() {
			r.frame.Captures = []display.Capture{{Root: back, Width: 32, Height: 18, Done: func(m *image.RGBA) {
				r.Do(func() { thumbnail = m })
			}}}
		})
		r.Until("the capture is done", func() bool { return thumbnail != nil })
		if got, want := colored(thumbnail, red), image.Rect(0, 0, 32, 18); got != want {
			r.t.Errorf("the thumbnail covers %v, want %v", got, want)
		}
	})
}
