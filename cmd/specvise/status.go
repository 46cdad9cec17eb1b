package main

import (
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
