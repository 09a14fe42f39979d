package mixer

import (
	"io"
	"sync"
	"syscall/js"
	"time"

	"github.com/novella-vn/novella/internal/browser"
	"github.com/novella-vn/novella/internal/media/audio"
)

// A page has one thread, which a slow frame holds up. So sound is queued
// deviceBuffer ahead, in pieces of playerBuffer, and the browser plays it alone.
const (
	deviceBuffer = 160 * time.Millisecond
	playerBuffer = 40 * time.Millisecond
)

// webAudio is an AudioContext.
type webAudio struct{ context js.Value }

// openDevice waits until the browser allows sound, which is usually at the first gesture.
var openDevice = sync.OnceValues(func() (_ device, err error) {
	defer browser.Catch(&err)
	context := js.Global().Get("AudioContext").New(map[string]any{"sampleRate": Rate})
	// It stays for good: a phone also suspends sound for a call.
	resume := js.FuncOf(func(js.Value, []js.Value) any {
		if context.Get("state").String() != "running" {
			context.Call("resume")
		}
		return nil
	})
	for _, gesture := range []string{"pointerup", "touchend", "keyup", "click"} {
		js.Global().Call("addEventListener", gesture, resume, true)
	}
	_, err = browser.Await(context.Call("resume"))
	return webAudio{context}, err
})

func (webAudio) Err() error { return nil }

func (d webAudio) play(r io.Reader) (stop func()) {
	// The end of each piece calls for the next, since a hidden page's timers are slowed.
	ended, stopped := make(chan struct{}, 1), make(chan struct{})
	onEnded := js.FuncOf(func(js.Value, []js.Value) any {
		select {
		case ended <- struct{}{}:
		default:
		}
		return nil
	})
	go func() {
		mixed := make([]byte, audio.Frames(playerBuffer, Rate)*deviceFrame)
		for next := int64(0); ; {
			now := int64(d.context.Get("currentTime").Float() * Rate)
			if next < now {
				next = now + audio.Frames(playerBuffer/2, Rate)
			}
			for ; next <= now+audio.Frames(deviceBuffer, Rate); next += int64(len(mixed) / deviceFrame) {
				_, _ = io.ReadFull(r, mixed) // The mix has no end.
				d.queue(mixed, next, onEnded)
			}
			select {
			case <-ended:
			case <-stopped:
				return
			}
		}
	}()
	return func() { close(stopped) }
}

// queue has interleaved samples played from a frame of the context's clock.
func (d webAudio) queue(mixed []byte, at int64, onEnded js.Func) {
	const sample = deviceFrame / 2
	buffer := d.context.Call("createBuffer", 2, len(mixed)/deviceFrame, Rate)
	side := make([]byte, len(mixed)/2)
	for channel := range 2 {
		for i := 0; i < len(side); i += sample {
			*(*[sample]byte)(side[i:]) = [sample]byte(mixed[2*i+channel*sample:])
		}
		buffer.Call("copyToChannel", js.Global().Get("Float32Array").New(browser.Array(side).Get("buffer")), channel)
	}
	source := d.context.Call("createBufferSource")
	source.Set("buffer", buffer)
	source.Set("onended", onEnded)
	source.Call("connect", d.context.Get("destination"))
	source.Call("start", float64(at)/Rate)
}
