package save

import (
	"bufio"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"
)

// childVariable is set in a process that runs one test for its parent.
const childVariable = "NOVELLA_SAVE_TEST_CHILD"

// child returns a command that runs the calling test again, with an argument.
func child(t *testing.T, argument string) *exec.Cmd {
	t.Helper()
	executable, err := os.Executable()
	must(t, err)
	cmd := exec.CommandContext(t.Context(), executable, "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), childVariable+"="+argument)
	return cmd
}

const counting = `default n = 0; label start:; >$ n += 1; >$ persistent.n = n; >"[n]"; >jump start`

// saveForEver goes on from the store's save, and prints each number once it has
// been saved.
func saveForEver(t *testing.T, s Store) {
	g := brief(t, counting)
	k, _ := s.Keep()
	loaded, err := s.Load("1-1", g, k.Data)
	must(t, err)
	for r := loaded.Runner; ; {
		advance(t, r)
		must(t, s.Save("1-1", snapshotOf(t, r), image.NewGray(image.Rect(0, 0, 8, 8))))
		must(t, k.Flush()())
		fmt.Println(showing(r))
	}
}

func TestKillingTheProcessLosesNoFinishedSave(t *testing.T) {
	if dir := os.Getenv(childVariable); dir != "" {
		saveForEver(t, Store{Dir: dir})
	}
	s, g, random := newStore(t), brief(t, counting), rand.New(rand.NewPCG(1, 2))
	s.saveAt(t, "1-1", g, "1")
	kills := 0
	for finished := 0; finished < 200; kills++ {
		cmd := child(t, s.Dir)
		out, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		var last time.Time
		for lines, seen, wanted := bufio.NewScanner(out), 0, 2+random.IntN(3); lines.Scan(); last = time.Now() {
			if finished, err = strconv.Atoi(lines.Text()); err != nil {
				t.Fatalf("the child said %q", lines.Text())
			}
			if seen++; seen == wanted {
				time.Sleep(time.Duration(random.Float64() * float64(time.Since(last)))) // Any part of one save.
				must(t, cmd.Process.Kill())
			}
		}
		if err := cmd.Wait(); err == nil || last.IsZero() {
			t.Fatalf("the child ended by itself: %v", err)
		}

		k, notice := s.Keep()
		loaded, err := s.Load("1-1", g, newPlayer(g))
		must(t, err)
		same(t, "notices", append(loaded.Notices, notice), []string{""})
		for _, text := range []string{showing(loaded.Runner), string(k.Data.Variables["n"])} {
			if n, _ := strconv.Atoi(text); n != finished && n != finished+1 {
				t.Fatalf("save %d was finished, but the store holds %q", finished, text)
			}
		}
	}
	t.Logf("%d kills", kills)
}
