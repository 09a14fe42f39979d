package svg

import (
	"image"
	"math"
	"slices"
)

// whole is the coverage of a pixel that is all inside a shape.
const whole = 256

// scan finds how much of each pixel a path covers. Each edge adds, to the cells
// that it crosses, the change that it makes to the signed area; a running sum
// along a row then gives the coverage.
type scan struct {
	area    image.Rectangle
	cells   []float32 // All zero between paths.
	touched []extent  // For each row.
	work    int
}

type extent struct{ from, to int }

func (s *scan) stride() int { return s.area.Dx() + 2 }

// add starts on a path, after m, within a clip.
func (s *scan) add(p *path, m matrix, clip image.Rectangle) {
	b := p.bounds(m)
	s.area = image.Rectangle{}
	if size := b.corner.length() + b.size.length(); math.IsNaN(size) || math.IsInf(size, 0) {
		return
	}
	within := func(v float64, limit int) int { return int(max(0, min(v, float64(limit)))) }
	far := b.corner.plus(b.size)
	s.area = image.Rect(within(b.corner.x, clip.Max.X), within(b.corner.y, clip.Max.Y), within(far.x+1, clip.Max.X), within(far.y+1, clip.Max.Y))
	if n := s.stride() * s.area.Dy(); n > len(s.cells) {
		s.cells = make([]float32, min(2*n, (clip.Dx()+2)*clip.Dy()))
	}
	s.touched = slices.Grow(s.touched[:0], s.area.Dy())[:s.area.Dy()]
	for y := range s.touched {
		s.touched[y] = extent{from: s.stride()}
	}
	m = m.then(translation(point{-float64(s.area.Min.X), -float64(s.area.Min.Y)}))
	for _, c := range p.contours {
		from := m.apply(c.points[len(c.points)-1])
		for _, q := range c.points {
			if s.work > maxWork {
				return
			}
			to := m.apply(q)
			s.edge(from, to)
			from = to
		}
	}
}

func (s *scan) edge(a, b point) {
	direction := 1.0
	if a.y > b.y {
		a, b, direction = b, a, -1
	}
	top, bottom := max(a.y, 0), min(b.y, float64(s.area.Dy()))
	slope := (b.x - a.x) / (b.y - a.y)
	if !(bottom-top > 1e-9) || math.IsInf(slope, 0) {
		return
	}
	for y := int(top); float64(y) < bottom; y++ {
		from, to := max(top, float64(y)), min(bottom, float64(y+1))
		x0, x1 := a.x+(from-a.y)*slope, a.x+(to-a.y)*slope
		s.cross(y, min(x0, x1), max(x0, x1), (to-from)*direction)
	}
}

// cross adds the part of an edge, of some signed height, that lies in one row.
func (s *scan) cross(y int, left, right, height float64) {
	row, width := s.cells[y*s.stride():], float64(s.area.Dx())
	add := func(x, height float64) { // An upright edge.
		x = max(0, min(x, width))
		i := int(x)
		beyond := height * (x - float64(i))
		row[i] += float32(height - beyond)
		row[i+1] += float32(beyond)
		s.touched[y] = extent{min(s.touched[y].from, i), max(s.touched[y].to, i+2)}
		s.work += edgeWork
	}
	if right-left < 1e-6 || right <= 0 || left >= width {
		add(left, height)
		return
	}
	rise := height / (right - left)
	for x := left; x < right; {
		next := min(max(0, math.Floor(x)+1), right)
		if x >= width {
			next = right
		}
		add((x+next)/2, (next-x)*rise)
		x = next
	}
}

// spans calls paint with each run of pixels of equal coverage, from 1 to whole.
func (s *scan) spans(evenOdd bool, paint func(y, from, to int, coverage uint64)) {
	for y := range s.area.Dy() {
		row, touched := s.cells[y*s.stride():], s.touched[y]
		var sum float32
		for x := touched.from; x < touched.to; {
			sum += row[x]
			row[x] = 0
			end := x + 1
			for end < touched.to && row[end] == 0 {
				end++
			}
			coverage := uint64(max(sum, -sum)*whole + 0.5)
			if evenOdd {
				coverage = min(coverage%(2*whole), 2*whole-coverage%(2*whole))
			}
			if to := min(end, s.area.Dx()); coverage > 0 && x < to {
				paint(s.area.Min.Y+y, s.area.Min.X+x, s.area.Min.X+to, min(coverage, whole))
			}
			s.work += end - x
			x = end
		}
	}
}
