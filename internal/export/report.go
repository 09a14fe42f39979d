package export

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/angelscript"
	"github.com/novella-vn/novella/internal/format/noveltyml"
	"github.com/novella-vn/novella/internal/game"
)

// The kinds of a game's files that are not media.
const (
	scriptFile = "script"
	otherFile  = "other file"
)

func kindOf(name string) string {
	if game.IsScript(name) || angelscript.IsScript(name) || noveltyml.IsMarkup(name) {
		return scriptFile
	}
	return cmp.Or(assets.KindOf(name), otherFile)
}

// report lists what was made, and what takes the space.
func (b *build) report(c *contents, made []string) {
	row := func(n int64, what string) { fmt.Fprintf(b.Results, "%10s  %s\n", size(n), diag.Printable(what)) }
	kinds, total := map[string]int64{}, int64(0)
	for name, n := range c.sizes {
		kinds[kindOf(name)] += n
		total += n
	}
	fmt.Fprintf(b.Results, "The game's files take %s:\n", size(total))
	for _, kind := range largestFirst(kinds) {
		row(kinds[kind], kind+"s")
	}
	fmt.Fprintln(b.Results, "The largest:")
	for _, name := range largestFirst(c.sizes)[:min(len(c.sizes), 5)] {
		row(c.sizes[name], name)
	}
	fmt.Fprintln(b.Results, "With the player:")
	for _, name := range made {
		name = filepath.Join(b.Out, name)
		row(sizeOnDisk(name), name)
	}
}

func largestFirst(sizes map[string]int64) []string {
	return slices.SortedFunc(maps.Keys(sizes), func(a, b string) int { return cmp.Or(cmp.Compare(sizes[b], sizes[a]), cmp.Compare(a, b)) })
}

func sizeOnDisk(name string) (total int64) {
	_ = filepath.Walk(name, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().IsRegular() {
			total += info.Size()
		}
		return nil
	})
	return total
}

func size(n int64) string {
	if n < 1e6 {
		return fmt.Sprintf("%.1f kB", float64(n)/1e3)
	}
	return fmt.Sprintf("%.1f MB", float64(n)/1e6)
}
