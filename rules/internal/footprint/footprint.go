// Package footprint works out what each task of a plan does to which files, what it runs,
// and what the rest of the feature says of them. Each part is worked out when it is first asked for.
package footprint

import (
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/text/mention"
	"example.com/specvise/spec"
)

// Touch is one mention of a file.
type Touch struct {
	Text  string
	Use   mention.Use
	Place spec.Place
	Step  *Step // nil outside the tasks
}

// Step is a task in the order of the work. A task that groups others comes before them.
type Step struct {
	*spec.Task
	Index int
	Open  bool // work of it remains

	squashed string
}

// Squashed is the step's own text as [mention.Squash] gives it, for finding a name however it is spelled.
func (s *Step) Squashed() string {
	if s.squashed == "" {
		s.squashed = mention.Squash(s.Body.Visible())
	}
	return s.squashed
}

// Plan is the footprint of one feature.
type Plan struct {
	Steps []*Step
	// Tasks gives the files that the tasks name, and Design those that the text around them and the other files do.
	Tasks, Design func() []Touch
	// Runs gives the commands of the open tasks.
	Runs func() []Run

	byName func() map[string][]Touch
}

// New takes the tasks that are work in the order in which they run.
func New(f *spec.Feature, order []*spec.Task) *Plan {
	p := &Plan{Steps: stepsOf(order)}
	p.Tasks = sync.OnceValue(p.readTasks)
	p.Design = sync.OnceValue(func() []Touch { return readDesign(f) })
	p.Runs = sync.OnceValue(func() []Run { return p.readRuns(f) })
	p.byName = sync.OnceValue(func() map[string][]Touch {
		groups := map[string][]Touch{}
		for _, t := range p.Tasks() {
			groups[path.Base(t.Text)] = append(groups[path.Base(t.Text)], t)
		}
		return groups
	})
	return p
}

func stepsOf(order []*spec.Task) (steps []*Step) {
	work := slices.DeleteFunc(slices.Clone(order), func(t *spec.Task) bool { return t.Dropped })
	isAhead := map[*spec.Task]bool{}
	for _, t := range spec.WithParents(slices.DeleteFunc(slices.Clone(work), func(t *spec.Task) bool { return t.Done })) {
		isAhead[t] = !t.Done
	}
	for i, t := range spec.WithParents(work) {
		steps = append(steps, &Step{Task: t, Index: i, Open: isAhead[t]})
	}
	return steps
}

// HasWork reports whether any task is open. Nothing in a finished plan can derail a build.
func (p *Plan) HasWork() bool {
	return slices.ContainsFunc(p.Steps, func(s *Step) bool { return s.Open })
}

// Of returns the tasks' touches of a file, however much of its path they spell out.
func (p *Plan) Of(file string) []Touch {
	const most = 200 // keeps a plan that names one file in every task linear
	named := p.byName()[path.Base(file)]
	return slices.DeleteFunc(slices.Clone(named[:min(len(named), most)]), func(t Touch) bool { return !SamePath(t.Text, file) })
}

// SamePath allows for one of the paths starting in a subfolder, as they do in a monorepo.
func SamePath(a, b string) bool {
	if len(a) < len(b) {
		a, b = b, a
	}
	return strings.HasSuffix(a, b) && (len(a) == len(b) || a[len(a)-len(b)-1] == '/')
}

func (p *Plan) readTasks() (touches []Touch) {
	for _, s := range p.Steps {
		for _, block := range s.Body.Blocks() {
			if block.Form == spec.CodeForm {
				continue
			}
			for _, m := range mention.OfPaths(block.Place.Visible()) {
				if m.Use == mention.Names && block.Role == spec.BulletRole && slices.Contains(s.Files, m.Text) {
					m.Use = mention.Writes
				}
				touches = appendFile(touches, m, block.Place, s)
			}
		}
	}
	return touches
}

// appendFile passes over a folder.
func appendFile(touches []Touch, m mention.Mention, block spec.Place, s *Step) []Touch {
	if strings.HasSuffix(m.Text, "/") {
		return touches
	}
	return append(touches, Touch{m.Text, m.Use, block.Slice(m.Start, m.End), s})
}
