package render

import (
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/executor"
	"example.com/specvise/internal/text/sentence"
)

func having(f executor.FeatureCheck, result executor.CheckResult) []executor.CriterionCheck {
	return slices.DeleteFunc(slices.Clone(f.Criteria), func(c executor.CriterionCheck) bool { return c.Result != result })
}

func describeBreak(c executor.CriterionCheck) string {
	return c.ID + " is broken: " + sentence.Shorten(sentence.Plain(c.Said), 200)
}

func describeApproval(f executor.FeatureCheck) string {
	if f.Approval == "missing" {
		return "it is not approved"
	}
	return "it, or the config, has changed since it was approved"
}

const noLocks = "No feature has a lock, so there is nothing to check."

// Check prints what is broken, at its line, and then a line for each feature.
func (p *Printer) Check(features []executor.FeatureCheck) {
	if len(features) == 0 {
		p.Linef(noLocks)
	}
	var shown []string // many criteria may share one failure
	for _, f := range features {
		for _, c := range having(f, executor.Broken) {
			p.write(p.paint(bold, fmt.Sprintf("%s:%d: ", c.File, c.Line)), p.paint(red, describeBreak(c)), "\n")
			what, output, _ := strings.Cut(c.Reason, "\n")
			if output != "" && !slices.Contains(shown, output) {
				what, shown = c.Reason, append(shown, output)
			}
			p.write("  ", Safe(indent(what, "  | ")), "\n")
		}
	}
	for _, f := range features {
		unproved := having(f, executor.Unproved)
		p.Linef("%s: %d hold, %d broken, %d unproved.", f.Path, len(having(f, executor.Holds)), len(having(f, executor.Broken)), len(unproved))
		for _, c := range unproved[:min(len(unproved), 5)] {
			p.write(p.paint(dim, "  "+c.ID+": "+c.Reason), "\n")
		}
		if len(unproved) > 5 {
			p.write(p.paint(dim, fmt.Sprintf("  (and %d more)", len(unproved)-5)), "\n")
		}
		if f.Approval != "current" {
			p.write(p.paint(yellow, "  "+sentence.UpperFirst(describeApproval(f))+". Run: "+CommandLine("specvise approve", f.Path)), "\n")
		}
	}
}

// CheckGitHub prints workflow commands that annotate the spec.
func (p *Printer) CheckGitHub(features []executor.FeatureCheck) {
	for _, f := range features {
		for _, c := range having(f, executor.Broken) {
			p.annotation("error", c.File, c.Line, 1, "specvise check", describeBreak(c)+"\n"+c.Reason)
		}
		if f.Approval != "current" {
			p.annotation("error", f.Path, 1, 1, "specvise check", f.Path+": "+describeApproval(f))
		}
	}
}

// CheckMarkdown prints a job summary.
func (p *Printer) CheckMarkdown(features []executor.FeatureCheck) {
	p.write("## specvise check\n\n")
	if len(features) == 0 {
		p.Linef(noLocks)
		return
	}
	p.write("| Feature | Approval | Hold | Broken | Unproved |\n| --- | --- | --- | --- | --- |\n")
	var broken, unproved []string
	for _, f := range features {
		count := func(result executor.CheckResult) string { return fmt.Sprint(len(having(f, result))) }
		p.markdownRow(f.Path, f.Approval, count(executor.Holds), count(executor.Broken), count(executor.Unproved))
		for _, c := range having(f, executor.Broken) {
			what, _, _ := strings.Cut(c.Reason, "\n")
			broken = append(broken, fmt.Sprintf("%s:%d: %s (%s)", c.File, c.Line, describeBreak(c), what))
		}
		for _, c := range having(f, executor.Unproved) {
			unproved = append(unproved, f.Path+", "+c.ID+": "+c.Reason)
		}
	}
	const most = 500 // GitHub refuses a summary over 1 MiB
	p.markdownList("### Broken", broken[:min(len(broken), most)])
	if len(unproved) > 0 {
		p.markdownList("<details><summary>Unproved</summary>", unproved[:min(len(unproved), most)])
		p.write("\n</details>\n")
	}
}
