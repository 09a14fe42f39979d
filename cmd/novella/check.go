package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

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
	var flags checkFlags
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
	f.DurationVar(&flags.budget, "time", 30*time.Second, "search for at most this `long`, as in 10s or 5m")
	f.StringVar(&flags.walkthrough, "walkthrough", "", "write a guide to every ending to this Markdown `file`")
	f.StringVar(&flags.saves, "saves", "", "report how the saves in this `folder` load in this version")
	addLanguageFlag(cmd, &flags.language)
	addPythonFlag(cmd)
	return cmd
}

// checked is all that `novella check` has to say.
type checked struct {
	location string
	flags    []string // That each replay needs too.
	findings []explore.Finding
	result   *explore.Result
	saves    []explore.SaveReport
}

func (f *checkFlags) check(cmd *cobra.Command, location string) error {
	if f.budget <= 0 {
		return wrongCallf("--time takes a length of time, as in 10s or 5m")
	}
	if info, err := os.Stat(f.saves); f.saves != "" && (err != nil || !info.IsDir()) {
		return wrongCallf("--saves: %s is not a folder", f.saves)
	}
	if err := refuseScript("--walkthrough", f.walkthrough); err != nil {
		return err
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
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, f.budget)
	defer cancel()
	const reportEvery = 5 * time.Second
	began, next := time.Now(), 2*time.Second
	return explore.Run(ctx, g, func(p explore.Progress) {
		if spent := time.Since(began); spent >= next {
			next = spent + reportEvery
			fmt.Fprintf(cmd.ErrOrStderr(), "%3.0f s: %d of %s, %s, %s\n", spent.Seconds(),
				p.Reached, counted(p.Lines, "line"), counted(p.Endings, "ending"), counted(p.States, "state"))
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

func (c *checked) replay(r *explore.Route) []string { return append(r.Args(), c.flags...) }

func (c *checked) errors() (n int) {
	for _, f := range c.findings {
		if f.Severity == diag.Error {
			n++
		}
	}
	return n
}

func (c *checked) write(out io.Writer) {
	say := func(format string, args ...any) { fmt.Fprintln(out, diag.Printable(fmt.Sprintf(format, args...))) }
	for _, f := range c.findings {
		writeFindings(out, diag.List{f.Diagnostic})
		if f.Route != nil {
			say("  replay: %s", shellLine(append([]string{"novella", "trace", c.location}, c.replay(f.Route)...)))
		}
	}
	if len(c.findings) > 0 {
		say("")
	}
	r := c.result
	if len(r.Endings) > 0 {
		say("Endings, each with the arguments of `novella trace` that reach it:")
		width := 0
		for _, e := range r.Endings {
			width = max(width, len(e.Label))
		}
		for _, e := range r.Endings {
			say("%s", strings.TrimRight(fmt.Sprintf("  %-*s  %s", width, e.Label, shellLine(c.replay(e.Route))), " "))
		}
		say("")
	}
	list := func(title string, items []string) {
		const mostListed = 12
		if len(items) == 0 {
			return
		}
		say("%s", title)
		for _, item := range items[:min(len(items), mostListed)] {
			say("  %s", item)
		}
		if len(items) > mostListed {
			say("  and %d more, which --json lists", len(items)-mostListed)
		}
		say("")
	}
	list("Unknown, as no route that was played reaches them:", placed(c.unknown()))
	list("The search was not exhaustive:", placed(c.doubts()))
	for i, s := range c.saves {
		if i == 0 {
			say("Saves:")
		}
		say("%s", strings.TrimRight(fmt.Sprintf("  %-10s %-5s  %s", s.Slot, s.Result, s.Message), " "))
		if i == len(c.saves)-1 {
			say("")
		}
	}
	if r.Lines > 0 {
		say("%s: %d reached, %d proved unreachable, %d unknown.", counted(r.Lines, "line"), r.Reached, r.Unreachable, r.Lines-r.Reached-r.Unreachable)
	}
	verdict := "Not every route was played"
	if r.Complete {
		verdict = "Every route was played"
	}
	say("%s: %s, %s, %s.", verdict, counted(len(r.Endings), "ending"), counted(c.errors(), "error"), counted(len(c.findings)-c.errors(), "warning"))
}

// remark is a part of the summary that may have a place.
type remark struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func remarkAt(span diag.Span, message string) remark {
	at := span.Position()
	return remark{at.File, at.Line, message}
}

func placed(remarks []remark) (lines []string) {
	for _, r := range remarks {
		if r.File != "" {
			r.Message = fmt.Sprintf("%s:%d: %s", r.File, r.Line, r.Message)
		}
		lines = append(lines, r.Message)
	}
	return lines
}

func (c *checked) unknown() []remark {
	remarks := []remark{}
	for _, gap := range c.result.Gaps {
		if !gap.Proved {
			remarks = append(remarks, remarkAt(gap.Span, gap.String()))
		}
	}
	return remarks
}

func (c *checked) doubts() []remark {
	remarks := []remark{}
	for _, d := range c.result.Doubts {
		remarks = append(remarks, remarkAt(d.Span, d.Reason))
	}
	return remarks
}

// writeJSON leaves errors in writing for the flush to report.
func (c *checked) writeJSON(out io.Writer) {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for _, f := range c.findings {
		record := struct {
			findingRecord
			Replay []string `json:"replay,omitzero"`
		}{findingRecord: recordOf(f.Diagnostic)}
		if f.Route != nil {
			record.Replay = c.replay(f.Route)
		}
		_ = encoder.Encode(record)
	}
	type ending struct {
		Label  string   `json:"label"`
		Replay []string `json:"replay"`
	}
	r, endings := c.result, []ending{}
	for _, e := range r.Endings {
		endings = append(endings, ending{e.Label, c.replay(e.Route)})
	}
	_ = encoder.Encode(struct {
		Kind        string               `json:"kind"`
		Complete    bool                 `json:"complete"`
		Lines       int                  `json:"lines"`
		Reached     int                  `json:"reached"`
		Unreachable int                  `json:"unreachable"`
		States      int                  `json:"states"`
		Endings     []ending             `json:"endings"`
		Unknown     []remark             `json:"unknown"`
		Doubts      []remark             `json:"doubts"`
		Saves       []explore.SaveReport `json:"saves,omitempty"`
	}{"summary", r.Complete, r.Lines, r.Reached, r.Unreachable, r.States, endings, c.unknown(), c.doubts(), c.saves})
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// shellLine joins words so that a POSIX shell takes each as it is.
func shellLine(words []string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
