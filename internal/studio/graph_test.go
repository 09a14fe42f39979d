package studio

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/edit"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/storygen"
)

const crossing = `default coin = False

label start:
    "The ferry waits."
    menu:
        "Pay":
            $ coin = True
            jump deck
        "Hide":
            jump deck
        "Go home":
            return

label deck:
    if coin:
        jump shore
    $ renpy.jump("hold")

label shore:
    "Land."
    return

label hold:
    "Dark."
    return

label attic:
    "Nobody comes here."
`

func placesOf(t *testing.T, p *project) map[string][2]int {
	t.Helper()
	places := map[string][2]int{}
	for _, c := range ask[board](t, p, "graph.board", none{}).Cards {
		places[c.Name] = [2]int{c.X, c.Y}
	}
	return places
}

func TestBoard(t *testing.T) {
	p := projectWith(t, map[string]string{"story.novella": crossing, "aside.novella": "label aside:\n    jump gone\n"})
	b := ask[board](t, p, "graph.board", none{})
	var got []string
	for _, c := range b.Cards {
		s := fmt.Sprintf("%s %s:%d unreachable=%v", c.Name, b.Chapters[c.Chapter], c.Line, c.Unreachable)
		for _, e := range c.Exits {
			s += fmt.Sprintf(" | %s(%s%s) %s %s @%d", e.Kind, e.Text, e.Condition, e.Leads, e.To, e.Ref.Line)
		}
		got = append(got, s)
	}
	want := []string{
		"aside aside.novella:1 unreachable=true | next() unknown gone is missing @2",
		"start story.novella:3 unreachable=false | choice(Pay) label deck @8 | choice(Hide) label deck @10 | choice(Go home) ending  @12",
		"deck story.novella:14 unreachable=false | branch(coin) label shore @16 | branch() label hold @0",
		"shore story.novella:19 unreachable=false | next() ending  @21",
		"hold story.novella:23 unreachable=false | next() ending  @25",
		"attic story.novella:27 unreachable=true | next() ending  @27",
	}
	if !slices.Equal(got, want) || b.Chapters[0] != "story.novella" || b.Stale {
		t.Errorf("got %v, stale %v:\n%s", b.Chapters, b.Stale, strings.Join(got, "\n"))
	}
	if ref := b.Cards[1].Exits[0].Ref; ref != (edit.Ref{File: "story.novella", Line: 8}) {
		t.Errorf("the first choice is changed at %v", ref)
	}
}

func TestCardsKeepTheirPlaces(t *testing.T) {
	p := projectWith(t, map[string]string{"story.novella": crossing})
	laidOut, want := placesOf(t, p), placesOf(t, p)
	want["shore"] = [2]int{-400, 900}
	ask[none](t, p, "graph.move", map[string][2]int{"shore": want["shore"]})
	if got := placesOf(t, p); !reflect.DeepEqual(got, want) || onDisk(p, "story.novella") != crossing {
		t.Fatalf("after a move got %v, want %v", got, want)
	}

	renamed := strings.NewReplacer("label shore:", "label land was shore:", "jump shore", "jump land").Replace(crossing)
	need.Write(t, p.workspace.Folder+"/story.novella", renamed)
	p.refresh()
	if got := placesOf(t, p)["land"]; got != want["shore"] {
		t.Errorf("a renamed scene is at %v, want %v", got, want["shore"])
	}
	ask[none](t, p, "graph.arrange", none{})
	if got := placesOf(t, p)["land"]; got != laidOut["shore"] {
		t.Errorf("once arranged it is at %v, want %v", got, laidOut["shore"])
	}
}

func TestCreateAtTheEndOfAWire(t *testing.T) {
	p := projectWith(t, map[string]string{"story.novella": crossing})
	name := ask[string](t, p, "graph.create", newCard{
		Scene: edit.NewScene{Title: "The long walk"}, At: &[2]int{40, -800}, Way: edit.Ref{File: "story.novella", Line: 12},
	})
	if text := onDisk(p, "story.novella"); !strings.Contains(text, "\"Go home\":\n            jump the_long_walk\n") || placesOf(t, p)[name] != [2]int{40, -800} {
		t.Fatalf("%s is at %v in:\n%s", name, placesOf(t, p)[name], text)
	}
	ask[storyOutcome](t, p, "graph.rechapter", storyChapter{Name: name, Chapter: "Inland"})
	if places := placesOf(t, p); places[name][0] <= places["shore"][0] {
		t.Errorf("in a new chapter it is not after the first: %v", places)
	}
	for range 2 {
		ask[any](t, p, "history.undo", none{})
	}
	if onDisk(p, "story.novella") != crossing || onDisk(p, sideFile) != "" {
		t.Errorf("two undos left:\n%s\n%s", onDisk(p, "story.novella"), onDisk(p, sideFile))
	}
}

func TestBoardOutlivesASyntaxError(t *testing.T) {
	p := projectWith(t, map[string]string{"story.novella": crossing})
	before := placesOf(t, p)
	need.Write(t, p.workspace.Folder+"/story.novella", crossing+"label ((\n")
	p.refresh()
	if b := ask[board](t, p, "graph.board", none{}); !b.Stale || len(b.Cards) != len(before) {
		t.Errorf("got %d cards, stale %v", len(b.Cards), b.Stale)
	}
	if _, failed := try[checked](t, p, "graph.check", checkRequest{5}); failed == nil || !strings.Contains(failed.Message, "story.novella:29") {
		t.Errorf("the check gave %v, and not the place of the error", failed)
	}
}

func TestRouteToAnEnding(t *testing.T) {
	p := projectWith(t, map[string]string{"story.novella": crossing})
	c := ask[checked](t, p, "graph.check", checkRequest{30})
	i := slices.IndexFunc(c.Endings, func(e checkedEnding) bool { return e.Scene == "hold" })
	if len(c.Endings) != 3 || i < 0 || c.TimedOut || c.Reached != c.Lines-1 {
		t.Fatalf("got %+v", c)
	}
	want := walked{Scenes: []string{"start", "deck", "hold"}, Exits: map[string][]int{"start": {1}, "deck": {1}}, Choices: []string{"Hide"}}
	if got := ask[walked](t, p, "graph.route", c.Endings[i].Answers); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if _, failed := try[walked](t, p, "graph.route", answers{Choose: []int{7}}); failed == nil {
		t.Error("a route that the story lacks was followed")
	}
}

// BenchmarkOpenGraph is the server's part in opening a story of 2,000 labels and 100,000 lines.
func BenchmarkOpenGraph(b *testing.B) {
	files := map[string]string{}
	for name, text := range storygen.Story(100_000) {
		files[name] = string(text)
	}
	dir := need.Folder(b, files)
	for b.Loop() {
		if got := len(ask[board](b, projectAt(b, dir), "graph.board", none{}).Cards); got != 2000 {
			b.Fatalf("got %d cards", got)
		}
	}
}
