package planner

import (
	"context"
	"slices"
	"strings"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/agent/budget"
	"example.com/specvise/internal/agent/guess"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

// consultation is planning with an agent.
type consultation struct {
	sizing
	opts    Options
	answers []string
	guesses []guess.Guess
	calls   int
}

func (c *consultation) plan(ctx context.Context) (*Proposal, error) {
	var earlier []plannedTask
	var proposal *Proposal
	phases := c.phases()
	for i, phase := range phases {
		if len(phases) > 1 {
			c.opts.sayf("Phase %d of %d: %d requirements", i+1, len(phases), len(phase))
		}
		later := slices.Concat(phases[i+1:]...)
		p, tasks, err := c.rounds(ctx, c.planBrief(phase, earlier, len(phases) > 1), later, func(tasks []plannedTask) (*Proposal, error) {
			return c.written(slices.Concat(earlier, tasks))
		})
		if err != nil {
			return nil, err
		}
		proposal, earlier = p, append(earlier, tasks...)
	}
	return proposal, nil
}

// phases cuts the requirements into runs that each fit the planner's window.
func (c *consultation) phases() [][]*spec.Requirement {
	choice := c.config.Named(agent.Plan, c.opts.Agent, c.opts.AgentCommand)
	window := budget.WindowOf(c.config.Windows, choice.Model, choice.Name)
	room, total := window.Planning()-budget.Overhead, 0
	for _, doc := range c.feature.Docs {
		if doc.Part == spec.SpecPart {
			total += budget.Tokens(doc.All().Quote())
		}
	}
	if total <= room {
		return [][]*spec.Requirement{c.feature.Demands()}
	}
	// Half is left for the earlier phases' tasks and the reply.
	room = (room - budget.Tokens(brief.CommonPart(c.feature))) / 2
	var phases [][]*spec.Requirement
	used := 0
	for _, req := range c.feature.Demands() {
		size := budget.Tokens(req.Whole.Quote())
		used += size
		if len(phases) == 0 || used > room {
			phases, used = append(phases, nil), size
		}
		phases[len(phases)-1] = append(phases[len(phases)-1], req)
	}
	return phases
}

func (c *consultation) written(planned []plannedTask) (*Proposal, error) {
	tasks := each.Of(planned, func(p plannedTask) *task {
		bullets := each.Of(append(p.lines(), p.notes()...), sentence.OneLine)
		return &task{id: sentence.OneLine(p.ID), title: sentence.Inert(p.Title), section: sentence.Inert(p.Section), bullets: bullets}
	})
	proposal, err := c.newList(tasks)
	if err == nil && !slices.EqualFunc(proposal.Feature.Tasks, tasks, func(read *spec.Task, t *task) bool { return read.ID == t.id }) {
		proposal.Problems = []string{"task ids must be T1, T2 and so on, each used once"}
	}
	return proposal, err
}

type planReply struct {
	Tasks     []plannedTask `json:"tasks"`
	Questions []string      `json:"questions,omitempty"`
	Guesses   guess.Aside   `json:"guesses,omitzero"`
}

type plannedTask struct {
	ID           string   `json:"id"`
	Title        string   `json:"title,omitempty"`
	Section      string   `json:"section,omitempty"`
	Covers       []string `json:"covers,omitempty"`
	Needs        []string `json:"needs,omitempty"`
	NeedsBecause string   `json:"needs_because,omitempty"`
	Files        []string `json:"files,omitempty"`
	Checks       []string `json:"checks,omitempty"`
	Kind         string   `json:"kind,omitempty"`
	Notes        []string `json:"notes,omitempty"`
}

// lines are the bullets that the agent gave, and why the task needs what it does.
func (p plannedTask) lines() []string {
	lines := Fields{Covers: p.Covers, Needs: p.Needs, Files: p.Files, Checks: p.Checks, Kind: p.Kind}.lines()
	reason := strings.NewReplacer("(", "", ")", "", "`", "").Replace(sentence.OneLine(p.NeedsBecause))
	if i := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "Needs:") }); i >= 0 && reason != "" {
		lines[i] += " (" + reason + ")"
	}
	return lines
}

// notes are marked, so that none can pass for a Check: or a task.
func (p plannedTask) notes() []string {
	return each.Of(p.Notes, func(note string) string { return "Note: " + sentence.Inert(note) })
}
