// Package review has an agent look for the defects of a feature that no rule can see, and keeps
// the findings whose quotations are really in the files.
package review

import (
	"context"
	"slices"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/consult"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

// Family is the first part of the ids of a review's rules, and of its questions in an interview.
const Family = "review"

// The kinds that are treated apart. schemas/reply-lint.json has them all.
const (
	contradiction = "contradiction"
	gap           = "gap"
)

// reply is what the agent says. None of it is believed yet.
type reply struct {
	Findings []claim `json:"findings"`
	// Seen is the text that was reviewed, by path. specvise adds it, for the next review to be told what has changed.
	Seen map[string]string `json:"seen,omitempty"`
}

type claim struct {
	Kind     string  `json:"kind"`
	Problem  string  `json:"problem"`
	Question string  `json:"question"`
	Quotes   []quote `json:"quotes"`
}

type quote struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

// Finding is a claim whose quotations were all found.
type Finding struct {
	Kind, Problem, Question string
	// Place is its first quotation from the feature, or else its first of all. Others are the rest.
	Place  spec.Place
	Others []Citation
}

// ID stays the same for as long as the text that a finding quotes does.
func (f Finding) ID() string { return work.Hash(f.Kind, dense(f.Place.Visible()))[:6] }

// Dismissal is a person's comment that sets aside what was found in a place.
type Dismissal struct{ Comment, Of spec.Place }

// Citation is where a quotation was found, by its path from the root.
type Citation struct {
	Path string
	Line int
	Text string
}

// Result is a verified review.
type Result struct {
	Findings []Finding
	// Dropped says of each other claim why it is not proved.
	Dropped []string
	Cached  bool
	// Unstored is why it could not be cached, if so.
	Unstored error
}

// Run reviews a feature. It calls the agent, after calling, unless that agent has reviewed the same text before.
func Run(ctx context.Context, c *config.Config, f *spec.Feature, dismissed []Dismissal, choice config.Choice, calling func()) (Result, error) {
	chosen, err := agent.New(choice)
	if err != nil {
		return Result{}, err
	}
	s, stored := subjectOf(c, f), cacheOf(f)
	name := s.hash() + "-" + work.Hash(instructions, replyForm, choice.Name, choice.Model, choice.Command) + ".json"
	said, cached := stored.read(name)
	if !cached {
		calling()
		call := consult.Call{Agent: chosen, Role: agent.Lint, Files: s.files, Brief: s.brief(c.WindowOf(choice), memory(c, f, s, dismissed))}
		if said, err = consult.Ask[reply](ctx, c, call); err != nil {
			return Result{}, err
		}
		said.Seen = s.words
	}
	result := verify(c, f, said)
	result.Cached, result.Unstored = cached, stored.put(name, said)
	return result, nil
}

// Unresolved returns the findings of the feature's last review whose quotations are still there. An
// answer in the spec closes a gap; the other kinds stand until the text at fault is corrected.
func Unresolved(c *config.Config, f *spec.Feature) []Finding {
	said, ok := cacheOf(f).latest(func() string { return subjectOf(c, f).hash() })
	if !ok {
		return nil
	}
	return slices.DeleteFunc(verify(c, f, said).Findings, func(found Finding) bool { return found.Kind == gap && IsAnswered(f, found.Question) })
}
