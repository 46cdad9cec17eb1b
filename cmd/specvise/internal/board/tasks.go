package board

import (
	"slices"

	"example.com/specvise/executor"
)

// filterNames say which tasks are shown.
var filterNames = []string{"all", "ready", "blocked", "waiting"}

// hides reports whether the filter leaves a task out.
func (o *openFeature) hides(t executor.TaskStatus) bool {
	isBlocked := t.Status == executor.Blocked || t.Status == executor.Failed || !t.Ready && (t.Status == executor.Todo || t.Status == executor.Stale)
	return !map[string]bool{"all": true, "ready": t.Ready, "blocked": isBlocked, "waiting": t.Status == executor.Waiting}[filterNames[o.filter]]
}

// tab is what the detail pane shows.
type tab int

const (
	criteriaTab tab = iota
	attemptsTab
	diffTab
	outputTab
)

var tabNames = []string{"Criteria", "Attempts", "Diff", "Output"}

// openFeature is the tasks of the feature that is shown, and the person's place among them.
type openFeature struct {
	isRead bool
	all    []executor.TaskStatus
	output []string
	detail *executor.Detail
	filter int // in filterNames
	tab    tab
	id     string // of the selected task
}

func (o *openFeature) take(r featureRead) {
	o.all, o.output = nil, r.output
	if r.status != nil {
		o.all = r.status.Tasks
	}
	if r.detail != nil {
		o.detail = r.detail
	}
	if !o.isRead {
		o.isRead, o.id = true, o.mostPressing()
	}
	// Or the cursor would jump whenever a task joins the filter above it.
	o.id = o.selected().ID
}

func (o *openFeature) mostPressing() string {
	for _, state := range []executor.State{executor.Waiting, executor.Failed, executor.Running, executor.Todo} {
		if i := slices.IndexFunc(o.all, func(t executor.TaskStatus) bool { return t.Status == state }); i >= 0 {
			return o.all[i].ID
		}
	}
	return ""
}

func (o *openFeature) shown() []executor.TaskStatus {
	return slices.DeleteFunc(slices.Clone(o.all), o.hides)
}

func (o *openFeature) selected() executor.TaskStatus { return o.neighbour(0) }

// neighbour counts from the selected task, or from the first if the filter hides that one.
func (o *openFeature) neighbour(by int) executor.TaskStatus {
	tasks := o.shown()
	if len(tasks) == 0 {
		return executor.TaskStatus{}
	}
	at := max(slices.IndexFunc(tasks, func(t executor.TaskStatus) bool { return t.ID == o.id }), 0)
	return tasks[min(max(at+by, 0), len(tasks)-1)]
}
