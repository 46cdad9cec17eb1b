package planner

import (
	"encoding/json"
	"path/filepath"
	"strings"

	"example.com/specvise/internal/brief"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/textfile"
	"example.com/specvise/spec"
)

// Import turns a Task Master or Blackbird JSON plan into a feature's task list.
func Import(f *spec.Feature, path string, opts Options) (*Proposal, error) {
	s, err := newSizing(f, opts.Granularity)
	if err != nil {
		return nil, err
	}
	file, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	var top map[string]json.RawMessage
	var tasks []*task
	if err = json.Unmarshal([]byte(file.Text), &top); err == nil && top["items"] != nil {
		tasks, err = fromBlackbird(top["items"])
	} else if err == nil {
		tasks, err = fromTaskMaster(top, []byte(file.Text))
	}
	const hint = "name a Task Master tasks.json or a blackbird.plan.json"
	if err != nil {
		return nil, fault.At(path, 0, "not a plan that can be imported: "+err.Error(), hint)
	}
	if len(tasks) == 0 {
		return nil, fault.At(path, 0, "it holds no tasks", hint)
	}
	return propose(f, listPath(f), []byte(render(f, s.granularity, tasks)))
}

// Empty returns a feature that has no files yet, for Import to begin in a folder.
func Empty(dir string) *spec.Feature {
	f, _ := new(spec.Loader).Read(spec.Layout{Path: filepath.Clean(dir)})
	return f
}

// quoted keeps imported prose whole, in a fence if it could be taken for structure.
func quoted(label, text string) []string {
	if text = strings.TrimSpace(strings.ReplaceAll(text, "\r", "")); text == "" {
		return nil
	}
	if text == inert(text) && !strings.Contains(text, " _") {
		return []string{label + ": " + text}
	}
	return []string{label + ":\n" + brief.Fenced(text)}
}

func markOf(status string) string {
	return map[string]string{"done": "x", "completed": "x", "cancelled": "~", "canceled": "~", "skipped": "~"}[strings.ToLower(status)]
}
