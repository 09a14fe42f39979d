package e2e

import (
	"testing"

	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/player"
)

func TestTheQuestionChangesLanguageInMidLine(t *testing.T) {
	t.Parallel()
	play(t, need.Question(t), mouse, func(s *sitting) {
		s.mayWarn("SourceHanSansLite.ttf") // It lies outside the game's folder.
		s.press("Start")
		s.until("a line", func(status player.Status) bool { return lineOf(status) != "" })
		english := lineOf(s.status())
		s.back()
		s.press("Preferences")
		s.press("日本語")
		s.until("another wording", func(status player.Status) bool { return lineOf(status) != english })
		s.snap("preferences_in_japanese")
		s.press("ヒストリー")
		s.sees("history")
		s.snap("history_in_japanese")
		s.press("環境設定")
		s.press("English")
		s.press("Return")
		s.reads(english)
	})
}
