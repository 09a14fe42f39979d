//go:build !js

package web_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/pack/packtest"
)

func TestTheObjectsExample(t *testing.T) {
	// With no typewriter, one press passes a line however slow the browser is.
	example := t.TempDir()
	must(t, os.CopyFS(example, os.DirFS(filepath.Join(need.Root(), "examples", "objects"))))
	window := filepath.Join(example, "observatory.nvz", "interface.nml")
	markup, err := os.ReadFile(window)
	must(t, err)
	must(t, os.WriteFile(window, bytes.ReplaceAll(markup, []byte(`animation="1"`), []byte(`animation="0"`)), 0o600))

	packed := packtest.Packed(t, example, "observatory.nvz")
	b := visit(t, serve(t, export(t, os.DirFS(packed))).URL+subPath)
	// Nothing in the page's text follows a turn, so the next press waits for some frames.
	wind := func(turn string) {
		b.click("Wind the key")
		eval[bool](b, `(win.drawn = 0, (function next() { if (++win.drawn < 4) win.requestAnimationFrame(next); })(), true)`)
		b.until("win.drawn === 4")
		b.snap(turn)
	}
	b.click("Start")
	b.readOn("without thumbs")
	b.activate("Next line")
	b.until(`!button("Next line")`)
	wind("first")
	b.click("Light the lamp")
	b.until(`!button("Light the lamp")`)
	b.do(chromedp.KeyEvent(kb.PageUp))
	b.click("Light the lamp")
	b.until(`!button("Light the lamp")`)
	wind("second")

	b.do(chromedp.KeyEvent(kb.Escape))
	b.click("Save")
	b.click("Slot 1: Empty")
	b.find("Delete slot 1")
	b.reload()
	b.click("Load")
	b.click("Slot 1:")
	wind("third") // The third turn, with the lamp still lit.
	b.click("Let it run")
	b.reads("There they go")
	b.snap("turning")
	b.readOn("baker's dawn")
	b.click("The truth")
	b.reads("She will want")
}

func TestAScreenReaderHasTheTextsOfObjects(t *testing.T) {
	b := visit(t, serve(t, export(t, assets.Memory(map[string][]byte{
		"a.nml": []byte(`<Assets><Group name="Board" position="0,0">
			<Text font="default" text="Tides &lt;b&gt;"/><Text font="default" text="[boats] boats"/><Text font="default" text="Tick [ticks]"/>
			<Button text="Launch" position="0,200" size="200,80" action="SetVariable('boats', 1)"><Default><Image texture="null"/></Default></Button>
			</Group></Assets>`),
		"a.as": []byte("event Novel.OnUpdate { $ticks += 1; }"),
		"a.novella": []byte(`define config.text_speed = 0
default boats = 0
default ticks = 0
label start:
    show Board
    "One."
    hide Board
    "Two."
`),
	}))).URL+subPath)
	b.click("Start")
	b.until(`text("news").startsWith("Tides <b>\n0 boats\nTick ")`)
	first := eval[string](b, `text("news")`)
	b.until(`text("objects").startsWith("Tides <b>\n0 boats\nTick ") && text("objects") !== args[0]`, first)
	if news := eval[string](b, `text("news")`); news != first {
		t.Errorf("time alone has announced %q", news)
	}
	b.click("Launch")
	b.until(`text("news").startsWith("1 boats") && text("objects").startsWith("Tides <b>\n1 boats")`)
	b.readOn("Two.")
	b.until(`text("objects") + text("news") === ""`)
}
