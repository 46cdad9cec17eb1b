package planner

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"example.com/specvise/internal/text/sentence"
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

func (im *importer) fromBlackbird(items []byte) error {
	plan := blackbirdPlan{importer: im, made: map[string]*task{}}
	if err := im.decode(items, &plan.items); err != nil {
		return err
	}
	keys := slices.Sorted(maps.Keys(plan.items))
	// Roots first, and then whatever no root leads to.
	roots := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return plan.items[key].ParentID != "" })
	if err := plan.add(append(roots, keys...), "T", 0); err != nil {
		return err
	}
	for _, key := range keys {
		for _, dep := range plan.items[key].Deps {
			if dep == "" {
				return im.badDependency(key, "null or empty text")
			}
			t, needed := plan.made[key], cmp.Or(plan.made[dep], &task{id: sentence.OneLine(dep)})
			t.needs = append(t.needs, needed.id)
		}
	}
	return nil
}

type blackbirdPlan struct {
	*importer
	items map[string]blackbirdItem
	made  map[string]*task
}

// add numbers the items that are not tasks yet, each followed by its children.
func (b *blackbirdPlan) add(keys []string, prefix string, depth int) error {
	n := 0
	for _, key := range keys {
		item, known := b.items[key]
		if !known || b.made[key] != nil {
			continue
		}
		n++
		t := &task{id: prefix + strconv.Itoa(n), depth: depth, title: sentence.Inert(item.Title), bullets: slices.Concat(quoted("Goal", item.Description), quoted("Details", item.Prompt))}
		for _, criterion := range item.AcceptanceCriteria {
			t.bullets = append(t.bullets, quoted("Done when", criterion)...)
		}
		b.made[key] = t
		if err := b.take(t, key, item.Description, item.Status); err != nil {
			return err
		}
		if err := b.add(item.ChildIDs, t.id+".", depth+1); err != nil {
			return err
		}
	}
	return nil
}
