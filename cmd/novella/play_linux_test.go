package main

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
)

func TestAGameThatIsStoppedSavesItself(t *testing.T) {
	play := strings.Fields("play . --text --save-dir saves")
	if os.Getenv("NOVELLA_STOPPED") != "" {
		os.Exit(run(play, os.Stdin, os.Stdout, os.Stderr))
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	test := t.Name()
	for _, stop := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(stop.String(), func(t *testing.T) {
			heard := make(chan os.Signal, 1)
			signal.Notify(heard, stop) // Or a child of tests run under nohup would ignore it too.
			defer signal.Stop(heard)
			inFolderWith(t, map[string]string{"a.novella": "label start:\n    'One.'\n    'Two.'\n    'Three.'\n"})
			child := exec.Command(self, "-test.run=^"+test+"$")
			child.Env = append(os.Environ(), "NOVELLA_STOPPED=1")
			in, inErr := child.StdinPipe()
			out, outErr := child.StdoutPipe()
			if err := errors.Join(inErr, outErr, child.Start()); err != nil {
				t.Fatal(err)
			}
			_, err := io.WriteString(in, "\n")
			for lines := bufio.NewScanner(out); lines.Scan() && !strings.Contains(lines.Text(), "Two."); {
				continue
			}
			if err := errors.Join(err, child.Process.Signal(stop), child.Wait()); err != nil {
				t.Fatal(err)
			}
			var resumed strings.Builder
			if status := run(play, strings.NewReader("l\n"), &resumed, &resumed); status != 0 || !strings.Contains(resumed.String(), "Two.") {
				t.Errorf("going on gives the status %d and:\n%s", status, &resumed)
			}
		})
	}
}
