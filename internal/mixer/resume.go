package mixer

import "github.com/novella-vn/novella/internal/sound"

// Places returns how far each of the plan's loops has got, by channel.
func (m *Mixer) Places() map[string]sound.Place {
	m.mu.Lock()
	defer m.mu.Unlock()
	places := map[string]sound.Place{}
	for s := range m.plan.States() {
		if v := m.find(s.Channel.Name).lead(); v != nil && s.Last().Loop {
			if clip, ok := v.playing(); ok {
				places[s.Channel.Name] = sound.Place{Clip: clip, At: v.position(0)}
			}
		}
	}
	return places
}

// Resume is [Mixer.Restore] for a save, whose loops start from their [Mixer.Places].
func (m *Mixer) Resume(p sound.Plan, places map[string]sound.Place) {
	m.follow(p, func(c *channel, old, next sound.State) { c.resume(old, next, places[c.Name]) })
}
