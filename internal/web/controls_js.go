package web

import (
	"encoding/json"
	"strings"
	"syscall/js"

	"github.com/novella-vn/novella/internal/browser"
	"github.com/novella-vn/novella/internal/input"
	"github.com/novella-vn/novella/internal/save"
)

// controls returns what the page may do with the game: main.js calls it Game.
func (s *session) controls() map[string]any {
	return map[string]any{
		"id": save.FolderName(s.game.Config.ID), "title": s.game.Config.Title,
		"shape": s.size.W / s.size.H, "largestImport": save.MaxImport,
		"keep": js.FuncOf(func(js.Value, []js.Value) any { return browser.Promise(s.keep) }),
		"advance": s.method(func([]js.Value) (any, error) {
			s.player.FinishTyping() // A screen reader has been given the whole line already.
			s.tap(input.Space, -1, -1)
			return nil, nil
		}),
		"press": s.method(func(args []js.Value) (any, error) {
			if i := args[0].Int(); i < len(s.mirror.regions) {
				x, y := s.mirror.regions[i].Box.Center()
				s.tap(input.MouseLeft, x, y)
			}
			return nil, nil
		}),
		"fullscreenIs": s.method(func(args []js.Value) (any, error) {
			s.player.SetFullscreen(args[0].Bool())
			return nil, nil
		}),
		"inspect": s.method(func([]js.Value) (any, error) {
			data, err := json.Marshal(s.player.Inspect())
			return string(data), err
		}),
		"assign": s.method(func(args []js.Value) (any, error) { return nil, s.player.Assign(args[0].String()) }),
		"exportSaves": s.method(func([]js.Value) (any, error) {
			data, err := s.player.ExportSaves()
			return browser.Array(data), err
		}),
		"importSaves": s.method(func(args []js.Value) (any, error) {
			files := map[string][]byte{}
			for i := range args[0].Length() {
				file := args[0].Index(i)
				files[file.Get("name").String()] = browser.Bytes(file.Get("data"))
			}
			report, err := s.player.ImportSaves(files)
			return strings.Join(report, "\n"), err
		}),
	}
}

// method returns a function that works between steps, and gives a promise.
func (s *session) method(work func(args []js.Value) (any, error)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		return browser.Promise(func() (any, error) {
			s.mu.Lock()
			defer s.mu.Unlock()
			return work(args)
		})
	})
}

// keep does not wait for a stalled step, as a lost connection is just when a player
// reloads. There is one thread, and a save is made of checkpoints, which never change.
func (s *session) keep() (any, error) {
	if !s.stalled.Load() {
		s.mu.Lock()
		defer s.mu.Unlock()
	}
	inPlay, err := s.player.Keep()
	if err != nil {
		s.warn(err.Error())
	}
	return inPlay, nil
}

// tap moves the pointer, and presses a key or a button there.
func (s *session) tap(key input.Key, x, y float64) {
	s.events = append(s.events, input.Event{Kind: input.Move, X: x, Y: y},
		input.Event{Kind: input.Press, Key: key, X: x, Y: y}, input.Event{Kind: input.Release, Key: key, X: x, Y: y})
}
