package main

import (
	"cmp"
	"context"
	"slices"

	"github.com/spf13/cobra"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/textfile"
	"example.com/specvise/lint"
	"example.com/specvise/rules"
)

type lintFlags struct {
	lint.Options
	format            *string
	failOn, stdinName string
	save, diff        bool
}

func (a *app) lintCommand() *cobra.Command {
	var f lintFlags
	c := &cobra.Command{
		Use:   "lint [PATH...]",
		Short: "Find vague wording, unanswered risks and broken plans",
		Long: `Lint specs and task lists, offline.

A file is always linted, with the rest of its feature as context. A folder gives the features in
it that are neither archived nor finished. The path - reads standard input.`,
		Example: "  specvise lint\n  specvise lint specs/link-expiry --fail-on warning\n  specvise lint - --stdin-filename specs/a/spec.md",
	}
	f.format = formatFlag(c, "sarif", "github")
	choiceFlag(c, &f.failOn, "fail-on", "exit 1 on findings of this severity or higher (default error)", "error", "warning", "info")
	c.Flags().BoolVar(&f.All, "all", false, "take every Markdown file in a folder")
	c.Flags().BoolVar(&f.Staged, "staged", false, "lint what is staged in git, as it is staged")
	c.Flags().BoolVar(&f.ForceExclude, "force-exclude", false, "pass over named files that a folder walk would")
	c.Flags().BoolVar(&f.save, "fix", false, "repair what can be repaired without changing the meaning")
	c.Flags().BoolVar(&f.diff, "diff", false, "show what --fix would change, and exit 1 if anything")
	c.Flags().StringVar(&f.Baseline, "baseline", "", "leave out the findings in `FILE` (default .specvise-baseline.json)")
	c.Flags().BoolVar(&f.UpdateBaseline, "update-baseline", false, "record the present findings in the baseline")
	c.Flags().StringVar(&f.stdinName, "stdin-filename", "", "lint standard input as if it were the file at `PATH`")
	c.MarkFlagsMutuallyExclusive("fix", "diff")
	c.MarkFlagsMutuallyExclusive("fix", "staged", "stdin-filename")
	c.RunE = func(c *cobra.Command, args []string) error {
		f.Paths, f.Fix = args, f.save || f.diff
		if err := a.readLintInput(&f); err != nil {
			return err
		}
		return a.lint(c.Context(), f)
	}
	return c
}

func (a *app) readLintInput(f *lintFlags) (err error) {
	switch {
	case len(f.Paths) == 0 && f.Staged:
		f.Paths = []string{config.FindRoot(".")}
		return nil
	case f.stdinName == "" && !slices.Contains(f.Paths, "-"):
		return nil
	case f.save || len(f.Paths) > 1 || len(f.Paths) == 1 && f.Paths[0] != "-":
		return fault.New("standard input cannot be linted together with paths or --fix", "use: specvise lint - --stdin-filename PATH")
	}
	f.Paths = []string{cmp.Or(f.stdinName, "stdin.md")}
	f.Content, err = textfile.ReadAll("standard input", a.in)
	return err
}

func (a *app) lint(ctx context.Context, f lintFlags) error {
	report, err := lint.Run(ctx, f.Options)
	if err != nil {
		return err
	}
	for _, fix := range report.Fixes {
		if f.diff {
			a.out.Diff(fix.Diff)
		} else if err := fix.Save(); err != nil {
			return err
		} else {
			a.log.Linef("Fixed %s.", fix.Path)
		}
	}
	failed := len(report.Fixes) > 0
	if !f.diff {
		failed, err = report.Fails(rules.Severity(f.failOn)), a.printFindings(report, *f.format)
	}
	for _, refusal := range report.Refused {
		a.log.Error(refusal)
	}
	switch {
	case err != nil:
		return err
	case len(report.Refused) > 0:
		return exitWith(fault.Invalid)
	case failed:
		return exitWith(fault.Failed)
	}
	return nil
}

func (a *app) printFindings(report *lint.Report, format string) error {
	switch format {
	case "json":
		return a.out.FindingsJSON(report)
	case "sarif":
		return a.out.FindingsSARIF(report.Findings, buildVersion())
	case "github":
		a.out.FindingsGitHub(report.Findings)
	default:
		a.out.Findings(report.Findings)
		a.out.Scores(report.Features)
		a.log.LintSummary(report)
		a.nextAfterLint(report)
	}
	return nil
}

func (a *app) nextAfterLint(report *lint.Report) {
	switch {
	case len(report.Refused) > 0: // each refusal names its own next step
	case len(report.Findings) > 0:
		a.log.Next("follow the hints, or read more with: specvise rules", report.Findings[0].Rule)
	case len(report.Features) == 1:
		a.log.Next("specvise start", report.Features[0].Path)
	default:
		a.log.Next("specvise start")
	}
}
