package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/spf13/cobra"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/rehearse"
	"github.com/novella-vn/novella/internal/route"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
)

func testCommand() *cobra.Command {
	var listMissed bool
	cmd := &cobra.Command{
		Use:     "test GAME [ROUTE...]",
		Short:   "Play the game's route files",
		Long:    "Plays each " + route.Extension + " file in the game, or else the files named, and says how many lines they reach.",
		Example: "  novella test my-story\n  novella test my-story route-0001.route --missed",
		Args: func(cmd *cobra.Command, args []string) error {
			return oneArgument("game")(cmd, args[:min(len(args), 1)])
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			g, err := openGame(args[0], pythonOption(cmd))
			if err != nil {
				return err
			}
			files, err := readRoutes(g, args[1:])
			if err != nil {
				return err
			}
			out := bufio.NewWriter(cmd.OutOrStdout())
			return errors.Join(playRoutes(out, g, files, listMissed), out.Flush())
		},
	}
	cmd.Flags().BoolVar(&listMissed, "missed", false, "list the lines that no route reaches")
	addPythonFlag(cmd)
	return cmd
}

type routeFile struct {
	name string
	data []byte
}

// readRoutes reads the files named, or with none those of the game.
func readRoutes(g *runner.Game, names []string) (files []routeFile, err error) {
	for _, name := range names {
		data, err := readText(name)
		if err != nil {
			return nil, wrongCall{err}
		}
		files = append(files, routeFile{name, data})
	}
	for _, name := range g.Assets.Paths() {
		if len(names) == 0 && strings.EqualFold(path.Ext(name), route.Extension) {
			data, err := diag.ReadAtMost(g.Assets, name, diag.MaxBytes)
			if err != nil {
				return nil, err
			}
			files = append(files, routeFile{name, data})
		}
	}
	if len(files) == 0 {
		return nil, errors.New("the game has no " + route.Extension + " files; write one such as tests/first" + route.Extension + ", or press Shift+T in `novella play --dev`")
	}
	return files, nil
}

func playRoutes(out io.Writer, g *runner.Game, files []routeFile, listMissed bool) error {
	rehearsal, failed := rehearse.New(g), 0
	for _, file := range files {
		if err := playRoute(rehearsal, file); err != nil {
			failed++
			fmt.Fprint(out, diag.Printable("FAIL  "+file.name+"\n"+report(err)))
		} else {
			fmt.Fprintln(out, "ok   ", diag.Printable(file.name))
		}
	}
	lines, missed := rehearsal.Coverage()
	for i := 0; listMissed && i < len(missed); i++ {
		say, ok := missed[i].(*story.Say)
		if !ok {
			say = missed[i].(*story.Menu).Caption
		}
		text := strings.Join(strings.Fields(markup.Plain(say.Text)), " ")
		fmt.Fprintln(out, diag.Printable(fmt.Sprintf("%s: not reached: %s", say.Position(), text)))
	}
	reached := lines - len(missed)
	fmt.Fprintf(out, "%d of %s passed, reaching %d of %s (%d%%).\n",
		len(files)-failed, diag.Counted(len(files), "route"), reached, diag.Counted(lines, "line"), 100*reached/max(lines, 1))
	if failed > 0 {
		return errReported
	}
	return nil
}

func playRoute(rehearsal *rehearse.Rehearsal, file routeFile) error {
	src, fault := diag.Decode(file.name, file.data)
	if fault != nil {
		return fault
	}
	steps, faults := route.Parse(src)
	if len(faults) > 0 {
		return faults
	}
	return rehearsal.Play(steps)
}
