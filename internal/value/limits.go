package value

import (
	"errors"
	"fmt"
)

// Limits on one value.
const (
	MaxItems = 1 << 20 // In a list, tuple, dict or set.
	MaxText  = 1 << 24 // Bytes in a str.
	MaxDepth = 200     // Levels that are printed, compared or hashed.
)

// The errors of going past a limit.
var (
	ErrTooDeep  = fmt.Errorf("the value is nested more than %d levels deep", MaxDepth)
	ErrTooLarge = fmt.Errorf("the value is too large (the limit is %d items or %d MB of text)", MaxItems, MaxText>>20)
	ErrBudget   = errors.New("too many steps")
)

// Budget is the steps that some work may still take. Values share their parts,
// so a walk over a small heap can be astronomically long: every walk has one.
type Budget int64

const (
	// BytesPerStep is how much text one step reads or writes.
	BytesPerStep = 8

	// ampleBudget bounds the walks whose caller brings no budget.
	ampleBudget Budget = 4 * MaxItems
)

// Spend takes n steps.
func (b *Budget) Spend(n int) error {
	if *b -= Budget(n); *b < 0 {
		return ErrBudget
	}
	return nil
}

// walk is the state of one bounded recursion over a value. It keeps its first
// error, after which every step fails.
type walk struct {
	heap   *Heap
	budget *Budget
	err    error

	inFunction bool // A key is being made of a function's parts.
}

func (w *walk) step(depth, cost int) bool {
	if w.err == nil {
		w.err = w.budget.Spend(cost)
	}
	if depth > MaxDepth {
		w.fail(ErrTooDeep)
	}
	return w.err == nil
}

func (w *walk) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}
