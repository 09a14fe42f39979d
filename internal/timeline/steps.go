package timeline

import (
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/value"
)

// step is a compiled statement. play runs it from the time start, leaving the
// state as it is at the time until or at the step's end, whichever is first.
type step interface {
	play(r *run, start, until time.Duration, seed uint64) outcome
}

// outcome is how far a step got.
type outcome struct {
	at    time.Duration // When it ended, or else when it next changes the state.
	done  bool
	event string // What it raised at that time, if that is what stopped it.
}

func finished(at time.Duration) outcome  { return outcome{at: at, done: true} }
func running(next time.Duration) outcome { return outcome{at: next} }

// Mix derives from a seed another that is unrelated to it for each n.
func Mix(seed, n uint64) uint64 {
	z := seed + (n+1)*0x9e3779b97f4a7c15 // SplitMix64.
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Chance turns a seed into a number from 0 up to 1.
func Chance(seed uint64) float64 { return float64(seed>>11) / (1 << 53) }

type sequence []step

func (s sequence) play(r *run, start, until time.Duration, seed uint64) outcome {
	if !r.spend(1 + len(s)) {
		return running(Never)
	}
	o := finished(start)
	for i := 0; i < len(s) && o.done; i++ {
		o = s[i].play(r, o.at, until, Mix(seed, uint64(i)))
	}
	return o
}

// deck is how many differently seeded turns a loop with choices has. It plays
// them all in one order after another, so that each pass through the deck takes
// the same time and any number of passes can be skipped at once.
const deck = 128

type loop struct {
	body   sequence
	count  int64 // Negative for ever.
	random bool
}

func (l loop) play(r *run, start, until time.Duration, seed uint64) outcome {
	turns := int64(1)
	if l.random {
		turns = deck
	}
	o := finished(start)
	for i := int64(0); o.done && (l.count < 0 || i < l.count); i++ {
		if i == turns {
			length := o.at - start
			if length == 0 {
				if l.count < 0 {
					return running(Never)
				}
				break
			}
			// The last whole pass is played, because the present one starts from it.
			skip := int64((until-o.at)/length) - 1
			if l.count >= 0 {
				skip = min(skip, (l.count-i)/turns-1)
			}
			skip = max(skip, 0)
			i, o.at = i+skip*turns, o.at+time.Duration(skip)*length
		}
		order := Mix(^seed, uint64(i/turns))
		card := (uint64(i%turns)*(order|1) + order>>32) % uint64(turns)
		o = l.body.play(r, o.at, until, Mix(seed, card))
	}
	return o
}

type parallel []sequence

func (p parallel) play(r *run, start, until time.Duration, seed uint64) outcome {
	end, next, busy := start, Never, false
	for i, body := range p {
		switch o := body.play(r, start, until, Mix(seed, uint64(i))); {
		case o.event != "":
			return o
		case o.done:
			end = max(end, o.at)
		default:
			next, busy = min(next, o.at), true
		}
	}
	if busy {
		return running(next)
	}
	return finished(end)
}

type pick struct {
	limits []float64 // The running total of the weights.
	bodies []sequence
}

func (p pick) play(r *run, start, until time.Duration, seed uint64) outcome {
	for i, limit := range p.limits {
		if Chance(seed)*p.limits[len(p.limits)-1] < limit {
			return p.bodies[i].play(r, start, until, seed)
		}
	}
	return finished(start)
}

// timed is what precedes a `time` statement, which makes it last just so long.
type timed struct {
	body   sequence
	length time.Duration
}

func (t timed) play(r *run, start, until time.Duration, seed uint64) outcome {
	end := start + t.length
	switch o := t.body.play(r, start, min(until, end), seed); {
	case o.event != "":
		return o
	case until >= end:
		return finished(end)
	case o.done:
		return running(end)
	default:
		return running(min(o.at, end))
	}
}

type showPicture struct {
	picture    Picture
	transition value.Value
}

func (p showPicture) play(r *run, start, _ time.Duration, _ uint64) outcome {
	r.Previous, r.Picture, r.Transition = r.Picture, p.picture, p.transition
	r.Picture.Since = start
	return finished(start)
}

type raise string

func (name raise) play(_ *run, start, _ time.Duration, _ uint64) outcome {
	return outcome{at: start, event: string(name)}
}

// handlers is `on`. It runs one handler at a time and never ends.
type handlers map[string]sequence

func (h handlers) play(r *run, start, until time.Duration, seed uint64) outcome {
	name, since := "start", start
	for _, e := range r.events {
		handler := h.match(e.Name)
		if handler == "" || e.At < since || e.At > until {
			continue
		}
		if o := h.follow(r, name, since, e.At, seed); o.event != "" {
			return o
		}
		name, since = handler, e.At
	}
	return h.follow(r, name, since, until, seed)
}

// match finds the handler of an event: "hover" also serves "selected_hover".
func (h handlers) match(event string) string {
	for event != "" && h[event] == nil {
		_, event, _ = strings.Cut(event, "_")
	}
	return event
}

// follow runs a handler and those that it leads to.
func (h handlers) follow(r *run, name string, start, until time.Duration, seed uint64) outcome {
	seed = Mix(seed, uint64(start))
	var entered map[string]time.Duration
	for h[name] != nil {
		o := h[name].play(r, start, until, seed)
		leaving := name == Hide || name == Replaced
		switch {
		case o.event != "" && h[o.event] == nil:
			return o
		case o.event != "":
			name = o.event
		case !o.done:
			if leaving {
				r.gone = Never
			}
			return o
		case leaving:
			r.gone = max(r.gone, o.at)
			return running(Never)
		case name == "default":
			return running(Never)
		default:
			name, start = "default", o.at
			continue
		}
		// Handlers that raise each other in a circle are a loop.
		start = o.at
		if last, again := entered[name]; again {
			length := start - last
			if length == 0 {
				break
			}
			start += max((until-start)/length-1, 0) * length
			clear(entered)
		} else if entered == nil {
			entered = map[string]time.Duration{}
		}
		entered[name] = start
	}
	return running(Never)
}
