package layout

import (
	"math"
	"math/rand/v2"
	"testing"
)

func randomGraph(random *rand.Rand, n, reach int) ([]Size, []Edge) {
	var sizes []Size
	var edges []Edge
	for i := range n {
		sizes = append(sizes, Size{20 + 200*random.Float64(), 20 + 60*random.Float64()})
		for range random.IntN(4) {
			edges = append(edges, Edge{i, min(max(i+random.IntN(reach)-reach/5, 0), n-1)})
		}
	}
	return sizes, edges
}

func TestNothingOverlaps(t *testing.T) {
	for seed := range uint64(150) {
		sizes, edges := randomGraph(rand.New(rand.NewPCG(seed, 0)), int(seed), 12)
		l, detours := Place(sizes, edges), Detours(len(sizes), edges)
		covers := func(box int, p Point, size Size) bool {
			const slack = 0.01
			return math.Abs(l.Centers[box].X-p.X) < (sizes[box].W+size.W)/2-slack && math.Abs(l.Centers[box].Y-p.Y) < (sizes[box].H+size.H)/2-slack
		}
		for i, at := range l.Centers {
			if at.X < sizes[i].W/2 || at.Y < sizes[i].H/2 || at.X+sizes[i].W/2 > l.Size.W || at.Y+sizes[i].H/2 > l.Size.H {
				t.Fatalf("seed %d: box %d is off the page", seed, i)
			}
			for j := range i {
				if covers(j, at, sizes[i]) {
					t.Fatalf("seed %d: boxes %d and %d overlap", seed, i, j)
				}
			}
		}
		for i, route := range l.Routes {
			if (route == nil) != (detours[i] != None) {
				t.Fatalf("seed %d: edge %d has the detour %d and the route %v", seed, i, detours[i], route)
			}
			for j := 1; j < len(route); j++ {
				middle := Point{(route[j-1].X + route[j].X) / 2, (route[j-1].Y + route[j].Y) / 2}
				for box := range sizes {
					if route[j].Y < route[j-1].Y || covers(box, middle, Size{}) {
						t.Fatalf("seed %d: edge %d runs upward, or through box %d", seed, i, box)
					}
				}
			}
		}
	}
}

func TestRowsAreUntangled(t *testing.T) {
	// In the order met, 1→5 would cross 2→4.
	l := Place(make([]Size, 6), []Edge{{0, 1}, {0, 2}, {0, 3}, {1, 5}, {2, 4}, {3, 5}})
	if a, b, c := l.Centers[1].X, l.Centers[2].X, l.Centers[3].X; min(a, c) < b && b < max(a, c) {
		t.Errorf("the edges cross: %v", l.Centers)
	}
}

func TestDetours(t *testing.T) {
	edges := []Edge{{1, 0}, {0, longestIn + 1}, {0, longestIn}}
	for i := range longestIn + 1 {
		edges = append(edges, Edge{i, i + 1})
	}
	if got := Detours(longestIn+2, edges); [3]Detour(got) != [3]Detour{Back, Far, None} {
		t.Errorf("got %v", got)
	}
}

// BenchmarkPlace lays out a tangle of 2,000 boxes whose edges lead almost anywhere.
func BenchmarkPlace(b *testing.B) {
	sizes, edges := randomGraph(rand.New(rand.NewPCG(1, 0)), 2000, 200)
	for b.Loop() {
		Place(sizes, edges)
	}
}
