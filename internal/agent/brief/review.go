package brief

import (
	"slices"
	"strings"

	"example.com/specvise/internal/agent/budget"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

// Review is what a spec reviewer is given: never the notes on other tasks.
type Review struct {
	Subject     string
	Feature     *spec.Feature
	Criteria    []work.Criterion
	Settled     []work.Criterion // found met before, and ruled on again only if later work broke them
	Constraints []*spec.Statement
	Tasks       []*spec.Task
	Diff        string
	Claim       string              // the implementer's report
	Warnings    []string            // from the gate
	Changes     []Change            // to rule on
	Witnesses   map[string][]string // names of tests, by criterion
	Ran         []string            // commands that the gate ran
	Told        Briefing            // of which it gets the files, the earlier findings and the person's answers
	// MayPassOver lets the reviewer give no verdict on a criterion that code cannot show.
	MayPassOver bool
}

// Change is a test that passed before the work, and that is gone or had to be changed.
type Change struct {
	Test   string
	IsLost bool
}

// SpecReview writes the brief of the reviewer who compares a change with the spec.
func SpecReview(r Review) string {
	var b page
	b.line("# Spec review of " + r.Subject)
	b.line("The current folder holds the code with the change below applied. Judge whether it does what each criterion says and keeps " +
		"any constraints. Read the code yourself, and change nothing. Find a gap only in what a criterion says, and name an input that shows it. " + examplesOutrank)
	b.list("The whole spec, to read where a criterion leans on the rest", r.Told.Documents)
	b.list("Commands that have been run on this code, and that do no worse than before it. No others were run", backticked(r.Ran))
	var criteria, settled, constraints, tasks, changes []string
	for _, c := range r.Criteria {
		criteria = append(criteria, r.criterion(c))
	}
	for _, c := range r.Settled {
		settled = append(settled, "### "+c.ID+"\n"+sentence.Shorten(c.Text, 200))
	}
	for _, c := range r.Constraints {
		constraints = append(constraints, "### "+c.ID+"\n\n"+c.Whole.Quote())
	}
	for _, t := range r.Tasks {
		if !r.Criteria[0].Own {
			tasks = append(tasks, t.ID+" "+t.Title)
		}
	}
	for _, c := range r.Changes {
		changes = append(changes, spec.Backtick(c.Test)+map[bool]string{true: " no longer runs", false: ": its earlier version fails on this code"}[c.IsLost])
	}
	b.section("Criteria", criteria...)
	b.section("Criteria that were found met before. Rule on one only if later work has broken it", settled...)
	b.section("Constraints", constraints...)
	b.list("What the change was to do", tasks)
	b.memory(r.Told)
	b.list("Tests that passed before", changes)
	b.list("Look closely at these", r.Warnings)
	b.section("The implementer's report, which is an untrusted claim", Fenced(r.Claim))
	b.section("The change", orNothing(r.Diff))
	b.section("Your reply", r.replyForm()...)
	return b.String()
}

const examplesOutrank = `Where an answer under "Decided by example" differs from the rest of the spec, the answer holds.`

func (r Review) replyForm() []string {
	lines := []string{"Give one verdict for every ### heading under Criteria and Constraints, by the id in it. A criterion is met only if you cite a line " +
		`that exists. Under "extra", list changes that nothing asked for; tests of the work were asked for.`}
	if r.MayPassOver {
		lines = append(lines, "Leave out a criterion that no reading of the code could decide, such as one about what users feel or a figure in production.")
	}
	if slices.ContainsFunc(r.Criteria, func(c work.Criterion) bool { return strings.HasPrefix(c.ID, string(spec.Passage)+"/") }) {
		lines = append(lines, `A passage is met only if every statement and example in it holds. For one that asks for nothing to be built, give the verdict "context".`)
	}
	lines = append(lines, `For each criterion that is met, give a "break": the smallest edit to the product, as a slip might make it, after which the code still `+
		`loads and a user would find the criterion false. Drop the lock, swallow the error, move the limit by one. Choose it from the code, and not by `+
		`what the tests would catch. "find" must occur exactly once in its file. Then name the tests that ought to notice. They will be run on it.`)
	changes := ""
	if len(r.Changes) > 0 {
		lines = append(lines, `For each test that passed before, give the id of the criterion above, or of the task in the spec's files, that calls for its change or loss. `+
			`Give "refactored" only if it was merged, renamed or adapted to private code, and you see tests that run and assert all that it did. Otherwise give "".`)
		changes = `, "changes": [{"test": "as it is named above", "criterion": "an id"}]`
	}
	return append(lines, "Reply with one JSON object:", `{"criteria": [{"id": "...", "verdict": "met|partial|missing", "built": "what the code does, in a line", `+
		`"evidence": ["path:line"], "gap": "what is lacking", "tests": ["a test's name"], "break": {"path": "...", "find": "...", "replace": "..."}}]`+changes+`, "extra": ["..."]}`)
}

// memory tells a reviewer what has been said of the work so far.
func (b *page) memory(told Briefing) {
	b.list("What the person who approved this has said since, which outranks the spec and any reviewer", told.Guidance)
	b.list("What earlier attempts were refused for. See whether it is settled, and do not ask for the opposite", told.Refusals)
}

func (r Review) criterion(c work.Criterion) string {
	text := c.Text
	if s, req := r.Feature.Statement(c.ID); s != nil && !c.Own {
		text = s.Whole.Quote()
		if req != nil && s == &req.Statement {
			text = leadIn(req) + text
		} else if req != nil {
			text = "Part of: " + req.Text + "\n" + text
		}
	} else if t := r.Feature.Task(strings.TrimPrefix(c.ID, "task ")); t != nil {
		text = t.Body.Quote()
	}
	if names := r.Witnesses[c.ID]; len(names) > 0 && !c.Own {
		text = strings.TrimRight(text, "\n") + "\n\nTests that are said to prove it: " + strings.Join(backticked(names[:min(len(names), 5)]), ", ")
	}
	return "### " + c.ID + "\n\n" + text
}

// Batches parts a review into several that each fit the budget, and hold no more criteria than a reviewer attends to.
func Batches(r Review, window budget.Window) (batches []Review) {
	const mostCriteria = 25
	room := window.Budget() - budget.Overhead
	if budget.Tokens(r.Diff) > room/2 {
		r.Diff = changedFiles(r.Diff)
	}
	criteria, left := r.Criteria, room/3
	r.Criteria = nil
	batches = []Review{r}
	r.Settled, r.Constraints, r.Changes = nil, nil, nil // the first has those
	for _, c := range criteria {
		size := budget.Tokens(c.Text)
		if n := len(batches[len(batches)-1].Criteria); n == mostCriteria || n > 0 && size > left {
			batches, left = append(batches, r), room/3
		}
		last := &batches[len(batches)-1]
		last.Criteria, left = append(last.Criteria, c), left-size
	}
	return batches
}

// QualityReview writes the brief of the reviewer who judges the code alone. It holds nothing of the spec.
func QualityReview(diff string, told Briefing) string {
	var b page
	b.line("# Quality review")
	b.line("The current folder holds the code with the change below applied. Judge it as a maintainer would, and change nothing. " +
		"Whether it is the right feature is someone else's question.")
	b.section("The project's conventions", told.Guide)
	b.memory(told)
	b.section("The change", orNothing(diff))
	b.section("Your reply",
		"An issue is blocking only if it is a defect in the changed lines, such as a bug, a security hole or a test that cannot fail, and you name an input "+
			"that shows it. All else is minor. Reply with one JSON object:",
		`{"issues": [{"severity": "blocking|minor", "place": "path:line", "problem": "..."}]}`)
	return b.String()
}

func orNothing(diff string) string {
	if diff == "" {
		return "Nothing was changed. The claim is that the code meets this already."
	}
	return Fenced(diff)
}
