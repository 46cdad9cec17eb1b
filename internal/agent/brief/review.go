package brief

import (
	"slices"
	"strings"

	"example.com/specvise/internal/agent/budget"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

// Review is what a spec reviewer is given: never the notes on other tasks.
type Review struct {
	Subject     string
	Criteria    []work.Criterion
	Constraints []*spec.Statement
	Feature     *spec.Feature
	Diff        string
	Claim       string              // the implementer's report
	Warnings    []string            // from the gate
	Witnesses   map[string][]string // names of tests, by criterion
	Companions  []string            // such as the design
	Ran         []string            // commands that the gate ran
	// WithSpec adds the whole spec, for a task that cites none of it.
	WithSpec bool
	// MayPassOver lets the reviewer give no verdict on a criterion that code cannot show.
	MayPassOver bool
}

// SpecReview writes the brief of the reviewer who compares a change with the spec.
func SpecReview(r Review) string {
	var b page
	b.line("# Spec review of " + r.Subject)
	b.line("The current folder holds the code with the change below applied. Judge whether it does what each criterion says and keeps " +
		"any constraints. Read the code yourself, and change nothing.")
	b.list("Commands that have been run on this code, and that it does not break. No others were run", backticked(r.Ran))
	if whole := quotes(wholeSpec(r.Feature)); r.WithSpec && len(whole) > 0 {
		b.section("The spec", append([]string{"Other tasks build the rest of this. Hold this task only to the parts that its own text is about."}, whole...)...)
	}
	var criteria, constraints []string
	for _, c := range r.Criteria {
		criteria = append(criteria, r.criterion(c))
	}
	for _, c := range r.Constraints {
		constraints = append(constraints, "### "+c.ID+"\n\n"+c.Whole.Quote())
	}
	b.section("Criteria", criteria...)
	b.section("Constraints", constraints...)
	b.list("Companion files, to read if you need them", r.Companions)
	b.list("Look closely at these", r.Warnings)
	b.section("The implementer's report, which is an untrusted claim", Fenced(r.Claim))
	b.section("The change", orNothing(r.Diff))
	passOver := ""
	if r.MayPassOver {
		passOver = "Leave out a criterion that no reading of the code could decide, such as one about what users feel or a figure in production."
	}
	isPassage := func(c work.Criterion) bool {
		_, req := r.Feature.Statement(c.ID)
		return req != nil && req.Kind == spec.Passage
	}
	if slices.ContainsFunc(r.Criteria, isPassage) {
		passOver += ` A passage is met only if every statement and example in it holds. For one that asks for nothing to be built, give the verdict "context".`
	}
	b.section("Your reply",
		"Give one verdict for every ### heading under Criteria and Constraints, by the id in it. A criterion is met only if you cite a line "+
			"that exists; where a test proves it, cite the assertion too. Under \"extra\", list changes that nothing asked for; tests of the work were asked for.", passOver, "Reply with one JSON object:",
		`{"criteria": [{"id": "...", "verdict": "met|partial|missing", "built": "what the code does", "evidence": ["path:line"], "gap": "what is lacking"}], "extra": ["..."]}`)
	return b.String()
}

func (r Review) criterion(c work.Criterion) string {
	text := c.Text
	if s, req := r.Feature.Statement(c.ID); s != nil && !c.Own {
		text = s.Whole.Quote()
		if req != nil && s != &req.Statement {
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
	criteria := r.Criteria
	r.Criteria = nil
	room -= budget.Tokens(SpecReview(r))
	left := 0
	for _, c := range criteria {
		size := budget.Tokens(r.criterion(c))
		if n := len(batches); n == 0 || size > left || len(batches[n-1].Criteria) == mostCriteria {
			batches, left = append(batches, r), room
		}
		last := &batches[len(batches)-1]
		last.Criteria, left = append(last.Criteria, c), left-size
	}
	return batches
}

// QualityReview writes the brief of the reviewer who judges the code alone. It holds nothing of the spec.
func QualityReview(diff, conventions string) string {
	var b page
	b.line("# Quality review")
	b.line("The current folder holds the code with the change below applied. Judge it as a maintainer would, and change nothing. " +
		"Whether it is the right feature is someone else's question.")
	b.section("The project's conventions", conventions)
	b.section("The change", orNothing(diff))
	b.section("Your reply",
		"An issue is blocking only if you would refuse to merge it: a bug, a security hole, a test that cannot fail, a broken convention. Reply with one JSON object:",
		`{"issues": [{"severity": "blocking|minor", "place": "path:line", "problem": "..."}]}`)
	return b.String()
}

func orNothing(diff string) string {
	if diff == "" {
		return "Nothing was changed. The claim is that the code meets this already."
	}
	return Fenced(diff)
}
