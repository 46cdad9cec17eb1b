package planner

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
)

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
