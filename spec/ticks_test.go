package spec_test

import (
	"strings"
	"testing"

	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/testenv/corpus"
	"example.com/specvise/spec"
)

func TestTickChangesOnlyTheBox(t *testing.T) {
	const before = "\ufeff# Tasks\r\n\r\n- [ ]\u00a0T001 First\r\n- [ ] T002 Second\n  - [ ] a step"
	doc, err := spec.Parse("tasks.md", []byte(before))
	if err != nil {
		t.Fatal(err)
	}
	after, err := doc.Apply(doc.Tasks[1].Tick(true)...)
	if want := strings.NewReplacer("[ ] T002", "[x] T002", "[ ] a step", "[x] a step").Replace(before); err != nil || string(after) != want {
		t.Errorf("got %q, %v; want %q", after, err, want)
	}
}

func TestTickInEachForm(t *testing.T) {
	for _, c := range []struct{ name, open, done string }{
		{"heading", "### Step 1: Add rows\nText.\n", "### Step 1: Add rows ☑\nText.\n"},
		{"heading with a box", "### [ ] Task 1: Add rows\n", "### [x] Task 1: Add rows\n"},
		{"numbered list", "## Steps\n1. Add rows\n", "## Steps\n1. Add rows ☑\n"},
		{"todo", "---\ntodos:\n  - status: 'pending'\n    content: Add\n---\n", "---\ntodos:\n  - status: 'completed'\n    content: Add\n---\n"},
		{"todo with no status", "---\ntodos:\n- content: Add\n---\n", "---\ntodos:\n- content: Add\n  status: completed\n---\n"},
		{"element", "<task>\n<name>Add</name>\n</task>\n", "<task>\n<name>Add ☑</name>\n</task>\n"},
		{"row", "| Id | Task | Done |\n|-|-|-|\n| T1 | Add |   |\n", "| Id | Task | Done |\n|-|-|-|\n| T1 | Add | ✅ |\n"},
		{"step for a person", "### Task 1: Add\n- [ ] Write\n- [ ] Manual test\n", "### Task 1: Add\n- [x] Write\n- [ ] Manual test\n"},
	} {
		doc, err := spec.Parse("plans/a.md", []byte(c.open))
		if err != nil || len(doc.Tasks) != 1 {
			t.Fatalf("%s: read %+v, %v", c.name, doc, err)
		}
		if got, err := doc.Apply(doc.Tasks[0].Tick(true)...); err != nil || string(got) != c.done {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.done)
		}
	}
}

func TestCorpusCanBeTicked(t *testing.T) {
	for _, path := range corpus.Markdown(t) {
		f, err := spec.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		if f.TaskList != nil && f.TaskList.Path == path {
			checkTicking(t, f)
		}
	}
}

// checkTicking ticks every open task. Each must then read as done, and nothing else may have changed.
func checkTicking(t *testing.T, f *spec.Feature) {
	t.Helper()
	if len(f.Tasks) == 0 {
		return
	}
	var edits []spec.Edit
	for _, task := range f.Tasks {
		if !task.Done {
			edits = append(edits, task.Tick(true)...)
		}
	}
	content, err := f.TaskList.Apply(edits...)
	if err != nil {
		t.Fatal(err)
	}
	ticked, err := f.With(f.TaskList.Path, content)
	if err != nil || len(ticked.Tasks) != len(f.Tasks) || work.PlaceHash(ticked.TaskList.All()) != work.PlaceHash(f.TaskList.All()) {
		t.Fatalf("%s: ticking changed the list (%v):\n%s", f.Path, err, content)
	}
	for i, task := range ticked.Tasks {
		before := f.Tasks[i]
		if task.ID != before.ID || task.Title != before.Title || work.TaskHash(ticked, task) != work.TaskHash(f, before) {
			t.Errorf("%s: ticking turned %s %q into %s %q", f.Path, before.ID, before.Title, task.ID, task.Title)
		}
		if !task.Done && !task.Dropped && len(task.ManualSteps) == 0 {
			t.Errorf("%s: %s is ticked, but reads as open", f.Path, task.ID)
		}
	}
}
