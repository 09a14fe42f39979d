package assets

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
)

// The index of an archive is a Python pickle, which is a program for a small
// stack machine. This reader knows only the instructions that build plain data,
// so there is nothing that an index could make it run.

// A pickled value is an int64, a string, nil, a *sequence or a function.
type (
	sequence struct{ items []any } // A list, a tuple, or a dict's keys and values in turn.
	function string                // Only named.
)

var errPickleCut = errors.New("its index is cut short")

type unpickler struct {
	data  []byte
	stack []any
	marks []int
	memo  map[int64]any
	err   error // It is sticky, so that an instruction need not check each step.
}

func unpickle(data []byte) (any, error) {
	u := &unpickler{data: data, memo: map[int64]any{}}
	for steps := 0; u.err == nil; steps++ {
		op := byte(u.number(1))
		if op == '.' {
			return u.pop(), u.err
		}
		if u.step(op); steps > 16*maxFiles || len(u.stack) > 3*maxFiles || len(u.memo) > 6*maxFiles {
			return nil, errTooMany
		}
	}
	return nil, u.err
}

func (u *unpickler) fail(err error) {
	if u.err == nil {
		u.err = err
	}
}

func (u *unpickler) take(n int64) []byte {
	if n < 0 || n > int64(len(u.data)) {
		u.fail(errPickleCut)
		return nil
	}
	taken := u.data[:n]
	u.data = u.data[n:]
	return taken
}

// number reads an unsigned little-endian number of up to eight bytes.
func (u *unpickler) number(size int64) (n int64) {
	for _, b := range slices.Backward(u.take(size)) {
		n = n<<8 | int64(b)
	}
	return n
}

func (u *unpickler) line() string {
	return string(bytes.TrimSpace(u.take(int64(bytes.IndexByte(u.data, '\n') + 1))))
}

func (u *unpickler) push(v any) { u.stack = append(u.stack, v) }

// from takes the values from a height of the stack up.
func (u *unpickler) from(height int) []any {
	if height < 0 || height > len(u.stack) {
		u.fail(errors.New("its index is damaged"))
		return nil
	}
	items := slices.Clone(u.stack[height:])
	u.stack = u.stack[:height]
	return items
}

func (u *unpickler) pop() any {
	if items := u.from(len(u.stack) - 1); items != nil {
		return items[0]
	}
	return nil
}

func (u *unpickler) top() any {
	v := u.pop()
	u.push(v)
	return v
}

func (u *unpickler) sinceMark() []any {
	height := -1
	if n := len(u.marks); n > 0 {
		height, u.marks = u.marks[n-1], u.marks[:n-1]
	}
	return u.from(height)
}

func (u *unpickler) extend(items []any) {
	if s, ok := u.top().(*sequence); ok {
		s.items = append(s.items, items...)
	} else {
		u.from(-1)
	}
}

// operandSizes has the bytes of each instruction's first operand.
var operandSizes = [256]int64{
	'K': 1, 'M': 2, 'J': 4, 0x8a: 1, 0x80: 1, 0x95: 8, 'q': 1, 'r': 4, 'h': 1, 'j': 4,
	'U': 1, 'C': 1, 0x8c: 1, 'T': 4, 'B': 4, 'X': 4,
}

func (u *unpickler) step(op byte) {
	n := u.number(operandSizes[op])
	switch op {
	case 0x80, 0x95: // PROTO, FRAME
	case 'N':
		u.push(nil)
	case 'K', 'M':
		u.push(n)
	case 'J':
		u.push(int64(int32(n)))
	case 0x8a: // LONG1. A negative one comes out too large, and is refused as such.
		if n > 8 {
			u.fail(errors.New("its index holds a number that is too large"))
		}
		u.push(u.number(n))
	case 'U', 'C', 0x8c, 'T', 'B', 'X': // Text and bytes.
		u.push(string(u.take(n)))
	case '(':
		u.marks = append(u.marks, len(u.stack))
	case ']', '}', ')':
		u.push(&sequence{})
	case 0x85, 0x86, 0x87: // TUPLE1 to TUPLE3
		u.push(&sequence{u.from(len(u.stack) - int(op-0x84))})
	case 't', 'l', 'd':
		u.push(&sequence{u.sinceMark()})
	case 'a':
		u.extend(u.from(len(u.stack) - 1))
	case 's':
		u.extend(u.from(len(u.stack) - 2))
	case 'e', 'u':
		u.extend(u.sinceMark())
	case 'q', 'r':
		u.memo[n] = u.top()
	case 0x94: // MEMOIZE
		u.memo[int64(len(u.memo))] = u.top()
	case 'h', 'j':
		u.push(u.memo[n])
	case 'c':
		u.push(function(u.line() + "." + u.line()))
	case 'R':
		arguments, _ := u.pop().(*sequence)
		name, _ := u.pop().(function)
		u.push(u.bytesFrom(name, arguments))
	default:
		u.fail(fmt.Errorf("its index holds more than plain data (pickle instruction %#02x)", op))
	}
}

// bytesFrom reads the two calls as which Python 3 writes bytes for Python 2.
func (u *unpickler) bytesFrom(name function, arguments *sequence) string {
	switch {
	case arguments == nil:
	case name == "__builtin__.bytes" && len(arguments.items) == 0:
		return ""
	case name == "_codecs.encode" && len(arguments.items) == 2:
		if text, _ := arguments.items[0].(string); len(text) <= maxPrefix {
			var latin1 []byte
			for _, c := range text {
				latin1 = append(latin1, byte(c))
			}
			return string(latin1)
		}
	}
	u.fail(fmt.Errorf("its index asks to run %.60q, which is never done", name))
	return ""
}
