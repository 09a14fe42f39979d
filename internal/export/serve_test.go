package export

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestServeFollowsEdits(t *testing.T) {
	must(t, compileStandIns())
	game := filepath.Join(t.TempDir(), "tale")
	odd := files{"a.novella": story}.writeTo(t, filepath.Join(t.TempDir(), "-Cafe\u0301 [2] #1 100%d (it's)"))
	if os.Symlink(odd, game) != nil { // Windows allows only some users a link.
		must(t, os.Rename(odd, game))
	}
	game += string(filepath.Separator)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	ctx, stop := context.WithTimeout(t.Context(), 2*time.Minute)
	ended := make(chan error)
	go func() { ended <- Serve(ctx, listener, game, Options{Messages: io.Discard}, func() {}) }()
	defer func() {
		stop()
		must(t, <-ended)
	}()

	get := func(host, path string) *http.Response {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+listener.Addr().String()+path, nil)
		must(t, err)
		request.Host = host
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		t.Cleanup(func() { response.Body.Close() })
		return response
	}
	wantTitle := func(title string) {
		t.Helper()
		page, err := io.ReadAll(get("localhost:1", "/").Body)
		must(t, err)
		wantIn(t, string(page), "<title>"+title+"</title>")
	}
	next := func(events *bufio.Scanner) (event string) {
		for events.Scan() && events.Text() != "" {
			event += strings.TrimPrefix(events.Text(), "data: ") + "\n"
		}
		return event
	}

	wantTitle("tale")
	if status := get("elsewhere.test", "/").StatusCode; status != http.StatusForbidden {
		t.Errorf("a request for another host got %d", status)
	}
	events := bufio.NewScanner(get("127.0.0.1", "/events").Body)
	files{"a.novella": story + "    jump nowhere\n"}.writeTo(t, game)
	wantIn(t, next(events), "a.novella:3", "jump nowhere")
	wantIn(t, next(bufio.NewScanner(get("localhost", "/events").Body)), "a.novella:3")
	wantTitle("tale")

	files{"a.novella": "define config.title = \"Mended\"\n" + story}.writeTo(t, game)
	if event := next(events); event != "reload\n" {
		t.Errorf("the event is %q", event)
	}
	wantTitle("Mended")
}
