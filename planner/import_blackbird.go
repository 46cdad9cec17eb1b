package planner

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"example.com/specvise/internal/sentence"
)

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
			t.needs = append(t.needs, cmp.Or(made[dep], &task{id: sentence.OneLine(dep)}))
		}
	}
	return tasks, nil
}
