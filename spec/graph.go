package spec

import "slices"

// Graph is the order in which a feature's tasks can run.
type Graph struct {
	// Order holds the tasks that are work, each after all that it needs and otherwise in file order.
	// A task that only groups subtasks is not among them. Those that a cycle holds back come last.
	Order []*Task
	// Cycles lists each loop of Needs once, from its first task in the file.
	Cycles [][]*Task

	needs map[*Task][]*Task
	ties  int // dependencies, repeats included; a list with more than maxTies is refused when it is read
}

// Needs returns the tasks that must be done before t: those that it names, and in other tools'
// lists those that the order of the file implies.
func (g *Graph) Needs(t *Task) []*Task { return g.needs[t] }

// IsGroup reports whether the task's subtasks do its work. Optional subtasks alone do not.
func (t *Task) IsGroup() bool {
	return slices.ContainsFunc(t.Children, func(c *Task) bool { return !c.Dropped && (!c.Optional || t.Optional) })
}

// WithParents lists some tasks, each after those of its parents that have not come yet.
func WithParents(tasks []*Task) (all []*Task) {
	seen := map[*Task]bool{nil: true}
	for _, t := range tasks {
		for at := len(all); !seen[t]; t = t.Parent {
			seen[t], all = true, slices.Insert(all, at, t)
		}
	}
	return all
}

// work returns the tasks that must be done for t to be done.
func (t *Task) work() []*Task {
	if !t.IsGroup() {
		return []*Task{t}
	}
	var leaves []*Task
	for _, child := range t.Children {
		if !child.Optional || t.Optional {
			leaves = append(leaves, child.work()...)
		}
	}
	return leaves
}

// Graph works out the dependencies of the feature's tasks.
func (f *Feature) Graph() *Graph {
	g := &Graph{needs: make(map[*Task][]*Task, len(f.Tasks))}
	tasks := slices.DeleteFunc(slices.Clone(f.Tasks), (*Task).IsGroup)
	for _, t := range tasks {
		for ancestor := t; ancestor != nil; ancestor = ancestor.Parent {
			g.addWritten(f, t, ancestor)
		}
	}
	g.sort(tasks)
	if f.TaskList != nil && f.TaskList.Dialect != Native {
		g.addFileOrder(f.TaskList.freeStories())
	}
	for t, needs := range g.needs {
		slices.SortFunc(needs, byPosition)
		g.needs[t] = slices.Compact(needs)
	}
	return g
}

func byPosition(a, b *Task) int { return a.Place.Start - b.Place.Start }

func (g *Graph) addWritten(f *Feature, t, ancestor *Task) {
	for _, ref := range ancestor.Needs {
		if g.ties > maxTies {
			return
		}
		needed := f.Task(ref.ID)
		// Prose is too loose to be trusted against the order of the file.
		if needed == nil || ref.Informal && byPosition(needed, t) > 0 {
			continue
		}
		g.ties += len(needed.Children)
		g.add(t, slices.DeleteFunc(needed.work(), func(leaf *Task) bool { return leaf == t && needed != ancestor }))
	}
}

func (g *Graph) add(t *Task, needs []*Task) {
	g.ties += len(needs)
	if g.ties <= maxTies && len(needs) > 0 {
		g.needs[t] = append(g.needs[t], needs...)
	}
}

func (g *Graph) sort(tasks []*Task) {
	waiting, dependants := make(map[*Task]int, len(tasks)), make(map[*Task][]*Task, len(tasks))
	var ready []*Task // in file order
	for _, t := range tasks {
		for _, needed := range g.needs[t] {
			dependants[needed] = append(dependants[needed], t)
		}
		waiting[t] = len(g.needs[t])
		if waiting[t] == 0 {
			ready = append(ready, t)
		}
	}
	for len(ready) > 0 {
		t := ready[0]
		ready = ready[1:]
		g.Order = append(g.Order, t)
		for _, next := range dependants[t] {
			waiting[next]--
			if waiting[next] == 0 {
				at, _ := slices.BinarySearchFunc(ready, next, byPosition)
				ready = slices.Insert(ready, at, next)
			}
		}
	}
	walked := map[*Task]bool{}
	for _, t := range tasks {
		if waiting[t] > 0 {
			g.Order = append(g.Order, t)
			g.findCycle(t, waiting, walked)
		}
	}
}

// findCycle follows unmet needs from t until it meets its own trail or an earlier one.
func (g *Graph) findCycle(t *Task, waiting map[*Task]int, walked map[*Task]bool) {
	var trail []*Task
	for !walked[t] {
		walked[t], trail = true, append(trail, t)
		t = g.needs[t][slices.IndexFunc(g.needs[t], func(n *Task) bool { return waiting[n] > 0 })]
	}
	if start := slices.Index(trail, t); start >= 0 {
		cycle := trail[start:]
		first := slices.Index(cycle, slices.MinFunc(cycle, byPosition))
		g.Cycles = append(g.Cycles, slices.Concat(cycle[first:], cycle[:first]))
	}
}

// addFileOrder makes each task wait for the step before it, where a step is one task or a run of
// parallel ones under one heading. Tasks that may never run hold back only those that name them.
// A free story waits only for what came before the first story, and the next phase that is not free waits for them all.
func (g *Graph) addFileOrder(isFree map[string]bool) {
	var previous, current, groundwork, loose []*Task
	phase, inStories := "", false
	for _, t := range g.Order {
		if t.Group != phase {
			story := storyNumber().FindStringSubmatch(t.Group)
			switch phase = t.Group; {
			case story != nil && !inStories:
				groundwork, inStories = slices.Clone(current), true
			case story != nil && isFree[story[1]]:
				loose, previous, current = append(loose, current...), groundwork, nil
			case len(loose) > 0:
				loose, previous, current = nil, slices.Concat(loose, current), nil
			}
		}
		if n := len(current); n > 0 && (!t.Parallel || !current[n-1].Parallel || current[n-1].Section != t.Section) {
			if t.Optional || t.Dropped || t.Kind == ManualTask {
				g.add(t, current)
				continue
			}
			previous, current = current, nil
		}
		g.add(t, previous)
		if !t.Optional && !t.Dropped && t.Kind != ManualTask {
			current = append(current, t)
		}
	}
}
