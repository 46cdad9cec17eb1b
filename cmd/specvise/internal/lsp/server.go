// Package lsp is the language server. It shows lint's findings for the files that an editor has
// open, saved or not, and follows the ids in them.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"

	"github.com/sourcegraph/jsonrpc2"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
)

const (
	name                 = "specvise"
	serverNotInitialized = -32002
)

type phase int

const (
	starting phase = iota
	serving
	shutDown
)

// server handles messages one at a time, in their order. Linting runs beside that, so edits that
// arrive during one lint are all covered by the next.
type server struct {
	version   string
	phase     phase
	client    clientCapabilities
	buffers   *buffers
	workspace workspace
	end       func(error)
}

// Serve speaks the Language Server Protocol until the editor says exit or closes the input.
func Serve(ctx context.Context, in io.Reader, out io.Writer, version string) error {
	ended := make(chan error, 1)
	s := &server{version: version, buffers: newBuffers(), end: func(err error) {
		select {
		case ended <- err:
		default:
		}
	}}
	stream := jsonrpc2.NewBufferedStream(pipes{in, out}, codec{end: s.end})
	conn := jsonrpc2.NewConn(ctx, stream, jsonrpc2.HandlerWithError(s.handle).SuppressErrClosed())
	var linting sync.WaitGroup
	defer linting.Wait()
	defer conn.Close()
	linting.Go(func() { s.publishUntilClosed(ctx, conn) })
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *server) publishUntilClosed(ctx context.Context, conn *jsonrpc2.Conn) {
	p := publisher{conn: conn}
	for {
		select {
		case <-conn.DisconnectNotify():
			return
		case <-s.buffers.changed:
			p.publish(ctx, s.workspace.current(s.buffers))
		}
	}
}

func (s *server) handle(ctx context.Context, conn *jsonrpc2.Conn, req *jsonrpc2.Request) (any, error) {
	switch {
	case req.Method == "exit":
		s.exit()
		return nil, nil
	case s.phase == serving && req.Notif:
		return nil, s.notice(ctx, conn, req)
	case s.phase == serving:
		return s.answer(req)
	case req.Notif:
		return nil, nil
	case s.phase == shutDown:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the server has been shut down"}
	case req.Method == "initialize":
		return call(req, s.initialize)
	}
	return nil, &jsonrpc2.Error{Code: serverNotInitialized, Message: "send initialize first"}
}

func (s *server) notice(ctx context.Context, conn *jsonrpc2.Conn, req *jsonrpc2.Request) error {
	switch req.Method {
	case "initialized":
		return s.watchFiles(ctx, conn)
	case "textDocument/didOpen":
		return tell(req, s.buffers.open)
	case "textDocument/didChange":
		return tell(req, s.buffers.edit)
	case "textDocument/didClose":
		return tell(req, s.buffers.close)
	case "textDocument/didSave", "workspace/didChangeWatchedFiles":
		s.buffers.diskChanged()
	}
	return nil
}

func (s *server) answer(req *jsonrpc2.Request) (any, error) {
	switch req.Method {
	case "shutdown":
		s.phase = shutDown
		return nil, nil
	case "textDocument/hover":
		return ask(s, req, (*document).hover)
	case "textDocument/codeAction":
		return ask(s, req, func(d *document, p codeActionParams) []codeAction {
			return d.codeActions(p, s.client.Workspace.WorkspaceEdit.SnippetEditSupport)
		})
	case "textDocument/definition":
		return ask(s, req, (*document).definition)
	case "textDocument/references":
		return ask(s, req, (*document).references)
	case "textDocument/completion":
		return ask(s, req, (*document).completion)
	case "textDocument/documentSymbol":
		return ask(s, req, (*document).outline)
	}
	return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "specvise does not answer " + req.Method}
}

// capabilities are the same for every editor. A "change" of 2 has it send edits, and not whole files.
const capabilities = `{
	"textDocumentSync": {"openClose": true, "change": 2, "save": true},
	"hoverProvider": true,
	"definitionProvider": true,
	"referencesProvider": true,
	"documentSymbolProvider": true,
	"completionProvider": {"triggerCharacters": [" "]},
	"codeActionProvider": {"codeActionKinds": ["` + quickFix + `", "` + fixAll + `"]}
}`

func (s *server) initialize(p initializeParams) initializeResult {
	s.phase, s.client = serving, p.Capabilities
	return initializeResult{json.RawMessage(capabilities), map[string]string{"name": name, "version": s.version}}
}

// watchFiles asks to hear of changes made outside the editor, by git or by an agent.
func (s *server) watchFiles(ctx context.Context, conn *jsonrpc2.Conn) error {
	if !s.client.Workspace.DidChangeWatchedFiles.DynamicRegistration {
		return nil
	}
	const registration = `{"registrations": [{"id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": {"watchers": [
		{"globPattern": "**/*.md"}, {"globPattern": "**/` + config.FileName + `"},
		{"globPattern": "**/.specvise-baseline.json"}, {"globPattern": "**/*specvise.lock"}
	]}}]}`
	// The reply is not waited for, since it cannot be read until this handler returns.
	_, err := conn.DispatchCall(ctx, "client/registerCapability", json.RawMessage(registration))
	return err
}

func (s *server) exit() {
	if s.phase == shutDown {
		s.end(nil)
		return
	}
	s.end(fault.New("the editor sent exit without shutdown", "send shutdown first").WithKind(fault.Failed))
}

// ask answers a request about a file. The answer is null unless the file is a spec or a plan.
func ask[P interface{ uri() string }, R any](s *server, req *jsonrpc2.Request, answer func(*document, P) R) (R, error) {
	return call(req, func(p P) (result R) {
		if d := s.workspace.current(s.buffers).document(p.uri()); d != nil {
			result = answer(d, p)
		}
		return result
	})
}

func (p documentParams) uri() string { return p.TextDocument.URI }

func call[P, R any](req *jsonrpc2.Request, handle func(P) R) (result R, err error) {
	err = tell(req, func(p P) { result = handle(p) })
	return result, err
}

func tell[P any](req *jsonrpc2.Request, handle func(P)) error {
	var params P
	err := errors.New("there are none")
	if req.Params != nil {
		err = json.Unmarshal(*req.Params, &params)
	}
	if err != nil {
		return &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: "cannot read the params of " + req.Method + ": " + err.Error()}
	}
	handle(params)
	return nil
}
