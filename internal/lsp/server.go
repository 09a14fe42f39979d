// Package lsp is the language server. It turns the Language Server Protocol into
// calls of package workspace, which does the work.
package lsp

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/novella-vn/novella/internal/workspace"
)

type server struct {
	out     io.Writer
	broken  error // The first failure to write.
	version string

	initialized, shutDown bool
	roots                 []string // The folders that the author has opened.
	showsPictures         bool
	watchesFiles          bool

	projects  map[string]*project  // By folder.
	documents map[string]*document // By path.
}

// Serve talks to one editor until it says to exit, or its input ends.
func Serve(in io.Reader, out io.Writer, version string) error {
	s := &server{out: out, version: version, projects: map[string]*project{}, documents: map[string]*document{}}
	const readAhead = 256
	frames, done := make(chan []byte, readAhead), make(chan struct{})
	defer close(done)
	var ended error
	go func() {
		defer close(frames)
		for r := bufio.NewReader(in); ; {
			var body []byte
			if body, ended = readFrame(r); ended != nil {
				return
			}
			select {
			case frames <- body:
			case <-done:
				return
			}
		}
	}()
	for body := range frames {
		var m message
		switch err := json.Unmarshal(body, &m); {
		case err != nil:
			s.send(message{ID: encode(nil), Error: &failure{parseError, err.Error()}})
		case m.Method == "exit" && !s.shutDown:
			return errors.New("the editor said to exit without shutting down")
		case m.Method == "exit":
			return nil
		case m.Method != "": // Otherwise it answers a request of ours, which needs nothing more.
			s.handle(m)
		}
		// Typing outruns checking, so only the text that the author pauses at is checked.
		if len(frames) == 0 && !s.shutDown {
			s.complain(guarded(s.publish))
		}
		if s.broken != nil {
			return s.broken
		}
	}
	if errors.Is(ended, io.EOF) {
		return nil
	}
	return ended
}

func (s *server) send(m message) { s.broken = cmp.Or(s.broken, writeFrame(s.out, m)) }

func (s *server) notify(method string, params any) {
	s.send(message{Method: method, Params: encode(params)})
}

// The protocol's types of message for the author.
const (
	errorMessage   = 1
	warningMessage = 2
)

// complain logs an error that no request is waiting for, unless it is nil.
func (s *server) complain(err error) {
	if err != nil {
		s.notify("window/logMessage", object{"type": errorMessage, "message": err.Error()})
	}
}

// guarded keeps a fault in the server from costing the author the rest of its help.
func guarded(do func()) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = &failure{internalError, fmt.Sprintf("a fault in Novella: %v\n%s", fault, debug.Stack())}
		}
	}()
	do()
	return nil
}

func (s *server) handle(m message) {
	var result any
	var err error
	fault := guarded(func() { result, err = s.call(m) })
	err = cmp.Or(fault, err)
	f, coded := errors.AsType[*failure](err)
	switch {
	case m.ID == nil && coded && f.Code == methodNotFound: // An unknown notification may be ignored.
	case m.ID == nil:
		s.complain(err)
	case coded:
		s.send(message{ID: m.ID, Error: f})
	case err != nil:
		s.send(message{ID: m.ID, Error: &failure{requestFailed, err.Error()}})
	default:
		s.send(message{ID: m.ID, Result: encode(result)})
	}
}

func decode(m message, params any) error {
	if err := json.Unmarshal(m.Params, params); err != nil {
		return &failure{invalidParams, m.Method + ": " + err.Error()}
	}
	return nil
}

var documentMethods = map[string]func(*document, *documentParams) (any, error){
	"textDocument/didChange":      (*document).change,
	"textDocument/didSave":        (*document).save,
	"textDocument/didClose":       (*document).close,
	"textDocument/codeAction":     (*document).quickFixes,
	"textDocument/completion":     (*document).complete,
	"textDocument/hover":          (*document).hover,
	"textDocument/definition":     (*document).definition,
	"textDocument/references":     (*document).references,
	"textDocument/prepareRename":  (*document).prepareRename,
	"textDocument/rename":         (*document).rename,
	"textDocument/documentSymbol": (*document).outline,
	"textDocument/formatting":     (*document).format,
}

func (s *server) call(m message) (any, error) {
	switch {
	case m.Method == "initialize":
		return s.initialize(m)
	case !s.initialized:
		return nil, &failure{notInitialized, "the server has not been initialized"}
	case s.shutDown:
		return nil, &failure{invalidRequest, "the server has shut down"}
	}
	switch m.Method {
	case "initialized":
		if s.watchesFiles {
			const method = "workspace/didChangeWatchedFiles"
			watch := object{"id": method, "method": method, "registerOptions": object{"watchers": []object{{"globPattern": "**/*"}}}}
			s.send(message{ID: encode(method), Method: "client/registerCapability", Params: encode(object{"registrations": []object{watch}})})
		}
		return nil, nil
	case "shutdown":
		s.shutDown = true
		return nil, nil
	case "workspace/didChangeWatchedFiles":
		return nil, s.filesChanged(m)
	}
	method := documentMethods[m.Method]
	if method == nil && m.Method != "textDocument/didOpen" {
		return nil, &failure{methodNotFound, "there is no method " + m.Method}
	}
	var params documentParams
	if err := decode(m, &params); err != nil {
		return nil, err
	}
	path, _ := pathOf(params.TextDocument.URI)
	if method == nil {
		s.open(path, &params)
	} else if d := s.documents[path]; d != nil && (!workspace.IsObjectFile(path) || strings.HasPrefix(m.Method, "textDocument/did")) {
		return method(d, &params)
	}
	return nil, nil
}

func (s *server) initialize(m message) (any, error) {
	var params initializeParams
	if err := decode(m, &params); err != nil {
		return nil, err
	}
	for _, folder := range append(params.WorkspaceFolders, struct{ URI string }{params.RootURI}) {
		if path, ok := pathOf(folder.URI); ok {
			s.roots = append(s.roots, path)
		}
	}
	// An editor that cannot show a picture would show its bytes, and the protocol does not say which can.
	options, _ := params.InitializationOptions.(object) // With none, some editors send an empty list.
	s.showsPictures = options["pictures"] == true
	s.watchesFiles, s.initialized = params.Capabilities.Workspace.DidChangeWatchedFiles.DynamicRegistration, true
	const incremental = 2
	return object{
		"serverInfo": object{"name": "novella", "version": s.version},
		"capabilities": object{
			"textDocumentSync":           object{"openClose": true, "change": incremental, "save": true},
			"completionProvider":         object{"triggerCharacters": []string{".", "[", "{"}},
			"codeActionProvider":         object{"codeActionKinds": []string{"quickfix"}},
			"renameProvider":             object{"prepareProvider": true},
			"hoverProvider":              true,
			"definitionProvider":         true,
			"referencesProvider":         true,
			"documentSymbolProvider":     true,
			"documentFormattingProvider": true,
		},
	}, nil
}
