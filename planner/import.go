package planner

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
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
	im := &importer{path: path, text: file.Text, opts: opts}
	if err := im.read(); err != nil {
		return nil, err
	}
	if len(im.tasks) == 0 {
		return nil, fault.At(path, 0, "it holds no tasks", importable)
	}
	return s.newList(im.tasks)
}

const importable = "name a Task Master tasks.json or a blackbird.plan.json"

// importer turns another tool's plan into tasks.
type importer struct {
	path, text string
	opts       Options
	tasks      []*task
}

func (im *importer) read() error {
	var top map[string]json.RawMessage
	if err := im.decode([]byte(im.text), &top); err != nil {
		return err
	}
	if items, ok := top["items"]; ok {
		return im.fromBlackbird(items)
	}
	if _, untagged := top["tasks"]; untagged {
		top = map[string]json.RawMessage{"master": []byte(strings.TrimSpace(im.text))}
	}
	return im.fromTaskMaster(top)
}

// decode reads a part of the file. Its errors give the line, and none of Go's names.
func (im *importer) decode(part []byte, value any) error {
	err := json.Unmarshal(part, value)
	line := func(offset int64) int {
		return 1 + strings.Count(im.text[:strings.Index(im.text, string(part))+max(int(offset)-1, 0)], "\n")
	}
	if broken, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fault.At(im.path, line(broken.Offset), "not valid JSON: "+broken.Error(), "correct the JSON there, or "+importable)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		wanted := map[reflect.Kind]string{reflect.String: "text in quotes", reflect.Slice: "a list in [ ]"}[wrong.Type.Kind()]
		return fault.At(im.path, line(wrong.Offset), cmp.Or(wrong.Field, "the plan")+" holds a JSON "+wrong.Value,
			"write "+cmp.Or(wanted, "an object in { }")+" there, or "+importable)
	}
	return err
}

// take refuses a task that has neither title nor description. The name is the one that the other tool knows it by.
func (im *importer) take(t *task, name, description, status string) error {
	if t.title == "" {
		t.title = sentence.Shorten(sentence.Inert(description), 110)
		if t.title == "" {
			return fault.At(im.path, 0, "task "+name+" has no title", `give it a "title" that says what is to be done`)
		}
		im.opts.sayf("%s: task %s has no title, so %s takes it from the description.", im.path, name, t.id)
	}
	if note := t.setStatus(status); note != "" && t.mark == "" { // under a closed parent it is closed too
		im.opts.sayf("%s", note)
	}
	im.tasks = append(im.tasks, t)
	return nil
}

func (im *importer) badDependency(name, written string) error {
	return fault.At(im.path, 0, "task "+name+" depends on "+written+", which is not a task's id", "put the id of the task that it needs there, or remove the entry")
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

// setStatus gives a task the nearest state that our lists have. It returns what the user must be told, if anything.
func (t *task) setStatus(status string) (note string) {
	switch strings.ReplaceAll(strings.ToLower(strings.TrimSpace(status)), "_", "-") {
	case "", "pending", "todo", "queued", "in-progress":
	case "done", "completed":
		t.mark = "x"
	case "cancelled", "canceled", "skipped":
		t.mark = "~"
	case "deferred":
		t.title += " (optional)"
		return t.id + " was deferred, so it is optional: it is built only after `approve --optional`."
	case "blocked", "review", "failed", "waiting-user":
		return fmt.Sprintf("%s had the status %q, which a task list cannot hold, so it is open.", t.id, status)
	default:
		return fmt.Sprintf("%s has the unknown status %q, so it is open. Tick it if it is done.", t.id, status)
	}
	return ""
}
