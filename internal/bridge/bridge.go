// Package bridge is what the public packages share and do not export.
package bridge

import (
	"errors"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

// Define is set by package novella, and takes its *Game. The result may come with errors.
var Define func(game any, python runner.CPython) (*runner.Game, diag.List)

// Load returns a *novella.Game ready to play and its warnings, or else all its errors.
func Load(game any, python runner.CPython) (*runner.Game, diag.List, error) {
	g, faults := Define(game, python)
	if err := Error(faults); err != nil {
		return nil, nil, err
	}
	return g, faults, nil
}

// Error returns the errors among faults, a line each, or nil if there are none.
func Error(faults diag.List) error {
	if !faults.HasErrors() {
		return nil
	}
	return errors.New(faults.Errors().Error())
}

// GoValue returns a copy of a story's value as nil, a bool, an int, a float64, a
// string, a []any or a map[string]any. Any other value is the text that it prints as.
func GoValue(heap *value.Heap, v value.Value) (any, error) {
	c := copier{heap: heap, left: 2 * value.MaxItems}
	return c.copy(v, 0)
}

type copier struct {
	heap *value.Heap
	left int // Lists share their parts, so a copy may be far larger than the heap.
}

func (c *copier) copy(v value.Value, depth int) (any, error) {
	if c.left--; c.left < 0 {
		return nil, value.ErrTooLarge
	} else if depth > value.MaxDepth {
		return nil, value.ErrTooDeep
	}
	var err error
	switch v := v.(type) {
	case value.NoneType:
		return nil, nil
	case value.Bool:
		return bool(v), nil
	case value.Int:
		return int(v), nil
	case value.Float:
		return float64(v), nil
	case value.Dict:
		keys, values := c.heap.Entries(v)
		copied := make(map[string]any, len(keys))
		for i := 0; i < len(keys) && err == nil; i++ {
			copied[c.heap.Str(keys[i])], err = c.copy(values[i], depth+1)
		}
		return copied, err
	}
	items, ok := c.heap.Items(v)
	if !ok {
		return c.heap.Str(v), nil
	}
	copied := make([]any, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		copied[i], err = c.copy(items[i], depth+1)
	}
	return copied, err
}
