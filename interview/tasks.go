package interview

import (
	"slices"
	"strings"

	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

// taskQuestions offers to cover the new requirements, if the feature has a task list.
func (d *draft) taskQuestions(moreToCome bool) []question {
	if !d.takesTasks() || d.isAnswered(tasksID) || !moreToCome && len(d.uncovered()) == 0 {
		return nil
	}
	return []question{{
		Question: Question{
			ID: tasksID, Lens: otherLens, Text: "Add a task for each new requirement to the task list?",
			Because: "no agent builds a requirement that no task covers", Choices: []string{"yes", "no"}, Optional: true,
		},
		write: func(d *draft, text string) error {
			d.hold(tasksID, text)
			return nil
		},
	}}
}

func (d *draft) takesTasks() bool {
	return len(d.feature.Tasks) > 0 && d.feature.TaskList.TakesTaskEdits()
}

func (d *draft) uncovered() []*spec.Requirement {
	covered := map[*spec.Statement]bool{}
	for _, t := range d.feature.Tasks {
		for _, c := range d.feature.Covered(t) {
			covered[c] = true
		}
	}
	var open []*spec.Requirement
	for _, req := range d.feature.Requirements {
		if slices.Contains(d.added, req.ID) && !covered[req.Provable()[0]] {
			open = append(open, req)
		}
	}
	return open
}

// addTasks covers what has been added so far, once the user has asked for that.
func (d *draft) addTasks() error {
	if !slices.ContainsFunc(d.held, func(a answer) bool { return a.ID == tasksID }) {
		return nil
	}
	for _, req := range d.uncovered() {
		if err := d.addTask(req); err != nil {
			return err
		}
	}
	return nil
}

// addTask appends a task that covers one requirement.
func (d *draft) addTask(req *spec.Requirement) error {
	list := d.feature.TaskList
	bullets := []string{spec.RefBullet("Covers", []string{req.ID})}
	if list.Dialect == spec.Native { // elsewhere the order of the file says so
		bullets = append(bullets, spec.RefBullet("Needs", []string{list.Tasks[len(list.Tasks)-1].ID}))
	}
	text := req.Text
	if text == req.Title {
		text = req.Provable()[0].Text
	}
	text, _, _ = strings.Cut(text, exampleLead)
	edit, _ := list.AddTask(nil, sentence.Title(text, 110), bullets)
	return d.apply(edit)
}
