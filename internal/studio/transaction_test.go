package studio

import (
	"bufio"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/need"
)

const mainScript = "script.novella"

func reword(text, from, to string) fileText {
	return fileText{mainScript, strings.Replace(text, from, to, 1)}
}

func elsewhere(t testing.TB, p *project, name, text string) {
	t.Helper()
	need.Write(t, filepath.Join(p.workspace.Folder, name), text)
}

func wantOnDisk(t testing.TB, p *project, name, want string) {
	t.Helper()
	if got := onDisk(p, name); got != want {
		t.Errorf("%s holds %q, want %q", name, got, want)
	}
}

func TestFilesKeepTheirForm(t *testing.T) {
	text := strings.Replace(twoScenes, "One.", "Ünë 😀.", 1)
	crlf := func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }
	for name, saved := range map[string]func(string) string{
		"plain": func(s string) string { return s }, "CRLF": crlf,
		"CR":           func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"mixed":        func(s string) string { return strings.Replace(crlf(s), "ending:\r\n", "ending:\n", 1) },
		"BOM":          func(s string) string { return "\ufeff" + crlf(s) },
		"UTF-16LE":     func(s string) string { return string(diag.EncodeLike([]byte{0xff, 0xfe}, crlf(s))) },
		"UTF-16BE":     func(s string) string { return string(diag.EncodeLike([]byte{0xfe, 0xff}, s)) },
		"no last line": func(s string) string { return strings.TrimSuffix(crlf(s), "\r\n") },
	} {
		t.Run(name, func(t *testing.T) {
			p := projectWith(t, map[string]string{mainScript: saved(text)})
			shown := ask[markedText](t, p, "script.read", oneFile{mainScript}).Text
			if ask[fileText](t, p, "script.write", fileText{mainScript, shown}); len(p.history.done) > 0 || !strings.HasPrefix(text, shown) {
				t.Errorf("%q was shown, and saving it made %d steps", shown, len(p.history.done))
			}
			edited := strings.NewReplacer("😀.\"\n", "😀!\"\n    pause\n", "Two.", "2.").Replace
			ask[fileText](t, p, "script.write", fileText{mainScript, edited(shown)})
			wantOnDisk(t, p, mainScript, saved(edited(text)))
			ask[stepTaken](t, p, "history.undo", none{})
			wantOnDisk(t, p, mainScript, saved(text))
		})
	}
}

func TestLineEndsChangeNoLine(t *testing.T) {
	texts := rapid.StringOfN(rapid.SampledFrom([]rune("ab\r\n")), 0, 12, -1)
	rapid.Check(t, func(t *rapid.T) {
		old, text := texts.Draw(t, "old"), lineFeeds.Replace(texts.Draw(t, "text"))
		if got := withLineEnds(old, text); lineFeeds.Replace(got) != text {
			t.Errorf("got %q", got)
		}
		if got := withLineEnds(old, lineFeeds.Replace(old)); got != old {
			t.Errorf("the same text became %q", got)
		}
	})
}

func TestConflicts(t *testing.T) {
	mine := reword(twoScenes, "One.", "Mine.")
	for name, c := range map[string]struct{ theirs, both string }{
		"the same line": {theirs: reword(twoScenes, "One.", "Theirs.").Text},
		"another line":  {reword(twoScenes, "Two.", "Theirs.").Text, reword(mine.Text, "Two.", "Theirs.").Text},
	} {
		t.Run(name, func(t *testing.T) {
			p := projectWith(t, map[string]string{mainScript: twoScenes})
			seen := p.revision
			elsewhere(t, p, mainScript, c.theirs)
			_, failed := tryAt[fileText](t, p, seen, "script.write", mine)
			if failed == nil || failed.Conflict == nil {
				t.Fatalf("there was no conflict: %+v", failed)
			}
			if got := failed.Conflict; got.Partial || got.Theirs != c.theirs || got.Mine != mine.Text || (got.Both == nil) != (c.both == "") || got.Both != nil && *got.Both != c.both {
				t.Errorf("the conflict is %+v", got)
			}
			wantOnDisk(t, p, mainScript, c.theirs)

			// The author keeps their own, and can take that back.
			if _, failed := tryAt[fileText](t, p, p.revision, "script.write", mine); failed != nil {
				t.Fatal(failed.Message)
			}
			wantOnDisk(t, p, mainScript, mine.Text)
			ask[stepTaken](t, p, "history.undo", none{})
			wantOnDisk(t, p, mainScript, c.theirs)
		})
	}
}

func TestAConflictInOneOfSeveralFilesChangesNone(t *testing.T) {
	files := map[string]string{"a.novella": "label start:\n    jump pier\n", "b.novella": "label pier:\n    return\n"}
	for changed := range files {
		p := projectWith(t, files)
		seen, want := p.revision, maps.Clone(files)
		want[changed] += "# Theirs.\n"
		elsewhere(t, p, changed, want[changed])
		_, failed := tryAt[storyOutcome](t, p, seen, "story.renameScene", storyRename{"pier", "Quay"})
		if failed == nil || failed.Conflict == nil || failed.Conflict.File != changed || !failed.Conflict.Partial {
			t.Errorf("with %s changed: %+v", changed, failed)
		}
		for name, text := range want {
			wantOnDisk(t, p, name, text)
		}
	}
}

func TestAChangeThatKeepsSizeAndTimeIsNotOverwritten(t *testing.T) {
	p := projectWith(t, map[string]string{mainScript: twoScenes})
	theirs := reword(twoScenes, "One.", "Uno.").Text
	elsewhere(t, p, mainScript, theirs)
	if err := os.Chtimes(filepath.Join(p.workspace.Folder, mainScript), time.Time{}, time.Unix(0, p.stamps[mainScript].time)); err != nil {
		t.Fatal(err)
	}
	mine := reword(twoScenes, "One.", "Mine.")
	if _, failed := tryAt[fileText](t, p, p.revision, "script.write", mine); failed == nil || failed.Conflict == nil {
		t.Errorf("there was no conflict: %+v", failed)
	}
	wantOnDisk(t, p, mainScript, theirs)
	if _, failed := tryAt[fileText](t, p, p.revision, "script.write", mine); failed != nil {
		t.Errorf("the conflict cannot be settled: %s", failed.Message)
	}
}

func TestAFileThatHasGoneIsAConflict(t *testing.T) {
	p := projectWith(t, map[string]string{mainScript: twoScenes, "other.novella": ""})
	if err := os.Remove(filepath.Join(p.workspace.Folder, mainScript)); err != nil {
		t.Fatal(err)
	}
	if _, failed := tryAt[fileText](t, p, p.revision, "script.write", fileText{mainScript, "# Mine."}); failed == nil || failed.Conflict == nil || !failed.Conflict.Gone {
		t.Errorf("got %+v", failed)
	}
}

func TestQuickGesturesAreJoined(t *testing.T) {
	p := projectWith(t, map[string]string{mainScript: twoScenes})
	seen := p.revision
	for _, req := range []fileText{reword(twoScenes, `"One."`, "\"One.\"\n    pause"), reword(twoScenes, "Two.", "2.")} {
		if _, failed := tryAt[fileText](t, p, seen, "script.write", req); failed != nil {
			t.Fatal(failed.Message)
		}
	}
	want := strings.NewReplacer(`"One."`, "\"One.\"\n    pause", "Two.", "2.").Replace(twoScenes)
	if wantOnDisk(t, p, mainScript, want); p.workspace.Source(mainScript).Text != want {
		t.Error("the workspace still holds the text that the page saw")
	}
	if ask[stepTaken](t, p, "history.undo", none{}); onDisk(p, mainScript) != twoScenes {
		t.Error("the typing was not one step")
	}
}

func TestUndoKeepsChangesMadeElsewhere(t *testing.T) {
	p := projectWith(t, map[string]string{mainScript: twoScenes})
	mine := ask[fileText](t, p, "script.write", reword(twoScenes, "One.", "Mine."))
	clashing := reword(mine.Text, "Mine.", "Theirs.").Text
	elsewhere(t, p, mainScript, clashing)
	if _, failed := try[stepTaken](t, p, "history.undo", none{}); failed == nil {
		t.Error("undo overwrote a line")
	}
	wantOnDisk(t, p, mainScript, clashing)
	elsewhere(t, p, mainScript, "# Above.\n"+reword(mine.Text, "Two.", "Below.").Text)
	ask[stepTaken](t, p, "history.undo", none{})
	wantOnDisk(t, p, mainScript, "# Above.\n"+reword(twoScenes, "Two.", "Below.").Text)
}

func TestUndoShowsAChangeInAnotherScene(t *testing.T) {
	p := projectWith(t, map[string]string{mainScript: "label start:\n    \"One.\"\n\nlabel pier:\n    \"Two.\"\n"})
	start, pier := place{mainScript, 1, "start"}, place{mainScript, 5, "pier"}
	ask[fileText](t, p, "script.write", reword(onDisk(p, mainScript), "Two.", "Mine."))
	if got := ask[stepTaken](t, p, "history.undo", start).Elsewhere; got == nil || *got != pier {
		t.Errorf("from another scene, undo shows %v", got)
	}
	if got := ask[stepTaken](t, p, "history.redo", pier).Elsewhere; got != nil {
		t.Errorf("from the same scene, redo shows %v", got)
	}
}

func TestWhatAStopLeftHalfWrittenIsRemoved(t *testing.T) {
	const left, busy, theirs = ".writing-AAAAAAAAAAAAAAAAAAAAAAAAAA", ".writing-BBBBBBBBBBBBBBBBBBBBBBBBBB", ".writing-notes"
	dir := need.Folder(t, map[string]string{mainScript: twoScenes, left: "x", busy: "x", theirs: "x"})
	for _, name := range []string{left, theirs} {
		if err := os.Chtimes(filepath.Join(dir, name), time.Time{}, time.Now().Add(-time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	p := projectAt(t, dir)
	for name, want := range map[string]string{left: "", busy: "x", theirs: "x"} {
		wantOnDisk(t, p, name, want)
	}
}

func TestUndoAndRedoOfFiles(t *testing.T) {
	const picture = "\x89PNG\x00\xff"
	p := projectWith(t, map[string]string{mainScript: twoScenes, "images/a.png": picture, "empty.novella": ""})
	state := func() string {
		var all []string
		for _, name := range append(p.workspace.Files().Paths(), sideFile) {
			all = append(all, name, onDisk(p, name))
		}
		return fmt.Sprintf("%q", all)
	}
	states := []string{state()}
	for _, do := range []func(*transaction) error{
		func(t *transaction) error { return t.create("new/deep/b.png", []byte(picture)) },
		func(t *transaction) error { return t.rename("images/a.png", "images/c.png") },
		func(t *transaction) error { return t.remove("empty.novella") },
		func(t *transaction) error { return sideTable[int]("a").store(t, map[string]int{"b": 1}) },
	} {
		if err := p.transact("Step", 0, do); err != nil || slices.Contains(states, state()) {
			t.Fatalf("step %d did nothing: %v", len(states), err)
		}
		states = append(states, state())
	}
	for _, want := range slices.Backward(states[:len(states)-1]) {
		if ask[stepTaken](t, p, "history.undo", none{}); state() != want {
			t.Errorf("undo gave %s, want %s", state(), want)
		}
	}
	for _, want := range states[1:] {
		if ask[stepTaken](t, p, "history.redo", none{}); state() != want {
			t.Errorf("redo gave %s, want %s", state(), want)
		}
	}
}

func TestAStepIsWholeOrNothing(t *testing.T) {
	p := projectWith(t, map[string]string{mainScript: twoScenes, "z.novella": "# Locked."})
	if err := os.Chmod(filepath.Join(p.workspace.Folder, "z.novella"), 0o444); err != nil {
		t.Fatal(err)
	}
	err := p.transact("", 0, func(t *transaction) error { return t.setTexts(map[string]string{mainScript: "", "z.novella": ""}) })
	if err == nil || !strings.Contains(err.Error(), "z.novella was not saved: it is read-only") {
		t.Errorf("got %v", err)
	}
	wantOnDisk(t, p, mainScript, twoScenes)
}

func TestLinksAndPermissionsStay(t *testing.T) {
	dir := need.Folder(t, map[string]string{"drafts/one.txt": twoScenes})
	target := filepath.Join(dir, "drafts", "one.txt")
	if os.Symlink("drafts/one.txt", filepath.Join(dir, mainScript)) != nil || os.Chmod(target, 0o600) != nil {
		t.Skip("links cannot be made")
	}
	before, _ := os.Stat(target)
	p := projectAt(t, dir)
	mine := ask[fileText](t, p, "script.write", reword(twoScenes, "One.", "Mine."))
	wantOnDisk(t, p, "drafts/one.txt", mine.Text)
	if after, _ := os.Stat(target); after.Mode() != before.Mode() {
		t.Errorf("the mode is now %v", after.Mode())
	}
}

func TestSideFile(t *testing.T) {
	p := projectWith(t, map[string]string{mainScript: twoScenes, sideFile: `{"version": 1, "tables": {"later": {"kept": [true]}}}`})
	table := sideTable[[2]int]("nodes")
	store := func(t *transaction) error { return table.store(t, map[string][2]int{"b": {3, 4}, "a": {1, 2}}) }
	if err := p.transact("", 0, store); err != nil || table.all(p)["b"] != [2]int{3, 4} {
		t.Fatal(err, table.all(p))
	}
	if got := onDisk(p, sideFile); !strings.Contains(got, "\n      \"a\": [1,2],\n      \"b\": [3,4]\n") || !strings.Contains(got, `"kept": [true]`) {
		t.Errorf("it holds %s", got)
	}
	for _, text := range []string{"<<<<<<< ours\n", `{"version": 2, "tables": {}}`} {
		elsewhere(t, p, sideFile, text)
		if err := p.transact("", 0, store); err == nil || onDisk(p, sideFile) != text || len(table.all(p)) > 0 {
			t.Errorf("%q was overwritten", text)
		}
	}
}

// The test runs itself again, to have a process that it can end in mid-edit.
func TestStoppingLosesNoSavedText(t *testing.T) {
	const variable = "NOVELLA_TEST_TYPE_IN"
	textOf := func(n int) string { return strings.Repeat(fmt.Sprintf("# Draft %06d\n", n), 5000) + twoScenes }
	if dir := os.Getenv(variable); dir != "" {
		p := projectAt(t, dir)
		for n := 1; n < 1000; n++ {
			ask[fileText](t, p, "script.write", fileText{mainScript, textOf(n)})
			fmt.Println(n)
		}
		return
	}
	for round := range 4 {
		dir := need.Folder(t, map[string]string{mainScript: textOf(0)})
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		cmd.Env = append(cmd.Environ(), variable+"="+dir)
		out, err := cmd.StdoutPipe()
		if err != nil || cmd.Start() != nil {
			t.Fatal("it did not start:", err)
		}
		saved := 0
		for answers := bufio.NewScanner(out); answers.Scan(); {
			if saved++; saved == 2 {
				time.AfterFunc(time.Duration(round)*time.Millisecond, func() { _ = cmd.Process.Kill() })
			}
		}
		_ = cmd.Wait()
		p := projectAt(t, dir)
		if got := onDisk(p, mainScript); saved < 2 || got != textOf(saved) && got != textOf(saved+1) || len(p.workspace.Files().Paths()) != 1 {
			t.Errorf("after %d saves there are %d bytes that begin %.14q, among %q", saved, len(got), got, p.workspace.Files().Paths())
		}
	}
}
