package main

import (
	"bytes"
	"cmp"
	"image"
	"image/png"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/player"
	"github.com/novella-vn/novella/internal/render"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/save"
	"github.com/novella-vn/novella/internal/trace"
)

func shotScreens() []string {
	return strings.Fields("main_menu history save load preferences gallery music_room achievements about help")
}

type shotFlags struct {
	*traceFlags
	out, screen string
	elapsed     time.Duration
}

func shotCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "shot GAME --out FILE.png",
		Short:   "Save a picture of one moment",
		Long:    "Plays as trace does, and saves the picture where it stops: by default at the first record. It needs a display; Xvfb will do.",
		Example: "  novella shot my-story --stop-after 12 --out twelve.png\n  novella shot my-story --screen main_menu --out menu.png",
		Args:    oneArgument("game"),
	}
	flags := shotFlags{traceFlags: addTraceFlags(cmd)}
	f := cmd.Flags()
	addOutputFlag(cmd, &flags.out, "out", "the PNG `file` to write")
	f.Var((*lengthOfTime)(&flags.elapsed), "time", "how `long` ago the interaction began: seconds, or as in 250ms")
	f.StringVar(&flags.screen, "screen", "", "open the menu of this `name`: "+strings.Join(shotScreens(), ", "))
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return flags.shoot(cmd, args[0]) }
	return cmd
}

func (f *shotFlags) shoot(cmd *cobra.Command, location string) error {
	switch {
	case f.out == "":
		return wrongCallf("shot needs --out, the file to write")
	case f.screen != "" && !slices.Contains(shotScreens(), f.screen):
		return wrongCallf("--screen takes one of %s, not %q", strings.Join(shotScreens(), ", "), f.screen)
	case !cmd.Flags().Changed("stop-after"):
		f.StopAfter = 1
	}
	session, err := f.run(cmd, location, func(trace.Record) error { return nil })
	if err != nil {
		return err
	}
	picture, err := f.draw(session.Runner, notifier(cmd))
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	return replaceFile(f.out, encoded.Bytes())
}

func (f *shotFlags) draw(r *runner.Runner, warn func(string)) (picture image.Image, err error) {
	poser := player.Poser{Options: player.Options{Store: save.Store{Dir: f.SaveDir}, Warn: warn, Seed: f.Seed}}
	defer poser.Close()
	config := r.Game().Config
	size := display.Size{W: float64(config.Width), H: float64(config.Height)}
	failure := render.Offscreen(func(camera *render.Camera) {
		for again := true; again; again = err == nil && poser.Spoilt() {
			picture, err = camera.Shot(poser.Pose(r, f.screen, f.elapsed).Whole, size, config.Width, config.Height)
		}
	})
	return picture, cmp.Or(failure, err)
}
