package runtimes

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func checkGo() error {
	if _, err := exec.LookPath("go"); err != nil {
		return errors.New("the program `go` is not on the PATH; install Go from https://go.dev/dl/")
	}
	return nil
}

// Go runs the go command in a folder for a platform, and returns what it prints.
func Go(ctx context.Context, dir string, p Platform, args ...string) ([]byte, error) {
	if err := checkGo(); err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	// The author's own settings must not narrow the processors that a game runs on.
	cmd.Env = append(cmd.Environ(), "GOOS="+p.OS, "GOARCH="+p.Arch, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0")
	return output(cmd)
}

func output(cmd *exec.Cmd) ([]byte, error) {
	var log bytes.Buffer
	cmd.Stderr = &log
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w\n%s", cmd.Args[0], cmd.Args[1], err, bytes.TrimSpace(log.Bytes()))
	}
	return out, nil
}

// Build compiles the main package in source into a file that is small and holds
// no trace of where it was made.
func Build(ctx context.Context, source string, p Platform, file, linkerFlags string) error {
	args := []string{"build", "-buildvcs=false", "-ldflags=-s -w " + linkerFlags, "-o", file}
	if !strings.Contains(os.Getenv("GOFLAGS"), "-trimpath") {
		args = append(args, "-trimpath")
	}
	_, err := Go(ctx, source, p, args...)
	return err
}

// Compile makes a runtime of the main package in source, in the folder dir, whose
// path is absolute.
func Compile(ctx context.Context, source string, p Platform, dir string) error {
	var linkerFlags string
	if p.OS == "windows" {
		linkerFlags = "-H=windowsgui" // No console.
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if err := Build(ctx, source, p, filepath.Join(dir, programFile), linkerFlags); err != nil {
		return err
	}
	if p == Web {
		root, err := goRoot(ctx, source, p)
		if err != nil {
			return err
		}
		glue, err := os.ReadFile(filepath.Join(root, "lib", "wasm", glueFile))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, glueFile), glue, 0o644); err != nil {
			return err
		}
	}
	notices, err := Notices(ctx, source, p)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, noticesFile), notices, 0o644)
}

// CompilePlayer is [Compile] for the player in a clone of Novella.
func CompilePlayer(ctx context.Context, clone string, p Platform, dir string) error {
	return Compile(ctx, filepath.Join(clone, "cmd", "novella-player"), p, dir)
}

func goRoot(ctx context.Context, source string, p Platform) (string, error) {
	out, err := Go(ctx, source, p, "env", "GOROOT")
	return strings.TrimSpace(string(out)), err
}
