// Package footprint works out what each task of a plan does to which paths and names, what it runs,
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

// Touch is one mention of a path, or of some code.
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

// Mentions are the touches of one part of a feature, in order.
type Mentions struct{ Paths, Code []Touch }

// Plan is the footprint of one feature.
type Plan struct {
	Steps []*Step
	// Tasks gives what the tasks name, and Design what the text around them and the other files do.
	Tasks, Design func() *Mentions
	// Runs gives the commands of the open tasks.
	Runs func() []Run

	byName func() map[string][]Touch
}

// New takes the tasks that are work in the order in which they run.
func New(f *spec.Feature, order []*spec.Task) *Plan {
	p := &Plan{Steps: stepsOf(order)}
	p.Tasks = sync.OnceValue(p.readTasks)
	p.Design = sync.OnceValue(func() *Mentions { return readDesign(f) })
	p.Runs = sync.OnceValue(func() []Run { return p.readRuns(f) })
	p.byName = sync.OnceValue(func() map[string][]Touch { return ByName(p.Tasks().Paths) })
	return p
}

func stepsOf(order []*spec.Task) []*Step {
	var steps []*Step
	known := make(map[*spec.Task]*Step, len(order))
	var add func(t *spec.Task, open bool)
	add = func(t *spec.Task, open bool) {
		if t.Parent != nil {
			add(t.Parent, open)
		}
		if known[t] == nil {
			known[t] = &Step{Task: t, Index: len(steps)}
			steps = append(steps, known[t])
		}
		known[t].Open = known[t].Open || open && !t.Done
	}
	for _, t := range order {
		if !t.Dropped {
			add(t, !t.Done)
		}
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

// ByName groups touches of paths by the file's name.
func ByName(touches []Touch) map[string][]Touch {
	groups := map[string][]Touch{}
	for _, t := range touches {
		name := path.Base(t.Text)
		groups[name] = append(groups[name], t)
	}
	return groups
}

// SamePath allows for one of the paths starting in a subfolder, as they do in a monorepo.
func SamePath(a, b string) bool {
	if len(a) < len(b) {
		a, b = b, a
	}
	return strings.HasSuffix(a, b) && (len(a) == len(b) || a[len(a)-len(b)-1] == '/')
}

// Blocks returns the blocks of a step's own text.
func (s *Step) Blocks() []spec.Block {
	all := s.Body.Doc.Blocks[s.Body.Block():]
	n := 0
	for n < len(all) && all[n].Place.Start < s.Body.End {
		n++
	}
	return all[:n]
}

func (p *Plan) readTasks() *Mentions {
	found := &Mentions{}
	for _, s := range p.Steps {
		for _, block := range s.Blocks() {
			if block.Form == spec.CodeForm {
				continue
			}
			listed := mention.Names
			if block.Role == spec.BulletRole && len(s.Files) > 0 {
				listed = mention.Writes
			}
			found.read(block.Place, s, func(m mention.Mention) mention.Use {
				if listed != mention.Names && slices.Contains(s.Files, m.Text) {
					return listed
				}
				return mention.Names
			})
		}
	}
	return found
}

// read adds the mentions at a place. Where their own words give no use, implied does.
func (ms *Mentions) read(at spec.Place, s *Step, implied func(mention.Mention) mention.Use) {
	for _, m := range mention.All(at.Visible()) {
		if m.IsPath && m.Use == mention.Names {
			m.Use = implied(m)
		}
		ms.add(at, m, s)
	}
}

func (ms *Mentions) add(at spec.Place, m mention.Mention, s *Step) {
	touch := Touch{m.Text, m.Use, at.Slice(m.Start, m.End), s}
	if !m.IsPath {
		ms.Code = append(ms.Code, touch)
	} else if !strings.HasSuffix(m.Text, "/") {
		ms.Paths = append(ms.Paths, touch)
	}
}
