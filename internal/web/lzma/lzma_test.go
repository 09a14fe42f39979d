package lzma

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"os"
	"os/exec"
	"testing"

	"github.com/novella-vn/novella/internal/need"
)

// byXZ has xz decode a stream, under the header of a .lzma file.
func byXZ(t *testing.T, packed []byte, size int) []byte {
	t.Helper()
	header := binary.LittleEndian.AppendUint64([]byte{contextBits, 0, 0, 0, 1}, uint64(size))
	xz := exec.CommandContext(t.Context(), need.Program(t, "xz"), "--decompress", "--format=lzma")
	xz.Stdin, xz.Stderr = bytes.NewReader(append(header, packed...)), os.Stderr
	data, err := xz.Output()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// patchwork returns bytes that are noise, runs and copies from near and far.
func patchwork(seed uint64, size int) (data []byte) {
	r := rand.New(rand.NewPCG(seed, 0))
	for len(data) < size {
		data = append(data, byte(r.IntN(1<<r.IntN(9))))
		distance := 1 + r.IntN(min(len(data), 1<<r.IntN(20)))
		for range r.IntN(1 << r.IntN(10)) {
			data = append(data, data[len(data)-distance])
		}
	}
	return data[:size]
}

func TestXZReadsWhatIsWritten(t *testing.T) {
	noise := make([]byte, 3*horizon)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	inputs := [][]byte{nil, {0}, []byte("abab"), make([]byte, 5000), noise}
	for seed := range uint64(20) {
		inputs = append(inputs, patchwork(seed, 3+1<<seed))
	}
	for i, data := range inputs {
		if !bytes.Equal(byXZ(t, Compress(data), len(data)), data) {
			t.Errorf("input %d, of %d bytes, came back changed", i, len(data))
		}
	}
}

func TestAProgramShrinksAsItDoesWithXZ(t *testing.T) {
	program, err := os.ReadFile(os.Args[0])
	if err != nil {
		t.Fatal(err)
	}
	program = program[:1<<20]
	xz := exec.CommandContext(t.Context(), need.Program(t, "xz"), "--format=lzma")
	xz.Stdin = bytes.NewReader(program)
	theirs, err := xz.Output()
	if err != nil {
		t.Fatal(err)
	}
	if ours := Compress(program); len(ours) > len(theirs)*104/100 {
		t.Errorf("%d bytes, against xz's %d", len(ours), len(theirs))
	}
}
