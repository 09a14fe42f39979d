// Package script reads .novella and .rpy files and lowers them to the story
// model.
//
// It works in two passes. [ParseOutline] cuts the text into logical lines and
// blocks without losing a byte. [Parse] then reads each line as a statement.
// Neither stops at an error: a line gives at most one, and its block is still
// read. The script that comes with errors lacks the statements at fault.
package script

import (
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
)

// Parse reads one script: as Ren'Py's if its name ends in .rpy, and otherwise
// as Novella's.
func Parse(src *diag.Source) (*story.Script, diag.List) {
	return parse(src, findExtensions(src))
}

// ParseFiles reads scripts in parallel. Scripts and diagnostics come in the
// order of paths; a file that cannot be read or decoded gives no script.
func ParseFiles(files fs.FS, paths []string) ([]*story.Script, diag.List) {
	return new(Cache).Parse(paths, func(name string) (*diag.Source, *diag.Diagnostic) { return diag.Read(files, name) })
}

// Cache parses one version of a game after another, and keeps the script of each
// source that the versions share. The zero Cache is ready for use.
type Cache struct {
	files      map[*diag.Source]*parsedFile
	extensions []extension
}

type parsedFile struct {
	source     *diag.Source
	extensions []extension // Those that it registers.
	script     *story.Script
	faults     diag.List
}

// Parse is [ParseFiles] with the sources that read gives. It calls read in parallel.
func (c *Cache) Parse(paths []string, read func(name string) (*diag.Source, *diag.Diagnostic)) ([]*story.Script, diag.List) {
	files := make([]*parsedFile, len(paths))
	inParallel(len(paths), func(i int) {
		if src, fault := read(paths[i]); src == nil {
			files[i] = &parsedFile{faults: diag.List{fault}}
		} else if files[i] = c.files[src]; files[i] == nil {
			files[i] = &parsedFile{source: src, extensions: findExtensions(src)}
		}
	})
	var extensions []extension
	for _, f := range files {
		extensions = append(extensions, f.extensions...)
	}
	sameSyntax := slices.EqualFunc(extensions, c.extensions, extension.equals)
	inParallel(len(paths), func(i int) {
		if f := files[i]; f.source != nil && (f.script == nil || !sameSyntax) {
			f.script, f.faults = parse(f.source, extensions)
		}
	})
	c.files, c.extensions = make(map[*diag.Source]*parsedFile, len(files)), extensions
	var scripts []*story.Script
	var faults diag.List
	for _, f := range files {
		if faults = append(faults, f.faults...); f.source != nil {
			c.files[f.source], scripts = f, append(scripts, f.script)
		}
	}
	return scripts, faults
}

// inParallel calls do with each number below n, on every processor.
func inParallel(n int, do func(int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				do(i)
			}
		})
	}
	workers.Wait()
}

// IsScript reports whether a file is one that this package reads, by its name.
func IsScript(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return ext == ".novella" || ext == ".rpy"
}

func isRenPy(src *diag.Source) bool { return strings.EqualFold(path.Ext(src.Name), ".rpy") }

// parser holds what lasts for a whole file.
type parser struct {
	src        *diag.Source
	renpy      bool
	python     expr.Dialect
	keywords   map[string]keyword
	extensions []extension

	script   *story.Script
	faults   diag.List
	reported int // How many statements have failed.

	pending []story.Statement // Of the blocks being read, outermost first.
	reads   *[]*expr.Expr     // Where the expressions of a timeline are noted, if anywhere.
	skipped []string          // The features that have had their one warning.

	says  slab[story.Say]
	shows slab[story.Show]
}

func parse(src *diag.Source, extensions []extension) (*story.Script, diag.List) {
	outline, faults := ParseOutline(src)
	p := &parser{src: src, renpy: isRenPy(src), script: &story.Script{Name: src.Name, Source: src}, faults: faults}
	p.python = expr.Dialect{LowercaseConstants: !p.renpy}
	p.keywords = keywords(p.renpy)
	if p.renpy {
		p.extensions = extensions
	}
	top := &reader{parser: p, rest: outline.Lines, scope: scope{paragraph: "\n\n"}}
	p.script.Body = top.statements()
	story.AssignIDs(p.script.Body)
	p.faults.Sort()
	if errors := p.faults.Errors(); len(errors) > maxFaults {
		p.faults = slices.Concat(errors[:maxFaults], diag.List{tooManyErrors(errors[maxFaults].Span)})
	}
	return p.script, p.faults
}

// slab hands out values of the commonest statements from shared allocations.
type slab[T any] struct {
	free []T
	size int
}

func (s *slab[T]) new() *T {
	const smallest, largest = 8, 128
	if len(s.free) == 0 {
		s.size = min(max(2*s.size, smallest), largest)
		s.free = make([]T, s.size)
	}
	v := &s.free[0]
	s.free = s.free[1:]
	return v
}
