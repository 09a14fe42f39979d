// Package site lays out a game as the static files that a browser plays.
//
// All but index.html and sw.js are named after their content, so that no cache
// can mix two versions of a game. docs/web.md describes the folder.
package site

import (
	"bytes"
	"compress/gzip"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"image"
	"image/png"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/go-fonts/dejavu/dejavusansbold"

	"github.com/novella-vn/novella/internal/story"
)

//go:embed index.html sw.js page
var sources embed.FS

var index = template.Must(template.ParseFS(sources, "index.html"))

// boldFont is the page's path for the built-in bold font, which is not in the
// runtime. No game has a file whose name begins with a dot.
const boldFont = ".bold.ttf.gz"

var gzippedBold = sync.OnceValue(func() []byte {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write(dejavusansbold.TTF) // A buffer takes everything.
	_ = w.Close()
	return b.Bytes()
})

// pyodideFiles is what Pyodide loads of its npm package.
var pyodideFiles = []string{"pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"}

// Game is what a site is made from.
type Game struct {
	Config  story.Config
	Files   fs.FS // The game's. Those of a game written in Go are laid over its own, and may be nil.
	Icon    image.Image
	Runtime []byte // The js/wasm program.
	Glue    []byte // The wasm_exec.js of the Go that built it.
	Pyodide fs.FS  // The npm package, if the game needs CPython.
	Notices []byte // The licences of what is in the runtime.
	// Live makes a page for an author: it caches nothing, and listens to server-sent
	// events at "events". It reloads on the message "reload", and shows any other.
	Live bool
	// Trial makes a Live page one for Studio's frame: it starts where "start" says,
	// stores no saves, and tells its parent where the story stands.
	Trial bool
	// Progress, if set, hears of work that takes a while.
	Progress func(message string)
}

// manifest is what the page knows of the site. page/files.js has its twin.
type manifest struct {
	Build   string             `json:"build"`
	Title   string             `json:"title"`
	Runtime []piece            `json:"runtime"`
	Pack    file               `json:"pack"`
	Files   map[string]file    `json:"files"`
	Python  map[string][]piece `json:"python"`
	Live    bool               `json:"live"`
	Trial   bool               `json:"trial"`
}

type file struct {
	URL  string `json:"url"`
	Size int64  `json:"size"`
}

// Files returns the site of a game. It reads g.Files again when they are opened.
func Files(g Game) (fs.FS, error) {
	s := newFolder(g.Files)
	m := manifest{Title: g.Config.Title, Python: map[string][]piece{}, Live: g.Live, Trial: g.Trial}
	s.uncached = g.Trial
	pack, loose, err := s.addGame()
	if err != nil {
		return nil, err
	}
	m.Files, m.Pack = loose, s.add(pack)
	m.Files[boldFont] = s.add(gzippedBold())
	announce := sync.OnceFunc(func() {
		if g.Progress != nil {
			g.Progress("Compressing the web runtime (only when it is new)")
		}
	})
	m.Runtime = s.addRuntime(g.Runtime, g.Live, announce)

	page, err := readAll(sources, "page/", nil)
	if err != nil {
		return nil, err
	}
	page["wasm_exec.js"] = g.Glue
	if page["icon.png"], err = encodeIcon(g.Icon); err != nil {
		return nil, err
	}
	pageFolder := s.addPage(page)
	if g.Pyodide != nil {
		python, err := readAll(g.Pyodide, "", pyodideFiles)
		if err != nil {
			return nil, fmt.Errorf("the copy of Pyodide is not whole: %w", err)
		}
		for name, data := range python {
			m.Python[name] = s.addProgram(data, g.Live || strings.HasSuffix(name, ".zip"), announce)
		}
	}
	s.put("licenses.txt", g.Notices)

	html, err := render(pageFolder, &m)
	if err != nil {
		return nil, err
	}
	if !g.Live {
		worker, err := s.serviceWorker(m)
		if err != nil {
			return nil, err
		}
		s.put("sw.js", worker)
	}
	s.put("index.html", html)
	return s, nil
}

// render returns the page, and sets the manifest's Build to a name for all of it.
func render(pageFolder string, m *manifest) ([]byte, error) {
	data := map[string]any{"Page": pageFolder, "Manifest": m}
	var unnamed, named bytes.Buffer
	err := index.Execute(&unnamed, data)
	m.Build = digest(unnamed.Bytes())
	err = errors.Join(err, index.Execute(&named, data))
	return named.Bytes(), err
}

// serviceWorker returns sw.js for the files so far.
func (s *folder) serviceWorker(m manifest) ([]byte, error) {
	loose := map[string]bool{}
	for _, f := range m.Files {
		loose[f.URL] = true
	}
	shell := slices.DeleteFunc(slices.Sorted(maps.Keys(s.files)), func(name string) bool { return loose[name] })
	site, err := json.Marshal(map[string]any{
		"build": m.Build, "shell": shell, "files": append([]string{}, slices.Sorted(maps.Keys(loose))...),
	})
	if err != nil {
		return nil, err
	}
	code, err := sources.ReadFile("sw.js")
	return fmt.Appendf(nil, "const site = %s;\n\n%s", site, code), err
}

// readAll reads the named files of a folder, or all of them.
func readAll(source fs.FS, prefix string, names []string) (map[string][]byte, error) {
	if names == nil {
		paths, _ := fs.Glob(source, prefix+"*") // The pattern is sound.
		for _, path := range paths {
			names = append(names, path[len(prefix):])
		}
	}
	files := map[string][]byte{}
	for _, name := range names {
		data, err := fs.ReadFile(source, prefix+name)
		if err != nil {
			return nil, err
		}
		files[name] = data
	}
	return files, nil
}

func encodeIcon(icon image.Image) ([]byte, error) {
	if icon == nil {
		icon = image.NewAlpha(image.Rect(0, 0, 1, 1))
	}
	var b bytes.Buffer
	err := png.Encode(&b, icon)
	return b.Bytes(), err
}
