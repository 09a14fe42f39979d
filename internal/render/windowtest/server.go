package windowtest

import (
	"image"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"github.com/novella-vn/novella/internal/input"
)

// X11 has the wheel as two more buttons.
const wheelUp, wheelDown input.Key = "wheel_up", "wheel_down"

// server is a connection to the X server, which shows one window.
type server struct {
	t            *testing.T
	conn         *xgb.Conn
	root, window xproto.Window
}

func connect(t *testing.T) *server {
	xgb.Logger.SetOutput(io.Discard) // It remarks that Xvfb asks for no password.
	s := &server{t: t}
	var err error
	s.conn, err = xgb.NewConn()
	s.check(err)
	t.Cleanup(s.conn.Close)
	s.check(xtest.Init(s.conn))
	s.root = xproto.Setup(s.conn).DefaultScreen(s.conn).Root
	s.fake(xproto.MotionNotify, 0, math.MaxInt16, math.MaxInt16) // Out of the window's way.
	return s
}

func (s *server) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatalf("X server: %v", err)
	}
}

// focus finds the window and does a window manager's job.
func (s *server) focus() {
	tree, err := xproto.QueryTree(s.conn, s.root).Reply()
	s.check(err)
	for _, child := range tree.Children {
		if a, err := xproto.GetWindowAttributes(s.conn, child).Reply(); err == nil && a.MapState == xproto.MapStateViewable {
			s.window = child
		}
	}
	if s.window == 0 {
		s.t.Fatal("no window is showing")
	}
	s.check(xproto.SetInputFocusChecked(s.conn, xproto.InputFocusParent, s.window, xproto.TimeCurrentTime).Check())
}

func (s *server) size() image.Point {
	g, err := xproto.GetGeometry(s.conn, xproto.Drawable(s.window)).Reply()
	s.check(err)
	return image.Pt(int(g.Width), int(g.Height))
}

// resize also moves the window to the corner, where it has the most room.
func (s *server) resize(width, height int) {
	const place = xproto.ConfigWindowX | xproto.ConfigWindowY | xproto.ConfigWindowWidth | xproto.ConfigWindowHeight
	s.check(xproto.ConfigureWindowChecked(s.conn, s.window, place, []uint32{0, 0, uint32(width), uint32(height)}).Check())
}

func (s *server) askToClose() {
	atom := func(name string) xproto.Atom {
		reply, err := xproto.InternAtom(s.conn, false, uint16(len(name)), name).Reply()
		s.check(err)
		return reply.Atom
	}
	message := xproto.ClientMessageEvent{
		Format: 32, Window: s.window, Type: atom("WM_PROTOCOLS"),
		Data: xproto.ClientMessageDataUnionData32New([]uint32{uint32(atom("WM_DELETE_WINDOW")), 0, 0, 0, 0}),
	}
	s.check(xproto.SendEventChecked(s.conn, false, s.window, xproto.EventMaskNoEvent, string(message.Bytes())).Check())
}

// cover maps a white window over the whole screen and takes it away again.
func (s *server) cover() {
	screen := xproto.Setup(s.conn).DefaultScreen(s.conn)
	id, err := xproto.NewWindowId(s.conn)
	s.check(err)
	s.check(xproto.CreateWindowChecked(s.conn, 0, id, s.root, 0, 0, screen.WidthInPixels, screen.HeightInPixels, 0,
		xproto.WindowClassInputOutput, 0, xproto.CwBackPixel, []uint32{screen.WhitePixel}).Check())
	s.check(xproto.MapWindowChecked(s.conn, id).Check())
	s.check(xproto.DestroyWindowChecked(s.conn, id).Check())
}

func (s *server) pixels() *image.RGBA {
	size := s.size()
	reply, err := xproto.GetImage(s.conn, xproto.ImageFormatZPixmap, xproto.Drawable(s.window),
		0, 0, uint16(size.X), uint16(size.Y), math.MaxUint32).Reply()
	s.check(err)
	m := image.NewRGBA(image.Rectangle{Max: size})
	for i := 0; i < len(m.Pix); i += 4 {
		m.Pix[i], m.Pix[i+1], m.Pix[i+2], m.Pix[i+3] = reply.Data[i+2], reply.Data[i+1], reply.Data[i], 0xff
	}
	return m
}

func (s *server) fake(kind, detail byte, x, y int16) {
	s.check(xtest.FakeInputChecked(s.conn, kind, detail, xproto.TimeCurrentTime, s.root, x, y, 0).Check())
}

func (s *server) move(x, y int) {
	at, err := xproto.TranslateCoordinates(s.conn, s.window, s.root, int16(x), int16(y)).Reply()
	s.check(err)
	s.fake(xproto.MotionNotify, 0, at.DstX, at.DstY)
}

// set presses or releases a key or a mouse button.
func (s *server) set(key input.Key, down bool) {
	kind, detail := byte(xproto.ButtonPress), byte(1+slices.Index(
		[]input.Key{input.MouseLeft, input.MouseMiddle, input.MouseRight, wheelUp, wheelDown}, key))
	if detail == 0 {
		kind = xproto.KeyPress
		detail, _ = s.keycode(s.keysym(key))
	}
	if !down {
		kind++
	}
	s.fake(kind, detail, 0, 0)
}

// strike types one character.
func (s *server) strike(r rune) {
	code, shifted := s.keycode(characterKeysym(r))
	if shifted {
		s.set(Shift, true)
		defer s.set(Shift, false)
	}
	s.fake(xproto.KeyPress, code, 0, 0)
	s.fake(xproto.KeyRelease, code, 0, 0)
}

// keycode finds the key with a symbol. A symbol that the keyboard lacks is put
// on its last key, which games do not use.
func (s *server) keycode(symbol xproto.Keysym) (code byte, shifted bool) {
	setup := xproto.Setup(s.conn)
	first, last := setup.MinKeycode, setup.MaxKeycode
	mapping, err := xproto.GetKeyboardMapping(s.conn, first, byte(last-first+1)).Reply()
	s.check(err)
	for level := range 2 {
		for i := range int(last-first) + 1 {
			if mapping.Keysyms[i*int(mapping.KeysymsPerKeycode)+level] == symbol {
				return byte(first) + byte(i), level == 1
			}
		}
	}
	s.check(xproto.ChangeKeyboardMappingChecked(s.conn, 1, last, 2, []xproto.Keysym{symbol, symbol}).Check())
	return byte(last), false
}

func (s *server) keysym(key input.Key) xproto.Keysym {
	if symbol, ok := map[input.Key]xproto.Keysym{
		input.Enter: 0xff0d, input.Space: ' ', input.Escape: 0xff1b, input.Tab: 0xff09, input.Backspace: 0xff08, input.Delete: 0xffff,
		input.Home: 0xff50, input.Left: 0xff51, input.Up: 0xff52, input.Right: 0xff53, input.Down: 0xff54,
		input.PageUp: 0xff55, input.PageDown: 0xff56, input.End: 0xff57, Shift: 0xffe1, input.Control: 0xffe3, Alt: 0xffe9,
	}[key]; ok {
		return symbol
	}
	if r, size := utf8.DecodeRuneInString(string(key)); size == len(key) {
		return characterKeysym(r)
	}
	n, err := strconv.Atoi(strings.TrimPrefix(string(key), "f"))
	if err != nil {
		s.t.Fatalf("there is no key %q", key)
	}
	const f1 = 0xffbe
	return xproto.Keysym(f1 + n - 1)
}

func characterKeysym(r rune) xproto.Keysym {
	const lastLatin1, unicodePlane = 0xff, 0x1000000
	if r > lastLatin1 {
		r += unicodePlane
	}
	return xproto.Keysym(r)
}
