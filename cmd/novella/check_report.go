package main

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/explore"
)

// checked is all that `novella check` has to say.
type checked struct {
	location string
	flags    []string // That each replay needs too.
	findings []explore.Finding
	result   *explore.Result
	saves    []explore.SaveReport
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
		say("%s: %d reached, %d proved unreachable, %d unknown.", diag.Counted(r.Lines, "line"), r.Reached, r.Unreachable, r.Lines-r.Reached-r.Unreachable)
	}
	verdict := "Not every route was played"
	if r.Complete {
		verdict = "Every route was played"
	}
	say("%s: %s, %s, %s.", verdict, diag.Counted(len(r.Endings), "ending"), diag.Counted(c.errors(), "error"), diag.Counted(len(c.findings)-c.errors(), "warning"))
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
	encoder := recordEncoder(out)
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
