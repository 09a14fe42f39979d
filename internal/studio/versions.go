package studio

import "github.com/novella-vn/novella/internal/diag"

// versions remembers the texts that pages have been shown. A change names the
// revision that its page saw, and is carried out on the texts of that revision.
type versions struct {
	present   map[string]*diag.Source
	past      []pastText // Oldest first.
	size      int
	forgotten int               // Revisions before this are no longer whole.
	written   map[string]string // What Studio has put in a file since it was last read.
}

type pastText struct {
	source  *diag.Source
	until   int  // The first revision at which it was seen to have gone.
	outside bool // Another program replaced it.
}

const maxPastBytes = 64 << 20

// notice takes note of a file's text at the latest revision.
func (v *versions) notice(src *diag.Source, revision int) {
	if last := v.present[src.Name]; last != nil && last.Text != src.Text {
		written, own := v.written[src.Name]
		v.past = append(v.past, pastText{last, revision, !own || written != src.Text})
		for v.size += len(last.Text); v.size > maxPastBytes && len(v.past) > 1; v.past = v.past[1:] {
			v.size, v.forgotten = v.size-len(v.past[0].source.Text), v.past[0].until
		}
	}
	v.present[src.Name] = src
	delete(v.written, src.Name)
}

// at returns the texts of a revision that have since been replaced, by file. Each
// is marked outside if any of the changes since was another program's.
func (v *versions) at(revision int) map[string]pastText {
	texts := map[string]pastText{}
	for _, text := range v.past {
		if first, ok := texts[text.source.Name]; ok {
			first.outside = first.outside || text.outside
			texts[text.source.Name] = first
		} else if text.until > revision {
			texts[text.source.Name] = text
		}
	}
	return texts
}

// conflict is a change made on a text that is no longer the file's.
type conflict struct {
	File   string  `json:"file"`
	Gone   bool    `json:"gone"`   // The file has been deleted.
	Theirs string  `json:"theirs"` // What the file holds.
	Mine   string  `json:"mine"`   // What the change would have made.
	Both   *string `json:"both"`   // The two changes together, if they touch different lines.
	// Partial says that the change reaches other files too, so Mine alone would be half of it.
	Partial bool `json:"partial"`
}

func (c *conflict) Error() string { return c.File + " was changed by another program" }
