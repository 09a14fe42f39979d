// Package ffmpeg runs the ffmpeg program, if there is one on the PATH, to
// decode what the engine cannot.
//
// ffmpeg gets the file's bytes on its standard input and may open nothing
// else. So it never sees a name that it could take for an option or a URL, and
// a playlist posing as a movie reaches neither files nor the network.
package ffmpeg

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/novella-vn/novella/internal/console"
)

// Needed is the error for a file that only ffmpeg can decode.
type Needed struct {
	// Format names the codec or the container.
	Format string
}

func (e *Needed) Error() string {
	return fmt.Sprintf("%s needs ffmpeg, which is not on the PATH", e.Format)
}

// Available reports whether ffmpeg is on the PATH.
func Available() bool {
	_, err := exec.LookPath("ffmpeg")
	return err == nil
}

// maxAllocation keeps ffmpeg from believing a file that claims an absurd picture.
const maxAllocation = 256 << 20

// Process is a running ffmpeg, read for its output.
type Process struct {
	command *exec.Cmd
	output  io.Reader
	log     logBuffer
	wait    func() error
}

// Start decodes input, from a time on, into what the output options ask for.
func Start(input io.Reader, from time.Duration, output ...string) (*Process, error) {
	return start(context.Background(), input, from, append(slices.Clone(output), "pipe:1"))
}

// Convert writes input to a file, in the form that the output options ask for.
func Convert(ctx context.Context, input io.Reader, file string, output ...string) error {
	p, err := start(ctx, input, 0, append(slices.Clone(output), "-y", "file:"+file))
	if err == nil {
		_, err = io.Copy(io.Discard, p)
	}
	return err
}

func start(ctx context.Context, input io.Reader, from time.Duration, output []string) (*Process, error) {
	options := []string{
		"-hide_banner", "-nostdin", "-nostats", "-loglevel", "level+info",
		// The cache lets ffmpeg seek in a pipe, as it must for an MP4 with its index at the end.
		"-protocol_whitelist", "cache,pipe", "-read_ahead_limit", "-1",
		"-max_alloc", strconv.Itoa(maxAllocation),
	}
	if from > 0 {
		options = append(options, "-ss", strconv.FormatFloat(from.Seconds(), 'f', 6, 64))
	}
	options = slices.Concat(options, []string{"-i", "cache:pipe:0"}, output)
	p := &Process{command: exec.CommandContext(ctx, "ffmpeg", options...)}
	p.command.Stdin, p.command.Stderr = input, &p.log
	p.wait = sync.OnceValue(p.command.Wait)
	console.Hide(p.command)
	var err error
	if p.output, err = p.command.StdoutPipe(); err != nil {
		return nil, err
	}
	return p, p.command.Start()
}

// Read reads the output. At its end, the error is ffmpeg's own if it failed.
func (p *Process) Read(data []byte) (int, error) {
	n, err := p.output.Read(data)
	if err == nil {
		return n, nil
	}
	if failure := p.wait(); failure != nil {
		return n, p.explain(failure)
	}
	return n, io.EOF
}

// Close ends the process and waits until it no longer reads its input.
func (p *Process) Close() {
	_ = p.command.Process.Kill() // It may have ended already.
	_ = p.wait()
}

// ErrNoStream is the error when the file has nothing of the kind asked for.
var ErrNoStream = errors.New("ffmpeg finds no such track")

func (p *Process) explain(failure error) error {
	log := string(p.log)
	if strings.Contains(log, "matches no streams") {
		return ErrNoStream
	}
	for line := range strings.Lines(log) {
		for _, level := range []string{"[error] ", "[fatal] "} {
			if _, message, ok := strings.Cut(line, level); ok {
				return fmt.Errorf("ffmpeg: %s", strings.TrimPrefix(strings.TrimSpace(message), "cache:pipe:0: "))
			}
		}
	}
	return fmt.Errorf("ffmpeg: %w", failure)
}

// Duration returns the input's length as ffmpeg reported it, or zero. It may
// be called once the process is closed.
func (p *Process) Duration() time.Duration {
	_, rest, _ := bytes.Cut(p.log, []byte("  Duration: "))
	var hours, minutes, seconds, hundredths uint16
	if _, err := fmt.Sscanf(string(rest), "%d:%d:%d.%d,", &hours, &minutes, &seconds, &hundredths); err != nil {
		return 0
	}
	return time.Duration(hours)*time.Hour + time.Duration(minutes)*time.Minute +
		time.Duration(seconds)*time.Second + time.Duration(hundredths)*10*time.Millisecond
}

// logBuffer keeps the start of the log: a damaged file can fill it without end.
type logBuffer []byte

const maxLog = 64 << 10

func (b *logBuffer) Write(data []byte) (int, error) {
	*b = append(*b, data[:min(len(data), maxLog-len(*b))]...)
	return len(data), nil
}
