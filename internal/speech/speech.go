// Package speech reads text aloud through the platform's own program: say on
// macOS, SAPI on Windows, and espeak-ng elsewhere.
package speech

import (
	"context"
	"errors"
	"os/exec"
	"runtime"
	"strings"

	"github.com/novella-vn/novella/internal/console"
)

const sapi = `[Console]::InputEncoding = [Text.Encoding]::UTF8; Add-Type -AssemblyName System.Speech;` +
	` (New-Object System.Speech.Synthesis.SpeechSynthesizer).Speak([Console]::In.ReadToEnd())`

// programs returns the commands that can speak on a platform, best first. Each
// reads standard input, so that no text is ever part of a command line.
func programs(platform string) [][]string {
	switch platform {
	case "darwin":
		return [][]string{{"say"}}
	case "windows":
		return [][]string{{"powershell", "-NoProfile", "-NonInteractive", "-Command", sapi}}
	default:
		return [][]string{{"espeak-ng", "--stdin"}, {"espeak", "--stdin"}}
	}
}

// Voice speaks one text at a time. The zero Voice is ready, for one goroutine.
type Voice struct {
	stop context.CancelFunc
	done chan struct{}
}

// Say speaks text in place of whatever is being spoken. With none it only stops.
func (v *Voice) Say(text string) error {
	if v.stop != nil {
		v.stop()
	}
	if text == "" {
		return nil
	}
	candidates := programs(runtime.GOOS)
	for _, program := range candidates {
		if path, err := exec.LookPath(program[0]); err == nil {
			return v.start(path, program[1:], text)
		}
	}
	return errors.New(candidates[0][0] + " is not installed")
}

func (v *Voice) start(path string, args []string, text string) error {
	ctx, stop := context.WithCancel(context.Background())
	cmd := exec.CommandContext(ctx, path, args...)
	// Double brackets are commands to both say and espeak.
	cmd.Stdin = strings.NewReader(strings.ReplaceAll(text, "[", "[ "))
	console.Hide(cmd)
	if err := cmd.Start(); err != nil {
		stop()
		return err
	}
	done := make(chan struct{})
	v.stop, v.done = stop, done
	go func() {
		_ = cmd.Wait() // Being interrupted is how most speech ends.
		close(done)
	}()
	return nil
}

// Busy reports whether a text is still being spoken.
func (v *Voice) Busy() bool {
	select {
	case <-v.done:
		return false
	default:
		return v.done != nil
	}
}

// Close stops speaking, and waits for the program to end.
func (v *Voice) Close() {
	if v.stop != nil {
		v.stop()
		<-v.done
	}
}
