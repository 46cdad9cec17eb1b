package main

import (
	"github.com/spf13/cobra"

	"example.com/specvise/executor"
)

func (a *app) briefCommand() *cobra.Command {
	c := &cobra.Command{
		Use:     "brief FEATURE [TASK]",
		Short:   "Print a task's brief, for work done by hand or in an editor",
		Example: "  specvise brief specs/link-expiry | pbcopy",
	}
	format := formatFlag(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		brief, err := executor.ReadBrief(c.Context(), args[0], append(args, "")[1])
		if err != nil {
			return err
		}
		if *format == "json" {
			return a.out.JSON(brief)
		}
		a.out.Document(brief.Text)
		a.log.Next("do the work, then: specvise verify", args[0], brief.Task)
		return nil
	}
	return c
}

func (a *app) verifyCommand() *cobra.Command {
	var f runFlags
	c := &cobra.Command{
		Use:   "verify FEATURE TASK",
		Short: "Put your working tree through a task's gate",
		Long: `Put your working tree through the gate that an agent's work goes through. If it passes, it lands
on the run's branch. It is reviewed only if an agent is named, here or in the config.`,
		Example: "  specvise verify specs/link-expiry T1",
	}
	f.addGateFlags(c)
	format := formatFlag(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		task, err := executor.Verify(c.Context(), args[0], args[1], a.runOptions(c.Context(), f))
		switch {
		case err != nil:
			return err
		case *format == "json":
			return a.out.JSONUnder("task", task)
		}
		a.out.Linef("%s passes.", task.ID)
		if task.Status == executor.Waiting {
			a.log.Next("leave the run's branch, then: specvise accept", args[0], task.ID)
		} else {
			a.log.Next("specvise brief", args[0])
		}
		return nil
	}
	return c
}
