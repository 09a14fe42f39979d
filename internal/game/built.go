package game

import (
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
)

// Build defines a game from every script among the source's files, and then the
// one that a program has built. As with [Inspect], the game may come with errors.
func Build(source runner.Source, built *story.Script) (*runner.Game, diag.List) {
	return define(source, script.ParseFiles, Scripts(source.Assets), built)
}
