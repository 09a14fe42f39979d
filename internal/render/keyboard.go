package render

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/novella-vn/novella/internal/input"
)

type keyboard struct {
	held              [ebiten.KeyMax + 1]input.Key // The name that each key went down with.
	pressed, released []ebiten.Key
	repeater          repeater
}

func (k *keyboard) poll(t *tick, typist *typist) {
	k.pressed = inpututil.AppendJustPressedKeys(k.pressed[:0])
	k.released = inpututil.AppendJustReleasedKeys(k.released[:0])
	for _, key := range k.released {
		k.release(t, key)
	}
	if typist.busy {
		k.pressed, k.repeater.key = k.pressed[:0], "" // They were meant for the input method.
	}
	// Text is typed after the keys that make room for it, and before those that finish it.
	for _, key := range k.pressed {
		if key == ebiten.KeyControlLeft || key == ebiten.KeyControlRight {
			k.press(t, key)
		}
	}
	for _, key := range k.pressed {
		if pastes(key, ebiten.KeyName(key), t.common, ebiten.IsKeyPressed(ebiten.KeyMeta)) {
			typist.paste(clipboardText)
		}
		if !finishes(key) {
			k.press(t, key)
		}
	}
	typist.flush(t)
	for _, key := range k.pressed {
		k.press(t, key)
	}
	for _, key := range k.released {
		// A modifier counts as pressed for the whole of the tick that releases it.
		if inpututil.KeyPressDuration(key) == 0 || k.held[key] == input.Control {
			k.release(t, key)
		}
	}
	k.repeater.poll(t)
}

// pastes is true of Ctrl+V, Command+V and Shift+Insert. Ctrl with Alt is AltGr.
func pastes(key ebiten.Key, label string, held input.Event, command bool) bool {
	return key == ebiten.KeyInsert && held.Shift || keyName(key, label, false) == "v" && (command || held.Ctrl && !held.Alt)
}

func finishes(key ebiten.Key) bool {
	return key == ebiten.KeyEnter || key == ebiten.KeyNumpadEnter || key == ebiten.KeyEscape || key == ebiten.KeyTab
}

func (k *keyboard) press(t *tick, key ebiten.Key) {
	if k.held[key] != "" {
		return
	}
	name := keyName(key, ebiten.KeyName(key), ebiten.IsNumLockOn())
	if name == "" {
		return
	}
	k.held[key] = name
	t.press(name)
	if name != input.Control {
		k.repeater.start(t, name)
	}
}

func (k *keyboard) release(t *tick, key ebiten.Key) {
	if name := k.held[key]; name != "" {
		k.held[key] = ""
		k.repeater.stop(name)
		t.release(name)
	}
}

// keyName returns the name of a key that bears some label in the player's layout,
// or nothing if the game has no name for it.
func keyName(key ebiten.Key, label string, numLock bool) input.Key {
	label = strings.ToLower(label)
	switch {
	case key >= ebiten.KeyDigit0 && key <= ebiten.KeyDigit9: // Some layouts need Shift for digits.
		return input.Key(strconv.Itoa(int(key - ebiten.KeyDigit0)))
	case key >= ebiten.KeyNumpad0 && key <= ebiten.KeyNumpad9:
		if numLock {
			return input.Key(strconv.Itoa(int(key - ebiten.KeyNumpad0)))
		}
		return [10]input.Key{
			1: input.End, 2: input.Down, 3: input.PageDown, 4: input.Left, 6: input.Right, 7: input.Home, 8: input.Up, 9: input.PageUp,
		}[key-ebiten.KeyNumpad0]
	case key >= ebiten.KeyF1 && key <= ebiten.KeyF12:
		return input.Key("f" + strconv.Itoa(int(key-ebiten.KeyF1)+1))
	case specialKey(key) != "":
		return specialKey(key)
	case len(label) != 1 && key >= ebiten.KeyA && key <= ebiten.KeyZ:
		// In an alphabet other than Latin, shortcuts go by the key's place.
		return input.Key(rune('a' + key - ebiten.KeyA))
	case utf8.RuneCountInString(label) == 1:
		return input.Key(label)
	}
	return ""
}

func specialKey(key ebiten.Key) input.Key {
	switch key {
	case ebiten.KeyEnter, ebiten.KeyNumpadEnter:
		return input.Enter
	case ebiten.KeyControlLeft, ebiten.KeyControlRight:
		return input.Control
	case ebiten.KeySpace:
		return input.Space
	case ebiten.KeyEscape:
		return input.Escape
	case ebiten.KeyTab:
		return input.Tab
	case ebiten.KeyBackspace:
		return input.Backspace
	case ebiten.KeyDelete:
		return input.Delete
	case ebiten.KeyArrowUp:
		return input.Up
	case ebiten.KeyArrowDown:
		return input.Down
	case ebiten.KeyArrowLeft:
		return input.Left
	case ebiten.KeyArrowRight:
		return input.Right
	case ebiten.KeyHome:
		return input.Home
	case ebiten.KeyEnd:
		return input.End
	case ebiten.KeyPageUp:
		return input.PageUp
	case ebiten.KeyPageDown:
		return input.PageDown
	}
	return ""
}
