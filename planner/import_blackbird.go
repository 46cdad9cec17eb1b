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

func (im *imported) fromBlackbird(at jsonPlace) error {
	plan := blackbirdPlan{imported: im, items: map[string]blackbirdItem{}, places: maps.Collect(at.children), made: map[string]*task{}}
	keys := slices.Sorted(maps.Keys(plan.places))
	for _, key := range keys {
		item, err := decodeAt[blackbirdItem](plan.places[key])
		if err != nil {
			return err
		}
		if i := slices.Index(item.Deps, ""); i >= 0 {
			return badDependency(key, "null or empty text", plan.places[key].child("deps").child(strconv.Itoa(i)))
		}
		plan.items[key] = item
	}
	// Roots first, and then whatever no root leads to.
	roots := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return plan.items[key].ParentID != "" })
	if err := plan.add(append(roots, keys...), "T", 0); err != nil {
		return err
	}
	for key, t := range plan.made {
		for _, dep := range plan.items[key].Deps {
			t.needs = append(t.needs, cmp.Or(plan.made[dep], &task{id: sentence.OneLine(dep)}))
		}
	}
	return nil
}

type blackbirdPlan struct {
	*imported
	items  map[string]blackbirdItem
	places map[string]jsonPlace
	made   map[string]*task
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
		if err := b.take(t, key, item.Description, item.Status, b.places[key]); err != nil {
			return err
		}
		if err := b.add(item.ChildIDs, t.id+".", depth+1); err != nil {
			return err
		}
	}
	return nil
}
