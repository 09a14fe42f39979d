package trace

import (
	"encoding/json"
	"io"
)

// The kinds of record. The last record of a trace is one of the last three.
const (
	Say     = "say"
	Menu    = "menu"
	Input   = "input"
	Screen  = "screen"
	Restart = "restart"
	End     = "end"
	Stopped = "stopped"
	Error   = "error"
)

// Record is one line of a transcript. The parts of other kinds are nil.
type Record struct {
	Kind string `json:"kind"`
	*Line
	Name *string `json:"name,omitempty"` // Of a screen.
	*Choice
	*Question
	Message string `json:"message,omitempty"`
}

// Line is the part of a say record.
type Line struct {
	Who    string   `json:"who"`
	Text   string   `json:"text"`
	Images []string `json:"images"`
	ID     string   `json:"id"`
}

// Choice is the part of a menu or a screen record.
type Choice struct {
	Choices []string `json:"choices"`
	Chose   int      `json:"chose"`
}

// Question is the part of an input record.
type Question struct {
	Prompt string `json:"prompt"`
	Answer string `json:"answer"`
}

// Printer returns a function that writes each record as a line of JSON.
func Printer(w io.Writer) func(Record) error {
	e := json.NewEncoder(w)
	e.SetEscapeHTML(false)
	return func(r Record) error { return e.Encode(r) }
}
