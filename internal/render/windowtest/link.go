package windowtest

import (
	"bytes"
	"encoding/json"
	"image"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/novella-vn/novella/internal/input"
)

// change is something for the host to do before one tick of the game.
type change struct {
	Kind   changeKind
	Button ebiten.StandardGamepadButton
	Down   bool
	X, Y   float64
	Text   string
}

type changeKind int

const (
	changeDraw changeKind = iota
	changeButton
	changeStick
	changeFinger
	changeComposition
	changeCommit
)

func padButtons() map[input.Key]ebiten.StandardGamepadButton {
	return map[input.Key]ebiten.StandardGamepadButton{
		input.PadA:           ebiten.StandardGamepadButtonRightBottom,
		input.PadB:           ebiten.StandardGamepadButtonRightRight,
		input.PadX:           ebiten.StandardGamepadButtonRightLeft,
		input.PadY:           ebiten.StandardGamepadButtonRightTop,
		input.PadStart:       ebiten.StandardGamepadButtonCenterRight,
		input.PadBack:        ebiten.StandardGamepadButtonCenterLeft,
		input.PadLeftBumper:  ebiten.StandardGamepadButtonFrontTopLeft,
		input.PadRightBumper: ebiten.StandardGamepadButtonFrontTopRight,
		PadUp:                ebiten.StandardGamepadButtonLeftTop,
		PadDown:              ebiten.StandardGamepadButtonLeftBottom,
		PadLeft:              ebiten.StandardGamepadButtonLeftLeft,
		PadRight:             ebiten.StandardGamepadButtonLeftRight,
	}
}

// hostLink talks to the host's process in JSON. It sends the window's size and
// gets an endpoint; from then on it sends lists of changes, and hears when each
// list has been ticked.
type hostLink struct {
	t        *testing.T
	requests *json.Encoder
	replies  *json.Decoder
	endpoint string
}

// repliesFile is the host's descriptor for replies: its output is the test's.
const repliesFile = 3

func startHost(t *testing.T, size image.Point) *hostLink {
	t.Helper()
	host := again(t, roleHost)
	var output bytes.Buffer
	host.Stdout, host.Stderr = &output, &output
	requests, err := host.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	replies, hostEnd, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer hostEnd.Close()
	host.ExtraFiles = []*os.File{hostEnd}
	if err := host.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		requests.Close()
		if err := host.Wait(); err != nil {
			t.Errorf("in the host's process (%v):\n%s", err, &output)
		}
		replies.Close()
	})
	l := &hostLink{t: t, requests: json.NewEncoder(requests), replies: json.NewDecoder(replies)}
	l.ask(size, &l.endpoint)
	return l
}

func (l *hostLink) ask(request, reply any) {
	l.t.Helper()
	err := l.requests.Encode(request)
	if err == nil {
		err = l.replies.Decode(reply)
	}
	if err != nil {
		l.t.Fatalf("the host does not answer: %v", err)
	}
}

func (l *hostLink) send(changes ...change) { l.t.Helper(); l.ask(changes, new(bool)) }

func (l *hostLink) draw() { l.t.Helper(); l.send(change{Kind: changeDraw}) }
