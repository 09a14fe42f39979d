package studio

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/need"
)

// The title names the folder of saves, so it must not depend on what built the game.
func TestAGameHasTheTitleThatTheCommandsGiveIt(t *testing.T) {
	const script = "label start:\n    'A'\n"
	dir := need.Folder(t, map[string]string{
		"-Cafe\u0301 [2] #1 100%d (it's)/a.novella": script, "tale/game/a.rpy": script, "drafts/one.novella": script,
	})
	locations := []string{"-Cafe\u0301 [2] #1 100%d (it's)/", "tale", "tale/game", "drafts/one.novella"}
	for link, target := range map[string]string{"linked": "tale", "drafts/two.novella": "../tale/game/a.rpy"} {
		if os.Symlink(filepath.FromSlash(target), filepath.Join(dir, link)) == nil { // Windows allows only some users a link.
			locations = append(locations, link)
		}
	}
	for _, location := range locations {
		want, _ := game.Inspect(dir + "/" + location)
		s := projectAt(t, dir+"/"+location).snapshot()
		got, faults := s.playable()
		if got == nil {
			t.Errorf("%s: %v", location, faults)
		} else if got.Config.Title != want.Config.Title || s.read.Config.Title != want.Config.Title {
			t.Errorf("%s plays as %q and reads as %q, want %q", location, got.Config.Title, s.read.Config.Title, want.Config.Title)
		}
	}
}
