package mixer

import (
	"math"
	"testing"

	"github.com/novella-vn/novella/internal/sound"
)

func TestALoopResumesWhereItWas(t *testing.T) {
	first := newRig(t)
	plan := first.plan.Play(music, files("a", "clock"), loop).Play(effects, files("clock"), once)
	first.run(plan, 400*ms)
	places := first.Places()
	if at := places["music"].At; len(places) != 1 || places["music"].Clip != "clock" || (at-300*ms).Abs() > 5*ms {
		t.Fatalf("the places are %v", places)
	}

	r := newRig(t)
	r.Resume(plan, places)
	r.run(plan, 900*ms)
	r.want(levels{0: 0, 300: 0.6, 650: 0.1, 800: 0.1}) // It fades in, and the next round is whole.
}

func TestAPlaceThatIsGoneStartsTheLoopAgain(t *testing.T) {
	for _, place := range []sound.Place{{Clip: "b", At: 50 * ms}, {Clip: "clock", At: -1}, {Clip: "clock", At: 5000 * ms}, {Clip: "clock", At: math.MaxInt64}} {
		r := newRig(t)
		plan := r.plan.Play(music, files("clock"), loop)
		r.Resume(plan, map[string]sound.Place{"music": place})
		r.run(plan, 500*ms)
		r.want(levels{400: 0.4})
		if r.Close(); len(r.warnings) > 0 {
			t.Errorf("%v gives %q", place, r.warnings)
		}
	}
}
