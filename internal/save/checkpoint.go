package save

import (
	"encoding/json"
	"time"

	"github.com/novella-vn/novella/internal/story"
)

// checkpoint is the saved form of a state. Variables, objects, visits, calls,
// history, page, stage and sound say only what changed since the one before.
type checkpoint struct {
	At      int               `json:"at"` // Among the file's addresses.
	Calls   stackChange[call] `json:"calls,omitzero"`
	Replies []json.RawMessage `json:"replies,omitempty"`
	Changes []*changes        `json:"changes,omitempty"` // Beside the replies, and one more for a wait that goes on.
	Passing bool              `json:"passing,omitempty"`
	Barrier bool              `json:"barrier,omitempty"`

	Variables rawValues       `json:"variables,omitempty"`
	Deleted   []string        `json:"deleted,omitempty"`
	Objects   json.RawMessage `json:"objects,omitempty"`
	Visits    map[string]int  `json:"visits,omitempty"`
	Random    uint64          `json:"random,string"`
	Clock     time.Duration   `json:"clock,omitempty"`

	Stage   json.RawMessage `json:"stage,omitempty"`
	Sound   json.RawMessage `json:"sound,omitempty"`
	Screens []screen        `json:"screens,omitempty"`

	Voice       string            `json:"voice,omitempty"`
	Sustained   bool              `json:"sustained,omitempty"`
	Window      string            `json:"window,omitempty"`
	WindowShown bool              `json:"window_shown,omitempty"`
	History     stackChange[line] `json:"history,omitzero"`
	Page        stackChange[line] `json:"page,omitzero"`
	Last        *line             `json:"last,omitempty"`
	Held        *line             `json:"held,omitempty"`
	Language    string            `json:"language,omitempty"`
}

// stackChange takes items off the end of a list and then adds others.
type stackChange[T any] struct {
	Drop int `json:"drop,omitempty"`
	Add  []T `json:"add,omitempty"`
}

type call struct {
	From     int     `json:"from"` // Among the file's addresses.
	Resume   bool    `json:"resume,omitempty"`
	Shadowed []field `json:"shadowed,omitempty"`
}

// field has no value if its name was unset.
type field struct {
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value,omitempty"`
}

type screen struct {
	Name      string            `json:"name"`
	Arguments []json.RawMessage `json:"arguments,omitempty"`
	Keywords  []field           `json:"keywords,omitempty"`
	Variables []field           `json:"variables,omitempty"`
	Shown     time.Duration     `json:"shown,omitempty"`
	Called    bool              `json:"called,omitempty"`
}

type line struct {
	ID        string   `json:"id,omitempty"`
	Who       string   `json:"who,omitempty"`
	Text      string   `json:"text"`
	Character int      `json:"character"` // Among the file's characters.
	Extends   bool     `json:"extends,omitempty"`
	Voice     string   `json:"voice,omitempty"`
	Phrases   []phrase `json:"phrases,omitempty"`
}

type phrase struct {
	ID      string  `json:"id"`
	Speaker string  `json:"speaker,omitempty"`
	Text    string  `json:"text,omitempty"`
	Values  []field `json:"values,omitempty"`
	Turn    int     `json:"turn,omitempty"`
	Follows bool    `json:"follows,omitempty"`
}

var windowNames = [...]string{story.WindowAuto: "", story.WindowShow: "show", story.WindowHide: "hide"}
