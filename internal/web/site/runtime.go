package site

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/novella-vn/novella/internal/web/lzma"
)

const (
	// The pieces of a program are compressed, and inflated, side by side. Smaller ones shrink less.
	largestPiece = 20 << 20
	// cacheFolder is in the user's cache. Its number changes with the format.
	cacheFolder = "novella/web-runtime-2"
	cacheLife   = 30 * 24 * time.Hour
)

// piece is a part of a program.
type piece struct {
	file
	Inflated int `json:"inflated"` // Its size then; 0 if it is not compressed.
	Unfolded int `json:"unfolded"` // Its size after that; 0 if it is not folded.
}

// addRuntime is addProgram for the program in Go, whose form is known.
func (s *folder) addRuntime(module []byte, asIs bool, announce func()) []piece {
	if asIs || len(module) == 0 {
		return s.addProgram(module, true, announce)
	}
	code, data := splitData(module)
	pieces := s.addPieces(append([][]byte{fold(code)}, divided(data)...), announce)
	pieces[0].Unfolded = len(code)
	return pieces
}

// addProgram compresses a file for the page to inflate, as many hosts would send it at full size.
func (s *folder) addProgram(plain []byte, asIs bool, announce func()) []piece {
	if asIs || len(plain) == 0 {
		return []piece{{file: s.add(plain)}}
	}
	return s.addPieces(divided(plain), announce)
}

func divided(data []byte) [][]byte {
	return slices.Collect(slices.Chunk(data, len(data)/(len(data)/largestPiece+1)+1))
}

func (s *folder) addPieces(plain [][]byte, announce func()) []piece {
	packed := make([][]byte, len(plain))
	var work sync.WaitGroup
	for i := range plain {
		work.Go(func() { packed[i] = compressed(plain[i], announce) })
	}
	work.Wait()
	var pieces []piece
	for i, data := range packed {
		pieces = append(pieces, piece{file: s.add(data), Inflated: len(plain[i])})
	}
	return pieces
}

// compressed keeps its result in the user's cache, if it can, as a runtime takes many seconds.
func compressed(plain []byte, announce func()) []byte {
	dir, err := os.UserCacheDir()
	if err != nil || len(plain) < 1<<20 {
		return lzma.Compress(plain)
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
	packed := lzma.Compress(plain)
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
