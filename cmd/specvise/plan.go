package main

import (
	"github.com/spf13/cobra"

	"example.com/specvise/planner"
	"example.com/specvise/spec"
)

func (a *app) planCommand() *cobra.Command {
	var opts planner.Options
	var force, stdout bool
	c := &cobra.Command{
		Use:     "plan FEATURE",
		Short:   "Cut a spec into tasks",
		Example: "  specvise plan specs/link-expiry --granularity fine",
		Args:    asInUse,
	}
	granularityFlag(c, &opts.Granularity, "task size (default medium)")
	c.Flags().BoolVar(&force, "force", false, "replace a task list that exists")
	c.Flags().BoolVar(&stdout, "stdout", false, "print the task list and save nothing")
	c.RunE = func(_ *cobra.Command, args []string) error {
		f, err := spec.Load(args[0])
		if err != nil {
			return err
		}
		if err := planner.CheckNew(f); err != nil && !force && !stdout {
			return err
		}
		proposal, err := planner.Plan(f, opts)
		if err != nil {
			return err
		}
		if stdout {
			a.out.Document(string(proposal.Content))
			return nil
		}
		if err := proposal.Save(); err != nil {
			return err
		}
		a.out.Linef("Wrote %d tasks to %s.", len(proposal.Feature.Tasks), proposal.Path)
		a.log.Next("specvise approve", f.Path)
		return nil
	}
	return c
}
