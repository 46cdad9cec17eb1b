package lsp

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/specvise/internal/testenv"
	"example.com/specvise/internal/testenv/corpus"
	"example.com/specvise/lint"
)

const (
	specFile  = "specs/export/spec.md"
	tasksFile = "specs/export/tasks.md"
	specText  = `---
specvise: 1
---
# Export
## Requirements
- **R1** The 🚀 export shall finish quickly.
  - Check: ` + "`go test ./export`" + `
- **R2** When a row is empty, the export shall skip it.
  - **R2.1** A file of 3 empty rows gives 0 lines.
`
	tasksText = `---
specvise: 1
---
# Tasks
- [ ] **T1** Write the rows
  - Covers: R1, R2
- [ ] **T2** Skip empty rows
  - Covers: R2.1
  - Needs: T1
`
)

func newFeature(t *testing.T, more ...string) *editor {
	t.Helper()
	return newEditor(t, append(more, specFile, specText, tasksFile, tasksText)...)
}

func TestFindingsAreUnderlinedWhateverTheLineEnds(t *testing.T) {
	for name, text := range map[string]string{
		"LF": specText, "CRLF": strings.ReplaceAll(specText, "\n", "\r\n"), "no-break space": strings.Replace(specText, "🚀 ", "🚀\u00a0", 1),
	} {
		t.Run(name, func(t *testing.T) {
			e := newEditor(t)
			e.openAs(specFile, text) // it has never been saved
			e.replace(specFile, "finish", "é😀 finish")
			found := ofRule(e.diagnostics(specFile), "vague/unmeasured")
			if len(found) != 1 || found[0].Range != e.find(specFile, "quickly") || !strings.Contains(found[0].Message, "\nhint: ") {
				t.Errorf("got %+v, want one at %v", found, e.find(specFile, "quickly"))
			}
		})
	}
}

func TestUnsavedFilesOfAFeatureAreReadTogether(t *testing.T) {
	e := newFeature(t)
	e.open(specFile)
	e.replace(specFile, "**R1**", "**R7**")
	e.expect(tasksFile, "plan/unknown-ref", true) // though it is closed

	e.open(tasksFile)
	e.replace(tasksFile, "R1", "R7")
	e.expect(tasksFile, "plan/unknown-ref", false)

	notify(e, "textDocument/didClose", e.document(specFile)) // which drops R7
	e.expect(tasksFile, "plan/unknown-ref", true)

	notify(e, "textDocument/didClose", e.document(tasksFile))
	e.until("the clearing of both files", func() bool {
		return len(e.published[e.path(specFile)].Diagnostics)+len(e.published[e.path(tasksFile)].Diagnostics) == 0
	})
}

func TestSilentOnOtherFiles(t *testing.T) {
	const vague = "# Notes\n- The export shall finish quickly. Keep it simple.\n- [ ] Fix remaining stuff\n"
	others := []string{
		"README.md", "CHANGELOG.md", "docs/guide.md", "notes.txt", "specs/archive/old/spec.md", "specs/templates/spec.md",
		"node_modules/a/specs/b/spec.md", "vendor/a/spec.md", "left-out/spec.md",
	}
	e := newFeature(t, ".specvise.yaml", "exclude: [left-out/**]\n")
	for _, file := range others {
		testenv.Write(t, e.root, file, vague)
		e.open(file)
		e.replace(file, "Notes", "Plans")
		if got := request[*hover](e, "textDocument/hover", e.after(file, "Keep it")); got != nil {
			t.Errorf("%s has a hover: %v", file, got)
		}
	}
	notify(e, "textDocument/didOpen", documentParams{textDocument{URI: "untitled:spec.md", Text: vague}})
	e.open(specFile)
	e.diagnostics(specFile)
	e.replace(specFile, "quickly", "promptly") // its diagnostics follow all that is said of the others
	e.diagnostics(specFile)
	e.until("nothing", func() bool {
		for path := range e.published {
			if filepath.Dir(path) != filepath.Dir(e.path(specFile)) {
				t.Errorf("%s got diagnostics", path)
			}
		}
		return true
	})
}

func TestANestedRepositoryHasItsOwnConfig(t *testing.T) {
	const file = "inner/" + specFile
	e := newEditor(t, ".specvise.yaml", "exclude: [inner/**]\n", file, specText)
	testenv.Sh(t, e.path("inner"), "git init -q")
	e.open(file)
	e.expect(file, "vague/unmeasured", true)
}

func TestFrontMatterMakesAnyFileASpec(t *testing.T) {
	const file, frontMatter = "docs/idea.md", "---\nspecvise: 1\n---\n"
	e := newEditor(t, file, strings.TrimPrefix(specText, frontMatter), "docs/other.md", "")
	e.open(file)
	request[[]documentSymbol](e, "textDocument/documentSymbol", e.document(file))
	e.replace(file, "# Export", frontMatter+"# Export")
	e.expect(file, "vague/unmeasured", true)
	e.replace(file, frontMatter, "")
	e.expect(file, "vague/unmeasured", false)
}

func TestAFinishedFeatureIsQuietButItsIDsLead(t *testing.T) {
	e := newEditor(t, specFile, specText, tasksFile, strings.ReplaceAll(tasksText, "[ ]", "[x]"))
	e.open(specFile)
	e.open(tasksFile)
	if got := e.diagnostics(specFile); len(got) > 0 {
		t.Errorf("got %v", got)
	}
	if got := request[[]location](e, "textDocument/definition", e.after(tasksFile, "R1")); len(got) != 1 {
		t.Errorf("got %v", got)
	}
	e.replace(tasksFile, "[x]", "[ ]")
	e.expect(specFile, "vague/unmeasured", true)
}

func TestConfigAndBaselineAreReadAgain(t *testing.T) {
	e := newFeature(t)
	e.open(specFile)
	e.expect(specFile, "vague/unmeasured", true)
	configure := func(text string) {
		testenv.Write(t, e.root, ".specvise.yaml", text)
		notify(e, "workspace/didChangeWatchedFiles", struct{}{})
	}
	configure("lint:\n  rules:\n    vague/unmeasured: \"off\"\n")
	e.expect(specFile, "vague/unmeasured", false)

	configure("lint:\n  rules:\n    vague/unmeasurd: \"off\"\n")
	e.until("a message", func() bool { return len(e.messages) > 0 })
	e.replace(specFile, "Export", "Exports")
	configure("")
	e.expect(specFile, "vague/unmeasured", true)
	if len(e.messages) != 1 || !strings.Contains(e.messages[0], ".specvise.yaml:3") || !strings.Contains(e.messages[0], "vague/unmeasured") {
		t.Errorf("got %q, want one message with the line and the right name", e.messages)
	}

	if _, err := lint.Run(t.Context(), lint.Options{Paths: []string{e.root}, UpdateBaseline: true}); err != nil {
		t.Fatal(err)
	}
	notify(e, "textDocument/didSave", e.document(specFile))
	e.expect(specFile, "vague/unmeasured", false)
	e.replace(specFile, "Exports", "Export")
	if got := e.diagnostics(specFile); len(got) > 0 {
		t.Errorf("after another edit, got %v", got)
	}
}

func TestAnUnreadableFileSaysWhy(t *testing.T) {
	e := newFeature(t)
	e.open(specFile)
	e.replace(specFile, "specvise: 1", "specvise: 99")
	if got := e.diagnostics(specFile); len(got) != 1 || got[0].Severity != severityError || !strings.Contains(got[0].Message, "99") {
		t.Errorf("got %v", got)
	}
	e.replace(specFile, "99", "1")
	e.expect(specFile, "vague/unmeasured", true)
}

func TestQuickEditsEndWithTheDiagnosticsOfTheLast(t *testing.T) {
	e := newEditor(t, specFile, testenv.LargeSpec(100))
	e.open(specFile)
	// Each edit builds on the one before and adds a finding, so one that is lost or out of order shows.
	for i := range 500 {
		e.replace(specFile, "## Tasks", fmt.Sprintf("- **R%d** The 🚀 shall land quickly.\n## Tasks", 1000+i))
	}
	got := e.diagnostics(specFile)
	fresh := newEditor(t, specFile, e.texts[specFile])
	fresh.open(specFile)
	if want := fresh.diagnostics(specFile); !reflect.DeepEqual(got, want) || len(ofRule(got, "vague/unmeasured")) != 600 {
		t.Errorf("got %d diagnostics, %d of them for quickly, and the last text has %d", len(got), len(ofRule(got, "vague/unmeasured")), len(want))
	}
}

// TestCorpusGetsWhatLintSays opens each real file, and also holds its outline to what editors demand.
func TestCorpusGetsWhatLintSays(t *testing.T) {
	root := repository(t)
	if err := os.CopyFS(root, os.DirFS(corpus.Dir(t))); err != nil {
		t.Fatal(err)
	}
	report, err := lint.Run(t.Context(), lint.Options{Paths: []string{root}})
	if err != nil {
		t.Fatal(err)
	}
	describe := func(findings []lint.Finding, path string) (lines []string) {
		for _, f := range findings {
			// The command folds these two across features.
			if f.Path == path && f.Rule != "vague/not-english" && f.Rule != "plan/untraced" {
				lines = append(lines, fmt.Sprintln(f.Line, f.Column, f.Severity, f.Rule, f.Message))
			}
		}
		return lines
	}
	var session lint.Session
	files := 0
	_ = filepath.WalkDir(root, func(path string, _ fs.DirEntry, _ error) error {
		if filepath.Ext(path) != ".md" {
			return nil
		}
		files++
		draft, err := session.Lint(path, nil)
		if err != nil {
			t.Fatal(err)
		}
		if got, want := describe(draft.Findings, path), describe(report.Findings, path); !slices.Equal(got, want) {
			t.Errorf("%s: the editor gets %d findings, and lint gives %d", path, len(got), len(want))
		}
		diagnosticsOf(draft, path)
		if d := (snapshot{drafts: map[string]*lint.Draft{path: draft}}).document(uriOf(path)); d != nil {
			checkOutline(t, path, d.outline(documentParams{}))
		}
		return nil
	})
	t.Logf("%d files, %d linted, %d findings", files, len(report.Files), len(report.Findings))
}

func checkOutline(t *testing.T, path string, symbols []documentSymbol) {
	t.Helper()
	for _, s := range symbols {
		if strings.TrimSpace(s.Name) == "" || s.SelectionRange.Start.Line < s.Range.Start.Line || s.SelectionRange.End.Line > s.Range.End.Line {
			t.Errorf("%s: an editor would refuse %+v", path, s)
		}
		checkOutline(t, path, s.Children)
	}
}
