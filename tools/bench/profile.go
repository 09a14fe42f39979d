//go:build linux

package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime/pprof"
)

const profilesVariable = "BENCH_PROFILES"

// profiled does a task, and keeps profiles of its time and memory if they are wanted.
func profiled(task string, do func() error) error {
	dir := os.Getenv(profilesVariable)
	if dir == "" {
		return do()
	}
	var cpu, heap bytes.Buffer
	if err := pprof.StartCPUProfile(&cpu); err != nil {
		return err
	}
	err := do()
	pprof.StopCPUProfile()
	return errors.Join(err, pprof.WriteHeapProfile(&heap), os.MkdirAll(dir, 0o755),
		os.WriteFile(filepath.Join(dir, task+".cpu"), cpu.Bytes(), 0o644),
		os.WriteFile(filepath.Join(dir, task+".heap"), heap.Bytes(), 0o644))
}
