package main

import (
	"bufio"
	"errors"

	"github.com/spf13/cobra"

	"github.com/novella-vn/novella/internal/headless"
	"github.com/novella-vn/novella/internal/save"
	"github.com/novella-vn/novella/internal/trace"
)

func traceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "trace GAME",
		Short:   "Play with no display and print a transcript",
		Long:    "Plays a game from its start label with no display, and prints one JSON object for each line, menu, input and screen.",
		Example: "  novella trace my-story --choose 1,0\n  novella trace my-story --random --seed 7",
		Args:    oneArgument("game"),
	}
	flags := addTraceFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		out := bufio.NewWriter(cmd.OutOrStdout())
		_, err := flags.run(cmd, args[0], trace.Printer(out))
		if flushed := out.Flush(); err == nil {
			err = flushed
		}
		return err
	}
	return cmd
}

// traceFlags is the flags of the commands that play a game by themselves.
type traceFlags struct {
	trace.Options
	seed     int64
	language string
}

func addTraceFlags(cmd *cobra.Command) *traceFlags {
	t, f := &traceFlags{}, cmd.Flags()
	f.IntSliceVar(&t.Choose, "choose", nil, "answer menus and screens with these `choices`, counted from 0, as in 0,2,1")
	f.StringArrayVar(&t.Inputs, "input", nil, "answer an input with this `text`; may repeat")
	f.IntSliceVar(&t.Draws, "draw", nil, "give the story's first random draws these `outcomes`, counted from 0")
	f.IntVar(&t.Playthroughs, "playthroughs", 1, "play `N` games in a row, keeping persistent data")
	f.BoolVar(&t.Pauses, "pauses", false, "offer the buttons of shown screens at each pause")
	f.BoolVar(&t.Random, "random", false, "draw the choices that --choose does not give")
	f.Int64Var(&t.seed, "seed", 1, "seed the story and --random with `N`")
	addLanguageFlag(cmd, &t.language)
	f.IntVar(&t.StopAfter, "stop-after", 0, "stop at record `N`, which is left waiting for its answer")
	f.IntVar(&t.Back, "back", 0, "after stopping, roll back `N` times")
	f.StringVar(&t.Save, "save", "", "save to this `slot` on stopping")
	f.StringVar(&t.Load, "load", "", "start from the save in this `slot`")
	f.StringVar(&t.Menu, "menu", "", "start on this menu `screen` of the game's own, such as main_menu")
	f.StringVar(&t.SaveDir, "save-dir", "", "keep saves and persistent data in this `folder`; without it nothing is read or written")
	addPythonFlag(cmd)
	return t
}

func (t *traceFlags) check(cmd *cobra.Command) error {
	switch {
	case t.StopAfter < 1 && cmd.Flags().Changed("stop-after"):
		return wrongCallf("--stop-after takes a number of records, from 1")
	case t.Playthroughs < 1:
		return wrongCallf("--playthroughs takes a number of games, from 1")
	case t.Draws != nil && t.Load != "":
		return wrongCallf("--draw counts from a new game, so it cannot go with --load")
	case t.Menu != "" && t.Load != "":
		return wrongCallf("--menu comes before a new game, so it cannot go with --load")
	case t.Back < 0:
		return wrongCallf("--back takes a number of steps, from 0")
	case t.SaveDir == "" && t.Save+t.Load != "":
		return wrongCallf("--save and --load need --save-dir")
	}
	for _, slot := range []string{t.Save, t.Load} {
		if err := save.CheckSlot(slot); slot != "" && err != nil {
			return wrongCall{err}
		}
	}
	return nil
}

// run traces the game at a location, and returns the session where it stopped.
func (t *traceFlags) run(cmd *cobra.Command, location string, emit func(trace.Record) error) (*headless.Session, error) {
	if err := t.check(cmd); err != nil {
		return nil, err
	}
	g, err := openIn(cmd, location, t.language)
	if err != nil {
		return nil, errors.Join(err, emit(trace.Record{Kind: trace.Error, Message: err.Error()}))
	}
	t.Seed, t.Notify = uint64(t.seed), notifier(cmd)
	session, err := trace.Run(g, t.Options, emit)
	if _, wrong := errors.AsType[trace.ChoiceError](err); wrong {
		err = wrongCall{err}
	}
	return session, err
}
