package planner

import (
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"example.com/specvise/internal/agent/guess"
	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

// Proposal is a task list that has not been saved.
type Proposal struct {
	Path    string
	Content []byte
	// Feature is the feature as it would be with the proposal saved.
	Feature *spec.Feature
	// Diff shows the change to a list that exists. It is empty if there is none.
	Diff string
	// Problems are what an agent's plan still gets wrong after its last round.
	Problems []string
	// Guesses are the points of behaviour that the agent found open, the riskiest first.
	Guesses []guess.Guess
}

// listPath is where a proposed list is written. A plan.md is a design, so it gets no tasks.
func listPath(f *spec.Feature) string {
	if f.TaskList != nil && f.TaskList.Part == spec.TasksPart && filepath.Base(f.TaskList.Path) != "plan.md" {
		return f.TaskList.Path
	}
	return f.Beside("tasks.md")
}

func propose(f *spec.Feature, path string, content []byte) (*Proposal, error) {
	changed, err := f.With(path, content)
	if err != nil {
		return nil, err
	}
	p := &Proposal{Path: path, Content: content, Feature: changed}
	if f.TaskList != nil && f.TaskList.Path == path && changed.TaskList != nil {
		p.Diff = udiff.Unified(path, path, f.TaskList.Text, changed.TaskList.Text)
	}
	return p, nil
}

// Accept notes in the task list why it is kept despite its problems.
func (p *Proposal) Accept(reason string) (err error) {
	list := p.Feature.TaskList
	note := "\n<!-- Accepted with problems: " + strings.ReplaceAll(sentence.OneLine(reason), "--", "-") + " -->\n"
	p.Content, err = list.Apply(spec.Edit{Place: list.All().Slice(len(list.Text), len(list.Text)), Text: note})
	return err
}

// SaveOver writes the task list, unless the file has changed since a feature was read from it.
func (p *Proposal) SaveOver(read *spec.Feature) error {
	return atomicfile.Swap(p.Path, read.Bytes(p.Path), p.Content)
}
