package main

import (
	"path/filepath"
	"slices"

	"example.com/specvise/cmd/specvise/internal/render"
	"example.com/specvise/internal/config"
	"example.com/specvise/lint"
	"example.com/specvise/rules"
)

func (a *app) printFindings(report *lint.Report, f lintFlags) error {
	a.log.Reviews(report.Reviews, f.verbose)
	switch *f.format {
	case "json":
		return a.out.FindingsJSON(report)
	case "sarif":
		return a.out.FindingsSARIF(fromRoot(report.Findings), buildVersion())
	case "github":
		a.out.FindingsGitHub(fromRoot(report.Findings))
	default:
		a.printText(report, f.verbose || report.Threshold(rules.Severity(f.failOn)) == rules.Info)
	}
	return nil
}

func (a *app) printText(report *lint.Report, withNotes bool) {
	const mostRaised = 5 // of a review's findings
	var shown, folded []lint.Finding
	raised := 0
	for _, f := range report.Findings {
		if f.ID != "" {
			raised++
		}
		switch {
		case f.ID != "" && raised > mostRaised*len(report.Reviews) && !withNotes:
		case f.Severity == rules.Info && !withNotes:
			folded = append(folded, f)
		default:
			shown = append(shown, f)
		}
	}
	a.out.Findings(shown)
	a.out.FoldedNotes(folded)
	if n := raised - mostRaised*len(report.Reviews); n > 0 && !withNotes {
		a.out.Linef("The review has %s: pass --verbose to read.", render.Count(n, "lesser finding"))
	}
	a.log.LintSummary(report)
	switch {
	case len(report.Refused) > 0: // each refusal names its own next step
	case len(shown) > 0:
		a.log.Next("follow the hints, or read more with: specvise rules", shown[0].Rule)
	case len(report.Features) == 1:
		a.log.Next("specvise start", report.Features[0].Path)
	default:
		a.log.Next("specvise start")
	}
}

// fromRoot spells the paths in the current repository from its root, which is where a forge looks for them.
func fromRoot(findings []lint.Finding) []lint.Finding {
	here := config.Config{Root: config.FindRoot(".")}
	if !config.IsRepository(here.Root) {
		return findings
	}
	findings = slices.Clone(findings)
	for i := range findings {
		if path := here.Relative(findings[i].Path); filepath.IsLocal(path) {
			findings[i].Path = path
		}
	}
	return findings
}
