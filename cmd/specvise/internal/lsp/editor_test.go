package lsp

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/sourcegraph/jsonrpc2"

	"example.com/specvise/internal/testenv"
)

func TestMain(m *testing.M) { os.Exit(testenv.Isolate(m)) }

// editor is a client of the protocol. It names files from the root of a repository of its own.
type editor struct {
	tb       testing.TB
	root     string
	conn     *jsonrpc2.Conn
	texts    map[string]string
	versions map[string]int

	heard     chan struct{}
	mu        sync.Mutex
	published map[string]publishDiagnosticsParams // the last, by path
	messages  []string
}

func repository(tb testing.TB, files ...string) string {
	tb.Helper()
	root := filepath.Join(tb.TempDir(), "my café")
	testenv.Write(tb, root, append(files, "main.go", "package main\n")...)
	testenv.Sh(tb, root, "git init -q")
	return root
}

// newEditor starts a server in this process, for a repository with the given paths and contents.
func newEditor(t *testing.T, files ...string) *editor {
	t.Helper()
	serverIn, toServer := io.Pipe()
	fromServer, serverOut := io.Pipe()
	ended := make(chan error, 1)
	go func() { ended <- Serve(context.Background(), serverIn, serverOut, "test") }()
	t.Cleanup(func() {
		_ = toServer.Close()
		if err := <-ended; err != nil {
			t.Error(err)
		}
		_ = serverOut.Close()
	})
	return connect(t, repository(t, files...), fromServer, toServer)
}

func connect(tb testing.TB, root string, in io.Reader, out io.Writer) *editor {
	tb.Helper()
	e := &editor{
		tb: tb, root: root, texts: map[string]string{}, versions: map[string]int{},
		heard: make(chan struct{}, 1), published: map[string]publishDiagnosticsParams{},
	}
	stream := jsonrpc2.NewBufferedStream(pipes{in, out}, jsonrpc2.VSCodeObjectCodec{})
	e.conn = jsonrpc2.NewConn(context.Background(), stream, e)
	request[initializeResult](e, "initialize", initializeParams{})
	return e
}

func (e *editor) Handle(_ context.Context, _ *jsonrpc2.Conn, req *jsonrpc2.Request) {
	e.mu.Lock()
	defer e.mu.Unlock()
	var params struct {
		publishDiagnosticsParams
		Message string
	}
	if err := json.Unmarshal(*req.Params, &params); err != nil {
		e.tb.Error(err)
	}
	if req.Method == "window/showMessage" {
		e.messages = append(e.messages, params.Message)
	} else {
		e.published[pathOf(params.URI)] = params.publishDiagnosticsParams
	}
	select {
	case e.heard <- struct{}{}:
	default:
	}
}

func request[R, P any](e *editor, method string, params P) (result R) {
	e.tb.Helper()
	if err := e.conn.Call(e.tb.Context(), method, params, &result); err != nil {
		e.tb.Fatal(err)
	}
	return result
}

func notify[P any](e *editor, method string, params P) {
	e.tb.Helper()
	if err := e.conn.Notify(e.tb.Context(), method, params); err != nil {
		e.tb.Fatal(err)
	}
}

func (e *editor) path(file string) string { return filepath.Join(e.root, file) }

func (e *editor) document(file string) documentParams {
	return documentParams{textDocument{URI: uriOf(e.path(file)), Version: e.versions[file]}}
}

func (e *editor) open(file string) {
	e.tb.Helper()
	text, err := os.ReadFile(e.path(file))
	if err != nil {
		e.tb.Fatal(err)
	}
	e.openAs(file, string(text))
}

func (e *editor) openAs(file, text string) {
	e.texts[file] = text
	params := e.document(file)
	params.TextDocument.Text = text
	notify(e, "textDocument/didOpen", params)
}

// find returns where some words first stand in an open file. It shares no code with the server's counting.
func (e *editor) find(file, words string) span {
	e.tb.Helper()
	before, _, found := strings.Cut(e.texts[file], words)
	if !found {
		e.tb.Fatalf("%s does not say %q:\n%s", file, words, e.texts[file])
	}
	endOf := func(text string) position {
		lines := strings.Split(text, "\n")
		return position{len(lines) - 1, len(utf16.Encode([]rune(lines[len(lines)-1])))}
	}
	return span{endOf(before), endOf(before + words)}
}

// after is the cursor at the end of some words.
func (e *editor) after(file, words string) positionParams {
	e.tb.Helper()
	return positionParams{e.document(file), e.find(file, words).End}
}

func (e *editor) replace(file, old, text string) {
	e.tb.Helper()
	e.change(file, e.find(file, old), text, strings.Replace(e.texts[file], old, text, 1))
}

func (e *editor) change(file string, at span, text, result string) {
	e.texts[file] = result
	e.versions[file]++
	notify(e, "textDocument/didChange", didChangeParams{e.document(file), []contentChange{{&at, text}}})
}

func (e *editor) apply(file string, edits ...textEdit) {
	for _, edit := range slices.Backward(edits) {
		e.change(file, edit.Range, *edit.NewText, string(contentChange{&edit.Range, *edit.NewText}.applyTo([]byte(e.texts[file]))))
	}
}

func (e *editor) until(what string, holds func() bool) {
	e.tb.Helper()
	deadline := time.After(time.Minute) // only so that a failure names what it waited for
	for {
		e.mu.Lock()
		done := holds()
		e.mu.Unlock()
		if done {
			return
		}
		select {
		case <-e.heard:
		case <-deadline:
			e.tb.Fatalf("%s never came", what)
		}
	}
}

// diagnostics waits for those of an open file's present version.
func (e *editor) diagnostics(file string) (diagnostics []diagnostic) {
	e.tb.Helper()
	e.until("the diagnostics of "+file, func() bool {
		last := e.published[e.path(file)]
		diagnostics = last.Diagnostics
		return last.Version != nil && *last.Version == e.versions[file]
	})
	return diagnostics
}

// expect waits until a file's diagnostics include a rule, or no longer do.
func (e *editor) expect(file, rule string, isReported bool) {
	e.tb.Helper()
	e.until("a change of "+rule+" in "+file, func() bool {
		last, isPublished := e.published[e.path(file)]
		return isPublished && len(ofRule(last.Diagnostics, rule)) > 0 == isReported
	})
}

func ofRule(diagnostics []diagnostic, rule string) []diagnostic {
	return slices.DeleteFunc(slices.Clone(diagnostics), func(d diagnostic) bool { return d.Code != rule })
}

func (e *editor) actions(file, words string, only ...string) map[string][]textEdit {
	e.tb.Helper()
	params := codeActionParams{documentParams: e.document(file), Range: e.find(file, words)}
	params.Context.Only = only
	edits := map[string][]textEdit{}
	for _, action := range request[[]codeAction](e, "textDocument/codeAction", params) {
		edits[action.Title] = action.Edit.Changes[params.uri()]
	}
	return edits
}
