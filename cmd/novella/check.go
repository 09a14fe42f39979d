package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/novella-vn/novella/internal/console"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/explore"
	"github.com/novella-vn/novella/internal/lint"
	"github.com/novella-vn/novella/internal/runner"
)

type checkFlags struct {
	asJSON                       bool
	budget                       time.Duration
	walkthrough, saves, language string
}

func checkCommand() *cobra.Command {
	flags := checkFlags{budget: 30 * time.Second}
	cmd := &cobra.Command{
		Use:   "check GAME",
		Short: "Lint a game, then play every route",
		Long: "Plays every route, and reports errors with the shortest way to each, the endings, and what\n" +
			"no route reaches. Ctrl+C stops the search early and reports what it has found.",
		Example: "  novella check my-story\n  novella check my-story --time 5m --walkthrough guide.md",
		Args:    oneArgument("game"),
		RunE:    func(cmd *cobra.Command, args []string) error { return flags.check(cmd, args[0]) },
	}
	f := cmd.Flags()
	f.BoolVar(&flags.asJSON, "json", false, "print each finding, and then a summary, as a line of JSON")
	f.Var((*lengthOfTime)(&flags.budget), "time", "search for at most this `long`: seconds, or as in 5m")
	addOutputFlag(cmd, &flags.walkthrough, "walkthrough", "write a guide to every ending to this Markdown `file`")
	f.StringVar(&flags.saves, "saves", "", "report how the saves in this `folder` load in this version")
	addLanguageFlag(cmd, &flags.language)
	addPythonFlag(cmd)
	return cmd
}

func (f *checkFlags) check(cmd *cobra.Command, location string) error {
	if f.budget == 0 {
		return wrongCallf("--time 0 leaves no time to search; `novella lint` checks without playing")
	}
	if info, err := os.Stat(f.saves); f.saves != "" && (err != nil || !info.IsDir()) {
		return wrongCallf("--saves: %s is not a folder", f.saves)
	}
	c := &checked{location: location, result: &explore.Result{Doubts: []explore.Doubt{{Reason: "the game does not load"}}}}
	if f.language != "" {
		c.flags = append(c.flags, "--language", f.language)
	}
	if cmd.Flags().Changed("python") {
		c.flags = append(c.flags, "--python")
	}
	g, linted, silenced := lint.BeforePlay(location, pythonOption(cmd))
	for _, d := range linted {
		c.findings = append(c.findings, explore.Finding{Diagnostic: d})
	}
	if g != nil {
		var err error
		if g.UsesCPython() || f.language != "" { // Lint has done without either.
			if g, err = openIn(cmd, location, f.language); err != nil {
				return err
			}
		}
		if c.result, err = f.search(cmd, g); err != nil {
			return err
		}
		c.findings = slices.DeleteFunc(c.result.With(linted), func(found explore.Finding) bool {
			return !slices.Contains(linted, found.Diagnostic) && silenced(found.Diagnostic)
		})
		if f.saves != "" {
			if c.saves = explore.Saves(g, f.saves); len(c.saves) == 0 {
				notifier(cmd)("there are no saves in " + f.saves)
			}
		}
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	if f.asJSON {
		c.writeJSON(out)
	} else {
		c.write(out)
	}
	if err := errors.Join(out.Flush(), f.writeWalkthrough(g, c.result)); err != nil {
		return err
	}
	if c.errors() > 0 || slices.ContainsFunc(c.saves, func(s explore.SaveReport) bool { return s.Result == explore.SaveLost }) {
		return errReported
	}
	return nil
}

func (f *checkFlags) search(cmd *cobra.Command, g *runner.Game) (*explore.Result, error) {
	ctx, stop := console.UntilStopped(cmd.Context())
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, f.budget)
	defer cancel()
	const reportEvery = 5 * time.Second
	began, next := time.Now(), 2*time.Second
	return explore.Run(ctx, g, func(p explore.Progress) {
		if spent := time.Since(began); spent >= next {
			next = spent + reportEvery
			fmt.Fprintf(cmd.ErrOrStderr(), "%3.0f s: %d of %s, %s, %s\n", spent.Seconds(),
				p.Reached, diag.Counted(p.Lines, "line"), diag.Counted(p.Endings, "ending"), diag.Counted(p.States, "state"))
		}
	})
}

func (f *checkFlags) writeWalkthrough(g *runner.Game, result *explore.Result) error {
	if f.walkthrough == "" || g == nil {
		return nil
	}
	guide, err := result.Walkthrough(g)
	if err != nil {
		return err
	}
	return replaceFile(f.walkthrough, []byte(guide))
}
