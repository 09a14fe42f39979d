package game

import (
	"slices"
	"sync"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/angelscript"
	"github.com/novella-vn/novella/internal/format/noveltyml"
	"github.com/novella-vn/novella/internal/format/showpony"
	"github.com/novella-vn/novella/internal/format/tiled"
	"github.com/novella-vn/novella/internal/format/twee"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
)

// IsLowered reports whether one of a game's [Scripts] is in a format that [Lower]
// reads, and not the parser of scripts.
func IsLowered(file string) bool { return isTwine(file) || showpony.IsScript(file) }

func isTwine(file string) bool { return twee.IsTwee(file) || twee.IsPage(file) }

// Lower returns the scripts parsed so far with those that the other formats among
// some paths give, and that of the game's NoveltyML.
func Lower(files *assets.Assets, paths []string, parsed []*story.Script) ([]*story.Script, diag.List) {
	var faults diag.List
	for _, format := range []struct {
		reads func(string) bool
		lower func(*assets.Assets, []string, []*story.Script) (*story.Script, diag.List)
	}{{isTwine, twee.Lower}, {showpony.IsScript, showpony.Lower}} {
		own := slices.DeleteFunc(WithoutTranslations(paths), func(file string) bool { return !format.reads(file) })
		if len(own) == 0 {
			continue
		}
		lowered, found := format.lower(files, own, parsed)
		if faults = append(faults, found...); lowered != nil {
			parsed = append(slices.Clip(parsed), lowered)
		}
	}
	objects, found := noveltyml.Lower(files, parsed, handlers(files))
	if objects != nil {
		parsed = append(slices.Clip(parsed), objects)
	}
	return parsed, append(faults, found...)
}

// handlers returns the test of whether a script may handle an event of the objects of a name.
func handlers(files *assets.Assets) func(name, event string) bool {
	compiled := sync.OnceValue(func() runner.Scripts {
		scripts, _ := angelscript.Load(files) // Their faults are reported with the game's.
		return scripts
	})
	return func(name, event string) bool {
		_, found := compiled().Handlers[name+"."+event]
		return found || slices.Contains(compiled().Events, event)
	}
}

// withPublished adds the page that Twine published, if that is the game's story. Beside
// Twee files it is only their output.
func withPublished(files *assets.Assets, scripts []string) []string {
	if slices.ContainsFunc(scripts, twee.IsTwee) {
		return scripts
	}
	for _, file := range files.Paths() {
		if twee.IsPublished(files, file) {
			return append(scripts, file)
		}
	}
	return scripts
}

// IsReplacedByLowering reports whether a lowered script holds all that a file says.
func IsReplacedByLowering(files *assets.Assets, file string) bool {
	return showpony.IsScript(file) || twee.IsTwee(file) || twee.IsPublished(files, file) ||
		assets.Key(file) == twee.SettingsFile && len(tiled.Maps(files)) > 0
}
