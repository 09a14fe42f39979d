//go:build linux

// Command bench runs Novella and Debian's Ren'Py side by side, and prints the
// table in docs/performance.md. Run it from the top of the repository, on an
// idle machine with Debian's renpy, renpy-thequestion and xvfb.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
)

func main() {
	if len(os.Args) == 4 && os.Args[1] == probeCommand {
		exitOn(probe(os.Args[2], os.Args[3]))
		return
	}
	runs := flag.Int("runs", 3, "take the median of this many runs")
	only := flag.String("only", "", "measure only the rows that match this `pattern`")
	alone := flag.Bool("alone", false, "leave Ren'Py out")
	profiles := flag.String("profiles", "", "keep profiles of Novella's play in this `folder`")
	flag.Parse()
	pattern, err := regexp.Compile("(?i)" + *only)
	exitOn(err)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err = compare(ctx, max(*runs, 1), pattern, *alone, *profiles)
	stop()
	exitOn(err)
}

func exitOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func compare(ctx context.Context, runs int, only *regexp.Regexp, alone bool, profiles string) error {
	l, err := openLab(ctx)
	if err != nil {
		return err
	}
	defer l.close()
	l.profiles = profiles
	m := medians{runs: runs, found: map[string][]figures{}}
	ours, theirs := m.of("Novella", l.novella), m.of("Ren'Py", l.renpy)
	if alone {
		theirs = nil
	}
	lines := []string{"| Measure | Ren'Py | Novella | Ratio | Target | |", "|---|---|---|---|---|---|"}
	for _, r := range rows {
		if !only.MatchString(r.name) {
			continue
		}
		line, err := r.measure(ours, theirs)
		if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		lines = append(lines, line)
	}
	for _, line := range lines {
		fmt.Println(line)
	}
	fmt.Printf("\nMedians of %d runs on %s.\n", runs, hardware())
	return nil
}
