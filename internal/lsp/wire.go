package lsp

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
)

// message is a request, a notification or a response of JSON-RPC 2.0.
type message struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   *failure        `json:"error,omitempty"`
}

type failure struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (f *failure) Error() string { return f.Message }

// The protocol's codes for failures.
const (
	parseError     = -32700
	invalidRequest = -32600
	methodNotFound = -32601
	invalidParams  = -32602
	internalError  = -32603
	notInitialized = -32002
	requestFailed  = -32803
)

const maxMessage = 64 << 20

// readFrame returns the body of the next message, or io.EOF if the input ends before one.
func readFrame(r *bufio.Reader) ([]byte, error) {
	header, err := textproto.NewReader(r).ReadMIMEHeader()
	if errors.Is(err, io.EOF) && len(header) == 0 {
		return nil, io.EOF
	}
	length, bad := strconv.Atoi(header.Get("Content-Length"))
	switch {
	case err != nil || bad != nil || length < 0:
		return nil, errors.New("a message must begin with a Content-Length header; this command is for an editor to start")
	case length > maxMessage:
		return nil, fmt.Errorf("a message is larger than %d MB", maxMessage>>20)
	}
	body, err := io.ReadAll(io.LimitReader(r, int64(length)))
	if err == nil && len(body) < length {
		err = errors.New("the input ends within a message")
	}
	return body, err
}

func writeFrame(w io.Writer, m message) error {
	m.Version = "2.0"
	body := encode(m)
	_, err := fmt.Fprintf(w, "Content-Length: %d\r\n\r\n%s", len(body), body)
	return err
}

func encode(v any) json.RawMessage {
	data, _ := json.Marshal(v) // Nothing here holds what JSON cannot.
	return data
}

// object is JSON that is only ever written.
type object = map[string]any

type (
	position struct {
		Line      int `json:"line"`
		Character int `json:"character"` // In UTF-16 code units.
	}
	textRange struct {
		Start position `json:"start"`
		End   position `json:"end"`
	}
	location struct {
		URI   string    `json:"uri"`
		Range textRange `json:"range"`
	}
	textEdit struct {
		Range   textRange `json:"range"`
		NewText string    `json:"newText"`
	}
	diagnostic struct {
		Range    textRange `json:"range"`
		Severity int       `json:"severity"`
		Code     string    `json:"code"`
		Source   string    `json:"source"`
		Message  string    `json:"message"`
		Tags     []int     `json:"tags,omitempty"`
		Related  []object  `json:"relatedInformation,omitempty"`
	}
)

// documentParams has the fields of every message about a document.
type documentParams struct {
	TextDocument struct {
		URI     string
		Version int
		Text    string
	}
	ContentChanges []struct {
		Range *textRange
		Text  string
	}
	Position position
	Range    textRange
	NewName  string
	Context  struct{ IncludeDeclaration bool }
}

type initializeParams struct {
	RootURI               string
	WorkspaceFolders      []struct{ URI string }
	InitializationOptions any
	Capabilities          struct {
		Workspace struct {
			DidChangeWatchedFiles struct{ DynamicRegistration bool }
		}
	}
}
