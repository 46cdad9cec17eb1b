package planner

import (
	"cmp"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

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
	fence := "````"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return []string{label + ":\n" + fence + "\n" + text + "\n" + fence}
}

func markOf(status string) string {
	return map[string]string{"done": "x", "completed": "x", "cancelled": "~", "canceled": "~", "skipped": "~"}[strings.ToLower(status)]
}

// looseID is an id that Task Master may write as 3, 3.1 or "3.1".
type looseID string

func (id *looseID) UnmarshalJSON(data []byte) error {
	*id = looseID(strings.Trim(string(data), `"`))
	return nil
}

type masterTask struct {
	ID           looseID      `json:"id"`
	Title        string       `json:"title"`
	Description  string       `json:"description"`
	Details      string       `json:"details"`
	TestStrategy string       `json:"testStrategy"`
	Priority     string       `json:"priority"`
	Status       string       `json:"status"`
	Dependencies []looseID    `json:"dependencies"`
	Subtasks     []masterTask `json:"subtasks"`
}

// fromTaskMaster reads every tag, or the untagged older form. Tags reuse ids, so each counts on from the last.
func fromTaskMaster(tags map[string]json.RawMessage, whole []byte) ([]*task, error) {
	if tags["tasks"] != nil {
		tags = map[string]json.RawMessage{"master": whole}
	}
	names := slices.SortedFunc(maps.Keys(tags), func(a, b string) int {
		return cmp.Compare(strings.TrimPrefix(a, "master"), strings.TrimPrefix(b, "master"))
	})
	var tasks []*task
	offset := 0
	for _, name := range names {
		var tag struct {
			Tasks []masterTask `json:"tasks"`
		}
		if !strings.HasPrefix(string(tags[name]), "{") {
			continue
		}
		if err := json.Unmarshal(tags[name], &tag); err != nil {
			return nil, err
		}
		list := masterList{numbers: map[string]int{}, highest: offset}
		for i, t := range tag.Tasks {
			n, err := strconv.Atoi(string(t.ID))
			if err != nil {
				n = i + 1
			}
			list.numbers[string(t.ID)], list.highest = offset+n, max(list.highest, offset+n)
		}
		for _, t := range tag.Tasks {
			list.add(t, nil)
		}
		for _, t := range list.tasks {
			if len(names) > 1 {
				t.section = inert(name)
			}
		}
		tasks, offset = append(tasks, list.tasks...), list.highest
	}
	return tasks, nil
}

type masterList struct {
	numbers map[string]int // ours, by Task Master's top-level id
	highest int
	tasks   []*task
}

// idOf spells an id our way. Within a parent, a plain number is a sibling's if there is one.
func (l *masterList) idOf(id looseID, parent *masterTask) string {
	top, sub, dotted := strings.Cut(string(id), ".")
	if parent != nil && !dotted && slices.ContainsFunc(parent.Subtasks, func(s masterTask) bool { return s.ID == id || s.ID == parent.ID+"."+id }) {
		top, sub, dotted = string(parent.ID), string(id), true
	}
	if n, known := l.numbers[top]; known {
		top = strconv.Itoa(n)
	}
	if dotted {
		return "T" + top + "." + sub
	}
	return "T" + top
}

func (l *masterList) add(from masterTask, parent *masterTask) {
	t := &task{id: l.idOf(from.ID, parent), title: inert(from.Title), mark: markOf(from.Status), bullets: slices.Concat(
		quoted("Goal", from.Description), quoted("Details", from.Details), quoted("How to test", from.TestStrategy), quoted("Priority", from.Priority))}
	if parent != nil {
		t.depth, t.mark = 1, cmp.Or(t.mark, markOf(parent.Status))
	}
	for _, id := range from.Dependencies {
		t.needs = append(t.needs, &task{id: l.idOf(id, parent)})
	}
	l.tasks = append(l.tasks, t)
	for _, sub := range from.Subtasks {
		l.add(sub, &from)
	}
}

type blackbirdItem struct {
	Title              string   `json:"title"`
	Description        string   `json:"description"`
	AcceptanceCriteria []string `json:"acceptanceCriteria"`
	Prompt             string   `json:"prompt"`
	ParentID           string   `json:"parentId"`
	ChildIDs           []string `json:"childIds"`
	Deps               []string `json:"deps"`
	Status             string   `json:"status"`
}

func fromBlackbird(data json.RawMessage) ([]*task, error) {
	var items map[string]blackbirdItem
	if err := json.Unmarshal(data, &items); err != nil {
		return nil, err
	}
	var tasks []*task
	made := map[string]*task{}
	var add func(key, id string, depth int) bool
	add = func(key, id string, depth int) bool {
		item, known := items[key]
		if !known || made[key] != nil {
			return false
		}
		t := &task{id: id, depth: depth, title: inert(item.Title), mark: markOf(item.Status), bullets: slices.Concat(quoted("Goal", item.Description), quoted("Details", item.Prompt))}
		for _, criterion := range item.AcceptanceCriteria {
			t.bullets = append(t.bullets, quoted("Done when", criterion)...)
		}
		made[key], tasks = t, append(tasks, t)
		n := 1
		for _, child := range item.ChildIDs {
			if add(child, id+"."+strconv.Itoa(n), depth+1) {
				n++
			}
		}
		return true
	}
	// Roots first, and then whatever no root leads to.
	keys, n := slices.Sorted(maps.Keys(items)), 1
	for _, onlyRoots := range []bool{true, false} {
		for _, key := range keys {
			if (!onlyRoots || items[key].ParentID == "") && add(key, "T"+strconv.Itoa(n), 0) {
				n++
			}
		}
	}
	for key, t := range made {
		for _, dep := range items[key].Deps {
			t.needs = append(t.needs, cmp.Or(made[dep], &task{id: oneLine(dep)}))
		}
	}
	return tasks, nil
}
