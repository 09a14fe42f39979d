package site

import (
	"bytes"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/web/lzma"
)

// unfoldAll has the page's own code unfold the files that it is given, each followed by its size.
const unfoldAll = `import { readFileSync, writeFileSync } from "node:fs";
import { unfold } from "./page/unfold.js";
for (const args = process.argv.slice(1); args.length > 0; ) {
  const [file, size] = args.splice(0, 2);
  writeFileSync(file, unfold(readFileSync(file), Number(size)));
}`

func smallProgram(t *testing.T) []byte {
	t.Helper()
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte("package main\nfunc main() {}"), 0o644))
	build := exec.CommandContext(t.Context(), need.Program(t, "go"), "build", "-trimpath", "-o", "main.wasm", "main.go")
	build.Dir, build.Env, build.Stderr = dir, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	must(t, build.Run())
	module, err := os.ReadFile(filepath.Join(dir, "main.wasm"))
	must(t, err)
	return module
}

func TestThePageUnfoldsWhateverIsFolded(t *testing.T) {
	node, module := need.Program(t, "node"), smallProgram(t)
	code, _ := splitData(module)
	if plain, folded := len(lzma.Compress(code)), len(lzma.Compress(fold(code))); folded > plain*9/10 {
		t.Errorf("folding takes the code from %d bytes to %d; has Go's way of compiling changed?", plain, folded)
	}
	inputs := [][]byte{code, code[:len(code)/2], module, {markTable, markLiteral}}
	for seed := range uint64(6) {
		r, damaged := rand.New(rand.NewPCG(seed, 0)), bytes.Clone(module)
		for range 20 << (2 * seed) {
			damaged[r.IntN(len(damaged))] = byte(r.Uint32())
		}
		damaged, _ = splitData(damaged)
		inputs = append(inputs, damaged)
	}
	dir, args := t.TempDir(), []string{"--input-type=module", "--eval", unfoldAll}
	for i, input := range inputs {
		args = append(args, filepath.Join(dir, strconv.Itoa(i)), strconv.Itoa(len(input)))
		must(t, os.WriteFile(args[len(args)-2], fold(input), 0o644))
	}
	if out, err := exec.CommandContext(t.Context(), node, args...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for i, input := range inputs {
		if got, _ := os.ReadFile(filepath.Join(dir, strconv.Itoa(i))); !bytes.Equal(got, input) {
			t.Errorf("input %d came back changed", i)
		}
	}
}

func TestSegmentsOfDataAreJoined(t *testing.T) {
	const head, after = "\x00asm\x01\x00\x00\x00\x0a\x01\x00", "\x00\x02\x01n"
	code, rest := splitData([]byte(head + "\x0b\x0e\x02" + "\x00\x41\x05\x0b\x01c" + "\x00\x41\x01\x0b\x02ab" + after))
	if want := "\x0b\x0c\x01\x00\x41\x00\x0b\x06" + "\x00ab\x00\x00c" + after; string(code) != head || string(rest) != want {
		t.Errorf("got %q and %q", code, rest)
	}
}
