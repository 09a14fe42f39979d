package export

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/console"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/export/runtimes"
	"github.com/novella-vn/novella/internal/runner"
)

// A game in Go exists only while its program runs. So the program is compiled with
// exportTag, under which window.Run calls [FromProgram] and opens no window. The
// export is then made by the very version of Novella that the game is linked with.
const (
	exportTag       = "novella_export"
	requestVariable = "NOVELLA_EXPORT"
	windowPackage   = "github.com/novella-vn/novella/window"
)

// request is what the tool asks of a program.
type request struct {
	Options
	Program string
	Dir     string // Where relative paths begin.
	Answer  string // A file for the program to write its error to, or nothing.
}

// isProgram reports whether a folder holds a main package.
func isProgram(location string) bool {
	entries, _ := os.ReadDir(location)
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool {
		if filepath.Ext(e.Name()) != ".go" {
			return false
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(location, e.Name()), nil, parser.PackageClauseOnly)
		return err == nil && file.Name.Name == "main"
	})
}

func buildProgram(ctx context.Context, location string, o Options) error {
	scratch, err := os.MkdirTemp("", "novella-program-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	r := request{Options: o, Answer: filepath.Join(scratch, "answer")}
	if r.Program, err = filepath.Abs(location); err != nil {
		return err
	}
	if r.Dir, err = os.Getwd(); err != nil {
		return err
	}
	host := runtimes.Platform{OS: runtime.GOOS, Arch: runtime.GOARCH}
	imports, err := runtimes.Go(ctx, r.Program, host, "list", "-buildvcs=false", "-deps")
	if err != nil {
		return err
	}
	if !slices.Contains(strings.Fields(string(imports)), windowPackage) {
		return fmt.Errorf("%s is a Go program, but it does not play a game with window.Run", location)
	}
	fmt.Fprintln(o.Messages, "Compiling and running the program, to read its game")
	program := filepath.Join(scratch, "game.exe")
	if _, err := runtimes.Go(ctx, r.Program, host, "build", "-buildvcs=false", "-tags", exportTag, "-o", program); err != nil {
		return err
	}

	encoded, err := json.Marshal(r)
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, program)
	// Away from its folder, a game that reads files from disk fails as it would for players.
	cmd.Dir, cmd.Stdout, cmd.Stderr = scratch, o.Results, o.Messages
	cmd.Env = append(cmd.Environ(), requestVariable+"="+string(encoded), runtimes.Variable+"="+runtimes.Prebuilt())
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 3*time.Second
	failure := cmd.Run()
	answer, err := os.ReadFile(r.Answer)
	switch {
	case err != nil:
		return errors.Join(errors.New("the program ended before it called window.Run: "+embedAdvice), failure)
	case len(answer) > 0:
		return errors.New(string(answer))
	}
	return nil
}

const embedAdvice = "the build runs it away from its folder, as players will, so embed its files with //go:embed"

// FromProgram makes the export that the tool has asked of the running program.
// define returns the program's game, which may come with errors.
func FromProgram(define func(runner.CPython) (*runner.Game, diag.List)) error {
	var r request
	if err := json.Unmarshal([]byte(os.Getenv(requestVariable)), &r); err != nil {
		return fmt.Errorf("the build tag %s is for `novella build` alone", exportTag)
	}
	r.Results, r.Messages = os.Stdout, os.Stderr
	ctx, stop := console.UntilStopped(context.Background())
	defer stop()

	g, faults := define(runner.CPython{Allowed: r.AllowCPython, Withheld: true})
	err := os.Chdir(r.Dir)
	if err == nil {
		err = (&build{Options: r.Options, game: g, program: r.Program}).run(ctx, faults)
	}
	var answer string
	if found, ok := errors.AsType[diag.List](err); ok {
		answer = "the game has errors\n" + strings.TrimSpace(found.Report())
		if strings.Contains(answer, "the files cannot be added") {
			answer += "\nIf the program reads them from disk: " + embedAdvice
		}
	} else if err != nil {
		answer = err.Error()
	}
	return os.WriteFile(r.Answer, []byte(answer), 0o600)
}
