package studio

import (
	"strings"
	"sync"
)

// job is slow work that is done one at a time, and says how far it has come.
type job struct {
	running sync.Mutex

	mu  sync.Mutex
	log strings.Builder
}

// begin waits for its turn, and returns the function that ends it.
func (j *job) begin() (end func()) {
	j.running.Lock()
	return func() {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.log.Reset()
		j.running.Unlock()
	}
}

func (j *job) Write(data []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.log.Write(data)
}

// said returns the lines that the present work has written.
func (j *job) said() []string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return strings.FieldsFunc(j.log.String(), func(c rune) bool { return c == '\n' })
}
