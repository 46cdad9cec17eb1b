package main

import (
	"slices"

	"github.com/spf13/cobra"

	"example.com/specvise/executor"
)

func (a *app) statusCommand() *cobra.Command {
	c := &cobra.Command{
		Use:     "status FEATURE",
		Short:   "Say where each task stands, and why it is not ready",
		Example: "  specvise status specs/link-expiry",
	}
	format := formatFlag(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		status, err := executor.ReadStatus(c.Context(), args[0])
		if err != nil {
			return err
		}
		if *format == "json" {
			return a.out.JSON(status)
		}
		a.out.Status(status)
		a.log.NextSteps(status, args[0])
		return nil
	}
	return c
}

func (a *app) logCommand() *cobra.Command {
	var only int
	c := &cobra.Command{
		Use:     "log FEATURE [TASK]",
		Short:   "List the attempts, or show one task's briefs, output and checks",
		Example: "  specvise log specs/link-expiry T2 --attempt 1 | less",
	}
	c.Flags().IntVar(&only, "attempt", 0, "show only attempt `N`")
	format := formatFlag(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		attempts, err := executor.ReadAttempts(c.Context(), args[0], append(args, "")[1])
		if err != nil {
			return err
		}
		attempts = slices.DeleteFunc(attempts, func(at executor.Attempt) bool { return only > 0 && at.Number != only })
		if *format == "json" {
			return a.out.JSONUnder("attempts", attempts)
		}
		a.out.Attempts(attempts, len(args) > 1)
		a.log.Next("specvise status", args[0])
		return nil
	}
	return c
}
