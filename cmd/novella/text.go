package main

import (
	"math/rand/v2"

	"github.com/spf13/cobra"

	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/save"
	"github.com/novella-vn/novella/internal/terminal"
)

// playText plays a game in the terminal. With no saveDir, saves go in the usual
// folder.
func playText(cmd *cobra.Command, g *runner.Game, saveDir string) error {
	if saveDir == "" {
		var err error
		if saveDir, err = save.UsualDir(g.Config.ID); err != nil {
			notifier(cmd)(err.Error() + "; --save-dir names one")
		}
	}
	return terminal.Play(g, terminal.Options{In: cmd.InOrStdin(), Out: cmd.OutOrStdout(), SaveDir: saveDir, Seed: rand.Uint64()})
}
