package studio

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/novella-vn/novella/internal/need"
)

// projectAt opens the game at a location, without a server.
func projectAt(t testing.TB, location string) *project {
	t.Helper()
	p, err := openProject(location, Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = p.root.Close() })
	return p
}

// projectWith opens a game made of some files.
func projectWith(t testing.TB, files map[string]string) *project {
	t.Helper()
	return projectAt(t, need.Folder(t, files))
}

// onDisk returns what a file of the game holds, or "" if it is not there.
func onDisk(p *project, name string) string {
	data, _ := os.ReadFile(filepath.Join(p.workspace.Folder, name))
	return string(data)
}

// try calls a route as the page would, on the present texts.
func try[Resp any](t testing.TB, p *project, name string, req any) (Resp, *failure) {
	t.Helper()
	return tryAt[Resp](t, p, 0, name, req)
}

// tryAt is try from a page that saw some revision.
func tryAt[Resp any](t testing.TB, p *project, revision int, name string, req any) (resp Resp, failed *failure) {
	t.Helper()
	all := routes()
	i := slices.IndexFunc(all, func(r route) bool { return r.name == name })
	body, err := json.Marshal(req)
	if i < 0 || err != nil {
		t.Fatalf("route %s cannot be called: %v", name, err)
	}
	w := httptest.NewRecorder()
	r := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", bytes.NewReader(body))
	r.Header.Set(revisionHeader, strconv.Itoa(revision))
	all[i].serve(p, w, r)
	var into any = &resp
	if w.Code != http.StatusOK {
		into = &failed
	}
	if err := json.Unmarshal(w.Body.Bytes(), into); err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return resp, failed
}

// ask is try for a call that must succeed.
func ask[Resp any](t testing.TB, p *project, name string, req any) Resp {
	t.Helper()
	resp, failed := try[Resp](t, p, name, req)
	if failed != nil {
		t.Fatalf("%s: %s", name, failed.Message)
	}
	return resp
}
