// Release builds Novella's release archives. Each holds the tool for one platform,
// the runtimes for every platform, Studio, the manual and the examples. From a clone:
//
//	go run ./tools/release -version v1.0.0
//
// It needs Go, git, and npm to fetch Pyodide and to build Studio.
package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/novella-vn/novella/internal/export"
	"github.com/novella-vn/novella/internal/export/runtimes"
)

func main() {
	log.SetFlags(0)
	version := flag.String("version", "", "the `name` of the release, such as v1.0.0")
	out := flag.String("out", "dist", "write the archives to this `folder`")
	hosts := flag.String("platforms", "linux-amd64,linux-arm64,windows-amd64,darwin-amd64,darwin-arm64", "the `list` of platforms that the tool runs on")
	flag.Parse()
	if !regexp.MustCompile(`^\w[\w.+-]*$`).MatchString(*version) {
		log.Fatal("give the release a name of letters, digits, full stops and hyphens, as in -version v1.0.0")
	}
	if err := release(context.Background(), *version, *out, strings.Split(*hosts, ",")); err != nil {
		log.Fatal(err)
	}
}

func release(ctx context.Context, version, out string, hosts []string) error {
	source, err := runtimes.Source()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "novella-release-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := copyManual(ctx, source, dir); err != nil {
		return err
	}
	if err := addRuntimes(ctx, source, filepath.Join(dir, runtimes.Folder)); err != nil {
		return err
	}

	var sums []byte
	for _, host := range hosts {
		name := "novella-" + version + "-" + strings.Replace(host, "darwin", "macos", 1)
		archive := filepath.Join(out, name+".zip")
		log.Println("Making", archive)
		tool, err := addTool(ctx, source, dir, host, version)
		if err != nil {
			return err
		}
		if err := errors.Join(export.Zip(ctx, archive, dir, name), os.Remove(tool)); err != nil {
			return err
		}
		data, err := os.ReadFile(archive)
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s.zip\n", sha256.Sum256(data), name)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o644)
}

// copyManual copies the manual and the examples, as far as git knows them.
func copyManual(ctx context.Context, source, dir string) error {
	cmd := exec.CommandContext(ctx, "git", "checkout-index", "--stdin", "-z", "--prefix", filepath.ToSlash(dir)+"/")
	list := exec.CommandContext(ctx, "git", "ls-files", "-z", "README.md", "LICENSE", "docs", "examples", "editors")
	cmd.Dir, cmd.Stderr, list.Dir, list.Stderr = source, os.Stderr, source, os.Stderr
	names, err := list.Output()
	if err != nil {
		return fmt.Errorf("git ls-files: %w", err)
	}
	cmd.Stdin = strings.NewReader(string(names))
	return cmd.Run()
}

func addRuntimes(ctx context.Context, source, dir string) error {
	finder := runtimes.Finder{Progress: func(message string) { log.Println(message) }}
	pyodide, err := finder.Pyodide(ctx)
	if err != nil {
		return err
	}
	if err := os.CopyFS(filepath.Join(dir, runtimes.PyodideFolder), os.DirFS(pyodide)); err != nil {
		return err
	}
	studio, err := finder.Studio(ctx)
	if err != nil {
		return err
	}
	if err := os.CopyFS(filepath.Join(dir, runtimes.StudioFolder), studio); err != nil {
		return err
	}
	for _, p := range runtimes.Platforms() {
		log.Println("Compiling the player for", p)
		if err := runtimes.CompilePlayer(ctx, source, p, filepath.Join(dir, p.String())); err != nil {
			return err
		}
	}
	return nil
}

// addTool compiles the novella command into dir, with its notices, and returns its path.
func addTool(ctx context.Context, source, dir, host, version string) (string, error) {
	var p runtimes.Platform
	p.OS, p.Arch, _ = strings.Cut(host, "-")
	command, tool := filepath.Join(source, "cmd", "novella"), filepath.Join(dir, "novella")
	if p.OS == "windows" {
		tool += ".exe"
	}
	if err := runtimes.Build(ctx, command, p, tool, "-X=main.release="+version); err != nil {
		return "", err
	}
	notices, err := runtimes.Notices(ctx, command, p)
	if err != nil {
		return "", err
	}
	return tool, os.WriteFile(filepath.Join(dir, export.NoticesName), append(notices, runtimes.PyodideNotice...), 0o644)
}
