package main

import (
	"github.com/spf13/cobra"

	"example.com/specvise/executor"
	"example.com/specvise/internal/fault"
)

func (a *app) runCommand() *cobra.Command {
	var opts executor.Options
	var reviews string
	var trust bool
	c := &cobra.Command{
		Use:     "run FEATURE",
		Short:   "Build the approved plan on a branch, with a fresh agent per task",
		Example: "  specvise run specs/link-expiry --agent-cmd 'my-agent --headless' --reviews none",
		Args:    asInUse,
	}
	c.Flags().StringVar(&opts.Agent, "agent", "", "the agent `NAME`")
	c.Flags().StringVar(&opts.AgentCommand, "agent-cmd", "", "run this shell `CMD` as the agent")
	c.Flags().IntVar(&opts.Attempts, "attempts", 0, "attempts per task (default 3)")
	c.Flags().DurationVar(&opts.AttemptTimeout, "attempt-timeout", 0, "how long one agent may take (default 35m)")
	trustFlag(c, &trust)
	choiceFlag(c, &reviews, "reviews", "which reviews to run", "none")
	c.RunE = func(c *cobra.Command, args []string) error {
		opts.Trust = a.truster(c.Context(), trust)
		opts.Progress = a.log.Event
		status, err := executor.Run(c.Context(), args[0], opts)
		if err != nil {
			return err
		}
		a.out.Status(status)
		return exitWith(runExitCode(status))
	}
	return c
}

func runExitCode(status *executor.Status) int {
	switch {
	case status.Count(executor.Failed) > 0:
		return fault.Failed
	case status.Count(executor.Waiting)+status.Count(executor.Blocked) > 0:
		return fault.Waiting
	}
	return 0
}
