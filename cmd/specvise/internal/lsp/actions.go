package lsp

import (
	"bytes"
	"slices"
	"strings"

	"example.com/specvise/spec"
)

// The kinds of code action.
const (
	quickFix = "quickfix"
	fixAll   = "source.fixAll.specvise"
)

func (d *document) codeActions(p codeActionParams, takesSnippets bool) []codeAction {
	isAsked := func(kind string) bool {
		return slices.ContainsFunc(p.Context.Only, func(only string) bool { return strings.HasPrefix(kind+".", only+".") })
	}
	var actions []codeAction
	if len(p.Context.Only) == 0 || isAsked(quickFix) {
		selection := d.cursor(p.Range.Start)
		selection.End = max(selection.End, d.cursor(p.Range.End).End)
		// Placing an ignore takes a lint, so they are offered for one line however much is selected.
		actions = append(d.fixes(selection.Lines()), d.ignores(firstLine(selection), takesSnippets)...)
	}
	if isAsked(fixAll) {
		actions = append(actions, d.allFixes()...)
	}
	return actions
}

func (d *document) fixes(lines spec.Place) []codeAction {
	var actions []codeAction
	for _, f := range d.findingsAt(lines) {
		if len(f.Fix) > 0 {
			actions = append(actions, codeAction{
				Title: "Fix " + f.Rule, Kind: quickFix, Diagnostics: []diagnostic{diagnosticOf(f)}, IsPreferred: true, Edit: d.editOf(f.Fix...),
			})
		}
	}
	return actions
}

func (d *document) allFixes() []codeAction {
	var edits []spec.Edit
	for _, f := range d.findingsAt(d.All()) {
		edits = append(edits, f.Fix...)
	}
	if _, err := d.Apply(edits...); err != nil || len(edits) == 0 { // edits that overlap are refused
		return nil
	}
	return []codeAction{{Title: "Fix all that specvise can", Kind: fixAll, Edit: d.editOf(edits...)}}
}

// ignores leave the reason blank. Until the author has written one, the finding stays and lint asks for it.
func (d *document) ignores(line spec.Place, takesSnippets bool) []codeAction {
	var actions []codeAction
	reason := ""
	if takesSnippets {
		reason = "$0" // where the editor puts the cursor
	}
	offered := map[string]bool{}
	for _, f := range d.findingsAt(line) {
		if offered[f.Rule] {
			continue
		}
		offered[f.Rule] = true
		if ignore, ok := d.draft.Ignore(f, reason); ok {
			actions = append(actions, codeAction{
				Title: "Ignore " + f.Rule + " here, with a reason", Kind: quickFix,
				Diagnostics: []diagnostic{diagnosticOf(f)}, Edit: d.insertion(ignore, takesSnippets),
			})
		}
	}
	return actions
}

func (d *document) insertion(ignore spec.Edit, isSnippet bool) workspaceEdit {
	if !isSnippet {
		return d.editOf(ignore)
	}
	edit := textEdit{Range: spanOf(ignore.Place), Snippet: &markupContent{"snippet", ignore.Text}}
	return workspaceEdit{DocumentChanges: []textDocumentEdit{{textDocument{URI: d.buffer.uri, Version: d.buffer.version}, []textEdit{edit}}}}
}

func (d *document) editOf(edits ...spec.Edit) workspaceEdit {
	isCRLF := bytes.Contains(d.buffer.text, []byte("\r\n"))
	changes := make([]textEdit, len(edits))
	for i, e := range edits {
		if isCRLF {
			e.Text = strings.ReplaceAll(e.Text, "\n", "\r\n")
		}
		changes[i] = textEdit{Range: spanOf(e.Place), NewText: &e.Text}
	}
	return workspaceEdit{Changes: map[string][]textEdit{d.buffer.uri: changes}}
}
