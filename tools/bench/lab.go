//go:build linux

package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// longestTrial ends an engine that has stopped at an error screen.
const longestTrial = 5 * time.Minute

// figuresVariable names the file that a probe writes its figures to, as JSON.
const figuresVariable = "BENCH_FIGURES"

// lab is a scratch folder and an X server for the engines to run in.
type lab struct {
	ctx      context.Context
	dir      string
	server   *exec.Cmd
	display  string
	profiles string
	games    map[string]bool // The folders that have been made.
}

func openLab(ctx context.Context) (l *lab, err error) {
	l = &lab{ctx: ctx, games: map[string]bool{}}
	if l.dir, err = os.MkdirTemp("", "novella-bench-"); err != nil {
		return nil, err
	}
	build := exec.CommandContext(ctx, "go", "build", "-o", l.dir, "./cmd/novella")
	build.Stderr = os.Stderr
	if err = build.Run(); err == nil {
		err = l.startServer()
	}
	if err != nil {
		l.close()
		return nil, err
	}
	return l, nil
}

func (l *lab) startServer() error {
	server := exec.CommandContext(l.ctx, "Xvfb", "-screen", "0", "1600x900x24", "-noreset", "-nolisten", "tcp", "-displayfd", "1")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		return err
	}
	l.server = server
	number, err := bufio.NewReader(out).ReadString('\n')
	l.display = ":" + strings.TrimSpace(number)
	return err
}

func (l *lab) close() {
	if l.server != nil {
		_ = l.server.Process.Signal(os.Interrupt)
		_ = l.server.Wait()
	}
	_ = os.RemoveAll(l.dir)
}

// saves returns a save folder with nothing in it.
func (l *lab) saves() string {
	dir := filepath.Join(l.dir, "saves")
	_ = os.RemoveAll(dir)
	return dir
}

// run returns a program's time and peak memory, and over them any figures that it reports.
func (l *lab) run(environment []string, program string, args ...string) (figures, error) {
	ctx, cancel := context.WithTimeout(l.ctx, longestTrial)
	defer cancel()
	report := filepath.Join(l.dir, "figures.json")
	if err := os.WriteFile(report, []byte("{}"), 0o600); err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = append([]string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + l.dir, "LANG=C.UTF-8", "DISPLAY=" + l.display, figuresVariable + "=" + report,
	}, environment...)
	began := time.Now()
	output, err := cmd.CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("%w\n%s", err, output[max(0, len(output)-2000):])
	}
	got := figures{"s": time.Since(began).Seconds()}
	if usage, ok := cmd.ProcessState.SysUsage().(*syscall.Rusage); ok {
		got["MB"] = float64(usage.Maxrss) * 1024 / 1e6
	}
	data, err := os.ReadFile(report)
	if err != nil {
		return nil, err
	}
	return got, json.Unmarshal(data, &got)
}

// novella uses the command itself where that can do the task.
func (l *lab) novella(t trial) (figures, error) {
	dir, _, err := l.game("novella", t)
	if err != nil {
		return nil, err
	}
	program := filepath.Join(l.dir, "novella")
	switch t.task {
	case start:
		return l.run(nil, program, "play", dir, "--first-frame", "--save-dir", l.saves())
	case lint:
		return l.run(nil, program, "lint", dir)
	}
	if program, err = os.Executable(); err != nil {
		return nil, err
	}
	return l.run([]string{savesVariable + "=" + l.saves(), profilesVariable + "=" + l.profiles}, program, probeCommand, t.task, dir)
}

func hardware() string {
	model := runtime.GOARCH
	info, _ := os.ReadFile("/proc/cpuinfo")
	if match := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); match != nil {
		model = string(match[1])
	}
	return fmt.Sprintf("%d cores (%s), drawing in software", runtime.NumCPU(), model)
}
