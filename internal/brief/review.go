package brief

import (
	"strings"

	"example.com/specvise/internal/work"
	"example.com/specvise/spec"
)

// Review is what a spec reviewer is given: never the notes on other tasks, nor the rest of the spec.
type Review struct {
	Subject     string
	Criteria    []work.Criterion
	Constraints []*spec.Statement
	Feature     *spec.Feature
	Diff        string
	Claim       string   // the implementer's report
	Warnings    []string // from the gate
}

// SpecReview writes the brief of the reviewer who compares a change with the spec.
func SpecReview(r Review) string {
	var b page
	b.line("# Spec review of " + r.Subject)
	b.line("The current folder holds the code with the change below applied. Judge whether it does what each criterion says and keeps " +
		"each constraint. Read the code yourself, and change nothing.")
	var criteria, constraints []string
	for _, c := range r.Criteria {
		text := c.Text
		if s, req := r.Feature.Statement(c.ID); s != nil && !c.Own {
			text = s.Whole.Quote()
			if req != nil && s != &req.Statement {
				text = "Part of: " + req.Text + "\n" + text
			}
		} else if t := r.Feature.Task(strings.TrimPrefix(c.ID, "task ")); t != nil {
			text = t.Body.Quote()
		}
		criteria = append(criteria, "### "+c.ID+"\n\n"+text)
	}
	for _, c := range r.Constraints {
		constraints = append(constraints, "### "+c.ID+"\n\n"+c.Whole.Quote())
	}
	b.section("Criteria", criteria...)
	b.section("Constraints", constraints...)
	b.list("Look closely at these", r.Warnings)
	b.section("The implementer's report, which is an untrusted claim", Fenced(r.Claim))
	b.section("The change", orNothing(r.Diff))
	b.section("Your reply",
		"Give one verdict for every criterion and constraint above, by the id in its heading. A criterion is met only if you cite a line "+
			"that exists; where a test proves it, cite the assertion too. Under \"extra\", list changes that nothing asked for. Reply with one JSON object:",
		`{"criteria": [{"id": "...", "verdict": "met|partial|missing", "built": "what the code does", "evidence": ["path:line"], "gap": "what is lacking"}], "extra": ["..."]}`)
	return b.String()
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

// Oracle writes the brief of the agent that writes a unit's tests before anyone implements it.
func Oracle(f *spec.Feature, u *work.Unit, checks, findings []string) string {
	var b page
	b.line("# Tests for task " + u.ID + " of " + f.Title)
	b.line("Write the tests that the commands below name, from the spec alone. Someone else will write the code. Each command must run " +
		"your tests and fail now, and pass once the spec is met. Add only tests and fixtures: implement nothing.")
	b.spec(f, u)
	b.list("Commands", backticked(checks))
	b.list("Why the last tests were refused", findings)
	b.section("When you finish", `Leave your files in the working tree, and reply with one JSON object: {"summary": "what you wrote"}`)
	return b.String()
}

func orNothing(diff string) string {
	if diff == "" {
		return "Nothing was changed. The claim is that the code meets this already."
	}
	return Fenced(diff)
}
