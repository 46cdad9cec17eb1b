package planner

import (
	"slices"
	"strings"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

// Outline is the shape of a task list.
type Outline struct {
	Tasks []OutlineTask `json:"tasks"`
	// CriticalPath is the longest chain of tasks that wait for each other.
	CriticalPath []string `json:"critical_path"`
	// Waves are the tasks that can run side by side, in order.
	Waves [][]string `json:"waves"`
}

// OutlineTask is a task that is work, and what it waits for.
type OutlineTask struct {
	ID    string   `json:"id"`
	Title string   `json:"title"`
	Done  bool     `json:"done"`
	Needs []string `json:"needs"`
	// Under is the one of Needs that finishes last, or "".
	Under string `json:"-"`
}

// NewOutline lays out a feature's tasks.
func NewOutline(f *spec.Feature) (*Outline, error) {
	if err := work.CheckHasTasks(f); err != nil {
		return nil, err
	}
	g := f.Graph()
	if len(g.Cycles) > 0 {
		first := g.Cycles[0][0].Place
		return nil, fault.At(first.Doc.Path, first.Line(), "tasks wait for each other: "+spellCycle(g.Cycles[0]), "remove one Needs: of the cycle")
	}
	o := &Outline{}
	wave, under := map[*spec.Task]int{}, map[string]string{}
	for _, t := range g.Order {
		for _, needed := range g.Needs(t) {
			if wave[needed] >= wave[t] {
				wave[t], under[t.ID] = wave[needed]+1, needed.ID
			}
		}
		if wave[t] == len(o.Waves) {
			o.Waves = append(o.Waves, nil)
		}
		o.Waves[wave[t]] = append(o.Waves[wave[t]], t.ID)
		o.Tasks = append(o.Tasks, OutlineTask{t.ID, t.Title, t.Done, work.TaskIDs(g.Needs(t)), under[t.ID]})
	}
	for id := o.Waves[len(o.Waves)-1][0]; id != ""; id = under[id] {
		o.CriticalPath = append(o.CriticalPath, id)
	}
	slices.Reverse(o.CriticalPath)
	return o, nil
}

func spellCycle(cycle []*spec.Task) string {
	return strings.Join(append(work.TaskIDs(cycle), cycle[0].ID), " -> ")
}
