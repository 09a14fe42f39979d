package console

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

const (
	hangUp = syscall.Signal(1) // SIGHUP, which has no name in a browser.
	// echoTime is how long a signal may come again from a shell or a wrapper that passes it on.
	echoTime = time.Second
)

// UntilStopped returns a context that ends on Ctrl+C, on a request to end, and when the
// terminal closes, so that a program can clear up. Asking again then ends it at once.
func UntilStopped(parent context.Context) (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(hangUp) { // As it is under nohup.
		signals = append(signals, hangUp)
	}
	ctx, stop := signal.NotifyContext(parent, signals...)
	context.AfterFunc(ctx, func() { time.AfterFunc(echoTime, stop) })
	return ctx, stop
}
