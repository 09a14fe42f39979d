//go:build !js

package web_test

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/export/runtimes"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/web/site"
)

const (
	subPath = "/games/my novel/"
	// patience is long, for software WebGL on a busy machine. Only a failure waits so long.
	patience = 2 * time.Minute
	// The window is small, since every pixel is drawn by the processor.
	windowWidth, windowHeight = 640, 360
)

var player = sync.OnceValues(func() (runtimes.Runtime, error) {
	return runtimes.Finder{}.Player(context.Background(), runtimes.Web)
})

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// export returns the site of the game in some files.
func export(t *testing.T, files fs.FS, changes ...func(*site.Game)) fs.FS {
	t.Helper()
	need.Time(t)
	need.Program(t, "chromium")
	dir := t.TempDir()
	must(t, os.CopyFS(dir, files))
	g, faults := game.Inspect(dir)
	if faults.HasErrors() {
		t.Fatal(faults.Report())
	}
	built, err := player()
	must(t, err)
	source := site.Game{Config: g.Config, Files: files, Icon: image.NewGray(image.Rect(0, 0, 8, 8)), Runtime: built.Program, Glue: built.Glue}
	if g.UsesCPython() {
		pyodide, err := runtimes.Finder{}.Pyodide(t.Context())
		if err != nil && os.Getenv("NOVELLA_NO_SKIP") == "" {
			t.Skip(err) // It takes npm and its registry, once.
		}
		must(t, err)
		source.Pyodide = os.DirFS(pyodide)
	}
	for _, change := range changes {
		change(&source)
	}
	exported, err := site.Files(source)
	must(t, err)
	return exported
}

// story returns a script and some files of the repository, by their names in the game.
func story(t *testing.T, script string, borrowed map[string]string) fs.FS {
	t.Helper()
	files := map[string][]byte{"script.novella": []byte("define config.text_speed = 0\ndefine config.menu_transition = None\n" + script)}
	for name, path := range borrowed {
		data, err := os.ReadFile(filepath.Join(need.Root(), path))
		must(t, err)
		files[name] = data
	}
	return assets.Memory(files)
}

// host is a static host with no special headers, which neither compresses nor lets anything be cached.
type host struct {
	*httptest.Server

	mu      sync.Mutex
	site    fs.FS // Nil while the network is down.
	sent    int
	fetched []string
	events  chan string
	stalled context.Context // The page is not sent until this is done.
}

func serve(t *testing.T, files fs.FS) *host {
	h := &host{site: files, events: make(chan string)}
	h.Server = httptest.NewServer(h)
	t.Cleanup(h.Close)
	return h
}

func (h *host) put(files fs.FS) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.site = files
}

func (h *host) stallPage(t *testing.T) (release func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.stalled, release = context.WithCancel(t.Context())
	return release
}

// log returns the bytes of all the files asked for, and their names.
func (h *host) log() (int, string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.sent, strings.Join(h.fetched, " ")
}

func (h *host) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name, inside := strings.CutPrefix(r.URL.Path, subPath)
	h.mu.Lock()
	files, stalled := h.site, h.stalled
	if files != nil && inside {
		data, _ := fs.ReadFile(files, name)
		h.sent, h.fetched = h.sent+len(data), append(h.fetched, name)
	}
	h.mu.Unlock()
	if stalled != nil && r.URL.Path == subPath {
		<-stalled.Done()
	}
	switch {
	case files == nil:
		panic(http.ErrAbortHandler)
	case r.URL.Path == "/frame":
		_, _ = fmt.Fprintf(w, `<!doctype html><body style="margin:0"><iframe src="%s" style="display:block;border:0;width:100vw;height:100vh">`, subPath)
	case name == "events":
		h.stream(w, r)
	default:
		http.StripPrefix(strings.TrimSuffix(subPath, "/"), http.FileServerFS(files)).ServeHTTP(w, r)
	}
}

func (h *host) stream(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for http.NewResponseController(w).Flush() == nil {
		select {
		case event := <-h.events:
			_, _ = fmt.Fprintf(w, "data: %s\n\n", event)
		case <-r.Context().Done():
			return
		}
	}
}

// tab is a player's browser. It reads the page as a screen reader does, and acts with real input.
type tab struct {
	t   *testing.T
	ctx context.Context
}

// visit opens an address in a browser with a new profile. An exception or a warning in the page fails the test.
func visit(t *testing.T, address string) *tab {
	t.Helper()
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(need.Program(t, "chromium")), chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("autoplay-policy", "document-user-activation-required"))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			t.Errorf("exception: %v", e.ExceptionDetails)
		case *runtime.EventConsoleAPICalled:
			t.Errorf("the console has: %s", e.Args[0].Value)
		}
	}))
	t.Cleanup(cancel)
	b := &tab{t, ctx}
	b.do(chromedp.EmulateViewport(windowWidth, windowHeight), chromedp.Navigate(address))
	return b
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	must(b.t, chromedp.Do(b.ctx, actions...))
}

// prelude gives scripts the game's window and document, whether or not it is in a frame.
const prelude = `const win = frames[0] ?? window, doc = win.document, text = (id) => doc.getElementById(id).textContent,
	button = (label) => [...doc.querySelectorAll("button")].find((b) => b.textContent.includes(label) && b.checkVisibility());`

func tryEval[T any](b *tab, expression string, args ...any) (T, error) {
	quoted, _ := json.Marshal(args)
	script := fmt.Sprintf("(async (args) => { %s return %s })(%s)", prelude, expression, quoted)
	return chromedp.Run(b.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

func eval[T any](b *tab, expression string, args ...any) T {
	b.t.Helper()
	result, err := tryEval[T](b, expression, args...)
	must(b.t, err)
	return result
}

// until waits for an expression to be true, through any reload.
func (b *tab) until(expression string, args ...any) {
	b.t.Helper()
	await[bool](b, "Boolean("+expression+")", args...)
}

// await returns the first value of an expression that is not zero. To wait and then read would be two looks at the page.
func await[T comparable](b *tab, expression string, args ...any) T {
	b.t.Helper()
	var zero T
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		result, err := tryEval[T](b, expression, args...)
		if err == nil && result != zero {
			return result
		}
		if time.Now().After(deadline) {
			b.snap("failure")
			b.t.Fatalf("gave up on %s %v (%v). The page says:\n%s", expression, args, err, eval[string](b, "doc.body.innerText"))
		}
	}
}

func (b *tab) reads(line string) {
	b.t.Helper()
	b.until(`text("line").includes(args[0])`, line)
}

// find waits for a button, of the mirror or of the page, and returns its middle.
func (b *tab) find(label string) (x, y float64) {
	b.t.Helper()
	middle := await[[2]float64](b, "((r) => [r.x + r.width / 2, r.y + r.height / 2])(button(args[0]).getBoundingClientRect())", label)
	return middle[0], middle[1]
}

func (b *tab) click(label string) {
	b.t.Helper()
	b.do(chromedp.MouseClickXY(b.find(label)))
}

// activate presses a button as a screen reader does.
func (b *tab) activate(label string) {
	b.t.Helper()
	b.until("button(args[0]) && !button(args[0]).click()", label)
}

// readOn advances, line by line, to one that holds some text.
func (b *tab) readOn(goal string) {
	b.t.Helper()
	for {
		line := await[string](b, `text("line")`)
		if strings.Contains(line, goal) {
			return
		}
		b.activate("Next line")
		b.until(`text("line") !== args[0]`, line)
	}
}

func (b *tab) reload() {
	b.t.Helper()
	b.do(chromedp.Reload())
}

// snap returns a screenshot, and keeps it if NOVELLA_SHOTS names a folder.
func (b *tab) snap(name string) []byte {
	b.t.Helper()
	data, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	must(b.t, err)
	if dir := os.Getenv("NOVELLA_SHOTS"); dir != "" {
		must(b.t, os.WriteFile(filepath.Join(dir, b.t.Name()+"-"+name+".png"), data, 0o600))
	}
	return data
}
