// Package python runs a game's blocks in real CPython.
//
// The story's state stays in Go, objects of the game's classes included: each is a
// [value.Foreign] whose attributes are in the heap. A worker, novella_worker, holds
// the game's code and mirrors of the data that it has used. Each request first brings
// the mirrors to the state of whoever makes it, so saves, rollback and screens need
// nothing of their own, and a worker that dies is replaced with nothing lost.
package python

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// Transport reaches one running Worker.
type Transport interface {
	// Call sends a request and returns the reply. The worker's questions meanwhile go
	// to answer, which may use Call again.
	Call(request []byte, answer func(question []byte) []byte) ([]byte, error)
	// Close ends the worker and any Call. Any goroutine may use it, more than once.
	Close()
}

// Deadliner is a [Transport] that holds up every goroutine, so that no timer can close it.
type Deadliner interface {
	// SetDeadline has any Call fail once some time has passed. 0 lifts the limit.
	SetDeadline(after time.Duration)
}

// Start starts a worker in the given interpreter or, if that is "", in the one that
// the machine has. A browser replaces it.
var Start = startProcess

// Session is the CPython of one game. It ends when it is no longer referred to.
type Session struct {
	mu          sync.Mutex // Held for an outermost request.
	interpreter string
	resolve     value.Resolver
	worker      *atomic.Pointer[Transport] // Holds nil while there is none.
	sources     map[string]*diag.Source
	classes     map[string]value.Value // The attributes of each, by its pickle.
	mirrors

	sealed bool
	log    []sent // All that the worker was told until then.
}

type sent struct {
	request bool // Or else an answer.
	data    []byte
}

// Open starts CPython and has it compile a game's blocks, which may import its [Modules].
// resolve finds the engine's functions again when the worker hands them back.
func Open(interpreter string, blocks []*story.Python, modules []*diag.Source, resolve value.Resolver) (*Session, error) {
	s := &Session{
		interpreter: interpreter, resolve: resolve, worker: new(atomic.Pointer[Transport]),
		sources: map[string]*diag.Source{}, classes: map[string]value.Value{},
		mirrors: mirrors{
			byObject: map[value.Object]*mirror{}, byNumber: map[int64]*mirror{},
			variables: map[string]value.Value{}, lent: map[string]*expr.Builtin{},
		},
	}
	transport, err := Start(interpreter)
	if err != nil {
		return nil, err
	}
	s.worker.Store(&transport)
	runtime.AddCleanup(s, stop, s.worker)
	request := message{Op: "start"}
	for _, b := range blocks {
		request.Blocks = append(request.Blocks, s.block(b))
	}
	// Ren'Py saves no module's variables, and its games may count on that.
	renpy := slices.ContainsFunc(request.Blocks, func(b block) bool { return strings.EqualFold(path.Ext(b.File), ".rpy") })
	for _, m := range modules {
		s.sources[m.Name] = m
		request.Modules = append(request.Modules, module{moduleName(m.Name), m.Name, m.Text, !renpy && !strings.HasPrefix(m.Name, libraries)})
	}
	if err := s.tell(request); err != nil {
		stop(s.worker)
		return nil, err
	}
	return s, nil
}

func stop(worker *atomic.Pointer[Transport]) {
	if transport := worker.Swap(nil); transport != nil {
		(*transport).Close()
	}
}

// Close ends the worker. Another starts if s is used again.
func (s *Session) Close() { stop(s.worker) }

// Lost reports whether the worker has ended while the definitions were running.
func (s *Session) Lost() bool { return s != nil && !s.sealed && s.worker.Load() == nil }

func (s *Session) block(b *story.Python) block {
	span := b.Code.Span()
	s.sources[span.Source.Name] = span.Source
	return block{File: span.Source.Name, Line: span.Position().Line, Text: span.Content(), Store: b.Store, Hide: b.Hide}
}

// Seal ends the definitions. The code that they made is found again by its name in
// another run, so a save may refer to it.
func (s *Session) Seal() error {
	err := s.tell(message{Op: "seal"})
	for _, m := range s.byNumber {
		m.lasting, m.defined = true, m.version
	}
	s.sealed, s.spoiled = true, true // So that it drops the variables that only definitions use.
	return err
}

// Check returns an error if a pickle names anything that a save may not hold. It runs
// none of it.
func (s *Session) Check(pickle string) error { return s.tell(message{Op: "check", Name: pickle}) }

// tell makes a request that has nothing to do with any state.
func (s *Session) tell(request message) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.revive(); err != nil {
		return err
	}
	reply, err := s.exchange(request, func(*message) message { return message{Signal: true} })
	if err == nil && reply.Error != nil {
		return s.exception(reply.Error)
	}
	return err
}

var (
	errLost    = errors.New("CPython has ended unexpectedly")
	errStopped = errors.New("this Python was stopped before it had finished")
)

// exchange sends a request and answers questions until the reply comes.
func (s *Session) exchange(request message, answer func(*message) message) (*message, error) {
	transport := s.worker.Load()
	if transport == nil {
		return nil, errLost
	}
	write := func(m message, isRequest bool) []byte {
		data, _ := json.Marshal(m) // It holds only what JSON can.
		if !s.sealed {
			s.log = append(s.log, sent{isRequest, data})
		}
		return data
	}
	data, err := (*transport).Call(write(request, true), func(data []byte) []byte {
		question, err := read(data)
		if err != nil {
			s.Close()
			return nil
		}
		return write(answer(question), false)
	})
	var reply *message
	if err == nil {
		reply, err = read(data)
	}
	if err != nil && s.worker.Load() == nil {
		return nil, errStopped
	} else if err != nil {
		s.Close()
		return nil, fmt.Errorf("%w (%w)", errLost, err)
	}
	return reply, nil
}

func read(data []byte) (*message, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	m := new(message)
	return m, decoder.Decode(m)
}

// revive replaces a worker that has ended. The new one runs the definitions again, and
// is given the answers that the first had.
func (s *Session) revive() error {
	if transport := s.worker.Load(); transport != nil && !hasEnded(*transport) {
		return nil
	}
	if s.Close(); !s.sealed {
		return errLost
	}
	transport, err := Start(s.interpreter)
	if err != nil {
		return err
	}
	s.worker.Store(&transport)
	log, diverged := s.log, false
	var replay func()
	replay = func() {
		for len(log) > 0 && log[0].request && err == nil && !diverged {
			request := log[0].data
			log = log[1:]
			_, err = transport.Call(request, func([]byte) []byte {
				if replay(); len(log) == 0 || log[0].request {
					diverged = true
					transport.Close()
					return nil
				}
				answer := log[0].data
				log = log[1:]
				return answer
			})
		}
	}
	defer time.AfterFunc(startTimeout, transport.Close).Stop()
	if replay(); err != nil || len(log) > 0 || diverged {
		s.Close()
		return errors.New("CPython has ended, and the init blocks did not run the same way again; save, and start the game afresh")
	}
	s.spoiled = true
	for _, m := range s.byNumber {
		m.version = value.Version{}
	}
	return nil
}

// startTimeout is how long CPython may take to start, and to run the definitions again.
const startTimeout = time.Minute

// hasEnded reports whether a transport knows that its worker is gone.
func hasEnded(t Transport) bool {
	p, ok := t.(interface{ ended() bool })
	return ok && p.ended()
}

// exception gives an exception its places in the scripts.
func (s *Session) exception(r *raised) *expr.Error {
	e := &expr.Error{Kind: r.Kind, Message: r.Message}
	for _, frame := range r.Stack {
		if source := s.sources[frame.File]; source != nil {
			if e.Span.Source != nil {
				e.Stack = append(e.Stack, expr.Frame{Function: frame.Function, Span: e.Span})
			}
			e.Span = lineOf(source, frame.Line)
		}
	}
	return e
}

// lineOf returns a line of a source without the space round it.
func lineOf(source *diag.Source, number int) diag.Span {
	start := 0
	for line := range strings.Lines(strings.NewReplacer("\r\n", " \n", "\r", "\n").Replace(source.Text)) {
		if number--; number == 0 {
			start += len(line) - len(strings.TrimLeft(line, " \t"))
			return source.Span(start, start+len(strings.TrimSpace(line)))
		}
		start += len(line)
	}
	return diag.Span{}
}
