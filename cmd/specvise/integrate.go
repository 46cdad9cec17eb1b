package main

import (
	"strings"

	"github.com/spf13/cobra"

	"example.com/specvise/cmd/specvise/internal/hook"
	"example.com/specvise/cmd/specvise/internal/setup/integrate"
	"example.com/specvise/internal/fault"
)

func integrateFlag(c *cobra.Command) *[]string {
	names := c.Flags().StringSlice("integrate", nil, "install skills and hooks for each `AGENT`: "+strings.Join(integrate.Agents(), ", "))
	_ = c.RegisterFlagCompletionFunc("integrate", cobra.FixedCompletions(integrate.Agents(), cobra.ShellCompDirectiveNoFileComp))
	return names
}

func (a *app) integrate(root string, agents []string) error {
	setup, err := integrate.Install(root, agents)
	if err != nil {
		return err
	}
	for _, f := range setup.Files {
		switch f.Outcome {
		case integrate.Written:
			a.out.Linef("Wrote %s.", f.Path)
		case integrate.Current:
			a.out.Linef("Kept %s.", f.Path)
		case integrate.Edited:
			a.out.Linef("Kept %s, which has been edited. For this release's text, delete it and run the command again.", f.Path)
		}
	}
	for _, advice := range setup.Advice {
		a.log.Line(advice)
	}
	return nil
}

func (a *app) hookCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "hook AGENT",
		Short: "Give a coding agent lint's findings in what it just wrote",
		Long: `Read a coding agent's hook event on standard input, and answer with what lint finds in the spec or
plan that it wrote. "specvise init --integrate AGENT" has the agent run this.

AGENT is one of ` + strings.Join(hook.Agents(), ", ") + `.
An error of its own goes to standard error, and the exit status is still 0, so that the agent goes on.`,
		Example:           `  echo '{"tool_input": {"file_path": "specs/a/spec.md"}}' | specvise hook claude`,
		ValidArgsFunction: cobra.FixedCompletions(hook.Agents(), cobra.ShellCompDirectiveNoFileComp),
		PersistentPreRun:  func(*cobra.Command, []string) {}, // the root's warnings would follow every edit
	}
	c.RunE = func(c *cobra.Command, args []string) error {
		if a.forms.CanAsk() {
			return fault.New("this command reads an agent's event, and standard input is a terminal", "to set it up, run `specvise init --integrate AGENT`")
		}
		answer, err := hook.Answer(c.Context(), args[0], a.in)
		if err != nil {
			a.log.Error(err)
		} else if answer != "" {
			a.out.Document(answer + "\n")
		}
		return nil
	}
	return c
}
