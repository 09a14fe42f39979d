package timeline

import (
	"math"
)

// warpers holds Robert Penner's easing curves under the names of [story.Warpers], in which
// "easein" starts fast and "easeout" starts slowly.
var warpers = func() map[string]func(float64) float64 {
	all := map[string]func(float64) float64{
		"linear":  func(t float64) float64 { return t },
		"pause":   math.Floor,
		"instant": func(float64) float64 { return 1 },
	}
	power := func(n float64) func(float64) float64 {
		return func(t float64) float64 { return math.Pow(t, n) }
	}
	const overshoot, period = 1.7015, 0.3
	for suffix, slowStart := range map[string]func(float64) float64{
		"":         func(t float64) float64 { return 1 - math.Cos(t*math.Pi/2) },
		"_quad":    power(2),
		"_cubic":   power(3),
		"_quart":   power(4),
		"_quint":   power(5),
		"_expo":    func(t float64) float64 { return math.Exp2(10 * (t - 1)) },
		"_circ":    func(t float64) float64 { return 1 - math.Sqrt(1-t*t) },
		"_back":    func(t float64) float64 { return t * t * (t + overshoot*(t-1)) },
		"_elastic": func(t float64) float64 { return math.Exp2(10*(t-1)) * math.Cos((1-t)*2*math.Pi/period) },
		"_bounce":  func(t float64) float64 { return 1 - bounce(1-t) },
	} {
		all["easeout"+suffix] = slowStart
		all["easein"+suffix] = func(t float64) float64 { return 1 - slowStart(1-t) }
		all["ease"+suffix] = func(t float64) float64 {
			if t < 0.5 {
				return slowStart(2*t) / 2
			}
			return 1 - slowStart(2-2*t)/2
		}
	}
	return all
}()

// bounce falls from 0 to 1 and rebounds three times, each half as long as the last.
func bounce(t float64) float64 {
	x := t * 2.75
	if x < 1 {
		return x * x
	}
	start, width := 1.0, 1.0
	for x >= start+width && width > 0.25 {
		start, width = start+width, width/2
	}
	return 1 + (x-start)*(x-start-width)
}

// Warper returns the named curve, which takes the share of the time that has
// passed to the share of the way that has been gone.
func Warper(name string) (func(float64) float64, bool) {
	w, ok := warpers[name]
	return w, ok
}
