package lsp

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/sourcegraph/jsonrpc2"

	"example.com/specvise/internal/fault"
	"example.com/specvise/lint"
	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

// publisher keeps the editor's diagnostics in step with the snapshots.
type publisher struct {
	conn    *jsonrpc2.Conn
	shown   map[string]*lint.Draft // by file
	failure string                 // the last that was shown
}

// publish speaks for every file of an open feature, since an edit to the spec can break a task list that is closed.
func (p *publisher) publish(ctx context.Context, s snapshot) {
	drafts := s.draftsByFile()
	for path := range p.shown {
		if drafts[path] == nil {
			p.send(ctx, s, path, []diagnostic{})
		}
	}
	for path, draft := range drafts {
		if draft != p.shown[path] {
			p.send(ctx, s, path, diagnosticsOf(draft, path))
		}
	}
	p.shown = drafts
	p.showOnce(ctx, s.failure)
}

// send drops its error: a write fails only when the editor has gone, and then the input ends too.
func (p *publisher) send(ctx context.Context, s snapshot, path string, diagnostics []diagnostic) {
	params := publishDiagnosticsParams{URI: s.uriOf(path), Diagnostics: diagnostics}
	if buf, isOpen := s.open[path]; isOpen {
		params.Version = &buf.version
	}
	_ = p.conn.Notify(ctx, "textDocument/publishDiagnostics", params)
}

func (p *publisher) showOnce(ctx context.Context, failure error) {
	message := ""
	if failure != nil {
		message = "specvise cannot lint: " + failure.Error()
		if f, ok := errors.AsType[*fault.Error](failure); ok {
			message = withHint(message, f.Hint)
		}
	}
	if message != "" && message != p.failure {
		_ = p.conn.Notify(ctx, "window/showMessage", showMessageParams{severityError, message})
	}
	p.failure = message
}

// draftsByFile says which draft speaks for each file that may have diagnostics.
func (s snapshot) draftsByFile() map[string]*lint.Draft {
	drafts := map[string]*lint.Draft{}
	for _, open := range slices.Sorted(maps.Keys(s.drafts)) {
		draft := s.drafts[open]
		files := slices.Clone(draft.Files)
		for _, refusal := range refusalsOf(draft) {
			files = append(files, refusal.Path)
		}
		for _, file := range files {
			if drafts[file] == nil || file == open {
				drafts[file] = draft
			}
		}
	}
	return drafts
}

func refusalsOf(draft *lint.Draft) []*fault.Error {
	var refusals []*fault.Error
	for _, err := range draft.Refused {
		if f, ok := errors.AsType[*fault.Error](err); ok && f.Path != "" {
			refusals = append(refusals, f)
		}
	}
	return refusals
}

func diagnosticsOf(draft *lint.Draft, path string) []diagnostic {
	diagnostics := []diagnostic{}
	for _, refusal := range refusalsOf(draft) {
		if line := max(refusal.Line-1, 0); refusal.Path == path {
			diagnostics = append(diagnostics, diagnostic{
				Range:    span{position{Line: line}, position{Line: line + 1}},
				Severity: severityError, Source: name, Message: withHint(refusal.Cause, refusal.Hint),
			})
		}
	}
	for _, f := range draft.Findings {
		if f.Path == path {
			diagnostics = append(diagnostics, diagnosticOf(f))
		}
	}
	return diagnostics
}

func diagnosticOf(f lint.Finding) diagnostic {
	severities := map[rules.Severity]int{rules.Error: severityError, rules.Warning: severityWarning, rules.Info: severityInformation}
	return diagnostic{Range: spanOf(shownAt(f)), Severity: severities[f.Severity], Code: f.Rule, Source: name, Message: withHint(f.Message, f.Hint)}
}

// shownAt puts a finding about a whole file on its first line, where there is something to underline.
func shownAt(f lint.Finding) spec.Place {
	if f.Place.Start == f.Place.End {
		return firstLine(f.Place)
	}
	return f.Place
}

func withHint(message, hint string) string {
	if hint == "" {
		return message
	}
	return message + "\nhint: " + hint
}
