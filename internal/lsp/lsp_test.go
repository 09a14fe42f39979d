package lsp

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image/jpeg"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/storygen"
)

// editor is the other end of a server. It frames its messages itself, so that a
// fault in the server's framing cannot cancel out.
type editor struct {
	testing.TB
	folder string
	in     io.WriteCloser
	out    *bufio.Reader
	ended  chan error
	id     int
}

func start(t testing.TB, files map[string][]byte, capabilities string) *editor {
	serverIn, in := io.Pipe()
	out, serverOut := io.Pipe()
	e := &editor{TB: t, folder: filepath.Join(t.TempDir(), "-my gamé [2] #1 100%41 (it's) cafe\u0301"), in: in, out: bufio.NewReader(out), ended: make(chan error, 1)}
	for name, data := range files {
		e.write(name, data)
	}
	go func() { e.ended <- Serve(serverIn, serverOut, "test") }()
	t.Cleanup(func() { _, _ = in.Close(), out.Close() })
	e.ask("initialize", fmt.Sprintf(`{"rootUri": %q, "capabilities": %s}`, uriOf(e.folder), capabilities))
	e.tell("initialized", "{}")
	return e
}

func (e *editor) write(name string, data []byte) {
	path := filepath.Join(e.folder, name)
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, data, 0o666)); err != nil {
		e.Fatal(err)
	}
}

func (e *editor) send(body string) {
	body = strings.ReplaceAll(body, "GAME", uriOf(e.folder))
	fmt.Fprintf(e.in, "Content-Length: %d\r\nContent-Type: application/vscode-jsonrpc; charset=utf-8\r\n\r\n%s", len(body), body)
}

func (e *editor) tell(method, params string) {
	e.send(fmt.Sprintf(`{"jsonrpc": "2.0", "method": %q, "params": %s}`, method, params))
}

// await returns the next message that holds some text, with GAME for the folder's URI.
func (e *editor) await(text string) string {
	for {
		var length int
		if _, err := fmt.Fscanf(e.out, "Content-Length: %d\r\n\r\n", &length); err != nil {
			e.Fatal(err)
		}
		body := make([]byte, length)
		if _, err := io.ReadFull(e.out, body); err != nil || !json.Valid(body) || bytes.Contains(body, []byte("a fault in Novella")) {
			e.Fatalf("%v: %s", err, body)
		}
		if m := strings.ReplaceAll(string(body), uriOf(e.folder), "GAME"); strings.Contains(m, text) {
			return m
		}
	}
}

func (e *editor) ask(method, params string) string {
	e.id++
	e.send(fmt.Sprintf(`{"jsonrpc": "2.0", "id": %d, "method": %q, "params": %s}`, e.id, method, params))
	return e.await(fmt.Sprintf(`"id":%d,`, e.id))
}

func (e *editor) open(name, text string) {
	e.tell("textDocument/didOpen", fmt.Sprintf(`{"textDocument": {"uri": "GAME/%s", "version": 1, "text": %s}}`, name, encode(text)))
}

func (e *editor) change(name string, version int, at, text string) {
	e.tell("textDocument/didChange", fmt.Sprintf(
		`{"textDocument": {"uri": "GAME/%s", "version": %d}, "contentChanges": [{"range": %s, "text": %s}]}`, name, version, at, encode(text)))
}

func (e *editor) askAt(method string, line, character int, more string) string {
	return e.ask("textDocument/"+method, fmt.Sprintf(
		`{"textDocument": {"uri": "GAME/a.novella"}, "position": {"line": %d, "character": %d}%s}`, line, character, more))
}

func (e *editor) expect(got string, parts ...string) {
	e.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			e.Errorf("%s\nlacks %s", got, part)
		}
	}
}

func span(line, from, to int) string {
	return fmt.Sprintf(`{"start":{"line":%d,"character":%d},"end":{"line":%[1]d,"character":%[3]d}}`, line, from, to)
}

var smallGame = map[string][]byte{
	"story/b.novella": []byte("default oil = 1\n# ![x](http://example.com/x)\nlabel quay:\n    return\n"),
	"images/sea.svg":  []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="80" height="40"><rect width="80" height="40" fill="#00f"/></svg>`),
}

const opening = "label start:\r\n    scene sea\r\n    \"🐟é [oill]\"\r\n    jump quay\r\n"

func TestASession(t *testing.T) {
	e := start(t, smallGame, `{}, "initializationOptions": {"pictures": true}`)
	e.open("a.novella", opening)
	e.expect(e.await("publishDiagnostics"), `"uri":"GAME/a.novella"`, `"range":`+span(2, 10, 14)+`,"severity":1,"code":"undefined-name"`)
	e.expect(e.askAt("codeAction", 0, 0, `, "range": `+span(2, 11, 11)),
		`"title":"Change to oil"`, `{"GAME/a.novella":[{"range":`+span(2, 10, 14)+`,"newText":"oil"}]}`)
	e.change("a.novella", 2, span(2, 10, 14), "oil")
	e.expect(e.await(`"version":2`), `"diagnostics":[]`)

	e.expect(e.askAt("completion", 3, 11, ""), `"label":"quay"`, `{"range":`+span(3, 9, 11)+`,"newText":"quay"}`)
	e.expect(e.askAt("definition", 3, 10, ""), `"result":[{"uri":"GAME/story/b.novella","range":`+span(2, 6, 10)+`}]`)
	e.expect(e.askAt("references", 2, 11, `, "context": {"includeDeclaration": true}`), span(2, 10, 13), span(0, 8, 11))
	e.expect(e.askAt("references", 2, 11, ""), `"result":[{"uri":"GAME/a.novella","range":`+span(2, 10, 13)+`}]`)
	e.expect(e.askAt("documentSymbol", 0, 0, ""), `"name":"start"`, `"end":{"line":3,"character":13}`)
	e.expect(e.askAt("hover", 3, 10, ""), "```novella\\nlabel quay:", `\\!\\[x\\](http\\://`)
	e.expect(e.askAt("hover", 0, 1, ""), `"result":null`)

	encoded := regexp.MustCompile(`data:image/jpeg;base64,([^)]+)`).FindStringSubmatch(e.askAt("hover", 1, 11, ""))
	picture, err := jpeg.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded[1])))
	if err != nil {
		t.Fatal(err)
	}
	if red, _, blue, _ := picture.At(40, 20).RGBA(); picture.Bounds().Dx() != 80 || red > 0x1000 || blue < 0xF000 {
		t.Errorf("the hover's picture is %v, and coloured %v", picture.Bounds(), picture.At(40, 20))
	}

	e.expect(e.askAt("prepareRename", 3, 10, ""), span(3, 9, 13))
	e.expect(e.askAt("prepareRename", 0, 8, ""), `"error":{"code":-32803,"message":"the engine looks for start`)
	e.expect(e.askAt("rename", 3, 10, `, "newName": "pier"`), `"GAME/a.novella":[{"range":`+span(3, 9, 13)+`,"newText":"pier"}]`,
		`"GAME/story/b.novella":[{"range":`+span(2, 6, 10)+`,"newText":"pier"},{"range":`+span(2, 10, 10)+`,"newText":" was quay"}]`)

	e.change("a.novella", 3, span(1, 9, 9), "  ")
	e.expect(e.askAt("formatting", 0, 0, ""), `"start":{"line":1,"character":0},"end":{"line":2,"character":0}},"newText":"    scene sea\r\n"`)

	e.expect(e.ask("shutdown", "null"), `"result":null`)
	e.tell("exit", "null")
	if err := <-e.ended; err != nil {
		t.Error(err)
	}
}

func TestOtherFiles(t *testing.T) {
	e := start(t, smallGame, `{"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}}`)
	e.expect(e.await("client/registerCapability"), "globPattern")
	e.open("a.novella", "label start:\n    scene sea\n")
	e.expect(e.await("b.novella"), "unreachable-label", `"tags":[1]`)
	if hover := e.askAt("hover", 1, 11, ""); strings.Contains(hover, "base64") || !strings.Contains(hover, "images/sea.svg") {
		t.Errorf("an editor that shows no pictures gets %s", hover)
	}
	e.write("story/b.novella", nil)
	e.tell("workspace/didChangeWatchedFiles", `{"changes": [{"uri": "GAME/story/b.novella", "type": 2}]}`)
	e.expect(e.await("b.novella"), `"diagnostics":[]`)

	e.write("a.novella", []byte("label start:\n    jump saved\n"))
	e.tell("textDocument/didClose", `{"textDocument": {"uri": "GAME/a.novella"}}`)
	e.expect(e.await("a.novella"), "unknown-label")
}

func TestBadMessages(t *testing.T) {
	e := start(t, nil, "{}")
	e.send("{")
	e.expect(e.await("error"), `"id":null`, "-32700")
	e.tell("$/unknown", "{}")
	e.expect(e.ask("unknown", "{}"), "-32601")
	e.expect(e.ask("textDocument/hover", "[1]"), "-32602")
	e.expect(e.askAt("hover", 0, 0, ""), `"result":null`)
	e.open("a.novella", "label start:\n")
	e.change("a.novella", 2, span(99, 9, -1), "jmup")
	e.expect(e.await(`"version":2`), "unknown-statement")
	e.expect(e.askAt("completion", -1, 99, ""), `"result":[`)

	for input, want := range map[string]string{
		"hello\n":                           "Content-Length",
		"Content-Length: 99999999999\n\n":   "larger than",
		"Content-Length: 5\r\n\r\n{}":       "ends within",
		"Content-Length: 17\r\n\r\n" + exit: "without shutting down",
	} {
		if err := Serve(strings.NewReader(input), io.Discard, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", input, err)
		}
	}
}

const exit = `{"method":"exit"}`

func FuzzFrames(f *testing.F) {
	f.Add("Content-Length: 17\r\n\r\n" + exit)
	f.Fuzz(func(t *testing.T, input string) {
		if body, err := readFrame(bufio.NewReader(strings.NewReader(input))); err == nil && !strings.Contains(input, string(body)) {
			t.Errorf("%q holds no %q", input, body)
		}
	})
}

func FuzzDifference(f *testing.F) {
	f.Add("a\r\n🐟\r\nc\r\n", "a\r\n\r\nc\r\n")
	f.Add("a\n\n\nb", "a\n\nb\n")
	f.Fuzz(func(t *testing.T, old, text string) {
		old, text = strings.ToValidUTF8(old, ""), strings.ToValidUTF8(text, "")
		edit := difference(diag.NewSource("a", old), text)
		if got := old[:offsetOf(old, edit.Range.Start)] + edit.NewText + old[offsetOf(old, edit.Range.End):]; got != text {
			t.Errorf("%q became %q, want %q", old, got, text)
		}
	})
}

// BenchmarkEdit is the time from sending an edit of a 100,000-line story to having
// its diagnostics. The edits break and mend a jump, so the whole story's flow is
// worked out each time.
func BenchmarkEdit(b *testing.B) {
	const name = "chapter_025.rpy"
	files := storygen.Story(100_000)
	e, text := start(b, files, "{}"), string(files[name])
	e.open(name, text)
	e.await(name)
	above, _, _ := strings.Cut(text, "    jump scene")
	line, version := strings.Count(above, "\n"), 1
	for b.Loop() {
		version++
		e.change(name, version, span(line, 9, 10), []string{"x", "s"}[version%2])
		if got := e.await(fmt.Sprintf(`"version":%d`, version)); strings.Contains(got, "unknown-label") != (version%2 == 0) {
			b.Fatal(got)
		}
	}
}

// On macOS and Windows an editor may open a file by another spelling than the folder lists.
func TestAScriptIsOneHoweverItsNameIsSpelled(t *testing.T) {
	const text = "label start:\n    jump nowhere\n"
	e := start(t, map[string][]byte{"Fe\u0302te.novella": []byte(text)}, "{}")
	e.open("f%C3%AAte.novella", text)
	got := e.await("publishDiagnostics")
	if e.expect(got, `"uri":"GAME/f%C3%AAte.novella"`, "unknown-label"); strings.Contains(got, "duplicate") {
		t.Error(got)
	}
}

func TestObjectFilesAreReadAsTheyAreEdited(t *testing.T) {
	const markup, code = `<Assets><Image name="Lamp" texture="null"/></Assets>`, `void leave() { Jump("start"); }`
	e := start(t, map[string][]byte{
		"options.novella": nil, "kit.nvz/images/a.svg": smallGame["images/sea.svg"], "kit.nvz/a.nml": []byte(markup), "a.as": []byte(code),
	}, "{}")
	const markupFile = `{"textDocument": {"uri": "GAME/kit.nvz/a.nml"}, "position": {"line": 0, "character": 0}}`
	e.open("kit.nvz/a.nml", markup)
	e.open("a.novella", "label start:\n    show Lantern\n    run leave()\n")
	e.await("Lantern")
	e.change("kit.nvz/a.nml", 2, span(0, 21, 25), "Lantern")
	e.await(`"version":2`)
	e.expect(e.askAt("definition", 1, 10, ""), `"uri":"GAME/kit.nvz/a.nml"`)
	for _, method := range []string{"formatting", "completion"} {
		e.expect(e.ask("textDocument/"+method, markupFile), `"result":null`)
	}

	e.open("a.as", code)
	e.change("a.as", 2, span(0, 21, 26), "nowhere")
	e.expect(e.await("nowhere"), `"uri":"GAME/a.as"`, `"version":2`)

	e.tell("textDocument/didClose", markupFile)
	e.await("Lantern")
	e.expect(e.askAt("definition", 1, 10, ""), `"result":[]`)
}

func TestAnObjectScriptOutsideAGameIsLeftAlone(t *testing.T) {
	e := start(t, map[string][]byte{"Main.as": []byte("package {}")}, "{}")
	e.open("Main.as", "package {}")
	for range 2 { // Diagnostics would follow the first answer at the latest.
		e.send(`{"jsonrpc": "2.0", "id": 9, "method": "unknown"}`)
		e.expect(e.await(""), `"id":9`)
	}
}

func TestAnObjectFileFindsItsGameWithNoFolderOpen(t *testing.T) {
	e := start(t, map[string][]byte{"../lone/a.novella": []byte("label start:\n    return\n"), "../lone/kit.nvz/a.as": nil}, "{}")
	uri := uriOf(filepath.Join(e.folder, "../lone/kit.nvz/a.as"))
	e.tell("textDocument/didOpen", fmt.Sprintf(`{"textDocument": {"uri": %q, "version": 1, "text": "void f() { Jump(\"nowhere\"); }"}}`, uri))
	e.expect(e.await("nowhere"), uri)
}
