package work

import (
	"regexp"
	"slices"
	"sync"

	"example.com/specvise/internal/each"
	"example.com/specvise/internal/plan/tasksize"
	"example.com/specvise/spec"
)

// Group forms units, as lists of task ids in run order. In our dialect a task is a unit. Other
// tools' tasks are often tiny and not green one at a time, so they are packed by parent or phase.
func Group(f *spec.Feature, g tasksize.Granularity, limits tasksize.Limits, withOptional bool) [][]string {
	graph := f.Graph()
	tasks := slices.DeleteFunc(graph.Order, func(t *spec.Task) bool { return t.Dropped || t.Optional && !withOptional })
	var units [][]*spec.Task
	for len(tasks) > 0 {
		n := 1
		if f.TaskList.Dialect != spec.Native {
			n = inseparable(tasks)
			if last := len(units) - 1; last >= 0 && belongTogether(units[last], tasks[0]) {
				if both := slices.Concat(units[last], tasks[:n]); fits(f, both, limits) {
					units[last], tasks = both, tasks[n:]
					continue
				}
			}
		}
		units, tasks = append(units, tasks[:n]), tasks[n:]
	}
	if g == tasksize.Story && f.TaskList.Dialect != spec.Native {
		units = joined(f, graph, units, limits)
	}
	return each.Of(units, TaskIDs)
}

// joined puts small neighbours together, and the parts of a story. Work that no agent does moves behind them, unless it is needed first.
func joined(f *spec.Feature, graph *spec.Graph, units [][]*spec.Task, limits tasksize.Limits) (all [][]*spec.Task) {
	const small = 12 // tasks
	last := -1
	for _, unit := range units {
		if unit[0].Kind == spec.ManualTask {
			all = append(all, unit)
			continue
		}
		if last >= 0 && alike(all[last][0], unit[0]) {
			both, between := slices.Concat(all[last], unit), slices.Concat(all[last+1:]...)
			isHeld := slices.ContainsFunc(unit, func(t *spec.Task) bool {
				return slices.ContainsFunc(graph.Needs(t), func(needed *spec.Task) bool { return slices.Contains(between, needed) })
			})
			isOneStory := both[0].Group != "" && both[0].Group == unit[0].Group && both[0].Parent == nil || belongTogether(all[last], unit[0])
			if !isHeld && (len(both) <= small || isOneStory) && fits(f, both, limits) {
				all[last] = both
				continue
			}
		}
		all, last = append(all, unit), len(all)
	}
	return all
}

func alike(a, b *spec.Task) bool {
	return a.Done == b.Done && a.Kind == b.Kind && a.Kind != spec.ManualTask
}

func belongTogether(unit []*spec.Task, next *spec.Task) bool {
	last := unit[len(unit)-1]
	if !alike(last, next) {
		return false
	}
	if last.Parent != nil || next.Parent != nil {
		return root(last) == root(next)
	}
	return last.Group != "" && last.Group == next.Group
}

func root(t *spec.Task) *spec.Task {
	for t.Parent != nil {
		t = t.Parent
	}
	return t
}

func fits(f *spec.Feature, tasks []*spec.Task, limits tasksize.Limits) bool {
	criteria, files := map[*spec.Statement]bool{}, map[string]bool{}
	const mostText = 24_000 // bytes
	text := 0
	for _, t := range tasks {
		text += t.Body.End - t.Body.Start
		for _, c := range f.Covered(t) {
			criteria[c] = true
		}
		for _, file := range t.Files {
			files[file] = true
		}
	}
	// A task's own text is a criterion too.
	return max(len(criteria), len(tasks)) <= limits.Criteria && len(files) <= limits.Files && text <= mostText
}

// inseparable counts the leading tasks that must share a unit whatever its size: tests that are
// meant to fail, and the implementation that makes them pass.
func inseparable(tasks []*spec.Task) int {
	tests := 0
	for tests < len(tasks) && alike(tasks[0], tasks[tests]) && isTestFirst(tasks[tests:]) {
		tests++
	}
	if tests == 0 || tests == len(tasks) || !alike(tasks[0], tasks[tests]) {
		return max(tests, 1)
	}
	first, n := tasks[tests], tests+1
	if sameList(tasks[0], first) && tests == 1 {
		return n
	}
	for n < len(tasks) && alike(first, tasks[n]) && sameList(first, tasks[n]) && !isTestFirst(tasks[n:]) {
		n++
	}
	return n
}

func sameList(a, b *spec.Task) bool {
	return a.Section == b.Section && a.Group == b.Group && a.Parent == b.Parent
}

type testWording struct{ failing, first, section, implementation *regexp.Regexp }

var wording = sync.OnceValue(func() testWording {
	return testWording{
		failing:        regexp.MustCompile(`(?i:\bfailing\b.*\btests?\b|\btests?\b.*\b(fails?|failing)\b( first| before|\W*$)|\btests? first|\btdd\b)|\bRED\b|REDテスト`),
		first:          regexp.MustCompile(`(?i)\btests?[ -]first|\btdd\b|テストファースト|测试先行`),
		section:        regexp.MustCompile(`(?i)\btests?\b|テスト|测试`),
		implementation: regexp.MustCompile(`(?i)implement|実装|实现`),
	}
})

// isTestFirst reports whether the first task writes a test that a later one makes pass.
func isTestFirst(tasks []*spec.Task) bool {
	t, w := tasks[0], wording()
	if w.failing.MatchString(t.Title) {
		return true
	}
	if w.implementation.MatchString(t.Section) && !w.first.MatchString(t.Section) || !w.section.MatchString(t.Section+t.Group) {
		return false
	}
	if w.first.MatchString(t.Section) || w.first.MatchString(t.Group) && w.section.MatchString(t.Section+t.Title) {
		return true
	}
	next := slices.IndexFunc(tasks, func(other *spec.Task) bool { return other.Section != t.Section })
	return next > 0 && w.section.MatchString(t.Section) && tasks[next].Group == t.Group && w.implementation.MatchString(tasks[next].Section)
}

// SplitPoint returns the index nearest the middle at which a unit can be parted, or 0 if there is none.
func SplitPoint(tasks []*spec.Task) int {
	best := 0
	for at := inseparable(tasks); at < len(tasks) && best < len(tasks)/2; at += inseparable(tasks[at:]) {
		best = at
	}
	return best
}
