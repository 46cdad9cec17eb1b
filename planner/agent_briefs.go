package planner

import (
	"encoding/json"
	"fmt"
	"strings"

	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/agent/guess"
	"example.com/specvise/internal/each"
	"example.com/specvise/spec"
)

const plannerRole = `You are planning a feature for coding agents. Each task will go to a fresh agent that knows only the spec, the repository
and that task. Read the repository in the current folder, and change nothing.

`

const replyForm = `
Reply with one JSON object:

{"tasks": [{"id": "T1", "title": "what to do, as an instruction", "section": "a phase", "covers": ["ids of requirements or criteria"],
  "needs": ["ids of tasks"], "needs_because": "why", "files": ["paths"], "checks": ["a command that fails before the task and passes after it"],
  "kind": "code|verify|manual", "notes": ["a fact about the code that the implementer would not find"]}],
 ` + guess.Form + `}

Settle no point of behaviour in a note, where nobody would be asked about it. Return a guess. ` + guess.Ask + `

If only the user can settle something that the plan depends on, reply {"questions": ["..."]} instead.

`

const howToCut = `
## How to cut

- Read the code first. Find where the feature goes, what it can reuse, and how the project runs one test.
- Put tasks in build order: scaffolding, schema and types come before what uses them. "needs" lists only what a task cannot build or pass without.
- Cut by behaviour, not by layer. A task is one commit that a reviewer would take alone, with its tests. Never make a task of only tests, or of reading.
- A task is refused unless all that it covers holds. If it builds only part of an id, have the task that builds the rest cover that id too.
- Use as few tasks as the limits allow. Each costs a fresh agent that must learn the code again, so a small feature is one or two.
- Give an answer on concurrency, failure or errors to the task that builds what it hardens. Make it a task of its own only if it does not fit.
- A way back that needs no code, such as a plain revert, gets no task of its own: let the last task cover it. Use "manual" only for work that no agent can do.
- "files" are the source files that the task changes or creates, from the repository's root. Look at each. The gate takes them for the task's code, so leave out tests, files that are only read, and any that you are not sure of.
- A check runs from the root, names the test that proves the task, and fails until the work is done. The whole suite, which passes already, is no check.
- A title says what will be true or what to do, in the spec's own terms, in one line.
- Notes, open questions and what is out of scope are context. Plan no work for them.
- Ask only what neither the spec nor the code settles and the plan depends on. The answers are written into the spec.
`

func (c *consultation) limitsText() string {
	return fmt.Sprintf("The sizes of what a task covers add up to at most %d, and it names at most %d files. The project must build and pass its tests after every task. "+
		"A task inherits the checks of what it covers, so do not repeat those.\n", c.limits.Criteria, c.limits.Files)
}

func (c *consultation) specText() string {
	var b strings.Builder
	for _, doc := range c.feature.Docs {
		switch path := c.config.Relative(doc.Path); {
		case doc.Part == spec.CompanionPart:
			b.WriteString("Also read " + path + ".\n\n")
		case doc.Part == spec.SpecPart && len(doc.Tasks) == 0:
			b.WriteString("## The spec: " + path + "\n\n" + doc.All().Quote() + "\n")
		}
	}
	return b.String()
}

func idList(f *spec.Feature, reqs []*spec.Requirement) string {
	var b strings.Builder
	b.WriteString("## The ids to use in \"covers\"\n\nA requirement's id stands for all of its criteria, which share its size.\n\n")
	for _, req := range reqs {
		criteria := each.Of(req.Criteria, func(c *spec.Statement) string { return c.ID })
		detail := strings.TrimSuffix(fmt.Sprintf("%q", criteria), "[]")
		if req.Kind == spec.Passage {
			detail = fmt.Sprintf("(from line %d)", req.Place.Line())
		}
		fmt.Fprintf(&b, "- %q, size %.2f %s\n", req.ID, f.Weight(req.Provable()), detail)
	}
	return b.String() + "\n"
}

func (c *consultation) planBrief(phase []*spec.Requirement, earlier []plannedTask, inPhases bool) string {
	var b strings.Builder
	b.WriteString(plannerRole)
	if inPhases {
		b.WriteString(brief.CommonPart(c.feature) + "## The requirements of this phase\n\n")
		for _, req := range phase {
			b.WriteString(req.Whole.Quote() + "\n\n")
		}
	} else {
		b.WriteString(c.specText())
	}
	b.WriteString(idList(c.feature, phase))
	if len(earlier) > 0 {
		b.WriteString("## Tasks of earlier phases, which yours may need\n\n")
		for _, t := range earlier {
			b.WriteString("- " + t.ID + " " + t.Title + "\n")
		}
	}
	fmt.Fprintf(&b, "%s\n## What to do\n\nCover every one of those ids with tasks, numbered from T%d. %s", howToCut, len(earlier)+1, c.limitsText())
	b.WriteString(replyForm)
	return b.String()
}

func (c *consultation) currentPlan() string {
	tasks := each.Of(c.feature.Tasks, func(t *spec.Task) plannedTask {
		fs := fieldsOf(t)
		return plannedTask{ID: t.ID, Title: fs.Title, Covers: fs.Covers, Needs: fs.Needs, Files: fs.Files, Checks: fs.Checks, Kind: fs.Kind}
	})
	return plannerRole + c.specText() + idList(c.feature, c.feature.Demands()) + "## The task list: " + c.config.Relative(c.feature.TaskList.Path) +
		"\n\n" + c.feature.TaskList.Text + "\nAs it was read:\n\n" + asJSON(tasks) + "\n\n## What to do\n\n"
}

func (c *consultation) refineBrief(request string) string {
	return c.currentPlan() + "The user asks: " + request + "\n\nChange only what that calls for. Reply with the whole list: keep the id of every task " +
		"that stays, leave out those that go, and give new ones new ids. " + c.limitsText() + replyForm
}

func (c *consultation) annotateBrief() string {
	return c.currentPlan() + "Add no task and reword none. For each open task, give its id and those of covers, needs (with needs_because), files, " +
		"checks and kind that it lacks. Leave out what you are not sure of.\n" + replyForm
}

func correction(tasks []plannedTask, problems []string) string {
	if len(problems) == 0 {
		return ""
	}
	text := "## An earlier plan was refused\n\n- " + strings.Join(problems, "\n- ") + "\n\n"
	if len(tasks) > 0 {
		text += "Correct it, and reply with all of it:\n\n" + asJSON(tasks) + "\n\n"
	}
	return text
}

func asJSON(tasks []plannedTask) string {
	data, _ := json.Marshal(planReply{Tasks: tasks}) // strings always encode
	return string(data)
}
