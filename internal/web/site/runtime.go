package site

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/novella-vn/novella/internal/web/lzma"
)

const (
	// The pieces of a program are compressed, and inflated, side by side. Smaller ones shrink less.
	largestPiece = 20 << 20
	// cacheFolder is in the user's cache. Its number changes with the format.
	cacheFolder = "novella/web-runtime-1"
	cacheLife   = 30 * 24 * time.Hour
)

// piece is a part of a program.
type piece struct {
	file
	Inflated int `json:"inflated"` // Its size then; 0 if it is not compressed.
}

// addProgram compresses a file for the page to inflate, as many hosts would send it at full size.
func (s *folder) addProgram(plain []byte, asIs bool, announce func()) []piece {
	if asIs || len(plain) == 0 {
		return []piece{{file: s.add(plain, ".bin")}}
	}
	packed := make([][]byte, len(plain)/largestPiece+1)
	bound := func(i int) int { return len(plain) * i / len(packed) }
	var work sync.WaitGroup
	for i := range packed {
		work.Go(func() { packed[i] = compressed(plain[bound(i):bound(i+1)], announce) })
	}
	work.Wait()
	var pieces []piece
	for i, data := range packed {
		pieces = append(pieces, piece{s.add(data, ".bin"), bound(i+1) - bound(i)})
	}
	return pieces
}

// compressed keeps its result in the user's cache, if it can, as a runtime takes many seconds.
func compressed(plain []byte, announce func()) []byte {
	compress := func() []byte { return lzma.Compress(differenced(plain)) }
	dir, err := os.UserCacheDir()
	if err != nil || len(plain) < 1<<20 {
		return compress()
	}
	dir = filepath.Join(dir, cacheFolder)
	path := filepath.Join(dir, digest(plain))
	// An entry ends in its own digest, so one that is half written is not used.
	if entry, _ := os.ReadFile(path); len(entry) > 2*nameLength {
		if packed := entry[:len(entry)-2*nameLength]; bytes.HasSuffix(entry, []byte(digest(packed))) {
			return packed
		}
	}
	announce()
	packed := compress()
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > cacheLife {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	if os.MkdirAll(dir, 0o755) == nil {
		_ = os.WriteFile(path, append(packed, digest(packed)...), 0o644)
	}
	return packed
}

// differenced replaces two kinds of number that climb through a Go program by
// their steps, which compress far better: the return address that each call stores
// (i64.const, five bytes, i64.store) and the place of each run of data (i32.const,
// four bytes, end). page/inflate.js undoes it, for any input.
func differenced(plain []byte) []byte {
	const i32Const, i64Const, end, i64Store, more = 0x41, 0x42, 0x0b, 0x37, 0x80
	data := bytes.Clone(plain)
	var last [2]uint32
	for i := 0; i+6 < len(data); i++ {
		isPlace := data[i] == i32Const && data[i+4] < more && data[i+5] == end
		isReturn := data[i] == i64Const && data[i+4] >= more && data[i+5] < more && data[i+6] == i64Store
		if !isPlace && !isReturn || data[i+1]&data[i+2]&data[i+3] < more {
			continue
		}
		// The number is in groups of seven bits, and a borrow crosses the gaps while they are clear.
		const gaps = 0x80808080
		word, previous := binary.LittleEndian.Uint32(data[i+1:]), &last[data[i]-i32Const]
		binary.LittleEndian.PutUint32(data[i+1:], (word&^gaps-*previous)&^gaps|word&gaps)
		*previous = word &^ gaps
		i += 5
	}
	return data
}
