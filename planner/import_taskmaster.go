package planner

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/internal/text/sentence"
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

// isID is false of null, which Task Master writes for an id that it failed to parse, and of other values that name nothing.
func (id looseID) isID() bool {
	return !slices.Contains([]looseID{"", "null", "true", "false"}, id) && !strings.ContainsAny(string(id), "[{")
}

// fromTaskMaster reads every tag. Tags reuse ids, so each counts on from the last.
func (im *importer) fromTaskMaster(tags map[string]json.RawMessage) error {
	names := slices.SortedFunc(maps.Keys(tags), func(a, b string) int {
		return cmp.Compare(strings.TrimPrefix(a, "master"), strings.TrimPrefix(b, "master"))
	})
	offset := 0
	for _, name := range names {
		if tags[name][0] != '{' {
			continue
		}
		var tag struct {
			Tasks []masterTask `json:"tasks"`
		}
		if err := im.decode(tags[name], &tag); err != nil {
			return err
		}
		list := masterList{importer: im, numbers: map[string]int{}, highest: offset}
		if len(names) > 1 {
			list.section = sentence.Inert(name)
		}
		for i, t := range tag.Tasks {
			n, err := strconv.Atoi(string(t.ID))
			if err != nil {
				n = i + 1
			}
			list.numbers[string(t.ID)], list.highest = offset+n, max(list.highest, offset+n)
		}
		for _, t := range tag.Tasks {
			if err := list.add(t, nil, ""); err != nil {
				return err
			}
		}
		offset = list.highest
	}
	return nil
}

// masterList is one tag.
type masterList struct {
	*importer
	section string
	numbers map[string]int // ours, by Task Master's top-level id
	highest int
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

func (l *masterList) add(from masterTask, parent *masterTask, parentsMark string) error {
	t := &task{id: l.idOf(from.ID, parent), title: sentence.Inert(from.Title), section: l.section, mark: parentsMark, bullets: slices.Concat(
		quoted("Goal", from.Description), quoted("Details", from.Details), quoted("How to test", from.TestStrategy), quoted("Priority", from.Priority))}
	name := cmp.Or(string(from.ID), "without an id")
	if parent != nil {
		t.depth, name = 1, name+" of task "+string(parent.ID)
	}
	for _, id := range from.Dependencies {
		if !id.isID() {
			return l.badDependency(name, cmp.Or(sentence.OneLine(string(id)), `""`))
		}
		t.needs = append(t.needs, l.idOf(id, parent))
	}
	if err := l.take(t, name, from.Description, from.Status); err != nil {
		return err
	}
	for _, sub := range from.Subtasks {
		if err := l.add(sub, &from, t.mark); err != nil {
			return err
		}
	}
	return nil
}
