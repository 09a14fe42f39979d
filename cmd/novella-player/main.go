//go:build !js

// Command novella-player is the runtime of an exported game. `novella build` joins
// it to the game's data; see docs/shipping.md.
package main

import (
	"flag"
	"fmt"
	"os"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/desktop"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/pack"
	"github.com/novella-vn/novella/internal/runner"
)

func main() {
	options := desktop.Options{Warn: func(message string) { fmt.Fprintln(os.Stderr, "warning:", diag.Printable(message)) }}
	flag.StringVar(&options.SaveDir, "save-dir", "", "keep saves and preferences in this `folder`")
	flag.BoolVar(&options.FirstFrame, "first-frame", false, "exit once the first screen is fully drawn")
	notices := flag.Bool("notices", false, "print the licences of the software in this program")
	flag.Parse()

	data, err := pack.Own()
	switch {
	case err != nil:
	case *notices:
		_, err = fmt.Print(data.Notices)
	default:
		err = desktop.Play(func() (*runner.Game, error) { return load(data) }, options)
	}
	if err != nil {
		message := diag.Printable(err.Error())
		fmt.Fprintln(os.Stderr, message)
		if !options.FirstFrame { // A check of the build has nobody to dismiss it.
			alert(message)
		}
		os.Exit(1)
	}
}

func load(data *pack.Pack) (*runner.Game, error) {
	files := assets.New()
	if err := files.Add(data.Files); err != nil {
		return nil, err
	}
	// The build has refused any game that needs CPython and has not opted in.
	g, faults := game.Load(files, game.Scripts(files), data.Title, game.AllowCPython(true), game.Interpreter(data.Python))
	if g == nil {
		return nil, faults.Errors()
	}
	return g, nil
}
