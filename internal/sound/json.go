package sound

import (
	"encoding/json"
	"fmt"
)

// IsZero reports whether no channel has been used.
func (p Plan) IsZero() bool { return len(p.states) == 0 }

// MarshalJSON writes the plan as a list of channel states.
func (p Plan) MarshalJSON() ([]byte, error) { return json.Marshal(p.states) }

// UnmarshalJSON reads a plan, holding it to the limits of one built by its methods.
func (p *Plan) UnmarshalJSON(data []byte) error {
	var states []State
	if err := json.Unmarshal(data, &states); err != nil {
		return err
	}
	var plan Plan
	for _, s := range states {
		for i, cue := range s.Cues {
			switch cue.Verb {
			case Play, Queue:
			case Stop:
				cue.Files, cue.Loop = nil, false
			default:
				return fmt.Errorf("channel %q has a cue of the unknown kind %q", s.Channel.Name, cue.Verb)
			}
			s.Cues[i] = cue.bounded()
		}
		plan = plan.with(s)
	}
	*p = plan
	return nil
}
