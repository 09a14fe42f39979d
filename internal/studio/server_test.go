package studio

import (
	"bufio"
	"context"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/novella-vn/novella/internal/need"
)

const twoScenes = "label start:\n    \"One.\"\n    jump ending\n\nlabel ending:\n    \"Two.\"\n    return\n"

// served runs Studio on a folder, and returns the address that it prints.
func served(t *testing.T, dir string) *url.URL {
	t.Helper()
	page := fstest.MapFS{"index.html": {Data: []byte("<head></head>")}, "bundle/page.js": {Data: []byte("// page")}}
	addresses, ended := make(chan string, 1), make(chan error, 1)
	go func() {
		defer close(addresses)
		ended <- Serve(t.Context(), dir, Options{Page: func(context.Context) (fs.FS, error) { return page, nil }}, func(url string) { addresses <- url })
	}()
	t.Cleanup(func() {
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	address, err := url.Parse(<-addresses)
	if err != nil {
		t.Fatal(err)
	}
	return address
}

// fetch asks for a path, in which TOKEN stands for the token. With a body it posts.
func fetch(t *testing.T, address *url.URL, path, body string, headers ...string) *http.Response {
	t.Helper()
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	path = strings.ReplaceAll(path, "TOKEN", address.Query().Get("token"))
	r, err := http.NewRequestWithContext(t.Context(), method, "http://"+address.Host+path, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	if len(headers) > 0 && headers[0] == "Host" {
		r.Host = headers[1]
	} else if len(headers) > 0 {
		r.Header.Set(headers[0], headers[1])
	}
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = response.Body.Close() })
	return response
}

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	dir := need.Folder(t, map[string]string{"script.novella": twoScenes})
	address := served(t, dir)
	if address.Hostname() != "127.0.0.1" || len(address.Query().Get("token")) < 26 {
		t.Fatalf("the address is %s", address)
	}
	port := ":" + address.Port()
	for path, body := range map[string]string{
		"/?token=TOKEN": "", "/TOKEN/bundle/page.js": "", "/TOKEN/events": "", "/TOKEN/file/script.novella": "",
		"/TOKEN/api/script.write": `{"file": "script.novella", "text": "# Written."}`,
	} {
		refused := map[string]*http.Response{
			"no token":      fetch(t, address, strings.NewReplacer("/TOKEN", "", "TOKEN", "").Replace(path), body),
			"a wrong token": fetch(t, address, strings.Replace(path, "TOKEN", "TOKEN0", 1), body),
			"another host":  fetch(t, address, path, body, "Host", "studio.example"+port),
			"another site":  fetch(t, address, path, body, "Origin", "http://studio.example"+port),
			"another port":  fetch(t, address, path, body, "Origin", "http://127.0.0.1"),
			"a sandbox":     fetch(t, address, path, body, "Origin", "null"),
		}
		for why, response := range refused {
			if response.StatusCode != http.StatusForbidden {
				t.Errorf("%s with %s: %s", path, why, response.Status)
			}
		}
		if data, _ := os.ReadFile(filepath.Join(dir, "script.novella")); body != "" && string(data) != twoScenes {
			t.Errorf("a refused request wrote %q", data)
		}
		for _, headers := range [][]string{nil, {"Host", "localhost" + port}, {"Origin", "http://" + address.Host}} {
			if response := fetch(t, address, path, body, headers...); response.StatusCode != http.StatusOK {
				t.Errorf("%s with %q: %s", path, headers, response.Status)
			}
		}
	}
	if policy := fetch(t, address, "/?token=TOKEN", "").Header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'self';") {
		t.Errorf("the page's policy is %q", policy)
	}
}

func TestGameFilesCannotRun(t *testing.T) {
	address := served(t, need.Folder(t, map[string]string{
		"script.novella": twoScenes, "a.svg": "<svg><script>alert(1)</script></svg>", "a.html": "<script>alert(1)</script>", "a.js": "alert(1)",
	}))
	for name, want := range map[string]string{"a.svg": "image/svg+xml", "a.html": "application/octet-stream", "a.js": "application/octet-stream"} {
		h := fetch(t, address, "/TOKEN/file/"+name, "").Header
		if !strings.HasPrefix(h.Get("Content-Security-Policy"), "sandbox;") || h.Get("X-Content-Type-Options") != "nosniff" || h.Get("Content-Type") != want {
			t.Errorf("%s comes with %v", name, h)
		}
	}
}

func TestNothingOutsideIsReached(t *testing.T) {
	top := need.Folder(t, map[string]string{
		"story/script.novella": twoScenes, "story/.git/config": "private", "outside/private.novella": "label private:\n    return\n",
	})
	dir, outside := filepath.Join(top, "story"), filepath.Join(top, "outside")
	private := filepath.Join(outside, "private.novella")
	for link, target := range map[string]string{
		"file.novella": private, "relative.novella": "../outside/private.novella", "folder": outside, "dist": outside,
		"dangling.novella": filepath.Join(outside, "new.novella"), sideFile: private,
	} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skip("links cannot be made:", err)
		}
	}
	address, p := served(t, dir), projectAt(t, dir)
	if names := p.workspace.ScriptNames(); len(names) != 1 {
		t.Errorf("the scripts are %q", names)
	}
	for _, name := range []string{
		"file.novella", "relative.novella", "folder/private.novella", "folder/new.novella", "dangling.novella", "../outside/private.novella",
		`..\outside\private.novella`, private, ".git/config.txt",
	} {
		response := fetch(t, address, "/TOKEN/file/"+url.PathEscape(name), "")
		if data, _ := io.ReadAll(response.Body); response.StatusCode == http.StatusOK {
			t.Errorf("%s was served: %s", name, data)
		}
		for route, req := range map[string]any{
			"script.read": oneFile{name}, "script.write": fileText{name, "x"}, "script.restore": fileText{name, "x"}, "script.delete": oneFile{name},
			"script.create": oneFile{name}, "script.rename": fileMove{"script.novella", name},
		} {
			if _, failed := try[any](t, p, route, req); failed == nil {
				t.Errorf("%s took %s", route, name)
			}
		}
	}
	if _, failed := try[any](t, p, "build.run", map[string]any{"targets": []string{"web"}}); failed == nil || !strings.Contains(failed.Message, "is a link") {
		t.Errorf("building through a link: %+v", failed)
	}
	if err := p.transact("", 0, func(t *transaction) error { return sideTable[int]("a").store(t, map[string]int{"b": 1}) }); err == nil {
		t.Error("the side file was written through a link")
	}
	data, _ := os.ReadFile(private)
	if entries, _ := os.ReadDir(outside); len(entries) != 1 || string(data) != "label private:\n    return\n" {
		t.Errorf("outside there is now %v, with %q", entries, data)
	}
}

func TestChangesElsewhereAreAnnounced(t *testing.T) {
	dir := need.Folder(t, map[string]string{"script.novella": twoScenes})
	address := served(t, dir)
	events := bufio.NewScanner(fetch(t, address, "/TOKEN/events", "").Body)
	next := func() string {
		for events.Scan() && !strings.HasPrefix(events.Text(), "data: ") {
			continue
		}
		return events.Text()
	}
	last := next()
	for _, name := range []string{"script.novella", "images/new.svg", sideFile} {
		need.Write(t, filepath.Join(dir, name), "# Changed.")
		if now := next(); now <= last {
			t.Fatalf("after %s changed came %q", name, now)
		} else {
			last = now
		}
	}
	if data, _ := io.ReadAll(fetch(t, address, "/TOKEN/api/script.read", `{"file": "script.novella"}`).Body); !strings.Contains(string(data), "# Changed.") {
		t.Errorf("the page is given %s", data)
	}
}

// BenchmarkChangeElsewhere is the time from saving a script in another editor until the page hears.
func BenchmarkChangeElsewhere(b *testing.B) {
	dir := need.Folder(b, map[string]string{"script.novella": twoScenes})
	p := projectAt(b, dir)
	p.watch(b.Context())
	for text := twoScenes; b.Loop(); {
		heard := p.announced.Load()
		text += "#\n"
		need.Write(b, filepath.Join(dir, "script.novella"), text)
		for p.announced.Load() == heard {
			time.Sleep(time.Millisecond)
		}
	}
}

func TestWhatIsNoGameIsRefused(t *testing.T) {
	dir := need.Folder(t, map[string]string{"notes.txt": "", "game.zip": ""})
	for name, want := range map[string]string{"missing": "there is no game", ".": "there are no scripts", "game.zip": "unpack"} {
		if _, err := openProject(filepath.Join(dir, name), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestADamagedPackageIsOnlyAProblem(t *testing.T) {
	p := projectWith(t, map[string]string{mainScript: twoScenes})
	elsewhere(t, p, "art.nvz", "not a package")
	mine := ask[fileText](t, p, "script.write", reword(twoScenes, "One.", "Mine."))
	wantOnDisk(t, p, mainScript, mine.Text)
	if problems := ask[[]problem](t, p, "project.problems", none{}); len(problems) != 1 || !strings.Contains(problems[0].File+problems[0].Message, "art.nvz") {
		t.Errorf("the problems are %+v", problems)
	}
}
