// Package save stores games: saves that find their place again after the story
// has been edited, and persistent data that running copies merge.
//
// A file holds data only, and loading one never runs code from it. It is written
// whole or not at all, and one that cannot be read is never destroyed.
// docs/saves.md describes the format.
package save

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/sound"
)

// Format is the version of the files that are written.
const Format = 1

const saveKind = "novella save"

var errNewer = errors.New("it was written by a newer version of Novella; update the game to use it")

// stamp begins every file.
type stamp struct {
	Kind   string `json:"kind"`
	Format int    `json:"format"`
}

// Header is what a save says about itself.
type Header struct {
	Game     string    `json:"game"`
	Version  string    `json:"version"`
	Time     time.Time `json:"time"`
	PlayTime float64   `json:"play_seconds"`
	Label    string    `json:"label"`
	Line     string    `json:"line"` // The line or the menu that it was made at.
}

// caption returns the line or the menu that r shows, or else its last line, as
// plain text.
func caption(r *runner.Runner) string {
	switch in, history := r.Interaction(), r.State().History; {
	case in.Line != nil:
		return markup.Shown(in.Line.Text)
	case in.Kind == runner.Menu:
		var choices []string
		for _, choice := range in.Choices {
			choices = append(choices, markup.Shown(choice.Text))
		}
		return strings.Join(choices, " / ")
	case in.Kind == runner.Input:
		return markup.Shown(in.Prompt)
	case history != nil:
		return markup.Shown(history.Top.Text)
	}
	return ""
}

// file is a save as it is stored.
type file struct {
	stamp
	Header
	Places      map[string]sound.Place `json:"places,omitempty"`
	Addresses   []address              `json:"addresses"`
	Characters  []json.RawMessage      `json:"characters"`
	Checkpoints []checkpoint           `json:"checkpoints"`
}

func parseSave(data []byte) (*file, error) {
	var f file
	if err := parseStamped(data, saveKind, &f); err != nil {
		return nil, err
	}
	if len(f.Checkpoints) == 0 {
		return nil, errors.New("it is damaged: it holds no checkpoint")
	}
	return &f, nil
}

func parseHeader(data []byte) (Header, error) {
	var h Header
	err := parseStamped(data, saveKind, &h)
	return h, err
}

// parseStamped checks the kind and the version before anything else, as a newer
// format may have any shape.
func parseStamped(data []byte, kind string, into any) error {
	// A player who has edited the file may have saved it with a BOM, or as UTF-16.
	if text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
		data = text
	}
	var s stamp
	err := json.Unmarshal(data, &s)
	_, broken := errors.AsType[*json.SyntaxError](err)
	switch {
	case len(bytes.TrimSpace(data)) == 0:
		return errors.New("it is empty")
	case broken:
		return errors.New("it is cut short or is not JSON")
	case s.Kind == kind && s.Format > Format:
		return fmt.Errorf("%w (format %d; this one reads up to %d)", errNewer, s.Format, Format)
	case s.Kind != kind || s.Format < 1:
		return fmt.Errorf("it is not a %q file", kind)
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("it is damaged: %w", err)
	}
	return nil
}

func encode(contents any) ([]byte, error) {
	var b bytes.Buffer
	e := json.NewEncoder(&b)
	e.SetEscapeHTML(false)
	err := e.Encode(contents)
	return b.Bytes(), err
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
