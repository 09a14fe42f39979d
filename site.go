package novella

import (
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
)

// site is where the author's code called this package. It is the top of the
// stack, and is looked up only when it is needed.
type site [5]uintptr

func here() (s site) {
	runtime.Callers(3, s[:])
	return s
}

func (s site) position() diag.Position {
	if places := authorFrames(s[:]); len(places) > 0 {
		return places[0]
	}
	return diag.Position{File: builtName}
}

func (s site) errorf(format string, args ...any) *diag.Diagnostic {
	return diag.Errorf(spanAt(s.position()), "bad-go", format, args...)
}

func spanAt(p diag.Position) diag.Span {
	return diag.Span{Source: &diag.Source{Name: p.File, Origins: []diag.Position{p}}}
}

// authorFrames returns the first run of frames that are neither Go's runtime nor
// this package, within the innermost call from a story.
func authorFrames(stack []uintptr) (places []diag.Position) {
	own := reflect.TypeFor[site]().PkgPath() + "."
	for frames, more := runtime.CallersFrames(stack), true; more; {
		var f runtime.Frame
		f, more = frames.Next()
		switch name := f.Function; {
		case name == own+"(*Vars).run", len(places) > 0 && strings.HasPrefix(name, own):
			return places
		case name == "", strings.HasPrefix(name, own), strings.HasPrefix(name, "runtime."), strings.HasPrefix(name, "internal/"):
		default:
			places = append(places, diag.Position{File: nearPath(f.File), Line: f.Line})
		}
	}
	return places
}

var workDir, _ = os.Getwd()

// nearPath shortens the path of a file under the directory that the program started in.
func nearPath(file string) string {
	if near, err := filepath.Rel(workDir, file); err == nil && filepath.IsLocal(near) {
		return filepath.ToSlash(near)
	}
	return file
}
