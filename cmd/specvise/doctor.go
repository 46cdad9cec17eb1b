package main

import (
	"slices"

	"github.com/spf13/cobra"

	"example.com/specvise/cmd/specvise/internal/setup"
	"example.com/specvise/executor"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
)

func (a *app) doctorCommand() *cobra.Command {
	c := &cobra.Command{
		Use:     "doctor [FEATURE]",
		Short:   "Say what a run lacks",
		Example: "  specvise doctor specs/link-expiry",
	}
	format := formatFlag(c)
	c.RunE = func(c *cobra.Command, args []string) (err error) {
		checks := setup.Diagnose(c.Context(), config.FindRoot(append(args, ".")[0]))
		for _, feature := range args {
			checks = append(checks, setup.FromError("feature", "approved, committed and trusted", executor.CheckReady(c.Context(), feature)))
		}
		if *format == "json" {
			err = a.out.JSONUnder("checks", checks)
		} else {
			a.out.Checks(checks)
		}
		if err == nil && slices.ContainsFunc(checks, func(c setup.Check) bool { return c.Status == setup.Problem }) {
			return exitWith(fault.Failed)
		}
		a.log.Next("specvise start", args...)
		return err
	}
	return c
}
