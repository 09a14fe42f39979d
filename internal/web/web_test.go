//go:build !js

package web_test

import (
	"bytes"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/save"
	"github.com/novella-vn/novella/internal/web/site"
)

// listen makes the page count the pieces of sound that are not silent, and note what is spoken.
const listen = `void (win.heard = 0, win.spoken = [],
	win.AudioBufferSourceNode.prototype.start = new Proxy(win.AudioBufferSourceNode.prototype.start, {
		apply: (start, node, args) => (win.heard += node.buffer.getChannelData(0).some((s) => Math.abs(s) > 0.01), start.apply(node, args)),
	}),
	win.speechSynthesis.speak = (utterance) => win.spoken.push(utterance.text)) ?? true`

const build = `JSON.parse(text("manifest")).build`

func TestTheQuestion(t *testing.T) {
	project := need.Question(t)
	h := serve(t, export(t, os.DirFS(filepath.Join(project, "game"))))
	b := visit(t, h.URL+subPath)
	b.find("Start")
	// The service worker fetches the page again, and that counts too.
	b.until("win.navigator.serviceWorker.controller")
	b.snap("menu")
	sent, fetched := h.log()
	t.Logf("%d bytes before the main menu", sent)
	if sent > 8e6 {
		t.Errorf("%d bytes came before the main menu, in %s", sent, fetched)
	}

	b.until(listen)
	b.click("Start")
	b.readOn("I decide")
	b.until("win.heard > 0")
	b.snap("choice")
	b.click("To ask her later")
	b.reads("can't get up the nerve")
	b.click("Save")
	b.click("Slot 1: Empty")
	b.find("Delete slot 1")
	b.snap("saved")

	downloads := t.TempDir()
	_, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads})
	must(t, err)
	b.click("⋯")
	b.click("Export saves")
	b.until(`text("outcome").includes("unzip")`)
	b.snap("exported")
	archive := awaitDownload(t, downloads)
	loadOnDesktop(t, project, archive)

	b.reload()
	b.click("Load")
	b.click("Slot 1:")
	b.readOn("Bad Ending")
	b.snap("ending")

	b.click("⋯")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#chosen"), []string{archive}))
	b.until(`text("outcome").includes("1-1.json is here already")`)
}

func awaitDownload(t *testing.T, dir string) string {
	t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if found, _ := filepath.Glob(filepath.Join(dir, "*-saves.zip")); len(found) > 0 {
			return found[0]
		}
	}
	t.Fatal("nothing was downloaded")
	return ""
}

func loadOnDesktop(t *testing.T, project, archive string) {
	t.Helper()
	data, err := os.ReadFile(archive)
	must(t, err)
	files, err := assets.Zip("saves.zip", data)
	must(t, err)
	store := save.Store{Dir: t.TempDir()}
	must(t, os.CopyFS(store.Dir, files))
	g, _ := game.Open(project)
	loaded, err := store.Load("1-1", g, runner.NewPersistent())
	must(t, err)
	if line := loaded.Runner.Interaction().Line.Text; !strings.Contains(line, "get up the nerve") {
		t.Errorf("on desktop the save is at %q", line)
	}
}

// shows waits until the middle of the window has a colour that suits.
func (b *tab) shows(what string, suits func(red, green, blue uint32) bool) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		picture, err := png.Decode(bytes.NewReader(b.snap(what)))
		must(b.t, err)
		if red, green, blue, _ := picture.At(windowWidth/2, windowHeight/2).RGBA(); suits(red>>8, green>>8, blue>>8) {
			return
		}
	}
	b.t.Fatalf("the window does not show %s", what)
}

const awkward = `</script><img src=x onerror="console.log(1)"> & 'Co'`

func TestOfflineInAFrame(t *testing.T) {
	version := func(ending string) fs.FS {
		quoted := strings.ReplaceAll(awkward, `"`, `\"`)
		return export(t, story(t, `define config.title = "`+quoted+`"
define config.id = "awkward"
label start:
    "`+quoted+`"
    $ where = "harbour"
    jump expression where
label harbour:
    scene expression "photo.jpg"
    "At the harbour."
    $ where = "cinema"
    jump expression where
label cinema:
    scene black
    show expression Transform(Movie(play="flight.webm"), xysize=(1280, 720))
    "A film."
    movie "vp9.webm" unskippable
    "`+ending+`"
`, map[string]string{
			"photo.jpg": "docs/lantern.jpg", "flight.webm": "examples/showcase/flight.webm", "vp9.webm": "internal/media/movie/testdata/vp9.webm",
		}))
	}
	first := version("The first ending.")
	h := serve(t, first)
	b := visit(t, h.URL+"/frame")
	b.do(chromedp.EmulateViewport(windowWidth, windowHeight, chromedp.EmulateTouch))
	b.do(chromedp.TapXY(b.find("Start")))
	b.reads(awkward)
	b.until(`doc.title === args[0] && doc.querySelector("h1").textContent === args[0]`, awkward)
	b.until("win.navigator.serviceWorker.controller")

	h.put(nil)
	b.activate("Next line")
	b.until(`text("notices").includes("Check the connection") && doc.getElementById("waiting").checkVisibility()`)
	b.snap("no-network")
	h.put(first)
	b.reads("At the harbour")
	b.until(`text("notices") === ""`)

	b.click("⋯")
	b.click("Keep for offline play")
	b.until(`text("outcome").includes("no connection")`)

	// An update is taken up whole, and then plays offline from the line at which the page was left.
	h.put(version("The second ending."))
	old := eval[string](b, build)
	// The kept page stands in for one that is slow to come, as any may be on a busy machine.
	release := h.stallPage(t)
	b.do(chromedp.Navigate(h.URL + subPath))
	b.until(build+" === args[0]", old)
	release()
	for deadline := time.Now().Add(patience); eval[string](b, build) == old; b.reload() {
		if time.Now().After(deadline) {
			t.Fatal("the update never came")
		}
	}
	b.until(`!(await caches.match("./?build=" + args[0]))`, old)
	h.put(nil)
	b.reload()
	b.click("Continue")
	b.reads("At the harbour")
	b.until(listen)
	b.do(chromedp.KeyEvent("v"))
	b.until(`win.spoken.some((said) => said.includes("At the harbour"))`)
	b.readOn("A film")
	b.shows("film", func(red, green, blue uint32) bool { return red+green+blue > 60 })
	b.readOn("The second ending")
}

func TestAPythonClassSurvivesAReload(t *testing.T) {
	h := serve(t, export(t, story(t, `define config.python = True
init python:
    import mint
    class Purse:
        def __init__(self):
            self.coins = []
        def earn(self, coin):
            self.coins.append(mint.strike(coin) + renpy.random.randint(0, 0))
            return sum(self.coins)
default purse = Purse()
label start:
    $ total = purse.earn(3)
    "You have [total] coins."
    $ total = purse.earn(4)
    "You have [total] coins in [len(purse.coins)] piles."
`, map[string]string{"mint.py": "internal/web/testdata/mint.py"})))
	b := visit(t, h.URL+subPath)
	b.click("Start")
	b.reads("You have 3 coins.")
	b.until("win.navigator.serviceWorker.controller")
	h.put(nil) // Pyodide, too, is at hand with no network.
	b.reload()
	b.click("Continue")
	b.readOn("You have 7 coins in 2 piles.")
}

func TestEndlessPythonIsStopped(t *testing.T) {
	h := serve(t, export(t, story(t, `define config.python = True
define config.python_timeout = 3
init python:
    class Purse:
        def count(self):
            return 7
label start:
    python:
        while True:
            pass
    "[Purse().count()] coins."
`, nil)))
	b := visit(t, h.URL+subPath)
	b.find("Start")
	eval[bool](b, `(win.console.warn = (message) => { win.warned = message }, true)`)
	b.click("Start")
	b.until(`win.warned?.includes("stopped after 3 s")`)
	b.click("Ignore")
	b.reads("7 coins.")
}

func TestAnAuthorsPageStaysOnTheLine(t *testing.T) {
	version := func(third string) fs.FS {
		return export(t, story(t, `define config.id = "live"
default name = ""
label start:
    input name "Who are you?"
    "Hello, [name]."
    "`+third+`"
`, nil), func(g *site.Game) { g.Live = true })
	}
	h := serve(t, version("Three."))
	b := visit(t, h.URL+subPath)
	b.click("Start")
	b.reads("Who are you?")
	b.until(`doc.activeElement.tagName === "TEXTAREA"`)
	eval[float64](b, "new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
	b.do(chromedp.KeyEvent("Zoë\r"))
	b.reads("Hello, Zoë.")
	h.events <- "script.novella:3:1: error: <b>"
	b.until(`text("notices").includes("error: <b>")`)
	h.put(version("Drei."))
	old := eval[string](b, build)
	h.events <- "reload"
	b.until(build+" !== args[0]", old)
	b.reads("Hello, Zoë.")
	b.readOn("Drei.")

	b.click("⋯")
	b.click("Fullscreen")
	b.until("doc.fullscreenElement")
	b.click("Save")
	b.click("Quit")
	b.click("Yes")
	b.find("Play again")
	b.snap("quit")
}
