package planner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/brief"
	"example.com/specvise/internal/budget"
	"example.com/specvise/internal/consult"
	"example.com/specvise/internal/fault"
	"example.com/specvise/lint"
	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

// corrections is how often a plan goes back to a fresh agent.
const corrections = 3

type planReply struct {
	Tasks     []plannedTask `json:"tasks"`
	Questions []string      `json:"questions,omitempty"`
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

func (p plannedTask) needsLine() string {
	line := refLine("Needs", p.Needs)
	if reason := strings.NewReplacer("(", "", ")", "", "`", "").Replace(oneLine(p.NeedsBecause)); line != "" && reason != "" {
		line += " (" + reason + ")"
	}
	return line
}

// notes are marked, so that none can pass for a Check: or a task.
func (p plannedTask) notes() []string {
	var lines []string
	for _, note := range p.Notes {
		lines = append(lines, "Note: "+inert(note))
	}
	return lines
}

// inert makes an agent's text one line that opens no comment and no label.
func inert(text string) string {
	return strings.NewReplacer("<!--", "<! --", "**", "").Replace(oneLine(text))
}

// consultation is planning with an agent.
type consultation struct {
	feature *spec.Feature
	sizing  sizing
	opts    Options
	answers []string
	calls   int
}

func newConsultation(f *spec.Feature, s sizing, opts Options) *consultation {
	return &consultation{feature: f, sizing: s, opts: opts}
}

func (c *consultation) sayf(format string, args ...any) {
	if c.opts.Progress != nil {
		c.opts.Progress(fmt.Sprintf(format, args...))
	}
}

func (c *consultation) plan(ctx context.Context) (*Proposal, error) {
	var earlier []plannedTask
	var proposal *Proposal
	phases := c.phases()
	for i, phase := range phases {
		if len(phases) > 1 {
			c.sayf("Phase %d of %d: %d requirements", i+1, len(phases), len(phase))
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
	choice := c.sizing.config.Named(agent.Plan, c.opts.Agent, c.opts.AgentCommand)
	window := budget.WindowOf(c.sizing.config.Windows, choice.Model, choice.Name)
	room, total := window.Planning()-budget.Overhead, 0
	for _, doc := range c.feature.Docs {
		if doc.Part == spec.SpecPart {
			total += budget.Tokens(doc.Text)
		}
	}
	if total <= room {
		return [][]*spec.Requirement{c.feature.Requirements}
	}
	// Half is left for the earlier phases' tasks and the reply.
	room = (room - budget.Tokens(brief.Standing(c.feature))) / 2
	var phases [][]*spec.Requirement
	used := 0
	for _, req := range c.feature.Requirements {
		size := budget.Tokens(req.Whole.Source())
		if used += size; len(phases) == 0 || used > room {
			phases, used = append(phases, nil), size
		}
		phases[len(phases)-1] = append(phases[len(phases)-1], req)
	}
	return phases
}

func (c *consultation) written(planned []plannedTask) (*Proposal, error) {
	var tasks []*task
	for _, p := range planned {
		bullets := slices.Concat(nonEmpty(refLine("Covers", p.Covers), p.needsLine(), pathLine("Files", p.Files)), commandLines("Check", p.Checks), kindLines(p.Kind), p.notes())
		for i := range bullets {
			bullets[i] = oneLine(bullets[i])
		}
		tasks = append(tasks, &task{id: oneLine(p.ID), title: inert(p.Title), section: inert(p.Section), bullets: bullets})
	}
	proposal, err := propose(c.feature, listPath(c.feature), []byte(render(c.feature, c.sizing.granularity, tasks)))
	if err == nil && !slices.Equal(taskIDs(proposal.Feature.Tasks), idsOf(tasks)) {
		proposal.Problems = []string{"task ids must be T1, T2 and so on, each used once"}
	}
	return proposal, err
}

func idsOf(tasks []*task) []string {
	ids := []string{}
	for _, t := range tasks {
		ids = append(ids, t.id)
	}
	return ids
}

// Refine has an agent change a task list as asked. Tasks that it leaves as they are keep their bytes.
func Refine(ctx context.Context, f *spec.Feature, request string, opts Options) (*Proposal, error) {
	s, err := newSizing(f, opts.Granularity, f.Granularity())
	if e := newEditor(f); err != nil || e.err != nil {
		return nil, cmp.Or(err, e.err)
	}
	if !opts.hasAgent() {
		return nil, fault.New("refining a plan takes an agent", "pass --agent NAME or --agent-cmd CMD, or use `specvise task`")
	}
	c := newConsultation(f, s, opts)
	p, _, err := c.rounds(ctx, c.refineBrief(request), nil, c.reconciled)
	return p, err
}

// reconciled edits the list until it matches the agent's. Done tasks are history, and stay.
func (c *consultation) reconciled(planned []plannedTask) (*Proposal, error) {
	e, ids := newEditor(c.feature), map[string]string{}
	var previous *spec.Task
	for _, p := range planned {
		if t := c.feature.Task(p.ID); t != nil {
			ids[p.ID] = t.ID
		} else {
			ids[p.ID] = e.add(previous, cmp.Or(inert(p.Title), "TBD"), p.notes())
		}
		previous = e.now.Task(ids[p.ID])
	}
	kept := map[string]bool{}
	for _, p := range planned {
		fields := Fields{Title: inert(p.Title), Covers: append([]string{}, p.Covers...), Needs: []string{}, Files: p.Files, Checks: p.Checks, Kind: p.Kind}
		for _, id := range p.Needs {
			fields.Needs = append(fields.Needs, cmp.Or(ids[id], id))
		}
		if t := e.now.Task(ids[p.ID]); t != nil && !t.Done {
			e.apply(fields.edits(t)...)
		}
		kept[ids[p.ID]] = true
	}
	for _, t := range c.feature.Tasks {
		if !kept[t.ID] && !t.Done && !t.IsGroup() {
			e.remove(t.ID)
		}
	}
	return e.proposal()
}

func (c *consultation) annotate(ctx context.Context) (*Proposal, error) {
	p, _, err := c.rounds(ctx, c.annotateBrief(), c.feature.Requirements, func(tasks []plannedTask) (*Proposal, error) { return withMissing(c.feature, tasks) })
	return p, err
}

// rounds asks for a plan, and sends its problems back to a fresh agent until there are none or no round is left.
func (c *consultation) rounds(ctx context.Context, request string, exempt []*spec.Requirement, build func([]plannedTask) (*Proposal, error)) (*Proposal, []plannedTask, error) {
	var best *Proposal
	var tasks []plannedTask
	var problems []string
	for round := 0; round <= corrections; round++ {
		reply, err := c.ask(ctx, request+correction(tasks, problems))
		before := len(problems)
		switch unusable, ok := errors.AsType[*consult.ReplyError](err); {
		case ok && (unusable.Failure == agent.BadReply || unusable.Failure == agent.Crashed):
			problems = []string{unusable.Detail}
		case err != nil:
			return nil, nil, err
		case len(reply.Tasks) == 0:
			problems = []string{"the reply holds no tasks"}
		default:
			if best, err = build(reply.Tasks); err != nil {
				return nil, nil, err
			}
			if err := c.findProblems(best, exempt); err != nil {
				return nil, nil, err
			}
			tasks, problems = reply.Tasks, best.Problems
		}
		if round == 0 {
			c.sayf("First plan: problems: %d", len(problems))
		} else {
			c.sayf("Round %d of %d: problems: %d before, %d after", round, corrections, before, len(problems))
		}
		if len(problems) == 0 {
			break
		}
	}
	if best == nil {
		return nil, nil, fault.At(c.feature.Path, 0, "the agent gave no usable plan: "+problems[0], "try another agent, or plan offline").Exit(fault.Failed)
	}
	return best, tasks, nil
}

// ask calls the agent again for as long as it has questions that the user answers.
func (c *consultation) ask(ctx context.Context, request string) (planReply, error) {
	chosen, err := c.sizing.config.Named(agent.Plan, c.opts.Agent, c.opts.AgentCommand).New()
	if err != nil {
		return planReply{}, err
	}
	const mostAnswers = 20
	for {
		c.calls++
		text := request
		if len(c.answers) > 0 {
			text += "## What the user has answered\n\n" + strings.Join(c.answers, "\n") + "\n"
		}
		reply, err := consult.Ask[planReply](ctx, c.sizing.config, consult.Call{Agent: chosen, Role: agent.Plan, Attempt: c.calls, Brief: text})
		if err != nil || len(reply.Questions) == 0 {
			return reply, err
		}
		if c.opts.Ask == nil || len(c.answers) >= mostAnswers {
			return reply, fault.At(c.feature.Path, 0, "the planning agent has questions:", "answer them in the spec, or plan in a terminal").
				With("  " + strings.Join(reply.Questions, "\n  ")).Exit(fault.Waiting)
		}
		for _, question := range reply.Questions {
			answer, err := c.opts.Ask(question)
			if err != nil {
				return reply, err
			}
			c.answers = append(c.answers, "- "+oneLine(question)+" "+cmp.Or(answer, "(No preference: decide it yourself.)"))
		}
	}
}

// findProblems holds an agent's plan to the lint rules and limits that a person's is held to.
func (c *consultation) findProblems(p *Proposal, exempt []*spec.Requirement) error {
	findings, _, err := lint.Feature(p.Feature)
	for _, f := range findings {
		counts := f.Severity == rules.Error && (strings.HasPrefix(f.Rule, "plan/") || f.Path == p.Path) || f.Rule == "plan/too-large" || f.Rule == "plan/placeholder"
		isExempt := f.Rule == "plan/uncovered" && slices.ContainsFunc(exempt, func(req *spec.Requirement) bool {
			s, _ := p.Feature.Statement(req.ID)
			return s.Whole.Contains(f.Place)
		})
		if counts && !isExempt {
			p.Problems = append(p.Problems, f.Message+" ["+f.Rule+"]")
		}
	}
	finder := newFileFinder(p.Feature, c.sizing.config)
	for _, t := range p.Feature.Tasks {
		if tokens := finder.tokensOf(t.Files) + budget.Overhead; tokens > c.sizing.config.Window().Ceiling() && len(t.Files) > 1 {
			p.Problems = append(p.Problems, fmt.Sprintf("%s names files of about %d tokens, which is more than an agent can hold", t.ID, tokens))
		}
	}
	return err
}
