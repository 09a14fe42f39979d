// Command novella-player, under js/wasm, plays the game of the page that loads it.
package main

import "github.com/novella-vn/novella/internal/web"

func main() { web.Main() }
