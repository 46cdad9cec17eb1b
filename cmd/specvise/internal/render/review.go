package render

import (
	"fmt"
	"strings"

	"example.com/specvise/internal/plan/omission"
	"example.com/specvise/internal/text/outcome"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/planner"
	"example.com/specvise/spec"
)

// ReviewOpening prints what holds for every task, or after an amendment what has changed.
func (p *Printer) ReviewOpening(r *planner.Review) {
	if r.IsAmendment {
		if r.Difference == "" {
			p.Linef("Nothing has changed since the last approval.")
		}
		p.Diff(r.Difference)
		return
	}
	p.items("Constraints", "  ", r.Constraints)
	p.items("Commands that run for every task", "  $ ", r.Commands)
}

func (p *Printer) items(title, marker string, items []string) {
	if len(items) > 0 && title != "" {
		p.write("\n", p.paint(bold, title), "\n")
	}
	for _, item := range items {
		p.write(p.paint(dim, marker), Safe(p.wrap(item, len([]rune(marker)))), "\n")
	}
}

// Unit prints what one agent will be asked, and every command that will run for it.
func (p *Printer) Unit(u planner.Unit, number, total int) {
	facts := fmt.Sprintf("── %d of %d", number, total)
	if len(u.Needs) > 0 {
		facts += ", after " + strings.Join(u.Needs, ", ")
	}
	if u.Kind != spec.CodeTask {
		facts += ", " + string(u.Kind)
	}
	p.write("\n", p.paint(dim, p.wrap(facts, 0)), "\n")
	for _, t := range spec.WithParents(u.Tasks) {
		p.write(p.paint(bold, p.wrap(t.ID+" "+t.Title, 0)), "\n")
		p.items("", "  | ", t.Instructions())
	}
	for _, covered := range u.Covers {
		p.items("", "  • ", []string{covered.Requirement})
		p.items("", "    ◦ ", covered.Criteria)
	}
	if len(u.Files) > 0 {
		p.items("", "  Files: ", []string{strings.Join(u.Files, ", ")})
	}
	p.items("", "  $ ", u.Commands)
	if len(u.Commands) == 0 && u.Kind != spec.ManualTask {
		p.write(p.paint(yellow, "  It has no check."), "\n")
	}
}

// Overview prints what the last review found, what no task covers, the open guesses, the quality of the plan and what it will cost.
func (p *Printer) Overview(r *planner.Review, guesses []string) {
	if n := len(r.Unresolved); n > 0 {
		p.write("\n", p.paint(bold, "From the agent's review: "+Count(n, "finding")+", the gravest first"), "\n\n")
		p.Findings(r.Unresolved[:min(n, 5)])
	}
	if len(r.Uncovered) > 0 {
		p.write(p.paint(yellow, p.wrap("No task cites "+sentence.Shorten(strings.Join(r.Uncovered, ", "), 400)+".", 0)), "\n")
	}
	p.items("A builder will guess at these, unless you answer them with `specvise interview`", "  ? ", guesses)
	p.write("\nPlan quality: ", p.score(r.Score, r.Criteria, len(r.Unresolved)+len(guesses)), "\n")
	p.Linef("%d of %d criteria can be proved by a check.", r.Provable, r.Criteria)
	switch {
	case r.Provable == r.Criteria:
	case len(r.Suites) == 0:
		p.write(p.paint(yellow, p.wrap("The others can get no evidence, since the config has no test command. Run `specvise init`, or add one under `keep`.", 0)), "\n")
	default:
		p.write(Safe(p.wrap("The others are self-tested if `"+strings.Join(r.Suites, "` or `")+"` runs a new test that fails on the old code. "+
			"For independent evidence, run with --oracle.", 0)), "\n")
	}
	p.Linef("%s: %s and about %s tokens if each passes first time.", Count(len(r.Units), "task"), Count(r.Calls, "agent call"), Thousands(r.Tokens))
}

// Thousands shortens a large number.
func Thousands(n int) string {
	switch {
	case n >= 1_000_000:
		return fmt.Sprintf("%.1fM", float64(n)/1e6)
	case n >= 1000:
		return fmt.Sprintf("%dk", (n+500)/1000)
	}
	return fmt.Sprint(n)
}

// OnTrust prints the lens answers that only the person who approves can judge.
func (p *Printer) OnTrust(answers []outcome.Answer) {
	lines := map[outcome.Verdict][]string{}
	for _, a := range answers {
		lines[a.Verdict] = append(lines[a.Verdict], fmt.Sprintf("%s:%d: %s", a.Place.Doc.Path, a.Place.Line(), a.Text))
	}
	p.items("Decided by the author, and not tested for an outcome", "  ", lines[outcome.Decided])
	p.items("Not judged, because they are not in English", "  ", lines[outcome.NotJudged])
}

// LeftOut prints what a plan leaves undone, so that "done" is not taken for the whole file.
func (p *Printer) LeftOut(omissions []omission.Omission) {
	const most = 20
	if len(omissions) == 0 {
		return
	}
	p.write("\n", p.paint(yellow, "Left out of the plan:"), "\n")
	for _, o := range omissions[:min(len(omissions), most)] {
		p.write("  ", Safe(p.wrap(fmt.Sprintf("%s:%d: %s", o.Place.Doc.Path, o.Place.Line(), o.Reason), 4)), "\n")
	}
	if n := len(omissions) - most; n > 0 {
		p.write(p.paint(dim, fmt.Sprintf("  (and %d more; `specvise show` prints all that was and was not read)", n)), "\n")
	}
}
