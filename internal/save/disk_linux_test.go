package save

import (
	"os"
	"syscall"
	"testing"

	"github.com/novella-vn/novella/internal/runner"
)

// inChild runs the calling test again in a process of its own, and reports
// whether this is that process.
func inChild(t *testing.T, attributes *syscall.SysProcAttr) bool {
	t.Helper()
	if os.Getenv(childVariable) != "" {
		return true
	}
	cmd := child(t, "1")
	cmd.SysProcAttr = attributes
	out, err := cmd.CombinedOutput()
	if err != nil && attributes != nil && (cmd.Process == nil || cmd.ProcessState.ExitCode() == cannotMount) {
		t.Skipf("this system does not let a test mount a disk of its own: %v %s", err, out)
	} else if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return false
}

const cannotMount = 77

// smallDisk returns a store on a file system of 256 KB that only this process sees.
// It reports false in the parent.
func smallDisk(t *testing.T) (Store, bool) {
	t.Helper()
	if !inChild(t, &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}) {
		return Store{}, false
	}
	dir := t.TempDir()
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=256k"); err != nil {
		_ = os.Remove(dir)
		os.Exit(cannotMount)
	}
	t.Cleanup(func() { must(t, syscall.Unmount(dir, 0)) })
	return Store{Dir: dir}, true
}

// playThroughTrouble checks that while a store cannot be written, each failure is
// reported with its cause and nothing is lost, and that afterwards all is written.
func playThroughTrouble(t *testing.T, s Store, cause string, begin, end func()) {
	t.Helper()
	g, w := define(t, fourLines), NewWriter(s)
	k, _ := s.Keep()
	r := runner.New(g, k.Data, 1)
	r.Start("start")
	saveAt := func(line string) []Result {
		w.Save("1-1", snapshotOf(t, playTo(t, r, line)), nil)
		w.Flush(k)
		w.Wait()
		return w.Results()
	}
	saveAt("B")
	begin()
	before := s.files(t)

	results := saveAt("C")
	if len(results) != 2 {
		t.Fatalf("results: %v", results)
	}
	mentions(t, results[0].Err, "1-1.json could not be written", s.Dir, cause)
	mentions(t, results[1].Err, "persistent.json could not be written", cause)
	same(t, "results, with persistent data reported once", len(saveAt("D")), 1)
	same(t, "files", s.files(t), before)
	loaded, err := s.Load("1-1", g, newPlayer(g))
	must(t, err)
	same(t, "the save", showing(loaded.Runner), "B")

	end()
	same(t, "results", saveAt("D"), []Result{{Slot: "1-1"}})
	k, _ = s.Keep()
	same(t, "lines seen", len(k.Data.Lines), 3)
}

func TestAFullDisk(t *testing.T) {
	if s, ok := smallDisk(t); ok {
		filler := s.path("filler")
		playThroughTrouble(t, s, "no space left",
			func() { mentions(t, os.WriteFile(filler, make([]byte, 1<<20), 0o644), "no space left") },
			func() { must(t, os.Remove(filler)) })
	}
}

func TestAReadOnlyDisk(t *testing.T) {
	if s, ok := smallDisk(t); ok {
		playThroughTrouble(t, s, "read-only file system",
			func() { must(t, syscall.Mount("", s.Dir, "", syscall.MS_REMOUNT|syscall.MS_RDONLY, "")) },
			func() { must(t, syscall.Mount("", s.Dir, "", syscall.MS_REMOUNT, "")) })
	}
}

func TestAReadOnlyFolder(t *testing.T) {
	if !inChild(t, nil) {
		return
	}
	if os.Getuid() == 0 { // Permissions do not bind root.
		const nobody = 65534
		must(t, syscall.Setuid(nobody))
		t.Setenv("TMPDIR", "/tmp")
		t.Setenv("GOTMPDIR", "/tmp")
	}
	s := newStore(t)
	playThroughTrouble(t, s, "permission denied", func() { must(t, os.Chmod(s.Dir, 0o555)) }, func() { must(t, os.Chmod(s.Dir, 0o755)) })
}
