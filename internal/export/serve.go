package export

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/game"
)

// Serve exports a game for the web and serves it until ctx is done. When a file
// changes it exports again, and tells the open pages to reload or what is wrong.
// It calls ready once the first export is made.
func Serve(ctx context.Context, listener net.Listener, location string, options Options, ready func()) error {
	defer listener.Close()
	dir, err := os.MkdirTemp("", "novella-serve-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	changed, watched := make(chan struct{}, 1), location
	if folder, ok := game.Folder(location); ok && !isProgram(location) {
		watched = folder
	}
	assets.Watch(ctx, watched, "", func() {
		select {
		case changed <- struct{}{}:
		default: // An export is due already.
		}
	})
	options.Targets, options.Out, options.Live = []Target{Web}, dir, true
	if err := Build(ctx, location, options); err != nil {
		return err
	}

	pages := new(News)
	mux := http.NewServeMux()
	mux.Handle("GET /events", pages)
	mux.Handle("GET /", http.FileServer(http.Dir(filepath.Join(dir, string(Web)))))
	server := &http.Server{Handler: localOnly(mux), ReadHeaderTimeout: time.Minute}
	defer server.Close()
	ended := make(chan error, 1)
	go func() { ended <- server.Serve(listener) }()
	ready()

	for {
		select {
		case <-ctx.Done():
			return nil
		case err := <-ended:
			return err
		case <-changed:
		}
		message := reload
		if err := Build(ctx, location, options); err != nil {
			message = err.Error()
			if faults, ok := errors.AsType[diag.List](err); ok {
				message = strings.TrimSpace(faults.Report())
			}
			message = diag.Printable(message)
			fmt.Fprintln(options.Messages, message)
		}
		pages.Publish(message, message != reload) // A page that has just been loaded needs only an error.
	}
}

// localOnly turns away a page of another site whose name has been pointed at
// loopback, and keeps the browser from showing an old export.
func localOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, _, err := net.SplitHostPort(r.Host)
		if err != nil {
			host = r.Host
		}
		if host != "localhost" && !net.ParseIP(host).IsLoopback() {
			http.Error(w, "This server answers only as localhost.", http.StatusForbidden)
			return
		}
		// Not no-cache: two exports within a second have the same modification time.
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// reload is the message that reloads a page. It shows any other as an error.
const reload = "reload"
