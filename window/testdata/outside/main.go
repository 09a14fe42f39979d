// Outside is a game in a module of its own. It prints a playthrough, and then what
// comes of opening a window twice.
package main

import (
	"embed"
	"errors"
	"fmt"
	"log"

	"github.com/novella-vn/novella"
	"github.com/novella-vn/novella/novellatest"
	"github.com/novella-vn/novella/window"
)

//go:embed game
var files embed.FS

type noTest struct{ *log.Logger }

func (noTest) Helper()        {}
func (noTest) Cleanup(func()) {}

func main() {
	g := novella.New("Outside")
	g.AddFiles(files, "game")
	g.Label("built", novella.Narrate("From Go."))
	p := novellatest.Start(noTest{log.Default()}, g)
	fmt.Println(g.Lint(), p.Images(), p.ReadOn())

	options := &window.Options{SaveDir: "saves", FirstFrame: true, Warn: func(message string) { fmt.Println(message) }}
	for range 2 {
		if err := window.Run(g, options); errors.Is(err, window.ErrNoDisplay) {
			fmt.Println("no display")
		} else {
			fmt.Println(err)
		}
	}
}
