package novella_test

import (
	"fmt"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/novella-vn/novella"
	"github.com/novella-vn/novella/novellatest"
)

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}

func contains(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("there is no %q in:\n%s", part, got)
		}
	}
}

// thisLine returns the place of its call, as messages give it.
func thisLine() string {
	_, file, line, _ := runtime.Caller(1)
	return fmt.Sprintf("%s:%d:", filepath.Base(file), line)
}

func texts(lines []novellatest.Line) (all []string) {
	for _, line := range lines {
		all = append(all, line.String())
	}
	return all
}

func starting(body ...novella.Statement) *novella.Game {
	g := novella.New("Test")
	g.Label("start", body...)
	return g
}

func printed(t *testing.T, g *novella.Game) string {
	t.Helper()
	text, err := g.Script()
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func scripted(text string) *novella.Game {
	g := novella.New("Test")
	g.AddScript("story.novella", text)
	return g
}

type fatal string

// catcher is a test whose failure is expected.
type catcher struct{ *testing.T }

func (catcher) Fatalf(format string, args ...any) { panic(fatal(fmt.Sprintf(format, args...))) }

// failure plays a game, and returns the message that it fails the test with.
func failure(t *testing.T, g *novella.Game, play func(*novellatest.Player)) (message string) {
	t.Helper()
	defer func() {
		t.Helper()
		switch cause := recover().(type) {
		case fatal:
			message = string(cause)
		case nil:
			t.Error("the game did not fail")
		default:
			panic(cause)
		}
	}()
	play(novellatest.Start(catcher{t}, g))
	return ""
}

func readOn(p *novellatest.Player) { p.ReadOn() }
