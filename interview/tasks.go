package interview

import (
	"slices"
	"strings"

	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

// tasksQuestion offers to cover the new requirements.
func tasksQuestion() question {
	return optional(Question{
		ID: tasksID, Text: "Add a task for each new requirement to the task list?",
		Because: "no agent builds a requirement that no task covers", Choices: []string{"yes", "no"},
	}, func(d *draft, text string) error {
		d.hold(tasksID, text)
		return nil
	})
}

func (d *draft) takesTasks() bool {
	return len(d.feature.Tasks) > 0 && d.feature.TaskList.TakesTaskEdits()
}

func (d *draft) uncovered() []*spec.Requirement {
	covered := work.Covered(d.feature)
	return slices.DeleteFunc(slices.Clone(d.feature.Requirements), func(req *spec.Requirement) bool {
		return !slices.Contains(d.added, req.ID) || covered[req.Provable()[0].ID]
	})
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
