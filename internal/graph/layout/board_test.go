package layout_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/novella-vn/novella/internal/graph/layout"
)

func checkApart(t *testing.T, cards []layout.Card) {
	t.Helper()
	for i, a := range cards {
		for j, b := range cards[:i] {
			if a.X < b.X+b.W && b.X < a.X+a.W && a.Y < b.Y+b.H && b.Y < a.Y+a.H {
				t.Fatalf("card %d, %v, lies on card %d, %v", i, a, j, b)
			}
		}
	}
}

func TestArrangeKeepsCardsApart(t *testing.T) {
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 0))
		cards := make([]layout.Card, 2+random.IntN(80))
		var edges []layout.Edge
		for i := range cards {
			cards[i] = layout.Card{Size: layout.Size{W: 220, H: float64(150 + 26*random.IntN(6))}, Group: i * 3 / len(cards)}
			for range random.IntN(3) {
				edges = append(edges, layout.Edge{From: i, To: random.IntN(len(cards))})
			}
		}
		layout.Arrange(cards, edges)
		checkApart(t, cards)
		for i := range cards {
			cards[i].Pinned = random.IntN(4) > 0
		}
		layout.Arrange(cards, edges)
		checkApart(t, cards)
	}
}

func TestArrangePutsANewCardBesideWhatLeadsToIt(t *testing.T) {
	size := layout.Size{W: 200, H: 100}
	cards := []layout.Card{
		{Size: size, Point: layout.Point{X: 803, Y: 400}, Pinned: true},
		{Size: size, Point: layout.Point{X: 1100, Y: 400}, Pinned: true},
		{Size: size},
	}
	pinned := slices.Clone(cards[:2])
	layout.Arrange(cards, []layout.Edge{{From: 0, To: 1}, {From: 0, To: 2}})
	if want := (layout.Point{X: 1096, Y: 536}); cards[2].Point != want || !slices.Equal(cards[:2], pinned) {
		t.Errorf("got %v, want the last at %v and the others where they were", cards, want)
	}
}

func TestArrangeBreaksALongChain(t *testing.T) {
	cards, edges := make([]layout.Card, 400), []layout.Edge{}
	for i := range cards {
		cards[i].Size, edges = layout.Size{W: 200, H: 150}, append(edges, layout.Edge{From: max(i-1, 0), To: i})
	}
	layout.Arrange(cards, edges)
	var right, bottom float64
	for _, c := range cards {
		right, bottom = max(right, c.X), max(bottom, c.Y)
	}
	if right > 3*bottom || bottom > right {
		t.Errorf("the board is %v by %v, which is not the shape of a screen", right, bottom)
	}
}
