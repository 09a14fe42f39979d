//go:build linux

package main

import (
	_ "embed"
	"errors"
	"os"
	"path/filepath"
)

const renpyProgram = "/usr/games/renpy"

//go:embed renpy_probe.py
var renpyProbe []byte

// probeScript sorts before Ren'Py's own scripts, so the probe is in place when they load.
const probeScript = `python early hide:
    import renpy_probe
    renpy_probe.install()

init 999 python hide:
    import renpy_probe
    renpy_probe.begin()
`

func (l *lab) renpy(t trial) (figures, error) {
	dir, made, err := l.game("renpy", t)
	if made {
		err = errors.Join(err,
			os.WriteFile(filepath.Join(l.dir, "renpy_probe.py"), renpyProbe, 0o600),
			os.WriteFile(filepath.Join(dir, "game", "0000.rpy"), []byte(probeScript), 0o600))
		// The first run compiles the scripts, and the second fills the caches that depend on those.
		for i := 0; i < 2 && err == nil; i++ {
			_, err = l.runRenpy(dir, start)
		}
	}
	if err != nil {
		return nil, err
	}
	return l.runRenpy(dir, t.task)
}

func (l *lab) runRenpy(dir, task string) (figures, error) {
	if err := os.RemoveAll(filepath.Join(dir, "game", "saves")); err != nil {
		return nil, err
	}
	args := []string{dir}
	if task == lint {
		args = append(args, "lint")
	}
	args = append(args, "--savedir", l.saves())
	return l.run([]string{
		"BENCH_TASK=" + task, "PYTHONPATH=" + l.dir, "SDL_AUDIODRIVER=dummy", "RENPY_PERFORMANCE_TEST=0", "RENPY_SIMPLE_EXCEPTIONS=1",
	}, renpyProgram, args...)
}
