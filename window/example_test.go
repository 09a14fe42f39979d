package window_test

import (
	"log"
	"os"

	"github.com/novella-vn/novella"
	"github.com/novella-vn/novella/window"
)

func ExampleRun() {
	g := novella.New("The Ferry")
	g.AddFiles(os.DirFS("."), "game")
	if err := window.Run(g, nil); err != nil {
		log.Fatal(err)
	}
}
