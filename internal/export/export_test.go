package export

import (
	"archive/zip"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/media/audio"
	"github.com/novella-vn/novella/internal/media/movie"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/text"
)

func names(f files) []string { return slices.Sorted(maps.Keys(f)) }

func TestTheSameGameGivesTheSameBytes(t *testing.T) {
	game := files{"a.novella": "define config.version = \"1.2 beta\"\n" + story, "data/notes.txt": "kept"}
	first, printed := exported(t, game.folder(t), Targets()...)
	wantIn(t, printed, "[4/4] Building for web", "scripts", "data/notes.txt", "tale-1.2-beta-mac.zip")

	moved := game.folder(t)
	must(t, os.Chtimes(filepath.Join(moved, "a.novella"), time.Time{}, time.Unix(1e9, 0)))
	second, _ := exported(t, moved, Targets()...)
	a, b := readTree(t, os.DirFS(first)), readTree(t, os.DirFS(second))
	for _, name := range slices.Concat(names(a), names(b)) {
		if a[name] != b[name] {
			t.Errorf("%s differs", name)
		}
	}

	for _, program := range []string{"linux/tale", "windows/tale.exe", "mac/tale.app/Contents/MacOS/tale"} {
		p := packOf(t, first, program)
		if diff := cmp.Diff(game, readTree(t, p.Files)); diff != "" || p.Title != "tale" {
			t.Errorf("%s holds %q: %s", program, p.Title, diff)
		}
		wantIn(t, p.Notices, "github.com/novella-vn/novella", "Permission is hereby granted")
	}
	for archive, want := range map[string]struct {
		name string
		mode fs.FileMode
	}{
		"linux": {"tale-1.2-beta-linux/tale", 0o755}, "mac": {"tale-1.2-beta-mac/tale.app/Contents/MacOS/tale", 0o755},
		"windows": {"tale-1.2-beta-windows/" + NoticesName, 0o644}, "web": {"index.html", 0o644},
	} {
		data := a["tale-1.2-beta-"+archive+".zip"]
		z, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
		must(t, err)
		if info, err := fs.Stat(z, want.name); err != nil || info.Mode() != want.mode {
			t.Errorf("%s in the archive for %s: %v, %v", want.name, archive, info, err)
		}
	}
}

func TestWhatIsLeftOut(t *testing.T) {
	kept := files{"a.novella": story, "data.json": `{"kind":"quest"}`, "data.png": "p", "saves/frame.png": "p", "logbook.txt": "l"}
	game := maps.Clone(kept)
	for _, name := range strings.Fields(".git/config .env a.novella~ a.novella.bak #a.novella# images/Thumbs.db images/bg.PSD " +
		"tests/end.route a.rpyc cache/screens.rpyb saves/1-1-LT1.save saves/persistent traceback.txt mine/1-1.png mine/2-1.json.unreadable-1") {
		game[name] = "private"
	}
	game["mine/1-1.json"], game["mine/persistent.json"] = `{"kind":"novella save","format":1}`, "{\n  \"kind\": \"novella persistent\"}"
	out, printed := exported(t, game.folder(t), Linux)
	wantIn(t, printed, "Leaving out")
	if diff := cmp.Diff(kept, readTree(t, packOf(t, out, "linux/tale").Files)); diff != "" {
		t.Error(diff)
	}
}

func TestALoneScriptTakesOnlyWhatItNames(t *testing.T) {
	const picture = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>`
	dir := files{
		"tale.novella": "label start:\n    scene bg pier\n    \"Hello.\" # holiday\ndefine town = 'town.tmx'\n", "other.novella": story,
		"images/bg/pier.svg": picture, "holiday.svg": picture, "hello.pdf": "private",
		"town.tmx": `<image source="tiles.svg"/>`, "tiles.svg": picture,
		"cast.nml": `<Image name="Gull" texture="wing.svg"/>`, "wing.svg": picture,
	}.folder(t)
	out, _ := exported(t, filepath.Join(dir, "tale.novella"), Linux)
	if got := names(readTree(t, packOf(t, out, "linux/tale").Files)); !slices.Equal(got, strings.Fields("cast.nml images/bg/pier.svg tale.novella tiles.svg town.tmx wing.svg")) {
		t.Errorf("the export holds %q", got)
	}
}

func TestALoneScriptTakesTheModulesThatItImports(t *testing.T) {
	dir := files{
		"tale.novella": "define config.python = True\ninit python:\n    import shop\n" + story,
		"shop.py":      "import till\n", "till.py": "", "taxes.py": "private",
	}.folder(t)
	out, _ := exported(t, filepath.Join(dir, "tale.novella"), Linux)
	if got := names(readTree(t, packOf(t, out, "linux/tale").Files)); !slices.Equal(got, strings.Fields("shop.py tale.novella till.py")) {
		t.Errorf("the export holds %q", got)
	}
}

func TestLintErrorsStopABuild(t *testing.T) {
	out := filepath.Join(t.TempDir(), "out")
	_, err := try(t, files{"a.novella": story + "    jump nowhere\n"}.folder(t), Options{Targets: Targets(), Out: out})
	wantError(t, err, "a.novella:3", "nowhere")
	if _, err := os.Stat(out); err == nil {
		t.Error("the folder was made all the same")
	}
}

func TestOnlyItsOwnFilesAreReplacedOrRemoved(t *testing.T) {
	game := files{"a.novella": story}.folder(t)
	out := files{"notes.txt": "mine", "linux/README": "mine"}.writeTo(t, t.TempDir())
	rebuild := func(title string) (string, error) {
		files{"options.novella": "define config.title = \"" + title + "\"\n"}.writeTo(t, game)
		return try(t, game, Options{Targets: []Target{Linux}, Out: out})
	}
	_, err := rebuild("One")
	must(t, err)
	files{"linux/one.png": "repainted"}.writeTo(t, out)

	before := readTree(t, os.DirFS(out))
	_, err = rebuild("One")
	wantError(t, err, "one.png", "changed")
	files{"linux/two": "mine"}.writeTo(t, out)
	_, err = rebuild("Two")
	wantError(t, err, filepath.Join("linux", "two"))
	must(t, os.Remove(filepath.Join(out, "linux/two")))
	if !maps.Equal(before, readTree(t, os.DirFS(out))) {
		t.Error("a build that was refused changed the folder")
	}

	printed, err := rebuild("Two")
	must(t, err)
	wantIn(t, printed, "one.png is from an earlier export")
	got := slices.DeleteFunc(names(readTree(t, os.DirFS(out))), assets.IsLitter)
	want := strings.Fields("linux/README linux/one.png linux/" + NoticesName + " linux/two linux/two.png notes.txt one-linux.zip two-linux.zip")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	z, err := zip.OpenReader(filepath.Join(out, "two-linux.zip"))
	must(t, err)
	defer z.Close()
	if len(z.File) != 3 {
		t.Errorf("the archive holds %q", names(readTree(t, z)))
	}
}

func TestAnExportWithinItsGame(t *testing.T) {
	game := files{"a.novella": story, "data/a.txt": "a"}
	dir := game.folder(t)
	for range 2 {
		_, err := try(t, dir, Options{Targets: []Target{Linux}, Out: filepath.Join(dir, "dist")})
		must(t, err)
	}
	if diff := cmp.Diff(game, readTree(t, packOf(t, dir, "dist/linux/tale").Files)); diff != "" {
		t.Errorf("%.1000s", diff)
	}
	for _, out := range []string{dir, filepath.Join(dir, "data")} {
		_, err := try(t, dir, Options{Targets: []Target{Linux}, Out: out})
		wantError(t, err, "holds files of the game")
	}
	parent := t.TempDir()
	_, err := try(t, game.writeTo(t, filepath.Join(parent, "web")), Options{Targets: []Target{Web}, Out: parent})
	wantError(t, err, "where an export belongs")
}

func TestTwoBuildsDoNotShareAFolder(t *testing.T) {
	out, err := openOutput(t.TempDir())
	must(t, err)
	defer out.close()
	_, err = try(t, files{"a.novella": story}.folder(t), Options{Targets: []Target{Linux}, Out: out.dir})
	wantError(t, err, "another build")
}

func TestMediaThatPlayersCannotDecodeIsConverted(t *testing.T) {
	ffmpeg, dir := need.Program(t, "ffmpeg"), files{"a.novella": story}.folder(t)
	for name, options := range map[string]string{
		"old.avi": "-c:v mpeg4", "new.webm": "-c:v libvpx-vp9 -an", "plain.webm": "-c:v libvpx", "song.m4a": "-vn",
	} {
		args := strings.Fields("-v error -f lavfi -i testsrc=s=64x48:d=1 -f lavfi -i sine=d=1 " + options)
		if log, err := exec.CommandContext(t.Context(), ffmpeg, append(args, filepath.Join(dir, name))...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, log)
		}
	}
	must(t, compileStandIns())
	t.Run("without ffmpeg", func(t *testing.T) {
		t.Setenv("PATH", "")
		_, err := try(t, dir, Options{Targets: []Target{Linux}, Out: t.TempDir()})
		wantError(t, err, "new.webm", "ffmpeg is not on the PATH")
	})

	out, _ := exported(t, dir, Linux, Web)
	packed, source := packOf(t, out, "linux/tale").Files, readTree(t, os.DirFS(dir))
	for _, name := range []string{"old.avi", "new.webm"} {
		if format, err := movie.Probe(packed, name); format != "" || err != nil {
			t.Fatalf("%s still holds %q: %v", name, format, err)
		}
		m, err := movie.Open(packed, name, false)
		must(t, err)
		if pixels, _ := m.AwaitFrame(time.Second / 2); pixels == nil || m.Duration().Round(time.Second/4) != time.Second {
			t.Errorf("%s lasts %v: %v", name, m.Duration(), m.Err())
		}
		m.Close()
	}
	must(t, audio.Probe(packed, "song.m4a"))
	must(t, audio.Probe(packed, "old.avi"))
	first := readTree(t, packed)
	if first["plain.webm"] != source["plain.webm"] {
		t.Error("a movie that plays as it is was converted")
	}
	if !slices.Contains(slices.Collect(maps.Values(readTree(t, os.DirFS(filepath.Join(out, "web"))))), source["new.webm"]) {
		t.Error("a movie that browsers play was converted for them")
	}

	must(t, os.RemoveAll(filepath.Join(home, "novella", "converted")))
	out, _ = exported(t, dir, Linux)
	if !maps.Equal(first, readTree(t, packOf(t, out, "linux/tale").Files)) {
		t.Error("converting again gave other bytes")
	}
}

func needThaiFont(t *testing.T) {
	t.Helper()
	need.File(t, "/usr/share/fonts/truetype/noto/NotoSansThai-Regular.ttf", "fonts-noto-core")
}

func TestEveryCharacterHasAFontOrAWarning(t *testing.T) {
	needThaiFont(t)
	game := files{"a.novella": "# 日本語\n" + story + "    \"Привет สวัสดี \U000F1234 \\uFDD0\"\n"}
	out, printed := exported(t, game.folder(t), Linux)
	wantIn(t, printed, "Adding the installed font NotoSansThai-Regular.ttf", "warning: no font", "U+F1234", "U+FDD0")
	p := packOf(t, out, "linux/tale")
	wantIn(t, p.Notices, "NotoSansThai-Regular.ttf", "Open Font License")
	packed := readTree(t, p.Files)
	const font = "fonts/added/NotoSansThai-Regular.ttf"
	if got := names(packed); !slices.Equal(got, []string{"a.novella", font}) {
		t.Fatalf("the export holds %q", got)
	}
	if more, missing := text.NewFonts(p.Files, []string{font}, nil).Supply("สวัสดี"); len(more)+len(missing) > 0 {
		t.Errorf("the font that was added lacks some of its characters")
	}
	if strings.Contains(printed, "U+65E5") {
		t.Error("a comment counted as text")
	}
}
