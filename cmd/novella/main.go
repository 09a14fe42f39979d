// Command novella writes, plays and checks visual novels. docs/commands.md
// describes it.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/runner"
)

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func commands() []*cobra.Command {
	return []*cobra.Command{
		newCommand(),
		studioCommand(),
		playCommand(),
		traceCommand(),
		lintCommand(),
		graphCommand(),
		statsCommand(),
		fmtCommand(),
		lspCommand(),
		checkCommand(),
		testCommand(),
		shotCommand(),
		convertCommand(),
		translateCommand(),
		packCommand(),
		buildCommand(),
		serveCommand(),
	}
}

// The exit statuses of a command that fails.
const (
	statusFault     = 1
	statusWrongCall = 2
)

// errReported is returned by a command that has already said what is wrong.
var errReported = errors.New("the fault has been reported")

// wrongCall is an error in the arguments or the flags. Any other error that a
// command returns is a fault in the game or its files.
type wrongCall struct{ error }

func wrongCallf(format string, args ...any) error { return wrongCall{fmt.Errorf(format, args...)} }

// run carries out a command line and returns the exit status.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	begun := false
	root := &cobra.Command{
		Use:               "novella",
		Short:             "Novella is a visual novel engine",
		Example:           "  novella new my-story\n  novella play my-story",
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true},
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
			begun = err == nil
			return err
		},
	}
	root.SetFlagErrorFunc(explainFlag)
	root.AddCommand(commands()...)
	root.SetArgs(append([]string{}, args...)) // Given nil, cobra would read os.Args.
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	if _, wrong := errors.AsType[wrongCall](err); wrong || !begun {
		fmt.Fprintf(stderr, "novella: %s\nRun `%s --help` for usage.\n", diag.Printable(err.Error()), cmd.CommandPath())
		return statusWrongCall
	}
	if !errors.Is(err, errReported) {
		fmt.Fprint(stderr, diag.Printable(report(err)))
	}
	return statusFault
}

// report returns an error as it is printed, with source lines if it has places.
func report(err error) string {
	if faults, ok := errors.AsType[diag.List](err); ok {
		return faults.Report()
	}
	if fault, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return fault.Report()
	}
	return "novella: " + err.Error() + "\n"
}

// release is set by the linker, in a release.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// oneArgument checks that a command is given just the one thing that it works on.
func oneArgument(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) > 1:
			return fmt.Errorf("%s takes one %s, but was given %d; put quotes round a path with spaces", cmd.Name(), what, len(args))
		case len(args) == 0 || args[0] == "":
			return fmt.Errorf("%s needs a %s", cmd.Name(), what)
		}
		return nil
	}
}

// openGame loads a game to play it. Warnings are left to lint.
func openGame(location string, options ...game.Option) (*runner.Game, error) {
	g, faults := game.Open(location, options...)
	if g == nil {
		return nil, faults.Errors()
	}
	return g, nil
}

// notifier returns a function that prints a message for whoever runs cmd.
func notifier(cmd *cobra.Command) func(string) {
	return func(message string) { fmt.Fprintln(cmd.ErrOrStderr(), "novella:", diag.Printable(message)) }
}

// recordEncoder writes JSON a line at a time, with text as it was written.
func recordEncoder(out io.Writer) *json.Encoder {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder
}
