package story

import "github.com/novella-vn/novella/internal/value"

// Late is a line that is compiled each time it is reached, because variables decide
// what it is. No script can write it.
type Late struct {
	At
	ID   string // Stands for the ids of its lines, and finds its translation.
	Text string // As it was written.
	// Compile returns the statements that the line stands for now. get reads a variable,
	// and gives nil for one that is not set. They hold no label, call or return.
	Compile func(get func(name string) value.Value) (Block, error)
}
