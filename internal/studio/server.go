package studio

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"net"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Options is how Studio is run.
type Options struct {
	// Port is the port on loopback; 0 takes any that is free.
	Port uint16
	// Page returns the files of the page. It is called once the game has opened.
	Page func(context.Context) (fs.FS, error)
	// ShowFolder opens a folder in the system's file manager.
	ShowFolder func(folder string) error
	// AllowCPython lets a game that has not opted in be played and built with real Python.
	AllowCPython bool
}

// Serve runs Studio for the game at a location until ctx is done. It calls ready
// with the address, which holds the token.
func Serve(ctx context.Context, location string, options Options, ready func(url string)) error {
	p, err := openProject(location, options)
	if err != nil {
		return err
	}
	defer p.root.Close()
	page, err := options.Page(ctx)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	p.watch(ctx)

	front, err := listen(ctx, options.Port)
	if err != nil {
		return err
	}
	side, err := listen(ctx, 0)
	if err != nil {
		return errors.Join(err, front.listener.Close())
	}
	p.theatre.address = side.origin() + "/" + side.token + "/"
	side.serve(ctx, &p.theatre)
	ended := front.serve(ctx, p.handler(page, front.token))
	ready(front.origin() + "/?token=" + front.token)
	err = <-ended
	p.mu.Lock() // An edit that has begun is finished.
	defer p.mu.Unlock()
	return err
}

// door is a port on loopback that admits only those who know its token.
type door struct {
	listener net.Listener
	token    string
}

func listen(ctx context.Context, port uint16) (*door, error) {
	var config net.ListenConfig
	listener, err := config.Listen(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
	return &door{listener, rand.Text()}, err
}

func (d *door) origin() string { return "http://" + d.listener.Addr().String() }

// serve answers until ctx is done, and then sends why it has stopped, if not for that.
func (d *door) serve(ctx context.Context, next http.Handler) <-chan error {
	server := &http.Server{
		Handler: d.guard(next), ReadHeaderTimeout: time.Minute,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	ended := make(chan error, 1)
	go func() {
		if err := server.Serve(d.listener); !errors.Is(err, http.ErrServerClosed) {
			ended <- err
		}
		close(ended)
	}()
	return ended
}

// guard turns away other sites and whoever lacks the token. The token is the first
// part of each path, and no cookie, which every other port would be sent too.
func (d *door) guard(next http.Handler) http.Handler {
	_, port, _ := net.SplitHostPort(d.listener.Addr().String())
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		token, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		prefix := "/" + token
		if r.URL.Path == "/" {
			token, prefix = r.URL.Query().Get("token"), ""
		}
		switch origin := r.Header.Get("Origin"); {
		case r.Host != "127.0.0.1:"+port && r.Host != "localhost:"+port:
			http.Error(w, "Studio answers only as localhost.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "Studio answers only its own page.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(token), []byte(d.token)) != 1:
			http.Error(w, "Open the whole of the address that `novella studio` printed.", http.StatusForbidden)
		default:
			http.StripPrefix(prefix, next).ServeHTTP(w, r)
		}
	})
}

// pagePolicy lets the page run its own bundle and nothing else. CodeMirror and
// React Flow write styles; the player is framed from a port of its own.
const pagePolicy = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; media-src 'self' blob:; " +
	"object-src 'none'; base-uri 'self'; form-action 'none'; frame-src http://127.0.0.1:*; frame-ancestors 'none'"

func (p *project) handler(page fs.FS, token string) http.Handler {
	mux := http.NewServeMux()
	for _, route := range routes() {
		pattern := "POST /api/"
		if route.request == nil {
			pattern = "GET /resource/"
		}
		mux.HandleFunc(pattern+route.name, func(w http.ResponseWriter, r *http.Request) { route.serve(p, w, r) })
	}
	mux.Handle("GET /events", &p.news)
	mux.HandleFunc("GET /file/{name...}", p.serveFile)
	mux.Handle("GET /bundle/", http.FileServerFS(page))
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		index, err := fs.ReadFile(page, "index.html")
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Security-Policy", pagePolicy)
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write(bytes.Replace(index, []byte("<head>"), fmt.Appendf(nil, `<head><base href="/%s/">`, token), 1))
	})
	return mux
}

// serveFile sends one of the game's files, by any name that a story could give it.
func (p *project) serveFile(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	file, err := locked(p, func(p *project) fs.FS { return p.workspace.Files() }).Open(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer file.Close()
	inert(w)
	contentType := mime.TypeByExtension(path.Ext(name))
	if kind, _, _ := strings.Cut(contentType, "/"); !slices.Contains([]string{"image", "audio", "video", "font"}, kind) {
		contentType = "application/octet-stream" // Which no page can load as a script.
	}
	w.Header().Set("Content-Type", contentType)
	http.ServeContent(w, r, name, time.Time{}, file.(io.ReadSeeker))
}

// inert keeps a response, such as an SVG with a script in it, from running in
// Studio's origin or loading anything, even when it is opened in a tab.
func inert(w http.ResponseWriter) {
	w.Header().Set("Content-Security-Policy", "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:")
	w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
}
