package windowtest

import (
	"encoding/json"
	"errors"
	"image"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/vmhost"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// ticksPerFrame keeps the host from spending a software GPU on every tick.
const ticksPerFrame = 20

// host is the window of a game in mode Virtual.
type host struct {
	guest    *vmhost.GuestSession
	requests chan []change
	replies  *json.Encoder
	pending  []change

	screen      *ebiten.Image
	size        image.Point
	due, redraw bool // A frame is wanted from the guest; one is ready for the window.

	pad      vmhost.GamepadState
	touching bool
	field    *vmhost.GuestTextInput
}

func serveHost() error {
	runtime.LockOSThread()
	requests := json.NewDecoder(os.Stdin)
	h := &host{requests: make(chan []change), replies: json.NewEncoder(os.NewFile(repliesFile, "replies")), pad: restingPad()}
	if err := requests.Decode(&h.size); err != nil {
		return err
	}
	conn, err := h.accept()
	if err != nil {
		return err
	}
	h.guest, err = vmhost.NewGuestSession(conn, &vmhost.NewGuestSessionOptions{
		IdleTimeout: timeout,
		OnTextInput: func(field *vmhost.GuestTextInput) { h.field = field },
	})
	if err != nil {
		return err
	}
	go func() {
		defer close(h.requests)
		for {
			var changes []change
			if requests.Decode(&changes) != nil {
				return
			}
			h.requests <- changes
		}
	}()
	ebiten.SetWindowSize(h.size.X, h.size.Y)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return ebiten.RunGame(h)
}

// accept tells the game where to connect, and waits for it.
func (h *host) accept() (net.Conn, error) {
	dir, err := os.MkdirTemp("", "host") // A test's own folder is too long for a socket.
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: filepath.Join(dir, "socket")})
	if err != nil {
		return nil, err
	}
	defer listener.Close()
	endpoint, err := vmhost.EndpointURLFromAddr(listener.Addr())
	if err != nil {
		return nil, err
	}
	if err := errors.Join(listener.SetDeadline(time.Now().Add(timeout)), h.replies.Encode(endpoint)); err != nil {
		return nil, err
	}
	return listener.Accept()
}

func restingPad() vmhost.GamepadState {
	pad := vmhost.GamepadState{
		StandardAxes:    map[ebiten.StandardGamepadAxis]float64{ebiten.StandardGamepadAxisLeftStickHorizontal: 0, ebiten.StandardGamepadAxisLeftStickVertical: 0},
		StandardButtons: map[ebiten.StandardGamepadButton]vmhost.GamepadStandardButtonState{},
	}
	for _, button := range padButtons() {
		pad.StandardButtons[button] = vmhost.GamepadStandardButtonState{}
	}
	return pad
}

func (h *host) Layout(width, height int) (int, int) {
	h.size = image.Pt(width, height)
	return width, height
}

func (h *host) Update() error {
	if h.screen == nil || h.screen.Bounds().Size() != h.size {
		h.screen, h.due = ebiten.NewImage(h.size.X, h.size.Y), true
		if err := h.guest.SetOutsideScreen(h.screen); err != nil {
			return err
		}
	}
	select {
	case changes, open := <-h.requests:
		if !open {
			return ebiten.Termination
		}
		h.pending = changes
	default:
	}
	if len(h.pending) > 0 {
		if err := h.apply(h.pending[0]); err != nil {
			return err
		}
	}
	h.forward()
	if h.tick(); h.guest.Err() != nil {
		_ = h.guest.Close() // It lets the game's render.Run return.
		return h.guest.Err()
	}
	if len(h.pending) > 0 {
		if h.pending = h.pending[1:]; len(h.pending) == 0 {
			return h.replies.Encode(true)
		}
	}
	return nil
}

func (h *host) tick() {
	h.guest.UpdateGamepads([]vmhost.GamepadState{h.pad})
	h.guest.AdvanceTicks(1)
	if h.guest.WaitTicks() && (h.due || ebiten.Tick()%ticksPerFrame == 0) {
		h.guest.AdvanceFrame()
		h.due, h.redraw = false, h.guest.WaitFrame() && h.guest.CompositeFrame()
	}
}

func (h *host) Draw(screen *ebiten.Image) {
	if h.redraw {
		h.redraw = false
		screen.DrawImage(h.screen, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
	}
}

func (h *host) apply(c change) error {
	switch c.Kind {
	case changeDraw:
		h.due = true
	case changeButton:
		h.pad.StandardButtons[c.Button] = vmhost.GamepadStandardButtonState{}
		if c.Down {
			h.pad.StandardButtons[c.Button] = vmhost.GamepadStandardButtonState{Pressed: true, Value: 1}
		}
	case changeStick:
		h.pad.StandardAxes[ebiten.StandardGamepadAxisLeftStickHorizontal] = c.X
		h.pad.StandardAxes[ebiten.StandardGamepadAxisLeftStickVertical] = c.Y
	case changeFinger:
		switch {
		case !c.Down:
			h.guest.ReleaseTouch(1)
		case h.touching:
			h.guest.MoveTouch(1, c.X, c.Y)
		default:
			h.guest.PressTouch(1, c.X, c.Y)
		}
		h.touching = c.Down
	case changeComposition, changeCommit:
		switch {
		case !h.typing():
			return errors.New("the game is not taking text")
		case c.Kind == changeCommit:
			h.field.Commit(c.Text)
		default:
			h.field.SetComposition(c.Text, len(c.Text), len(c.Text))
		}
	}
	return nil
}

func (h *host) typing() bool { return h.field != nil && !h.field.IsClosed() }

// forward hands the window's own keyboard and mouse to the game.
func (h *host) forward() {
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		h.guest.PressKey(key)
	}
	for _, key := range inpututil.AppendJustReleasedKeys(nil) {
		h.guest.ReleaseKey(key)
	}
	if text := ebiten.AppendInputChars(nil); len(text) > 0 && h.typing() {
		h.field.Commit(string(text))
	}
	h.guest.MoveCursor(ebiten.CursorPositionF())
	for button := range ebiten.MouseButtonMax + 1 {
		if inpututil.IsMouseButtonJustPressed(button) {
			h.guest.PressMouseButton(button)
		}
		if inpututil.IsMouseButtonJustReleased(button) {
			h.guest.ReleaseMouseButton(button)
		}
	}
	if x, y := ebiten.Wheel(); x != 0 || y != 0 {
		h.guest.ScrollWheel(x, y)
	}
}
