package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"example.com/specvise/cmd/specvise/internal/page"
	"example.com/specvise/executor"
)

func (a *app) reportCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "report FEATURE",
		Short: "Compare what the spec said with what was built",
		Long: `Per criterion: what the spec said, what was built and where, which check proved it, and the gap.
What needs a person comes first.`,
		Example: "  specvise report specs/link-expiry --format markdown | gh pr create --body-file -\n  specvise report specs/link-expiry --format html >report.html",
	}
	format := formatFlag(c, "markdown", "html")
	c.RunE = func(c *cobra.Command, args []string) error {
		report, err := executor.ReadReport(c.Context(), args[0])
		if err != nil {
			return err
		}
		if err := a.printReport(report, *format); err != nil || *format != "text" {
			return err
		}
		if status, err := executor.ReadStatus(c.Context(), args[0]); err == nil && status.Mergeable && status.Holdout.Failed+len(status.Missing) == 0 {
			a.log.Next("git merge", cmp.Or(status.Remote, report.Branch))
		} else {
			a.log.Next("specvise status", args[0])
		}
		return nil
	}
	return c
}

func (a *app) printReport(report *executor.Report, format string) error {
	switch format {
	case "json":
		return a.out.JSON(report)
	case "markdown":
		a.out.ReportMarkdown(report)
	case "github":
		a.out.ReportGitHub(report)
	case "html":
		html, err := page.Report(report)
		a.out.Document(html)
		return err
	default:
		a.out.Report(report)
	}
	return nil
}
