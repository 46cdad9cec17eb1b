package main

import (
	"slices"

	"github.com/spf13/cobra"

	"example.com/specvise/internal/fault"
	"example.com/specvise/lint"
	"example.com/specvise/rules"
)

func (a *app) lintCommand() *cobra.Command {
	var opts lint.Options
	failOn := string(rules.Error)
	c := &cobra.Command{
		Use:     "lint [PATH...]",
		Short:   "Find vague wording, unanswered risks and broken plans",
		Example: "  specvise lint\n  specvise lint specs/link-expiry --fail-on warning",
	}
	format := formatFlag(c)
	choiceFlag(c, &failOn, "fail-on", "exit 1 on findings of this severity or higher", "error", "warning", "info")
	c.Flags().BoolVar(&opts.All, "all", false, "take every Markdown file in a folder, not only open features")
	c.RunE = func(c *cobra.Command, args []string) error {
		opts.Paths = args
		report, err := lint.Run(c.Context(), opts)
		if err != nil {
			return err
		}
		if *format == "json" {
			err = a.out.FindingsJSON(report.Findings)
		} else {
			a.out.Findings(report.Findings)
			a.log.LintSummary(report)
		}
		for _, refusal := range report.Refused {
			a.log.Error(refusal)
		}
		switch {
		case err != nil:
			return err
		case len(report.Refused) > 0:
			return exitWith(fault.Invalid)
		case slices.ContainsFunc(report.Findings, func(f rules.Finding) bool { return f.Severity.AtLeast(rules.Severity(failOn)) }):
			return exitWith(fault.Failed)
		}
		return nil
	}
	return c
}
