package main

import (
	"cmp"
	"context"
	"slices"

	"github.com/spf13/cobra"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/internal/file/textfile"
	"example.com/specvise/lint"
	"example.com/specvise/rules"
)

type lintFlags struct {
	lint.Options
	agentFlags
	format              *string
	failOn, stdinName   string
	save, diff, verbose bool
}

func (a *app) lintCommand() *cobra.Command {
	var f lintFlags
	c := &cobra.Command{
		Use:   "lint [PATH...]",
		Short: "Find vague wording, unanswered risks and broken plans",
		Long: `Lint specs and task lists. It works offline unless an agent is named.

A file is always linted, with the rest of its feature as context. A folder gives the features in
it that are neither archived nor finished. The path - reads standard input.

An agent reviews each feature for contradictions, gaps and false claims about the repository. Only
findings whose quotations are really in the files are kept.`,
		Example: "  specvise lint\n  specvise lint specs/link-expiry --fail-on warning\n" +
			"  specvise lint specs/link-expiry --agent claude\n  specvise lint - --stdin-filename specs/a/spec.md",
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
	c.Flags().BoolVar(&f.verbose, "verbose", false, "print each note, and why a review's findings were dropped")
	f.addAgentFlags(c, "that reviews each feature against the repository")
	c.MarkFlagsMutuallyExclusive("fix", "diff")
	c.MarkFlagsMutuallyExclusive("diff", "agent")
	c.MarkFlagsMutuallyExclusive("diff", "agent-cmd")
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
	report, err := a.runLint(ctx, f)
	if err != nil {
		return err
	}
	failed := len(report.Fixes) > 0
	if f.diff {
		for _, fix := range report.Fixes {
			a.out.Diff(fix.Diff)
		}
	} else {
		failed, err = report.Fails(rules.Severity(f.failOn)), a.printFindings(report, f)
	}
	for _, refusal := range report.Refused {
		a.log.Error(refusal)
	}
	if err == nil && len(report.Reviews) == 1 && *f.format == "text" && f.Content == nil && !f.Staged && a.forms.CanAsk() {
		err = a.settle(ctx, report.Reviews[0].Path)
	}
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(report.Refused, func(err error) bool { return fault.KindOf(err) != fault.Waiting }):
		return exitWith(fault.Invalid)
	case failed:
		return exitWith(fault.Failed)
	case len(report.Refused) > 0:
		return exitWith(fault.Waiting)
	}
	return nil
}

// runLint saves the fixes before any review, so that the agent sees the files as they will stay.
func (a *app) runLint(ctx context.Context, f lintFlags) (*lint.Report, error) {
	if f.save {
		report, err := a.fix(ctx, f.Options)
		if err != nil || !f.named() {
			return report, err
		}
		f.Fix = false
	}
	f.Agent, f.AgentCommand, f.Progress = f.agent, f.command, a.log.Line
	return lint.Run(ctx, f.Options)
}

func (a *app) fix(ctx context.Context, opts lint.Options) (report *lint.Report, err error) {
	err = atomicfile.Retry(ctx, func() error {
		if report, err = lint.Run(ctx, opts); err != nil {
			return err
		}
		for _, fix := range report.Fixes {
			if err := fix.Save(); err != nil {
				return err
			}
			a.log.Linef("Fixed %s.", fix.Path)
		}
		return nil
	})
	return report, err
}
