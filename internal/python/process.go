//go:build !js

package python

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"sync"
	"time"
)

// bootstrap reads the worker from standard input, as it is too long for Windows'
// command line. It keeps files in the current folder from standing in for modules.
const bootstrap = `import sys
sys.version_info >= (3, 9) or sys.exit("Python 3.9 or later is needed")
sys.path = [p for p in sys.path if p]
exec(compile(sys.stdin.buffer.read(int(sys.argv[2])), "boot.py", "exec"))
from novella_worker import process
process.main()`

// process is a worker in a child process.
type process struct {
	in     io.WriteCloser
	out    *bufio.Reader
	close  func()
	exited chan struct{}
	exit   error // Set before exited is closed.
}

func startProcess(interpreter string) (Transport, error) {
	if interpreter = cmp.Or(interpreter, os.Getenv("NOVELLA_PYTHON")); interpreter != "" {
		p, err := spawn(interpreter)
		if err != nil {
			return nil, fmt.Errorf("%s does not run as Python 3.9 or later: %w", interpreter, err)
		}
		return p, nil
	}
	for _, name := range []string{"python3", "python"} { // Either may be Python 2, or Windows' link to its store.
		if p, err := spawn(name); err == nil {
			return p, nil
		}
	}
	return nil, errors.New("there is no python3 or python of version 3.9 or later on the PATH; install one, or name it in NOVELLA_PYTHON")
}

func spawn(interpreter string) (*process, error) {
	//nolint:gosec,noctx // Whoever runs the game names the interpreter, and Close ends it.
	cmd := exec.Command(interpreter, "-B", "-c", bootstrap, strconv.Itoa(os.Getpid()), strconv.Itoa(len(Worker())))
	cmd.Env = append(os.Environ(), "PYTHONHASHSEED=0", "PYTHONUTF8=1") // Sets keep one order.
	cmd.Stderr, cmd.SysProcAttr = os.Stderr, attributes()
	in, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, written, err := os.Pipe() // Wait would close a StdoutPipe with replies unread.
	if err != nil {
		return nil, err
	}
	cmd.Stdout = written
	p := &process{in: in, out: bufio.NewReader(out), exited: make(chan struct{})}
	started := make(chan error)
	go func() {
		runtime.LockOSThread() // Linux ends the child with the thread that started it.
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		_ = written.Close()
		if started <- err; err == nil {
			p.exit = cmd.Wait()
			close(p.exited)
			p.Close()
		}
	}()
	p.close = sync.OnceFunc(func() {
		kill(cmd.Process)
		<-p.exited
		_ = out.Close()
	})
	if err := <-started; err != nil {
		_ = out.Close()
		return nil, err
	}
	defer time.AfterFunc(startTimeout, p.Close).Stop()
	_, _ = io.WriteString(in, Worker()) // A failure shows in the reading.
	if _, err := p.listen(func([]byte) []byte { return nil }); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *process) Close() { p.close() }

func (p *process) ended() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

func (p *process) write(mark byte, data []byte) {
	_, _ = p.in.Write(fmt.Appendf(nil, "%c%s\n", mark, data)) // A failure shows in the reading.
}

func (p *process) Call(request []byte, answer func([]byte) []byte) ([]byte, error) {
	p.write('>', request)
	return p.listen(answer)
}

func (p *process) listen(answer func([]byte) []byte) ([]byte, error) {
	for {
		line, err := p.out.ReadBytes('\n')
		switch {
		case err != nil:
			p.Close()
			return nil, cmp.Or(p.exit, errors.New("exit status 0"))
		case line[0] == '=':
			return line[1:], nil
		case line[0] == '?':
			p.write('=', answer(line[1:]))
		}
	}
}
