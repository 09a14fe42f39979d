// Program is a game in Go that draws its first screen and ends.
package main

import (
	"log"

	"github.com/novella-vn/novella"
	"github.com/novella-vn/novella/window"
)

func main() {
	g := novella.New("In Go")
	g.Label("start", novella.Say("", "สวัสดี"), novella.Return())
	if err := window.Run(g, &window.Options{FirstFrame: true}); err != nil {
		log.Fatal(err)
	}
}
