package planner

import (
	"fmt"
	"path/filepath"
	"strings"

	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/textfile"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

// Import turns a Task Master or Blackbird JSON plan into a feature's task list. The options'
// Progress is told of each status or title that could not be taken as it is.
func Import(f *spec.Feature, path string, opts Options) (*Proposal, error) {
	s, err := newSizing(f, opts.Granularity)
	if err != nil {
		return nil, err
	}
	file, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	top, err := parseJSON(path, file.Text)
	if err != nil {
		return nil, err
	}
	var read imported
	if items := top.child("items"); items != top {
		err = read.fromBlackbird(items)
	} else {
		err = read.fromTaskMaster(top)
	}
	if err != nil {
		return nil, err
	}
	if len(read.tasks) == 0 {
		return nil, fault.At(path, 0, "it holds no tasks", importable)
	}
	if opts.Progress != nil {
		for _, note := range read.notes {
			opts.Progress(note)
		}
	}
	return propose(f, listPath(f), []byte(render(f, s.granularity, read.tasks)))
}

// imported is the tasks of another tool's plan, and what the user must be told about them.
type imported struct {
	tasks []*task
	notes []string
}

// take refuses a task that has neither title nor description. The name is the one that the other tool knows it by.
func (im *imported) take(t *task, name, description, status string, at jsonPlace) error {
	if t.title == "" {
		t.title = sentence.Shorten(sentence.Inert(description), 110)
		if t.title == "" {
			return at.fail("task "+name+" has no title", `give it a "title" that says what is to be done`)
		}
		im.notes = append(im.notes, fmt.Sprintf("%s:%d: task %s has no title, so %s takes it from the description.", at.path, at.line(), name, t.id))
	}
	if note := t.setStatus(status); note != "" && t.mark == "" { // under a closed parent it is closed too
		im.notes = append(im.notes, note)
	}
	im.tasks = append(im.tasks, t)
	return nil
}

func badDependency(name, written string, at jsonPlace) error {
	return at.fail("task "+name+" depends on "+written+", which is not a task's id", "put the id of the task that it needs there, or remove the entry")
}

// Empty returns a feature that has no files yet, for Import to begin in a folder.
func Empty(dir string) *spec.Feature {
	f, _ := new(spec.Loader).Read(spec.Layout{Path: filepath.Clean(dir)})
	return f
}

// quoted keeps imported prose whole, in a fence if it could be taken for structure.
func quoted(label, text string) []string {
	text = strings.TrimSpace(strings.ReplaceAll(text, "\r", ""))
	if text == "" {
		return nil
	}
	if text == sentence.Inert(text) && !strings.Contains(text, " _") {
		return []string{label + ": " + text}
	}
	return []string{label + ":\n" + brief.Fenced(text)}
}
