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
		text := req.Text
		if text == req.Title {
			text = req.Provable()[0].Text
		}
		text, _, _ = strings.Cut(text, exampleLead)
		if _, err := d.addTask(sentence.Title(text, 110), req.ID); err != nil {
			return err
		}
	}
	return nil
}

// correct has one task cover all the answers of a sitting that overturn a guess. Each is a small edit, and a task costs two agent calls.
func (d *draft) correct(requirement string) (err error) {
	if t := d.feature.Task(d.correction); t != nil {
		return d.apply(t.AddBullets(spec.RefBullet("Covers", []string{requirement})))
	}
	d.correction, err = d.addTask("Follow the answers that overturn a guess, starting with "+requirement, requirement)
	return err
}

// addTask appends a task that covers one requirement, and returns its id.
func (d *draft) addTask(title, requirement string) (string, error) {
	list := d.feature.TaskList
	bullets := []string{spec.RefBullet("Covers", []string{requirement})}
	if list.Dialect == spec.Native { // elsewhere the order of the file says so
		bullets = append(bullets, spec.RefBullet("Needs", []string{list.Tasks[len(list.Tasks)-1].ID}))
	}
	edit, id := list.AddTask(nil, title, bullets)
	return id, d.apply(edit)
}
