// Package runtimes provides the programs that exported games run on. A release
// has them beside the tool; otherwise they are built from source into the user's cache.
package runtimes

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

// Folder holds the runtimes beside a released tool, and the environment variable
// Variable names another such folder.
const (
	Folder   = "runtimes"
	Variable = "NOVELLA_RUNTIMES"
)

// Platform is a GOOS and a GOARCH.
type Platform struct{ OS, Arch string }

func (p Platform) String() string { return p.OS + "-" + p.Arch }

// The platforms that games are exported for.
var (
	Linux    = Platform{"linux", "amd64"}
	Windows  = Platform{"windows", "amd64"}
	MacIntel = Platform{"darwin", "amd64"}
	MacApple = Platform{"darwin", "arm64"}
	Web      = Platform{"js", "wasm"}
)

// Platforms returns every platform that has a runtime.
func Platforms() []Platform { return []Platform{Linux, Windows, MacIntel, MacApple, Web} }

// Runtime is a compiled program, with what must go along with it.
type Runtime struct {
	Program []byte
	Notices []byte // The licences of all the code in it.
	Glue    []byte // For the web, the wasm_exec.js of the Go that built it.
}

const (
	programFile = "player"
	noticesFile = "notices.txt"
	glueFile    = "wasm_exec.js"
)

// Read reads a runtime from the folder that [Compile] filled.
func Read(dir string, p Platform) (r Runtime, err error) {
	parts := map[string]*[]byte{programFile: &r.Program, noticesFile: &r.Notices}
	if p == Web {
		parts[glueFile] = &r.Glue
	}
	for name, part := range parts {
		if *part, err = os.ReadFile(filepath.Join(dir, name)); err != nil {
			return Runtime{}, err
		}
	}
	return r, nil
}

// Finder finds runtimes. Its zero value is ready.
type Finder struct {
	// Progress hears of work that takes a while.
	Progress func(message string)
}

func (f Finder) say(format string, args ...any) {
	if f.Progress != nil {
		f.Progress(fmt.Sprintf(format, args...))
	}
}

// Prebuilt returns the folder in which released runtimes would be.
func Prebuilt() string {
	if dir := os.Getenv(Variable); dir != "" {
		absolute, _ := filepath.Abs(dir)
		return absolute
	}
	tool, _ := os.Executable()
	if target, err := filepath.EvalSymlinks(tool); err == nil {
		tool = target
	}
	return filepath.Join(filepath.Dir(tool), Folder)
}

// Player returns Novella's player for a platform.
func (f Finder) Player(ctx context.Context, p Platform) (Runtime, error) {
	prebuilt := filepath.Join(Prebuilt(), p.String())
	if r, err := Read(prebuilt, p); !errors.Is(err, fs.ErrNotExist) {
		return r, err
	}
	source, unusable := Source()
	dir, unlock, err := cache(ctx, fmt.Sprintf("%.6x-%s", sha256.Sum256([]byte(source)), p))
	if err != nil {
		return Runtime{}, err
	}
	defer unlock()

	if unusable == nil {
		unusable = checkGo()
	}
	kept, err := Read(dir, p)
	switch {
	case unusable != nil && err == nil:
		return kept, nil
	case unusable != nil:
		return Runtime{}, fmt.Errorf("there is no player in %s, and one cannot be built: %w", prebuilt, unusable)
	case err != nil:
		f.say("Compiling the player for %s into %s; this takes a few minutes, once", p, dir)
	}
	// Go leaves the program alone unless the source has changed.
	if err := CompilePlayer(ctx, source, p, dir); err != nil {
		return Runtime{}, err
	}
	return Read(dir, p)
}

// Source returns the folder that the running program was compiled from, and an
// error if Novella's source is no longer there.
func Source() (string, error) {
	_, file, _, _ := runtime.Caller(0)
	source := filepath.Join(filepath.FromSlash(file), "..", "..", "..", "..")
	if !filepath.IsAbs(source) {
		return source, errors.New("this copy of Novella does not know where its source is; " +
			"unpack the whole of a release archive, or run `go install ./cmd/novella` in a clone")
	}
	if _, err := os.Stat(filepath.Join(source, "go.mod")); err != nil {
		return source, fmt.Errorf("the source of Novella has gone from %s; run `go install ./cmd/novella` in a clone", source)
	}
	return source, nil
}

// cache returns the path of a folder in the user's cache, which no other build
// uses until it is unlocked.
func cache(ctx context.Context, name string) (dir string, unlock func(), err error) {
	base, err := os.UserCacheDir()
	if err != nil {
		return "", nil, err
	}
	dir = filepath.Join(base, "novella", Folder, name)
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return "", nil, err
	}
	lock := flock.New(dir + ".lock")
	if _, err := lock.TryLockContext(ctx, 200*time.Millisecond); err != nil {
		return "", nil, err
	}
	return dir, func() { _ = lock.Unlock() }, nil
}
