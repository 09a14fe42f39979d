// Package export turns a game into what its players download. docs/shipping.md
// describes the result.
package export

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/export/runtimes"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/lint"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/save"
)

// Target is a kind of export, and names its folder.
type Target string

// The targets.
const (
	Linux   Target = "linux"
	Windows Target = "windows"
	Mac     Target = "mac"
	Web     Target = "web"
)

// Targets returns every target.
func Targets() []Target { return []Target{Linux, Windows, Mac, Web} }

// Options says what to export.
type Options struct {
	Targets    []Target
	Out        string
	PythonDirs []string // Each is bundled for the target that it runs on.
	// AllowCPython opts into real Python for a game that does not itself.
	AllowCPython bool
	// Live makes a page for [Serve], and neither an archive nor a report.
	Live bool

	Results  io.Writer `json:"-"`
	Messages io.Writer `json:"-"` // Progress and warnings.
}

// Build exports the game at a path, which may also be the folder of a Go program.
// If it fails, it leaves the last export as it was.
func Build(ctx context.Context, location string, o Options) error {
	if err := checkOut(location, o.Out); err != nil {
		return err
	}
	if isProgram(location) {
		return buildProgram(ctx, location, o)
	}
	g, faults := game.Inspect(location, game.AllowCPython(o.AllowCPython))
	b := &build{Options: o, game: g}
	if info, err := os.Stat(location); err == nil && !info.IsDir() && g != nil {
		b.loneScript, _ = g.Assets.Find(filepath.Base(location)) // An archive is not among its own files.
	}
	return b.run(ctx, faults)
}

// BuildLoaded is [Build] for the game at a location that has been inspected already,
// with its faults. lone is its one script, if its folder is not the game.
func BuildLoaded(ctx context.Context, location string, g *runner.Game, faults diag.List, lone string, o Options) error {
	if err := checkOut(location, o.Out); err != nil {
		return err
	}
	return (&build{Options: o, game: g, loneScript: lone}).run(ctx, faults)
}

// build is one run of an export.
type build struct {
	Options
	game       *runner.Game
	program    string // The folder of its main package, if the game is written in Go.
	loneScript string

	name    string // For files.
	scratch string
	pythons map[Target]python
}

func (b *build) say(format string, args ...any) {
	fmt.Fprintln(b.Messages, diag.Printable(fmt.Sprintf(format, args...)))
}

func (b *build) warn(format string, args ...any) { b.say("warning: "+format, args...) }

func (b *build) finder() runtimes.Finder {
	return runtimes.Finder{Progress: func(message string) { b.say("%s", message) }}
}

func (b *build) run(ctx context.Context, loading diag.List) (err error) {
	if err := b.check(loading); err != nil {
		return err
	}
	b.name = save.FolderName(b.game.Config.Title)
	if b.pythons, err = b.choosePythons(); err != nil {
		return err
	}
	if b.scratch, err = os.MkdirTemp("", "novella-build-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	c, err := b.gather()
	if err != nil {
		return err
	}
	out, err := openOutput(b.Out)
	if err != nil {
		return err
	}
	defer out.close()

	var made []string
	for i, target := range b.Targets {
		b.say("[%d/%d] Building for %s", i+1, len(b.Targets), target)
		names, err := b.make(ctx, target, c, out.staging)
		if err != nil {
			return err
		}
		made = append(made, names...)
	}
	if err := out.commit(made, b.warn); err != nil {
		return err
	}
	if !b.Live {
		b.report(c, made)
	}
	return nil
}

// check stops at lint's errors, and counts its warnings.
func (b *build) check(loading diag.List) error {
	findings := lint.Game(b.game, loading)
	if findings.HasErrors() {
		return findings.Errors()
	}
	findings = slices.DeleteFunc(findings, func(d *diag.Diagnostic) bool {
		return d.Code == "needs-ffmpeg" || d.Code == "unused-file" && b.loneScript != ""
	})
	const shown = 5
	for _, d := range findings[:min(len(findings), shown)] {
		b.say("%v", d)
	}
	if len(findings) > shown {
		b.say("Lint has %d more warnings.", len(findings)-shown)
	}
	return nil
}

// make fills staging with a target's folder and its archive, and returns their names.
func (b *build) make(ctx context.Context, target Target, c *contents, staging string) ([]string, error) {
	s, err := b.convert(ctx, c, target)
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(staging, string(target))
	fill := map[Target]func(context.Context, string, shipment) error{
		Linux: b.linux, Windows: b.windows, Mac: b.mac, Web: b.web,
	}[target]
	if err := fill(ctx, dir, s); err != nil || b.Live {
		return []string{string(target)}, err
	}

	name := b.name + versionName(b.game.Config.Version) + "-" + string(target)
	top := name
	if target == Web { // Hosts look for index.html at the top.
		top = ""
	}
	b.say("      Compressing %s.zip", name)
	return []string{string(target), name + ".zip"}, Zip(ctx, filepath.Join(staging, name+".zip"), dir, top)
}

// runtime returns the program that plays the game on a platform.
func (b *build) runtime(ctx context.Context, p runtimes.Platform) (runtimes.Runtime, error) {
	if b.program == "" {
		return b.finder().Player(ctx, p)
	}
	b.say("      Compiling for %s", p)
	dir := filepath.Join(b.scratch, p.String())
	if err := runtimes.Compile(ctx, b.program, p, dir); err != nil {
		return runtimes.Runtime{}, err
	}
	return runtimes.Read(dir, p)
}
