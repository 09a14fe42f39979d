package site

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// Go compiles a function to a row of blocks, with a table from its program counter
// to the block to resume. Every jump and call then spells out a counter and a depth,
// and those numbers are a fifth of the compressed code, though they all follow from
// the table. Folding puts these marks, none of which is an opcode, in their place.
// page/unfold.js undoes it. Whatever is not as expected is kept as it is.
const (
	markLiteral = 0xe0 + iota // The next byte is no mark.
	markTable                 // Then the functions since the last table, the count of blocks, and the counters in each.
	markNext                  // The end of one of those blocks.
	markJump                  // The first counter of a block. This and the next two count blocks from the present one.
	markReturn                // The same, with the function's number above it.
	markOut                   // A depth, less the blocks still to end.
	afterMarks
)

const (
	codeSection, dataSection = 10, 11
	firstFunction            = 0x1000 // The number that Go's counters give it.

	opBlock, opIf, opEnd, opBr, opBrIf, opBrTable = 0x02, 0x04, 0x0b, 0x0c, 0x0d, 0x0e
	opI32Const, opI64Const, opLocalSet            = 0x41, 0x42, 0x21
)

// A scanner reads WebAssembly. Past the end it gives zeros.
type scanner struct {
	data []byte
	at   int
}

func (s *scanner) more() bool { return s.at < len(s.data) }

func (s *scanner) take(n int) []byte {
	taken := s.data[s.at:][:min(n, len(s.data)-s.at)]
	s.at += len(taken)
	return taken
}

func (s *scanner) byte() (b byte) {
	if s.more() {
		b = s.take(1)[0]
	}
	return b
}

func (s *scanner) number() (n int) {
	for shift, b := 0, byte(0x80); b >= 0x80; shift += 7 {
		b = s.byte()
		n |= int(b&0x7f) << shift
	}
	return max(n, 0)
}

// section moves to the content of a module's section, and returns where its header begins and it ends.
func (s *scanner) section(id byte) (start, end int) {
	for s.take(len("\x00asm\x01\x00\x00\x00")); s.more(); {
		start = s.at
		found, size := s.byte(), s.number()
		if found == id {
			return start, s.at + min(size, len(s.data)-s.at)
		}
		s.take(size)
	}
	return s.at, s.at
}

// skipOperands passes those of the instructions that Go uses and folding leaves alone.
func (s *scanner) skipOperands(op byte) {
	switch {
	case op == 0x11, op >= 0x28 && op <= 0x3e: // An indirect call, a load or a store.
		s.number()
		s.number()
	case op >= opBlock && op <= opIf, op == 0x10, op >= 0x20 && op <= 0x24, op == 0x3f, op == 0x40:
		s.number()
	case op == 0x43, op == 0x44: // A float.
		s.take(4 * int(op-0x42))
	case op == 0xfc: // What follows reads well enough as instructions.
		s.number()
	}
}

// appendSigned appends a number that is not negative as a signed LEB128.
func appendSigned(b []byte, n int) []byte {
	for ; n >= 0x40; n >>= 7 {
		b = append(b, byte(n)|0x80)
	}
	return append(b, byte(n))
}

type folding struct {
	scanner
	out    []byte
	copied int // Of data.

	function int
	counters []int // The first of each block.
	block    int
}

// fold returns a module with its code folded.
func fold(module []byte) []byte {
	f := &folding{scanner: scanner{data: module}}
	_, end := f.section(codeSection)
	for i, count := 0, f.number(); i < count && f.at < end; i++ {
		size := f.number()
		stop := f.at + min(size, max(end-f.at, 0))
		f.data = module[:stop]
		f.foldBody(i)
		f.data, f.at = module, stop
	}
	f.copyTo(len(module))
	return f.out
}

func (f *folding) copyTo(end int) {
	for _, b := range f.data[f.copied:end] {
		if b >= markLiteral && b < afterMarks {
			f.out = append(f.out, markLiteral)
		}
		f.out = append(f.out, b)
	}
	f.copied = end
}

// replace puts a mark in place of what was read since start, if that is what the mark unfolds to.
func (f *folding) replace(start int, unfolded []byte, mark byte, numbers ...int) bool {
	if !bytes.Equal(f.data[start:f.at], unfolded) {
		return false
	}
	f.copyTo(start)
	f.out, f.copied = append(f.out, mark), f.at
	for _, n := range numbers {
		f.out = binary.AppendVarint(f.out, int64(n))
	}
	return true
}

func (f *folding) foldBody(function int) {
	for groups := f.number(); groups > 0 && f.more(); groups-- { // Of locals.
		f.number()
		f.byte()
	}
	var room [binary.MaxVarintLen64]byte
	for tabled, depth := false, 0; f.more(); { // The depth is within the present block.
		switch op, start := f.byte(), f.at; {
		case op == opBrTable:
			if f.foldTable(function) {
				tabled, depth = true, 0
			}
		case op == opEnd && tabled && depth == 0:
			f.replace(start-1, []byte{opEnd}, markNext)
			f.block++
		case op == opEnd:
			depth--
		case op == opBr, op == opBrIf:
			if n, left := f.number(), len(f.counters)-f.block; tabled && n >= left && n < 1<<16 {
				f.replace(start, binary.AppendUvarint(room[:0], uint64(n)), markOut, n-left)
			}
		case op == opI32Const, op == opI64Const:
			n, mark := f.number(), byte(markJump)
			counter, isCounter := n, bytes.HasPrefix(f.data[f.at:], []byte{opLocalSet, 0})
			if op == opI64Const {
				counter, isCounter, mark = n&0xffff, n>>16 == firstFunction+function, markReturn
			}
			if to, found := slices.BinarySearch(f.counters, counter); tabled && isCounter && found {
				f.replace(start, appendSigned(room[:0], n), mark, to-f.block)
			}
		default:
			if f.skipOperands(op); op >= opBlock && op <= opIf {
				depth++
			}
		}
	}
}

func (f *folding) foldTable(function int) bool {
	var lengths, counters []int
	var unfolded []byte
	count, start := f.number(), f.at
	for counter := 0; counter <= count && f.more(); counter++ { // The last is the default.
		block := f.number()
		if block < len(lengths)-1 || block > len(f.data)-start || counter >= 1<<16 {
			return false
		}
		for len(lengths) <= block {
			lengths, counters = append(lengths, 0), append(counters, counter)
		}
		lengths[block]++
		unfolded = binary.AppendUvarint(unfolded, uint64(block))
	}
	if !f.replace(start, unfolded, markTable, append([]int{function - f.function, len(lengths)}, lengths...)...) {
		return false
	}
	f.function, f.counters, f.block = function, counters, 0
	return true
}

// splitData divides a module before its data, and joins the segments of that into one.
// Go's linker makes 100,000 to leave out runs of zeros, which compress to less than their places do.
func splitData(module []byte) (code, rest []byte) {
	s := &scanner{data: module}
	start, end := s.section(dataSection)
	var memory []byte
	for count := s.number(); count > 0; count-- {
		kind, op, place, last, size := s.byte(), s.byte(), s.number(), s.byte(), s.number()
		if kind != 0 || op != opI32Const || last != opEnd || place > 2*len(module)+1<<24 || size > end-s.at {
			return module[:start], module[start:]
		}
		memory = append(memory, make([]byte, max(place+size-len(memory), 0))...)
		copy(memory[place:], s.take(size))
	}
	if len(memory) == 0 {
		return module[:start], module[start:]
	}
	segment := binary.AppendUvarint([]byte{1, 0, opI32Const, 0, opEnd}, uint64(len(memory)))
	header := binary.AppendUvarint([]byte{dataSection}, uint64(len(segment)+len(memory)))
	return module[:start], slices.Concat(header, segment, memory, module[end:])
}
