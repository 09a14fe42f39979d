package web

import (
	"errors"
	"math"
	"syscall/js"
	"time"

	"github.com/novella-vn/novella/internal/browser"
	"github.com/novella-vn/novella/internal/python"
)

// pyodide is the [python.Transport] of python.js. It runs on the page's thread,
// since a worker cannot be waited for without headers that few hosts send.
type pyodide struct {
	call     js.Value
	deadline time.Time // Zero for none.
}

func startPython(string) (python.Transport, error) {
	call, err := browser.Await(page.Call("startPython", python.Worker()))
	if err != nil {
		return nil, err
	}
	return &pyodide{call: call}, nil
}

func (p *pyodide) Call(request []byte, answer func(question []byte) []byte) (reply []byte, err error) {
	if !p.call.Truthy() {
		return nil, errors.New("it has been stopped")
	}
	defer browser.Catch(&err)
	ask := js.FuncOf(func(_ js.Value, args []js.Value) any { return string(answer([]byte(args[0].String()))) })
	defer ask.Release()
	deadline := math.Inf(1)
	if !p.deadline.IsZero() {
		deadline = float64(p.deadline.UnixMilli() + 1)
	}
	return []byte(p.call.Invoke(string(request), ask, deadline).String()), nil
}

// SetDeadline implements [python.Deadliner].
func (p *pyodide) SetDeadline(after time.Duration) {
	if p.deadline = (time.Time{}); after > 0 {
		p.deadline = time.Now().Add(after)
	}
}

func (p *pyodide) Close() { p.call = js.Undefined() }
