//go:build !js

package mixer

import (
	"io"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/novella-vn/novella/internal/media/audio"
)

// deviceBuffer is how much the driver holds, and playerBuffer the least that is mixed ahead of it.
const (
	deviceBuffer = 40 * time.Millisecond
	playerBuffer = 40 * time.Millisecond
)

// openDevice waits for the device. A process can open it only once.
var openDevice = sync.OnceValues(func() (device, error) {
	quietDriver()
	c, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: Rate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: deviceBuffer,
	})
	if err != nil {
		return nil, err
	}
	<-ready
	return otoDevice{c}, c.Err()
})

type otoDevice struct{ *oto.Context }

func (d otoDevice) play(r io.Reader) (stop func()) {
	player := d.NewPlayer(r)
	player.SetBufferSize(int(audio.Frames(playerBuffer, Rate)) * deviceFrame)
	player.Play()
	return player.PauseAndStopReading
}
