package main

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"sync"

	"github.com/spf13/cobra"

	"github.com/novella-vn/novella/internal/console"
	"github.com/novella-vn/novella/internal/desktop"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/render"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/save"
	"github.com/novella-vn/novella/internal/terminal"
)

type playFlags struct {
	desktop.Options
	text, dev bool
	record    string
	language  string
}

func playCommand() *cobra.Command {
	var flags playFlags
	cmd := &cobra.Command{
		Use:     "play GAME",
		Short:   "Play in a window, or in the terminal",
		Example: "  novella play my-story\n  novella play my-story --dev",
		Args:    oneArgument("game"),
		RunE:    func(cmd *cobra.Command, args []string) error { return flags.play(cmd, args[0]) },
	}
	f := cmd.Flags()
	f.BoolVar(&flags.text, "text", false, "play in the terminal")
	f.BoolVar(&flags.dev, "dev", false, "developer mode: reload when a file changes; Shift+O opens the console")
	f.BoolVar(&flags.FirstFrame, "first-frame", false, "exit once the first screen is fully drawn")
	f.StringVar(&flags.SaveDir, "save-dir", "", "keep saves and persistent data in this `folder`")
	addOutputFlag(cmd, &flags.record, "record-sound", "write the sound to this WAV `file` instead of playing it")
	addLanguageFlag(cmd, &flags.language)
	addPythonFlag(cmd)
	for _, flag := range []string{"dev", "first-frame", "record-sound"} {
		cmd.MarkFlagsMutuallyExclusive("text", flag)
	}
	return cmd
}

func (f *playFlags) play(cmd *cobra.Command, location string) error {
	open := game.Reopener(location, pythonOption(cmd))
	load := sync.OnceValues(func() (*runner.Game, error) {
		defer postponeCollection()()
		g, faults := open()
		if g == nil {
			return nil, faults.Errors()
		}
		return inLanguage(g, f.language)
	})
	if !f.text {
		f.Warn = notifier(cmd)
		if f.dev {
			f.Watch, f.Reload = location, open
		}
		err := f.playInWindow(load)
		if !errors.Is(err, render.ErrNoWindow) || f.FirstFrame {
			return err
		}
		f.Warn(err.Error() + "; playing in the terminal")
	}
	g, err := load()
	if err != nil {
		return err
	}
	return playText(cmd, g, f.SaveDir)
}

func (f *playFlags) playInWindow(load func() (*runner.Game, error)) error {
	if f.record == "" {
		return desktop.Play(load, f.Options)
	}
	if _, err := load(); err != nil { // Before an earlier recording is lost.
		return err
	}
	file, err := os.Create(f.record)
	if err != nil {
		return err
	}
	f.Recording = file
	return errors.Join(desktop.Play(load, f.Options), file.Close())
}

// playText plays a game in the terminal. With no saveDir, saves go in the usual
// folder.
func playText(cmd *cobra.Command, g *runner.Game, saveDir string) error {
	if saveDir == "" {
		var err error
		if saveDir, err = save.UsualDir(g.Config.ID); err != nil {
			notifier(cmd)(err.Error() + "; --save-dir names one")
		}
	}
	ctx, stop := console.UntilStopped(cmd.Context())
	defer stop()
	return terminal.Play(g, terminal.Options{In: endingWith(ctx, cmd.InOrStdin()), Out: cmd.OutOrStdout(), SaveDir: saveDir, Seed: rand.Uint64()})
}

// endingWith returns what a reader holds until a context ends, even in the middle of a read.
func endingWith(ctx context.Context, in io.Reader) io.Reader {
	r, w := io.Pipe()
	context.AfterFunc(ctx, func() { w.CloseWithError(io.EOF) })
	go func() {
		_, err := io.Copy(w, in)
		w.CloseWithError(err)
	}()
	return r
}
